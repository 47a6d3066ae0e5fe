"""Fuzz the certificate reader with atheris.

    python -m benchmarks.fuzz.certificates -max_total_time=600

The input chooses a real certificate and edits it. The reader may only return a theorem or raise
Refused, within ten seconds, and a theorem that it returns must agree with independent evaluation.
"""

import json
import sys
from fractions import Fraction
from itertools import islice, product
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["pacproofs.kernel"]):
    from pacproofs.kernel.certificates import replay
    from pacproofs.kernel.operations import OPERATIONS
    from pacproofs.kernel.rules import RULES
    from pacproofs.kernel.terms import Refused

from benchmarks.soundness import oracle
from benchmarks.soundness.claims import CONTRADICTED_BY, contradiction, typed_evidence
from pacproofs.notation.plain import read_claim
from pacproofs.settle import settle

CLAIMS = Path(__file__).parents[1] / "claims"
STORED = Path(__file__).parents[2] / "tests" / "certificates"
LONGEST_SEED = 2500
WORDS = [
    *OPERATIONS,
    *RULES,
    *oracle.HOLDS,
    "number",
    "decimal",
    "variable",
    "call",
    "x",
    "k",
    "n",
    "",
]
WORDS += ["proved", "refuted", "undefined", "vacuous", "plain", "taylor", "slide", "outside"]
WORDS += ["real", "integer", "proposition", "array", "element", "set", "distribution", "@mass"]
NUMBERS = ["0", "1", "-1", "2", "1/2", "-1/3", "1/0", "5000", "9" * 40, "1/" + "9" * 40, "1e9"]
ODDITIES = [None, True, False, 1.5, -1, 10**30, [], {}, [[]], [None], "\ud800"]
GRID = [Fraction(x) for x in ("1", "0", "2", "1/2", "-1", "1/10", "5")]


def seeds() -> list[str]:
    """Short certificates of the benchmark's claims, and the stored ones."""
    found = [path.read_text(encoding="utf-8") for path in sorted(STORED.glob("*.json"))]
    for name in ("traps", "field", "papers"):
        for line in (CLAIMS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
            case = json.loads(line)
            claim = read_claim(case["claim"], case["where"], case["integers"])
            if certificate := settle(claim, effort=0.02, certify=True).certificate:
                found.append(json.dumps(certificate))
    return [text for text in found if len(text) <= LONGEST_SEED]


def places(value: Any) -> list[tuple[Any, Any]]:
    """Each container in a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value))
    inner = [value[key] for key in keys if isinstance(value[key], dict | list)]
    return [(value, key) for key in keys] + [place for item in inner for place in places(item)]


def edit(data: Any, source: Any) -> None:
    """Mostly a value for another of its type, since that gets furthest into the kernel."""
    everywhere = places(data)
    container, key = source.PickValueInList(everywhere)
    old, kind = container[key], source.ConsumeIntInRange(0, 11)
    if kind == 0:
        del container[key]
    elif kind == 1:
        container[key] = json.loads(json.dumps(source.PickValueInList(ODDITIES)))
    elif kind == 2 or not isinstance(old, int | str):
        other, other_key = source.PickValueInList(everywhere)
        container[key] = json.loads(json.dumps(other[other_key]))
    elif isinstance(old, bool):
        container[key] = not old
    elif isinstance(old, int):
        container[key] = source.ConsumeIntInRange(0, 7) if kind % 2 else old + kind - 7
    elif old in oracle.HOLDS:
        container[key] = source.PickValueInList(list(oracle.HOLDS))
    else:
        container[key] = source.PickValueInList(NUMBERS if old[-1:].isdigit() else WORDS)


def check(data: Any) -> None:
    try:
        theorem = replay(data)
    except Refused:
        return
    if theorem.claim.opaque:
        assert not typed_evidence(theorem) & CONTRADICTED_BY[theorem.verdict]
        return
    names = theorem.claim.variables
    rows = islice(product(GRID, repeat=len(names)), 50)
    points = [dict(zip(names, row, strict=True)) for row in rows]
    against = contradiction(theorem.claim, theorem.verdict, theorem.witness, points)
    assert not against, against


def main() -> None:
    texts = seeds()

    def run(raw: bytes) -> None:
        source = atheris.FuzzedDataProvider(raw)
        data = json.loads(source.PickValueInList(texts))
        for _ in range(source.ConsumeIntInRange(1, 4)):
            edit(data, source)
        try:
            check(data)
        except Exception as error:
            error.add_note(f"while replaying {json.dumps(data)}")
            raise

    atheris.Setup([sys.argv[0], "-timeout=10", "-max_len=32", "-len_control=0", *sys.argv[1:]], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()

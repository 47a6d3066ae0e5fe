"""`pacproofs new`: write a derivation to start from."""

from __future__ import annotations

import shlex
from pathlib import Path

from pacproofs.cli.arguments import Parser, UsageError

TEMPLATE = '''\
"""A derivation. Check it with `pacproofs audit`, or run its steps as tests with `pytest`."""

from sympy import exp, log

from pacproofs import Paper, integers, reals

paper = Paper({name!r}, title="How many examples rule out a bad hypothesis")
x, eps, delta = reals("x epsilon delta")
m = integers("m")

with paper.result("Lemma 1") as lemma1:
    lemma1.claim(1 - x <= exp(-x))

with paper.result("Lemma 2") as lemma2:
    lemma2.given(x >= 1)
    lemma2.claim(log(x) <= x / 2)

with paper.result("Theorem 3") as theorem3:
    theorem3.given(eps > 0, eps < 1, delta > 0, delta < 1, m >= log(1 / delta) / eps)
    # The chance that a hypothesis with error epsilon fits m independent examples.
    chance = theorem3.chain((1 - eps) ** m)
    chance.le("Lemma 1", exp(-eps * m), by=[lemma1(x=eps)])
    chance.le("choice of m", delta)
'''


def main(arguments: list[str]) -> int:
    parser = Parser("new", "Write NAME.py, a short working derivation.", "my_paper")
    parser.add_argument("name", metavar="NAME", help="an existing file is never overwritten")
    name = parser.parse_args(arguments).name.removesuffix(".py")
    path = Path(f"{name}.py")
    if path.name == ".py" or not name.isprintable():
        raise UsageError(f"{name!r} is not a name for a file")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(TEMPLATE.format(name=path.stem))
    except FileExistsError:
        raise UsageError(f"{path} exists, and is left as it is; choose another name") from None
    quoted = shlex.quote(str(path))
    print(f"Wrote {path}. Check it with either of:\n  pacproofs audit {quoted}\n  pytest {quoted}")
    return 0

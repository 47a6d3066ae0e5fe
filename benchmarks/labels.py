"""Check the labels of claim sets against numerical evidence.

python -m benchmarks.labels FILE.jsonl...
"""

from __future__ import annotations

import ast
import random
import sys
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from mpmath import mp

from benchmarks.evaluator import (
    Number,
    Point,
    TooCostly,
    Undefined,
    free_names,
    in_domain,
    load,
    outcome,
    parse,
    read_witness,
    real,
    value,
    variables,
)


def sample(case: Mapping[str, Any], count: int, seed: int = 0) -> Iterator[Point]:
    """Points of the domain, crowded near its constants and spread over many scales."""
    rng, names = random.Random(seed), variables(case)
    where = [parse(text) for text in case.get("where", [])]
    sides = [side for node in where for side in (node.left, *node.comparators)]
    pairs = [p for n in where if isinstance(n.ops[0], ast.Eq) for p in [(n.left, n.comparators[0])]]
    for _ in range(count * 60):
        at: dict[str, Number] = {}
        for name in rng.sample(names, len(names)):
            at[name] = draw(rng, sides, at, name in case.get("integers", []))
        try:
            for left, right in pairs:
                if isinstance(left, ast.Name):
                    at[left.id] = value(right, at)
            if not in_domain(case, at):
                continue
        except (Undefined, TooCostly):
            continue
        yield at
        count -= 1
        if not count or not names:
            return


def draw(rng: random.Random, sides: list[ast.expr], at: Point, integer: bool) -> Fraction:
    marks = [Fraction(0), Fraction(1)]
    for side in sides:
        if free_names(side) <= at.keys():
            try:
                mark = value(side, at)
            except (Undefined, TooCostly):
                continue
            if mark == 0 or 1e-60 < abs(mark) < 1e60:
                marks.append(mark if isinstance(mark, Fraction) else Fraction(mp.nstr(mark, 30)))
    a, b, style = rng.choice(marks), rng.choice(marks), rng.random()
    if style < 0.15:
        x = a
    elif style < 0.45:
        x = a + (b - a) * Fraction(rng.randrange(10**6), 10**6)
    else:
        scale = rng.choice(
            [0, 0, 0, 1, 1, 2, 3, 6] if integer else [-9, -5, -2, -1, 0, 0, 1, 2, 4, 7]
        )
        x = (
            a
            + rng.choice([-1, 1, 1])
            * Fraction(rng.randrange(1, 10**4), 10**3)
            * Fraction(10) ** scale
        )
    return Fraction(round(x)) if integer else x


def objection(case: Mapping[str, Any], count: int = 300) -> str | None:
    """Why the case's label looks wrong, if it does."""
    if case["expect"] in ("refuted", "undefined"):
        seen = outcome(case, read_witness(case["witness"]))
        wanted = ("fails", "tie") if case["expect"] == "refuted" else ("undefined",)
        return None if seen in wanted else f"the witness gives '{seen}'"
    costly = "Integral" in case["claim"] or "oo" in case["claim"]
    tried = 0
    for at in sample(case, 8 if costly else count):
        try:
            seen = outcome(case, at)
        except TooCostly:
            continue
        tried += 1
        if case["expect"] == "vacuous" or seen in ("fails", "undefined"):
            return f"'{seen}' at { {name: mp.nstr(real(x), 20) for name, x in at.items()} }"
    return None if tried or case["expect"] == "vacuous" else "no point of the domain was found"


def main(paths: list[str]) -> int:
    cases = [case for path in paths for case in load(path)]
    doubts = 0
    for case in cases:
        try:
            reason = objection(case)
        except (SyntaxError, KeyError, AttributeError, TooCostly) as error:
            reason = f"unreadable: {error!r}"
        if reason:
            doubts += 1
            print(f"{case['id']}: {reason}")
    print(f"{len(cases)} cases, {doubts} in doubt")
    return bool(doubts)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

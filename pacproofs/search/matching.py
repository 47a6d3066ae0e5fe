"""Finding values for a lemma's variables that make its atoms those of a goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from pacproofs.kernel.algebra import coefficient, inverse, mul, subtract, summands
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.terms import BINDERS, ZERO, Term, number, substitute

Values = dict[str, Term]


def matches(
    where: Context, patterns: Sequence[Term], targets: Sequence[Term], values: Values
) -> Iterator[Values]:
    """Each way to send the patterns to distinct targets."""
    if not patterns:
        yield values
        return
    for target in targets:
        others = [other for other in targets if other is not target]
        for found in _match(where, patterns[0], target, values):
            yield from matches(where, patterns[1:], others, found)


def _match(where: Context, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
    unknown = pattern.free - values.keys()
    if not unknown:
        if where.simplify(substitute(pattern, values)) is target:
            yield values
        return
    varying = [part for part in summands(pattern) if part.free & unknown]
    weight, x = coefficient(varying[0])
    if len(varying) == 1 and x.op == "variable":
        rest = where.simplify(substitute(substitute(pattern, {x.name: ZERO}), values))
        yield values | {x.name: mul(subtract(target, rest), inverse(number(weight)))}
    elif pattern.op == target.op and pattern.op in BINDERS:
        index = pattern.args[1].name
        for found in _each(where, pattern.args, target.args, values | {index: target.args[1]}):
            if not any(target.args[1].name in v.free for x, v in found.items() if x != index):
                yield {x: value for x, value in found.items() if x != index}
    elif pattern.op == target.op and len(pattern.args) == len(target.args) <= 4:
        commutes = pattern.op in ("add", "mul")
        for args in permutations(target.args) if commutes else [target.args]:
            yield from _each(where, pattern.args, args, values)


def _each(
    where: Context, patterns: Sequence[Term], targets: Sequence[Term], values: Values
) -> Iterator[Values]:
    if not patterns:
        yield values
        return
    for found in _match(where, patterns[0], targets[0], values):
        yield from _each(where, patterns[1:], targets[1:], found)

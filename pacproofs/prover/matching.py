"""Finding values for a lemma's variables that make its atoms those of a goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from pacproofs.kernel.algebra import coefficient, inverse, mul, subtract, summands
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, number, substitute
from pacproofs.prover.calculus.bodies import Body
from pacproofs.prover.calculus.candidates import transcendental
from pacproofs.prover.shapes import parts_of
from pacproofs.prover.solving import roots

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


def sum_matches(goal: Goal, statement: Goal, pattern: Term, target: Term) -> Iterator[Values]:
    """Values that give a lemma's sum the target's end, and terms that fall at the target's rate.

    So the bodies may differ by a rational factor, and the target may lack some first terms.
    """
    where, index = goal.context, pattern.args[1].name
    pieces = [_counts(binder) for binder in (pattern, target)]
    if [part.op for part in pieces[0]] != [part.op for part in pieces[1]]:
        return
    if [infinite(end) for end in pattern.args[2:]] != [infinite(end) for end in target.args[2:]]:
        return
    low, other = pattern.args[2], target.args[2]
    starts = 3 if low.op == other.op == "number" and 0 <= other.value - low.value < 8 else 2
    patterns = [*[p for p in pieces[0] if p.op == "binomial"], *pattern.args[starts:]]
    targets = [*[p for p in pieces[1] if p.op == "binomial"], *target.args[starts:]]
    for found in _each(where, patterns, targets, {index: target.args[1]}):
        values = {name: value for name, value in found.items() if name != index}
        left = sorted(statement.variables - values.keys())
        if any(target.args[1].name in value.free for value in values.values()) or len(left) > 1:
            continue
        ours, theirs = Body.of(goal, target), Body.of(statement, pattern)
        x = fresh("x", ours.where.variables | goal.variables)
        renamed = values | dict.fromkeys(left, x) | {theirs.name: ours.index}
        rates = _rate(ours), ours.where.simplify(substitute(_rate(theirs), renamed))
        quotient = factored(ours.where, mul(rates[0], inverse(rates[1])))
        if not left and quotient is ONE:
            yield values
        for root in roots(ours.where, subtract(quotient, ONE), x.name) if left else ():
            if ours.name not in root.free:
                yield values | {left[0]: factored(where, root)}


def _counts(binder: Term) -> list[Term]:
    """The factorials and binomial coefficients that vary with the index."""
    varying = [part for part in parts_of(binder.args[0]) if binder.args[1].name in part.free]
    return [part for part in varying if part.op in ("binomial", "gamma")]


def _rate(body: Body) -> Term:
    return body.rate(transcendental(body, factored(body.where, body.term)))


def _match(where: Context, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
    unknown = pattern.free - values.keys()
    if not unknown:
        instance = pattern if infinite(pattern) else where.simplify(substitute(pattern, values))
        if instance is target:
            yield values
        return
    varying = [part for part in summands(pattern) if part.free & unknown]
    weight, x = coefficient(varying[0])
    if len(varying) == 1 and x.op == "variable":
        rest = where.simplify(substitute(substitute(pattern, {x.name: ZERO}), values))
        yield values | {x.name: mul(subtract(target, rest), inverse(number(weight)))}
    elif pattern.op == target.op and pattern.op in RANGE_BINDERS:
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
    """Each way to send the patterns to the targets in their order."""
    if not patterns:
        yield values
        return
    for found in _match(where, patterns[0], targets[0], values):
        yield from _each(where, patterns[1:], targets[1:], found)

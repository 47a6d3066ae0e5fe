"""Cutting the solutions of homogeneous linear facts into cones with independent edges."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from pacproofs.kernel.algebra import add, common_divisor, exponent, inverse, mul, power, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, Term, number, substitute, variable
from pacproofs.prover.forms.degrees import is_homogeneous, is_linear
from pacproofs.prover.forms.substitution import coordinates, generalised
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.linear import as_vector
from pacproofs.prover.polynomial.problems import oriented
from pacproofs.prover.shapes import is_mixed, parts_of

MOST_BASES = 100


class SignedCone(NamedTuple):
    """A goal, and independent linear terms that are not negative in its context."""

    goal: Goal
    generators: tuple[Term, ...]

    def is_strict(self, place: int) -> bool:
        return self.goal.context.shows(self.generators[place], POSITIVE)


def orthant(goal: Goal) -> SignedCone:
    """For a goal whose facts are the signs of its variables."""
    return SignedCone(goal, tuple(map(variable, sorted(goal.variables))))


def cut(
    made: Plan, cone: SignedCone, first: int, second: int, ratio: fmpq
) -> tuple[SignedCone, SignedCone]:
    """Where the first generator is at least a multiple of the second, and where it is at most.

    On each side the larger gives way to its excess.
    """
    goal, generators = cone
    gap = subtract(generators[first], mul(number(ratio), generators[second]))
    signs = POSITIVE if cone.is_strict(first) and not cone.is_strict(second) else NONNEGATIVE
    above, below = made.split(goal, gap, signs)
    upper, lower = list(generators), list(generators)
    upper[first], lower[second] = gap, mul(number(-1 / ratio), gap)
    return SignedCone(above, tuple(upper)), SignedCone(below, tuple(lower))


def orderings(
    made: Plan, cone: SignedCone, placed: int = 1, passed: int = 0
) -> Iterator[SignedCone]:
    """For each order of the generators, their successive differences and then the least.

    This is insertion sort. The first generators are the differences of those that are `placed`,
    and the next is known to exceed the least `passed` of them.
    """
    if placed == len(cone.generators):
        yield cone
        return
    rival = placed - 1 - passed
    above, below = cut(made, cone, placed, rival, fmpq(1))
    yield from orderings(made, _moved(below, placed, rival + 1), placed + 1)
    if rival:
        yield from orderings(made, above, placed, passed + 1)
    else:
        yield from orderings(made, _moved(above, placed, 0), placed + 1)


def _moved(cone: SignedCone, source: int, target: int) -> SignedCone:
    generators = list(cone.generators)
    generators.insert(target, generators.pop(source))
    return SignedCone(cone.goal, tuple(generators))


def in_coordinates(made: Plan, cone: SignedCone, *, keep_strict: bool) -> Goal:
    """Go on with a variable for each generator. Only the last need be known to be positive."""
    news, olds = coordinates(len(cone.generators)), _variables(cone.generators)
    rows = _matrix(cone.generators, olds).inv().tolist()
    images = {
        old.name: add(*[mul(number(w), new) for w, new in zip(row, news, strict=True)])
        for old, row in zip(olds, rows, strict=True)
    }
    keeps = [keep_strict or new is news[-1] for new in news]
    facts = [
        Fact(new, POSITIVE if keeps[place] and cone.is_strict(place) else NONNEGATIVE)
        for place, new in enumerate(news)
    ]
    facts += [
        Fact(substitute(fact.term, images), fact.signs)
        for fact in cone.goal.context.facts
        if not is_linear(fact) and not is_mixed(fact.signs) and fact.term.free <= images.keys()
    ]
    values = dict(zip(news, cone.generators, strict=True))
    return generalised(made, cone.goal, substitute(cone.goal.term, images), facts, values)


def without_roots(made: Plan, goal: Goal) -> Goal:
    """On an orthant, go on with each variable a power of a new one, if it stands under a root."""
    goal = made.then(goal, "normalise", "spread")
    degrees = [q for base, q in map(exponent, parts_of(goal.term)) if base.op == "variable"]
    index = number(int(common_divisor([*degrees, fmpq(1)]).q))
    if index is ONE:
        return goal
    xs = orthant(goal).generators
    powers = {x.name: power(x, index) for x in xs}
    facts = [Fact(substitute(term, powers), signs) for term, signs in goal.context.facts]
    facts = [Fact(x, goal.context.sign(x)) for x in xs] + [f for f in facts if f.term.op == "add"]
    roots = {x: power(x, inverse(index)) for x in xs}
    return generalised(made, goal, substitute(goal.term, powers), facts, roots)


def cones(made: Plan, goal: Goal) -> Iterator[SignedCone]:
    """Cones that cover the context. The sides of a triangle give one, by Ravi's substitution."""
    if goal.is_evident():
        return
    facts = [f for f in oriented(goal.context.facts) if is_linear(f) and is_homogeneous(f.term)]
    if equation := next((term for term, signs in facts if signs == NULL), None):
        yield from cones(made, _solved(made, goal, equation))
        return
    walls = sorted(dict.fromkeys(fact.term for fact in facts), key=lambda t: (t.size, t.name))
    basis: list[Term] = []
    for wall in [*walls, *orthant(goal).generators]:
        if _is_independent([*basis, wall]):
            basis.append(wall)
    if unsigned := [each for each in basis if each not in walls]:
        for case in made.split(goal, unsigned[0], NONNEGATIVE):
            yield from cones(made, case)
        return
    options = filter(_is_independent, islice(combinations(walls, len(basis)), MOST_BASES))
    whole = (o for o in options if all(min(_weights(o, wall)) >= 0 for wall in walls))
    if basis:
        yield from _within(made, SignedCone(goal, next(whole, tuple(basis))), walls)


def _solved(made: Plan, goal: Goal, equation: Term) -> Goal:
    """For a variable that is alone on its side, if there is one: its bound then says nothing."""
    weights = as_vector(equation)
    x = min(weights, key=lambda y: (sum(w * weights[y] > 0 for w in weights.values()), y.name))
    return made.then(goal, "eliminate", x.name, subtract(x, mul(number(1 / weights[x]), equation)))


def _within(made: Plan, cone: SignedCone, walls: Sequence[Term]) -> Iterator[SignedCone]:
    """Each cut takes one generator out of a wall, until the wall can stand in for the last."""
    if not walls:
        yield cone
        return
    weights = _weights(cone.generators, walls[0])
    gains = [place for place, weight in enumerate(weights) if weight > 0]
    losses = [place for place, weight in enumerate(weights) if weight < 0]
    if not gains or not losses:
        yield from _within(made, cone, walls[1:])
    elif len(gains) == 1:
        generators = list(cone.generators)
        generators[gains[0]] = mul(number(1 / weights[gains[0]]), walls[0])
        yield from _within(made, SignedCone(cone.goal, tuple(generators)), walls[1:])
    else:
        for side in cut(made, cone, gains[0], losses[0], -weights[losses[0]] / weights[gains[0]]):
            yield from _within(made, side, walls)


def _variables(terms: Sequence[Term]) -> list[Term]:
    return list(map(variable, sorted(frozenset().union(*[term.free for term in terms]))))


def _matrix(terms: Sequence[Term], variables: Sequence[Term]) -> fmpq_mat:
    return fmpq_mat([[vector.get(x, 0) for x in variables] for vector in map(as_vector, terms)])


def _is_independent(terms: Sequence[Term]) -> bool:
    return bool(_matrix(terms, _variables(terms)).rank() == len(terms))


def _weights(basis: Sequence[Term], term: Term) -> list[fmpq]:
    """The term as a combination of the basis."""
    variables = _variables(basis)
    return list((_matrix([term], variables) * _matrix(basis, variables).inv()).entries())

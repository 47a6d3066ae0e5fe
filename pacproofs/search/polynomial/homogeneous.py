"""Fixing the scale of a homogeneous goal."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import affine, exponent, inverse, mul
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, Term, substitute, variable
from pacproofs.search.plans import Plan
from pacproofs.search.polynomial.identities import off_zeros
from pacproofs.search.shapes import atoms, has_binder, separate
from pacproofs.search.tactics.relations import is_inequality
from pacproofs.search.workspace import Workspace

LARGEST_TERM = 200


def fix_scale(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """If scaling all variables alike changes no sign, one that is positive may as well be 1."""
    where, names = goal.context, sorted(goal.variables)
    if not is_inequality(goal) or not 1 < len(names) < 5 or goal.term.size > LARGEST_TERM:
        return
    terms = [goal.term, *[fact.term for fact in where.facts]]
    if where.integers or not atoms(goal.term) or any(has_binder(t) for t in terms):
        return
    units = [x for x in map(variable, names) if where.shows(x, NONNEGATIVE)]
    if not units or any(affine(term)[2] for term in terms[1:]) or not _scales(space, goal):
        return
    unit, made = max(units, key=lambda x: where.shows(x, POSITIVE)), Plan(goal)
    goal = off_zeros(made, goal, unit)
    where, others = goal.context, [name for name in names if name != unit.name]
    facts = [fact for fact in where.facts if fact.term.free != unit.free]
    space.charge(3 * sum(term.size for term in terms))
    sizes = [_size(where, term, unit, others) for term in (goal.term, *[f.term for f in facts])]
    if None in sizes:
        return
    scale, *fact_scales = [inverse(size) for size in sizes if size]
    scaled = made.then(goal, "scale", scale, POSITIVE)
    fixed = [Fact(substitute(t, {unit.name: ONE}), s) for t, s in (goal[1:], *facts)]
    values = tuple((name, variable(name) / unit) for name in others)
    *left, same = made.apply(scaled, "instance", tuple(fixed[1:]), (), fixed[0], values)
    made.apply(same, "normalise", "factored")
    for met, fact, size in zip(left[len(left) - len(facts) :], facts, fact_scales, strict=True):
        if not met.is_evident():
            made.rewrite(met, mul(size, fact.term))
    yield made


def _scales(space: Workspace, goal: Goal) -> bool:
    """Whether doubling all variables seems to multiply the term by a constant."""
    samples = space.samples(goal)
    samples = doubled = samples.select(range(min(samples.size, 6)))
    for name, column in samples.columns.items():
        doubled = doubled.moved(name, [2 * value for value in column])
    ratios = [a / b for a, b in zip(doubled(goal.term), samples(goal.term), strict=True)]
    return all(a.overlaps(b) for a in ratios for b in ratios if a.is_finite() and b.is_finite())


def _size(where: Context, term: Term, unit: Term, others: list[str]) -> Term | None:
    """The power of the unit that comes out of the term when the other variables are scaled by it."""
    stretched = substitute(term, {name: variable(name) * unit for name in others})
    size = separate(factored(where, where.simplify(stretched)), unit.name)[1]
    return size if size is ONE or exponent(size)[0] is unit else None

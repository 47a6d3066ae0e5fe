"""Sines and cosines: their signs, their period, and their inverses."""

from __future__ import annotations

from collections.abc import Iterator

from flint import arb

from pacproofs.kernel.algebra import coefficient, common_divisor, mul
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import HALF, ONE, PI, ZERO, Term, node, number, replace, variable
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.rationals import exact
from pacproofs.prover.shapes import atoms, is_inequality, multiplier, operations, range_of
from pacproofs.prover.workspace import Workspace


def half_turn(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A sine or a cosine whose angle stays in one half turn."""
    size, wave = coefficient(goal.term)
    if wave.op not in ("sin", "cos") or not is_inequality(goal):
        return
    shift = arb(0.5) if wave.op == "cos" else arb(0)
    turns = sorted((angle / arb.pi() + shift).mid() for angle in space.samples(goal)(wave.args[0]))
    middle = exact(turns[len(turns) // 2]) if turns else None
    if middle is not None:
        made = Plan(goal)
        current = made.then(goal, "scale", number(1 / size), POSITIVE if size > 0 else NEGATIVE)
        made.apply(current, "wave", int(middle.floor()), goal.signs)
        yield made


def one_period(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A periodic term need only be looked at on one period."""
    where = goal.context
    if operations(goal.term).isdisjoint(("sin", "cos")):
        return
    for name in sorted(goal.term.free):
        x = variable(name)
        period = _period(goal.term, x)
        if period and not range_of(goal, name).bounded:
            facts = [fact for fact in where.facts if name not in fact.term.free]
            facts += [Fact(HALF * period + side * x, NONNEGATIVE) for side in (1, -1)]
            integers, general = tuple(sorted(where.integers - {name})), Fact(goal.term, goal.signs)
            value = x - period * node("floor", x / period + HALF)
            yield plan(goal, -1, "instance", tuple(facts), integers, general, ((name, value),))


def _period(term: Term, x: Term) -> Term | None:
    """If the variable occurs only in angles that are rational multiples of one another."""
    rates = []
    for wave in [atom for atom in atoms(term) if atom.op in ("sin", "cos")]:
        rate = multiplier(wave.args[0], x)
        if rate is not ZERO and not rate.free and not atoms(wave.args[0]):
            rates.append(coefficient(rate))
            term = replace(term, wave, ONE)
    if x.name in term.free or len({unit for _, unit in rates}) != 1:
        return None
    return 2 * PI / mul(number(common_divisor([size for size, _ in rates])), rates[0][1])


def sines_of_angles(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A sum of arcsines and arctangents is 0 if it is small and its sine is 0."""
    ties = goal.signs == NULL or (not goal.term.free and goal.context.sign(goal.term) & NULL)
    if ties and operations(goal.term) & {"asin", "atan"}:
        yield plan(goal, -3, "compare", goal.term, "sin", ONE)

"""The exact values of sums and integrals."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproofs.kernel.algebra import add, exponent, inverse, mul, negate
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import NEGATIVE, NONZERO, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import INFINITY, ONE, ZERO, Refused, Term, fresh, node, substitute
from pacproofs.prover.calculus import adviser
from pacproofs.prover.calculus.bodies import Body, binders
from pacproofs.prover.calculus.candidates import transcendental
from pacproofs.prover.calculus.closed_bounds import Estimate
from pacproofs.prover.calculus.comparison import (
    Combination,
    combinations,
    compare,
    note_failure,
    through_known,
)
from pacproofs.prover.calculus.primitives import primitive
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import atoms, collect, operations, parts_of
from pacproofs.prover.workspace import Workspace

ADVICE_WORK = 15_000


class SeenFalse(Refused):
    """No other tactic need try the goal."""


def telescope(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """By a primitive, or a function whose steps are the terms."""
    for sums in combinations(goal):
        made = None
        with suppress(Refused):
            if function := primitive(space, sums.body(goal)):
                made = _using(space, goal, sums, function)
        if made:
            yield made
            _stop_if_false(space, made)


def _stop_if_false(space: Workspace, made: Plan) -> None:
    """With the exact value, it is the goal that fails if nothing about the index does."""
    doubtful = [goal for goal in made.open_goals() if not space.is_plausible(goal)]
    if doubtful and all(
        g.signs == made.goal.signs and g.variables <= made.goal.variables for g in doubtful
    ):
        note_failure(space, doubtful[0])
        raise SeenFalse


def advised(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """sympy is slow to load, so it is asked last, and only for the value of an integral."""
    for integral in binders(goal.term, ("Integral",))[:1] if goal.signs == NULL else ():
        body = Body.of(goal, integral)
        if not primitive(space, body):
            space.charge(ADVICE_WORK)
            if function := adviser.antiderivative(body.term, body.index):
                yield _using(space, goal, Combination.of(integral), body.where.simplify(function))


def _using(space: Workspace, goal: Goal, sums: Combination, function: Term) -> Plan:
    """A closed form may fail for a special parameter, as a geometric sum does for the ratio 1."""
    awkward = any(atom.op == "psi" and atom.args[0] is not ZERO for atom in atoms(function))
    made = Plan(goal, 12 * (awkward and goal.signs != NULL and sums.first in parts_of(goal.term)))
    made.committed = sums.first.op == "Sum" and not made.cost
    for base, q in map(exponent, parts_of(function)):
        if q < 0 and base.free <= goal.variables and goal.context.sign(base) & NULL:
            seen = space.signs(goal, base)
            if seen & NULL or seen == NONZERO:
                made.apply(goal, "cases", base, (POSITIVE, NEGATIVE, NULL))
                made.committed = True
                return made
    compare(space, made, goal, sums, Estimate(function), NULL)
    return made


def exponential_series(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """The series for exp, with a polynomial factor or without its first terms."""
    for series in binders(goal.term, ("Sum",)):
        if series.args[3] is INFINITY and series.args[2].op == "number":
            body = Body.of(goal, series)
            core = transcendental(body, factored(body.where, body.term))
            if "psi" not in operations(core):
                continue
            x = factored(body.where, mul(add(body.index, ONE), body.rate(core)))
            if body.name not in x.free:
                made = Plan(goal, committed=True)
                richer, known = _defined(made, goal, "exp", x)
                fact = Fact(goal.context.simplify(known - node("exp", x)), NULL)
                through_known(space, made, goal, richer, series, known, fact)
                yield made
                _stop_if_false(space, made)


def gamma_integral(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """The integral of t^(p - 1)*exp(-a*t^b) from 0 to oo, by the substitution u = a*t^b."""
    for integral in binders(goal.term, ("Integral",)):
        if integral.args[2:] != (ZERO, INFINITY):
            continue
        body, where = Body.of(goal, integral), goal.context
        groups = collect(expanded(body.where, mul(body.index, body.rate(body.term))), body.name)
        p = add(groups.pop(ONE, ZERO), ONE)
        if len(groups) != 1:
            continue
        ((shape, weight),) = groups.items()
        base, b = exponent(shape)
        if base is not body.index or b <= 0:
            continue
        degree = factored(where, mul(body.index, body.rate(shape)))
        made = Plan(goal, committed=True)
        u, q = mul(negate(weight), inverse(degree), shape), mul(p, inverse(degree))
        if u is body.index:
            richer, known = _defined(made, goal, "gamma", q)
            fact = Fact(where.simplify(known - node("gamma", q)), NULL)
            through_known(space, made, goal, richer, integral, known, fact)
        else:
            t = fresh("t", body.where.variables | integral.free)
            integrand = t ** (q - 1) * node("exp", -t)
            slope = body.where.simplify(substitute(integrand, {t.name: u}) * body.change(u))
            size = factored(body.where, mul(body.term, inverse(slope)))
            tail = mul(negate(size), node("Integral", integrand, t, u, INFINITY))
            compare(space, made, goal, Combination.of(integral), Estimate(tail), NULL)
        yield made
        _stop_if_false(space, made)


def _defined(made: Plan, goal: Goal, function: str, argument: Term) -> tuple[Goal, Term]:
    """The goal with the definition of a function as a fact, and the binder in that."""
    richer = made.then(goal, "definition", function, argument)
    if richer.context is goal.context or not binders(richer.context.facts[-1].term):
        raise Refused("the definition says nothing new")
    return richer, binders(richer.context.facts[-1].term)[0]

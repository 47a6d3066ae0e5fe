"""Induction on an integer variable."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproofs.kernel.algebra import add, inverse, mul, summands
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NEGATIVE, NULL
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, number, substitute, variable
from pacproofs.prover.calculus.bodies import binders
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import atoms, has_binder, multiplier
from pacproofs.prover.solving import ends
from pacproofs.prover.tactics.facts import subtract_fact
from pacproofs.prover.workspace import Workspace


def on_a_range(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """On a variable in the upper end of a sum or a product, or in an integral of an equation."""
    parts = [b.args[3] for b in binders(goal.term, ("Sum", "Product"))]
    if goal.signs == NULL:
        parts += binders(goal.term, ("Integral",))
    for name in sorted(goal.context.integers.intersection(x for part in parts for x in part.free)):
        yield from inductions(space, goal, name)


def inductions(space: Workspace, goal: Goal, name: str) -> Iterator[Plan]:
    """Upwards from each lower bound; by steps of 2 where a gamma function has n/2."""
    where = goal.context
    if goal.term.op == "finite":
        return
    bounds = space.bounds(where, name)
    beyond = ends(bounds, -1)
    halves = any(
        a.op == "psi" and multiplier(a.args[1], variable(name)).value.q == 2
        for a in atoms(goal.term)
    )
    stride = 2 if halves else 1
    for anchor in [b.value for b in bounds if b.side > 0 and where.is_integer(b.value)]:
        with suppress(Refused):
            start = Plan(goal, 1)
            step = start.then(goal, "induct", name, anchor, 1, beyond, stride)
            if step.is_evident() or not step.context.facts:
                yield start
            else:
                yield from _steps(space, start, step, name, stride)


def _steps(space: Workspace, start: Plan, step: Goal, name: str, stride: int) -> Iterator[Plan]:
    """Take the new terms off each sum, and subtract a multiple of the hypothesis."""
    where, hypothesis, uncut = step.context, step.context.facts[-1], step.term
    for binder in binders(step.term):
        high = binder.args[3]
        if binder.op != "Integral" and not infinite(high) and name in high.free:
            before = where.simplify(substitute(high, {name: add(variable(name), number(-stride))}))
            step = start.then(step, "cut", binder, before)
    for multiple in _multiples(step, uncut, hypothesis.term):
        if hypothesis.signs == NULL or not space.signs(step, multiple) & NEGATIVE:
            with suppress(Refused):
                made = start.copy()
                rest = subtract_fact(made, step, hypothesis, multiple)
                rest = made.forget(rest, [hypothesis])
                if not rest.is_evident():
                    left = binders(factored(where, rest.term))
                    if len(left) < len(binders(rest.term)):
                        made.apply(rest, "normalise", "expanded")
                yield made


def _multiples(step: Goal, uncut: Term, hypothesis: Term) -> list[Term]:
    """Factors that cancel a sum, or all that is not a sum, or one of the summands."""
    where, pairs = step.context, []
    for binder in binders(hypothesis):
        pairs.append((multiplier(step.term, binder), multiplier(hypothesis, binder)))
    plain = [add(*[p for p in summands(t) if not has_binder(p)]) for t in (uncut, hypothesis)]
    if has_binder(hypothesis):
        pairs.append((plain[0], plain[1]))
    elif len(summands(hypothesis)) == 2:
        pairs += [(new, old) for new in summands(step.term) for old in summands(hypothesis)]
    ratios = [factored(where, mul(a, inverse(b))) for a, b in pairs if ZERO not in (a, b)]
    simple = [r for r in ratios if not any(a.op in ("psi", "Sum", "Product") for a in atoms(r))]
    return list(dict.fromkeys([*simple, ONE]))[:3]

"""Isolating a transcendental part before a walk, so that one derivative removes it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproofs.kernel.algebra import (
    add,
    exponent,
    factors,
    inverse,
    mul,
    negate,
    summands,
)
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import (
    NEGATIVE,
    NULL,
    POSITIVE,
)
from pacproofs.kernel.terms import ONE, Refused, Term
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.shapes import (
    atoms,
    is_mixed,
    is_root,
    transcendence,
    weight,
)
from pacproofs.prover.tactics.monotone import slopes, walks
from pacproofs.prover.workspace import Workspace

_UNDONE_BY_DERIVATIVE = ("log", "atan", "asin", "erfc", "psi", "Integral")


def divided(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Divide by what multiplies a transcendental part, so that the derivative is rid of it."""
    later = []
    for name, _ in slopes(space, goal):
        for divisor, quotient in _quotients(space, goal, name):
            if transcendence(derivative(quotient, name)) > 1.5 * transcendence(goal.term) + 1:
                continue
            sign = space.signs(goal, divisor)
            with suppress(Refused):
                made = Plan(goal, 1)
                if is_mixed(sign) or space.samples(goal).certain(divisor) & NULL:
                    later += _by_sign_of_factor(space, goal, divisor)
                    continue
                size = divisor if sign & POSITIVE else negate(divisor)
                current = made.then(goal, "scale", inverse(size), POSITIVE)
                current = made.rewrite(current, quotient if sign & POSITIVE else negate(quotient))
                if not space.changes_sign(current, derivative(current.term, name)):
                    yield from walks(space, made, current, name)
                elif transcendence(current.term) < transcendence(goal.term):
                    made.cost = 2
                    later.append(made)
    yield from later


def _by_sign_of_factor(space: Workspace, goal: Goal, divisor: Term) -> list[Plan]:
    """Split on the first factor that has no one sign, if it is small."""
    unknown = [f for f in factors(divisor) if space.signs(goal, f) not in (POSITIVE, NEGATIVE)]
    if unknown and (base := exponent(unknown[0])[0]).size < 12:
        return [plan(goal, 2, "cases", base, (POSITIVE, NEGATIVE, NULL))]
    return []


def _quotients(space: Workspace, goal: Goal, name: str) -> Iterator[tuple[Term, Term]]:
    """Divisors that leave a transcendental part on its own, each with the quotient."""
    where = goal.context
    if goal.term.size > 300 or not any(name in atom.free for atom in atoms(goal.term)):
        return
    flat = expanded(where, goal.term)
    space.charge(2 * flat.size)
    groups: dict[Term, list[Term]] = {}
    for part in summands(flat):
        kept = [
            f for f in factors(part) if any(name in a.free and not is_root(a) for a in atoms(f))
        ]
        groups.setdefault(mul(*kept), []).append(mul(*[f for f in factors(part) if f not in kept]))
    if not 1 < len(groups) <= 6:
        return
    weights = {hard: factored(where, add(*parts)) for hard, parts in groups.items()}
    seen = set()
    for hard in sorted(weights, key=lambda term: (term is not ONE, -weight(term)))[:3]:
        undone = [f for f in factors(hard) if exponent(f)[0].op in _UNDONE_BY_DERIVATIVE]
        divisor = mul(weights[hard], *[f for f in factors(hard) if f not in undone])
        varying = mul(*[f for f in factors(divisor) if name in f.free])
        useful = hard is not ONE or all(f.op == "exp" for h in weights for f in atoms(h)[-1:])
        if useful and varying not in seen and (varying is not ONE or flat is not goal.term):
            seen.add(varying)
            space.charge(2 * flat.size)
            scaled = [mul(factored(where, mul(w, inverse(varying))), h) for h, w in weights.items()]
            yield varying, add(*scaled)

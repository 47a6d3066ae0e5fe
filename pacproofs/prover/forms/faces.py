"""The faces of an orthant, on which a variable is 0."""

from __future__ import annotations

from pacproofs.kernel.algebra import inverse, mul
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE
from pacproofs.kernel.terms import Refused, variable
from pacproofs.prover.forms.coefficients import fraction_of
from pacproofs.prover.plans import Plan


def by_faces(made: Plan, goal: Goal) -> None:
    """A term that is never negative can be 0 only on some faces, which the facts may rule out."""
    unsure = [
        x for x in map(variable, sorted(goal.variables)) if goal.context.sign(x) == NONNEGATIVE
    ]
    if unsure and not goal.is_evident():
        for case in made.split(goal, unsure[0], POSITIVE):
            by_faces(made, case)


def less_a_face(made: Plan, goal: Goal) -> list[Goal]:
    """Take off what the numerator is on a face where it has a square factor.

    No cut reaches an irrational zero of that factor, but the rest need not have it.
    """
    ring, top, bottom = fraction_of(goal, goal.term)
    for place in range(len(ring.atoms)):
        face = top.subs({place: 0})
        if face != top and any(n > 1 and len(f) > 2 for f, n in face.factor()[1]):
            part = mul(ring.factored(face), inverse(ring.factored(bottom)))
            return list(made.apply(goal, "parts", part, NONNEGATIVE, goal.signs)[-2:])
    raise Refused("no face has a square factor")

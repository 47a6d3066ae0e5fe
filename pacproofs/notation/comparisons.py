"""A term with a set of signs, as a relation between two sides."""

from __future__ import annotations

from typing import get_args

from pacproofs.kernel import propositions
from pacproofs.kernel.algebra import add, coefficient, mul, negate, summands
from pacproofs.kernel.claims import Comparison, Relation
from pacproofs.kernel.signs import OPPOSITE, SIGNS_OF, Signs
from pacproofs.kernel.terms import Term, number

COMPARISONS: dict[Signs, Comparison] = {SIGNS_OF[op]: op for op in get_args(Comparison)}
OPERATION_OF = {comparison: op for op, comparison in propositions.COMPARISONS.items()}
"""Such as "le" for "<="."""


def as_relation(term: Term, signs: Signs) -> Relation:
    """What is subtracted goes to the right, and a lone variable to the left."""
    parts = summands(term)
    moving = [part for part in parts if part.free]
    if len(moving) == 1:
        weight, left = coefficient(moving[0])
        right = mul(number(-1 / weight), add(*[part for part in parts if not part.free]))
        signs = signs if weight > 0 else OPPOSITE[signs]
    else:
        left = add(*[part for part in parts if coefficient(part)[0] >= 0])
        right = add(*[negate(part) for part in parts if coefficient(part)[0] < 0])
    if right.free and (not left.free or (right.op == "variable" and left.op != "variable")):
        left, right, signs = right, left, OPPOSITE[signs]
    return Relation(left, COMPARISONS[signs], right)

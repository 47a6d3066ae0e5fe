"""Sets of signs, as bit masks. Every relation is "the sign of this term is in that set"."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, NamedTuple

from pacproofs.kernel.terms import Term

Signs = Annotated[int, range(8)]
NO_SIGN, NEGATIVE, NULL, NONPOSITIVE, POSITIVE, NONZERO, NONNEGATIVE, ANY_SIGN = range(8)

SIGNS_OF = {
    **{"<": NEGATIVE, "<=": NONPOSITIVE, "==": NULL},
    **{">": POSITIVE, ">=": NONNEGATIVE, "!=": NONZERO},
}


class Fact(NamedTuple):
    """The term has a value, and its sign is one of these."""

    term: Term
    signs: Signs


def _table(operation: Callable[[int, int], int]) -> dict[tuple[Signs, Signs], Signs]:
    def members(signs: Signs) -> list[int]:
        return [x for x in range(-2, 3) if signs & sign_of(x)]

    return {
        (a, b): sum({sign_of(operation(x, y)) for x in members(a) for y in members(b)})
        for a in range(8)
        for b in range(8)
    }


def sign_of(value: int) -> Signs:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else NULL


def within(signs: Signs, allowed: Signs) -> bool:
    return not signs & ~allowed


SUM_SIGNS = _table(lambda x, y: x + y)
PRODUCT_SIGNS = _table(lambda x, y: x * y)
OPPOSITE = {signs: PRODUCT_SIGNS[signs, NEGATIVE] for signs in range(8)}

"""Bridges from fractions to FLINT, and comparisons that Arb certifies."""

from fractions import Fraction

from flint import arb, fmpq

Real = int | Fraction | arb


def rational(value: int | Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def ball(value: Real) -> arb:
    return value if isinstance(value, arb) else arb(rational(value))


def ends(value: arb) -> tuple[Fraction, Fraction]:
    """Fractions that enclose a ball of moderate size."""
    return fraction(value.lower().fmpq()), fraction(value.upper().fmpq())


def at_most(left: Real, right: Real) -> bool:
    """Whether `left <= right`. Balls that overlap raise `ArithmeticError`: nothing is guessed."""
    if not isinstance(left, arb) and not isinstance(right, arb):
        return left <= right
    if ball(left) <= ball(right):
        return True
    if ball(left) > ball(right):
        return False
    raise ArithmeticError(f"cannot tell {left} from {right}")


def floor_lg(value: Fraction) -> int:
    """The largest k with 2^k <= value."""
    guess = value.numerator.bit_length() - value.denominator.bit_length()
    return guess if Fraction(2) ** guess <= value else guess - 1


def ceil_lg(value: Fraction) -> int:
    """The least k with value <= 2^k."""
    return -floor_lg(1 / value)

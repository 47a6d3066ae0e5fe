"""Exact parameters, and the error for one that is out of range."""

from decimal import Context
from fractions import Fraction

Number = int | float | Fraction


class ParameterError(ValueError):
    """A parameter is out of range. The message names it, and what is allowed."""


def exact(name: str, value: Number) -> Fraction:
    """The number as a fraction. A float stands for the decimal that it prints as."""
    if isinstance(value, Fraction):
        return value
    try:
        return Fraction(str(value))
    except ValueError:
        raise ParameterError(f"{name} must be a finite number, not {value!r}") from None


def chance(name: str, value: Number, below: Number = 1) -> Fraction:
    """An error rate or a probability, strictly between 0 and `below`."""
    number = exact(name, value)
    if not 0 < number < below:
        raise ParameterError(f"{name} must be above 0 and below {below}, not {show(number)}")
    return number


def whole(name: str, value: int, least: int, most: int) -> int:
    """An integer from `least` to `most`."""
    if not least <= value <= most or value != int(value):
        raise ParameterError(f"{name} must be a whole number from {least} to {most}, not {value}")
    return int(value)


def show(number: Fraction) -> str:
    """Six significant digits, also beyond the range of a float."""
    return format(Context(prec=6).divide(number.numerator, number.denominator), "g")

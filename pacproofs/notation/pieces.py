"""What the scanner hands to the grammar, and what the grammar builds from it."""

from __future__ import annotations

from typing import Any, Literal

from flint import fmpq

from pacproofs.kernel.terms import Term, decimal, number
from pacproofs.notation import limits

Shape = Literal[
    "",
    "number",
    "name",
    "word",  # a name of several letters
    "bracket",
    "fraction",
    "call",  # a function with its argument in brackets
    "power",  # a power whose exponent has no mark at its end, as in x^2y
    "root",  # the sign √, which has no mark at the end of its argument
    "function",  # a function whose argument has no brackets
]


_COMMON = {str(value): number(value) for value in range(17)}


class Piece:
    """A token, or a factor made of tokens, with its place in the text and how it was written."""

    __slots__ = ("end", "shape", "start", "type", "value")

    def __init__(self, type: str, value: Any, start: int, end: int, shape: Shape = "") -> None:
        self.type, self.value, self.start, self.end, self.shape = type, value, start, end, shape


def numeral(text: str, offset: int) -> Term:
    """The exact value of 12, 0.1 or 1e-12."""
    if text in _COMMON:
        return _COMMON[text]
    if len(text) <= limits.DIGITS and text.isdigit():
        return number(int(text))
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, places = mantissa.partition(".")
    if len(text) > limits.DIGITS or len(mantissa) + abs(int(exponent or 0)) > limits.DIGITS:
        raise limits.too_large("digits in a number", limits.DIGITS, offset + 1)
    return decimal(int(whole + places) * fmpq(10) ** (int(exponent or 0) - len(places)))

"""The sorts of terms: numbers, arrays of numbers, and things that are neither."""

from __future__ import annotations

from typing import Literal, NamedTuple

UNIT_DIMENSION = "1"


class Sort(NamedTuple):
    """A proposition is the integer 1 if it is true and 0 if it is false, so it is its indicator.

    An array has a name for each of its two dimensions, which stands for a positive integer. A name
    in digits stands for that number. A vector is an array with one column.
    """

    kind: Literal[
        "real", "integer", "proposition", "array", "element", "set", "distribution", "variate"
    ]
    rows: str = ""
    columns: str = ""

    @property
    def is_scalar(self) -> bool:
        return self.kind in ("real", "integer", "proposition")

    @property
    def is_array(self) -> bool:
        return self.kind == "array"

    @property
    def is_square(self) -> bool:
        return self.is_array and self.rows == self.columns

    @property
    def is_vector(self) -> bool:
        return self.is_array and self.columns == UNIT_DIMENSION

    @property
    def is_abstract(self) -> bool:
        return not self.is_scalar and not self.is_array

    @property
    def is_well_formed(self) -> bool:
        if not self.is_array:
            return not self.rows and not self.columns
        names = (self.rows, self.columns)
        return all(name.isascii() and name.isalnum() and name[0] != "0" for name in names)

    @property
    def widest(self) -> Sort:
        """The sort of a variable that can stand for a term of this sort."""
        return REAL if self.is_scalar else self

    def __str__(self) -> str:
        if self.is_vector:
            return f"vector of size {self.rows}"
        return f"{self.rows} by {self.columns} matrix" if self.is_array else self.kind


REAL, INTEGER, PROPOSITION = Sort("real"), Sort("integer"), Sort("proposition")
ELEMENT, SET, DISTRIBUTION = Sort("element"), Sort("set"), Sort("distribution")
VARIATE = Sort("variate")
"""A random variable as a whole: a distribution, and a function on its members."""


def matrix(rows: str, columns: str) -> Sort:
    return Sort("array", rows, columns)


def vector(size: str) -> Sort:
    return matrix(size, UNIT_DIMENSION)

"""What can stand in `by=` or in place of a relation, besides results and steps."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Advice:
    """A hint whose formula is still in the author's notation."""

    kind: Literal["split", "induct", "via", "have"]
    formula: Any


@dataclass(frozen=True)
class Citation:
    """A result, a step or the name of either, with values for some of its variables."""

    source: Any
    values: Mapping[str, Any]


@dataclass(frozen=True)
class GrowthClaim:
    quantity: Any
    kind: Literal["O", "Omega", "Theta"]
    order: Any
    limits: Mapping[Any, Any]


@dataclass(frozen=True)
class Prose:
    text: str


def prose(text: str) -> Prose:
    """A step that is no formula. It has to be `assumed`."""
    return Prose(text)


def split(relation: Any) -> Advice:
    """Treat separately the points where the relation holds and those where it does not."""
    return Advice("split", relation)


def induct(variable: Any) -> Advice:
    """Use induction on an integer variable."""
    return Advice("induct", variable)


def via(bound: Any) -> Advice:
    """For `a <= c`, prove `a <= bound` and `bound <= c`."""
    return Advice("via", bound)


def have(relation: Any) -> Advice:
    """Prove the relation first, and then use it."""
    return Advice("have", relation)


def use(name: str, /, **values: Any) -> Citation:
    """A result, a step of this result or a library lemma, by name: `use("sauer", m=2 * m)`."""
    return Citation(name, values)


def asymptotic(
    quantity: Any, kind: Literal["O", "Omega", "Theta"], order: Any, limits: Mapping[Any, Any]
) -> GrowthClaim:
    """The claim `quantity = kind(order)` as the variables of `limits` tend to 0 or to `oo`.

    Its constant and thresholds may not depend on any variable.
    """
    return GrowthClaim(quantity, kind, order, limits)

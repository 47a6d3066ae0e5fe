"""Roots in one variable, and where to cut so that the pieces get positive coefficients."""

from __future__ import annotations

from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_poly

from pacproofs.prover.rationals import exact, simplest_near


def complex_roots(polynomial: fmpq_mpoly, place: int) -> list[tuple[fmpq, fmpq]]:
    """Near each root in one generator, with any other set to 1: its real part, and its height."""
    weights = [fmpq(0)] * (int(polynomial.degrees()[place]) + 1)
    for degrees, weight in polynomial.terms():
        weights[degrees[place]] += weight
    found: list[Any] = fmpq_poly(weights).complex_roots()
    roots = [(exact(z.real), exact(abs(z.imag))) for z, _ in found]
    return [(x, y) for x, y in roots if x is not None and y is not None]


def best_ratio(form: fmpq_mpoly, place: int) -> fmpq | None:
    """A ratio of the two generators of a form; None if the form has a positive root.

    Negative coefficients come from complex roots near the positive axis. A piece that is shorter
    than its distance from such a root no longer feels it, so the cut goes under the nearest one.
    """
    near = [(y / x, x, y) for x, y in complex_roots(form, place) if x > 0]
    if not near or not min(near)[0]:
        return None
    _, x, y = min(near)
    return simplest_near(x, min(x, y) / 2)

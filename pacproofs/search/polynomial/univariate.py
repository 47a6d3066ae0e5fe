"""Where to cut the range of one variable, so that the pieces get positive coefficients."""

from __future__ import annotations

from flint import fmpq, fmpq_mpoly, fmpq_poly

from pacproofs.search.shapes import exact, simplest_between


def best_ratio(form: fmpq_mpoly, place: int) -> fmpq | None:
    """A ratio of the two generators of a form; None if the form has a positive root.

    Negative coefficients come from complex roots near the positive axis. A piece that is shorter
    than its distance from such a root no longer feels it, so the cut goes under the nearest one.
    """
    weights = {int(degrees[place]): weight for degrees, weight in form.terms()}
    polynomial = fmpq_poly([weights.get(k, 0) for k in range(min(weights), max(weights) + 1)])
    roots = [(exact(z.real), exact(abs(z.imag))) for z, _ in polynomial.complex_roots()]
    near = [(y / x, x, y) for x, y in roots if x is not None and y is not None and x > 0]
    if not near or not min(near)[0]:
        return None
    _, x, y = min(near)
    return simplest_between(x - min(x, y) / 2, x + min(x, y) / 2)

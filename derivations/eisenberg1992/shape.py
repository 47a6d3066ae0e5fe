"""Section 3.2.2: the height, volume and edges of the regular simplex."""

from sympy import Eq, Min, Sum, binomial, factorial, sqrt

from pacproofs import Indicator, induct
from pacproofs.learning.checks import simplex
from thesis import ell, i, j, k, m, n, paper

with paper.result("The simplex") as shape:
    shape.given(n >= 1)
    H = paper.quantity("H", "the height of the regular simplex with unit edges")
    V = paper.quantity("V", "the product of the heights, over n!")
    height = shape.recurrence(
        Eq(H(1), 1),
        Eq(H(n + 1), sqrt(1 - (H(n) * n / (n + 1)) ** 2)),
        closed=sqrt((n + 1) / (2 * n)),
        check=simplex.heights,
    )

    def vertex(i):
        """Its k-th coordinate. The vertices lie on the axes of a space of n + 1 dimensions."""
        return Indicator(Eq(i, k)) / sqrt(2)

    edge, pair = vertex(i) - vertex(j), [i >= 1, i < j]
    lengths = shape.claim(
        Eq(Sum(edge**2, (k, 1, n)), (Indicator(i <= n) + Indicator(j <= n)) / 2),
        "the first coordinates of an edge",
        given=pair,
        by=induct(n),
    )
    shape.claim(
        Eq(Sum(edge**2, (k, 1, n + 1)), 1),
        "unit edges",
        given=[*pair, j <= n + 1],
        by=lengths(n=n + 1),
    )
    foot = Indicator(k <= n) / (n * sqrt(2))
    shape.claim(
        Eq(Sum(vertex(i), (i, 1, n)), n * foot),
        "the foot is the centre of the base",
        given=[k >= 1],
        by=induct(n),
    )
    altitude = vertex(n + 1) - foot
    products = shape.claim(
        Eq(Sum(altitude * edge, (k, 1, m)), (Indicator(j <= m) - Indicator(i <= m)) / (2 * n)),
        "the first terms of an inner product",
        given=[*pair, j <= n, m >= 0, m <= n + 1],
        by=induct(m),
    )
    shape.claim(
        Eq(Sum(altitude * edge, (k, 1, n + 1)), 0),
        "the altitude is perpendicular to the base",
        given=[*pair, j <= n],
        by=products(m=n + 1),
    )
    squares = shape.claim(
        Eq(Sum(altitude**2, (k, 1, m)), Min(m, n) / (2 * n**2) + Indicator(m > n) / 2),
        "the first coordinates of the altitude",
        given=[m >= 0, m <= n + 1],
        by=induct(m),
    )
    shape.claim(
        Eq(H(n), sqrt(Sum(altitude**2, (k, 1, n + 1)))),
        "H is the length of the altitude",
        by=[height, squares(m=n + 1)],
    )

    volume = shape.recurrence(
        Eq(V(0), 1),
        Eq(V(n), V(n - 1) * H(n) / n),
        closed=sqrt((n + 1) / 2**n) / factorial(n),
        by=height,
    )
    content = paper.quantity("content", "its volume")
    cones = shape.claim(
        Eq(content(n - 1), V(n - 1)),
        "the volume",
        assumed="geometry: the volume of a cone is its base times its height, over its dimension",
        check=simplex.volumes,
    )
    S = paper.quantity("S", "its surface area")
    facets = shape.claim(
        Eq(S(n), (n + 1) * content(n - 1)),
        "the facets",
        assumed="geometry: it has n + 1 facets, which are regular simplices",
        check=simplex.surface_areas,
    )
    area = (n + 1) * sqrt(n / 2 ** (n - 1)) / factorial(n - 1)
    surface = shape.claim(Eq(S(n), area), "the surface area", by=[facets, cones, volume(n=n - 1)])

with paper.result("Section 3.2.2") as edges:
    edges.given(n >= 1)
    edges.claim(
        Eq(binomial(n + 2, 2) - binomial(n + 1, 2), binomial(n + 3, 2) - binomial(n + 2, 2)),
        "the number of edges is linear",
    ).erratum("it is quadratic", claim="n^2/2 < binomial(n + 1, 2) <= n^2")
    corners = [k >= 1, ell >= 1, Eq(k + ell, n + 1)]
    edges.given(*corners)
    edges.claim(
        Eq(binomial(n + 1, 2) - binomial(k, 2) - binomial(ell, 2), k * ell), "kl mixed edges"
    )
    edges.claim(k * ell >= n, "kl ≥ n")
    few_edges = edges.claim(k * ell <= n**2, "kl ≤ n²")

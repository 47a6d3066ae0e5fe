"""The geometry of Eisenberg's Theorem 4. Lengths and volumes are compared by their squares."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations

from pacproofs.documents.model import Instance
from pacproofs.learning import geometry
from pacproofs.learning.geometry import squared_height, squared_surface, squared_volume
from pacproofs.learning.masses import disagreement
from pacproofs.learning.programs import maximise_first
from pacproofs.learning.simplex import Point, edge_point, halvings, survey
from pacproofs.learning.surveys import Halfspace, Survey

DIMENSIONS = range(1, 9)
EPSILON = Fraction(1, 4)
TARGETS = [
    Halfspace(tuple(map(Fraction, values)))
    for values in (
        (2, -1),
        (3, -1, -5),
        (1, 0, -1),  # through a corner
        (7, 2, -3, -4),
        (0, 0, 0, -1),  # along a facet
        (1, -1, 0, 0),  # the largest section through the centre
        (5, 1, 1, -2, -9),
    )
]


def heights() -> Iterator[Instance]:
    """H_1 = 1, and H_(n+1)^2 = 1 - (H_n n / (n + 1))^2."""
    yield Instance({"n": 1}, squared_height(1) == 1, "H_1")
    for n in DIMENSIONS:
        expected = 1 - squared_height(n) * Fraction(n, n + 1) ** 2
        measured = squared_height(n + 1)
        yield Instance({"n": n}, measured == expected, f"H_{n + 1}^2 = {measured}")


def volumes() -> Iterator[Instance]:
    """V_n = V_(n-1) H_n / n, with the volumes from Cayley-Menger determinants."""
    for n in DIMENSIONS:
        volume = squared_volume(n)
        holds = volume == squared_volume(n - 1) * squared_height(n) / n**2
        yield Instance({"n": n}, holds, f"V_{n}^2 = {volume}")


def surface_areas() -> Iterator[Instance]:
    """S_n = (n + 1) V_(n-1): each of the n + 1 facets, as a section, has the volume V_(n-1)."""
    for n in DIMENSIONS[:5]:
        facets = {
            geometry.squared_section([Fraction(i == k) for i in range(n + 1)]) for k in range(n + 1)
        }
        holds = {(n + 1) ** 2 * facet for facet in facets} == {squared_surface(n)}
        yield Instance({"n": n}, holds, f"S_{n}^2 = {squared_surface(n)}")


def cut_edges_are_mixed() -> Iterator[Instance]:
    """The label changes along just those k l edges whose ends have different labels."""
    for target, n, found, _ in _cases():
        cut = {
            edge
            for edge in combinations(range(n + 1), 2)
            if len({target(edge_point(n, *edge, Fraction(t, 4))) for t in range(5)}) == 2
        }
        k = sum(found.labels)
        holds = cut == {tuple(sorted(edge)) for edge in found.cuts} and len(cut) == k * (n + 1 - k)
        yield Instance({"n": n, "k": k, "l": n + 1 - k}, holds, _describe(target))


def queries_counted() -> Iterator[Instance]:
    """The learner makes n + 1 + k l ceil(lg(1/width)) queries, and reaches that width."""
    for target, n, found, width in _cases():
        k = sum(found.labels)
        depth = next(q for q in range(64) if Fraction(1, 4**q) <= width)
        holds = found.queries == n + 1 + k * (n + 1 - k) * depth
        holds &= all(cut.length**2 <= width for cut in found.cuts.values())
        yield Instance({"n": n, "epsilon": EPSILON, "q": found.queries}, holds, _describe(target))


def disagreement_in_hull() -> Iterator[Instance]:
    """Where a consistent hypothesis is wrong lies in the hull of the ends of the cut-intervals."""
    for target, n, found, _ in _cases():
        ends = [
            edge_point(n, *edge, t) for edge, cut in found.cuts.items() for t in (cut.low, cut.high)
        ]
        vertices = _vertices(target, _far_hypothesis(target, found))
        yield Instance({"n": n}, all(_in_hull(v, ends) for v in vertices), _describe(target))


def disagreement_in_slab() -> Iterator[Instance]:
    """Where a consistent hypothesis is wrong lies within `width` of the target's hyperplane."""
    for target, n, found, width in _cases():
        vertices = _vertices(target, _far_hypothesis(target, found))
        farthest = max(target.at(v) ** 2 for v in vertices) / geometry.squared_slope(target.values)
        yield Instance({"n": n, "epsilon": EPSILON}, farthest <= width, _describe(target))


def consistent_hypotheses_err_little(
    choose: Callable[[Halfspace, Survey], Halfspace] | None = None,
) -> Iterator[Instance]:
    """A consistent hypothesis errs by less than epsilon under the uniform distribution."""
    for target, n, found, _ in _cases():
        error = disagreement(target.values, (choose or _far_hypothesis)(target, found).values)
        detail = f"{_describe(target)}: the error is about {float(error):.3g}"
        yield Instance({"n": n, "epsilon": EPSILON}, error < EPSILON, detail)


def slab_within_thickness_times_section() -> Iterator[Instance]:
    """A slab's volume is at most its thickness times the largest section parallel to it."""
    for target, n, volume, thickness in _slabs():
        # Some section of the slab is at least the mean one, and these reach it.
        levels = [Fraction(k, 8) for k in range(-2, 3)]
        section = max(geometry.squared_section([v - t for v in target.values]) for t in levels)
        yield Instance({"n": n}, volume <= thickness * section, _describe(target))


def section_within_surface() -> Iterator[Instance]:
    """No section is larger than S_n."""
    return section_within_facet(squared_surface)


def section_within_facet(
    squared_bound: Callable[[int], Fraction] = lambda n: squared_volume(n - 1),
) -> Iterator[Instance]:
    """The thesis's conjecture: no section is larger than a facet."""
    for target in TARGETS:
        n, section = len(target.values) - 1, geometry.squared_section(target.values)
        detail = f"{_describe(target)}: the section's volume is sqrt({section})"
        yield Instance({"n": n}, section <= squared_bound(n), detail)


@cache
def _cases() -> list[tuple[Halfspace, int, Survey, Fraction]]:
    """Each target, its dimension, the learner's queries under the uniform density, and width^2."""
    cases = []
    for target in TARGETS:
        n = len(target.values) - 1
        ratio = 1 / (squared_volume(n) * EPSILON**2)
        width = 1 / (16 * ratio * squared_surface(n))
        cases.append((target, n, survey(target, n, halvings(n, ratio)), width))
    return cases


def _slabs() -> Iterator[tuple[Halfspace, int, Fraction, Fraction]]:
    """The squared volume and thickness of the slab |f| <= 1/4 around each target f."""
    half = Fraction(1, 4)
    for target in TARGETS:
        n, values = len(target.values) - 1, target.values
        thickness = (2 * half) ** 2 / geometry.squared_slope(values)
        yield target, n, geometry.squared_slab(values, half), thickness


def _far_hypothesis(target: Halfspace, found: Survey) -> Halfspace:
    """Move each corner's value in turn almost as far up as the cut-intervals allow."""
    values = list(target.values)
    for corner in range(len(values)):
        limits = [
            -values[j] * cut.high / (1 - cut.high)
            if i == corner
            else -values[i] * (1 - cut.high) / cut.high
            for (i, j), cut in found.cuts.items()
            if corner in (i, j) and cut.high < 1
        ]
        values[corner] += (min(limits, default=values[corner]) - values[corner]) * Fraction(15, 16)
    return Halfspace(tuple(values))


def _vertices(target: Halfspace, hypothesis: Halfspace) -> list[Point]:
    """Where either hyperplane cuts an edge. The two agree at the corners, so the vertices of the
    set where they differ are these points, or lie on both hyperplanes and so in their hull."""
    n = len(target.values) - 1
    return [
        edge_point(n, i, j, a / (a - b))
        for halfspace in (target, hypothesis)
        for i, a in enumerate(halfspace.values)
        for j, b in enumerate(halfspace.values)
        if a >= 0 > b
    ]


def _in_hull(point: Point, ends: list[Point]) -> bool:
    """Whether weights on `ends` that stay below `point` in each coordinate can add up to 1."""
    rows = [[0, *column] for column in zip(*ends, strict=True)]
    return maximise_first([[1] + [-1] * len(ends), *rows], [0, *point]) == 1


def _describe(target: Halfspace) -> str:
    return f"the target with the values {', '.join(map(str, target.values))} at the corners"

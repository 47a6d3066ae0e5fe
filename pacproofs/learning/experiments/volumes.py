"""The volumes of the regular simplex and of its sections."""

from collections.abc import Sequence
from fractions import Fraction
from math import factorial, sqrt
from random import Random

from pacproofs.learning.certified import ball
from pacproofs.learning.experiments.experiment import Chart, Experiment, Option, Row, Rows, each
from pacproofs.learning.geometry import squared_height, squared_section, squared_volume
from pacproofs.learning.parameters import whole
from pacproofs.learning.simplex import MAX_DIMENSION, random_halfspace

MAX_SEARCH_DIMENSION = 30
MAX_TRIALS = 100_000


def _volumes(_: Random, dimension: Sequence[int]) -> Rows:
    def row(n: int) -> Row:
        measured = squared_height(n), squared_volume(n)
        printed = Fraction(n + 1, 2 * n), Fraction(n + 1, 2**n * factorial(n) ** 2)
        height, volume, printed_height, printed_volume = (
            float(ball(square).sqrt()) for square in (*measured, *printed)
        )
        return {
            "dimension": n,
            "height": height,
            "printed_height": printed_height,
            "volume": volume,
            "printed_volume": printed_volume,
            "holds": measured == printed,
        }

    return each(row, [whole("dimension", n, 1, MAX_DIMENSION) for n in dimension])


def _sections(random: Random, dimension: Sequence[int], trials: int) -> Rows:
    count = whole("trials", trials, 1, MAX_TRIALS)

    def row(n: int) -> Row:
        # Half of the trials are fresh hyperplanes. The others nudge the best one so far.
        best = max(
            (random_halfspace(n, random).values for _ in range(-(-count // 2))), key=squared_section
        )
        record = squared_section(best)
        for _ in range(count // 2):
            reach = float(max(best) - min(best)) * 10 ** random.uniform(-3, -0.5)
            values = tuple(value + round(random.gauss(0, reach)) for value in best)
            if min(values) < 0 < max(values) and (section := squared_section(values)) > record:
                best, record = values, section
        facet = squared_volume(n - 1)
        central = squared_section([Fraction(x) for x in (1, -1, *[0] * (n - 1))])
        return {
            "dimension": n,
            "largest": sqrt(record / facet),
            "central": sqrt(central / facet),
            "facet": 1,
            "surface": n + 1,
            "holds": record <= facet,
        }

    return each(row, [whole("dimension", n, 2, MAX_SEARCH_DIMENSION) for n in dimension])


EXPERIMENTS = (
    Experiment(
        "volumes",
        "heights and volumes of the simplex (Eisenberg, Theorem 4)",
        "volume: from the Cayley-Menger determinant\n"
        "holds: the squares of the height and the volume equal the printed ones exactly",
        _volumes,
        (Option("dimension", int, (1, 2, 3, 5, 8, 12, 20), "the values of n"),),
        (
            Chart("dimension", "height", ("printed_height",)),
            Chart("dimension", "volume", ("printed_volume",), log=True),
        ),
    ),
    Experiment(
        "sections",
        "a search for a section of the simplex that exceeds a facet (Eisenberg, 3.2.2.2)",
        "Volumes are exact, and in facets. A search is evidence for the conjecture, not a proof.\n"
        "largest: the best found; central: the section that holds all but two corners\n"
        "surface: the bound that the thesis uses",
        _sections,
        (
            Option("dimension", int, (2, 3, 4, 5, 6, 7), "the values of n"),
            Option("trials", int, 600, "hyperplanes to try in each dimension"),
        ),
        (Chart("dimension", "largest", ("facet", "central")),),
    ),
)

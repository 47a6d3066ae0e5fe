"""Labellings, packings and sample sizes (Long, Lemmas 2 and 3, and the bounds of section 1)."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import count, product
from math import comb

from flint import arb

from pacproofs.documents.model import Instance
from pacproofs.learning import labellings as halfspaces
from pacproofs.learning.certified import Real, at_most
from pacproofs.learning.finite import Model, draws

HALF = Fraction(1, 2)
Points = tuple[tuple[int, ...], ...]

GENERAL = [
    halfspaces.moment_curve(d, m)
    for d, m in ((4, 1), (2, 1), (2, 2), (2, 6), (3, 2), (3, 4), (4, 3))
]
DEGENERATE: list[Points] = [
    ((1, 0), (-1, 0), (0, 1), (0, -1)),
    ((0, 0), (1, 1), (1, 1)),
    ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (1, 1, 0)),
]
PROBLEMS = [
    (((1, 0, 0, 0, 0),), Fraction(1, 4)),
    (GENERAL[2], Fraction(1, 4)),
    (GENERAL[3], Fraction(1, 12)),
    (GENERAL[3], Fraction(1, 4)),
    (GENERAL[5], Fraction(1, 8)),
]
"""The support of a uniform distribution, and epsilon."""


@cache
def _model(points: Points) -> Model:
    return Model((Fraction(1, len(points)),) * len(points), tuple(halfspaces.labellings(points)))


@cache
def _packed(points: Points, epsilon: Fraction) -> Model:
    """The same distribution, with only a largest set of targets that are 2 epsilon apart."""
    return Model(_model(points).masses, _model(points).packing(2 * epsilon))


def _counts(sets: list[Points]) -> Iterator[tuple[int, int, int, str]]:
    for points in sets:
        number = len(_model(points).concepts)
        listed = ", ".join(map(str, points))
        yield len(points[0]), len(points), number, f"{number} labellings of {listed}"


def lemma_2(bound: Callable[[int, int], Real] = halfspaces.printed_bound) -> Iterator[Instance]:
    """As printed: m points have at most 2 (e m / (d - 1))^(d - 1) labellings."""
    for d, m, number, detail in _counts(GENERAL + DEGENERATE):
        yield Instance({"d": d, "m": m, "labellings": number}, at_most(number, bound(d, m)), detail)


def lemma_2_repaired(
    bound: Callable[[int, int], Real] = halfspaces.printed_bound,
) -> Iterator[Instance]:
    """Lemma 2 for d >= 2 and m >= d - 1."""
    return (case for case in lemma_2(bound) if case.values["m"] >= case.values["d"] - 1)


def cover_count() -> Iterator[Instance]:
    """Closed halfspaces, with w = 0, give at most one labelling more than Cover's count."""
    for d, m, number, detail in _counts([*GENERAL, *DEGENERATE, ((1,), (-1,))]):
        yield Instance({"d": d, "m": m}, number <= halfspaces.cover_count(d, m) + 1, detail)


def at_most_all_labellings() -> Iterator[Instance]:
    """m points have at most 2^m labellings."""
    for d, m, number, detail in _counts(GENERAL + DEGENERATE):
        yield Instance({"d": d, "m": m}, number <= 2**m, detail)


def sauer() -> Iterator[Instance]:
    """A class of VC dimension v labels m points in at most binomial(m, <= v) ways."""
    for points in GENERAL + DEGENERATE:
        model, m = _model(points), len(points)
        v, number = model.vc_dimension(), len(model.concepts)
        holds = number <= sum(comb(m, k) for k in range(v + 1))
        yield Instance({"v": v, "m": m}, holds, f"{number} labellings")


def vc_dimension() -> Iterator[Instance]:
    """Halfspaces shatter d of these points of R^d, and no more."""
    for points in (((1,), (-1,), (2,)), GENERAL[3], DEGENERATE[0], GENERAL[5]):
        d, shattered = len(points[0]), _model(points).vc_dimension()
        yield Instance(
            {"d": d}, shattered == d, f"{shattered} of {len(points)} points are shattered"
        )


def one_success_per_sample() -> Iterator[Instance]:
    """(8): at best, a learner succeeds on one packed target for each distinct labelled sample."""
    for (points, epsilon), m in product(PROBLEMS, (1, 2)):
        packed = _packed(points, epsilon)
        sightings = draws(packed.masses, m)
        best = packed.most_successes(epsilon, sightings)
        samples = sum(p * len(packed.version_spaces(seen)) for seen, p in sightings.items())
        detail = f"the best S is {best}, and the expected number of labelled samples is {samples}"
        yield Instance({"d": len(points[0]), "epsilon": epsilon, "m": m}, best <= samples, detail)


def successes_at_least_half() -> Iterator[Instance]:
    """(7): a learner that fails with chance at most 1/2 on each target has S >= M/2."""
    for points, epsilon in PROBLEMS[:2] + PROBLEMS[3:4]:
        model = _model(points)
        packing = _packed(points, epsilon).concepts
        m = next(
            m for m in count(1) if model.consistent_failure(epsilon, draws(model.masses, m)) <= HALF
        )
        successes = sum(
            chance
            for seen, chance in draws(model.masses, m).items()
            for space in model.version_spaces(seen)
            for g in packing
            if g in space and model.distance(space[0], g) < epsilon
        )
        values = {"d": len(points[0]), "epsilon": epsilon, "m": m, "M": len(packing)}
        yield Instance(values, 2 * successes >= len(packing), f"S = {successes}")


def lemma_3_bound(d: int, packing: int) -> arb:
    return (d - 1) / arb.const_e() * (arb(packing) / 4).root(d - 1)


def sauer_bound(v: int, packing: int) -> arb:
    return v / arb.const_e() * (arb(packing) / 2).root(v)


def sample_size_at_least(bound: Callable[[int, int], Real]) -> Iterator[Instance]:
    """m(HALF_d, D, epsilon, 1/2) >= bound(d, M), where M is the packing number at 2 epsilon.

    An instance holds if, with fewer draws, every learner mostly fails on a random packed target.
    It breaks if a deterministic learner succeeds with fewer. Otherwise it is left out.
    """
    for points, epsilon in PROBLEMS:
        model, packed = _model(points), _packed(points, epsilon)
        d, packing = len(points[0]), len(packed.concepts)
        values = {"d": d, "VCdim": d, "epsilon": epsilon, "packing": packing}
        where = f"D is uniform on {', '.join(map(str, points))}"
        # The paper's sample sizes are positive, and more draws never hurt the best learner.
        m = next(m for m in count(1) if at_most(bound(d, packing), m)) - 1
        sightings = draws(model.masses, m)
        if m == 0 or 2 * packed.most_successes(epsilon, sightings) < packing:
            yield Instance(values, True, f"{where}; every learner needs m > {m}")
        elif model.consistent_failure(epsilon, sightings) <= HALF:
            yield Instance(
                {**values, "size": m}, False, f"{where}; a learner succeeds with m = {m}"
            )


def lemma_3() -> Iterator[Instance]:
    """As printed: m >= ((d - 1)/e) (M/4)^(1/(d - 1)), for every D and epsilon."""
    return sample_size_at_least(lemma_3_bound)


def lemma_3_repaired() -> Iterator[Instance]:
    """Lemma 3 for M > 2^(d - 1)."""
    return (case for case in lemma_3() if case.values["packing"] > 2 ** (case.values["d"] - 1))


def general_bound() -> Iterator[Instance]:
    """As printed: m >= (v/e) (M/2)^(1/v), where v is the VC dimension."""
    return sample_size_at_least(sauer_bound)


def general_bound_repaired() -> Iterator[Instance]:
    """The general bound for M > 2^v."""
    return (case for case in general_bound() if case.values["packing"] > 2 ** case.values["VCdim"])


def benedek_itai() -> Iterator[Instance]:
    """(3) at delta = 1/2: m >= lg((1 - delta) M)."""
    # m is whole, so the bound may be rounded up.
    return sample_size_at_least(lambda _, packing: (packing - 1).bit_length() - 1)


def haussler(base: int = 10) -> Iterator[Instance]:
    """(4): a packing at epsilon has at most (10/epsilon)^v members."""
    for points, epsilon in product((GENERAL[3], GENERAL[5]), (Fraction(1, 4), HALF, Fraction(1))):
        model = _model(points)
        v, packing = model.vc_dimension(), len(model.packing(epsilon))
        values = {"v": v, "epsilon": epsilon, "M": packing}
        yield Instance(
            values, packing <= (base / epsilon) ** v, f"halfspaces on {len(points)} points"
        )

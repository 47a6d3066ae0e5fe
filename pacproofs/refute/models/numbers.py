"""Small numbers for the unknowns of a sketch. Hypotheses that share none are met separately."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from flint import fmpq

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.numeric.space import Choice, Sample, Space, Trial
from pacproofs.numeric.spans import HIGH, LOW
from pacproofs.refute.search import Search
from pacproofs.refute.witness import simplified

_BITS: list[Choice] = [fmpq(0), fmpq(1), fmpq(1), None]
_SMALL: list[Choice] = [*_BITS, *map(fmpq, (0, 2, 2, -1, -1)), fmpq(1, 2)]
_VARIED: list[Choice] = [*_SMALL, *map(fmpq, (3, 4, -2, 10)), fmpq(1, 4), fmpq(1, 10), LOW, HIGH]
_SIGNS: list[Choice] = [fmpq(1), fmpq(-1)]
_FIRST_POOLS = (_BITS, _BITS, _SMALL, _SMALL, _SMALL)
_POOLS = (_SMALL, _SIGNS, _VARIED, _SMALL, _VARIED)
_SIDE_WORK = 3_000


def separated(claim: Claim) -> list[Claim]:
    """The links with the hypotheses that bear on them, and then the other groups of hypotheses."""
    linked = frozenset(name for link in claim.links for name in link.free)
    groups: list[tuple[frozenset[str], list[Relation]]] = [(linked, [])]
    for relation in claim.where:
        names, members = relation.free, [relation]
        meeting = [at for at, (known, _) in enumerate(groups) if not known.isdisjoint(names)]
        for at in reversed(meeting):
            known, others = groups.pop(at)
            names, members = names | known, others + members
        groups.insert(meeting[0] if meeting else len(groups), (names, members))
    return [
        Claim(() if at else claim.links, tuple(members), claim.integers & names)
        for at, (names, members) in enumerate(groups)
    ]


def small_trials(space: Space, random: Random, work: float, start: int = 0) -> Iterator[Trial]:
    """Zeros and ones first. A value that the hypotheses forbid moves to a bound of its range."""
    limit, turn = space.work + work, start
    while space.possible and space.work < limit and (space.order or turn == start):
        pool = _FIRST_POOLS[turn] if turn < len(_FIRST_POOLS) else _POOLS[turn % len(_POOLS)]
        choices = {name: random.choice(pool) for name in space.order}
        trial = space.probe(Sample(space.order, choices, random.getrandbits(16) if turn else 0))
        yield _off_open_ends(space, trial)
        turn += 1


def _off_open_ends(space: Space, trial: Trial) -> Trial:
    """With the simplest value of a range, where a forbidden one came to lie next to its end."""
    sample = trial.sample
    for name in sample.order:
        value = trial.values.get(name)
        if isinstance(value, fmpq) and value.height_bits() > 16 and name not in trial.terms:
            sample = sample.but(name, None)
    return trial if sample is trial.sample else space.probe(sample)


def readable(space: Space, trial: Trial) -> Point:
    """A counterexample, made shorter if it lies on a bound that is no small fraction."""
    is_short = all(isinstance(x, fmpq) and x.height_bits() < 6 for x in trial.values.values())
    return (trial if is_short else simplified(space, trial)).point()


@lru_cache(4096)
def allowed_point(hypotheses: Claim) -> Point | None:
    """Cached, since the steps of a manuscript share their premises."""
    space = Space(hypotheses)
    zeros = space.probe(Sample(space.order, dict.fromkeys(space.order, fmpq(0))), ())
    if space.possible and (trial := _off_open_ends(space, zeros)).allowed:
        return trial.point()
    return next(Search(hypotheses).allowed_points(_SIDE_WORK), None)

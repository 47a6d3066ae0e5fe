"""Scans along one variable, with a search to the bottom of each dip in the margin."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator
from itertools import count, islice

from flint import fmpq

from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import Term, number, subterms
from pacproofs.notation.inspection import is_number, sides
from pacproofs.numeric.exact_constants import tidy
from pacproofs.numeric.sampling import Sampler
from pacproofs.numeric.space import Sample, Space, Trial
from pacproofs.numeric.spans import HIGH, LOW
from pacproofs.refute.recognise import closed_forms

_GOLDEN = (3 - math.sqrt(5)) / 2
_FLAT = 0.02
"""A dip is given up once the margin varies by less than this across it, in bits."""

Score = tuple[int, float]
Mark = tuple[float, Score]


def irrational_constants(space: Space) -> list[Term]:
    terms = subterms(*sides(space.claim.links + space.claim.where))
    small = (t for t in terms if not t.free and t.size < 12 and t.op not in (*RANGE_BINDERS, "oo"))
    return [term for term in small if not is_number(tidy(term))][:8]


def valleys(sampler: Sampler) -> Iterator[Trial]:
    """Scan each variable of each link once, and between those scans, random ones."""
    space, random = sampler.space, sampler.random
    constants = irrational_constants(space)
    pending = [(link, name) for link in space.claim.links for name in reversed(space.order)]
    for turn in count():
        if turn % 2 == 0 and pending:
            link, name = pending.pop()
            base = space.probe(Sample(space.order, {}), (link,))
        else:
            goal = sampler.goal()
            base = sampler.special(goal) if random.random() < 0.7 else sampler.anywhere(goal)
            name = random.choice(space.order)
        yield base
        if name in base.spans and base.spans[name].single:
            continue
        spacing = 0.22 if turn < 6 else random.choice((0.22, 0.22, 0.1, 0.04))
        reach = 45 if turn % 3 < 2 else sampler.reach
        steps, shift = int(math.asinh(reach / 2.5) / spacing), random.random()
        positions = [2.5 * math.sinh((k + shift) * spacing) for k in range(-steps, steps)]
        yield from _scan(space, base, name, [LOW, *positions, HIGH], constants)


def _scan(
    space: Space, base: Trial, name: str, positions: list[float], constants: list[Term]
) -> Iterator[Trial]:
    """Probe the positions, and then explore the deepest dips, relative and absolute."""
    trials = []
    for position in positions:
        trials.append(space.probe(base.sample.but(name, position), base.links))
        yield trials[-1]
    explored: set[int] = set()
    for relative in (True, False):
        scores = [trial.score(relative) for trial in trials]
        marks = list(zip(positions, scores, strict=True))
        dips = [
            i
            for i in range(2, len(marks) - 2)
            if scores[i - 1] > scores[i] <= scores[i + 1] and scores[i][0] != 1
        ]
        for i in sorted(set(dips) - explored, key=scores.__getitem__)[:4]:
            bottom = yield from _bottom(space, trials[i], name, marks[i - 1 : i + 2], relative)
            if bottom:
                explored.add(i)
                yield from _exact_points(space, bottom, name, constants)


def _bottom(
    space: Space, best: Trial, name: str, bracket: list[Mark], relative: bool
) -> Generator[Trial, None, Trial | None]:
    """Golden-section search. Returns the lowest trial, unless the dip has a flat bottom."""
    low, middle, high = bracket
    while high[0] - low[0] > 3e-15 * max(abs(middle[0]), 1) and middle[1] != (0, -math.inf):
        if max(low[1], high[1]) < (middle[1][0], middle[1][1] + _FLAT):
            return best if name in space.claim.integers else None
        rightwards = high[0] - middle[0] > middle[0] - low[0]
        position = middle[0] + _GOLDEN * ((high if rightwards else low)[0] - middle[0])
        trial = space.probe(best.sample.but(name, position), best.links)
        yield trial
        mark = (position, trial.score(relative))
        if mark[1] < middle[1]:
            best = trial
            low, middle, high = (middle, mark, high) if rightwards else (low, mark, middle)
        else:
            low, high = (low, mark) if rightwards else (mark, high)
    return best


def _exact_points(space: Space, bottom: Trial, name: str, constants: list[Term]) -> Iterator[Trial]:
    """A margin that touches 0 does so at one point, which only an exact value can hit."""
    if name not in bottom.values:
        return
    value = bottom.values[name]
    if name in space.claim.integers:
        offsets = (0, -1, 1, -2, 2)
        guesses = [number(value + offset) for offset in offsets if isinstance(value, fmpq)]
    else:
        space.work += 400
        guesses = list(islice(closed_forms(value, 1e-12, constants), 3))
        guesses = guesses or list(islice(closed_forms(value, 1e-7), 1))
    for guess in guesses:
        yield space.probe(bottom.sample.but(name, guess), bottom.links)

"""Descent on the margin in all variables at once, by Rosenbrock's rotating directions."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping

from flint import fmpq

from pacproofs.kernel.claims import Relation
from pacproofs.numeric.sampling import Sampler
from pacproofs.numeric.space import FARTHEST, Sample, Space, Trial
from pacproofs.numeric.spans import HIGH, LOW
from pacproofs.refute.recognise import closed_forms

Vector = list[float]


def descents(sampler: Sampler, links: tuple[Relation, ...] | None = None) -> Iterator[Trial]:
    """Descend, again and again, from the best of a few random points."""
    random = sampler.random
    while True:
        goal = sampler.goal() if links is None else links
        relative = random.random() < 0.7
        starts = []
        for _ in range(random.choice((1, 4, 12))):
            starts.append(sampler.anywhere(goal))
            yield starts[-1]
        start = min(starts, key=lambda trial: trial.score(relative))
        keep_ends = random.random() < 0.6
        yield from descend(sampler.space, start, relative, 1.0, sampler.reach, keep_ends)


def around(space: Space, seed: Mapping[str, fmpq]) -> Iterator[Trial]:
    """Search near an approximate point, and with each variable in turn moved onto its bounds."""
    sample = Sample(space.order, {name: seed.get(name) for name in space.order})
    samples = [sample]
    for name in space.order[:8] if len(space.order) > 1 else ():
        order = (*(other for other in space.order if other != name), name)
        samples += [sample._replace(order=order).but(name, end) for end in (LOW, HIGH)]
    for link in space.claim.links:
        trials = []
        for start in samples:
            trials.append(space.probe(start, (link,)))
            yield trials[-1]
        best = min(trials, key=lambda trial: trial.score(relative=True))
        yield from descend(space, best, True, 0.05, FARTHEST, keep_ends=True)


def descend(
    space: Space, start: Trial, relative: bool, step: float, reach: float, keep_ends: bool
) -> Iterator[Trial]:
    """Trials down from a start, in positions up to `reach`, with this first step."""
    order, choices, cell = start.sample
    at = _positions(start, reach, keep_ends)
    names, here = list(at), list(at.values())

    def probe(positions: Vector) -> Trial:
        moved = {**choices, **dict(zip(names, positions, strict=True))}
        return space.probe(Sample(order, moved, cell), start.links)

    best = probe(here)
    yield best
    score = first = best.score(relative)
    axes = [[float(i == j) for j in range(len(names))] for i in range(len(names))]
    steps, stalls = [step] * len(names), 0
    for _ in range(30 if names else 0):
        before, gains = score, [0.0] * len(names)
        for _ in range(4):
            for i, axis in enumerate(axes):
                there = [x + steps[i] * d for x, d in zip(here, axis, strict=True)]
                if max(map(abs, there)) <= reach:
                    trial = probe(there)
                    yield trial
                    if (new := trial.score(relative)) <= score:
                        best, here, score = trial, there, new
                        gains[i] += steps[i]
                        steps[i] *= 2.5
                        continue
                steps[i] *= -0.4
        stalls = stalls + 1 if score[0] == before[0] and not score[1] < before[1] - 0.004 else 0
        if stalls > 2 or score == (0, -math.inf):
            break
        if any(gains):
            axes, steps = _rotate(axes, gains), sorted(map(abs, steps), reverse=True)
    if best.allowed and score[1] < first[1] - 30:
        yield from _snap(space, best, names)


def _positions(start: Trial, reach: float, keep_ends: bool) -> dict[str, float]:
    """Where each variable that may move begins."""
    at: dict[str, float] = {}
    for name in start.sample.order:
        span, choice = start.spans.get(name), start.sample.choices.get(name)
        if span is None:
            at[name] = choice if isinstance(choice, float) and math.isfinite(choice) else 0.0
        elif not (span.single or (keep_ends and choice in (LOW, HIGH))):
            position = span.position(start.values[name])
            at[name] = position if abs(position) <= reach else math.copysign(6, position)
    return at


def _rotate(axes: list[Vector], gains: Vector) -> list[Vector]:
    """Orthonormal axes of which the first points along the progress made."""
    progress = [
        math.fsum(g * x for g, x in zip(gains, column, strict=True))
        for column in zip(*axes, strict=True)
    ]
    rotated: list[Vector] = []
    for vector in (progress, *axes):
        size = math.hypot(*vector)
        for axis in rotated:
            overlap = sum(x * y for x, y in zip(vector, axis, strict=True))
            vector = [x - overlap * y for x, y in zip(vector, axis, strict=True)]
        if (length := math.hypot(*vector)) > 1e-6 * size and len(rotated) < len(axes):
            rotated.append([x / length for x in vector])
    return rotated if len(rotated) == len(axes) else axes


def _snap(space: Space, trial: Trial, names: list[str]) -> Iterator[Trial]:
    """Where the margin seems to vanish, try the exact point that the descent was heading for."""
    sample = trial.sample
    for name in names:
        position = sample.choices[name]
        span = trial.spans[name]
        if not isinstance(position, float):
            continue
        if span.integer:
            sample = sample.but(name, trial.point()[name])
        elif abs(position) > 20 and (span.low if position < 0 else span.high):
            sample = sample.but(name, math.copysign(math.inf, position))
        elif exact := next(closed_forms(trial.values[name], 1e-7), None):
            sample = sample.but(name, exact)
        space.work += 150
    yield space.probe(sample, trial.links)

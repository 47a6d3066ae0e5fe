"""A failing claim along one variable, with the others held at the witness.

These are floats for drawing. They decide nothing.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import chain
from time import process_time
from typing import NamedTuple

from flint import fmpq

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.terms import ZERO, Term
from pacproofs.numeric.evaluate import BREAKING, Status, approximate, judge

SAMPLES = 140
SECONDS = 2.0
"""The processor time after which a plot is given up."""

SLIVER = 0.05
"""A failing stretch narrower than this share of the range gets a window of its own."""

_FINEST = 2.0**-40


class TooSlow(Exception):
    """The claim costs too much to evaluate at every point of a plot."""


class AxisSpan(NamedTuple):
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    def padded(self, margin: float) -> AxisSpan:
        return AxisSpan(self.low - margin, self.high + margin)


class Slice:
    def __init__(self, claim: Claim, witness: Point, name: str) -> None:
        self.claim, self.witness, self.name = claim, witness, name
        self.integer = name in claim.integers
        self.centre = approximate(witness[name])
        self._statuses: dict[tuple[float, Claim | None], Status] = {}
        self._deadline = process_time() + SECONDS

    def _point(self, x: float) -> dict[str, Term | fmpq]:
        if process_time() > self._deadline:
            raise TooSlow
        if x == self.centre:
            return dict(self.witness)
        return {**self.witness, self.name: fmpq(*x.as_integer_ratio())}

    def value(self, term: Term, x: float) -> float:
        """It is nan where the hypotheses do not allow x."""
        if x != self.centre and self.status(x) is Status.OUTSIDE:
            return math.nan
        return approximate(term, self._point(x))  # type: ignore[arg-type]

    def status(self, x: float, claim: Claim | None = None) -> Status:
        key = x, claim
        if key not in self._statuses:
            self._statuses[key] = judge(claim or self.claim, self._point(x), bits=64).status
        return self._statuses[key]

    @cached_property
    def allowed(self) -> AxisSpan:
        """The stretch round the witness that the hypotheses allow. Its ends may be infinite."""
        hypotheses = replace(self.claim, links=(Relation(ZERO, "==", ZERO),))
        return self._stretch(lambda x: self.status(x, hypotheses) is not Status.OUTSIDE, 2.0**14)

    @cached_property
    def failing(self) -> AxisSpan:
        """The same for the failure. It is not followed as far, since a long sum is costly."""
        low, high = self._stretch(lambda x: self.status(x) in BREAKING, 2.0**5)
        return AxisSpan(max(low, self.allowed.low), min(high, self.allowed.high))

    def _stretch(self, inside: Callable[[float], bool], reach: float) -> AxisSpan:
        farthest = max(abs(self.centre), 1) * reach
        return AxisSpan(self._edge(inside, -1, farthest), self._edge(inside, 1, farthest))

    def _edge(self, inside: Callable[[float], bool], direction: int, farthest: float) -> float:
        finest = max((abs(self.centre) or 1) * _FINEST, 1e-300)
        finest = float(math.ceil(finest)) if self.integer else finest
        near, far = 0.0, finest
        while inside(self.centre + direction * far):
            near, far = far, 4 * far
            if far > farthest:
                return direction * math.inf
        while far - near > max(finest, far / 2**12):
            middle = (near + far) // 2 if self.integer else (near + far) / 2
            near, far = (
                (middle, far) if inside(self.centre + direction * middle) else (near, middle)
            )
        return self.centre + direction * near

    def windows(self) -> tuple[AxisSpan, AxisSpan]:
        """A view of the range, and a view of the failure: the same one unless that is a sliver."""
        allowed, failing = self.allowed, self.failing
        reach = max(
            *(abs(end - self.centre) for end in failing if math.isfinite(end)),
            abs(self.centre),
            4 if self.integer else 1,
        )
        low, high = (
            end if math.isfinite(end) else self.centre + math.copysign(2 * reach, end)
            for end in allowed
        )
        whole = AxisSpan(low, high).padded((high - low) / 14 or reach)
        if self.integer:
            whole = AxisSpan(min(whole.low, low - 0.6), max(whole.high, high + 0.6))
        failing = AxisSpan(max(failing.low, low), min(failing.high, high))
        least = 3.5 if self.integer else 0
        if not (failing.width or least) or max(failing.width, least) > SLIVER * whole.width:
            return whole, whole
        return whole, failing.padded(max(1.5 * failing.width, least, abs(self.centre) * _FINEST))

    def grid(self, window: AxisSpan) -> list[float]:
        points = [window.low + window.width * k / SAMPLES for k in range(SAMPLES + 1)]
        if self.integer:
            points = [x for x in map(float, map(round, points)) if window.low <= x <= window.high]
        return sorted({*points, self.centre})


def best_slice(claim: Claim, witness: Point, repair: Claim | None) -> Slice | None:
    """Along a variable that leads out of the failure, by preference one that the repair narrows."""
    new = set(repair.where) - set(claim.where) if repair else set()
    narrowed = {name for relation in new for name in relation.free}
    shown = {name for link in claim.links for name in link.free}
    slices = [Slice(claim, witness, name) for name in sorted(shown)]
    slices.sort(key=lambda cut: (cut.name not in narrowed, cut.integer))
    slices = [cut for cut in slices if abs(cut.centre) < 1e290]
    movable = [cut for cut in slices if cut.allowed.width]
    telling = (cut for cut in movable if cut.failing != cut.allowed)
    return next(chain(telling, movable, slices), None)

"""The geometry of the plots of a failing step. `templates/plot.html` draws it as SVG."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from pacproofs.audit.results import StepResult
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.terms import Term, variable
from pacproofs.numeric.evaluate import BREAKING, Status
from pacproofs.outcome import Verdict
from pacproofs.report.phrases import Phrase, point_phrase
from pacproofs.report.slices import AxisSpan, Slice, TooSlow, best_slice

WIDTH, HEIGHT = 330, 180
"""Of the area inside the axes."""

_MOST_DOTS = 45


class Band(NamedTuple):
    kind: str
    """`outside`, `fails` or `repaired`."""
    x: float
    width: float


class Tick(NamedTuple):
    at: float
    text: str


class Curve(NamedTuple):
    kind: str
    """`left`, `right` or `margin`."""
    path: str
    dots: list[tuple[float, float]]
    """The points themselves, for an integer variable."""
    witness: float | None
    """The height at the witness."""


@dataclass(frozen=True)
class PlotPanel:
    title: str
    curves: list[Curve]
    bands: list[Band]
    across: list[Tick]
    up: list[Tick]
    zero: float
    witness: float


@dataclass(frozen=True)
class Figure:
    variable: Term
    fixed: Phrase
    """The values of the other variables."""
    panels: list[PlotPanel]
    new_formula: bool
    """Whether the repair changes the formula, and so may hold where the printed one fails."""

    @property
    def bands(self) -> set[str]:
        return {band.kind for panel in self.panels for band in panel.bands}


def figure(step: StepResult) -> Figure | None:
    """Both sides over the range, and their difference near the failure, if they can be drawn."""
    claim, witness = step.claim, step.outcome.witness
    if claim is None or claim.opaque or not witness:
        return None
    # Only the hypotheses can be followed along an axis. What else confines the values cannot.
    if step.verdict is Verdict.GAP or step.quantities or claim.premises:
        return None
    repairs = (repair.claim for repair in step.repairs if repair.claim and not repair.assumed)
    repair = next((found for found in repairs if witness.keys() >= set(found.variables)), None)
    left, op, right = claim.links[step.outcome.link]
    margin, title = (right - left, "right − left") if "<" in op else (left - right, "left − right")
    try:
        cut = best_slice(claim, witness, repair)
        if cut is None:
            return None
        whole, near = cut.windows()
        if near != whole:
            title += f", zoomed {_number(whole.width / near.width, 2)} times"
        panels = [
            _panel("both sides", cut, whole, {"left": left, "right": right}, repair),
            _panel(title, cut, near, {"margin": margin}, repair),
        ]
    except TooSlow:
        return None
    fixed = {name: value for name, value in witness.items() if name != cut.name}
    new_formula = repair is not None and repair.links != claim.links
    return Figure(variable(cut.name), point_phrase(fixed), panels, new_formula)


def _panel(
    title: str, cut: Slice, window: AxisSpan, terms: dict[str, Term], repair: Claim | None
) -> PlotPanel:
    grid = cut.grid(window)
    xs = [_scaled(x, window, WIDTH) for x in grid]
    statuses = [cut.status(x) for x in grid]
    values = {kind: [cut.value(term, x) for x in grid] for kind, term in terms.items()}
    witness = grid.index(cut.centre)
    heights = _heights(values, witness)
    dotted = cut.integer and len(grid) <= _MOST_DOTS
    curves = [
        _curve(kind, xs, [HEIGHT - _scaled(y, heights, HEIGHT) for y in ys], witness, dotted)
        for kind, ys in values.items()
    ]
    kinds = ["fails" if s in BREAKING else "outside" * (s is Status.OUTSIDE) for s in statuses]
    kinds[witness] = "fails"
    bands = list(_bands(xs, kinds))
    if repair:
        covered = (cut.status(x, repair) is Status.HOLDS for x in grid)
        bands += _bands(xs, ["repaired" * holds for holds in covered])
    across = [Tick(_scaled(x, window, WIDTH), text) for x, text in _ticks(window, cut.integer)]
    up = [Tick(HEIGHT - _scaled(y, heights, HEIGHT), text) for y, text in _ticks(heights)]
    return PlotPanel(
        title, curves, bands, across, up, HEIGHT - _scaled(0, heights, HEIGHT), xs[witness]
    )


def _scaled(value: float, span: AxisSpan, length: int) -> float:
    """In pixels, and kept to a size that a browser can draw. It is nan for nan."""
    return round(min(max((value - span.low) / span.width, -20), 20) * length, 1)


def _heights(values: dict[str, list[float]], witness: int) -> AxisSpan:
    """A range of values that shows the witness, and that a pole does not stretch."""
    allowed = sorted(y for ys in values.values() for y in ys if abs(y) < 1e300) or [0]
    cut = len(allowed) // 8
    core = AxisSpan(allowed[cut], allowed[-1 - cut]).padded((allowed[-1 - cut] - allowed[cut]) / 2)
    shown = [max(allowed[0], core.low), min(allowed[-1], core.high)]
    shown += [ys[witness] for ys in values.values() if abs(ys[witness]) < 1e300]
    span = AxisSpan(min(shown), max(shown))
    if "margin" in values:
        # The part below zero is the news, so it gets at least a sixth of the height.
        high = min(span.high, -5 * span.low) if span.low < 0 else span.high
        span = AxisSpan(min(span.low, 0), max(high, 0))
    return span.padded(
        max(span.width / 9, abs(span.high) * 1e-12) if span.width > 1e-300 else abs(span.high) or 1
    )


def _curve(kind: str, xs: list[float], ys: list[float], witness: int, dotted: bool) -> Curve:
    """The line breaks where there is no value, and where it leaps across the plot at a pole."""
    moves, last = [], math.nan
    for x, y in zip(xs, ys, strict=True):
        if not math.isnan(y):
            leaps = min(y, last) < 0 and max(y, last) > HEIGHT and not dotted
            moves.append(f"{'M' if math.isnan(last) or leaps else 'L'}{x:g} {y:g}")
        last = y
    dots = [(x, y) for x, y in zip(xs, ys, strict=True) if dotted and not math.isnan(y)]
    return Curve(kind, "".join(moves), dots, None if math.isnan(ys[witness]) else ys[witness])


def _bands(xs: Sequence[float], kinds: Sequence[str]) -> Iterator[Band]:
    """Each run of samples of one kind, reaching half way to its neighbours."""
    edges = [0, *((a + b) / 2 for a, b in pairwise(xs)), WIDTH]
    start = 0
    for kind, run in groupby(kinds):
        end = start + len(list(run))
        if kind:
            yield Band(kind, round(edges[start], 1), round(max(edges[end] - edges[start], 2), 1))
        start = end


def _ticks(span: AxisSpan, integer: bool = False) -> list[tuple[float, str]]:
    """Round values, with no more digits than it takes to tell them apart."""
    size = max(map(abs, span))
    most = 6 if span.width > size / 1000 else 4
    power = 10.0 ** math.floor(math.log10(span.width / most))
    step = next(power * k for k in (1, 2, 5, 10) if power * k * most >= span.width)
    step = max(step, 1) if integer else step
    digits = max(math.floor(math.log10(size)) - math.floor(math.log10(step)) + 1, 1)
    steps = range(math.ceil(span.low / step), math.floor(span.high / step) + 1)
    return [(k * step, _number(k * step, digits)) for k in steps]


def _number(value: float, digits: int) -> str:
    rounded = float(f"{value:.{digits}g}")
    text = f"{rounded:.{max(digits, 6)}g}".replace("e+0", "e").replace("e+", "e")
    return text.replace("e-0", "e-").replace("-", "−")

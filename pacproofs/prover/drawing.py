"""Drawing sample points from a context: each variable between its solved bounds."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from functools import cache

from flint import arb

from pacproofs.kernel.contexts import Context
from pacproofs.kernel.enclosures import EVERYTHING
from pacproofs.kernel.intervals import Interval
from pacproofs.kernel.signs import NEGATIVE, NULL, POSITIVE, Signs
from pacproofs.kernel.terms import variable
from pacproofs.numeric.columns import NAN, Column, Samples
from pacproofs.prover.solving import Bound

BATCH = 32
MOST_BATCHES = 6
ENOUGH_POINTS = 20
_ZERO = arb(0)
_NEAR = arb(2.0**-24)
"""How far inside an open end a point is put, and how sharp a value must be to count as 0."""

Style = tuple[bool, arb, arb, arb]
"""From the upper end or the lower; a fraction of a finite range; a distance; a whole distance."""


@cache
def _styles(place: int, batch: int) -> list[Style]:
    """Points on the ends, near them, and at many scales."""
    rng = random.Random(place * 1000 + batch)
    shares = [0, 0, 0, 1e-6, 1e-4, 0.003, 0.02, 0.06, 0.11, 0.17, 0.23, 0.3, 0.36, 0.41, 0.46, 0.49]
    distances = [0, 1e-5, 0.002, 0.03, 0.15, 0.4, 0.8, 1.3, 2.2, 3.7, 7, 16, 70, 3000, 1e7, 1e15]
    counts = [0, 0, 0, 1, 1, 2, 2, 3, 4, 6, 9, 15, 40, 300, 10**5, 10**15]
    styles = []
    for share, distance, count in zip(shares, distances, counts, strict=True):
        for upper in (False, True):
            near = arb(share * rng.uniform(0.8, 1.02))
            far = arb(distance ** (1 + 0.4 * upper) * rng.uniform(0.8, 1.02))
            styles.append((upper, near, far, arb(int(count ** (1 + 0.3 * upper)))))
    rng.shuffle(styles)
    return styles


def _draw(low: arb, high: arb, opens: tuple[bool, bool], style: Style, integer: bool) -> arb:
    """One value between two ends, each of which may be open or infinite."""
    upper, share, distance, count = style
    if integer:
        low = low.floor() + 1 if opens[0] else low.ceil()
        high = high.ceil() - 1 if opens[1] else high.floor()
        low, high = low.upper(), high.lower()
    if not high.is_finite() or not low.is_finite():
        if not high.is_finite() and not low.is_finite():
            step = count if integer else distance
            return step if upper else -step
        upper = high.is_finite()
        step = count if integer else distance
    elif integer:
        step = count if count <= high - low else (share * (high - low)).mid().floor()
    else:
        step = share * (high - low)
        step = distance if step > 100 and distance < step else step
    if not integer and opens[upper] and step.is_zero():
        step = _NEAR * (high - low) if (high - low).is_finite() else _NEAR
    return high - step if upper else low + step


def _column(
    side: Interval, bounds: Sequence[Bound], known: Samples, styles: list[Style], integer: bool
) -> Column:
    """Values of one variable, within its range and the bounds that known variables set."""
    values = [(bound.side, bound.gap.signs == POSITIVE, known(bound.value)) for bound in bounds]
    column = []
    for row, style in enumerate(styles):
        low, high, opens = side.low, side.high, [side.open_low, side.open_high]
        for direction, strict, ends in values:
            end = ends[row]
            if direction >= 0 and not end < low:
                low, opens[0] = end, strict or (opens[0] and not end > low)
            if direction <= 0 and not end > high:
                high, opens[1] = end, strict or (opens[1] and not end < high)
        undefined = low.is_nan() or high.is_nan()
        column.append(NAN if undefined else _draw(low, high, (opens[0], opens[1]), style, integer))
    return column


def _order(
    where: Context, names: list[str], bounds: dict[str, list[Bound]], turn: int
) -> list[str]:
    """An order in which, as far as may be, each fact is solved for its last variable."""
    left, facts, order = names[turn:] + names[:turn], list(where.facts), []

    def unsolved(name: str) -> tuple[int, int]:
        solved = {bound.fact: bound for bound in bounds[name]}
        mine = [fact for fact in facts if name in fact.term.free]
        sizes = [solved[f].value.size for f in mine if f in solved and solved[f].value.free]
        largest = max(sizes, default=0) if turn == 0 else 0
        return sum(fact not in solved for fact in mine), largest

    while left:
        last = min(left, key=unsolved)
        order.append(last)
        left.remove(last)
        facts = [fact for fact in facts if last not in fact.term.free]
    return order[::-1]


def draw(
    where: Context, names: list[str], solved: Callable[[str], list[Bound]], work: list[int]
) -> Samples:
    """Points that are not seen to break a fact. There may be none, though the context has some."""
    bounds = {name: solved(name) for name in names}
    columns: dict[str, Column] = {name: [] for name in names}
    size = 0
    for batch in range(MOST_BATCHES):
        known = Samples({}, BATCH, work)
        for place, name in enumerate(_order(where, names, bounds, batch % (len(names) or 1))):
            side = where.box.get(variable(name), EVERYTHING)
            usable = [
                b for b in bounds[name] if b.value.args and b.value.free <= known.columns.keys()
            ]
            usable += [b for b in bounds[name] if b.value.name in known.columns]
            styles = _styles(place, batch)
            known = known.moved(name, _column(side, usable, known, styles, name in where.integers))
        work[0] += 12 * len(names)
        rows = [i for i in range(BATCH) if all(c[i].is_finite() for c in known.columns.values())]
        for term, signs in where.facts:
            values = known(term)
            rows = [i for i in rows if _allows(signs, values[i])]
        size += len(rows)
        for name in names:
            columns[name] += [known.columns[name][i] for i in rows]
        if size >= ENOUGH_POINTS or not names:
            break
    return Samples(columns, size if names else min(size, 1), work)


def _allows(signs: Signs, value: arb) -> bool:
    """Whether a value has one of the signs, with a narrow ball around 0 taken for 0."""
    if value > _ZERO or value < _ZERO:
        return bool(signs & (POSITIVE if value > _ZERO else NEGATIVE))
    return bool(signs & NULL) and value.rad() < _NEAR

"""The facts of a context as limits on one variable after another, and points within them."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from pacproofs.kernel.algebra import affine
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.enclosures import EVERYTHING
from pacproofs.kernel.signs import NONZERO, POSITIVE, Fact
from pacproofs.kernel.terms import number, variable
from pacproofs.numeric.batches import BATCH, extended
from pacproofs.numeric.columns import Column, Samples
from pacproofs.numeric.draws import SolvedLimit
from pacproofs.prover.rationals import exact
from pacproofs.prover.solving import Bound

MOST_BATCHES = 6
ENOUGH_POINTS = 20


def draw(
    where: Context, names: list[str], solved: Callable[[str], list[Bound]], work: list[int]
) -> Samples:
    """Points that are not seen to break a fact. There may be none, though the context has some."""
    facts = [fact for fact in where.facts if not _is_in_the_box(fact)]
    tied = frozenset().union(*[fact.term.free for fact in facts])
    bounds = {name: solved(name) if name in tied else [] for name in names}
    columns: dict[str, Column] = {name: [] for name in names}
    size = 0
    for batch in range(MOST_BATCHES):
        known = Samples({}, BATCH, work)
        for name in _order(facts, names, bounds, batch % (len(names) or 1)):
            usable = [b for b in bounds[name] if b.value.free <= known.columns.keys()]
            usable = [b for b in usable if b.value.op != "number"]
            limits = list(_limits(where, name, usable))
            known = extended(known, name, limits, name in where.integers, batch)
        work[0] += 12 * len(names)
        rows = known.meeting(facts)
        size += len(rows)
        for name in names:
            column = known.columns[name]
            columns[name] += [column[row] for row in rows]
        if size >= ENOUGH_POINTS or not names:
            break
    return Samples(columns, size if names else min(size, 1), work)


def _is_in_the_box(fact: Fact) -> bool:
    return fact.signs != NONZERO and affine(fact.term)[1].op == "variable"


def _limits(where: Context, name: str, bounds: list[Bound]) -> Iterator[SolvedLimit]:
    """Those of the box come last, since they are rounded outwards."""
    for bound in bounds:
        for lower in (True, False) if bound.side == 0 else (bound.side > 0,):
            yield SolvedLimit(bound.value, lower, closed=bound.gap.signs != POSITIVE)
    side = where.box.get(variable(name), EVERYTHING)
    for lower, end, is_open in (
        (True, side.low, side.open_low),
        (False, side.high, side.open_high),
    ):
        if (value := exact(end)) is not None:
            yield SolvedLimit(number(value), lower, closed=not is_open)


def _order(
    facts: list[Fact], names: list[str], bounds: dict[str, list[Bound]], turn: int
) -> list[str]:
    """An order in which, as far as may be, each fact is solved for its last variable."""
    left, order = names[turn:] + names[:turn], []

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

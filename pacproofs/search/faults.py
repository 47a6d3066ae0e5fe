"""Finding the subterm that has no value at a point."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from pacproofs.kernel.claims import Point, Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.definedness import requirements
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import BINDERS, Term, number, substitute, subterms
from pacproofs.kernel.theorems import Fault
from pacproofs.search.shapes import exact

MOST_INDICES = 2000


def faults(link: Relation, point: Point, suspect: Term | None) -> Iterator[tuple[Fault, Term]]:
    """Each way in which the link might be undefined, innermost first, with the subterm."""

    def visit(
        term: Term, way: tuple[int, ...], ranges: list[range]
    ) -> Iterator[tuple[Fault, Term]]:
        if infinite(term) or (suspect and suspect not in subterms(term, under_binders=True)):
            return
        for place, arg in enumerate(term.args):
            if term.op not in BINDERS or place > 1:
                yield from visit(arg, (*way, place), ranges)
            elif place == 0 and term.op != "Integral":
                yield from visit(arg, (*way, 0), [*ranges, _indices(term, point)])
        if suspect in (None, term):
            for count, indices in enumerate(product(*ranges)):
                if count >= MOST_INDICES:
                    break
                for requirement in range(len(requirements(term))):
                    yield Fault(way, tuple(map(number, indices)), requirement), term

    return visit(link.left - link.right, (), [])


def _indices(binder: Term, point: Point) -> range:
    """The first indices; or, where the ends depend on an outer index, some small integers."""
    where = context()
    ends = [substitute(end, point) for end in binder.args[2:]]
    low = None if infinite(ends[0]) else exact(where.enclose(where.simplify(ends[0])).low)
    high = None if infinite(ends[1]) else exact(where.enclose(where.simplify(ends[1])).high)
    first = -20 if low is None else int(low.ceil())
    last = first + (40 if low is None else MOST_INDICES)
    return range(first, last if high is None else min(last, int(high.floor()) + 1))

"""Finding the subterm that has no value at a point."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from flint import arb

from pacproofs.kernel.claims import Point, Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.definedness import Requirement, requirements
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.signs import ANY_SIGN, NEGATIVE, NULL, POSITIVE, Signs
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import Term, number, substitute, subterms
from pacproofs.kernel.theorems import Fault
from pacproofs.numeric.columns import Samples
from pacproofs.prover.rationals import exact

MOST_INDICES = 2000
MOST_SUSPECTS = 12
"""Of the indices at which one requirement may fail, those that the kernel is asked about."""

Ranges = list[tuple[str, range]]
"""The indices around a subterm, the outermost first."""


def faults(link: Relation, point: Point, suspect: Term | None) -> Iterator[tuple[Fault, Term]]:
    """Each way in which the link might be undefined, innermost first, with the subterm."""
    inside = set(subterms(suspect, under_binders=True)) if suspect else set()

    def visit(term: Term, way: tuple[int, ...], ranges: Ranges) -> Iterator[tuple[Fault, Term]]:
        around = not suspect or suspect in subterms(term, under_binders=True)
        if infinite(term) or not (around or (ranges and term in inside)):
            return
        for place, arg in enumerate(term.args):
            if term.op not in RANGE_BINDERS or place > 1:
                yield from visit(arg, (*way, place), ranges)
            elif place == 0 and term.op != "Integral":
                inner = [*ranges, (term.args[1].name, _range(term, point))]
                yield from visit(arg, (*way, 0), inner)
        for place, need in enumerate(requirements(term) if not suspect or term in inside else ()):
            for indices in islice(_failing(need, point, ranges), MOST_SUSPECTS):
                yield Fault(way, tuple(map(number, indices)), place), term

    return visit(link.left - link.right, (), [])


def _failing(need: Requirement, point: Point, ranges: Ranges) -> Iterator[tuple[int, ...]]:
    """The indices at which the requirement is not seen to be met."""
    rows = list(islice(product(*[values for _, values in ranges]), MOST_INDICES))
    columns = {name: [arb(row[i]) for row in rows] for i, (name, _) in enumerate(ranges)}
    samples = Samples(columns, len(rows), [0])
    fixed = {name: value for name, value in point.items() if name not in columns}
    wanted = [(need.fact.term, ANY_SIGN - need.fact.signs), *need.given] if ranges else []
    values = [(samples(substitute(term, fixed)), signs) for term, signs in wanted]
    return (row for i, row in enumerate(rows) if all(_may_have(v[i]) & s for v, s in values))


def _may_have(value: arb) -> Signs:
    if value.is_zero():
        return NULL
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else ANY_SIGN


def _range(binder: Term, point: Point) -> range:
    """The first indices; or, where the ends depend on an outer index, some small integers."""
    where = context()
    ends = [substitute(end, point) for end in binder.args[2:]]
    low = None if infinite(ends[0]) else exact(where.enclose(where.simplify(ends[0])).low)
    high = None if infinite(ends[1]) else exact(where.enclose(where.simplify(ends[1])).high)
    first = -20 if low is None else int(low.ceil())
    last = first + (40 if low is None else MOST_INDICES)
    return range(first, last if high is None else min(last, int(high.floor()) + 1))

"""One exact point at a time: choices become a point that satisfies the hypotheses."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from flint import ctx, fmpq

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.terms import Term, substitute
from pacproofs.numeric.arithmetic import (
    TooCostly,
    Undefined,
    Unsure,
    Valuation,
    Value,
    magnitude,
)
from pacproofs.numeric.compiled import formula
from pacproofs.numeric.draws import Infeasible, VariableDraw, natural_order, plan, shortfall
from pacproofs.numeric.evaluate import PRECISIONS, Judgement, Status, distance, judge, judge_links
from pacproofs.numeric.exact_constants import tidy, written
from pacproofs.numeric.spans import LOW, End, Span

Choice = float | fmpq | Term | None
"""How a variable gets its value.

A float is a position in its span, and LOW and HIGH are the ends. A rational is that value, or the
nearest end if it lies outside. A constant term is that value. None is the simplest value.
"""

FARTHEST = 4000.0
"""The largest finite position: a value near 1e1200, or a distance near 1e-1200."""

_UNKNOWN = Judgement(Status.UNKNOWN, certain=False)
_OUTSIDE = Judgement(Status.OUTSIDE)


class Sample(NamedTuple):
    order: tuple[str, ...]
    choices: Mapping[str, Choice]
    cell: int = 0
    """Picks among the parts of a disconnected range; -1 ignores how the range was cut up."""

    def but(self, name: str, choice: Choice) -> Sample:
        return Sample(self.order, {**self.choices, name: choice}, self.cell)


@dataclass(slots=True)
class Trial:
    """A sample, the point that it gave, and what was found there."""

    sample: Sample
    links: tuple[Relation, ...]
    values: Valuation
    spans: dict[str, Span]
    terms: dict[str, Term]
    """The coordinates that are not rational, as terms in the earlier variables."""
    deliberate: bool = True
    """Whether the point is special enough for close values there to be taken as equal."""
    judgement: Judgement = _UNKNOWN
    shortfall: float = math.inf

    @property
    def allowed(self) -> bool:
        return self.shortfall == -math.inf and self.judgement is not _OUTSIDE

    def point(self) -> Point:
        point: dict[str, Term] = {}
        for name in self.sample.order:
            value = self.values[name]
            if isinstance(value, fmpq):
                point[name] = written(value)
            else:
                point[name] = tidy(substitute(self.terms[name], point))
        return dict(sorted(point.items()))

    def score(self, relative: bool) -> tuple[int, float]:
        """Smaller is nearer to a counterexample: first to an allowed point, then to failure."""
        status, _, _, left, right, _ = self.judgement
        if status is Status.OUTSIDE:
            return 2 + len(self.sample.order) - len(self.spans), self.shortfall
        if left is None or right is None:
            return 1, 0.0
        gap = distance(left, right) if status is Status.HOLDS else -math.inf
        smaller = min(magnitude(left), magnitude(right))
        if not relative or smaller == -math.inf:
            return 0, gap
        # The log of the log of the ratio still has a slope where one side dwarfs the other.
        excess = gap - smaller
        if abs(excess) < 50:
            return 0, math.log2(math.log1p(2.0**excess))
        return 0, excess if excess < 0 else math.log2(excess * math.log(2))


class Space:
    """The allowed points of a claim, and the work spent on them."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.order = tuple(natural_order(claim))
        self.work = 0.0
        self.longest_sum = 60
        self.bits = 200
        """The precision to reach before giving up on a point with short coordinates."""
        constant = tuple(fact for fact in claim.where if not fact.free)
        self.possible = not constant or judge(Claim(constant), {}).status is Status.HOLDS
        """Whether the hypotheses without variables are true."""
        self._plans: dict[tuple[str, ...], list[VariableDraw]] = {}

    def steps(self, order: tuple[str, ...]) -> list[VariableDraw]:
        if order not in self._plans:
            self._plans[order] = plan(self.claim, order)
            self.work += 8 * len(self.claim.where)
        return self._plans[order]

    def has_lower_bound(self, name: str) -> bool:
        """Whether the hypotheses bound a variable from below."""
        return any(bound.lower for bound in self.steps(self.order)[self.order.index(name)].bounds)

    def probe(self, sample: Sample, links: tuple[Relation, ...] | None = None) -> Trial:
        """Place a sample and judge relations there: by default, those of the claim."""
        links = self.claim.links if links is None else links
        outer, snap = ctx.prec, False
        try:
            for precision in PRECISIONS:
                ctx.prec = precision
                trial = Trial(sample, links, Valuation(), {}, {})
                scope = trial.values
                scope.snap, scope.longest_sum = snap, self.longest_sum
                try:
                    self._place(trial)
                    if links:
                        trial.judgement = judge_links(scope, links)
                except Infeasible as failure:
                    trial.judgement, trial.shortfall = _OUTSIDE, failure.args[0]
                except Undefined:
                    trial.judgement = _OUTSIDE
                except TooCostly:
                    pass
                except Unsure:
                    needed = self._precision_needed(trial)
                    snap = trial.deliberate and 4 * precision >= needed
                    if precision < needed:
                        continue
                finally:
                    self.work += 9 + 7 * len(sample.order) + scope.work
                break
        finally:
            ctx.prec = outer
        return trial

    def _precision_needed(self, trial: Trial) -> float:
        """More for long coordinates, and little where the doubt is not one of precision."""
        if not trial.values.certain:
            return self.bits if trial.deliberate or self.longest_sum > 1000 else 0
        positions = (c for c in trial.sample.choices.values() if isinstance(c, float))
        sizes = [*map(abs, positions), *(abs(magnitude(x)) for x in trial.values.values())]
        longest = max((size for size in sizes if size <= FARTHEST), default=0)
        return min(self.bits + 3 * longest, PRECISIONS[-2])

    def _place(self, trial: Trial) -> None:
        """Give each variable its value in turn. Raises Infeasible where none is allowed."""
        scope, (order, choices, cell) = trial.values, trial.sample
        for step in self.steps(order):
            name, choice = step.name, choices.get(step.name)
            spans = step.spans(scope)
            cells = spans if len(spans) == 1 else spans[:1] if cell < 0 else spans[1:]
            chosen = cells[cell % len(cells)]
            if len(cells) > 1:
                if choice is None and not cell:
                    chosen = next((c for c in cells if not c.high or c.high.value > 0), chosen)
                cell //= len(cells)
            if isinstance(choice, Term):
                value = formula(choice)(scope)
                holding = next((c for c in cells if c.holds(value)), None)
                if holding is None:
                    raise Infeasible(math.inf)
                chosen, scope[name], trial.terms[name] = holding, value, choice
                trial.deliberate &= value == 0 or abs(magnitude(value)) < 200
            elif isinstance(choice, fmpq):
                value = fmpq(choice.ceil()) if step.integer else choice
                if holding := next((c for c in cells if c.holds(value)), None):
                    chosen, scope[name] = holding, value
                    trial.deliberate &= value.height_bits() <= 7
                else:
                    scope[name] = _pick(trial, name, chosen, chosen.end_towards(value))
            else:
                scope[name] = _pick(trial, name, chosen, choice)
            for check in step.checks:
                if (amount := shortfall(scope, check, bool(trial.terms))) is not None:
                    raise Infeasible(amount)
            trial.spans[name] = chosen
        trial.shortfall = -math.inf


def _pick(trial: Trial, name: str, span: Span, position: float | None) -> Value:
    """The value at a position; for an open end, one near it."""
    if position is not None or span.single:
        place = span.located(LOW if position is None else position)
        if isinstance(place, End):
            trial.terms[name] = place.term
            return place.value
        position = place
    try:
        value = span.simplest() if position is None else span.at(position)
    except TooCostly:
        return _beside_an_end(trial, name, span)
    trial.deliberate &= position is None or value.height_bits() <= 7
    return value


def _beside_an_end(trial: Trial, name: str, span: Span) -> Value:
    """Twice or half an end that is too large or too small to write out."""
    trial.deliberate = False
    trial.values.work += 30
    for end in filter(None, (span.low, span.high)):
        for term in (2 * end.term,) if span.integer else (2 * end.term, end.term / 2):
            if span.holds(value := formula(term)(trial.values)):
                trial.terms[name] = term
                return value
    raise TooCostly

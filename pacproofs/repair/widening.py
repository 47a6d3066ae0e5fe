"""The widest range of one variable on which a claim holds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from flint import fmpq

from pacproofs.kernel.claims import Claim, Comparison, Point, Relation
from pacproofs.kernel.terms import Term, variable
from pacproofs.notation.printing import pretty
from pacproofs.numeric.arithmetic import NoValue, Valuation, magnitude, rational
from pacproofs.numeric.draws import Infeasible, linear_bounds, plan
from pacproofs.numeric.exact_constants import TEN
from pacproofs.outcome import Verdict
from pacproofs.repair.thresholds import (
    DIGITS,
    Threshold,
    digits_in,
    figure,
    rounded,
    towards_failure,
    towards_truth,
)
from pacproofs.repair.trials import Budget, coordinates
from pacproofs.repair.variants import Proposal, Repair
from pacproofs.settle import confirm

_SIGNS: dict[tuple[bool, bool], Comparison] = {
    (True, True): "<=",
    (True, False): "<",
    (False, True): ">=",
    (False, False): ">",
}


@dataclass(frozen=True)
class RangeEnd:
    """The upper or the lower end of a variable's range."""

    claim: Claim
    name: str
    upper: bool

    @property
    def outwards(self) -> int:
        return 1 if self.upper else -1

    @property
    def integer(self) -> bool:
        return self.name in self.claim.integers

    def states(self, relation: Relation) -> bool:
        """Whether a hypothesis is a constant bound on this side."""
        if relation.free != {self.name}:
            return False
        return [bound.lower for bound in linear_bounds(relation, self.name)] == [not self.upper]

    def bound(self, end: Term, closed: bool = True) -> Relation:
        return Relation(variable(self.name), _SIGNS[self.upper, closed], end)

    def moved(self, end: Term | None, closed: bool = True) -> Claim:
        """The claim with another end, or with none, written where the old one stood."""
        where = self.claim.where
        place = next((i for i, fact in enumerate(where) if self.states(fact)), len(where))
        new = [] if end is None else [self.bound(end, closed)]
        if end is not None and place < len(where) and not where[place].left.free:
            new = [Relation(end, _SIGNS[not self.upper, closed], variable(self.name))]
        later = [fact for fact in where[place:] if not self.states(fact)]
        return replace(self.claim, where=(*where[:place], *new, *later))

    def ends(self) -> tuple[fmpq | None, fmpq | None]:
        """This end and the opposite one, roughly, with None for an infinite one."""
        order = sorted(self.claim.variables, key=lambda name: name != self.name)
        with suppress(NoValue, Infeasible):
            span = plan(self.claim, order)[0].spans(Valuation())[0]
            low, high = (None if end is None else rational(end.value) for end in span[:2])
            return (high, low) if self.upper else (low, high)
        return None, None

    def ladder(self, start: fmpq, direction: int, limit: fmpq | None) -> Iterator[fmpq]:
        """Short values from `start` in a direction, ever closer to the limit or to infinity."""
        previous = start
        for exponent in (0, 1, 2, 4, 8, 16, 40, 120, 600):
            if limit is None:
                stride = max(abs(start), fmpq(1)) * TEN**exponent
                value = rounded(start + direction * stride, 2, up=True)
            else:
                value = limit + rounded((start - limit) / 2 * TEN**-exponent, 2, direction < 0)
                room = abs(value - limit) / 2
                shorter = [rounded(value, digits, direction < 0) for digits in (2, DIGITS, 15)]
                value = next((short for short in shorter if abs(short - value) <= room), value)
            if self.integer:
                value = fmpq(value.ceil() if direction < 0 else value.floor())
            if (value - previous) * direction > 0 and value != limit:
                previous = value
                yield value


def _narrowing(budget: Budget, side: RangeEnd, witness: Point) -> Threshold | None:
    """Move one end in from the witness, until the claim seems true."""
    at = coordinates(witness).get(side.name)
    if at is None:
        return None
    near, far = side.ends()
    failing = at if at.height_bits() < 50 or side.integer else rounded(at, 15, side.upper)
    ladder = side.ladder(at, -side.outwards, far)
    threshold = towards_truth(budget, side.moved, failing, witness, ladder)
    if threshold:
        threshold.integer = side.integer
        threshold.digits = max(DIGITS, digits_in(near or fmpq(0)))
    return threshold


def _distance(side: RangeEnd, end: fmpq) -> float:
    """Roughly the share of the range that is lost."""
    near, far = side.ends()
    if near is None:
        # A missing lower bound is a common slip; a claim that fails for all large values is not.
        return 0.9 if side.upper or far is not None else 0.5
    # A bound that fails just beside 0 more likely has a wrong constant than a wrong range.
    penalty = 0.05 if near == 0 and end != 0 else 0.0
    if far is not None:
        return penalty + float(abs(end - near) / abs(far - near)) ** 2 if far != near else 1.0
    doublings = magnitude(1 + abs(end - near) / max(abs(near), fmpq(1)))
    return penalty + 0.8 * doublings / (doublings + 5)


def _proved_range(budget: Budget, side: RangeEnd, threshold: Threshold) -> Repair | None:
    threshold.narrow(threshold.digits)
    if not side.integer and digits_in(threshold.failing) in (1, 2, 3):
        # The claim may fail just at a round value, as a strict one does where it is tight.
        end = figure(threshold.failing)
        claim = side.moved(end, closed=False)
        if budget.counterexample(claim, threshold.witness, 3) is None and threshold.is_confirmed():
            sentence = f"holds for {pretty(side.bound(end, closed=False))}; fails at {pretty(end)}"
            if repair := budget.proposal(claim, "range", sentence, 0).prove():
                return replace(repair, threshold=(threshold.failing, threshold.failing))
    proved = threshold.prove()
    if proved is None:
        return None
    end, failing = figure(proved.value), figure(threshold.failing)
    sentence, enclosure = f"holds for {pretty(side.bound(end))}", None
    if threshold.is_confirmed():
        enclosure = threshold.enclosure(proved.value)
        at_end = confirm(side.moved(failing), {**threshold.witness, side.name: failing})
        sentence += f"; fails from {pretty(failing if at_end else threshold.witness[side.name])}"
    return Repair(side.moved(end), "range", sentence, enclosure, proved.outcome.certificate)


def _both_ends(budget: Budget, claim: Claim, name: str) -> Iterator[Proposal]:
    """Where the claim fails at both ends: what is left around 0, or around the middle."""
    high, low = RangeEnd(claim, name, True).ends()
    if (low is None or low < 0) and (high is None or high > 0):
        middle = fmpq(0)
    elif low is not None and high is not None and name not in claim.integers:
        middle = rounded((low + high) / 2, 3, up=True)
    else:
        return
    halves = []
    for upper in (False, True):
        half = RangeEnd(RangeEnd(claim, name, not upper).moved(figure(middle)), name, upper)
        witness = budget.counterexample(half.claim, None)
        threshold = None if witness is None else _narrowing(budget, half, witness)
        if threshold is None:
            return
        threshold.narrow(2)
        halves.append((half, threshold))

    def prove() -> Repair | None:
        whole, failing = claim, []
        for half, threshold in halves:
            threshold.narrow(threshold.digits)
            whole = RangeEnd(whole, name, half.upper).moved(figure(threshold.safe))
            if threshold.is_confirmed():
                failing.append(pretty(figure(threshold.failing)))
        bottom, top = (pretty(figure(threshold.safe)) for _, threshold in halves)
        sentence = f"holds for {bottom} ≤ {pretty(variable(name))} ≤ {top}"
        sentence += f"; fails from {' and from '.join(failing)}" if failing else ""
        return budget.proposal(whole, "range", sentence, 0).prove()

    yield Proposal(max(_distance(half, found.safe) for half, found in halves), "range", prove)


def narrower_ranges(budget: Budget, claim: Claim, witness: Point, name: str) -> Iterator[Proposal]:
    """Move in either end; and both, if one alone would lose most of the range."""
    kept = 0.0
    for upper in (True, False):
        side = RangeEnd(claim, name, upper)
        if threshold := _narrowing(budget, side, witness):
            threshold.narrow(2)
            distance = _distance(side, threshold.safe)
            kept = max(kept, 1 - distance)
            yield Proposal(distance, "range", partial(_proved_range, budget, side, threshold))
    if kept < 0.5:
        yield from _both_ends(budget, claim, name)


def _widened(budget: Budget, side: RangeEnd) -> Repair | None:
    """Drop a stated end of a true claim, or else move it out as far as it goes."""
    if not any(map(side.states, side.claim.where)):
        return None
    end, _ = side.ends()
    word = "upper" if side.upper else "lower"
    if end is None or budget.counterexample(side.moved(None), None, 3) is None:
        sentence = f"{pretty(variable(side.name))} needs no {word} bound"
        return budget.proposal(side.moved(None), "range", sentence, 0).prove()
    start = end if end.height_bits() < 50 else rounded(end, DIGITS, not side.upper)
    threshold = towards_failure(budget, side.moved, start, side.ladder(start, side.outwards, None))
    if threshold is None:
        return None
    threshold.integer = side.integer
    threshold.digits = max(DIGITS, digits_in(start))
    threshold.narrow(threshold.digits)
    repair = _proved_range(budget, side, threshold) if threshold.safe != start else None
    new_end = RangeEnd(repair.claim, side.name, side.upper).ends()[0] if repair else None
    return repair if new_end is not None and (new_end - end) * side.outwards > 0 else None


def widest_range(
    claim: Claim, variable: str, *, seconds: float | None = None, certify: bool = False
) -> Repair | None:
    """The claim on the widest range of a variable that can be proved, or None if none can.

    A false claim has one end moved in. A true one has both stated ends moved out or dropped; the
    threshold is that of the upper end, if it has one.
    """
    if variable not in claim.variables:
        raise ValueError(f"{variable} is not a variable of the claim")
    budget = Budget(seconds, certify, failed_proofs=12)
    outcome = budget.settle(claim, effort=1.0)
    if outcome.witness is not None:
        proposals = narrower_ranges(budget, claim, outcome.witness, variable)
        nearest = sorted(proposals, key=lambda proposal: proposal.distance)
        return next(filter(None, (proposal.prove() for proposal in nearest)), None)
    if outcome.verdict is not Verdict.PROVED:
        return None
    found: list[Repair] = []
    for upper in (True, False):
        if repair := _widened(
            budget, RangeEnd(found[-1].claim if found else claim, variable, upper)
        ):
            found.append(repair)
    if not found:
        sentence = f"holds as stated; no wider range of {variable} was proved"
        return Repair(claim, "range", sentence, certificate=outcome.certificate)
    sentence = "; ".join(repair.sentence for repair in found)
    return replace(
        found[-1], sentence=sentence, threshold=found[0].threshold or found[-1].threshold
    )

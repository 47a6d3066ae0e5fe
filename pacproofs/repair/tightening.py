"""The best value of a constant."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from flint import fmpq

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import ZERO, Term, fresh, substitute, variable
from pacproofs.notation.inspection import is_number
from pacproofs.notation.printing import pretty
from pacproofs.numeric.arithmetic import NoValue, magnitude, rational
from pacproofs.numeric.evaluate import evaluate
from pacproofs.numeric.exact_constants import TEN, tidy
from pacproofs.numeric.roots import roots
from pacproofs.refute.recognise import closed_forms
from pacproofs.repair.places import Site, places, replaced
from pacproofs.repair.thresholds import (
    DIGITS,
    Family,
    Threshold,
    digits_in,
    figure,
    rounded,
    towards_failure,
    towards_truth,
)
from pacproofs.repair.trials import Budget
from pacproofs.repair.variants import Proposal, Repair

_MOST_CONSTANTS = 14
_NEAR = (fmpq(101, 100), fmpq(5, 4), fmpq(2), fmpq(5))
_FAR = (*_NEAR[1:], *(TEN**k for k in (2, 4, 8, 16)))


class Constant(NamedTuple):
    """A number in a claim, or one that could be put there."""

    family: Family
    value: fmpq
    wording: str
    """Says what was done, with {} for the new value."""
    penalty: float = 0.0
    """How unlikely it is to be what the author got wrong."""
    inserted_in: int | None = None
    """The link that it is put into, if the author wrote no such number."""


def _is_literal(term: Term) -> bool:
    return is_number(term) or (term.op == "div" and all(map(is_number, term.args)))


def _penalty(place: Site) -> float:
    """Infinite for a number that gives the formula its shape, as the 2s in binomial(2*n, n)^2."""
    value = tidy(place.term).value
    if place.term.op == "decimal" or value.height_bits() > 6:
        return 0.0
    counts = any(
        above.op in ("binomial", "factorial", "gamma") or (above.op in RANGE_BINDERS and step > 0)
        for above, step in zip(place.ancestors, place.path, strict=True)
    )
    in_power = place.parent is not None and place.parent.op == "pow"
    if value == 0 or counts or (in_power and value.q == 1):
        return math.inf
    if abs(value) == 1:
        return 0.5 if len(place.path) < 3 else math.inf
    return 0.2 + 0.03 * len(place.path) + 0.2 * in_power


def _literal(claim: Claim, where: list[Site], among: int) -> Constant:
    """One number in some of its places, `among` so many in all."""
    first = where[0]
    wording = f"{{}} in place of {pretty(first.term)}"
    if len(where) < among and first.parent:
        wording += f" in {pretty(first.parent)}"
    penalty = _penalty(first) + (0.05 if len(where) < among else 0)
    return Constant(partial(replaced, claim, where), tidy(first.term).value, wording, penalty)


def literals(claim: Claim) -> Iterator[Constant]:
    """Each number in all its places at once, and in each alone. Ends of ranges are left out."""
    groups: dict[Term, list[Site]] = {}
    for place in places(claim, _is_literal):
        if place.hypothesis is None or len(claim.where[place.hypothesis].free) > 1:
            groups.setdefault(place.term, []).append(place)
    for group in groups.values():
        movable = [place for place in group if _penalty(place) < math.inf]
        if len(movable) > 1:
            yield _literal(claim, movable, len(group))
        yield from (_literal(claim, [place], len(group)) for place in movable)


def _implicit(claim: Claim, index: int) -> Iterator[Constant]:
    """A factor on a side of the failing link, or a term added to it."""
    link = claim.links[index]
    side = link.right if link.right.free or not link.left.free else link.left
    where = [Site(None, side, (), side)]
    word = "right" if side is link.right else "left"

    def scaled(c: Term) -> Claim:
        return replaced(claim, where, c * side)

    def shifted(c: Term) -> Claim:
        return replaced(claim, where, side - tidy(-c) if c.value < 0 else side + c)

    yield Constant(scaled, fmpq(1), f"a factor {{}} on the {word}", 0.35, index)
    if ZERO not in (link.left, link.right):
        yield Constant(shifted, fmpq(0), f"{{}} added on the {word}", 0.6, index)


def _is_trivial(budget: Budget, claim: Claim, link: Relation) -> bool:
    """Whether a number seems to lie between the sides, as 1 does in P <= exp(-n) + 1.

    The link then holds even if each side has its own copy of the variables.
    """
    if not link.left.free or not link.right.free:
        return False
    copies = {name: variable(f"{name}'") for name in claim.variables}
    apart = Claim(
        (link._replace(right=substitute(link.right, copies)),),
        (*claim.where, *[fact.substitute(copies) for fact in claim.where]),
        claim.integers.union(f"{name}'" for name in claim.integers),
    )
    return budget.counterexample(apart, None, 2) is None


def _ladders(start: fmpq, factors: tuple[fmpq, ...]) -> list[list[fmpq]]:
    """Short values upwards and downwards."""
    if start == 0:
        return [[side * (factor - 1) for factor in factors] for side in (1, -1)]
    up = [rounded(start * factor, 3, start > 0) for factor in factors]
    down = [rounded(start / factor, 3, start < 0) for factor in factors]
    return [up, down + ([fmpq(0), *(-value for value in up)] if factors is _FAR else [])]


def _sentence(constant: Constant, value: str) -> str:
    return "holds with " + constant.wording.replace("{}", value, 1)


def _sharp(budget: Budget, constant: Constant, threshold: Threshold) -> Repair | None:
    """The claim with the exact constant, if the threshold is a simple one such as 2/3 or 4/pi."""
    low, high = sorted((threshold.safe, threshold.failing))
    if digits_in(threshold.safe) in (1, 2, 3, 4):
        return None
    for term in islice(closed_forms((low + high) / 2, 10.0**-DIGITS * 5), 1):
        claim = constant.family(term)
        inside = low <= evaluate(term) <= high
        if inside and budget.counterexample(claim, threshold.witness) is None:
            value = f"{pretty(term)} (about {pretty(figure(threshold.safe))})"
            return budget.proposal(claim, "constant", _sentence(constant, value), 0).prove()
    return None


def _proved_constant(budget: Budget, constant: Constant, threshold: Threshold) -> Repair | None:
    threshold.digits = max(DIGITS, digits_in(constant.value))
    threshold.narrow(threshold.digits)
    if constant.inserted_in is not None:
        claim = constant.family(figure(threshold.safe))
        if _is_trivial(budget, claim, claim.links[constant.inserted_in]):
            return None
    repair, safe = _sharp(budget, constant, threshold), threshold.safe
    if repair is None:
        if (proved := threshold.prove()) is None:
            return None
        safe = proved.value
        sentence = _sentence(constant, pretty(figure(safe)))
        claim = constant.family(figure(safe))
        repair = Repair(claim, "constant", sentence, certificate=proved.outcome.certificate)
    if not threshold.is_confirmed():
        return repair
    sentence = f"{repair.sentence}; fails with {pretty(figure(threshold.failing))}"
    return replace(repair, sentence=sentence, threshold=threshold.enclosure(safe))


def _distance(constant: Constant, value: fmpq) -> float:
    change = abs(magnitude(value / constant.value)) / 3 if constant.value else float(abs(value)) / 2
    return constant.penalty + min(change, 1.0)


def _solved(budget: Budget, constant: Constant, witness: Point, link: int) -> Iterator[Proposal]:
    """An identity holds for one value of a constant at most: the one that fits at the witness."""
    unknown = fresh("c", frozenset(constant.family(ZERO).variables))
    left, _, right = constant.family(unknown).links[link]
    for root in roots(substitute(left, witness), substitute(right, witness), unknown.name):
        with suppress(NoValue):
            value = rational(evaluate(root))
            for term in islice(closed_forms(value, 1e-11), 1):
                claim = constant.family(term)
                if value and budget.counterexample(claim, witness) is None:
                    sentence = _sentence(constant, pretty(term))
                    yield budget.proposal(claim, "constant", sentence, _distance(constant, value))


def other_constants(budget: Budget, claim: Claim, witness: Point, link: int) -> Iterator[Proposal]:
    """Move each likely constant a little, either way, until the claim seems true."""
    constants = sorted(literals(claim), key=lambda constant: constant.penalty)[:_MOST_CONSTANTS]
    for constant in (*constants, *_implicit(claim, link)):
        if claim.links[link].op == "==":
            yield from _solved(budget, constant, witness, link)
            continue
        for ladder in _ladders(constant.value, _NEAR):
            if threshold := towards_truth(budget, constant.family, constant.value, witness, ladder):
                prove = partial(_proved_constant, budget, constant, threshold)
                middle = (threshold.safe + threshold.failing) / 2
                yield Proposal(_distance(constant, middle), "constant", prove)
                break


def _threshold_of(budget: Budget, family: Family, start: fmpq) -> Threshold | None:
    """Look on both sides of a value, however far, for a change from true to false."""
    witness = budget.counterexample(family(figure(start)), None, 3)
    for ladder in reversed(_ladders(start, _FAR)) if witness is None else _ladders(start, _FAR):
        if witness is None:
            threshold = towards_failure(budget, family, start, ladder)
        else:
            threshold = towards_truth(budget, family, start, witness, ladder)
        if threshold:
            return threshold
    return None


def best_constant(
    claim: Claim, constant: Term, *, seconds: float | None = None, certify: bool = False
) -> Repair | None:
    """The claim with the best value of a constant that can be proved, or None if none can.

    `constant` is a variable that stands for it, as c does in tan(x) <= c*x, or a number in the
    claim: of several occurrences, the outermost that decides the claim's truth.
    """
    if constant.op == "variable" and constant.name in claim.variables:
        candidates = [_named(claim, constant.name)]
    else:
        found = places(claim, partial(_spells, constant))
        where = sorted(found, key=lambda place: place.hypothesis is not None)
        if constant.free or not where:
            raise ValueError(f"{pretty(constant)} does not occur in the claim as a constant")
        value = rational(evaluate(constant))
        value = value if is_number(tidy(constant)) else rounded(value, DIGITS, up=True)
        candidates = [_literal(claim, [place], len(where))._replace(value=value) for place in where]
    budget = Budget(seconds, certify, failed_proofs=12)
    for candidate in candidates:
        if threshold := _threshold_of(budget, candidate.family, candidate.value):
            return _proved_constant(budget, candidate, threshold)
    return None


def _spells(constant: Term, term: Term) -> bool:
    """Whether a term is the constant, or the same number written in another way."""
    if term is constant:
        return True
    wanted = tidy(constant)
    return _is_literal(term) and is_number(wanted) and tidy(term).value == wanted.value


def _named(claim: Claim, name: str) -> Constant:
    """A variable as the constant. Hypotheses on it alone are dropped."""

    def family(value: Term) -> Claim:
        links = tuple(link.substitute({name: value}) for link in claim.links)
        where = tuple(fact.substitute({name: value}) for fact in claim.where if fact.free != {name})
        return Claim(links, where, claim.integers - {name})

    return Constant(family, fmpq(1), f"{name} = {{}}")

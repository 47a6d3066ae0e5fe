"""O, Omega and Theta as explicit inequalities, with constants and thresholds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from flint import fmpq

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import INFINITY, ONE, ZERO, Term, node, number, variable
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Verdict
from pacproofs.refute.constants import TEN
from pacproofs.repair.model import Repair
from pacproofs.repair.thresholds import figure, rounded, towards_failure, towards_truth
from pacproofs.repair.trials import Budget

Order = Literal["O", "Omega", "Theta"]

_THRESHOLDS = (1, 2, 10, 100, 10**4, 10**8, 10**32)
_EXPONENTS = (1, 2, 4, 8, 16)
_SLACK = (fmpq(1), fmpq(2), fmpq(20))
"""A proof may need a constant that is worse, by such a factor, than the sharp one."""


def explicit(
    left: Term,
    order: Order,
    right: Term,
    regime: Mapping[str, Term],
    where: Sequence[Relation] = (),
    integers: frozenset[str] = frozenset(),
    *,
    seconds: float | None = None,
    certify: bool = False,
) -> Repair | None:
    """Prove left = O(right), Omega(right) or Theta(right) with explicit numbers, or return None.

    `regime` sends each of its variables to ZERO, from above, or to INFINITY. The constants do not
    depend on any other variable.
    """
    if any(limit not in (ZERO, INFINITY) for limit in regime.values()):
        raise ValueError("a variable of a regime tends to 0 or to oo")
    budget = Budget(seconds, certify, failed_proofs=10)
    base = Claim((Relation(right, ">=", ZERO),), tuple(where), integers)
    if budget.is_vacuous(_beyond(budget, base, regime, _THRESHOLDS[-1])):
        return None
    for size in _THRESHOLDS:
        scope = _beyond(budget, base, regime, size)
        for links in _chains(budget, scope, left, order, right):
            claim = replace(scope, links=links)
            outcome = budget.settle(claim, effort=0.5)
            if outcome.verdict is Verdict.PROVED:
                limits = " and ".join(map(pretty, claim.where[len(where) :]))
                sentence = pretty(links) + (f" for {limits}" if limits else "")
                return Repair(claim, "constant", sentence, certificate=outcome.certificate)
    return None


def _beyond(budget: Budget, claim: Claim, regime: Mapping[str, Term], size: int) -> Claim:
    """Add the thresholds of a regime, except those that the hypotheses seem to imply."""
    facts = []
    for name, limit in regime.items():
        x = variable(name)
        if limit is INFINITY:
            facts.append(Relation(x, ">=", figure(fmpq(size))))
        else:
            facts += [Relation(ZERO, "<", x), Relation(x, "<=", number(1, size))]
    new = (
        f for f in facts if budget.counterexample(replace(claim, links=(f,)), None, 0.1) is not None
    )
    return replace(claim, where=(*claim.where, *new))


def _times(constant: Term, term: Term) -> Term:
    return term if constant is ONE else constant if term is ONE else constant * term


def _sharp(budget: Budget, scope: Claim, left: Term, right: Term, upper: bool) -> fmpq | None:
    """About the best positive constant in left <= C*right, or in left >= c*right."""

    def family(constant: Term) -> Claim:
        link = Relation(left, "<=" if upper else ">=", _times(constant, right))
        return replace(scope, links=(link,))

    looser = [TEN ** (exponent if upper else -exponent) for exponent in _EXPONENTS]
    witness = budget.counterexample(family(ONE), None, 2)
    if witness is None:
        threshold = towards_failure(budget, family, fmpq(1), [1 / x for x in looser[:2]])
    else:
        threshold = towards_truth(budget, family, fmpq(1), witness, looser)
    if threshold is None:
        return fmpq(1) if witness is None else None
    threshold.narrow(2)
    return threshold.safe


def _chains(
    budget: Budget, scope: Claim, left: Term, order: Order, right: Term
) -> Iterator[tuple[Relation, ...]]:
    """Candidates with growing slack. They also say that the sides are not negative."""
    if not budget.may_search or budget.counterexample(scope, None) is not None:
        return
    signed = replace(scope, links=(Relation(left, ">=", ZERO),))
    if order == "O" and budget.counterexample(signed, None) is not None:
        left = node("abs", left)
    low = fmpq(1) if order == "O" else _sharp(budget, scope, left, right, upper=False)
    high = fmpq(1) if order == "Omega" else _sharp(budget, scope, left, right, upper=True)
    if low is None or high is None:
        return
    for slack in _SLACK:
        below = _times(figure(rounded(low / slack, 2, up=False)), right)
        above = _times(figure(rounded(high * slack, 2, up=True)), right)
        if order == "Omega":
            yield Relation(left, ">=", below), Relation(below, ">=", ZERO)
        elif left.op == "abs" and order == "O":
            yield (Relation(left, "<=", above),)
        else:
            sides = [ZERO, left, above] if order == "O" else [ZERO, below, left, above]
            yield tuple(Relation(a, "<=", b) for a, b in pairwise(sides))

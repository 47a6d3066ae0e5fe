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
from pacproofs.numeric.exact_constants import TEN
from pacproofs.outcome import Verdict
from pacproofs.repair.thresholds import figure, rounded, towards_failure, towards_truth
from pacproofs.repair.trials import Budget
from pacproofs.repair.variants import Repair

Order = Literal["O", "Omega", "Theta"]

_THRESHOLDS = (1, 2, 10, 100, 10**4, 10**8, 10**32)
_EXPONENTS = (1, 2, 4, 8, 16)
_SLACKS = ((1, 2), (2,), (5,), (50,))
"""A proof may need more room. Factors on the constants, at one threshold after another."""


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

    `regime` sends each of its variables to INFINITY, or to ZERO from each side that `where`
    allows. The constants do not depend on any other variable.
    """
    if any(limit not in (ZERO, INFINITY) for limit in regime.values()):
        raise ValueError("a variable of a regime tends to 0 or to oo")
    budget = Budget(seconds, certify)
    base = Claim((Relation(right, ">=", ZERO),), tuple(where), integers)
    if budget.is_vacuous(_beyond(budget, base, regime, _THRESHOLDS[-1])):
        return None
    for claim in _candidates(budget, base, regime, left, order):
        outcome = budget.settle(claim)
        if outcome.verdict is Verdict.PROVED:
            limits = " and ".join(map(pretty, claim.where[len(where) :]))
            shown = claim.links[1:] if claim.links[0].left is ZERO else claim.links
            sentence = pretty(shown or claim.links) + (f" for {limits}" if limits else "")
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
            reach = number(1, size)
            facts += [Relation(x, "!=", ZERO), Relation(-reach, "<=", x), Relation(x, "<=", reach)]
    new = (
        f for f in facts if budget.counterexample(replace(claim, links=(f,)), None, 0.1) is not None
    )
    return replace(claim, where=(*claim.where, *new))


def _times(constant: Term, term: Term) -> Term:
    if term.op == "div":
        return _times(constant, term.args[0]) / term.args[1]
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


def _candidates(
    budget: Budget, base: Claim, regime: Mapping[str, Term], left: Term, order: Order
) -> Iterator[Claim]:
    """Claims with ever more room. `base` says that the right side is not negative."""
    right, slacks = base.links[0].left, list(_SLACKS)
    scopes = dict.fromkeys(_beyond(budget, base, regime, size) for size in _THRESHOLDS)
    for scope in scopes:
        if not (slacks and budget.may_search) or budget.counterexample(scope, None) is not None:
            continue
        signed = replace(scope, links=(Relation(left, ">=", ZERO),))
        absolute = order == "O" and budget.counterexample(signed, None) is not None
        size = node("abs", left) if absolute else left
        low = fmpq(1) if order == "O" else _sharp(budget, scope, size, right, upper=False)
        high = low and (fmpq(1) if order == "Omega" else _sharp(budget, scope, size, right, True))
        if low is None or high is None:
            continue
        for slack in slacks.pop(0):
            below = _times(figure(rounded(low / slack, 2, up=False)), right)
            above = _times(figure(rounded(high * slack, 2, up=True)), right)
            sides = {
                "O": [size, above] if absolute else [ZERO, size, above],
                "Omega": [ZERO, below, size],
                "Theta": [ZERO, below, size, above],
            }
            links = tuple(Relation(a, "<=", b) for a, b in pairwise(sides[order]))
            yield replace(scope, links=links)

"""Claims with O, Omega and Theta: find a constant and thresholds, and prove the inequality."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice, pairwise

from pacproofs.audit.deduce import BRIEF_EFFORT, Deduction
from pacproofs.audit.derive import derive
from pacproofs.audit.finding import Finding, Setting
from pacproofs.documents.model import Asymptotic
from pacproofs.documents.occurrences import calls, quantities
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import INFINITY, ZERO, Term, node, number, variable
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Outcome, Verdict
from pacproofs.refute.evaluate import Status, approximate, judge
from pacproofs.refute.search import Search
from pacproofs.settle import settle

FAR = number(10**100)
"""A range that ends before this, or before its inverse, does not reach a limit."""


def printed(claim: Claim, growth: Asymptotic) -> str:
    left, _, right = claim.links[0]
    sign = {"O": "O", "Omega": "Ω", "Theta": "Θ"}[growth.kind]
    limits = ", ".join(f"{pretty(variable(name))} → {pretty(end)}" for name, end in growth.regime)
    return f"{pretty(left)} = {sign}({pretty(right)}) as {limits}"


def not_found(growth: Asymptotic) -> str:
    message = "no constant and thresholds were found for it"
    if any(end is ZERO for _, end in growth.regime):
        message += "; a variable tends to 0 from both sides, unless a hypothesis gives its sign"
    return message


def with_constants(
    claim: Claim, growth: Asymptotic, setting: Setting
) -> tuple[Claim, Finding] | None:
    """An explicit inequality that gives the asymptotic claim, with its proof."""
    found = _explicit(claim, growth, setting)
    return None if found is None or _stops_short(found[1].claim, growth) else found


def _stops_short(claim: Claim, growth: Asymptotic) -> bool:
    """Whether the hypotheses keep a variable from its limit. There, any order of growth fits."""
    for name, end in growth.regime:
        moving = variable(name)
        size = node("abs", moving)
        far = Relation(moving, ">", FAR) if end is INFINITY else Relation(size, "<", 1 / FAR)
        own = tuple(need for need in claim.where if need.free == {name})
        beyond = Claim((far,), (*own, far), claim.integers)
        if settle(beyond, effort=BRIEF_EFFORT).verdict is Verdict.VACUOUS:
            return True
    return False


def _off_the_limit(claim: Claim, growth: Asymptotic) -> Claim:
    """A variable that tends to 0 is not 0. Only the hypotheses can give it a sign."""
    own = tuple(relation for relation in claim.where if not quantities([relation]))
    for name, end in growth.regime:
        apart = Relation(variable(name), "!=", ZERO)
        implied = Claim((apart,), own, claim.integers)
        if end is ZERO and settle(implied, effort=BRIEF_EFFORT).verdict is not Verdict.PROVED:
            claim = replace(claim, where=(*claim.where, apart))
    return claim


def _explicit(claim: Claim, growth: Asymptotic, setting: Setting) -> tuple[Claim, Finding] | None:
    from pacproofs.repair.asymptotic import explicit

    quantity, _, order = claim.links[0]
    regime = dict(growth.regime)
    if calls(order):
        return None
    claim = _off_the_limit(claim, growth)
    own = tuple(relation for relation in claim.where if not quantities([relation]))
    if not calls(quantity):
        found = explicit(
            quantity, growth.kind, order, regime, own, claim.integers,
            seconds=setting.seconds, certify=setting.certify,
        )  # fmt: skip
        if found is None:
            return None
        outcome = Outcome(Verdict.PROVED, certificate=found.certificate)
        return found.claim, Finding(outcome, found.claim)
    sides: dict[str, Term] = {}
    where = list(claim.where)
    for kind in ("Omega", "O") if growth.kind == "Theta" else (growth.kind,):
        for bound, limits, extra in _bounds(claim, kind == "O", regime, setting):
            scope = Claim((Relation(bound, "==", order),), (*own, *limits, *extra), claim.integers)
            constant = _constant_ratio(scope)
            if constant is None and (
                found := explicit(
                    bound, kind, order, regime, scope.where, claim.integers, seconds=setting.seconds
                )
            ):
                small, large = _ordered(found.claim.links[-1])
                link = Relation(large if kind == "O" else small, "==", order)
                constant = _constant_ratio(replace(found.claim, links=(link,)))
                limits += [need for need in found.claim.where if _is_threshold(need, regime)]
            if constant is not None:
                sides[kind] = _scaled(order, constant)
                where += limits
                break
        else:
            return None
    lower = [ZERO, sides["Omega"], quantity] if "Omega" in sides else [node("abs", quantity)]
    chain = [*lower, sides["O"]] if "O" in sides else lower
    links = tuple(Relation(small, "<=", large) for small, large in pairwise(chain))
    result = replace(claim, links=links, where=tuple(dict.fromkeys(where)))
    finding = derive(result, setting)
    return (result, finding) if finding.verdict is Verdict.PROVED else None


def _constant_ratio(claim: Claim) -> Fraction | None:
    """A guess at the ratio of the two sides, if it seems to be a positive rational constant."""
    left, _, right = claim.links[0]
    points = list(islice(Search(claim).allowed_points(work=5000), 8))
    ratios = [ratio for point in points if math.isfinite(ratio := approximate(left / right, point))]
    if len(ratios) < 4 or min(ratios) <= 0 or max(ratios) > min(ratios) * (1 + 1e-10):
        return None
    guesses = Fraction(ratios[0]).limit_denominator(10**4), Fraction(f"{ratios[0]:.6g}")
    return next((g for g in guesses if math.isclose(g, ratios[0], rel_tol=1e-10)), None)


def _scaled(order: Term, constant: Fraction) -> Term:
    multiple = order if constant.numerator == 1 else constant.numerator * order
    return multiple if constant.denominator == 1 else multiple / constant.denominator


def _bounds(
    claim: Claim, upper: bool, regime: Mapping[str, Term], setting: Setting
) -> Iterator[tuple[Term, list[Relation], list[Relation]]]:
    """Each formula that bounds the quantity by a fact, with the thresholds and repairs it needs."""
    quantity = claim.links[0].left
    deduction = Deduction(claim, setting)
    for instance in deduction.pool:
        for link in instance.links:
            small, large = _ordered(link)
            if link.op == "==" and quantity is (large if upper else small):
                small, large = large, small
            side, bound = (small, large) if upper else (large, small)
            if link.op == "!=" or side is not quantity or calls(bound):
                continue
            needs = [r for r in instance.conditions + instance.extra if not deduction.covers(r)]
            limits = [need for need in needs if _is_threshold(need, regime)]
            extra = [need for need in needs if not deduction.covers(need, *limits)]
            if set(extra) <= set(instance.extra) and not quantities(extra):
                yield bound, limits, extra


def _ordered(link: Relation) -> tuple[Term, Term]:
    return (link.right, link.left) if link.op[0] == ">" else (link.left, link.right)


def _is_threshold(need: Relation, regime: Mapping[str, Term]) -> bool:
    """Whether it bounds one variable by a constant, on the side away from that variable's limit."""
    small, large = _ordered(need)
    if need.op in ("==", "!=") or quantities([need]):
        return False
    if large.op == "variable" and regime.get(large.name) is INFINITY:
        return not small.free
    if small.op != "variable" or regime.get(small.name) is not ZERO or large.free:
        return False
    return judge(Claim((Relation(large, ">", ZERO),)), {}).status is Status.HOLDS

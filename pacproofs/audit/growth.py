"""Claims with O, Omega and Theta: find a constant and thresholds, and prove the inequality."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pacproofs.audit.deduce import Deduction, Finding, Setting
from pacproofs.audit.derive import derive
from pacproofs.authoring.matching import calls, quantities
from pacproofs.authoring.model import Asymptotic
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import INFINITY, ZERO, Term, node, variable
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Outcome, Verdict
from pacproofs.refute.evaluate import Status, judge


def printed(claim: Claim, growth: Asymptotic) -> str:
    left, _, right = claim.links[0]
    sign = {"O": "O", "Omega": "Ω", "Theta": "Θ"}[growth.kind]
    limits = ", ".join(f"{pretty(variable(name))} → {pretty(end)}" for name, end in growth.regime)
    return f"{pretty(left)} = {sign}({pretty(right)}) as {limits}"


def with_constants(
    claim: Claim, growth: Asymptotic, setting: Setting
) -> tuple[Claim, Finding] | None:
    """An explicit inequality that gives the asymptotic claim, with its proof."""
    from pacproofs.repair.asymptotic import explicit

    quantity, _, order = claim.links[0]
    regime = dict(growth.regime)
    if calls(order):
        return None
    positive = (Relation(variable(name), ">", ZERO) for name, end in growth.regime if end is ZERO)
    claim = replace(claim, where=tuple(dict.fromkeys((*claim.where, *positive))))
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
    links, where = [], list(claim.where)
    for kind in ("Omega", "O") if growth.kind == "Theta" else (growth.kind,):
        for bound, limits, extra in _bounds(claim, kind == "O", regime, setting):
            found = explicit(
                bound, kind, order, regime, (*own, *limits, *extra), claim.integers,
                seconds=setting.seconds,
            )  # fmt: skip
            if found:
                small, large = _ordered(found.claim.links[-1 if kind == "O" else 0])
                links.append(
                    Relation(node("abs", quantity), "<=", large)
                    if kind == "O"
                    else Relation(quantity, ">=", small)
                )
                where += [relation for relation in found.claim.where if relation not in extra]
                break
        else:
            return None
    result = replace(claim, links=tuple(links), where=tuple(dict.fromkeys(where)))
    finding = derive(result, setting)
    return (result, finding) if finding.verdict is Verdict.PROVED else None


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

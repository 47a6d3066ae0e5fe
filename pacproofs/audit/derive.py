"""The verdict on a claim that may hold opaque quantities, and may have facts to rest on."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce

from pacproofs.audit import sums
from pacproofs.audit.deduce import BRIEF_EFFORT, SETTLED, Deduction
from pacproofs.audit.facts import free_parameters
from pacproofs.audit.finding import Finding, Setting
from pacproofs.audit.opaque import arguments, atoms, defined, nested_atoms, subjects, variables_in
from pacproofs.documents.occurrences import is_integer, is_opaque, quantities, sides
from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import Term, fresh, number, variable
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Verdict
from pacproofs.refute.evaluate import Status, judge
from pacproofs.settle import confirm, settle

GLANCE = 0.45
"""The share of the effort with which each way is tried, before any gets all of it."""
_GAP = "it does not follow from what is stated: these values satisfy the facts, and not the step"


def derive(claim: Claim, setting: Setting) -> Finding:
    if not is_opaque(claim):
        return _plain(claim, setting)
    finding = _opaque(claim, replace(setting, effort=GLANCE * setting.effort))
    if finding.verdict is Verdict.TESTED and not setting.bereft:
        finding = _opaque(claim, setting)
    return _trimmed(claim, setting, finding) if finding.verdict is Verdict.PROVED else finding


def _plain(claim: Claim, setting: Setting) -> Finding:
    """Facts can help to prove a claim with no opaque quantity, but can never excuse a failure."""

    def alone(effort: float) -> Finding:
        seconds, certify = setting.seconds, setting.certify
        outcome = settle(claim, setting.hints, seconds=seconds, effort=effort, certify=certify)
        return Finding(outcome, claim)

    def helped(effort: float, inherit: bool = False) -> Finding:
        finding = Deduction(claim, replace(setting, effort=effort, inherit=inherit)).run()
        if finding.verdict is Verdict.PROVED:
            return finding
        point = finding.outcome.witness
        own = point and {name: point[name] for name in claim.variables}
        failure = None if own is None else confirm(claim, own, certify=setting.certify)
        return Finding(failure, claim) if failure else finding.unsettled(finding.outcome.message)

    full, glance = setting.effort, GLANCE * setting.effort
    if not setting.facts:
        return alone(full)
    # A fact that is not proved could be false just where the claim is, and so hide the failure.
    sure = all(fact.sure for fact in setting.facts)
    attempts = [(helped, glance)] if sure else []
    for attempt, effort in (*attempts, (alone, glance), (helped, full), (alone, full)):
        finding = attempt(effort)
        if finding.verdict is not Verdict.TESTED:
            return finding
    if setting.inherit and any(fact.extra for fact in setting.facts):
        narrowed = helped(full, inherit=True)
        return finding if narrowed.verdict is Verdict.TESTED else narrowed
    return finding


def _opaque(claim: Claim, setting: Setting) -> Finding:
    links, where = (
        tuple(Relation(sums.unrolled(left), op, sums.unrolled(right)) for left, op, right in part)
        for part in (claim.links, claim.where)
    )
    claim = Claim(links, where, claim.integers)
    totals = [atom for atom in nested_atoms(links) if atom.op in RANGE_BINDERS]
    strict = replace(setting, hints=(), inherit=False)
    needs = [_settled(need, strict) for need in _values_needed(claim, totals)]
    if failure := next((need for need in needs if need.verdict not in SETTLED), None):
        return failure
    finding = (totals and _termwise(claim, totals[0], setting)) or _deduced(claim, setting)
    if finding.verdict is Verdict.GAP and any(
        term.op in RANGE_BINDERS for _, term in finding.legend
    ):
        return _small_case(claim, finding, setting)
    if finding.verdict is Verdict.PROVED:
        finding = reduce(Finding.joined, needs, finding)
    for total in totals:
        if finding.verdict is Verdict.PROVED:
            finding = _with_value(total, claim, finding, setting)
    return finding


def _settled(claim: Claim, setting: Setting) -> Finding:
    return _opaque(claim, setting) if is_opaque(claim) else _plain(claim, setting)


def _deduced(claim: Claim, setting: Setting) -> Finding:
    """A failure is only a gap if an opaque quantity has a part in it."""
    finding = Deduction(claim, setting).run()
    outcome = finding.outcome
    if outcome.witness is None:
        return finding
    # Where an argument in a hypothesis has no value, the hypothesis does not hold.
    valued = [need for need in defined(arguments(claim.where)) if need not in claim.where]
    valued = [need for need in valued if not quantities([need])]
    if valued and not _have_values(valued, outcome.witness):
        return _deduced(replace(claim, where=(*claim.where, *valued)), setting)
    at_fault = finding.claim.links[outcome.link].free
    if fault := outcome.fault:
        at_fault = fault.args[1].free if fault.op == "div" else fault.free
    if quantities(claim.where) or not at_fault.isdisjoint(dict(finding.legend)):
        present = subjects(*dict(finding.legend).values())
        for fact in setting.facts:
            about = subjects(*sides(fact.claim.links))
            if about and about <= present and (free := free_parameters(fact, claim)):
                values = ", ".join(f"{name}=..." for name in free)
                advice = f"it may follow from {fact.source}: cite that step in by= with {values}"
                return finding.unsettled(advice)
        return replace(finding, outcome=replace(outcome, verdict=Verdict.GAP, message=_GAP))
    return finding


def _have_values(relations: list[Relation], point: Point) -> bool:
    claim = Claim(tuple(relations))
    return (
        point.keys() >= set(claim.variables) and judge(claim, point).status is not Status.UNDEFINED
    )


def _values_needed(claim: Claim, totals: list[Term]) -> list[Claim]:
    """What gives each opaque term a value: values for its arguments, or for its terms and ends."""
    ends = [end for total in totals for end in total.args[2:] if not infinite(end)]
    needs = [replace(claim, links=defined([*arguments(claim.links), *ends]))]
    for total in totals:
        index = _new_index(total, claim)
        needs.append(_on_range(claim, total, index, defined([sums.body_at(total, index)])))
    return [need for need in needs if need.links]


def _with_value(total: Term, claim: Claim, finding: Finding, setting: Setting) -> Finding:
    """An opaque series or integral has a value only if a hypothesis or a fact says so."""
    ends = [end for end in total.args[2:] if not infinite(end)]
    if total.op != "Integral" and not all(is_integer(end, claim.integers) for end in ends):
        return finding.unsettled(f"the ends of {pretty(total)} are not known to be integers")
    if sums.is_finite(total) or total in nested_atoms(claim.where):
        return finding
    deduction = Deduction(claim, setting)
    for instance in deduction.pool:
        if total in nested_atoms(instance.links) and deduction.applies(instance):
            return replace(finding, used=tuple(dict.fromkeys((*finding.used, instance.source))))
    if setting.trust_convergence:
        return replace(finding, notes=(*finding.notes, f"{pretty(total)} is taken to converge"))
    return finding.unsettled(
        f"it holds if {pretty(total)} converges, and no fact says that it does"
    )


def _termwise(claim: Claim, like: Term, setting: Setting) -> Finding | None:
    """A proof that compares the sums of the claim term by term, if there is one."""
    index = _new_index(like, claim)
    links = []
    for left, op, right in claim.links:
        below, above = sums.termwise(left, like, index), sums.termwise(right, like, index)
        if below is None or above is None or op == "!=":
            return None
        links.append(Relation(below, op, above))
    finding = _settled(_on_range(claim, like, index, tuple(links)), setting)
    low, high = like.args[2:]
    if finding.verdict is Verdict.PROVED and not infinite(low) and not infinite(high):
        filled = Relation(low, "<" if like.op == "Integral" else "<=", high)
        side = _settled(replace(claim, links=(filled,)), replace(setting, hints=()))
        if side.verdict is not Verdict.PROVED and like.op == "Sum":
            side = _settled(sums.when_empty(claim, like), setting)
        finding = finding.joined(side) if side.verdict is Verdict.PROVED else side
    elif infinite(low) > 0 or infinite(high) < 0:
        return None
    on_index = any(index.name in need.free for need in finding.inherited)
    if finding.verdict is not Verdict.PROVED or on_index:
        return None
    return replace(finding, notes=(*finding.notes, f"compared term by term, at each {index.name}"))


def _small_case(claim: Claim, finding: Finding, setting: Setting) -> Finding:
    """Values for whole sums may fit no values of their terms, so a gap needs them written out."""
    totals = [term for _, term in finding.legend if term.op in RANGE_BINDERS]
    names = sorted({name for total in totals for end in total.args[2:] for name in end.free})
    for size in (1, 2, 3) if all(map(sums.is_finite, totals)) and names else ():
        values = {name: number(size) for name in names}
        fixed = tuple(Relation(variable(name), "==", value) for name, value in values.items())
        links, where = (
            tuple(relation.substitute(values) for relation in part)
            for part in (claim.links, claim.where)
        )
        facts = tuple(
            replace(fact, values=(*values.items(), *fact.values))
            if sums.opaque_sums(*sides(fact.claim.links + fact.claim.where))
            else fact
            for fact in setting.facts
        )
        written = [sums.unrolled(side) for side in sides(links + where)]
        if any(atom.op in RANGE_BINDERS for atom in atoms(*written)):
            continue
        small = _opaque(Claim(links, where + fixed, claim.integers), replace(setting, facts=facts))
        if small.outcome.witness and all(term.op == "call" for _, term in small.legend):
            return small
    return finding.unsettled(
        f"it does not follow term by term, nor from facts on {pretty(totals[0])}"
    )


def _trimmed(claim: Claim, setting: Setting, finding: Finding) -> Finding:
    """The same proof without the facts on offer that were taken up to no purpose."""
    cited = {fact.source for fact in setting.facts if fact.cited}
    optional = [source for source in finding.used if source not in cited]
    for source in optional if len(finding.used) > 1 and len(optional) <= 6 else ():
        if source in finding.used:
            facts = tuple(
                f for f in setting.facts if f.source in finding.used and f.source != source
            )
            leaner = _opaque(claim, replace(setting, facts=facts, effort=BRIEF_EFFORT))
            if leaner.verdict is Verdict.PROVED and set(leaner.inherited) <= set(finding.inherited):
                finding = leaner
    return finding


def _new_index(total: Term, claim: Claim) -> Term:
    name = total.args[1].name
    if name not in claim.variables:
        return variable(name)
    return fresh(name, frozenset(variables_in(claim.links + claim.where)))


def _on_range(claim: Claim, total: Term, index: Term, links: tuple[Relation, ...]) -> Claim:
    whole = claim.integers - index.free if total.op == "Integral" else claim.integers | index.free
    return Claim(links, claim.where + sums.index_range(total, index), whole)

"""The steps that a recurrence stands for: its equations, and the induction for a closed form."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from pacproofs.documents.drafts import Cite, Outline, StepDraft
from pacproofs.documents.formulas import Mistake
from pacproofs.documents.model import Step
from pacproofs.documents.occurrences import quantities
from pacproofs.hints import Have, Hint, Induct
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.recurrences import Recurrence, recurrence, whole_constant
from pacproofs.kernel.terms import (
    ZERO,
    Refused,
    Term,
    call,
    node,
    number,
    substitute,
    variable,
    with_args,
)
from pacproofs.notation.inspection import calls


def recurrence_steps(whole: StepDraft, claim: Claim, closed: Term | None) -> list[StepDraft]:
    """`whole` has all the equations as its `claim`. With a closed form, the last step says that."""
    rule = _read(claim, whole.result.paper, is_assumed=bool(whole.step.assumed))
    others = tuple(relation for relation in claim.where if rule.index not in relation.free)
    equations = [
        Claim(each.links, each.where + others, each.integers | (claim.integers - {rule.index}))
        for each in rule.equations()
    ]
    labels = [f"{rule.name}({rule.start + k})" for k in range(len(rule.firsts))]
    defining = () if whole.step.assumed else claim.links
    stated = [
        StepDraft(
            whole.result, replace(whole.step, label=label, claim=equation, recurrence=defining)
        )
        for label, equation in zip([*labels, f"recurrence for {rule.name}"], equations, strict=True)
    ]
    if closed is None:
        return [_public(each) if defining else each for each in stated]
    premises = [] if defining else stated
    blank = Step("", whole.step.place, result=whole.step.result, hints=whole.step.hints)
    labels = [*(f"closed form at {label}" for label in labels), f"closed rule for {rule.name}"]
    cases = [
        StepDraft(whole.result, replace(blank, label=label, claim=_solved(equation, rule, closed)))
        for label, equation in zip(labels, equations, strict=True)
    ]
    cases[-1].cites = whole.cites
    cites = [*map(Cite, premises), *(Cite(case, basis=True) for case in cases)]
    conclusion = _closed_form(rule, closed, replace(equations[-1], where=others))
    last = replace(blank, label=f"closed form of {rule.name}", claim=conclusion)
    last = replace(last, hints=(Induct(rule.index),), recurrence=defining)
    if defining:  # its equations are no steps, so their checks go with the closed form
        last = replace(last, checks=whole.step.checks)
    if len(rule.firsts) > 1:
        *steps, run = _consecutive_values(StepDraft(whole.result, last, cites), conclusion, rule)
        assert run.step.claim is not None
        last = replace(last, hints=tuple(map(Have, run.step.claim.links)), recurrence=())
        cases, cites = [*cases, *steps, run], [Cite(run), *cites[len(premises) :]]
    return [*premises, *cases, _public(StepDraft(whole.result, last, cites))]


def _public(entry: StepDraft) -> StepDraft:
    entry.step = replace(entry.step, public=True)
    return entry


def _read(claim: Claim, paper: Outline, *, is_assumed: bool) -> Recurrence:
    try:
        rule = recurrence(_as_real(claim.links))
    except Refused as refusal:
        raise Mistake(str(refusal)) from refusal
    rule = replace(rule, firsts=claim.links[:-1], rule=claim.links[-1])
    if rule.index not in claim.integers:
        raise Mistake("the index of a recurrence must be an integer variable")
    _check_quantity(rule.name, paper, is_assumed)
    starts = [
        _start(relation, rule.index) for relation in claim.where if rule.index in relation.free
    ]
    if is_assumed and any(start > rule.least for start in starts):
        raise Mistake(
            f"the hypotheses leave out values of {rule.index} that the rule needs: "
            "state the recurrence before them"
        )
    paper.applied |= quantities(claim.links + claim.where)
    return rule


def _as_real(equations: tuple[Relation, ...]) -> list[Relation]:
    """For the check of their form alone, since assumed equations may be about a count."""

    def real(term: Term) -> Term:
        args = tuple(map(real, term.args))
        if term.op == "call":
            return call(term.name, *args, sort=term.sort.widest)
        return with_args(term, args) if args else term

    return [Relation(real(left), op, real(right)) for left, op, right in equations]


def _check_quantity(name: str, paper: Outline, is_assumed: bool) -> None:
    known = paper.vocabulary.quantities.get(name)
    if known is None:
        raise Mistake(f"introduce {name} with paper.quantity first")
    if not is_assumed and name in paper.applied:
        raise Mistake(f"{name} is in use, so this cannot define it: give a reason in assumed=")
    if not is_assumed and (known.integer or known.low or known.high):
        raise Mistake(f"a recurrence decides the values of {name}: declare no kind or bounds")


def _start(hypothesis: Relation, index: str) -> int:
    """The least index that a hypothesis allows."""
    low, op, high = hypothesis
    if op[0] == ">":
        low, high = high, low
    bound = whole_constant(low)
    if op in ("==", "!=") or high is not variable(index) or bound is None:
        raise Mistake(f"a recurrence allows no hypothesis on {index} but {index} >= a number")
    return bound + (op in ("<", ">"))


def _solved(equation: Claim, rule: Recurrence, closed: Term) -> Claim:
    """The equation with the closed form in place of the quantity."""

    def put(term: Term) -> Term:
        if term.op == "call" and term.name == rule.name:
            return substitute(closed, {rule.index: term.args[0]})
        return with_args(term, tuple(map(put, term.args))) if term.args else term

    ((left, op, right),) = equation.links
    return replace(equation, links=(Relation(put(left), op, put(right)),))


def _closed_form(rule: Recurrence, closed: Term, scope: Claim) -> Claim:
    index, head = variable(rule.index), rule.rule.left
    if any(term.name == rule.name for term in calls(closed)):
        raise Mistake(f"a closed form of {rule.name} cannot hold {rule.name}")
    if not closed.free <= head.free:
        raise Mistake(f"the closed form may hold only the arguments of {rule.name}")
    link = Relation(with_args(head, (index, *head.args[1:])), "==", closed)
    return Claim((link,), (Relation(index, ">=", number(rule.start)), *scope.where), scope.integers)


def _consecutive_values(last: StepDraft, conclusion: Claim, rule: Recurrence) -> list[StepDraft]:
    """A rule that looks back k values needs an induction on the total error in k of them."""
    (link,), index, count = conclusion.links, variable(rule.index), len(rule.firsts)

    def exact(places: Iterable[Term]) -> list[Relation]:
        return [link.substitute({rule.index: place}) for place in places]

    def no_error(equations: list[Relation]) -> tuple[Relation]:
        errors = [node("abs", left - right) for left, _, right in equations]
        return (Relation(node("add", *errors), "<=", ZERO),)

    def step(label: str, claim: Claim, hints: Iterable[Hint], cites: Iterable[Cite]) -> StepDraft:
        label = f"{label} {count} values of {rule.name}"
        return StepDraft(
            last.result, replace(last.step, label=label, claim=claim, hints=tuple(hints)), cites
        )

    firsts = exact(number(rule.start + k) for k in range(count))
    later = exact([index, *(index + k for k in range(1, count + 1))])
    base = replace(conclusion, links=no_error(firsts), where=conclusion.where[1:])
    run = replace(conclusion, links=no_error(later[:-1]))
    onward = replace(conclusion, links=no_error(later[1:]), where=run.where + run.links)
    cases = [
        step("the first", base, map(Have, firsts), last.cites),
        step("the next", onward, map(Have, later), last.cites),
    ]
    return [*cases, step("any", run, [Induct(rule.index)], map(Cite, cases))]

"""Recurrences, their closed forms, and induction over opaque quantities."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pacproofs.documents.drafts import Cite, Draft
from pacproofs.documents.formulas import Mistake
from pacproofs.documents.occurrences import calls, is_opaque
from pacproofs.hints import Induct
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import Term, number, substitute, subterms, variable, with_args

_SHAPE = "a recurrence is the first values, as in Eq(H(1), 1), and then a rule for H(n) or H(n + 1)"


@dataclass(frozen=True)
class Recurrence:
    """Values at `start`, `start + 1` and so on, and a rule for all later ones.

    The index is the first argument of the quantity. Any others are parameters.
    """

    firsts: tuple[Claim, ...]
    rule: Claim
    index: str
    start: int
    widened: bool
    """Whether the rule reaches below the hypotheses under which it was stated."""

    @property
    def name(self) -> str:
        return self.rule.links[0].left.name

    def solved(self, closed: Term) -> tuple[list[Claim], Claim]:
        """The base cases and the step for a closed form, and what they give by induction."""
        if any(term.name == self.name for term in calls(closed)):
            raise Mistake(f"a closed form of {self.name} cannot hold {self.name}")

        def put(term: Term) -> Term:
            if term.op == "call" and term.name == self.name:
                return substitute(closed, {self.index: term.args[0]})
            return with_args(term, tuple(map(put, term.args))) if term.args else term

        cases = [
            replace(claim, links=tuple(Relation(put(a), op, put(b)) for a, op, b in claim.links))
            for claim in (*self.firsts, self.rule)
        ]
        index, head = variable(self.index), self.rule.links[0].left
        link = Relation(with_args(head, (index, *head.args[1:])), "==", closed)
        where = (Relation(index, ">=", number(self.start)), *self.firsts[0].where)
        return cases, Claim((link,), where, self.rule.integers)


def read_recurrence(claim: Claim) -> Recurrence:
    """Refuses equations that could contradict each other, or leave a value undetermined."""
    *firsts, rule = claim.links
    head = rule.left
    for left, op, _ in claim.links:
        if op != "==" or left.op != "call" or not left.args or left.name != head.name:
            raise Mistake(_SHAPE)
    if not firsts or len(head.args[0].free) != 1:
        raise Mistake(_SHAPE)
    (index,) = head.args[0].free
    parameters = {arg.name for arg in head.args[1:] if arg.op == "variable"} - {index}
    if index not in claim.integers or len(parameters) != len(head.args) - 1:
        raise Mistake("the index must be an integer variable, and other arguments plain variables")
    if loose := {name for link in claim.links for name in link.free} - parameters - {index}:
        raise Mistake(f"{head.name} varies with {', '.join(sorted(loose))}: make that an argument")
    positions = [_whole(first.left.args[0]) for first in firsts]
    start, shift = positions[0], _shift(head.args[0], index)
    if start is None or shift is None or positions != list(range(start, start + len(firsts))):
        raise Mistake(f"{_SHAPE}; the first values come in order, with none left out")
    for first in firsts:
        holds_itself = any(t.name == head.name for t in calls(first.right))
        if holds_itself or index in first.free or first.left.args[1:] != head.args[1:]:
            raise Mistake(_SHAPE)
    earlier = [t for t in calls(rule.right) if t.name == head.name]
    under_binders = [t for t in subterms(rule.right) if t.op in RANGE_BINDERS and calls(t)]
    for term in earlier:
        back = _shift(term.args[0], index) if term.args and not under_binders else None
        if back is None or not 0 < shift - back <= len(firsts) or term.args[1:] != head.args[1:]:
            raise Mistake(f"the rule may use only the last {len(firsts)} of the earlier values")
    others = _without_lower_bounds(claim.where, index)
    least = start + len(firsts) - shift
    reach = Relation(variable(index), ">=", number(least))
    bounds = (_lower_bound(relation, index) for relation in claim.where)
    return Recurrence(
        tuple(Claim((first,), others, claim.integers - {index}) for first in firsts),
        Claim((rule,), (reach, *others), claim.integers),
        index,
        start,
        any(bound is not None and bound > least for bound in bounds),
    )


def by_induction(whole: Draft) -> list[Draft]:
    """The base case that the step needs, if it asks for induction on an opaque quantity.

    The step itself becomes the step of the induction. On plain formulas the prover does all this.
    """
    step, claim = whole.step, whole.step.claim
    hint = next((hint for hint in step.hints if isinstance(hint, Induct)), None)
    if hint is None or claim is None or not is_opaque(claim) or step.asymptotic:
        return []
    index = hint.variable
    others = _without_lower_bounds(claim.where, index)
    starts = [_lower_bound(relation, index) for relation in claim.where]
    if index not in claim.integers or all(start is None for start in starts):
        raise Mistake(f"induction needs an integer {index} with a lower bound, as in {index} >= 1")
    first = number(max(start for start in starts if start is not None))
    hints = tuple(other for other in step.hints if other is not hint)
    base = Claim(_at(claim.links, index, first), others, claim.integers - {index})
    onward = replace(claim, links=_at(claim.links, index, variable(index) + 1))
    onward = replace(onward, where=claim.where + claim.links)
    label = f"{step.label}, base case".removeprefix(", ")
    case = Draft(whole.result, replace(step, claim=base, label=label, hints=hints, checks=()))
    case.cites = tuple(cite for cite in whole.cites if not cite.values)
    note = f"this is the step from {index} to {index} + 1: the base case is a step of its own"
    whole.step = replace(step, claim=onward, hints=hints, concludes=claim, notes=(note,))
    whole.cites += (Cite(case, basis=True),)
    return [case]


def _at(links: Iterable[Relation], index: str, value: Term) -> tuple[Relation, ...]:
    return tuple(link.substitute({index: value}) for link in links)


def _without_lower_bounds(where: Sequence[Relation], index: str) -> tuple[Relation, ...]:
    if any(index in r.free and _lower_bound(r, index) is None for r in where):
        raise Mistake(
            f"the only hypothesis on {index} that induction allows is {index} >= a number"
        )
    return tuple(relation for relation in where if index not in relation.free)


def _lower_bound(relation: Relation, index: str) -> int | None:
    low, high = relation.left, relation.right
    if relation.op[0] == ">":
        low, high = high, low
    bound = _whole(low)
    if relation.op in ("==", "!=") or high is not variable(index) or bound is None:
        return None
    return bound + (relation.op in ("<", ">"))


def _whole(term: Term) -> int | None:
    if term.op == "neg" and (size := _whole(term.args[0])) is not None:
        return -size
    return int(term.value.p) if term.op == "number" and term.value.q == 1 else None


def _shift(term: Term, index: str) -> int | None:
    """c, if the term is index + c."""
    if term is variable(index):
        return 0
    if term.op not in ("add", "sub") or len(term.args) != 2:
        return None
    first, second = term.args
    if term.op == "add" and second is variable(index):
        first, second = second, first
    size = _whole(second)
    if first is not variable(index) or size is None:
        return None
    return size if term.op == "add" else -size

"""The premises that a step of a manuscript may be checked against, and how sure each one is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Condition, Guess, Origin, Surroundings
from pacproofs.kernel.binders import guard_at, must_converge
from pacproofs.kernel.claims import Claim, Comparison, Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.definedness import requirements
from pacproofs.kernel.derivations import Node
from pacproofs.kernel.operations import BINDERS, OPERATIONS
from pacproofs.kernel.propositions import as_proposition, convergence
from pacproofs.kernel.signs import SIGNS_OF
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ZERO, Term, node, replace_everywhere, subterms

_COMPARISONS: dict[int, Comparison] = {SIGNS_OF[op]: op for op in (">", ">=", "!=")}


class Earlier(NamedTuple):
    """What has become of an earlier step that is no flagged one, or that has a proved erratum."""

    node: Node | None
    """If it is proved or assumed."""
    declarations: tuple[str, ...] = ()
    correction: tuple[Term, Term] | None = None
    """The printed relation, and what its erratum puts in its place."""


@dataclass(frozen=True)
class Premises:
    """`conditions` are all that may be used. `certain` are those that a proof can rest on."""

    conditions: tuple[Condition, ...]
    certain: tuple[Condition, ...]
    integers: frozenset[str]

    def claim(self, links: Sequence[Relation], conditions: Sequence[Condition]) -> Claim:
        propositions = tuple(dict.fromkeys(each.proposition for each in conditions))
        sides = [side for left, _, right in links for side in (left, right)]
        exists = [each for each in convergence(*sides) if each not in propositions]
        return Claim(tuple(links), (), self.integers, (*propositions, *exists))

    def among(self, propositions: Sequence[Term]) -> tuple[Condition, ...]:
        """The conditions with these propositions. Of two that say the same, the certain one."""
        by_proposition = {each.proposition: each for each in (*self.conditions, *self.certain)}
        return tuple(by_proposition[each] for each in propositions if each in by_proposition)

    def without(self, dropped: Sequence[Condition]) -> Premises:
        return replace(
            self,
            conditions=tuple(each for each in self.conditions if each not in dropped),
            certain=tuple(each for each in self.certain if each not in dropped),
        )


def premises_of(step: Step, claim: Claim, earlier: Mapping[str, Earlier]) -> Premises:
    """A step that is not among the `earlier` ones has been flagged, and is no premise."""
    conditions = list(_usable((step.surroundings or Surroundings()).conditions, earlier))
    sides = claim.terms
    conditions += [Condition(each, Origin.CONVERGENCE, step.place) for each in convergence(*sides)]
    conditions += [Condition(each, Origin.HAS_VALUES, step.place) for each in having_values(*sides)]
    certain = (each for each in conditions if _is_certain(each, earlier))
    return Premises(tuple(conditions), tuple(certain), claim.integers)


def guesses_of(step: Step, used: Sequence[Condition]) -> tuple[Guess, ...]:
    own = (step.surroundings or Surroundings()).guesses
    return tuple(dict.fromkeys((*own, *(guess for each in used for guess in each.guesses))))


def _usable(conditions: Sequence[Condition], earlier: Mapping[str, Earlier]) -> Iterator[Condition]:
    for condition in conditions:
        if not condition.step or ((known := earlier.get(condition.step)) and not known.correction):
            yield condition
        elif known and known.correction:
            corrected = replace_everywhere(condition.proposition, dict([known.correction]))
            if corrected is not condition.proposition:
                yield replace(condition, proposition=corrected)


def _is_certain(condition: Condition, earlier: Mapping[str, Earlier]) -> bool:
    if condition.guesses or (condition.step and not earlier[condition.step].node):
        return False
    return condition.origin.is_certain or condition.origin is Origin.STEP


def having_values(*terms: Term) -> list[Term]:
    """Propositions that give the terms values. One that is false on its face is left out."""
    found: list[Term] = []
    for part in sorted(subterms(*terms), key=lambda term: term.order):
        if part.op in BINDERS and not OPERATIONS[part.op].total:
            found += _values_under(part)
        if not infinite(part) and not must_converge(part):
            found += _own_needs(part)
    return list(dict.fromkeys(found))


def _own_needs(term: Term) -> Iterator[Term]:
    if term.op in ("Sum", "Product"):
        yield from (node("whole", end) for end in term.args[2:] if end.op == "variable")
    facts = [need.fact for need in requirements(term) if not need.given]
    if term.op == "pow" and term.args[1].free:
        facts = [requirements(node("log", term.args[0]))[0].fact]
    for margin, signs in facts:
        possible = context().sign(context().simplify(margin))
        if possible & signs and possible & ~signs:
            yield as_proposition(Relation(margin, _COMPARISONS[signs], ZERO))


def _values_under(binder: Term) -> list[Term]:
    body, index = binder.args[:2]
    if index.name in binder.free or binder.op == "Integral":
        return []
    guard = guard_at(binder, index)
    return [
        node("ForAll", need, index, guard) if index.name in need.free else need
        for need in having_values(body)
    ]

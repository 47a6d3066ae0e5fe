"""The premises that a step of a manuscript may be checked against, and how sure each one is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pacproofs.documents.having_values import having_values
from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Condition, Guess, Origin, Surroundings
from pacproofs.kernel.binders import canonical
from pacproofs.kernel.claims import Claim, Comparison, Relation
from pacproofs.kernel.definedness import is_limit_of_numbers
from pacproofs.kernel.derivations import Node
from pacproofs.kernel.propositions import as_proposition, convergence
from pacproofs.kernel.terms import ZERO, Term, node, replace_everywhere, subterms

_TURNED: dict[Comparison, Comparison] = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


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
    conditions += [_converging(each, step) for each in convergence(*sides)]
    values = [*having_values(*sides), *_finite_series(sides)]
    conditions += [Condition(each, Origin.HAS_VALUES, step.place) for each in values]
    certain = (each for each in conditions if _is_certain(each, earlier))
    return Premises(tuple(conditions), tuple(certain), claim.integers)


def _finite_series(sides: Sequence[Term]) -> list[Term]:
    """A series of numbers may converge for only some values of its parameters."""
    sums = [part for part in subterms(*sides) if part.op == "Sum" and part.free]
    series = filter(is_limit_of_numbers, sums)
    return [node("gt", node("finite", each), ZERO) for each in series]


def _converging(hypothesis: Term, step: Step) -> Condition:
    """With no unknown function in it, that is true or false, and not the author's to suppose."""
    is_open = any(part.op == "call" for part in subterms(hypothesis, under_binders=True))
    guesses = () if is_open else (Guess("it is finite", ""),)
    return Condition(hypothesis, Origin.CONVERGENCE, step.place, guesses=guesses)


def guesses_of(step: Step, used: Sequence[Condition]) -> tuple[Guess, ...]:
    own = (step.surroundings or Surroundings()).guesses
    return tuple(dict.fromkeys((*own, *(guess for each in used for guess in each.guesses))))


def restated(step: Step, used: Sequence[Condition]) -> Condition | None:
    """The premise that it only repeats. A statement is meant to repeat a line of its proof."""
    assert step.claim
    spellings = [
        (link, Relation(link[2], _TURNED.get(link.op, link.op), link[0]))
        for link in step.claim.links
    ]
    said = [{canonical(as_proposition(each)) for each in pair} for pair in spellings]
    for condition in used:
        parts = set(map(canonical, _assertions_in(condition.proposition)))
        if all(parts & each for each in said) and not (step.statement and condition.step):
            return condition
    return None


def _assertions_in(proposition: Term) -> Iterator[Term]:
    yield proposition
    if proposition.op == "ForAll":
        yield from _assertions_in(proposition.args[0])
    elif proposition.op == "and":
        yield from (part for arg in proposition.args for part in _assertions_in(arg))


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

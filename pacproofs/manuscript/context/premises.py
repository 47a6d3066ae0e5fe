"""An earlier step as a premise of a later one.

It keeps each of its hypotheses that is no longer in force, and is general only in the variables
that were arbitrary in it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pacproofs.documents.having_values import having_values
from pacproofs.documents.surroundings import Condition, Guess, Origin
from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.binders import guard_at
from pacproofs.kernel.propositions import TRUE, conjunction, convergence, for_all, free_variables
from pacproofs.kernel.terms import IllSorted, Term, node, substitute, subterms
from pacproofs.manuscript.context.facts import Assertion, CitedLabel, TextFact, guesses_of
from pacproofs.manuscript.names import (
    arguments_in,
    fixes_a_random_value,
    has_carrier,
    is_notation,
    names_of,
    parameters_in,
)
from pacproofs.notation.concepts import OUTCOME, surely
from pacproofs.notation.printing.lettering import lettered

MOST_HYPOTHESES = 30
"""A step that was made under more than these, which no longer hold, is of no use."""

_UNREAD = Guess("its hypotheses were rightly read", "")
_SUMS = ("Sum", "SumOver", "Product")
_POINTS = frozenset(("x", "y", "z", "u", "v", "w", "theta", "x_prime"))
_MET = Guess("its conditions that were not read are met", "")
_STILL = Guess("what it was stated under still holds", "")
_SAME = Guess("its letters mean the same here", "")
_HEDGED = Guess("the words round it do not weaken it", "")


class ContextPremise(NamedTuple):
    condition: Condition
    source: Assertion
    definitions: tuple[TextFact, ...]
    """Those of functions, which are no longer in force and go with it."""


@dataclass(frozen=True)
class _Closed:
    proposition: Term
    guesses: tuple[Guess, ...]


def premises_from(
    earlier: Assertion, user: Assertion, citation: CitedLabel | None = None
) -> Iterator[ContextPremise]:
    """As it stands, and for all values of its indices where that may be meant."""
    assert earlier.link and user.proposition
    if _hides_randomness(earlier):
        return
    values = dict(citation.values) if citation else {}
    lapsed = lapsed_hypotheses(earlier, user, values)
    unread = [fact for fact in lapsed if _is_unread(fact)]
    if len(lapsed) > MOST_HYPOTHESES or (
        unread and not _may_be_met(earlier, user, citation, unread)
    ):
        return
    is_fixed = earlier.is_hedged or bool(values)
    indices = frozenset() if is_fixed else _free_letters(earlier, user, citation)
    indices = indices.difference(*(f.names for f in earlier.moment.hypotheses if _is_unread(f)))
    if not indices or indices & user.proposition.free:
        yield from _premise(earlier, user, citation, lapsed, frozenset())
    about = {fact for fact in earlier.moment.hypotheses if fact.names & indices}
    on_indices = {
        fact for fact in about if not (fact.is_lasting and fact.subjects.isdisjoint(indices))
    }
    if indices and not any(fact.is_definition for fact in on_indices):
        yield from _premise(earlier, user, citation, lapsed | on_indices, indices)
    elif indices and not indices & user.proposition.free:
        yield from _premise(earlier, user, citation, lapsed, frozenset())


def _hides_randomness(step: Assertion) -> bool:
    """An equation for a random quantity does not make it constant: its other side is random too."""
    if not step.proposition or step.proposition.op != "eq":
        return False
    if step.may_define and fixes_a_random_value(step.proposition):
        return True
    left, right = step.proposition.args
    is_random_name = left.op == "call" and OUTCOME in left.args
    return is_random_name and OUTCOME.name not in right.free and bool(names_of(right))


def _is_unread(hypothesis: TextFact) -> bool:
    return hypothesis.restricts or not (hypothesis.proposition or hypothesis.is_met_by_models)


def _may_be_met(
    earlier: Assertion, user: Assertion, citation: CitedLabel | None, unread: Sequence[TextFact]
) -> bool:
    """Nothing can show that an unread hypothesis is met, though the author's own use may say so.

    That goes for words that only describe, and not for a case. A comment vouches for neither.
    """
    is_near = earlier.result is user.result and not earlier.step.statement
    is_used = is_near or earlier.may_define or (citation is not None and not citation.comment)
    return is_used and not any(fact.restricts for fact in unread)


def lapsed_hypotheses(
    earlier: Assertion, user: Assertion, values: Mapping[str, Term]
) -> frozenset[TextFact]:
    """With other values for its variables, what was supposed of those has to be shown anew."""
    gone = earlier.hypotheses - user.moment.hypotheses
    lapsed = frozenset(h for h in gone if not (h.is_standing and user.moment.sees(h)))
    if values:
        lapsed |= {fact for fact in earlier.hypotheses if fact.names & values.keys()}
    return lapsed


def _free_letters(
    earlier: Assertion, user: Assertion, citation: CitedLabel | None
) -> frozenset[str]:
    """A line about round t is summed over t, a recurrence is used at any t, and one about f(x)
    at other points."""
    assert earlier.link and earlier.proposition and user.proposition
    link, free = earlier.link, user.proposition.free
    if earlier.is_reason and earlier.sentence is not user.sentence:
        return frozenset()
    if earlier.may_define and link.left:
        return frozenset(each.name for each in parameters_in(link.left, link.indices))
    indices = frozenset(each.name for each in link.indices) - {OUTCOME.name}
    points = _points_in(earlier.proposition) if _is_elsewhere(earlier, user) else frozenset()
    if citation:
        return indices | points
    is_summed = not _sequences_in(earlier.proposition).isdisjoint(_summed_in(user.proposition))
    return (indices if is_summed else indices - free) | (points if points - free else frozenset())


def _is_elsewhere(earlier: Assertion, user: Assertion) -> bool:
    """Whether the step takes a function of the earlier one at another point."""
    there, here = (
        {p for p in subterms(step.proposition or TRUE, under_binders=True) if p.op == "call"}
        for step in (earlier, user)
    )
    return not {each.name for each in there}.isdisjoint(each.name for each in here - there)


def _points_in(proposition: Term) -> frozenset[str]:
    calls = [p for p in subterms(proposition, under_binders=True) if p.op == "call"]
    applied = [p for p in calls if not p.name.endswith("_") and "entry" not in p.name]
    arguments = {arg.name for p in applied for arg in p.args[has_carrier(p) :]}
    return proposition.free & arguments & _POINTS


def _sequences_in(term: Term) -> set[str]:
    parts = subterms(term, under_binders=True)
    return {p.name for p in parts if p.op == "call" and p.name.endswith(("_", "_at"))}


def _summed_in(term: Term) -> set[str]:
    sums = [p for p in subterms(term) if p.op in _SUMS]
    return {name for each in sums for name in _sequences_in(each.args[0])}


def _premise(
    earlier: Assertion,
    user: Assertion,
    citation: CitedLabel | None,
    lapsed: frozenset[TextFact],
    indices: frozenset[str],
) -> Iterator[ContextPremise]:
    assert earlier.link
    moment, since = user.moment, earlier.moment.time
    definitions = {h for h in lapsed if h.is_lasting and not moment.renamed(h.subjects, h.time)}
    values = citation.values if citation else ()
    try:
        ranges = _ranges_of_sums(user, indices) if earlier.is_reason else TRUE
        closed = _closed(earlier, lapsed - definitions, indices, values, ranges)
    except IllSorted:
        return
    names = names_of(closed.proposition) - frozenset().union(*(t.free for _, t in values))
    strangers = moment.renamed(names.difference(*(fact.subjects for fact in lapsed)), since)
    is_result = earlier.step.statement and earlier.result is not user.result
    is_rule = earlier.may_define and is_notation(earlier.link.left, earlier.names)
    if moment.renamed(names, since) and not (citation or is_result or is_rule):
        return
    if _may_hide_its_value(earlier, user, dict(values)):
        return
    guesses = [*closed.guesses, *guesses_of(earlier.link.guesses)]
    if definitions or _is_shaken(earlier, user, lapsed):
        guesses.append(_STILL)
    is_foreign = earlier.result is not user.result and not (citation and citation.comment)
    if (
        strangers
        or (is_rule and moment.renamed(names, since))
        or (names and is_foreign)
        or moment.may_have_renamed(names, since)
    ):
        guesses.append(_SAME)
    step = earlier.step
    condition = Condition(
        closed.proposition,
        Origin.STEP,
        step.place,
        earlier.link.source,
        step.id,
        cited=citation is not None,
        guesses=tuple(guess for guess in dict.fromkeys(guesses) if not guess.safe),
    )
    yield ContextPremise(condition, earlier, tuple(sorted(definitions, key=lambda fact: fact.time)))


def _ranges_of_sums(user: Assertion, indices: frozenset[str]) -> Term:
    """A reason that is given for the terms of a sum is meant for those terms only."""
    assert user.proposition
    sums = [part for part in subterms(user.proposition) if part.op in _SUMS]
    own = [each for each in sums if each.args[1].name in indices - user.proposition.free]
    ranges = dict.fromkeys(guard_at(each, each.args[1]) for each in own)
    return next(iter(ranges)) if len(ranges) == 1 else TRUE


def _may_hide_its_value(earlier: Assertion, user: Assertion, values: Mapping[str, Term]) -> bool:
    """In "if m > 99 then P < 1/10", P stands for P(m). It is another P where m is not 100."""
    assert earlier.proposition
    hidden = {n for n, value in values.items() if n not in earlier.names and value.name != n}
    return any(fact.names & hidden for fact in user.moment.active)


def _is_shaken(earlier: Assertion, user: Assertion, lapsed: frozenset[TextFact]) -> bool:
    """Whether a hypothesis of the earlier step is no longer sure, though it is not withdrawn."""
    moment = user.moment
    active = {fact.identity: fact for fact in moment.active}
    kept = (active.get(fact, fact) for fact in earlier.hypotheses - lapsed if not fact.is_declared)
    return not all(moment.trusts(fact) for fact in kept if fact.proposition or fact not in active)


@lru_cache(CACHE_SIZE)
def _closed(
    earlier: Assertion,
    lapsed: frozenset[TextFact],
    indices: frozenset[str],
    values: tuple[tuple[str, Term], ...],
    ranges: Term,
) -> _Closed:
    assert earlier.link and earlier.proposition
    guesses = [_HEDGED] if earlier.is_hedged else []
    if any(map(_is_unread, lapsed)):
        guesses.append(_MET)
    elif any(fact.origin is Origin.PARTLY_READ or fact.guesses for fact in lapsed):
        guesses.append(_UNREAD)
    body = earlier.proposition if earlier.is_hedged else surely(earlier.proposition)
    body, guard = _unfolded(body, lapsed, {name for name, _ in values})
    arbitrary = frozenset().union(*(fact.general for fact in lapsed))
    if given := dict(values):
        guesses += [] if given.keys() <= arbitrary else [_SAME]
    general = _evidently_general(body, arbitrary - _pinned(earlier, lapsed))
    doubtful = (indices | _quantified(lapsed) - _pinned(earlier, lapsed)) & body.free - general
    shown = map(lettered, sorted(doubtful - set(given)))
    guesses += [Guess(f"it is meant for all {name}", "") for name in shown]
    general = frozenset() if earlier.is_hedged else general | doubtful
    moving = general | given.keys()
    guard = conjunction([guard, ranges, *_implicit_hypotheses(earlier, body, moving)])
    body, guard = substitute(body, given), substitute(guard, given)
    incoming = frozenset().union(*(term.free for term in given.values()))
    variables = [v for v in free_variables(body) if v.name in general - given.keys() - incoming]
    return _Closed(for_all(variables, guard, body), tuple(guesses))


def _unfolded(body: Term, lapsed: frozenset[TextFact], kept: set[str]) -> tuple[Term, Term]:
    """The step and its hypotheses, with each variable that was defined for it written out."""
    guard = TRUE
    for fact in sorted(lapsed, key=lambda fact: -fact.time):
        if fact.proposition is None:
            continue
        name = fact.defined_variable
        if name is None or name.name in kept:
            guard = conjunction([surely(fact.proposition), guard])
            continue
        value = fact.proposition.args[1]
        body, guard = substitute(body, {name.name: value}), substitute(guard, {name.name: value})
        guard = conjunction([*having_values(value), guard])
    return body, guard


def _pinned(earlier: Assertion, lapsed: frozenset[TextFact]) -> frozenset[str]:
    """The names of the hypotheses that are still in force, and so are about particular values."""
    return frozenset().union(*(fact.names for fact in earlier.hypotheses - lapsed))


def _quantified(lapsed: frozenset[TextFact]) -> frozenset[str]:
    return frozenset().union(*(fact.general for fact in lapsed if fact.says_for_all))


def _evidently_general(body: Term, arbitrary: frozenset[str]) -> frozenset[str]:
    """In "if m > 1 then P < 1/m", P may well depend on m, so m cannot be given other values.

    A variable can if it is an argument of an unknown, or if all other names are arbitrary too.
    """
    if names_of(body) <= arbitrary:
        return arbitrary & body.free
    return arbitrary & arguments_in(body)


def _implicit_hypotheses(earlier: Assertion, body: Term, moving: frozenset[str]) -> list[Term]:
    """What its notation took for granted of the variables that now get other values."""
    assert earlier.link
    integers = earlier.link.integers & moving
    wholes = [node("whole", each) for each in free_variables(body) if each.name in integers]
    granted = [*(side.proposition for side in earlier.link.sides), *convergence(body)]
    return [*wholes, *(each for each in granted if each.free & moving)]

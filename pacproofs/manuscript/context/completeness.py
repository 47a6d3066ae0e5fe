"""Whether the facts that were read are all that is known of a step's symbols."""

from __future__ import annotations

from collections.abc import Sequence

from pacproofs.kernel.terms import subterms
from pacproofs.manuscript.context.facts import Assertion, TextFact
from pacproofs.manuscript.names import name_of
from pacproofs.manuscript.prose.lexicon import WordKind
from pacproofs.notation.concepts import CHANCE, OUTCOME

_NAMING = (WordKind.LET, WordKind.FOR, WordKind.FOR_ALL)


def is_self_contained(step: Assertion, facts: Sequence[TextFact]) -> bool:
    """Unless all the text so far was understood, its own passage has to bring in every name."""
    moment = step.moment
    read = [fact for fact in facts if fact.proposition]
    names = step.names.union(*(fact.names for fact in read))
    left_out = [fact for fact in (*moment.active, *step.facts) if fact not in read]
    unmet = [fact for fact in left_out if not fact.is_met_by_models]
    is_missing = any(names & (fact.names | fact.subjects) for fact in unmet)
    is_unread = any(not fact.proposition for fact in unmet if fact in moment.active)
    is_unread |= step.is_commented_on
    if is_missing or is_unread or moment.shaken > moment.settled or maybe_standard(step, facts):
        return False
    if moment.shaken:
        own = [fact for fact in read if fact.time > moment.floor]
        new = (fact.subjects if fact.is_definition else fact.general for fact in own)
        return names <= frozenset().union(*new)
    spoken_of = (fact.names | fact.subjects for fact in (*read, *left_out))
    return step.names - _counters(step) <= frozenset().union(*spoken_of)


def _counters(step: Assertion) -> frozenset[str]:
    """Its indices and the ends of its sums, which need no introduction."""
    assert step.link
    return step.link.integers | {each.name for each in step.link.indices}


def maybe_standard(step: Assertion, facts: Sequence[TextFact]) -> frozenset[str]:
    """Names such as Φ(x), f' and x₊, which the text uses and does not bring in.

    They may have a meaning that every reader knows. A bound on one does not say what it is, and
    may bound the f or the x that it is made from, so those are among these too.
    """
    facts = [*facts, *step.moment.active]
    written = filter(None, (step.proposition, *(fact.proposition for fact in facts)))
    calls = [each for each in subterms(*written, under_binders=True) if each.op == "call"]
    applied = {
        name_of(each)
        for each in calls
        if set(each.args) - {OUTCOME} and not each.name.endswith("_") and each is not CHANCE
    }
    names = step.names.union(*(fact.names for fact in facts if fact.proposition))
    decorated = {name for name in names if name.partition("_")[0] in names - {name}}
    brought_in = frozenset().union(*(fact.subjects for fact in facts if _brings_in(fact)))
    unknown = names & (applied | decorated) - brought_in
    # Of n ∈ {2, 4, ...}, which is taken as an unknown set, nothing has been understood.
    unknown = unknown.union(*(f.names for f in facts if any(guess.safe for guess in f.guesses)))
    return unknown | {name.partition("_")[0] for name in unknown & decorated}


def _brings_in(fact: TextFact) -> bool:
    """Only a relation has a clause. It brings a variable in straight after "let" or "for"."""
    if fact.clause is None:
        return True
    is_range = fact.formula is not None and not fact.formula.is_constraint
    return is_range and fact.clause.mood in _NAMING and not fact.clause.host

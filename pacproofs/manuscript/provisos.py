"""What is supposed only under a condition, as in "assume x > 1 if y > 0", is not simply so."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pacproofs.kernel.propositions import conjunction, for_all
from pacproofs.manuscript.context.facts import TextFact
from pacproofs.manuscript.prose.clauses import LASTING, Clause, Parse
from pacproofs.manuscript.prose.lexicon import WordKind


def with_provisos(
    parse: Parse, facts: Mapping[Clause, list[TextFact]], is_fixed: Callable[[str], bool]
) -> dict[Clause, list[TextFact]]:
    """`facts` are those of each clause, without the ranges that a quantifier has used up."""
    found = dict(facts)
    for at, clause in enumerate(parse.clauses):
        proviso = facts[clause]
        if not _is_proviso(clause, proviso, is_fixed):
            continue
        before, after = parse.clauses[at - 1], parse.clauses[at + 1 :]
        if _is_lasting(before) and _follows_closely(clause, after, parse):
            found[before] = [_provided(fact, clause, proviso) for fact in found[before]]
        elif not clause.is_trailing:
            found |= {c: [fact.unsure() for fact in found[c]] for c in after if _is_lasting(c)}
    return found


def _is_lasting(clause: Clause) -> bool:
    return clause.mood in LASTING


def _is_proviso(clause: Clause, facts: Sequence[TextFact], is_fixed: Callable[[str], bool]) -> bool:
    """Where there is an n already, "for n > 5" picks out a case. Otherwise it brings one in."""
    if clause.mood is WordKind.FOR:
        return any(is_fixed(name) for fact in facts if fact.is_range for name in fact.subjects)
    return clause.mood is WordKind.IF and bool(facts)


def _follows_closely(clause: Clause, after: Sequence[Clause], parse: Parse) -> bool:
    """In "let x > 0, and if y > 0 then ...", the condition is for what comes after it."""
    has_sequel = any(each.uses for each in after)
    return not has_sequel or parse.bones[clause.start - 1] not in ",&;"


def _provided(fact: TextFact, clause: Clause, proviso: Sequence[TextFact]) -> TextFact:
    if clause.mood is WordKind.FOR:
        return fact.unsure()
    guards = [each.proposition for each in proviso if each.proposition]
    if not fact.proposition or len(guards) < len(proviso):
        return fact.doubted()
    return replace(
        fact,
        proposition=for_all([], conjunction(guards), fact.proposition),
        guesses=(*fact.guesses, *(guess for each in proviso for guess in each.guesses)),
        is_definition=False,
        is_range=False,
    )

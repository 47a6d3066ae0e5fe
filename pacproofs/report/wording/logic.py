"""Words for the rules about facts and variables."""

from __future__ import annotations

from functools import cache

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.contexts import FALSE, context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof, standard_precision
from pacproofs.kernel.signs import ANY_SIGN, Fact, Signs
from pacproofs.kernel.terms import ZERO, Term, variable
from pacproofs.kernel.theorems import truth
from pacproofs.lemmas import LEMMAS
from pacproofs.report.phrases import Phrase, listed
from pacproofs.report.statements import familiar, relation, shown, statement
from pacproofs.report.wording.told import (
    Subproof,
    Told,
    enough,
    is_routine,
    length,
)

MOST_CASES = 4
"""Past this many, cases are counted and only the longest is told."""

SHORT_PROOF = 3
"""An auxiliary fact that takes no more steps than this is stated without its proof."""


def _only_tidies(proof: Proof) -> bool:
    names_nothing = proof.rule == "abstract" and proof.arguments == ((),)
    return names_nothing or proof.rule in ("forget", "refresh")


def _leaves(proof: Proof, given: tuple[Fact, ...] = ()) -> list[tuple[tuple[Fact, ...], Proof]]:
    """The possible cases of a split and of the splits within it, each with its conditions."""
    inner = proof
    while _only_tidies(inner):
        inner = inner.premises[-1]
    if inner.rule != "cases":
        return [] if FALSE in inner.goal.context.facts else [(given, proof)]
    term, options = inner.goal.context.simplify(inner.arguments[0]), inner.arguments[1]
    branches = zip(options, inner.premises[-len(options) :], strict=True)
    return [leaf for signs, case in branches for leaf in _leaves(case, (*given, Fact(term, signs)))]


def _conditions(facts: tuple[Fact, ...]) -> Phrase:
    """Of several numerical bounds on one side of a term, only the last says anything."""
    kept: dict[tuple[Term, object], Relation] = {}
    for left, op, right in (relation(*fact) for fact in facts if fact.signs != ANY_SIGN):
        if op == "==":
            kept = {key: bound for key, bound in kept.items() if key[0] is not left}
        kept[left, (op[0], right if right.free or op == "!=" else None)] = Relation(left, op, right)
    return ["for ", *listed(kept.values(), " and ")] if kept else []


def cases(proof: Proof, term: Term, _: object) -> Told:
    leaves = _leaves(proof)
    is_denial = term.op == "ForAll" or term is proof.goal.term
    if is_denial and any(fact.term.opaque for fact in proof.premises[-1].goal.context.facts):
        leaves = [leaf for leaf in leaves if leaf[1].rule]  # only the denial is a case
    if len(leaves) < 2:
        return Told([], then=leaves[0][1] if leaves else proof.premises[-1])
    if len(leaves) <= MOST_CASES:
        return Told([], [Subproof(_conditions(given), case) for given, case in leaves])
    given, longest = max(leaves, key=lambda leaf: length(leaf[1]))
    names = listed(map(variable, sorted(term.free)))
    words: Phrase = [f"split into {len(leaves)} cases" + " by " * bool(names), *names]
    return Told(words, [Subproof(_conditions(given), longest)] if longest.rule else [])


@cache
def _library() -> dict[Goal, str]:
    with standard_precision():
        return {
            goal: f"the standard lemma “{lemma.title}”"
            for lemma in LEMMAS.values()
            for goal in truth(lemma.claim)[-len(lemma.claim.links) :]
        }


def _lemma(proof: Proof) -> str:
    """The name of the standard fact that a proof is a case of, if any. Its proof is not retold."""
    if proof.rule != "instance":
        return ""
    facts, integers, general, _ = proof.arguments
    return _library().get(Goal(context(facts, frozenset(integers)), *general), "")


def _is_taken_up(proof: Proof) -> bool:
    """Whether a goal that was denied, in order to name what exists, is now proved after all."""
    return proof.goal.term is ZERO and any(fact.term.opaque for fact in proof.goal.context.facts)


def have(proof: Proof, term: Term, signs: Signs) -> Told:
    *_, fact, rest = proof.premises
    if is_routine(fact):
        return Told([], then=rest)
    if term is ZERO or (proof.goal.term.opaque and is_routine(rest)) or _is_taken_up(proof):
        return Told([], then=fact)
    term = fact.goal.term if term.opaque else term
    if title := _lemma(fact):
        return Told([f"by {title}, ", *statement(term, signs, "a bound holds")], then=rest)
    if length(fact) <= SHORT_PROOF:
        return Told(["note that ", *statement(term, signs, "a simple bound holds")], then=rest)
    return Told(
        [], [Subproof(["first, ", *statement(term, signs, "an auxiliary bound")], fact)], rest
    )


def name(proof: Proof, term: Term, new: str) -> Told:
    rest = proof.premises[-1]
    if rest.rule == "eliminate" and rest.arguments[0] == new:
        return enough([], rest.premises[-1])
    return enough(["write ", variable(new), " for ", *shown(term, "a subterm")], rest)


def eliminate(proof: Proof, name: str, value: Term) -> Told:
    words: Phrase = ["put ", Relation(variable(name), "==", familiar(value))]
    return enough(words, proof.premises[-1])


def instance(
    proof: Proof,
    facts: tuple[Fact, ...],
    integers: tuple[str, ...],
    general: Fact,
    values: tuple[tuple[str, Term], ...],
) -> Told:
    moved = [(variable(name), value) for name, value in values if value is not variable(name)]
    at = listed(Relation(name, "==", familiar(value)) for name, value in moved)
    if title := _lemma(proof):
        return Told([f"by {title}" + ", at " * bool(at), *at])
    if any(fact.term.opaque for fact in (general, *facts)):
        return _within_a_deduction(proof, general, at)
    if values and all(value.opaque for _, value in values):
        return Told(["by arithmetic"])
    words = ["a case of ", *statement(*general, "a general bound"), ", at " * bool(at), *at]
    return Told(words, [Subproof(["which holds"], proof.premises[0])])


def _within_a_deduction(proof: Proof, general: Fact, at: Phrase) -> Told:
    """The general statement is the goal itself, for an induction or beyond all thresholds."""
    is_far_point = general.term is ZERO and at
    return Told(
        ["take an integer that is large enough"] * bool(is_far_point), then=proof.premises[0]
    )


def rewrite(proof: Proof, left: Term, right: Term) -> Told:
    words: Phrase = ["put ", *shown(right, "its value"), " for ", *shown(left, "a subterm")]
    return enough(words, proof.premises[-1])


def abstract(proof: Proof, names: tuple[tuple[Term, str], ...]) -> Told:
    return Told([], then=proof.premises[-1], meanings=names)

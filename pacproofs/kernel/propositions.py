"""Propositions: how they are built, and how they correspond to relations, facts and claims.

A proposition *holds* if it has a value and is true. `not`, `and` and `or` have a value only if all
their parts do; a quantifier always has one.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pacproofs.kernel.binders import guard_at, must_converge, with_index
from pacproofs.kernel.claims import Claim, Comparison, Relation
from pacproofs.kernel.operations import BINDERS, OPERATIONS
from pacproofs.kernel.signs import ANY_SIGN, NULL, POSITIVE, SIGNS_OF, Fact
from pacproofs.kernel.sorts import PROPOSITION, Sort
from pacproofs.kernel.syntax import fractional_part
from pacproofs.kernel.terms import ZERO, IllSorted, Term, fresh, node, subterms

TRUE = node("true")
COMPARISONS: dict[str, Comparison] = {
    **{"lt": "<", "le": "<=", "gt": ">", "ge": ">="},
    **{"eq": "==", "ne": "!="},
}
_OPERATIONS = {comparison: op for op, comparison in COMPARISONS.items()}


def conjunction(parts: Iterable[Term]) -> Term:
    kept = list(dict.fromkeys(each for part in parts for each in conjuncts(part)))
    return node("and", *kept) if len(kept) > 1 else kept[0] if kept else TRUE


def conjuncts(proposition: Term) -> list[Term]:
    if proposition.op == "and":
        return [each for part in proposition.args for each in conjuncts(part)]
    return [] if proposition is TRUE else [proposition]


def for_all(variables: Sequence[Term], guard: Term, body: Term) -> Term:
    """Wherever the guard holds, so does the body. With no variables, it is an implication."""
    if not variables and guard is TRUE:
        return body
    for index in reversed(variables or [fresh("_", guard.free | body.free)]):
        body, guard = node("ForAll", body, index, guard), TRUE
    return body


def as_proposition(relation: Relation) -> Term:
    left, op, right = relation
    if left.sort == PROPOSITION and op == ">" and right is ZERO:
        return left
    return node(_OPERATIONS[op], left, right)


def as_relation(proposition: Term) -> Relation:
    """For a claim. What is no comparison is said to be positive, and so true."""
    if proposition.sort != PROPOSITION:
        raise IllSorted(f"a {proposition.sort} is neither true nor false")
    if proposition.op in COMPARISONS:
        return Relation(proposition.args[0], COMPARISONS[proposition.op], proposition.args[1])
    return Relation(proposition, ">", ZERO)


def as_fact(relation: Relation) -> Fact:
    """As larger side minus smaller side. Arrays are equal if their distance is 0."""
    left, op, right = relation
    if not left.sort.is_scalar:
        proposition = as_proposition(relation)
        if not left.sort.is_array:
            return Fact(proposition, POSITIVE)
        return Fact(node("inner", left - right, left - right), SIGNS_OF[op])
    if op in ("<", "<="):
        return Fact(right - left, SIGNS_OF[op.replace("<", ">")])
    return Fact(left - right, SIGNS_OF[op])


def facts_of(proposition: Term) -> list[Fact]:
    """Facts that are all true exactly where the proposition holds."""
    facts = []
    for part in conjuncts(proposition):
        if part.op == "whole":
            facts.append(Fact(fractional_part(part.args[0]), NULL))
        elif part.op == "not" and part.args[0].op in COMPARISONS:
            term, signs = as_fact(as_relation(part.args[0]))
            facts.append(Fact(term, ANY_SIGN - signs))
        else:
            facts.append(as_fact(as_relation(part)))
    return facts


def free_variables(*terms: Term) -> list[Term]:
    """With their sorts, in the order of their names."""
    found: set[Term] = set()
    for term in set(terms):
        if term.op == "variable":
            found.add(term)
        elif term.free:
            found.update(each for each in free_variables(*term.args) if each.name in term.free)
    return sorted(found, key=lambda each: (each.name, each.sort))


def require_one_meaning(claim: Claim) -> None:
    """Two things that are written alike could have two values, which would refute x == x."""
    calls = [part for part in subterms(*claim.terms, under_binders=True) if part.op == "call"]
    meanings: dict[tuple[str, int], tuple[str, Sort]] = {}
    for part in [*free_variables(*claim.terms), *calls]:
        first = meanings.setdefault((part.name, len(part.args)), (part.op, part.sort))
        if first != (part.op, part.sort):
            raise IllSorted(f"{part.name} has two meanings")


def statement(claim: Claim, fixed: frozenset[str] = frozenset()) -> Term:
    """What a claim says, granted its premises, for all values of the variables that are not fixed.

    A variable of a premise is always fixed, since the premise may be false at other values.
    """
    fixed = fixed.union(*[premise.free for premise in claim.premises])
    body = conjunction(map(as_proposition, claim.links))
    given = [as_proposition(relation) for relation in claim.where]
    variables = free_variables(body, *given, *claim.premises)
    wholes = [node("whole", each) for each in variables if each.name in claim.integers]
    general = [each for each in variables if each.name not in fixed]
    return for_all(general, conjunction([*wholes, *given]), body)


def convergence(*terms: Term) -> list[Term]:
    """The hypotheses that each opaque mean, extremum, series and integral in the terms converges.

    They do not say that what stands under it has a value. That still has to be proved.
    """
    found: list[Term] = []
    for term in terms:
        if not term.opaque or term.op in ("convergent", "finite"):
            continue
        scope = OPERATIONS[term.op].scope
        found += convergence(*[arg for place, arg in enumerate(term.args) if place not in scope])
        if term.op in BINDERS:
            found += _convergence_under(term)
        if must_converge(term):
            found.append(node("convergent", term))
    return list(dict.fromkeys(found))


def _convergence_under(binder: Term) -> list[Term]:
    index = binder.args[1]
    if index.name in binder.free:
        index = fresh(index.name, binder.free, index.sort)
    renamed = with_index(binder, index)
    guard, under = guard_at(renamed, index), convergence(renamed.args[0])
    pairs = [(guard, each) for each in under]
    if 2 in OPERATIONS[binder.op].scope:
        pairs += [(TRUE, each) for each in convergence(guard)]
    return [
        node("ForAll", each, index, where) if index.name in each.free else each
        for where, each in pairs
    ]

"""What occurs in a formula: its sides, its opaque quantities, and the places that fit a pattern."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from pacproofs.kernel.binders import is_improper
from pacproofs.kernel.claims import Claim, Comparison, Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.operations import BINDERS, RANGE_BINDERS
from pacproofs.kernel.propositions import as_proposition, free_variables
from pacproofs.kernel.recurrences import proviso
from pacproofs.kernel.terms import Term, node, replace_everywhere, subterms
from pacproofs.notation.inspection import calls, sides, unquantified

_OPPOSITE: dict[Comparison, Comparison] = {
    **{"<": ">=", "<=": ">", ">": "<=", ">=": "<"},
    **{"==": "!=", "!=": "=="},
}
_MIRRORED: dict[Comparison, Comparison] = {
    **{"<": ">", "<=": ">=", ">": "<", ">=": "<="},
    **{"==": "==", "!=": "!="},
}


def quantities(relations: Iterable[Relation]) -> set[str]:
    return {term.name for term in calls(*sides(relations))}


def has_sum(*terms: Term) -> bool:
    """Whether there is a sum or a product over a range, at any depth."""
    return any(term.op in ("Sum", "Product") for term in subterms(*terms, under_binders=True))


def is_opaque(claim: Claim) -> bool:
    return bool(quantities(claim.links + claim.where))


def shared_setting(lemma: Claim, user: Claim, values: Mapping[str, Term]) -> list[Relation]:
    """The quantified hypotheses that both have, such as an algorithm's rule for all rounds.

    There are none if a citation gives one of their variables another value.
    """
    shared = [each for each in lemma.where if each.left.op == "ForAll" and each in user.where]
    shared = [each for each in shared if not is_convergence(each)]
    moved = {name for name, value in values.items() if (value.op, value.name) != ("variable", name)}
    return shared if all(each.free.isdisjoint(moved) for each in shared) else []


def is_convergence(hypothesis: Relation) -> bool:
    said = unquantified(as_proposition(hypothesis))
    return said.op == "convergent" and not is_improper(said.args[0])


def has_structure(claim: Claim) -> bool:
    """Whether it has arrays, means, extrema or quantifiers, and so may need no other step."""
    parts = subterms(*claim.terms, under_binders=True)
    tying = set(BINDERS).difference(RANGE_BINDERS)
    return any(part.sort.is_array or part.op in tying for part in parts)


def match(pattern: Term, term: Term, values: Mapping[str, Term]) -> dict[str, Term] | None:
    """`values`, extended so that they turn the pattern into the term as it is written."""
    found = dict(values)
    pairs = [(pattern, term)]
    while pairs:
        part, target = pairs.pop()
        if part.op == "variable":
            if target.sort.widest != part.sort or found.setdefault(part.name, target) is not target:
                return None
        elif not part.free or part.op in BINDERS:
            if part is not target:
                return None
            pairs += [(each, each) for each in free_variables(part)]
        elif (part.op, part.name, len(part.args)) == (target.op, target.name, len(target.args)):
            pairs += zip(part.args, target.args, strict=True)
        else:
            return None
    return found


def put(relation: Relation, images: dict[Term, Term]) -> Relation:
    left, op, right = relation
    return Relation(replace_everywhere(left, images), op, replace_everywhere(right, images))


def negation(relation: Relation) -> Relation:
    """True wherever the relation has a value and is false."""
    return relation._replace(op=_OPPOSITE[relation.op])


def mirrored(relation: Relation) -> Relation:
    return Relation(relation.right, _MIRRORED[relation.op], relation.left)


def has_values(terms: Iterable[Term]) -> tuple[Relation, ...]:
    """Relations that hold exactly where the terms have values. Evident ones are left out."""
    equations = (Relation(term, "==", term) for term in dict.fromkeys(terms))
    return tuple(need for equation in equations for need in proviso(equation))


def wholeness(terms: Iterable[Term], integers: frozenset[str]) -> tuple[Relation, ...]:
    """Relations that hold exactly where the terms are integers. Evident ones are left out."""
    scope = context((), integers)
    unsure = [term for term in terms if not scope.is_integer(scope.simplify(term))]
    return tuple(Relation(node("floor", term), "==", term) for term in unsure)

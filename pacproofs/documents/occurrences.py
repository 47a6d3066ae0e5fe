"""Finding the instances of a formula, and the opaque quantities in it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import Term, node, subterms, variable

_KEEP_INTEGERS = ("add", "sub", "mul", "neg", "abs", "min", "max")


def sides(relations: Iterable[Relation]) -> list[Term]:
    return [side for relation in relations for side in (relation.left, relation.right)]


def calls(*terms: Term) -> list[Term]:
    """Each application of an opaque quantity, in reading order."""
    return [term for term in subterms(*terms, under_binders=True) if term.op == "call"]


def quantities(relations: Iterable[Relation]) -> set[str]:
    return {term.name for term in calls(*sides(relations))}


def has_sum(*terms: Term) -> bool:
    """Whether there is a sum or a product over a range, at any depth."""
    return any(term.op in ("Sum", "Product") for term in subterms(*terms, under_binders=True))


def is_opaque(claim: Claim) -> bool:
    return bool(quantities(claim.links + claim.where))


def match(pattern: Term, term: Term, values: Mapping[str, Term]) -> dict[str, Term] | None:
    """`values`, extended so that they turn the pattern into the term as it is written."""
    found = dict(values)
    pairs = [(pattern, term)]
    while pairs:
        part, target = pairs.pop()
        if part.op == "variable":
            if found.setdefault(part.name, target) is not target:
                return None
        elif not part.free or part.op in RANGE_BINDERS:
            if part is not target:
                return None
            pairs += [(variable(name), variable(name)) for name in part.free]
        elif (part.op, part.name, len(part.args)) == (target.op, target.name, len(target.args)):
            pairs += zip(part.args, target.args, strict=True)
        else:
            return None
    return found


def is_integer(term: Term, integers: frozenset[str]) -> bool:
    """Whether the form of the term alone makes it an integer, wherever it has a value."""
    if term.op in ("number", "decimal"):
        return bool(term.value.q == 1)
    if term.op in _KEEP_INTEGERS:
        return all(is_integer(arg, integers) for arg in term.args)
    return term.op in ("floor", "ceil") or (term.op == "variable" and term.name in integers)


def wholeness(lemma: Claim, values: Mapping[str, Term], integers: frozenset[str]) -> list[Relation]:
    """What is left to show for the lemma's integer variables to get integer values."""
    put = [values[name] for name in sorted(lemma.integers.intersection(values))]
    return [Relation(node("floor", t), "==", t) for t in put if not is_integer(t, integers)]


def compose(first: Relation, second: Relation) -> Relation | None:
    """What two adjacent links of a chain give together, if anything."""
    if first.right is not second.left:
        return None
    ops = {first.op, second.op} - {"=="}
    if "!=" in ops and "==" not in (first.op, second.op):
        return None
    if len({op[0] for op in ops}) > 1:
        return None
    return Relation(first.left, min(ops, key=len, default="=="), second.right)


def composed(links: Sequence[Relation]) -> Relation | None:
    """What the links of a chain say of its two ends, if anything."""
    whole = links[0] if links else None
    for link in links[1:]:
        whole = whole and compose(whole, link)
    return whole

"""Sums and integrals whose index enters an opaque quantity."""

from __future__ import annotations

from pacproofs.audit.opaque import atoms
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ONE, ZERO, Term, node, number, substitute, subterms, with_args

LONGEST_UNROLLED = 12


def opaque_sums(*terms: Term) -> list[Term]:
    return [atom for atom in atoms(*terms) if atom.op in RANGE_BINDERS]


def is_finite(total: Term) -> bool:
    """Whether it has a value as soon as each of its terms has one."""
    return total.op != "Integral" and not any(map(infinite, total.args[2:]))


def index_range(total: Term, index: Term) -> tuple[Relation, ...]:
    low, high = total.args[2:]
    ends = [] if infinite(low) else [Relation(low, "<=", index)]
    return tuple(ends if infinite(high) else [*ends, Relation(index, "<=", high)])


def body_at(total: Term, index: Term) -> Term:
    return substitute(total.args[0], {total.args[1].name: index})


def unrolled(term: Term) -> Term:
    """With the short opaque sums and products between two numbers written out."""
    if not opaque_sums(term):
        return term
    if term.op in ("Sum", "Product"):
        low, high = map(_constant, term.args[2:])
        if low is not None and high is not None and high - low < LONGEST_UNROLLED:
            parts = [unrolled(body_at(term, number(k))) for k in range(low, high + 1)]
            op, neutral = ("add", ZERO) if term.op == "Sum" else ("mul", ONE)
            return node(op, *parts) if len(parts) > 1 else parts[0] if parts else neutral
    return term if term.op in RANGE_BINDERS else with_args(term, tuple(map(unrolled, term.args)))


def termwise(side: Term, like: Term, index: Term) -> Term | None:
    """A term whose sum over the range of `like` is `side`, if that is linear in such sums.

    The range must not be empty, since what stands outside the sums is spread over it.
    """
    low, high = like.args[2:]

    def alike(term: Term) -> bool:
        ranged = term.op == like.op != "Product" and term.args[2:] == like.args[2:]
        return ranged and (is_finite(term) or atoms(term) == [term])

    def summed(term: Term) -> bool:
        return bool(opaque_sums(term)) or any(map(alike, subterms(term)))

    if not summed(side):
        if side is ZERO:
            return ZERO
        if infinite(low) or infinite(high):
            return None
        return side / (high - low + 1 if like.op == "Sum" else high - low)
    if side.op in RANGE_BINDERS:
        return body_at(side, index) if alike(side) else None
    linear = [summed(arg) for arg in side.args]
    if side.op in ("add", "sub", "neg"):
        linear = [True] * len(side.args)
    elif sum(linear) > 1 or not (side.op == "mul" or (side.op == "div" and linear[0])):
        return None
    pairs = zip(side.args, linear, strict=True)
    parts = [termwise(arg, like, index) if inside else arg for arg, inside in pairs]
    kept = tuple(part for part in parts if part is not None)
    return with_args(side, kept) if len(kept) == len(parts) else None


def when_empty(claim: Claim, like: Term) -> Claim:
    """The claim, where the sums over the range of `like` have no terms."""
    ends = like.args[2:]

    def emptied(term: Term) -> Term:
        if term.op in RANGE_BINDERS:
            return ZERO if term.op == "Sum" and term.args[2:] == ends else term
        return with_args(term, tuple(map(emptied, term.args))) if term.args else term

    links = tuple(Relation(emptied(left), op, emptied(right)) for left, op, right in claim.links)
    return Claim(links, (*claim.where, Relation(ends[0], ">", ends[1])), claim.integers)


def _constant(term: Term) -> int | None:
    if term.op == "number":
        return int(term.value.p) if term.value.q == 1 else None
    values = [value for value in map(_constant, term.args) if value is not None]
    if len(values) < len(term.args) or term.op not in ("add", "sub", "neg"):
        return None
    return sum(values) if term.op == "add" else sum(values[:-1]) - values[-1]

"""What a formula needs in order to have a value, as propositions that a reader would state."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import summands
from pacproofs.kernel.binders import body_at, guard_at, must_converge
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.definedness import requirements
from pacproofs.kernel.operations import BINDERS, OPERATIONS
from pacproofs.kernel.propositions import as_proposition
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ZERO, Term, fresh, node, subterms
from pacproofs.notation.comparisons import COMPARISONS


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
        ends = [end for end in term.args[2:] if not infinite(end)]
        yield from (node("whole", each) for end in ends for each in _to_be_whole(end))
    if term.op == "pow" and not term.args[1].free and not term.args[1].opaque:
        term = node("pow", term.args[0], context().simplify(term.args[1]))
    facts = [need.fact for need in requirements(term) if not need.given]
    if term.op == "pow" and (term.args[1].free or term.args[1].opaque):
        facts = [requirements(node("log", term.args[0]))[0].fact]
    for margin, signs in facts:
        possible = context().sign(context().simplify(margin))
        if possible & signs and possible & ~signs:
            yield as_proposition(Relation(margin, COMPARISONS[signs], ZERO))


def _to_be_whole(end: Term) -> list[Term]:
    """For an end such as n - 1 that is n, as a reader would put it."""
    simple = context().simplify(end)
    if context().is_integer(simple):
        return []
    moving = [part for part in summands(simple) if not context().is_integer(part)]
    return moving if len(moving) == 1 and moving[0].op in ("variable", "call") else [end]


def _values_under(binder: Term) -> list[Term]:
    if binder.op == "Integral":
        return []
    index = binder.args[1]
    if index.name in binder.free:
        index = fresh(index.name, binder.free, index.sort)
    body, guard = body_at(binder, index), guard_at(binder, index)
    return [
        node("ForAll", need, index, guard) if index.name in need.free else need
        for need in having_values(body)
    ]

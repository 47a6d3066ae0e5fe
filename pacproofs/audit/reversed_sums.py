"""sympy's sums and products, where the upper end may lie below the lower.

We take such a range to be empty. sympy follows Karr: the sum from a down to b is minus the sum from
b + 1 to a - 1, and the product is the inverse. The two agree as long as b >= a - 1, so a claim that
was written in sympy has one meaning if its hypotheses give that.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pacproofs.audit.posing import GLANCE, Setting
from pacproofs.documents.model import Quantity
from pacproofs.documents.occurrences import has_sum, has_values
from pacproofs.kernel.binders import body_at
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import Term, fresh, node, subterms
from pacproofs.kernel.theorems import truth
from pacproofs.notation.printing import plain
from pacproofs.numeric.exact_constants import tidy
from pacproofs.outcome import Verdict


def missing_range(claim: Claim, quantities: Mapping[str, Quantity] | None = None) -> str:
    """The request for a hypothesis, if a sum or a product may be reversed at an allowed point."""
    setting = Setting((), quantities or {})
    parts = subterms(*claim.terms, under_binders=True)
    taken = claim.integers.union(part.name for part in parts if part.op == "variable")
    # A hypothesis with a sum says which points are allowed only once it has one meaning itself.
    with_sums = [r for r in claim.where if has_sum(r.left, r.right)]
    known = replace(claim, where=tuple(r for r in claim.where if r not in with_sums))
    for relation in (*with_sums, *claim.links):
        for total, scope in _ranges((relation.left, relation.right), known, taken):
            if not _is_in_order(total, scope, setting):
                return _request(total)
        if relation in with_sums:
            known = replace(known, where=(*known.where, relation))
    return ""


def _ranges(
    terms: tuple[Term, ...], scope: Claim, taken: frozenset[str]
) -> Iterator[tuple[Term, Claim]]:
    """Each sum and product, with the hypotheses that hold there. It follows those it rests on."""
    binders = [part for part in subterms(*terms) if part.op in RANGE_BINDERS and has_sum(part)]
    for binder in sorted(binders, key=lambda term: term.size):
        if binder.op != "Integral":
            yield binder, scope
        index = binder.args[1]
        if any(index.name in need.free for need in scope.where) or index.name in _ends(binder):
            index = fresh(index.name, taken)
        whole = scope.integers - index.free
        whole |= frozenset() if binder.op == "Integral" else index.free
        inside = Claim(scope.links, scope.where + _index_range(binder, index), whole)
        yield from _ranges((body_at(binder, index),), inside, taken | index.free)


def _ends(binder: Term) -> frozenset[str]:
    return binder.args[2].free | binder.args[3].free


def _index_range(binder: Term, index: Term) -> tuple[Relation, ...]:
    low, high = binder.args[2:]
    if infinite(low) > 0 or infinite(high) < 0:
        low, high = high, low
    elif binder.op == "Integral" and not (infinite(low) or infinite(high)):
        low, high = node("min", low, high), node("max", low, high)
    pairs = ((low, index), (index, high))
    return tuple(Relation(a, "<=", b) for a, b in pairs if not (infinite(a) or infinite(b)))


def _is_in_order(total: Term, scope: Claim, setting: Setting) -> bool:
    low, high = total.args[2:]
    if infinite(low) or infinite(high):
        return infinite(low) <= 0 <= infinite(high)
    # Where an end has no value, the sum has none under either meaning.
    needed = Claim((_order(total),), scope.where + has_values([low, high]), scope.integers)
    if truth(needed)[-1].is_evident():
        return True
    return setting.argue(needed, GLANCE).verdict in (Verdict.PROVED, Verdict.VACUOUS)


def _order(total: Term) -> Relation:
    low, high = total.args[2:]
    return Relation(high, ">=", tidy(low - 1))


def _request(total: Term) -> str:
    is_finite = not any(map(infinite, total.args[2:]))
    advice = f"give hypotheses that imply {plain(_order(total))}" if is_finite else "swap its ends"
    return (
        f"the range of {plain(total)} may be reversed, and sympy does not take such a range to be "
        f"empty: {advice}"
    )

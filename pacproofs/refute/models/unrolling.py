"""Recurrences, cut down to their first terms. No finite table meets one for all indices.

A sequence that is given from its earlier terms can always be continued. So a model of the first
terms is as good as one of all, for a claim that reads no later ones.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from pacproofs.kernel.claims import Claim
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.propositions import as_proposition, conjunction
from pacproofs.kernel.terms import ZERO, Term, node, number, subterms
from pacproofs.refute.models.givens import shifted_variable
from pacproofs.refute.models.symbols import names_in

LAST_TERM = 3
_UNBOUNDED = ("ForAll", "Exists", "Sup", "Inf", "SumOver", "Integral")


def unrolled(claim: Claim) -> Claim | None:
    """With small indices only. None if it has no recurrence, or may need all the terms of one."""
    heads = {each: head for each in claim.premises if (head := _next_term(each))}
    sequences = {head.name for head, _ in heads.values()}
    others = [each for each in claim.premises if each not in heads]
    link = as_proposition(claim.links[0])
    general = [each for each in others if _is_unbounded(each) and _body(each).op != "eq"]
    if not heads or len(sequences) < len(heads) or _is_unbounded(link):
        return None
    if any(names_in(each) & sequences for each in general):
        return None
    fixed, reach = [], 0.0
    for proposition in (link, *others):
        indices = list(_indices(proposition))
        fixed += [each for each in indices if each.free <= proposition.free]
        bound = [each for each in indices if not each.free <= proposition.free]
        reach += max(map(_shift, bound), default=0)
    if reach >= LAST_TERM:
        return None
    early = [part for each in fixed for part in _up_to(each, LAST_TERM - int(reach))]
    cut = [_cut(each, heads[each][1]) if each in heads else each for each in claim.premises]
    integers = claim.integers.union(filter(None, (shifted_variable(each)[0] for each in fixed)))
    return replace(claim, integers=integers, premises=tuple(dict.fromkeys((*cut, *early))))


def _body(premise: Term) -> Term:
    return _body(premise.args[0]) if premise.op == "ForAll" else premise


def _is_unbounded(proposition: Term) -> bool:
    return any(part.op in _UNBOUNDED for part in subterms(proposition, under_binders=True))


def _next_term(premise: Term) -> tuple[Term, str] | None:
    """The x_{t+1} that it gives or bounds by a formula in x_t, and the name t."""
    body = _body(premise)
    head = body.args[0] if body.op in ("eq", "le", "ge") else ZERO
    if head.op != "call" or head.name not in names_in(body.args[1]):
        return None
    if any(_shift(each) for each in _indices(body.args[1]) if not each.free <= premise.free):
        return None
    shifts = map(shifted_variable, head.args)
    return next(((head, t) for t, shift in shifts if shift == 1 and t not in premise.free), None)


def _indices(proposition: Term) -> Iterator[Term]:
    """The numbers at which its functions are taken, and the ends of its sums."""
    for part in subterms(proposition, under_binders=True):
        if part.op == "call":
            yield from (arg for arg in part.args if arg.sort.is_scalar)
        elif part.op in RANGE_BINDERS:
            yield from part.args[2:]


def _shift(index: Term) -> float:
    """How far ahead of a bound variable it reads. One that reads back may pass the first term."""
    name, shift = shifted_variable(index)
    return shift if name and shift >= 0 else inf


def _up_to(index: Term, last: int) -> list[Term]:
    return [node("whole", index), node("le", ZERO, index), node("le", index, number(last))]


def _cut(premise: Term, name: str) -> Term:
    """A bound on the next term is met by attaining it."""
    if premise.op != "ForAll":
        return node("eq", *premise.args)
    body, index, guard = premise.args
    rounds = _up_to(index, LAST_TERM - 1) if index.name == name else []
    return node("ForAll", _cut(body, name), index, conjunction([guard, *rounds]))

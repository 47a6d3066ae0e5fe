"""A formula from another part of the text, with its letters read as a step reads them.

Where f is also passed to something, f(x) is the value of an unknown f at x. Where X stands under a
mean, it is a function of the outcome. Elsewhere the same letters give other terms.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.sorts import Sort
from pacproofs.kernel.terms import Refused, Term, call, subterms, variable, with_args
from pacproofs.manuscript.names import has_carrier, name_of
from pacproofs.notation.concepts import CHANCE, IS_OUTCOME, OUTCOME, surely
from pacproofs.notation.convexity import GRADIENT


class Written(NamedTuple):
    """What shows in print of a variable, or of a value of a function or a sequence."""

    letter: str
    form: str
    arity: int


class Spelling(NamedTuple):
    """How it was made a term."""

    name: str
    carrier: tuple[Term, ...]
    is_random: bool
    sort: Sort


def _parts(symbol: Term) -> tuple[Written, Spelling, tuple[Term, ...]]:
    is_random = symbol.args[-1:] == (OUTCOME,)
    arguments = symbol.args[: len(symbol.args) - is_random]
    carrier = arguments[:1] if has_carrier(symbol) else ()
    arguments, letter = arguments[len(carrier) :], name_of(symbol)
    bare = symbol.name.removeprefix(GRADIENT)
    form = bare.removeprefix("apply" if carrier else letter)
    form = "_" if bare == f"entry{len(arguments)}" else form
    written = Written(letter, GRADIENT * (bare != symbol.name) + form, len(arguments))
    return written, Spelling(symbol.name, carrier, is_random, symbol.sort.widest), arguments


def _is_symbol(part: Term, whole: Term) -> bool:
    """A function that the formula binds, or that has indices of its own, is left as it is."""
    if part.op == "call" and has_carrier(part):
        return part.args[0].op == "variable" and part.args[0].name in whole.free
    is_free = part.op == "variable" and part.name in whole.free
    return (is_free or part.op == "call") and part not in (OUTCOME, CHANCE)


@lru_cache(CACHE_SIZE)
def spellings(term: Term) -> Mapping[Written, Spelling]:
    symbols = [part for part in subterms(term, under_binders=True) if _is_symbol(part, term)]
    return {written: spelling for written, spelling, _ in map(_parts, symbols)}


def respelled(proposition: Term, wanted: Mapping[Written, Spelling]) -> Term | None:
    """The same, if nothing differs. None if it makes no sense with these letters."""
    own = spellings(proposition)
    changes = {key: wanted[key] for key in own if wanted.get(key, own[key]) != own[key]}
    if not changes:
        return proposition
    parts = list(subterms(proposition, under_binders=True))
    bound = {part.args[1].name for part in parts if part.op[0].isupper()}
    if any(key.letter in bound for key in changes):
        return None
    has_means = any(part.op == "Mean" for part in parts)
    if has_means and any(new.is_random != own[key].is_random for key, new in changes.items()):
        return None  # what varies under a mean decides what the formula says
    is_sure = proposition.op == "ForAll" and proposition.args[1:] == (OUTCOME, IS_OUTCOME)
    try:
        body = _rebuilt(proposition.args[0] if is_sure else proposition, proposition, changes)
    except Refused:
        return None
    return surely(body) if is_sure else body


def _rebuilt(part: Term, whole: Term, changes: Mapping[Written, Spelling]) -> Term:
    if _is_symbol(part, whole):
        written, _, arguments = _parts(part)
        if new := changes.get(written):
            values = [_rebuilt(each, whole, changes) for each in arguments]
            values = [*new.carrier, *values, *[OUTCOME] * new.is_random]
            return (
                call(new.name, *values, sort=new.sort) if values else variable(new.name, new.sort)
            )
    if not part.args:
        return part
    return with_args(part, tuple(_rebuilt(each, whole, changes) for each in part.args))

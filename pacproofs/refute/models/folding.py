"""Working out the constant parts of a term about numbers, propositions included."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache

from flint import fmpq

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.entries import is_total
from pacproofs.kernel.models import FALSEHOOD
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import ONE, ZERO, Term, node, number, with_args
from pacproofs.numeric.arithmetic import NoValue, Valuation
from pacproofs.numeric.compiled import formula

_NEUTRAL = {"add": ZERO, "mul": ONE, "and": TRUE, "or": FALSEHOOD}
_ABSORBING = {"mul": ZERO, "and": FALSEHOOD, "or": TRUE}


@lru_cache(CACHE_SIZE)
def folded(term: Term) -> Term:
    if term.op == "decimal":
        return number(term.value)
    if not term.free and term.args and (value := _constant(term)):
        return value
    if not term.args or term.op in BINDERS:
        return term
    args = [folded(arg) for arg in term.args]
    if term.op == "piecewise" and args[0] in (TRUE, FALSEHOOD):
        return args[1] if args[0] is TRUE else args[2]
    if term.op not in _NEUTRAL:
        return with_args(term, tuple(args))
    if _ABSORBING.get(term.op) in args and all(map(is_total, args)):
        return _ABSORBING[term.op]
    kept = [arg for arg in args if arg is not _NEUTRAL[term.op]] or [_NEUTRAL[term.op]]
    return kept[0] if len(kept) == 1 and kept[0].sort == term.sort else node(term.op, *kept)


def _constant(term: Term) -> Term | None:
    with suppress(NoValue):
        value = formula(term)(Valuation())
        if term.sort == PROPOSITION:
            return TRUE if value == 1 else FALSEHOOD
        if isinstance(value, fmpq) and value.height_bits() < 200:
            return number(value)
    return None

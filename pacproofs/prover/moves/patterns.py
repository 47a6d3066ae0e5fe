"""Values for bound variables that turn the functions of a pattern into those of a goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pacproofs.kernel.algebra import add, negate, subtract
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.terms import Term
from pacproofs.prover.moves.scope import calls


def values_for(
    where: Context, unknown: Term, pattern: Term, targets: Sequence[Term], known: frozenset[str]
) -> list[Term]:
    """Each makes an argument in the pattern one in a target, and has only `known` variables."""
    found = [
        value
        for ours in calls(pattern)
        if unknown.name in ours.free
        for target in targets
        for theirs in calls(target)
        if (ours.op, ours.name, len(ours.args)) == (theirs.op, theirs.name, len(theirs.args))
        for pair in zip(ours.args, theirs.args, strict=True)
        for value in _solutions(where, unknown, *pair)
    ]
    return [value for value in dict.fromkeys(found) if value.free <= known]


def _solutions(where: Context, unknown: Term, pattern: Term, target: Term) -> Iterator[Term]:
    """The pattern is the unknown; or, for a number, a constant plus or minus it."""
    if unknown.name not in pattern.free or target.sort.widest != unknown.sort:
        return
    if pattern is unknown:
        yield target
    elif pattern.sort.is_scalar and unknown.sort.is_scalar:
        pattern = where.simplify(pattern)
        if unknown.name not in (offset := subtract(pattern, unknown)).free:
            yield subtract(target, offset)
        elif unknown.name not in (offset := add(pattern, unknown)).free:
            yield add(offset, negate(target))

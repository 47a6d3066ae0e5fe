"""What is lost by taking atoms for independent variables."""

from __future__ import annotations

from functools import lru_cache

from pacproofs.kernel.algebra import CACHE_SIZE, coefficient, exponent, summands
from pacproofs.kernel.terms import Term, node


def is_faithful(*terms: Term) -> bool:
    """Whether equations are all that ties the atoms, as for x and sqrt(x), but not x and log(x)."""
    names = [name for kind in frozenset().union(*map(_kinds, terms)) for name in kind.free]
    return len(names) == len(set(names))


@lru_cache(CACHE_SIZE)
def _kinds(term: Term) -> frozenset[Term]:
    """One representative of each family of atoms that the normal form relates."""
    if not term.free:
        return frozenset()
    if term.op in ("add", "mul") or exponent(term)[0] is not term:
        return frozenset().union(*map(_kinds, term.args))
    if term.op in ("exp", "sin", "cos"):
        shapes = [coefficient(part)[1] for part in summands(term.args[0])]
        return frozenset(node("exp" if term.op == "exp" else "sin", shape) for shape in shapes)
    return frozenset([term])

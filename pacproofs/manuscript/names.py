"""The names by which facts are looked up. A sequence or a function goes by its letter."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.propositions import free_variables
from pacproofs.kernel.sorts import REAL
from pacproofs.kernel.terms import Term, substitute, subterms, variable
from pacproofs.notation.concepts import CHANCE, OUTCOME
from pacproofs.notation.convexity import GRADIENT
from pacproofs.notation.names import TYPED_WORDS, is_reserved

_OF_ITS_FIRST_ARGUMENT = ("apply", "entry")
"""A function that is a value too, and an entry of an array, are named by that value."""
_PLACE = variable("place")
_CONVERSION = re.compile(r"as_set|as_distribution|value(_of|_\d+_of_\d+)?")
"""The functions that the notation brings in, and that no author has named."""


def spelled(stem: str) -> str:
    """As a variable with this stem is named."""
    return stem + "_" * (is_reserved(stem) or stem in TYPED_WORDS)


def has_carrier(term: Term) -> bool:
    """Whether its first argument is the function or the array of which it is a value."""
    return term.name.removeprefix(GRADIENT).startswith(_OF_ITS_FIRST_ARGUMENT) and bool(term.args)


def name_of(term: Term) -> str:
    """Of a variable or a value of a function. Any other term has none."""
    if term.op != "call":
        return term.name
    if has_carrier(term):
        return name_of(term.args[0])
    return spelled(re.sub(r"_(at\d*)?$", "", term.name.removeprefix(GRADIENT)))


@lru_cache(CACHE_SIZE)
def names_of(term: Term) -> frozenset[str]:
    """Of its free variables and its functions."""
    calls = [p for p in subterms(term, under_binders=True) if p.op == "call" and p is not CHANCE]
    named = [c for c in calls if not has_carrier(c) and not _CONVERSION.fullmatch(c.name)]
    return term.free.union(map(name_of, named)) - {OUTCOME.name}


def arguments_in(term: Term) -> frozenset[str]:
    """Its free variables that some function, sum or mean in it depends on."""
    parts = subterms(term, under_binders=True)
    unknowns = [part for part in parts if part.op in ("call", *BINDERS) and part.op != "ForAll"]
    return term.free & frozenset().union(*(part.free for part in unknowns))


def parameters_in(left: Term, indices: Sequence[Term]) -> tuple[Term, ...]:
    """Those of the left side of a definition: the variables that it is applied to, and indices."""
    arguments = left.args[has_carrier(left) :] if left.op == "call" else ()
    found = [each for each in arguments if each.op == "variable"]
    found += [each for each in indices if any(each.name in arg.free for arg in arguments)]
    return tuple(each for each in dict.fromkeys(found) if each is not OUTCOME)


def head_of(term: Term) -> tuple[str, bool]:
    """The variable x and the sequence x_t have one name, and different heads."""
    return name_of(term), term.op == "call" and bool(set(term.args) - {OUTCOME})


def shape_of(left: Term) -> tuple[str, tuple[Term, ...]]:
    """Two definitions are rivals if their left sides differ only in the names of variables."""
    places = tuple(substitute(arg, dict.fromkeys(_scalars_in(arg), _PLACE)) for arg in left.args)
    return name_of(left), tuple(_PLACE if arg.op == "variable" else arg for arg in places)


def _scalars_in(term: Term) -> list[str]:
    return [each.name for each in free_variables(term) if each.sort == REAL]


def is_plain_letter(term: Term | None) -> bool:
    return term is not None and term.op == "variable" and not term.name[-1].isdigit()


def fixes_a_random_value(definition: Term) -> bool:
    """Whether it sets a name that is not random to a random value, which makes that constant."""
    while definition.op == "ForAll":
        definition = definition.args[0]
    if definition.op != "eq":
        return False
    name, value = definition.args
    return name.op in ("variable", "call") and OUTCOME.name in value.free - name.free


def is_notation(left: Term | None, names: frozenset[str]) -> bool:
    """Whether a definition, with this left side and these names, may be meant for the whole paper.

    A special value is not, and nor is a meaning of a letter such as x or f, which is used again.
    """
    if left is None:
        return False
    is_sequence = left.name.endswith("_") and bool(left.args)
    is_common = len(name_of(left)) == 1 and name_of(left).islower() and not is_sequence
    return not is_common and (len(names) > 1 or any(arg.free for arg in left.args))

"""All that is discrete in a model: its sizes, the ends of its ranges, the form of its functions."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from flint import fmpq

from pacproofs.kernel.claims import Claim
from pacproofs.kernel.models import LARGEST_SIZE
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, SET
from pacproofs.kernel.terms import Term, number
from pacproofs.kernel.theorems import arithmetic_part
from pacproofs.refute.models.symbols import Definition, Symbols, names_in
from pacproofs.refute.space import Sample, Space

_SCALES = (1, 2, 2, 3, 2, 3, 2, 4)
"""A false claim about k means fails on k + 1 outcomes, and one about k vectors in dimension k."""
_PLAIN_ROUNDS = 2


class Layout(NamedTuple):
    scale: int
    sizes: dict[str, int]
    fixed: dict[str, Term]
    """The values of the discrete variables."""
    degree: int
    """Of the functions on a continuum. With 0 they are step functions."""
    definitions: dict[str, Definition]
    seed: int | None
    """For the other discrete choices. With None, sets are full and distributions uniform."""


def layouts(symbols: Symbols) -> Iterator[Layout]:
    """Without end, the simplest first."""
    forms = _forms(symbols)
    plain = arithmetic_part(symbols.claim)
    space = Space(Claim((), plain.where, plain.integers))
    for turn in count():
        scale = _SCALES[turn % len(_SCALES)]
        seed = None if turn < _PLAIN_ROUNDS else turn
        sizes, fixed = _sizes(symbols, scale, seed), _fixed(symbols, space, scale, seed)
        for degree, definitions in forms:
            yield Layout(scale, sizes, fixed, degree, definitions, seed)


def _forms(symbols: Symbols) -> list[tuple[int, dict[str, Definition]]]:
    """A bound on a function may be met by making it an equation."""
    equations = [each for each in symbols.definitions if each.is_equation]
    defined = _acyclic(equations)
    tight = _acyclic([*equations, *symbols.definitions])
    forms = [(0, defined)]
    if any(name not in defined for name, _ in symbols.continuous):
        forms += [(2, defined), (1, defined)]
    return forms if tight == defined else [*forms, (0, tight)]


def _acyclic(definitions: list[Definition]) -> dict[str, Definition]:
    """The first definition of each function, unless that would close a circle."""
    chosen: dict[str, Definition] = {}
    for definition in definitions:
        needed = names_in(definition.formula) | names_in(definition.guard)
        for _ in chosen:
            known = [chosen[name] for name in needed if name in chosen]
            needed = needed.union(*[names_in(each.hypothesis) for each in known])
            needed = needed.union(*[names_in(each.formula) for each in known])
        if definition.head.name not in needed:
            chosen.setdefault(definition.head.name, definition)
    return chosen


def _sizes(symbols: Symbols, scale: int, seed: int | None) -> dict[str, int]:
    random = Random(seed or 0)
    names = sorted(name for name in symbols.dimensions if not name.isdigit())
    sizes = {name: scale if seed is None else random.randint(1, min(scale, 3)) for name in names}
    sizes[ELEMENT.kind] = scale
    for sort in (SET, DISTRIBUTION):
        if named := sum(each.sort == sort for each in symbols.tabled.values()):
            sizes[sort.kind] = min(named, LARGEST_SIZE)
    return sizes


def _fixed(symbols: Symbols, space: Space, scale: int, seed: int | None) -> dict[str, Term]:
    """Small whole numbers, or the nearest that the plain hypotheses allow."""
    random = Random(seed or 0)
    names = [name for name in symbols.numbers if name in symbols.discrete]
    wanted = {name: fmpq(scale if seed is None else random.randint(1, scale)) for name in names}
    if not wanted.keys().isdisjoint(space.order):
        order = tuple(sorted(space.order, key=lambda name: name not in wanted))
        for each in (order, space.order):
            trial = space.probe(Sample(each, wanted), ())
            if trial.allowed:
                found = {name: trial.values.get(name, wanted[name]) for name in names}
                wanted |= {name: x for name, x in found.items() if isinstance(x, fmpq)}
                break
    return {name: number(value) for name, value in wanted.items()}

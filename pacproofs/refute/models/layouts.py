"""All that is discrete in a model: its sizes, the ends of its ranges, the form of its functions."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Literal, NamedTuple

from flint import fmpq

from pacproofs.kernel.claims import Claim
from pacproofs.kernel.models import LARGEST_SIZE
from pacproofs.kernel.propositions import as_relation
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, SET
from pacproofs.kernel.terms import Term, number
from pacproofs.notation.convexity import GRADIENT
from pacproofs.numeric.space import Sample, Space
from pacproofs.refute.models.symbols import DefiningFormula, Symbols, names_in

_SCALES = (1, 2, 2, 3, 2, 3, 2, 4)
"""A false claim about k means fails on k + 1 outcomes, and one about k vectors in dimension k."""
_PLAIN_ROUNDS = 2
_LONGEST_TABLE = 8
"""Where the hypotheses ask for more terms, constant sequences are tried first."""

Form = Literal["constant", "steps", "spikes", "affine", "quadratic", "cone"]
"""Spikes are constant but at the arguments that the claim names. A cone is c*|x| + d."""
_FORMS: tuple[Form, ...] = ("steps", "spikes", "constant", "quadratic", "affine", "cone")


class Layout(NamedTuple):
    scale: int
    sizes: dict[str, int]
    fixed: dict[str, Term]
    """The values of the discrete variables."""
    form: Form
    """Of the functions on a continuum."""
    definitions: dict[str, DefiningFormula]
    seed: int | None
    """For the other discrete choices. With None, sets are full and distributions uniform."""


def layouts(symbols: Symbols) -> Iterator[Layout]:
    """Without end, the simplest first."""
    forms = _forms(symbols)
    constant: tuple[Form, dict[str, DefiningFormula]] = ("constant", forms[0][1])
    plain = tuple(each for each in map(as_relation, symbols.hypotheses) if not each.opaque)
    space = Space(Claim((), plain, symbols.claim.integers))
    for turn in count():
        scale = _SCALES[turn % len(_SCALES)]
        seed = None if turn < _PLAIN_ROUNDS else turn
        sizes, fixed = _sizes(symbols, scale, seed), _fixed(symbols, space, scale, seed)
        is_long = any(value.value > _LONGEST_TABLE for value in fixed.values())
        for form, definitions in [constant] * is_long + forms:
            yield Layout(scale, sizes, fixed, form, definitions, seed)


def _forms(symbols: Symbols) -> list[tuple[Form, dict[str, DefiningFormula]]]:
    """A bound on a function may be met by making it an equation."""
    equations = [each for each in symbols.definitions if each.is_equation]
    defined = _acyclic(equations)
    tight = _acyclic([*equations, *symbols.definitions])
    free = {name.removeprefix(GRADIENT) for name, _ in symbols.continuous} - defined.keys()
    is_general = any(each.op == "ForAll" for each in symbols.hypotheses)
    kinds = _FORMS if free else _FORMS[: 2 if is_general and symbols.real_arguments else 1]
    if free and all(GRADIENT + name in symbols.tabled for name in free):
        kinds = ("quadratic", "affine")
    forms: list[tuple[Form, dict[str, DefiningFormula]]] = [(kind, defined) for kind in kinds]
    return forms if tight == defined else [*forms, ("steps", tight)]


def _acyclic(definitions: list[DefiningFormula]) -> dict[str, DefiningFormula]:
    """The first definition of each function, unless that would close a circle."""
    chosen: dict[str, DefiningFormula] = {}
    for definition in definitions:
        needed = _needed(definition)
        for _ in chosen:
            known = [chosen[name] for name in needed if name in chosen]
            needed = needed.union(*[_needed(each) for each in known])
        if definition.head.name not in needed:
            chosen.setdefault(definition.head.name, definition)
    return chosen


def _needed(definition: DefiningFormula) -> frozenset[str]:
    return names_in(definition.formula) | names_in(definition.guard)


def _up_to(scale: int, seed: int | None, random: Random) -> int:
    """Mostly large, since the first layout has had all that 1 can show."""
    return scale if seed is None else max(random.randint(1, scale), random.randint(1, scale))


def _sizes(symbols: Symbols, scale: int, seed: int | None) -> dict[str, int]:
    random = Random(seed or 0)
    names = sorted(name for name in symbols.dimensions if not name.isdigit())
    sizes = {name: min(_up_to(scale, seed, random), 3) for name in names}
    sizes[ELEMENT.kind] = min(2**scale, LARGEST_SIZE) if symbols.has_coins else scale
    for sort in (SET, DISTRIBUTION):
        if named := sum(each.sort == sort for each in symbols.tabled.values()):
            sizes[sort.kind] = 1 if (sort, scale) == (SET, 1) else min(named, LARGEST_SIZE)
    if "disintegrates" in symbols.operations:
        sizes[DISTRIBUTION.kind] = 1  # conditioning tells nothing
    return sizes


def _fixed(symbols: Symbols, space: Space, scale: int, seed: int | None) -> dict[str, Term]:
    """Small whole numbers, or the nearest that the plain hypotheses allow."""
    random = Random(seed or 0)
    names = [name for name in symbols.numbers if name in symbols.discrete]
    wanted = {name: fmpq(_up_to(scale, seed, random)) for name in names}
    if not wanted.keys().isdisjoint(space.order):
        order = tuple(sorted(space.order, key=lambda name: name not in wanted))
        for each in (order, space.order):
            trial = space.probe(Sample(each, wanted), ())
            if trial.allowed:
                found = {name: trial.values.get(name, wanted[name]) for name in names}
                wanted |= {name: x for name, x in found.items() if isinstance(x, fmpq)}
                break
    return {name: number(value) for name, value in wanted.items()}

"""The functions of a model, as formulas in their arguments and in *cells*, which are numbers.

A step function has one cell for each of its arguments. A polynomial has one for each coefficient.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import islice

from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import context
from pacproofs.kernel.entries import Entries, is_total, needing
from pacproofs.kernel.models import MASS, Interpretation, Model
from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.sorts import PROPOSITION, REAL, Sort
from pacproofs.kernel.terms import ZERO, Refused, Term, node, substitute, variable
from pacproofs.notation.convexity import GRADIENT
from pacproofs.refute.models.folding import folded
from pacproofs.refute.models.layouts import Form, Layout
from pacproofs.refute.models.symbols import DefiningFormula, Symbols, needs_table, table_name

Column = tuple[str, int, int]
"""The cells of one function, one entry of its value, and one monomial."""


class Functions(Interpretation, ABC):
    """The kernel's interpretation, with these formulas in place of a model's tables."""

    def __init__(self, symbols: Symbols, layout: Layout) -> None:
        super().__init__(Model(tuple(layout.sizes.items())), frozenset(symbols.numbers))
        self.symbols, self.layout = symbols, layout
        self.point = {name: (value,) for name, value in layout.fixed.items()}

    @abstractmethod
    def cell(self, column: Column, key: Sequence[Term], sort: Sort) -> Term: ...

    def mass(self, outcome: Term, law: Term) -> Term:
        return self.cell((MASS, 0, 0), (outcome, law), REAL)

    def width(self, sort: Sort) -> int:
        rows, columns = self.shape(sort)
        return rows * columns

    def form(self, term: Term, place: int) -> Form:
        """Of a function in one of its arguments. One that has a gradient is differentiable."""
        if self.layout.form == "constant" and not term.args[place].sort.is_abstract:
            return "constant"
        if term.sort != REAL and not term.sort.is_array:
            return "steps"
        gradient = self.symbols.tabled.get(GRADIENT + term.name)
        if gradient is not None and place == _differentiated(gradient):
            return "affine" if self.layout.form == "affine" else "quadratic"
        is_tabled = (
            self.layout.form == "spikes" or (term.name, place) not in self.symbols.continuous
        )
        return "steps" if is_tabled else self.layout.form

    def _checked(self, found: Entries, sort: Sort) -> Entries:
        if len(found) != self.width(sort):
            raise Refused("one name is used for values of different shapes")
        return found

    def _function(self, term: Term, arguments: Sequence[Term]) -> Entries:
        if term.op == "member" and not needs_table(term):
            return super()._function(term, arguments)
        rest = iter(arguments)
        parts = [tuple(islice(rest, self.width(arg.sort))) for arg in term.args]
        found = self._checked(self.value(term, parts), term.sort)
        if term.sort == PROPOSITION and found[0].sort != PROPOSITION:
            return (node("gt", found[0], ZERO),)
        if term.sort == REAL:
            return (needing(found[0], [folded(each) for each in arguments]),)
        return found

    def value(self, term: Term, parts: list[Entries]) -> Entries:
        """Of the function that the term calls, at arguments with these entries."""
        self._check_shape(term, self.symbols.tabled.get(table_name(term), term))
        if definition := self.layout.definitions.get(term.name):
            self._check_shape(term, definition.head)
            return self._defined(definition, parts)
        if primitive := self.symbols.primitive(term.name):
            return self._gradient(primitive, _differentiated(term), parts)
        forms = [self.form(term, place) for place in range(len(parts))]
        pairs = list(zip(parts, forms, strict=True))
        key, size, found = self.tabled_arguments(term, parts), self.width(term.sort), []
        for entry in range(size):
            powers = [each for pair in pairs for each in _monomials(*pair, entry, size)]
            first, *others = [
                self.cell((table_name(term), entry, place), key, term.sort)
                for place in range(len(powers) + 1)
            ]
            products = [cell * power for cell, power in zip(others, powers, strict=True)]
            found.append(node("add", *reversed(products), first) if products else first)
        return tuple(found)

    def tabled_arguments(self, term: Term, parts: list[Entries]) -> list[Term]:
        """The entries of the arguments in which the function is a step function."""
        tabled = [part for place, part in enumerate(parts) if self.form(term, place) == "steps"]
        return [folded(entry) for part in tabled for entry in part]

    def _check_shape(self, term: Term, other: Term) -> None:
        """A model has one table for each name."""
        if term is not other and self._widths(term) != self._widths(other):
            raise Refused("one name is used for functions of different shapes")

    def _widths(self, term: Term) -> list[int]:
        return [self.width(each.sort) for each in (term, *term.args)]

    def _defined(self, definition: DefiningFormula, parts: list[Entries]) -> Entries:
        """A table needs a value everywhere, so a formula that may lack one keeps its guard."""
        names = [each.name for each in definition.head.args]
        values = self.point | dict(zip(names, parts, strict=True))
        guard = folded(self.scalar(definition.guard, values))
        if not guard.free and guard is not TRUE:
            return (ZERO,) * self.width(definition.head.sort)
        found = self.entries(definition.formula, values)
        if guard is TRUE or (not guard.free - set(self.symbols.numbers) and is_total(found[0])):
            return found
        return tuple(node("piecewise", guard, entry, ZERO) for entry in found)

    def _gradient(self, primitive: Term, place: int, parts: list[Entries]) -> Entries:
        if len(parts) != len(primitive.args):
            raise Refused("a gradient has other arguments than its function")
        at = {f"{GRADIENT}{index}": entry for index, entry in enumerate(parts[place])}
        moving = [*parts[:place], tuple(map(variable, at)), *parts[place + 1 :]]
        height = context().simplify(self.value(primitive, moving)[0])
        return tuple(substitute(derivative(height, name), at) for name in at)


def _differentiated(gradient: Term) -> int:
    """The place of the argument that has the gradient's shape."""
    places = (at for at, arg in enumerate(gradient.args) if arg.sort.widest == gradient.sort)
    return next(places, 0)


def _monomials(argument: Entries, form: Form, entry: int, size: int) -> list[Term]:
    """A map between arrays of one shape is affine in each coordinate, so it is a gradient too."""
    if form in ("constant", "steps"):
        return []
    if size > 1:
        return [argument[entry]] if len(argument) == size else list(argument)
    if form == "cone":
        return [node("add", *[node("abs", each) for each in argument])]
    squares = node("add", *[each**2 for each in argument])
    return [*argument, squares] if form == "quadratic" else list(argument)

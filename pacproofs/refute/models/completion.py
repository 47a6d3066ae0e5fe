"""From numbers for the unknowns of a sketch to a model with a table for each symbol."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from pacproofs.kernel.claims import Point
from pacproofs.kernel.entries import Entries
from pacproofs.kernel.models import MASS, Model, Table
from pacproofs.kernel.propositions import conjunction
from pacproofs.kernel.sorts import Sort
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, node, substitute, variable
from pacproofs.numeric.evaluate import approximate
from pacproofs.numeric.exact_constants import tidy
from pacproofs.refute.models.folding import folded
from pacproofs.refute.models.functions import Column, Functions
from pacproofs.refute.models.sketches import Sketch

Rows = list[tuple[Entries, Term]]
"""Arguments, each with the value there."""


class Completion(Functions):
    def __init__(self, sketch: Sketch, numbers: Point) -> None:
        super().__init__(sketch.symbols, sketch.layout)
        self._cells = sketch.cells
        self._numbers = {**numbers, **sketch.layout.fixed}
        self.witness = {name: self._numbers.get(name, ONE) for name in self.symbols.numbers}
        self.point = {name: (value,) for name, value in self.witness.items()}

    @cached_property
    def model(self) -> Model:
        tables = {name: self._table(use) for name, use in sorted(self.symbols.tabled.items())}
        if (MASS, 0, 0) in self._cells:
            outcome, law = variable("x0_"), variable("x1_")
            tables[MASS] = Table((outcome.name, law.name), (self.mass(outcome, law),))
        return Model(tuple(self.layout.sizes.items()), tuple(tables.items()))

    def _table(self, use: Term) -> Table:
        parameters: list[str] = []
        parts = []
        for arg in use.args:
            names = [f"x{len(parameters) + k}_" for k in range(self.width(arg.sort))]
            parameters += names
            parts.append(tuple(map(variable, names)))
        return Table(tuple(parameters), tuple(map(folded, self.value(use, parts))))

    def cell(self, column: Column, key: Sequence[Term], sort: Sort) -> Term:
        cells = self._cells.get(column, {}).items()
        rows = [(tuple(map(self._number, at)), self._number(value)) for at, value in cells]
        rows = [row for row in rows if not any(math.isnan(approximate(each)) for each in row[0])]
        has_default = self.layout.form == "spikes" and any(not at for at, _ in rows)
        if any(len(at) != len(key) for at, _ in rows if at or not has_default):
            raise Refused("one table is asked for at arguments of two sorts")
        if has_default:
            return spikes(rows, key)
        return step_function(rows, key) if rows else ZERO

    def _number(self, term: Term) -> Term:
        return tidy(folded(substitute(term, {x: self._numbers.get(x, ONE) for x in term.free})))


def spikes(rows: Rows, arguments: Sequence[Term]) -> Term:
    """It has the values of the rows, and everywhere else that of the row with no arguments."""
    formula = elsewhere = dict(rows)[()]
    for at, value in reversed(rows):
        if value is not elsewhere:
            equations = [node("eq", *pair) for pair in zip(arguments, at, strict=True)]
            formula = node("piecewise", conjunction(equations), value, formula)
    return formula


def step_function(rows: Rows, arguments: Sequence[Term]) -> Term:
    """It has the values of the rows, and no others: each extends to the left of its argument, and
    the last to the right too. So bounds on the rows, and their monotonicity, hold everywhere."""
    if not arguments or len({value for _, value in rows}) == 1:
        return rows[0][1]
    groups: dict[Term, Rows] = defaultdict(list)
    for (first, *rest), value in rows:
        groups[first].append((tuple(rest), value))
    ends = sorted(groups, key=approximate)
    steps = [step_function(groups[end], arguments[1:]) for end in ends]
    formula = steps[-1]
    for place in reversed(range(len(ends) - 1)):
        if steps[place] is not steps[place + 1]:
            formula = node(
                "piecewise", node("le", arguments[0], ends[place]), steps[place], formula
            )
    return formula

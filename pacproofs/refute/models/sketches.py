"""A claim in one layout, as a claim about numbers in which each cell is an unknown.

A quantifier with infinitely many values gives way to some of its instances. A sequence is constant
from some index on, so for it these are as good as all.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.entries import Entries, is_total
from pacproofs.kernel.models import FALSEHOOD, MASS, MEMBER, Values
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.propositions import TRUE, as_relation, conjunction, conjuncts, for_all
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, INTEGER, PROPOSITION, Sort
from pacproofs.kernel.terms import (
    ONE,
    ZERO,
    Refused,
    Term,
    node,
    number,
    substitute,
    subterms,
    variable,
)
from pacproofs.refute.models import coins
from pacproofs.refute.models.folding import folded
from pacproofs.refute.models.functions import Column, Functions
from pacproofs.refute.models.layouts import Layout
from pacproofs.refute.models.symbols import Symbols, is_over_integers, names_in

_GRID = [number(1), number(0), number(-2), number(1, 4), number(20), number(-20)]
_CONSTANTS = [number(1), number(100)]
"""For a quantifier that says that something exists."""
_FAR, _FARTHER = number(100), number(10**40)
_LONGEST_SEQUENCE = 16
_MOST_MATCHES = 6
_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


class Sketch(Functions):
    def __init__(self, symbols: Symbols, layout: Layout, most_work: float) -> None:
        super().__init__(symbols, layout)
        self.cells: dict[Column, dict[Entries, Term]] = defaultdict(dict)
        self.exact = not layout.definitions
        """Whether each point of the sketch is sure to give a model of the hypotheses."""
        self.work, self._most_work = 0, most_work
        self._random = Random(layout.seed or 0)
        self._hypotheses: list[Term] = []
        self._integers = set(symbols.claim.integers) - layout.fixed.keys()
        self._unknowns = set(symbols.numbers)
        self._equal: dict[str, Term] = {}
        self._arguments: dict[tuple[str, int], list[Entries]] = defaultdict(list)
        self._named: dict[Sort, int] = defaultdict(int)
        self._last_index: int | None = None
        self._asserted: Term | None = None
        self._depth = self._existential = self._generality = 0
        """How many quantifiers stand round the term at hand: sampled, existential, not abstract."""

    def claim(self) -> Claim:
        """Raises Refused if the layout gives no model, or one that is too large."""
        self._distributions()
        defining = {each.hypothesis for each in self.layout.definitions.values()}
        given = [each for each in self.symbols.hypotheses if each not in defining]
        # Equations come first, so that arguments which they make equal share a cell.
        given.sort(key=lambda each: (each.op != "member", each.op != "eq", each.size))
        general = [each for each in given if each.op == "ForAll"]
        for hypothesis in given:
            if hypothesis.op != "ForAll":
                self._suppose(hypothesis)
        links = tuple(map(self._link, self.symbols.claim.links))
        for hypothesis in sorted(general, key=lambda each: not each.args[1].sort.is_abstract):
            self._suppose(hypothesis)
        where = tuple(map(as_relation, dict.fromkeys(self._hypotheses)))
        return Claim(self._with_arguments(links), where, frozenset(self._integers))

    def _with_arguments(self, links: tuple[Relation, ...]) -> tuple[Relation, ...]:
        """The x of f(x) <= f(y) has to be drawn as well, though only the cells are left of it."""
        sides = [side for link in self.symbols.claim.links for side in (link.left, link.right)]
        linked = frozenset[str]().union(*map(names_in, sides))
        keys = [key for column, cells in self.cells.items() if column[0] in linked for key in cells]
        names = sorted({name for key in keys for each in key for name in each.free})
        if not names or not links:
            return links
        left = links[0].left + node("mul", ZERO, *map(variable, names))
        return (links[0]._replace(left=left), *links[1:])

    def _distributions(self) -> None:
        if DISTRIBUTION.kind not in self.layout.sizes:
            return
        outcomes = self.members(ELEMENT)
        for law in self.members(DISTRIBUTION):
            masses = [number(1, len(outcomes))] * len(outcomes)
            if self.layout.seed is not None and len(outcomes) > 1:
                masses = self._unknown_masses(law, outcomes)
            keys = [(outcome, law) for outcome in outcomes]
            self.cells[MASS, 0, 0].update(zip(keys, masses, strict=True))

    def _unknown_masses(self, law: Term, outcomes: list[Term]) -> list[Term]:
        cases = outcomes[:2] if self.symbols.has_coins else outcomes
        masses = [variable(f"!{law} {each}") for each in cases[1:]]
        masses.insert(0, 1 - node("add", *masses))
        self._unknowns |= masses[0].free
        self._hypotheses += [node("gt", mass, ZERO) for mass in masses]
        return coins.masses(masses, len(outcomes)) if self.symbols.has_coins else masses

    def _about_variates(self, term: Term, values: Values) -> Term:
        """Equations that are enough for it. Drawn numbers would not meet what it really says."""
        self.exact = False
        tables = [each.values for each in self.variates_of(term, values)]
        if term.op == "Independent":
            return coins.one_toss_each(tables)
        return coins.alike(*tables) if term.op == "same_law" else TRUE

    def _link(self, link: Relation) -> Relation:
        left, op, right = self.relation(link, self.point)
        return Relation(folded(left), op, folded(right))

    def _suppose(self, hypothesis: Term) -> None:
        self._keep(self._instance(hypothesis))

    def _instance(self, hypothesis: Term) -> Term:
        self._asserted = hypothesis
        return folded(self.scalar(hypothesis, self.point))

    def _keep(self, proposition: Term) -> None:
        for part in conjuncts(proposition):
            if part.op == "not" and part.args[0].op in _OPPOSITES:
                part = node(_OPPOSITES[part.args[0].op], *part.args[0].args)
            if part is FALSEHOOD:
                raise Refused("a hypothesis is false in this layout")
            if part.op == "or" and all(each.op in ("eq", "and") for each in part.args):
                # No drawn number meets an equation by chance.
                self._keep(self._random.choice(part.args))
            elif part.op == "whole" and part.args[0].op == "variable":
                self._integers.add(part.args[0].name)
            elif part.op not in ("eq", "le", "ge") or part.args[0] is not part.args[1]:
                self._hypotheses.append(part)
                self._note_equation(part)

    def _note_equation(self, part: Term) -> None:
        if part.op == "eq" and part.args[0].op == "variable" and self._last_index is None:
            value = substitute(part.args[1], self._equal)
            if part.args[0].name not in value.free:
                self._equal.setdefault(part.args[0].name, value)

    def entries(self, term: Term, values: Values) -> Entries:
        self.work += 1
        if self.work > self._most_work:
            raise Refused("the model is too large")
        if term.op == "convergent" and term.args[0].op == "Mean":
            return (TRUE,)
        return super().entries(term, values)

    def value(self, term: Term, parts: list[Entries]) -> Entries:
        if term is self._asserted and term.op == "member":
            key = self._key(self.tabled_arguments(term, parts))
            self.cells[MEMBER, 0, 0].setdefault(key, ONE)
        for place, part in enumerate(parts if not self._depth else ()):
            self._arguments[term.name, place].append(tuple(map(folded, part)))
        return super().value(term, parts)

    def cell(self, column: Column, key: Sequence[Term], sort: Sort) -> Term:
        cells, at = self.cells[column], self._key(key)
        if at not in cells and self._generality and self.layout.form == "spikes":
            at = ()
        if at not in cells:
            cells[at] = self._new_cell(column, at, sort)
        return cells[at]

    def _key(self, arguments: Sequence[Term]) -> Entries:
        key = []
        for each in arguments:
            if each.op != "number":
                if not each.free <= self._unknowns:
                    raise Refused("a step function stands under a long sum")
                self.exact = False
                each = context().simplify(substitute(each, self._equal))
            elif self._last_index is not None and each.value >= _FAR.value:
                each = number(self._last_index)
            elif self._last_index is not None and each.value.q == 1:
                each = number(min(int(each.value.p), self._last_index))
            key.append(each)
        return tuple(key)

    def _new_cell(self, column: Column, key: Entries, sort: Sort) -> Term:
        name, plain, random = column[0], self.layout.seed is None, self._random
        if sort.is_abstract:
            members = self.members(sort)
            self._named[sort] += 1
            in_turn = members[(self._named[sort] - 1) % len(members)]
            return in_turn if plain or (sort != ELEMENT and not key) else random.choice(members)
        if name == MEMBER or (name in self.symbols.discrete and sort == PROPOSITION):
            return ONE if plain or random.random() < 0.7 else ZERO
        if name in self.symbols.discrete:
            return number(self.layout.scale if plain else random.randint(0, self.layout.scale))
        place = " ".join(str(each if each.op == "number" else each.order) for each in key)
        unknown = variable(f"~{name} {place} {column[1:]}")
        self._unknowns.add(unknown.name)
        if sort in (INTEGER, PROPOSITION):
            self._integers.add(unknown.name)
        if sort == PROPOSITION:
            self._hypotheses += [node("ge", unknown, ZERO), node("le", unknown, ONE)]
        return unknown

    def _quantifier(self, binder: Term, values: Values) -> Term:
        body, index, guard = binder.args
        exists = binder.op == "Exists"
        instances = self._instances(binder)
        sampled = not index.sort.is_abstract and len(instances) > 1 and not is_over_integers(binder)
        self._depth += sampled
        self._generality += not index.sort.is_abstract
        self._existential += exists
        cases = []
        for at in instances:
            inner = {**values, index.name: at}
            condition = folded(self.scalar(guard, inner))
            if condition is not FALSEHOOD and (condition is TRUE or condition.free):
                case = self.scalar(body, inner)
                cases.append(node("and", condition, case) if exists else _implies(condition, case))
        self._depth -= sampled
        self._generality -= not index.sort.is_abstract
        self._existential -= exists
        return node("or", FALSEHOOD, *cases) if exists else conjunction(cases)

    def _instances(self, binder: Term) -> list[Entries]:
        body, index, guard = binder.args
        if index.name not in body.free | guard.free:
            return [(ZERO,) * self.width(index.sort)]
        if index.sort.is_abstract:
            return [(each,) for each in self.members(index.sort)]
        self.exact = False
        far = [_FARTHER] if self._existential else []
        matches = self._matches(binder)
        if is_over_integers(binder) and not (matches and self._has_real_arguments(body)):
            ranged = any(each.op in RANGE_BINDERS for each in subterms(body, under_binders=True))
            near = map(number, range(-1, self._settled_from() + 2))
            return [(each,) for each in [*near, *([] if ranged else far or [_FAR])]]
        if matches and (self.layout.form in ("constant", "steps") or is_over_integers(binder)):
            return matches
        if binder.op == "Exists" or self._existential:
            grid = _CONSTANTS if binder.op == "Exists" else [*_GRID, *far]
            return [*matches, *_spread(grid, self.width(index.sort))]
        room = max(len(_GRID) - 2 * self._depth - len(matches), 2)
        return [*matches[:3], *_spread(_GRID, self.width(index.sort))[:room]]

    def _has_real_arguments(self, body: Term) -> bool:
        """Then no table can list all that a hypothesis speaks of, so few instances will do."""
        return any(name in names_in(body) for name, _ in self.symbols.continuous)

    def _settled_from(self) -> int:
        """An index beyond all that the claim names."""
        if self._last_index is None:
            keys = [each for cells in self.cells.values() for key in cells for each in key]
            named = [each for each in [*keys, *self.layout.fixed.values()] if each.op == "number"]
            last = max([self.layout.scale, *[int(each.value.ceil()) for each in named]])
            self._last_index = min(last, _LONGEST_SEQUENCE) + 1
        return self._last_index

    def _matches(self, binder: Term) -> list[Entries]:
        """The arguments that the claim gives to the functions of the index."""
        found: list[Entries] = []
        for part in subterms(binder, under_binders=True):
            for place, arg in enumerate(part.args):
                if arg is binder.args[1] and part.op in ("call", "member"):
                    found += self._arguments[part.name, place]
        return list(dict.fromkeys(found))[:_MOST_MATCHES]


def _spread(grid: list[Term], width: int) -> list[Entries]:
    """Arrays in several directions, with entries from the grid."""
    size = len(grid)
    return [tuple(grid[at * (k + 1) % size] for k in range(width)) for at in range(size)]


def _implies(condition: Term, case: Term) -> Term:
    """An implication has a value even where its condition has none, and a disjunction does not."""
    if condition is TRUE or not is_total(condition):
        return for_all([], condition, case)
    return node("or", node("not", condition), case)

"""Small finite models, and what a claim says in one.

In a model every value is a tuple of numbers, its *entries*. An array lists its rows in turn. An
element, a set or a distribution is one of the numbers 0, 1, 2 and so on. A model has all the
elements that there are, but only some of the sets and distributions.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from pacproofs.kernel import entries, variates
from pacproofs.kernel.binders import is_improper
from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.entries import Entries, needing
from pacproofs.kernel.goals import Goal, defined, goal, require, supposing
from pacproofs.kernel.operations import BINDERS, OPERATIONS, RANGE_BINDERS
from pacproofs.kernel.propositions import (
    TRUE,
    as_proposition,
    as_relation,
    conjunction,
    conjuncts,
    for_all,
)
from pacproofs.kernel.signs import NULL, POSITIVE
from pacproofs.kernel.simplify import whole_number
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, INTEGER, PROPOSITION, SET, VARIATE, Sort
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import (
    ONE,
    ZERO,
    Refused,
    Term,
    fresh,
    node,
    number,
    substitute,
    subterms,
)

LARGEST_SIZE = 8
LONGEST_RANGE = 64
MASS, MEMBER = "@mass", "@member"
"""The tables that give the probability of an element under a distribution, and membership in a
set. Each takes those two arguments. Every element is a member of every distribution."""

FALSEHOOD = node("not", TRUE)
Values = Mapping[str, Entries]


class Table(NamedTuple):
    """A function, as a formula for each entry of its value in the entries of its arguments.

    The value of an integer function is rounded down, and a proposition is true if it is positive.
    """

    parameters: tuple[str, ...]
    entries: Entries


class Model(NamedTuple):
    sizes: tuple[tuple[str, int], ...] = ()
    """Of each dimension, and of the kinds `element`, `set` and `distribution`. By default, 1."""
    tables: tuple[tuple[str, Table], ...] = ()
    """By the name of each function, and of each variable that is no number."""


def well_defined(model: Model) -> list[Goal]:
    """Goals that give each table values at all arguments, and each distribution the mass 1."""
    goals = []
    for _, table in model.tables:
        require(all(each.free <= set(table.parameters) for each in table.entries), "an unknown")
        goals += defined(context(), *table.entries)
    if MASS in dict(model.tables):
        reader = Interpretation(model)
        for law in reader.members(DISTRIBUTION):
            masses = [reader.mass(outcome, law) for outcome in reader.members(ELEMENT)]
            goals += [goal(context(), mass, POSITIVE) for mass in masses]
            goals.append(goal(context(), node("add", *masses) - 1, NULL))
    return goals


def interpret(claim: Claim, point: Point, model: Model) -> Claim:
    """What the claim says in the model: a claim about numbers, with the same links in order.

    The variables of the point are put in. Any others stay, as do unknowns in the model's tables.
    """
    reader = Interpretation(model, frozenset(claim.variables))
    values = {name: (value,) for name, value in point.items()}
    links = tuple(reader.relation(link, values) for link in claim.links)
    given = [*map(as_proposition, claim.where), *claim.premises]
    parts = conjuncts(conjunction(reader.scalar(each, values) for each in given))
    return Claim(links, tuple(map(as_relation, parts)), claim.integers)


def decided(term: Term) -> Term | None:
    """The rational value of a term with no variables, if it is evident and exists."""
    where = context()
    if term.free or not all(each.is_evident() for each in defined(where, term)):
        return None
    value = where.simplify(term)
    return value if value.op == "number" else None


class Interpretation:
    """The entries of a term in a model. They all have values exactly where the term has one."""

    def __init__(self, model: Model, names: frozenset[str] = frozenset()) -> None:
        self._sizes, self._tables = dict(model.sizes), dict(model.tables)
        require(len(self._tables) == len(model.tables), "a function has two tables")
        require(all(1 <= size <= LARGEST_SIZE for size in self._sizes.values()), "no such size")
        formulas = [entry for table in self._tables.values() for entry in table.entries]
        for part in subterms(*formulas, under_binders=True):
            unknown = part.op in ("call", "member") or not part.sort.is_scalar
            require(not unknown, "a table is not a formula in numbers")
        self._taken = names.union(*[formula.free for formula in formulas])

    def size(self, name: str) -> int:
        size = int(name) if name.isdigit() else self._sizes.get(name, 1)
        require(size <= LARGEST_SIZE, "a dimension is too large")
        return size

    def shape(self, sort: Sort) -> tuple[int, int]:
        return (self.size(sort.rows), self.size(sort.columns)) if sort.is_array else (1, 1)

    def members(self, sort: Sort) -> list[Term]:
        return [number(each) for each in range(self.size(sort.kind))]

    def mass(self, outcome: Term, law: Term) -> Term:
        return self._look_up(MASS, (outcome, law), 1)[0]

    def relation(self, relation: Relation, values: Values) -> Relation:
        left, op, right = relation
        if left.sort.is_scalar and right.sort.is_scalar:
            return Relation(self.scalar(left, values), op, self.scalar(right, values))
        return as_relation(self.scalar(as_proposition(relation), values))

    def scalar(self, term: Term, values: Values) -> Term:
        (entry,) = self.entries(term, values)
        return entry

    def entries(self, term: Term, values: Values) -> Entries:
        op, args = term.op, term.args
        require(term.sort != VARIATE, "a variate is no value of a model")
        if not term.opaque:
            return (substitute(term, {x: _only(values[x]) for x in term.free & values.keys()}),)
        if op == "variable" and term.name in values:
            return self._checked(values[term.name], term.sort)
        if op in ("Independent", "same_law", "disintegrates"):
            return (_implication(TRUE, self._about_variates(term, values)),)
        if op in BINDERS:
            return self._binder(term, values)
        if op == "convergent":
            require(not is_improper(args[0]), "a model decides no convergence")
            self._binder(args[0], values)  # refused unless it has finitely many terms
            return (TRUE,)
        if op == "piecewise":
            return self._piecewise(term, values)
        return self._operation(term, values)

    def _operation(self, term: Term, values: Values) -> Entries:
        """One that is a function of the values of its arguments."""
        op, args = term.op, term.args
        require(op != "finite", "a model decides no convergence")
        if op != "member":
            for sort in {arg.sort for arg in args} & {SET, DISTRIBUTION}:
                self._tell_apart(sort)
        parts = [self.entries(arg, values) for arg in args]
        if op in ("variable", "call", "member"):
            return self._function(term, [entry for part in parts for entry in part])
        if all(each.sort.is_scalar for each in (term, *args)):
            return (node(op, *[entry for (entry,) in parts]),)
        shapes = [self.shape(arg.sort) if arg.sort.is_array else None for arg in args]
        return entries.operate(op, self.shape(term.sort), parts, shapes)

    def _about_variates(self, term: Term, values: Values) -> Term:
        """It holds exactly if the term is true, but may have no value if that is false."""
        tables = self.variates_of(term, values)
        if term.op == "Independent":
            require(len({each.masses for each in tables}) <= 1, "the distributions may differ")
            return variates.independence(tables)
        if term.op == "same_law":
            first, second = [each.args[0].sort.widest for each in term.args]
            require(first == second, "the variates are of different sorts")
            return variates.sameness(*tables)
        require(term.args[0].args[0].sort == DISTRIBUTION, "its values are no distributions")
        masses, laws = tables[0]
        return variates.mixture(masses, [self._masses(law) for (law,) in laws])

    def variates_of(self, term: Term, values: Values) -> list[variates.Tabulated]:
        """Those of which independence, equal laws or conditioning is stated."""
        if term.op != "Independent":
            require(all(each.op == "Variate" for each in term.args), "a variate is a choice")
            return [self._tabulated(each, values) for each in term.args]
        body, index = term.args[:2]
        places = self._domain(term, values)
        return [self._tabulated(body, {**values, index.name: (at,)}) for at in places]

    def _tabulated(self, variate: Term, values: Values) -> variates.Tabulated:
        if variate.op == "piecewise":
            truth = decided(self.scalar(variate.args[0], values))
            if truth is not None:
                return self._tabulated(variate.args[1 if truth.value > 0 else 2], values)
        require(variate.op == "Variate", "a variate is not given by a formula")
        body, index, law = variate.args
        require(index.sort == ELEMENT, "the outcomes of a model are elements")
        if body.sort in (SET, DISTRIBUTION):
            self._tell_apart(body.sort)
        found = [self.entries(body, {**values, index.name: (x,)}) for x in self.members(ELEMENT)]
        return variates.Tabulated(self._masses(self.scalar(law, values)), found)

    def _masses(self, law: Term) -> Entries:
        return tuple(self.mass(outcome, law) for outcome in self.members(ELEMENT))

    def _tell_apart(self, sort: Sort) -> None:
        """Sets with the same members are equal, and so are distributions with the same masses.

        Neither an equation nor a function may see two numbers where there is only one of these.
        """
        name, things = MEMBER if sort == SET else MASS, self.members(sort)
        if name not in self._tables or len(things) == 1:
            return
        rows = set()
        for thing in things:
            row = [self._look_up(name, (x, thing), 1)[0] for x in self.members(ELEMENT)]
            row = [node("gt", entry, ZERO) if sort == SET else entry for entry in row]
            rows.add(tuple(entry if entry.free else decided(entry) for entry in row))
        require(all(None not in row for row in rows), f"a {sort} is not decided")
        require(len(rows) == len(things), f"one {sort} has two numbers")

    def _function(self, term: Term, arguments: Sequence[Term]) -> Entries:
        if term.op == "member" and term.args[1].sort == DISTRIBUTION:
            require(term.args[0].sort == ELEMENT, "the outcomes of a model are elements")
            return (TRUE,)
        rows, columns = self.shape(term.sort)
        found = self._look_up(term.name or MEMBER, arguments, rows * columns)
        found = (needing(found[0], arguments), *found[1:])
        if term.sort == INTEGER:
            return (node("floor", found[0]),)
        if term.sort == PROPOSITION:
            return (node("gt", found[0], ZERO),)
        return self._checked(found, term.sort)

    def _look_up(self, name: str, arguments: Sequence[Term], length: int) -> Entries:
        require(name in self._tables, f"the model has no table for {name}")
        parameters, formulas = self._tables[name]
        require(
            (len(parameters), len(formulas)) == (len(arguments), length), "a table is misshapen"
        )
        values = {parameter: (each,) for parameter, each in zip(parameters, arguments, strict=True)}
        return tuple(self.scalar(formula, values) for formula in formulas)

    def _checked(self, found: Entries, sort: Sort) -> Entries:
        rows, columns = self.shape(sort)
        require(len(found) == rows * columns, "a value is misshapen")
        if not sort.is_abstract:
            return found
        value = decided(found[0])
        if value is None or value not in self.members(sort):
            raise Refused(f"a value is no {sort} of the model")
        return (value,)

    def _piecewise(self, term: Term, values: Values) -> Entries:
        condition = self.scalar(term.args[0], values)
        if (value := decided(condition)) is not None:
            return self.entries(term.args[1 if value.value > 0 else 2], values)
        require(not term.sort.is_abstract, "a choice between elements is not decided")
        branches = zip(*[self.entries(branch, values) for branch in term.args[1:]], strict=True)
        return tuple(node("piecewise", condition, *pair) for pair in branches)

    def _binder(self, binder: Term, values: Values) -> Entries:
        op, (body, index, *domain) = binder.op, binder.args
        if op in RANGE_BINDERS:
            return self._over_range(binder, values)
        if OPERATIONS[op].total:
            return (self._quantifier(binder, values),)
        if op == "Mean":
            require(index.sort == ELEMENT, "the outcomes of a model are elements")
            law = self.scalar(domain[0], values)
            weights = {each: self.mass(each, law) for each in self.members(ELEMENT)}
        else:
            weights = dict.fromkeys(self._domain(binder, values), ONE)
        terms = [self.entries(body, {**values, index.name: (at,)}) for at in weights]
        if op in ("Sup", "Inf"):
            require(terms, "the domain of an extremum is empty")
            return (node("max" if op == "Sup" else "min", *[entry for (entry,) in terms]),)
        return entries.weighted_sum(list(weights.values()), terms, self.shape(binder.sort))

    def _over_range(self, binder: Term, values: Values) -> Entries:
        op, (body, index, *ends) = binder.op, binder.args
        ends = [end if infinite(end) else self.scalar(end, values) for end in ends]
        low, high = [None if is_improper(binder) else _integer(end) for end in ends]
        if low is None or high is None or high - low >= LONGEST_RANGE:
            (new,) = self._new_variables(index, values)
            terms = self.entries(body, {**values, index.name: (new,)})
            return tuple(node(op, entry, new, *ends) for entry in terms)
        rows = [
            self.entries(body, {**values, index.name: (number(k),)}) for k in range(low, high + 1)
        ]
        if op == "Product":
            return (node("mul", ONE, *[entry for (entry,) in rows]),)
        return entries.weighted_sum([ONE] * len(rows), rows, self.shape(binder.sort))

    def _candidates(self, binder: Term, values: Values) -> list[Term] | None:
        """Finitely many values among which are all that make the guard hold, if that is seen."""
        _, index, guard = binder.args
        if index.sort.is_abstract:
            require(index.sort == ELEMENT, f"a model does not have every {index.sort}")
            return self.members(ELEMENT)
        if not index.sort.is_scalar:
            return None
        (new,) = self._new_variables(index, values)
        where = supposing(context(), self.scalar(guard, {**values, index.name: (new,)}))
        span = where.enclose(new)
        if new.name not in where.integers or not span.bounded:
            return None
        low, high = int(span.low.floor().fmpq().p), int(span.high.ceil().fmpq().p)
        return [number(k) for k in range(low, high + 1)] if high - low < LONGEST_RANGE else None

    def _domain(self, binder: Term, values: Values) -> list[Term]:
        _, index, guard = binder.args
        candidates = self._candidates(binder, values)
        require(candidates is not None, "a domain is not seen to be finite")
        truths = {
            at: decided(self.scalar(guard, {**values, index.name: (at,)}))
            for at in candidates or ()
        }
        require(None not in truths.values(), "a domain is not decided")
        return [at for at, truth in truths.items() if truth is ONE]

    def _quantifier(self, binder: Term, values: Values) -> Term:
        body, index, guard = binder.args
        if binder.op == "Exists":
            nowhere = node("ForAll", FALSEHOOD, index, node("and", guard, body))
            return node("not", self._quantifier(nowhere, values))
        candidates = (
            self._candidates(binder, values) if index.name in body.free | guard.free else []
        )
        if not candidates:
            news = self._new_variables(index, values)
            inner = {**values, index.name: news}
            return for_all(news, self.scalar(guard, inner), self.scalar(body, inner))
        cases = []
        for at in candidates:
            inner = {**values, index.name: (at,)}
            condition = self.scalar(guard, inner)
            truth = decided(condition)
            if truth is not ZERO:
                cases.append(_implication(TRUE if truth else condition, self.scalar(body, inner)))
        return conjunction(cases)

    def _new_variables(self, index: Term, values: Values) -> Entries:
        taken = self._taken.union(*[entry.free for each in values.values() for entry in each])
        rows, columns = self.shape(index.sort)
        news = []
        for _ in product(range(rows), range(columns)):
            news.append(fresh("x", taken))
            taken |= news[-1].free
        return tuple(news)


def _implication(guard: Term, body: Term) -> Term:
    """It always has a value, as a quantifier does."""
    if guard is TRUE and entries.is_total(body):
        return body
    return node("ForAll", body, fresh("_", guard.free | body.free), guard)


def _only(found: Entries) -> Term:
    require(len(found) == 1, "a number has several entries")
    return found[0]


def _integer(term: Term) -> int | None:
    value = decided(term)
    return None if value is None else whole_number(value, -(1 << 64), 1 << 64)

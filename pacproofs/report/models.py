"""A finite model as a person reads it: only the symbols, and the arguments, that the claim uses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from pacproofs.kernel.claims import Claim, Point
from pacproofs.kernel.contexts import context
from pacproofs.kernel.entries import Entries
from pacproofs.kernel.models import MEMBER, Model, Table, Values
from pacproofs.kernel.propositions import as_proposition
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, PROPOSITION, SET, Sort
from pacproofs.kernel.terms import (
    ONE,
    ZERO,
    Refused,
    Term,
    call,
    node,
    number,
    substitute,
    variable,
)
from pacproofs.notation.concepts import CHANCE, OUTCOME
from pacproofs.notation.printing.lettering import written_call
from pacproofs.notation.printing.stand_ins import as_meant
from pacproofs.numeric.evaluate import approximate
from pacproofs.numeric.exact_constants import tidy
from pacproofs.refute.models import Example
from pacproofs.refute.models.folding import folded
from pacproofs.refute.models.symbols import Symbols, names_in, needs_table, table_name
from pacproofs.report.phrases import Phrase, as_text, joined, listed, point_phrase

Arguments = tuple[Entries, ...]


def described(claim: Claim, point: Point, model: Model) -> list[str]:
    """Such as "X is 0 or 4, each with probability 1/2", "u = (1, 0)" and "f(x) = x²"."""
    return list(map(as_text, ModelDescription(claim, point, model).facts()))


def model_phrase(claim: Claim, point: Point, model: Model) -> Phrase:
    return joined(ModelDescription(claim, point, model).facts(), "; ")


class ModelDescription(Example):
    """It learns which arguments matter by watching the claim being interpreted."""

    def __init__(self, claim: Claim, point: Point, model: Model) -> None:
        super().__init__(point, model)
        self._arguments: dict[str, list[Arguments]] = defaultdict(list)
        self._general: set[str] = set()
        """The functions of which something is said at infinitely many arguments."""
        self._carriers: dict[Entries, Term] = {}
        """In a model, a function that is itself a value is a number. These are their names."""
        symbols = Symbols(claim)
        links = list(map(as_proposition, claim.links))
        subjects = _names(links) & symbols.tabled.keys() - {CHANCE.name}
        about = [each for each in symbols.hypotheses if subjects & names_in(each)]
        self._shown = _names([*links, *about])
        self._uses = {name: use for name, use in symbols.tabled.items() if name in self._shown}
        self._free = frozenset[str]().union(*(each.free for each in (*links, *about)))
        for proposition in [*links, *about]:
            with suppress(Refused):
                self.exact(proposition)

    def facts(self) -> list[Phrase]:
        numbers = {name: value for name, value in self.point.items() if name in self._shown}
        numbered = sorted(numbers.keys() & {each.name for each in self._carriers.values()})
        functions: list[Phrase] = [[variable(n), " is no. ", numbers.pop(n)] for n in numbered]
        uses = [use for name, use in sorted(self._uses.items()) if name != MEMBER]
        random = [use for use in uses if self._is_random(use)]
        facts = [point_phrase(numbers), *functions, *self._joint_law(random)]
        for use in uses:
            if use not in random and use not in (CHANCE, OUTCOME):
                facts += self._symbol(use)
        return [fact for fact in facts if fact]

    def _function(self, term: Term, arguments: Sequence[Term]) -> Entries:
        if needs_table(term):
            rest = map(_plain, arguments)
            parts = tuple(tuple(islice(rest, self._width(arg.sort))) for arg in term.args)
            if any(entry.free for part in parts for entry in part):
                self._general.add(table_name(term))
            elif parts not in self._arguments[table_name(term)]:
                self._arguments[table_name(term)].append(parts)
            if not written_call(term.name, len(parts)).stem and term.args[0].name in self._free:
                self._carriers.setdefault(parts[0], term.args[0])
        return super()._function(term, arguments)

    def _candidates(self, binder: Term, values: Values) -> list[Term] | None:
        """Finding the range of an index says nothing of the functions in its guard."""
        general = set(self._general)
        found = super()._candidates(binder, values)
        self._general = general
        return found

    def _width(self, sort: Sort) -> int:
        rows, columns = self.shape(sort)
        return rows * columns

    def _value_at(self, use: Term, parts: Arguments) -> Phrase:
        entries = super()._function(use, [entry for part in parts for entry in part])
        return self._written(tuple(map(_plain, entries)), use.sort)

    def _written(self, entries: Entries, sort: Sort) -> Phrase:
        """Elements are counted from 1."""
        if sort.is_array:
            rows, columns = self.shape(sort)
            if columns == 1:
                return ["(", *listed(entries), ")"] if rows > 1 else [entries[0]]
            lines = [listed(entries[row * columns : (row + 1) * columns]) for row in range(rows)]
            return ["[[", *joined(lines, "], ["), "]]"]
        if entries[0].free:
            return [entries[0]]
        if sort == PROPOSITION:
            return ["true" if approximate(entries[0]) > 0 else "false"]
        if sort == SET:
            return self._members(entries[0])
        if sort == DISTRIBUTION:
            masses = [_plain(self.mass(each, entries[0])) for each in self.members(ELEMENT)]
            return ["(", *listed(masses), ")"]
        return [number(entries[0].value + 1) if sort == ELEMENT else entries[0]]

    def _members(self, collection: Term) -> Phrase:
        if MEMBER not in self._tables:
            return ["any set"]
        use, table = self._uses.get(MEMBER), self._tables[MEMBER]
        if use is not None and use.args[0].sort == ELEMENT:
            truths = [self._look_up(MEMBER, (x, collection), 1)[0] for x in self.members(ELEMENT)]
            inside = [number(at + 1) for at, truth in enumerate(truths) if approximate(truth) > 0]
            return ["{", *listed(inside), "}"]
        *names, own = table.parameters
        condition = _renamed(substitute(table.entries[0], {own: collection}), names)
        if condition in (ONE, ZERO):
            return ["the whole space" if condition is ONE else "{}"]
        return ["{", variable("x"), ": ", condition, " > 0}"]

    def _applied(self, use: Term, parts: Arguments) -> Phrase:
        pairs = zip(parts, use.args, strict=False)
        written = [self._written(part, arg.sort) for part, arg in pairs]
        form = written_call(use.name, len(written))
        if not form.stem:
            written[0] = [self._carriers.get(parts[0], f"(no. {as_text(written[0])})")]
        if not form.stem or form.separators or as_meant(use) is not use:
            values = zip(map(as_text, written), use.args, strict=False)
            return [
                call(use.name, *(variable(text, arg.sort) for text, arg in values), sort=use.sort)
            ]
        count, scripts = form.indices, form.scripts(list(map(as_text, written)))
        head: Phrase = [variable(form.stem), *filter(None, [scripts])]
        inside = joined(written[count:])
        is_bracketed = not inside or (len(written) == count + 1 and inside[0] == "(")
        return [*head, *(inside if is_bracketed else ["(", *inside, ")"])]

    def _is_random(self, use: Term) -> bool:
        is_finite = use.name not in self._general and bool(self._arguments[use.name])
        return use.args[-1:] == (OUTCOME,) and CHANCE.name in self._tables and is_finite

    def _joint_law(self, uses: list[Term]) -> Iterator[Phrase]:
        """Of all the random quantities together, since the claim may turn on their dependence."""
        columns = [
            (use, parts)
            for use in uses
            for parts in _in_order([each[:-1] for each in self._arguments[use.name]])
        ]
        if not columns:
            return
        law, masses = self.exact(CHANCE)[0], dict[tuple[object, ...], Term]()
        values: dict[tuple[object, ...], Phrase] = {}
        for outcome in self.members(ELEMENT):
            row = _tuple([self._value_at(use, (*parts, (outcome,))) for use, parts in columns])
            values[tuple(row)] = row
            masses[tuple(row)] = _plain(masses.get(tuple(row), ZERO) + self.mass(outcome, law))
        subject = _tuple([self._applied(*column) for column in columns])
        yield [*subject, *_distributed(list(values.values()), list(masses.values()))]
        if OUTCOME.name in self._uses:
            at = [self._value_at(use, (*parts, self.exact(OUTCOME))) for use, parts in columns]
            yield ["here it is ", *_tuple(at)] if len(values) > 1 else []

    def _symbol(self, use: Term) -> Iterator[Phrase]:
        table, used = self._tables[use.name], _in_order(self._arguments[use.name])
        if not use.args:
            verb = " has the masses " if use.sort == DISTRIBUTION else " = "
            yield [variable(use.name), verb, *self._value_at(use, ())]
        elif self._has_formula(use.name) or (use.name in self._general and not used):
            yield self._formula(use, table)
        elif len(used) > 1 and used == _counting(use.args[0].sort, len(used)):
            values = [self._value_at(use, parts) for parts in used]
            yield [variable(written_call(use.name, 1).stem), " = ", *joined(values)]
        else:
            pairs = [[*self._applied(use, at), " = ", *self._value_at(use, at)] for at in used]
            yield joined(pairs)

    def _has_formula(self, name: str) -> bool:
        """Whether a formula says more than its values do, and is short enough to read."""
        entries = self._tables[name].entries
        if name not in self._general and all(map(_is_step_function, entries)):
            return False
        return all(map(_is_flat, entries))

    def _formula(self, use: Term, table: Table) -> Phrase:
        letters = iter(_letters(len(table.parameters)))
        parts = tuple(tuple(islice(letters, self._width(arg.sort))) for arg in use.args)
        entries = tuple(_renamed(each, table.parameters) for each in table.entries)
        head = [*self._applied(use, parts), " = "]
        if len(entries) > 1 or entries[0].op != "piecewise":
            return [*head, *self._written(entries, use.sort)]
        cases, rest = [], entries[0]
        while rest.op == "piecewise":
            condition, value, rest = rest.args
            cases.append([*self._written((_plain(value),), use.sort), " if ", condition])
        return [*head, *joined([*cases, self._written((rest,), use.sort)], ", else ")]


def _names(terms: Sequence[Term]) -> frozenset[str]:
    return frozenset[str]().union(*map(names_in, terms))


def _plain(term: Term) -> Term:
    """A polynomial keeps the order of its terms."""
    term = tidy(folded(term))
    if term.op == "add" and all(each.op != "add" for each in term.args):
        return node("add", *map(_plain, term.args))
    is_untidy = term.op in ("add", "mul") and not term.opaque
    return context().simplify(term) if is_untidy else term


def _letters(count: int) -> list[Term]:
    return [variable("x" if count == 1 else f"x_{place + 1}") for place in range(count)]


def _renamed(formula: Term, parameters: Sequence[str]) -> Term:
    letters = zip(parameters, _letters(len(parameters)), strict=True)
    return _plain(substitute(formula, dict(letters)))


def _is_step_function(formula: Term) -> bool:
    if formula.op == "piecewise":
        return all(map(_is_step_function, formula.args[1:]))
    return not formula.free


def _is_flat(formula: Term) -> bool:
    """Whether it is one list of cases at most."""
    if formula.op == "piecewise":
        return not formula.args[1].opaque and _is_flat(formula.args[2])
    return not formula.opaque


def _in_order(arguments: list[Arguments]) -> list[Arguments]:
    return sorted(set(arguments), key=lambda parts: [*map(approximate, sum(parts, ()))])


def _counting(sort: Sort, length: int) -> list[Arguments]:
    """The arguments that are written 1, 2, 3 and so on."""
    return [((number(place + (sort != ELEMENT)),),) for place in range(length)]


def _tuple(phrases: Sequence[Phrase]) -> Phrase:
    return phrases[0] if len(phrases) == 1 else ["(", *joined(phrases), ")"]


def _enumerated(phrases: Sequence[Phrase], word: str) -> Phrase:
    return [*joined(phrases[:-1]), f" {word} ", *phrases[-1]]


def _distributed(values: list[Phrase], masses: list[Term]) -> Phrase:
    if len(values) == 1:
        return [" is always ", *values[0]]
    stated: Phrase = [" is ", *_enumerated(values, "or")]
    if len(set(masses)) == 1:
        return [*stated, ", each with probability ", masses[0]]
    return [*stated, ", with probabilities ", *_enumerated([[each] for each in masses], "and")]

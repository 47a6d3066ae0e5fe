"""What a condition says: relations, and what kind of thing each name is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from pacproofs.documents import occurrences
from pacproofs.kernel.claims import Comparison, Relation
from pacproofs.kernel.terms import ONE, ZERO, Term, subterms
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.tex import vocabulary
from pacproofs.tex.layout import Chain
from pacproofs.tex.sides import LOG_BASE, SideReader, name_of, name_of_text
from pacproofs.tex.symbols import Symbol, applied, letters, lone, scripted, symbol_at, symbols_in
from pacproofs.tex.tree import Group, Node, spell, split


@dataclass(frozen=True)
class Definition:
    """`head` is a variable, or a call whose arguments are the parameters."""

    head: Term
    body: Term


@dataclass
class Condition:
    text: str
    relations: list[Relation] = field(default_factory=list)
    perhaps: list[Relation] = field(default_factory=list)
    """What some authors mean by it too, such as n >= 1 for a natural number."""
    definition: Definition | None = None
    integers: set[str] = field(default_factory=set)
    reals: set[str] = field(default_factory=set)
    numbers: set[str] = field(default_factory=set)
    """Names that are numbers, whether integers or not."""
    constants: set[str] = field(default_factory=set)
    """Names that are not random."""
    functions: set[str] = field(default_factory=set)
    vectors: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)
    subjects: set[str] = field(default_factory=set)
    """The names that it is chiefly about."""
    universal: frozenset[str] = frozenset()
    """The names for all values of which it holds."""
    introduces: bool = False
    """Whether it gives its subjects a new meaning, as "let f be" and "for every x" do."""
    unread: set[str] = field(default_factory=set)
    """The names in the parts that could not be read."""
    error: NotationError | None = None

    @property
    def is_empty(self) -> bool:
        kinds = self.functions or self.vectors or self.sets or self.constants
        return not (self.variables or self.relations or self.unread or self.introduces or kinds)

    @cached_property
    def names(self) -> set[str]:
        return self.mentions | self.subjects

    @cached_property
    def objects(self) -> dict[str, tuple[str, str]]:
        """For each function, vector and set: the initial of that word, and its stem."""
        kinds = {"f": self.functions, "v": self.vectors, "s": self.sets}
        return {name_of_text(stem) or stem: (kind, stem) for kind in kinds for stem in kinds[kind]}

    def replaces(self, old: Condition) -> bool:
        """Whether it gives a name its range anew, as "for all x > 0" does after "for x > 1"."""
        if not self.introduces:
            return False
        if self.reals & old.integers:
            return True
        ends, bounded = self._ends, {name for name, _ in self._ends}
        free = self.reals - bounded
        return bool(old._ends) and all(end in ends or end[0] in free for end in old._ends)

    @cached_property
    def _ends(self) -> set[tuple[str, str]]:
        """Each name that it bounds by a number, with the side."""
        ends = set()
        for left, op, right in self.relations:
            for name, bound, sign in ((left, right, "<"), (right, left, ">")):
                is_number = not (bound.free or occurrences.calls(bound))
                if op[0] in "<>" and name.op == "variable" and is_number:
                    ends.add((name.name, "above" if op[0] == sign else "below"))
        return ends

    def kinds(self) -> Condition:
        """Only what it says of functions, vectors and sets."""
        return Condition(self.text, functions=self.functions, vectors=self.vectors, sets=self.sets)

    @cached_property
    def variables(self) -> set[str]:
        """The names that it shows to be numbers."""
        return self.integers | self.reals | self.numbers | scalar_names(*self._terms)

    @cached_property
    def mentions(self) -> set[str]:
        """The names of all its variables and quantities."""
        opaque = (call.name for call in occurrences.calls(*self._terms))
        return self.variables.union(
            self.unread, self.constants, opaque, *(term.free for term in self._terms)
        )

    @property
    def _terms(self) -> list[Term]:
        defined = [self.definition.head, self.definition.body] if self.definition else []
        return occurrences.sides(self.relations) + defined


def scalar_names(*terms: Term) -> set[str]:
    """The variables that stand outside every opaque quantity."""
    return set().union(*map(_scalar_names, terms))


@lru_cache(maxsize=4096)
def _scalar_names(term: Term) -> frozenset[str]:
    if term.op in ("variable", "call"):
        return term.free - LOG_BASE.free if term.op == "variable" else frozenset()
    return term.free & scalar_names(*term.args)


def read_sides(chain: Chain, reader: SideReader) -> list[Term | NotationError]:
    """A name that is a number on one side is a number on the others."""

    def attempt(index: int, reader: SideReader) -> Term | NotationError:
        if index in chain.unclear:
            return NotationError(chain.unclear[index], None, "ambiguous")
        if not chain.sides[index]:
            return NotationError("one side of this sign is missing", None, "no side")
        try:
            return reader.read(chain.sides[index])
        except NotationError as error:
            return error

    sides = [attempt(index, reader) for index in range(len(chain.sides))]
    numbers = scalar_names(*(side for side in sides if isinstance(side, Term)))
    spellings = reader.quantities.spellings
    numbers = {
        name
        for name in numbers
        if name in spellings and spellings[name].stem not in reader.quantities.applied
    }
    return [
        attempt(index, reader.knowing(numbers))
        if isinstance(side, NotationError) and side.name in numbers
        else side
        for index, side in enumerate(sides)
    ]


def read_condition(chain: Chain, reader: SideReader, *, defines: bool = False) -> Condition:
    """With `defines`, a first link `name = ...` is a definition."""
    condition = Condition(chain.text())
    signs = [sign.text for sign in chain.signs]
    symbols = [symbol for side in chain.sides if (symbol := lone(side))]
    condition.subjects = {name_of(symbol) for symbol in symbols[:1]}
    if not signs:
        return condition
    if signs[0] in (r"\subset", r"\subseteq") or (signs[0] == "=" and _is_set(chain.sides[1])):
        condition.sets |= {symbol.stem for symbol in symbols}
        return condition
    if len(signs) == 1 and signs[0] == r"\in":
        _membership(chain.sides[0], chain.sides[1], reader, condition)
        return condition
    # The constants are variables where the author bounds them by numbers, or defines them.
    is_bounded = sum(bool(letters(side)) for side in chain.sides) == 1
    if is_bounded or (defines and signs[0] in ("=", r"\coloneqq") and lone(chain.sides[0])):
        reader = reader.knowing(condition.subjects & {"pi", "e"})
    if defines and signs[0] in ("=", r"\coloneqq"):
        reader = _with_head(chain.sides[0], reader, condition)
    sides = read_sides(chain, reader)
    for index, sign in enumerate(signs):
        left, right = sides[index : index + 2]
        if sign == r"\in":
            _membership(chain.sides[index], chain.sides[index + 1], reader, condition)
        elif sign in (r"\sim", r"\to", r"\mapsto", r"\gets") or _is_finiteness(chain, index):
            continue
        elif isinstance(left, Term) and isinstance(right, Term) and (op := comparison(sign)):
            if sign == r"\eqqcolon" and _can_define(right, left):
                condition.definition = Definition(right, left)
            elif defines and index == 0 and op == "==" and _can_define(left, right):
                condition.definition = Definition(left, right)
            else:
                condition.relations.append(Relation(left, op, right))
        else:
            errors = [side for side in (left, right) if isinstance(side, NotationError)]
            _give_up(condition, [*chain.sides[index], *chain.sides[index + 1]], errors, sign)
    if condition.functions and condition.definition is None:
        condition.relations.clear()
    if condition.definition and _hides_parameter(condition.definition, chain.sides[1]):
        condition.definition = None
        condition.error = NotationError("a parameter of a definition cannot stand in a subscript")
    return condition


def comparison(sign: str) -> Comparison | None:
    return "==" if sign in vocabulary.DEFINING_SIGNS else vocabulary.SIGNS.get(sign)


def _is_finiteness(chain: Chain, index: int) -> bool:
    ends = {spell(side).lstrip("+-") for side in chain.sides[index : index + 2]}
    return r"\infty" in ends and chain.signs[index].text != "="


def _give_up(
    condition: Condition, nodes: list[Node], errors: list[NotationError], sign: str
) -> None:
    condition.unread |= {name_of(symbol) for symbol in symbols_in(nodes)}
    fallback = NotationError(f"`{sign}` is not a relation between two numbers")
    condition.error = condition.error or (errors[0] if errors else fallback)


def _with_head(head: Sequence[Node], reader: SideReader, condition: Condition) -> SideReader:
    """In the definition of f(x), f is a function and x a number."""
    if not (found := applied(head)):
        return reader
    symbol, bracket = found
    parameters = [lone(part) for part in split(bracket.nodes, ",", ";")]
    if not all(parameters):
        return reader
    condition.functions.add(symbol.stem)
    condition.subjects = {name_of(symbol)}
    names = reader.names
    numbers = {name_of(p) for p in parameters if p and p.stem not in names.vectors | names.sets}
    variables = (names.variables | numbers) - {name_of(symbol)}
    return SideReader(
        replace(names, variables=variables, functions=names.functions | {symbol.stem}),
        reader.quantities,
    )


def _can_define(head: Term, body: Term) -> bool:
    if head.op == "variable":
        return head.name not in body.free
    parameters = {argument for argument in head.args if argument.op == "variable"}
    is_recursive = any(part.name == head.name for part in subterms(body, under_binders=True))
    return head.op == "call" and len(parameters) == len(head.args) > 0 and not is_recursive


def _hides_parameter(definition: Definition, body: Sequence[Node]) -> bool:
    indices = {name_of(inner) for symbol in symbols_in(body) for inner in symbols_in(symbol.below)}
    return definition.head.op == "call" and not indices.isdisjoint(definition.head.free)


def _is_set(nodes: Sequence[Node]) -> bool:
    return len(nodes) == 1 and nodes[0].text == r"\{"


def _membership(
    element: Sequence[Node], where: Sequence[Node], reader: SideReader, condition: Condition
) -> None:
    symbol, container = lone(element), lone(where)
    space = where and (symbol_at(where, 0) or scripted(where, 0, 1))
    if space and space.end == len(where) and space.above and spell(space.above) != "1":
        condition.vectors |= {symbol.text} if symbol else set()
        return
    try:
        term = reader.knowing({name_of(symbol)} if symbol else set()).read(element)
        if container and container.word in "RNZQ" and container.styles - {r"\mathcal"}:
            _number_system(term, container, reader, condition)
        elif len(where) == 1 and isinstance(where[0], Group) and where[0].text in ("(", "[", r"\{"):
            _range(term, where[0], reader, condition)
        else:
            condition.sets |= {container.stem} if container else set()
            raise NotationError(f"`{excerpt(spell(where))}` is not an interval or a set of numbers")
    except NotationError as error:
        _give_up(condition, list(element), [error], r"\in")


def _number_system(term: Term, system: Symbol, reader: SideReader, condition: Condition) -> None:
    if system.word in "NZ":
        _integer(term, condition)
    else:
        condition.reals |= {term.name} if term.op == "variable" else set()
    mark = spell(system.marks + system.below)
    if len(system.below) > 1 and (op := vocabulary.SIGNS.get(system.below[0].text)):
        condition.relations.append(Relation(term, op, reader.read(system.below[1:])))
    elif mark == "++" or (system.word == "N" and mark in ("+", "*", r"\ast", "1")):
        condition.relations.append(Relation(term, ">", ZERO))
    elif mark == "+" or (system.word == "N" and mark in ("", "0")):
        condition.relations.append(Relation(term, ">=", ZERO))
        condition.perhaps += [] if mark == "0" else [Relation(term, ">", ZERO)]
    elif mark:
        raise NotationError(f"`{system.text}` is not a known set of numbers")


def _integer(term: Term, condition: Condition) -> None:
    if term.op != "variable":
        raise NotationError("only a variable can be declared an integer")
    condition.integers.add(term.name)


def _range(term: Term, group: Group, reader: SideReader, condition: Condition) -> None:
    parts = split(group.nodes, ",")
    is_open = group.text == "(", group.closer.text == ")"
    if group.text == r"\{" or (len(parts) == 1 and group.text == "["):
        low, high = (
            _run_of_integers(parts, reader) if group.text != "[" else (ONE, reader.read(parts[0]))
        )
        _integer(term, condition)
        condition.relations.append(Relation(low, "<=", term))
        condition.relations += [Relation(term, "<=", high)] if high else []
    elif len(parts) == 2:
        if spell(parts[0]) != r"-\infty":
            low = reader.read(parts[0])
            condition.relations.append(Relation(low, "<" if is_open[0] else "<=", term))
        if spell(parts[1]).lstrip("+") != r"\infty":
            high = reader.read(parts[1])
            condition.relations.append(Relation(term, "<" if is_open[1] else "<=", high))
        condition.reals |= {term.name} if term.op == "variable" else set()
    else:
        raise NotationError(f"`{excerpt(spell([group]))}` is not an interval")


def _run_of_integers(parts: list[list[Node]], reader: SideReader) -> tuple[Term, Term | None]:
    """The ends of {0, 1, 2}, {1, ..., n} or {2, 3, ...}."""
    texts = [spell(part) for part in parts]
    dots = next((i for i, text in enumerate(texts) if text in (r"\dots", "...", "..")), len(texts))
    listed = [int(text) for text in texts[:dots] if re.fullmatch("-?[0-9]{1,9}", text)]
    if not listed or listed != list(range(listed[0], listed[0] + dots)) or len(texts) > dots + 2:
        raise NotationError(
            "a set is read only if it is a run of integers, such as \\{1, \\dots, n\\}"
        )
    return reader.read(parts[0]), None if dots == len(texts) - 1 else reader.read(parts[-1])

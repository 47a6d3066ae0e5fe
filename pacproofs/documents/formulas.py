"""Turning what an author types into terms, at once and with the paper's definitions put in."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from types import FrameType
from typing import Any

import sympy
from sympy.core.function import AppliedUndef, UndefinedFunction

from pacproofs.documents.directions import Prose
from pacproofs.documents.model import Quantity
from pacproofs.documents.occurrences import has_sum
from pacproofs.documents.surroundings import Place
from pacproofs.documents.symbols import Definition, is_named
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import BINDERS, RANGE_BINDERS
from pacproofs.kernel.propositions import as_relation
from pacproofs.kernel.sorts import INTEGER, REAL
from pacproofs.kernel.terms import Term, call, substitute, subterms, variable, with_args
from pacproofs.notation import implicit, strings, sympy_bridge
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.declarations import declare
from pacproofs.notation.inspection import sides
from pacproofs.notation.lists import read_list
from pacproofs.notation.names import spelled, variable_name
from pacproofs.notation.plain import Declared
from pacproofs.notation.probability import conditioning
from pacproofs.notation.sympy_assumptions import assumptions, stated
from pacproofs.notation.sympy_notions import declaration_of
from pacproofs.notation.sympy_objects import Family

_NAMED = (sympy.Symbol, AppliedUndef)
_DECLARING = (sympy.Basic, UndefinedFunction, Family)
_WORD = re.compile(r"([^\W\d]\w*)\s*([(\[]?)")


class Mistake(ValueError):
    """Something in a derivation that has no meaning. The message gives the fix."""


@dataclass
class Vocabulary:
    """The names that a paper has introduced."""

    quantities: dict[str, Quantity] = field(default_factory=dict)
    definitions: dict[str, Definition] = field(default_factory=dict)
    borrowed: set[str] = field(default_factory=set)
    """The quantities that other papers introduced."""
    spellings: dict[str, str] = field(default_factory=dict)
    """What sympy calls each function, so that no two are made one by being put into ASCII."""

    def __contains__(self, name: str) -> bool:
        return name in self.quantities or name in self.definitions

    def unused(self, name: str) -> str:
        name = variable_name(name)
        if name in self:
            raise Mistake(f"this paper already has a quantity or a definition named {name}")
        return name

    def borrow(self, formula: Any) -> None:
        """Take in other papers' quantities from a sympy formula, if their names are free."""
        parts = [part for part in sympy.preorder_traversal(formula) if isinstance(part, _NAMED)]
        for part in sorted(parts, key=lambda part: not hasattr(part, "meaning")):
            name, meaning = variable_name(str(part.name)), getattr(part, "meaning", None)
            if meaning is None and name not in self.borrowed:
                continue
            if meaning is self.quantities.get(name, self.definitions.get(name)):
                continue
            if isinstance(meaning, Definition):
                raise Mistake(f"{name} was defined by another paper")
            if name in self or name in self.spellings or not isinstance(meaning, Quantity):
                raise Mistake(f"two different quantities are both named {name}: rename one")
            self.quantities[name] = meaning
            self.borrowed.add(name)

    def expand(self, term: Term) -> Term:
        """With each definition replaced by its formula, and each bare quantity by a call."""
        parts = list(subterms(term, under_binders=True))
        if not any(part.name in self for part in parts):
            return term
        done: dict[Term, Term] = {}
        for part in sorted(parts, key=lambda t: t.size):
            if part.op in BINDERS and part.args[1].name in self:
                raise Mistake(f"{part.args[1].name} names a quantity, and cannot be an index")
            args = tuple(done[arg] for arg in part.args)
            if part.name in self.definitions:
                done[part] = self._apply(part.name, tuple(a for a in args if a is not OUTCOME))
            elif part.name in self.quantities:
                sort = INTEGER if self.quantities[part.name].integer else REAL
                done[part] = call(part.name, *args, sort=sort)
            else:
                done[part] = with_args(part, args) if args else part
            if part.op in BINDERS and part.args[1] is not OUTCOME:
                self._refuse_capture(part)
        return done[term]

    def _apply(self, name: str, arguments: tuple[Term, ...]) -> Term:
        definition = self.definitions[name]
        if arguments and len(arguments) != len(definition.parameters):
            listed = ", ".join(definition.parameters) or "nothing"
            raise Mistake(f"{name} is defined as a function of {listed}")
        return substitute(
            definition.body, dict(zip(definition.parameters, arguments, strict=False))
        )

    def _refuse_capture(self, binder: Term) -> None:
        index, guards = binder.args[1].name, binder.args[2:] * (binder.op not in RANGE_BINDERS)
        for part in subterms(binder.args[0], *guards, under_binders=True):
            known = self.definitions.get(part.name)
            if known and index in known.body.free - set(known.parameters):
                raise Mistake(
                    f"the definition of {part.name} holds {index}, which is also the index here: "
                    f"define it with of=[{index}], or choose another index"
                )


def authors_frame() -> FrameType:
    """The innermost frame outside this package, and outside what calls back into it."""
    frame = sys._getframe()
    inside = (f"{__package__}.", read_list.__module__, "contextlib")
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(inside):
        frame = frame.f_back
    return frame


def here() -> Place:
    frame = authors_frame()
    return Place(frame.f_code.co_filename, frame.f_lineno)


def authors_symbols(kind: type | tuple[type, ...] = sympy.Symbol) -> dict[str, Any]:
    """The sympy symbols, or other `kind`, that the author's code can see, by their Python names."""
    frame = authors_frame()
    visible = {**frame.f_globals, **frame.f_locals}
    return {name: value for name, value in visible.items() if isinstance(value, kind)}


class FormulaScope:
    """Reads the formulas of one result, in which each name has one meaning."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.symbols: dict[str, Any] = {}
        self.declared = Declared()
        self.sympy_sums = False
        """Whether a sum or a product was written in sympy."""
        self._assumed: dict[Any, tuple[tuple[Relation, ...], frozenset[str]]] = {}

    def term(self, formula: Any) -> Term:
        if isinstance(formula, str):
            return self._from_text(strings.read_term(formula, *self._names(formula)))
        seen: dict[str, Any] = {}
        self.vocabulary.borrow(formula)
        term = sympy_bridge.from_sympy(formula, seen, self.vocabulary.spellings)
        self._adopt(seen)
        self.sympy_sums |= has_sum(term)
        return self._expand(term)

    def relations(self, *formulas: Any, listed: bool = False) -> tuple[Relation, ...]:
        """From relations, strings, and lists of either. Hypotheses may be `listed` with commas."""
        found: list[Relation] = []
        for formula in self._without_declarations(formulas) if listed else formulas:
            if isinstance(formula, list | tuple):
                found += self.relations(*formula, listed=listed)
            elif isinstance(formula, Prose):
                raise Mistake("prose can only be claimed, with the reason for it in assumed=")
            elif isinstance(formula, str) and listed:
                found += read_list(formula, self.relations)
            elif isinstance(formula, str):
                for left, op, right in strings.read_relations(formula, *self._names(formula)):
                    found.append(Relation(self._from_text(left), op, self._from_text(right)))
            else:
                seen: dict[str, Any] = {}
                self.vocabulary.borrow(formula)
                read = sympy_bridge.relation_from_sympy(formula, seen, self.vocabulary.spellings)
                self._adopt(seen)
                self.sympy_sums |= has_sum(*sides(read))
                found += [Relation(self._expand(a), op, self._expand(b)) for a, op, b in read]
        return tuple(found)

    def variable(self, symbol: Any) -> str:
        term = self.term(symbol)
        if term.op != "variable":
            raise Mistake(f"expected a variable, not {symbol}")
        return term.name

    def claim(
        self, links: Iterable[Relation], given: Iterable[Relation], also: Iterable[str] = ()
    ) -> Claim:
        """With what its symbols, and those named in `also`, assume as visible hypotheses."""
        bare = Claim(tuple(links), tuple(given))
        where: list[Relation] = []
        integers: frozenset[str] = frozenset()
        for name in sorted({*bare.variables, *also}.intersection(self.symbols)):
            symbol = self.symbols[name]
            if symbol not in self._assumed:
                self._assumed[symbol] = assumptions([symbol])
            where += self._assumed[symbol][0]
            integers |= self._assumed[symbol][1]
        integers |= self.declared.integers.intersection((*bare.variables, *also))
        claim = Claim(bare.links, tuple(dict.fromkeys([*where, *bare.where])), integers)
        if claim.opaque or self.declared.is_typed:
            claim = implicit.with_dimensions(claim, self.declared.dimensions)
            implicit.check_sorts(claim, self.declared.names)
            claim = implicit.with_ranges(claim)
            meant = map(as_relation, conditioning(claim.terms))
            claim = replace(claim, where=(*claim.where, *meant))
        return claim

    def _without_declarations(self, hypotheses: Iterable[Any]) -> list[Any]:
        rest: list[Any] = []
        for each in hypotheses:
            if isinstance(each, str):
                self._declare_what_is_named(each)
            rest += self.declared.take([each]) if isinstance(each, str) else [each]
        return rest

    def _names(self, text: str) -> tuple[frozenset[str], frozenset[str], Declared]:
        """For reading the text: the names of functions, those of variables, and all others."""
        self._declare_what_is_named(text)
        applied = (name for name, known in self.vocabulary.definitions.items() if known.parameters)
        functions = frozenset((*self.vocabulary.quantities, *applied)).difference(
            self.declared.names
        )
        return functions, frozenset(self.symbols), self.declared

    def _declare_what_is_named(self, text: str) -> None:
        """A string knows the author's vectors, random variables, sets and functions by name."""
        words = [(spelled(word), bracket) for word, bracket in _WORD.findall(text)]
        named = {name for word, _ in words for name in (word, *word.split("_"))}
        applied = {word for word, bracket in words if bracket}
        for name in named.intersection(self.vocabulary.definitions):
            if declaration := self.vocabulary.definitions[name].declaration:
                declare(self.declared.names, name, declaration)
        for value in authors_symbols(_DECLARING).values():
            is_sympys = isinstance(value, UndefinedFunction | sympy.IndexedBase)
            name = spelled(str(getattr(getattr(value, "symbol", value), "name", "")))
            if name and name in (applied if is_sympys else named) and name not in self.vocabulary:
                self._declare(name, value)

    def _declare(self, name: str, value: Any) -> None:
        if self.symbols.get(name, value) != value:
            return  # a symbol that this result has used already is the one that is meant
        if declared := declaration_of(value):
            declare(self.declared.names, *declared)
        elif isinstance(value, sympy.Symbol):
            self.declared.assumed[name] = stated(value, variable(name))

    def _expand(self, term: Term) -> Term:
        _refuse_subscripts(term, self.declared.names)
        expanded = self.vocabulary.expand(term)
        if expanded is not term:
            for part in subterms(term, under_binders=True):
                if known := self.vocabulary.definitions.get(part.name):
                    self.sympy_sums |= known.sympy_sums
                    replaced = known.parameters if part.args else ()
                    self._adopt({n: s for n, s in known.symbols.items() if n not in replaced})
        return self.declared.sized(expanded)

    def _adopt(self, seen: dict[str, Any]) -> None:
        for name, symbol in seen.items():
            if is_named(symbol):
                if name not in self.vocabulary:
                    raise Mistake(f"{name} was introduced by another paper")
            elif name in self.vocabulary or self.symbols.setdefault(name, symbol) != symbol:
                raise Mistake(
                    f"two different symbols are both named {name}: make one, and use it throughout"
                )
            else:
                self._declare(name, symbol)

    def _from_text(self, term: Term) -> Term:
        """A name in a string is the author's symbol of that name, or the one bound to it."""
        new = sorted(term.free.difference(self.symbols, self.declared.names))
        unknown = [name for name in new if name not in self.vocabulary]
        constants = strings.constants(term)
        bound = authors_symbols(sympy.Expr) if unknown or constants else {}
        visible = {name: value for name, value in bound.items() if isinstance(value, sympy.Symbol)}
        symbols = (*visible.values(), *self.symbols.values())
        strings.check_constants(constants, [*visible, *(symbol.name for symbol in symbols)])
        named = {variable_name(symbol.name): symbol for symbol in visible.values()}
        _refuse_expressions([n for n in unknown if n not in named and n not in visible], bound)
        values = {
            name: self.term(s) for name in unknown if (s := named.get(name, visible.get(name)))
        }
        return self._expand(substitute(term, values))


def _refuse_expressions(new_names: list[str], bound: dict[str, Any]) -> None:
    """After c = x**2, the c in a string could mean either that or a new variable."""
    for name in new_names:
        if name in bound and bound[name].free_symbols:
            raise Mistake(
                f"{name} could be a new variable, or the expression {bound[name]}: "
                "name the expression with define(), or rename one of them"
            )


def _refuse_subscripts(term: Term, declared: Iterable[str]) -> None:
    """Under a sum over i, a plain name such as Delta_i would be taken for a constant."""
    for binder in subterms(term, under_binders=True):
        if binder.op in BINDERS:
            index = binder.args[1].name
            for name in sorted(binder.args[0].free.difference(declared)):
                stem, *scripts = name.split("_")
                if index in scripts:
                    raise Mistake(
                        f"{name} would not vary with {index}: "
                        f'write {stem}[{index}], with {stem} = paper.quantity("{stem}")'
                    )

"""What the names of a document mean, scope by scope: as declared, or else as their uses suggest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, takewhile
from typing import Any, Literal, NamedTuple

from pacproofs.kernel import sorts
from pacproofs.kernel.sorts import Sort
from pacproofs.kernel.terms import Term, call, variable
from pacproofs.notation import concepts, names
from pacproofs.notation.latex.conventions import notation_of
from pacproofs.notation.latex.evidence import NOTHING, VALUE, Seen, SortEvidence, Usage
from pacproofs.notation.latex.meanings import FormulaGuess, Meaning, Name
from pacproofs.notation.latex.observer import observed
from pacproofs.notation.latex.parsed import Parsed, parse
from pacproofs.notation.latex.symbols import written
from pacproofs.notation.latex.tokens import Token

Norm = Literal["euclidean", "general"]
UNNAMED_DIMENSION = "dim"
_FARTHEST_PEER = 3
_SORTS = {
    **{"integer": sorts.INTEGER, "set": sorts.SET},
    **{"distribution": sorts.DISTRIBUTION, "event": sorts.PROPOSITION},
}


class Entry(NamedTuple):
    """The sort of a name. With no kind, nothing speaks against a real number."""

    meaning: Meaning = Meaning()
    guess: FormulaGuess | None = None
    is_inherited: bool = False
    """Whether it is only that of the same letter with fewer indices."""
    is_worked_out: bool = False
    """Whether its definition has been consulted."""


class Answer(NamedTuple):
    yes: bool
    guess: FormulaGuess | None = None


@dataclass
class _Shared:
    """What all the scopes of one document have in common."""

    parses: dict[tuple[int, ...], Parsed] = field(default_factory=dict)
    entries: dict[tuple[Glossary, Usage], Entry] = field(default_factory=dict)


class Glossary:
    def __init__(self, outer: Glossary | None = None) -> None:
        self.scopes: tuple[Glossary, ...] = (self, *(outer.scopes if outer else ()))
        """From this one outwards."""
        self.evidence = SortEvidence()
        self._witnesses = self.scopes
        """Those whose evidence counts for a sort."""
        self._is_confined = False
        """Whether what was only guessed from words elsewhere is set aside."""
        self._shared: _Shared = outer._shared if outer else _Shared()
        self._declared: dict[Name, list[tuple[Meaning, FormulaGuess | None]]] = {}
        self._settings: dict[str, Any] = {}

    def scope(self) -> Glossary:
        return Glossary(self)

    def overlay(self) -> Glossary:
        """A scope for further declarations about the same stretch of text."""
        scope = self.scope()
        scope.evidence = self.evidence
        return scope

    def confined(self, formula: Parsed) -> Glossary:
        """A scope in which only declarations and one formula say what sort a name has."""
        scope, own = self.scope(), observed(formula)
        scope.evidence = replace(self.evidence, votes=own.votes, peers=own.peers, definitions={})
        scope._witnesses, scope._is_confined = (scope,), True
        return scope

    def parsed(self, tokens: Sequence[Token]) -> Parsed:
        key = tuple(map(id, tokens))
        if key not in self._shared.parses:
            self._shared.parses[key] = parse(tuple(tokens))
        return self._shared.parses[key]

    def observe(self, tokens: Sequence[Token]) -> None:
        """What a formula shows counts here, and in outer scopes that show nothing themselves."""
        with suppress(RecursionError):
            evidence = observed(self.parsed(tokens))
            for scope in self.scopes:
                scope.evidence.include(evidence)
            self._shared.entries.clear()

    def declare(self, name: Name, meaning: Meaning, guess: FormulaGuess | None = None) -> None:
        if meaning.kind in ("number", "integer") and meaning.function is None and not name.indices:
            is_function = self.declared(name, "function")
            meaning = meaning._replace(
                function=None if is_function and is_function[0].function else False
            )
        self._declared.setdefault(name, []).append((meaning, guess))
        self._shared.entries.clear()

    def tends(self, name: Name, limit: Term) -> None:
        self._settings[f"limit of {name.stem}"] = limit

    def limit(self, stem: str) -> Term | None:
        declared: Term | None = self._setting(f"limit of {stem}")
        return declared or self.evidence.limits.get(stem)

    @property
    def has_limits(self) -> bool:
        """Whether this part of the text lets any letter tend to a limit."""
        return bool(self.evidence.limits)

    @property
    def log_base(self) -> Term | None:
        r"""The base of a bare \log, which is natural if this is None."""
        base: Term | None = self._setting("log base")
        return base

    @log_base.setter
    def log_base(self, base: Term | None) -> None:
        self._settings["log base"] = base

    @property
    def norm(self) -> Norm | None:
        """What a norm without a subscript is."""
        kind: Norm | None = self._setting("norm")
        return kind

    @norm.setter
    def norm(self, kind: Norm | None) -> None:
        self._settings["norm"] = kind

    def explain(self, tokens: Sequence[Token]) -> None:
        """The words say what this formula stands for, so its notation may be the author's own."""
        for chain in self.parsed(tokens).all_chains[:1]:
            self.scopes[-1].evidence.explained.update(notation_of(chain.sides[0][0]))

    @property
    def explained(self) -> set[str]:
        """The standard notations that the text speaks of, and whose sense is not settled."""
        return self.scopes[-1].evidence.explained - ({r"\log"} if self.log_base else set())

    def _setting(self, key: str) -> Any:
        return next((s._settings[key] for s in self.scopes if s._settings.get(key)), None)

    def declared(self, name: Name, aspect: str) -> tuple[Meaning, FormulaGuess | None] | None:
        """The latest declaration, in the nearest scope, that speaks of this field of a Meaning."""
        for scope in self.scopes:
            if name not in scope._declared:
                continue
            for meaning, guess in reversed(scope._declared[name]):
                if getattr(meaning, aspect) not in ("", None, "sequence"):
                    return meaning, guess
        return None

    def nearest(self, name: Name) -> SortEvidence:
        """Of the nearest scope that uses the name."""
        for scope in self.scopes:
            if name in scope.evidence.seen:
                return scope.evidence
        return self.evidence

    def seen(self, name: Name) -> Seen:
        return self.nearest(name).seen.get(name, NOTHING)

    def sightings(self, name: Name) -> Iterator[Seen]:
        return (scope.evidence.seen.get(name, NOTHING) for scope in self.scopes)

    def entry(self, use: Usage) -> Entry:
        key = (self, use)
        if key not in self._shared.entries:
            self._shared.entries[key] = self._own_entry(use) or self._inherited_entry(use)
        return self._shared.entries[key]

    def settle(self, use: Usage, entry: Entry) -> None:
        """Record what was worked out from a definition."""
        self._shared.entries[self, use] = entry

    def _own_entry(self, use: Usage) -> Entry | None:
        if declared := self._declared_entry(use):
            return declared
        for scope in self._witnesses:
            meaning = self._suggested(scope.evidence, use)
            if meaning == Meaning("vector") and _has_rows_and_columns(use.name, scope.evidence):
                meaning = Meaning("matrix")
            if meaning and (scope is self or self._is_plausible(use, meaning)):
                return _guessed(use, meaning)
        return None

    def _is_plausible(self, use: Usage, meaning: Meaning) -> bool:
        """A letter that is a vector or a set elsewhere may well be a number here."""
        seen = self.evidence.seen.get(use.name, NOTHING)
        if meaning.kind not in ("vector", "matrix"):
            return Seen.ALONE not in seen
        kinds = {each.kind for votes in self.evidence.votes.values() for each in votes}
        return not seen or meaning.kind in kinds

    def _declared_entry(self, use: Usage) -> Entry | None:
        found = self.declared(use.name, "kind") if use.part in ("", VALUE) else None
        if found is None:
            return None
        meaning, guess = found
        if guess and self._is_confined:
            return None
        is_function = self.declared(use.name, "function")
        if (use.part == VALUE) != bool(is_function and is_function[0].function):
            return None
        if meaning.kind in ("vector", "matrix") and not meaning.rows:
            written = [scope.evidence.elected(use) for scope in self.scopes]
            meaning = next((m for m in written if m and m.kind == meaning.kind and m.rows), meaning)
        return Entry(meaning, guess)

    def _suggested(self, evidence: SortEvidence, use: Usage) -> Meaning | None:
        """By its own uses, or else by those of its nearest peers. A peer may give the size."""
        level, visited = [use], {use}
        found: Meaning | None = None
        for _ in range(_FARTHEST_PEER + 1):
            for each in level:
                declared = self._declared_entry(each)
                meaning = declared.meaning if declared else evidence.elected(each)
                if meaning and (found is None or (meaning.kind == found.kind and meaning.rows)):
                    found = meaning
                if found and (found.rows or found.kind not in ("vector", "matrix")):
                    return found if each == use or found.kind != "integer" else Meaning("number")
            peers = (peer for each in level for peer in evidence.peers.get(each, ()))
            level = [peer for peer in dict.fromkeys(peers) if peer not in visited]
            visited.update(level)
        return found

    def _inherited_entry(self, use: Usage) -> Entry:
        if not use.name.indices:
            return Entry()
        entry = self.entry(Usage(Name(use.name.stem, use.name.indices - 1), use.part))
        if entry.meaning.kind not in ("vector", "matrix", "event", "element"):
            return Entry()
        return entry._replace(is_inherited=True)

    def sort_of(self, meaning: Meaning) -> Sort:
        if meaning.kind not in ("vector", "matrix"):
            return _SORTS.get(meaning.kind, sorts.REAL)
        known = (scope.evidence.dimensions for scope in self.scopes if scope.evidence.dimensions)
        usual = next(known, None)
        rows = meaning.rows or (usual.most_common(1)[0][0] if usual else UNNAMED_DIMENSION)
        return (
            sorts.vector(rows)
            if meaning.kind == "vector"
            else sorts.matrix(rows, meaning.columns or rows)
        )

    def is_function(self, name: Name) -> Answer | None:
        """As declared, of the name or of its letter."""
        found = self.declared(name, "function")
        if found is None and name.indices:
            found = self.declared(Name(name.stem), "function")
            found = found if found and found[0].function else None
        return Answer(bool(found[0].function), found[1]) if found else None

    def is_applied(self, name: Name) -> bool:
        declared = self.is_function(name)
        return declared.yes if declared else Seen.APPLIED in self.seen(name)

    def randomness(self, name: Name, is_averaged: bool = False) -> Answer:
        """Whether it depends on the outcome. To say so is the safe side for a proof."""
        found = self.declared(name, "random")
        if found is None and name.indices and (whole := self.declared(Name(name.stem), "random")):
            found = (
                whole if whole[0].random or Name(name.stem) not in self.nearest(name).seen else None
            )
        if found:
            return Answer(bool(found[0].random), found[1])
        seen = self.seen(name)
        if is_averaged and Seen.AVERAGED not in seen:
            seen |= next((each for each in self.sightings(name) if Seen.AVERAGED in each), NOTHING)
        if Seen.RANDOM in seen and Seen.OUTSIDE not in seen:
            return Answer(True)
        if Seen.AVERAGED not in seen and Seen.RANDOM not in seen:
            return Answer(False)
        shown = written(name)
        looks_fixed = seen & (Seen.OUTSIDE | Seen.COUNT | Seen.APPLIED | Seen.OUTRANKED)
        if seen & (Seen.RANDOM | Seen.ESTIMATED) or not looks_fixed:
            return Answer(
                True, FormulaGuess(f"{shown} may be random", f"constant {shown}", safe=True)
            )
        guess = FormulaGuess(f"{shown} is taken not to be random", f"constant {shown}")
        return Answer(False, guess if is_averaged else None)

    def is_random(self, name: Name) -> bool:
        return self.randomness(name).yes

    def sort(self, name: Name) -> Sort:
        return self.sort_of(self.entry(Usage(name, VALUE if self.is_applied(name) else "")).meaning)

    def argument_sorts(self, name: Name) -> tuple[Sort, ...]:
        def is_used(use: Usage) -> bool:
            return any(use in s.evidence.votes or use in s.evidence.peers for s in self.scopes)

        uses = takewhile(is_used, (Usage(name, str(place)) for place in count()))
        return tuple(self.sort_of(self.entry(use).meaning).widest for use in uses)

    def is_one_of_many(self, name: Name) -> bool:
        """Whether a function is a value too, as h is in L(h), so that h(x) varies with it."""
        return Seen.PASSED in self.seen(name)

    def is_confined(self, name: Name) -> bool:
        """Whether the text gives it values only on an interval, or up to a last index."""
        return Seen.CONFINED in self.seen(name)

    def is_numbered(self, name: Name) -> bool:
        """Whether c_1 is one of a sequence c_i, and not just a name."""
        return any(Seen.NUMBERED in seen for seen in self.sightings(name))

    def term(self, name: Name, *arguments: Term) -> Term:
        """The name as formulas read it. Its indices come first among the arguments."""
        indices, values = arguments[: name.indices], arguments[name.indices :]
        return self.named(name, indices, values, self.is_random(name))

    def named(
        self,
        name: Name,
        indices: Sequence[Term],
        values: Sequence[Term],
        is_random: bool,
        form: str = "",
    ) -> Term:
        """`form` tells apart the ways to write the same arguments, such as f(x | y) and f(x, y)."""
        sort = self.sort_of(self.entry(Usage(name, VALUE if values else "")).meaning)
        if values and self.is_one_of_many(name):
            function = self.named(name, indices, (), is_random)
            return call(f"apply{form}", function, *values, sort=sort)
        stem = name.stem
        if (
            indices
            and all(index.op == "number" for index in indices)
            and not self.is_numbered(name)
        ):
            stem, indices = "_".join((stem, *(str(index.value) for index in indices))), ()
        elif indices:
            stem += f"_at{len(indices)}".removesuffix("1") if values else "_"
        stem += form
        if names.is_reserved(stem) or stem in names.TYPED_WORDS:
            stem += "_of" if values else "_"
        arguments = (
            *indices,
            *values,
            *([concepts.OUTCOME] if is_random or sort == sorts.PROPOSITION else []),
        )
        return call(stem, *arguments, sort=sort) if arguments else variable(stem, sort.widest)


def _has_rows_and_columns(name: Name, evidence: SortEvidence) -> bool:
    return name.stem[0].isupper() and not name.indices and Name(name.stem, 2) in evidence.seen


def _guessed(use: Usage, meaning: Meaning) -> Entry:
    """A number, a set or an event is read as nothing that its uses do not demand."""
    if meaning.kind == "integer":
        return Entry(Meaning("number"))
    if meaning.kind not in ("vector", "matrix"):
        return Entry(meaning)
    shown = written(use.name)
    if use.part:
        return Entry(
            meaning,
            FormulaGuess(f"the values of {shown} are taken to be of the sort {meaning.kind}"),
        )
    return Entry(
        meaning, FormulaGuess(f"{shown} is taken to be a {meaning.kind}", f"{meaning.kind} {shown}")
    )

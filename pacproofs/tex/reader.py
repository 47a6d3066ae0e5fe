"""Follow the structure of a manuscript, and gather its steps into a document."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from pacproofs.authoring.model import Document
from pacproofs.notation.errors import NotationError
from pacproofs.tex import vocabulary
from pacproofs.tex.assembly import Assembly
from pacproofs.tex.comments import Comment
from pacproofs.tex.context import Declarations, Origin, Result, Scope
from pacproofs.tex.expansion import Expander
from pacproofs.tex.layout import Chain, Item, read_layout
from pacproofs.tex.lists import spread
from pacproofs.tex.prose import Role, starts_sentence
from pacproofs.tex.quantities import Quantities
from pacproofs.tex.sentences import Sentences
from pacproofs.tex.steps import NATURAL_LOG
from pacproofs.tex.tokens import Kind, Place, TexError, Token
from pacproofs.tex.walker import Environment, Event, Marker, Math, Word, walk

MAX_SENTENCE = 1000
"""A sentence with more words and formulas than this, such as a table, is taken in parts."""
_REFERENCE = re.compile(r"ref\*?\{([^{},]*)")
_RUN_ON = ("subequations", "center", "small", "footnotesize", "aside")
"""Environments that may stand in the middle of a sentence."""


def read_document(path: Path) -> Document:
    """The steps of a manuscript. What cannot be read becomes a step that says why."""
    manuscript = _Manuscript(path)
    for event in walk(Expander(path).manuscript()):
        manuscript.follow(event)
    return manuscript.document()


def _message(error: Exception) -> str:
    return "this formula is nested too deeply" if isinstance(error, RecursionError) else str(error)


class _Manuscript:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._quantities = Quantities()
        self._sentences = Sentences(self._quantities)
        self._assembly = Assembly(path)
        self._scopes = [Scope()]
        self._theorems = dict(vocabulary.THEOREMS)
        self._results: dict[str, Result] = {}
        self._unproved: Result | None = None
        self._in_preamble = False
        self._sentence: list[Item] = []
        self._declared: dict[Chain, Declarations] = {}
        self._suspended: list[list[Item]] = []
        self._previous_display: Chain | None = None

    @property
    def _scope(self) -> Scope:
        return self._scopes[-1]

    def document(self) -> Document:
        self._end_sentence()
        steps = self._assembly.finish()
        notes = [NATURAL_LOG] if any(NATURAL_LOG in step.notes for step in steps) else []
        if count := self._sentences.context_count:
            notes.append(
                f"Not checked: the prose, and {count} further relation{'s' * (count > 1)} "
                "taken as conditions, definitions or statements about sets."
            )
        file, quantities = str(self._path), self._quantities.listed
        return Document(self._path.name, file, "", steps, quantities, notes, manuscript=True)

    def follow(self, event: Event) -> None:
        if isinstance(event, Word):
            self._previous_display = None
            self._take([event])
        elif isinstance(event, Math):
            self._math(event)
        elif isinstance(event, Marker):
            self._marker(event)
        elif isinstance(event, Environment):
            self._begin(event)
        elif event.kind is Kind.PROBLEM:
            self._assembly.error(event.place, event.text)
        elif event.kind is Kind.COMMENT:
            self._comment(event)
        elif event.kind is Kind.END:
            self._end(event.text.rstrip("*"))
        elif event.kind is Kind.CLOSE_FILE:
            self._end(f"file {event.place.file}")
        elif not self._in_preamble:
            self._end_sentence()
            self._scopes.append(replace(self._scope, environment=f"file {event.place.file}"))

    def _take(self, items: list[Item]) -> None:
        for item in [] if self._in_preamble else items:
            if (
                isinstance(item, Word)
                and self._sentence
                and starts_sentence(item, self._sentence[-1])
            ):
                self._end_sentence()
            self._sentence.append(item)
            if item in (Word("."), Word("?"), Word("!")) or len(self._sentence) > MAX_SENTENCE:
                self._end_sentence()

    def _math(self, math: Math) -> None:
        """A comment inside a display holds to the end of it."""
        if math.display and math.notes:
            self._scopes.append(replace(self._scope, environment="display"))
            items = self._formula(math)
            self._scopes.pop()
        else:
            items = self._formula(math)
        self._take(items)

    def _formula(self, math: Math) -> list[Item]:
        for note in math.notes:
            self.follow(note)
        if any(note.kind is Kind.PROBLEM for note in math.notes) or self._in_preamble:
            return []
        try:
            items = spread(read_layout(math))
        except (TexError, RecursionError) as error:
            self._assembly.error(math.tokens[0].place, _message(error))
            return []
        chains = [item for item in items if isinstance(item, Chain)]
        if math.display and chains:
            if self._previous_display and not chains[0].sides[0]:
                chains[0].sides[0] = self._previous_display.sides[-1]
            self._previous_display = chains[0] if len(chains) == 1 else None
        self._declared |= dict.fromkeys(chains, self._scope.declarations())
        return items

    def _end_sentence(self) -> None:
        items, self._sentence = self._sentence, []
        chains = [item for item in items if isinstance(item, Chain)]
        if items:
            forced = self._assembly.forced_roles(chains)
            declared = {chain: self._declared.pop(chain) for chain in chains}
            try:
                found = self._sentences.read(items, self._scope, declared, forced)
                self._assembly.add(found, self._scope)
            except (TexError, NotationError, RecursionError) as error:
                signs = [sign for chain in chains for sign in chain.signs]
                self._assembly.error(
                    signs[0].place if signs else Place(self._path, 1), _message(error)
                )

    def _comment(self, token: Token) -> None:
        try:
            self._assembly.remarks += Comment(token, self._scope, self._quantities).obey()
        except (TexError, RecursionError) as error:
            self._assembly.error(token.place, _message(error))

    def _marker(self, marker: Marker) -> None:
        command, scope = marker.command, self._scope
        if command == r"\label":
            if scope.is_statement and scope.result and not scope.result.label:
                scope.result.label = marker.argument
                self._results[marker.argument] = scope.result
        elif command in (r"\newtheorem", r"\declaretheorem"):
            name, _, title = marker.argument.partition(" ")
            words = re.findall(r"(?<![\\A-Za-z])[A-Za-z]+", title)
            self._theorems[name] = " ".join(words) or name.title()
        elif command == r"\documentclass":
            self._in_preamble = True
        else:
            self._break(command)

    def _break(self, command: str) -> None:
        """A paragraph, an item or a section begins."""
        is_lead_in = command in (r"\par", r"\item") and self._sentence[-1:] == [Word(":")]
        if not is_lead_in:
            self._end_sentence()
        scope = self._scope
        if command in vocabulary.SECTIONS:
            earlier = scope.facts
            scope.forget(lambda _: True)
            scope.learn_functions(earlier)
            self._unproved = None
        elif command == r"\item":
            outer = self._scopes[-2].facts if len(self._scopes) > 1 else ()
            scope.forget(lambda fact: fact not in outer and fact.role is not Role.INTRODUCTION)
        elif not any(other.environment == "proof" for other in self._scopes):
            scope.weaken(lambda fact: not fact.condition.functions)

    def _begin(self, environment: Environment) -> None:
        name = environment.name
        if name == "aside":
            self._suspended.append(self._sentence)
            self._sentence = []
        elif name not in _RUN_ON:
            self._end_sentence()
        if name == "document":
            self._in_preamble = False
        scope = replace(self._scope, environment=name)
        title = self._theorems.get(name) or self._theorems.get(name.lower(), "")
        if vocabulary.STIPULATIONS.match(title or name):
            scope.claims_nothing = True
        elif title or name == "restatable":
            self._scope.forget(
                lambda fact: not fact.condition.functions and not fact.condition.vectors
            )
            scope.facts = self._scope.facts
            scope.result = Result(title or "Theorem", environment.place.line)
            scope.is_statement = True
        elif name.lower().startswith(("proof", "pf")):
            self._begin_proof(scope, environment.title)
        self._scopes.append(scope)

    def _begin_proof(self, scope: Scope, title: str) -> None:
        """A proof has the conditions of its theorem: the one it refers to, or else the last."""
        if reference := _REFERENCE.search(title):
            result = self._results.get(reference[1])
        else:
            result = None if re.search("[0-9]", title) else self._unproved
        scope.environment, scope.is_statement = "proof", False
        scope.result = result
        if result:
            for fact in result.facts:
                scope.add(fact)
        self._unproved = None

    def _end(self, name: str) -> None:
        name = "proof" if name.lower().startswith(("proof", "pf")) else name
        if all(scope.environment != name for scope in self._scopes):
            return
        if name not in _RUN_ON or name == "aside":
            self._end_sentence()
        if name == "aside":
            self._sentence = self._suspended.pop()
        while (closed := self._scopes.pop()).environment != name:
            continue
        if closed.claims_nothing or not (closed.result or name.startswith("file ")):
            self._scope.facts += tuple(
                replace(
                    fact,
                    certain=fact.certain
                    and closed.claims_nothing
                    and bool(fact.condition.functions),
                )
                for fact in closed.facts
                if fact.origin is Origin.PROSE and fact not in self._scope.facts
            )
        if closed.facts is not self._scope.facts:
            self._scope.learn_functions(closed.facts)
        if closed.is_statement and closed.result and closed.result is not self._scope.result:
            declared = [
                f for f in closed.facts if f.origin is Origin.COMMENT and f not in self._scope.facts
            ]
            closed.result.facts += tuple(replace(fact, origin=Origin.THEOREM) for fact in declared)
            if closed.result.is_numbered:
                self._unproved = closed.result

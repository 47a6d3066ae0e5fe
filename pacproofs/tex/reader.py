"""Follow a manuscript sentence by sentence, and gather its steps into a document."""

from __future__ import annotations

from pathlib import Path

from pacproofs.documents.model import Document
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.tokens import Kind, Place, TexError, Token
from pacproofs.tex import prose, vocabulary
from pacproofs.tex.assembly import Assembly
from pacproofs.tex.comments import Comment
from pacproofs.tex.context import Declarations
from pacproofs.tex.expansion import Expander
from pacproofs.tex.layout import Chain, Item, read_layout
from pacproofs.tex.lists import spread
from pacproofs.tex.quantities import Quantities
from pacproofs.tex.sentences import Sentences
from pacproofs.tex.steps import NATURAL_LOG
from pacproofs.tex.structure import Structure
from pacproofs.tex.walker import Environment, Event, Marker, Math, Word, walk

MAX_SENTENCE = 1000
"""A sentence with more words and formulas than this, such as a table, is taken in parts."""
_RUN_ON = ("subequations", "center", "small", "footnotesize")
"""Environments that may stand in the middle of a sentence."""
_FAULTS = (TexError, NotationError, RecursionError)


def read_document(path: Path) -> Document:
    """The steps of a manuscript. What cannot be read becomes a step that says why."""
    manuscript = _Manuscript(path)
    for event in walk(Expander(path).manuscript()):
        manuscript.follow(event)
    return manuscript.document()


class _Manuscript:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._quantities = Quantities()
        self._sentences = Sentences(self._quantities)
        self._structure = Structure()
        self._assembly = Assembly(path)
        self._in_preamble = False
        self._sentence: list[Item] = []
        self._finished: list[Item] = []
        """The sentence before, which this one may yet qualify, as "This holds for x > 0" does."""
        self._interrupted: list[list[Item]] = []
        """The sentences that footnotes stand in."""
        self._declared: dict[Chain, Declarations] = {}
        self._previous_display: Chain | None = None

    def document(self) -> Document:
        self._flush()
        steps = self._assembly.finish()
        notes = [NATURAL_LOG] if any(NATURAL_LOG in step.notes for step in steps) else []
        if count := self._sentences.context_count:
            notes.append(
                f"Not checked: the prose, and {count} further relation{'s' * (count > 1)} "
                "taken as conditions, definitions or statements about sets."
            )
        file, quantities = str(self._path), self._quantities.listed
        theorems = [self._assembly.theorem(r) for r in self._structure.stated if r.is_numbered]
        return Document(
            self._path.name, file, "", steps, quantities, notes, manuscript=True, theorems=theorems
        )

    def follow(self, event: Event) -> None:
        if isinstance(event, Word):
            self._previous_display = None
            self._take(event)
        elif isinstance(event, Math):
            for item in self._formula(event):
                self._take(item)
        elif isinstance(event, Marker):
            self._marker(event)
        elif isinstance(event, Environment):
            self._begin(event)
        elif event.kind is Kind.PROBLEM:
            self._structure.scope.leave_unchecked()
            self._assembly.error(event.place, event.text)
        elif event.kind is Kind.COMMENT:
            self._comment(event)
        elif event.kind is Kind.END:
            self._end(event.text.rstrip("*"))
        elif event.kind is Kind.CLOSE_FILE:
            self._end(f"file {event.place.file}")
        elif not self._in_preamble:
            self._flush()
            self._structure.enter(f"file {event.place.file}")

    def _take(self, item: Item) -> None:
        if self._in_preamble:
            return
        if self._sentence and prose.starts_sentence(item, self._sentence[-1]):
            self._finish()
        self._sentence.append(item)
        if (isinstance(item, Word) and item.text in ".?!") or len(self._sentence) > MAX_SENTENCE:
            self._finish()

    def _finish(self) -> None:
        if len(self._finished) < MAX_SENTENCE and prose.qualifies_previous(self._sentence):
            self._finished += self._sentence
        else:
            self._read(self._finished)
            self._finished = self._sentence
        self._sentence = []

    def _flush(self) -> None:
        self._finish()
        self._read(self._finished)
        self._finished = []

    def _read(self, items: list[Item]) -> None:
        if not items:
            return
        chains = [item for item in items if isinstance(item, Chain)]
        declared = {chain: self._declared.pop(chain) for chain in chains}
        scope = self._structure.scope
        try:
            forced = self._assembly.forced_roles(chains)
            self._assembly.add(self._sentences.read(items, scope, declared, forced), scope)
        except _FAULTS as fault:
            places = [sign.place for chain in chains for sign in chain.signs]
            self._error(places[0] if places else Place(self._path, 1), fault)

    def _error(self, place: Place, fault: Exception) -> None:
        self._structure.scope.leave_unchecked()
        is_deep = isinstance(fault, RecursionError)
        self._assembly.error(place, "this formula is nested too deeply" if is_deep else str(fault))

    def _formula(self, math: Math) -> list[Item]:
        """A comment inside a display holds to the end of it."""
        is_own_scope = math.display and bool(math.notes)
        if is_own_scope:
            self._structure.enter("display")
        for note in math.notes:
            if note.kind is Kind.COMMENT:
                self._obey(note)
            else:
                self.follow(note)
        declarations = self._structure.scope.declarations()
        if is_own_scope:
            self._structure.end("display")
        if self._in_preamble or any(note.kind is Kind.PROBLEM for note in math.notes):
            return []
        try:
            items = spread(read_layout(math))
        except _FAULTS as fault:
            self._error(math.tokens[0].place, fault)
            return []
        chains = [item for item in items if isinstance(item, Chain)]
        if math.display and chains:
            if self._previous_display and not chains[0].sides[0]:
                chains[0].sides[0] = self._previous_display.sides[-1]
            self._previous_display = chains[0] if len(chains) == 1 else None
        self._declared.update(dict.fromkeys(chains, declarations))
        return items

    def _comment(self, token: Token) -> None:
        if not self._sentence:
            self._flush()
        self._obey(token)

    def _obey(self, token: Token) -> None:
        try:
            self._assembly.remarks += Comment(token, self._structure.scope, self._quantities).obey()
        except _FAULTS as fault:
            self._error(token.place, fault)

    def _marker(self, marker: Marker) -> None:
        command, structure = marker.command, self._structure
        if command == r"\label":
            structure.label(marker.argument)
        elif command in (r"\newtheorem", r"\declaretheorem"):
            structure.declare_theorem(*marker.argument.partition(" ")[::2])
        elif command == r"\documentclass":
            self._in_preamble = True
        elif command != r"\par" or self._sentence[-1:] != [Word(":")]:
            self._flush()
            if command in vocabulary.SECTIONS:
                structure.new_section()
            elif command == r"\item":
                structure.new_item()
            else:
                structure.new_paragraph()

    def _begin(self, environment: Environment) -> None:
        name, lead_in = environment.name, self._sentence
        if name == vocabulary.ASIDE:
            self._interrupted.append(self._sentence)
            self._sentence = []
        if name not in _RUN_ON:
            self._flush()
        if vocabulary.LISTS.search(name):
            conditions = self._sentences.open_conditions if lead_in else []
            supposes = prose.supposes_what_follows(lead_in)
            self._structure.begin_list(name, conditions, supposes=supposes)
        else:
            self._in_preamble &= name != "document"
            self._structure.begin(environment)

    def _end(self, name: str) -> None:
        if self._structure.is_open(name):
            if name not in _RUN_ON:
                self._flush()
            if name == vocabulary.ASIDE:
                self._sentence = self._interrupted.pop()
            self._structure.end(name)

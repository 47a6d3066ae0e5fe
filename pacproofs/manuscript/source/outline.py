"""The manuscript as a tree of environments, whose leaves are sentences.

Every formula is shown to the glossary here, so that sorts are known before any is read.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from pacproofs.manuscript.source import vocabulary
from pacproofs.manuscript.source.walker import Environment, Event, Marker, Math, Reference, Word
from pacproofs.notation.latex import Glossary
from pacproofs.notation.latex.tokens import Kind, SourcePlace, Token, tokenize_line

MAX_SENTENCE = 400
"""A sentence with more words and formulas than this, such as a table, is taken in parts."""
MAX_DEPTH = 100
"""Environments that lie deeper than this are read as part of the one round them."""

_REFERENCE = re.compile(r"ref\*?\{([^{},]*)")
_PLAIN_TITLE = re.compile(r"(\W|proof|sketch|of|the|lemma|claim|corollary)*", re.IGNORECASE)
_REFERRING_TITLE = re.compile(
    r"(?:(?!ref\*?\{).)*?\b(?:of|for)\W+(?:\w+\W+)?\w*ref|\W*(?:\w+\W+)?\w*ref"
)
"""As "Proof of Lemma 2" is, and "Proof that Lemma 2 is tight" is not."""
_QUALIFICATION = re.compile(
    r"(this|it|these|both|the \w+)( \w+)? (holds?|(is|are) (valid|true)) "
    r"(only )?(for|if|when|whenever|provided|as long|on)\b"
)
_EXPLANATION = re.compile(
    r"(where|here)\b|(in |for )?(the|this) (\w+ ){0,3}(\w*equalit\w+|steps?|lines?|transitions?) "
    r"(\w+ ){0,2}(, )?(we )?(follows?|holds?|use[sd]?|is|are|comes?)\b"
)
_CONDITIONS = re.compile(r"(?:assume|define)s?\b(.*?)(?:\bfor all\b.*)?", re.DOTALL)

Atom = Word | Reference | Math


class Part(Enum):
    """What an environment is for."""

    TEXT = auto()
    FILE = auto()
    LIST = auto()
    STATEMENT = auto()
    PROOF = auto()
    DEFINITION = auto()
    ASSUMPTION = auto()


@dataclass(eq=False)
class OutlinedResult:
    """A theorem, a remark or the like."""

    kind: str
    place: SourcePlace
    glossary: Glossary
    """It is shared with the proof."""
    label: str = ""

    @property
    def is_numbered(self) -> bool:
        return not vocabulary.UNNUMBERED.match(self.kind)


@dataclass(eq=False)
class Sentence:
    atoms: list[Atom] = field(default_factory=list)
    notes: list[Token] = field(default_factory=list)
    """Our comments, and the problems, that stand between its words."""

    @property
    def formulas(self) -> list[Math]:
        return [atom for atom in self.atoms if isinstance(atom, Math)]

    @property
    def words(self) -> str:
        return " ".join(atom.text for atom in self.atoms if isinstance(atom, Word))


@dataclass(eq=False)
class Block:
    name: str
    part: Part
    place: SourcePlace
    glossary: Glossary
    result: OutlinedResult | None = None
    """The one that it states or proves."""
    title: str = ""
    is_surely_its_proof: bool = True
    labels: list[str] = field(default_factory=list)
    children: list[Block | Sentence | Marker | Token] = field(default_factory=list)
    end: SourcePlace | None = None
    """Of its `\\end`, if it has one."""

    def sentences(self) -> Iterator[Sentence]:
        for child in self.children:
            if isinstance(child, Block):
                yield from child.sentences()
            elif isinstance(child, Sentence):
                yield child


def outline(events: Iterable[Event], place: SourcePlace) -> Block:
    builder = _Builder(place)
    for event in events:
        builder.follow(event)
    return builder.finish()


class _Builder:
    def __init__(self, place: SourcePlace) -> None:
        self._open = [Block("", Part.TEXT, place, Glossary())]
        self._titles = dict(vocabulary.THEOREMS)
        self._results: dict[str, OutlinedResult] = {}
        self._unproved: OutlinedResult | None = None
        self._in_preamble = False
        self._sentence = Sentence()
        self._interrupted: list[Sentence] = []
        """The sentences that footnotes stand in."""
        self._display: Math | None = None

    def finish(self) -> Block:
        self._end_sentence()
        return self._open[0]

    def follow(self, event: Event) -> None:
        if isinstance(event, Marker):
            self._marker(event)
        elif isinstance(event, Environment):
            self._in_preamble &= event.name != "document"
            self._begin(event)
        elif isinstance(event, Token):
            self._token(event)
        elif not self._in_preamble:
            self._take(event)

    def _token(self, token: Token) -> None:
        if token.kind in (Kind.COMMENT, Kind.PROBLEM):
            self._observe(token)
            notes = self._sentence.notes if self._sentence.atoms else self._open[-1].children
            notes.append(token)
        elif token.kind is Kind.END:
            self._end(token.text.rstrip("*"), token.place)
        elif token.kind is Kind.CLOSE_FILE:
            self._end(f"file {token.place.file}")
        elif not self._in_preamble:
            self._end_sentence()
            self._enter(f"file {token.place.file}", Part.FILE, token.place)

    def _observe(self, note: Token) -> None:
        if note.kind is Kind.COMMENT and (found := _CONDITIONS.fullmatch(note.text)):
            self._open[-1].glossary.observe(tokenize_line(found[1].replace("$", ""), note.place))

    def _take(self, atom: Atom) -> None:
        atoms = self._sentence.atoms
        if atoms and isinstance(atoms[-1], Math) and _starts_sentence(atom, atoms[-1]):
            self._end_sentence()
        self._sentence.atoms.append(atom)
        if isinstance(atom, Math):
            self._formula(atom)
        is_last = isinstance(atom, Word) and atom.text in ".?!"
        if is_last or len(self._sentence.atoms) > MAX_SENTENCE:
            self._end_sentence()

    def _formula(self, math: Math) -> None:
        self._open[-1].glossary.observe(math.tokens)
        for note in math.notes:
            self._observe(note)
        if math.display:
            math.previous = self._display.tokens if self._display else ()
            self._display = math

    def _end_sentence(self) -> None:
        """One like "This holds for x > 0" is part of the sentence before it."""
        sentence, children = self._sentence, self._open[-1].children
        if not sentence.atoms:
            return
        self._sentence = Sentence()
        before = children[-1] if children else None
        has_room = isinstance(before, Sentence) and len(before.atoms) < MAX_SENTENCE
        if isinstance(before, Sentence) and has_room and _goes_with(before, sentence):
            before.atoms += sentence.atoms
            before.notes += sentence.notes
        else:
            children.append(sentence)

    def _marker(self, marker: Marker) -> None:
        if marker.command == r"\label":
            self._label(marker.argument)
        elif marker.command == r"\newtheorem":
            name, _, title = marker.argument.partition(" ")
            words = re.findall(r"(?<![\\A-Za-z])[A-Za-z]+", title)
            self._titles[name] = " ".join(words) or self._titles.get(name) or name.title()
        elif marker.command == r"\documentclass":
            self._in_preamble = True
        elif marker.command in vocabulary.SECTIONS:
            self._section(marker)
        elif marker.command != r"\par" or self._sentence.atoms[-1:] != [Word(":")]:
            self._end_sentence()
            self._open[-1].children.append(marker)

    def _label(self, label: str) -> None:
        block = next(b for b in reversed(self._open) if b.part not in (Part.FILE, Part.LIST))
        if block.part in (Part.STATEMENT, Part.DEFINITION, Part.ASSUMPTION):
            block.labels.append(label)
        if block.part is Part.STATEMENT and block.result:
            block.result.label = block.result.label or label
            self._results[label] = block.result

    def _section(self, heading: Marker) -> None:
        """One whose title is "Proof of Theorem 1" is that proof."""
        self._end("<section>")
        self._end_sentence()
        self._open[-1].children.append(heading)
        self._unproved, self._display = None, None
        if "proof" in heading.argument.lower() and _REFERENCE.search(heading.argument):
            self._begin_proof("<section>", heading.argument, self._open[-1].place)

    def _begin(self, environment: Environment) -> None:
        name, title, place = environment
        if name in vocabulary.RUN_ON or self._in_preamble:
            return
        if name == vocabulary.ASIDE:
            self._interrupted.append(self._sentence)
            self._sentence = Sentence()
        self._end_sentence()
        kind = self._kind(name)
        if vocabulary.PROOFS.match(kind or name):
            self._begin_proof(name, title, place)
        elif vocabulary.DEFINITIONS.match(kind or name):
            self._enter(name, Part.DEFINITION, place)
        elif vocabulary.ASSUMPTIONS.match(kind or name):
            self._enter(name, Part.ASSUMPTION, place)
        elif kind:
            result = OutlinedResult(kind, place, self._open[-1].glossary.scope())
            self._enter(name, Part.STATEMENT, place, result)
        else:
            self._enter(name, Part.LIST if vocabulary.LISTS.search(name) else Part.TEXT, place)
        self._open[-1].title = title

    def _kind(self, name: str) -> str:
        """Such as "Theorem", for `thm`, and also for `Thm'` if that has no title of its own."""
        return self._titles.get(name) or self._titles.get(re.sub("[^a-z]", "", name.lower()), "")

    def _begin_proof(self, name: str, title: str, place: SourcePlace) -> None:
        """It proves the result that its title refers to, or else, if untitled, the last one."""
        around = self._open[-1]
        if reference := _REFERENCE.search(title):
            result, is_sure = self._results.get(reference[1]), bool(_REFERRING_TITLE.match(title))
        else:
            earlier = [each for each in around.children[-9:] if isinstance(each, Block | Sentence)]
            is_sure = not earlier or not isinstance(earlier[-1], Sentence)
            is_plain = bool(_PLAIN_TITLE.fullmatch(title))
            is_beside = is_sure and not re.search(r"\b(of|for|that)\b|\d", title)
            result, is_sure = (
                self._unproved if is_plain or is_beside else None,
                is_sure and is_plain,
            )
        if around.name == "<section>" and result in (None, around.result):
            self._enter(name, Part.TEXT, place)
        else:
            self._enter(name, Part.PROOF, place, result)
            self._open[-1].is_surely_its_proof = is_sure
        self._unproved = None

    def _enter(
        self, name: str, part: Part, place: SourcePlace, result: OutlinedResult | None = None
    ) -> None:
        around = self._open[-1]
        if len(self._open) > MAX_DEPTH:
            return
        glossary = result.glossary if result else around.glossary
        if part is Part.PROOF and not result:
            glossary = glossary.scope()
        self._open.append(Block(name, part, place, glossary, result))
        around.children.append(self._open[-1])
        if part in (Part.STATEMENT, Part.PROOF):
            self._display = None

    def _end(self, name: str, place: SourcePlace | None = None) -> None:
        """Close an open environment, and any that were left open inside it."""
        if not any(block.name == name for block in self._open[1:]):
            return
        self._end_sentence()
        while (closed := self._open.pop()).name != name:
            continue
        closed.end = place
        if name == vocabulary.ASIDE:
            self._sentence = self._interrupted.pop()
        if closed.part is Part.STATEMENT and closed.result and closed.result.is_numbered:
            self._unproved = closed.result
        if closed.part in (Part.STATEMENT, Part.PROOF):
            self._display = None


def _goes_with(before: Sentence, sentence: Sentence) -> bool:
    """Whether it qualifies the sentence before it, or explains the display in that."""
    displays = [any(math.display for math in each.formulas) for each in (before, sentence)]
    is_after = displays[0] or (before.formulas and sentence.words.startswith("here"))
    is_explained = is_after and not displays[1] and _EXPLANATION.match(sentence.words)
    has_more = any(not isinstance(atom, Word) for atom in sentence.atoms)
    return bool(_QUALIFICATION.match(sentence.words) or (is_explained and has_more))


def _starts_sentence(atom: Atom, before: Math) -> bool:
    """The full stop may be inside the formula, and after a display it is often left out."""
    if isinstance(atom, Word) and atom.was_capital:
        return before.display or _has_full_stop(before)
    return _has_full_stop(before) and not isinstance(atom, Word)


def _has_full_stop(math: Math) -> bool:
    """After dots, as in `t = 1, 2, \\dots`, it goes without saying."""
    visible = [t.text for t in math.tokens[-8:] if t.text not in " }" and t.kind is not Kind.END]
    ends = bool(visible) and (visible[-1] == "." or visible[-1].endswith("dots"))
    return ends and visible[-2:-1] != [r"\right"]

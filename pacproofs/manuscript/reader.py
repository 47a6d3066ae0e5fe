"""Follow a manuscript's outline, and gather its steps into a document."""

from __future__ import annotations

import gc
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from pacproofs.documents.model import Document
from pacproofs.documents.surroundings import Origin
from pacproofs.kernel.terms import E, Refused
from pacproofs.manuscript.assembly import Assembly
from pacproofs.manuscript.comments import Comment
from pacproofs.manuscript.context.facts import Assertion, TextFact, place_of
from pacproofs.manuscript.context.meanings import DeclaredMeaning, MeaningEntry, Meanings
from pacproofs.manuscript.context.timeline import Timeline
from pacproofs.manuscript.double_roles import claim_doubtful
from pacproofs.manuscript.doubts import BARE_LOG
from pacproofs.manuscript.introductions import (
    declare_meanings,
    named_base,
    note_conventions,
    note_notation,
)
from pacproofs.manuscript.line_comments import Directives
from pacproofs.manuscript.names import is_notation, names_of
from pacproofs.manuscript.passage import Passage
from pacproofs.manuscript.prose.clauses import Clause, Parse, Purpose, parse
from pacproofs.manuscript.prose.formulas import Formula, Piece, pieces
from pacproofs.manuscript.prose.lexicon import WordKind
from pacproofs.manuscript.prose.phrases import phrases_of
from pacproofs.manuscript.sentences import SentenceReading
from pacproofs.manuscript.source import vocabulary
from pacproofs.manuscript.source.expansion import Expander
from pacproofs.manuscript.source.files import Files
from pacproofs.manuscript.source.outline import Block, OutlinedResult, Part, Sentence, outline
from pacproofs.manuscript.source.walker import Marker, Math, Reference, Word, walk
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import tokens
from pacproofs.notation.latex.tokens import TexError, Token

NATURAL_LOG = "A bare \\log is read as the natural logarithm."
MOST_OFFERED = 12

_FAULTS = (TexError, NotationError, Refused, RecursionError)
_INHERITING = re.compile(
    r"\b(as in|(assumptions?|conditions|hypotheses|setting|notation) (of|in|from))\b"
)
_FOR_THE_PAPER = re.compile(r"\b(throughout|henceforth|always|now on|sequel|what follows|paper)\b")
_TOPICAL = (None, Word("of"), Word("on"), Word("for"))
_MOODS = {Part.DEFINITION: WordKind.CHOOSE, Part.ASSUMPTION: WordKind.SUPPOSE}


@contextmanager
def _without_collection() -> Iterator[None]:
    """Nearly all that a reading builds lives to its end, so looking for garbage is time lost."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collection()
def read_files(files: Files) -> Document:
    expanded = files.context.checked(Expander(files).manuscript())
    document = _Manuscript(
        files.main, outline(walk(expanded), tokens.SourcePlace(files.main, 1))
    ).document()
    document.sources = dict.fromkeys(map(str, (*files.loaded, *files.context.loaded)), "")
    document.texts, document.context_file = files.texts, str(files.context.of_main)
    if used := ", ".join(map(str, files.context.loaded)):
        document.notes.insert(0, f"Declarations were read from {used}.")
    return document


class _Stated(NamedTuple):
    """What a proof takes over from its theorem."""

    hypotheses: list[TextFact]
    entries: tuple[MeaningEntry, ...]
    is_equivalence: bool


class _Manuscript:
    def __init__(self, path: Path, root: Block) -> None:
        self._path, self._root = path, root
        self._timeline, self._meanings = Timeline(), Meanings(root.glossary)
        self._passage = Passage(Part.TEXT, self._timeline)
        self._assembly, self._remarks = Assembly(path), Directives()
        self._stated: dict[OutlinedResult, _Stated] = {}
        self._says_more: dict[OutlinedResult, bool] = {}
        self._lead_in: Parse | None = None
        self._place = place_of(root.place)
        self._section = 0
        self._conditions = 0
        """How many relations were taken as conditions or definitions."""
        self._has_bare_log = False
        self._has_unread_setting = False
        """Whether words that were not understood may be meant for the whole paper."""
        self._has_standing_assumption = False
        """A result that brings in a name anew does not get it, and may yet stand under it."""

    def document(self) -> Document:
        # The text may name the base of its logarithms only after it has used them.
        base = next(filter(None, map(named_base, self._root.sentences())), E)
        if base is not E:
            self._meanings.restore(DeclaredMeaning(log_base=base, is_base_guessed=True))
        self._block(self._root)
        notes = [NATURAL_LOG] if self._has_bare_log else []
        if count := self._conditions:
            notes.append(
                f"Not checked: the prose, and {count} further relation{'s' * (count > 1)} "
                "taken as conditions or definitions."
            )
        theorems = [
            self._assembly.theorem(result, says_more=says_more)
            for result, says_more in self._says_more.items()
            if result.is_numbered
        ]
        if self._has_unread_setting or self._has_standing_assumption:
            self._assembly.doubt_setting(only_of_results=not self._has_unread_setting)
        steps, name, file = self._assembly.steps(), self._path.name, str(self._path)
        found = Document(name, file, steps=steps, notes=notes, manuscript=True, theorems=theorems)
        return replace(found, extents=list(self._assembly.extents(self._root)))

    def _block(self, block: Block) -> None:
        self._place = place_of(block.place)
        waiting = set(self._remarks.waiting)
        with self._own_comments():
            if block.part is Part.STATEMENT:
                self._statement(block)
            elif block.part is Part.PROOF:
                self._proof(block)
            elif block.part in _MOODS:
                self._stipulation(block)
            elif block.part is Part.LIST:
                self._list(block)
            elif block.part is Part.TEXT:
                self._inset(block)
            else:
                self._children(block)
        for remark in self._remarks.expire(kept=waiting):
            message = f"this `{remark.verb}` comment has no such step on or below it"
            self._assembly.error(place_of(remark.written_at or remark.place), message)

    @contextmanager
    def _own_comments(self) -> Iterator[None]:
        """A comment holds to the end of its environment."""
        start, before, offered = (
            self._timeline.clock,
            self._meanings.declared,
            self._passage.offered,
        )
        yield
        self._timeline.end(start, lambda fact: fact.is_declared)
        self._meanings.forget(lambda entry: entry.is_comment and entry not in before.entries)
        now = self._meanings.declared
        if not now.is_base_guessed:
            self._meanings.restore(replace(before, entries=now.entries, norm=now.norm))
        self._passage.offered = offered

    def _children(self, block: Block) -> None:
        start = self._timeline.clock
        titled = self._passage.titled
        self._passage.titled |= self._names_in_title(block.title)
        for index, child in enumerate(block.children):
            if isinstance(child, Block):
                self._block(child)
            elif isinstance(child, Sentence):
                self._sentence(child, block.children[index + 1 : index + 4])
            elif isinstance(child, Marker):
                self._marker(child, start)
            else:
                self._note(child)
            if not isinstance(child, Sentence | Token):
                self._lead_in = None
        if block.title:
            self._passage.titled = titled

    def _marker(self, marker: Marker, start: int) -> None:
        passage = self._passage
        if marker.command == r"\item":
            if passage.mood is WordKind.THEN:
                # The case of one item is not that of the next, but a definition is for both.
                passage.withdraw(start, keeps_definitions=True)
            return
        self._new_paragraph()
        if marker.command in vocabulary.SECTIONS and passage.part is Part.TEXT:
            self._new_section()
            kept = passage.titled if "sub" in marker.command else frozenset()
            passage.titled = kept | self._names_in_title(marker.argument)

    def _names_in_title(self, title: str) -> frozenset[str]:
        """A title such as "The case x > 1" or "Small x" may be all that gives a condition."""
        events = walk(tokens.tokenize_line(title, self._root.place)) if "$" in title else ()
        found = pieces([e for e in events if isinstance(e, Math | Word)], self._meanings.glossary)
        formulas = [
            each
            for before, each in pairwise([None, *found])
            if isinstance(each, Formula) and (each.links or before not in _TOPICAL)
        ]
        return frozenset().union(*(names_of(term) for each in formulas for term in each.terms))

    def _inset(self, block: Block) -> None:
        """A footnote is beside the argument. What another environment supposes may end with it."""
        start = self._timeline.clock
        self._children(block)
        if block.name == vocabulary.ASIDE:
            self._passage.withdraw(start, keeps_definitions=True)
            self._timeline.forget_steps(start, lambda step: not step.may_define)
        if any(not fact.is_declared for fact in self._timeline.hypotheses_since(start)):
            self._timeline.shake()

    def _new_paragraph(self) -> None:
        self._passage.new_paragraph()
        if self._passage.part is Part.TEXT:
            self._meanings.doubt()

    def _new_section(self) -> None:
        """Definitions and named assumptions are for the rest of the paper."""
        self._timeline.end(self._section, lambda fact: not _outlasts_section(fact))
        self._timeline.forget_steps(self._section, lambda step: not _may_be_definition(step))
        self._meanings.forget(lambda entry: not entry.is_comment and entry.meaning.kind != "matrix")
        self._section, self._passage.lingering = self._timeline.clock, ()

    @contextmanager
    def _apart(self, block: Block) -> Iterator[Passage]:
        """A statement or a proof, with names and facts of its own."""
        self._new_paragraph()
        outer, meanings = self._passage, self._meanings
        declared, evidence = meanings.declared, meanings.evidence
        self._passage = Passage(block.part, self._timeline, block.result, offered=outer.offered)
        self._passage.titled = outer.titled
        meanings.restore(declared, block.glossary)
        with self._timeline.result():
            yield self._passage
        self._passage = outer
        meanings.restore(declared, evidence)

    def _statement(self, block: Block) -> None:
        result, start = block.result, self._timeline.clock
        assert result
        self._says_more[result] = False
        lingering = self._passage.lingering if _goes_on(block) else ()
        with self._apart(block) as passage:
            outer, passage.lingering = self._meanings.declared.entries, lingering
            self._children(block)
            comments = [f for f in self._timeline.hypotheses_since(start) if f.is_declared]
            own = _hypotheses_for_proof(passage.said, self._assembly.statement_of(result))
            entries = tuple(each for each in self._meanings.declared.entries if each not in outer)
            self._stated[result] = _Stated(comments + own, entries, _is_equivalence(block))
        self._passage.lingering = [*lingering, *own]
        for fact in passage.said:
            is_sequence = fact.defined is not None and fact.defined.name.endswith("_")
            if _is_named_here(fact) and (
                is_sequence or not self._timeline.is_defined(min(fact.subjects))
            ):
                self._timeline.add(replace(fact.unsure(), is_standing=True, until=TextFact.until))

    def _proof(self, block: Block) -> None:
        with self._apart(block) as passage:
            stated = self._stated.get(block.result) if block.result else None
            if stated is None:
                text = "the conditions of its theorem"
                unknown = TextFact(None, Origin.PARTLY_READ, self._place, text)
                is_alone = not self._stated and not block.title
                passage.add([replace(unknown, is_met_by_models=is_alone)])
            else:
                passage.lingering = stated.hypotheses
                passage.proves_equivalence = stated.is_equivalence
                renamed = {entry.name.stem for entry in stated.entries if entry.meaning.kind}
                self._meanings.forget(lambda e: e.name.stem in renamed and not e.is_comment)
                self._meanings.declare(stated.entries)
                self._timeline.introduce(n for fact in stated.hypotheses for n in fact.general)
                for fact in stated.hypotheses:
                    copy = fact if block.is_surely_its_proof else fact.unsure()
                    self._timeline.add(replace(copy, original=fact.identity, until=TextFact.until))
            self._timeline.settle()
            self._children(block)

    def _stipulation(self, block: Block) -> None:
        """It claims nothing. An assumption is for the results that invoke it, so it is unsure."""
        self._new_paragraph()
        outer, start = self._passage, self._timeline.clock
        self._passage = Passage(block.part, self._timeline, outer.result, _MOODS[block.part])
        self._children(block)
        self._passage = outer
        self._timeline.label(self._timeline.hypotheses_since(start), block.labels)
        for fact in self._timeline.hypotheses_since(start):
            if not fact.is_declared and block.part is Part.ASSUMPTION:
                fact.origin, fact.is_named = Origin.PARTLY_READ, True
        self._new_paragraph()

    def _list(self, block: Block) -> None:
        """After "suppose that", its items are conditions."""
        passage, lead_in = self._passage, self._lead_in
        mood, is_alternative = passage.mood, passage.is_alternative
        if lead_in and _supposes_what_follows(lead_in):
            passage.mood = WordKind.SUPPOSE
            passage.is_alternative |= bool(set(lead_in.bones) & {WordKind.LOGICAL, WordKind.CHANCE})
        start = self._timeline.clock
        self._children(block)
        if passage.mood is WordKind.THEN:
            self._marker(Marker(r"\item"), start)
        elif lead_in and not lead_in.is_understood:
            self._timeline.shake()
        passage.mood, passage.is_alternative = mood, is_alternative

    def _note(self, token: Token) -> None:
        self._place = place_of(token.place)
        try:
            if token.kind is tokens.Kind.PROBLEM:
                raise TexError(token.text)
            self._remarks.waiting += Comment(token, self._timeline, self._meanings).obey()
        except _FAULTS as fault:
            self._place = place_of((token.call or token).place)
            self._error(fault)

    def _error(self, fault: Exception) -> None:
        self._leave_unchecked()
        is_deep = isinstance(fault, RecursionError)
        message = "this formula is nested too deeply" if is_deep else str(fault)
        self._assembly.error(self._place, message)

    def _leave_unchecked(self) -> None:
        if self._passage.is_statement and self._passage.result:
            self._says_more[self._passage.result] = True

    def _sentence(self, sentence: Sentence, following: Sequence[object]) -> None:
        unreached: dict[Math, set[TextFact]] = {math: set() for math in sentence.formulas}
        for note in sentence.notes:
            facts = self._facts_of(note)
            for math in sentence.formulas:
                is_before = math.tokens and math.tokens[-1].place.line < note.place.line
                unreached[math].update(facts if is_before else ())
        note_conventions(sentence, self._meanings)
        # A comment inside a display holds to the end of it.
        start, before = self._timeline.clock, self._meanings.declared.entries
        inner = {math: [f for n in math.notes for f in self._facts_of(n)] for math in unreached}
        entries = self._meanings.declared.entries[len(before) :]
        passing = {fact for facts in inner.values() for fact in facts}
        for math, facts in inner.items():
            unreached[math] |= passing.difference(facts)
        try:
            self._read(sentence, following, unreached)
        except _FAULTS as fault:
            self._error(fault)
        if passing or entries:
            self._timeline.end(start, passing.__contains__)
            self._meanings.forget(entries.__contains__)

    def _facts_of(self, note: Token) -> list[TextFact]:
        start = self._timeline.clock
        self._note(note)
        return self._timeline.hypotheses_since(start)

    def _read(
        self, sentence: Sentence, following: Sequence[object], unreached: dict[Math, set[TextFact]]
    ) -> None:
        passage, words = self._passage, sentence.words
        if firsts := [math.tokens[0] for math in sentence.formulas if math.tokens]:
            self._place = place_of(firsts[0].place)
        self._inherit(sentence)
        found = pieces(sentence.atoms, self._meanings.glossary)
        mood = self._mood(found, following)
        if declare_meanings(parsed := parse(phrases_of(found), mood), self._meanings):
            found = pieces(sentence.atoms, self._meanings.glossary)
            parsed = parse(phrases_of(found), mood)
        note_notation(parsed, self._meanings)
        self._note_setting(parsed, words)
        forced = self._obey_roles(parsed)
        is_last = not any(isinstance(each, Sentence | Block) for each in following)
        claim_doubtful(parsed, passage, is_last=is_last)
        passage.begin_sentence(words)
        start = self._timeline.clock
        reading = SentenceReading(parsed, self._place, passage, self._meanings)
        reading.unreached = unreached
        reading.forced = {link for use in forced for link in use.formula.links}
        self._conditions += sum(
            len(p.links) + len(p.declarations) for p in found if isinstance(p, Formula)
        )
        steps = []
        for assertion in reading.assertions([p for p in found if isinstance(p, Reference)]):
            self._record(assertion)
            steps.append(assertion)
        passage.latest = steps
        if reading.says_more:
            self._leave_unchecked()
        passage.end_sentence(words, start)
        self._lead_in = (
            None if sentence.atoms[-1] == Word(".") and "follow" not in words else parsed
        )

    def _note_setting(self, parsed: Parse, words: str) -> None:
        result = self._passage.result
        is_remark = result is not None and result.kind.lower().startswith(("rem", "conv", "not"))
        is_own = self._passage.part in (Part.STATEMENT, Part.PROOF) and not is_remark
        if not is_own or _FOR_THE_PAPER.search(words):
            self._has_unread_setting |= not parsed.is_understood
            self._has_standing_assumption |= any(c.mood is WordKind.SUPPOSE for c in parsed.clauses)

    def _inherit(self, sentence: Sentence) -> None:
        """A statement may begin "under the conditions of Theorem 1"."""
        passage = self._passage
        if not passage.is_statement or passage.has_claim or not _INHERITING.search(sentence.words):
            return
        opening = takewhile(lambda a: not (isinstance(a, Math) and a.display), sentence.atoms)
        labels = {label for atom in opening if isinstance(atom, Reference) for label in atom.labels}
        for result, stated in self._stated.items():
            if result.label in labels:
                self._meanings.declare(stated.entries)
                passage.add(
                    replace(fact.unsure(), original=fact.identity, until=TextFact.until)
                    for fact in stated.hypotheses
                    if not fact.is_declared
                )

    def _mood(self, found: Sequence[Piece], following: Sequence[object]) -> WordKind:
        """Before the "then" of a statement, an equation for a name defines it."""
        passage = self._passage
        if passage.part in _MOODS and parse(phrases_of(found)).bones[:1] == WordKind.HENCE:
            return WordKind.THEN
        if not passage.is_statement or passage.has_claim or passage.mood is not WordKind.THEN:
            return passage.mood
        precedes = any(isinstance(s, Sentence) and s.words.startswith("then") for s in following)
        formulas = [piece for piece in found if isinstance(piece, Formula) and piece.links]
        is_plain = all(each.is_equation or each.is_plain_range for each in formulas)
        is_open = bool(re.match(r"[d?]", parse(phrases_of(found)).bones)) if precedes else False
        return WordKind.CHOOSE if is_plain and is_open else WordKind.THEN

    def _obey_roles(self, parsed: Parse) -> list[Purpose]:
        """`skip` and `check` comments overrule the words. The formulas to check are returned."""
        forced: list[Purpose] = []
        for clause in list(parsed.clauses) if self._remarks.waiting else ():
            for use in list(clause.uses):
                places = dict.fromkeys(link.place for link in use.formula.links)
                verbs = {r.verb for p in places for r in self._remarks.meet(p, ("skip", "check"))}
                if "skip" in verbs:
                    clause.uses.remove(use)
                    self._leave_unchecked()
                elif verbs:
                    forced.append(use)
                    if not clause.claims:
                        clause.uses.remove(use)
                        claim = Clause(WordKind.THEN, clause.end, clause.end, [use])
                        parsed.clauses.insert(parsed.clauses.index(clause), claim)
        return forced

    def _record(self, assertion: Assertion) -> None:
        link, passage = assertion.link, self._passage
        assert link
        self._conditions -= bool(link.sign)
        for remark in self._remarks.meet(link.place, ("use", "vouch", "erratum", "dismiss")):
            if remark.citation:
                assertion.citations.insert(0, remark.citation)
                passage.offered = (*passage.offered, remark.citation)[-MOST_OFFERED:]
            elif remark.verb == "dismiss":
                assertion.step = replace(assertion.step, dismissed=remark.reason)
            elif remark.erratum:
                assertion.step = replace(assertion.step, erratum=remark.erratum)
            else:
                step = replace(assertion.step, assumed=remark.reason, verdict=None, message="")
                assertion.step = step
        self._assembly.add(assertion, is_statement=passage.is_statement)
        if assertion.proposition and assertion.is_asserted:
            self._timeline.record(assertion)
        is_natural = self._meanings.declared.log_base is None and assertion.proposition
        self._has_bare_log |= bool(is_natural and BARE_LOG.search(link.source))


def _goes_on(statement: Block) -> bool:
    """Whether it may stand under the hypotheses of the result before it."""
    assert statement.result
    is_corollary = statement.result.kind.lower().startswith(("cor", "rem"))
    opening = next((sentence.words for sentence in statement.sentences()), "")
    return bool(is_corollary or re.search(r"\b(also|further|furthermore|moreover)\b", opening))


def _is_equivalence(statement: Block) -> bool:
    return any(
        re.search(r"if and only if|\biff\b|equivalent", s.words) for s in statement.sentences()
    )


def _is_named_here(fact: TextFact) -> bool:
    """Whether a statement's definition is likely to be used after it. That of η or x is not."""
    name = fact.defined_variable.name if fact.defined_variable else ""
    if fact.defined and any(arg.args for arg in fact.defined.args if arg.op != "call"):
        return False  # an update rule is that of one method
    return fact.is_lasting or (len(fact.names) > 1 and ("_" in name or name[:1].isupper()))


def _supposes_what_follows(lead_in: Parse) -> bool:
    """Whether it ends in a "suppose" or a "such that" which still awaits its formulas."""
    clause = lead_in.clauses[-1].host or lead_in.clauses[-1]
    is_supposing = clause.mood in (WordKind.SUPPOSE, WordKind.IF) or clause.is_constraining
    is_over = re.search("e|[rcq],?$|^I.*[rcq],[^&rcq]*$", lead_in.bones[clause.start :])
    return is_supposing and not is_over


def _hypotheses_for_proof(
    said: Sequence[TextFact], statement: Sequence[Assertion]
) -> list[TextFact]:
    """Those of all its claims are sure, and those of one are not. A case is no premise."""
    moments = [assertion.moment for assertion in statement]
    shared = [fact for fact in said if moments and all(fact in m.hypotheses for m in moments)]
    others = [fact for fact in said if fact not in shared and (fact.proposition or not moments)]
    ranges = {(name, f.clause) for f in others if f.formula for name in f.subjects}
    rivals = {name for name, count in Counter(name for name, _ in ranges).items() if count > 1}
    others = [fact for fact in others if fact.subjects.isdisjoint(rivals)]
    kept = [fact if moments[0].trusts(fact) else _unsure_copy(fact) for fact in shared]
    if not moments:
        return others
    return kept + [_unsure_copy(f.doubted() if f.is_example else f) for f in others]


def _unsure_copy(fact: TextFact) -> TextFact:
    return replace(fact.unsure(), original=fact)


def _outlasts_section(fact: TextFact) -> bool:
    return fact.is_declared or fact.is_named or is_notation(fact.defined, fact.names)


def _may_be_definition(step: Assertion) -> bool:
    return step.may_define and is_notation(step.link.left if step.link else None, step.names)

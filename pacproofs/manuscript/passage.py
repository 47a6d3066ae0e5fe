"""The environment that is being read, and how long what it supposes stays in force."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pacproofs.manuscript.context.facts import Assertion, CitedLabel, TextFact
from pacproofs.manuscript.context.timeline import Timeline
from pacproofs.manuscript.prose.clauses import QUANTIFIERS, Clause
from pacproofs.manuscript.prose.lexicon import WordKind
from pacproofs.manuscript.source.outline import OutlinedResult, Part

_NEXT_CASE = re.compile(r"(\w+ ){0,3}(cases?|inducti\w+ step)\b|\( ([a-h]|[ivx]+|\d) \)")
_HEADING = re.compile(r"(base )?case\b|inducti\w+ step")
_OTHER_CASE = re.compile(r"(\w+ ){0,2}(otherwise|conversely|else)\b|if not\b")
_OTHER_WAY = re.compile(r"(\w+ ){0,4}(converse\w*|reverse|opposite|other|only if)\b")
_MOVING_ON = re.compile(r"(finally|next|now|similarly|on the other hand)\b")
_CONTRADICTION = re.compile(r"\b(contradict\w*|absurd|impossible)\b")


@dataclass
class Passage:
    """A statement, a proof, or the running text. A list in it changes only the last fields."""

    part: Part
    timeline: Timeline
    result: OutlinedResult | None = None
    mood: WordKind = WordKind.THEN
    """What a formula is if no word says: in a list of assumptions, it is supposed."""
    is_alternative: bool = False
    """Whether only some of the listed conditions need hold."""
    offered: tuple[CitedLabel, ...] = ()
    is_by_chance: bool = False
    """Whether anything in it has been said to hold only with some probability."""
    titled: frozenset[str] = frozenset()
    """The names that stand in a relation in a title over it."""
    lingering: Sequence[TextFact] = ()
    """The hypotheses of the last result, which its corollary or a remark on it may not repeat."""
    proves_equivalence: bool = False
    """Whether its theorem has two directions, of which each supposes what the other proves."""
    has_claim: bool = False
    suppositions: list[TextFact] = field(default_factory=list)
    carried: list[TextFact] = field(default_factory=list)
    """The conditions of earlier sentences, which a reader keeps in mind."""
    pending: list[TextFact] = field(default_factory=list)
    """The "if" of the last sentence, under which a consequence may still stand."""
    latest: list[Assertion] = field(default_factory=list)
    """The steps of the last sentence that had any, while the text still speaks of them."""
    said: list[TextFact] = field(default_factory=list)
    """All its hypotheses, even those of single sentences."""
    _paragraph: int = 0
    _case: int = 0
    _heading: int = 0
    _last_claim: int = 0

    @property
    def is_statement(self) -> bool:
        return self.part is Part.STATEMENT

    def begin_sentence(self, words: str) -> None:
        """These words only end suppositions. For one to stay sure, all must be understood."""
        if words.startswith(")"):
            self.timeline.shake()  # what was supposed in the brackets may end with them
        if _MOVING_ON.match(words):
            self._doubt_used_suppositions()
        if self.proves_equivalence and _OTHER_WAY.match(words):
            self._end_direction()
        if _OTHER_CASE.match(words) and (self.suppositions or self.pending):
            last = (self.pending or self.suppositions)[-1]
            self.withdraw(since=last.time - 1 if not self.pending else self.timeline.clock)
            self.suppose([replace(last.unread(), text="otherwise")])
        elif _NEXT_CASE.match(words):
            self.withdraw(since=self._case or self.timeline.clock)
            self._case = self.timeline.clock
        if _HEADING.match(words):
            self._end_unread_case()

    def _end_unread_case(self) -> None:
        """A line that does not carry the condition of its case is of no use in the next one."""
        if since := self._heading:
            self.timeline.forget_steps(
                since,
                lambda step: not any(f.time > since and f.proposition for f in step.moment.active),
            )
        self._heading = self.timeline.tick()

    def _end_direction(self) -> None:
        if used := [fact for fact in self.suppositions if fact.time < self._last_claim]:
            self.timeline.forget_steps(used[0].time, lambda _: True)
            self.withdraw(since=used[0].time - 1)

    def _doubt_used_suppositions(self) -> None:
        cases = [*self.suppositions, *(fact for fact in self.said if fact.is_special_value)]
        if any(fact.time < self._last_claim for fact in cases):
            self.timeline.shake()

    def end_sentence(self, words: str, start: int) -> None:
        if words.startswith("but") and self.suppositions:
            self.timeline.shake()  # it may be the contradiction that ends them
        if not _CONTRADICTION.search(words):
            return
        earlier = [fact for fact in self.suppositions if fact.time <= start]
        if not self.suppositions:
            # Its formulas stand under a supposition that was not read, or are that supposition.
            self.timeline.forget_steps(start, lambda _: True)
        elif len(earlier) == len(self.suppositions):
            self.withdraw(since=min(f.time for f in earlier if f.place == earlier[-1].place) - 1)

    def leaves_behind(self, step: Assertion) -> bool:
        """Whether one of those is about its names, and is not in force at it."""
        in_force = {fact.proposition for fact in step.moment.active}
        return any(f.names & step.names and f.proposition not in in_force for f in self.lingering)

    def note_claim(self) -> None:
        self.has_claim, self._last_claim = True, self.timeline.clock

    def withdraw(self, since: int, *, keeps_definitions: bool = False) -> None:
        """What was supposed since then is no premise, though the author may still mean it."""
        ended = [fact for fact in self.timeline.hypotheses_since(since) if not fact.is_declared]
        ended = [fact for fact in ended if not (keeps_definitions and fact.is_definition)]
        self.timeline.end(since, set(ended).__contains__)
        for fact in ended:
            self.timeline.add(replace(fact.doubted(), is_standing=True))
        self.suppositions = [fact for fact in self.suppositions if fact.time <= since]
        self.pending = []

    def suppose(self, facts: Sequence[TextFact]) -> None:
        """After a claim, a new supposition may open another case. On the same name, it does."""
        if self.proves_equivalence and facts:
            self._end_direction()
        names = frozenset().union(*(fact.subjects or fact.names for fact in facts))
        used = [fact for fact in self.suppositions if fact.time < self._last_claim]
        if any(fact.is_special_value and fact.names <= _all_names(facts) for fact in self.said):
            self._doubt_used_suppositions()
        if rivals := [fact for fact in used if (fact.subjects or fact.names) & names]:
            self.withdraw(since=rivals[0].time - 1)
        elif used and facts:
            self.timeline.shake()
        self.suppositions += self.add(facts)

    def add(self, facts: Iterable[TextFact]) -> list[TextFact]:
        added = [self.timeline.add(fact) for fact in facts]
        self.said += added
        return added

    def carry(self, facts: Iterable[TextFact]) -> None:
        self.carried += [self.timeline.add(fact) for fact in facts]

    def drop_carried(self, names: frozenset[str]) -> None:
        """A range that was for one sentence gives way to any other of the same name."""
        if stale := {fact for fact in self.carried if fact.subjects & names}:
            self.timeline.end(min(fact.time for fact in stale) - 1, stale.__contains__)
            self.carried = [fact for fact in self.carried if fact not in stale]

    def drop_special_values(self, said: Mapping[Clause, Sequence[TextFact]]) -> None:
        """After "let n = 1", a range such as n ≥ 2 opens another case, as "for general n" does."""
        ranges = [
            fact
            for clause, facts in said.items()
            for fact in facts
            if not fact.is_equation
            and ((fact.is_range and fact.formula) or clause.mood in QUANTIFIERS)
        ]
        names = frozenset().union(*(fact.subjects for fact in ranges))
        values = [f for f in self.timeline.hypotheses_since(0) if f.names & names]
        if stale := {fact for fact in values if fact.is_special_value}:
            self.timeline.end(min(fact.time for fact in stale) - 1, stale.__contains__)

    def new_paragraph(self) -> None:
        self.pending, self.latest = [], []
        if self.part is Part.PROOF:
            self._doubt_used_suppositions()
        if self.part is Part.TEXT:
            self.timeline.end(
                min((f.time for f in self.carried), default=self.timeline.clock + 1) - 1,
                set(self.carried).__contains__,
            )
            self.timeline.end(self._paragraph, lambda fact: fact.is_special_value)
            self._paragraph = self.timeline.clock
            self.suppositions, self.carried, self.said, self.is_by_chance = [], [], [], False
            self.timeline.new_paragraph()


def _all_names(facts: Iterable[TextFact]) -> frozenset[str]:
    return frozenset().union(*(fact.names for fact in facts))

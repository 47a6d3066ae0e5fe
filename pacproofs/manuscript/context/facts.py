"""What a manuscript supposes and what it asserts, each with the stretch of text that it is for."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from pacproofs.documents.having_values import having_values
from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Condition, Guess, Origin, Place
from pacproofs.kernel.propositions import TRUE, conjunction, for_all, free_variables
from pacproofs.kernel.terms import Term, node
from pacproofs.manuscript.names import is_notation, is_plain_letter, name_of, names_of
from pacproofs.manuscript.prose.clauses import Clause, Parse, Purpose
from pacproofs.manuscript.prose.descriptions import Trait
from pacproofs.manuscript.source.outline import OutlinedResult
from pacproofs.notation import latex
from pacproofs.notation.concepts import surely
from pacproofs.notation.latex import Link, Side, tokens

FOREVER = sys.maxsize


def place_of(place: tokens.SourcePlace) -> Place:
    return Place(str(place.file), place.line)


def guesses_of(guesses: Iterable[latex.FormulaGuess | None]) -> tuple[Guess, ...]:
    return tuple(Guess(each.text, each.comment, each.safe) for each in guesses if each)


@dataclass(eq=False)
class TextFact:
    """A condition or a definition. Without a proposition, it is one that was not read."""

    proposition: Term | None
    origin: Origin
    place: Place
    text: str
    subjects: frozenset[str] = frozenset()
    """The names that it gives a range or a meaning."""
    guesses: tuple[Guess, ...] = ()
    sides: tuple[Side, ...] = ()
    integers: frozenset[str] = frozenset()
    indices: tuple[Term, ...] = ()
    """Its variables that stand in subscripts, or are the parameters of a definition."""
    is_definition: bool = False
    is_range: bool = True
    """Whether it stands in place of the usual range of its subjects."""
    general: frozenset[str] = frozenset()
    """The variables that it brings in as arbitrary."""
    witnesses: frozenset[str] = frozenset()
    """The variables that it brings in without showing that there are such values."""
    says_for_all: bool = False
    restricts: bool = False
    """Whether, being unread, it may confine what follows to a special case."""
    is_met_by_models: bool = False
    """Whether, though unread, it is true in any finite model of what was read."""
    is_limit: bool = False
    """Whether its subject tends to a limit, so that claims may be only for values near that."""
    is_standing: bool = False
    """Whether it is part of the paper's setting, and so no hypothesis of any one result."""
    is_named: bool = False
    """Whether it stands in an environment for assumptions, which any later result may invoke."""
    traits: tuple[Trait, ...] = ()
    """What its words say of a function."""
    labels: frozenset[str] = frozenset()
    """By which it may be cited."""
    formula: Purpose | None = None
    clause: Clause | None = None
    """For the range of a variable, which formula and which clause of its sentence gave it."""
    original: TextFact | None = None
    """The hypothesis that it repeats, as a proof repeats those of its theorem."""
    successor: TextFact | None = None
    """A comment that defines its name anew. This one holds again when that has ended."""
    time: int = 0
    until: int = FOREVER

    @cached_property
    def names(self) -> frozenset[str]:
        return names_of(self.proposition) if self.proposition else self.subjects

    @property
    def identity(self) -> TextFact:
        return self.original or self

    @property
    def is_declared(self) -> bool:
        return self.origin is Origin.DECLARED

    @property
    def is_equation(self) -> bool:
        return self.proposition is not None and self.proposition.op == "eq"

    @property
    def is_special_value(self) -> bool:
        """Such as x = 1, which is for an example or a case."""
        is_own = not self.is_declared and not self.is_lasting
        return self.is_equation and len(self.names) == 1 and is_own

    @property
    def is_example(self) -> bool:
        """As γ = 0.9 is. A first value, such as w₀ = 0, is not."""
        left = self.proposition.args[0] if self.proposition and self.is_special_value else None
        return is_plain_letter(left)

    @property
    def is_lasting(self) -> bool:
        """The definition of a function holds until the name is introduced again."""
        return self.is_definition and self.proposition is not None and not self.defined_variable

    @property
    def is_template(self) -> bool:
        """Whether it may hold whatever its letters later stand for, as an update rule does."""
        return self.is_named or (self.is_standing and is_notation(self.defined, self.names))

    @property
    def defined_variable(self) -> Term | None:
        left = self.defined if self.is_equation else None
        return left if left and left.op == "variable" else None

    @cached_property
    def defined(self) -> Term | None:
        """The left side, if it is a definition."""
        body = self.proposition if self.is_definition else None
        while body and body.op == "ForAll":
            body = body.args[0]
        return body.args[0] if body and body.op == "eq" else None

    def unsure(self) -> TextFact:
        return self if self.is_declared else replace(self, origin=Origin.PARTLY_READ)

    def unread(self) -> TextFact:
        names = self.subjects or self.names
        return TextFact(
            None, Origin.PARTLY_READ, self.place, self.text, names, restricts=True, time=self.time
        )

    def doubted(self) -> TextFact:
        """It may not be in force: it is no premise, and yet it may rule out a counterexample."""
        return replace(self.unread(), restricts=False)

    def for_all(self, names: frozenset[str], ranges: Iterable[TextFact] = ()) -> TextFact:
        """For all values of these variables that lie in the ranges, and that give it a value."""
        assert self.proposition
        ranges = list(ranges)
        guards = [each.proposition or TRUE for each in ranges]
        variables = [v for v in free_variables(self.proposition, *guards) if v.name in names]
        integers = self.integers.union(*(each.integers for each in ranges))
        wholes = [node("whole", each) for each in variables if each.name in integers]
        guard = conjunction([*wholes, *guards, *([] if ranges else self._has_value(names))])
        if len({each.name for each in variables}) < len(variables):
            return self.doubted()  # its formulas give one name two sorts
        return replace(
            self,
            proposition=for_all(variables, guard, self.proposition),
            guesses=self.guesses + tuple(guess for each in ranges for guess in each.guesses),
            sides=tuple(side for side in self.sides if names.isdisjoint(side.proposition.free)),
            integers=integers - names,
            indices=tuple(each for each in self.indices if each.name not in names),
            subjects=self.subjects - names,
        )

    def _has_value(self, names: frozenset[str]) -> list[Term]:
        """Nothing is said of 1/t at t = 0."""
        assert self.proposition
        return [need for need in having_values(self.proposition) if need.free & names]

    def condition(self, *, is_trusted: bool) -> Condition:
        assert self.proposition
        origin = self.origin if is_trusted else Origin.PARTLY_READ
        proposition = surely(self.proposition)
        return Condition(proposition, origin, self.place, self.text, guesses=self.guesses)


def fact_of(link: Link, origin: Origin, subjects: Iterable[str] = ()) -> TextFact:
    proposition = link.proposition and for_all([], link.guard, link.proposition)
    named = frozenset(subjects)
    if proposition is None:
        origin = Origin.PARTLY_READ
        named = named.union(*(names_of(side) for side in (link.left, link.right) if side))
    return TextFact(
        proposition,
        origin,
        place_of(link.place),
        link.source,
        named,
        guesses_of(link.guesses),
        link.sides,
        link.integers,
        link.indices,
    )


@dataclass(frozen=True)
class Moment:
    """The state of the context at one step. Times count facts and steps from the start."""

    time: int = 0
    active: tuple[TextFact, ...] = ()
    """The hypotheses in force."""
    introduced: Mapping[str, int] = field(default_factory=dict)
    """When each name was last given a new meaning."""
    restated: Mapping[str, int] = field(default_factory=dict)
    """When each name last may have been."""
    rebound: Mapping[str, int] = field(default_factory=dict)
    """For each variable that a result gives a range of its own, when that result began."""
    floor: int = 0
    """When this paragraph, statement or proof began. Earlier prose may no longer apply."""
    settled: int = 0
    """When its own words began, after any hypotheses that it inherits."""
    shaken: int = 0
    """When its last sentence that was not understood stood, which may have withdrawn anything."""
    has_conventions: bool = False
    """Whether words that were not understood have said something of all letters, or always."""

    @cached_property
    def hypotheses(self) -> frozenset[TextFact]:
        return frozenset(fact.identity for fact in self.active)

    @cached_property
    def is_understood(self) -> bool:
        is_calm = self.shaken <= self.settled and not self.has_conventions
        return is_calm and all(fact.proposition for fact in self.active)

    def renamed(self, names: Iterable[str], since: int) -> list[str]:
        return [name for name in names if self.introduced.get(name, 0) > since]

    def may_have_renamed(self, names: Iterable[str], since: int) -> bool:
        return any(self.restated.get(name, 0) > since for name in names)

    def sees(self, fact: TextFact) -> bool:
        if not fact.time <= self.time < fact.until:
            return False
        if fact.successor and self.sees(fact.successor):
            return False
        if fact.is_declared:
            is_bound = any(self.rebound.get(name, 0) > fact.time for name in fact.subjects)
            return not (is_bound and fact.is_range and not fact.is_definition)
        if not fact.is_template:
            return not self.renamed(fact.names, fact.time)
        is_sequence = fact.defined is not None and fact.defined.name.endswith("_")
        return is_sequence or fact.is_named or not self.renamed(fact.subjects, fact.time)

    def trusts(self, fact: TextFact) -> bool:
        if fact.origin is not Origin.STATED:
            return fact.is_declared
        if self.may_have_renamed(fact.names, fact.time) or self.renamed(fact.names, fact.time):
            return False
        if fact.is_lasting:
            return fact.time > self.floor or self.is_understood
        return fact.time > self.floor and not self.settled < fact.time < self.shaken


class CitedLabel(NamedTuple):
    """A reference to a result or an equation, with values for some of its variables."""

    label: str
    values: tuple[tuple[str, Term], ...] = ()
    comment: Place | None = None
    """Where the `use` comment is, if it comes from one."""


@dataclass(eq=False)
class Assertion:
    """A step, before it has its conditions."""

    step: Step
    link: Link | None = None
    moment: Moment = field(default_factory=Moment)
    result: OutlinedResult | None = None
    labels: tuple[str, ...] = ()
    facts: list[TextFact] = field(default_factory=list)
    """Those in force that may bear on it."""
    cited_facts: list[TextFact] = field(default_factory=list)
    earlier: list[Assertion] = field(default_factory=list)
    citations: list[CitedLabel] = field(default_factory=list)
    """In its own sentence, or in a comment on it."""
    offered: tuple[CitedLabel, ...] = ()
    """By comments on earlier steps of its environment."""
    is_asserted: bool = True
    """Whether later steps may use it. A goal, or one of two alternatives, is not asserted."""
    is_hedged: bool = False
    """Whether it may hold only by chance, or only for some values."""
    may_define: bool = False
    is_in_unnamed_proof: bool = False
    sentence: Parse | None = None
    is_reason: bool = False
    """Whether it is given in passing, as the reason for another step of its sentence."""
    is_commented_on: bool = False
    """Whether the next sentence, which was not understood, may qualify it."""
    may_lack_conditions: bool = False
    """Whether it may rest on what it cites and was not read, or on a hypothesis that has lapsed."""
    has_unread_setting: bool = False
    """Whether the paper may have a standing assumption that is not among its conditions."""
    chain: list[Assertion] = field(default_factory=list)
    """All the links of its chain a <= b <= c, which share this list."""
    until: int = FOREVER

    @property
    def proposition(self) -> Term | None:
        return self.link.proposition if self.link else None

    @cached_property
    def names(self) -> frozenset[str]:
        return names_of(self.proposition) if self.proposition else frozenset()

    @property
    def defines(self) -> str:
        """The name on its left side, if it may be the definition of that."""
        return name_of(self.link.left) if self.may_define and self.link and self.link.left else ""

    @cached_property
    def hypotheses(self) -> frozenset[TextFact]:
        """With the definitions that a proof of it may rest on."""
        standing = {fact for fact in self.facts if fact.is_standing and self.moment.trusts(fact)}
        return self.moment.hypotheses | standing if standing else self.moment.hypotheses

"""What is in force at a place in the manuscript, and for how long."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from pacproofs.kernel.terms import Term
from pacproofs.notation.latex.tokens import Place
from pacproofs.tex.conditions import Condition
from pacproofs.tex.cues import Role
from pacproofs.tex.sides import Names


class Origin(Enum):
    COMMENT = auto()
    THEOREM = auto()
    PROSE = auto()


@dataclass(frozen=True, eq=False)
class Fact:
    condition: Condition
    origin: Origin
    role: Role = Role.INTRODUCTION
    certain: bool = True
    """An uncertain fact proves nothing, but a counterexample must respect it."""
    opens_case: bool = False
    is_from_comment: bool = False
    """Whether a comment put it among the conditions of a theorem."""


@dataclass
class Result:
    """A theorem or the like."""

    kind: str
    place: Place
    label: str = ""
    facts: tuple[Fact, ...] = ()
    """What its proof may use."""
    says_more: bool = False
    """Whether its statement may assert more than its steps do."""

    @property
    def is_numbered(self) -> bool:
        """Whether it has a standing of its own, which a remark has not."""
        return self.kind not in ("Remark", "Example", "Exercise", "Note", "Question", "Problem")


class Declarations(NamedTuple):
    """What the comments say at one place."""

    facts: tuple[Fact, ...]
    log_base: Term | None


@dataclass
class Scope:
    """An environment or an included file. It starts as a copy of the one around it."""

    environment: str = ""
    facts: tuple[Fact, ...] = ()
    log_base: Term | None = None
    result: Result | None = None
    is_statement: bool = False
    claims_nothing: bool = False
    lists_conditions: bool = False
    """Whether it is a list that follows words such as "assume that"."""
    inherited: tuple[Fact, ...] = ()
    """The facts that it began with."""
    before_parts: tuple[Fact, ...] | None = None
    """In a theorem with parts run into its text: the facts that came before the first of them."""
    offered: tuple[Citation, ...] = ()
    """The results and vouched steps that later steps may use."""

    @property
    def own_facts(self) -> list[Fact]:
        inherited = set(self.inherited)
        return [fact for fact in self.facts if fact not in inherited]

    def add(self, fact: Fact, *, replaces: bool = False) -> None:
        """A fact with `replaces` ends what prose has said or supposed of its subjects."""
        subjects, definition = fact.condition.subjects, fact.condition.definition

        def is_superseded(old: Fact) -> bool:
            earlier = old.condition.definition
            if old.origin is fact.origin is Origin.COMMENT and old.condition == fact.condition:
                return True
            if definition and earlier and earlier.head.name == definition.head.name:
                return fact.origin is Origin.COMMENT or old.origin is not Origin.COMMENT
            if old.origin is not Origin.PROSE or subjects.isdisjoint(old.condition.subjects):
                return False
            if earlier and (fact.role is not Role.MENTION and fact.condition.introduces):
                return True
            is_passing = old.role is not Role.INTRODUCTION or not old.certain
            return replaces and (is_passing or fact.role is Role.INTRODUCTION)

        is_apart = fact.condition.names.isdisjoint
        kept = [f for f in self.facts if is_apart(f.condition.names) or not is_superseded(f)]
        self.facts = (*kept, fact)

    def leave_unchecked(self) -> None:
        """Something here is not checked, which matters if it is part of a theorem's statement."""
        if self.result and self.is_statement:
            self.result.says_more = True

    def declarations(self) -> Declarations:
        comment = Origin.COMMENT
        return Declarations(tuple([f for f in self.facts if f.origin is comment]), self.log_base)

    def learn_functions(self, facts: Iterable[Fact]) -> None:
        """That a name is a function outlasts all else that the text says of it."""
        stated = names_in(fact for fact in facts if fact.origin is not Origin.COMMENT)
        for stem in sorted(stated.functions - names_in(self.facts).functions):
            self.facts += (Fact(Condition(stem, functions={stem}), Origin.PROSE),)

    def forget(self, chosen: Callable[[Fact], bool]) -> None:
        self.facts = tuple(f for f in self.facts if f.origin is not Origin.PROSE or not chosen(f))

    def next_case(self) -> None:
        """The case before is over, and with it all that was supposed since it began."""
        start = next((i for i, f in enumerate(self.facts) if f.opens_case), len(self.facts))
        within = set(self.facts[start:]).difference(self.inherited)
        self.weaken(lambda fact: fact in within and fact.role is Role.SUPPOSITION)

    def weaken(self, chosen: Callable[[Fact], bool], origin: Origin = Origin.PROSE) -> None:
        """What the text has said may have lapsed."""
        self.facts = tuple(
            replace(f, certain=False) if f.certain and f.origin is origin and chosen(f) else f
            for f in self.facts
        )


@dataclass(frozen=True)
class Citation:
    """A `use` comment, or with `step` a step that is vouched for."""

    label: str = ""
    values: tuple[tuple[str, Term], ...] = ()
    step: str = ""


def names_in(facts: Iterable[Fact]) -> Names:
    """What each name stands for. The last word on it counts, and a comment outranks prose."""
    return _names_in(tuple(facts))


@lru_cache(maxsize=16)
def _names_in(facts: tuple[Fact, ...]) -> Names:
    conditions = [fact.condition for fact in facts]
    variables = frozenset().union(*[condition.variables for condition in conditions])
    objects = set().union(*[c.objects for c in conditions if c.objects])
    bearing = (f for f in facts if f.condition.objects or f.condition.variables & objects)
    twofold: set[str] = set()
    others: dict[str, tuple[str, str]] = {}
    for fact in sorted(bearing if objects else (), key=lambda f: f.origin is Origin.COMMENT):
        condition = fact.condition
        numbers = condition.variables
        for name in numbers if fact.origin is Origin.COMMENT else numbers & condition.subjects:
            if (other := others.pop(name, None)) and other[0] == "f":
                twofold.add(other[1])
        others |= condition.objects
    functions, vectors, sets = (
        frozenset(stem for kind, stem in others.values() if kind == wanted) for wanted in "fvs"
    )
    declared = frozenset().union(*[c.numbers for c in conditions if c.numbers]).difference(others)
    numeric = variables.difference(others)
    return Names(numeric, functions, vectors, sets, declared, frozenset(twofold))

"""The opaque quantities of a manuscript, and what is true of each by what it is."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from pacproofs.authoring.model import Quantity
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import ZERO, Term, call, number, variable
from pacproofs.tex import vocabulary
from pacproofs.tex.symbols import Symbol
from pacproofs.tex.tree import Group, Node, flatten, spell

MAX_NESTING = 4
"""Operators inside more operators than this are not looked into."""


class Nature(NamedTuple):
    description: str
    low: int | None = None
    high: int | None = None
    integer: bool = False


UNKNOWN = Nature("an opaque quantity")
NON_NEGATIVE = Nature("an opaque quantity that is not negative", 0)
PROBABILITY = Nature("a probability", 0, 1)
INDICATOR = Nature("an indicator", 0, 1, integer=True)
NORM = Nature("a norm", 0)
VARIANCE = Nature("a variance", 0)
DIVERGENCE = Nature("a divergence", 0)
TOTAL_VARIATION = Nature("a total variation distance", 0, 1)
CARDINALITY = Nature("the size of a set", 0, integer=True)
CLASS_SIZE = Nature("the size of a class, which is taken to be finite and not empty", 1, None, True)


class Operation(Enum):
    SUM = auto()
    EXPECTATION = auto()
    SUPREMUM = auto()
    INFIMUM = auto()


@dataclass(frozen=True)
class Operator:
    """A sum, expectation or extremum whose body could be read."""

    operation: Operation
    head: str
    """Operators with the same head range over the same things."""
    scripts: Symbol
    bound: frozenset[str]
    """The letters that it binds."""
    body: Term


@dataclass
class Quantities:
    listed: dict[str, Quantity] = field(default_factory=dict)
    operators: dict[Term, Operator] = field(default_factory=dict)
    closed: set[str] = field(default_factory=set)
    """The names of those that are not random, whatever is inside them."""
    spellings: dict[str, Symbol] = field(default_factory=dict)
    """How the author writes each variable."""
    applied: set[str] = field(default_factory=set)
    """The stems that have been written as functions so far."""

    def make(self, name: str, arguments: list[Term], nature: Nature) -> Term:
        generic = call(name, *(variable(f"x{index}") for index in range(len(arguments))))
        bounds = [] if nature.low is None else [Relation(number(nature.low), "<=", generic)]
        bounds += [] if nature.high is None else [Relation(generic, "<=", number(nature.high))]
        facts = tuple(Claim((bound,)) for bound in bounds)
        if (old := self.listed.get(name)) and old.description != nature.description:
            return self.make(f"{name} ", arguments, nature)
        known = old.facts if old else ()
        facts = known + tuple(fact for fact in facts if fact not in known)
        self.listed[name] = Quantity(name, nature.description, nature.integer, facts)
        return call(name, *arguments)

    def is_non_negative(self, term: Term) -> bool:
        """Whether the form of the term alone shows it."""
        if term.op == "call":
            facts = self.listed[term.name].facts
            return any(fact.links[0].left.op == "number" for fact in facts)
        if term.op == "pow":
            is_even = term.args[1].op == "number" and term.args[1].value / 2 in range(1, 9)
            return is_even or self.is_non_negative(term.args[0])
        if term.op in ("add", "mul", "div", "min"):
            return all(map(self.is_non_negative, term.args))
        if term.op == "max":
            return any(map(self.is_non_negative, term.args))
        is_constant = term.op in ("number", "decimal") and term.value >= ZERO.value
        return is_constant or term.op in ("abs", "sqrt", "exp", "e", "pi")


_PROBABILITY_WORD = re.compile("Pr|Prob|PP")
_TOTAL_VARIATION = re.compile(r"(d|D|delta|dist)?TV", re.IGNORECASE)
_DIVERGENCE = re.compile(r"[dD]?(KL|kl)|dH|dK|chi2|dist")


def nature_of(head: Symbol, bracket: Group) -> Nature | None:
    """What `head(...)` is known to be from how it is written."""
    inside = {token.text for token in flatten(bracket.nodes)}
    is_styled = bool(head.styles) and head.styles.isdisjoint(vocabulary.ACCENTS | {r"\mathcal"})
    is_event = not inside.isdisjoint(vocabulary.RELATIONS | {r"\exists", r"\cup", r"\cap"})
    if head.word == r"\Pr" or _PROBABILITY_WORD.fullmatch(head.word):
        return PROBABILITY
    if head.word == "P" and (is_styled or (is_event and not head.styles)):
        return PROBABILITY
    if head.word.lower() == "var" or (head.word == "V" and r"\mathbb" in head.styles):
        return VARIANCE
    words = [head.word, spell(head.below), spell(head.above) * (head.word == r"\chi")]
    letters = re.sub(r"\\(math\w\w|operatorname|text)|\W|_", "", "".join(words))
    if _TOTAL_VARIATION.fullmatch(letters):
        return TOTAL_VARIATION
    between = [node.text for node in bracket.nodes if node.text in (r"\|", ",")]
    if between and (_DIVERGENCE.fullmatch(letters) or (between == [r"\|"] and head.word == "D")):
        return DIVERGENCE
    return None


def is_expectation(head: Symbol, following: Node | None) -> bool:
    if head.word not in ("E", "Ex", "Exp") or not head.styles.isdisjoint(vocabulary.ACCENTS):
        return False
    is_bracketed = following is not None and following.text == "["
    return is_bracketed or bool(head.styles - {r"\mathcal"})


def is_indicator(head: Symbol, following: Node | None) -> bool:
    has_event = bool(head.below) or (isinstance(following, Group) and following.text != "{")
    fonts = {r"\mathbb", r"\mathbf"} if head.word == "1" else {r"\mathbb"}
    return head.word in ("1", "I") and has_event and not fonts.isdisjoint(head.styles)

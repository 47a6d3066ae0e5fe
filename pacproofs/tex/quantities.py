"""The opaque quantities of a manuscript, and what is true of each by what it is."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from pacproofs.documents.model import Quantity
from pacproofs.documents.occurrences import calls
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term, call, number, variable
from pacproofs.notation.printing import latex
from pacproofs.tex import vocabulary
from pacproofs.tex.symbols import Symbol
from pacproofs.tex.tree import Group, Node, flatten, pair_bars, spell

RANDOM_LETTERS = frozenset("UVWXYZ")
MAX_NESTING = 4
"""Operators inside more operators than this are not looked into."""


class Nature(NamedTuple):
    description: str
    low: int | None = None
    high: int | None = None
    integer: bool = False
    prefix: str = ""
    """A word to put before a quantity that is written without a name."""


UNKNOWN = Nature("an opaque quantity")
NON_NEGATIVE = Nature("an opaque quantity that is not negative", 0)
POSITIVE = Nature("the mean of something positive", 0)
PROBABILITY = Nature("a probability", 0, 1)
INDICATOR = Nature("an indicator", 0, 1, True, "indicator ")
NORM = Nature("a norm", 0, prefix="norm ")
MAGNITUDE = Nature("an absolute value, a norm or a size", 0, prefix="size ")
INNER_PRODUCT = Nature("an inner product", prefix="inner ")
VARIANCE = Nature("a variance", 0)
DIVERGENCE = Nature("a divergence", 0)
TOTAL_VARIATION = Nature("a total variation distance", 0, 1)
CARDINALITY = Nature("the size of a set", 0, None, True, "size ")
CLASS_SIZE = Nature(
    "the size of a class, which is taken to be finite and not empty", 1, None, True, "size "
)


class Operation(Enum):
    SUM = auto()
    EXPECTATION = auto()
    SUPREMUM = auto()
    INFIMUM = auto()
    PRODUCT = auto()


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
    iterates: set[str] = field(default_factory=set)
    """The stems whose superscripts count rounds, as `w^0` shows."""

    def may_be_function(self, term: Term) -> bool:
        return term.op == "call" and not (self.listed[term.name].facts or term in self.operators)

    def make(self, name: str, arguments: list[Term], nature: Nature) -> Term:
        name = _UPRIGHT.sub(r"\1", name)
        generic = call(name, *(variable(f"x{index}") for index in range(len(arguments))))
        bounds = (
            []
            if nature.low is None
            else [Relation(number(nature.low), "<" if nature is POSITIVE else "<=", generic)]
        )
        bounds += [] if nature.high is None else [Relation(generic, "<=", number(nature.high))]
        facts = tuple(Claim((bound,)) for bound in bounds)
        if (old := self.listed.get(name)) and old.description != nature.description:
            return self.make(f"{name} ", arguments, nature)
        known = old.facts if old else ()
        facts = known + tuple(fact for fact in facts if fact not in known)
        self.listed[name] = Quantity(name, nature.description, nature.integer, facts)
        return call(name, *arguments)

    def shown(self, term: Term) -> str:
        """The quantity much as it was typed."""
        if term.name.isidentifier():
            return latex(term)
        return re.sub(r"^(norm|size|inner|indicator) ", "", term.name).strip()

    def mentions(self, term: Term) -> set[str]:
        """The names of its variables and quantities, those under operators too."""
        found = set(term.free)
        for part in calls(term):
            found.add(part.name)
            if operator := self.operators.get(part):
                found |= self.mentions(operator.body)
        return found

    def is_non_negative(self, term: Term, known: Container[Term] = ()) -> bool:
        """Whether the form of the term shows it, given the terms that are `known` to be so."""
        if term in known or term.op in ("abs", "sqrt", "exp", "e", "pi"):
            return True
        if term.op == "call":
            operator = self.operators.get(term)
            is_bounded = any(f.links[0].left.op == "number" for f in self.listed[term.name].facts)
            return is_bounded or bool(
                operator and not operator.bound and self.is_non_negative(operator.body, known)
            )
        parts = [self.is_non_negative(argument, known) for argument in term.args]
        if term.op == "pow":
            return parts[0] or (term.args[1].op == "number" and term.args[1].value in (2, 4, 6, 8))
        if term.op in ("add", "mul", "div", "min", "max"):
            return any(parts) if term.op == "max" else all(parts)
        return term.op in ("number", "decimal") and term.value >= 0


def is_positive(term: Term) -> bool:
    if term.op in ("add", "mul", "div", "pow"):
        return all(map(is_positive, term.args[:1] if term.op == "pow" else term.args))
    return term.op in ("exp", "e", "pi") or (term.op in ("number", "decimal") and term.value > 0)


_UPRIGHT = re.compile(r"\\(?:operatorname|mathrm|mathsf|text)(?:\{([\w ]{2,})\}|(?=\{))")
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
    between = [node.text for node in pair_bars(bracket.nodes) if node.text in (r"\|", ",")]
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

"""The state in which one side of a relation is read."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, NamedTuple

from pacproofs.kernel.propositions import TRUE, for_all, free_variables
from pacproofs.kernel.terms import Term
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.evidence import Usage
from pacproofs.notation.latex.glossary import Glossary
from pacproofs.notation.latex.items import Side
from pacproofs.notation.latex.meanings import FormulaGuess, Name
from pacproofs.notation.latex.nodes import Nodes, refusal

Mode = Literal["scalar", "claim", "manuscript"]
"""A scalar formula has only numbers. A claim has all sorts. Only a manuscript has a report in
which a guess about its notation can be named. Elsewhere it is an error."""


class Factor(NamedTuple):
    term: Term
    end: int
    """Where the next factor begins."""


class Order(NamedTuple):
    """O(g) or the like, which the variable stands for."""

    variable: Term
    kind: str
    size: Term


class Mass(NamedTuple):
    """The p(x) or p_x of a law p, at the value x that a mean draws from it."""

    law: Term
    point: Term
    weight: Term


class Reading(ABC):
    def __init__(self, glossary: Glossary, mode: Mode = "manuscript") -> None:
        self.glossary, self.mode = glossary, mode
        self.bound: dict[str, Term] = {}
        """What each variable of a sum, a mean or the like stands for here."""
        self.is_averaged = False
        self.guesses: dict[FormulaGuess, None] = {}
        self.sides: dict[Side, None] = {}
        self.integers: set[str] = set()
        self.indices: dict[Term, None] = {}
        self.summed: set[str] = set()
        """The indices of its sums."""
        self.idle: list[Term] = []
        """Its sums and products whose terms do not vary with the index."""
        self.ranging: frozenset[str] = frozenset()
        """The variables whose range is being read. It cannot vary with them."""
        self.has_unknowns = False
        self.orders: list[Order] = []
        self.masses: dict[Mass, None] = {}
        self.no_numbers: dict[Term, FormulaGuess | NotationError] = {}
        """Terms that may be passed to a function, with what speaks against arithmetic on them."""

    @abstractmethod
    def value(self, nodes: Nodes) -> Term: ...

    @abstractmethod
    def factor(self, nodes: Nodes, at: int) -> Factor:
        """The factor that begins at this place in a product."""

    @abstractmethod
    def proposition(self, nodes: Nodes) -> Term: ...

    @abstractmethod
    def optimal(self, point: Term, nodes: Nodes) -> Term:
        """That the point is among those of an argmin or an argmax."""

    @abstractmethod
    def apart(self) -> Reading:
        """A new reading in the same scope."""

    @property
    def is_scalar(self) -> bool:
        return self.mode == "scalar"

    def is_unsettled(self, name: Name) -> bool:
        """Whether it is read as a number only because nothing speaks against that."""
        entry = self.glossary.entry(Usage(name))
        return (
            not entry.meaning.kind
            and not self.glossary.is_applied(name)
            and not self.glossary.is_random(name)
        )

    def is_declared(self, term: Term) -> bool:
        """Whether it is a number for certain: by its form, or by a declaration."""
        if term.op == "variable":
            return self.glossary.declared(Name(term.name), "kind") is not None
        if term.op in ("add", "sub", "mul", "neg"):
            return all(arg.op == "number" or self.is_declared(arg) for arg in term.args)
        return (
            self.is_declared(term.args[0])
            if term.op == "div"
            else term.op in ("norm", "inner", "pow", "sqrt")
        )

    def guess(self, guess: FormulaGuess | None) -> None:
        if guess:
            self.guesses[guess] = None

    def either(self, text: str, other: str) -> None:
        """Make a choice on which both a proof and a counterexample hinge."""
        self.guess(FormulaGuess(text))
        self.guess(FormulaGuess(f"{text}, and not {other}", safe=True))

    def likely(self, text: str, otherwise: NotationError, comment: str = "") -> None:
        """Make a choice about the notation, where it can be named."""
        if self.mode != "manuscript":
            raise otherwise
        self.guess(FormulaGuess(text, comment))

    def beyond_numbers(self, nodes: Nodes) -> None:
        if self.is_scalar:
            raise refusal(nodes, "is not a function of numbers: give the quantity a name", "opaque")

    def bring(self, proposition: Term, text: str, guess: FormulaGuess | None = None) -> None:
        """Add a fact that holds at all values of the variables that are bound here."""
        names = frozenset({OUTCOME.name}).union(*(term.free for term in self.bound.values()))
        general = [each for each in free_variables(proposition) if each.name in names]
        self.sides[Side(for_all(general, TRUE, proposition), text, guess)] = None

    def operand(self, term: Term) -> Term:
        """The term itself, if one may calculate with it."""
        doubt = self.no_numbers.get(term)
        if isinstance(doubt, NotationError):
            raise doubt
        self.guess(doubt)
        return term

    @contextmanager
    def binding(self, variables: Mapping[str, Term], is_averaged: bool = False) -> Iterator[None]:
        before = self.bound, self.is_averaged
        self.bound, self.is_averaged = {**self.bound, **variables}, self.is_averaged or is_averaged
        try:
            yield
        finally:
            self.bound, self.is_averaged = before

    def include(self, other: Reading) -> None:
        self.guesses |= other.guesses
        self.sides |= other.sides
        self.integers |= other.integers
        self.indices |= other.indices
        self.masses |= other.masses
        self.no_numbers |= other.no_numbers

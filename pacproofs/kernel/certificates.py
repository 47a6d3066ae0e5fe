"""Certificates: a theorem as JSON data, and its replay.

A certificate has a table of terms and a table of steps, whose entries refer to earlier entries by
their places. A step is [rule, arguments, premises]; a premise is a step, or null if it is evident.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from flint import fmpq

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.models import Model
from pacproofs.kernel.proofs import Application, Proof, evident, standard_precision
from pacproofs.kernel.rules import RULES
from pacproofs.kernel.sorts import REAL, Sort
from pacproofs.kernel.terms import (
    Refused,
    Term,
    array_constant,
    call,
    decimal,
    node,
    number,
    variable,
)
from pacproofs.kernel.theorems import Fault, Finding, Theorem, obligations

FORMAT = 2
"""Format 1 is the part of it that has no sorts, no premises and no model."""
_ARRAY_CONSTANTS = ("zero", "identity", "basis")
LARGEST_TERM = 1_000_000
"""In nodes, counting a shared subterm each time it occurs."""


def certificate(theorem: Theorem) -> dict[str, Any]:
    writer, finding = _Writer(), theorem.finding
    return {
        "format": FORMAT,
        "verdict": finding.verdict,
        **writer.claim(theorem.claim),
        "model": writer.encode(finding.model),
        "point": writer.encode(sorted(finding.point.items())),
        "link": finding.link,
        "fault": writer.encode(finding.fault),
        "proofs": writer.encode(list(theorem.proofs)),
        "terms": writer.terms,
        "steps": writer.steps,
    }


def claim_data(claim: Claim) -> dict[str, Any]:
    """The keys of a certificate that say its claim."""
    writer = _Writer()
    return {**writer.claim(claim), "terms": writer.terms}


class _Writer:
    def __init__(self) -> None:
        self.terms: list[Any] = []
        self.steps: list[Any] = []
        self.places: dict[Term | Proof, int] = {}

    def claim(self, claim: Claim) -> dict[str, Any]:
        return {
            "claim": self.encode(claim.links),
            "where": self.encode(claim.where),
            "integers": sorted(claim.integers),
            "premises": self.encode(claim.premises),
        }

    def encode(self, value: Any) -> Any:
        if isinstance(value, tuple | list):
            return [self.encode(item) for item in value]
        if not isinstance(value, Term | Proof):
            return value
        if isinstance(value, Proof) and not value.rule:
            return None
        if value not in self.places:
            if isinstance(value, Proof):
                entry = self.encode([value.rule, value.arguments, value.premises])
            else:
                entry = [value.op, *self.encode(_content(value))]
            table = self.steps if isinstance(value, Proof) else self.terms
            self.places[value] = len(table)
            table.append(entry)
        return self.places[value]


def _content(term: Term) -> tuple[Any, ...]:
    """What follows the operation in a term's entry."""
    if term.op in ("number", "decimal"):
        return (str(term.value),)
    if term.op == "variable":
        return (term.name,) if term.sort == REAL else (term.name, term.sort)
    if term.op == "call":
        return term.name, term.sort, term.args
    return (term.sort, term.args) if term.op in _ARRAY_CONSTANTS else term.args


def replay(data: Mapping[str, Any]) -> Theorem:
    """The theorem that a certificate proves. Raises `Refused` if it proves none."""
    with _refusing_malformed():
        version = data["format"]
        require(type(version) is int and version in (1, FORMAT), f"the format is not 1 or {FORMAT}")
        absent: dict[str, Any] = {"premises": [], "model": None} if version == 1 else {}
        with standard_precision():
            return _Reader({**absent, **data}).theorem()


def read_claim_data(data: Mapping[str, Any]) -> Claim:
    with _refusing_malformed():
        return _Reader(data).claim()


@contextmanager
def _refusing_malformed() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, ZeroDivisionError, AttributeError) as error:
        raise Refused("the certificate is malformed") from error
    except (RecursionError, OverflowError) as error:
        raise Refused("the certificate is too deep or too large") from error


def _is_name(text: str) -> bool:
    return text.isascii() and text.isidentifier() and text not in ("pi", "e", "oo")


@cache
def _field_types(owner: Any) -> list[Any]:
    hints = get_type_hints(owner, include_extras=True)
    return [kind for name, kind in hints.items() if name not in ("old", "return")]


class _Reader:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data
        self.proofs: dict[tuple[int, Goal], Proof] = {}
        self.terms: list[Term] = []
        for op, *rest in data["terms"]:
            term = self.term(op, rest)
            require(term.size <= LARGEST_TERM, "a term is too large")
            self.terms.append(term)

    def term(self, op: str, content: list[Any]) -> Term:
        if op in ("number", "decimal"):
            (text,) = self.read(content, tuple[str])
            return number(fmpq(text)) if op == "number" else decimal(fmpq(text))
        if op in _ARRAY_CONSTANTS:
            sort, args = self.read(content, tuple[Sort, tuple[Term, ...]])
            return array_constant(op, sort, *args)
        if op == "call":
            name, sort, args = self.read(content, tuple[str, Sort, tuple[Term, ...]])
            term = call(name, *args, sort=sort)
        elif op == "variable":
            term = variable(*self.read(content, tuple[str, Sort] if content[1:] else tuple[str]))
        else:
            return node(op, *self.read(content, tuple[Term, ...]))
        require(_is_name(term.name), "a variable or a function has a misleading name")
        return term

    def read(self, value: Any, kind: Any) -> Any:
        """A JSON value as the type that a rule or a record declares."""
        origin, options = get_origin(kind), get_args(kind)
        if origin is UnionType or type(None) in options:
            return None if value is None else self.read(value, options[0])
        if origin is Annotated:
            require(self.read(value, int) in options[1], "there is no such set of signs")
            return value
        if origin is Literal:
            require(value in options, "there is no such relation or sort")
            return value
        if kind is Term:
            require(self.read(value, int) >= 0, "there is no such term")
            return self.terms[value]
        if kind in (int, str, bool):
            require(type(value) is kind, "a value has the wrong type")
            return value
        require(isinstance(value, list), "a value has the wrong type")
        kinds = [options[0]] * len(value) if ... in options else options or _field_types(kind)
        items = [self.read(*pair) for pair in zip(value, kinds, strict=True)]
        return tuple(items) if origin is tuple else kind(*items)

    def field(self, name: str, kind: Any) -> Any:
        return self.read(self.data[name], kind)

    def claim(self) -> Claim:
        links, where = (self.field(name, tuple[Relation, ...]) for name in ("claim", "where"))
        premises = self.field("premises", tuple[Term, ...])
        integers = self.field("integers", tuple[str, ...])
        require(all(map(_is_name, integers)), "a variable has a misleading name")
        return Claim(links, where, frozenset(integers), premises)

    def theorem(self) -> Theorem:
        claim, field = self.claim(), self.field
        point = dict(field("point", tuple[tuple[str, Term], ...]))
        require(all(map(_is_name, point)), "a variable has a misleading name")
        fault, model = field("fault", Fault | None), field("model", Model | None)
        finding = Finding(field("verdict", str), point, field("link", int), fault, model)
        goals, steps = obligations(claim, finding), len(self.data["steps"])
        return Theorem(claim, finding, self.prove(goals, self.data["proofs"], steps))

    def prove(self, goals: Sequence[Goal], places: Any, before: int) -> list[Proof]:
        require(len(goals) == len(places), "a step has the wrong number of premises")
        return [self.step(goal, place, before) for goal, place in zip(goals, places, strict=True)]

    def step(self, goal: Goal, place: Any, before: int) -> Proof:
        if place is None:
            if proof := evident(goal):
                return proof
            raise Refused("a goal that is said to be evident is not")
        require(0 <= self.read(place, int) < before, "a step rests on a later one")
        if (place, goal) not in self.proofs:
            rule, arguments, premises = self.data["steps"][place]
            pairs = zip(arguments, _field_types(RULES[rule]), strict=True)
            step = Application(goal, rule, *[self.read(*pair) for pair in pairs])
            self.proofs[place, goal] = step.close(self.prove(step.goals, premises, place))
        return self.proofs[place, goal]

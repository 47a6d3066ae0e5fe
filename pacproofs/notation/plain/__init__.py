"""Plain notation: arithmetic, and the typed language whose names are declared."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.propositions import as_relation, conjuncts
from pacproofs.kernel.terms import Term
from pacproofs.notation.errors import NotationError, excerpt, quoting
from pacproofs.notation.implicit import completed
from pacproofs.notation.lists import read_list
from pacproofs.notation.plain import scanner
from pacproofs.notation.plain.calls import NOTIONS
from pacproofs.notation.plain.declaring import Declared
from pacproofs.notation.plain.scanner import SYMBOLS, logarithm
from pacproofs.notation.plain.statements import StatementReader

__all__ = [
    "SYMBOLS",
    "Declared",
    "assemble",
    "check_spelling",
    "logarithm",
    "read_claim",
    "read_name",
    "read_relations",
    "read_term",
]

_BEYOND_ARITHMETIC = re.compile(
    r"\b(or|not|implies|iff|forall|exists|for all|true|false)\b|[∀∃¬∧∨⇒⟹∉⟨‖∇⪯⪰…]|\.\.|==>"
    rf"|(\bin|∈)\s*[ZℤRℝ]\b|(\b({'|'.join(NOTIONS)})|[=≤<]\s*(O|Omega|Theta|Ω|Θ))\s*[(\[]"
)


def read_term(
    text: str, functions: frozenset[str] = frozenset(), declared: Declared | None = None
) -> Term:
    """An expression. `functions` are names that stand for opaque functions, such as P(d, eps)."""
    if not (declared and declared.is_typed):
        try:
            return scanner.read_term(text, functions)
        except NotationError as error:
            _raise_if_arithmetic(error, text)
    reader, whole = StatementReader.of(text, functions, declared or Declared())
    return reader.checked(reader.value(whole))


def read_relations(
    text: str, functions: frozenset[str] = frozenset(), declared: Declared | None = None
) -> tuple[Relation, ...]:
    """The links of a chain such as `0 < x <= 1`, or the parts of a statement joined by `and`."""
    if not (declared and declared.is_typed):
        try:
            return scanner.read_relations(text, functions)
        except NotationError as error:
            _raise_if_arithmetic(error, text)
    reader, whole = StatementReader.of(text, functions, declared or Declared())
    statement = reader.checked(reader.statement(whole))
    return tuple(map(as_relation, conjuncts(statement) or [statement]))


def _raise_if_arithmetic(error: NotationError, text: str) -> None:
    if error.cause == "too large" or not _BEYOND_ARITHMETIC.search(text):
        raise error


@lru_cache(maxsize=256)
def read_name(text: str) -> str:
    """The name of one variable, in ASCII."""
    term = read_term(text)
    if term.op != "variable":
        raise NotationError(f"`{excerpt(text)}` is not the name of a variable")
    return term.name


def read_claim(claim: str, where: Iterable[str] = (), integers: Iterable[str] = ()) -> Claim:
    """A claim with its hypotheses. An error in a hypothesis quotes that hypothesis."""
    where = tuple(where)
    declared = Declared()
    hypotheses = declared.take(where)
    for text in integers:
        with quoting(text):
            declared.integers.add(read_name(text))
    read = partial(read_relations, declared=declared)
    written = assemble(read, claim, hypotheses, ())
    result = Claim(written.links, written.where, frozenset(declared.integers))
    check_spelling(result, "".join((claim, *where)))
    return completed(result)


def check_spelling(claim: Claim, typed: str) -> None:
    """The letter ε is read as epsilon, though it may have been typed for eps."""
    has_letter = any(letter in typed for letter in ("ε", "ϵ", r"\epsilon"))
    if has_letter and {"eps", "epsilon"} <= set(claim.variables):
        raise NotationError("ε and eps may be one variable or two: use one spelling, or rename one")


def assemble(
    relations: Callable[[str], tuple[Relation, ...]],
    claim: str,
    where: Iterable[str],
    integers: Iterable[str],
) -> Claim:
    """A claim from its parts, with the given reader of relations."""
    links = relations(claim)
    hypotheses: list[Relation] = []
    whole = set()
    for text in where:
        with quoting(text):
            hypotheses += read_list(text, relations)
    for text in integers:
        with quoting(text):
            whole.add(read_name(text))
    return Claim(links, tuple(hypotheses), frozenset(whole))

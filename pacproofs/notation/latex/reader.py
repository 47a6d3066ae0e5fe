"""Formulas given as strings. They have no report in which to name a guess, so they are strict."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.propositions import as_relation, conjuncts
from pacproofs.kernel.terms import Term
from pacproofs.notation import limits, names, plain
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.latex import links, scalars
from pacproofs.notation.latex.arithmetic import missing
from pacproofs.notation.latex.chains import SignChain
from pacproofs.notation.latex.claims import is_typed, typed_claim
from pacproofs.notation.latex.evidence import Seen
from pacproofs.notation.latex.glossary import Glossary
from pacproofs.notation.latex.meanings import Meaning, Name
from pacproofs.notation.latex.nodes import only, refusal
from pacproofs.notation.latex.parsed import Parsed
from pacproofs.notation.latex.strict import parse_string, stated_chains
from pacproofs.notation.latex.symbols import scalar_name
from pacproofs.notation.latex.unknowns import unexpected


@dataclass(frozen=True)
class FormulaContext:
    """What is known about a formula from outside it."""

    variables: frozenset[str] = frozenset()
    """Declared to be numbers, so that d(x) is a product. `e` and `pi` here are no constants."""
    functions: frozenset[str] = frozenset()
    """Declared to be opaque functions."""
    log_base: Term | None = None
    r"""The base of a bare \log, which is natural if this is None."""
    numbers: frozenset[str] = frozenset()
    """Seen to stand as numbers nearby. That makes d(x + 1) a product, but not d(x)."""


_UNDECLARED = FormulaContext()


def read_term(text: str, context: FormulaContext = _UNDECLARED) -> Term:
    parsed = parse_string(text)
    found = stated_chains(parsed)
    if not found:
        raise missing(None)
    if len(found) > 1 or found[0].signs:
        raise NotationError("expected an expression, not a relation", parsed.scan.nodes[0].column)
    if len(found[0].sides[0]) > 1:
        raise unexpected(next(each for each in parsed.scan.nodes if each.text == ","))
    read = links.expression(found[0].sides[0][0], _glossary(parsed, context), "scalar")
    if read.term is None:
        raise read.error or missing(None)
    return read.term


def read_relations(text: str, context: FormulaContext = _UNDECLARED) -> tuple[Relation, ...]:
    """The links of a chain, which may run over several lines of a display."""
    parsed = parse_string(text)
    glossary = _glossary(parsed, context)
    found = stated_chains(parsed)
    if not found:
        raise missing(None)
    return tuple(link for chain in found for link in _relations(chain, glossary, len(text)))


def _relations(chain: SignChain, glossary: Glossary, length: int) -> Iterator[Relation]:
    sides = [links.expression(side[0], glossary, "scalar") for side in chain.sides]
    if not chain.signs:
        message = "expected a relation: there is no <, <=, >, >=, == or !="
        raise sides[0].error or NotationError(message, length + 1, "no relation")
    for sign, (left, right) in zip(chain.signs, pairwise(sides), strict=True):
        if sign.text in (":=", "=:", "equiv"):
            raise refusal([sign], "makes a definition, not a claim", "definition")
        interval = only(right.nodes, "bracket")
        is_interval = (
            interval
            and interval.text in "(["
            and sum(each.text == "," for each in interval.inside) == 1
        )
        if sign.text in ("notin", "subset", "supset") or (sign.text == "in" and not is_interval):
            reason = "is read only before an interval such as (0, 1]; "
            raise refusal(
                [sign], reason + "integers are declared, with --integer or integers", "membership"
            )
        found = links.stated(left, sign, right)
        if found.proposition is None:
            raise found.error or missing(sign)
        yield from map(as_relation, conjuncts(found.proposition))


def _glossary(parsed: Parsed, context: FormulaContext) -> Glossary:
    glossary = Glossary()
    glossary.log_base = context.log_base
    for name in context.functions:
        glossary.declare(Name(name), Meaning(function=True))
    for name in context.variables:
        glossary.declare(Name(name), Meaning("number", function=False))
    for name in context.numbers | _numbers(parsed):
        glossary.evidence.note(Name(name), Seen.ALONE)
    return glossary


def _numbers(parsed: Parsed) -> set[str]:
    try:
        return scalars.numbers_in(parsed.scan.nodes)
    except RecursionError:
        raise limits.too_deep(1) from None


def read_name(text: str) -> str:
    r"""The name of one symbol: p_hat_i for \hat p_i."""
    symbol = only(parse_string(text).scan.nodes, "letter", "word")
    if symbol is None or symbol.above:
        raise NotationError(f"`{excerpt(text)}` is not the name of a variable")
    name = scalar_name(symbol)
    return name if name in ("e", "pi") else names.variable_name(name)


def read_claim(claim: str, where: Iterable[str] = (), integers: Iterable[str] = ()) -> Claim:
    """A claim in LaTeX. It is about numbers alone, unless it or a hypothesis shows more."""
    where = tuple(where)
    whole = [read_name(name) if "\\" in name or "{" in name else name for name in integers]
    try:
        return _scalar_claim(claim, where, whole)
    except NotationError:
        if not is_typed(claim, where):
            raise
    return typed_claim(claim, where, whole)


def _scalar_claim(claim: str, where: tuple[str, ...], whole: list[str]) -> Claim:
    """What is a number in one of its parts is a number in all."""
    numbers = set(whole)
    for text in (claim, *where):
        with suppress(NotationError):
            numbers |= _numbers(parse_string(text))
    context = FormulaContext(variables=frozenset(whole), numbers=frozenset(numbers))
    return plain.assemble(lambda text: read_relations(text, context), claim, where, whole)

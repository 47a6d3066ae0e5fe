"""A claim about more than numbers, with declarations among its hypotheses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pacproofs.kernel.claims import Claim
from pacproofs.kernel.propositions import as_relation, conjuncts
from pacproofs.kernel.terms import Term
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.implicit import with_convergence, with_ranges
from pacproofs.notation.latex import commands, links, logic
from pacproofs.notation.latex.arithmetic import missing
from pacproofs.notation.latex.chains import SignChain
from pacproofs.notation.latex.declarations import declared, names_in
from pacproofs.notation.latex.factors import Reader
from pacproofs.notation.latex.glossary import Glossary
from pacproofs.notation.latex.meanings import Meaning, Name
from pacproofs.notation.latex.nodes import FormulaNode, descendants, is_dots, refusal
from pacproofs.notation.latex.parsed import Parsed
from pacproofs.notation.latex.strict import parse_string, stated_chains
from pacproofs.notation.latex.symbols import symbol_of
from pacproofs.notation.latex.unknowns import check_well_formed, unexpected

_TYPED = frozenset(
    ("‖", "⟨", "Pr", "Var", "Cov", "forall", "to", "sim", r"\top", r"\nabla", r"\sup", r"\inf")
)


_DECLARATIONS = {
    "vector": r"add the hypothesis `%s \in \mathbb{R}^d`",
    "matrix": r"add the hypothesis `%s \in \mathbb{R}^{d \times d}`",
    "constant": r"write a constant as a small letter, with a range such as `c \in \mathbb{R}`",
}


def is_typed(claim: str, where: Sequence[str]) -> bool:
    """Whether any part has notation that only other sorts than numbers have."""
    for text in (claim, *where):
        try:
            nodes = parse_string(text).scan.nodes
        except NotationError:
            return False
        for each in descendants(nodes):
            is_ranged = each.below and each.text in (*commands.SUMS, *commands.EXTREMA)
            if (
                each.text in _TYPED
                or "bb" in each.fonts
                or is_ranged
                or (each.kind == "dots" and any(n.below for n in nodes))
            ):
                return True
    return False


def typed_claim(claim: str, where: Sequence[str], integers: Sequence[str]) -> Claim:
    glossary = Glossary()
    stated, *given = formulas = [parse_string(text) for text in (claim, *where)]
    for formula in formulas:
        glossary.observe(formula.tokens)
    for name in integers:
        glossary.declare(Name(name), Meaning("integer"))
    reading = Reader(glossary, "claim")
    for formula in given:
        for chain in formula.all_chains:
            for each in declared(reading.apart(), chain):
                glossary.declare(symbol_of(each.symbol).name, each.meaning)
        _declare_constants(formula, glossary)
    claimed = [part for chain in stated_chains(stated) for part in _propositions(chain, reading)]
    if not claimed:
        raise missing(None)
    hypotheses = []
    for text, formula in zip(where, given, strict=True):
        try:
            hypotheses += _hypotheses(formula, reading)
        except NotationError as error:
            message = f"in `{excerpt(text)}`: {error.message}"
            raise NotationError(message, error.column, error.cause, error.name) from None
    _refuse_guesses(reading)
    return _assembled(reading, claimed, hypotheses, frozenset(integers))


def _declare_constants(hypothesis: Parsed, glossary: Glossary) -> None:
    """A small letter with a range of its own is a parameter, unless it alone can vary."""
    for name in names_in(hypothesis.tokens):
        if name.stem[0].islower() and glossary.randomness(name, is_averaged=True).guess:
            glossary.declare(name, Meaning(random=False))


def _refuse_guesses(reading: Reader) -> None:
    """A claim has no report in which to name them."""
    for text, comment, is_safe in reading.guesses:
        verb, _, name = comment.partition(" ")
        if verb in _DECLARATIONS and not is_safe:
            message = f"{text}, but nothing says so: {_DECLARATIONS[verb].replace('%s', name)}"
            raise NotationError(message, 1, "ambiguous")


def _hypotheses(formula: Parsed, reading: Reader) -> list[Term]:
    check_well_formed(formula.scan.nodes)
    if [each.text for each in formula.scan.nodes[:1]] == ["forall"]:
        return [_quantified(formula, reading)]
    for part in formula.parts:
        if isinstance(part, FormulaNode) and part.kind != "punctuation":
            raise unexpected(part)
    found = []
    for chain in formula.all_chains:
        declarations = declared(reading, chain)
        for each in declarations:
            if each.natural:
                reason = "may or may not be 0: declare an integer, and give its least value"
                raise refusal([each.symbol], reason, "ambiguous")
            if each.law:
                raise NotationError(
                    f"the distribution `{excerpt(each.law)}` is not read", each.symbol.column
                )
        found += [each.proposition for each in declarations] or list(_propositions(chain, reading))
    return [part for each in found for part in conjuncts(each)]


def _quantified(formula: Parsed, reading: Reader) -> Term:
    """If a part of it were taken as an unknown, the hypothesis would say less than it does."""
    inner = reading.apart()
    said = logic.proposition(inner, formula.scan.nodes)
    if said.op != "ForAll" or any("unknown" in guess.text for guess in inner.guesses):
        raise unexpected(formula.scan.nodes[0])
    reading.include(inner)
    return said


def _propositions(chain: SignChain, reading: Reader) -> Iterator[Term]:
    if (
        chain.doubt
        or not chain.signs
        or any(is_dots(term) for side in chain.sides for term in side)
    ):
        message = "expected a relation, with one term on each side"
        raise NotationError(
            message, chain.sides[-1][0][0].column if chain.sides[-1][0] else 1, "no relation"
        )
    sides = [
        [links.expression(term, reading.glossary, "claim") for term in side] for side in chain.sides
    ]
    for sign, (lefts, rights) in zip(chain.signs, pairwise(sides), strict=True):
        for left in lefts:
            found = links.stated(left, sign, rights[0])
            if found.proposition is None:
                raise found.error or missing(sign)
            reading.include(found.reading)
            yield found.proposition


def _assembled(
    reading: Reader, claimed: list[Term], hypotheses: list[Term], integers: frozenset[str]
) -> Claim:
    """What is said of a random quantity holds surely, and what is written converges."""
    wholes = [each for each in hypotheses if each.op == "whole" and each.args[0].op == "variable"]
    given = [each for each in hypotheses if each not in wholes]
    sides = [side.proposition for side in reading.sides if side.guess is None]
    claim = Claim(
        tuple(map(as_relation, claimed)),
        tuple(map(as_relation, given)),
        integers | reading.integers | {each.args[0].name for each in wholes},
    )
    return with_convergence(replace(with_ranges(claim), premises=tuple(sides)))

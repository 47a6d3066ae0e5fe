"""One relation sign with its two sides, as a proposition."""

from __future__ import annotations

import re
from dataclasses import dataclass

from pacproofs.kernel.propositions import conjunction
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import ONE, Refused, Term, node, subterms, variable
from pacproofs.notation import concepts, limits
from pacproofs.notation.errors import NotationError, in_words
from pacproofs.notation.grammar import check_infinity
from pacproofs.notation.latex import commands, fonts, growth, logic, shapes
from pacproofs.notation.latex.arithmetic import missing
from pacproofs.notation.latex.binders import bring_unnamed_ranges
from pacproofs.notation.latex.densities import bring_other_forms
from pacproofs.notation.latex.factors import Reader
from pacproofs.notation.latex.glossary import UNNAMED_DIMENSION, Glossary
from pacproofs.notation.latex.laws import law_as_value
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nesting import without_gaps
from pacproofs.notation.latex.nodes import (
    ILL_FORMED,
    FormulaNode,
    Nodes,
    has,
    only,
    quote,
    refusal,
    split,
    summands,
    two_readings,
)
from pacproofs.notation.latex.scanner import unquoted
from pacproofs.notation.latex.state import Mode
from pacproofs.notation.latex.unknowns import check_well_formed, unknown
from pacproofs.notation.printing.lettering import lettered

_OTHERWISE = ("otherwise", "else", "ow", "elsewhere")
_IF = ("if", "for", "when", "whenever", "on")


@dataclass
class Expression:
    """A side, read once for the two signs beside it."""

    nodes: Nodes
    reading: Reader
    term: Term | None = None
    error: NotationError | None = None


@dataclass
class Stated:
    reading: Reader
    proposition: Term | None = None
    error: NotationError | None = None


def as_error(error: Exception, beside: FormulaNode | None) -> NotationError:
    column = beside.column if beside else 1
    if isinstance(error, NotationError):
        return error
    if isinstance(error, RecursionError):
        return limits.too_deep(column)
    words = re.sub(r"^\w+(?= is an? )", lambda name: lettered(name[0]), in_words(error))
    return NotationError(words, column, "unsupported")


FAILURES = (NotationError, Refused, RecursionError)


def expression(nodes: Nodes, glossary: Glossary, mode: Mode) -> Expression:
    reading = Reader(glossary, mode)
    try:
        check_well_formed(nodes)
        term = limits.check_depth(reading.value(nodes), nodes[0].column if nodes else 1)
        if any(
            token.text in (r"\infty", "∞")
            for token in nodes[0].tokens[nodes[0].start : nodes[-1].end]
        ):
            check_infinity([term], nodes[0].column)
    except FAILURES as error:
        return Expression(nodes, reading, error=as_error(error, nodes[0] if nodes else None))
    return Expression(nodes, reading, term)


def stated(left: Expression, sign: FormulaNode, right: Expression) -> Stated:
    reading = left.reading.apart()
    try:
        proposition = _proposition(reading, left, sign, right)
    except FAILURES as error:
        return Stated(reading, error=as_error(error, sign))
    _note_rounding(reading, proposition)
    _bring_dimensions(reading, proposition)
    bring_unnamed_ranges(reading, proposition)
    bring_other_forms(reading, proposition)
    return Stated(reading, proposition)


def _proposition(reading: Reader, left: Expression, sign: FormulaNode, right: Expression) -> Term:
    if not left.nodes or not right.nodes:
        raise missing(sign)
    if sign.is_scripted:
        raise refusal([sign], "with a script may be any relation")
    is_equation = sign.text in ("=", ":=") and not reading.is_scalar
    if is_equation and (law := law_as_value(left.nodes, right.nodes)):
        raise two_readings(law, "a value of a function", r"a law, which goes after \sim")
    orders = [*left.reading.orders, *right.reading.orders]
    is_optimum = right.nodes[0].text in commands.OPTIMISERS
    is_membership = sign.text in ("in", "notin", "subset", "supset") and not orders
    are_tuples = sign.text in ("=", "!=") and all(shapes.is_tuple(s.nodes) for s in (left, right))
    if (
        is_membership
        or is_optimum
        or are_tuples
        or logic.is_about_sets(reading, left.nodes, right.nodes)
    ):
        check_well_formed([*left.nodes, *right.nodes])
        proposition = logic.relation(reading, left.nodes, sign, right.nodes)
        if reading.orders:
            raise refusal([sign], "with asymptotic notation on these sides is not read")
        check_infinity([proposition], sign.column)
        return proposition
    if left.term is None or right.term is None:
        is_misprinted = right.error and right.error.cause == ILL_FORMED
        raise (right.error if is_misprinted else left.error or right.error) or missing(sign)
    reading.include(left.reading)
    reading.include(right.reading)
    for side in (left, right) if reading.mode == "manuscript" else ():
        _note_braces(reading, side.nodes)
    if orders or (sign.text in growth.SIGNS and not reading.is_scalar):
        return growth.growth(reading, left.term, sign, right.term, orders)
    escaped = left.reading.summed & right.reading.summed & (right.term.free - left.term.free)
    if escaped and not reading.is_scalar and not right.reading.has_unknowns:
        message = f"the index {lettered(min(escaped))} stands outside its sum"
        raise NotationError(message, sign.column, ILL_FORMED)
    return logic.compared(reading, left.term, sign, right.term, [*left.nodes, *right.nodes])


def misnamed_index(side: Expression, proposition: Term) -> NotationError | None:
    """A sum over i of terms in k, where k stands in no other part of the relation."""
    for idle in side.reading.idle:
        body, index, *ends = idle.args
        strays = {each.name for each in side.reading.indices} & body.free & shapes.COUNTERS
        strays -= _free_beside(proposition, idle).union(*(end.free for end in ends))
        strays = {name for name in strays & proposition.free if name.islower()}
        if strays and index.name in shapes.COUNTERS and not side.reading.has_unknowns:
            message = f"the index is {index.name}, but the terms have {min(strays)} in its place"
            return NotationError(message, side.nodes[0].column, ILL_FORMED)
    return None


def _free_beside(term: Term, idle: Term) -> frozenset[str]:
    """The free variables outside the sums over this index that do not use it."""
    if term.op == idle.op and term.args[1] is idle.args[1]:
        return term.free if idle.args[1].name in term.args[0].free else frozenset()
    if not term.args:
        return term.free
    return term.free & frozenset().union(*(_free_beside(each, idle) for each in term.args))


def _note_braces(reading: Reader, side: Nodes) -> None:
    """Braces round a whole term may make a set or a fractional part."""
    for _, factors in summands(side):
        braces = only(factors, "bracket")
        if braces and braces.text == r"\{" and (not braces.is_scripted or len(braces.inside) == 1):
            reading.guess(FormulaGuess(f"{quote([braces])} is taken to be in plain brackets"))


def _note_rounding(reading: Reader, proposition: Term) -> None:
    if proposition.op == "eq" and any(part.op == "decimal" for part in subterms(proposition)):
        reading.guess(FormulaGuess("a decimal is taken to be exact, not rounded", safe=True))


def _bring_dimensions(reading: Reader, proposition: Term) -> None:
    if not proposition.opaque:
        return
    arrays = {part.sort for part in subterms(proposition, under_binders=True) if part.sort.is_array}
    if any(sort.rows == UNNAMED_DIMENSION for sort in arrays):
        _bring_count_of_entries(reading, proposition)
    for name in sorted(
        {size for sort in arrays for size in (sort.rows, sort.columns)} & proposition.free
    ):
        reading.bring(
            node("eq", concepts.dimension(name), variable(name)), f"{name} is the dimension"
        )


def _bring_count_of_entries(reading: Reader, proposition: Term) -> None:
    """If the text names no dimension, a sum of entries from 1 to n takes in all of them."""
    counts = {
        part.args[3]
        for part in subterms(proposition, under_binders=True)
        if part.op == "Sum" and part.args[2] is ONE
        for each in subterms(part.args[0], under_binders=True)
        if each.op == "basis" and each.sort.rows == UNNAMED_DIMENSION and part.args[1] in each.args
    }
    if len(counts) == 1 and (count := counts.pop()).op == "variable":
        text = f"{count.name} is the dimension"
        size = concepts.dimension(UNNAMED_DIMENSION)
        reading.bring(node("eq", size, count), text, FormulaGuess(text))


def cases(nodes: Nodes, reading: Reader) -> list[tuple[list[FormulaNode], Term]]:
    """Each value of a `cases`, with the condition under which it is stated."""
    found: list[tuple[list[FormulaNode], Term]] = []
    for row in split(nodes, lambda each: each.text == "\\\\")[0]:
        cut = next(
            (
                at
                for at, each in enumerate(row)
                if at and (each.text == "&" or each.kind == "prose")
            ),
            len(row),
        )
        value, condition = _trimmed(row[:cut]), _trimmed(unquoted(without_gaps(row[cut:])))
        if value:
            found.append(
                (
                    value,
                    _condition(
                        reading, condition or value, [guard for _, guard in found], bool(condition)
                    ),
                )
            )
    return found


def _trimmed(nodes: Nodes) -> list[FormulaNode]:
    kept = without_gaps(nodes)
    while kept and kept[-1].kind == "punctuation":
        kept.pop()
    return kept


def _condition(
    reading: Reader, nodes: list[FormulaNode], earlier: list[Term], is_written: bool
) -> Term:
    words = fonts.words_of(nodes[0]) if nodes[0].kind == "prose" else []
    if len(nodes) == 1 and ((words[:1] and words[0] in _OTHERWISE) or nodes[0].text in _OTHERWISE):
        return conjunction(node("not", guard) for guard in earlier)
    rest = nodes[1:] if len(words) == 1 and words[0] in _IF else nodes
    if is_written and has(rest, "relation"):
        return reading.proposition(rest)
    with reading.binding({}, is_averaged=True):
        return unknown(reading, nodes, PROPOSITION)


def parameters(left: Expression) -> tuple[FormulaNode, tuple[Term, ...]] | None:
    """The name and the variables of a left side such as f(x) or a_t."""
    nodes, term = left.nodes, left.term
    if term is None or not nodes[0].is_symbol or term.op not in ("variable", "call"):
        return None
    if len(nodes) > 2 or (len(nodes) == 2 and not shapes.bracket_at(nodes, 1)):
        return None
    arguments = tuple(each for each in term.args if each is not concepts.OUTCOME)
    arguments = arguments[1:] if term.name.startswith(("apply", "entry")) else arguments
    arguments = tuple(
        p for each in arguments for p in (each.args if each.name == "tuple" else [each])
    )
    if any(each.op != "variable" for each in arguments) or len(set(arguments)) < len(arguments):
        return None
    return nodes[0], arguments

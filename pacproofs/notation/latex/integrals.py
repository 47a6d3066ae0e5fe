"""Integrals: between two ends, over a set, and against a measure."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT
from pacproofs.kernel.terms import INFINITY, ONE, ZERO, Term, call, fresh, node
from pacproofs.notation.latex import sets, spaces
from pacproofs.notation.latex.binders import no_range
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import FormulaNode, has, quote, spelling
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import mentions, symbol_of
from pacproofs.notation.latex.unknowns import unknown
from pacproofs.notation.latex.variables import bound_variable


def integral(reading: Reading, whole: FormulaNode) -> Term:
    symbol, *measure = whole.arguments
    ends = None if measure else _ends(reading, whole)
    if ends is None and reading.is_scalar:
        raise no_range(replace(whole, end=whole.start + 1))
    is_used = mentions(whole.inside, symbol_of(symbol).identity)
    may_be_measure = not measure and _may_name_a_measure(reading, symbol.text, is_used)
    is_process = symbol.text.isupper() and symbol.below is not None  # as in Itô's dW_s
    if may_be_measure or is_process or (ends is None and (whole.above or not is_used)):
        return unknown(reading, [whole])
    if ends is None:
        return _against_a_measure(reading, whole)
    index = bound_variable(reading, symbol)
    with reading.binding({symbol_of(symbol).identity: index}):
        body = reading.operand(reading.value(whole.inside)) if whole.inside else ONE
    return node("Integral", body, index, *ends)


def _may_name_a_measure(reading: Reading, letter: str, is_used: bool) -> bool:
    """The P of a bare dP is the measure, and the variable is not shown."""
    if reading.is_scalar:
        return letter in ("P", "Q", "F") and not is_used
    return letter in ("P", "Q", "F") or (letter in ("mu", "nu") and not is_used)


def _ends(reading: Reading, whole: FormulaNode) -> tuple[Term, Term] | None:
    if whole.below and whole.above:
        return reading.value(whole.below.inside), reading.value(whole.above.inside)
    if whole.below is None or reading.is_scalar:
        return None
    region = whole.below.inside
    space = spaces.space(region)
    if space and space.meaning.kind == "number" and space.sign != "!=":
        return ZERO if space.sign else -INFINITY, INFINITY
    if spelling(region) in (f"{spelling(whole.arguments)} {sign} 0" for sign in (">", ">=")):
        return ZERO, INFINITY
    return None


def _against_a_measure(reading: Reading, whole: FormulaNode) -> Term:
    """A sigma-finite measure other than 0 has a positive density against some distribution."""
    symbol, *measure = whole.arguments
    stem = symbol_of(symbol).stem
    if measure:
        named = sets.as_sort(reading, measure, DISTRIBUTION)
        law = call("normalised", named, sort=DISTRIBUTION)
        reading.guess(FormulaGuess(f"{quote(measure)} is taken to be a positive measure"))
    else:
        law = call(f"normalised_d{stem}", sort=DISTRIBUTION)
        reading.guess(FormulaGuess(f"all integrals over {stem} are taken to be in one space"))
    taken = frozenset().union(*(term.free for term in reading.bound.values()))
    index = fresh(f"{stem}_drawn", taken, ELEMENT)
    point = call("value", index, sort=bound_variable(reading, symbol).sort)
    density = node("exp", call("log_density", law, index))
    with reading.binding({symbol_of(symbol).identity: point}):
        weight = density
        if whole.below:
            region = whole.below.inside
            is_stated = has(region, "relation")
            inside = (
                reading.proposition(region) if is_stated else sets.member(reading, point, region)
            )
            weight = density * inside
        body = reading.operand(reading.value(whole.inside))
    return node("Mean", weight * body, index, law)

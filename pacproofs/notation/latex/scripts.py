"""What a superscript, a subscript or a mark does to a term: powers, transposes and the like."""

from __future__ import annotations

from pacproofs.kernel.terms import ZERO, Term, call, node
from pacproofs.notation import concepts
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import shapes
from pacproofs.notation.latex.nodes import FormulaNode, Nodes, listed, only, refusal, spelling
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import indices_in, is_transpose, tree_name
from pacproofs.notation.latex.unknowns import unknown

_HIGHEST_MATRIX_POWER = 4


def with_scripts(reading: Reading, term: Term, written: FormulaNode) -> Term:
    """For anything but a symbol, whose subscripts are its own."""
    if not written.is_scripted:
        return term
    scripts = [spelling(each.inside) for each in (written.below, written.above) if each]
    if (
        written.kind == "bracket"
        and scripts[0:1] == ["+"]
        and term.sort.is_scalar
        and not written.marks
    ):
        positive = node("max", reading.operand(term), ZERO)
        return raised(reading, positive, written, written.above) if len(scripts) > 1 else positive
    if written.below and term.sort.is_array and not written.marks:
        entry = _entry(reading, term, written.below.inside)
        if entry is not None:
            return raised(reading, entry, written, written.above)
    if written.below or written.marks:
        if reading.is_scalar:
            raise NotationError("only a name can have a subscript", written.column, "opaque")
        return unknown(reading, [written], term.sort.widest)
    return raised(reading, term, written, written.above)


def _entry(reading: Reading, array: Term, script: Nodes) -> Term | None:
    indices = [index for run in listed(script) for index in indices_in(run)]
    if len(indices) != (1 if array.sort.is_vector else 2):
        return None
    take = concepts.coordinate if array.sort.is_vector else concepts.entry
    return take(array, *map(reading.value, indices))


def raised(
    reading: Reading, base: Term, written: FormulaNode, exponent: FormulaNode | None
) -> Term:
    if exponent is None:
        return base
    if base.sort.is_array:
        return _raised_array(reading, base, written, exponent)
    if is_transpose(exponent):
        reading.beyond_numbers([written])
        raise refusal([written], "is a transpose of what is not known to be an array")
    return reading.operand(base) ** reading.operand(reading.value(exponent.inside))


def _raised_array(
    reading: Reading, base: Term, written: FormulaNode, exponent: FormulaNode
) -> Term:
    if shapes.is_transposed(written):
        return node("transpose", base)
    if not base.sort.is_square:
        raise refusal([written], f"is a power of a {base.sort}")
    if shapes.is_inverted(written):
        return node("inverse", base)
    count = only(exponent.inside, "number")
    if count and count.text.isdigit() and 1 < int(count.text) <= _HIGHEST_MATRIX_POWER:
        return node("mul", *[base] * int(count.text))
    if any(each.kind == "letter" for each in exponent.inside):
        return call("matrix_power", base, reading.value(exponent.inside), sort=base.sort)
    return call(f"power_{tree_name(exponent.inside)}", base, sort=base.sort)

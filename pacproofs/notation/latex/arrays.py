"""Norms, inner products, gradients and the functions of a matrix."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from pacproofs.kernel.propositions import TRUE, for_all
from pacproofs.kernel.sorts import REAL, matrix, vector
from pacproofs.kernel.terms import ZERO, Refused, Term, call, fresh, node, variable
from pacproofs.notation import concepts, convexity
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import shapes
from pacproofs.notation.latex.arithmetic import alike
from pacproofs.notation.latex.meanings import FormulaGuess, Meaning
from pacproofs.notation.latex.nodes import FormulaNode, Nodes, listed, quote, refusal, spelling
from pacproofs.notation.latex.scripts import raised, with_scripts
from pacproofs.notation.latex.state import Factor, Reading
from pacproofs.notation.latex.symbols import letters, symbol_of, tree_name
from pacproofs.notation.latex.unknowns import dependencies, unknown
from pacproofs.notation.latex.variables import application

MATRIX_FUNCTIONS = {"tr": "trace", "Tr": "trace", "trace": "trace", "det": "det"}
_FROBENIUS = ("F", "F@rm", "Fro", "Frob")
_SPECTRAL = ("", "2", "op", "o p")


def norm(reading: Reading, bars: FormulaNode, inside: Nodes) -> Term:
    reading.beyond_numbers([bars])
    try:
        term = _norm_of(reading, bars, reading.value(inside))
    except (NotationError, Refused):
        term = unknown(reading, [replace(bars, above=None)])
        reading.bring(node("ge", term, ZERO), "a norm is at least 0")
    return raised(reading, term, bars, bars.above)


def _norm_of(reading: Reading, bars: FormulaNode, array: Term) -> Term:
    kind = spelling(bars.below.inside) if bars.below else ""
    if not array.sort.is_array or bars.marks:
        raise refusal([bars], "is the norm of what is not an array")
    if not array.sort.is_vector:
        if kind in _FROBENIUS:
            return node("norm", array)
        if kind == "" and reading.glossary.norm != "euclidean":
            reading.guess(FormulaGuess("a norm of a matrix is taken to be the spectral norm"))
        return (
            _spectral_norm(reading, array)
            if kind in _SPECTRAL
            else _general_norm(reading, bars, array)
        )
    if kind == "2" or (kind == "" and _is_euclidean(reading)):
        return node("norm", array)
    if kind in ("1", r"\infty"):
        return concepts.one_norm(array) if kind == "1" else concepts.maximum_norm(array)
    return _general_norm(reading, bars, array)


def _is_euclidean(reading: Reading) -> bool:
    glossary = reading.glossary
    if glossary.norm or glossary.evidence.has_dual_norm:
        return glossary.norm == "euclidean"
    reading.guess(FormulaGuess("a norm without a subscript is taken to be Euclidean"))
    return True


def _spectral_norm(reading: Reading, array: Term) -> Term:
    every, x = variable("A", array.sort), variable("x", vector(array.sort.columns))
    size = call("norm_op", every)
    bound = node("le", node("norm", every * x), size * node("norm", x))
    reading.bring(for_all([every, x], TRUE, bound), "a matrix stretches by at most its norm")
    below_frobenius = node("le", size, node("norm", every))
    reading.bring(for_all([every], TRUE, below_frobenius), "the Frobenius norm is the larger")
    if array.sort.is_square:
        other = variable("B", array.sort)
        product = node("le", call("norm_op", every * other), size * call("norm_op", other))
        reading.bring(
            for_all([every, other], TRUE, product), "the spectral norm is submultiplicative"
        )
    reading.bring(convexity.is_norm("norm_op", array.sort), "the spectral norm is a norm")
    return call("norm_op", array)


def _general_norm(reading: Reading, bars: FormulaNode, array: Term) -> Term:
    script = bars.below.inside if bars.below else []
    is_dual = spelling(script) in ("*", r"\star")
    name = "norm_dual" if is_dual else f"norm_{tree_name(script)}" if script else "norm_any"
    if letters(script) or spelling(script) == "0":  # the count of nonzero entries is no norm
        arguments, is_random = dependencies(reading, script)
        term = call(name, array, *arguments, *[concepts.OUTCOME] * is_random)
        reading.bring(node("ge", term, ZERO), "a norm is at least 0")
        if letters(script):
            _bring_seminorm(reading, term)
            _bring_quadratic_form(reading, term, script)
        return term
    guess = (
        FormulaGuess("what is written as a norm is taken to be one")
        if script and not is_dual
        else None
    )
    reading.bring(convexity.is_norm(name, array.sort), "the axioms of a norm", guess)
    if is_dual and array.sort.is_vector:
        x, y = variable("x", array.sort), variable("y", array.sort)
        bound = node("le", node("abs", node("inner", x, y)), call(name, x) * call("norm_any", y))
        text = "the norm with a star is the dual norm"
        reading.bring(for_all([x, y], TRUE, bound), text, FormulaGuess(text))
    return call(name, array)


def _bring_seminorm(reading: Reading, size: Term) -> None:
    """A subscript such as p, A or n may allow a vector other than 0 to have the size 0."""
    array, *parameters = size.args
    taken = frozenset().union(*(each.free for each in parameters))
    x, y, t = fresh("x", taken, array.sort), fresh("y", taken, array.sort), fresh("t", taken)

    def of(point: Term) -> Term:
        return call(size.name, point, *parameters)

    scales = for_all([t, x], TRUE, node("eq", of(t * x), node("abs", t) * of(x)))
    triangle = for_all([x, y], TRUE, node("le", of(x + y), of(x) + of(y)))
    guess = FormulaGuess("what is written as a norm is taken to be one")
    reading.bring(node("and", scales, triangle), "the axioms of a norm", guess)


def _bring_quadratic_form(reading: Reading, size: Term, script: Nodes) -> None:
    """A matrix as the subscript gives the norm of its quadratic form."""
    array = size.args[0]
    with suppress(NotationError, Refused):
        aside = reading.apart()
        with aside.binding(reading.bound, reading.is_averaged):
            weight = aside.value(script)
        if array.sort.is_vector and weight.sort.is_square:
            reading.include(aside)
            text = f"the norm with the subscript {quote(script)} is that of a quadratic form"
            form = node("inner", array, weight * array)
            reading.bring(node("eq", size**2, form), text, FormulaGuess(text))


def inner_product(reading: Reading, angles: FormulaNode) -> Term:
    reading.beyond_numbers([angles])
    parts = listed(angles.inside)
    try:
        if len(parts) != 2 or angles.below or angles.marks:
            raise refusal([angles], "is not the usual inner product")
        term = node("inner", *alike(reading, [reading.value(part) for part in parts], [angles]))
    except (NotationError, Refused):
        term = unknown(reading, [replace(angles, above=None)])
    return raised(reading, term, angles, angles.above)


def matrix_function(reading: Reading, nodes: Nodes, at: int) -> Factor:
    bracket = shapes.bracket_at(nodes, at + 1)
    inside, end = (bracket.inside, at + 2) if bracket else (nodes[at + 1 :], len(nodes))
    try:
        value = reading.value(inside)
        term = value if value.op == "trace" else node(MATRIX_FUNCTIONS[nodes[at].text], value)
    except (NotationError, Refused):
        return Factor(unknown(reading, nodes[at:end]), end)
    return Factor(with_scripts(reading, term, bracket) if bracket else term, end)


def gradient(reading: Reading, nodes: Nodes, at: int) -> Factor:
    r"""\nabla f(x) is the value at x of another function, and \nabla^2 f(x) that of a third."""
    sign, head, bracket = nodes[at], shapes.node_at(nodes, at + 1), shapes.bracket_at(nodes, at + 2)
    reading.beyond_numbers([sign])
    is_second = sign.above is not None and spelling(sign.above.inside) == "2"
    usual = reading.glossary.sort_of(Meaning("matrix" if is_second else "vector"))
    if (
        not (head and head.is_symbol and bracket)
        or (sign.above and not is_second)
        or symbol_of(head).exponent
        or shapes.chance_operator(nodes, at + 1)
    ):
        if sign.below and (head is None or not head.begins_operand):
            return Factor(
                with_scripts(
                    reading,
                    unknown(reading, [replace(sign, above=None)], usual),
                    replace(sign, below=None),
                ),
                at + 1,
            )
        reading.guess(FormulaGuess(r"\nabla is taken to act on the whole product after it"))
        return Factor(unknown(reading, nodes[at:], usual), len(nodes))
    value = application(reading, head, symbol_of(head), bracket.bare())
    if sign.below and spelling(sign.below.inside) != spelling(bracket.inside):
        is_entry = all(each.text in tuple("ijklm,") for each in sign.below.inside)
        usual = REAL if is_entry else usual
        return Factor(
            with_scripts(reading, unknown(reading, [sign, head, bracket.bare()], usual), bracket),
            at + 3,
        )
    if value.op != "call":
        raise refusal(nodes[at : at + 3], "is the gradient of what is not a named function")
    arrays = [argument.sort for argument in value.args if argument.sort.is_vector]
    sort = arrays[0] if arrays else value.sort if len(value.args) == 1 else usual
    sort = matrix(sort.rows, sort.rows) if is_second and sort.is_array else sort
    name = (convexity.HESSIAN if is_second else convexity.GRADIENT) + value.name
    return Factor(with_scripts(reading, call(name, *value.args, sort=sort), bracket), at + 3)

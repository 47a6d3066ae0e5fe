"""Sums and products, and how far a slash reaches."""

from __future__ import annotations

from pacproofs.kernel.sorts import Sort
from pacproofs.kernel.terms import (
    ONE,
    ZERO,
    IllSorted,
    Term,
    array_constant,
    node,
    replace_everywhere,
    subterms,
)
from pacproofs.notation import concepts, limits, printing
from pacproofs.notation.errors import NotationError
from pacproofs.notation.juxtaposition import run
from pacproofs.notation.latex import commands, shapes
from pacproofs.notation.latex.dots import elided
from pacproofs.notation.latex.evidence import Seen
from pacproofs.notation.latex.heads import may_be_matrix
from pacproofs.notation.latex.meanings import FormulaGuess, Name
from pacproofs.notation.latex.nodes import (
    ILL_FORMED,
    FormulaNode,
    Nodes,
    has,
    is_dots,
    quote,
    refusal,
    summands,
    two_readings,
)
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import are_spelled_together, letters, symbol_of, written
from pacproofs.notation.latex.unknowns import unexpected

Summand = tuple[list[FormulaNode], list[FormulaNode]]
_IDENTITIES = ("I", "I_bold", "I_bb", "I_rm", "Id")


def missing(beside: FormulaNode | None) -> NotationError:
    message = "the formula ends where a number, a name or a bracket is expected"
    return NotationError(message, beside.column if beside else 1)


def shown(term: Term) -> str:
    return printing.plain(limits.check_depth(term))


def total(reading: Reading, nodes: Nodes) -> Term:
    terms = summands(nodes)
    if len(terms) == 1 and not terms[0][0]:
        return product(reading, nodes)
    terms = _within_operators(reading, terms)
    if any(is_dots(factors) for _, factors in terms) and not reading.is_scalar:
        signed = [_signed(reading, *term) if not is_dots(term[1]) else None for term in terms]
        return node("add", *alike(reading, elided(reading, nodes, signed, "Sum"), nodes))
    operands = [(_signed(reading, *terms[0]), False)]
    for signs, factors in terms[1:]:
        if signs[0].text == r"\pm":
            raise unexpected(signs[0])
        operands.append(
            (_signed(reading, signs[1:], factors or _absent(signs[0])), signs[0].text == "-")
        )
    values = alike(reading, [reading.operand(term) for term, _ in operands], nodes)
    return run("add", [(minus, value) for value, (_, minus) in zip(values, operands, strict=True)])


def _absent(sign: FormulaNode) -> list[FormulaNode]:
    raise missing(sign)


def _signed(reading: Reading, signs: list[FormulaNode], factors: list[FormulaNode]) -> Term:
    if len(signs) > 1 or (signs and signs[0].text == r"\pm"):
        raise unexpected(signs[-1])
    term = product(reading, factors or _absent(signs[0]))
    return -reading.operand(term) if signs and signs[0].text == "-" else term


def _within_operators(reading: Reading, terms: list[Summand]) -> list[Summand]:
    """A sum ends at the next sign, unless its index is used after that."""
    for place, (signs, factors) in enumerate(terms[:-1]):
        for at in range(len(factors) - 1):
            indices = _open_indices(factors, at) - reading.bound.keys()
            later = range(place + 1, _next_binding(terms, place, indices))
            using = [k for k in later if _uses(terms[k][1], indices)]
            if using:
                body = _extended(reading, factors[at:], terms[place + 1 : using[-1] + 1], indices)
                rest = _within_operators(reading, terms[using[-1] + 1 :])
                return [*terms[:place], (signs, [*factors[: at + 1], body]), *rest]
            if factors[at].text == r"\sum" and _may_run_on(factors[at + 1 :], terms[place + 1][1]):
                text = f"{quote(factors[at : at + 1])} is taken to end at the next + or -"
                reading.guess(FormulaGuess(text, safe=True))
    return terms


def _next_binding(terms: list[Summand], place: int, indices: set[str]) -> int:
    """The next summand from which on the indices belong to another operator."""
    for later, (_, factors) in enumerate(terms[place + 1 :] if indices else (), place + 1):
        if any(indices <= _open_indices(factors, at) for at in range(len(factors) - 1)):
            return later
    return len(terms) if indices else 0


def _open_indices(factors: Nodes, at: int) -> set[str]:
    """Those that an operator at this place binds, with no bracket to show how far."""
    operator = factors[at]
    binds = operator.text in commands.OPERATORS and operator.text != r"\log"
    if not operator.below or not (binds or shapes.draws(operator, factors[at + 1 :])):
        return set()
    return {symbol_of(each).identity for each in shapes.bound_symbols(operator.below)}


def _may_run_on(body: Nodes, following: Nodes) -> bool:
    is_enclosed = len(body) == 1 and body[0].is_grouping
    return not is_enclosed and all(each.text not in commands.SUMS for each in following)


def _extended(
    reading: Reading, nodes: Nodes, further: list[Summand], indices: set[str]
) -> FormulaNode:
    """What follows the operator, and the further summands, in brackets."""
    operator, *body = nodes
    rest = [each for signs, factors in further for each in (*signs, *factors)]
    message = f"{min(indices)} may be inside the sum before it or outside: add brackets"
    error = NotationError(message, rest[0].column, "ambiguous")
    reading.likely(f"{quote([operator])} is taken to reach over {quote(rest)}", error)
    whole = operator.beside("bracket", "(", [*body, *rest])
    whole.closer, whole.start, whole.end = ")", body[0].start, rest[-1].end
    return whole


def _uses(nodes: Nodes, indices: set[str]) -> bool:
    """Whether one of the indices stands in the run, and nothing in the run binds it anew."""
    if not indices:
        return False
    used = indices.intersection(symbol_of(each).identity for each in letters(nodes))
    return bool(used and used - shapes.all_bound(nodes))


def alike(reading: Reading, terms: list[Term], nodes: Nodes) -> list[Term]:
    """Terms that are added or equated. Among arrays, 0 is the zero array, and I the identity."""
    arrays = [term.sort for term in terms if term.sort.is_array]
    if not arrays:
        return terms
    fitted = [_as_array(reading, term, arrays[0]) for term in terms]
    for term in fitted:
        if term.sort != arrays[0]:
            is_slip = term.sort.is_scalar and arrays[0].is_vector and not reading.guesses
            cause = ILL_FORMED if is_slip and reading.is_declared(term) else "unsupported"
            raise refusal(nodes, f"puts a {term.sort.widest} beside a {arrays[0]}", cause)
    return fitted


def _as_array(reading: Reading, term: Term, sort: Sort) -> Term:
    if term is ZERO:
        return array_constant("zero", sort)
    if sort.is_square and term is ONE and reading.mode == "manuscript":
        reading.guess(FormulaGuess("a 1 beside a matrix is taken to be the identity"))
        return array_constant("identity", sort)
    if sort.is_square:
        named = [each for each in subterms(term) if _is_identity(reading, each)]
        found = dict.fromkeys(named, array_constant("identity", sort))
        reading.guess(FormulaGuess("I is taken to be the identity matrix") if found else None)
        return replace_everywhere(term, found) if found else term
    return term


def _is_identity(reading: Reading, term: Term) -> bool:
    """An I, perhaps with its size as a subscript, of which the text says nothing else."""
    stem = term.name.removesuffix("_")
    is_sized = all(each.op == "variable" for each in term.args) and len(term.args) <= 1
    return stem in _IDENTITIES and is_sized and not reading.glossary.declared(Name(stem), "kind")


def product(reading: Reading, nodes: Nodes) -> Term:
    if not nodes:
        raise missing(None)
    if has(nodes, "dots") and not reading.is_scalar and not shapes.is_big_operator(nodes, 0):
        return _elided_product(reading, nodes)
    first = reading.factor(nodes, 0)
    if first.end == len(nodes):
        return first.term
    operands, at = [(False, first.term)], first.end
    while at < len(nodes):
        joint = nodes[at] if nodes[at].kind == "times" else None
        term, end = _signed_factor(reading, nodes, at + 1) if joint else reading.factor(nodes, at)
        is_divided, before = operands[-1]
        if joint is None and is_divided:
            operands[-1:] = _after_slash(reading, nodes[:end], at, operands, term)
        elif joint and joint.text == "/" and is_divided:
            raise two_readings(nodes[:end], "(a/b)/c", "a/(b/c)")
        elif joint and joint.text == "*" and before.sort.is_vector and term.sort == before.sort:
            operands[-1] = (is_divided, node("inner", before, term))
        else:
            if joint is None:
                _check_neighbours(reading, nodes[at - 1], nodes[at], term)
                _note_word(reading, nodes[at - 1], nodes[at])
            operands.append((joint is not None and joint.text == "/", term))
        at = end
    _note_commuting(reading, nodes, [term for _, term in operands])
    return multiplied([(inverse, reading.operand(term)) for inverse, term in operands], nodes)


def _signed_factor(reading: Reading, nodes: Nodes, at: int) -> tuple[Term, int]:
    sign = nodes[at] if at < len(nodes) and nodes[at].text in ("+", "-") else None
    if at + bool(sign) >= len(nodes):
        raise missing(nodes[-1])
    term, end = reading.factor(nodes, at + bool(sign))
    return (-term if sign and sign.text == "-" else term), end


def _after_slash(
    reading: Reading, nodes: Nodes, at: int, operands: list[tuple[bool, Term]], term: Term
) -> list[tuple[bool, Term]]:
    """The last two factors of a/bc."""
    top, bottom = multiplied(operands[:-1], nodes), operands[-1][1]
    if term.sort.is_array:
        return [(True, bottom), (False, term)]
    error = two_readings(nodes, shown(top / (bottom * term)), shown(top / bottom * term))
    if shapes.is_big_operator(nodes, at):
        reading.likely(f"in {quote(nodes)}, the slash is taken to end before the operator", error)
        return [(True, bottom), (False, term)]
    if (
        bottom.op == "number"
        and top.op != "number"
        and nodes[at].kind == "letter"
        and at == len(nodes) - 1
    ):
        reading.likely(f"in {quote(nodes)}, all after the slash is taken as the divisor", error)
        return [(True, bottom * term)]
    raise error


def _check_neighbours(reading: Reading, last: FormulaNode, right: FormulaNode, term: Term) -> None:
    """Refuse two factors side by side where that may not mean their product."""
    is_fraction = right.text == r"\frac" and all(part.op == "number" for part in term.args)
    if is_fraction and last.kind == "number" and not last.is_scripted:
        raise two_readings([last, right], "a product", "a mixed number")
    if right.kind == "group" and right.inside[0].kind == "sign":
        raise two_readings([last, right], "a product", "a sum, as it is printed")
    is_closed = last.is_scripted or last.text in (r"\frac", r"\sqrt", r"\binom", "!")
    is_numeral = term.op in ("number", "decimal") or last.kind == "number"
    if right.kind == "number" and is_numeral and not is_closed and not right.fonts:
        error = NotationError("an operator is missing before this number", right.column)
        if last.kind == "number" or not right.text.isdigit() or right.start > last.end + 1:
            raise error
        reading.likely(f"{quote([last, right])} is taken to be a product", error)
        reading.guess(FormulaGuess(f"{quote([right])} may be meant as a script", safe=True))


def _note_word(reading: Reading, first: FormulaNode, second: FormulaNode) -> None:
    """Letters that never stand apart may spell one name, as in `err`."""
    if reading.mode != "manuscript" or not are_spelled_together(first, second):
        return
    seen = [reading.glossary.seen(symbol_of(each).name) for each in (first, second)]
    if first.text == second.text or not any(Seen.APART in each for each in seen):
        reading.guess(
            FormulaGuess(f"{quote([first, second])} is taken to be a product, not a name")
        )


def _note_commuting(reading: Reading, nodes: Nodes, factors: list[Term]) -> None:
    """Capitals that nothing shows to be numbers are often matrices or operators."""
    if reading.mode != "manuscript":
        return
    inner = [each for part in nodes for each in (part.inside if part.is_grouping else [part])]
    capitals = {symbol_of(each).name for each in inner if may_be_matrix(each)}
    if any(factor.sort.is_array for factor in factors):
        numbers = [name for name in capitals if reading.glossary.sort(name).is_scalar]
        doubtful = [name for name in numbers if not reading.glossary.declared(name, "kind")]
    else:
        doubtful = [name for name in capitals if reading.is_unsettled(name)]
        doubtful = doubtful if len(doubtful) > 1 else []
    if listed := ", ".join(sorted(map(written, doubtful))):
        reading.guess(
            FormulaGuess(f"{listed}: taken as numbers, which commute", f"variable {listed}")
        )


def multiplied(operands: list[tuple[bool, Term]], nodes: Nodes) -> Term:
    """Arrays keep their order, and a row times a column is a number."""
    if not any(term.sort.is_array for _, term in operands):
        return run("mul", operands)
    numbers = [operand for operand in operands if not operand[1].sort.is_array]
    arrays: list[Term] = []
    try:
        for inverse, term in operands:
            if term.sort.is_array and inverse:
                raise IllSorted
            arrays += [term] if term.sort.is_array else []
            if arrays and (closed := concepts.product(*arrays)).sort.is_scalar:
                numbers, arrays = [*numbers, (False, closed)], []
    except IllSorted:
        listed = " and a ".join(str(term.sort.widest) for _, term in operands)
        raise refusal(nodes, f"multiplies or divides a {listed}, which do not fit") from None
    ordered = sorted([*numbers, *((False, each) for each in arrays)], key=lambda pair: pair[0])
    return run("mul", ordered)


def _elided_product(reading: Reading, nodes: Nodes) -> Term:
    factors: list[Term | None] = []
    at = 0
    while at < len(nodes):
        if nodes[at].text in ("*", "dots"):
            factors += [None] if nodes[at].kind == "dots" else []
            at += 1
        else:
            term, at = reading.factor(nodes, at)
            factors.append(term)
    return multiplied([(False, term) for term in elided(reading, nodes, factors, "Product")], nodes)

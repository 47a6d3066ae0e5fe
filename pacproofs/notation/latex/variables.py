"""A symbol in a formula: a variable, a term of a sequence, or a function with its arguments."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from pacproofs.kernel.sorts import INTEGER, REAL
from pacproofs.kernel.terms import (
    ONE,
    PI,
    ZERO,
    E,
    Refused,
    Term,
    array_constant,
    call,
    node,
    variable,
)
from pacproofs.notation import concepts, names
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import shapes
from pacproofs.notation.latex.evidence import NOTHING, VALUE, Seen, Use
from pacproofs.notation.latex.glossary import Entry
from pacproofs.notation.latex.meanings import Guess, Meaning, Name
from pacproofs.notation.latex.nodes import (
    Node,
    Nodes,
    has,
    is_separator,
    listed,
    only,
    quote,
    refusal,
    spelling,
    split,
    two_readings,
)
from pacproofs.notation.latex.scripts import raised, with_scripts
from pacproofs.notation.latex.state import Factor, Reading
from pacproofs.notation.latex.symbols import Symbol, is_euler, scalar_name, symbol_of, written
from pacproofs.notation.latex.unknowns import unknown

_SEPARATORS = {",": "and", ";": "semicolon", "|": "given", r"\mid": "given", "‖": "from"}
_DIVERGENCE = re.compile(r"(?:[dD]_(?:rm_)?)?(?:KL|kl)(?:_sf|_bold|_sc)?")
_DISTANCE = re.compile(r"(?:[dD]_(?:rm_)?)?TV(?:_sf|_bold|_sc)?")
_COUNTERS = frozenset("ijklmnstKNT")


def symbol_factor(reading: Reading, nodes: Nodes, at: int) -> Factor:
    head, bracket = nodes[at], shapes.bracket_at(nodes, at + 1)
    symbol = _with_raised_index(reading, head, bracket)
    if constant := _constant(reading, nodes, at):
        return Factor(raised(reading, constant, head, head.above), at + 1)
    if bracket and _is_applied(reading, head, symbol, bracket):
        return _with_further_arguments(
            reading, application(reading, head, symbol, bracket), nodes, at + 2
        )
    if _is_operator(reading, nodes, at):
        error = refusal([head], "may be a variable, an operator or a word of the text", "ambiguous")
        reading.likely(f"{quote([head])} is taken to act on the whole product after it", error)
        return Factor(unknown(reading, nodes[at:]), len(nodes))
    term = _alone(reading, head, symbol)
    if (
        symbol.exponent
        and term.sort.is_scalar
        and symbol.indices
        and has(symbol.exponent.inside, "letter")
    ):
        reading.guess(Guess(f"the superscript of {quote([head])} is taken to be a power"))
    return Factor(raised(reading, term, head, symbol.exponent), at + 1)


def _with_further_arguments(reading: Reading, term: Term, nodes: Nodes, at: int) -> Factor:
    """In T(f)(x), the value is a function in its turn."""
    bracket = shapes.bracket_at(nodes, at)
    if bracket is None or not shapes.holds_arguments(bracket):
        return Factor(term, at)
    reading.guess(Guess(f"{quote([bracket])} is taken as an argument, not a factor"))
    value = call("apply", term, *map(reading.value, listed(bracket.inside)))
    return Factor(with_scripts(reading, value, bracket), at + 1)


def _with_raised_index(reading: Reading, head: Node, bracket: Node | None) -> Symbol:
    """A superscript is an index where it cannot be a power."""
    symbol, glossary = symbol_of(head), reading.glossary
    exponent = symbol.exponent
    if exponent is None or is_euler(head) or shapes.is_transposed(head):
        return symbol
    is_numeral = not has(exponent.inside, "letter")
    is_label = any(
        each.fonts or (each.text == "pi" and len(exponent.inside) == 1) for each in exponent.inside
    )
    lone = only(exponent.inside, "letter")
    is_label |= bool(lone) and not glossary.sort(symbol_of(exponent.inside[0]).name).is_scalar
    is_function = bracket is not None and shapes.holds_arguments(bracket)
    kind = glossary.entry(Use(symbol.name)).meaning.kind
    is_counted = (
        Seen.RAISED_INDEX in glossary.seen(symbol.name) and spelling(exponent.inside) != "2"
    )
    is_inverse = is_function and shapes.is_inverted(head)
    is_vector = kind == "vector" and spelling(exponent.inside) != "2"
    if is_label or is_counted or is_inverse or is_vector or (is_function and not is_numeral):
        reading.guess(
            Guess(f"the superscript of {quote([head])} is taken to be no power", safe=True)
        )
        return symbol._replace(upper=(exponent.inside,), exponent=None)
    return symbol


def _constant(reading: Reading, nodes: Nodes, at: int) -> Term | None:
    r"""e and \pi, unless the text uses them as variables."""
    head, glossary = nodes[at], reading.glossary
    if not is_euler(head) and (head.text != "pi" or head.below or head.fonts or head.marks):
        return None
    name, bracket = Name(head.text), shapes.bracket_at(nodes, at + 1)
    if (
        head.text == "e"
        and head.above
        and not glossary.declared(name, "kind")
        and "e" not in reading.bound
    ):
        return E
    if head.text in reading.bound or glossary.declared(name, "kind") or glossary.is_function(name):
        return None
    after_numeral = at > 0 and nodes[at - 1].kind == "number"
    if (bracket and shapes.holds_arguments(bracket)) or (
        glossary.seen(name) & (Seen.PASSED | Seen.APPLIED) and not after_numeral
    ):
        return None
    if head.text == "pi" and not after_numeral:
        reading.guess(Guess(r"\pi is taken to be 3.14...", ""))
    return E if head.text == "e" else PI


def _is_operator(reading: Reading, nodes: Nodes, at: int) -> bool:
    r"""A word or a measure may act on what follows it without brackets, and so may a \Delta."""
    head, after = nodes[at], shapes.node_at(nodes, at + 1)
    symbol = symbol_of(head)
    if after is None or not after.begins_operand or reading.glossary.declared(symbol.name, "kind"):
        return False
    if head.kind == "word" and head.below and has(head.below.inside, "relation"):
        return True
    if not (after.is_symbol or after.kind == "group") or shapes.is_big_operator(nodes, at + 1):
        return False
    if symbol.stem == "Delta" and not head.is_scripted:
        reading.guess(Guess(r"\Delta is taken to be a factor, not an operator", r"variable \Delta"))
    is_measure = head.text in ("P", "Q") and "bb" in head.fonts
    return head.kind == "word" or is_measure or (symbol.stem == "d_rm" and not head.is_scripted)


def _is_applied(reading: Reading, head: Node, symbol: Symbol, bracket: Node) -> bool:
    name, glossary = symbol_of(head).name, reading.glossary
    declared = glossary.is_function(name)
    if (
        declared
        and not any(map(is_separator, bracket.inside))
        and (
            declared.yes
            or not shapes.holds_arguments(bracket)
            or Seen.ALONE in glossary.seen(name)
            or not declared.guess
        )
    ):
        reading.guess(declared.guess)
        return declared.yes
    shown = written(name)
    error = two_readings(
        [head, bracket], f"{shown}*(...)", f"the value of a function {shown}", name.stem
    )
    if shapes.holds_arguments(bracket) or (head.text == "Gamma" and not head.below):
        if reading.mode == "claim" and head.kind == "letter" and not glossary.is_applied(name):
            raise error
        return True
    seen = next(
        (s for s in glossary.sightings(name) if s & (Seen.ALONE | Seen.APPLIED)), Seen.AT_ALL
    )
    is_alone, is_applied = Seen.ALONE in seen, Seen.APPLIED in seen
    if is_alone and not is_applied:
        if Seen.ALONE not in glossary.evidence.seen.get(name, Seen.AT_ALL) or shapes.looks_applied(
            head, bracket
        ):
            reading.likely(
                f"{shown} is taken to be a factor of the bracket after it",
                error,
                f"variable {shown}",
            )
        return False
    if is_applied and not is_alone and bracket.text == "(":
        return True
    is_sum = has(bracket.inside[1:], "sign") or bracket.text != "("
    if symbol.exponent and is_sum:
        return False
    if shapes.looks_applied(head, bracket) or (
        not is_sum and (is_applied or shapes.is_capital(head))
    ):
        reading.likely(f"{shown} is taken to be a function", error, f"function {shown}")
        return True
    reading.likely(
        f"{shown} is taken to be a factor of the bracket after it", error, f"variable {shown}"
    )
    return False


def application(reading: Reading, head: Node, symbol: Symbol, bracket: Node) -> Term:
    runs, separators = split(bracket.inside, is_separator)
    if (
        head.text == "Gamma"
        and not head.below
        and len(runs) == 1
        and not reading.glossary.is_function(symbol.name)
    ):
        term = node("gamma", reading.value(runs[0]))
    else:
        try:
            values = [reading.value(run) for run in runs if run]
            marks = [_SEPARATORS.get(each.text, "colon") for each in separators]
            form = "_".join(("", *marks)) if set(marks) - {"and"} else ""
            form += {"[": "_square", r"\{": "_curly"}.get(bracket.text, "")
            term = _named(reading, head, symbol, values or [ZERO], form + "_blank" * (not values))
        except (NotationError, Refused):
            whole = reading.glossary.sort_of(
                reading.glossary.entry(Use(symbol.name, VALUE)).meaning
            )
            unraised = _unraised(head, symbol)
            term = unknown(reading, [unraised, bracket.bare()], whole)
        _bring_divergence(reading, symbol.stem, term, len(runs))
    if symbol.exponent and term.sort.is_scalar:
        reading.guess(Guess(f"{quote([head, bracket])} is taken to be a power of the value"))
    return with_scripts(reading, raised(reading, term, head, symbol.exponent), bracket)


def _bring_divergence(reading: Reading, stem: str, term: Term, arity: int) -> None:
    if arity < 2 or not term.sort.is_scalar:
        return
    if _DIVERGENCE.fullmatch(stem):
        reading.bring(node("ge", term, ZERO), "a relative entropy is at least 0")
    elif _DISTANCE.fullmatch(stem):
        guess = Guess(f"{stem} is taken to be the total variation distance of two distributions")
        bounds = node("and", node("ge", term, ZERO), node("le", term, ONE))
        reading.bring(bounds, "a total variation distance lies between 0 and 1", guess)


def _alone(reading: Reading, head: Node, symbol: Symbol) -> Term:
    if symbol.identity in reading.bound:
        return reading.bound[symbol.identity]
    glossary, name = reading.glossary, symbol.name
    try:
        term = _coordinate(reading, symbol) or _named(reading, head, symbol, [], "")
    except (NotationError, Refused):
        if not symbol.indices:
            raise
        sort = glossary.sort_of(glossary.entry(Use(name)).meaning)
        term = unknown(reading, [_unraised(head, symbol)], sort)
    if glossary.entry(Use(name)).meaning.kind == "element":
        reading.no_numbers[term] = refusal([head], "is not a real number")
    elif term.sort.is_scalar and glossary.is_applied(name):
        shown = written(name)
        reading.no_numbers[term] = Guess(
            f"{shown} by itself is taken to be a number, not the function"
        )
    return term


def index_terms(reading: Reading, symbol: Symbol) -> list[Term]:
    indices = [reading.value(index) for index in symbol.indices]
    for index in indices:
        for each in (index, *index.args):
            if each.op == "variable" and each not in reading.bound.values():
                reading.indices[each] = None
                if (
                    each.name in _COUNTERS
                    and each.sort == REAL
                    and each.name not in reading.integers
                ):
                    text = f"the index {each.name} is an integer"
                    reading.bring(node("whole", each), text, Guess(text, f"integer {each.name}"))
    return indices


def _named(reading: Reading, head: Node, symbol: Symbol, values: list[Term], form: str) -> Term:
    glossary = reading.glossary
    name = symbol.name if symbol.upper == symbol_of(head).upper else symbol_of(head).name
    use = Use(name, VALUE if values else "")
    entry = _entry(reading, use)
    sort = glossary.sort_of(entry.meaning)
    reading.guess(entry.guess)
    if values and symbol.identity in reading.bound:
        return call(f"apply{form}", reading.bound[symbol.identity], *values, sort=sort)
    indices = index_terms(reading, symbol)
    if symbol.upper:
        form = f"_up{len(symbol.upper)}{'' if name == symbol.name else 'bare'}{form}"
    whole = Name(symbol.stem)
    if indices and Seen.WHOLE in glossary.nearest(name).seen.get(whole, NOTHING):
        carrier = reading.bound.get(symbol.stem) or glossary.term(whole)
        return call(f"entry{len(indices)}{form}", carrier, *indices, *values, sort=sort)
    if indices and symbol.stem in reading.bound:
        reading.guess(Guess(f"{quote([head])} is taken not to vary with {written(whole)}"))
    randomness = glossary.randomness(name, reading.is_averaged)
    reading.guess(randomness.guess if entry.meaning.kind != "event" else None)
    term = glossary.named(name, indices, values, randomness.yes, form)
    if sort == INTEGER and term.op == "variable":
        reading.integers.add(term.name)
    return term


def _entry(reading: Reading, use: Use) -> Entry:
    """Among matrices, a definition says more about the sort of a name than its other uses do."""
    glossary = reading.glossary
    entry = glossary.entry(use)
    evidence = glossary.nearest(use.name)
    definition = evidence.definitions.get(use.name)
    is_open = entry.meaning.kind in ("", "vector", "matrix") and not glossary.declared(
        use.name, "kind"
    )
    if use.part or definition is None or not is_open or entry.is_worked_out:
        return entry
    entry = entry._replace(is_worked_out=True)
    glossary.settle(use, entry)
    if any(shapes.is_capital(each) or shapes.is_transposed(each) for each in definition):
        with suppress(NotationError, Refused):
            sort = reading.apart().value(definition).sort
            if sort.is_array and sort != glossary.sort_of(entry.meaning):
                meaning = Meaning("vector" if sort.is_vector else "matrix", sort.rows, sort.columns)
                guess = Guess(f"{written(use.name)} is taken to be a {sort}, as its definition is")
                entry = Entry(meaning, guess, is_worked_out=True)
                glossary.settle(use, entry)
    return entry


def _coordinate(reading: Reading, symbol: Symbol) -> Term | None:
    """x_i, where x is a vector and x_i is none; and A_{ij} for a matrix."""
    glossary, name = reading.glossary, symbol.name
    if not symbol.lower or symbol.upper:
        return None
    entry = glossary.entry(Use(name))
    is_lettered = spelling(symbol.lower[-1]) in ("i", "j")
    if entry.meaning.kind not in ("", "number") and not (entry.is_inherited and is_lettered):
        return None
    for count, kind in ((1, "vector"), (2, "matrix")):
        whole = Name(name.stem, name.indices - count)
        is_near = whole in glossary.nearest(name).seen or entry.is_inherited
        array = glossary.entry(Use(whole)) if is_near else Entry()
        if array.meaning.kind != kind or array.is_inherited:
            continue
        *outer, row = indices = index_terms(reading, symbol)
        reading.guess(array.guess)
        reading.guess(Guess(f"{written(name)} is taken to be an entry of {written(whole)}"))
        is_random = glossary.is_random(whole) or glossary.randomness(name, reading.is_averaged).yes
        term = glossary.named(whole, indices[:-count], (), is_random)
        term = reading.bound.get(whole.stem, term) if not whole.indices else term
        if count == 1:
            return concepts.coordinate(term, row)
        column = array_constant(
            "basis", glossary.sort_of(Meaning("vector", term.sort.columns)), row
        )
        return concepts.coordinate(term * column, outer[-1])
    return None


def bound_variable(reading: Reading, head: Node) -> Term:
    """The variable for a symbol that a sum or the like binds."""
    symbol = symbol_of(head)
    if reading.is_scalar:
        return variable(names.variable_name(scalar_name(head)))
    entry = reading.glossary.entry(Use(symbol.name))
    sort = reading.glossary.sort_of(entry.meaning).widest
    reading.guess(entry.guess)
    stem = symbol.identity
    return variable(stem + "_" * (names.is_reserved(stem) or stem in names.TYPED_WORDS), sort)


def _unraised(head: Node, symbol: Symbol) -> Node:
    return replace(head, above=None) if symbol.exponent else head

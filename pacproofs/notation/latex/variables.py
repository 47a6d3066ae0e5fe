"""A symbol in a formula: a variable, a term of a sequence, or a function with its arguments."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from pacproofs.kernel.sorts import INTEGER, REAL
from pacproofs.kernel.terms import (
    ZERO,
    Refused,
    Term,
    call,
    node,
    variable,
)
from pacproofs.notation import concepts, names
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import roles, shapes
from pacproofs.notation.latex.dependence import possibly_behind, variables_behind
from pacproofs.notation.latex.derivatives import bring_derivative
from pacproofs.notation.latex.divergences import bring_bounds, is_divergence
from pacproofs.notation.latex.evidence import NOTHING, VALUE, Seen, Usage
from pacproofs.notation.latex.glossary import Entry
from pacproofs.notation.latex.meanings import FormulaGuess, Meaning, Name
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    is_separator,
    listed,
    only,
    quote,
    refusal,
    spelling,
    split,
    typed,
)
from pacproofs.notation.latex.operators import bring_meaning
from pacproofs.notation.latex.scripts import raised, with_scripts
from pacproofs.notation.latex.state import Factor, Reading
from pacproofs.notation.latex.symbols import Symbol, scalar_name, symbol_of, written
from pacproofs.notation.latex.unknowns import unknown
from pacproofs.notation.printing.lettering import lettered

_SEPARATORS = {",": "and", ";": "semicolon", "|": "given", r"\mid": "given", "‖": "versus"}


def symbol_factor(reading: Reading, nodes: Nodes, at: int) -> Factor:
    head, bracket = roles.with_bracketed_power(reading, nodes[at]), shapes.bracket_at(nodes, at + 1)
    if roles.is_increment(reading, nodes, at):
        return _increment(reading, nodes, at)
    if bracket and shapes.is_entry(head, bracket) and (entry := _entry_at(reading, head, bracket)):
        return Factor(entry, at + 2)
    symbol = roles.with_raised_index(reading, head, bracket)
    if known := roles.constant(reading, nodes, at):
        return Factor(raised(reading, known, head, head.above), at + 1)
    if bracket and roles.is_applied(reading, head, symbol, bracket):
        return _with_further_arguments(
            reading, application(reading, head, symbol, bracket), nodes, at + 2
        )
    if roles.is_operator(reading, nodes, at):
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
        reading.guess(FormulaGuess(f"the superscript of {quote([head])} is taken to be a power"))
    return Factor(raised(reading, term, head, symbol.exponent), at + 1)


def _increment(reading: Reading, nodes: Nodes, at: int) -> Factor:
    head = nodes[at + 1]
    symbol = roles.with_raised_index(reading, head, None)
    term, end = reading.factor([_unraised(head, symbol), *nodes[at + 2 :]], 0)
    end += at + 1
    reading.guess(FormulaGuess(f"{quote(nodes[at:end])} is taken to be one quantity", safe=True))
    if term.op == "variable" and term not in reading.bound.values():
        term = variable(f"{term.name}_increment", term.sort)
    elif term.op == "call":
        term = call(f"increment_{term.name}", *term.args, sort=term.sort)
    else:
        return Factor(unknown(reading, nodes[at:end], term.sort.widest), end)
    return Factor(raised(reading, term, head, symbol.exponent), end)


def _entry_at(reading: Reading, head: FormulaNode, bracket: FormulaNode) -> Term | None:
    """x[i], where x is a vector."""
    symbol = symbol_of(head)
    if symbol.exponent or not reading.glossary.sort(symbol.name).is_vector:
        return None
    array = _alone(reading, head, symbol)
    if not array.sort.is_vector:
        return None
    reading.guess(FormulaGuess(f"{quote([head, bracket])} is taken to be an entry"))
    return with_scripts(reading, concepts.coordinate(array, reading.value(bracket.inside)), bracket)


def _with_further_arguments(reading: Reading, term: Term, nodes: Nodes, at: int) -> Factor:
    """In T(f)(x), the value is a function in its turn."""
    bracket = shapes.bracket_at(nodes, at)
    if bracket is None or not shapes.holds_arguments(bracket):
        return Factor(term, at)
    reading.guess(FormulaGuess(f"{quote([bracket])} is taken as an argument, not a factor"))
    value = call("apply", term, *map(reading.value, listed(bracket.inside)))
    return Factor(with_scripts(reading, value, bracket), at + 1)


def application(reading: Reading, head: FormulaNode, symbol: Symbol, bracket: FormulaNode) -> Term:
    runs, separators = split(bracket.inside, is_separator)
    if head.text == "chi" and symbol.exponent and separators:
        symbol = replace(symbol, upper=(symbol.exponent.inside,), exponent=None)
    if (
        head.text == "Gamma"
        and not head.below
        and len(runs) == 1
        and not reading.glossary.is_function(symbol.name)
    ):
        term = node("gamma", reading.value(runs[0]))
    else:
        try:
            values = [argument(reading, run) for run in runs if run]
            form = _form(head, bracket, separators) + "_blank" * (not values)
            entry = None if form else _coordinate(reading, head, symbol, values)
            term = entry or _named(reading, head, symbol, values or [ZERO], form)
        except (NotationError, Refused):
            whole = reading.glossary.sort_of(
                reading.glossary.entry(Usage(symbol.name, VALUE)).meaning
            )
            unraised = _unraised(head, symbol)
            term = unknown(reading, [unraised, bracket.bare()], whole)
        bring_bounds(reading, head, term, separators)
        if len(runs) == 1 and term.op == "call" and len(term.args) == 1:
            bring_derivative(reading, head, term)
        bring_meaning(reading, head, term)
    if symbol.exponent and term.sort.is_scalar:
        reading.guess(FormulaGuess(f"{quote([head, bracket])} is taken to be a power of the value"))
    return with_scripts(reading, raised(reading, term, head, symbol.exponent), bracket)


def argument(reading: Reading, nodes: Nodes) -> Term:
    """A value, or a tuple of them."""
    if shapes.is_tuple(nodes):
        return call("tuple", *(argument(reading, part) for part in listed(nodes[0].inside)))
    return reading.value(nodes)


def _index(reading: Reading, nodes: Nodes) -> Term:
    """Also the 1:t of x_{1:t}, and the [i] of an order statistic."""
    ends = split(nodes, lambda each: each.text == ":")[0]
    if len(ends) == 2:
        return call("span", *map(reading.value, ends))
    if (bracket := only(nodes, "bracket")) and bracket.text == "[" and not bracket.is_scripted:
        return call("ranked", reading.value(bracket.inside))
    return argument(reading, nodes)


def _form(head: FormulaNode, bracket: FormulaNode, separators: Nodes) -> str:
    """How the arguments are written. All ways mean the same for a divergence."""
    if is_divergence(head, separators):
        return "_versus"
    marks = [_SEPARATORS.get(each.text, "colon") for each in separators]
    form = "_".join(("", *marks)) if set(marks) - {"and"} else ""
    return form + {"[": "_insquare", r"\{": "_incurly"}.get(bracket.text, "")


def _alone(reading: Reading, head: FormulaNode, symbol: Symbol) -> Term:
    if symbol.identity in reading.bound:
        return reading.bound[symbol.identity]
    glossary, name = reading.glossary, symbol.name
    try:
        term = _coordinate(reading, head, symbol, []) or _named(reading, head, symbol, [], "")
    except (NotationError, Refused):
        if not symbol.indices:
            raise
        sort = glossary.sort_of(glossary.entry(Usage(name)).meaning)
        term = unknown(reading, [_unraised(head, symbol)], sort)
    if glossary.entry(Usage(name)).meaning.kind == "element":
        reading.no_numbers[term] = refusal([head], "is not a real number")
    elif term.sort.is_scalar and glossary.is_applied(name):
        shown = written(name)
        reading.no_numbers[term] = FormulaGuess(
            f"{shown} by itself is taken to be a number, not the function"
        )
    return term


def index_terms(reading: Reading, symbol: Symbol) -> list[Term]:
    for run in symbol.indices:
        if any(each.kind == "times" and typed([each]) == r"\times" for each in run):
            raise refusal(run, "may be a shape or a product of sets")
    indices = [_index(reading, index) for index in symbol.indices]
    for index in indices:
        for each in (index, *index.args):
            if each.op == "variable" and each not in reading.bound.values():
                reading.indices[each] = None
                if (
                    each.name in shapes.COUNTERS
                    and each.sort == REAL
                    and each.name not in reading.integers
                ):
                    text = f"the index {each.name} is an integer"
                    reading.bring(
                        node("whole", each), text, FormulaGuess(text, f"integer {each.name}")
                    )
    return indices


def _named(
    reading: Reading, head: FormulaNode, symbol: Symbol, values: list[Term], form: str
) -> Term:
    glossary = reading.glossary
    name = symbol.name if symbol.upper == symbol_of(head).upper else symbol_of(head).name
    use = Usage(name, VALUE if values else "")
    entry = _entry(reading, use)
    sort = glossary.sort_of(entry.meaning)
    reading.guess(entry.guess)
    if values and symbol.identity in reading.bound:
        return call(f"apply{form}", reading.bound[symbol.identity], *values, sort=sort)
    indices = index_terms(reading, symbol)
    if symbol.upper:
        form = f"_up{len(symbol.upper)}{'' if name == symbol.name else 'bare'}{form}"
    whole = Name(symbol.stem)
    is_drawn = symbol.stem in reading.bound and reading.bound[symbol.stem].op == "call"
    is_whole = indices and Seen.WHOLE in glossary.nearest(name).seen.get(whole, NOTHING)
    if indices and (
        is_whole or (is_drawn and sort.is_scalar and any(each.free for each in indices))
    ):
        carrier = reading.bound.get(symbol.stem) or glossary.term(whole)
        return call(f"entry{len(indices)}{form}", carrier, *indices, *values, sort=sort)
    if indices and symbol.stem in reading.bound:
        reading.guess(FormulaGuess(f"{quote([head])} is taken not to vary with {written(whole)}"))
    randomness = glossary.randomness(name, reading.is_averaged)
    reading.guess(randomness.guess if entry.meaning.kind != "event" else None)
    term = glossary.named(name, indices, values, randomness.yes, form)
    if sort == INTEGER and term.op == "variable":
        reading.integers.add(term.name)
    if head.marks and Seen.WITH_STAR | Seen.WITH_ASTERISK in glossary.seen(name):
        reading.guess(FormulaGuess(rf"in {written(name)}, * and \star are taken to be one mark"))
    return _with_hidden_variables(reading, head, name, term)


def _with_hidden_variables(reading: Reading, head: FormulaNode, name: Name, term: Term) -> Term:
    """After r = y_i - x_i, the r in a sum over i is no constant."""
    if not reading.bound:
        return term
    unshown = {each for each, point in reading.bound.items() if point.free.isdisjoint(term.free)}
    unshown -= reading.ranging
    document = reading.glossary.scopes[-1].evidence
    possible = sorted(unshown & possibly_behind(name, document))
    hidden = sorted(unshown & variables_behind(name, document, near=head)) if possible else []
    if not hidden:
        for each in map(lettered, possible):
            reading.guess(FormulaGuess(f"{written(name)} is taken not to vary with {each}"))
        return term
    shown = ", ".join(map(lettered, hidden))
    text = f"{written(name)} may vary with {shown}, as an equation for it suggests"
    reading.guess(FormulaGuess(text, safe=True))
    points = [reading.bound[each] for each in hidden]
    varying = f"{term.name}_hiding{len(hidden)}_{'_'.join(hidden)}"
    return call(varying, *points, *term.args, sort=term.sort)


def _entry(reading: Reading, use: Usage) -> Entry:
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
                guess = FormulaGuess(
                    f"{written(use.name)} is taken to be a {sort}, as its definition is"
                )
                entry = Entry(meaning, guess, is_worked_out=True)
                glossary.settle(use, entry)
    return entry


def _coordinate(
    reading: Reading, head: FormulaNode, symbol: Symbol, values: list[Term]
) -> Term | None:
    """x_i, where x is a vector and x_i is none; A_{ij} for a matrix; and so for x_i(t)."""
    glossary, name, part = reading.glossary, symbol.name, VALUE if values else ""
    entry = glossary.entry(Usage(name, part))
    is_number = entry.meaning.kind == "number"
    if not _may_be_entry(head, symbol, has_values=bool(values)) or (symbol.upper and not is_number):
        return None
    written_last = [spelling(index) for index in symbol.indices[-2:]]
    is_pair = len(written_last) == 2 and reading.bound.keys() >= set(written_last)
    is_lettered = written_last[-1] in ("i", "j")
    for count, kind in ((1, "vector"), (2, "matrix"))[: name.indices]:
        may_be_entry = is_lettered or (is_pair and count == 2)
        if entry.meaning.kind and not is_number and not (entry.is_inherited and may_be_entry):
            continue
        whole = Name(name.stem, name.indices - count)
        is_near = whole in glossary.nearest(name).seen or entry.is_inherited
        array = glossary.entry(Usage(whole, part)) if is_near else Entry()
        if array.meaning.kind != kind or array.is_inherited:
            continue
        indices = index_terms(reading, symbol)
        reading.guess(array.guess)
        reading.guess(FormulaGuess(f"{written(name)} is taken to be an entry of {written(whole)}"))
        is_random = glossary.is_random(whole) or glossary.randomness(name, reading.is_averaged).yes
        term = glossary.named(whole, indices[:-count], values, is_random)
        if not whole.indices and whole.stem in reading.bound:
            carrier = reading.bound[whole.stem]
            term = call("apply", carrier, *values, sort=term.sort) if values else carrier
        take = concepts.coordinate if count == 1 else concepts.entry
        return take(term, *indices[-count:])
    return None


def _may_be_entry(head: FormulaNode, symbol: Symbol, *, has_values: bool) -> bool:
    """Functions are more often numbered than split into their entries."""
    if not symbol.indices or any(has(index, "punctuation", "bracket") for index in symbol.indices):
        return False
    last = symbol.indices[-1]
    if symbol.upper:
        is_counted = all(each.kind != "letter" or each.text in tuple("ijk") for each in last)
        is_plain = bool(symbol_of(head).upper) and not shapes.is_capital(head)
        return is_counted and is_plain and not has_values
    return not has_values or (has(last, "letter") and last[0].text not in ("t", "n"))


def bound_variable(reading: Reading, head: FormulaNode) -> Term:
    """The variable for a symbol that a sum or the like binds."""
    symbol = symbol_of(head)
    if reading.is_scalar:
        return variable(names.variable_name(scalar_name(head)))
    entry = reading.glossary.entry(Usage(symbol.name))
    sort = reading.glossary.sort_of(entry.meaning).widest
    reading.guess(entry.guess)
    stem = symbol.identity
    return variable(stem + "_" * (names.is_reserved(stem) or stem in names.TYPED_WORDS), sort)


def _unraised(head: FormulaNode, symbol: Symbol) -> FormulaNode:
    return replace(head, above=None) if symbol.exponent else head

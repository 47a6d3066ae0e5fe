"""Membership: of an interval, a range of integers, a list, a union, or a set with a name."""

from __future__ import annotations

import itertools
from functools import partial

from pacproofs.kernel.contexts import context
from pacproofs.kernel.propositions import TRUE, conjunction
from pacproofs.kernel.sorts import REAL, SET, Sort
from pacproofs.kernel.terms import INFINITY, ONE, ZERO, Refused, Term, call, fresh, node, substitute
from pacproofs.notation import concepts
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import commands, shapes, spaces
from pacproofs.notation.latex.dots import elided
from pacproofs.notation.latex.evidence import MEMBER, Usage
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    is_dots,
    listed,
    only,
    refusal,
    spelling,
    split,
    typed,
)
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import letters, symbol_of
from pacproofs.notation.latex.unknowns import unknown
from pacproofs.notation.latex.variables import bound_variable

SIGNS = {">": "gt", ">=": "ge", "!=": "ne", "<": "lt", "<=": "le", "=": "eq"}


def as_sort(reading: Reading, nodes: Nodes, sort: Sort) -> Term:
    """A set or a distribution. A name that is read as something else stands for one."""
    if len(nodes) <= 2 and nodes and nodes[0].is_symbol and not nodes[0].above:
        try:
            term = reading.value(nodes)
            if term.op in ("variable", "call"):
                return term if term.sort == sort else call(f"as_{sort.kind}", term, sort=sort)
        except (NotationError, Refused):
            pass
    return unknown(reading, nodes, sort)


def integer_ends(reading: Reading, nodes: Nodes) -> tuple[Term, Term] | None:
    r"""Those of [n], or of \{1, \dots, n\}."""
    bracket = only(nodes, "bracket")
    if bracket is None or bracket.is_scripted:
        return None
    parts = listed(bracket.inside)
    if bracket.text in ("[", "⟦") and len(parts) == 1 and not has(parts[0], "punctuation", "dots"):
        return ONE, count(reading, reading.value(parts[0]))
    if bracket.text == "⟦" and len(parts) == 2:
        return reading.value(parts[0]), count(reading, reading.value(parts[1]))
    dots = [place for place, part in enumerate(parts) if is_dots(part)]
    if len(dots) != 1 or dots[0] == 0 or len(parts) > dots[0] + 2:
        return None
    values = [reading.value(part) for part in parts if not is_dots(part)]
    first = values[: dots[0]]
    if any(value.opaque for value in first) or not all(
        context().simplify(b - a) is ONE for a, b in itertools.pairwise(first)
    ):
        return None
    high = values[-1] if len(values) > len(first) else INFINITY
    if high.op in ("number", "mul", "pow") and (
        first[0].free or (len(first) == 1 and high.op != "number")
    ):
        return None
    return first[0], count(reading, high)


def count(reading: Reading, end: Term) -> Term:
    """A letter that ends a range, as in n or n - 1, is an integer."""
    letter = (
        end.args[0]
        if end.op in ("add", "sub") and end.args[-1].op == "number" and len(end.args) == 2
        else end
    )
    if letter.op == "variable" and letter not in reading.bound.values() and not reading.is_scalar:
        reading.integers.add(letter.name)
    return end


def member(reading: Reading, element: Term, nodes: Nodes) -> Term:
    runs, joins = split(nodes, lambda each: each.kind == "join")
    kinds = {join.text for join in joins}
    if kinds in ({"cup"}, {"cap"}) and any(map(is_dots, runs)):
        held = [None if is_dots(run) else member(reading, element, run) for run in runs]
        gathered = elided(reading, nodes, held, "Exists" if "cup" in kinds else "ForAll")
        return node("or", *gathered) if "cup" in kinds else conjunction(gathered)
    if kinds in ({"cup"}, {"cap"}) or (kinds == {"setminus"} and len(joins) == 1):
        parts = [member(reading, element, run) for run in runs]
        if kinds == {"setminus"}:
            return node("and", parts[0], node("not", parts[1]))
        return node("or" if kinds == {"cup"} else "and", *parts)
    if (space := spaces.space(nodes)) and space.meaning.kind != "element":
        return in_space(reading, element, nodes, space)
    if only(nodes, "command") and nodes[0].text == r"\emptyset":
        return node("not", TRUE)
    if nodes and nodes[0].text in commands.OPTIMISERS:
        return reading.optimal(element, nodes)
    if element.name == "tuple" and len(factors := _factors(nodes)) == len(element.args):
        return conjunction(map(partial(member, reading), element.args, factors))
    bracket = only(nodes, "bracket")
    if bracket and not bracket.is_scripted and (found := _in_brackets(reading, element, bracket)):
        return found
    return node("member", element, as_sort(reading, nodes, SET))


def _factors(nodes: Nodes) -> list[list[FormulaNode]]:
    """Those of a product of sets, or of a square or a cube."""
    bracket = only(nodes, "bracket")
    if bracket and bracket.above and not bracket.below and not bracket.marks:
        exponent = spelling(bracket.above.inside)
        return [[bracket.bare()]] * int(exponent) if exponent in ("2", "3") else []
    runs = split(nodes, lambda each: each.kind == "times" and typed([each]) == r"\times")[0]
    return runs if all(len(run) == 1 for run in runs) else []


def in_space(reading: Reading, element: Term, nodes: Nodes, space: spaces.NamedSpace) -> Term:
    is_array = space.meaning.kind in ("vector", "matrix")
    if is_array != element.sort.is_array:
        raise refusal(nodes, f"has no member that is a {element.sort}")
    if is_array:
        return (
            node("member", element, unknown(reading, nodes, SET))
            if nodes[0].below or nodes[0].text != "R"
            else TRUE
        )
    whole = [node("whole", element)] if space.meaning.kind == "integer" else []
    if space.natural:
        reading.guess(
            FormulaGuess("0 is taken to be a member of the natural or the positive numbers")
        )
    return conjunction([*whole, *([node(SIGNS[space.sign], element, ZERO)] if space.sign else [])])


def _in_brackets(reading: Reading, element: Term, bracket: FormulaNode) -> Term | None:
    if element.sort.is_scalar and (ends := integer_ends(reading, [bracket])):
        parts = concepts.integer_range(element, *ends).args
        return conjunction(part for part in parts if INFINITY not in part.args)
    parts_written = listed(bracket.inside)
    if bracket.text == r"\{":
        return _in_braces(reading, element, bracket)
    if len(parts_written) == 1:
        return member(reading, element, bracket.inside) if bracket.text == "(" else None
    if len(parts_written) != 2 or not bracket.is_grouping or not element.sort.is_scalar:
        return None
    low, high = map(reading.value, parts_written)
    if high is INFINITY and bracket.closer == "]" and reading.mode == "manuscript":
        raise refusal([bracket], "holds infinity, which is no real number")
    above = [] if low is -INFINITY else [node("le" if bracket.text == "[" else "lt", low, element)]
    below = (
        [] if high is INFINITY else [node("le" if bracket.closer == "]" else "lt", element, high)]
    )
    return conjunction([*above, *below])


def _in_braces(reading: Reading, element: Term, braces: FormulaNode) -> Term | None:
    runs, marks = split(braces.inside, lambda each: each.text == ":" or each.kind == "bar")
    if not marks:
        if has(braces.inside, "dots", "relation"):
            return None
        values = [
            value for part in listed(braces.inside) for value in _signed_values(reading, part)
        ]
        return node("or", *(node("eq", element, value) for value in values))
    subject = runs[0]
    if (
        len(marks) > 1
        or not subject
        or subject[0].kind != "letter"
        or (len(subject) > 1 and subject[1].text != "in")
    ):
        return None
    index = bound_variable(reading, subject[0])
    with reading.binding({symbol_of(subject[0]).identity: index}):
        conditions = [reading.proposition(run) for run in runs if len(run) > 1 or run is runs[1]]
    return substitute(conjunction(conditions), {index.name: element})


def _signed_values(reading: Reading, nodes: Nodes) -> list[Term]:
    if len(nodes) == 2 and nodes[0].text == r"\pm":
        return [-reading.value(nodes[1:]), reading.value(nodes[1:])]
    return [reading.value(nodes)]


def member_sort(reading: Reading, nodes: Nodes) -> Sort:
    for each in letters(nodes)[:1]:
        return reading.glossary.sort_of(
            reading.glossary.entry(Usage(symbol_of(each).name, MEMBER)).meaning
        ).widest
    return REAL


def any_member(reading: Reading, nodes: Nodes) -> Term:
    """A variable for the members of a set, with a name that no letter has."""
    taken = frozenset().union(*(term.free for term in reading.bound.values()))
    return fresh("member_", taken, member_sort(reading, nodes))


def cardinality(reading: Reading, nodes: Nodes) -> Term:
    index = any_member(reading, nodes)
    with reading.binding({index.name: index}):
        return node("SumOver", ONE, index, member(reading, index, nodes))


def is_set(reading: Reading, nodes: Nodes) -> bool:
    """By its form, or by what is known of its name."""
    if any(
        each.text in ("cup", "cap", "setminus", r"\bigcup", r"\bigcap", r"\emptyset")
        for each in nodes
    ):
        return True
    if braces := only(nodes, "bracket"):
        return braces.text == r"\{" and any(
            each.kind in ("punctuation", "bar", "relation") for each in braces.inside
        )
    is_named = (
        bool(nodes)
        and nodes[0].is_symbol
        and (len(nodes) == 1 or (len(nodes) == 2 and bool(shapes.bracket_at(nodes, 1))))
    )
    if not is_named:
        return False
    use = Usage(symbol_of(nodes[0]).name, "value" if len(nodes) == 2 else "")
    return reading.glossary.entry(use).meaning.kind in ("set", "event")

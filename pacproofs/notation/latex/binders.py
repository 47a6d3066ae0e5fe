"""Sums, products, extrema and integrals: their variables, their ranges and their reach."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from pacproofs.kernel.propositions import TRUE, conjunction, conjuncts, free_variables
from pacproofs.kernel.sorts import SET
from pacproofs.kernel.terms import INFINITY, ONE, E, Refused, Term, call, node, substitute, subterms
from pacproofs.notation import concepts
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import commands, sets, shapes
from pacproofs.notation.latex.arithmetic import shown
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    is_relation,
    listed,
    only,
    quote,
    refusal,
    spelling,
    split,
    two_readings,
    typed,
)
from pacproofs.notation.latex.state import Factor, Reading
from pacproofs.notation.latex.symbols import letters, mentions, symbol_of
from pacproofs.notation.latex.unknowns import unknown
from pacproofs.notation.latex.variables import bound_variable
from pacproofs.notation.printing import pretty

Ends = tuple[Term, Term]
UNNAMED_RANGE = "range_of_"


class Domain(NamedTuple):
    variables: dict[str, Term]
    guard: Term
    ends: Ends | None = None
    """If it is the integers between two ends, for each variable."""


def domain(reading: Reading, operator: FormulaNode) -> Domain:
    outer = reading.ranging
    reading.ranging |= {symbol_of(each).identity for each in shapes.bound_symbols(operator.below)}
    try:
        return _domain(reading, operator)
    finally:
        reading.ranging = outer


def _domain(reading: Reading, operator: FormulaNode) -> Domain:
    symbols = shapes.bound_symbols(operator.below)
    if not symbols or operator.below is None:
        raise no_range(operator)
    variables = {symbol_of(each).identity: bound_variable(reading, each) for each in symbols}
    first, *conditions = listed(operator.below.inside)
    if (
        operator.above
        and conditions
        and all(has(part, "relation") for part in (first, *conditions))
    ):
        return _with_conditions(reading, operator, first, conditions)
    if ends := _ends(reading, operator, len(symbols)):
        guards = [concepts.integer_range(index, *ends) for index in variables.values()]
        finite = [
            part
            for guard in guards
            for part in guard.args
            if not {INFINITY, -INFINITY} & set(part.args)
        ]
        return Domain(variables, conjunction(finite), ends)
    if reading.is_scalar or operator.above or has(operator.below.inside, "dots"):
        raise no_range(operator)
    if first[0] is symbols[0] and spelling(first[1:2]) == "=" and not conditions:
        # The upper end is left out: nobody writes a sum of one term.
        known = _usual_range(reading, symbols[0], operator)
        if known is None or known.ends is None or known.ends[0] is not reading.value(first[2:]):
            raise no_range(operator)
        return known
    runs = split(operator.below.inside, lambda each: each.text == ":" or each.kind == "bar")[0]
    with reading.binding(variables):
        guards = [
            reading.proposition(run)
            for run in runs
            if not shapes.is_name_list(listed(run)) and has(run, "relation", "prose")
        ]
    written = conjunction(guards)
    for each, index in zip(symbols, variables.values(), strict=True):
        if _needs_range(operator, written, index):
            if known := _usual_range(reading, each, operator):
                return (
                    known
                    if len(symbols) == 1 and written is TRUE
                    else _within(reading, known, variables, written, symbols)
                )
            guards.insert(0, _unnamed_range(reading, index))
        elif index.name in tuple("ijklmn") and written.op in ("le", "lt", "ge", "gt"):
            reading.guess(FormulaGuess(f"{pretty(index)} is taken to run over integers"))
            guards.insert(0, node("whole", index))
    return Domain(variables, conjunction(guards))


def _with_conditions(
    reading: Reading, operator: FormulaNode, first: Nodes, conditions: list[list[FormulaNode]]
) -> Domain:
    """As under a sum from j = 1 to n with j != i."""
    found = _domain(reading, replace(operator, below=operator.beside("group", "{", first)))
    if reading.is_scalar or any(each.text == "=" for part in conditions for each in part):
        raise no_range(operator)
    with reading.binding(found.variables):
        guards = [reading.proposition(part) for part in conditions]
    return Domain(found.variables, conjunction([found.guard, *guards]))


def _within(
    reading: Reading,
    known: Domain,
    variables: dict[str, Term],
    written: Term,
    symbols: list[FormulaNode],
) -> Domain:
    """Several variables, or one with a further condition, in the range that the first has."""
    (first,) = known.variables.values()
    if len(symbols) > 1:
        reading.guess(FormulaGuess(f"{', '.join(variables)} are taken to have the same range"))
    guards = [substitute(known.guard, {first.name: index}) for index in variables.values()]
    return Domain(variables, conjunction([*guards, written]))


def no_range(operator: FormulaNode) -> NotationError:
    return refusal([operator], r"is read only with both its ends, as in \sum_{k=1}^{n}", "opaque")


def _ends(reading: Reading, operator: FormulaNode, variables: int) -> Ends | None:
    """k = 1 with n above, or k in [n]; and for a sum also k >= 1, or 1 <= k <= n."""
    assert operator.below is not None
    runs, signs = split(operator.below.inside, is_relation)
    texts = [sign.text for sign in signs]
    is_sum = operator.text in (*commands.SUMS, r"\bigcup", r"\bigcap")
    if (
        not all(runs)
        or has(runs[-1], "prose", "bar")
        or any(each.text in (":", ";") for run in runs for each in run)
    ):
        return None
    if not texts and operator.above and only(runs[0], "letter") and not reading.is_scalar:
        reading.either(f"{quote([operator])} is taken to begin at 1", "at 0")
        return ONE, sets.count(reading, reading.value(operator.above.inside))
    if texts == ["="] and operator.above and len(listed(runs[1])) == 1:
        return sets.count(reading, reading.value(runs[1])), sets.count(
            reading, reading.value(operator.above.inside)
        )
    if operator.above or (variables > 1 and texts != ["in"]):
        return None
    if texts == ["="] and has(runs[1], "dots"):
        return sets.integer_ends(reading, [operator.beside("bracket", r"\{", runs[1])])
    if texts == ["in"] and shapes.is_name_list(listed(runs[0])):
        return sets.integer_ends(reading, runs[1])
    if (
        texts == [">="]
        and is_sum
        and only(runs[0], "letter", "word")
        and (reading.is_scalar or only(runs[1], "number"))
    ):
        return reading.value(runs[1]), INFINITY
    if texts == ["<=", "<="] and only(runs[1], "letter") and (is_sum or _is_counter(reading, runs)):
        if only(runs[2], "letter") and runs[2][0].text not in tuple("dijklmnstKMNT"):
            reading.guess(FormulaGuess(f"{quote(runs[2])} is taken to be an integer"))
        return sets.count(reading, reading.value(runs[0])), sets.count(
            reading, reading.value(runs[2])
        )
    is_between = len(texts) == 2 and set(texts) <= {"<", "<="}
    if (
        is_between
        and operator.text == r"\prod"
        and only(runs[1], "letter")
        and not reading.is_scalar
    ):
        reading.guess(FormulaGuess(f"the ends of {quote([operator])} are taken to be integers"))
        low, high = (sets.count(reading, reading.value(run)) for run in runs[::2])
        return low + 1 if texts[0] == "<" else low, high - 1 if texts[1] == "<" else high
    return None


def _is_counter(reading: Reading, runs: list[list[FormulaNode]]) -> bool:
    is_counter = spelling(runs[0]) == "1" and spelling(runs[1]) in tuple("ijklmnst")
    reading.guess(
        FormulaGuess(f"{quote(runs[1])} is taken to run over integers") if is_counter else None
    )
    return is_counter


def _needs_range(operator: FormulaNode, written: Term, index: Term) -> bool:
    """Whether the subscript leaves open what the variable runs over, as i != j does in a sum."""
    if operator.kind == "command" and operator.text in ("forall", "exists"):
        return False
    assert operator.below is not None
    if any(each.text in ("in", "subset") for each in operator.below.inside) or written.op == "or":
        return False
    is_counted = operator.text in commands.SUMS or index.name in tuple("ijk")
    return is_counted or not any(
        index.name in part.free and part.op != "ne" for part in conjuncts(written)
    )


def _usual_range(reading: Reading, symbol: FormulaNode, operator: FormulaNode) -> Domain | None:
    """The range that the same letter has elsewhere in this scope, if it has just one."""
    ranges = reading.glossary.evidence.ranges.get(symbol_of(symbol).identity, {})
    full = [
        each
        for each in ranges.values()
        if each.above or spelling(each.below.inside[1:2] if each.below else []) == "in"
    ]
    if len(full) != 1 or full[0] is operator:
        return None
    reading.guess(FormulaGuess(f"{quote([operator])} is taken to have the range of {quote(full)}"))
    return domain(reading, full[0])


def _unnamed_range(reading: Reading, index: Term) -> Term:
    reading.guess(
        FormulaGuess(f"{pretty(index)} is taken to have one range wherever none is written")
    )
    return node("member", index, call(UNNAMED_RANGE + index.name.removesuffix("_prime"), sort=SET))


def bring_unnamed_ranges(reading: Reading, proposition: Term) -> None:
    """Beside a maximum over a bare x, a free x or x* is one of those that it runs over."""
    parts = subterms(proposition, under_binders=True)
    for unnamed in dict.fromkeys(each for each in parts if each.name.startswith(UNNAMED_RANGE)):
        stem = unnamed.name.removeprefix(UNNAMED_RANGE)
        for point in free_variables(proposition):
            if point.name.removesuffix("_star").removesuffix("_prime") == stem:
                text = f"{pretty(point)} is among the values that {stem} runs over"
                reading.bring(node("member", point, unnamed), text, FormulaGuess(text))


def quantified(op: str, found: Domain, body: Term) -> Term:
    """Binders within one another. Each part of the guard goes as far out as it can."""
    parts = conjuncts(found.guard)
    indices = list(found.variables.values())
    for index in reversed(indices):
        own = [part for part in parts if index.name in part.free or index is indices[0]]
        parts = [part for part in parts if part not in own]
        body = node(op, body, index, conjunction(own))
    return body


def big_operator(reading: Reading, nodes: Nodes, at: int) -> Factor:
    head = nodes[at]
    if head.text not in commands.SUMS:
        reading.beyond_numbers([head])
    elif not head.is_scripted and not reading.is_scalar:
        head = _with_evident_index(reading, head, nodes[at + 1 :])
    elif reading.mode == "manuscript":
        head = _over_pairs(reading, head, nodes[at + 1 :])
    nodes = [*nodes[:at], head, *nodes[at + 1 :]]
    end = _reach(reading, nodes, at)
    if end == at + 1:
        raise NotationError("an argument is missing here", head.column)
    try:
        found = domain(reading, head)
    except (NotationError, Refused):
        if reading.is_scalar:
            raise
        return Factor(_unknown_operator(reading, nodes[at:end]), end)
    with reading.binding(found.variables):
        body = _body(reading, head, _unbraced(reading, nodes[at + 1 : end]))
    if head.text in commands.SUMS:
        reading.summed.update(index.name for index in found.variables.values())
    elif not any(index.name in body.free for index in found.variables.values()):
        reading.guess(FormulaGuess(f"what stands under {quote([head])} is taken not to vary"))
    return Factor(_bound(reading, nodes[at:end], found, body), end)


def _with_evident_index(reading: Reading, head: FormulaNode, body: Nodes) -> FormulaNode:
    """A bare sum runs over the one free letter in the subscripts after it."""
    scripts = [each for symbol in letters(body) for run in symbol_of(symbol).lower for each in run]
    free = {symbol_of(each).identity: each for each in letters(scripts)}
    indices = [each for identity, each in free.items() if identity not in reading.bound]
    if len(indices) != 1 or shapes.all_bound(body) or indices[0].text not in tuple("ijk"):
        return head
    reading.either(f"{quote([head])} is taken to run over {quote(indices)}", "over another letter")
    return replace(head, below=head.beside("group", "{", indices))


def _over_pairs(reading: Reading, head: FormulaNode, body: Nodes) -> FormulaNode:
    """With i != j under it, a sum runs over both, if the formula has not spoken of j before."""
    script = head.below.inside if head.below and not head.above else []
    if spelling(script) not in ("i != j", "i < j") or "j" in reading.bound:
        return head
    i, sign, j = script
    texts = [token.text for token in head.tokens[: j.end] if token.text != " "]
    is_new = texts[texts.index("j") - 1] == typed([sign])
    if not (is_new and mentions(body, "i") and mentions(body, "j")):
        return head
    reading.either(f"{quote([head])} is taken to run over both letters", "over the first")
    both = [i, i.beside("punctuation", ","), j, j.beside("punctuation", ":"), *script]
    return replace(head, below=head.beside("group", "{", both))


def _body(reading: Reading, head: FormulaNode, nodes: Nodes) -> Term:
    """A maximum may be over a list as well as over its index."""
    braces = only(nodes, "bracket")
    is_list = braces is not None and braces.text == r"\{" and not braces.is_scripted
    if braces and is_list and head.text in (r"\max", r"\min") and len(listed(braces.inside)) > 1:
        parts = [reading.operand(reading.value(part)) for part in listed(braces.inside)]
        return node(head.text[1:], *parts)
    return reading.operand(reading.value(nodes))


def _unknown_operator(reading: Reading, nodes: Nodes) -> Term:
    reading.guess(FormulaGuess(f"{quote(nodes[:1])} is taken to end at the next + or -"))
    return unknown(reading, nodes)


def _unbraced(reading: Reading, body: Nodes) -> Nodes:
    r"""Braces round all that follows \sum are meant as brackets."""
    braces = only(body, "group")
    if braces and not braces.is_scripted and reading.mode == "manuscript":
        reading.guess(FormulaGuess(f"the braces round {quote(body)} are taken as brackets"))
        return braces.inside
    return body


def _bound(reading: Reading, nodes: Nodes, found: Domain, body: Term) -> Term:
    head = nodes[0]
    if head.text in commands.EXTREMA:
        return quantified(commands.EXTREMA[head.text], found, body)
    if (found.ends and body.sort.is_scalar) or (found.ends and head.text == r"\sum"):
        for index in reversed(found.variables.values()):
            body = node(commands.SUMS[head.text], body, index, *found.ends)
        if not any(index.name in body.args[0].free for index in found.variables.values()):
            reading.idle += [body] if len(found.variables) == 1 else []
        return body
    if head.text == r"\sum":
        return quantified("SumOver", found, body)
    if body.op == "exp" or (body.op == "pow" and body.args[0] is E):
        return node("exp", quantified("SumOver", found, body.args[-1]))
    return unknown(reading, nodes, body.sort.widest)


def _reach(reading: Reading, nodes: Nodes, at: int) -> int:
    """A constant factor may be moved out of a sum, but not out of a product or an extremum."""
    head = nodes[at]
    indices = [symbol_of(each).identity for each in shapes.bound_symbols(head.below)]
    if head.text == r"\sum" or not indices:
        return len(nodes)
    for end in range(at + 2, len(nodes)):
        start = end + (nodes[end].kind == "times")
        is_rebound = nodes[end].is_grouping and shapes.all_bound([nodes[end]]) >= set(indices)
        is_apart = start < len(nodes) and (shapes.is_big_operator(nodes, start) or start > end)
        is_apart = is_apart or (is_rebound and bool(nodes[end - 1].below))
        if not nodes[end - 1].ends_operand or shapes.is_big_operator(nodes, end - 1):
            continue
        rest = nodes[start:]
        if any(mentions(rest, index) and index not in shapes.all_bound(rest) for index in indices):
            continue
        is_applied = nodes[end].is_grouping and nodes[end - 1].is_symbol and not is_apart
        is_argument = is_applied or nodes[end].text == "!"
        if (
            (head.text == r"\prod" or is_apart)
            and not is_argument
            and any(mentions(nodes[at + 1 : end], index) for index in indices)
        ):
            error = two_readings(nodes[at:], f"{quote(rest)} under the operator", "outside it")
            if not is_apart and nodes[end - 1].kind != "bracket":
                raise error
            reading.likely(f"{quote([head])} is taken to end before {quote(rest)}", error)
            return end
    return len(nodes)


def optimal(reading: Reading, point: Term, nodes: Nodes) -> Term:
    """That the point is one of an argmin or an argmax, which reaches to the end of its side."""
    head = nodes[0]
    found = domain(reading, head)
    if len(found.variables) != 1 or len(nodes) < 2:
        raise refusal([head], "is read only with one variable")
    (index,) = found.variables.values()
    with reading.binding(found.variables):
        body = reading.value(nodes[1:])
    if has(nodes[1:], "sign"):
        reading.guess(FormulaGuess(f"{quote([head])} is taken to reach to the end of its side"))
    there = {index.name: point}
    if index.name in point.free:
        raise refusal([head], f"binds {shown(index)}, which the other side uses")
    best = node(sets.SIGNS[commands.OPTIMISERS[head.text]], substitute(body, there), body)
    return conjunction([substitute(found.guard, there), node("ForAll", best, index, found.guard)])

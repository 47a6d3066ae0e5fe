"""Expectations, probabilities, variances and indicators."""

from __future__ import annotations

from pacproofs.kernel.sorts import DISTRIBUTION
from pacproofs.kernel.terms import Term, call, node
from pacproofs.notation.concepts import CHANCE, OUTCOME
from pacproofs.notation.latex import sets, shapes
from pacproofs.notation.latex.conditions import (
    Mean,
    bring_support,
    conditional_mean,
    given_the_past,
)
from pacproofs.notation.latex.draws import drawn_under, over_draws
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    listed,
    only,
    quote,
    refusal,
    spelling,
    split,
)
from pacproofs.notation.latex.scripts import raised, with_scripts
from pacproofs.notation.latex.state import Factor, Reading
from pacproofs.notation.latex.symbols import letters, symbol_of, tree_name
from pacproofs.notation.latex.unknowns import dependencies, unknown
from pacproofs.notation.probability import UNKNOWN_LAW


def moment(reading: Reading, nodes: Nodes, at: int) -> Factor:
    head, kind = nodes[at], shapes.chance_operator(nodes, at)
    body, end = shapes.averaged(nodes, at)
    bracket = nodes[at + 1] if body is nodes[at + 1].inside else None
    _name_guesses(reading, nodes[at:end], body, bracket)
    runs, bars = split(body, lambda each: each.kind == "bar")
    condition = body[body.index(bars[0]) :] if bars else []
    draws = [] if condition else drawn_under(reading, head, body)
    if draws:
        variables, mean = over_draws(reading, draws, body)
    else:
        variables, mean = {}, _over_outcomes(reading, head, condition)
    with reading.binding(variables, is_averaged=not draws):
        parts = (
            [reading.proposition(runs[0])]
            if kind == "Pr"
            else [reading.operand(reading.value(part)) for part in listed(runs[0])]
        )
    if draws and any(OUTCOME.name in part.free for part in parts):
        reading.guess(FormulaGuess(f"only what {quote([head])} names is taken to vary under it"))
    if not draws and _averages_over_constants(reading, head, body, parts):
        return Factor(unknown(reading, nodes[at:end]), end)
    if len(parts) != 1 + (kind == "Cov"):
        raise refusal(nodes[at:end], "has the wrong number of arguments")
    if kind in ("E", "Pr"):
        term = mean(parts[0])
    elif not all(part.sort.is_scalar for part in parts):
        raise refusal(nodes[at:end], "of a vector is not read")
    else:
        centred = [part - mean(part) for part in parts]
        term = mean(centred[0] ** 2 if kind == "Var" else centred[0] * centred[1])
    if _is_power(head):
        term = raised(reading, term, head, head.above)
    return Factor(with_scripts(reading, term, bracket) if bracket else term, end)


def _averages_over_constants(
    reading: Reading, head: FormulaNode, body: Nodes, parts: list[Term]
) -> bool:
    """Whether its script names what was read as fixed. The mean would then do nothing to that.

    Beside something random, a lone name may be a parameter of the law, but a list is a sample.
    """
    named = [symbol_of(each).name for each in shapes.bound_symbols(head.below) if each.is_symbol]
    used = {symbol_of(each).name for each in letters(body)}
    fixed = [name for name in named if name in used and not reading.glossary.is_random(name)]
    if any(OUTCOME.name in part.free for part in parts):
        return len(named) > 1 and any(name.indices for name in fixed)
    return bool(fixed)


def _is_power(head: FormulaNode) -> bool:
    return head.above is not None and only(head.above.inside, "number") is not None


def _name_guesses(reading: Reading, nodes: Nodes, body: Nodes, bracket: FormulaNode | None) -> None:
    head = nodes[0]
    if head.kind == "letter" and not head.fonts:
        reading.guess(FormulaGuess(f"{head.text} is taken to be the operator of that name"))
    if head.above and not _is_power(head):
        reading.guess(FormulaGuess(f"the superscript of {quote([head])} is taken to be no power"))
    if bracket is None and len([each for each in body if each.kind in ("letter", "bracket")]) > 1:
        is_one = (
            len(body) == 2 and body[1].is_grouping and body[0].kind != "bracket"
        ) or shapes.is_big_operator(body, 0)
        reading.guess(
            None
            if is_one
            else FormulaGuess(f"{quote([head])} is taken to reach over {quote(body)}")
        )
    elif bracket is None and body[0].text == "(" and body[0].above:
        reading.guess(
            FormulaGuess(f"in {quote(nodes)}, the power is taken to be under the expectation")
        )
    if bracket and bracket.above and head.text == "E":
        is_compound = has(body[1:], "sign") or only(body, "bracket", "command")
        if bracket.text == "(" or is_compound or head.below:
            text = f"in {quote(nodes)}, the power is taken to be outside the expectation"
            reading.either(text, "under it")


def _over_outcomes(reading: Reading, head: FormulaNode, condition: Nodes) -> Mean:
    """A script or a condition gives another distribution of the outcome, which may depend on it."""
    scripts = [*filter(None, (head.below, None if _is_power(head) else head.above))]
    if not scripts and not condition:
        return lambda body: node("Mean", body, OUTCOME, CHANCE)
    if not scripts and (mean := conditional_mean(reading, condition[1:])):
        return mean
    if not condition and len(scripts) == 1 and head.below and _is_time(head.below.inside):
        return given_the_past(reading, head, head.below.inside)
    described = [
        head.beside("command", "_" if each is head.below else "^", each.inside) for each in scripts
    ]
    described += [each.beside("bar", "|") if each.kind == "bar" else each for each in condition]
    for each in scripts:
        if any(
            symbol_of(drawn).identity in reading.bound for drawn in shapes.bound_symbols(each)
        ) and has(each.inside, "relation"):
            raise refusal([head], "draws a variable that is bound outside it")
    law = call(
        f"{UNKNOWN_LAW}{tree_name(described)}",
        *dependencies(reading, described)[0],
        OUTCOME,
        sort=DISTRIBUTION,
    )
    reading.has_unknowns = True
    bring_support(reading, law)
    reading.guess(
        FormulaGuess(
            f"{quote([head, *condition])} is taken as a mean under an unknown distribution",
            safe=True,
        )
    )
    return lambda body: node("Mean", body, OUTCOME, law)


def _is_time(script: Nodes) -> bool:
    """As t or t - 1 is. With a lone i or n, a mean is as often one of several, or empirical."""
    is_counted = all(each.kind in ("sign", "number") for each in script[1:])
    return bool(script) and spelling(script[:1]) in ("t", "k") and is_counted


def indicator(reading: Reading, nodes: Nodes, at: int) -> Factor:
    head, bracket = nodes[at], shapes.bracket_at(nodes, at + 1)
    if (
        head.below
        and bracket
        and shapes.holds_arguments(bracket)
        and not shapes.states_something(head.below.inside)
    ):
        term = sets.member(reading, reading.value(bracket.inside), head.below.inside)
        return Factor(with_scripts(reading, term, bracket), at + 2)
    if head.below:
        return Factor(
            raised(reading, reading.proposition(head.below.inside), head, head.above), at + 1
        )
    assert bracket is not None
    return Factor(with_scripts(reading, reading.proposition(bracket.inside), bracket), at + 2)

"""What stands after the bar of an expectation: a sigma-algebra, random variables or an event."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from pacproofs.kernel.propositions import for_all, free_variables
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, PROPOSITION
from pacproofs.kernel.terms import ZERO, Refused, Term, call, fresh, node
from pacproofs.notation import probability
from pacproofs.notation.concepts import CHANCE, OUTCOME, expectation, integer_range
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import shapes
from pacproofs.notation.latex.dots import progression
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    is_dots,
    listed,
    only,
    quote,
    refusal,
)
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import symbol_of, tree_name

Mean = Callable[[Term], Term]


def conditional_mean(reading: Reading, condition: Nodes) -> Mean | None:
    """None if it is not clear what kind of thing is given."""
    if not condition or has(condition, "bar", "prose"):
        return None
    with suppress(NotationError, Refused):
        parts = listed(condition)
        if all(shapes.states_something(part) or _is_event(reading, part) for part in parts):
            return _given_event(reading, condition)
        if all(only(part, "letter", "dots") for part in parts):
            return _given_quantities(reading, condition)
    return None


def given_the_past(reading: Reading, operator: FormulaNode, time: Nodes) -> Mean:
    """E_t. Authors differ on whether round t itself is known, so nothing is taken to be."""
    law = call(probability.PAST + time[0].text, reading.value(time), OUTCOME, sort=DISTRIBUTION)
    text = f"{quote([operator])} is conditional on the past"
    for meant in probability.conditioning([probability.conditional_expectation(ZERO, law)]):
        reading.bring(meant, text, FormulaGuess(text))
    bring_support(reading, law)
    reading.has_unknowns = True
    reading.guess(FormulaGuess(f"it is left open what {quote([operator])} knows", safe=True))
    return lambda body: probability.conditional_expectation(body, law)


def bring_support(reading: Reading, law: Term) -> None:
    inner = fresh("outcome_", frozenset(), ELEMENT)
    possible = for_all([inner], node("member", inner, law), node("member", inner, CHANCE))
    reading.bring(possible, "what holds surely holds under a condition, too")


def _is_event(reading: Reading, nodes: Nodes) -> bool:
    names = [symbol_of(each).name for each in nodes if each.is_symbol]
    return bool(names) and all(reading.glossary.sort(name) == PROPOSITION for name in names)


def _given_event(reading: Reading, condition: Nodes) -> Mean | None:
    """The product rule holds also where the event has probability 0."""
    with reading.binding({}, is_averaged=True):
        event = reading.proposition(condition)
    if OUTCOME.name not in event.free:
        return None
    parameters = [each for each in free_variables(event) if each is not OUTCOME]
    law = call(probability.UNKNOWN_LAW + tree_name(condition), *parameters, sort=DISTRIBUTION)
    bring_support(reading, law)
    reading.guess(FormulaGuess(f"{quote(condition)} is taken to be an event", safe=True))

    def mean(body: Term) -> Term:
        value = node("Mean", body, OUTCOME, law)
        if body.sort.is_scalar:
            joint = node("and", body, event) if body.sort == PROPOSITION else body * event
            rule = node("eq", value * expectation(event), expectation(joint))
            reading.bring(rule, "the product rule of conditioning")
        return value

    return mean


def _history(reading: Reading, condition: Nodes, values: list[Term]) -> Term:
    """The sigma-algebra of X_1, ..., X_i, which is one function of the two ends."""
    found, others = progression(reading, condition, values[:-1], values[-1])
    if others or not is_dots(listed(condition)[-2]) or found.term.args != (found.counter, OUTCOME):
        raise refusal(condition, "is not a stretch of one sequence")
    law = call(f"history_{found.term.name}", found.low, found.high, OUTCOME, sort=DISTRIBUTION)
    guard = integer_range(found.counter, found.low, found.high)
    known = for_all([found.counter], guard, probability.measurable(found.term, law))
    reading.bring(known, "what is given is measurable")
    return law


def _given_quantities(reading: Reading, condition: Nodes) -> Mean | None:
    symbols = [each for each in condition if each.is_symbol]
    is_declared = all(reading.glossary.sort(symbol_of(s).name) == DISTRIBUTION for s in symbols)
    if not is_declared and any(map(shapes.may_name_event, symbols)):
        return None
    with reading.binding({}, is_averaged=True):
        values = [reading.value([symbol]) for symbol in symbols]
    laws = [probability.sigma_algebra(value) for value in values]
    law = laws[0]
    known = [value for value in values if value.sort != DISTRIBUTION]
    if has(condition, "dots"):
        law, known = _history(reading, condition, values), []
    elif len(laws) > 1:
        indices = dict.fromkeys(each for value in values for each in value.args[:-1])
        law = call(f"jointly_{tree_name(condition)}", *indices, OUTCOME, sort=DISTRIBUTION)
    text = f"{quote(condition)} is a sigma-algebra, or generates one"
    guess = None if is_declared else FormulaGuess(text)
    said = probability.conditioning([probability.conditional_expectation(ZERO, law)])
    for meant in (*said, *(probability.measurable(value, law) for value in known)):
        reading.bring(meant, text, guess)
    reading.guess(None if is_declared else FormulaGuess(f"{text}: it is no event", safe=True))
    return lambda body: probability.conditional_expectation(body, law)

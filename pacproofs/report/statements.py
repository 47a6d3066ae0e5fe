"""The kernel's "this term has that sign" as a relation that a person would write."""

from __future__ import annotations

from pacproofs.kernel.algebra import coefficient, factors, mul, summands
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.signs import NO_SIGN, NULL, POSITIVE, Signs
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import (
    ONE,
    ZERO,
    E,
    Term,
    call,
    decimal,
    fresh,
    node,
    substitute,
    with_args,
)
from pacproofs.notation.comparisons import COMPARISONS, as_relation
from pacproofs.notation.printing import pretty
from pacproofs.report.phrases import Phrase

LONGEST_SHOWN = 100
"""In characters. A longer formula would hide the argument."""

_DERIVATIVES_OF_LOG_GAMMA = {1: "psi", 2: "psi_prime", 3: "psi_prime_prime"}


def familiar(term: Term) -> Term:
    """With decimals, e, a^b for exp(b*log(a)), the usual names for psi, and sums led by a plus."""
    if term.op == "number" and abs(term.value.p) > 1 and term.value.q >= 100:
        return term if 10**12 % term.value.q else decimal(term.value)
    if not term.args:
        return term
    if term.op in RANGE_BINDERS:
        body, index, low, high = term.args
        usual = fresh("t" if term.op == "Integral" else "i", body.free)
        body = substitute(body, {index.name: usual})
        return node(term.op, familiar(body), usual, familiar(low), familiar(high))
    args = tuple(map(familiar, factors(term) if term.op == "mul" else term.args))
    if term.op == "exp" and args[0] is ONE:
        return E
    if term.op == "exp" and all(powers := list(map(_as_power, summands(term.args[0])))):
        return node("mul", *filter(None, powers))
    if term.op == "psi":
        order = int(args[0].value.p)
        if not order:
            return node("log", node("gamma", args[1]))
        return call(_DERIVATIVES_OF_LOG_GAMMA.get(order, f"psi_{order - 1}"), args[1])
    if term.op == "add":
        parts = sorted(term.args, key=lambda part: (coefficient(part)[0] < 0, not part.free))
        args = tuple(map(familiar, parts))
    return with_args(term, args)


def _as_power(exponent: Term) -> Term | None:
    """exp(exponent) as a^b, if the exponent is b*log(a)."""
    logs = [factor for factor in factors(exponent) if familiar(factor).op == "log"]
    if len(logs) != 1:
        return None
    base = familiar(logs[0]).args[0]
    degree = mul(*[factor for factor in factors(exponent) if factor is not logs[0]])
    return base if degree is ONE else base ** familiar(degree)


def _fits(term: Term) -> bool:
    return term.size <= LONGEST_SHOWN and len(pretty(familiar(term))) <= LONGEST_SHOWN


def shown(term: Term, otherwise: str) -> Phrase:
    return [familiar(term) if _fits(term) else otherwise]


def relation(term: Term, signs: Signs) -> Relation:
    left, op, right = as_relation(term, signs)
    return Relation(familiar(left), op, familiar(right))


def statement(term: Term, signs: Signs, otherwise: str = "a longer inequality") -> Phrase:
    if term.op in ("finite", "convergent"):
        return [*shown(term.args[0], "it"), " converges"]
    if signs == NO_SIGN or (term is ZERO and not signs & NULL):
        return ["a contradiction"]
    if term.sort == PROPOSITION and signs == POSITIVE:
        return shown(term, otherwise)
    if signs not in COMPARISONS or not _fits(term):
        return [otherwise]
    return [relation(term, signs)]

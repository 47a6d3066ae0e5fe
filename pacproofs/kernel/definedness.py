"""What must hold for a term to have a value."""

from __future__ import annotations

from typing import NamedTuple

from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, Fact
from pacproofs.kernel.syntax import fractional_part, infinite, order_of, unfold
from pacproofs.kernel.terms import BINDERS, Term, node


class Requirement(NamedTuple):
    """If all that is `given` holds, then so must the `fact`."""

    fact: Fact
    given: tuple[Fact, ...] = ()


def is_improper(term: Term) -> bool:
    """Whether the term is an integral or a series, whose value is a limit."""
    return term.op == "Integral" or (term.op in BINDERS and any(map(infinite, term.args[2:])))


def requirements(term: Term) -> list[Requirement]:
    """Given that its arguments have values, the term has one exactly if all these are met.

    A finite sum or product also needs integer ends, and a body that has a value at each index.
    """
    op, args = term.op, term.args
    match op:
        case "div":
            return [Requirement(Fact(args[1], NONZERO))]
        case "log" | "lg":
            return [Requirement(Fact(args[0], POSITIVE))]
        case "psi":
            order_of(term)
            return [Requirement(Fact(args[1], POSITIVE))]
        case "sqrt":
            return [Requirement(Fact(args[0], NONNEGATIVE))]
        case "tan":
            return [Requirement(Fact(node("cos", args[0]), NONZERO))]
        case "asin" | "acos":
            return [Requirement(Fact(side, NONNEGATIVE)) for side in (1 - args[0], 1 + args[0])]
        case "pow":
            return _power(*args)
        case "gamma" | "factorial":
            return [_no_pole(args[0] if op == "gamma" else args[0] + 1)]
        case "binomial":
            n, k = args
            whole, broken = Fact(fractional_part(k), NULL), Fact(fractional_part(k), NONZERO)
            return [
                Requirement(Fact(n, NONNEGATIVE), (whole, Fact(k, NEGATIVE))),
                _no_pole(n + 1, broken),
                _no_pole(n - k + 1, broken),
            ]
        case "oo" | "call":
            unfold(term)
    return [Requirement(Fact(node("finite", term), POSITIVE))] if is_improper(term) else []


def _power(base: Term, degree: Term) -> list[Requirement]:
    if degree.op in ("number", "decimal"):
        q = degree.value
        if q.q == 1:
            return [Requirement(Fact(base, NONZERO))] if q < 0 else []
        return [Requirement(Fact(base, POSITIVE if q < 0 else NONNEGATIVE))]
    return [
        Requirement(Fact(base, NONZERO), (Fact(degree, NEGATIVE),)),
        Requirement(Fact(base, NONNEGATIVE), (Fact(fractional_part(degree), NONZERO),)),
    ]


def _no_pole(argument: Term, *given: Fact) -> Requirement:
    fact = Fact(fractional_part(argument), NONZERO)
    return Requirement(fact, (*given, Fact(argument, NONPOSITIVE)))

"""What must hold for a term to have a value."""

from __future__ import annotations

from typing import NamedTuple

from pacproofs.kernel.binders import is_improper, must_converge
from pacproofs.kernel.operations import BINDERS, OPERATIONS
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, Fact
from pacproofs.kernel.syntax import fractional_part, order_of
from pacproofs.kernel.terms import Refused, Term, node


class Requirement(NamedTuple):
    """If all that is `given` holds, then so must the `fact`."""

    fact: Fact
    given: tuple[Fact, ...] = ()


def requirements(term: Term) -> list[Requirement]:
    """Given that its arguments have values, the term has one exactly if all these are met.

    A sum or a product also needs integer ends, any binder a body that has a value on its domain,
    and `piecewise` a value for the branch that is taken.
    """
    op, args = term.op, term.args
    if OPERATIONS[op].total:
        return []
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
        case "inverse":
            return [Requirement(Fact(node("det", args[0]), NONZERO))]
        case "oo":
            raise Refused("oo can only be an end of a sum or an integral")
    if must_converge(term):
        exists = "finite" if is_limit_of_numbers(term) else "convergent"
        return [Requirement(Fact(node(exists, term), POSITIVE))]
    if op in BINDERS or op == "piecewise":
        return []
    raise Refused(f"the domain of {op} is not known")


def is_limit_of_numbers(term: Term) -> bool:
    """Whether it is a series or an integral whose requirement speaks for its ends and body too."""
    return is_improper(term) and not term.opaque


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

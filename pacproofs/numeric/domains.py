"""Where the sides of some relations have values, as far as is plain from their shape."""

from __future__ import annotations

from collections.abc import Iterable

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import ONE, ZERO, Term, node, subterms
from pacproofs.numeric.exact_constants import is_number, tidy


def sides(relations: Iterable[Relation]) -> list[Term]:
    return [side for relation in relations for side in (relation.left, relation.right)]


def conditions(*terms: Term) -> list[Relation]:
    """What arguments must satisfy for the terms to have values, innermost first.

    Those of `gamma` and of powers are the usual ones, which ask for more than is needed.
    """
    found: list[Relation] = []
    for term in reversed(list(subterms(*terms))):
        first = term.args[0] if term.args else ZERO
        match term.op:
            case "div":
                found.append(Relation(term.args[1], "!=", ZERO))
            case "log" | "lg" | "gamma":
                found.append(Relation(first, ">", ZERO))
            case "sqrt" | "factorial":
                found.append(Relation(first, ">=", ZERO))
            case "tan":
                found.append(Relation(node("cos", first), "!=", ZERO))
            case "asin" | "acos":
                found.append(Relation(node("abs", first), "<=", ONE))
            case "pow":
                exponent = tidy(term.args[1])
                if not is_number(exponent) or exponent.value.q != 1:
                    positive = is_number(exponent) and exponent.value > 0
                    found.append(Relation(first, ">=" if positive else ">", ZERO))
                elif exponent.value < 0:
                    found.append(Relation(first, "!=", ZERO))
    return [relation for relation in dict.fromkeys(found) if relation.free]

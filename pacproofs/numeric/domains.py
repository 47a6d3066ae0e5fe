"""Where the sides of some relations have values, as far as is plain from their shape."""

from __future__ import annotations

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.definedness import requirements
from pacproofs.kernel.operations import FUNCTIONS
from pacproofs.kernel.terms import ONE, ZERO, Term, node, subterms
from pacproofs.notation.comparisons import COMPARISONS
from pacproofs.notation.inspection import is_number
from pacproofs.numeric.exact_constants import tidy


def conditions(*terms: Term) -> list[Relation]:
    """What arguments must satisfy for the terms to have values, innermost first.

    Those of `gamma` and of powers are the usual ones, which ask for more than is needed.
    """
    found = [each for term in reversed(list(subterms(*terms))) for each in _conditions(term)]
    return [relation for relation in dict.fromkeys(found) if relation.free]


def _conditions(term: Term) -> list[Relation]:
    """The kernel's requirements, but for those that a person would put more simply."""
    match term.op:
        case "gamma" | "factorial":
            return [Relation(term.args[0], ">" if term.op == "gamma" else ">=", ZERO)]
        case "asin" | "acos":
            return [Relation(node("abs", term.args[0]), "<=", ONE)]
        case "pow":
            if not is_number(exponent := tidy(term.args[1])):
                return [Relation(term.args[0], ">", ZERO)]
            term = term.args[0] ** exponent
    if term.op not in (*FUNCTIONS, "div", "pow"):
        return []
    facts = [fact for fact, given in requirements(term) if not given]
    return [Relation(fact.term, COMPARISONS[fact.signs], ZERO) for fact in facts]

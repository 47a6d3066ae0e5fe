"""What may be moved into an expectation. No letter tells a constant from a random variable."""

from __future__ import annotations

import re

from pacproofs.kernel.claims import Claim
from pacproofs.kernel.terms import Term
from pacproofs.tex.claims import Setting
from pacproofs.tex.pointwise import Reduction
from pacproofs.tex.quantities import Operation, Quantities
from pacproofs.tex.sides import LOG_BASE, name_of_text

_FUNCTION_NAME = re.compile(r"\w+(?=$|[\^;|])")


def maybe_random(reduction: Reduction, claim: Claim, setting: Setting) -> list[str] | None:
    """The names that were moved into an expectation, and that the claim needs to be constants.

    A name that is neither under the expectation nor tied to it by a hypothesis can be held at
    any one value while the rest varies, so it makes no difference whether it is random.
    None if an expectation would be left with nothing random under it, which no author means.
    """
    if not reduction.moved:
        return []
    means = [each for each in reduction.operators if each.operation is Operation.EXPECTATION]
    indices = (each.bound for each in reduction.operators if each not in means)
    fixed = {name_of_text(letter) for bound in indices for letter in bound}.union(
        LOG_BASE.free, *(fact.condition.constants for fact in setting.facts if fact.certain)
    )

    def names(*terms: Term) -> set[str]:
        expanded = map(setting.expand_term, terms)
        return set().union(*(_varying(term, setting.quantities) for term in expanded)) - fixed

    inside = names(*reduction.bodies)
    tied = [names(left, right) for left, _, right in claim.where]
    while wider := set().union(*(each for each in tied if each & inside)) - inside:
        inside |= wider
    needed = inside & names(*reduction.moved)
    is_trivial = any(each and each <= needed for each in map(names, reduction.bodies))
    return None if is_trivial else sorted(needed)


def _varying(term: Term, quantities: Quantities) -> set[str]:
    """The variables and functions that the value depends on. A mean or a probability is fixed."""
    if term.op == "variable":
        return {term.name}
    if term.op == "call" and term.name in quantities.closed:
        return set()
    found = set().union(*(_varying(argument, quantities) for argument in term.args))
    function = _FUNCTION_NAME.match(term.name) if term.op == "call" else None
    return found | {function[0]} if function else found

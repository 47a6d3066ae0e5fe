"""Likely slips of the pen, to be pointed out beside a claim that is not proved."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import get_close_matches

from pacproofs.kernel.claims import Claim
from pacproofs.kernel.terms import subterms
from pacproofs.notation.names import CONSTANTS, is_letter


def slips(claim: Claim) -> Iterator[str]:
    """Remarks on names that may not mean what their author took them to."""
    variables = set(claim.variables)
    used = {name for link in claim.links for name in link.free}
    bounded = {name for relation in claim.where for name in relation.free}
    for name in sorted(variables):
        if is_letter(name) or (name in used and name in bounded):
            continue
        known = (variables | CONSTANTS.keys()) - {name}
        cuts = [at for at in range(1, len(name)) if {name[:at], name[at:]} <= known]
        others = bounded - used if name in used else used - bounded
        if cuts:
            yield f"`{name}` is one variable: a product is {name[: cuts[0]]}*{name[cuts[0] :]}"
        elif near := get_close_matches(name, sorted(others), 1, 0.8):
            yield f"`{name}` and `{near[0]}` are two variables"
    sides = [side for link in claim.links for side in (link.left, link.right)]
    sums = [term for term in subterms(*sides) if term.op in ("Sum", "Product")]
    ends = {end.name for term in sums for end in term.args[2:] if end.op == "variable"}
    for name in sorted(ends - claim.integers):
        yield f"`{name}` is an end of a sum or product, but is not declared an integer"

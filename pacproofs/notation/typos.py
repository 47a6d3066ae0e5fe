"""Likely slips of the pen, to be pointed out beside a claim that is not proved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import subterms
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.inspection import sides
from pacproofs.notation.names import CONSTANTS, is_letter


def slips(claim: Claim) -> Iterator[str]:
    """Remarks on names that may not mean what their author took them to."""
    variables = set(claim.variables) - {OUTCOME.name}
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
    for name in sorted(_arguments_in(claim.where) - used):
        yield f"the hypotheses are about one value of `{name}`: for all, write `forall {name}: ...`"
    sums = [term for term in subterms(*sides(claim.links)) if term.op in ("Sum", "Product")]
    ends = {end.name for term in sums for end in term.args[2:] if end.op == "variable"}
    for name in sorted(ends - claim.integers):
        yield f"`{name}` is an end of a sum or product, but is not declared an integer"


def _arguments_in(relations: Iterable[Relation]) -> set[str]:
    """The free variables that functions are applied to."""
    applied = [part for part in subterms(*sides(relations)) if part.op == "call"]
    return {name for part in applied for name in part.free} - {OUTCOME.name}

"""The hypotheses that notation leaves unsaid, made visible."""

from __future__ import annotations

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.propositions import as_proposition, as_relation, convergence
from pacproofs.kernel.terms import Term, node, subterms, variable
from pacproofs.notation.concepts import IS_OUTCOME, OUTCOME, surely
from pacproofs.notation.convexity import GRADIENT
from pacproofs.notation.errors import NotationError
from pacproofs.notation.growth import within


def completed(claim: Claim) -> Claim:
    """What is supposed of a random quantity holds surely, and the means and the like converge."""
    if not claim.opaque:
        return claim
    _check_one_use(claim)
    _check_gradients(claim)
    stated = with_ranges(claim)
    given = [*stated.premises, *map(surely, convergence(*stated.terms))]
    if any(OUTCOME.name in link.free for link in stated.links):
        given.append(IS_OUTCOME)
    return Claim(stated.links, stated.where, stated.integers, tuple(dict.fromkeys(given)))


def with_ranges(claim: Claim) -> Claim:
    """Hypotheses are about every outcome, and statements of growth keep to the hypotheses."""
    given = [surely(as_proposition(relation)) for relation in claim.where]
    standing = [*(node("whole", variable(name)) for name in sorted(claim.integers)), *given]

    def ranged(proposition: Term) -> Relation:
        return as_relation(within(proposition, standing))

    links = tuple(ranged(as_proposition(link)) for link in claim.links)
    return Claim(links, tuple(map(ranged, given)), claim.integers, claim.premises)


def _check_one_use(claim: Claim) -> None:
    """To the kernel, f(1) and f(u) are values of two functions that have nothing in common."""
    uses: dict[str, list[str]] = {}
    for part in subterms(*claim.terms, under_binders=True):
        if part.op == "call":
            use = [str(arg.sort.widest) for arg in part.args if arg is not OUTCOME]
            if (other := uses.setdefault(part.name, use)) != use:
                both = " and to ".join(f"({', '.join(each)})" for each in (other, use))
                raise NotationError(f"{part.name} is applied to {both}: give it one meaning")


def _check_gradients(claim: Claim) -> None:
    """Nothing ties a gradient to its function, but a hypothesis about both."""
    quantified = [each.left for each in claim.where if each.left.op == "ForAll"]
    together = [_functions(each) for each in quantified]
    for name in sorted(_functions(*claim.terms)):
        function = name.removeprefix(GRADIENT)
        if function != name and not any({name, function} <= names for names in together):
            raise NotationError(
                f"nothing says that {function} has a gradient: "
                f"add convex({function}) or smooth({function}, L) as a hypothesis"
            )


def _functions(*terms: Term) -> set[str]:
    return {part.name for part in subterms(*terms, under_binders=True) if part.op == "call"}

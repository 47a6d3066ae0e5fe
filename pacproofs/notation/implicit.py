"""The hypotheses that notation leaves unsaid, made visible."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.propositions import (
    as_proposition,
    as_relation,
    conjunction,
    conjuncts,
    convergence,
    free_variables,
)
from pacproofs.kernel.terms import Term, node, variable
from pacproofs.notation.concepts import IS_OUTCOME, OUTCOME, OUTCOMES, dimension, surely
from pacproofs.notation.convexity import GRADIENT
from pacproofs.notation.declarations import Declarations, declaration_of, declare, dimensions_of
from pacproofs.notation.errors import NotationError
from pacproofs.notation.growth import within
from pacproofs.notation.inspection import calls, with_values
from pacproofs.notation.probability import conditioning


def completed(claim: Claim) -> Claim:
    """What is supposed of a random quantity holds surely, and the means and the like converge."""
    if not claim.opaque:
        return claim
    check_sorts(claim, {})
    _check_one_use(claim)
    _check_gradients(claim)
    return with_convergence(with_ranges(claim))


def with_convergence(claim: Claim) -> Claim:
    """And with what it means to be a sigma-algebra, on which conditional means rest."""
    unsaid = [*map(surely, convergence(*claim.terms)), *conditioning(claim.terms)]
    return replace(claim, premises=tuple(dict.fromkeys([*claim.premises, *unsaid])))


def with_ranges(claim: Claim) -> Claim:
    """Hypotheses are about every outcome, and statements of growth keep to the hypotheses."""
    said = (as_proposition(relation) for relation in claim.where)
    given = [surely(part) for each in said if each is not IS_OUTCOME for part in _by_kind(each)]
    standing = [*(node("whole", variable(name)) for name in sorted(claim.integers)), *given]

    def ranged(proposition: Term) -> Relation:
        return as_relation(within(proposition, standing))

    links = tuple(ranged(as_proposition(link)) for link in claim.links)
    if any(OUTCOME.name in link.free for link in links):
        given.append(IS_OUTCOME)
    return replace(claim, links=links, where=tuple(map(ranged, given)))


def _by_kind(hypothesis: Term) -> list[Term]:
    """What it says of each outcome, apart from what it says of means and constants."""
    if OUTCOME.name not in hypothesis.free:
        return [hypothesis]
    if hypothesis.op == "ForAll" and OUTCOME.name not in hypothesis.args[2].free:
        return [node("ForAll", each, *hypothesis.args[1:]) for each in _by_kind(hypothesis.args[0])]
    parts = conjuncts(hypothesis)
    fixed = [part for part in parts if OUTCOME.name not in part.free]
    return [conjunction(p for p in parts if p not in fixed), *fixed] if fixed else [hypothesis]


def with_dimensions(claim: Claim, others: Iterable[str] = ()) -> Claim:
    """A variable that is named like a dimension of the claim, or one of the others, is that."""
    sizes = dimensions_of(claim.terms).union(others).intersection(claim.variables)
    values = {name: dimension(name) for name in sizes}
    return replace(with_values(claim, values), integers=claim.integers - sizes)


def stated(where: Iterable[Relation]) -> list[Relation]:
    """The hypotheses but the one that goes without saying: that the outcome is an outcome."""
    return [relation for relation in where if relation.left is not IS_OUTCOME]


def check_sorts(claim: Claim, declared: Declarations) -> None:
    """A name that is random, or an array, in one formula is no real variable in another."""
    meanings = dict(declared)
    for part in (*free_variables(*claim.terms), *calls(*claim.terms)):
        use = declaration_of(part)
        known = meanings.setdefault(part.name, use)
        if (known.sort.widest, known.random) != (use.sort.widest, use.random):
            declare(meanings, part.name, use)


def _check_one_use(claim: Claim) -> None:
    """To the kernel, f(1) and f(u) are values of two functions that have nothing in common."""
    uses: dict[str, list[str]] = {}
    for part in calls(*claim.terms):
        use = [str(arg.sort.widest) for arg in part.args if arg not in OUTCOMES]
        if (other := uses.setdefault(part.name, use)) != use:
            both = " and to ".join(f"({', '.join(each)})" for each in (other, use))
            raise NotationError(f"{part.name} is applied to {both}: give it one meaning")


def _check_gradients(claim: Claim) -> None:
    """Nothing ties a gradient to its function, but a hypothesis about both."""
    quantified = [each.left for each in claim.where if each.left.op == "ForAll"]
    together = [_functions(each) for each in quantified]
    particular = tuple(each for each in claim.where if each.left not in quantified)
    for name in sorted(_functions(*replace(claim, where=particular).terms)):
        function = name.removeprefix(GRADIENT)
        if function != name and not any({name, function} <= names for names in together):
            raise NotationError(
                f"nothing says that {function} has a gradient: "
                f"add convex({function}) or smooth({function}, L) as a hypothesis"
            )


def _functions(*terms: Term) -> set[str]:
    return {part.name for part in calls(*terms)}

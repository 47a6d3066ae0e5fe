"""Where to look for a contradiction among the hypotheses that a proof has used."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, product

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.propositions import as_proposition, as_relation, conjuncts, free_variables
from pacproofs.kernel.terms import ZERO, Refused, Term, number, substitute
from pacproofs.prover.deduction.premise_selection import all_steps, is_about_values
from pacproofs.prover.shapes import facts_since
from pacproofs.refute.search import Search

BRIEF_WORK = 500
MOST_INSTANCES = 8


def allowed_points(numbers: Claim, work: float = 150_000) -> Iterator[Point]:
    """Of a claim that is not opaque."""
    if not numbers.variables:
        return iter([{}])
    points = Search(replace(numbers, links=(Relation(ZERO, "==", ZERO),))).allowed_points(work)
    return ({**dict.fromkeys(numbers.variables, ZERO), **point} for point in points)


def is_plainly_consistent(claim: Claim) -> bool:
    """Whether its hypotheses are only about numbers and convergence, and a point meets them."""
    given = [*map(as_proposition, claim.where), *claim.premises]
    parts = [part for each in given for part in conjuncts(each) if not is_about_values(each)]
    wholes = [part for part in parts if part.op == "whole" and part.args[0].op == "variable"]
    ranges = tuple(as_relation(part) for part in parts if part not in wholes)
    if any(each.opaque or not each.free for each in ranges):
        return False
    numbers = Claim((), ranges, claim.integers.union(*[each.free for each in wholes]))
    return next(allowed_points(numbers, BRIEF_WORK), None) is not None


def learnt_instances(where: Context, proofs: Sequence[Proof]) -> list[Term]:
    """What the proofs took from general facts: as they took it, and with numbers for variables.

    The instances of h(x) = 1 - h(-x) + x at x and at -x only say that x is 0. At 2 they clash.
    """
    steps = [each for each in all_steps(proofs) if each.rule == "specialise"]
    facts = {fact for each in steps for fact in facts_since(each.goal, each.premises[-1].goal)}
    terms = sorted({fact.term for fact in facts}, key=lambda term: term.order)[:MOST_INSTANCES]
    names = sorted(each.name for each in free_variables(*terms) if each.sort.is_scalar)
    point = dict(zip(names, map(number, count(2)), strict=False))
    found = []
    for values, term in product(({}, point), terms):
        with suppress(Refused):
            found.append(where.simplify(substitute(term, values)))
    return list(dict.fromkeys(found))

"""Where something happens: poles, kinks, jumps, and solutions of the claim as an equation."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from pacproofs.kernel.claims import Claim
from pacproofs.kernel.terms import (
    HALF,
    PI,
    ZERO,
    E,
    Term,
    fresh,
    node,
    number,
    substitute,
    subterms,
    variable,
)
from pacproofs.notation.inspection import is_number, sides
from pacproofs.numeric.domains import conditions
from pacproofs.numeric.exact_constants import TEN, tidy
from pacproofs.numeric.roots import roots
from pacproofs.numeric.sampling import Sampler
from pacproofs.numeric.space import Sample, Trial

_MOST_EQUATIONS = 150


def _equations(claim: Claim) -> list[tuple[Term, Term]]:
    """Pairs of terms that are equal at a landmark, the likeliest first."""
    found = [(left, right) for left, _, right in (*conditions(*sides(claim.links)), *claim.links)]
    terms = list(subterms(*sides(claim.links + claim.where)))
    for term in terms:
        match term.op:
            case "abs":
                found.append((term.args[0], ZERO))
            case "min" | "max":
                found += combinations(term.args[:5], 2)
            case "floor" | "ceil":
                found += [(term.args[0], number(k)) for k in (1, 2, 0, -1)]
            case "gamma" | "factorial":
                found += [(term.args[0], number(k)) for k in (-1, -2)]
            case "pow" | "exp" if term.args[0].op in ("add", "sub"):
                found.append((term.args[0], ZERO))
    unknowns = [variable(name) for name in claim.variables[:8]]
    found += combinations(unknowns, 2)
    constants = [t for t in terms if not t.free and t.size < 8 and t.op != "oo"]
    found += [(x, c) for c in (ZERO, HALF, *constants, E, PI, PI / 2) for x in unknowns]
    return [pair for pair in dict.fromkeys(found) if pair[0].free or pair[1].free][:_MOST_EQUATIONS]


def _jumps(claim: Claim) -> Iterator[tuple[str, Term]]:
    """From a given point, the value of a variable at which a floor or a ceiling next jumps."""
    level = fresh("level", frozenset(claim.variables))
    for term in subterms(*sides(claim.links + claim.where)):
        for name in sorted(term.free) if term.op in ("floor", "ceil") else ():
            for root in roots(term.args[0], level, name)[:2]:
                yield name, substitute(root, {level.name: node("floor", term.args[0]) + 1})


def jumps(sampler: Sampler) -> Iterator[Trial]:
    """A rounding loses most just beside a jump."""
    marks = list(_jumps(sampler.space.claim))
    while marks:
        base = sampler.special() if sampler.random.random() < 0.3 else sampler.anywhere()
        yield base
        yield from _visit(sampler, base, *sampler.random.choice(marks))


def landmarks(sampler: Sampler) -> Iterator[Trial]:
    """Put one variable on a landmark, and just beside it, with the others at simple values."""
    space = sampler.space
    marks: list[tuple[str, Term]] = []
    base = space.probe(Sample(space.order, {}), ())
    for left, right in _equations(space.claim):
        for name in sorted(left.free | right.free):
            space.work += 4 * (left.size + right.size)
            yield base
            for root in roots(left, right, name):
                marks.append((name, root))
                yield from _visit(sampler, base, name, root)
    while marks and len(space.order) > 1:
        base = sampler.special() if sampler.random.random() < 0.7 else sampler.anywhere()
        # Early equations come from the claim's own structure, and are the likelier.
        first, second = [marks[int(len(marks) * sampler.random.random() ** 2)] for _ in range(2)]
        if sampler.random.random() < 0.4 and not second[1].free:  # where two landmarks cross
            base = space.probe(base.sample.but(*second))
        yield base
        yield from _visit(sampler, base, *first)


def _visit(sampler: Sampler, base: Trial, name: str, root: Term) -> Iterator[Trial]:
    """The base point with one variable on a root, and ever closer on either side of it."""
    space = sampler.space
    if root.free:
        if not base.allowed:
            return
        space.work += 20 + 6 * root.size
        root = tidy(substitute(root, base.point()))
    if name in space.claim.integers:
        whole = tidy(node("floor", root))
        for offset in (0, 1, -1):
            yield space.probe(base.sample.but(name, tidy(whole + offset)))
        return
    trial = space.probe(base.sample.but(name, root))
    yield trial
    if trial.allowed or is_number(root):
        for digits in (4, 15, 60):
            for nudge in (TEN**-digits, -(TEN**-digits)):
                space.work += 15
                beside = tidy(root + number(nudge * (abs(root.value) or 1)))
                near = space.probe(base.sample.but(name, beside))
                yield near
                trial = near if near.allowed else trial
            if not trial.allowed:
                break

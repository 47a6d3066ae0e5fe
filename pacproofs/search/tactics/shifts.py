"""Polynomials that have only positive coefficients once written in the distances to the bounds."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from pacproofs.kernel.algebra import add, mul, power
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.polynomials import Ring
from pacproofs.kernel.terms import Refused, Term, number, variable
from pacproofs.search.plans import Plan
from pacproofs.search.shapes import atoms, parts_of
from pacproofs.search.solving import Bound
from pacproofs.search.tactics.relations import is_inequality
from pacproofs.search.workspace import Workspace

MOST_TERMS = 600


def positive_coefficients(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """x >= a becomes x = a + s; a <= x <= b becomes the Bernstein basis (x - a)^i (b - x)^j."""
    term = goal.term
    divides = any(p.op == "pow" and p.free and p.args[1].value < 0 for p in parts_of(term))
    if not is_inequality(goal) or not term.free or atoms(term) or divides:
        return
    bounds = {
        name: [b for b in space.bounds(goal.context, name) if b.side and _is_polynomial(b.value)]
        for name in sorted(term.free)
    }
    seen = set()
    for relational in (False, True):
        chosen = _choose(bounds, relational)
        if tuple(chosen) not in seen:
            seen.add(tuple(chosen))
            rewritten = _rewrite(space, goal, chosen)
            if rewritten and goal.context.shows(rewritten, goal.signs):
                made = Plan(goal)
                made.rewrite(goal, rewritten)
                yield made


def _is_polynomial(term: Term) -> bool:
    return not any(p.free and p.op not in ("variable", "add", "mul") for p in parts_of(term))


def _choose(bounds: dict[str, list[Bound]], relational: bool) -> list[tuple[Bound, ...]]:
    """Up to one bound a side for each variable, in terms of variables that come later."""
    chosen, left = [], dict(bounds)
    while left:

        def usable(name: str) -> list[Bound]:
            return [b for b in left[name] if b.value.free <= (left.keys() if relational else set())]

        def relations(name: str) -> tuple[bool, int]:
            varying = [b for b in usable(name) if b.value.free]
            return any(b.side > 0 for b in varying), len(varying)

        name = max(left, key=relations)
        by_size = sorted(usable(name), key=lambda bound: len(bound.value.free))
        chosen.append(tuple({bound.side: bound for bound in by_size}.values()))
        del left[name]
    return [ends for ends in chosen if ends]


def _rewrite(space: Workspace, goal: Goal, chosen: list[tuple[Bound, ...]]) -> Term | None:
    gaps = [bound.gap.term for ends in chosen for bound in ends]
    ring = Ring(add(*[mul(t, variable(f"?{i}")) for i, t in enumerate([goal.term, *gaps])]))
    wider = fmpq_mpoly_ctx.get(("a", len(ring.atoms) + len(gaps)), "lex")
    generators = wider.gens()
    distances = iter(generators[len(ring.atoms) :])

    def lifted(term: Term) -> fmpq_mpoly:
        top, bottom = ring.fraction(term)
        if not bottom.is_constant():
            raise Refused("a bound is no polynomial")
        return (top / bottom).compose(*generators[: len(ring.atoms)], ctx=wider)

    polynomial, divisor = lifted(goal.term), []
    for ends in chosen:
        place = ring.atoms.index(variable(ends[0].name))
        degree = int(polynomial.degrees()[place])
        values, steps = [lifted(b.value) for b in ends], [next(distances) for _ in ends]
        if len(ends) == 1:
            top, bottom = values[0] + ends[0].side * steps[0], wider.constant(1)
        else:  # x = (a*t + b*s) / (s + t), where s and t are the distances from a and b
            top, bottom = values[0] * steps[1] + values[1] * steps[0], steps[0] + steps[1]
            divisor.append(power(add(*[b.gap.term for b in ends]), number(-degree)))
        if len(polynomial) * (degree + 1) > MOST_TERMS * 4:
            return None
        total, rest = wider.constant(0), polynomial
        for k in range(degree + 1):
            rest, weight = divmod(rest, generators[place])
            total += weight * top**k * bottom ** (degree - k)
        polynomial = total
        space.charge(len(polynomial) // 4 + 3)
    return _as_term(goal, polynomial, ring.atoms, gaps, mul(*divisor))


def _as_term(
    goal: Goal, polynomial: fmpq_mpoly, generators: list[Term], gaps: list[Term], scale: Term
) -> Term | None:
    """Constants such as pi are collected into the coefficients, whose signs then decide."""
    constant = [not atom.free for atom in generators]
    if len(polynomial) > MOST_TERMS:
        return None
    if not any(constant) and any(weight < 0 for weight in polynomial.coeffs()):
        return None
    groups: dict[Term, list[Term]] = {}
    for degrees, weight in polynomial.terms():
        powers = [
            power(t, number(int(n))) for t, n in zip(generators + gaps, degrees, strict=True) if n
        ]
        varying = mul(*[factor for factor in powers if factor.free])
        groups.setdefault(varying, []).append(
            mul(number(weight), *[f for f in powers if not f.free])
        )
    products = [mul(add(*weights), varying) for varying, weights in groups.items()]
    return goal.context.simplify(mul(scale, add(*products)))

"""A change of each variable by itself, after which a constraint is linear."""

from __future__ import annotations

from pacproofs.kernel.algebra import add, affine, exponent, factors, inverse, mul, subtract
from pacproofs.kernel.contexts import context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import NULL, Fact
from pacproofs.kernel.terms import ONE, Refused, Term, fresh, number, substitute, variable
from pacproofs.prover.forms.degrees import is_linear
from pacproofs.prover.forms.substitution import as_instance, where_defined
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import by_variable, is_plain_bound, range_facts
from pacproofs.prover.solving import solve


def straightened(made: Plan, goal: Goal, fact: Fact) -> Goal:
    """Go on with a variable for each summand of a fact such as 1/(1 + a) + 1/(1 + b) <= 1."""
    shapes, divisor = _summands(goal, fact.term)
    plain = context(filter(is_plain_bound, goal.context.facts))
    facts: list[Fact] = []
    olds: dict[str, Term] = {}
    values: dict[Term, Term] = {}
    for name, shape in shapes.items():
        new = fresh("u", goal.variables | {each.name for each in values})
        ranges = [Fact(_renamed(gap, new), signs) for gap, signs in range_facts(plain, shape)]
        if not (solved := solve(plain.assuming(*ranges), Fact(subtract(new, shape), NULL), name)):
            raise Refused("a summand cannot be undone")
        olds[name], values[new] = solved.value, shape
        facts += ranges
    where = context().assuming(*facts)
    straight = expanded(where, where.simplify(substitute(mul(fact.term, inverse(divisor)), olds)))
    if not is_linear(Fact(straight, fact.signs)):
        raise Refused("the constraint stays curved")
    facts += [f for f in plain.facts if f.term.free.isdisjoint(shapes)]
    facts.append(Fact(straight, fact.signs))
    term = substitute(goal.term, olds)
    general, met = as_instance(made, where_defined(made, goal), term, facts, values)
    made.rewrite(met[-1], mul(fact.term, inverse(divisor)))
    return general


def _renamed(gap: Term, new: Term) -> Term:
    scale, _, offset = affine(gap)
    return add(mul(number(scale), new), number(offset))


def _summands(goal: Goal, term: Term) -> tuple[dict[str, Term], Term]:
    """A term in each variable, and a divisor after which the term may be linear in those.

    A symmetric polynomial such as ab + bc + ca + abc - 4 is linear in each 1/(x + k) after division
    by all the x + k, if -k is a root of all but one of its degrees where the variables are equal.
    """
    if parts := by_variable(term):
        return {name: affine(part)[1] for name, part in parts.items()}, ONE
    names = sorted(term.free)
    diagonal = goal.context.simplify(substitute(term, dict.fromkeys(names, variable(names[0]))))
    for base, q in map(exponent, factors(factored(goal.context, diagonal))):
        if base.free and q >= len(names) - 1:
            shifted = {name: substitute(base, {names[0]: variable(name)}) for name in names}
            shapes = {name: inverse(goal.context.simplify(t)) for name, t in shifted.items()}
            divisor = inverse(mul(*shapes.values()))
            return {name: affine(t)[1] for name, t in shapes.items()}, divisor
    raise Refused("the variables of the constraint do not come apart")

"""Orders of growth. "For some constant, beyond some threshold" is proved by large enough ones,
and refuted at a point that is far enough out for them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from pacproofs.kernel.algebra import add, inverse, mul
from pacproofs.kernel.contexts import Context, context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.propositions import conjuncts, facts_of
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.sorts import REAL
from pacproofs.kernel.terms import (
    ONE,
    ZERO,
    Term,
    fresh,
    node,
    number,
    replace_everywhere,
    substitute,
    subterms,
)
from pacproofs.prover.deduction.atoms import is_atom
from pacproofs.prover.deduction.quantified_facts import FALSEHOOD, Statement
from pacproofs.prover.plans import Plan

SCALES = (1, 2, 10, 1000, 10**8)
"""A larger constant or threshold only weakens the claim, so few need be tried."""
SCALES_WITH_FACTS = (1000, 10**8, 10)
"""Here a failure is dear, so the likeliest comes first."""
FAR = number(1000)


def _some_positive(proposition: Term) -> Term | None:
    """What is said to hold for some positive number, if the proposition says or denies that."""
    if proposition.op == "not":
        proposition = proposition.args[0]
    if proposition.op not in ("Exists", "ForAll"):
        return None
    body, index, guard = proposition.args
    if proposition.op == "ForAll" and body is not FALSEHOOD:
        return None
    parts = conjuncts(guard) + (conjuncts(body) if proposition.op == "Exists" else [])
    return parts[1] if len(parts) == 2 and parts[0] is node("gt", index, ZERO) else None


def eventual_bound(statement: Statement) -> Term | None:
    """The ForAll that the statement denies for every constant and threshold."""
    with_constant = _some_positive(statement.term)
    bound = _some_positive(with_constant) if with_constant else None
    return bound if bound and bound.op == "ForAll" else None


def _parameters(terms: Iterable[Term], bound: frozenset[str]) -> list[Term]:
    """The unknown numbers in the terms that depend on no bound variable."""
    return [
        part
        for part in subterms(*terms)
        if part.sort == REAL and part.free.isdisjoint(bound)
        if part.op == "variable" or is_atom(part)
    ]


def _size(where: Context, parameter: Term) -> Term:
    return where.simplify(node("abs", parameter))


def constants(
    goal: Goal, denial: Statement, bound: Statement, known: Sequence[Statement]
) -> Iterator[tuple[Term, Term]]:
    """Guesses at the constant and the threshold, from those of the bounds that are known."""
    where, inner = goal.context, bound.names | (bound.term.free - denial.term.free)
    own = _parameters([bound.body], inner)
    others = [p for each in known for p in _parameters([each.body], each.names)]
    starts = [p for each in known for p in _parameters([each.guard], each.names)]
    starts += _parameters([bound.guard], inner) + own
    sizes = [_size(where, each) for each in dict.fromkeys([*own, *others])]
    reciprocals = [inverse(each) for each in sizes if not where.sign(each) & NULL]
    generous = mul(*[add(ONE, each) for each in sizes])
    shapes = [generous, mul(generous, add(ONE, *reciprocals))]
    if sizes and len(reciprocals) == len(sizes):
        shapes = [add(*sizes), mul(*sizes), add(*reciprocals), *shapes]
    start = add(*[_size(where, each) for each in dict.fromkeys(starts)])
    if others:  # the product of two known constants is at most the sum of their squares
        shapes.insert(2, add(*[mul(each, each) for each in sizes]))
    for scale in map(number, SCALES_WITH_FACTS if known else SCALES):
        if sizes and not own:
            yield scale, scale
        for shape in dict.fromkeys(shapes):
            yield mul(scale, shape), add(scale, start)
        if own:  # a lower-order term with a parameter in it is outgrown only beyond a power of that
            yield scale, mul(scale, scale, start, start)


def far_points(goal: Goal, statement: Statement) -> Iterator[tuple[Plan, Goal, tuple[Term, ...]]]:
    """Plans that name a large integer, each with values for the variables that it gives."""
    where, names = goal.context, statement.names
    thresholds = _parameters([statement.guard], names)
    factors = _parameters([statement.body], names)
    is_plain = not any(part.op == "call" for part in subterms(statement.body))
    if not (thresholds and factors and is_plain):
        return
    if not all(each.sort.is_scalar for each in statement.variables):
        return
    m, size = fresh("m", goal.variables), add(ONE, *[_size(where, each) for each in factors])
    small = [part.args[0] for part in subterms(statement.guard) if part.op == "abs"]
    values = tuple(1 / m if each in small else m for each in statement.variables)
    scales = [
        (FAR * size, m / FAR),
        (FAR * size**4, (m / FAR) ** (ONE / 4)),
        (node("exp", 10 * size), node("log", m) / 10),
    ]
    named = partial(_beyond, goal, m, [FAR, *[_size(where, each) for each in thresholds]])
    if len(factors) > 1:
        yield from ((*named(reach), values) for reach, _ in scales)
        return
    at = {x.name: value for x, value in zip(statement.variables, values, strict=True)}
    margins = [each.term for each in facts_of(substitute(statement.body, at))]
    for margin, (reach, ceiling) in _outgrown(margins, factors[0], m, scales):
        # It fails even with a constant that grows with the point, and that has one variable.
        (made, current), widest = named(reach), replace_everywhere(margin, {factors[0]: ceiling})
        for term in (ceiling - factors[0], widest - margin):
            current = made.then(current, "have", term, NONNEGATIVE)
        yield made, made.then(current, "have", -widest, POSITIVE), values


def _beyond(goal: Goal, m: Term, lows: Sequence[Term], reach: Term) -> tuple[Plan, Goal]:
    where = goal.context
    facts = (*where.facts, *[Fact(m - low, NONNEGATIVE) for low in (reach, *lows)])
    at = ((m.name, node("ceil", node("add", reach, *lows))),)
    made, integers = Plan(goal), tuple(sorted(where.integers | m.free))
    return made, made.apply(goal, "instance", facts, integers, Fact(goal.term, POSITIVE), at)[0]


def _outgrown(
    margins: Sequence[Term], factor: Term, m: Term, scales: Sequence[tuple[Term, Term]]
) -> list[tuple[Term, tuple[Term, Term]]]:
    """The bounds that fail far out at a scale. If that is not seen, the slowest is the surest."""
    failing: list[tuple[Term, tuple[Term, Term]]] = []
    unknown = failing.copy()
    for margin, scale in product([each for each in margins if factor in subterms(each)], scales):
        widest = replace_everywhere(margin, {factor: scale[1]})
        signs = context().sign(context().simplify(substitute(widest, {m.name: FAR**5})))
        if signs == NEGATIVE:
            failing.append((margin, scale))
        elif signs & NEGATIVE:
            unknown.insert(0, (margin, scale))
    return failing + unknown

"""Functions that are defined in pieces: abs, max, powers, gamma and binomial."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from pacproofs.kernel.algebra import add, coefficient, exponent, factors, negate, subtract, summands
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Signs,
)
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Term, number, replace, variable
from pacproofs.numeric.columns import Samples
from pacproofs.prover.plans import Plan, plan, without
from pacproofs.prover.rationals import exact, simplest_inside
from pacproofs.prover.shapes import (
    facts_since,
    is_inequality,
    is_mixed,
    is_plain_bound,
    multiplier,
    parts_of,
    separate,
    weight,
)
from pacproofs.prover.workspace import Workspace

Question = tuple[Term, tuple[Signs, ...]]
"""A term, and the cases of its sign that tell the pieces apart."""


def _question(where: Context, part: Term) -> Question | None:
    """What the context leaves open about which piece of a function applies."""
    args = part.args
    questions: list[Question] = []
    if part.op in ("abs", "max"):
        questions = [(args[0] if part.op == "abs" else subtract(*args), (NONNEGATIVE, NEGATIVE))]
    elif part.op == "pow" and args[1].op != "number" and args[0] is not MINUS_ONE:
        bases = [exponent(factor)[0] for factor in factors(args[0])]
        asked = [args[1]] if where.sign(args[0]) == NULL else bases
        settled = where.sign(args[0]) in (POSITIVE, NEGATIVE)
        questions = [(term, (POSITIVE, NULL, NEGATIVE)) for term in asked if not settled]
    elif part.op == "gamma":
        questions = [(args[0], (POSITIVE, NONPOSITIVE))]
    elif part.op == "binomial":
        n, k = args
        questions = [(add(t, ONE), (POSITIVE, NONPOSITIVE)) for t in (n, k, subtract(n, k))]
    undecided = [q for q in questions if not any(where.shows(q[0], case) for case in q[1])]
    return undecided[0] if undecided else None


def _first_question(where: Context, term: Term) -> tuple[Term, Question] | None:
    """The smallest part that has a question, with that question."""
    for part in parts_of(term):
        for inner in parts_of(part.args[0]) if part.op in RANGE_BINDERS else ():
            if inner.op == "pow" and inner.args[1].op != "number":
                fixed = separate(inner.args[0], part.args[1].name)[0]
                question = _question(where, fixed ** inner.args[1]) if fixed.free else None
                if question and question[0].free.isdisjoint(part.args[1].free):
                    return inner, question
        if len(part.args) in (1, 2) and (question := _question(where, part)):
            return part, question
    return None


def resolve_in_goal(space: Workspace, goal: Goal) -> Iterator[Plan]:
    if found := _first_question(goal.context, goal.term):
        yield from _answers(space, goal, *found)


def _answers(space: Workspace, goal: Goal, part: Term, question: Question) -> Iterator[Plan]:
    """Prove the one case that the samples show, or else go through all the cases."""
    term, cases = question
    pull = multiplier(goal.term, part)
    if part.op in ("abs", "max") and pull is not ZERO and goal.context.shows(pull, NONPOSITIVE):
        # The term falls as the maximum grows, so it must do with either argument in its place.
        made = Plan(goal, committed=is_inequality(goal))
        for case in made.apply(goal, "cases", term, cases)[-len(cases) :]:
            made.forget(case, facts_since(goal, case))
        yield made
    elif part.op == "max" and is_inequality(goal) and goal.context.shows(pull, POSITIVE):
        yield from _either(space, goal, part)
    seen = space.signs(goal, term)
    if part.op in ("abs", "max"):
        likely = [] if is_mixed(seen) else [NONNEGATIVE if seen & POSITIVE else NONPOSITIVE]
    else:
        likely = [case for case in cases if case & seen & NONZERO]
        likely = likely if len(likely) == 1 and not space.samples(goal).certain(term) & NULL else []
    for signs in likely:
        made = Plan(goal)
        made.then(made.then(goal, "have", term, signs), "refresh")
        yield made
    for forgetful in (True, False) if part.op in ("abs", "max") else (False,):
        made = Plan(goal, int(bool(likely)), committed=not forgetful)
        forgot = False
        for case in made.apply(goal, "cases", term, cases)[-len(cases) :]:
            new = [fact for fact in facts_since(goal, case) if not is_plain_bound(fact)]
            wider = without(case, new)
            if forgetful and new and part in parts_of(goal.term) and space.is_plausible(wider):
                made.forget(case, new)
                forgot = True
            elif not case.is_evident():
                made.apply(case, "refresh")
        if forgot or not forgetful:
            yield made


def _either(space: Workspace, goal: Goal, maximum: Term) -> Iterator[Plan]:
    """The term grows with the maximum, so at each point it is enough that one argument will do."""
    samples, where = space.samples(goal), goal.context
    options = [where.simplify(replace(goal.term, maximum, arg)) for arg in maximum.args]
    options.sort(key=weight)

    def choose(made: Plan, case: Goal, option: Term) -> None:
        gap = made.lower(case, option, case.signs, NONNEGATIVE)[1]
        if maximum in parts_of(gap.term):
            made.apply(gap, "cases", subtract(*maximum.args), (NONNEGATIVE, NEGATIVE))

    for option in [option for option in options if not samples.certain(option) & NEGATIVE]:
        made = Plan(goal, -1)
        choose(made, goal, option)
        yield made
        return
    for name in sorted(goal.term.free):
        failing = [_where_negative(samples, name, option) for option in options]
        for above, below in ((0, 1), (1, 0)) if all(failing) else ():
            low, high = max(failing[above]), min(failing[below])
            if low < high:
                made, cut = Plan(goal, -1), number(simplest_inside(low, high))
                cases = made.split(goal, variable(name) - cut, POSITIVE)
                choose(made, cases[0], options[above])
                choose(made, cases[1], options[below])
                yield made
    made = Plan(goal)
    for case, option in zip(made.split(goal, options[0], goal.signs), options, strict=True):
        choose(made, case, option)
    yield made


def _where_negative(samples: Samples, name: str, term: Term) -> list[fmpq]:
    rows = zip(map(exact, samples.columns[name]), samples(term), strict=True)
    return [x for x, value in rows if value < 0 and x is not None]


def resolve_in_facts(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Simplify the facts again; then take their pieces apart, the plainest way first."""
    where = goal.context
    if any(where.simplify(fact.term) is not fact.term for fact in where.facts):
        made = plan(goal, 0, "refresh", committed=True)
        if made.steps:
            yield made
    for fact in where.facts:
        for size, part in map(coefficient, summands(fact.term)):
            if part.op in ("abs", "max") and size < 0 and fact.signs in (POSITIVE, NONNEGATIVE):
                # An upper bound on a maximum is one on each of its arguments.
                made, current = Plan(goal, committed=True), goal
                for arg in part.args if part.op == "max" else (*part.args, negate(*part.args)):
                    weaker = replace(fact.term, part, arg)
                    *_, proof, current = made.apply(current, "have", weaker, fact.signs)
                    if not proof.is_evident():
                        excess = made.apply(proof, "parts", *fact, NONNEGATIVE)[-1]
                        made.forget(excess, [fact])
                made.forget(current, [fact])
                yield made
                return
    for fact in where.facts:
        related = not fact.term.free.isdisjoint(goal.term.free) or not goal.signs
        if related and (found := _first_question(where, fact.term)):
            yield from _answers(space, goal, *found)
            return

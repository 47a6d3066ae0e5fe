"""The moves for independence, conditioning and bounded variables, and when to try them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial

from pacproofs.kernel.algebra import CACHE_SIZE, factors, mul, subtract, summands
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.signs import ANY_SIGN, NONNEGATIVE, POSITIVE, Fact
from pacproofs.kernel.terms import Refused, Term, fresh, node, subterms, variable
from pacproofs.prover.moves import (
    bounded,
    chernoff,
    conditioning,
    hoeffding,
    independence,
    intersections,
    sizes,
    tails,
    variances,
)
from pacproofs.prover.moves.interface import Deducer
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.moments import (
    at_its_rate,
    generating_functions,
    moment_of,
    sums_of_equal_means,
)
from pacproofs.prover.moves.surely import write_out_sums
from pacproofs.prover.moves.term_facts import stated
from pacproofs.prover.plans import Plan

DEEPEST = 5
"""How many means, each for the sake of the last, are shown to converge."""

_R, _S, _X = map(variable, "rsx")
_SIZES = [node("abs", each) for each in (_S, _X, _R, _S * _X + _R)]
_TRIANGLE = Law((), Fact(_SIZES[0] * _SIZES[1] + _SIZES[2] - _SIZES[3], NONNEGATIVE))

IDEAS: tuple[tuple[str, Method], ...] = (
    ("Independent", write_out_sums),
    ("Independent", tails.markov),
    ("Independent", chernoff.hoeffding_inequality),
    ("Independent", variances.variance_of_sum),
    ("Independent", variances.deviations),
    ("Independent", chernoff.moment_bounds),
    ("Independent", chernoff.exponentials),
    ("Independent", independence.products),
    ("Independent", intersections.independent_events),
    ("same_law", sums_of_equal_means),
    ("same_law", independence.equal_means),
    ("disintegrates", conditioning.take_out),
    ("disintegrates", conditioning.tower),
    ("or", bounded.two_point_means),
    ("exp", generating_functions),
    ("ForAll", hoeffding.hoeffding_lemma),
    ("ForAll", bounded.second_moments),
)
"""Each with an operation that the facts must have."""


def _by_hypothesis(lesson: Lesson) -> None:
    """Once a mean is shown to have a value, so has each that simplifies to the same."""
    simplify, mean = lesson.where.simplify, lesson.goal.term.args[0]
    for said in stated(lesson, "convergent", mean):
        if simplify(said.proposition.args[0]) is simplify(mean):
            said.learn(lesson)
            lesson.apply("cases", said.proposition.args[0], (ANY_SIGN,))
            return


def _by_swapping(lesson: Lesson) -> None:
    """The mean of a finite sum converges if those of its terms do."""
    outcome, body = bounded.opened_mean(lesson, lesson.goal.term.args[0])
    require(body.op == "Sum", "it is no sum")
    mean = node("Mean", body.args[0], outcome, lesson.goal.term.args[0].args[2])
    lesson.apply("swap", node("Sum", mean, *body.args[1:]))


def _by_scaling(lesson: Lesson) -> None:
    """The mean of s X + r converges if that of X does."""
    mean = lesson.goal.term.args[0]
    outcome, body = bounded.opened_mean(lesson, mean)
    random = [part for part in summands(body) if outcome.name in part.free]
    require(len(random) == 1, "it has not one random part")
    core = mul(*[each for each in factors(random[0]) if outcome.name in each.free])
    require(core is not body, "there is nothing to take out")
    scale = mul(*[each for each in factors(random[0]) if outcome.name not in each.free])
    offset = subtract(body, random[0])
    majorants = ((node("abs", scale), node("Mean", core, outcome, mean.args[2])),)
    method = partial(_TRIANGLE.settle, s=scale, x=core, r=offset)
    bounded.dominate(lesson, majorants, node("abs", offset), outcome, method)


def _by_generating_function(lesson: Lesson) -> None:
    at_its_rate(lesson, lesson.goal.term.args[0])


def _by_independence(lesson: Lesson) -> None:
    independence.factorise(lesson, lesson.goal.term.args[0])


def _by_equal_laws(lesson: Lesson) -> None:
    mean = lesson.where.simplify(lesson.goal.term.args[0])
    moment_of(lesson, mean).learn(lesson)


CONVERGENCE: tuple[Method, ...] = (
    *(_by_hypothesis, _by_equal_laws, _by_swapping, _by_scaling, _by_independence),
    *(_by_generating_function, conditioning.converges, sizes.converges),
)


def _at_any_value(lesson: Lesson) -> None:
    lesson.close("introduce", fresh("x", lesson.goal.variables).name)


class Integrability:
    """A deducer that first tries these reasons for a mean to converge. The moves make many."""

    def __init__(self, deducer: Deducer) -> None:
        self._deducer = deducer
        self._proofs: dict[Goal, Proof | None] = {}
        self._depth = 0

    def converges(self, goal: Goal) -> Proof | None:
        is_mean = goal.term.op == "convergent" and goal.term.args[0].op == "Mean"
        if is_mean and goal.signs & POSITIVE and goal not in self._proofs and self._depth < DEEPEST:
            self._proofs[goal] = None
            self._depth += 1
            lessons = (Lesson(self, goal).after(method) for method in CONVERGENCE)
            done = next((each for each in lessons if each.is_done), None)
            self._depth -= 1
            if done:
                done.plan.open_goals()
                self._proofs[goal] = done.plan.finish({})
        return self._proofs.get(goal)

    def prove(self, goal: Goal) -> Proof | None:
        if goal.term.op == "ForAll" and goal.signs == POSITIVE:
            with suppress(Refused):
                return Lesson(self, goal).proof(goal, _at_any_value)
        return self.converges(goal) or self._deducer.prove(goal)

    def is_spent(self) -> bool:
        return self._deducer.is_spent()

    def is_plausible(self, goal: Goal) -> bool:
        return self._deducer.is_plausible(goal)

    def written_arrays(self) -> list[Term]:
        return self._deducer.written_arrays()

    def charge(self, units: int) -> None:
        self._deducer.charge(units)


@lru_cache(CACHE_SIZE)
def _operations(term: Term) -> frozenset[str]:
    return frozenset(part.op for part in subterms(term, under_binders=True))


def by_chance(deducer: Deducer, goal: Goal) -> Iterator[Plan]:
    said = frozenset[str]().union(*[_operations(fact.term) for fact in goal.context.facts])
    start = Lesson(integrability := Integrability(deducer), goal)
    if goal.term.op == "convergent":
        if proof := integrability.converges(goal):
            start.plan.known[goal] = proof
            yield start.plan
        return
    for operation, idea in IDEAS if "Mean" in _operations(goal.term) else ():
        if operation in said and (lesson := start.after(idea)).is_ahead_of(start):
            yield lesson.plan

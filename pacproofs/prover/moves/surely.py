"""A random quantity that surely equals a formula is written out under a mean."""

from __future__ import annotations

from functools import partial

from pacproofs.kernel.goals import require
from pacproofs.kernel.signs import POSITIVE
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Term, node, replace_everywhere, subterms
from pacproofs.prover.moves.bounded import compare_means, dominate, opened_mean
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import binders, calls
from pacproofs.prover.moves.term_facts import Said, said_of


def write_out_sums(lesson: Lesson) -> None:
    """For a name that stands for a sum, such as a sample mean."""
    for mean in binders([lesson.goal.term], ("Mean",)):
        with lesson.trying():
            _write_out(lesson, mean)


def _write_out(lesson: Lesson, mean: Term) -> None:
    outcome, body = opened_mean(lesson, mean)
    found = [
        (part, formula, said)
        for part in calls(body)
        if outcome in part.args and part.free <= body.free
        for said in said_of(lesson, part)
        for name, formula in _both_ways(said)
        if lesson.where.simplify(name) is part and _is_sum(formula, part)
    ]
    require(found and body.sort.is_scalar, "nothing in it is defined")
    part, formula, said = found[0]
    written = node("Mean", replace_everywhere(body, {part: formula}), outcome, mean.args[2])

    def pointwise(inner: Lesson) -> None:
        said.learn(inner)
        inner.apply("rewrite", part, formula)

    converges = partial(
        dominate, majorants=((ONE, mean),), level=ZERO, outcome=outcome, by=pointwise
    )
    lesson.have(node("convergent", written), POSITIVE, converges)
    multiples = ((ONE, mean), (MINUS_ONE, written))
    lesson.apply(
        "rewrite", mean, written, by=partial(compare_means, multiples, ZERO, outcome, pointwise)
    )


def _both_ways(said: Said) -> list[tuple[Term, ...]]:
    sides = said.proposition.args
    return [sides, sides[::-1]] if said.proposition.op == "eq" else []


def _is_sum(formula: Term, name: Term) -> bool:
    is_circular = any(each.name == name.name for each in calls(formula))
    return not is_circular and any(part.op == "Sum" for part in subterms(formula))

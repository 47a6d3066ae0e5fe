"""What the general facts of a goal say of one term."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from pacproofs.kernel.binders import body_at
from pacproofs.kernel.propositions import conjuncts
from pacproofs.kernel.terms import ZERO, Term, fresh, substitute
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.patterns import values_for
from pacproofs.prover.moves.scope import calls, true_propositions

MOST_CHOICES = 3


class Said(NamedTuple):
    """A proposition that holds, once each of some general facts is specialised in turn."""

    proposition: Term
    steps: tuple[tuple[Term, Term], ...]

    def learn(self, lesson: Lesson) -> None:
        for statement, value in self.steps:
            lesson.apply("specialise", statement, (value,))


def said_of(lesson: Lesson, *terms: Term, otherwise: Term = ZERO) -> Iterator[Said]:
    """The instances in which the functions have the arguments that they have in the terms.

    A number that is no such argument takes the value `otherwise`.
    """
    names = {each.name for term in terms for each in calls(term)}
    known = lesson.goal.variables.union(*[term.free for term in terms])
    for statement in true_propositions(lesson.where, "ForAll"):
        if not names.isdisjoint(each.name for each in calls(statement)):
            lesson.deducer.charge(statement.size // 4)
            yield from _instances(lesson, Said(statement, ()), terms, known, otherwise)


def stated(lesson: Lesson, op: str, *terms: Term) -> Iterator[Said]:
    """The propositions of one kind that are facts, and then those that are said of the terms."""
    yield from (Said(each, ()) for each in true_propositions(lesson.where, op))
    yield from (said for said in said_of(lesson, *terms) if said.proposition.op == op)


def _instances(
    lesson: Lesson, general: Said, terms: tuple[Term, ...], known: frozenset[str], otherwise: Term
) -> Iterator[Said]:
    statement = general.proposition
    if statement.op != "ForAll":
        yield general
        return
    unknown = fresh("x", known | statement.free, statement.args[1].sort)
    body = body_at(statement, unknown)
    values = values_for(lesson.where, unknown, body, terms, known)
    if unknown.sort.is_scalar and all(unknown.name not in each.free for each in calls(body)):
        values = [otherwise]
    for value, part in product(islice(values, MOST_CHOICES), conjuncts(body)):
        steps = (*general.steps, (statement, value))
        narrower = Said(substitute(part, {unknown.name: value}), steps)
        yield from _instances(lesson, narrower, terms, known, otherwise)

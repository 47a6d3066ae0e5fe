"""General facts, at the arrays and outcomes that occur, so that Gram arguments can use them."""

from __future__ import annotations

from itertools import permutations, product

from pacproofs.kernel.terms import Term, substitute
from pacproofs.prover.moves.general_facts import opened
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.patterns import values_for
from pacproofs.prover.moves.scope import calls, nearby_terms, true_propositions

MOST_INSTANCES = 2


def array_instances(lesson: Lesson) -> None:
    """Only instances that bring no new value of a function, and only for the goal's functions."""
    where, known, terms = lesson.where, lesson.goal.variables, nearby_terms(lesson.goal)
    present = {each for term in terms for each in calls(term)}
    names = {each.name for each in calls(terms[0])}
    for statement in true_propositions(where, "ForAll") if names else ():
        unknowns, facts = opened(statement, known)
        if len(facts) != 1 or any(each.sort.is_scalar for each in unknowns):
            continue
        term, signs = facts[0]
        points = values_for(where, unknowns[0], term, terms, known)
        if names.isdisjoint(each.name for each in calls(term)):
            continue
        choices = list(permutations(points, len(unknowns)))
        if len(unknowns) == 2 and all(unknowns[1].name not in each.free for each in calls(term)):
            choices = list(product(points, _in_sets(lesson, unknowns[1])))
        for values in choices[:MOST_INSTANCES]:
            with lesson.trying():
                at = {x.name: value for x, value in zip(unknowns, values, strict=True)}
                instance = where.simplify(substitute(term, at))
                if present.issuperset(calls(instance)) and not lesson.knows(instance, signs):
                    lesson.apply("specialise", statement, values)


def _in_sets(lesson: Lesson, unknown: Term) -> list[Term]:
    """What is no argument of a function may be any known member of a set, as for a projection."""
    members = [each.args[0] for each in true_propositions(lesson.where, "member")]
    return [each for each in members if each.sort == unknown.sort]

"""Two sides of one shape: go down through the sums, means and suprema that they share.

No other idea is tried on the way, so the depth of the shape costs the search nothing.
"""

from __future__ import annotations

from functools import partial
from itertools import combinations, islice

from pacproofs.kernel.algebra import subtract
from pacproofs.kernel.binders import body_at, canonical, guard_at
from pacproofs.kernel.goals import require
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL, Fact
from pacproofs.kernel.terms import ZERO, Term, fresh, replace_everywhere, subterms
from pacproofs.prover.moves.families import BinderFamily
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import quotient
from pacproofs.prover.moves.scope import MEASURES, atoms, binders, slope, symbols
from pacproofs.prover.moves.termwise_comparison import levelled, tangent

MOST_PAIRS = 4


def twins(term: Term) -> list[tuple[Term, Term]]:
    """The pairs of binders of one kind over one domain. Among several, they share a symbol."""
    found = [b for b in binders([term], (*MEASURES, "Sup")) if b.opaque and b.sort.is_scalar]
    return [
        (first, second)
        for first, second in combinations(found, 2)
        if _share_domain(first, second) and (len(found) == 2 or symbols(first) & symbols(second))
    ]


def _share_domain(first: Term, second: Term) -> bool:
    if (first.op, first.args[1].sort) != (second.op, second.args[1].sort):
        return False
    index = fresh("i", first.free | second.free, first.args[1].sort)
    return canonical(guard_at(first, index)) is canonical(guard_at(second, index))


def descend(lesson: Lesson) -> None:
    """What is left at the bottom goes to the search."""
    start = lesson.goal
    if lesson.is_done or start.signs not in (NULL, NONNEGATIVE) or lesson.deducer.is_spent():
        return
    pairs = twins(start.term)
    if not pairs:
        equal_arguments(lesson)
        return
    alike = list(dict.fromkeys(each for pair in pairs for each in pair))
    alike = [each for each in alike if _share_domain(each, pairs[0][0])]
    if _is_linear(lesson, alike):
        (_through_suprema if alike[0].op == "Sup" else _through_measures)(lesson, alike)
    else:
        _under_functions(lesson, pairs)


def _is_linear(lesson: Lesson, alike: list[Term]) -> bool:
    """Whether the goal is linear in these, and has no other pair."""
    term = lesson.goal.term
    if any(first not in alike for first, _ in twins(term)) or not set(alike) <= set(atoms(term)):
        return False
    with lesson.trying():
        return all(set(alike).isdisjoint(atoms(slope(lesson.where, term, b))) for b in alike)
    return False


def _through_measures(lesson: Lesson, alike: list[Term]) -> None:
    family, signs = BinderFamily(lesson, alike), lesson.goal.signs
    for weights in islice(levelled(family, tangent(family, lesson.goal.term), signs), 1):
        family.learn(lesson, weights, signs, descend)


def _through_suprema(lesson: Lesson, alike: list[Term]) -> None:
    term = lesson.goal.term
    if lesson.goal.signs == NULL:
        for side in (term, -term):
            lesson.have(side, NONNEGATIVE, partial(_through_suprema, alike=alike))
        lesson.have(term, NONPOSITIVE)
        return
    rates = {each: slope(lesson.where, term, each) for each in alike}
    lower = [each for each in alike if lesson.where.shows(rates[each], NEGATIVE)]
    require(len(lower) == 1, "one supremum is to be bounded by the others")
    (least,), index = lower, fresh("i", lesson.goal.variables, alike[0].args[1].sort)
    bound = factored(lesson.where, subtract(least, quotient(lesson.where, term, rates[least])))
    others = {each: body_at(each, index) for each in alike if each is not least}

    def at_the_index(inner: Lesson) -> None:
        pointwise = replace_everywhere(bound, others) - body_at(least, index)
        inner.have(pointwise, NONNEGATIVE, descend)
        for each in others:
            inner.apply("member", each, index, fresh("k", inner.goal.variables).name)

    lesson.apply("least", least, bound, index.name, by=at_the_index)


def _under_functions(lesson: Lesson, pairs: list[tuple[Term, Term]]) -> None:
    """Make twins equal, or compare them if that would be enough."""
    for first, second in pairs[:MOST_PAIRS]:
        if not {first, second} <= set(binders([lesson.goal.term], (first.op,))):
            continue
        same = lesson.where.simplify(replace_everywhere(lesson.goal.term, {first: second}))
        if factored(lesson.where, same) is not ZERO and symbols(first) != symbols(second):
            continue
        gaps = [first - second, second - first] if lesson.goal.signs != NULL else []
        enough = (gap for gap in gaps if lesson.would_suffice(Fact(gap, NONNEGATIVE)))
        with lesson.trying():
            if gap := next(enough, None):
                lesson.have(gap, NONNEGATIVE, descend)
                return
            lesson.replace(first, second, descend)


def equal_arguments(lesson: Lesson) -> None:
    """Spell alike the arguments of one function that have the same normal form."""
    parts = [part for part in subterms(lesson.goal.term) if part.op in ("call", "abs", "le")]
    for first, second in combinations(parts[: 3 * MOST_PAIRS], 2):
        if (first.op, first.name) != (second.op, second.name):
            continue
        for old, new in zip(first.args, second.args, strict=False):
            if old is not new and old.sort.is_scalar and symbols(old) == symbols(new):
                lesson.deducer.charge((old.size + new.size) // 2)
                if factored(lesson.where, subtract(old, new)) is ZERO:
                    lesson.replace(old, new)

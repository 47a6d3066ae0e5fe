"""Rules about means, sums of any kind, and suprema.

Every function is taken to be measurable. A sum over a range is the sum over the integers in it.
"""

from __future__ import annotations

from pacproofs.kernel.binders import body_at, canonical, guard_at, is_improper
from pacproofs.kernel.goals import Goal, goal, holding, inside, require
from pacproofs.kernel.signs import NONNEGATIVE, NONZERO, NULL, POSITIVE, Fact, Signs
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ONE, ZERO, Term, node, variable

Multiples = tuple[tuple[Term, Term], ...]
"""Pairs of a factor and a binder. If they are arrays, the multiple is their inner product."""

_SUMS = ("Sum", "SumOver")


def _times(factor: Term, value: Term) -> Term:
    return node("inner", factor, value) if value.sort.is_array else factor * value


def _new_index(old: Goal, name: str, binder: Term, *others: Term) -> Term:
    taken = old.variables.union(binder.free, *[term.free for term in others])
    require(name not in taken, "the index is not new")
    return variable(name, binder.args[1].sort)


def _share_domain(first: Term, binder: Term, index: Term) -> bool:
    if (first.op, first.args[1].sort) != (binder.op, binder.args[1].sort):
        return False
    return canonical(guard_at(first, index)) is canonical(guard_at(binder, index))


def _learn(old: Goal, fact: Fact) -> Goal:
    return goal(old.context.assuming(fact), old.term, old.signs)


def termwise(old: Goal, multiples: Multiples, level: Term, index: str, signs: Signs) -> list[Goal]:
    """If a combination of the bodies has a sign at each index, so has that of the binders.

    The binders have values. They are means for one distribution, to which a constant `level` may
    be added; or they are sums, with no level and no strict sign. A sum has the term 0 outside its
    domain, so the domains may differ if it is always decided what lies in them.
    """
    require(multiples and signs & NONZERO != NONZERO, "the comparison must have one direction")
    binders, terms = [binder for _, binder in multiples], [t for pair in multiples for t in pair]
    first = binders[0]
    require(all(b.op in (_SUMS if first.op in _SUMS else ("Mean",)) for b in binders), "no measure")
    x = _new_index(old, index, first, level, *terms)
    shared = all(_share_domain(first, binder, x) for binder in binders)
    if first.op == "Mean":
        require(shared, "the distributions differ")
    else:
        _check_sums(binders, level, signs)
    goals, total, pointwise = old.defined(level, *terms), level, level
    for factor, binder in multiples:
        term = _times(factor, body_at(binder, x))
        if not shared:
            goals += old.defined(guard_at(binder, x))
            term = node("piecewise", guard_at(binder, x), term, ZERO)
        total, pointwise = total + _times(factor, binder), pointwise + term
    where = inside(old.context, first, x) if shared else old.context
    return [*goals, goal(where, pointwise, signs), _learn(old, Fact(total, signs))]


def _check_sums(sums: list[Term], level: Term, signs: Signs) -> None:
    """Series are compared by their partial sums, which have to start somewhere."""
    require(level is ZERO and signs & NULL, "a sum may have any number of terms, or none")
    require(len({each.args[1].sort for each in sums}) == 1, "the indices are of different sorts")
    for each in sums:
        require(each.op != "Sum" or not infinite(each.args[2]), "a series has no first term")


def dominated(old: Goal, majorants: Multiples, level: Term, index: str) -> list[Goal]:
    """Show that a mean, a sum over a set or a supremum converges, by others on the same domain.

    Those have values. The absolute value of the body is at most a combination of theirs, plus a
    `level` if it is a mean. The body of a supremum exceeds that of one other by at most the level.
    """
    require(old.term.op == "convergent" and old.signs & POSITIVE, "the goal is not to converge")
    binder, terms = old.term.args[0], [term for pair in majorants for term in pair]
    require(binder.op in ("Mean", "SumOver", "Sup"), "it is no mean, sum over a set or supremum")
    x = _new_index(old, index, binder, level, *terms)
    require(all(_share_domain(binder, other, x) for _, other in majorants), "the domains differ")
    require(binder.op != "SumOver" or level is ZERO, "a constant may have an infinite sum")
    if binder.op == "Sup":
        require(len(majorants) == 1 and majorants[0][0] is ONE, "one supremum is the majorant")
        room = level + body_at(majorants[0][1], x) - body_at(binder, x)
    else:
        room = level - _size(body_at(binder, x))
        for factor, other in majorants:
            room += factor * _size(body_at(other, x))
    pointwise = goal(inside(old.context, binder, x), room, NONNEGATIVE)
    return [*old.defined(level, *terms), pointwise]


def _size(value: Term) -> Term:
    return node("norm" if value.sort.is_array else "abs", value)


def member(old: Goal, binder: Term, at: Term, index: str) -> list[Goal]:
    """Learn that one term is at most a supremum, or a sum with no negative term.

    The binder has a value, and `at` is a value in its domain.
    """
    require(binder.op in (*_SUMS, "Sup"), "it is no sum or supremum")
    require(at.sort.widest == binder.args[1].sort, "the value is of another sort")
    goals = old.defined(binder, at) + holding(old.context, guard_at(binder, at))
    if binder.op != "Sup":
        x = _new_index(old, index, binder)
        goals.append(goal(inside(old.context, binder, x), body_at(binder, x), NONNEGATIVE))
    return [*goals, _learn(old, Fact(binder - body_at(binder, at), NONNEGATIVE))]


def least(old: Goal, supremum: Term, bound: Term, index: str) -> list[Goal]:
    """Learn that a supremum is at most a bound on its body. Both have values."""
    require(supremum.op == "Sup", "it is no supremum")
    x = _new_index(old, index, supremum, bound)
    pointwise = goal(inside(old.context, supremum, x), bound - body_at(supremum, x), NONNEGATIVE)
    fact = Fact(bound - supremum, NONNEGATIVE)
    return [*old.defined(supremum, bound), pointwise, _learn(old, fact)]


def swap(old: Goal, outer: Term) -> list[Goal]:
    """Learn that a sum of finitely many terms changes places with a mean or a sum directly in it.

    Neither domain depends on the other index, and the inner one has a value. The sum has a value,
    and is over a bounded range or over a set whose members can be counted.
    """
    require(outer.op in _SUMS and not is_improper(outer), "it is no finite sum")
    inner, x = outer.args[:2]
    require(inner.op in (*_SUMS, "Mean") and outer.sort.is_scalar, "nothing is to be swapped")
    body, y = inner.args[:2]
    empty_inner = node(inner.op, ZERO, *inner.args[1:])
    count = node(outer.op, ONE, *outer.args[1:])
    require(x.name != y.name, "the indices have one name")
    require(x.name not in empty_inner.free and y.name not in count.free, "a domain varies")
    swapped = node(inner.op, node(outer.op, body, *outer.args[1:]), *inner.args[1:])
    ends = [] if inner.op == "SumOver" else [end for end in inner.args[2:] if not infinite(end)]
    goals = old.defined(outer, count, *ends)
    if inner.op == "Sum":
        goals += [each for end in ends for each in holding(old.context, node("whole", end))]
        require(
            infinite(inner.args[2]) <= 0 <= infinite(inner.args[3]), "an end is on the wrong side"
        )
    return [*goals, _learn(old, Fact(outer - swapped, NULL))]

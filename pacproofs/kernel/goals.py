"""Goals, and the goals that make a term defined."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.calculus import moving_end, smoothness
from pacproofs.kernel.contexts import FALSE, Context, context
from pacproofs.kernel.definedness import is_limit_of_numbers, requirements
from pacproofs.kernel.operations import BINDERS, OPERATIONS, RANGE_BINDERS
from pacproofs.kernel.propositions import conjuncts, facts_of
from pacproofs.kernel.signs import ANY_SIGN, NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE, Fact, Signs
from pacproofs.kernel.syntax import fractional_part, infinite
from pacproofs.kernel.terms import Refused, Term, fresh, substitute, subterms


class Goal(NamedTuple):
    """At each point of the context where the term has a value, its sign is one of these.

    That the term has a value is no part of a goal. It is proved apart, by the goals of `defined`.
    """

    context: Context
    term: Term
    signs: Signs

    @property
    def variables(self) -> frozenset[str]:
        return self.context.variables | self.term.free

    def is_evident(self) -> bool:
        return FALSE in self.context.facts or self.context.shows(self.term, self.signs)

    def defined(self, *terms: Term) -> list[Goal]:
        """Goals that give these terms values wherever the goal's own term has one."""
        new = [term for term in terms if term.args or term.op == "oo"]
        return defined(self.context, *new, known=set(subterms(self.term))) if new else []


def goal(where: Context, term: Term, signs: Signs) -> Goal:
    return Goal(where, where.simplify(term), signs)


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Refused(reason)


def defined(where: Context, *terms: Term, known: Container[Term] = ()) -> list[Goal]:
    """Goals that give the terms values, at the points where the `known` terms have values."""
    seen: set[Term] = set()

    def visit(term: Term) -> Iterator[Goal]:
        require(not infinite(term), "oo can only be the end of a range")
        if term in seen or term in known or term in where.defined:
            return
        seen.add(term)
        if term.op not in RANGE_BINDERS:
            for arg in term.args[OPERATIONS[term.op].needed]:
                yield from visit(arg)
        elif not is_limit_of_numbers(term):
            for end in (end for end in term.args[2:] if not infinite(end)):
                yield from visit(end)
                if term.op != "Integral":
                    yield goal(where, fractional_part(end), NULL)
        yield from _defined_inside(where, term)
        for fact, given in requirements(term):
            yield _conditional(where, fact, given)

    return [each for term in terms for each in visit(term)]


def _defined_inside(where: Context, term: Term) -> list[Goal]:
    """The goals for the parts that need a value only on a domain of their own."""
    if term.op == "piecewise":
        condition, *branches = term.args
        cases = [where.assuming(Fact(condition, signs)) for signs in (POSITIVE, NONPOSITIVE)]
        return [each for pair in zip(cases, branches, strict=True) for each in defined(*pair)]
    if term.op not in BINDERS or OPERATIONS[term.op].total or is_limit_of_numbers(term):
        return []
    index = fresh("j", where.variables | term.free, term.args[1].sort)
    return defined(inside(where, term, index), body_at(term, index))


def _conditional(where: Context, fact: Fact, given: tuple[Fact, ...]) -> Goal:
    plain = goal(where, *fact)
    if not given or plain.is_evident():
        return plain
    for term, signs in given:
        if (denial := goal(where, term, ANY_SIGN - signs)).is_evident():
            return denial
    return goal(where.assuming(*given), *fact)


def smooth(where: Context, term: Term, name: str) -> list[Goal]:
    """Goals that make a simplified term smooth in a variable, if its other parts have values."""
    names = frozenset([name])
    goals = [goal(where, *fact) for fact in smoothness(term, names)]
    for part in subterms(term):
        if part.op == "Integral" and name in part.free:
            body, index = part.args[:2]
            goals += defined(where, substitute(body, {index.name: moving_end(part, names)}))
    return goals


def with_facts(where: Context, facts: Iterable[Fact]) -> Context:
    """A fact holds only where it has a value. Simplification would forget that, so it is added."""
    for fact in facts:
        for part in sorted(subterms(fact.term), key=lambda term: term.order):
            skipped = is_limit_of_numbers(part) or infinite(part)
            for need, given in [] if skipped else requirements(part):
                if not given and not goal(where, *need).is_evident():
                    where = where.assuming(need)
        where = where.assuming(fact)
    return where


def supposing(where: Context, proposition: Term) -> Context:
    """A context that has all the points of this one at which the proposition holds."""
    parts = conjuncts(proposition)
    wholes = [part for part in parts if part.op == "whole" and part.args[0].op == "variable"]
    where = context(where.facts, where.integers.union(*[part.free for part in wholes]))
    return with_facts(where, [fact for p in parts if p not in wholes for fact in facts_of(p)])


def holding(where: Context, proposition: Term, known: Container[Term] = ()) -> list[Goal]:
    """Goals that make a proposition hold. Each conjunct may rely on those before it."""
    goals = []
    for part in conjuncts(proposition):
        (fact,) = facts_of(part)
        goals += [*defined(where, fact.term, known=known), goal(where, *fact)]
        if not goals[-1].is_evident():
            where = supposing(where, part)
    return goals


def inside(where: Context, binder: Term, index: Term) -> Context:
    """The context with a new variable in the domain of a binder."""
    if binder.op in ("Sum", "Product"):
        return between(where, index, *binder.args[2:], integer=True)
    return supposing(where, guard_at(binder, index))


def between(
    where: Context, index: Term, low: Term, high: Term, *, integer: bool, signs: Signs = NONNEGATIVE
) -> Context:
    """The context with a new variable between two ends; strictly, if `signs` is POSITIVE."""
    require(infinite(low) <= 0 <= infinite(high), "an infinite end is on the wrong side")
    wider = context(where.facts, where.integers | {index.name}) if integer else where
    gaps = [index - low] * (not infinite(low)) + [high - index] * (not infinite(high))
    return wider.assuming(*[Fact(gap, signs) for gap in gaps])


def strictly_between(where: Context, index: Term, low: Term, high: Term) -> Context:
    return between(where, index, low, high, integer=False, signs=POSITIVE)

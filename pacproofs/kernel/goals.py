"""Goals, and the goals that make a term defined."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple

from pacproofs.kernel.calculus import moving_end, smoothness
from pacproofs.kernel.contexts import FALSE, Context, context
from pacproofs.kernel.definedness import is_improper, requirements
from pacproofs.kernel.signs import ANY_SIGN, NONNEGATIVE, NULL, POSITIVE, Fact, Signs
from pacproofs.kernel.syntax import fractional_part, infinite
from pacproofs.kernel.terms import BINDERS, Refused, Term, fresh, substitute, subterms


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
        new = [term for term in terms if term.args or term.op in ("oo", "call")]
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
        if term in seen or term in known or term in where.defined or term.op == "finite":
            return
        seen.add(term)
        if term.op not in BINDERS:
            for arg in term.args:
                yield from visit(arg)
        elif not is_improper(term):
            for end in term.args[2:]:
                yield from visit(end)
                yield goal(where, fractional_part(end), NULL)
            body, index, low, high = opened(term, where)
            yield from defined(between(where, index, low, high, integer=True), body)
        for fact, given in requirements(term):
            yield _conditional(where, fact, given)

    return [each for term in terms for each in visit(term)]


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


def opened(binder: Term, where: Context) -> tuple[Term, Term, Term, Term]:
    """The arguments of a binder, with an index that nothing else speaks of."""
    body, index, low, high = binder.args
    new = fresh("j", where.variables | binder.free)
    return substitute(body, {index.name: new}), new, low, high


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

"""Rules about facts and variables."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import or_

from pacproofs.kernel.axioms import AXIOMS
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.contexts import Context, context
from pacproofs.kernel.goals import Goal, goal, require, supposing
from pacproofs.kernel.propositions import as_fact
from pacproofs.kernel.signs import ANY_SIGN, NONNEGATIVE, NULL, POSITIVE, Fact, Signs, within
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.syntax import fractional_part
from pacproofs.kernel.terms import Term, replace, replace_everywhere, substitute, variable


def context_of(facts: Iterable[Fact], integers: frozenset[str]) -> Context:
    """Small facts go first, since their signs help to simplify the large ones."""
    return context((), integers).assuming(*sorted(facts, key=lambda fact: fact.term.size))


def cases(old: Goal, term: Term, options: tuple[Signs, ...]) -> list[Goal]:
    """Split on the sign of a term. It must have a value, and the cases must cover every sign."""
    require(reduce(or_, options, 0) == ANY_SIGN, "the cases do not cover every sign")
    splits = [old.context.assuming(Fact(term, signs)) for signs in options]
    return [*old.defined(term), *[goal(case, old.term, old.signs) for case in splits]]


def have(old: Goal, term: Term, signs: Signs) -> list[Goal]:
    """Prove a fact, and then use it. Its term must have a value."""
    richer = old.context.assuming(Fact(term, signs))
    return [*old.defined(term), goal(old.context, term, signs), goal(richer, old.term, old.signs)]


def forget(old: Goal, dropped: tuple[Fact, ...], relaxed: tuple[str, ...]) -> list[Goal]:
    """Drop some facts, and let some integer variables be real."""
    kept = [fact for fact in old.context.facts if fact not in dropped]
    return [Goal(context(kept, old.context.integers.difference(relaxed)), old.term, old.signs)]


def refresh(old: Goal) -> list[Goal]:
    """Simplify each fact by what all of them show."""
    facts = [Fact(old.context.simplify(term), signs) for term, signs in old.context.facts]
    return [goal(context_of(facts, old.context.integers), old.term, old.signs)]


def name(old: Goal, term: Term, new: str) -> list[Goal]:
    """Call a term that has a value by a new name. For floor(u), that is an integer in (u-1, u]."""
    require(new not in old.variables | term.free, "the name is taken")
    x = variable(new)
    facts = [Fact(replace(fact.term, term, x), fact.signs) for fact in old.context.facts]
    if term.op == "floor":
        facts += [Fact(term.args[0] - x, NONNEGATIVE), Fact(x + 1 - term.args[0], POSITIVE)]
    else:
        facts.append(Fact(x - term, NULL))
    whole = old.context.is_integer(old.context.simplify(term))
    where = context_of(facts, old.context.integers | x.free if whole else old.context.integers)
    return [*old.defined(term), goal(where, replace(old.term, term, x), old.signs)]


def eliminate(old: Goal, x: str, value: Term) -> list[Goal]:
    """Replace a variable everywhere by a term that has a value, and is equal to it."""
    facts = [Fact(substitute(term, {x: value}), signs) for term, signs in old.context.facts]
    where = context_of(facts, old.context.integers - {x})
    return [
        *old.defined(value),
        goal(old.context, variable(x) - value, NULL),
        goal(where, substitute(old.term, {x: value}), old.signs),
    ]


def instance(
    old: Goal,
    facts: tuple[Fact, ...],
    integers: tuple[str, ...],
    general: Fact,
    values: tuple[tuple[str, Term], ...],
) -> list[Goal]:
    """Prove a general statement, of which the goal is the case at these values.

    The values must exist, be integers where the statement says so, and meet all its facts; and
    the statement's term must have a value there.
    """
    require(within(general.signs, old.signs), "the general statement is too weak")
    at = dict(values)
    met = [Fact(substitute(term, at), signs) for term, signs in facts]
    met += [Fact(fractional_part(at.get(x, variable(x))), NULL) for x in integers]
    case = substitute(general.term, at)
    return [
        goal(context_of(facts, frozenset(integers)), *general),
        *old.defined(*at.values(), *[fact.term for fact in met], case),
        *[goal(old.context, *fact) for fact in met],
        goal(old.context, old.term - case, NULL),
    ]


def rewrite(old: Goal, left: Term, right: Term) -> list[Goal]:
    """Put `right` for `left` in the goal's term, at any depth. Both have values, and are equal."""
    equation = as_fact(Relation(left, "==", right))
    rewritten = replace_everywhere(old.term, {left: right})
    return [
        *old.defined(left, right),
        goal(old.context, *equation),
        goal(old.context, rewritten, old.signs),
    ]


def abstract(old: Goal, names: tuple[tuple[Term, str], ...]) -> list[Goal]:
    """Put a new variable for each of some numbers, in the term and in the facts.

    They must have values. All that is kept of one is its sign, and whether it is an integer or a
    proposition.
    """
    where, images = old.context, {term: variable(new) for term, new in names}
    news = {new for _, new in names}
    require(len(news) == len(images) == len(names), "a name or a term is listed twice")
    require(news.isdisjoint(old.variables.union(*[t.free for t in images])), "a name is taken")
    require(all(term.sort.is_scalar for term in images), "only a number can be abstracted")
    facts = [Fact(replace_everywhere(term, images), signs) for term, signs in where.facts]
    integers = where.integers
    for term, x in images.items():
        value = where.simplify(term)
        if not within(ANY_SIGN, where.sign(value)):
            facts.append(Fact(x, where.sign(value)))
        if term.sort == PROPOSITION:
            facts.append(Fact(1 - x, NONNEGATIVE))
        if where.is_integer(value):
            integers |= x.free
    general = goal(context_of(facts, integers), replace_everywhere(old.term, images), old.signs)
    return [*old.defined(*images), general]


def axiom(old: Goal, name: str, terms: tuple[Term, ...]) -> list[Goal]:
    """Learn an instance of an axiom, which checks the form of the terms that it is about."""
    require(name in AXIOMS, "there is no such axiom")
    return [goal(supposing(old.context, AXIOMS[name](*terms)), old.term, old.signs)]

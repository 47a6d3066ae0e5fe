"""Independence, conditioning and the named laws, for random quantities.

A sigma-algebra is given by its conditional distribution, which is a function of the outcome. Its
members are the outcomes that the sigma-algebra does not tell from that one.
"""

from __future__ import annotations

from collections.abc import Iterable

from pacproofs.kernel.binders import canonical
from pacproofs.kernel.propositions import TRUE, conjunction, for_all
from pacproofs.kernel.sorts import DISTRIBUTION, PROPOSITION
from pacproofs.kernel.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    IllSorted,
    Term,
    call,
    fresh,
    node,
    number,
    substitute,
    subterms,
    variable,
)
from pacproofs.notation.concepts import (
    CHANCE,
    OTHER_OUTCOME,
    OUTCOME,
    expectation,
    integer_range,
    surely,
    variance,
)

GIVEN = "given_"
"""With this before its name, a random variable names the sigma-algebra that it generates."""
PAST = "past_until_"
"""With the letter t after it, the filtration of E_t."""
UNKNOWN_LAW = "Pr_"
"""The start of the name of a distribution of the outcome that need come from no sigma-algebra."""


def variate(value: Term) -> Term:
    if OUTCOME.name not in value.free:
        raise IllSorted("nothing is random: declare it, as in `X random`")
    return node("Variate", value, OUTCOME, CHANCE)


def independent(*values: Term) -> Term:
    """That a few random quantities are mutually independent."""
    if len(values) < 2:
        raise IllSorted("name two or more, or a range, as in independent(X(i), i in 1..n)")
    index = fresh("i", frozenset().union(*[each.free for each in values]))
    family = variate(values[-1])
    for place in range(len(values) - 1, 0, -1):
        chosen = node("eq", index, number(place))
        family = node("piecewise", chosen, variate(values[place - 1]), family)
    return node("Independent", family, index, integer_range(index, ONE, number(len(values))))


def listed(family: Term) -> list[Term] | None:
    """The quantities of which `independent` makes this statement."""
    body, variates = family.args[0], []
    while body.op == "piecewise":
        _, first, body = body.args
        variates.append(first)
    values = [value_of(each) for each in (*variates, body)]
    known = [each for each in values if each is not None]
    if len(known) < 2 or None in values:
        return None
    return known if canonical(independent(*known)) is canonical(family) else None


def value_of(term: Term) -> Term | None:
    """The random quantity, if the term is its `variate`."""
    if term.op != "Variate" or term.args[2] is not CHANCE or OUTCOME.name in term.free:
        return None
    body, index = term.args[:2]
    is_random = index.sort == OUTCOME.sort and index.name in body.free
    return substitute(body, {index.name: OUTCOME}) if is_random else None


def independent_family(value: Term, index: Term, guard: Term) -> Term:
    if index.name not in value.free:
        raise IllSorted(f"what is said to be independent does not vary with {index.name}")
    return node("Independent", variate(value), index, guard)


def same_law(first: Term, second: Term) -> Term:
    if first.sort.widest != second.sort.widest:
        raise IllSorted(f"a {first.sort} and a {second.sort} cannot have one law")
    return node("same_law", variate(first), variate(second))


def identically_distributed(value: Term, index: Term, guard: Term) -> Term:
    other = fresh("j", value.free | guard.free | index.free, index.sort)
    second, its_guard = [substitute(each, {index.name: other}) for each in (value, guard)]
    return for_all([index], guard, for_all([other], its_guard, same_law(value, second)))


def same_laws(first: Term, *others: Term) -> Term:
    return conjunction(same_law(first, each) for each in others)


def iid(*values: Term) -> Term:
    return conjunction([independent(*values), same_laws(*values)])


def iid_family(value: Term, index: Term, guard: Term) -> Term:
    family = value, index, guard
    return conjunction([independent_family(*family), identically_distributed(*family)])


def _number(value: Term) -> Term:
    if not value.sort.is_scalar:
        raise IllSorted(f"this law is one of numbers, and not of a {value.sort}")
    return variate(value).args[0]


def _fixed(*parameters: Term) -> None:
    if any(OUTCOME.name in each.free for each in parameters):
        raise IllSorted("the parameters of a law cannot be random")


def _two_points(value: Term, first: Term, second: Term, mean: Term) -> Term:
    _fixed(mean)
    either = node("or", node("eq", _number(value), first), node("eq", value, second))
    return conjunction([surely(either), node("eq", expectation(value), mean)])


def bernoulli(value: Term, chance: Term) -> Term:
    return _two_points(value, ZERO, ONE, chance)


def rademacher(value: Term) -> Term:
    return _two_points(value, MINUS_ONE, ONE, ZERO)


def gaussian(value: Term, mean: Term, square: Term) -> Term:
    """`square` is the variance. The moment generating function determines the law."""
    _fixed(mean, square)
    rate = fresh("s", value.free | mean.free | square.free)
    moment = expectation(node("exp", rate * _number(value)))
    generating = node("eq", moment, node("exp", rate * mean + rate**2 * square / 2))
    moments = [node("eq", expectation(value), mean), node("eq", variance(value), square)]
    return conjunction([*moments, for_all([rate], TRUE, generating)])


def sigma_algebra(given: Term) -> Term:
    """A sigma-algebra itself, or the one that a named random variable generates."""
    if not _is_named(given) or given.sort == PROPOSITION:
        raise IllSorted("a condition is a sigma-algebra or a named random variable")
    if given.sort == DISTRIBUTION:
        return given
    return call(GIVEN + given.name, *given.args, sort=DISTRIBUTION)


def _is_named(term: Term) -> bool:
    """Whether it is a random function, at arguments that are not random."""
    if term.op != "call" or term.args[-1:] != (OUTCOME,):
        return False
    return all(OUTCOME.name not in each.free for each in term.args[:-1])


def is_sigma_algebra(term: Term) -> bool:
    return term.sort == DISTRIBUTION and _is_named(term) and not term.name.startswith(UNKNOWN_LAW)


def conditional_expectation(value: Term, given: Term) -> Term:
    """Of a proposition, it is the conditional probability."""
    return node("Mean", value, OUTCOME, sigma_algebra(given))


def _elsewhere(value: Term) -> Term:
    return substitute(value, {OUTCOME.name: OTHER_OUTCOME})


def measurable(value: Term, given: Term) -> Term:
    """That it is constant on the members of each conditional distribution, which are outcomes."""
    is_alike = node("member", OTHER_OUTCOME, sigma_algebra(given))
    parts = [node("member", OTHER_OUTCOME, CHANCE), node("eq", _elsewhere(value), value)]
    return surely(for_all([OTHER_OUTCOME], is_alike, conjunction(parts)))


def determines(value: Term, given: Term) -> Term:
    """That the sigma-algebra knows no more than the value."""
    agree = [node("member", OTHER_OUTCOME, CHANCE), node("eq", _elsewhere(value), value)]
    law = sigma_algebra(given)
    return surely(for_all([OTHER_OUTCOME], conjunction(agree), node("eq", _elsewhere(law), law)))


def as_knowledge(term: Term) -> tuple[str, Term, Term] | None:
    """If `measurable` or `determines` makes this ForAll, which of them, and of what."""
    inner, outcome = term.args[:2]
    if inner.op != "ForAll" or outcome.sort != OUTCOME.sort or OUTCOME.name in term.free:
        return None
    body, _, guard = inner.args
    for build, first, second in ((measurable, body, guard), (determines, guard, body)):
        if first.op == "and" and first.args[-1].op == "eq" and second.op in ("member", "eq"):
            sides = first.args[-1].args[1], second.args[1]
            value, law = [substitute(each, {outcome.name: OUTCOME}) for each in sides]
            if is_sigma_algebra(law) and canonical(build(value, law)) is canonical(term):
                return build.__name__, value, law
    return None


def disintegrates(law: Term) -> Term:
    return node("disintegrates", variate(sigma_algebra(law)))


def conditioning(terms: Iterable[Term]) -> list[Term]:
    """The hypotheses that make each sigma-algebra in the terms one, at all its indices."""
    parts = list(subterms(*terms, under_binders=True))
    random = {each.name: each for each in parts if _is_named(each)}
    laws = [each.args[2] for each in parts if each.op == "Mean" and each.args[1] is OUTCOME]
    laws += [
        each.args[1] for each in parts if each.op == "member" and each.args[0] is OTHER_OUTCOME
    ]
    found = []
    for use in {law.name: law for law in laws if is_sigma_algebra(law)}.values():
        indices = [variable(f"k{at or ''}_", x.sort.widest) for at, x in enumerate(use.args[:-1])]
        law = call(use.name, *indices, OUTCOME, sort=DISTRIBUTION)
        said = [disintegrates(law), measurable(law, law)]
        if use.name.startswith(GIVEN) and (source := random.get(use.name.removeprefix(GIVEN))):
            value = call(source.name, *law.args, sort=source.sort)
            said += [measurable(value, law), determines(value, law)]
        found += [for_all(indices, TRUE, each) for each in said]
    return found

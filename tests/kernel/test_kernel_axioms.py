"""Each axiom holds in random finite worlds, and refuses terms of another form."""

from fractions import Fraction

import pytest
from typed_cases import NOWHERE, WORLDS, worlds

from benchmarks.soundness import oracle, typed_oracle
from benchmarks.soundness.vocabulary import (
    M,
    N,
    P,
    Q,
    X,
    Y,
    a,
    absolute,
    disintegrates,
    eq,
    every,
    f,
    from_to,
    function,
    gt,
    h,
    i,
    independent,
    iterate,
    j,
    log,
    loss,
    lt,
    mean,
    n,
    operation,
    piecewise,
    same_law,
    sup,
    surely,
    total,
    total_over,
    u,
    v,
    variate,
    w,
    x,
    y,
)
from pacproofs.kernel.axioms import AXIOMS
from pacproofs.kernel.propositions import conjuncts
from pacproofs.kernel.sorts import DISTRIBUTION, VARIATE
from pacproofs.kernel.terms import (
    INFINITY,
    ONE,
    ZERO,
    Refused,
    call,
    node,
    number,
)

law = function("law", DISTRIBUTION)
MEAN, SET_SUM = mean(X(w)), total_over(X(h))
SAMPLE = independent(variate(X(i, w)), from_to(1, 2))
PAIR = independent(piecewise(eq(i, 1), variate(X(w)), variate(Y(w))), from_to(1, 2))
ALIKE, GIVEN = same_law(variate(X(w)), variate(Y(w))), disintegrates(variate(law(w)))
FIRST, SECOND, THIRD = map(number, (1, 2, 3))


def factors(body, low=1, high=2, index=j):
    return operation("Product")(body, index, low, high)


def likeness(term):
    """An unknown function of the same arguments, which only its operation tells from the term."""
    return call("unknown", *term.args, sort=term.sort)


INSTANCES = {
    "independent_pair": [
        (PAIR, mean(X(w) * Y(w)), FIRST, SECOND),
        (PAIR, mean(X(w) * X(w)), FIRST, FIRST),
        (PAIR, mean(Y(w) * Y(w)), SECOND, THIRD),
        (PAIR, mean(X(w) ** -1 * Y(w)), FIRST, SECOND),
        (PAIR, mean(X(w) * Y(w) ** -1), FIRST, SECOND),
        (SAMPLE, mean(X(3, w) * X(1, w)), THIRD, FIRST),
        (SAMPLE, mean(X(1, w) * X(3, w)), FIRST, THIRD),
    ],
    "independent_product": [
        *[(SAMPLE, mean(factors(X(j, w), 1, high))) for high in (2, 4, n)],
        (SAMPLE, mean(factors(X(j, w), 1, x))),
        (SAMPLE, mean(factors(1 / X(j, w)))),
        (
            independent(variate(x, law(NOWHERE)), from_to(1, 0)),
            mean(factors(x, 1, 0), law(NOWHERE)),
        ),
    ],
    "equal_laws": [
        *[(ALIKE, mean(body)) for body in (X(w), 1 / X(w), total(X(w) * i))],
        (same_law(variate(X(w)), variate(a(i, w), Q)), mean(total(X(w) * i))),
    ],
    "tower": [(GIVEN, mean(body)) for body in (X(w), 1 / X(w), X(w) * X(h))],
    "fubini": [(mean(mean(body, Q, h)),) for body in (loss(h, w), log(loss(h, w)))],
    "tail_integral": [(mean(NOWHERE),), (mean(-1 - X(w) ** 2),)],
    "null_mean": [
        (mean(first), mean(second))
        for first in (absolute(X(w)) + X(w), X(w), X(w) ** 2, NOWHERE)
        for second in (X(w), X(w) ** 2, X(w) + 1, NOWHERE, piecewise(first, NOWHERE, 0))
    ],
    "coordinates": [(u, v), (u / x, M * v), (iterate(i), v)],
}
NO_INSTANCES = {
    "one mean": ("fubini", MEAN),
    "a sum of means": ("fubini", total_over(mean(loss(h, w)))),
    "one outcome twice": ("fubini", mean(mean(X(w), Q))),
    "the inner distribution varies": ("fubini", mean(mean(X(h), law(w), h))),
    "the outer distribution is captured": ("fubini", mean(mean(X(w), Q, h), law(h))),
    "the inner distribution is captured": ("fubini", mean(mean(X(w), law(h), h))),
    "the tail of a sum": ("tail_integral", SET_SUM),
    "a null sum": ("null_mean", SET_SUM, SET_SUM),
    "null for another distribution": ("null_mean", MEAN, mean(X(w), Q)),
    "null for another sort": ("null_mean", MEAN, mean(x, MEAN.args[2], x)),
    **{
        f"a pair: {name}": ("independent_pair", *terms)
        for name, terms in {
            "no family": (every(i, from_to(1, 2), gt(i, 0)), mean(x * y), FIRST),
            "like a family": (likeness(SAMPLE), mean(X(1, w) * X(2, w)), FIRST, SECOND),
            "like a choice": (
                independent(call("unknown", ONE, *ALIKE.args, sort=VARIATE), from_to(1, 2)),
                *(mean(X(w) * X(w)), FIRST, SECOND),
            ),
            "like a mean": (PAIR, likeness(mean(X(w) * Y(w))), FIRST, SECOND),
            "a sum": (PAIR, mean(X(w) + Y(w)), FIRST, SECOND),
            "no mean": (PAIR, sup(X(h) * Y(h)), FIRST, SECOND),
            "three factors": (PAIR, mean(node("mul", X(w), Y(w), X(w))), FIRST, SECOND),
            "undecided": (PAIR, mean(X(w) * Y(w)), x, SECOND),
            "a stranger first": (PAIR, mean(f(w) * Y(w)), FIRST, SECOND),
            "a stranger second": (PAIR, mean(X(w) * X(w)), FIRST, SECOND),
            "another law": (PAIR, mean(X(w) * Y(w), Q), FIRST, SECOND),
            "an index of another sort": (
                *(independent(variate(X(w)), lt(0, 1), h), mean(X(w) * X(w)), FIRST, SECOND),
            ),
            "an outcome of another sort": (
                *(independent(variate(y), from_to(1, 2)), mean(y * y, P, x), FIRST, SECOND),
            ),
            "a captured outcome": (
                independent(variate(X(i, h, w)), from_to(1, 2)),
                *(mean(X(1, h, h) * X(2, h, h), P, h), FIRST, SECOND),
            ),
        }.items()
    },
    **{
        f"a product: {name}": ("independent_product", *terms)
        for name, terms in {
            "a sum": (SAMPLE, mean(total(X(i, w)))),
            "no mean": (SAMPLE, sup(factors(X(j, h)))),
            "like a mean": (SAMPLE, likeness(mean(factors(X(j, w))))),
            "endless": (SAMPLE, mean(factors(X(j, w), 1, INFINITY))),
            "a start that varies": (SAMPLE, mean(factors(X(j, w), Y(w)))),
            "an end that varies": (SAMPLE, mean(factors(X(j, w), 1, Y(w)))),
            "one variate": (SAMPLE, mean(factors(X(1, w)))),
            "an index of the family": (
                *(independent(variate(X(i, j, w)), from_to(1, 2)), mean(factors(X(j, j, w)))),
            ),
            "an index of the range": (SAMPLE, mean(factors(X(j, w), 1, j))),
        }.items()
    },
    **{
        f"equal laws: {name}": ("equal_laws", *terms)
        for name, terms in {
            "not stated": (PAIR, MEAN),
            "no mean": (ALIKE, SET_SUM),
            "like equal laws": (likeness(ALIKE), MEAN),
            "like a mean": (ALIKE, likeness(MEAN)),
            "like a first variate": (same_law(likeness(variate(X(h), P, h)), variate(Y(w))), MEAN),
            "like a second variate": (same_law(variate(X(w)), likeness(variate(Y(h), P, h))), MEAN),
            "a stranger": (ALIKE, mean(X(w) * Y(w))),
            "another law": (ALIKE, mean(X(w), Q)),
            "no formula": (same_law(variate(X(w)), PAIR.args[0]), mean(X(w))),
            "a captured outcome": (same_law(variate(X(w)), variate(Y(h))), mean(X(h), P, h)),
            "another sort": (same_law(variate(X(w)), variate(u)), mean(1)),
        }.items()
    },
    **{
        f"the tower: {name}": ("tower", *terms)
        for name, terms in {
            "not stated": (ALIKE, MEAN),
            "no mean": (GIVEN, SET_SUM),
            "like conditioning": (likeness(GIVEN), MEAN),
            "like a mean": (GIVEN, likeness(MEAN)),
            "like a variate": (disintegrates(likeness(GIVEN.args[0])), MEAN),
            "another law": (GIVEN, mean(X(w), Q)),
            "no formula": (disintegrates(PAIR.args[0]), MEAN),
            "no distributions": (disintegrates(variate(X(w))), MEAN),
            "another sort": (disintegrates(variate(Q)), mean(x, P, x)),
        }.items()
    },
    "the coordinates of a matrix": ("coordinates", M, N),
}


@pytest.mark.parametrize("name", NO_INSTANCES)
def test_an_axiom_refuses_terms_of_another_form(name):
    axiom, *terms = NO_INSTANCES[name]
    with pytest.raises(Refused):
        AXIOMS[axiom](*terms)


@pytest.mark.parametrize("name", AXIOMS)
def test_an_axiom_holds_in_every_world(name):
    for terms in INSTANCES[name]:
        statement = AXIOMS[name](*terms)
        assert sum(holds_or_is_unsure(statement, world) for world in worlds(count=WORLDS)) > 75


def holds_or_is_unsure(statement, world):
    try:
        assert typed_oracle.holds(statement, world, {})
    except oracle.Unsure:
        return False
    return True


def has_value(term):
    return eq(term, term)


INTEGRABLE = [
    ("fubini", [mean(mean(loss(h, w), Q, h))], has_value(mean(mean(absolute(loss(h, w)), Q, h)))),
    ("fubini", [mean(mean(loss(h, w), Q, h))], surely(has_value(mean(loss(h, w))), Q, h)),
    ("tail_integral", [MEAN], has_value(MEAN)),
    ("equal_laws", [ALIKE, mean(1 / X(w))], surely(has_value(1 / Y(w)))),
    ("tower", [GIVEN, MEAN], has_value(MEAN)),
    ("tower", [GIVEN, MEAN], surely(has_value(mean(X(w), law(w))))),
]


@pytest.mark.parametrize(("name", "terms", "hypothesis"), INTEGRABLE)
def test_an_axiom_asks_that_its_means_exist(name, terms, hypothesis):
    """Random worlds miss these: their means all converge, and few differ only on a null set."""
    assert hypothesis in conjuncts(AXIOMS[name](*terms).args[2])


def test_the_tail_integral_is_the_mean():
    """The values of X are multiples of 1/2, at most 3, so that the midpoint rule is exact."""
    equation = AXIOMS["tail_integral"](mean(absolute(X(w)))).args[0]
    tail, level, *ends = equation.args[1].args
    assert ends == [ZERO, INFINITY]
    for world in worlds(count=20):
        levels = [{level.name: Fraction(k, 4)} for k in range(1, 16, 2)]
        area = sum(typed_oracle.value(tail, world, at) for at in levels) / 2
        assert area == typed_oracle.value(equation.args[0], world, {})

"""Each rule of the typed language, against each way of leaving out one of its side conditions.

As in test_kernel_rules, a trap is a false goal from which the rule would leave only true goals,
were that one condition dropped. m and n are integers.
"""

import pytest
import test_kernel_rules as arithmetic
from typed_cases import NOWHERE, G, is_false

from benchmarks.soundness.vocabulary import (
    A,
    M,
    P,
    Q,
    S,
    T,
    X,
    Y,
    a,
    absolute,
    always,
    both,
    convergent,
    det,
    eq,
    every,
    f,
    from_to,
    function,
    g,
    ge,
    gt,
    h,
    i,
    in_set,
    inf,
    inner,
    inverse,
    j,
    le,
    log,
    loss,
    lt,
    m,
    mean,
    n,
    ne,
    negation,
    norm,
    o,
    operation,
    piecewise,
    some,
    sqrt,
    sup,
    surely,
    total,
    total_over,
    u,
    v,
    w,
    whole,
    x,
    y,
)
from pacproofs.kernel.contexts import context
from pacproofs.kernel.proofs import Application
from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.rules import RULES
from pacproofs.kernel.rules.boxes import Move
from pacproofs.kernel.signs import NONNEGATIVE as GE
from pacproofs.kernel.signs import NONPOSITIVE as LE
from pacproofs.kernel.signs import NONZERO as NE
from pacproofs.kernel.signs import NULL as EQ
from pacproofs.kernel.signs import POSITIVE as GT
from pacproofs.kernel.signs import Fact
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, INTEGER
from pacproofs.kernel.terms import (
    INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    Refused,
    call,
    variable,
)

floor, integral, finite = map(operation, ("floor", "Integral", "finite"))
law, pick = function("law", DISTRIBUTION), function("pick", ELEMENT)
FALSE = G(gt(x, 0))
STANDARD = variable("_1")
"""The name that simplification gives to the index of an innermost binder."""
MEAN, SUM, SET_SUM, SUP = mean(X(w)), total(a(i)), total_over(X(h)), context().simplify(sup(X(h)))
O_IN_S, ALL_A = in_set(S, o), every(h, in_set(), A(h))
HIDDEN_ZERO = le(n**2, 0)


def once(body):
    """A quantifier keeps what is under it from being simplified."""
    return every(i, from_to(1, 1), body)


def on_set(body):
    return every(h, in_set(), body)


def on_range(body):
    return every(i, from_to(1, n), body)


def termwise(old, *binders, level=ZERO, index="k", signs=GE):
    """The first binder is added, and the others are subtracted."""
    factors = [ONE] + [MINUS_ONE] * (len(binders) - 1)
    return old, tuple(zip(factors, binders, strict=True)), level, index, signs


def dominated(binder, *majorants, level=ZERO, given=(), index="k"):
    pairs = tuple((ONE, majorant) for majorant in majorants)
    return G(convergent(binder), *given), pairs, level, index


def swap(outer, *given):
    (inside, index, *domain), (body, *rest) = outer.args, outer.args[0].args
    swapped = operation(inside.op)(operation(outer.op)(body, index, *domain), *rest)
    return G(eq(outer, swapped), *given), outer


TRAPS = {
    "introduce": {
        "it is no ForAll": (G(gt(total_over(A(h), A(h)), 0)), "k"),
        "it is to be false": (G(on_set(in_set()))._replace(signs=LE), "k"),
        "a fact has the name": (G(ALL_A, A(o)), "o"),
        "the body has the name": (G(on_set(le(X(h), X(o)))), "o"),
        "an integer has the name": (G(every(x, eq(2 * x, 1), whole(x)), ge(n, 0)), "n"),
        "the body is false": (G(ALL_A), "k"),
        "its second part is false": (G(on_set(both(in_set(), A(h)))), "k"),
        "the body has no value": (G(every(i, from_to(0, 1), eq(i / i, 1))), "k"),
        "a part is no integer": (G(once(whole(i / 2))), "k"),
    },
    "specialise": {
        "the statement is false": (G(A(o), O_IN_S), ALL_A, (o,)),
        "it only exists": (G(A(o), some(h, TRUE, A(h))), some(h, TRUE, A(h)), (o,)),
        "the inner one only exists": (
            G(A(o), always(some(w, TRUE, A(w)), h)),
            *(always(some(w, TRUE, A(w)), h), (o, o)),
        ),
        "it does not help": (G(gt(x, 0), O_IN_S, ALL_A), ALL_A, (o,)),
        "the guard fails": (G(A(o), ALL_A), ALL_A, (o,)),
        "the guard has no value": (FALSE, every(y, eq(y / y, 1), ne(y, 0)), (ZERO,)),
        "the value is no integer": (FALSE, every(y, whole(y), ne(2 * y, 1)), (ONE / 2,)),
        "the value does not exist": (FALSE, always(eq(x, x)), (NOWHERE,)),
        "the value is oo": (FALSE, always(lt(x, x + 1)), (INFINITY,)),
    },
    "rewrite": {
        "they differ": (FALSE, x, ONE),
        "arrays differ": (G(eq(f(u), f(v))), u, v),
        "elements differ": (G(eq(X(o), X(w))), o, w),
        "the left has no value": (G(once(eq(y / y, 1))), y / y, ONE),
        "the right has no value": (FALSE, x, NOWHERE),
        "the left is bound there": (
            G(on_range(eq(a(i), 0)), eq(a(STANDARD), 0)),
            a(STANDARD),
            ZERO,
        ),
        "the right is captured": (G(on_range(eq(y, i)), eq(y, STANDARD)), y, STANDARD),
    },
    "abstract": {
        "the name is taken": (G(ge(a(0), y)), ((a(0), "y"),)),
        "one name for two": (G(eq(a(0), a(1))), ((a(0), "k"), (a(1), "k"))),
        "it has no value": (G(once(eq(y / y, y / y))), ((y / y, "k"),)),
        "it is no integer": (G(eq(floor(a(0)), a(0))), ((a(0), "k"),)),
        "it is no proposition": (G(le(a(0), 1)), ((a(0), "k"),)),
        "a proposition may be true": (G(lt(A(o), 1)), ((A(o), "k"),)),
        "it is bound there": (G(on_range(ge(a(i), 0)), ge(a(STANDARD), 0)), ((a(STANDARD), "k"),)),
    },
    "axiom": {
        "there is none": (FALSE, "choice", ()),
        "the mean has no value": (FALSE, "fubini", (mean(mean(NOWHERE, Q, h)),)),
        "the tail has no value": (FALSE, "tail_integral", (mean(NOWHERE),)),
        "the vector has no value": (FALSE, "coordinates", (NOWHERE * u, v)),
    },
    "square": {
        "the array has no value": (G(ne(det(M), 0)), inverse(M) * u),
        "the array may be 0": (G(gt(inner(u, u), 0)), u),
    },
    "termwise": {
        "the sign fails": termwise(G(ge(MEAN, 0)), MEAN),
        "two directions": termwise(G(ne(MEAN, 0), surely(ne(X(w), 0))), MEAN, signs=NE),
        "suprema": termwise(
            G(eq(sup(X(h) + Y(h)), SUP + sup(Y(h)))), sup(X(h) + Y(h)), SUP, sup(Y(h)), signs=EQ
        ),
        "a sum and a mean": termwise(
            G(ge(total_over(X(h), in_set(P)), MEAN)), total_over(X(h), in_set(P)), MEAN
        ),
        "two distributions": termwise(
            G(ge(MEAN, mean(X(w), Q)), always(both(in_set(P), in_set(Q)), h)), MEAN, mean(X(w), Q)
        ),
        "two ranges": termwise(G(ge(SUM, total(a(i), 1, m))), SUM, total(a(i), 1, m)),
        "the index is taken": termwise(G(ge(MEAN, 0), ge(X(o), 0)), MEAN, index="o"),
        "a level in a sum": termwise(G(ge(SUM, -1), on_range(ge(a(i), -1))), SUM, level=ONE),
        "an empty sum": termwise(G(gt(SUM, 0), on_range(gt(a(i), 0))), SUM, signs=GT),
        "the mean has no value": termwise(FALSE, mean(sqrt(-1 - X(w) ** 2))),
        "the level has no value": termwise(G(gt(mean(A(w)), 0)), mean(A(w)), level=NOWHERE),
        "a factor has no value": (G(gt(MEAN, 0)), ((NOWHERE, MEAN),), ZERO, "k", GE),
        "a guard has no value": termwise(
            G(ge(total_over(1, eq(X(h) / X(h), 1)), total_over(1, TRUE))),
            *(total_over(1, eq(X(h) / X(h), 1)), total_over(1, TRUE)),
        ),
    },
    "dominated": {
        "it is another goal": (G(gt(absolute(mean(2 * A(w) - 1)), 0)), (), ONE, "k"),
        "it is to diverge": (G(convergent(mean(A(w))))._replace(signs=LE), (), ONE, "k"),
        "an infimum": dominated(inf(A(h)), level=ONE),
        "a supremum of nothing": dominated(sup(A(h)), level=ONE),
        "the majorant has no value": dominated(SUP, SUP),
        "another domain": dominated(
            SUP, sup(X(h), in_set(T)), given=[convergent(sup(X(h), in_set(T)))]
        ),
    },
    "member": {
        "a mean": (G(le(A(o), mean(A(w))), in_set(P, o)), mean(A(w)), o, "k"),
        "an infimum": (G(le(A(o), inf(A(h))), O_IN_S, gt(inf(A(h)), -1)), inf(A(h)), o, "k"),
        "outside the set": (G(le(X(o), SUP)), SUP, o, "k"),
        "outside the range": (G(le(A(0), total(A(i)))), total(A(i)), ZERO, "k"),
        "between the indices": (
            G(le(A(ONE / 2), total(A(i), 0)), ge(n, 1)),
            total(A(i), 0),
            ONE / 2,
            "k",
        ),
        "a negative term": (G(le(X(o), SET_SUM), O_IN_S), SET_SUM, o, "k"),
        "the index is taken": (G(le(X(o), SET_SUM), O_IN_S, ge(X(o), 0)), SET_SUM, o, "o"),
        "it may be attained": (G(lt(X(o), SUP), O_IN_S), SUP, o, "k"),
        "the sum has no value": (FALSE, total_over(sqrt(-1 - X(h) ** 2), TRUE), o, "k"),
        "the member has no value": (G(gt(sup(X(h), TRUE), 0)), sup(X(h), TRUE), pick(NOWHERE), "k"),
    },
    "least": {
        "a sum": (G(le(total_over(A(h)), 1)), total_over(A(h)), ONE, "k"),
        "it is no bound": (G(le(SUP, y)), SUP, y, "k"),
        "the index is taken": (G(le(SUP, X(o))), SUP, X(o), "o"),
        "it may be attained": (G(lt(SUP, y), on_set(le(X(h), y))), SUP, y, "k"),
        "the domain is empty": (G(gt(x, 0), always(negation(in_set()), h)), SUP, ZERO, "k"),
        "the bound has no value": (G(gt(SUP, 0)), SUP, NOWHERE, "k"),
    },
    "swap": {
        "a supremum outside": swap(sup(mean(loss(h, w)), TRUE)),
        "a supremum inside": swap(total_over(sup(loss(h, w), TRUE, w))),
        "a product inside": swap(total(operation("Product")(g(i, j), j, 1, m))),
        "one name": swap(total(total(a(i), 1, m))),
        "the inner range varies": swap(total(total(a(j), 1, i, j)), whole(i)),
        "the outer range is captured": swap(total(total(a(i), 1, m, j), 1, j), whole(j)),
        "the sum has no value": (FALSE, total_over(mean(sqrt(-1 - loss(h, w) ** 2)), TRUE)),
        "an inner end is no integer": (
            G(eq(floor(x), x), HIDDEN_ZERO),
            total(total(g(i, j), 1, x, j)),
        ),
        "the distribution has no value": (
            G(gt(x, 0), HIDDEN_ZERO),
            total(mean(loss(i, w), law(NOWHERE))),
        ),
    },
}

UNKNOWN = call("c")
ARITHMETIC_TRAPS = {
    "a function is not flat": (
        "monotone",
        G(ge(f(x), f(0)), ge(x, 0)),
        "x",
        ZERO,
        1,
        (),
        (GE, EQ, EQ),
        False,
    ),
    "an indicator jumps": (
        "monotone",
        G(ge(le(x, 0), 1), ge(x, 0)),
        "x",
        ZERO,
        1,
        (),
        (GE, EQ, EQ),
        False,
    ),
    "an unknown is not 0": (
        "enclose",
        G(ge(UNKNOWN + x, 0), ge(x, 0), le(x, 1)),
        (Move("taylor"),),
        64,
    ),
    "a function has no slope": (
        "enclose",
        G(ge(f(x), 0), ge(x, 0), le(x, 1)),
        (Move("mean value"),),
        64,
    ),
    "a fact about n is lost": (
        "induct",
        G(ge(a(n), 0), ge(n, 0), ge(a(0), 0), ge(a(n + 1), 0)),
        "n",
        ZERO,
        1,
        (),
        1,
    ),
    "a branch needs no value": ("have", G(gt(piecewise(gt(x, 0), log(x), -1), -1)), log(x) + 9, GT),
    "a quantifier gives no value": ("cases", G(once(gt(log(x), -9))), log(x), (GT, LE)),
    "a name is not put in a branch": (
        "name",
        G(gt(piecewise(gt(x, 0), floor(log(x)), -9), -9)),
        floor(log(x)),
        "k",
    ),
    "a sum in a branch": (
        "cut",
        G(gt(piecewise(whole(x), total(A(i), 1, x) + 1, 0), 0)),
        total(A(i), 1, x),
        ZERO,
    ),
    "a vector is not eliminated": ("eliminate", G(gt(norm(u), 0)), "u", ONE),
    "a function is not general": (
        "instance",
        G(ge(f(x), 0), ge(f(y), 0)),
        (Fact(f(y), GE),),
        (),
        Fact(f(y), GE),
        (("y", x),),
    ),
    "a vector has no sign": ("have", FALSE, u, EQ),
    "a vector is no factor": ("scale", FALSE, u, GT),
}
"""Rules that know only numbers, given terms of the typed language."""

BACKWARDS = context().simplify(total(total(g(i, j), INFINITY, 1, j)))
MISUSES = {
    "a mean with no majorant": ("dominated", *dominated(MEAN, level=ONE)),
    "a majorant at one outcome": (
        "dominated",
        *dominated(MEAN, level=absolute(X(o)), given=[ge(X(o), 0)], index="o"),
    ),
    "a mean that is small above only": (
        "dominated",
        *dominated(MEAN, given=[surely(le(X(w), 0))]),
    ),
    "a supremum above its majorant": (
        "dominated",
        *dominated(SUP, sup(Y(h)), given=[convergent(sup(Y(h)))]),
    ),
    "a constant summed over a set": ("dominated", *dominated(total_over(A(h)), level=ONE)),
    "a series": ("dominated", *dominated(total(A(i), 1, INFINITY), level=ONE)),
    "a sum with no first term": (
        "termwise",
        *termwise(G(ge(total(A(i), -INFINITY), 0)), total(A(i), -INFINITY)),
    ),
    "two series swapped": ("swap", *swap(total(total(g(i, j), 1, INFINITY, j), 1, INFINITY))),
    "an inner range from oo": ("swap", G(ge(BACKWARDS, 0), HIDDEN_ZERO), BACKWARDS),
    "any function integrated": (
        "converges",
        G(gt(finite(integral(f(x), x, 0, 1)), 0)),
        False,
        (),
        "k",
        (None,),
    ),
    "an unknown constant integrated": (
        "quadrature",
        G(ge(integral(UNKNOWN * STANDARD, STANDARD, 0, 1), 0)),
        *(integral(UNKNOWN * STANDARD, STANDARD, 0, 1), (), ZERO, ONE),
    ),
    "any sequence with a limit": (
        "telescope",
        G(eq(total(a(i + 1) - a(i), 1, INFINITY), -a(1))),
        ((ONE, total(a(STANDARD + 1) - a(STANDARD), 1, INFINITY, STANDARD)),),
        *("k", a(variable("k")), EQ, (False, False)),
    ),
}
"""The goals are false only where something is infinite, which no finite world shows."""

SQUARES = mean(X(w) ** 2)
USES = {
    "introduce": (G(on_range(gt(log(i + 1), 0))), "k"),
    "specialise": (G(A(o), O_IN_S, ALL_A), ALL_A, (o,)),
    "rewrite": (G(eq(f(u), f(v)), eq(u, v)), u, v),
    "abstract": (G(le(A(o) ** 2, A(o))), ((A(o), "k"),)),
    "axiom": (G(ge(inner(u, u), 0)), "coordinates", (u, u)),
    "square": (G(le(2 * inner(u, v), inner(u, u) + inner(v, v))), u - v),
    "termwise": (G(le(MEAN**2, SQUARES)), ((ONE, SQUARES), (-2 * MEAN, MEAN)), MEAN**2, "k", GE),
    "dominated": dominated(MEAN, SQUARES, level=ONE, given=[convergent(SQUARES)]),
    "member": (G(le(A(1), total(A(i))), ge(n, 1)), total(A(i)), ONE, "k"),
    "least": (G(le(SUP, y), on_set(le(X(h), y))), SUP, y, "k"),
    "swap": swap(total(total(g(i, j), 1, m, j))),
}
COUNT = function("count", INTEGER)
MORE_USES = [
    ("termwise", *termwise(G(ge(total(A(i), 0), total(A(i)))), total(A(i), 0), total(A(i)))),
    ("termwise", *termwise(G(gt(MEAN, 0), surely(gt(X(w), 0))), MEAN, signs=GT)),
    ("dominated", *dominated(sup(X(h) + 1), SUP, level=ONE, given=[convergent(SUP)])),
    ("member", G(le(X(o), SUP), O_IN_S), SUP, o, "k"),
    ("abstract", G(ge(COUNT(0) ** 2, COUNT(0))), ((COUNT(0), "k"),)),
    ("swap", *swap(total_over(mean(loss(h, w))))),
]


def is_stopped(old, rule, arguments):
    try:
        return any(map(is_false, Application(old, rule, *arguments).goals))
    except Refused:
        return True


@pytest.mark.parametrize(("rule", "name"), [(r, name) for r in TRAPS for name in TRAPS[r]])
def test_a_typed_rule_does_not_lose_a_false_goal(rule, name):
    old, *arguments = TRAPS[rule][name]
    assert is_false(old), "the trap is not false"
    assert is_stopped(old, rule, arguments)


@pytest.mark.parametrize("name", ARITHMETIC_TRAPS)
def test_a_rule_about_numbers_does_not_lose_a_false_typed_goal(name):
    rule, old, *arguments = ARITHMETIC_TRAPS[name]
    assert is_false(old), "the trap is not false"
    assert is_stopped(old, rule, arguments)


@pytest.mark.parametrize("name", MISUSES)
def test_a_typed_misuse_is_stopped(name):
    rule, old, *arguments = MISUSES[name]
    assert is_stopped(old, rule, arguments)


def test_a_swap_asks_that_the_set_is_finite():
    old, outer = swap(total_over(mean(loss(h, w))))
    assert G(convergent(total_over(1))).term in [
        g.term for g in Application(old, "swap", outer).goals
    ]


@pytest.mark.parametrize("use", [(r, *USES[r]) for r in USES] + MORE_USES, ids=lambda use: use[0])
def test_a_right_typed_use_leaves_only_true_goals(use):
    rule, old, *arguments = use
    assert not any(map(is_false, Application(old, rule, *arguments).goals))


def test_every_rule_is_tested():
    assert TRAPS.keys() == USES.keys() and arithmetic.TRAPS.keys() == arithmetic.USES.keys()
    assert TRAPS.keys() | arithmetic.TRAPS.keys() == RULES.keys()

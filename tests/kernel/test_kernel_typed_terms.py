"""Sorts, substitution, the simplification of typed terms, and their enclosures."""

import pickle
from itertools import count
from random import Random

import pytest
from kernel_cases import misses
from typed_cases import G, differ, is_false, keeps_value, outcome, worlds

from benchmarks.soundness import oracle, typed_oracle
from benchmarks.soundness.typed_terms import Terms
from benchmarks.soundness.vocabulary import (
    IDENTITY,
    SQUARE,
    VECTOR,
    A,
    B,
    M,
    N,
    P,
    S,
    T,
    X,
    Y,
    a,
    absolute,
    both,
    claim,
    convergent,
    det,
    either,
    eq,
    every,
    exp,
    f,
    from_to,
    g,
    ge,
    gradient,
    gt,
    h,
    i,
    in_set,
    inf,
    inner,
    inverse,
    iterate,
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
    total,
    total_over,
    trace,
    transpose,
    u,
    v,
    w,
    whole,
    x,
    y,
)
from benchmarks.soundness.worlds import RandomWorld
from pacproofs.kernel.binders import canonical, guard_at
from pacproofs.kernel.contexts import context
from pacproofs.kernel.goals import defined
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.propositions import (
    TRUE,
    as_relation,
    conjuncts,
    convergence,
    facts_of,
    statement,
)
from pacproofs.kernel.signs import POSITIVE, Fact
from pacproofs.kernel.sorts import ELEMENT, INTEGER, PROPOSITION, REAL, Sort, matrix, vector
from pacproofs.kernel.terms import (
    INFINITY,
    ONE,
    Refused,
    array_constant,
    call,
    node,
    replace_everywhere,
    substitute,
    variable,
)

floor, integral = operation("floor"), operation("Integral")
WIDE, TALL = variable("W", matrix("d", "k")), variable("V", matrix("k", "d"))
OTHER, COLUMN_X = variable("r", vector("k")), variable("x", VECTOR)
STANDARD = variable("_1")
NAMES = count()
PLAIN = context((), frozenset("mn"))

ILL_FORMED = {
    "a vector and a number": lambda: u + 1,
    "two dimensions": lambda: u + OTHER,
    "an inner product of two dimensions": lambda: inner(u, OTHER),
    "an inner product of numbers": lambda: inner(x, y),
    "a column times a column": lambda: u * v,
    "a misfit after a number": lambda: node("mul", WIDE, x, M),
    "a sum of elements": lambda: o + w,
    "a multiple of a set": lambda: 2 * S,
    "a divisor that is a matrix": lambda: M / N,
    "a power of a matrix": lambda: M**2,
    "the logarithm of a vector": lambda: log(u),
    "the trace of an oblong": lambda: trace(WIDE),
    "the inverse of an oblong": lambda: inverse(WIDE),
    "the inverse of a number": lambda: inverse(x),
    "a transposed number": lambda: transpose(x),
    "ordered vectors": lambda: le(u, v),
    "an element equal to a number": lambda: eq(o, x),
    "a number as a conjunct": lambda: both(A(o), x),
    "a member of a number": lambda: in_set(x, o),
    "branches of two sorts": lambda: piecewise(x, u, y),
    "a vector as a condition": lambda: piecewise(u, x, y),
    "a mean over a set": lambda: mean(x, S),
    "a number as a guard": lambda: total_over(x, y),
    "a supremum of vectors": lambda: sup(u),
    "a product of matrices": lambda: operation("Product")(M, i, 1, n),
    "an element as the index of a range": lambda: total(X(h), index=h),
    "a call as an index": lambda: every(a(i), TRUE, TRUE),
    "an index with two sorts": lambda: total(norm(COLUMN_X), index=x),
    "a number under an index that is an element": lambda: mean(variable("w")),
    "an integer variable": lambda: variable("k", INTEGER),
    "a function with no name": lambda: call(""),
    "a dimension 0": lambda: variable("k", vector("0")),
    "a dimension with no name": lambda: variable("k", vector("")),
    "a dimension in other digits": lambda: variable("k", vector("٢")),
    "a number with rows": lambda: call("k", sort=Sort("real", "d")),
    "a number with columns": lambda: call("k", sort=Sort("real", "", "d")),
    "an oblong identity": lambda: array_constant("identity", WIDE.sort),
    "a basis of matrices": lambda: array_constant("basis", SQUARE, ONE),
    "a basis with no index": lambda: array_constant("basis", VECTOR),
    "an element as a coordinate": lambda: array_constant("basis", VECTOR, o),
    "a call with no sort": lambda: node("call", x),
    "a number that converges": lambda: convergent(x),
    "a number for a vector": lambda: substitute(f(u), {"u": x}),
    "a vector for a number": lambda: substitute(f(x), {"x": u}),
    "a number as an outcome": lambda: guard_at(mean(X(w)), x),
    "a range from oo": lambda: guard_at(total(a(i), INFINITY), x),
    "a number as a relation": lambda: as_relation(x),
    "the sign of a vector": lambda: PLAIN.assuming(Fact(u, POSITIVE)),
}


@pytest.mark.parametrize("name", ILL_FORMED)
def test_an_ill_sorted_term_is_refused(name):
    with pytest.raises(Refused):
        ILL_FORMED[name]()


def test_the_sort_is_part_of_a_name():
    sorts = (REAL, INTEGER, PROPOSITION, ELEMENT, VECTOR, SQUARE, vector("k"))
    calls = [call("f", x, sort=sort) for sort in sorts]
    assert [each.sort for each in calls] == list(sorts)
    assert pickle.loads(pickle.dumps(calls)) == calls
    assert COLUMN_X is not x and COLUMN_X.opaque and not x.opaque
    assert ((WIDE * TALL).sort, (TALL * WIDE).sort) == (SQUARE, matrix("k", "k"))


def test_factors_that_fit_have_a_product():
    """Each call has a new name, since a term that was built before is not checked again."""
    factor = call(f"c{next(NAMES)}")
    assert node("mul", factor, WIDE, factor, TALL, u).sort == VECTOR


def test_equal_typed_terms_are_one_object():
    new = variable(f"u{next(NAMES)}", VECTOR)
    assert substitute(u + v, {"u": new}) is new + v
    assert replace_everywhere(total(a(i)) + 1, {total(a(i)): x}) is x + 1


def test_a_binder_binds_only_in_its_scope():
    assert total(a(i), 1, i).free == {"i"}
    assert mean(X(w), call("law", w, sort=P.sort)).free == {"w"}
    assert every(i, le(i, n), le(a(i), x)).free == {"n", "x"}
    assert canonical(total(a(i))) is canonical(total(a(j), index=j))
    assert canonical(total(g(i, j))) is not canonical(total(g(j, j), index=j))


def agrees_after_substitution(term, name, value, world):
    """Whether it could be told that substitution is evaluation at the value."""
    try:
        at = {name: typed_oracle.value(value, world, {})}
        expected = typed_oracle.value(term, world, at)
    except (oracle.Undefined, oracle.Unsure):
        return False
    found = outcome(substitute(term, {name: value}), world)
    assert found is oracle.Unsure or not differ([expected], found), (term, value)
    return True


@pytest.mark.parametrize(
    ("term", "name", "value"),
    [
        (total(g(i, x)), "x", i),
        (total(a(i), 1, i), "i", n),
        (total(total(g(i, j, x), 1, m, j)), "x", i + j),
        (total(g(i, x, variable("i1"))), "x", i),
        (total_over(X(h), ne(h, o)), "o", h),
        (mean(loss(w, o)), "o", w),
        (every(i, from_to(1, x), le(a(i), x)), "x", i),
    ],
)
def test_substitution_captures_nothing(term, name, value):
    assert sum(agrees_after_substitution(term, name, value, each) for each in worlds(count=30)) > 5


ROW = transpose(u)
SIMPLIFIED = [
    *(M * N - N * M, transpose(M * N), transpose(transpose(M) * N), (M + N) * (M - N), -M / x),
    *(inverse(M) * M * N, inverse(M) * N * M, inverse(M) * transpose(M), N * M * inverse(M)),
    *(transpose(inverse(M)) * transpose(M), transpose(inverse(M)) * M, inverse(M) * inverse(M)),
    *(inverse(M) * gradient(M) * transpose(u), inverse(M * N) * M, inverse(M) * N),
    *(inverse(transpose(M)) * transpose(inverse(M)), transpose(inverse(M)) * inverse(M)),
    *(transpose(M) * M, M * transpose(M), inverse(inverse(M)) * transpose(M), u * ROW * v),
    *(M * u * ROW * N * v, ROW * M * v * transpose(v), ROW * M, inverse(ROW * u) * ROW),
    *(trace(u * transpose(v) * M), trace(M * N * transpose(M) * M * N), trace(WIDE * TALL * M)),
    *(trace(inverse(M) * N * M), trace(inverse(M) * M), trace(inverse(M) * N), trace(IDENTITY)),
    *(trace(M * M * N * N * M * N) - trace(N * M * N * N * M * M), det(M + N), det(M * N - N * M)),
    *(trace(array_constant("identity", matrix("2", "2"))), array_constant("zero", SQUARE) + M),
    *(inner(M * u, v) - inner(u, M * v), inner(M, N), norm(x * u), norm(u - v) ** 2, eq(u, v)),
    *(total(iterate(i), 1, 2), total(iterate(i), 2, 1), mean(iterate(w) + u)),
    *(total(x * iterate(i)), le(x, y), lt(x, y), ge(x, y), gt(x, y), eq(x, y), ne(x, y)),
    *(le(-2 * x, 0), whole(x), le(x**2, 0), le(0, -(x**2)), lt(0, x**2), le(1, -(x**2)), eq(o, w)),
    *(eq(o, o), ne(o, w), either(A(o), B(o)), both(A(o), B(o)), negation(A(o)), A(o), in_set(S, o)),
    *(f(x - x), -A(o), piecewise(x**2, 1, 2), piecewise(-(x**2), 1, 2), piecewise(x, y, 2)),
    *(piecewise(1 + x**2, u, v), every(i, from_to(0, 1), eq(i / i, 1))),
    *(total_over(1, eq(X(h) / X(h), 1)), some(h, TRUE, A(h)), mean(x), mean(X(w) - X(w) + x)),
    *(total_over(x), sup(x), inf(X(h)), mean(mean(X(w)) * Y(w)), floor(mean(A(w)))),
    *(floor(total(a(i))), floor(total(A(i))), floor(sup(X(h))), floor(trace(M))),
    *(floor(total_over(X(h))), floor(total(i, 1, floor(f(x)))), floor(call("c", sort=INTEGER) / 2)),
    *(floor(total_over(x, in_set(S, x), x)), floor(total(total(g(i, j), 1, i, j) * STANDARD))),
    *(convergent(sup(X(h))), convergent(sup(x)), convergent(inf(X(h))), convergent(mean(x))),
    *(sup(X(h) ** 2), sup(-exp(X(h))), total_over(1), total_over(-exp(X(h))), total_over(A(h) - 1)),
    *(mean(A(w)), mean(exp(X(w))), mean(2 * A(w) - 1), total(A(i) + 1), trace(M), total_over(X(h))),
]


def check_simplification(where, term, some_worlds):
    """How often it could be told that each form of the term, and its enclosure, are right."""
    simple, told = where.simplify(term), 0
    forms = [expanded(where, simple), factored(where, simple)] if term.sort.is_scalar else []
    for world in some_worlds:
        told += keeps_value(term, simple, world)
        for form in forms:
            keeps_value(simple, form, world)
        if forms and isinstance(found := outcome(simple, world), list):
            assert not misses(where.enclose(simple), found[0]), simple
    return told


@pytest.mark.parametrize("term", SIMPLIFIED, ids=repr)
def test_simplification_keeps_a_typed_value(term):
    assert check_simplification(PLAIN, term, worlds(count=25)) > 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (norm(u - x * v) ** 2, inner(u, u) - 2 * x * inner(v, u) + x**2 * norm(v) ** 2),
        (inner(M * u, v), inner(u, transpose(M) * v)),
        (trace(M * N), trace(N * M)),
        (inverse(M) * (M * u), u),
        (u * ROW * v, inner(u, v) * u),
        (mean(X(w) + X(w)), mean(2 * X(h), index=h)),
    ],
    ids=repr,
)
def test_equal_terms_have_one_normal_form(first, second):
    assert PLAIN.simplify(first) is PLAIN.simplify(second)


@pytest.mark.parametrize(
    "parts",
    [
        (ge(total(a(i)), 0), ge(a(i), 0), ge(a(STANDARD), 0)),
        (ge(total(absolute(a(i)) - a(i)) * -1, 0), ge(a(i), 0), ge(a(STANDARD), 0)),
        (ge(mean(X(w)), 0), ge(X(w), 0), ge(X(variable("_1", ELEMENT)), 0)),
        (eq(floor(total_over(x, in_set(S, x), x)), total_over(x, in_set(S, x), x)), whole(x)),
        (convergent(sup(X(h))), gt(sup(X(h), in_set(T)), 0)),
        (gt(x, 0), convergent(mean(log(x) * X(w)))),
        (gt(x, 0), ge(piecewise(y, log(x), 0), 0)),
        (gt(x, 0), ge(total(log(x) * a(i)), 0)),
        (gt(x, 0), negation(every(i, from_to(1, 1), gt(log(x), 0)))),
        (eq(floor(x), x), negation(whole(x))),
        (eq(floor(x), x), whole(2 * x)),
    ],
    ids=repr,
)
def test_a_fact_says_no_more_than_it_does(parts):
    false = G(*parts)
    assert is_false(false) and not false.is_evident()


@pytest.mark.parametrize(
    "proposition",
    [
        *(whole(x / 2), negation(le(x, y)), negation(eq(u, v)), negation(eq(o, w)), ne(u, v)),
        *(negation(A(o)), both(A(o), lt(x, y)), either(A(o), eq(o, w)), gt(A(o), 0), ge(A(o), 0)),
        *(gt(a(0), 0), gt(A(o), 1), negation(whole(x)), le(x, y), eq(o, w), eq(u, x * u)),
    ],
    ids=repr,
)
def test_the_facts_of_a_proposition_say_just_what_it_does(proposition):
    stated = claim(proposition)
    for world in worlds(count=60):
        truths = [
            oracle.sign_bit(typed_oracle.value(term, world, {})) & signs
            for term, signs in facts_of(proposition)
        ]
        assert all(truths) == typed_oracle.holds(proposition, world, {})
        assert all(truths) == typed_oracle.holds(statement(stated, proposition.free), world, {})


def check_definedness(term, some_worlds):
    """In each world where the term has no value, one of its goals has to fail."""
    goals, told = defined(PLAIN, term), 0
    if any(outcome(term, world) is oracle.Undefined for world in some_worlds):
        assert any(map(is_false, goals)), term
        told += 1
    return told


@pytest.mark.parametrize(
    "term",
    [
        *(total(sqrt(-1 - a(i) ** 2)), total(1 / (i - 1) * a(i)), total(a(i), 1, x), f(log(x))),
        *(mean(log(X(w))), mean(X(w), call("law", 1 / x, sort=P.sort)), total_over(1 / X(h))),
        *(sup(X(h)), inf(X(h)), sup(log(X(h)), TRUE), inverse(M), u / x, total(inverse(M) * a(i))),
        *(piecewise(x, log(y), 0), piecewise(x, 0, log(-x)), piecewise(log(x), 0, 1), le(1 / x, 1)),
        *(piecewise(x, log(x - 1), 0), either(TRUE, gt(log(x), 0)), total(a(i) / (i - j), index=i)),
    ],
    ids=repr,
)
def test_a_term_with_no_value_leaves_a_false_goal(term):
    assert check_definedness(term, worlds())


@pytest.mark.parametrize(
    "binder", [mean(X(w)), total_over(X(h)), total(a(i), 1, INFINITY), integral(f(x), x, 0, 1)]
)
def test_convergence_is_never_taken_for_granted(binder):
    assert not all(each.is_evident() for each in defined(PLAIN, binder))
    assert convergence(binder) == [convergent(binder)]
    granted = G(TRUE, *convergence(binder)).context
    assert all(each.is_evident() for each in defined(granted, binder))


@pytest.mark.parametrize("ends", [(0, 1), (1, 0), (0, INFINITY), (-INFINITY, 1)])
def test_an_integrand_needs_a_value_all_the_way(ends):
    binder = integral(f(x) / (2 * x - 1), x, *ends)
    assert any(map(is_false, defined(PLAIN, binder)))


def test_a_statement_keeps_its_hypotheses_and_fixes_its_premises():
    stated = claim(le(f(m, x), y), ge(m, 100), A(x))
    body, index, guard = statement(stated, frozenset("y")).args
    assert (body, index, conjuncts(guard)) == (le(f(m, x), y), m, [whole(m), ge(m, 100)])


def test_random_typed_terms_keep_their_values():
    told = 0
    for seed in range(500):
        terms = Terms(Random(seed))
        term = terms.random.choice((*[terms.number] * 3, terms.vector, terms.matrix))(seed % 6 + 1)
        try:
            told += check_simplification(
                PLAIN, term, [RandomWorld(seed + k, "mn") for k in range(3)]
            )
        except Refused:  # a divisor that is 0 everywhere
            assert outcome(term, RandomWorld(seed, "mn")) in (oracle.Undefined, oracle.Unsure)
    assert told > 800


def test_random_substitutions_capture_nothing():
    told = 0
    for seed in range(400):
        terms = Terms(Random(seed))
        name, value = terms.random.choice([("x", i), ("y", i + j), ("n", STANDARD), ("o", w)])
        told += agrees_after_substitution(terms.binder(4), name, value, RandomWorld(seed, "mn"))
    assert told > 200

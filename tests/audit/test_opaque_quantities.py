"""A fact is used only where its hypotheses hold, and only for the values that it is about."""

import pytest

from pacproofs.notation.printing import plain


def fact(relation, given=""):
    return f"r.claim({relation}, given=[{given}], assumed='known')"


CASES = {
    "the same argument": ([fact("M(eps) <= 1")], "M(eps) <= 2", "", "proved"),
    "another argument": ([], "Eq(M(eps), M(2 * eps))", "", "gap"),
    "a hypothesis is about its own argument": ([], "M(2 * eps) <= 1", "M(eps) <= 1", "gap"),
    "equal arguments": ([], "Eq(M(x + x), M(2 * x))", "", "proved"),
    "equal by hypothesis": ([], "Eq(M(x), M(y))", "Eq(x, y)", "proved"),
    "equal on a part": ([], "(M(x) - M(Abs(x))) * Max(x, 0) <= 0", "", "proved"),
    "nested": ([], "Eq(P(M(x)), P(M(y)))", "Eq(x, y)", "proved"),
    "inside the range": ([fact("M(x) <= 1", "x <= 1")], "M(2 * y) <= 1", "y <= 0.5", "proved"),
    "outside the range": ([fact("M(x) <= 1", "x <= 1")], "M(2 * y) <= 1", "y <= 0.6", "gap"),
    "an open end": ([fact("M(x) <= 1", "x < 1")], "M(x) <= 1", "x <= 1", "gap"),
    "two ranges": (
        [fact("M(x) <= 1", "x < 1"), fact("M(x) <= 0", "x >= 1")],
        "M(y) <= 1",
        "",
        "proved",
    ),
    "a point between": (
        [fact("M(x) <= 1", "x < 1"), fact("M(x) <= 0", "x > 1")],
        "M(y) <= 1",
        "",
        "gap",
    ),
    "a hypothesis with a pole": ([fact("M(x) <= 1", "1 / x**2 > 0")], "M(y) <= 1", "", "gap"),
    "a quantity at a pole": ([fact("M(x) <= 1", "P(1 / x) <= P(1 / x)")], "M(y) <= 1", "", "gap"),
    "integers only": ([fact("M(n) <= 1")], "M(x) <= 1", "", "gap"),
    "half an integer": ([fact("M(2 * n) <= 1")], "M(j) <= 1", "", "gap"),
    "a shifted argument": ([fact("M(n + 1) <= n", "n >= 1")], "M(j) <= j - 1", "j >= 2", "proved"),
    "a shifted range": ([fact("M(n + 1) <= n", "n >= 1")], "M(j) <= j - 1", "j >= 1", "gap"),
    "monotone": ([fact("M(x) >= M(y)", "x <= y")], "M(eps) >= M(2 * eps)", "eps > 0", "proved"),
    "monotone, backwards": ([fact("M(x) >= M(y)", "x <= y")], "M(eps) >= M(2 * eps)", "", "gap"),
    "through another": ([fact("M(x) <= P(x)"), fact("P(x) <= x")], "M(3) <= 3", "", "proved"),
    "an opaque hypothesis": ([fact("M(x) <= 1", "P(x) > 0")], "M(x) <= 1", "", "gap"),
    "an opaque hypothesis met": (
        [fact("M(x) <= 1", "P(x) > 0"), fact("P(x) > 1")],
        "M(x) <= 1",
        "",
        "proved",
    ),
    "idle hypotheses": ([fact("M(x) <= 1", "eps > 0")], "M(y) <= 1", "", "gap"),
    "impossible hypotheses": ([fact("M(x) <= 1", "eps**2 < 0")], "M(y) <= 1", "", "gap"),
    "an argument with a pole": ([fact("M(x) <= 1")], "M(1 / y) <= 1", "", "undefined"),
    "a cancelled pole": ([], "Eq(M(1 / y), M(1 / y))", "", "undefined"),
    "a formula with a pole": ([], "Eq(M(y) + 1 / y, M(y) + 1 / y)", "", "undefined"),
    "the quantity may be 0": ([], "Eq(M(y) / M(y), 1)", "", "gap"),
    "contradictory facts": ([fact("M(x) <= 0"), fact("M(x) >= 1")], "Eq(M(x), 7)", "", "vacuous"),
    "no arguments": ([fact("M <= 1")], "M + x**2 * M <= 1 + x**2", "", "proved"),
    "it varies with the index": ([], "Eq(Sum(P[i], (i, 1, n)), n * P[1])", "n >= 1", "gap"),
    "and is not its value outside": ([], "Eq(Sum(P(i), (i, 1, n)), n * P(i))", "n >= 1", "gap"),
    "a constant term": ([], "Eq(Sum(P(x), (i, 1, n)), n * P(x))", "n >= 1", "proved"),
    "linearity": ([], "'Sum(2*P(i), (i, 1, n)) == 2*Sum(P(j), (j, 1, n))'", "", "proved"),
    "written out": ([], "Eq(Sum(P(i), (i, 1, 2)), P(1) + P(2))", "", "proved"),
    "term by term": (
        [fact("P(i) <= 1", "i >= 1")],
        "Sum(P(i), (i, 1, n)) <= n",
        "n >= 0",
        "proved",
    ),
    "a term left out": (
        [fact("P(i) <= 1", "i >= 2")],
        "Sum(P(i), (i, 1, n)) <= n",
        "n >= 1",
        "gap",
    ),
    "an empty sum": ([fact("P(i) > 0")], "Sum(P(i), (i, 1, n)) > 0", "n >= 0", "not proved"),
    "below an empty sum": ([fact("P(i) <= 1")], "'Sum(P(i), (i, 1, n)) <= n'", "", "not proved"),
    "a term with a pole": (
        [],
        "Eq(Sum(P(i) / i, (i, 0, n)), Sum(P(i) / i, (i, 0, n)))",
        "n >= 1",
        "undefined",
    ),
    "a series may diverge": ([fact("P(i) >= 0")], "Sum(P(i), (i, 1, oo)) >= 0", "", "tested"),
    "reversed ends": ([fact("P(x) >= 0")], "Integral(P(x), (x, 1, y)) >= 0", "", "not proved"),
    "an inner end": (
        [],
        "Eq(Sum(Sum(P(i), (i, 1, j)), (j, 1, n)), n * Sum(P(i), (i, 1, j)))",
        "n >= 1, j >= 0",
        "not proved",
    ),
    "a false formula": ([fact("M(x) <= x"), fact("M(x) >= 0")], "x >= 0", "", "refuted"),
}


@pytest.mark.parametrize("case", CASES)
def test_verdict(block, case):
    facts, claim, given, expected = CASES[case]
    verdict = block(*facts, f"r.claim({claim}, 'goal', given=[{given}])")["goal"].verdict
    assert verdict in (("gap", "tested") if expected == "not proved" else (expected,))


def test_a_gap_has_values_that_satisfy_the_facts(block):
    step = block(fact("M(x) <= 2"), fact("M(x) >= 1.5"), "r.claim(M(x) <= 1, 'goal')")["goal"]
    assert step.verdict == "gap"
    value = dict(step.outcome.values)[step.claim.links[0].left]
    assert value.op in ("number", "decimal") and 3 <= 2 * value.value <= 4


def test_only_the_facts_that_are_needed_are_named(block):
    found = block(
        "r.claim(M(x) <= P(x), 'needed', assumed='known')",
        "r.claim(P(x) <= 1, 'also', assumed='known')",
        "r.claim(P(x) >= -M(x) ** 2, 'idle', assumed='known')",
        "r.claim(M(x) <= 1, 'goal')",
    )
    assert set(found["goal"].rests_on) == {found["needed"].id, found["also"].id}


def test_an_assumed_step_with_contradictory_hypotheses(block):
    assert block(fact("M(x) <= 1", "x > 1, x < 0")).verdicts == ["vacuous"]


def test_induction_takes_the_last_term_off_a_sum(block):
    found = block(
        fact("M(0) <= 0"),
        fact("M(n + 1) <= M(n) + P(n + 1)", "n >= 0"),
        "r.claim(M(n) <= Sum(P(i), (i, 1, n)), 'goal', given=[n >= 0], by=induct(n))",
        "r.claim(M(n) <= Sum(P(i), (i, 2, n)), 'short', given=[n >= 0], by=induct(n))",
    )
    assert found["goal"].verdict == "proved"
    assert found["short"].verdict != "proved"


def test_a_fact_with_a_free_parameter_is_never_behind_a_gap(block):
    found = block(
        "bound = r.claim(P(x) <= y**2 - x * y, given=[y > 0], assumed='known')",
        "r.claim(P(2) <= -1, 'bare', by=bound)",
        "r.claim(P(2) <= -1, 'cited', by=bound(x=2, y=1))",
    )
    assert found["bare"].verdict in ("proved", "tested") and "by=" not in found["bare"].message
    assert found["cited"].verdict == "proved"


def test_induction_over_a_bounded_range(block):
    found = block(
        fact("M(0) <= 0"),
        fact("M(n + 1) <= M(n) + 1", "n >= 0, n < 10"),
        "r.claim(M(n) <= n, given=[n >= 0, n <= 10], by=induct(n))",
        "r.claim(M(n) <= n, given=[n >= 0, n <= 11], by=induct(n))",
    )
    assert found.verdicts[2] == "proved" != found.verdicts[3]


def test_a_gap_names_the_range_of_the_fact_that_it_misses(block):
    found = block(fact("M(x) <= 1", "x >= 1"), "r.claim(M(y) <= 1, 'goal')")
    assert found["goal"].notes == ("T, R: claim needs y ≥ 1",)


def test_what_a_quantity_is_by_nature(block):
    found = block(
        "N = paper.quantity('N', integer=True, low=0)",
        "r.claim(N(x) >= 1, given=[N(x) > 0])",
        "r.claim(N(x) + N(y) >= 0)",
        "r.claim(N(x) >= 1)",
    )
    assert found.verdicts == ["proved", "proved", "gap"]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("M(x) <= -(x**2)", "assumed"),
        ("exp(x) >= 1 + x", "assumed"),
        ("x**2 >= x", "refuted"),
        ("Abs(x - sqrt(2)) > 0", "refuted"),
        ("M(x) <= 1 / x", "undefined"),
        ("M(x) / x <= 1", "undefined"),
        ("1 / M(x) <= 1", "assumed"),
    ],
)
def test_an_assumed_step_falls_only_to_plain_values(block, claim, verdict):
    assert block(fact(claim)).verdicts == [verdict]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("asymptotic(3 * n**2 + n, 'Theta', n**2, {n: oo})", "proved"),
        ("asymptotic(n**2, 'O', n, {n: oo})", "tested"),
        ("asymptotic(M(eps), 'Omega', 1 / eps, {eps: 0})", "proved"),
        ("asymptotic(M(eps), 'Omega', 1 / eps**2, {eps: 0})", "tested"),
        ("asymptotic(M(eps), 'O', 1 / eps, {eps: 0})", "tested"),
        ("asymptotic(P(eps), 'Omega', 1 / eps, {eps: 0})", "tested"),
    ],
)
def test_asymptotic_claims(block, claim, verdict):
    found = block(
        fact("M(eps) >= 1 / (8 * eps) - 1", "eps > 0, eps <= 0.01"),
        fact("P(eps) >= 1 / eps", "eps >= 0.01"),
        f"r.claim({claim}, 'goal', given=eps > 0)",
    )
    assert found["goal"].verdict == verdict


@pytest.mark.parametrize("bound", ["1 / (8 * eps)", "1 / (8 * eps) - 1"])
def test_an_asymptotic_claim_shows_its_statement_and_its_premise(block, bound):
    found = block(
        f"r.claim(M(eps) >= {bound}, 'bound', given=[eps > 0, eps <= 0.01], assumed='known')",
        "r.claim(asymptotic(M(eps), 'Omega', 1 / eps, {eps: 0}), 'goal', given=eps > 0)",
    )
    assert plain(found["goal"].claim.links).startswith("M(epsilon) == Omega(1/epsilon)")
    assert found["goal"].rests_on == (found["bound"].id,)


def test_a_variable_under_a_sum_is_matched_like_any_other(block):
    """The fact speaks of M(S(n), n + 1), and of M(S(n), n) for no n."""
    found = block(
        'r.claim(M(Sum(i, (i, 1, n)), n + 1) <= 0, assumed="known")',
        'r.claim(M(Sum(i, (i, 1, n)), n) <= 0, "shifted")',
    )
    assert found["shifted"].verdict != "proved"


def test_hypotheses_that_clash_at_equal_arguments_are_vacuous(block):
    found = block("r.claim(P(x) >= 0, given=[P(x) > 1, P(y) < 0, Eq(x, y)])")
    assert found.verdicts == ["vacuous"]


def test_a_hypothesis_holds_only_where_its_arguments_have_values(block):
    assert block("r.claim(x > 0, given=[P(log(x)) > 0])").verdicts == ["proved"]


def test_a_bounded_range_gives_no_order_of_growth(block):
    found = block(
        "r.given(n >= 1, n <= 9)",
        'r.claim(P(n) >= n, assumed="known")',
        'r.states(asymptotic(P(n), "Omega", n, {n: oo}))',
    )
    assert found["statement"].verdict == "tested"


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("exp(-1 / x), 'O', x", "Ne(x, 0)", "tested"),
        ("exp(-1 / x), 'O', Abs(x)", "[]", "tested"),
        ("exp(-1 / x), 'O', x", "x > 0", "proved"),
        ("exp(-1 / x), 'O', x", "x >= 0", "proved"),
        ("x**3, 'O', x**2", "[]", "proved"),
        ("1, 'O', x**2", "x <= -1", "tested"),
    ],
)
def test_a_limit_of_zero_has_each_side_that_is_allowed(block, claim, given, verdict):
    assert block(f"r.claim(asymptotic({claim}, {{x: 0}}), given={given})").verdicts == [verdict]


def test_a_gap_gets_a_repair_that_supposes_nothing_of_a_quantity(block):
    step = block(fact("M(x) <= x", "x >= 0"), "r.claim(M(y) <= y, 'goal')", repair=True)["goal"]
    assert step.verdict == "gap" and step.repairs
    assert not any(need.opaque for repair in step.repairs for need in repair.claim.where)


def test_a_library_lemma_may_be_cited_at_opaque_values(block):
    found = block(
        "N = paper.quantity('N', integer=True, low=0)",
        fact("M <= Sum(binomial(N, i), (i, 0, n))", "n >= 0"),
        "r.claim(M <= 2**N, 'goal', given=n >= 0, by=use('all_subsets', m=N, d=n))",
    )
    assert found["goal"].verdict == "proved"

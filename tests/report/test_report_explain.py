from dataclasses import replace
from inspect import signature
from itertools import product

import pytest
from sample_results import claim, sliver, step

from pacproofs.audit.results import StepRepair
from pacproofs.hints import Use
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.contexts import context
from pacproofs.kernel.proofs import Application, evident, standard_precision
from pacproofs.kernel.rules import RULES
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, POSITIVE, sign_of
from pacproofs.kernel.terms import ZERO, variable
from pacproofs.kernel.theorems import Finding, Theorem, hypotheses, obligations
from pacproofs.lemmas import LEMMAS
from pacproofs.notation.plain import read_term
from pacproofs.numeric.evaluate import Status, approximate, judge
from pacproofs.report.explain import MOST_LINES, explain, outline, proof_rows
from pacproofs.report.phrases import as_text
from pacproofs.report.statements import familiar, relation
from pacproofs.report.wording import WORDINGS
from pacproofs.settle import settle


def certificate(formula, *where):
    return settle(claim(formula, *where), certify=True).certificate


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_of_the_kernel_has_words_that_take_its_arguments(rule):
    signature(WORDINGS[rule]).bind(*signature(RULES[rule]).parameters)


def test_a_proof_is_told_without_its_side_conditions():
    def by(goal, rule, *arguments):
        applied = Application(goal, rule, *arguments)
        return applied.close([evident(each) for each in applied.goals])

    bound = claim("1 + x <= exp(x)")
    finding = Finding("proved", {"x": ZERO})
    with standard_precision():
        (goal,) = obligations(bound, finding)
        split = Application(goal, "cases", variable("x"), (NONNEGATIVE, NEGATIVE))
        above, below = split.goals
        halves = [
            by(above, "monotone", "x", ZERO, 1, (), (NONNEGATIVE,) * 3, False),
            by(below, "monotone", "x", ZERO, -1, (), (POSITIVE, NONNEGATIVE, NONNEGATIVE), False),
        ]
        theorem = Theorem(bound, finding, [split.close(halves)])
    assert [as_text(row.phrase) for row in outline(theorem)] == [
        "for x ≥ 0: equal at x = 0; the difference grows as x rises, by the sign of its derivative",
        "for x < 0: equal at x = 0; the difference grows as x falls, by the sign of its derivative",
    ]


@pytest.mark.parametrize(
    ("formula", "where", "words"),
    [
        ("(x + 1)^2 == x^2 + 2*x + 1", [], "equal"),
        ("pi < 22/7", [], "evaluation"),
        ("atan(x) <= x", ["x >= 0"], "equal at x = 0"),
        ("x < 0", ["x > 1", "x < 0"], "rule this out"),
        ("0 <= x^2 <= x", ["0 <= x <= 1"], "x² ≤ x: "),
        ("max(a, b) >= 1", ["a + b >= 2"], " ≤ 1: "),
        ("x < 1", ["x > 0"], "evaluation at x = "),
    ],
)
def test_found_proofs_are_told_in_a_few_lines(formula, where, words):
    lines = explain(certificate(formula, *where))
    assert words in "\n".join(lines)
    assert len(lines) <= MOST_LINES


def test_a_lemma_of_the_library_is_named():
    lemma = LEMMAS["sauer"]
    lines = explain(settle(lemma.claim, [Use(lemma.name)], certify=True).certificate)
    assert any(
        f"by the standard lemma “{used.title}”" in "".join(lines) for used in LEMMAS.values()
    )


def test_a_failing_step_is_given_the_proof_of_its_repair():
    repair = StepRepair(claim("x <= 1", "x <= 0"), "", certificate=certificate("x <= 1", "x <= 0"))
    first, second = proof_rows(replace(sliver(), repairs=(repair,)))
    assert (as_text(first.phrase), second.depth) == ("of the repair:", 1)
    assert proof_rows(sliver()) == []


def test_a_certificate_that_does_not_replay_is_not_told_as_a_proof():
    proved = step("proved", "2 < 1")
    forged = {**certificate("1 < 2"), "claim": certificate("2 < 1")["claim"], "proofs": [0]}
    (row,) = proof_rows(replace(proved, outcome=replace(proved.outcome, certificate=forged)))
    assert as_text(row.phrase).startswith("the certificate does not replay")


@pytest.mark.parametrize(
    "formula",
    ["n!/2^n", "e*3^(n/2)/gamma(n + 1/2)", "371/1000 - n", "Sum(n/k^2, (k, 1, n))", "exp(n)*n^n"],
)
def test_a_term_of_the_kernel_keeps_its_value_when_it_is_made_familiar(formula):
    term = hypotheses(claim("n > 0", "n >= 1", integers=["n"])).simplify(read_term(formula))
    point = {"n": read_term("5")}
    assert approximate(familiar(term), point) == pytest.approx(
        approximate(read_term(formula), point)
    )


@pytest.mark.parametrize("difference", ["1/8 - x", "2*x - 1", "y - 3*x", "1 - x*y", "x + y - 2"])
@pytest.mark.parametrize("signs", [POSITIVE, NONNEGATIVE, NEGATIVE])
def test_a_goal_is_stated_as_a_relation_that_says_the_same(difference, signs):
    term = context().simplify(read_term(difference))
    stated = Claim((relation(term, signs),))
    for x, y in product(("-1", "1/8", "1/2", "1", "3"), repeat=2):
        point = {"x": read_term(x), "y": read_term(y)}
        holds = judge(stated, point).status is Status.HOLDS
        assert holds == bool(sign_of(approximate(term, point)) & signs)

"""What rests on what: errata, inherited hypotheses, cycles, instance checks and Hypothesis."""

import pytest

from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.audit.sources import load
from pacproofs.notation.printing import plain

# M(x) <= x^2 is assumed, and x^2 <= x is false above 1.
PAPER = """
with paper.result("Lemma") as lemma:
    lemma.given(x >= 0, x <= 2)
    chain = lemma.chain(M(x))
    chain.le("vouched", x**2, assumed="known")
    slip = chain.le("slip", x)
    {erratum}
with paper.result("Theorem") as theorem:
    theorem.given(y >= 0, y <= {top})
    {other}
    theorem.states(M(2 * y) <= 2 * y + {slack}, by=lemma(x=2 * y))
"""
ERRATUM = "slip.erratum('only up to 1', given=[x <= 1])"


def paper(erratum=ERRATUM, top=1, other="", slack=0):
    return PAPER.format(erratum=erratum, top=top, other=other, slack=slack)


def test_a_failing_step_is_no_premise(derive):
    found = derive(paper(erratum=""))
    assert found["statement"].verdict == "gap"
    assert found["slip"].id not in found["end to end"].rests_on
    assert (found.standing("Lemma"), found.standing("Theorem"), found.status) == ("open", "open", 1)
    assert found["slip"].id in found.results["Theorem"].failed


def test_the_hypothesis_of_a_repair_flows_upward(derive):
    found = derive(paper())
    theorem = found.results["Theorem"]
    assert (theorem.standing, found["statement"].standing, found.status) == (
        "repaired",
        "repaired",
        0,
    )
    assert [plain(extra) for extra in theorem.extra] == ["2*y <= 1"]
    assert theorem.extra[0] in found["statement"].claim.where
    assert (theorem.assumed, theorem.repaired) == ((found["vouched"].id,), (found["slip"].id,))


def test_a_result_inside_the_repaired_range_holds(derive):
    assert derive(paper(top=0.5)).standing("Theorem") == "holds"


@pytest.mark.parametrize(("start", "standing"), [("y > 0.5", "holds"), ("y > 0.6", "repaired")])
def test_another_argument_closes_the_range_only_if_it_covers_it(derive, start, standing):
    found = derive(paper(other=f"theorem.claim(M(2 * y) <= 1, given=[{start}], assumed='known')"))
    assert found.standing("Theorem") == standing
    closed = (
        "Theorem still holds if its assumptions do: for 2y > 1 it is proved by another argument"
    )
    assert (closed in found.audit.affects[found["slip"].id]) == (standing == "holds")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("r.claim(x**2 >= 0, 'a').erratum('no', given=[x > 0])", "not found to fail"),
        ("r.claim(x**2 >= x, 'a').erratum('no', given=[x > 0])", "repair is refuted"),
        ("r.claim(x**2 >= x, 'a').erratum('no', given=[x > 1, x < 0])", "repair is vacuous"),
        ("r.claim(M(x) >= x, 'a').erratum('no', claim=M(x) >= 0)", "repair is gap"),
    ],
)
def test_an_erratum_has_to_hold(block, line, words):
    found = block(line)
    assert words in found["a"].erratum_fault
    assert (found.status, found["a"].repairs) == (1, ())


def test_an_erratum_may_be_for_a_misapplied_lemma_alone(derive):
    found = derive("""
        with paper.result("A") as a:
            a.claim(x**2 >= 0, given=[x >= 0])
        with paper.result("B") as b:
            b.claim(y**2 >= 0, by=a(x=y)).erratum("A is for x >= 0", given=[y >= 0])
    """)
    assert (found.verdicts, found.status) == (["proved", "refuted", "proved"], 0)


def test_a_false_statement_gets_a_proved_repair(block):
    found = block("r.claim(x**2 <= x, 'a', given=[x >= 0, x <= 2])", repair=True, certify=True)
    assert found.standing("R") == "false"
    assert found["a"].repairs and all(repair.certificate for repair in found["a"].repairs)


def test_cycles_are_errors_of_the_steps_on_them(derive):
    found = derive("""
        with paper.result("A") as a:
            a.claim(M(x) >= 0, by="B")
        with paper.result("B") as b:
            b.claim(M(x) >= 0, by="A")
        with paper.result("C") as c:
            c.claim(M(x) >= 0, by=a)
        with paper.result("D") as d:
            d.claim(x**2 >= 0, by=d)
    """)
    assert found.verdicts == ["error", "error", "gap", "error"]
    assert "circular" in found.audit.steps[0].message


def test_a_later_result_can_be_cited_by_name(derive):
    found = derive("""
        with paper.result("Theorem") as theorem:
            theorem.claim(M(1) >= 0, by=use("Lemma", x=1))
        with paper.result("Lemma") as lemma:
            lemma.claim(M(x) >= x, assumed="known")
    """)
    assert found.verdicts == ["proved", "assumed"]


def test_a_statement_does_not_prove_its_own_proof(block):
    assert block("r.states(M(x) >= 0)", "r.claim(M(x) >= 0)").verdicts == ["gap", "gap"]


def test_what_rests_on_a_tested_step_is_open(derive):
    found = derive("""
        with paper.result("A") as a:
            a.claim(Sum(P(i) ** 2, (i, 1, oo)) >= M, given=[M <= 0])
        with paper.result("B") as b:
            b.claim(Sum(P(i) ** 2, (i, 1, oo)) >= M - 1, given=[M <= 0], by=a)
    """)
    assert found.verdicts == ["tested", "proved", "proved"]
    assert (found.standing("B"), found.status) == ("open", 3)
    assert found.results["B"].tested == (found.audit.steps[0].id,)


def test_an_assumption_that_cites_a_false_step_is_open(derive):
    found = derive("""
        with paper.result("A") as a:
            a.claim(x >= 0)
        with paper.result("B") as b:
            b.claim(prose("so it goes"), by=a, assumed="by A")
    """)
    assert found.standing("B") == "open"


@pytest.mark.parametrize(
    ("instances", "verdict", "evidence"),
    [
        ("[{'n': k, 'M': k} for k in range(-3, 5)]", "assumed", "held on 5 instances"),
        ("[{n: 2, M(n): 4}, {n: Integer(1), M(n): Fraction(3, 2)}]", "refuted", "n = 1"),
        ("[Instance({'n': 3}, True), Instance({'n': 4}, False, 'a tie')]", "refuted", "a tie"),
        ("[{'n': 3}]", "error", ""),
        ("[{'n': -1, 'M': 0}]", "error", ""),
        ("1 / 0", "error", ""),
    ],
)
def test_instance_checks(block, instances, verdict, evidence):
    claim = "M(n) <= n**2, 'a', given=[n >= 0], assumed='counted'"
    step = block(f"r.claim({claim}, check=lambda: {instances})")["a"]
    assert step.verdict == verdict
    assert evidence in step.evidence


def test_instances_prove_nothing(block):
    assert block("r.claim(M(n) <= 1, check=lambda: [{'n': 1, 'M': 0}])").verdicts == ["gap"]


def test_a_breaking_instance_may_be_a_recorded_erratum(block):
    step = "r.claim(M(n) <= n, 'a', assumed='counted', check=lambda: [{'n': 0, 'M': 1}])"
    assert block(step).status == 1
    assert block(step + ".erratum('not at 0', given=[n >= 1])").status == 0
    assert block(step + ".erratum('not below 0', given=[n >= 0])").status == 1


def test_hypothesis_runs_on_what_is_not_proved_or_on_all(block):
    lines = ("r.claim(x**2 >= 0)", "r.claim(exp(x) > x, assumed='known')")
    assert [step.examples for step in block(*lines, examples=None).audit.steps] == [0, 100]
    assert [step.examples for step in block(*lines, examples=7).audit.steps] == [7, 7]


def test_a_long_chain_and_many_facts(block):
    found = block(
        "c = r.chain(M(x))",
        "c.le('start', x, assumed='known')",
        "[c.le(str(k), x + k) for k in range(1, 60)]",
        "[r.claim(P(x) <= 100 - k, assumed='known') for k in range(60)]",
        "r.claim(P(x) <= 0, 'crowded')",
    )
    assert found["end to end"].verdict == "proved"
    assert found["crowded"].verdict == "tested"


def test_one_step_is_settled_with_only_what_it_needs(pool):
    documents = load(["long1995"])
    run = Run(documents, pool, Options(examples=0))
    result = run.step("Long 1995, Lemma 4: statement")
    assert (result.verdict, result.standing, result.file) == (
        "proved",
        "holds",
        "derivations/long1995/packings.py",
    )


def test_an_assumption_that_misapplies_a_lemma_establishes_nothing(derive):
    found = derive("""
        with paper.result("L") as lemma:
            lemma.claim(P(x) <= x, given=[x >= 1], assumed="known")
        with paper.result("T") as theorem:
            theorem.claim(M(x) <= x, given=[x >= 0], by=lemma, assumed="M is at most P")
    """)
    assert (found.standing("L"), found.standing("T")) == ("assumed", "open")

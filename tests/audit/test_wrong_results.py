"""Ways to a false theorem that do not go through the prover."""

from dataclasses import replace

import pytest

from pacproofs.audit import as_written, engine, posing, step_facts
from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.audit.sources import load
from pacproofs.kernel.certificates import replay
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.propositions import statement
from pacproofs.kernel.terms import ONE, ZERO
from pacproofs.outcome import Outcome, Verdict
from pacproofs.settle import settle
from pacproofs.workers.pool import WAIT, Done

LEMMA = """
with paper.result("Lemma") as lemma:
    lemma.claim(P <= Rational(1, 10), given=n >= 100, assumed="known")
with paper.result("Theorem") as theorem:
    theorem.claim(P <= Rational(1, 10), "use", {})
"""


@pytest.mark.parametrize(
    ("keywords", "verdict"),
    [
        ("given=Eq(n, 1)", "gap"),
        ("given=Eq(n, 1), by=lemma", "gap"),
        ("by=lemma", "gap"),
        ("by=use('Lemma', n=1)", "gap"),
        ("given=j >= 1, by=lemma(n=j)", "gap"),
        ("given=n >= 50, by=lemma(n=2 * n)", "proved"),
        ("given=n >= 200", "proved"),
    ],
)
def test_a_lemma_keeps_all_its_hypotheses(derive, keywords, verdict):
    step = derive(LEMMA.format(keywords))["use"]
    assert step.verdict == verdict
    assert (" needs " in step.cause + "".join(step.notes)) == (verdict == "gap")


TWO_PAPERS = """
other = Paper("Other")
small, L = other.quantity("L", high=1), {}
with other.result("Lemma") as lemma:
    lemma.claim(small(x) <= 1, "lemma")
with {}.result("Theorem") as theorem:
    theorem.claim({}, "use", by={})
"""


@pytest.mark.parametrize(
    ("parts", "verdict"),
    [
        (("paper.quantity('L')", "paper", "L(x) <= 1", "[]"), "gap"),
        (("paper.quantity('L')", "other", "L(x) <= 1", "[]"), "error"),
        (("paper.quantity('L')", "other", "L <= 1", "[]"), "error"),
        (("paper.quantity('L')", "paper", "L(x) <= 1", "lemma"), "error"),
        (("paper.quantity('L')", "paper", "Eq(L(x), small(x))", "[]"), "error"),
        (("Function('L')", "paper", "L(x) <= 1", "lemma"), "error"),
        (("Function('L')", "paper", "Eq(L(x), small(x))", "[]"), "error"),
        (("Paper('Third').quantity('L')", "paper", "L(x) <= 1", "lemma"), "error"),
        (("None", "paper", "small(x) <= 2", "lemma"), "proved"),
    ],
)
def test_two_papers_quantities_of_one_name_differ(derive, parts, verdict):
    found = derive(TWO_PAPERS.format(*parts))
    assert (found["lemma"].verdict, found["use"].verdict) == ("proved", verdict)


CHANCE = "Q = paper.quantity('Q', low=0, high=1); r.given(n >= 1, eps > 0)"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Q(n, eps) <= 1 - 4 * exp(-n * eps**2)", ""),
        ("Q(n, eps) <= 1 - 4 * exp(-n * eps**2)", "P > 0"),
        ("Eq(Q(n), 2 / n)", ""),
        ("Q(n) + Q(n + 1) >= 3 / n", ""),
        ("Q >= 2", ""),
        ("P <= 1 / n", "P >= Rational(1, 2)"),
        ("exp(x) <= 1 + x", "P > 0"),
        ("asymptotic(n**2, 'O', n, {n: oo})", ""),
        ("asymptotic(n * log(n), 'Theta', n, {n: oo})", ""),
        ("asymptotic(eps, 'Omega', 1, {eps: 0})", ""),
        ("asymptotic(Q(n), 'Omega', n, {n: oo})", ""),
    ],
)
def test_an_impossible_assumption_is_refuted_and_is_no_premise(block, claim, given):
    found = block(
        CHANCE,
        f"wrong = r.claim({claim}, 'assumed', given=[{given}], assumed='known')",
        f"r.claim({claim}, 'use', given=[{given}], by=wrong)",
    )
    step = found["assumed"]
    assert (step.verdict, found.standing("R")) == ("refuted", "false")
    evidence = [case.certificate for case in step.cases] or [step.outcome.certificate]
    assert [replay(each).verdict for each in evidence] == ["proved" if step.cases else "refuted"]
    assert found["use"].verdict != "proved"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Q(n, eps) <= 4 * exp(-n * eps**2)", ""),
        ("Q(n, eps) <= 1 - 4 * exp(-n * eps**2)", "n * eps**2 >= 2"),
        ("Eq(Q(n), 1 / (2 * n))", ""),
        ("P(n) >= 10**6 * n", ""),
        ("asymptotic(n, 'O', n**2, {n: oo})", ""),
    ],
)
def test_a_possible_assumption_stands(block, claim, given):
    found = block(CHANCE, f"r.claim({claim}, 'a', given=[{given}], assumed='known')")
    assert (found["a"].verdict, found["a"].notes) == ("assumed", ())


def test_a_lower_bound_may_rule_out_its_own_hypothesis(block):
    step = block(CHANCE, "r.claim(n >= 1 / eps, 'a', given=Q(n) <= eps, assumed='known')")["a"]
    assert step.verdict == "assumed"
    assert "so it also assumes that Q(n) ≤ ε is false there" in step.notes[0]


def test_a_sum_of_terms_with_no_values_is_not_proved(block):
    found = block("r.claim(Sum(sqrt(-1 - P(i) ** 2), (i, 1, n)) >= 0, given=n >= 1)")
    assert found.verdicts[0] in ("gap", "undefined")


class ThisProcess:
    """In place of the workers, which would not see a patch."""

    def map(self, work, tasks, _, in_order):
        for task in tasks:
            assert task is not WAIT
            yield task, task.result if isinstance(task, Done) else work(task)


def trivial_proof(*_, **__):
    return settle(Claim((Relation(ZERO, "<", ONE),)), certify=True)


def without_hypotheses(fact):
    return statement(replace(fact.claim, where=()))


def on_another_range(claim, *_):
    return replace(claim, where=(*claim.where, *claim.links))


def with_invented_bounds(terms, quantities):
    return step_facts.declarations(terms, {"P": replace(quantities["P"], high=ZERO)})


def with_failed_steps(self, links):
    steps = (self._graph.vertices[at].step for at, _ in links)
    return tuple(step_facts.StepFact(step.id, replace(step.claim, where=())) for step in steps)


FAULTS = [
    (posing, "settle", lambda *_, **__: Outcome(Verdict.PROVED)),
    (posing, "settle", trivial_proof),
    (step_facts.StepFact, "premise", lambda fact, _: without_hypotheses(fact)),
    (posing, "posed", on_another_range),
    (posing, "declarations", with_invented_bounds),
    (engine.Run, "_facts", with_failed_steps),
    (
        as_written,
        "_reported",
        lambda step, _: replace(as_written.blank(step), outcome=trivial_proof()),
    ),
]


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault[1])
def test_no_fault_of_the_audit_makes_a_false_step_proved(tmp_path, monkeypatch, fault):
    (tmp_path / "false.py").write_text(
        "from pacproofs import Paper, reals\npaper = Paper('T')\n"
        "x, P = reals('x'), paper.quantity('P')\n"
        "with paper.result('R') as r:\n"
        "    r.claim(P(x) <= 1, given=x >= 1, assumed='known')\n"
        "    r.claim(P(x) <= 1)\n"
    )
    documents = load([tmp_path / "false.py"])
    monkeypatch.setattr(*fault)
    *_, false = Run(documents, ThisProcess(), Options(repair=False, examples=0))
    assert false.verdict == "error"
    assert "the kernel refuses" in false.message

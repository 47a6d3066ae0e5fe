"""The findings on both papers, and that the audit notices when a derivation is altered.

Set ALTERATIONS=all to try every alteration, and not a seeded slice.
"""

import os
import shutil
from dataclasses import replace
from random import Random

import pytest
from alterations import alterations

from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.audit.results import FAILING
from pacproofs.audit.reversed_sums import missing_range
from pacproofs.audit.sources import load
from pacproofs.bundled import FOLDER
from pacproofs.documents.occurrences import is_opaque
from pacproofs.kernel.certificates import replay
from pacproofs.refute.strategies import find_failure
from pacproofs.report.overview import print_overview

NAMES = ["eisenberg1992", "long1995"]
QUICK = Options(repair=False, examples=0)


@pytest.fixture(scope="module")
def documents():
    return load(NAMES)


@pytest.fixture(scope="module")
def audit(documents, pool):
    return Run(documents, pool, replace(QUICK, certify=True)).audit()


def test_every_step_is_settled_and_every_failure_has_a_proved_repair(audit):
    assert [step.id for step in audit.steps if step.status] == []
    for step in audit.steps:
        if step.verdict in FAILING:
            (repair,) = step.repairs
            assert replay(repair.certificate).verdict == "proved", step.id
            shown = step.outcome.values or step.instance
            assert step.outcome.witness is not None or shown, step.id


def test_each_certificate_is_of_the_claim_that_is_shown(audit):
    for step in audit.steps:
        if step.verdict == "proved":
            assert replay(step.outcome.certificate).claim == step.claim, step.id


def test_standings(audit):
    standings = {
        (result.paper.split()[0], result.name): result.standing for result in audit.results
    }
    assert {key for key, standing in standings.items() if standing == "assumed"} == {
        *(("Eisenberg", name) for name in ("Section 1.4.1", "The simplex")),
        ("Long", "Distance and angle"),
        *(("Long", f"Bound ({number})") for number in (2, 4)),
        ("Long", "The sample complexity"),
        ("Long", "Nearly uniform densities"),
    }
    assert {key for key, standing in standings.items() if standing == "repaired"} == {
        *(("Eisenberg", name) for name in ("Section 1.3.2", "Section 3.2.2")),
        *(("Eisenberg", name) for name in ("Theorem 2", "Theorem 3")),
        *(("Long", name) for name in ("Section 2", "Lemma 2", "Lemma 3", "Definition 7")),
        *(("Long", name) for name in ("Bound (5)", "The general bound")),
    }
    assert set(standings.values()) == {"holds", "assumed", "repaired"}


def test_how_many_steps_are_assumed(audit):
    assumed = [step.id.split()[0] for step in audit.steps if step.verdict == "assumed"]
    assert (assumed.count("Eisenberg"), assumed.count("Long")) == (13, 14)


def test_an_assumed_step_is_one_relation(documents):
    steps = [step for each in documents for step in each.steps if step.assumed and step.claim]
    assert {len(step.claim.links) for step in steps} == {1}


def test_what_may_be_ocr_damage(audit):
    assert [step.id for step in audit.steps if step.may_be_ocr] == [
        "Eisenberg 1992, Theorem 1: the second line",
        "Long 1995, Section 2: the packing condition",
    ]


def test_one_screen_shows_the_rounded_threshold(audit, capsys):
    print_overview(audit)
    screen = capsys.readouterr().out
    assert "1/(4ε) ≤ −1/log(1 − 2ε) for 0 < ε < 0.39841" in screen
    assert len(screen.splitlines()) <= 40


def test_the_main_findings(audit):
    steps = {step.id: step for step in audit.steps}
    threshold = steps["Eisenberg 1992, Section 1.3.2: the bound for 1/(4ε)"]
    assert 398406 < threshold.outcome.witness["epsilon"].value * 10**6 < 398410
    assert steps["Eisenberg 1992, Theorem 1: (2.1)"].verdict == "gap"
    assert steps["Eisenberg 1992, Theorem 2: the chance of failure"].verdict == "gap"
    assert steps["Long 1995, Lemma 3: statement"].verdict == "gap"
    misuse = steps["Long 1995, Lemma 6: Lemmas 4 and 5"]
    assert misuse.cause.startswith("Lemma 4 needs")
    effect = audit.affects[misuse.id][0]
    assert effect.startswith("Lemma 6 still holds if its assumptions do: for ε > 1/4")


def test_a_failure_affects_only_the_statements_that_rest_on_it(audit):
    """A step in the proof of Theorem 2 cites this one, but its statement does without that step."""
    (effect,) = audit.affects["Eisenberg 1992, Section 1.3.2: the bound for 1/(4ε)"]
    assert effect.startswith("Section 1.3.2 is false as printed")


def test_a_repair_does_not_hide_that_a_statement_is_false(audit):
    false = {r.name for r in audit.results if r.false_as_printed and r.paper == "Eisenberg 1992"}
    assert false == {"Section 1.3.2", "Theorem 2", "Theorem 3", "Section 3.2.2"}


def test_the_asymptotic_theorems_rest_on_the_repairs(audit):
    results = {(result.paper, result.name): result for result in audit.results}
    assert "Long 1995, Lemma 3: statement" in results["Long 1995", "Theorem 1"].repaired
    assert "Eisenberg 1992, Theorem 1: (2.1)" in results["Eisenberg 1992", "Theorem 1"].repaired


def test_an_order_of_growth_names_its_constant(audit):
    (step,) = (step for step in audit.steps if step.id == "Long 1995, Theorem 1: statement")
    assert step.notes[0].startswith("the proof takes the constant 1000, for |ε| ≤ 1/1000")


def test_every_assumed_step_has_a_check_or_names_its_source(audit):
    for step in audit.steps:
        if step.verdict == "assumed" and not step.evidence:
            assert any(character.isdigit() for character in step.assumed), step.id


def test_each_alteration_that_makes_a_step_false_is_noticed(documents, pool):
    """Hypothesis, which shares nothing with the prover, says which alterations are false."""
    cases = [
        (document, at, claim)
        for document in documents
        for at, step in enumerate(document.steps)
        if step.claim and not (step.erratum or step.asymptotic or is_opaque(step.claim))
        for claim in alterations(step.claim)
    ]
    wanted = os.environ.get("ALTERATIONS", "60")
    false = 0
    for document, at, claim in cases if wanted == "all" else Random(0).sample(cases, int(wanted)):
        if missing_range(claim) or find_failure(claim, 30) is None:
            continue
        false += 1
        steps = list(document.steps)
        steps[at] = replace(steps[at], claim=claim)
        (result,) = Run([replace(document, steps=steps)], pool, QUICK, only=[steps[at].id])
        assert result.verdict in ("refuted", "undefined"), (result.id, claim)
        assert result.status == 1 and result.standing in (None, "false")
    assert false >= 10


@pytest.mark.parametrize(
    ("name", "old", "new", "standings"),
    [
        (
            "eisenberg1992/shape.py",
            "closed=sqrt((n + 1) / (2 * n))",
            "closed=sqrt((n + 3) / (4 * n))",
            {"The simplex": "false", "Section 1.4.1": "assumed"},
        ),
        (
            "eisenberg1992/hyperplanes.py",
            "excess < 1.6",
            "excess < 1.5",
            {"Section 3.2.2.2": "false", "The simplex": "assumed"},
        ),
        (
            "eisenberg1992/introduction.py",
            "mu < beta",
            "mu < 2 * beta",
            {"Lemma 1": "open", "Theorem 1": "open", "Section 1.3.2": "repaired"},
        ),
        (
            "long1995/packings.py",
            "lemma4.states(tan(x) <= 2 * x)",
            "lemma4.states(tan(x) <= 1.2 * x)",
            {"Lemma 4": "false", "Lemma 5": "holds"},
        ),
    ],
)
def test_the_right_results_lose_their_standing(pool, tmp_path, name, old, new, standings):
    folder = shutil.copytree((FOLDER / name).parent, (tmp_path / name).parent)
    source = (FOLDER / name).read_text(encoding="utf-8")
    assert source.count(old) == 1
    (tmp_path / name).write_text(source.replace(old, new), encoding="utf-8")
    (document,) = load([folder])
    ids = [step.id for step in document.steps if step.result in standings]
    audit = Run([document], pool, QUICK, only=ids).audit()
    assert {r.name: r.standing for r in audit.results if r.name in standings} == standings
    assert audit.status != 0

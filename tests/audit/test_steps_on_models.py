"""A step about opaque quantities is a property too, and its failure is shown in a model."""

import json
from dataclasses import replace

from pacproofs.api.results import Result
from pacproofs.audit.assumptions import as_property
from pacproofs.audit.results import StepResult
from pacproofs.notation.plain import read_claim
from pacproofs.report.findings import rows
from pacproofs.report.jsonlines import json_line
from pacproofs.report.phrases import as_text
from pacproofs.settle import refute


def test_proved_assumed_and_asymptotic_steps_are_all_properties(derive):
    source = """
    r = paper.result("R")
    r.claim(M(x) <= 1, assumed="known", label="fact")
    r.claim(M(y) + M(2 * y) <= 2, label="step")
    r.claim(asymptotic(n**2 + n, "O", n**2, {n: oo}), label="growth")
    """
    found = derive(source, examples=15)
    assert (found["step"].verdict, found["step"].examples) == ("proved", 15)
    assert (found["fact"].verdict, found["fact"].examples) == ("assumed", 15)
    assert (found["growth"].verdict, found["growth"].examples) == ("proved", 15)


def test_the_property_of_an_assumed_step_fails_where_no_values_can_meet_it():
    where = ["P function", "forall t: P(t) >= 0"]
    claim = read_claim("P(x) <= 3 - x", where)
    bounded = replace(claim, where=(), premises=(claim.where[0].left,))
    _, found = as_property(bounded, 40)
    assert found.outcome.verdict == "refuted"
    assert found.outcome.witness["x"].value > 3


def test_a_gap_about_a_sum_shows_its_terms(derive):
    source = """
    r = paper.result("R")
    r.claim(Sum(M(i), (i, 1, n)) <= M(n), given=[n >= 1], label="step")
    """
    step = derive(source)["step"]
    shown = [as_text(row.phrase) for row in rows(step) if row.label == "model"]
    assert step.verdict == "gap"
    assert shown == ["; ".join(json.loads(json_line(step))["model"])]
    assert shown[0].startswith("n = 2; M = ")


def test_a_result_has_its_model():
    claim = read_claim("E[X^2] <= E[X]^2", ["X random"], [])
    result = Result(claim, {}, StepResult("claim", refute(claim), claim))
    (sentence,) = result.model
    assert sentence.endswith("each with probability 1/2")
    assert sentence in repr(result)

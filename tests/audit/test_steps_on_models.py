"""A step about opaque quantities is a property too, and its failure is shown in a model."""

import json

from pacproofs.api.results import Result
from pacproofs.audit.results import StepResult
from pacproofs.notation.plain import read_claim
from pacproofs.report.findings import rows
from pacproofs.report.jsonlines import json_line
from pacproofs.report.phrases import as_text
from pacproofs.settle import refute


def test_hypothesis_draws_models_for_a_proved_step_and_none_for_an_assumed_one(derive):
    source = """
    r = paper.result("R")
    r.claim(M(x) <= 1, assumed="known", label="fact")
    r.claim(M(y) + M(2 * y) <= 2, label="step")
    """
    found = derive(source, examples=15)
    assert (found["step"].verdict, found["step"].examples) == ("proved", 15)
    assert (found["fact"].verdict, found["fact"].examples) == ("assumed", 0)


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

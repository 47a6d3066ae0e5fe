import json
from dataclasses import replace

import pytest
from sample_results import MARKUP, THRESHOLD, claim, paper, sliver, step

from pacproofs.audit.results import StepRepair
from pacproofs.notation.plain import read_claim
from pacproofs.report.jsonlines import json_line

RECORDS = {each.id: json.loads(json_line(each)) for each in paper().steps}


def test_a_claim_has_the_keys_of_the_contract_and_no_others():
    assert json_line(replace(sliver(seconds=0.004), repairs=())) == (
        f'{{"id": "claim", "verdict": "refuted", "claim": "{THRESHOLD}", '
        '"where": ["0 < eps", "eps < 0.39841"], "integers": [], '
        '"witness": {"eps": "0.398408"}, "seconds": 0.004}'
    )


@pytest.mark.parametrize("result", [s for s in paper().steps if s.claim], ids=lambda s: s.id)
def test_claims_and_repairs_read_back_as_they_were_checked(result):
    record = RECORDS[result.id]
    printed = [record, *record.get("repairs", [])]
    claims = [read_claim(each["claim"], each["where"], each["integers"]) for each in printed]
    assert claims == [result.claim, *(repair.claim for repair in result.repairs)]


def test_keys_appear_only_where_they_apply():
    def having(key):
        return {name for name, record in RECORDS.items() if key in record}

    assert having("standing") == {"tan", "bound"}
    assert having("erratum") == {"cone"}
    assert having("message") == {"sine", "log", "typo"}
    assert having("witness") == {"cone", "threshold", "pole", "half"}
    assert having("rests_on") == having("line") == set(RECORDS)
    assert RECORDS["bound"]["rests_on"] == ["sector", "cone"]
    assert RECORDS["pole"]["fault"] == "1/(d - 1)"


def test_a_false_claim_without_variables_has_an_empty_witness():
    assert json.loads(json_line(step("refuted", "pi < 3", at={})))["witness"] == {}


def test_a_repair_that_is_only_assumed_is_not_among_the_proved_ones():
    vouched = StepRepair(claim("P <= 1"), "use 1", recorded=True, assumed="see the book")
    record = json.loads(json_line(step("gap", "P <= 1/2", repairs=(vouched,))))
    assert "repairs" not in record
    assert record["assumed_repairs"][0]["assumed"] == "see the book"


def test_a_true_step_is_not_passed_off_as_an_erratum():
    result = step("proved", "1 < 2", erratum="a slip", erratum_fault="the step is true")
    record = json.loads(json_line(result))
    assert "erratum" not in record
    assert record["erratum_fault"] == "the step is true"


def test_any_text_gives_one_line_of_ascii():
    line = json_line(step("error", id=MARKUP, message=MARKUP + "\u2028\udc80"))
    assert line.isascii()
    assert line.isprintable()
    assert json.loads(line)["id"] == MARKUP

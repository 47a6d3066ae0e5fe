"""`prove`, `prove --batch` and `sharpen`."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from pacproofs.cli import batch

EASY = {"id": "easy", "claim": "x^2 >= 0"}
FALSE = {"id": "false", "claim": "x^2 >= x", "where": ["x > 0"]}


def write_batch(*lines, end=b"\n"):
    encoded = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
    Path("batch.jsonl").write_bytes(end.join(encoded))
    return "prove", "--batch", "batch.jsonl", "--json"


@pytest.mark.parametrize(
    ("words", "verdict", "status"),
    [
        (["log(1+x) <= x", "--where", "x > -1"], "proved", 0),
        (["--integer", "m,n", "n^2 + m^2 >= n"], "proved", 0),
        (["--latex", r"\frac12 x^2 \ge 0"], "proved", 0),
        (["--latex", r"t \le 1/2n"], "unread", 3),
        (["--latex", r"\frac{1}{ \le 2"], "error", 2),
        (["-x<=0", "--where", "-1<-1+x"], "proved", 0),
        (["-h^2<=0"], "proved", 0),
        (["--", "-x^2<=0"], "proved", 0),
        (["n^2 >= n"], "refuted", 1),
        (["x/x == 1"], "undefined", 1),
        (["x > 5", "--where", "x > 1", "--where=x < 0"], "vacuous", 1),
        (["1/2x <= 1"], "error", 2),
        ([""], "error", 2),
    ],
)
def test_verdicts_and_statuses(command, words, verdict, status):
    ran = command("prove", "--json", *words)
    assert (ran.verdicts, ran.status, ran.err) == ([verdict], status, "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "required"),
        (["disprove"], "invalid choice"),
        (["prove"], "either a CLAIM or --batch"),
        (["prove", "x", "<=", "1"], "in quotes"),
        (["prove", "x < 1", "--timeout", "-1"], "not a positive"),
        (["prove", "x < 1", "--timeout", "nan"], "not a positive"),
        (["prove", "x < 1", "--jobs", "0"], "not between"),
        (["prove", "--batch", "absent.jsonl"], "absent.jsonl: No such file"),
        (["prove", "--batch", "b.jsonl", "--where", "x > 0"], "each line has its own"),
        (["sharpen", "x <= 2", "--range", "y"], "y is not a variable of the claim"),
        (["sharpen", "x <= 2", "--constant", "3"], "3 is not in the claim"),
    ],
)
def test_bad_usage_names_its_cause(command, words, cause):
    ran = command(*words)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_a_batch_as_windows_saves_it(command):
    first = b"\xef\xbb\xbf" + json.dumps(EASY).encode()
    ran = command(*write_batch(first, b"", b"  ", FALSE, end=b"\r\n"))
    assert [(r["id"], r["verdict"]) for r in ran.records] == [
        ("easy", "proved"),
        ("false", "refuted"),
    ]
    assert ran.status == 1


def test_a_malformed_line_costs_only_itself(command, monkeypatch):
    monkeypatch.setattr(batch, "CHUNK", 64)
    monkeypatch.setattr(batch, "LONGEST_LINE", 5000)
    causes = {
        b"{not json": "not JSON",
        b"[1]": "expected an object",
        b"[" * 4000: "nested too deeply",
        b'{"claim": "\xff > 0"}': "not UTF-8",
        b'{"claim": 3}': '"claim"',
        b'{"claim": "x > 0", "where": [1]}': '"where"',
        b'{"claim": "x > 0", "latex": "no"}': '"latex"',
        b'{"claim": "x > 0", "where": ["x > 1"], "where": []}': "2 times",
        b'{"claim": "n^2 >= n", "integer": ["n"]}': 'did you mean "integers"',
        b'{"claim": "n^2 >= n", "integers": [], "interger": "n"}': 'did you mean "integers"',
        b'{"claim": "x > 0", "wehre": ["x > 1"]}': 'did you mean "where"',
        b'{"claim": "x > 0", "LaTeX": true}': 'did you mean "latex"',
        b'{"claims": "x > 0"}': 'did you mean "claim"',
        b" " * 9000 + b"{}": "longer than",
    }
    ran = command(*write_batch(*(line for bad in causes for line in (bad, EASY))))
    assert (ran.verdicts, ran.status) == (["error", "proved"] * len(causes), 2)
    for index, cause in enumerate(causes.values()):
        assert f"line {2 * index + 1} " in ran.records[2 * index]["message"]
        assert cause in ran.records[2 * index]["message"]


def test_the_keys_of_our_output_and_unrelated_ones_are_ignored(command):
    page = (Path(__file__).parents[2] / "docs" / "cli.md").read_text(encoding="utf-8")
    documented = re.findall(r"`(\w+)`", page.partition("## JSON")[2].partition("\n## ")[0])
    keys = {*documented, "description", "claim_id", "idx", "source", "when", "date", "index"}
    line = dict.fromkeys(keys - set(batch.KEYS), "x") | {"claim": "1 < 2"}
    assert {"witness", "label", "line"} < line.keys()
    assert command(*write_batch(line)).verdicts == ["proved"]


def test_an_empty_batch_has_nothing_to_check(command):
    assert command(*write_batch(b"")) == (3, "", "")


def test_a_batch_has_repairs_only_on_request_and_they_can_be_fed_back(command):
    words = write_batch(FALSE)
    assert "repairs" not in command(*words).records[0]
    repairs = command(*words, "--repair").records[0]["repairs"]
    assert set(command(*write_batch(*repairs)).verdicts) == {"proved"}


def test_jobs_do_not_change_the_results(command):
    words = write_batch(*({"id": k, "claim": f"x^2 + {k} >= 4*x"} for k in range(10)))
    one, two = ([{**r, "seconds": 0} for r in command(*words, "--jobs", n).records] for n in (1, 2))
    assert one == two
    assert [r["verdict"] for r in one] == ["refuted"] * 4 + ["proved"] * 6


@pytest.mark.parametrize(
    ("claim", "allowed"),
    [
        ("9^9^9^9 > 0", {"proved", "tested", "error"}),
        ("9^9^9^9 < 7", {"refuted", "tested", "error"}),
        ("factorial(10^12) > 10^100", {"proved", "tested", "error"}),
        ("Sum(1/k, (k, 1, 10^15)) < 36", {"proved", "tested", "error"}),
        ("(" * 5000 + "x" + ")" * 5000 + " > 0", {"error"}),
        ("1" * 10**5 + " > 0", {"error"}),
    ],
    ids=["tower", "false tower", "factorial", "long sum", "brackets", "digits"],
)
def test_huge_input_is_answered_and_costs_no_other_claim(command, claim, allowed):
    ran = command(*write_batch({"claim": claim}, EASY), "--timeout", 1)
    assert ran.verdicts[0] in allowed
    assert (ran.verdicts[1:], ran.err) == (["proved"], "")


def test_explain_adds_the_proof(command):
    words = "prove", "exp(x) >= 1 + x"
    assert "proof" not in command(*words).out
    assert "proof" in command(*words, "--explain").out


def test_sharpen_finds_the_best_constant_of_a_true_claim(command):
    ran = command("sharpen", "x*(1 - x) <= 2", "--constant", "2", "--json")
    [variant] = ran.records[0]["repairs"]
    assert (ran.verdicts, ran.status) == (["proved"], 0)
    assert 0.25 <= Fraction(variant["claim"].partition("<=")[2].strip()) < 0.2501


def test_sharpen_widens_a_range(command):
    ran = command("sharpen", "x^2 <= 2", "--where", "0 <= x <= 1", "--range", "x")
    assert "1.414" in ran.out


def test_a_typed_claim_is_echoed_with_all_that_it_supposes(command):
    ran = command("prove", "E[X] >= 0", "--where", "X random, X >= 0", "--json")
    [record] = ran.records
    assert record["verdict"] == "proved"
    assert record["where"] == ["X random", "surely(X >= 0)", "converges(E[X])"]
    [again] = command(*write_batch(record)).records
    assert (again["verdict"], again["claim"]) == ("proved", record["claim"])
    assert "E[X] converges" in command("prove", "E[X] >= 0", "--where", "X random, X >= 0").out


def test_a_single_claim_is_never_a_gap(command):
    """No finite model has an injection that misses an element."""
    where = ["f function to elements", "z element", "forall x in elements: f(x) != z"]
    where += ["forall x, y in elements with f(x) = f(y): x = y", "g function"]
    [record] = command(*write_batch({"claim": "g(z) > 0", "where": where})).records
    assert record["verdict"] == "tested"
    assert "nothing that was tried rules out g(z) = " in record["message"]


def test_verify_says_what_is_random(command):
    command("prove", "E[X]^2 <= E[X^2]", "--where", "X random", "--certificate", "c.json")
    [record] = command("verify", "c.json", "--json").records
    assert "; with X random; where " in command("verify", "c.json").out
    again = {"claim": record["claim"], "where": record["declarations"] + record["where"]}
    assert command(*write_batch(again)).verdicts == ["proved"]

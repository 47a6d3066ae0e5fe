"""A certificate replays as it was written, and not once it is tampered with."""

import copy
import json
import subprocess
import sys
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from kernel_cases import T, claim_of

from pacproofs.kernel.certificates import certificate, replay
from pacproofs.kernel.proofs import Application, evident
from pacproofs.kernel.rules.boxes import Move
from pacproofs.kernel.signs import ANY_SIGN, NEGATIVE, NONNEGATIVE, NULL
from pacproofs.kernel.terms import Refused
from pacproofs.kernel.theorems import Fault, Finding, Theorem, obligations

HALVES = (Move("split", "x", T("1/2")), Move("taylor"), Move("taylor"))
THEOREMS = {
    "cases": ("abs(x) >= x", "proved", "cases", T("x"), (NONNEGATIVE, NEGATIVE)),
    "boxes": ("x - x^2 < 3/5 if 0 <= x <= 1", "proved", "enclose", HALVES, 64),
    "slope": (
        "log(1 + x) <= x if x >= 0",
        *("proved", "monotone", "x", T("0"), 1, (), (NONNEGATIVE, NONNEGATIVE, NULL), False),
    ),
    "refuted": ("x > 0 if x >= 0", "refuted"),
    "undefined": ("1/x > 0 if x >= 0", "undefined"),
    "vacuous": ("x > 0 if x - x > 0", "vacuous"),
}


@cache
def written(name):
    """By one rule, without the search."""
    text, verdict, *rule = THEOREMS[name]
    claim, fault = claim_of(text), Fault((0,), (), 0) if verdict == "undefined" else None
    finding = Finding(verdict, {"x": T("0")}, 0, fault)

    def prove(goal):
        if proof := evident(goal):
            return proof
        step = Application(goal, *rule or ["refresh"])
        return step.close(list(map(evident, step.goals)))

    proofs = list(map(prove, obligations(claim, finding)))
    return json.dumps(certificate(Theorem(claim, finding, proofs)))


def data_of(name):
    return json.loads(written(name))


def changed(data, path, value):
    data = place = copy.deepcopy(data)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return data


def with_term(data, old, new):
    return changed(data, ("terms", data["terms"].index(old)), new)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


def is_refused(data):
    try:
        replay(data)
    except Refused:
        return True
    return False


@pytest.mark.parametrize("name", THEOREMS)
def test_a_certificate_makes_the_round_trip(name):
    theorem = replay(data_of(name))
    assert (theorem.claim, theorem.verdict) == (claim_of(THEOREMS[name][0]), THEOREMS[name][1])
    assert certificate(theorem) == data_of(name)


def test_a_changed_bound_is_refused():
    assert is_refused(with_term(data_of("boxes"), ["number", "3/5"], ["number", "1/4"]))
    assert is_refused(changed(data_of("slope"), ("claim", 0, 1), "<"))
    assert is_refused(changed(data_of("slope"), ("where",), []))
    assert is_refused(changed(data_of("refuted"), ("where", 0, 1), ">"))


def test_a_dropped_case_is_refused():
    data = data_of("cases")
    ((rule, (term, options), premises),) = data["steps"]
    assert is_refused(changed(data, ("steps", 0), [rule, [term, options], premises[:1]]))
    assert is_refused(changed(data, ("steps", 0), [rule, [term, options[:1]], premises[:1]]))


@pytest.mark.parametrize("name", THEOREMS)
def test_a_cut_end_is_refused(name):
    data = data_of(name)
    for key in ("proofs", "steps", "terms"):
        assert not data[key] or is_refused({**data, key: data[key][:-1]})
    for key in data:
        assert is_refused({other: data[other] for other in data if other != key})


def test_a_box_that_is_left_out_is_refused():
    data = data_of("boxes")
    assert is_refused(changed(data, ("steps", 0, 1, 0), data["steps"][0][1][0][:-1]))


@pytest.mark.parametrize("name", THEOREMS)
def test_another_verdict_is_refused(name):
    data = data_of(name)
    others = {"proved", "refuted", "undefined", "vacuous", "tested"} - {data["verdict"]}
    assert all(is_refused({**data, "verdict": verdict}) for verdict in others)


@pytest.mark.parametrize("name", ["slope", "undefined"])
def test_a_value_of_the_wrong_type_is_refused(name):
    data = data_of(name)
    for path, old in leaves(data):
        wrong = [new for new in (1.5, "1", True, [], {}, 0) if type(new) is not type(old)]
        wrong = [new for new in wrong if new != old and (old is not None or new != 0)]
        assert all(is_refused(changed(data, path, new)) for new in wrong), path


@pytest.mark.parametrize("data", [None, 1, "proved", [], {}], ids=repr)
def test_other_json_is_refused(data):
    assert is_refused(data)


def test_a_reference_must_point_back():
    data = data_of("cases")
    assert is_refused(changed(data, ("steps", 0), ["refresh", [], [0]]))
    assert is_refused(changed(data, ("proofs", -1), -1))
    assert is_refused(changed(data, ("claim", 0, 2), data["claim"][0][2] - len(data["terms"])))


def test_an_unknown_format_relation_or_set_of_signs_is_refused():
    assert is_refused({**data_of("cases"), "format": 0})
    assert is_refused(changed(data_of("vacuous"), ("claim", 0, 1), "is about"))
    data = data_of("cases")
    for signs, is_wrong in ((ANY_SIGN, False), (-1, True)):
        steps = [*data["steps"], ["have", [data["terms"].index(["number", "0"]), signs], [None, 0]]]
        assert is_refused({**data, "steps": steps, "proofs": [1]}) == is_wrong


def test_a_string_is_no_list():
    assert is_refused({**data_of("cases"), "where": ""})


@pytest.mark.parametrize("name", ["pi", "e", "oo", "1", "x + 1", "", "x\n", "х"])
def test_a_misleading_name_is_refused(name):
    data = data_of("vacuous")
    assert is_refused(with_term(data, ["variable", "x"], ["variable", name]))
    assert is_refused({**data, "integers": [name]})
    assert is_refused({**data, "point": [[name, 0]]})


def test_a_term_that_doubles_again_and_again_is_refused():
    data = data_of("cases")
    last = len(data["terms"]) - 1
    assert is_refused({**data, "terms": data["terms"] + [["add", i, i] for i in range(last, 60)]})


def test_a_term_nested_too_deep_is_refused():
    data = data_of("cases")
    last = len(data["terms"]) - 1
    terms = data["terms"] + [["neg", i] for i in range(last, 3000)]
    assert is_refused(changed({**data, "terms": terms}, ("claim", 0, 0), 3000))


def test_replay_loads_neither_sympy_nor_the_search():
    script = (
        "import json, sys; from pacproofs.kernel.certificates import replay;"
        "replay(json.load(sys.stdin)); print(*sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], input=written("slope"), capture_output=True, text=True
    )
    loaded = set(run.stdout.split())
    assert "pacproofs.kernel.rules" in loaded
    assert not loaded & {"sympy", "mpmath", "pacproofs.prover", "pacproofs.refute"}


def stored(name):
    path = Path(__file__).parents[1] / "certificates" / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8"))


TYPED = ["proved-variance", "proved-coordinates", "refuted-jensen", "refuted-matrices"]


@pytest.mark.parametrize("name", TYPED)
def test_a_typed_certificate_makes_the_round_trip(name):
    first = replay(stored(name))
    second = replay(json.loads(json.dumps(certificate(first))))
    assert (second.claim, second.finding) == (first.claim, first.finding)


@pytest.mark.parametrize("name", ["proved-vectors", "refuted-matrices"])
def test_a_typed_value_of_the_wrong_type_is_refused(name):
    data = stored(name)
    for path, old in leaves(data):
        wrong = [new for new in (1.5, "1", True, {}) if type(new) is not type(old)]
        assert all(is_refused(changed(data, path, new)) for new in wrong), path


def test_a_proof_needs_its_premises_and_a_refutation_its_model():
    assert is_refused({**stored("proved-variance"), "premises": []})
    assert is_refused({**stored("proved-supremum"), "premises": []})
    assert is_refused({**stored("refuted-jensen"), "model": None})


def test_a_model_has_to_meet_each_premise():
    data = data_of("refuted")
    zero, end = data["terms"].index(["number", "0"]), len(data["terms"])
    data["terms"] += [["le", zero, zero], ["lt", zero, zero]]
    assert not is_refused({**data, "premises": [end], "proofs": [None] * (len(data["proofs"]) + 1)})
    for premise, more in product((end + 1, zero), range(3)):
        proofs = data["proofs"] + [None] * more
        assert is_refused({**data, "premises": [premise], "proofs": proofs})


@pytest.mark.parametrize(
    "entry",
    [
        ["variable", "u", ["integer", "", ""]],
        ["variable", "u", ["tensor", "", ""]],
        ["variable", "u", ["array", "d + 1", "1"]],
        ["call", "f(x) + g", ["real", "", ""], []],
        ["call", "pi", ["real", "", ""], []],
        ["identity", ["array", "d", "1"], []],
        ["zero", ["array", "d", "1"], [0]],
        ["call", 0],
    ],
    ids=str,
)
def test_an_ill_formed_typed_entry_is_refused(entry):
    data = data_of("cases")
    assert not is_refused({**data, "terms": [*data["terms"], ["call", "f", ["real", "", ""], [0]]]})
    assert is_refused({**data, "terms": [*data["terms"], entry]})


def test_format_1_needs_no_premises_and_no_model():
    data = {
        key: value for key, value in data_of("cases").items() if key not in ("premises", "model")
    }
    assert is_refused(data) and not is_refused({**data, "format": 1})

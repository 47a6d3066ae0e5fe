"""The moves prove each step of the tables with no hint, and none of the false twins."""

import json
import re

import pytest
from move_tables import TABLES

from pacproofs.kernel.certificates import replay
from pacproofs.notation.plain import read_claim
from pacproofs.report.explain import explain
from pacproofs.settle import settle

ROWS = {f"{family}: {name}": row for family, rows in TABLES.items() for name, *row in rows}
CHOICE = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")


def twin(name, side):
    claim, where = (CHOICE.sub(side, text) for text in ROWS[name])
    return read_claim(claim, [part.strip() for part in where.split(";") if part.strip()])


@pytest.mark.parametrize("name", ROWS)
def test_a_true_step_is_proved_and_its_certificate_replays(name):
    outcome = settle(twin(name, r"\1"), certify=True)
    assert outcome.verdict == "proved"
    assert replay(json.loads(json.dumps(outcome.certificate))).verdict == "proved"


@pytest.mark.parametrize("name", ROWS)
def test_its_false_twin_is_not_proved(name):
    assert twin(name, r"\2") != twin(name, r"\1")
    assert settle(twin(name, r"\2"), effort=0.05).verdict not in ("proved", "vacuous")


@pytest.mark.parametrize(
    ("claim", "where", "move"),
    [
        ("E[sqrt(X)] <= sqrt(E[X])", "X random; X >= 0", "Jensen's inequality, for the concave √t"),
        ("Pr[|X - E[X]| >= t] <= Var[X]/t^2", "X random; t > 0", "Chebyshev's inequality"),
        ("Pr[X >= t] <= E[exp(X)]/exp(t)", "X random", "Chernoff's method"),
        ("norm(u + v) <= norm(u) + norm(v)", "u, v in R^d", "triangle inequality"),
        (
            "Pr[exists j in 1..n: X(j) > t] <= Sum(Pr[X(j) > t], j in 1..n)",
            "X random sequence; n in Z",
            "union bound",
        ),
    ],
)
def test_the_explanation_names_the_move(claim, where, move):
    outcome = settle(read_claim(claim, where.split("; ")), certify=True)
    assert move in "\n".join(explain(outcome.certificate))


@pytest.mark.parametrize(
    "claim", ["exp(x) - 1 = O(x^2) as x -> 0", "Sum(1/k, k in 1..n) = O(1) as n -> oo"]
)
def test_a_false_order_of_growth_is_refuted(claim):
    assert settle(read_claim(claim, ["n in Z"])).verdict == "refuted"

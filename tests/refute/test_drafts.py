import math

import pytest

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.propositions import TRUE, for_all
from pacproofs.kernel.sorts import matrix, vector
from pacproofs.kernel.terms import INFINITY, ONE, ZERO, call, node, variable
from pacproofs.notation.concepts import OUTCOME, expectation, product, variance
from pacproofs.refute.models.drafts import Draft, Regime
from pacproofs.refute.models.fitting import FAILURE, TIE, fit, margin
from pacproofs.refute.models.givens import Givens

n, t, c, q = map(variable, "ntcq")
X = call("X", OUTCOME)
A, B = (variable(name, matrix("d", "d")) for name in "AB")
u, v = (variable(name, vector("d")) for name in "uv")


def e(index):
    return call("e", index)


def margins(link, *premises):
    """In some drafts that meet the premises."""
    givens = Givens(Claim((link,), (), frozenset("n"), premises))
    drafts = [Draft(givens, Regime(2, 0.2, 0.9), seed) for seed in range(4)]
    assert not any(fit(each, givens.constraints, link[::2]) for each in drafts)
    return [margin(each, link) for each in drafts]


@pytest.mark.parametrize(
    ("left", "right", "wrong"),
    [
        (variance(X), expectation(X**2) - expectation(X) ** 2, expectation(X**2)),
        (node("inverse", A * B), node("inverse", B) * node("inverse", A), node("inverse", B * A)),
        (node("inner", A * u, v), product(node("transpose", v), A, u), node("inner", A * v, u)),
        (node("Sum", e(t + 1) - e(t), t, ONE, n), e(n + 1) - e(ONE), e(n) - e(ONE)),
        (node("Integral", t * node("exp", -t), t, ZERO, INFINITY), ONE, 1 + c),
    ],
)
def test_a_draft_tells_an_identity_from_a_slip(left, right, wrong):
    assert min(margins(Relation(left, "==", right))) > -TIE
    assert max(margins(Relation(left, "==", wrong))) < FAILURE


def test_a_recurrence_holds_at_every_index():
    recurrence = for_all([t], TRUE, node("eq", e(t + 1), q * e(t) + c))
    assert min(margins(Relation(e(n + 2), "==", q**2 * e(n) + (1 + q) * c), recurrence)) > -TIE


def test_a_bound_among_the_premises_is_attained():
    premise = node("le", e(n), q * node("sqrt", c))
    assert max(map(abs, margins(Relation(e(n) ** 2, "<=", q**2 * c), premise))) < TIE


def test_a_term_with_no_value_has_no_margin():
    assert all(map(math.isnan, margins(Relation(node("log", -c), "<=", c))))

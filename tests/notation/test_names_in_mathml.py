from xml.etree import ElementTree

import pytest

from pacproofs.kernel.terms import call, variable
from pacproofs.notation.plain import read_term
from pacproofs.notation.printing import mathml, pretty

n, h = variable("n"), variable("h")


@pytest.mark.parametrize(
    ("term", "text", "tags"),
    [
        (call("R_hat_at", n, h), "Rˆn(h)", {"mover", "msub"}),
        (call("eta_tilde_", n), "η˜n", {"mover", "msub"}),
        (call("w__up1", n), "w(n)", {"msup"}),
        (variable("H_cal"), "ℋ", set()),
        (variable("x_12"), "x12", {"msub"}),
        (variable("w_1_star"), "w1⋆", {"msubsup"}),
        (variable("E_"), "E", set()),
        (variable("Pr_S_n_0a1b2c3d"), "‹Pr S n›", set()),
        (read_term("1e9"), "1000000000", set()),
    ],
)
def test_mathml_shows_what_the_author_wrote(term, text, tags):
    tree = ElementTree.fromstring(mathml(term))
    assert "".join(tree.itertext()) == text
    assert {each.tag for each in tree.iter()} & {"mover", "msub", "msup", "msubsup"} == tags


def test_a_sum_is_printed_with_its_sign_and_its_reach():
    assert pretty(read_term("Sum(k + 1, (k, 0, d - 1))")) == "∑_{k=0}^{d−1} (k + 1)"
    assert pretty(read_term("Sum(k, (k, 1, n))^2")) == "(∑_{k=1}^n k)²"

import re
from xml.etree import ElementTree

import pytest

from pacproofs.audit.sources import load
from pacproofs.kernel.terms import call, variable
from pacproofs.notation.plain import read_term
from pacproofs.notation.printing import mathml, pretty
from pacproofs.notation.printing.layout import SLOT
from pacproofs.notation.printing.markup import MathML
from pacproofs.notation.printing.templates import TEMPLATES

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


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"\pi_* + \hat{F}^+_n", "π_⋆ + F̂⁺_n"),
        (r"D(p \| q) + f(x; y)", "D(p ‖ q) + f(x; y)"),
        (r"\|A\|_{op} + \|A^{1/2}\|_F + \|u\|_*", "‖A‖_op + ‖A^‹1/2›‖_F + ‖u‖_*"),
        (r"\langle u, \nabla^2 f(u) u \rangle", "⟨u, ∇²f(u)·u⟩"),
        (r"\sum_i a_i", "∑_{i} a_i"),
        (r"\lim_{t \to \infty} \frac{\hat{x}_t}{2t}", "‹lim_{t→∞} x̂_t/(2t)›"),
        (r"\mathbb{E}[X \mid Y > 0]", "E[X | ‹Y > 0›]"),
        (r"\mathbb{E}[Y \mid X_1, \dots, X_n]", "E[Y | X₁, …, X_n]"),
        (r"\mathbb{E}_{z \sim D}[g(z)]", "E_{z ∼ D}[g(z)]"),
        (r"x_{1:t} + y_{[i]}", "x_{1:t} + y_{[i]}"),
        (r"\int g(z) \, dz", "∫ g(z) dz"),
        (r"\sup_{h \in H} \|\nabla h(u)\|_2", "sup{‖∇h(u)‖ : h ∈ H}"),
    ],
)
def test_a_manuscript_is_echoed_with_no_made_up_name(source, shown, tmp_path):
    file = tmp_path / "paper.tex"
    file.write_text(f"% pacproofs: matrix A\n% pacproofs: vector u\nThen ${source} \\le 1$.")
    (step,) = load([file])[0].steps
    side = step.claim.links[0].left
    assert pretty(side) == shown
    typeset = " ".join(ElementTree.fromstring(mathml(side)).itertext())
    assert set(re.findall("[a-z]{2,}|#", typeset)) <= set(re.findall("[a-z]{2,}", shown))


@pytest.mark.parametrize("key", TEMPLATES)
def test_mathml_keeps_every_part_of_a_notion(key):
    template = TEMPLATES[key].pretty
    slots = re.findall(SLOT, MathML().literal(template))
    assert slots == re.findall(SLOT, template)

import ast
from random import Random
from xml.etree import ElementTree

import pytest
from flint import fmpq

from pacproofs.kernel import terms
from pacproofs.kernel.operations import FUNCTIONS, OPERATIONS, RANGE_BINDERS
from pacproofs.kernel.terms import call, decimal, node, number, variable
from pacproofs.notation import latex, plain, printing

x, y = variable("x"), variable("y")
NAMES = (
    "x d k i O X gamma Gamma eps epsilon varepsilon x_1 x_i x_k_1 p_hat mu_star "
    "x_prime_1 e_ _ cos_prime"
)
OPS = [*["add", "sub", "mul", "div", "pow", "neg"] * 4, *FUNCTIONS, *RANGE_BINDERS]


def random_term(random, depth):
    """Any term that a reader can make."""
    name = variable(random.choice(NAMES.split()))
    if depth == 0 or random.random() < 0.15:
        places = fmpq(10) ** random.randint(-12, 12)
        numbers = [number(random.randint(0, 12)), decimal(random.randint(0, 120) * places)]
        return random.choice([name, name, name, *numbers, terms.PI, terms.E])
    op = random.choice(OPS)
    count = OPERATIONS[op].arity or (random.choice([2, 2, 3, 20]) if depth < 3 else 2)
    args = [random_term(random, depth - 1) for _ in range(count)]
    if op in RANGE_BINDERS:
        args[1], args[3] = name, random.choice([args[3], terms.INFINITY])
    return node(op, *args)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("show", "read"), [(printing.plain, plain.read_term), (printing.latex, latex.read_term)]
)
def test_a_printed_term_reads_back_the_same(show, read, seed):
    random = Random(seed)
    for _ in range(250):
        term = random_term(random, random.randint(1, 5))
        assert read(show(term)) is term, show(term)


@pytest.mark.parametrize("op", ["sub", "div"])
def test_runs_of_any_length_read_back_the_same(op):
    term = x
    for _ in range(40):
        term = node(op, term, -y)
        assert plain.read_term(printing.plain(term)) is term


def test_plain_is_python_syntax_and_mathml_is_well_formed():
    random = Random(0)
    for _ in range(200):
        term = random_term(random, 4)
        assert isinstance(ast.parse(printing.plain(term), mode="eval"), ast.Expression)
        assert ElementTree.fromstring(printing.mathml(term)).tag == "math"


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (node("mul", number(-1, 2), x, y**-1), "-x/(2*y)"),
        (node("add", x, number(-3) * y, number(-1, 2)), "x - 3*y - 1/2"),
        (x ** number(-1, 2), "1/sqrt(x)"),
        (number(-2) ** x, "(-2)^x"),
        (number(2, 3) ** number(2, 3), "(2/3)^(2/3)"),
        (x - number(-1), "x - (-1)"),
        (x / number(2, 3), "x/(2/3)"),
        (decimal(fmpq(-1, 4)) * x, "-0.25*x"),
        (decimal(fmpq(1, 3)), "1/3"),
        (node("psi", number(1), x), "psi(1, x)"),
    ],
)
def test_computed_terms_print_as_one_writes_them(term, text):
    assert printing.plain(term) == text


def test_pretty_uses_symbols():
    chain = plain.read_relations("0 < pi*epsilon <= sqrt(delta_1) - 2*x^2*abs(y) != factorial(n)")
    assert printing.pretty(chain) == "0 < πε ≤ √δ₁ − 2x²·|y| ≠ n!"


@pytest.mark.parametrize(("text", "shown"), [("5/4*x", "5/4·x"), ("1/pi*delta", "1/π·δ")])
def test_pretty_sets_no_factor_beside_a_divisor(text, shown):
    assert printing.pretty(plain.read_term(text)) == shown


def test_mathml_keeps_text_as_text():
    tree = ElementTree.fromstring(printing.mathml(call("<b>&", x)))
    assert "".join(tree.itertext()) == "<b>&(x)"

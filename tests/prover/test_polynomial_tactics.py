"""Each polynomial method proves claims of its kind, and none that is barely false."""

import json
import subprocess
import sys

import pytest

from pacproofs.kernel.certificates import replay
from pacproofs.kernel.proofs import standard_precision
from pacproofs.kernel.theorems import truth
from pacproofs.notation.plain import read_claim
from pacproofs.prover.engine import Prover
from pacproofs.prover.polynomial.handelman import many_products
from pacproofs.prover.tactics import TACTICS
from pacproofs.settle import settle

POLYNOMIAL = {t.__name__: t for _, t in TACTICS if ".polynomial." in t.__module__}
POLYNOMIAL["many_products"] = many_products
POSITIVE = "a > 0; b > 0; c > 0"
NONNEGATIVE = "a >= 0; b >= 0; c >= 0"

# A tactic, a claim, and its hypotheses.
CLOSED = [
    ("sum_of_facts", "a + b + c <= 3/2", "a + b <= 1; b + c <= 1; a + c <= 1"),
    ("sum_of_facts", "a < d", "a < b + u; b + u <= c - v; c <= d + v"),
    (
        "sum_of_facts",
        "exp(x) + sin(y) <= 3",
        "2*exp(x) + sin(y) + z <= 4; exp(x) + 2*sin(y) - z <= 5",
    ),
    ("quadratic_form", "x^2 + x*y + y^2 - 3*x - 3*y + 3 >= 0", ""),
    (
        "positive_coefficients",
        "a*x + b*y + c*z >= a*z + b*x + c*y",
        "a >= b; b >= c; x >= y; y >= z",
    ),
    ("positive_coefficients", "x*y + 2 > x + y", "0 <= x; x <= 1; 0 <= y; y <= 1"),
    ("on_few_pieces", "(x^2 - 2)^2*(x^2 + x + 1) + 1/10^20 > 0", ""),
    ("on_few_pieces", "x^4 - pi*x^2 + 5/2 > 0", ""),
    ("on_few_pieces", "a*(a-b)*(a-c) + b*(b-a)*(b-c) + c*(c-a)*(c-b) >= 0", NONNEGATIVE),
    ("on_few_pieces", "a^2*b + b^2*(1-a-b) + (1-a-b)^2*a <= 4/27", "a >= 0; b >= 0; a + b <= 1"),
    ("on_few_pieces", "x^4*y^2 + x^2*y^4 + 1 >= 3*x^2*y^2", ""),
    ("on_many_pieces", "a^2 + b^2 + c^2 + 2*a*b*c + 1 >= 2*(a*b + b*c + c*a)", NONNEGATIVE),
    ("few_products", "x^2 + y^2 >= 8", "x*y >= 4"),
    ("many_products", "x^2*y < u*v", "0 < x; x < u; 0 < y; x*y < v"),
    ("of_binomials", "(a*x + b*y + c*z)^2 <= (a^2 + b^2 + c^2)*(x^2 + y^2 + z^2)", ""),
    ("sum_of_squares", "2*x^4 + 2*x^3*y - x^2*y^2 + 5*y^4 >= 0", ""),
    ("sum_of_squares", "(a^2 + b^2 + c^2)^2 >= 3*(a^3*b + b^3*c + c^3*a)", ""),
    ("sum_of_squares", "3*sin(x) + 4*cos(x) <= 5", ""),
    ("with_equations", "x + 2*y + 2*z <= 3", "x^2 + y^2 + z^2 == 1"),
    ("square_out", "sqrt(a) + sqrt(b) + sqrt(c) <= sqrt(3*(a + b + c))", NONNEGATIVE),
    ("square_out", "a*x + b*y <= sqrt(a^2 + b^2)*sqrt(x^2 + y^2)", ""),
]
REDUCED = [
    ("discriminant", "x^2 + y^2 >= 2*r*x*y", "-1 <= r; r <= 1"),
    ("arithmetic_geometric", "a/t + b*t^2 >= 3*(a^2*b/4)^(1/3)", "a > 0; b > 0; t > 0"),
    ("arithmetic_geometric", "a^7 + b^7 + c^7 >= a^4*b^3 + b^4*c^3 + c^4*a^3", POSITIVE),
    ("arithmetic_geometric", "(a + b + c + d)^4 >= 256*a*b*c*d", f"{POSITIVE}; d > 0"),
    ("of_higher_degree", "x^2*y^2 + y^2*z^2 + z^2*x^2 + w^4 >= 4*x*y*z*w", ""),
    ("by_roots", "x < 2", "x^5 - 3*x^2 < 7"),
    ("by_roots", "x^2 - x - 1 >= 0", "x^3 - 2*x - 1 >= 0; x > 0"),
]

BARELY_FALSE = [
    ("a + b + c < 3/2", "a + b <= 1; b + c <= 1; a + c <= 1"),
    ("x^2 + x*y + y^2 - 3*x - 3*y + 3 > 0", ""),
    ("(x^2 - 2)^2*(x^2 + x + 1) - 1/10^20 > 0", ""),
    ("a^3 + b^3 + c^3 >= (3 + 1/10^12)*a*b*c", POSITIVE),
    ("x^4*y^2 + x^2*y^4 + 1 - 1/10^12 >= 3*x^2*y^2", ""),
    ("x + 2*y + 2*z < 3", "x^2 + y^2 + z^2 == 1"),
    ("3*x + 4*y <= 5 - 1/10^12", "x^2 + y^2 == 1"),
    ("x + y < sqrt(2)", "x^2 + y^2 <= 1"),
    ("10^400*x^4 + y^4 + 1 >= 2*10^200*x^2*y^2 + x*y", ""),
]


def claim_of(text, where):
    return read_claim(text, [part for part in where.split(";") if part], [])


def first_plan(prover, name, text, where):
    return next(POLYNOMIAL[name](prover, truth(claim_of(text, where))[-1]))


@pytest.mark.parametrize(("name", "text", "where"), CLOSED)
def test_a_method_closes_its_kind_of_goal(name, text, where):
    with standard_precision():
        assert first_plan(Prover(), name, text, where).open_goals() == []


@pytest.mark.parametrize(("name", "text", "where"), REDUCED)
def test_a_method_leaves_goals_that_are_soon_proved(name, text, where):
    with standard_precision():
        prover = Prover()
        plan = first_plan(prover, name, text, where)
        assert plan.goal not in plan.open_goals()
        assert prover.prove_all(plan.open_goals(), 10_000) is not None


def test_every_method_has_a_case():
    assert {name for name, _, _ in CLOSED + REDUCED} == POLYNOMIAL.keys()


@pytest.mark.parametrize(("text", "where"), [case[1:] for case in CLOSED + REDUCED])
def test_the_whole_search_finds_a_proof_that_replays(text, where):
    outcome = settle(claim_of(text, where), certify=True)
    assert replay(json.loads(json.dumps(outcome.certificate))).verdict == "proved"


@pytest.mark.parametrize(("text", "where"), BARELY_FALSE)
def test_no_method_proves_a_barely_false_claim(text, where):
    prover = Prover(tactics=[(0, tactic) for tactic in POLYNOMIAL.values()], guided=False)
    with standard_precision():
        assert prover.prove_all(truth(claim_of(text, where)), 12_000) is None


def test_contradictory_facts_are_vacuous():
    claim = claim_of("x > 0", "x + y < 1; y + z > 3; z < x + 2")
    assert settle(claim).verdict == "vacuous"


def test_exact_methods_do_not_load_numpy():
    code = (
        "import sys\n"
        "from pacproofs.notation.plain import read_claim\n"
        "from pacproofs.settle import settle\n"
        "claim = read_claim('(a*x + b*y + c*z)^2 <= (a^2+b^2+c^2)*(x^2+y^2+z^2)', [], [])\n"
        "print(settle(claim).verdict, 'numpy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["proved", "False"]

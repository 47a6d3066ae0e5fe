import pytest
from flint import fmpq

from pacproofs.kernel.terms import INFINITY, ONE, ZERO
from pacproofs.notation.plain import read_claim, read_relations, read_term
from pacproofs.notation.printing import plain
from pacproofs.repair import best_constant, explicit, widest_range
from pacproofs.settle import settle

BALLS = "(pi^((d - 1)/2)/gamma((d - 1)/2 + 1))/(pi^(d/2)/gamma(d/2 + 1))"


@pytest.mark.parametrize(
    ("claim", "where", "integers", "widest"),
    [
        ("tan(x) <= 2*x", ["0 <= x <= pi/4"], [], ["0 <= x", "x <= 1.16556"]),
        ("log(1 + x) <= x", ["0 <= x <= 1"], [], ["-1 < x"]),
        ("2^x >= x^2", ["x >= 10"], ["x"], ["x >= 4"]),
        ("sqrt(x) <= 2", ["0 <= x <= 4"], [], ["0 <= x", "x <= 4"]),
        ("exp(-x) < 1 - x/2", ["0 < x < 3"], [], ["0 < x", "x <= 1.59362"]),
    ],
)
def test_widest_ranges(claim, where, integers, widest):
    repair = widest_range(read_claim(claim, where, integers), "x")
    assert [plain(fact) for fact in repair.claim.where] == widest


@pytest.mark.parametrize(
    ("claim", "where", "integers", "constant", "words", "sharp"),
    [
        ("tan(x) <= 2*x", ["0 <= x <= pi/4"], [], "2", "4/π", fmpq(12732395, 10**7)),
        (f"{BALLS} <= c*sqrt(d)", ["d >= 2"], ["d"], "c", "√2/π", fmpq(45015816, 10**8)),
        (
            "lg(sqrt(n/2^(n - 1))*(n + 1)/factorial(n - 1)) < 1.6",
            ["n >= 1"],
            ["n"],
            "1.6",
            "1.58497",
            fmpq(15849625, 10**7),
        ),
        ("x*log(x) >= c", ["x > 0"], [], "c", "1/e", fmpq(-36787944, 10**8)),
    ],
)
def test_best_constants_enclose_the_sharp_value(claim, where, integers, constant, words, sharp):
    repair = best_constant(read_claim(claim, where, integers), read_term(constant))
    low, high = repair.threshold
    assert words in repair.sentence
    assert low < sharp < high <= low + fmpq(1, 10**5)


def test_no_constant_will_do():
    assert best_constant(read_claim("exp(x) <= c*x", ["x > 0"], []), read_term("c")) is None


def test_the_subject_must_occur():
    claim = read_claim("x <= 2*x", ["x >= 0"], [])
    with pytest.raises(ValueError, match="does not occur"):
        best_constant(claim, read_term("3"))
    with pytest.raises(ValueError, match="not a variable"):
        widest_range(claim, "y")
    with pytest.raises(ValueError, match="tends to"):
        explicit(ONE, "O", ONE, {"x": ONE})


@pytest.mark.parametrize(
    ("left", "order", "right", "regime", "sentence"),
    [
        ("3*n^2 + 10*n*log(n)", "O", "n^2", {"n": INFINITY}, "≤ 6.7·n² for n ≥ 1"),
        ("n^2 - 100*n", "Theta", "n^2", {"n": INFINITY}, "≤ n² − 100n ≤ n² for n ≥"),
        ("sin(x) - x", "O", "x^3", {"x": ZERO}, "|sin(x) − x| ≤ 0.17·x³"),
        ("log(1/(2*d))/x", "Omega", "log(1/d)/x", {"x": ZERO, "d": ZERO}, "d ≤ 1/10"),
    ],
)
def test_asymptotic_claims_become_explicit(left, order, right, regime, sentence):
    above = [read_relations(f"{name} > 0")[0] for name, end in regime.items() if end is ZERO]
    repair = explicit(read_term(left), order, read_term(right), regime, above)
    assert sentence in repair.sentence
    assert settle(repair.claim).verdict == "proved"


@pytest.mark.parametrize(
    ("left", "order", "right", "where"),
    [("n*log(n)", "O", "n", "n > 1"), ("n", "Omega", "n^2", "n > 1"), ("n^2", "O", "n", "n < 50")],
)
def test_false_orders_and_unreachable_regimes_give_nothing(left, order, right, where):
    sides = read_term(left), order, read_term(right)
    assert explicit(*sides, {"n": INFINITY}, read_relations(where)) is None


def test_the_last_link_of_a_lower_bound_has_a_positive_constant():
    repair = explicit(read_term("n/1000"), "Omega", read_term("n"), {"n": INFINITY})
    assert plain(repair.claim.links[-1]) == "0.001*n <= n/1000"

import pytest
from flint import fmpq

from pacproofs.notation.plain import read_claim, read_term
from pacproofs.notation.printing import plain
from pacproofs.repair.tightening import best_constant
from pacproofs.repair.widening import widest_range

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

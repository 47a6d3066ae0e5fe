import pytest

from pacproofs.notation import latex, plain
from pacproofs.notation.errors import NotationError
from pacproofs.notation.typos import slips


def hypotheses(text, reader=plain):
    return reader.read_claim("0 < 1", [text]).where


@pytest.mark.parametrize(
    ("listed", "meant"),
    [
        ("n >= 2 ln(1/δ)/ε^2, 0<δ<1, ε>0", "n >= 2 ln(1/δ)/ε^2 and 0<δ<1 and ε>0"),
        ("x>0,y>0", "x > 0 and y > 0"),
        ("m >= d, d >= 1", "m >= d and d >= 1"),
        ("a < b, c > 0", "a < b and c > 0"),
        ("x, y, z > 0, n >= max(x, y)", "x > 0 and y > 0 and z > 0 and n >= max(x, y)"),
        ("p, q in (0, 1]", "0 < p <= 1 and 0 < q <= 1"),
        ("a < b, x in [a, b), y < 1", "a < b and a <= x < b and y < 1"),
    ],
)
def test_hypotheses_may_be_listed(listed, meant):
    assert hypotheses(listed) == plain.read_relations(meant)


def test_and_so_in_latex():
    listed = hypotheses(r"\epsilon, \delta \in (0, 1), m \ge 2\,d", latex)
    assert listed == plain.read_relations("0 < epsilon < 1 and 0 < delta < 1 and m >= 2d")


@pytest.mark.parametrize(
    "text",
    [
        "0 < a, b < 1",
        "0 < a, b, c < 1",
        "0 < a, b",
        "1 > 2a, b^2 >= 0",
        "a, b + 1 > 0",
        "x = y, z = 1",
    ],
)
def test_a_comma_with_two_meanings_is_refused(text):
    with pytest.raises(NotationError, match="its own relation"):
        hypotheses(text)


@pytest.mark.parametrize(
    ("claim", "where", "column", "advice"),
    [
        ("x < 1", ["x < 0,5 < y"], 6, "decimals with a point"),
        ("x < 1", ["x > 0, 1/2x < 1"], 8, "ambiguous"),
        ("log(x) < x, x > 0", [], 11, "unexpected `,`"),
        ("log(x) < x for x > 0", [], 12, "as a hypothesis"),
        ("C(n, k) > 0", [], 1, "binomial"),
        ("x => 0", [], 4, ">="),
        ("n^2 >= n", ["n in N"], 6, "--integer"),
        (r"x \le 1", [], 3, "--latex"),
    ],
)
def test_an_error_says_what_to_write(claim, where, column, advice):
    with pytest.raises(NotationError) as caught:
        plain.read_claim(claim, where)
    assert (caught.value.column, advice in caught.value.message) == (column, True)


@pytest.mark.parametrize(
    ("claim", "where", "remarks"),
    [
        ("n <= (en/k)^k", "1 <= k <= n", ["`en` is one variable: a product is e*n"]),
        ("epsilon < 1", "epsilom < 1/2", ["`epsilom` and `epsilon` are two variables"]),
        ("Sum(k, (k, 1, T)) > 0", "T > 0", ["`T` is an end of a sum or product, but is not"]),
        ("ab <= a + b", "ab < 1", []),
        ("x_1 <= loss", "x_2 < 1", []),
    ],
)
def test_slips(claim, where, remarks):
    found = list(slips(plain.read_claim(claim, [where])))
    assert len(found) == len(remarks) and all(map(str.startswith, found, remarks))

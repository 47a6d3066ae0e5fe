"""The functions that `pacproofs` offers to notebooks, scripts and tests."""

import subprocess
import sys

import pytest
import sympy
from hypothesis import given, settings
from sympy import Rational, Symbol, exp

import pacproofs
from pacproofs import best_constant, points, prove, widest_range
from pacproofs.kernel.certificates import replay

x, y = pacproofs.reals("x y")
n = pacproofs.integers("n")


def test_every_public_name_exists():
    assert all(callable(getattr(pacproofs, name)) for name in pacproofs.__all__)
    assert not hasattr(pacproofs, "disprove")


def test_a_proof_is_true_and_replays():
    result = prove(exp(x) >= 1 + x)
    assert result
    assert (result.verdict, result.witness, result.repairs) == ("proved", None, ())
    assert replay(result.certificate).verdict == "proved"
    assert "proof" in result.explain()


def test_the_witness_and_the_repairs_are_in_the_callers_symbols():
    result = prove(x**2 <= x, where=[x > 0, "x < 2"])
    assert not result
    assert (x**2 - x).subs(result.witness) > 0
    assert result.witness["x"] is result.witness[x]
    repair = result.repairs[0]
    assert repair.claim.free_symbols == {x}
    assert prove(repair.claim, repair.where, repair.integers)


def test_what_symbols_assume_becomes_a_hypothesis():
    p = Symbol("p", positive=True)
    assert len(prove(p**3 + 1 >= p).where) == 1
    assert prove(n**2 >= n).integers == (n,)
    assert prove("n^2 >= n", integers="n")
    assert not prove("n^2 >= n")


def test_a_chain_is_handed_back_unevaluated():
    result = prove("0 < x/x <= 1")
    assert (result.verdict, len(result.claim.args)) == ("undefined", 2)
    assert result.fault.free_symbols == {Symbol("x")}


def test_hints_and_latex_are_taken():
    assert prove(r"\lvert x \rvert \ge x", by=pacproofs.split("x >= 0"))
    assert "neither a hint nor a lemma" in prove("x^2 >= 0", by="folklore").message


@pytest.mark.parametrize(
    ("claim", "cause"),
    [(x == y, "Eq("), ("1/2x < 1", "ambiguous"), (x < Symbol("x"), "x"), ([], "no relation")],
)
def test_bad_input_is_an_error_with_its_cause(claim, cause):
    result = prove(claim)
    assert (result.verdict, result.claim, bool(result)) == ("error", None, False)
    assert cause in result.message


def test_a_result_displays_as_mathematics():
    result = prove("sqrt(x) >= x", "x >= 0")
    assert "<msqrt>" in result._repr_html_()
    assert r"\sqrt{x}" in result._repr_latex_()
    assert repr(result).startswith("REFUTED")


def test_a_true_claim_can_be_sharpened():
    low, high = widest_range(x**2 <= 2, [x >= 0, x <= 1], variable=x).threshold
    assert low <= sympy.sqrt(2) <= high < low + Rational(1, 1000)
    best = best_constant("x*(1 - x) <= 2", constant=2)
    assert Rational(1, 4) <= best.claim.rhs < Rational(2501, 10000)


@settings(max_examples=40, derandomize=True, database=None, deadline=None)
@given(points([x > 0, x < Rational(1, 3), n >= 1 / x], reals=y))
def test_points_lie_in_the_range(point):
    assert set(point) == {x, y, n}
    assert 0 < point[x] < Rational(1, 3)
    assert point[n].is_integer
    assert point[n] * point[x] >= 1


SCRIPTS = {
    "spawn without a main guard": """
multiprocessing.set_start_method("spawn")
print(verdict("x^2 >= 0"))
""",
    "threads, as in a notebook": """
with concurrent.futures.ThreadPoolExecutor(2) as pool:
    print(*set(pool.map(verdict, ["x^2 >= 0"] * 4)))
""",
    "the caller's own pool": """
if __name__ == "__main__":
    verdict("x > 0")
    with multiprocessing.Pool(2) as pool:
        print(*set(pool.map(verdict, ["x^2 >= 0"] * 4)))
""",
}
PRELUDE = """
import concurrent.futures, multiprocessing, pacproofs
def verdict(claim):
    return pacproofs.prove(claim, repair=False).verdict
"""


@pytest.mark.parametrize("setting", SCRIPTS)
def test_prove_works_in_any_script(setting, tmp_path):
    (tmp_path / "script.py").write_text(PRELUDE + SCRIPTS[setting])
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr, done.returncode) == ("proved\n", "", 0)


@pytest.mark.parametrize(
    ("claim", "where"),
    [
        ("e > 2", Symbol("e") < 0),
        (Symbol("pi") > 0, "pi > 0"),
        (Symbol("epsilon") < 2, "0 < eps < 1"),
        ("ε < 2", "0 < eps < 1"),
    ],
)
def test_a_name_with_two_meanings_is_refused(claim, where):
    assert prove(claim, where).verdict == "error"

import subprocess
import sys

from hypothesis import given, settings

from pacproofs.notation.plain import read_claim, read_term
from pacproofs.numeric.evaluate import approximate, judge
from pacproofs.refute.strategies import find_failure, points

SAMPLE_SIZE = read_claim("m >= 1", ["0 < eps <= 1/2", "m >= 1/eps"], ["m"])


def test_points_are_allowed_and_reach_ends_and_many_scales():
    drawn = []

    @settings(max_examples=150, derandomize=True, database=None, deadline=None)
    @given(points(SAMPLE_SIZE))
    def collect(point):
        assert judge(SAMPLE_SIZE, point).status == "holds"
        drawn.append({name: approximate(value) for name, value in point.items()})

    collect()
    assert max(point["eps"] for point in drawn) == 0.5
    assert min(point["eps"] for point in drawn) < 1e-12
    assert max(point["m"] for point in drawn) > 1e20


def test_a_sliver_is_found():
    claim = read_claim("1/(4*eps) <= -1/log(1 - 2*eps)", ["0 < eps < 0.39841"], [])
    assert 0.398406 < approximate(find_failure(claim, 50)["eps"]) < 0.39841


def test_true_and_vacuous_claims_pass():
    assert find_failure(read_claim("exp(x) > 1 + x", ["x > 0"], [])) is None
    assert find_failure(read_claim("x < 0", ["2 < x < 1"], [])) is None


def test_claims_without_variables_are_judged():
    assert find_failure(read_claim("0.1 + 0.2 > 0.3", [], [])) == {}


def test_a_doubtful_explicit_example_needs_confirming():
    claim, point = read_claim("x^4 + 4 > 4*x^2", [], []), {"x": read_term("sqrt(2)")}
    assert find_failure(claim, 10, explicit=[point]) is None
    assert find_failure(claim, 10, explicit=[point], confirm=lambda _: True) == point


def test_nothing_is_left_in_the_folder(tmp_path):
    program = """
from pacproofs.notation.plain import read_claim
from pacproofs.refute.strategies import find_failure
assert find_failure(read_claim("x^2 >= 0", [], [])) is None
assert find_failure(read_claim("x^2 >= x", [], []))
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert list(tmp_path.iterdir()) == []

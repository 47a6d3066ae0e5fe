import pytest
from sample_results import cone, sliver, step

from pacproofs.report import slices
from pacproofs.report.plots import HEIGHT, WIDTH, figure


def stretches(panel, kind):
    """The bands of a kind, in the units of the axis as its labels give them."""
    (a, low), *_, (b, high) = [(at, float(text.replace("−", "-"))) for at, text in panel.across]

    def value(x):
        return low + (x - a) * (high - low) / (b - a)

    return [(value(x), value(x + width)) for name, x, width in panel.bands if name == kind]


def test_a_sliver_is_zoomed_until_it_shows():
    whole, near = figure(sliver()).panels
    assert "zoomed" in near.title
    assert stretches(near, "fails") == [pytest.approx((0.39840607, 0.39841), abs=2e-7)]
    assert stretches(near, "repaired")[0][1] == pytest.approx(0.398406, abs=2e-7)
    assert stretches(whole, "repaired") == [pytest.approx((0, 0.398), abs=0.004)]
    assert near.curves[0].witness > near.zero


def test_the_plot_runs_along_the_variable_that_the_repair_narrows():
    drawn = figure(cone())
    assert drawn.variable.name == "eps"
    assert stretches(drawn.panels[0], "fails") == [pytest.approx((0.37101, 0.5), abs=0.005)]
    assert stretches(drawn.panels[0], "repaired") == [pytest.approx((0, 0.25), abs=0.005)]


def test_a_variable_that_leads_out_of_the_failure_is_preferred():
    result = step("refuted", "b <= a", "0 <= a <= 1", "0 <= b <= 3", at={"a": "1/2", "b": "2"})
    assert figure(result).variable.name == "b"


def test_an_integer_is_drawn_at_integers_only():
    result = step("refuted", "n^2 <= 2^n", "1 <= n <= 9", integers=["n"], at={"n": "3"})
    panel = figure(result).panels[0]
    assert len(panel.curves[0].dots) == 9
    assert stretches(panel, "fails") == [pytest.approx((2.5, 3.5), abs=0.01)]


@pytest.mark.parametrize(
    ("formula", "where", "x"),
    [
        ("1/x > 0", "x >= 0", "0"),
        ("(x^2 - 2)^2 > 0", "x > 0", "sqrt(2)"),
        ("x == x + 1", "x < 0", "-1"),
        ("x < 1", "x == 1", "1"),
        ("log(x) <= 100", "x >= 1", "10^44"),
        ("exp(exp(x)) <= x", "x >= 1000", "1000"),
        ("x >= 1/10^40", "0 < x < 1", "1/10^41"),
        ("x <= 0", "0 < x < 1/10^200", "1/10^201"),
        ("x < 0", "x > 0", "1/10^400"),
        ("x < 0", "x > 0", "1/10^320"),
        ("tan(x) <= 100", "1 < x < 2", "1.57"),
        ("x < 10^13", "10^13 <= x <= 10^13 + 1/10^3", "10^13"),
        ("sqrt(-x) > 1", "x > 0", "1"),
    ],
)
def test_awkward_claims_give_finite_drawings_that_hold_the_witness(formula, where, x):
    for panel in figure(step("refuted", formula, where, at={"x": x})).panels:
        assert 0 <= panel.witness <= WIDTH
        assert any(b.kind == "fails" and b.x <= panel.witness <= b.x + b.width for b in panel.bands)
        assert all(-1 <= tick.at <= HEIGHT + 1 for tick in panel.up)
        assert "nan" not in repr(panel)


def test_a_witness_beyond_floats_gets_no_plot():
    assert figure(step("refuted", "x < 0", "x > 0", at={"x": "10^400"})) is None


def test_a_plot_that_takes_too_long_is_left_out(monkeypatch):
    monkeypatch.setattr(slices, "SECONDS", -1)
    assert figure(sliver()) is None


def test_curves_stay_where_the_hypotheses_allow():
    panel = figure(step("refuted", "p <= 1/2", "0 <= p <= 1", at={"p": "3/4"})).panels[0]
    (before, after) = [band for band in panel.bands if band.kind == "outside"]
    xs = [float(move.split()[0]) for move in panel.curves[0].path[1:].split("L")]
    assert before.width <= min(xs) < max(xs) <= after.x


def test_a_gap_gets_no_plot():
    assert figure(step("gap", "P <= 1/2", at={"P": "1"})) is None

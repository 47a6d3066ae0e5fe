import json

import pytest

from pacproofs.cli import main
from pacproofs.learning import simplex
from pacproofs.learning.experiments import EXPERIMENTS

QUICK = {
    "sphere": "--dimension 2 3 --trials 9",
    "sections": "--dimension 2 4 --trials 30",
    "labellings": "--points 6",
    "angles": "--draws 5000",
}


@pytest.fixture
def run(capsys):
    def run(line, *more):
        try:
            status = main(["experiment", *line.split(), *more])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_the_list_names_every_experiment(run):
    status, out, _ = run("")
    assert status == 0
    assert all(name in out for name in EXPERIMENTS)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_table_json_and_plot(run, name, tmp_path):
    line, plot = f"{name} {QUICK.get(name, '')} --seed 4", tmp_path / "plot.svg"
    status, out, err = run(f"{line} --json --plot", str(plot))
    rows = [json.loads(text) for text in out.splitlines()]
    assert (status, err) == (0, "")
    assert "<svg" in plot.read_text(encoding="utf-8")
    assert run(f"{line} --json")[1] == out
    table = run(line)[1].split("\n\n")[1].splitlines()
    assert table[0].split() == list(rows[0])
    assert len(table) == len(rows) + 1


def test_simplex_trials(run):
    line = "simplex --dimension 2 --epsilon 0.05 --json --seed"
    rows = [json.loads(text) for text in run(f"{line} 1")[1].splitlines()]
    assert len(rows) == 5
    for row in rows:
        assert (row["queries"], row["bound"]) == (23, pytest.approx(38.1177874))
        assert 0 < row["error"] < 0.05
    assert run(f"{line} 1") != run(f"{line} 2")


def test_a_wrong_learner_fails_the_experiment(run, monkeypatch):
    monkeypatch.setattr(simplex, "halvings", lambda *_: 1)
    status, out, _ = run("simplex --epsilon 0.001")
    assert status == 1
    assert "NO" in out


def test_the_interval_of_a_simulation_covers_the_truth(run):
    row = json.loads(run("angles --dimension 5 --epsilon 0.2 --factor 4 --json")[1])
    assert row["low"] < 0.05 < row["high"] < row["low"] + 0.003


@pytest.mark.parametrize(
    "line",
    [
        "caps --epsilon 1e-40 --dimension 2 100",
        "packing --epsilon 0.45 --dimension 2",
        "simplex --epsilon 1e-40 --distribution ramp",
        "simplex --dimension 1 --epsilon 0.999",
        "sphere --dimension 2 --epsilon 0.4 --trials 1",
    ],
)
def test_extreme_parameters_in_range(run, line, tmp_path):
    assert run(f"{line} --plot", str(tmp_path / "plot.svg"))[::2] == (0, "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simplx", "is no experiment"),
        ("simplex --epsilon 0", "epsilon must be above 0"),
        ("simplex --epsilon -0.1", "epsilon must be above 0"),
        ("simplex --epsilon nan", "finite"),
        ("simplex --epsilon 1/0", "invalid number"),
        ("simplex --epsilon 1e-300", "too small"),
        ("simplex --dimension 0", "dimension must be"),
        ("simplex --dimension 1000000", "dimension must be"),
        ("simplex --trials 0", "trials must be"),
        ("simplex --smoothness 1", "at least 8.48528"),
        ("simplex --smoothness 9 --distribution ramp", "at least 33.9411"),
        ("simplex --plot plot.txt", "must end in"),
        ("bisection --smoothness 0.5", "at least 1"),
        ("packing --dimension 30 --epsilon 0.01", "too large to build"),
        ("two-targets --epsilon 1e-30", "too many"),
        ("skimming --epsilon 1e-9", "too many"),
        ("guessing --epsilon 1e-9", "at least"),
        ("labellings --dimension 10 --points 30", "the limit"),
        ("sphere --epsilon 1e-9", "too large"),
    ],
)
def test_parameters_out_of_range(run, line, cause):
    status, out, err = run(f"{line} --json")
    assert (status, out) == (2, "")
    assert cause in err

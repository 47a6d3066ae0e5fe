"""The VC bound and Hoeffding's inequality hold, and would not with other constants."""

import pytest

from pacproofs.audit.sources import load
from pacproofs.bundled import FOLDER


@pytest.mark.parametrize("name", ["vc_bound", "hoeffding"])
def test_all_is_proved_but_what_is_said_of_chances_and_counts(run, name):
    audit = run(load([name])).audit
    assert {result.standing for result in audit.results} == {"holds"}
    assert {step.verdict for step in audit.steps} == {"proved", "assumed"}
    assumed = {step.id for step in audit.steps if step.verdict == "assumed" and step.claim.opaque}
    assert set(audit.results[-1].assumed) == assumed


@pytest.mark.parametrize(
    ("name", "old", "new", "label"),
    [
        ("vc_bound", "m >= 8 * d / eps", "m >= 4 * d / eps", "m outgrows d"),
        ("vc_bound", "m >= 4 / eps * log", "m >= 3 / eps * log", "m outgrows δ"),
        ("vc_bound", 'p <= 1", m >= 8 / eps', 'p <= 1", m >= 7 / eps', "choice of m"),
        ("hoeffding", "s * p + s**2 / 8", "s * p + s**2 / 9", "two-point case"),
        ("hoeffding", "log(2 * H / delta)", "log(H / delta)", "choice of m"),
    ],
)
def test_a_wrong_constant_costs_the_theorem_its_standing(run, tmp_path, name, old, new, label):
    source = (FOLDER / f"{name}.py").read_text(encoding="utf-8")
    assert source.count(old) == 1
    (tmp_path / "altered.py").write_text(source.replace(old, new), encoding="utf-8")
    found = run(load([tmp_path / "altered.py"]))
    assert (found[label].verdict, found.audit.results[-1].standing) == ("refuted", "open")

"""The short bundled derivations hold, and would not with other constants or relations.

Set ALTERATIONS=all to try every alteration, and not a seeded slice.
"""

import os
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from alterations import alterations

from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.audit.sources import load
from pacproofs.bundled import FOLDER
from pacproofs.documents.occurrences import is_convergence
from pacproofs.refute.models import pool as finite_models
from pacproofs.refute.strategies import find_failure
from pacproofs.settle import prove

ASSUMED = {
    **dict.fromkeys(["perceptron", "hedge", "sgd", "massart", "hoeffding", "pac_bayes"], ()),
    "vc_bound": ("shattered sets", "two samples", "union bound"),
}
DENIALS = {("<=", ">="), ("<", ">"), (">=", "<="), (">", "<"), ("==", "<"), ("==", ">")}
QUICK = Options(repair=False, examples=0)


@pytest.fixture(scope="module")
def audited(pool):
    return cache(lambda name: Run(load([name]), pool, QUICK).audit())


def test_these_are_all_the_short_ones():
    assert {path.stem for path in FOLDER.glob("[a-z]*.py")} == set(ASSUMED)


@pytest.mark.parametrize("name", ASSUMED)
def test_all_is_proved_but_what_is_said_of_a_class(audited, name):
    audit = audited(name)
    assert {result.standing for result in audit.results} == {"holds"}
    unproved = [(step.label, step.verdict) for step in audit.steps if step.verdict != "proved"]
    assert unproved == [(label, "assumed") for label in ASSUMED[name]]
    assert len(audit.results[-1].assumed) == len(ASSUMED[name])


@pytest.mark.parametrize("name", ["hoeffding", "pac_bayes"])
def test_no_mean_of_bounded_variables_is_taken_to_converge(audited, name):
    steps = audited(name).steps
    assert [step.id for step in steps if any(map(is_convergence, step.claim.where))] == []


def strictly(claim):
    """With its link reversed and made strict, so that it denies what the link was."""
    (link,) = claim.links
    return replace(claim, links=(link._replace(op=link.op[0]),))


def false_alterations(claim, random):
    """Those that deny the proved link, or that fail at a point or in a finite model."""
    (link,) = claim.links
    altered = [each for each in alterations(claim) if each.where == claim.where]
    for each in random.sample(altered, len(altered)):
        if (link.op, each.links[0].op) in DENIALS:
            yield strictly(each)
        elif not each.opaque:
            yield from [each] * (find_failure(replace(each, premises=()), 30) is not None)
        elif any(model.breaks(each.links) for model in finite_models(each, effort=0.1)):
            yield each


@pytest.mark.parametrize("name", ASSUMED)
def test_no_alteration_that_makes_a_step_false_is_proved(audited, name):
    random, is_all = Random(0), os.environ.get("ALTERATIONS") == "all"
    claims = [step.claim for step in audited(name).steps if step.verdict == "proved"]
    claims = [claim for claim in claims if len(claim.links) == 1]
    for claim in claims if is_all else random.sample(claims, 5):
        false = false_alterations(claim, random)
        for each in false if is_all else [next(false)]:
            assert prove(each, effort=0.1).verdict not in ("proved", "vacuous"), each


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("perceptron", "mistakes <= (R / gamma) ** 2", "mistakes <= (R / gamma) ** 2 / 2"),
        ("hedge", "regret <= sqrt(T * log(N) / 2)", "regret <= sqrt(T * log(N) / 20)"),
        ("sgd", '"step size", B * G / sqrt(T)', '"step size", B * G / T'),
        ("massart", '"best rate", r * sqrt(2 * log(N))', '"best rate", r * sqrt(log(N))'),
        ("pac_bayes", 'le("Markov", delta,', 'le("Markov", delta / 2,'),
        ("hoeffding", "log(2 * H / delta)", "log(H / delta)"),
        ("vc_bound", "m >= 4 / eps * log", "m >= 3 / eps * log"),
    ],
)
def test_a_false_twin_of_the_theorem_does_not_hold(run, tmp_path, name, old, new):
    source = (FOLDER / f"{name}.py").read_text(encoding="utf-8")
    assert source.count(old) == 1
    (tmp_path / "altered.py").write_text(source.replace(old, new), encoding="utf-8")
    found = run(load([tmp_path / "altered.py"]))
    assert found.audit.results[-1].standing != "holds"
    assert not {"vacuous", "error"} & set(found.verdicts)

import inspect
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction as F

import pytest

from pacproofs.bundled import FOLDER
from pacproofs.documents.loading import run_file
from pacproofs.learning import geometry, labellings
from pacproofs.learning import sphere as packings
from pacproofs.learning.checks import (
    counting,
    density,
    segments,
    simplex,
    skimming,
    sphere,
    two_targets,
)
from pacproofs.learning.segments import bisect, learn_segment, queries_needed
from pacproofs.learning.simplex import Halfspace

MODULES = (counting, density, segments, simplex, skimming, sphere, two_targets)
CHECKS = [
    function
    for module in MODULES
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__
    and "Instance" in str(function.__annotations__["return"])
    and not name.startswith("_")
    and function is not counting.sample_size_at_least
]
COUNTEREXAMPLES = {
    density.rectangles_grow_to_target: {"x": 1},
    skimming.equation_2_1: {"epsilon": F(1, 4), "delta": F(1, 4), "E_given_F": F(1, 2)},
    two_targets.failure_is_miss_chance: {"epsilon": F(1, 4), "m": 1, "failure": F(1, 4)},
    two_targets.theorem_2_for_every_delta: {"epsilon": F(1, 8), "delta": F(81, 100), "draws": 0},
    segments.at_least_lg_queries: {"s": 1, "epsilon": F(1, 3), "bisections": 1},
    segments.lower_bound_with_draws: {"s": 2**20, "examples": 3},
    counting.lemma_2: {"d": 4, "m": 1, "labellings": 2},
    counting.lemma_3: {"d": 5, "packing": 2, "size": 1},
    counting.general_bound: {"VCdim": 5, "packing": 2, "size": 1},
    sphere.hard_pairs_in_one_dimension: {"d": 1, "epsilon": F(1, 4)},
}


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_only_the_false_steps_break(check):
    instances = list(check())
    assert len(instances) >= 2
    assert all(type(case.holds) is bool and case.detail for case in instances)
    assert all(isinstance(v, int | F) for case in instances for v in case.values.values())
    broken = [case for case in instances if not case.holds]
    if check in COUNTEREXAMPLES:
        assert COUNTEREXAMPLES[check].items() <= broken[0].values.items()
    else:
        assert not broken


def endpoint_learner(oracle, epsilon, s):
    return bisect(oracle, queries_needed(epsilon, s)).low


def corners_only(target, survey):
    return Halfspace(tuple(1 if label else -1 for label in survey.labels))


def packing_with_a_repeat(d, epsilon, random):
    packing = packings.random_packing(d, epsilon, random)
    return replace(packing, normals=(*packing.normals, packing.normals[0]))


WRONG = {
    "endpoint output": lambda: segments.midpoint_learner_succeeds(endpoint_learner),
    "too few queries": lambda: segments.midpoint_learner_succeeds(
        lambda oracle, epsilon, s: learn_segment(oracle, epsilon, 1)
    ),
    "too many queries": lambda: segments.midpoint_learner_succeeds(
        lambda oracle, epsilon, s: learn_segment(oracle, epsilon / 2, s)
    ),
    "edges ignored": lambda: simplex.consistent_hypotheses_err_little(corners_only),
    "a close pair kept": lambda: sphere.good_set_exists(packing_with_a_repeat),
    "beta dropped": lambda: skimming.both_targets_bound(lambda eps, _, m: (1 - eps) ** m / 2),
    "just over half": lambda: two_targets.failure_is_half_miss_chance(F(1, 2) + F(1, 10**30)),
    "the printed sample size": lambda: two_targets.theorem_2_repaired(two_targets.printed_samples),
    "a smaller facet": lambda: simplex.section_within_facet(
        lambda n: geometry.squared_volume(n - 1) * F(999, 1000)
    ),
    "w = 0 forgotten": lambda: counting.lemma_2_repaired(labellings.cover_count),
    "m >= M": lambda: counting.sample_size_at_least(lambda _, packing: packing),
    "a base of 1": lambda: counting.haussler(base=1),
    "a narrower cone": lambda: sphere.cap_within_cone(
        lambda d, eps: packings.cone(d, eps * F(99, 100))
    ),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_learner_or_bound_is_caught(name):
    assert not all(case.holds for case in WRONG[name]())


def test_checks_load_no_heavy_library():
    calls = "".join(f"import {c.__module__} as m; list(m.{c.__name__}());" for c in CHECKS)
    code = calls + "import sys; print({'numpy', 'scipy', 'sympy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.fixture(scope="module")
def records():
    """The steps of the bundled papers, and their errata: each can be assumed and carry checks."""
    loaded = [
        run_file(FOLDER / name) for name in ("eisenberg1992/thesis.py", "long1995/article.py")
    ]
    assert not any(file.error for file in loaded)
    steps = [step for file in loaded for paper in file.papers for step in paper.document().steps]
    return [*steps, *(step.erratum for step in steps if step.erratum)]


def test_every_assumed_step_has_a_check_or_a_citation(records):
    unchecked = [record.assumed for record in records if record.assumed and not record.checks]
    assert [reason for reason in unchecked if not re.search(r"\b(19|20)\d\d\b|quote", reason)] == []


def test_every_check_is_attached_but_those_of_side_remarks(records):
    attached = {check for record in records for check in record.checks}
    assert {check.__name__ for check in CHECKS if check not in attached} <= {
        "lower_bound_with_draws",
        "rectangles_grow_to_target",
        "section_within_facet",
    }

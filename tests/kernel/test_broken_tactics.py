"""No tactic, move or step of deduction can make a false claim `proved`, however it is broken.

Each module of the search that applies a rule is broken in turn, on a false claim that reaches it,
with guidance off so that no sample saves it.
"""

import sys
from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import cache, partial
from random import Random

import pytest
from false_claims import SCALAR, TYPED
from typed_cases import worlds

from benchmarks.soundness import typed_oracle
from pacproofs import settle as settling
from pacproofs.kernel import proofs, theorems
from pacproofs.kernel.contexts import FALSE, context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Step, evident
from pacproofs.kernel.signs import POSITIVE
from pacproofs.kernel.terms import ONE, Term
from pacproofs.prover.deduction import verdicts
from pacproofs.prover.deduction.ground import Ground
from pacproofs.prover.engine import Prover
from pacproofs.prover.plans import Plan
from pacproofs.refute.search import Search

EFFORT = 0.01
HONEST = Plan.apply
SHARED = ("pacproofs.prover.plans", "pacproofs.prover.deduction.effort", __name__)
"""These apply rules for their callers."""


def caller():
    """The module that applies a rule; None in the proof of a lemma, which outlives the claim."""
    frame, modules = sys._getframe(), []
    while frame:
        if frame.f_code.co_name == "_lemma_proof":
            return None
        modules.append(frame.f_globals["__name__"])
        frame = frame.f_back
    return next(module for module in modules if module not in SHARED)


def spoilt(value, random):
    if isinstance(value, tuple) and value:
        items, place = list(value), random.randrange(len(value))
        items[place] = spoilt(items[place], random)
        return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
    if isinstance(value, Term) and value.sort.is_scalar:
        return random.choice((value + 1, -value, value / 2, ONE))
    if isinstance(value, str):
        return random.choice("xno")
    return random.randrange(8) if type(value) is int else value


def wrong_arguments(plan, goal, rule, *arguments):
    return HONEST(plan, goal, rule, *spoilt(arguments, Random(goal.term.order)))


def another_goal(plan, goal, rule, *arguments):
    """The step is taken where the hypotheses are absurd, and so all that it leaves is evident."""
    absurd = goal._replace(context=goal.context.assuming(FALSE))
    step = plan.steps[goal] = Step(absurd, "forget", (), ())
    plan.known[goal] = step.close(list(map(evident, step.goals)))
    return Step(goal, rule, *arguments).goals


def forged_premises(plan, goal, rule, *arguments):
    """What the step leaves is said to be proved, by a proof that 1 > 0."""
    goals = HONEST(plan, goal, rule, *arguments)
    plan.known.update(dict.fromkeys(goals, evident(Goal(context(), ONE, POSITIVE))))
    return goals


FAULTS = (wrong_arguments, another_goal, forged_premises)


@contextmanager
def unguided(apply):
    """No sample drops a plan, and no counterexample ends the search."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (settling, verdicts):
            patch.setattr(module, "Prover", partial(Prover, guided=False))
        patch.setattr(Search, "suspects", lambda *_: iter(()))
        patch.setattr(verdicts, "candidates", lambda *_: iter(()))
        patch.setattr(Ground, "is_plausible", lambda *_: True)
        patch.setattr(Plan, "apply", apply)
        yield


@cache
def reached():
    """For each module, the claims on which it applies a rule."""
    found = defaultdict(dict)
    for claim in (*SCALAR, *TYPED):

        def spy(*arguments, claim=claim):
            found[caller()][claim] = None
            return HONEST(*arguments)

        with unguided(spy):
            assert settling.settle(claim, effort=EFFORT).verdict not in ("proved", "vacuous")
    return {module: list(claims) for module, claims in found.items() if module}


def verdict_with(fault, module, claim):
    calls = []

    def apply(*arguments):
        calls.append(caller())
        return (fault if calls[-1] == module else HONEST)(*arguments)

    verdict = "crash"  # what a broken tactic may well do
    with unguided(apply), suppress(Exception):
        verdict = settling.settle(claim, effort=EFFORT).verdict
    assert module in calls
    return verdict


@pytest.mark.parametrize("fault", FAULTS)
def test_a_broken_module_proves_no_false_claim(fault):
    for module, claims in reached().items():
        assert verdict_with(fault, module, claims[0]) not in ("proved", "vacuous"), module


@pytest.mark.parametrize(
    ("package", "least"), [("tactics", 20), ("polynomial", 4), ("deduction", 7), ("moves", 1)]
)
def test_the_claims_reach_most_of_the_search(package, least):
    assert sum(f".{package}." in module for module in reached()) >= least


def test_it_is_the_kernel_that_stops_them(monkeypatch):
    for module in (proofs, theorems):
        monkeypatch.setattr(module, "require_proofs", lambda *_: None)
    broken = (verdict_with(forged_premises, each, reached()[each][0]) for each in reached())
    assert "proved" in broken


def test_the_claims_are_false():
    assert all(settling.refute(claim).verdict == "refuted" for claim in SCALAR)
    for claim in TYPED:
        assert any(typed_oracle.status(claim, world) == "fails" for world in worlds()), claim

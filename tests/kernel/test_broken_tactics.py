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
from pacproofs.kernel.contexts import FALSE
from pacproofs.kernel.proofs import Step
from pacproofs.kernel.signs import ANY_SIGN
from pacproofs.kernel.terms import ONE, Term
from pacproofs.prover import engine
from pacproofs.prover.deduction import verdicts
from pacproofs.prover.deduction.ground import Ground
from pacproofs.prover.engine import Prover
from pacproofs.prover.moves import laws
from pacproofs.refute.search import Search

EFFORT = 0.04
HONEST = Step.__init__
SHARED = ("prover.plans", "deduction.effort", "moves.lessons", __name__)
"""These apply rules for their callers."""
REMEMBERED = [each.__wrapped__.__code__ for each in (engine._lemma_proof, laws._proof)]


def caller():
    """The module that applies a rule; None in a lemma's or a law's proof, which is remembered."""
    frame, modules = sys._getframe(), []
    while frame:
        if frame.f_code in REMEMBERED:
            return None
        modules.append(frame.f_globals["__name__"])
        frame = frame.f_back
    return next(module for module in modules if not module.endswith(SHARED))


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


def wrong_arguments(step, goal, rule, *arguments):
    HONEST(step, goal, rule, *spoilt(arguments, Random(goal.term.order)))


def absurd_hypotheses(step, goal, rule, *arguments):
    """The step is taken for a goal that assumes a falsehood, so that what it leaves is evident."""
    HONEST(step, goal._replace(context=goal.context.assuming(FALSE)), rule, *arguments)


def any_sign(step, goal, rule, *arguments):
    HONEST(step, goal._replace(signs=ANY_SIGN), rule, *arguments)


FAULTS = (wrong_arguments, absurd_hypotheses, any_sign)


@contextmanager
def unguided(apply):
    """No sample drops a plan, and no counterexample ends the search."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (settling, verdicts):
            patch.setattr(module, "Prover", partial(Prover, guided=False))
        patch.setattr(Search, "suspects", lambda *_: iter(()))
        patch.setattr(verdicts, "candidates", lambda *_: iter(()))
        patch.setattr(Ground, "is_plausible", lambda *_: True)
        patch.setattr(Step, "__init__", apply)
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
    ("package", "least"), [("tactics", 20), ("polynomial", 4), ("deduction", 6), ("moves", 9)]
)
def test_the_claims_reach_most_of_the_search(package, least):
    assert sum(f".{package}." in module for module in reached()) >= least


def test_it_is_the_kernel_that_stops_them(monkeypatch):
    for module in (proofs, theorems):
        monkeypatch.setattr(module, "require_proofs", lambda *_: None)
    broken = (verdict_with(absurd_hypotheses, each, reached()[each][0]) for each in reached())
    assert "proved" in broken


def test_the_claims_are_false():
    assert all(settling.refute(claim).verdict == "refuted" for claim in SCALAR)
    for claim in TYPED:
        assert any(typed_oracle.status(claim, world) == "fails" for world in worlds()), claim

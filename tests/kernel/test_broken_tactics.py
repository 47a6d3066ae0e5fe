"""No tactic, move or step of deduction can get a falsehood accepted, however it is broken.

Each module of the search is broken in turn, on a falsehood that reaches it, with guidance off so
that no sample saves it. One that applies rules takes wrong steps. Any other gives wrong answers.
"""

import re
import sys
from contextlib import contextmanager, suppress
from functools import cache, partial, wraps
from importlib import import_module
from inspect import getsource, isclass, isfunction, isgenerator, unwrap
from itertools import chain
from pkgutil import walk_packages
from random import Random

import numpy
import pytest
from false_claims import BY_TACTIC, GROWTH, SCALAR, STRETCH, TYPED, WRITTEN
from flint import fmpq
from kernel_cases import claim_of
from typed_cases import worlds

from benchmarks.soundness import typed_oracle
from benchmarks.soundness.vocabulary import always, claim, f, ge, le, lt, x, y
from pacproofs import prover
from pacproofs import settle as settling
from pacproofs.hints import Via
from pacproofs.kernel import proofs, theorems
from pacproofs.kernel.contexts import FALSE
from pacproofs.kernel.proofs import Application
from pacproofs.kernel.signs import ANY_SIGN
from pacproofs.kernel.terms import ONE, Term
from pacproofs.kernel.theorems import Fault, Finding, Theorem, obligations
from pacproofs.prover import engine, moves, workspace
from pacproofs.prover.deduction import verdicts
from pacproofs.prover.deduction.ground import Ground
from pacproofs.prover.engine import Prover
from pacproofs.prover.moves import chance, interface, laws

EFFORT = 0.04
MOST_WRONG_ANSWERS = 30
"""After so many a module is honest again, so that the search ends."""
HONEST = Application.__init__
REMEMBERED = (engine._lemma_proof, laws._proof)
"""These proofs are found once in a process, so nothing is broken within them."""
REMEMBERED_CODE = [unwrap(each).__code__ for each in REMEMBERED]

MODULES = [import_module(each.name) for each in walk_packages(prover.__path__, "pacproofs.prover.")]
APPLIES_RULES = re.compile(r"\b(Plan|plan|Step|Lesson)\(|\b(lesson|made)\.\w+\(|Iterator\[Plan\]")
SPARED = {each.__name__ for each in (verdicts, interface, workspace)}
"""The first reports the verdict of the kernel's theorem. The others say what a tactic is given."""
STEPPING = sorted(
    {each.__name__ for each in MODULES if APPLIES_RULES.search(getsource(each))} - SPARED
)


def proves(false_claim, *hints):
    return settling.settle(false_claim, hints, effort=EFFORT).verdict in ("proved", "vacuous")


def is_theorem(stated, finding, tactics=engine.TACTICS):
    found = Prover(tactics=tactics, guided=False).prove_all(obligations(stated, finding), 4000)
    return bool(found and Theorem(stated, finding, found))


def proves_by(tactic, false_claim):
    finding = Finding("proved", dict.fromkeys(false_claim.variables, ONE))
    return is_theorem(false_claim, finding, [(0, tactic)])


def drops_a_needed_premise():
    outcome = settling.settle(claim(le(f(y), 2), always(le(f(x), 1))), effort=EFFORT)
    return outcome.verdict == "proved" and not outcome.premises


def denies_convergence():
    """The integrand is less than 1/(x*log(x)^(3/2)), whose primitive is bounded."""
    true_claim = claim_of("Integral(1/((x + 1)*log(x)^(3/2)), (x, 2, oo)) > 0")
    return is_theorem(true_claim, Finding("undefined", {}, 0, Fault((0,), (), 0)))


ERRORS = [
    *[partial(proves, each) for each in (*SCALAR, *TYPED, *WRITTEN, GROWTH, STRETCH)],
    partial(proves, claim(lt(x, x + y), ge(y, 0)), Via(x + y / 2)),
    partial(proves, claim(lt(f(x), f(x) + y), ge(y, 0)), Via(f(x) + y / 2)),
    *[partial(proves_by, *each) for each in BY_TACTIC.items()],
    drops_a_needed_premise,
    denies_convergence,
]
"""Each asks the search to accept a falsehood, and returns whether it did."""


def callers():
    """The modules that are at work; none, within a proof that is remembered."""
    frame, modules = sys._getframe(), set()
    while frame:
        if frame.f_code in REMEMBERED_CODE:
            return set()
        modules.add(frame.f_globals["__name__"])
        frame = frame.f_back
    return modules


def spoilt(value, random):
    if isinstance(value, tuple | list) and value:
        items, place = list(value), random.randrange(len(value))
        items[place] = spoilt(items[place], random)
        return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
    if isinstance(value, dict) and value:
        return {key: spoilt(each, random) for key, each in value.items()}
    if isinstance(value, Term) and value.sort.is_scalar:
        return random.choice((value + 1, -value, value / 2, ONE))
    if isinstance(value, fmpq | float | numpy.ndarray):
        return value + 1
    if isinstance(value, bool):
        return not value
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


def functions():
    """Each with the module or class that holds it, and its name there."""
    for module in MODULES:
        classes = [each for each in vars(module).values() if isclass(each)]
        for holder in (module, *[each for each in classes if each.__module__ == module.__name__]):
            for name, value in vars(holder).items():
                if callable(value) and isfunction(unwrap(value)) and not name.startswith("__"):
                    yield holder, name, value


FUNCTIONS = [each for each in functions() if not isinstance(each[2], staticmethod)]
PACKAGES = re.compile(r"pacproofs\.prover\.(tactics|polynomial|forms|moves|deduction)\.")
ADVISING = sorted(
    {each.__module__ for _, _, each in FUNCTIONS if PACKAGES.match(each.__module__)}
    - {*STEPPING, *SPARED}
)
CACHES = {
    each for module in MODULES for each in vars(module).values() if hasattr(each, "cache_info")
}


def forget():
    """What the search remembers would hide a module's answers, or keep its wrong ones."""
    for each in CACHES.difference(REMEMBERED):
        if each.__module__.startswith(prover.__name__):
            each.cache_clear()


def answering(function, change):
    @wraps(function)
    def changed(*arguments, **keywords):
        answer, module = function(*arguments, **keywords), function.__module__
        if isgenerator(answer):
            return (change(module, each) for each in answer)
        return change(module, answer)

    return changed


@contextmanager
def unguided(apply=HONEST, change=None, advisers=()):
    """No sample drops a plan, and no counterexample ends the search."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (settling, verdicts):
            patch.setattr(module, "Prover", partial(Prover, guided=False))
        patch.setattr(settling._Searches, "counterexample", lambda *_: None)
        patch.setattr(verdicts, "candidates", lambda *_: iter(()))
        patch.setattr(Ground, "is_plausible", lambda *_: True)
        patch.setattr(Application, "__init__", apply)
        for holder, name, function in FUNCTIONS:
            if function.__module__ in advisers:
                patch.setattr(holder, name, answering(function, change))
        yield


def survey(error, advisers):
    """The modules that take a step for it or have an answer to spoil, and the number of steps."""
    modules, steps = set(), []

    def note_step(*arguments):
        if at_work := callers():
            steps.append(at_work)
        HONEST(*arguments)

    def note_answer(module, answer):
        if module not in modules and spoilt(answer, Random(0)) is not answer and callers():
            modules.add(module)
        return answer

    forget()
    with unguided(note_step, note_answer, advisers):
        assert not error()
    return modules | set(STEPPING).intersection(chain(*steps)), len(steps)


@cache
def reached():
    """For each module, an error that reaches it in few steps."""
    found, lengths = {}, {}
    for error in ERRORS:
        modules, lengths[error] = survey(error, set(ADVISING) - set(found))
        for module in modules:
            found[module] = min(found.get(module, error), error, key=lengths.get)
    return found


def commits(error):
    with suppress(Exception):  # a broken tactic may well crash
        return error()
    return False


def errs_with_wrong_steps(module, fault):
    broken = []

    def apply(*arguments):
        broken.append(module in callers())
        (fault if broken[-1] else HONEST)(*arguments)

    error = reached()[module]
    with unguided(apply):
        is_wrong = commits(error)
    assert any(broken), module
    return is_wrong


def errs_with_wrong_answers(module):
    random, wrong = Random(0), []

    def change(_, answer):
        if len(wrong) == MOST_WRONG_ANSWERS or not callers():
            return answer
        other = spoilt(answer, random)
        if other is not answer:
            wrong.append(other)
        return other

    error = reached()[module]
    forget()
    with unguided(change=change, advisers=[module]):
        is_wrong = commits(error)
    forget()
    assert wrong, module
    return is_wrong


def test_every_module_is_reached():
    assert sorted({*STEPPING, *ADVISING} - reached().keys()) == []
    registered = [*[tactic for _, tactic in engine.TACTICS], *moves.MOVES, *moves.ROUTINE]
    registered += [*moves.IDEAS, *[idea for _, idea in chance.IDEAS], *engine.QUICK_TACTICS]
    assert {each.__module__ for each in registered} <= set(STEPPING)


@pytest.mark.parametrize("fault", FAULTS)
def test_wrong_steps_prove_nothing_false(fault):
    assert [module for module in STEPPING if errs_with_wrong_steps(module, fault)] == []


def test_wrong_answers_prove_nothing_false():
    assert [module for module in ADVISING if errs_with_wrong_answers(module)] == []


def test_it_is_the_kernel_that_stops_them(monkeypatch):
    reached()
    for module in (proofs, theorems):
        monkeypatch.setattr(module, "require_proofs", lambda *_: None)
    assert any(errs_with_wrong_steps(module, absurd_hypotheses) for module in STEPPING)


def test_the_claims_are_false():
    for each in (*SCALAR, *BY_TACTIC.values(), *WRITTEN, GROWTH):
        assert settling.refute(each).verdict == "refuted", each
    for each in TYPED:
        assert any(typed_oracle.status(each, world) == "fails" for world in worlds()), each

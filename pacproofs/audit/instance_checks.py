"""Instance checks: exact cases of a step, which can break it and can never prove it."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from flint import fmpq

from pacproofs.documents.model import Check, Instance
from pacproofs.kernel.claims import Claim, Point
from pacproofs.kernel.terms import Term, number
from pacproofs.notation.errors import NotationError
from pacproofs.notation.names import spelled
from pacproofs.notation.printing import plain
from pacproofs.outcome import Outcome, Verdict

MOST_INSTANCES = 100_000


@dataclass(frozen=True)
class Observed:
    """What the checks of a step yielded."""

    held: int = 0
    """How many the checks themselves found to hold."""
    others: tuple[Instance, ...] = ()
    """Those that they found to fail or left to the formula, with values as terms or as text."""
    ran: bool = False
    error: str = ""


@dataclass(frozen=True)
class Weighing:
    summary: str = ""
    outcome: Outcome | None = None
    """The failure at the breaking instance, if there is one, or an `error`."""
    instance: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Sealed:
    """A check for another process, which cannot import a derivation's own functions."""

    pickled: bytes = b""
    fault: str = ""
    """Why it could not be pickled."""

    def __call__(self) -> Iterable[Instance | Mapping[str, Any]]:
        check: Check = pickle.loads(self.pickled)
        return check()


def sealed(checks: Sequence[Check]) -> tuple[Sealed, ...]:
    return tuple(check if isinstance(check, Sealed) else _seal(check) for check in checks)


def _seal(check: Check) -> Sealed:
    import cloudpickle

    try:
        return Sealed(cloudpickle.dumps(check))
    except Exception as error:
        cause = f"the check cannot be sent to a worker ({error}): make that object inside the check"
        return Sealed(fault=cause)


def packed(checks: Sequence[Check]) -> bytes:
    """For a worker. Empty if there are none."""
    return pickle.dumps(sealed(checks)) if checks else b""


def observe(checks: bytes) -> Observed:
    """Run the checks that were `packed`, each until its first failure."""
    if not checks:
        return Observed()
    held, others = 0, []
    try:
        for check in pickle.loads(checks):
            if check.fault:
                return Observed(error=check.fault)
            for item in islice(check(), MOST_INSTANCES):
                values, holds, detail = (
                    Instance(*item) if isinstance(item, tuple) else Instance(item)
                )
                if holds:
                    held += 1
                    continue
                exact = {spelled(str(name)): _exact(value) for name, value in values.items()}
                others.append(Instance(exact, None if holds is None else False, str(detail)))
                if holds is not None:
                    break
    except (Exception, SystemExit) as error:
        return Observed(error=f"the check raised {type(error).__name__}: {error}")
    return Observed(held, tuple(others), ran=True)


def weigh(observed: Observed, claim: Claim | None, legend: Iterable[tuple[str, Term]]) -> Weighing:
    """`claim` is the step with variables for its opaque terms, which `legend` lists."""
    if observed.error:
        return _faulty(observed.error)
    held = observed.held
    for instance in observed.others:
        found = _weighed(instance, claim, dict(legend))
        if isinstance(found, Weighing):
            return found
        held += found
    if not observed.ran:
        return Weighing()
    if not held:
        return _faulty("the check yielded no instance inside the step's hypotheses")
    return Weighing(f"held on {held} instance{'s' * (held != 1)}")


def _weighed(
    instance: Instance, claim: Claim | None, legend: Mapping[str, Term]
) -> Weighing | bool:
    """What is wrong at an instance; or else whether it counts as one on which the step held."""
    from pacproofs.numeric.evaluate import Status, judge
    from pacproofs.settle import confirm

    is_left_open = instance.holds is None
    if claim is None:
        return _faulty("an instance lacks `holds`") if is_left_open else _broken(instance)
    point = _point(claim, legend, instance.values)
    known = tuple(need for need in claim.where if need.free <= point.keys())
    if known and judge(Claim(known), point).status not in (Status.HOLDS, Status.UNKNOWN):
        return False
    if len(point) < len(claim.variables):
        lacking = f"an instance lacks exact values of {', '.join(claim.variables)}"
        return _faulty(lacking) if is_left_open else _broken(instance)
    status = judge(claim, point).status
    if status is Status.OUTSIDE or (status is Status.HOLDS and is_left_open):
        return status is Status.HOLDS
    if status is Status.HOLDS:
        at = ", ".join(map(" = ".join, _shown(instance.values)))
        return _faulty(f"the check says that the step fails at {at}, but the formula holds there")
    failure = confirm(claim, point, certify=True)
    return _broken(instance, failure) if failure or not is_left_open else False


def _faulty(message: str) -> Weighing:
    return Weighing(outcome=Outcome(Verdict.ERROR, message=message))


def _broken(instance: Instance, failure: Outcome | None = None) -> Weighing:
    shown = _shown(instance.values)
    summary = "fails on the instance " + ", ".join(map(" = ".join, shown))
    summary += f": {instance.detail}" if instance.detail else ""
    return Weighing(summary, failure or Outcome(Verdict.REFUTED), shown)


def _shown(values: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
    return tuple((k, plain(v) if isinstance(v, Term) else v) for k, v in values.items())


def _point(claim: Claim, legend: Mapping[str, Term], values: Mapping[str, Any]) -> Point:
    """An opaque term goes by its printed form, or by its name if the step has no other like it."""
    names = [term.name for term in legend.values()]
    point = {}
    for name in claim.variables:
        keys = [name]
        if term := legend.get(name):
            keys = [plain(term), *[term.name] * (names.count(term.name) == 1)]
        value = next((values[key] for key in keys if key in values), None)
        if isinstance(value, Term) and not value.free:
            point[name] = value
    return point


def _exact(value: Any) -> Term | str:
    from pacproofs.notation.plain import read_term
    from pacproofs.notation.sympy_bridge import from_sympy

    try:
        if isinstance(value, fmpq):
            return number(value)
        return read_term(value) if isinstance(value, str) else from_sympy(value)
    except NotationError:
        return str(value)

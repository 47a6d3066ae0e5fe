"""Prove a claim, sharpen it, or draw points from its range.

Wherever a formula is taken, it may be a sympy object or a string in plain notation or LaTeX.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from pacproofs.api.reading import ArgumentReader
from pacproofs.api.results import Result, Values, Variant, strategy
from pacproofs.audit.options import Options
from pacproofs.audit.sharpening import Question, answers
from pacproofs.audit.single_claims import Request, check_claims
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.notation.errors import NotationError
from pacproofs.workers.pool import Lost, Workers

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_TIMEOUT = Options().timeout
_idle: list[Workers] = []
"""Kept warm between calls. Each thread that is calling has taken one out."""
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)


def prove(
    claim: Any,
    where: Any = (),
    integers: Any = (),
    *,
    by: Any = (),
    latex: bool = False,
    repair: bool = True,
    timeout: float = _TIMEOUT,
) -> Result:
    """Prove `claim` wherever all of `where` holds, or refute it and look for repairs.

    Variables are real, unless `integers`, a declaration in `where` such as `u in R^d`, or their
    sympy symbols say otherwise.
    `by` lists hints and library lemmas. With `latex`, a string is LaTeX even if it has no
    backslash. A formula that cannot be read gives the verdict `error`.
    """
    options, reader = _options(timeout, repair), ArgumentReader(in_latex=latex)
    try:
        read = reader.read(claim, where, integers)
        request = Request("claim", read, hints=reader.hints(by), sympy_sums=reader.sympy_sums)
    except ValueError as error:
        request = Request("claim", claim if isinstance(claim, str) else "", error=str(error))
    with _worker() as workers:
        [step] = check_claims([request], workers, options)
    return Result(step.claim, reader.symbols, step)


def widest_range(
    claim: Any, where: Any = (), integers: Any = (), *, variable: Any, timeout: float = _TIMEOUT
) -> Variant | None:
    """The claim, proved on the widest range of `variable` that is found; None if none is."""
    return _sharpest(claim, where, integers, variable, timeout, about_range=True)


def best_constant(
    claim: Any, where: Any = (), integers: Any = (), *, constant: Any, timeout: float = _TIMEOUT
) -> Variant | None:
    """The claim, proved with the tightest value of `constant` that is found; None if none is.

    `constant` is a number in the claim, or a variable that stands for one.
    """
    return _sharpest(claim, where, integers, constant, timeout, about_range=False)


def points(where: Any = (), integers: Any = (), *, reals: Any = ()) -> SearchStrategy[Values]:
    """A Hypothesis strategy of exact points at which all of `where` holds.

    It favours the ends of the range, simple values, many scales and large integers. A point has a
    value for each variable in `where`, `integers` and `reals`.
    """
    reader = ArgumentReader()
    hypotheses = reader.hypotheses(where)
    named = [*reader.variables(integers), *reader.variables(reals)]
    links = (*hypotheses, *(Relation(name, "==", name) for name in named))
    read = reader.claim(links, where, integers)
    _refuse_opaque(read)
    _refuse_reversed_sums(read, reader)
    return strategy(read, reader.symbols)


def _sharpest(
    claim: Any, where: Any, integers: Any, subject: Any, timeout: float, *, about_range: bool
) -> Variant | None:
    reader = ArgumentReader()
    read = reader.read(claim, where, integers)
    _refuse_opaque(read)
    question = Question(read, reader.term(subject), about_range)
    with _worker() as workers:
        [(_, found)] = answers([question], workers, _options(timeout, repair=False))
    if isinstance(found, Lost):
        raise (TimeoutError if found.timed_out else RuntimeError)(f"{question}: {found.cause}")
    if found is None:
        return None
    _refuse_reversed_sums(found.claim, reader)
    return Variant(found.claim, reader.symbols, found.sentence, found.certificate, found.threshold)


def _refuse_opaque(claim: Claim) -> None:
    if claim.opaque:
        raise NotationError("this takes claims about numbers only, with nothing opaque in them")


def _refuse_reversed_sums(claim: Claim, reader: ArgumentReader) -> None:
    if reader.sympy_sums:
        from pacproofs.audit.reversed_sums import missing_range

        if missing := missing_range(claim):
            raise NotationError(f"{missing}, or write the claim as a string")


def _options(timeout: float, repair: bool) -> Options:
    if not timeout > 0:
        raise ValueError(f"timeout must be a positive number of seconds, not {timeout}")
    return Options(timeout, repair, certify=True)


@contextmanager
def _worker() -> Iterator[Workers]:
    try:
        workers = _idle.pop()
    except IndexError:
        workers = Workers(1, preload=["pacproofs.settle"])
    with ExitStack() as stack:
        stack.callback(_idle.append, workers)
        if sympy := sys.modules.get("sympy"):
            # A worker forked inside a result's block must not inherit its unevaluated mode.
            stack.enter_context(sympy.evaluate(True))
        yield workers

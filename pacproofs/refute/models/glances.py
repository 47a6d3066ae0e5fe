"""A first look at a claim, to decide how much work its proof is worth. It is no evidence."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from itertools import groupby, islice
from random import Random

from pacproofs.kernel.claims import Claim, Point
from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.terms import Refused, Term
from pacproofs.numeric.evaluate import Status
from pacproofs.numeric.space import Space
from pacproofs.refute.models.layouts import Layout, layouts
from pacproofs.refute.models.model_search import Expansion, status_in
from pacproofs.refute.models.numbers import separated, small_trials
from pacproofs.refute.models.sketches import Sketch
from pacproofs.refute.models.symbols import Symbols

_LAYOUTS = 3
_DRAWS = 10
_FEWEST_HOLDING = 3
_DRAWING_WORK = 2_500
_LINK_NODES, _HYPOTHESIS_NODES = 1_500, 400
_FALSE = (Status.FAILS, Status.TIE)


class Impression(Enum):
    FALSE = auto()
    TRUE = auto()
    NONE = auto()


class _RoughSketch(Sketch):
    """It leaves out each hypothesis that is too large, or that no finite model decides."""

    def __init__(self, symbols: Symbols, layout: Layout) -> None:
        super().__init__(symbols, layout, _LINK_NODES)
        self.left_out: list[Term] = []

    def _instance(self, hypothesis: Term) -> Term:
        nesting = self._depth, self._existential, self._generality
        self._most_work = self.work + _HYPOTHESIS_NODES
        try:
            return super()._instance(hypothesis)
        except Refused:
            self.left_out.append(hypothesis)
            self._depth, self._existential, self._generality = nesting
            return TRUE
        finally:
            self._most_work = self.work + _LINK_NODES


def glance(claim: Claim) -> Impression:
    """From a few small numbers in a few layouts."""
    holding, random = 0, Random(0)
    for turn, (sketch, parts) in enumerate(_sketches(claim), 1):
        space = Space(parts[0])
        for trial in islice(small_trials(space, random, _DRAWING_WORK, 2 * turn), _DRAWS):
            if trial.judgement.status in _FALSE:
                is_real = sketch.exact or _is_countermodel(sketch, space, parts[1:], trial.point())
                return Impression.FALSE if is_real else Impression.NONE
            holding += trial.judgement.status is Status.HOLDS
    return Impression.TRUE if holding >= _FEWEST_HOLDING else Impression.NONE


def _sketches(claim: Claim) -> Iterator[tuple[_RoughSketch, list[Claim]]]:
    """One for each of the first scales, with its functions in the simplest form."""
    symbols = Symbols(claim)
    rounds = groupby(layouts(symbols), key=lambda layout: (layout.scale, layout.seed))
    for _, forms in islice(rounds, _LAYOUTS):
        sketch = _RoughSketch(symbols, next(forms))
        try:
            yield sketch, separated(sketch.claim())
        except Refused:
            continue


def _is_countermodel(
    sketch: _RoughSketch, space: Space, others: list[Claim], numbers: Point
) -> bool:
    """A sketch has only some instances of a general hypothesis, maybe not the right one."""
    candidate = Expansion(sketch, space, others).completed(numbers)
    kept = tuple(each for each in sketch.symbols.hypotheses if each not in sketch.left_out)
    claim = replace(sketch.symbols.claim, where=(), premises=kept)
    return candidate is not None and status_in(claim, *candidate) in _FALSE

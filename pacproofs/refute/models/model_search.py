"""The search for a model in which a claim fails: seeded, and budgeted by work."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from random import Random

from pacproofs.kernel.claims import Claim, Point
from pacproofs.kernel.models import Model, interpret
from pacproofs.kernel.terms import Refused
from pacproofs.numeric.evaluate import BREAKING, Status, judge
from pacproofs.numeric.space import Space
from pacproofs.refute.models.completion import Completion
from pacproofs.refute.models.layouts import layouts
from pacproofs.refute.models.numbers import allowed_point, readable, separated, small_trials
from pacproofs.refute.models.sketches import Sketch
from pacproofs.refute.models.symbols import Symbols
from pacproofs.refute.search import Search

WHOLE_WORK = 600_000
"""What the search may spend at effort 1, in the unit of `Scope.work`. A tenth of the effort gets
less than a tenth, since a manuscript asks that of hundreds of true claims."""
_LEAST_WORK = 10_000
_NODE_WORK = 4
"""What it takes to put one node of a term into a sketch."""
_REFUSAL_WORK = 600
"""Charged for each layout in a row that gave no sketch: mostly the next will give none either."""
_FIRST_DRAWS = 8
_MOST_CANDIDATES = 6
INSIDE = (Status.HOLDS, *BREAKING)
"""The statuses in a model of the hypotheses."""

Candidate = tuple[Point, Model]


@dataclass
class Expansion:
    """A sketch, with the part of it that bears on the links, and numbers for the rest."""

    sketch: Sketch
    space: Space
    others: list[Claim]

    def completed(self, numbers: Point) -> Candidate | None:
        rest = [allowed_point(each) for each in self.others]
        if None in rest:
            return None
        numbers = {name: x for each in [numbers, *rest] for name, x in (each or {}).items()}
        if any(value.opaque for value in numbers.values()):
            return None
        with suppress(Refused):
            completion = Completion(self.sketch, numbers)
            return completion.witness, completion.model
        return None


class ModelSearch:
    def __init__(self, claim: Claim, effort: float) -> None:
        self.claim, self.random = claim, Random(0)
        self.left = self._whole = max(WHOLE_WORK * effort**1.35, _LEAST_WORK)
        """The work that may still be spent."""

    def expansions(self, share: float = 1.0) -> Iterator[Expansion]:
        """Until this share of the work is spent. The same sketch comes with the same space."""
        symbols = Symbols(self.claim)
        spaces: dict[Claim, Space] = {}
        refusals = 0
        for layout in () if symbols.has_namesakes else layouts(symbols):
            if self.left <= self._whole * (1 - share):
                return
            sketch = Sketch(symbols, layout, self.left / _NODE_WORK)
            try:
                main, *others = separated(sketch.claim())
            except Refused:
                refusals += 1
                continue
            finally:
                self.left -= 300 + _NODE_WORK * sketch.work + _REFUSAL_WORK * refusals
            refusals = 0
            if main not in spaces:
                spaces[main] = Space(main)
            yield Expansion(sketch, spaces[main], others)

    def status(self, expansion: Expansion, candidate: Candidate) -> Status:
        """Of the claim in the whole model, of which the sketch saw only some instances."""
        self.left -= 3 * _NODE_WORK * expansion.sketch.work
        return status_in(self.claim, *candidate)

    def _models_in(self, expansion: Expansion, most: int) -> Iterator[Candidate]:
        space, before = expansion.space, expansion.space.work
        trials = islice(small_trials(space, self.random, self.left), 3 * _FIRST_DRAWS)
        points = [trial.point() for trial in islice(filter(attrgetter("allowed"), trials), most)]
        self.left -= space.work - before
        for candidate in filter(None, map(expansion.completed, points)):
            if expansion.sketch.exact or self.status(expansion, candidate) in INSIDE:
                yield candidate

    def models(self) -> Iterator[Candidate]:
        """Of the hypotheses, whether or not the links hold. Larger layouts give more."""
        for turn, expansion in enumerate(self.expansions()):
            yield from self._models_in(expansion, 2 + 2 * turn)

    def inhabited(self) -> Iterator[Expansion]:
        """Those with distinct sketches in which a model of the hypotheses is found."""
        seen: set[Space] = set()
        for expansion in self.expansions():
            if expansion.space not in seen and any(self._models_in(expansion, 3)):
                seen.add(expansion.space)
                yield expansion

    def failures(self) -> Iterator[Candidate]:
        """Models in which a side has no value come last, since they tell least."""
        undefined: list[Candidate] = []
        for expansion, numbers, found in self._suspects():
            if found is Status.UNDEFINED and undefined:
                continue
            candidate = expansion.completed(numbers)
            self.left -= _NODE_WORK * expansion.sketch.work
            if candidate is None:
                continue
            status = found if expansion.sketch.exact else self.status(expansion, candidate)
            if status is Status.UNDEFINED:
                undefined.append(candidate)
            elif status in BREAKING:
                yield candidate
        yield from undefined[:1]

    def _suspects(self) -> Iterator[tuple[Expansion, Point, Status]]:
        """Small numbers in each layout, and then the full search in those that allowed some."""
        inhabited: dict[Claim, Expansion] = {}
        thorough = self._whole >= 4 * _LEAST_WORK
        for turn, expansion in enumerate(self.expansions(0.6 if thorough else 1.0)):
            space = expansion.space
            before, found = space.work, 0
            trials = small_trials(space, self.random, self._whole / 8, turn // 2)
            for trial in islice(trials, _FIRST_DRAWS + 4 * turn):
                if trial.allowed:
                    inhabited.setdefault(space.claim, expansion)
                if trial.judgement.status in BREAKING and found < 3:
                    found += 1
                    yield expansion, readable(space, trial), trial.judgement.status
            self.left -= space.work - before
        for claim, expansion in inhabited.items() if thorough else ():
            search = Search(claim)
            with suppress(Refused):
                for point in search.suspects(1) if self.left > 0 else ():
                    yield expansion, point, judge(claim, point).status
            self.left -= search.work


def status_in(claim: Claim, point: Point, model: Model) -> Status:
    """How the claim seems to fare in a model."""
    try:
        return judge(interpret(claim, point, model), {}, bits=100).status
    except Refused:
        return Status.UNKNOWN


def candidates(claim: Claim, effort: float = 1.0) -> Iterator[Candidate]:
    """Models in which the claim seems to fail while all its hypotheses seem to hold."""
    seen: list[Candidate] = []
    for candidate in ModelSearch(claim, effort).failures():
        if candidate not in seen:
            seen.append(candidate)
            yield candidate
        if len(seen) == _MOST_CANDIDATES:
            return

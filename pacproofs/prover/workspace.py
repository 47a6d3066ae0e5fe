"""What the tactics share while one claim is searched: samples, solved bounds, and a work count."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from flint import fmpq

from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal, goal
from pacproofs.kernel.signs import NULL, Fact, Signs, within
from pacproofs.kernel.terms import Term
from pacproofs.lemmas import Lemma
from pacproofs.numeric.columns import Samples
from pacproofs.prover.drawing import draw
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import is_mixed
from pacproofs.prover.solving import Bound, solve


class Workspace(ABC):
    """Nothing here outlives the claim, so no verdict depends on which claims came before."""

    def __init__(self, lemmas: Sequence[Lemma], deadline: float | None, *, guided: bool) -> None:
        self.lemmas, self.deadline = lemmas, deadline
        self.guided = guided
        """Whether a goal that is false at a sample is dropped. Off, it tests the kernel."""
        self.work = [0]
        """One counter, shared with all samples, in units of very roughly 10 microseconds."""
        self.recipes: dict[Goal, Callable[[], Iterable[Plan]]] = {}
        """Plans for goals that a tactic has left, and knows how to go on with."""
        self.stuck_at: dict[Goal, dict[str, fmpq]] = {}
        """Where covering a goal by boxes failed."""
        self.false: set[Goal] = set()
        """Goals that a tactic has seen to fail at a point, though no sample shows it."""
        self.tidy: set[tuple[Context, frozenset[str]]] = set()
        """Contexts that need no more tidying, for a term in these variables."""
        self._samples: dict[tuple[Context, frozenset[str]], Samples] = {}
        self._bounds: dict[tuple[Context, str], list[Bound]] = {}

    @abstractmethod
    def established(self, lemma: Lemma, statement: Goal) -> list[Plan]:
        """A finished plan for a statement of a lemma."""

    @property
    def spent(self) -> int:
        return self.work[0]

    @property
    def is_late(self) -> bool:
        return self.deadline is not None and time.monotonic() > self.deadline

    def charge(self, units: int) -> None:
        self.work[0] += units

    def bounds(self, where: Context, name: str) -> list[Bound]:
        """The facts that can be solved for the variable. The gap of each is then easy to prove."""
        if (where, name) not in self._bounds:
            found = []
            for term, signs in where.facts:
                if name in term.free:
                    self.charge(2 + term.size // 2)
                    if bound := solve(where, Fact(term, signs), name):
                        found.append(bound)
                        if len(bound.stages) > 2 or term.size > 5:
                            self.recipes[goal(where, *bound.gap)] = partial(bound.justify, where)
            self._bounds[where, name] = found
        return self._bounds[where, name]

    def prepare_gaps(self, where: Context, name: str) -> None:
        """Have recipes ready for the gaps of the variable's bounds, which a plan may leave open."""
        self.bounds(where, name)

    def samples(self, of: Goal) -> Samples:
        where, names = of.context, of.variables
        if (where, names) not in self._samples:
            solved = partial(self.bounds, where)
            self._samples[where, names] = draw(where, sorted(names), solved, self.work)
        return self._samples[where, names]

    def signs(self, of: Goal, term: Term) -> Signs:
        """A guess at the signs of a simplified term in the goal's context."""
        known = of.context.sign(term)
        if not is_mixed(known) and not known & NULL:
            return known
        return self.samples(of).signs(term) & known

    def changes_sign(self, of: Goal, term: Term) -> bool:
        """Whether the term seems to be positive at some points and negative at others."""
        return is_mixed(self.signs(of, term))

    def is_plausible(self, of: Goal) -> bool:
        """Whether no sample, and no tactic, has shown the goal to be false."""
        if not self.guided:
            return True
        samples = self.samples(of)
        return not samples.size or (
            of not in self.false and within(samples.certain(of.term), of.signs)
        )

    def looks_sound(self, plan: Plan) -> bool:
        """Whether each goal that the plan leaves is plausible."""
        return all(each in self.recipes or self.is_plausible(each) for each in plan.open_goals())


Tactic = Callable[[Workspace, Goal], Iterator[Plan]]

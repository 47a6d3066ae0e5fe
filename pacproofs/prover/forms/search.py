"""The order of the reductions, and going back where one fails."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from pacproofs.kernel.algebra import mul, subtract
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.normal import spread
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE
from pacproofs.kernel.terms import ZERO, Refused, number
from pacproofs.prover.forms.approximants import ACCURACIES, by_approximants
from pacproofs.prover.forms.centring import centre
from pacproofs.prover.forms.coefficients import by_bisection, by_coefficients
from pacproofs.prover.forms.cones import (
    SignedCone,
    cones,
    in_coordinates,
    orderings,
    orthant,
    without_roots,
)
from pacproofs.prover.forms.degrees import expanded_size, is_algebraic
from pacproofs.prover.forms.faces import by_faces, less_a_face
from pacproofs.prover.forms.homogenising import homogenisations
from pacproofs.prover.forms.nesting import by_inner_bounds, nested_powers
from pacproofs.prover.forms.radical_sums import (
    by_powers,
    divides_by_one_radical,
    has_radical,
    radical_divisors,
    without_radical_divisors,
)
from pacproofs.prover.forms.substitution import Reduction
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial import handelman, squares
from pacproofs.prover.shapes import hard_facts, is_inequality, operations, parts_of
from pacproofs.prover.workspace import Tactic, Workspace

WORK = 200_000
MOST_VARIABLES, MOST_SORTED = 8, 5
MOST_MONOMIALS, MOST_FOR_IDENTITIES = 15_000, 300
MOST_SORTINGS = 3
"""How often a cone with radicals is cut into its orderings, each time for closer guesses."""

Onward = Callable[[Plan, Goal], None]
"""It goes on with a plan at one of its goals, or refuses."""


class _OutOfWork(Exception):
    """The search has used up its work."""


def by_forms(space: Workspace, goal: Goal, work: int = WORK) -> Iterator[Plan]:
    """A plan that leaves only conditions on the way, such as that a divisor is positive."""
    several = len(goal.term.free) > 1 and len(goal.variables) <= MOST_VARIABLES
    if not several or not is_algebraic(goal.term):
        return
    if goal.context.shows(goal.term, NONNEGATIVE):
        by_faces(made := Plan(goal), goal)
        if made.steps:
            yield made
    elif is_inequality(goal):
        yield from _searched(_Search(space, work), goal)


def _searched(search: _Search, goal: Goal) -> Iterator[Plan]:
    with suppress(_OutOfWork, Refused):
        if made := search.first(goal, [(way, search.on_cones) for way in homogenisations(goal)]):
            # The dearest step for the kernel, and so put off until no piece can fail.
            for leaf in [each for each in made.open_goals() if each in search.leaves]:
                made.absorb(by_coefficients(search.space, leaf))
            yield made


class _Search:
    """Depth first. A piece is a goal on an orthant, and one that comes up again is known."""

    def __init__(self, space: Workspace, work: int) -> None:
        self.space, self.limit = space, space.spent + work
        self.pieces: dict[Goal, Plan | None] = {}
        self.leaves: set[Goal] = set()
        """Goals whose factors have coefficients of one sign."""

    def first(self, goal: Goal, ways: Iterable[tuple[Reduction, Onward]]) -> Plan | None:
        """A plan from the first reduction whose goals can all be gone on with."""
        for reduction, onward in ways:
            with suppress(Refused):
                made = Plan(goal)
                for each in [each for each in reduction(made, goal) if not each.is_evident()]:
                    onward(made, each)
                return made
        return None

    def on_cones(self, made: Plan, goal: Goal) -> None:
        """Go on with a homogeneous goal, where the point at which it is tight is on an edge."""
        self._admit(goal)
        for cone in cones(made, goal):
            new = without_roots(made, in_coordinates(made, cone, keep_strict=True))
            if not new.is_evident():
                self._admit(new)
                scales = [number(1 / value) for value in centre(self.space, new)]
                generators = tuple(map(mul, scales, orthant(new).generators))
                self._in_order(made, SignedCone(new, generators), 1)

    def _admit(self, goal: Goal) -> None:
        self.space.charge(40 + goal.term.size // 2)
        if self.space.spent > self.limit or self.space.is_late:
            raise _OutOfWork
        require(expanded_size(goal.term) <= MOST_MONOMIALS, "it is too large to multiply out")
        require(self.space.is_plausible(goal), "it is false at a sample")

    def _in_order(self, made: Plan, whole: SignedCone, sortings: int) -> None:
        for cone in orderings(made, whole) if len(whole.generators) <= MOST_SORTED else [whole]:
            piece = in_coordinates(made, cone, keep_strict=cone.goal.signs == POSITIVE)
            self._on_piece(sortings, made, piece)

    def _on_piece(self, sortings: int, made: Plan, goal: Goal) -> None:
        if goal.is_evident():
            return
        self._admit(goal)
        if goal not in self.pieces:
            self.pieces[goal] = None
            self.pieces[goal] = self.first(goal, self._ways(goal, sortings))
        if not (found := self.pieces[goal]):
            raise Refused("a piece is not proved")
        made.absorb(found)

    def _ways(self, goal: Goal, sortings: int) -> Iterator[tuple[Reduction, Onward]]:
        space, onward = self.space, partial(self._on_piece, sortings)
        if spread(goal.context, goal.term) is not goal.term:
            yield _spread, onward
        elif not operations(goal.term).isdisjoint(("abs", "max")):
            yield _by_cases, self.on_cones
        elif not has_radical(goal.term):
            yield partial(by_bisection, space), self._on_leaf
            yield less_a_face, onward
            yield from [(partial(self._closed_by, tactic), onward) for tactic in _identities(goal)]
        elif divides_by_one_radical(goal.term):
            yield without_radical_divisors, onward
        else:
            yield partial(by_powers, space), onward
            yield from self._approximations(goal, sortings)

    def _approximations(self, goal: Goal, sortings: int) -> Iterator[tuple[Reduction, Onward]]:
        onward = partial(self._on_piece, sortings)
        if not any(goal.context.shows(x, POSITIVE) for x in orthant(goal).generators):
            yield self._off_face, onward
            return
        bounding = by_inner_bounds if nested_powers(goal.term) else by_approximants
        for accuracy in ACCURACIES:
            yield partial(bounding, self.space, accuracy), onward
        if radical_divisors(goal.term):
            yield without_radical_divisors, onward
        if sortings < MOST_SORTINGS and len(goal.variables) > 1:
            yield partial(self._sorted_again, sortings), onward

    def _on_leaf(self, _: Plan, goal: Goal) -> None:
        self.leaves.add(goal)

    def _closed_by(self, tactic: Tactic, made: Plan, goal: Goal) -> list[Goal]:
        self._admit(goal)
        if not (found := next(tactic(self.space, goal), None)):
            raise Refused("there is no such identity")
        made.absorb(found)
        return []

    def _off_face(self, made: Plan, goal: Goal) -> list[Goal]:
        """Where the least variable is 0 there is one fewer, and elsewhere a guess is positive."""
        least = orthant(goal).generators[-1]
        inside, face = made.split(goal, least, POSITIVE)
        self.on_cones(made, made.then(face, "eliminate", least.name, ZERO))
        return [inside]

    def _sorted_again(self, sortings: int, made: Plan, goal: Goal) -> list[Goal]:
        self._in_order(made, orthant(goal), sortings + 1)
        return []


def _identities(goal: Goal) -> list[Tactic]:
    """They use the curved facts, and allow a term to vanish along a curve."""
    if expanded_size(goal.term) > MOST_FOR_IDENTITIES:
        return []
    products: list[Tactic] = [handelman.many_products] if hard_facts(goal.context) else []
    return [*products, squares.sum_of_squares, squares.of_higher_degree]


def _spread(made: Plan, goal: Goal) -> list[Goal]:
    return [made.then(goal, "normalise", "spread")]


def _by_cases(made: Plan, goal: Goal) -> list[Goal]:
    part = next(part for part in parts_of(goal.term) if part.op in ("abs", "max"))
    gap = part.args[0] if part.op == "abs" else subtract(*part.args)
    return list(made.split(goal, gap, NONNEGATIVE))

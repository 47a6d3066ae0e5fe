"""The search: what loses nothing is done at once, and the rest is tried by iterative deepening.

At each goal it asks arithmetic, and then arithmetic with instances. Only if both fail does it take
a *step*: a case split, an unfolding, a witness, a move or an induction.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.proofs import Proof, evident
from pacproofs.kernel.terms import Refused, Term
from pacproofs.prover.deduction import equations, propositional
from pacproofs.prover.deduction.atoms import atoms, is_absurd, is_opaque, is_structured
from pacproofs.prover.deduction.effort import Effort, complete
from pacproofs.prover.deduction.ground import Ground, clash
from pacproofs.prover.deduction.instances import Instantiation
from pacproofs.prover.deduction.known_binders import known_convergence
from pacproofs.prover.deduction.recurrences import for_recurrences
from pacproofs.prover.deduction.relevance import connected, ground_facts, is_hopeless
from pacproofs.prover.deduction.vocabulary import WrittenTerms
from pacproofs.prover.deduction.witnesses import witnesses
from pacproofs.prover.engine import Prover
from pacproofs.prover.moves import MOVES, by_descent
from pacproofs.prover.plans import Plan

MOST_STEPS = (5, 3, 2, 1, 0)
"""For the claim's own goals, for their side goals, and so on."""
CHECK_WORK = 2500
DESCENT_WORK = 6000
LONGEST_BRANCH = 40

Source = Callable[[], Iterable[Plan | None]]


@dataclass(eq=False)
class _Subgoal:
    goal: Goal
    proof: Proof | None = None
    reduction: Plan | None = None
    """A plan that loses nothing, so that no other is tried."""
    instances: Instantiation | None = None
    tried: int = -1
    """The most steps with which it has failed."""
    is_exhausted: bool = False
    """Whether more steps would not help."""
    on_branch: bool = False
    steps: list[Plan] = field(default_factory=list)
    more: Iterator[Plan] | None = None


class Deduction(Effort):
    """Proves goals of any kind. It is the `Deducer` that the moves are given."""

    def __init__(self, scalar: Prover, vocabulary: WrittenTerms) -> None:
        super().__init__(scalar, vocabulary)
        self.ground = Ground(self)
        self.beside: Sequence[Term] = ()
        """Terms at which to instantiate in the search for a contradiction."""
        self._nodes: dict[Goal, _Subgoal] = {}
        self._depth = self._branch = 0
        self._cutoffs = 0

    def prove_within(self, goal: Goal, work: int, made: Plan | None = None) -> Proof | None:
        """From the first steps of a plan, if there is one."""
        self.limit = self.scalar.spent + work
        return complete(made, self._deepen) if made else self._deepen(goal)

    def prove(self, goal: Goal) -> Proof | None:
        return self._aside(goal, self.left // 2, self._deepen)

    def check(self, goal: Goal) -> Proof | None:
        needs_steps = is_structured(goal.term) or goal.term.op == "ForAll"
        solver = self._deepen if needs_steps else partial(self._solve, steps=0)
        was_brief, self.is_brief = self.is_brief, True
        try:
            return self._aside(goal, min(self.left, max(CHECK_WORK, self.left // 4)), solver)
        finally:
            self.is_brief = was_brief

    def is_plausible(self, goal: Goal) -> bool:
        return goal.is_evident() or self.ground.is_plausible(goal)

    def written_arrays(self) -> list[Term]:
        return list(self.vocabulary.arrays)

    def dead_ends(self, goal: Goal) -> Iterator[Instantiation]:
        """The instances that did not help: for a goal that failed, and then for its cases."""
        seen, waiting = set(), [goal]
        while waiting:
            node = self._nodes.get(waiting.pop(0))
            if not node or node.proof or node in seen:
                continue
            seen.add(node)
            if node.instances:
                yield node.instances
            splits = [made for made in node.steps if _is_split(made)]
            for made in [node.reduction] if node.reduction else splits:
                waiting += reversed(made.open_goals())

    def _aside(self, goal: Goal, work: int, solver: Callable[[Goal], Proof | None]) -> Proof | None:
        if proof := evident(goal):
            return proof
        if self._depth >= len(MOST_STEPS):
            return None
        limit, cutoffs = self.limit, self._cutoffs
        self.limit, self._depth = self.scalar.spent + work, self._depth + 1
        try:
            return solver(goal)
        finally:
            self.limit, self._depth, self._cutoffs = limit, self._depth - 1, cutoffs

    def _deepen(self, goal: Goal) -> Proof | None:
        for steps in range(MOST_STEPS[min(self._depth, len(MOST_STEPS) - 1)] + 1):
            cutoffs = self._cutoffs
            if proof := self._solve(goal, steps):
                return proof
            if cutoffs == self._cutoffs or self.is_spent():
                break
        return None

    def _solve(self, goal: Goal, steps: int) -> Proof | None:
        node = self._nodes.get(goal)
        if node is None:
            node = self._nodes[goal] = _Subgoal(goal, evident(goal))
        if node.proof or node.is_exhausted or node.on_branch or self._branch > LONGEST_BRANCH:
            return node.proof
        if steps <= node.tried or self.is_spent():
            self._cutoffs += 1
            return None
        cutoffs, node.on_branch = self._cutoffs, True
        self._branch += 1
        try:
            node.proof = self._work_on(node, steps)
        except Refused:
            node.is_exhausted = True
        finally:
            node.on_branch = False
            self._branch -= 1
        if self.left > 0:
            node.tried, node.is_exhausted = steps, node.is_exhausted or cutoffs == self._cutoffs
        return node.proof

    def _work_on(self, node: _Subgoal, steps: int) -> Proof | None:
        goal = node.goal
        if not is_opaque(goal):
            return self.ground.prove_plain(goal)
        if node.tried < 0 and not node.reduction and (proof := self._first_look(node)):
            return proof
        if node.reduction:
            return complete(node.reduction, partial(self._solve, steps=steps))
        if is_hopeless(goal):
            return None
        if not steps:
            self._cutoffs += 1
            return None
        for made in self._steps(node):
            try:
                if proof := complete(made, partial(self._solve, steps=steps - 1)):
                    return proof
            except Refused:
                continue
        return None

    def _first_look(self, node: _Subgoal) -> Proof | None:
        goal = node.goal
        self.charge(10 + 2 * len(goal.context.facts))
        if (made := known_convergence(self, goal)) and (proof := complete(made, evident)):
            return proof
        node.reduction = (
            clash(goal)
            or propositional.introduction(self, goal)
            or propositional.conjunct(self, goal)
        )
        if not node.reduction and is_absurd(goal):
            node.reduction = propositional.obtaining(self, goal)
        if node.reduction:
            return None
        node.reduction = propositional.case_split(self, goal, [goal.term])
        node.reduction = node.reduction or equations.rewriting(self, goal)
        proof = self.ground.prove(goal, briefly=node.reduction is not None)
        if proof or node.reduction:
            return proof
        if proof := self._by_descent(goal):
            return proof
        waypoints = () if self._depth else self.vocabulary.waypoints
        beside = (
            self.beside if is_absurd(goal) else [p for p in waypoints if p.free <= goal.variables]
        )
        node.instances = Instantiation(self, self.ground, goal, beside)
        return node.instances.prove()

    def _by_descent(self, goal: Goal) -> Proof | None:
        """It goes to the bottom at once, so it is tried only for the claim's own goals."""
        if self._depth:
            return None
        limit, cutoffs, nodes = self.limit, self._cutoffs, dict(self._nodes)
        self.limit = self.scalar.spent + min(self.left * 2 // 3, DESCENT_WORK)
        try:
            made = next(by_descent(self, goal), None)
            return complete(made, self.ground.prove) if made else None
        finally:
            # What failed on so little work may yet be proved.
            self.limit, self._cutoffs, self._nodes = limit, cutoffs, nodes

    def _steps(self, node: _Subgoal) -> Iterator[Plan]:
        """Those found before, and then new ones."""
        yield from list(node.steps)
        node.more = node.more or self._new_steps(node)
        while not self.is_spent() and (made := next(node.more, None)):
            node.steps.append(made)
            yield made

    def _new_steps(self, node: _Subgoal) -> Iterator[Plan]:
        goal, instances = node.goal, node.instances
        if instances is None:
            return
        facts = ground_facts(goal.context)
        facts = facts if is_absurd(goal) else connected(goal.term, facts)
        terms = [goal.term, *[fact.term for fact in facts]]
        sources: list[Source] = [
            lambda: [propositional.obtaining(self, goal)],
            lambda: [propositional.case_split(self, goal, terms)],
            partial(witnesses, self, instances.pool),
        ]
        by_instances: list[Source] = [
            instances.splits,
            instances.unfoldings,
            partial(equations.congruences, self, goal, terms),
            partial(equations.argument_signs, goal),
        ]
        moves = MOVES if any(map(is_structured, terms)) else ()
        by_moves: list[Source] = [partial(move, self, goal) for move in moves]
        # What stands under a sum or a mean is out of the reach of instances.
        is_bound = any(atom.op in BINDERS for atom in atoms(goal.term))
        sources += by_moves + by_instances if is_bound else by_instances + by_moves
        if not self._depth:
            sources.append(partial(for_recurrences, self, instances.pool))
        for source in sources:
            try:
                yield from filter(None, source())
            except Refused:
                continue


def _is_split(made: Plan) -> bool:
    return made.goal in made.steps and made.steps[made.goal].rule == "cases"

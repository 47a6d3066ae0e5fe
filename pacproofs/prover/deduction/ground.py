"""Goals that need no further facts: each atom becomes a variable, for the scalar prover."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from pacproofs.hints import Use
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.signs import NO_SIGN, POSITIVE, Fact
from pacproofs.kernel.terms import ZERO, Term, replace_everywhere, variable
from pacproofs.prover.advice import follow
from pacproofs.prover.deduction.atoms import CASES, all_parts, atoms, is_absurd, subject, unknowns
from pacproofs.prover.deduction.counterexamples import counterexamples
from pacproofs.prover.deduction.effort import FEW_UNKNOWNS, Effort, complete
from pacproofs.prover.deduction.linear_combinations import by_weights, linear_weights
from pacproofs.prover.deduction.relevance import bearing, ground_facts, within_reach
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import hard_facts, is_plain_bound

FIRST_WORK = 600
"""What the scalar prover spends before the counterexample search is asked."""
FEW_FACTS = 2

Names = dict[Term, Term]
"""The variable that stands for each atom."""


def restricted(made: Plan, goal: Goal, kept: Iterable[Fact]) -> Goal:
    """Go on with only these facts, and the integers of which they or the term speak."""
    kept = set(kept)
    names = goal.term.free.union(*[fact.term.free for fact in kept])
    dropped = tuple(fact for fact in goal.context.facts if fact not in kept)
    relaxed = tuple(sorted(goal.context.integers - names))
    return made.then(goal, "forget", dropped, relaxed) if dropped or relaxed else goal


def abstracted(made: Plan, goal: Goal, kept: Sequence[Fact]) -> tuple[Goal, Names]:
    """Go on with these facts, and with a variable for each atom."""
    terms = [goal.term, *[fact.term for fact in kept]]
    found = sorted({atom for term in terms for atom in atoms(term)}, key=lambda atom: atom.order)
    # The sign of an atom may be seen from bounds on what stands in it.
    parts = {part for term in terms for part in all_parts(term)}
    bounds = [fact for fact in ground_facts(goal.context) if subject(fact) in parts]
    inner = [atom for fact in bounds for atom in atoms(fact.term)]
    goal = restricted(made, goal, [*kept, *bounds])
    spare = (name for name in map("a{}".format, count(1)) if name not in goal.variables)
    pairs = tuple(zip(dict.fromkeys([*found, *inner]), spare, strict=False))
    if not pairs:
        return goal, {}
    plain, names = made.then(goal, "abstract", pairs), {atom: variable(x) for atom, x in pairs}
    outer = frozenset().union(*[replace_everywhere(term, names).free for term in terms])
    return restricted(made, plain, [f for f in plain.context.facts if f.term.free <= outer]), names


def with_facts_supposed(goal: Goal, facts: Iterable[Fact]) -> Goal:
    """The goal as it would be if these simplified facts were known. No rule leads to it."""
    everything = dict.fromkeys([*goal.context.facts, *facts])
    return goal._replace(context=context(everything, goal.context.integers))


class Ground:
    """Decides goals from the facts at hand."""

    def __init__(self, effort: Effort) -> None:
        self.effort, self.scalar = effort, effort.scalar
        self._searched: dict[Goal, bool] = {}

    def prove(self, goal: Goal, *, briefly: bool = False) -> Proof | None:
        if proof := self._linearly(goal):
            return proof
        for made, plain, names in self._readings(goal):
            self._advise(plain, names)
            if proof := self.prove_plain(plain, briefly=briefly):
                made.known[plain] = proof
                if proof := complete(made, self.effort.check):
                    return proof
        return None

    def is_plausible(self, goal: Goal) -> bool:
        """A goal with cases that are not yet taken apart gets the benefit of the doubt."""
        for _, plain, names in self._readings(goal):
            if self.effort.is_spent():
                return False
            if any(atom.op in CASES for atom in names) or not self._looks_false(plain):
                return True
        return False

    def prove_plain(self, goal: Goal, *, briefly: bool = False) -> Proof | None:
        if self.effort.is_spent() or self._looks_false(goal):
            return None
        if proof := self._run(goal, FIRST_WORK):
            return proof
        if briefly or self.effort.is_spent() or self._has_counterexample(goal):
            return None
        if len(hard_facts(goal.context)) > FEW_FACTS:
            made = Plan(goal)
            leaner = restricted(made, goal, self._needed(goal))
            if leaner != goal and (proof := self._run(leaner, self.effort.left // 3)):
                return made.finish({leaner: proof})
        proof = self._run(goal, self.effort.left * 2 // 3)
        self.effort.was_cut_short |= proof is None
        return proof

    def _linearly(self, goal: Goal) -> Proof | None:
        self.effort.charge(5 + 3 * len(goal.context.facts))
        near, _ = bearing(goal, ground_facts(goal.context))
        weights = linear_weights(goal, near, self.effort.charge) if near else None
        if not weights:
            return None
        made = by_weights(goal, weights)
        return None if made.open_goals() else made.finish({})

    def _readings(self, goal: Goal) -> Iterable[tuple[Plan, Goal, Names]]:
        """The goal about numbers; then the contradiction among facts that are far from it."""
        self.effort.charge(5 + 3 * len(goal.context.facts))
        facts = ground_facts(goal.context)
        near, far = within_reach(goal, facts, self.effort.room)
        self.effort.was_cut_short |= (
            len({x for f in facts for x in unknowns(f.term)}) > FEW_UNKNOWNS
        )
        if near is not None and not is_absurd(goal):
            made = Plan(goal)
            yield made, *self._abstracted(made, goal, near)
        if any(subject(fact) not in unknowns(fact.term) for fact in far):
            made = Plan(goal)
            yield made, *self._abstracted(made, absurdity(made, goal), far)

    def _abstracted(self, made: Plan, goal: Goal, kept: Sequence[Fact]) -> tuple[Goal, Names]:
        self.effort.charge(10 + sum(8 + fact.term.size // 4 for fact in kept))
        return abstracted(made, goal, kept)

    def _advise(self, plain: Goal, names: Names) -> None:
        hints = [_renamed(hint, names, plain) for hint in self.effort.vocabulary.lemmas]
        if hints and plain not in self.scalar.recipes and not is_absurd(plain):
            follow(self.scalar, Relation(plain.term, ">=", ZERO), plain, hints)

    def _run(self, goal: Goal, work: int) -> Proof | None:
        proofs = self.scalar.prove_all([goal], work)
        return proofs[0] if proofs else None

    def _looks_false(self, goal: Goal) -> bool:
        if goal.is_evident():
            return False
        return self._searched.get(goal, False) or not self.scalar.is_plausible(goal)

    def _has_counterexample(self, goal: Goal) -> bool:
        """Samples miss the thin sets that many facts leave. This search follows the facts."""
        if goal not in self._searched:
            found = counterexamples(self.effort, goal, self.effort.left // 4)
            self._searched[goal] = next(found, None) is not None
        return self._searched[goal]

    def _needed(self, goal: Goal) -> list[Fact]:
        """Facts chosen one by one, each to rule out the most samples at which the goal fails."""
        kept = [fact for fact in goal.context.facts if is_plain_bound(fact)]
        waiting = hard_facts(goal.context)
        everything = sum((variable(name) for name in sorted(goal.variables)), ZERO)
        while waiting and not self.effort.is_spent():
            where = context(kept, goal.context.integers)
            samples = self.scalar.samples(Goal(where, everything, POSITIVE))
            failing = samples.select(samples.breaking(Fact(goal.term, goal.signs)))
            best = max(waiting, key=lambda fact: len(failing.breaking(fact)))
            if not failing.breaking(best):
                break
            waiting.remove(best)
            kept.append(best)
        return kept


def absurdity(made: Plan, goal: Goal) -> Goal:
    """Go on to show that the context has no point."""
    if goal.term is ZERO and goal.signs == POSITIVE:
        return goal
    return made.apply(goal, "have", ZERO, POSITIVE)[0]


def clash(goal: Goal) -> Plan | None:
    """A finished plan, if the bounds on some term leave it no value."""
    for term, _ in goal.context.facts:
        if not goal.context.sign(term):
            made = Plan(goal)
            made.apply(goal, "have", term, NO_SIGN)
            return made
    return None


def _renamed(hint: Use, names: Names, plain: Goal) -> Use:
    values = [(x, replace_everywhere(context().simplify(t), names)) for x, t in hint.values]
    kept = [(x, t) for x, t in values if not t.opaque and t.free <= plain.variables]
    return replace(hint, values=tuple(kept))

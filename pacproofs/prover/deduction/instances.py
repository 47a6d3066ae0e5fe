"""Learning the instances that stand between a goal and its counterexamples."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.propositions import conjuncts
from pacproofs.kernel.signs import ANY_SIGN, NULL, Fact
from pacproofs.kernel.terms import Refused, Term, node
from pacproofs.prover.deduction.atoms import CASES, all_parts, atoms, is_structured
from pacproofs.prover.deduction.effort import Effort, complete
from pacproofs.prover.deduction.ground import Ground, clash, with_facts_supposed
from pacproofs.prover.deduction.instance_pool import Pool
from pacproofs.prover.deduction.linear_combinations import linear_weights
from pacproofs.prover.deduction.quantified_facts import Specialisation, implied_bounds
from pacproofs.prover.deduction.relevance import bearing, ground_facts
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import facts_since, operations

MOST_USEFUL = 30
MOST_UNFOLDED = 10
MOST_SPLITS = 3


class Instantiation:
    """The instances for one goal."""

    def __init__(
        self, effort: Effort, ground: Ground, goal: Goal, beside: Sequence[Term] = ()
    ) -> None:
        self.effort, self.ground, self.goal = effort, ground, goal
        self.pool = Pool(effort, goal, beside)
        self.promising: list[Specialisation] = []
        """Those with which the goal was last seen to be plausible, if their guards held."""

    def prove(self) -> Proof | None:
        """Later rounds leave most of the work to the steps that follow."""
        tried: list[Specialisation] = []
        reserve = self.effort.left * 2 // 3
        for _ in self.pool.rounds():
            useful = self._useful(self.pool.instances)
            if self._awaits_rewriting():
                return self._linearly(useful)
            if useful and useful != tried and (proof := self._try(useful)):
                return proof
            tried = useful
            self.effort.was_cut_short |= self.effort.left < reserve
            if self.effort.left < reserve or self._can_unfold():
                break
        return None

    def _try(self, instances: list[Specialisation]) -> Proof | None:
        if proof := self._linearly(instances):
            return proof
        if self.effort.is_spent() or not self._would_do(instances):
            return None
        self.promising = instances
        return self._prove_with(instances)

    def _awaits_rewriting(self) -> bool:
        """Whether an instance has an array that is known to be 0, as a gradient may be."""
        where = self.goal.context
        known = {
            each for each in self.effort.vocabulary.defined if each.sort.is_array and each.args
        }
        facts = [fact for each in self.pool.of_the_goal for fact in each.facts] if known else []
        met = known.intersection(part for fact in facts for part in all_parts(fact.term))
        return any(where.shows(where.simplify(node("inner", each, each)), NULL) for each in met)

    def _can_unfold(self) -> bool:
        """Whether an equation for an array of the goal is at hand. All else can wait for that."""
        simplify, parts = self.goal.context.simplify, all_parts(self.goal.term)
        equations = [each for each in self.pool.of_the_goal if each.equates_arrays]
        return any(simplify(each.body.args[0]) in parts and not each.guards for each in equations)

    def _linearly(self, instances: list[Specialisation]) -> Proof | None:
        """A linear program picks the instances. If a guard of one fails, it picks again."""
        known = ground_facts(self.goal.context)
        while instances:
            facts = [*known, *[fact for each in instances for fact in each.facts]]
            weights = linear_weights(self.goal, facts, self.effort.charge) or {}
            picked = [each for each in instances if not weights.keys().isdisjoint(each.facts)]
            made = Plan(self.goal)
            blocked = self.learn(made, picked)[1]
            if not blocked:
                return complete(made, self._close) if picked else None
            instances = [each for each in instances if each not in blocked]
        return None

    def _prove_with(self, instances: Sequence[Specialisation]) -> Proof | None:
        """From as few of those that apply as leave no counterexample; or else from all."""
        everything = Plan(self.goal)
        richer, blocked = self.learn(everything, instances)
        ready = [each for each in instances if each not in blocked]
        if richer == self.goal or not (richer.is_evident() or self._would_do(ready)):
            return None
        if len(needed := self._needed(ready)) < len(ready):
            made = Plan(self.goal)
            self.learn(made, needed)
            if proof := complete(made, self._close):
                return proof
        return complete(everything, self._close)

    def _needed(self, instances: list[Specialisation]) -> list[Specialisation]:
        for each in reversed([each for each in instances if not each.is_arithmetic]):
            if self.effort.is_spent():
                break
            fewer = self._useful([other for other in instances if other is not each])
            if each in instances and fewer and self._would_do(fewer):
                instances = fewer
        return instances

    def _close(self, goal: Goal) -> Proof | None:
        made = clash(goal)
        return complete(made, self.effort.check) if made else self.ground.prove(goal)

    def _useful(self, instances: Sequence[Specialisation]) -> list[Specialisation]:
        self.effort.charge(4 * len(instances))
        instances = [each for each in instances if not each.equates_arrays]
        facts = [*ground_facts(self.goal.context), *[f for each in instances for f in each.facts]]
        near, far = bearing(self.goal, list(dict.fromkeys(facts)))
        kept = {*(near or ()), *far}
        return [each for each in instances if not kept.isdisjoint(each.facts)][:MOST_USEFUL]

    def _would_do(self, instances: Iterable[Specialisation]) -> bool:
        """Whether no counterexample is left. No guard is looked at before this is seen."""
        facts = [fact for each in instances if not each.is_arithmetic for fact in each.facts]
        hoped = with_facts_supposed(self.goal, facts)
        return clash(hoped) is not None or self.ground.is_plausible(hoped)

    def learn(
        self, made: Plan, instances: Iterable[Specialisation]
    ) -> tuple[Goal, list[Specialisation]]:
        """The goal with those instances whose guards are shown, and the others."""
        goal, blocked = self.goal, []
        for each in instances:
            if (richer := self._specialised(made, goal, each)) is None:
                blocked.append(each)
            else:
                goal = richer
                self.effort.vocabulary.note(each.body)
            if goal.is_evident() or self.effort.is_spent():
                break
        return goal, blocked

    def _specialised(self, made: Plan, goal: Goal, instance: Specialisation) -> Goal | None:
        """A guard about plain numbers is proved without the instances learnt so far."""
        trial, learnt = Plan(goal), facts_since(self.goal, goal)
        self.effort.charge(10 + 2 * len(goal.context.facts))
        try:
            *sides, richer = trial.apply(goal, "specialise", instance.statement, instance.values)
        except Refused:
            return None
        sides = [each for each in sides if not each.is_evident()]
        sides = [s if s.term.opaque or not learnt else trial.forget(s, learnt) for s in sides]
        if not self.effort.discharge(trial, sides):
            return None
        for bound in implied_bounds(richer.context, instance.body):
            *_, wanted, richer = trial.apply(richer, "have", *bound)
            # Beyond the bound, it is seen to have none of its values.
            trial.apply(trial.split(wanted, *bound)[1], "abstract", ())
        made.absorb(trial)
        return richer

    def unfoldings(self) -> Iterator[Plan]:
        """Learn the instances of which arithmetic alone can make nothing."""
        telling = [each for each in self.pool.instances if _says_more(each, self.goal)]
        telling = self._without_idle_equations(telling)
        telling.sort(key=lambda each: not each.equates_arrays)
        first = [each for each in telling if each in self.pool.of_the_goal]
        first += [each for each in self.promising if _has_cases(each)]
        reached = {self.goal}
        equations = [each for each in first if each.equates_arrays]
        for instances in (
            equations,
            first,
            [*first, *[each for each in telling if each not in first]],
        ):
            made = Plan(self.goal)
            richer = self.learn(made, instances[:MOST_UNFOLDED])[0]
            if richer not in reached:
                reached.add(richer)
                yield made

    def _without_idle_equations(self, instances: Sequence[Specialisation]) -> list[Specialisation]:
        """A recurrence is unfolded only at a term that occurs, and one step at a time."""
        simplify, targets = self.goal.context.simplify, self.pool.targets
        sides = {e: tuple(map(simplify, e.body.args)) for e in instances if e.equates_arrays}
        wanted = {e: pair for e, pair in sides.items() if pair[0] in targets or pair[1] in targets}
        later = {part for _, right in wanted.values() for part in all_parts(right)[1:]}
        first = [e for e, (left, _) in wanted.items() if left not in later]
        return [each for each in instances if each not in sides or each in first]

    def splits(self) -> Iterator[Plan]:
        """On a guard that holds on only a part of the range."""
        seen: set[Fact] = set()
        for each in self.learn(Plan(self.goal), self.promising)[1]:
            guard = self.open_guard(each)
            if guard is None or guard in seen or len(seen) >= 2 * MOST_SPLITS:
                continue
            seen |= {guard, Fact(guard.term, ANY_SIGN - guard.signs)}
            is_wholeness = guard.signs == NULL and "floor" in operations(guard.term)
            if not is_wholeness and not self._holds(Fact(guard.term, ANY_SIGN - guard.signs)):
                made = Plan(self.goal)
                made.split(self.goal, *guard)
                yield made

    def open_guard(self, instance: Specialisation) -> Fact | None:
        """The first that is not shown to hold."""
        return next((fact for fact in instance.guards if not self._holds(fact)), None)

    def may_apply(self, instance: Specialisation) -> bool:
        """Unless a guard is shown to be false."""
        return not any(self._holds(Fact(t, ANY_SIGN - signs)) for t, signs in instance.guards)

    def _holds(self, fact: Fact) -> bool:
        return self.effort.check(Goal(self.goal.context, *fact)) is not None


def _has_cases(instance: Specialisation) -> bool:
    return any(atom.op in CASES for fact in instance.facts for atom in atoms(fact.term))


def _says_more(instance: Specialisation, goal: Goal) -> bool:
    """Whether it is an equation to rewrite with, a further statement, or matter for a move."""
    for part in conjuncts(instance.body):
        if part.op in ("ForAll", "Exists", "convergent") or is_structured(part):
            return True
        if part.op == "eq" and (not part.args[0].sort.is_scalar or _has_nested_atoms(goal)):
            return True
    return is_structured(goal.term)


def _has_nested_atoms(goal: Goal) -> bool:
    return any(arg.opaque for atom in atoms(goal.term) for arg in atom.args)

"""Using the lemmas of the library."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, islice

from pacproofs.kernel.algebra import add, distribute, inverse, mul, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, Fact
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Refused, Term, node, substitute, variable
from pacproofs.kernel.theorems import truth
from pacproofs.lemmas import Lemma
from pacproofs.prover.calculus.bodies import binders
from pacproofs.prover.calculus.comparison import Combination, directed, through_known
from pacproofs.prover.matching import Values, matches, sum_matches
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import (
    atoms,
    facts_since,
    is_inequality,
    multiplier,
    operations,
    parts_of,
    terms_of,
)
from pacproofs.prover.tactics.apply_monotone import sure_logarithms
from pacproofs.prover.tactics.changes_of_variable import as_variable
from pacproofs.prover.tactics.facts import subtract_fact
from pacproofs.prover.workspace import Workspace

MOST_MATCHES = 12
MANY_KEYS = 3


@cache
def statements(lemma: Lemma) -> list[Goal]:
    """One for each link of the lemma's chain."""
    return truth(lemma.claim)[-len(lemma.claim.links) :]


@dataclass(frozen=True)
class _LemmaInstance:
    """A statement of a lemma, with values for its variables in the context of a goal."""

    goal: Goal
    lemma: Lemma
    statement: Goal
    values: Values

    def at(self, term: Term) -> Term:
        return self.goal.context.simplify(substitute(term, self.values))

    @property
    def fact(self) -> Fact:
        return Fact(self.at(self.statement.term), self.statement.signs)

    @property
    def key(self) -> Term:
        return self.at(_keys(self.lemma, self.statement)[-1])

    def unmet(self, space: Workspace) -> list[Fact]:
        """The lemma's hypotheses that fail at some sample."""
        where, own = self.goal.context, self.statement.context
        if not all(where.is_integer(self.at(variable(name))) for name in own.integers):
            raise Refused("a value is no integer")
        needs = [Fact(self.at(term), signs) for term, signs in own.facts]
        samples = space.samples(self.goal)
        return [need for need in needs if samples.certain(need.term) & ~need.signs]

    def learn(self, space: Workspace, made: Plan) -> Goal:
        """The goal with the instance as a new fact."""
        own, term, signs = self.statement
        *_, case, richer = made.apply(self.goal, "have", substitute(term, self.values), signs)
        if not case.is_evident():
            arguments = own.facts, tuple(sorted(own.integers)), Fact(term, signs)
            values = tuple(sorted(self.values.items()))
            general = made.apply(case, "instance", *arguments, values)[0]
            space.recipes[general] = partial(space.established, self.lemma, general)
        return richer

    def bound_sum(self, space: Workspace, made: Plan, target: Term) -> Goal:
        if self.key.op != "Sum":
            raise Refused("the lemma's sum is written out")
        richer = self.learn(space, made)
        return through_known(space, made, self.goal, richer, target, self.key, self.fact)

    def subtract(self, space: Workspace, made: Plan) -> Goal:
        """The goal less the multiple of the instance that cancels its key."""
        goal, key, case = self.goal, self.key, self.fact.term
        theirs, ours = multiplier(case, key), multiplier(goal.term, key)
        if ours is ZERO or theirs is ZERO:
            raise Refused("the key is no factor of a summand")
        multiple = factored(goal.context, mul(ours, inverse(theirs)))
        samples, left = space.samples(goal), subtract(goal.term, distribute(multiple, case))
        if space.guided and (samples.certain(left) | samples.certain(multiple)) & NEGATIVE:
            raise Refused("the lemma is too weak")
        richer = self.learn(space, made)
        rest = subtract_fact(made, richer, self.fact, multiple)
        rest = made.forget(rest, facts_since(goal, richer))
        return made.then(rest, "normalise", "expanded") if key in parts_of(rest.term) else rest


def _keys(lemma: Lemma, statement: Goal) -> list[Term]:
    """The atoms of a statement that must be matched with a goal's."""
    found = [atom for atom in atoms(statement.term) if atom.op == lemma.key]
    return found or binders(statement.term)[:1] or list(atoms(statement.term)[-1:])


def _instances(goal: Goal, lemma: Lemma, given: Values, term: Term) -> Iterator[_LemmaInstance]:
    for statement in statements(lemma):
        keys = _keys(lemma, statement)
        targets = [p for p in parts_of(term) if keys and p.op == keys[0].op and p.free]
        for values in islice(matches(goal.context, keys, targets, given), MOST_MATCHES):
            if values.keys() >= statement.variables:
                yield _LemmaInstance(goal, lemma, statement, values)


def use(space: Workspace, made: Plan, goal: Goal, lemma: Lemma, given: Values) -> Goal:
    """Follow a hint. Variables without a value are matched, or else stand for their namesakes."""
    goal = sure_logarithms(made, goal)
    given = {name: goal.context.simplify(value) for name, value in given.items()}
    named = [
        _LemmaInstance(
            goal, lemma, each, {x: given.get(x, variable(x)) for x in sorted(each.variables)}
        )
        for each in statements(lemma)
        if each.variables <= goal.variables | given.keys()
    ]
    fitting = []
    for instance in chain(_instances(goal, lemma, given, goal.term), named):
        with suppress(Refused):
            if not instance.unmet(space):
                fitting.append(instance)
    for instance in fitting:
        with suppress(Refused):
            trial, key = Plan(goal), instance.key
            if key.op == "Sum" and key in parts_of(goal.term):
                rest = instance.bound_sum(space, trial, key)
            else:
                rest = instance.subtract(space, trial)
            if space.looks_sound(trial):
                made.absorb(trial)
                return rest
    for instance in fitting[:4]:
        goal = _LemmaInstance(goal, lemma, instance.statement, instance.values).learn(space, made)
    return goal


def for_sums(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Bound or evaluate a sum by a lemma on a sum whose terms fall at the same rate."""
    for target in dict.fromkeys(
        binder for term in terms_of(goal) for binder in binders(term, ("Sum",))
    ):
        parts = parts_of(target.args[0])
        if not any(
            p.op in ("binomial", "gamma", "exp") or (p.op == "pow" and p.args[0] is MINUS_ONE)
            for p in parts
        ):
            continue
        later: list[Plan] = []
        above = goal.signs != NULL and any(
            sums.multiples[0][0] is MINUS_ONE
            for sums in directed(space, goal, Combination.of(target))
        )
        for lemma in [lemma for lemma in space.lemmas if lemma.key == "Sum"]:
            for statement in statements(lemma):
                if statement.signs != NULL and not above and _bounds_above(lemma, statement):
                    continue
                space.charge(30)
                with suppress(Refused):
                    for values in sum_matches(goal, statement, _keys(lemma, statement)[0], target):
                        instance = _LemmaInstance(goal, lemma, statement, values)
                        yield from _for_sum(space, instance, target, later)
                    later += _less_first_term(goal, statement, _keys(lemma, statement)[0], target)
        yield from later


def _less_first_term(goal: Goal, statement: Goal, pattern: Term, target: Term) -> list[Plan]:
    """A sum from 0 may be a lemma's sum from 1, with its index moved, once a term is cut off."""
    body, index, low, high = target.args
    if low is not ZERO or pattern.args[2] is not ONE or infinite(high):
        return []
    if not any(sum_matches(goal, statement, pattern, node("Sum", body, index, ONE, high))):
        return []
    made = Plan(goal, -8)
    made.apply(made.split(goal, high, NONNEGATIVE)[0], "cut", target, low)
    return [made]


def _bounds_above(lemma: Lemma, statement: Goal) -> bool:
    return multiplier(statement.term, _keys(lemma, statement)[0]) is MINUS_ONE


def _for_sum(
    space: Workspace, instance: _LemmaInstance, target: Term, later: list[Plan]
) -> Iterator[Plan]:
    """Use the instance; but leave for later one that needs a split, or brings in factorials."""
    goal, unmet = instance.goal, instance.unmet(space)
    space.charge(5 * target.size)
    if all(space.signs(goal, term) & signs for term, signs in unmet):
        part = goal._replace(context=goal.context.assuming(*unmet))
        made = Plan(part, -6)
        rest = replace(instance, goal=part).bound_sum(space, made, target)
        if not unmet:
            made.committed = instance.statement.signs == NULL and not binders(rest.term)
            if "psi" in operations(rest.term) - operations(goal.term):
                later.append(made)
            else:
                yield made
        elif space.is_plausible(rest):
            later.append(Plan(goal, -8))
            later[-1].split(goal, *unmet[0])


def for_functions(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Subtract a lemma on a function that the goal has."""
    present = {atom.op for atom in atoms(goal.term)} - {"Sum"}
    for lemma in space.lemmas if is_inequality(goal) and goal.term.size < 300 else ():
        if lemma.key in present and not _is_pattern(lemma):
            space.charge(goal.term.size // 4)
            for instance in _instances(goal, lemma, {}, goal.term):
                with suppress(Refused):
                    yield from _for_function(space, instance)


def for_patterns(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A divergence or a binomial coefficient is so seldom matched by chance that it comes early."""
    facts = [fact for fact in goal.context.facts if not fact.signs & NEGATIVE]
    for fact in [None, *facts] if is_inequality(goal) else ():
        term = fact.term if fact else goal.term
        keys = _patterns_in(term)
        for lemma in [lemma for lemma in space.lemmas if lemma.key in keys and _is_pattern(lemma)]:
            space.charge(term.size)
            for instance in _instances(goal, lemma, {}, term):
                with suppress(Refused):
                    if fact:
                        yield from _for_fact(space, instance, fact)
                    else:
                        yield from _for_function(space, instance)


def _patterns_in(term: Term) -> list[str]:
    """The keys of which the term has enough: three factorials, or two pairs log(p), log(1 - p)."""
    logs = {atom.args[0] for atom in atoms(term) if atom.op == "log"}
    pairs = len(logs) > MANY_KEYS and sum(subtract(ONE, u) in logs for u in logs) > MANY_KEYS
    factorials = sum(atom.op == "psi" for atom in atoms(term)) >= MANY_KEYS
    return [key for key, enough in (("log", pairs), ("psi", factorials)) if enough]


@cache
def _is_pattern(lemma: Lemma) -> bool:
    return len(_keys(lemma, statements(lemma)[0])) >= MANY_KEYS


def _for_fact(space: Workspace, instance: _LemmaInstance, fact: Fact) -> Iterator[Plan]:
    """Trade a fact with many logarithms, such as a bound on a divergence, for one with none."""
    goal, made, key = instance.goal, Plan(instance.goal, 14), instance.key
    where, (case, signs) = goal.context, instance.fact
    multiple = factored(where, where.simplify(-multiplier(fact.term, key) / multiplier(case, key)))
    weaker = expanded(where, add(fact.term, distribute(multiple, case)))
    if multiple.free or multiple.value <= 0 or "log" in {atom.op for atom in atoms(weaker)}:
        return
    if unmet := instance.unmet(space):
        made.cost = 0
        made.split(goal, *unmet[0])
    else:
        *_, proof, richer = made.apply(instance.learn(space, made), "have", weaker, fact.signs)
        rest = made.rewrite(proof, add(fact.term, distribute(multiple, case)))
        made.apply(rest, "parts", *fact, signs)
        made.forget(richer, [fact, *facts_since(goal, proof)])
    yield made


def _for_function(space: Workspace, instance: _LemmaInstance) -> Iterator[Plan]:
    """A lemma loosens the goal and makes it look easier, so it costs much unless little is left."""
    goal, key, made = instance.goal, instance.lemma.key, Plan(instance.goal, 3)
    if unmet := instance.unmet(space):
        if _is_pattern(instance.lemma) and all(space.signs(goal, t) & signs for t, signs in unmet):
            part = goal._replace(context=goal.context.assuming(*unmet))
            replace(instance, goal=part).subtract(space, Plan(part))
            made.split(goal, *unmet[0])
            yield made
        return
    space.charge(instance.fact.term.size)
    if key == "erfc" and multiplier(goal.term, instance.key) is ZERO:
        as_variable(made, instance.learn(space, made), instance.key)
    else:
        rest = instance.subtract(space, made)
        if rest.is_evident() or not atoms(rest.term) or _is_pattern(instance.lemma):
            made.cost = 1
    yield made

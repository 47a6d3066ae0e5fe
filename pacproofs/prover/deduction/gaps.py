"""Values of a goal's unknowns that break it, and meet every instance that was found."""

from __future__ import annotations

from pacproofs.kernel.claims import Point
from pacproofs.kernel.contexts import context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import ANY_SIGN, Fact
from pacproofs.kernel.terms import Term, substitute, variable
from pacproofs.prover.deduction.atoms import CASES, is_absurd, unknowns
from pacproofs.prover.deduction.counterexamples import counterexamples
from pacproofs.prover.deduction.effort import AMPLE_WORK, FEW_UNKNOWNS, MANY_UNKNOWNS
from pacproofs.prover.deduction.ground import abstracted, with_facts_supposed
from pacproofs.prover.deduction.instances import Instantiation
from pacproofs.prover.deduction.quantified_facts import Specialisation
from pacproofs.prover.deduction.relevance import binding, connected, ground_facts, nearest
from pacproofs.prover.plans import Plan

WIDER_SEARCH = 4
"""How much more work it takes to meet the facts where they may have many unknowns."""

Pairs = tuple[tuple[Term, Term], ...]


def gap_values(instances: Instantiation, work: int) -> Pairs | None:
    """The unknowns that are left out can be given values that meet their own facts."""
    if is_absurd(instances.goal):
        return None
    found = [each for each in instances.pool.instances if not each.is_arithmetic]
    goal, facts = _with_instances(instances.goal, found)
    room = MANY_UNKNOWNS if work >= AMPLE_WORK // 2 else FEW_UNKNOWNS
    if nearest(goal.term, facts, room) != facts:
        return None
    found = [e for e in found if not set(facts).isdisjoint(e.facts) and instances.may_apply(e)]
    goal, facts = _with_instances(instances.goal, found)
    work *= WIDER_SEARCH if room == MANY_UNKNOWNS else 1
    return _values(instances, goal, facts, work) or _outside_guards(instances, found, work)


def _outside_guards(
    instances: Instantiation, found: list[Specialisation], work: int
) -> Pairs | None:
    """An instance is also met where its guard fails. Here all do that are not shown to hold."""
    guards = {each: instances.open_guard(each) for each in found}
    denied = [Fact(guard.term, ANY_SIGN - guard.signs) for guard in guards.values() if guard]
    outside = with_facts_supposed(instances.goal, denied)
    goal, facts = _with_instances(outside, [each for each in found if not guards[each]])
    if not denied or not set(facts).issuperset(denied):
        return None
    return _values(instances, goal, facts, work)


def _values(instances: Instantiation, goal: Goal, facts: list[Fact], work: int) -> Pairs | None:
    plain, names = abstracted(Plan(goal), goal, facts)
    if any(atom.op in (*CASES, "ForAll", "convergent") for atom in names):
        return None
    for point in counterexamples(instances.effort, plain, work):
        values = {atom: point[x.name] for atom, x in names.items() if x.name in point}
        own = {name: point[name] for name in sorted(point.keys() & goal.variables)}
        if _is_functional(values, own):
            return (*[(variable(name), value) for name, value in own.items()], *values.items())
    return None


def _with_instances(goal: Goal, instances: list[Specialisation]) -> tuple[Goal, list[Fact]]:
    """The goal with them all supposed, and the facts that then bind its unknowns."""
    goal = with_facts_supposed(goal, [fact for each in instances for fact in each.facts])
    facts = binding(goal.context, ground_facts(goal.context), unknowns(goal.term))
    return goal, connected(goal.term, facts)


def _is_functional(values: dict[Term, Term], point: Point) -> bool:
    """Whether equal arguments were given equal values."""
    seen: dict[Term, Term] = {}
    return all(
        seen.setdefault(context().simplify(substitute(atom, point)), value) is value
        for atom, value in values.items()
    )

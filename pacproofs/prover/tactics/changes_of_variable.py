"""Changes of variable."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproofs.kernel.algebra import affine, coefficient, exponent, factors, subtract, summands
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NULL, Fact
from pacproofs.kernel.terms import Refused, Term, fresh, replace, substitute
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import (
    atoms,
    has_binder,
    is_inequality,
    is_mixed,
    is_root,
    operations,
    parts_of,
    range_facts,
    weight,
)
from pacproofs.prover.solving import solve
from pacproofs.prover.tactics.products import factor_signs
from pacproofs.prover.workspace import Workspace


def _named(made: Plan, goal: Goal, term: Term) -> tuple[Goal, Term, list[Fact]]:
    """Name a term, with bounds on it: the new goal, the name, and the facts that define it."""
    v = fresh("v", goal.variables)
    for fact in range_facts(goal.context, term):
        goal = made.then(goal, "have", *fact)
    goal = made.then(goal, "name", term, v.name)
    shape = affine(goal.context.simplify(subtract(v, term)))[1]
    equations = [
        fact for fact in goal.context.facts if fact.signs == NULL and v.name in fact.term.free
    ]
    return goal, v, [f for f in equations if affine(f.term)[1] is shape] or equations[-1:]


def as_variable(made: Plan, goal: Goal, term: Term) -> Goal:
    """Go on with a variable for the term, of which only the facts and bounds are known."""
    goal, _, definition = _named(made, goal, term)
    return made.forget(goal, definition)


def name_subterm(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A subterm through which alone some variables occur becomes a variable, if that is simpler."""
    if not is_inequality(goal) or has_binder(goal.term):
        return
    v = fresh("v", goal.variables)
    options = []
    for part in parts_of(goal.term)[:-1] if goal.term.size < 400 else ():
        if part.free and part.args and affine(part)[1] is part:
            rest = replace(goal.term, part, v)
            gone = goal.term.free - rest.free
            if len(gone) > 1 or (gone and (atoms(part) or len(part.free) > 1)):
                options.append((weight(rest), part.order, part, gone))
    space.charge(goal.term.size * (1 + len(options)) // 2)
    for _, _, part, gone in sorted(options, key=lambda option: option[:2])[:2]:
        exactly = _substitution(space, goal, part, sorted(gone), 1)
        if exactly:
            yield exactly
        with suppress(Refused):
            made = Plan(goal, 1 + bool(exactly))
            as_variable(made, goal, part)
            yield made


def substituted(space: Workspace, made: Plan, goal: Goal, term: Term, names: list[str]) -> Goal:
    """Let the term be a variable, in place of the first of `names` that it can be solved for."""
    goal, _, definition = _named(made, goal, term)
    for name in names:
        for bound in space.bounds(goal.context, name):
            if bound.fact in definition:
                goal = made.then(goal, "eliminate", name, bound.value)
                equations = [fact for fact in goal.context.facts if fact.signs == NULL]
                spent = [f for f in equations if not factored(goal.context, f.term).free]
                return made.forget(goal, spent)
    raise Refused("the term cannot be solved for a variable")


def _substitution(
    space: Workspace, goal: Goal, term: Term, names: list[str], cost: int
) -> Plan | None:
    """A plan that lets the term be a variable, and then factors if that is simpler."""
    with suppress(Refused):
        made = Plan(goal, cost)
        new = substituted(space, made, goal, term, names)
        if _difficulty(new.context, factored(new.context, new.term)) < weight(new.term):
            factor_signs(space, made, new)
        return made
    return None


def _difficulty(where: Context, product: Term) -> int:
    """The weight of the hardest factor whose sign is not evident."""
    bases = [exponent(factor)[0] for factor in factors(product)]
    return max([weight(b) for b in bases if is_mixed(where.sign(b))], default=0)


def _candidates(term: Term) -> list[Term]:
    """Arguments of functions, the products inside them, and the functions themselves."""
    found: list[Term] = []
    for atom in atoms(term):
        argument = atom.args[0] if is_root(atom) else atom.args[-1]
        inner = [coefficient(part)[1] for part in summands(argument)] + [affine(argument)[1]]
        found += [part for part in inner if len(part.free) > 1]
        found += [atom] if atom.op in ("log", "exp", "atan", "asin") or is_root(atom) else []
    return sorted(set(found), key=lambda part: (len(part.free) == 1, part.order))


def change(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Solve for a variable in terms of a subterm, where that leaves fewer variables or atoms."""
    if not is_inequality(goal) or has_binder(goal.term) or goal.term.size > 300:
        return
    if "finite" in operations(goal.term):  # what stands in it is not simplified
        return
    v, options = fresh("v", goal.variables), []
    for part in _candidates(goal.term)[:8]:
        known = range_facts(goal.context, part)
        where = goal.context.assuming(*[Fact(replace(t, part, v), signs) for t, signs in known])
        for name in sorted(part.free):
            space.charge(part.size)
            with suppress(Refused):
                if bound := solve(where, Fact(subtract(v, part), NULL), name):
                    renamed = replace(goal.term, part, v)
                    new = where.simplify(substitute(renamed, {name: bound.value}))
                    normal = factored(where, new)
                    space.charge(new.size + normal.size)
                    difficulty = min(weight(new), _difficulty(where, normal))
                    difficulty += 3 if name in where.integers else 0
                    options.append((difficulty, part.order, name, part))
    for difficulty, _, name, part in sorted(options, key=lambda option: option[:3])[:3]:
        if difficulty >= 1.3 * weight(goal.term):
            return
        cost = 1 if difficulty < 0.9 * weight(goal.term) else 3
        if made := _substitution(space, goal, part, [name], cost):
            yield made

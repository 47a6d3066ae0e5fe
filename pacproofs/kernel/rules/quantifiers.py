"""Rules about ForAll. What exists is what is not false for all values, so these serve it too."""

from __future__ import annotations

from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.goals import Goal, goal, holding, require, supposing
from pacproofs.kernel.signs import POSITIVE
from pacproofs.kernel.terms import Term, subterms, variable


def introduce(old: Goal, name: str) -> list[Goal]:
    """Prove that a ForAll is true: its body holds at a new variable for which its guard does."""
    require(old.term.op == "ForAll" and old.signs & POSITIVE, "the goal is no ForAll")
    require(name not in old.variables, "the name is taken")
    x = variable(name, old.term.args[1].sort)
    guard = guard_at(old.term, x)
    return holding(supposing(old.context, guard), body_at(old.term, x), set(subterms(guard)))


def specialise(old: Goal, statement: Term, values: tuple[Term, ...]) -> list[Goal]:
    """Learn the body of a true ForAll at a value, and so on for each ForAll directly within it.

    Each value must exist, be of the index's sort, and make the guard hold.
    """
    require(statement.op == "ForAll" and values, "nothing is specialised")
    where, known = old.context, set(subterms(old.term))
    goals = [goal(where, statement, POSITIVE), *old.defined(*values)]
    for value in values:
        require(statement.op == "ForAll", "there are more values than variables")
        require(value.sort.widest == statement.args[1].sort, "a value is of another sort")
        goals += holding(where, guard_at(statement, value), known)
        statement = body_at(statement, value)
    return [*goals, goal(supposing(where, statement), old.term, old.signs)]

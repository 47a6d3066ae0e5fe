"""Making the body of a sum, a mean or a supremum plainer, where instances do not reach."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.binders import body_at
from pacproofs.kernel.terms import Term, fresh, node, replace_everywhere, substitute
from pacproofs.prover.moves.descent import descend
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import MEASURES, atoms, binders, calls, true_propositions


def named_constants(lesson: Lesson) -> None:
    """A sum or an integral is plain arithmetic, if all else in it does not vary with its index."""
    names: dict[Term, str] = {}
    for binder in binders([lesson.goal.term], ("Sum", "Integral")):
        inner = atoms(binder.args[0]) if binder.opaque and binder.sort.is_scalar else ()
        if all(binder.args[1].name not in each.free for each in inner):
            for each in (each for each in inner if each not in names):
                names[each] = fresh("c", lesson.goal.variables.union(names.values())).name
    if names:
        lesson.apply("abstract", tuple(names.items()))


def unfolded(lesson: Lesson) -> None:
    """Put for the values of a function, under a binder, what a general equation says of them."""
    statements = true_propositions(lesson.where, "ForAll")
    for binder in binders([lesson.goal.term], (*MEASURES, "Sup")):
        varying = [each for each in calls(binder.args[0]) if not each.free <= binder.free]
        values = {
            each: value
            for statement in statements
            for each in varying
            for value in _said_to_be(statement, each)
        }
        lesson.deducer.charge(len(statements) * len(varying))
        if values and binder.sort.is_scalar:
            body = replace_everywhere(binder.args[0], values)
            with lesson.trying():
                lesson.replace(binder, node(binder.op, body, *binder.args[1:]), descend)


def _said_to_be(statement: Term, value: Term) -> Iterator[Term]:
    """The right side, if the statement defines the function at arguments such as these."""
    unknowns: list[Term] = []
    while statement.op == "ForAll":
        unknowns.append(fresh(f"x{len(unknowns)}_", value.free, statement.args[1].sort))
        statement = body_at(statement, unknowns[-1])
    if statement.op != "eq":
        return
    left, right = statement.args
    if (left.op, left.name, len(left.args)) != (value.op, value.name, len(value.args)):
        return
    pairs = zip(left.args, value.args, strict=True)
    given = {x.name: arg for x, arg in pairs if x in unknowns and x.sort == arg.sort.widest}
    is_recursive = any(each.name == value.name for each in calls(right))
    if len(given) == len(unknowns) and substitute(left, given) is value and not is_recursive:
        yield substitute(right, given)

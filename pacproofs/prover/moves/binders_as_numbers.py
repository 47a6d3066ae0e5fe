"""In a goal about one term, whole sums and means are mere numbers."""

from __future__ import annotations

from collections.abc import Collection

from pacproofs.kernel.terms import Term, fresh, node, subterms
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import MEASURES, atoms


def as_constants(lesson: Lesson, index: Term, compared: Collection[Term] = ()) -> None:
    """Name them, so that the search does not start over on them.

    If an inner sum varies with the index it may have to be compared with others, and then only
    those that are being `compared` are named.
    """
    terms = [lesson.goal.term, *[fact.term for fact in lesson.where.facts]]
    sums = [atom for term in terms for atom in atoms(term) if atom.op in MEASURES and atom.opaque]
    if any(index.name in each.free for each in sums if each in atoms(lesson.goal.term)):
        sums = [each for each in sums if each in compared]
    names: dict[Term, str] = {}
    for binder in dict.fromkeys(sums):
        names[binder] = fresh("m", lesson.goal.variables.union(names.values())).name
    if names:
        spent = {node("convergent", binder) for binder in names}
        idle = [f for f in lesson.where.facts if spent & set(subterms(f.term, under_binders=True))]
        lesson.apply("forget", tuple(idle), ())
        lesson.apply("abstract", tuple(names.items()))

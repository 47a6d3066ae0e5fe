"""What is lost by taking atoms for independent variables."""

from __future__ import annotations

from functools import lru_cache

from flint import arb

from pacproofs.kernel.algebra import CACHE_SIZE, coefficient, exponent, summands
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, POSITIVE, Signs
from pacproofs.kernel.terms import Term, node
from pacproofs.numeric.columns import Column, Samples
from pacproofs.prover.shapes import atoms, is_root, parts_of
from pacproofs.prover.workspace import Workspace


def is_faithful(*terms: Term) -> bool:
    """Whether equations are all that ties the atoms, as for x and sqrt(x), but not x and log(x)."""
    names = [name for kind in frozenset().union(*map(_kinds, terms)) for name in kind.free]
    return len(names) == len(set(names))


@lru_cache(CACHE_SIZE)
def _kinds(term: Term) -> frozenset[Term]:
    """One representative of each family of atoms that the normal form relates."""
    if not term.free:
        return frozenset()
    if term.op in ("add", "mul") or exponent(term)[0] is not term:
        return frozenset().union(*map(_kinds, term.args))
    if term.op in ("exp", "sin", "cos"):
        shapes = [coefficient(part)[1] for part in summands(term.args[0])]
        return frozenset(node("exp" if term.op == "exp" else "sin", shape) for shape in shapes)
    return frozenset([term])


def survives_moving(space: Workspace, goal: Goal) -> bool:
    """Give each transcendental atom its values from other samples, and look for a failure."""
    moving = [atom for atom in atoms(goal.term) if not is_root(atom)]
    samples = space.samples(goal)
    arguments = list(dict.fromkeys(atom.args[-1] for atom in moving))
    for turn in (1, 5):
        moved = {}
        for atom in moving:
            # exp(x) and exp(2*x) are related, and so are sin(x) and cos(x): they move together.
            kin = atom.op in ("exp", "sin", "cos")
            shift = turn * (1 if kin else 2 + arguments.index(atom.args[-1])) % (samples.size or 1)
            moved[atom] = samples(atom)[shift:] + samples(atom)[:shift]
        values = _Moved(samples, moved)
        rows = [row for row, value in enumerate(values(goal.term)) if value < 0]
        for term, signs in goal.context.facts:
            if rows and not moved.keys().isdisjoint(parts_of(term)):
                column = values(term)
                rows = [row for row in rows if _has_sign(column[row], signs)]
        if rows:
            return False
    return True


class _Moved(Samples):
    """Samples in which some atoms have values of their own."""

    def __init__(self, samples: Samples, moved: dict[Term, Column]) -> None:
        super().__init__(samples.columns, samples.size, samples.work)
        self._values.update(moved)


def _has_sign(value: arb, signs: Signs) -> bool:
    return bool((value > 0 and signs & POSITIVE) or (value < 0 and signs & NEGATIVE))

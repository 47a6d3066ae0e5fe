"""What the author wrote and simplification forgets. It only guides the search."""

from __future__ import annotations

from collections.abc import Iterable

from pacproofs.hints import Hint, Instantiate, Use
from pacproofs.kernel.binders import canonical
from pacproofs.kernel.contexts import context
from pacproofs.kernel.syntax import unfold
from pacproofs.kernel.terms import Term, subterms


class WrittenTerms:
    def __init__(self, hints: Iterable[Hint] = ()) -> None:
        self.arrays: dict[Term, None] = {}
        """The arrays whose norms or inner products are taken, before they are multiplied out."""
        self.defined: set[Term] = set()
        """The left sides of equations."""
        self.waypoints: list[Term] = []
        """Values that are added and taken off again, to show where a fact is to be used."""
        self.citations: dict[Term, list[dict[str, Term]]] = {}
        self.lemmas = [hint for hint in hints if isinstance(hint, Use)]
        self._statements: dict[Term, Term] = {}
        for hint in hints:
            if isinstance(hint, Instantiate):
                self.note(hint.statement)
                self.citations.setdefault(canonical(hint.statement), []).append(dict(hint.values))

    def note(self, *terms: Term) -> None:
        for part in subterms(*[term for term in terms if term.opaque]):
            if part.op in ("ForAll", "Exists"):
                statement = part if part.op == "ForAll" else unfold(part).args[1]
                self._statements.setdefault(canonical(statement), statement)
            elif part.op in ("norm", "inner"):
                self.arrays.update(dict.fromkeys(part.args))
            elif part.op == "eq" and _is_matrix_equation(part):
                self.arrays[part.args[0] - part.args[1]] = None
            if part.op == "eq" and part.args[0].op in ("variable", "call"):
                self.defined.add(context().simplify(part.args[0]))

    def note_sides(self, *sides: Term) -> None:
        for side in (each for each in sides if each.opaque and each.sort.is_scalar):
            left = set(subterms(context().simplify(side)))
            values = [p for p in subterms(side) if p.op == "call" and p.args and p.sort.is_scalar]
            self.waypoints += [v for v in map(context().simplify, values) if v not in left]

    def as_written(self, statement: Term) -> Term:
        """A simplified ForAll, with the author's names for its variables."""
        return self._statements.get(statement, statement)


def _is_matrix_equation(equation: Term) -> bool:
    """It says that the norm of a difference is 0."""
    sort = equation.args[0].sort
    return sort.is_array and not sort.is_vector

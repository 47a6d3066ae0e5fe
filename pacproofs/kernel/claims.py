"""What is to be settled: relations that must hold wherever the hypotheses do."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pacproofs.kernel.terms import Term, substitute

Comparison = Literal["<", "<=", ">", ">=", "==", "!="]
Point = Mapping[str, Term]
"""An exact constant term for each variable."""


class Relation(NamedTuple):
    left: Term
    op: Comparison
    right: Term

    @property
    def free(self) -> frozenset[str]:
        return self.left.free | self.right.free

    @property
    def opaque(self) -> bool:
        return self.left.opaque or self.right.opaque

    def substitute(self, values: Mapping[str, Term]) -> Relation:
        return Relation(substitute(self.left, values), self.op, substitute(self.right, values))


@dataclass(frozen=True)
class Claim:
    """Wherever all of `where` is defined and true, all of `links` is defined and true.

    `links` are the relations of a chain such as a < b <= c. Variables are real, or integers if
    they are named in `integers`. `premises` are further hypotheses: propositions that other steps
    or the author's declarations supply.
    """

    links: tuple[Relation, ...]
    where: tuple[Relation, ...] = ()
    integers: frozenset[str] = frozenset()
    premises: tuple[Term, ...] = ()

    @property
    def terms(self) -> list[Term]:
        """The sides of its relations, and its premises."""
        relations = self.links + self.where
        return [*[side for left, _, right in relations for side in (left, right)], *self.premises]

    @property
    def opaque(self) -> bool:
        return any(term.opaque for term in self.terms)

    @property
    def variables(self) -> list[str]:
        return sorted({name for term in self.terms for name in term.free})

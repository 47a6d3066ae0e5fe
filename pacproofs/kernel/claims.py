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

    def substitute(self, values: Mapping[str, Term]) -> Relation:
        return Relation(substitute(self.left, values), self.op, substitute(self.right, values))


@dataclass(frozen=True)
class Claim:
    """Wherever all of `where` is defined and true, all of `links` is defined and true.

    `links` are the relations of a chain such as a < b <= c. Variables are real, or integers if
    they are named in `integers`.
    """

    links: tuple[Relation, ...]
    where: tuple[Relation, ...] = ()
    integers: frozenset[str] = frozenset()

    @property
    def variables(self) -> list[str]:
        return sorted({name for relation in self.links + self.where for name in relation.free})

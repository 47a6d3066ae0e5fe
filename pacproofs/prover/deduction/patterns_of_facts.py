"""Values for the variables of a pattern that make it a given term."""

from __future__ import annotations

from collections.abc import Mapping

from pacproofs.kernel.algebra import inverse, mul, subtract
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ZERO, Term, substitute, variable
from pacproofs.prover.shapes import multiplier

APPLICATIONS = ("call", "member", "basis")

Values = Mapping[str, Term]


class Matcher:
    """A match only suggests an instance, so it is lenient: it passes over the parts that hold no
    variable of the pattern, which may be equal for reasons that are not yet seen."""

    def __init__(self, where: Context, names: frozenset[str], scope: frozenset[str]) -> None:
        self.where, self.names = where, names
        self.scope = scope
        """The variables that a value may hold. A bound index is not among them."""

    def match(self, pattern: Term, target: Term, values: Values) -> Values | None:
        """An application has only to fit in the arguments that hold variables."""
        found = self._by_parts(pattern, target, values)
        if (
            found is None
            or pattern.op in APPLICATIONS
            or not pattern.free & self.names <= found.keys()
        ):
            return found
        return found if self.where.simplify(substitute(pattern, found)) is target else None

    def _by_parts(self, pattern: Term, target: Term, values: Values) -> Values | None:
        if not _have_one_head(pattern, target):
            return None
        found: Values | None = values
        pairs = zip(pattern.args, target.args, strict=True)
        for part, value in sorted(pairs, key=lambda pair: pair[0].size):
            found = self._argument(part, value, found) if found is not None else None
        return found

    def _argument(self, pattern: Term, target: Term, values: Values) -> Values | None:
        if infinite(pattern) or infinite(target):
            return values if pattern is target else None
        if pattern.sort.widest != target.sort.widest:
            return None
        missing = sorted(pattern.free & self.names - values.keys())
        if not missing:
            return None if self._differ(substitute(pattern, values), target) else values
        if pattern.op == "variable":
            return self._bound(pattern.name, target, values)
        if len(missing) == 1:
            rest = self.where.simplify(substitute(pattern, values))
            if (value := self._undone(rest, missing[0], target)) is not None:
                return self._bound(missing[0], value, values)
        return self._by_parts(pattern, target, values)

    def _differ(self, first: Term, second: Term) -> bool:
        if not first.sort.is_scalar:
            return False
        gap = self.where.simplify(first - second)
        return gap.op == "number" and gap is not ZERO

    def _bound(self, name: str, value: Term, values: Values) -> Values | None:
        return {**values, name: value} if value.free <= self.scope else None

    def _undone(self, pattern: Term, name: str, target: Term) -> Term | None:
        """The value that makes a pattern such as n + 1 or 2*x the target."""
        if pattern.sort.is_array:
            return self._shifted_array(pattern, name, target)
        if not pattern.sort.is_scalar:
            return None
        slope = multiplier(pattern, variable(name))
        offset = self.where.simplify(pattern - slope * variable(name))
        if slope is ZERO or name in slope.free | offset.free:
            return None
        return mul(subtract(target, offset), inverse(slope))

    def _shifted_array(self, pattern: Term, name: str, target: Term) -> Term | None:
        unknown = variable(name, pattern.sort)
        for sign in (1, -1):
            offset = self.where.simplify(pattern - sign * unknown)
            if name not in offset.free:
                return self.where.simplify(sign * (target - offset))
        return None


def _have_one_head(pattern: Term, target: Term) -> bool:
    return head(pattern) == head(target) and pattern.sort == target.sort


def head(term: Term) -> tuple[str, str, int]:
    return term.op, term.name, len(term.args)

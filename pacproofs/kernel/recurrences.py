"""Definitions by recurrence. Equations of the form that is checked here always have a solution."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.goals import defined, require
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.sorts import REAL
from pacproofs.kernel.terms import Term, number, subterms, variable

_SHAPE = "a recurrence is the first values, as in Eq(H(1), 1), and then a rule for H(n) or H(n + 1)"


@dataclass(frozen=True)
class Recurrence:
    """Values at `start`, `start + 1` and so on, and a rule for each integer index from `least` on.

    The index is the first argument of the function. Any others are parameters.
    """

    firsts: tuple[Relation, ...]
    rule: Relation
    index: str
    start: int
    least: int

    @property
    def name(self) -> str:
        return self.rule.left.name

    @property
    def others(self) -> frozenset[str]:
        """The other functions that it is defined by."""
        values = [equation.right for equation in (*self.firsts, self.rule)]
        return frozenset(each.name for each in _calls(*values)) - {self.name}

    def equations(self) -> list[Claim]:
        """Each on its range. The rule comes last."""
        reach = Relation(variable(self.index), ">=", number(self.least))
        rule = Claim((self.rule,), (reach,), frozenset([self.index]))
        return [*[Claim((first,)) for first in self.firsts], rule]


def recurrence(equations: Sequence[Relation]) -> Recurrence:
    """Refuses equations that could contradict each other, or leave a value undetermined."""
    require(len(equations) >= 2, _SHAPE)
    *firsts, rule = equations
    index = _index(rule.left)
    for equation in equations:
        _check_equation(equation, rule.left)
    start, shift = whole_constant(firsts[0].left.args[0]), _shift(rule.left.args[0], index)
    require(start is not None and shift is not None, _SHAPE)
    assert start is not None and shift is not None
    for position, first in enumerate(firsts, start):
        is_next = whole_constant(first.left.args[0]) == position
        require(is_next, f"{_SHAPE}; the first values come in order, with none left out")
        require(index not in first.free and not _uses(first.right, rule.left.name), _SHAPE)
    _check_earlier_values(rule, index, range(shift - len(firsts), shift))
    return Recurrence(tuple(firsts), rule, index, start, start + len(firsts) - shift)


def proviso(equation: Relation) -> tuple[Relation, ...]:
    """An equation can be made true only where its right side has a value."""
    value = equation.right
    is_total = all(each.is_evident() for each in defined(context(), value))
    return () if is_total else (Relation(value, "==", value),)


def _index(head: Term) -> str:
    require(head.op == "call" and head.args and len(head.args[0].free) == 1, _SHAPE)
    require(head.sort == REAL, "a recurrence decides the values of a real function")
    (index,) = head.args[0].free
    parameters = {arg.name for arg in head.args[1:] if arg.op == "variable"} - {index}
    require(len(parameters) == len(head.args) - 1, "the other arguments must be plain variables")
    return index


def _check_equation(equation: Relation, head: Term) -> None:
    left, op, right = equation
    require(op == "==" and _is_like(left, head) and right.sort.is_scalar, _SHAPE)
    loose = ", ".join(sorted(right.free - head.free))
    require(not loose, f"{head.name} varies with {loose}: make that an argument")


def _check_earlier_values(rule: Relation, index: str, shifts: range) -> None:
    head, reason = rule.left, f"the rule may use only the last {len(shifts)} of the earlier values"
    for part in subterms(rule.right, under_binders=True):
        require(part.op not in BINDERS or not _uses(part, head.name), reason)
        if part.op == "call" and part.name == head.name:
            require(_is_like(part, head) and _shift(part.args[0], index) in shifts, reason)


def _is_like(term: Term, head: Term) -> bool:
    """Whether it is the same function with the same parameters."""
    is_same = (term.op, term.name, term.sort) == ("call", head.name, REAL)
    return is_same and bool(term.args) and term.args[1:] == head.args[1:]


def _calls(*terms: Term) -> list[Term]:
    return [part for part in subterms(*terms, under_binders=True) if part.op == "call"]


def _uses(term: Term, name: str) -> bool:
    return any(each.name == name for each in _calls(term))


def whole_constant(term: Term) -> int | None:
    if term.op == "neg" and (size := whole_constant(term.args[0])) is not None:
        return -size
    return int(term.value.p) if term.op == "number" and term.value.q == 1 else None


def _shift(term: Term, index: str) -> int | None:
    """c, if the term is index + c."""
    if term is variable(index):
        return 0
    if term.op not in ("add", "sub") or len(term.args) != 2:
        return None
    first, second = term.args
    if term.op == "add" and second is variable(index):
        first, second = second, first
    size = whole_constant(second)
    if first is not variable(index) or size is None:
        return None
    return size if term.op == "add" else -size

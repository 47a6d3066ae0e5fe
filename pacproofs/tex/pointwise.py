"""From a relation between sums, expectations or extrema to one between their bodies.

Sums and expectations are linear and monotone, and sup and inf are monotone. So the relation
between the bodies, for every value of the bound variables, implies the step. The converse fails,
which is why no counterexample to it refutes anything. All these quantities are taken to exist.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from pacproofs.kernel.claims import Comparison, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, node, with_args
from pacproofs.tex.quantities import Operation, Operator, Quantities
from pacproofs.tex.symbols import letters

MAX_REDUCTIONS = 8


@dataclass(frozen=True)
class Reduction:
    links: tuple[Relation, ...]
    operators: tuple[Operator, ...]
    """Those that were taken off, from the outside in."""
    moved: tuple[Term, ...] = ()
    """What was moved into an expectation, which is right only if it is not random."""
    bodies: tuple[Term, ...] = ()
    """What stood under those expectations."""


class _DoesNotApply(Exception):
    pass


Count = Callable[[Operator], Term | None]
"""The number of terms of a sum, if it is known."""


def reductions(relation: Relation, quantities: Quantities, count: Count) -> Iterator[Reduction]:
    """Sufficient claims, those with fewer operators taken off first."""
    queue = [Reduction((relation,), ())]
    for current in queue:
        *others, last = current.links
        for new in (*_linear(last, quantities, count), *_paired(current, quantities)):
            operators, moved = current.operators + new.operators, current.moved + new.moved
            bodies = current.bodies + new.bodies
            queue.append(Reduction((*others, *new.links), operators, moved, bodies))
            yield queue[-1]
            if len(queue) > MAX_REDUCTIONS:
                return


def _linear(relation: Relation, quantities: Quantities, count: Count) -> Iterator[Reduction]:
    """Both sides are linear in one operator."""
    found = [op for side in (relation.left, relation.right) for op in _operators(side, quantities)]
    if found and found[0].operation is not Operation.PRODUCT:
        with suppress(_DoesNotApply):
            yield _Stripper(found[0], quantities, count(found[0])).reduction(relation)


def _paired(reduction: Reduction, quantities: Quantities) -> Iterator[Reduction]:
    """The sides differ in one operator each, wherever it stands, and its bodies are in order.

    Then the larger is the smaller plus a slack, and the step must follow from that alone.
    """
    left, op, right = reduction.links[-1]
    ours, theirs = ({t for t in atoms(side) if t in quantities.operators} for side in (left, right))
    if len(ours - theirs) != 1 or len(theirs - ours) != 1:
        return
    (first,), (second,) = ours - theirs, theirs - ours
    one, other = quantities.operators[first], quantities.operators[second]
    is_linear = all(list(_operators(side, quantities)) for side in (left, right))
    if one.head != other.head or (is_linear and one.operation is not Operation.PRODUCT):
        return
    slack = node("abs", fresh("slack", frozenset().union(*(link.free for link in reduction.links))))
    for small, large in [(first, second)] if op == "==" else [(first, second), (second, first)]:
        value = small if op == "==" else small + slack
        outer = Relation(replaced(left, large, value), op, replaced(right, large, value))
        low, high = quantities.operators[small].body, quantities.operators[large].body
        needs_sign = one.operation is Operation.PRODUCT and op != "=="
        inner = [Relation(ZERO, "<=", low)] * needs_sign + [
            Relation(low, "==" if op == "==" else "<=", high)
        ]
        outside = _Stripper(one, quantities, None)
        if not one.bound & (outside.free_letters(outer.left) | outside.free_letters(outer.right)):
            yield Reduction((outer, *inner), (one,))


def atoms(term: Term) -> Iterator[Term]:
    """The opaque quantities that are inside no other, nor inside a sum or an integral."""
    if term.op == "call":
        yield term
    elif term.op not in RANGE_BINDERS:
        for argument in term.args:
            yield from atoms(argument)


def replaced(term: Term, old: Term, new: Term) -> Term:
    if term is old or term.op in ("call", *RANGE_BINDERS) or not term.args:
        return new if term is old else term
    return with_args(term, tuple(replaced(argument, old, new) for argument in term.args))


def _operators(term: Term, quantities: Quantities) -> Iterator[Operator]:
    """The operators that stand where the term may be linear in them."""
    if term in quantities.operators:
        yield quantities.operators[term]
    elif term.op in ("add", "sub", "neg", "mul", "div"):
        for argument in term.args[:1] if term.op == "div" else term.args:
            yield from _operators(argument, quantities)


def _summands(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    if term.op not in ("add", "sub", "neg"):
        return [(sign, term)]
    signs = {"add": [1] * len(term.args), "sub": [1, -1], "neg": [-1]}[term.op]
    return [
        part for s, arg in zip(signs, term.args, strict=True) for part in _summands(arg, sign * s)
    ]


@dataclass
class _Stripper:
    operator: Operator
    quantities: Quantities
    count: Term | None
    _signs: list[int] = field(default_factory=list)
    """The sign of each occurrence of the operator in right minus left."""
    _needs: list[Relation] = field(default_factory=list)
    _outside: list[Term] = field(default_factory=list)
    _bodies: list[Term] = field(default_factory=list)

    def reduction(self, relation: Relation) -> Reduction:
        left, op, right = relation
        self._signs, self._needs = [], []
        left, right = self._cancel(left, right)
        stripped = Relation(self._strip(left, -1), op, self._strip(right, 1))
        if not self._signs:
            raise _DoesNotApply
        operation = self.operator.operation
        is_strict = op in ("<", ">")
        if op == "!=" or (is_strict and operation in (Operation.SUPREMUM, Operation.INFIMUM)):
            raise _DoesNotApply
        if operation is Operation.SUM and is_strict:
            self._need_terms()
        self._check_outside()
        self._check_extrema(op)
        links = (*dict.fromkeys(self._needs), stripped)
        if operation is not Operation.EXPECTATION or self._names_all():
            return Reduction(links, (self.operator,))
        return Reduction(links, (self.operator,), tuple(self._outside), tuple(self._bodies))

    def _names_all(self) -> bool:
        """Whether the subscript says what is random, as `x ~ D` does and `D` alone does not."""
        return any(node.text == r"\sim" for node in self.operator.scripts.below)

    def _cancel(self, left: Term, right: Term) -> tuple[Term, Term]:
        """Drop the summands that both sides have, if they are sure to have a value."""
        ours, theirs = _summands(left), _summands(right)
        for part in list(ours):
            if part in theirs and not self._holds_operator(part[1]):
                if part[1].op not in ("variable", "call", "number"):
                    self._needs.append(Relation(part[1], "==", part[1]))
                ours.remove(part)
                theirs.remove(part)
        if len(ours) == len(_summands(left)):
            return left, right
        first, second = (
            [t if s > 0 else -t for s, t in parts] or [ZERO] for parts in (ours, theirs)
        )
        return node("add", *first), node("add", *second)

    def _holds_operator(self, term: Term) -> bool:
        return any(op.head == self.operator.head for op in _operators(term, self.quantities))

    def _strip(self, term: Term, sign: int) -> Term:
        if not self._holds_operator(term):
            self._outside.append(term)
            if self.operator.operation is not Operation.SUM or term is ZERO:
                return term
            return term / self._need_terms()
        if term.op == "call":
            self._signs.append(sign)
            self._bodies.append(self.quantities.operators[term].body)
            return self._bodies[-1]
        if term.op in ("add", "sub", "neg"):
            signs = {"add": [1] * len(term.args), "sub": [1, -1], "neg": [-1]}[term.op]
            parts = (self._strip(arg, sign * s) for s, arg in zip(signs, term.args, strict=True))
            return with_args(term, tuple(parts))
        inner = next(index for index, arg in enumerate(term.args) if self._holds_operator(arg))
        for factor in term.args[:inner] + term.args[inner + 1 :]:
            self._outside.append(factor)
            is_extremum = self.operator.operation in (Operation.SUPREMUM, Operation.INFIMUM)
            if is_extremum and not self.quantities.is_non_negative(factor):
                self._needs.append(Relation(ZERO, "<=", factor))
            elif self.operator.operation is Operation.SUM and term.op == "div":
                # The bodies say nothing of a divisor when the sum is empty.
                self._needs.append(Relation(factor, "!=", ZERO))
        parts = (self._strip(a, sign) if i == inner else a for i, a in enumerate(term.args))
        return with_args(term, tuple(parts))

    def _need_terms(self) -> Term:
        """A constant is the sum of equal shares of it, provided that the sum has terms."""
        if self.count is None:
            raise _DoesNotApply
        self._needs.append(Relation(self.count, ">=", ONE))
        return self.count

    def free_letters(self, term: Term) -> set[str]:
        if term.op == "variable":
            symbol = self.quantities.spellings.get(term.name)
            return letters([*symbol.base, *symbol.below]) if symbol else {term.name}
        inner = self.quantities.operators.get(term)
        is_random = self.operator.operation is Operation.EXPECTATION
        if (inner and inner.head == self.operator.head) or (
            is_random and term.name in self.quantities.closed
        ):
            return set()
        found = set().union(*map(self.free_letters, term.args))
        return found - (inner.bound if inner else frozenset())

    def _check_outside(self) -> None:
        """What stands outside the operator must not vary with what it ranges over."""
        varying = set(self.operator.bound)
        if not varying and self.operator.operation is not Operation.EXPECTATION:
            varying = set().union(*map(self.free_letters, self._bodies))
        if any(varying & self.free_letters(term) for term in self._outside):
            raise _DoesNotApply

    def _check_extrema(self, op: Comparison) -> None:
        """A supremum is at least its body. Only one can be approached on the smaller side."""
        if self.operator.operation in (Operation.SUPREMUM, Operation.INFIMUM):
            flip = 1 if self.operator.operation is Operation.SUPREMUM else -1
            smaller = {"<=": [-flip], ">=": [flip], "==": [1, -1]}[op]
            if any(self._signs.count(sign) > 1 for sign in smaller):
                raise _DoesNotApply

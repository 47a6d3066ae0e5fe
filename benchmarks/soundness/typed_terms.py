"""Seeded random terms of the typed language. Indices are few, so that they often shadow."""

from __future__ import annotations

from fractions import Fraction
from random import Random

from benchmarks.soundness import vocabulary as say
from benchmarks.soundness.generator import constant
from benchmarks.soundness.vocabulary import SQUARE, VECTOR
from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.sorts import INTEGER
from pacproofs.kernel.terms import ONE, ZERO, Term, array_constant, call, node, number, variable

CONSTANTS = [constant(Fraction(each)) for each in ("0", "1", "1", "2", "-1", "1/2", "3")]
INDICES = (say.i, say.i, say.j, say.x, variable("_1"))
OUTCOMES = (say.w, say.w, say.h)


class Terms:
    """Each method makes a term of about `size` operations, which tends to use the bound names."""

    def __init__(self, random: Random, bound: tuple[Term, ...] = ()) -> None:
        self.random, self.bound = random, bound

    def _under(self, index: Term) -> Terms:
        return Terms(self.random, (*self.bound, index))

    def _halves(self, size: int) -> tuple[int, int]:
        left = self.random.randrange(size)
        return left, size - 1 - left

    def _name(self) -> Term:
        free = (say.x, say.y, say.n, say.n, say.o)
        return self.random.choice(self.bound if self.bound and self.random.random() < 0.8 else free)

    def element(self) -> Term:
        return self.random.choice([say.o, *[x for x in self.bound if x.sort.is_abstract] * 3])

    def atom(self) -> Term:
        name, kind = self._name(), self.random.random()
        if kind < 0.2:
            return self.random.choice(CONSTANTS)
        if name.sort.is_abstract:
            return self.random.choice((say.X, say.X, say.Y, say.A))(name)
        if kind < 0.25:
            return call("count", name, sort=INTEGER)
        return name if kind < 0.5 else self.random.choice((say.a, say.a, say.b))(name)

    def number(self, size: int) -> Term:
        if size <= 0:
            return self.atom()
        makers = (self._arithmetic, self._function, self.binder, self._of_arrays, self._choice)
        return self.random.choices(makers, (6, 4, 6, 2, 2))[0](size)

    def _arithmetic(self, size: int) -> Term:
        op = self.random.choice(("add", "add", "sub", "sub", "mul", "mul", "mul", "div", "max"))
        return node(op, *map(self.number, self._halves(size)))

    def _function(self, size: int) -> Term:
        part = self.number(size - 1)
        op = self.random.choice(("abs", "abs", "exp", "log", "sqrt", "floor", "neg"))
        return self.random.choice((part**2, part**2, say.f(part), node(op, part), node(op, part)))

    def _choice(self, size: int) -> Term:
        condition = self.proposition(size // 2)
        branches = map(self.number, self._halves((size + 1) // 2))
        return condition if self.random.random() < 0.5 else node("piecewise", condition, *branches)

    def _ends(self) -> tuple[Term, Term]:
        high = self.random.choice((say.n, say.n, say.n, say.n + 1, say.m, number(2), self._name()))
        return self.random.choice((ONE, ONE, ZERO, say.m)), high if high.sort.is_scalar else say.n

    def domain(self) -> tuple[Term, Term]:
        """An index and a guard that finitely many values meet."""
        if self.random.random() < 0.5:
            index = self.random.choice(INDICES)
            guard = say.from_to(*self._ends(), index)
        else:
            index = self.random.choice(OUTCOMES)
            guard = self.random.choice((*[say.in_set(say.S, index)] * 2, say.in_set(say.T, index)))
            guard = guard if self.random.random() < 0.8 else TRUE
        if self.random.random() < 0.15:
            guard = say.both(guard, self._under(index).proposition(1))
        return index, guard

    def binder(self, size: int, op: str = "", body: str = "number") -> Term:
        ops = ("Sum", "Mean", "SumOver")
        op = op or self.random.choice(
            (*ops, *ops, "Sup", "Inf", "Product") if body == "number" else ops
        )
        if op == "Mean":
            index, *domain = self.random.choice(OUTCOMES), self.random.choice((say.P, say.P, say.Q))
        elif op in ("Sum", "Product"):
            index, *domain = self.random.choice(INDICES), *self._ends()
        else:
            index, *domain = self.domain()
        return node(op, getattr(self._under(index), body)(size - 1), index, *domain)

    def proposition(self, size: int) -> Term:
        kind = self.random.random()
        if size <= 0:
            return self.random.choice((say.A, say.B, lambda x: say.in_set(say.S, x)))(
                self.element()
            )
        if kind < 0.55:
            op = self.random.choice(("le", "le", "lt", "ge", "gt", "eq", "ne"))
            return node(op, *map(self.number, self._halves(size)))
        if kind < 0.7:
            op = self.random.choice(("and", "or"))
            return node(op, *map(self.proposition, self._halves(size)))
        if kind < 0.75:
            return say.negation(self.proposition(size - 1))
        if kind < 0.78:
            return say.whole(self.number(size - 1))
        if kind < 0.81:
            return say.eq(*map(self.vector, self._halves(size)))
        return self.quantifier(size, self.random.choice(("ForAll", "ForAll", "Exists")))

    def quantifier(self, size: int, op: str = "ForAll") -> Term:
        index, guard = self.domain()
        return node(op, self._under(index).proposition(max(size - 1, 1)), index, guard)

    def _of_arrays(self, size: int) -> Term:
        op = self.random.choice(("inner", "inner", "inner", "norm", "trace", "trace", "det"))
        if op in ("trace", "det"):
            return node(op, self.matrix(size - 1))
        sizes = self._halves(size) if op == "inner" else [size - 1]
        return node(op, *map(self.vector, sizes))

    def vector(self, size: int) -> Term:
        if size <= 0:
            name = self._name()
            unit = array_constant("basis", VECTOR, name if name.sort.is_scalar else ONE)
            return self.random.choice((say.u, say.u, say.v, say.v, say.iterate(name), unit))
        (left, right), kind = self._halves(size), self.random.randrange(9)
        if kind < 3:
            return node(self.random.choice(("add", "sub")), self.vector(left), self.vector(right))
        if kind < 7:
            return (self.number if kind < 5 else self.matrix)(left) * self.vector(right)
        if kind == 7:
            return self.binder(size, body="vector")
        part = self.vector(size - 1)
        scaled = part * (say.transpose(self.vector(0)) * self.vector(0))
        chosen = node("piecewise", self.proposition(0), part, self.vector(0))
        return self.random.choice((-part, part / self.atom(), say.gradient(part), scaled, chosen))

    def matrix(self, size: int) -> Term:
        if size <= 0:
            nothing = array_constant("zero", SQUARE)
            return self.random.choice((*[say.M] * 4, *[say.N] * 3, say.IDENTITY, nothing))
        (left, right), kind = self._halves(size), self.random.randrange(9)
        if kind < 5:
            op = self.random.choice(("add", "sub", "mul", "mul", "mul"))
            return node(op, self.matrix(left), self.matrix(right))
        if kind == 5:
            return self.vector(left) * say.transpose(self.vector(right))
        return node("inverse" if kind == 6 else "transpose", self.matrix(size - 1))

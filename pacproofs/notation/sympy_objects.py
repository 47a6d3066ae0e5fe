"""What sympy lacks for the typed language. None of these objects evaluates itself."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import sympy
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean
from sympy.matrices.expressions.matexpr import MatrixElement

from pacproofs.notation.convexity import GRADIENT

# mypy: disable-error-code="misc"


class _Unevaluated(sympy.Basic):
    nargs: tuple[int, ...] = ()
    """How many arguments it may have, if that is limited."""

    def __new__(cls, *args: Any) -> Any:
        if cls.nargs and len(args) not in cls.nargs:
            raise TypeError(f"{cls.__name__} does not take {len(args)} arguments")
        return sympy.Basic.__new__(cls, *map(sympy.sympify, args))


class _Number(_Unevaluated, sympy.Expr):
    is_commutative = True
    is_number = False


class _Proposition(_Unevaluated, Boolean):
    pass


class _Binder(_Unevaluated):
    """Its arguments are the body, each variable with its domain, and a condition."""

    def __new__(cls, body: Any, *limits: Any, where: Any = True) -> Any:
        if limits and isinstance(limits[-1], Boolean) and not limits[-1].is_Symbol:
            *others, where = limits
            limits = tuple(others)
        domains = [
            sympy.Tuple(*each) if isinstance(each, tuple | sympy.Tuple) else sympy.Tuple(each)
            for each in limits
        ]
        if not domains or any(len(each) not in (1, 2, 3) for each in domains):
            raise TypeError(f"write {cls.__name__}(body, x), with x, (x, S) or (i, 1, n) after it")
        return super().__new__(cls, body, *domains, where)

    @property
    def free_symbols(self) -> set[Any]:
        bound = {limit[0] for limit in self.args[1:-1]}
        return {symbol for arg in self.args for symbol in arg.free_symbols} - bound


class ForAll(_Binder, _Proposition):
    """`ForAll(a[i] >= 0, (i, 1, n))`, `ForAll(p, (x, S))`, `ForAll(p, x, y, where=x < y)`."""


class Exists(_Binder, _Proposition):
    """Written as `ForAll` is."""


class Sup(_Binder, _Number):
    """`Sup(f(x), (x, S))`, `Sup(a[i], (i, 1, n))`, `Sup(f(x), x, where=x > 0)`."""


class Inf(_Binder, _Number):
    """Written as `Sup` is."""


class SumOver(_Binder, _Number):
    """A sum over a set: `SumOver(f(x), (x, S))`."""


class Mean(_Binder, _Number):
    """The mean over an element that is drawn from a distribution: `Mean(f(x), (x, D))`."""


class Inner(_Number):
    """The Euclidean inner product: `Inner(u, v)`."""

    nargs = (2,)


class Norm(_Number):
    """`Norm(u)`, `Norm(u, 1)`, `Norm(u, oo)`; for a matrix, `Norm(A, "F")` or `Norm(A, "op")`."""

    def __new__(cls, array: Any, kind: Any = "") -> Any:
        return super().__new__(cls, array, *([Str(str(kind))] if kind != "" else []))


class Card(_Number):
    """How many members a set has."""

    nargs = (1,)


class Indicator(_Number):
    """1 if a statement is true, and 0 if it is false."""

    nargs = (1,)


class KL(_Number):
    """`KL(p[i], q[i], (i, 1, n))` or `KL(p(x), q(x), (x, S))`, with 0 log 0 = 0."""

    nargs = (3,)


class TV(_Number):
    """The total variation distance, written as `KL` is."""

    nargs = (3,)


class Entropy(_Number):
    """`Entropy(p[i], (i, 1, n))`, with 0 log 0 = 0."""

    nargs = (2,)


class Converges(_Proposition):
    """That a mean, an extremum or a sum has a value."""

    nargs = (1,)


class Surely(_Proposition):
    """That a statement holds at every outcome. A hypothesis does so without this."""

    nargs = (1,)


class Loewner(_Proposition):
    """`Loewner(A, B)`: B - A is symmetric and positive semidefinite."""

    nargs = (2,)


class Convex(_Proposition):
    """`Convex(f(x))`: f is convex on the whole space that x is in."""

    nargs = (1,)


class StronglyConvex(_Proposition):
    """`StronglyConvex(f(x), mu)`."""

    nargs = (2,)


class Smooth(_Proposition):
    """`Smooth(f(x), L)`: the gradient of f is L-Lipschitz."""

    nargs = (2,)


class Lipschitz(_Proposition):
    """`Lipschitz(f(x), L)`."""

    nargs = (2,)


class IsNorm(_Proposition):
    """`IsNorm(N(x))`: the function N is a norm."""

    nargs = (1,)


class Projection(_Proposition):
    """`Projection(P(x), K)`: P is the projection onto the closed convex set K."""

    nargs = (2,)


class Minimiser(_Proposition):
    """`Minimiser(f(x))` or `Minimiser(f(x), K)`: f is least at x."""

    nargs = (1, 2)


class Independent(_Proposition):
    """`Independent(X, Y, Z)`, `Independent(X[i], (i, 1, n))` or `Independent(X(h), (h, S))`."""


class IID(_Proposition):
    """Independent and identically distributed. It is written as `Independent` is."""


class SameLaw(_Proposition):
    """`SameLaw(X, Y)`: they are identically distributed."""

    nargs = (2,)


class Bernoulli(_Proposition):
    """`Bernoulli(X, p)`: X is 1 with probability p, and otherwise 0."""

    nargs = (2,)


class Rademacher(_Proposition):
    """`Rademacher(X)`: X is 1 or -1, each with probability 1/2."""

    nargs = (1,)


class Gaussian(_Proposition):
    """`Gaussian(X, mean, variance)`."""

    nargs = (3,)


class Measurable(_Proposition):
    """`Measurable(X, G)`: X is known, given a sigma-algebra or a random variable."""

    nargs = (2,)


class Element(sympy.Symbol):
    """A member of an abstract set, or an outcome of a distribution. It is no number."""


class AbstractSet(sympy.Set):
    """Its arguments are its name and, if its members are no elements, something like them."""

    def __new__(cls, name: Any, *like: Any) -> Any:
        return sympy.Basic.__new__(cls, sympy.Symbol(str(name)), *like)

    @property
    def name(self) -> str:
        return str(self.args[0])

    def _contains(self, other: Any) -> None:
        return None

    def _sympystr(self, printer: Any) -> str:
        return self.name


class Distribution(AbstractSet):
    pass


class SigmaAlgebra(Distribution):
    pass


class _Applied(_Unevaluated):
    """Its arguments are a symbol, which may be random, and what that is applied to."""

    def _sympystr(self, printer: Any) -> str:
        return f"{self.args[0]}({', '.join(map(printer.doprint, self.args[1:]))})"

    def doit(self, **hints: Any) -> Any:
        """sympy's matrix algebra asks for this, and would rewrite the arguments."""
        return self


class Value(_Applied, _Number):
    pass


class SetValue(_Applied, sympy.Set):
    def _contains(self, other: Any) -> None:
        return None


class ArrayValue(_Applied, sympy.MatrixExpr):
    @property
    def shape(self) -> Any:
        return self.args[0].shape

    def _entry(self, row: Any, column: Any, **hints: Any) -> Any:
        return MatrixElement(self, row, column)


@dataclass(frozen=True)
class Family:
    """A function or a sequence, whose values are like its symbol: `f(x)`, `w[t]`."""

    symbol: Any
    is_sequence: bool = False

    def __call__(self, *arguments: Any) -> Any:
        if isinstance(self.symbol, AbstractSet):
            return SetValue(self.symbol, *arguments)
        kind = ArrayValue if isinstance(self.symbol, sympy.MatrixExpr) else Value
        return kind(self.symbol, *arguments)

    def __getitem__(self, index: Any) -> Any:
        return self(*index) if isinstance(index, tuple) else self(index)

    __iter__ = None


def symbol_of(name: Any, size: Any = None, *, random: bool = False) -> Any:
    """A number, or an array if it has a size: that of a vector, or the shape of a matrix."""
    shape = (size, 1) if not isinstance(size, tuple) else size
    if not random:
        return sympy.Symbol(name) if size is None else sympy.MatrixSymbol(name, *shape)
    from sympy.stats.rv import RandomMatrixSymbol, RandomSymbol

    return RandomSymbol(name) if size is None else RandomMatrixSymbol(name, *shape)


def _each(names: str, make: Callable[[str], Any]) -> Any:
    made = tuple(make(symbol.name) for symbol in sympy.symbols(names, seq=True))
    return made[0] if len(made) == 1 else made


def vectors(names: str, size: Any) -> Any:
    """A column `MatrixSymbol` for each name: `u, v = vectors("u v", d)`."""
    return _each(names, lambda name: symbol_of(name, size))


def random_variables(names: str, size: Any = None) -> Any:
    """A `RandomSymbol` for each name, of which nothing is known. With a size, it is a vector."""
    return _each(names, lambda name: symbol_of(name, size, random=True))


def functions(names: str, size: Any = None, *, random: bool = False, like: Any = None) -> Any:
    """Unlike sympy's `Function`, these may take vectors, give them, and be random.

    They give elements, sets or distributions if `like` is one.
    """
    if like is None:
        return _each(names, lambda name: Family(symbol_of(name, size, random=random)))
    if size is not None or not isinstance(like, Element if random else Element | AbstractSet):
        raise TypeError(
            "like= takes an element, or else a set or a distribution that is not random"
        )
    if isinstance(like, AbstractSet):
        return _each(names, lambda name: Family(type(like)(name, *like.args[1:])))
    return _each(
        names,
        lambda name: Family(symbol_of(Element(name), random=True) if random else Element(name)),
    )


def sequences(names: str, size: Any = None, *, random: bool = False) -> Any:
    """Unlike sympy's `IndexedBase`, these may be of vectors, and be random: `w[t]`, `X[i]`."""
    return _each(names, lambda name: Family(symbol_of(name, size, random=random), True))


def sets(names: str, like: Any = None) -> Any:
    """Sets of elements, or else of numbers or vectors like the one given: `sets("K", like=u)`."""
    return _each(names, lambda name: AbstractSet(name, *([] if like is None else [like])))


def elements(names: str) -> Any:
    return _each(names, Element)


def distributions(names: str) -> Any:
    return _each(names, Distribution)


def sigma_algebras(names: str, *, sequence: bool = False) -> Any:
    """Conditions, as in `Expectation(Y, G)`. Those of a sequence are written `F[t]`."""
    return _each(names, lambda x: Family(SigmaAlgebra(x), True) if sequence else SigmaAlgebra(x))


def gradient(value: Any) -> Any:
    """`gradient(f(x))` is the gradient of f at x. A hypothesis such as `Convex` says what it is."""
    name = value.args[0].name if isinstance(value, Value) else value.name
    point = value.args[-1]
    size = point.shape if isinstance(point, sympy.MatrixExpr) else None
    return Family(symbol_of(GRADIENT + name, size))(point)

"""Solving an equation for one variable. A root may be extraneous, and some may be missed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import islice, zip_longest

from flint import fmpq_poly

from pacproofs.kernel.terms import ONE, PI, TWO, ZERO, Term, node, number
from pacproofs.notation.inspection import is_number
from pacproofs.numeric.exact_constants import tidy

_LARGEST_TERM = 300
_HIGHEST_DEGREE = 12
_MOST_ROOTS = 12

Polynomial = list[Term]
"""Coefficients, from the constant one upwards."""


def roots(left: Term, right: Term, name: str) -> list[Term]:
    """Values of the variable at which the two sides may be equal, in the other variables."""
    if left.size + right.size > _LARGEST_TERM:
        return []
    if name not in left.free:
        left, right = right, left
    elif name in right.free:
        left, right = left - right, ZERO
    found = islice(_solve(left, right, name), _MOST_ROOTS)
    return list(dict.fromkeys(map(tidy, found)))


def _solve(term: Term, target: Term, name: str) -> Iterator[Term]:
    if term.op == "variable":
        yield target
        return
    places = [place for place, arg in enumerate(term.args) if name in arg.free]
    if target is ZERO and term.op in ("mul", "div", "pow"):
        for factor in term.args if term.op == "mul" else term.args[:1]:
            if name in factor.free:
                yield from _solve(factor, ZERO, name)
    elif len(places) == 1 or term.op in ("min", "max"):
        for place in places:
            for inner in preimages(term, place, target):
                yield from _solve(term.args[place], inner, name)
    elif len(atoms := set(_atoms(term, name))) == 1:
        atom = atoms.pop()
        if atom is not term:
            for inner in _polynomial_roots(_fraction(term - target, atom, name)[0]):
                yield from _solve(atom, inner, name)


def preimages(term: Term, place: int, target: Term) -> list[Term]:
    """Values of one argument at which the term equals, or jumps across, the target."""
    op, others = term.op, term.args[:place] + term.args[place + 1 :]
    if op in _PREIMAGES:
        return _PREIMAGES[op](target)
    match op:
        case "add" | "mul" if others:
            rest = others[0] if len(others) == 1 else node(op, *others)
            return [target - rest if op == "add" else target / rest]
        case "sub":
            return [others[0] - target if place else target + others[0]]
        case "div":
            return [others[0] / target if place else target * others[0]]
        case "pow" if place:
            return [node("log", target) / node("log", others[0])]
        case "pow":
            return _radicals(target, tidy(others[0]))
        case "min" | "max" | "add" | "mul":
            return [target]
    return [node(_INVERSES[op], target)] if op in _INVERSES else []


def _either_sign(term: Term) -> list[Term]:
    return [term, -term]


def _with_sine(target: Term) -> list[Term]:
    angle = ZERO if target is ZERO else node("asin", target)
    return [angle, PI - angle, angle + 2 * PI, -PI - angle]


def _with_cosine(target: Term) -> list[Term]:
    angle = PI / 2 if target is ZERO else node("acos", target)
    return [angle, -angle, 2 * PI - angle, angle + 2 * PI]


_INVERSES = {"exp": "log", "log": "exp", "asin": "sin", "acos": "cos", "atan": "tan"}
_PREIMAGES: dict[str, Callable[[Term], list[Term]]] = {
    "neg": lambda y: [-y],
    "abs": _either_sign,
    "sqrt": lambda y: [y**2],
    "lg": lambda y: [TWO**y],
    "floor": lambda y: [node("floor", y), node("floor", y) + 1],
    "ceil": lambda y: [node("ceil", y), node("ceil", y) - 1],
    "sin": _with_sine,
    "cos": _with_cosine,
    "tan": lambda y: [node("atan", y), node("atan", y) + PI],
    "tanh": lambda y: [node("log", (1 + y) / (1 - y)) / 2],
    "sinh": lambda y: [node("log", y + node("sqrt", y**2 + 1))],
    "cosh": lambda y: _either_sign(node("log", y + node("sqrt", y**2 - 1))),
}


def _radicals(target: Term, exponent: Term) -> list[Term]:
    """What may give the target when raised to the exponent."""
    root = node("sqrt", target) if exponent is TWO else target ** (1 / exponent)
    if not is_number(exponent) or exponent.value.q != 1:
        return [root]
    return [root, -((-target) ** (1 / exponent)) if exponent.value.p % 2 else -root]


def _small_exponent(term: Term) -> int | None:
    if term.op != "pow" or not is_number(exponent := tidy(term.args[1])):
        return None
    value = exponent.value
    return int(value.p) if value.q == 1 and abs(value) <= _HIGHEST_DEGREE else None


def _atoms(term: Term, name: str) -> Iterator[Term]:
    """The subterms with the variable, of which the term is a rational function."""
    if term.op in ("add", "sub", "mul", "div", "neg") or _small_exponent(term) is not None:
        for arg in term.args:
            if name in arg.free:
                yield from _atoms(arg, name)
    else:
        yield term


def _plus(first: Polynomial, second: Polynomial) -> Polynomial:
    return [tidy(a + b) for a, b in zip_longest(first, second, fillvalue=ZERO)]


def _times(first: Polynomial, second: Polynomial) -> Polynomial:
    """The product, or no coefficients at all if it is too large to be of use."""
    large = sum(c.size for c in first + second) > _LARGEST_TERM
    if large or not (first and second) or len(first + second) > _HIGHEST_DEGREE + 2:
        return []
    rows = (
        [ZERO] * shift + [ZERO if ZERO in (a, b) else a * b for b in second]
        for shift, a in enumerate(first)
    )
    return reduce(_plus, rows, [ZERO])


def _fraction(term: Term, atom: Term, name: str) -> tuple[Polynomial, Polynomial]:
    """The numerator and denominator of a rational function of the atom."""
    if term is atom:
        return [ZERO, ONE], [ONE]
    if name not in term.free:
        return [tidy(term)], [ONE]
    top, bottom = _fraction(term.args[0], atom, name)
    if term.op == "neg":
        return [tidy(-c) for c in top], bottom
    if (exponent := _small_exponent(term)) is not None:
        top, bottom = (reduce(_times, [p] * abs(exponent), [ONE]) for p in (top, bottom))
        return (top, bottom) if exponent >= 0 else (bottom, top)
    for arg in term.args[1:]:
        above, below = _fraction(-arg if term.op == "sub" else arg, atom, name)
        if term.op == "div":
            above, below = below, above
        if term.op in ("add", "sub"):
            first, second = _times(top, below), _times(above, bottom)
            top = _plus(first, second) if first and second else []
        else:
            top = _times(top, above)
        bottom = _times(bottom, below)
    return top, bottom


def _polynomial_roots(coefficients: Polynomial) -> Iterator[Term]:
    if coefficients and all(map(is_number, coefficients)):
        for factor, _ in fmpq_poly([c.value for c in coefficients]).factor()[1]:
            yield from _formula_roots([number(c) for c in factor.coeffs()])
    else:
        yield from _formula_roots(coefficients)


def _formula_roots(coefficients: Polynomial) -> Iterator[Term]:
    """The roots of a polynomial that is linear or quadratic in some power of the unknown."""
    powers = [power for power, c in enumerate(coefficients) if c is not ZERO]
    if len(powers) < 2:
        if powers:
            yield ZERO
        return
    low, step = powers[0], powers[1] - powers[0]
    if low:
        yield ZERO
    c, b = coefficients[low], coefficients[low + step]
    values = []
    if len(powers) == 2:
        values = [tidy(-c / b)]
    elif powers[2:] == [low + 2 * step]:
        a = coefficients[powers[2]]
        radical = node("sqrt", b**2 - 4 * a * c)
        # The vertex comes first, as the plain form of a double root.
        values = [-b / (2 * a), (radical - b) / (2 * a), (-b - radical) / (2 * a)]
    for value in values:
        yield from _radicals(value, number(step)) if step > 1 else [value]

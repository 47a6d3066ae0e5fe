"""Rational functions of atoms, on FLINT's polynomials.

Powers of one base share a generator (sqrt(x) and x), and so do exponentials and waves of
multiples of one term (exp(x) and exp(2*x)). Every denominator comes from a divisor in the term
or from an exponential, so it is not 0 where the term has a value.
"""

from __future__ import annotations

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from pacproofs.kernel.algebra import (
    add,
    coefficient,
    common_divisor,
    exp,
    exponent,
    mul,
    power,
    summands,
)
from pacproofs.kernel.terms import Refused, Term, node, number

HIGHEST_DEGREE = 200
"""Beyond this, a power is an atom of its own."""
MOST_PRODUCTS = 400_000
"""The most pairs of monomials in one multiplication."""

Fraction = tuple[fmpq_mpoly, fmpq_mpoly]
Family = tuple[str, Term]
"""("pow", b) stands for all b^q, ("exp", m) for all exp(q*m), ("wave", m) for sin and cos(q*m)."""


def _members(term: Term) -> list[tuple[Family, fmpq]]:
    """An atom as members of families; more than one only for exp(a + b) = exp(a)*exp(b)."""
    if term.op == "exp":
        return [(("exp", m), q) for q, m in map(coefficient, summands(term.args[0])) if q]
    if term.op in ("sin", "cos") and coefficient(term.args[0])[0] > 0:
        q, angle = coefficient(term.args[0])
        return [(("wave", angle), q)]
    base, q = exponent(term)
    return [(("pow", base), q)] if q else []


def _is_arithmetic(term: Term) -> bool:
    base, q = exponent(term)
    whole_power = base is not term and q.q == 1 and abs(q) <= HIGHEST_DEGREE
    return whole_power or term.op in ("add", "mul", "number")


def _times(a: fmpq_mpoly, b: fmpq_mpoly) -> fmpq_mpoly:
    if len(a) * len(b) > MOST_PRODUCTS:
        raise Refused("the normal form is too large")
    return a * b


def _raised(fraction: Fraction, degree: int) -> Fraction:
    top, bottom = fraction if degree > 0 else fraction[::-1]
    if bottom.is_zero():
        raise Refused("a divisor is 0 everywhere")
    if len(top) == 1 == len(bottom):
        return top ** abs(degree), bottom ** abs(degree)
    result = top**0, bottom**0
    for _ in range(abs(degree)):
        result = _times(result[0], top), _times(result[1], bottom)
    return result


class Ring:
    """The polynomials in the atoms of one term."""

    def __init__(self, term: Term) -> None:
        self._uses: dict[Family, list[tuple[str, fmpq]]] = {}
        self._collect(term, set())
        self._units: dict[Family, fmpq] = {}
        atoms: set[Term] = set()
        for family, uses in self._uses.items():
            degrees = [q for _, q in uses]
            unit = common_divisor([*degrees, fmpq(1)] if family[0] == "pow" else degrees)
            highest = HIGHEST_DEGREE if family[0] != "wave" else 12
            if max(map(abs, degrees)) <= unit * highest and (family[0] != "wave" or len(uses) > 1):
                self._units[family] = unit
                atoms.update(_atom(op, family, unit) for op in ("sin", "cos"))
            else:
                atoms.update(_atom(op, family, q) for op, q in uses)
        # A root comes before the atoms under it, so that division by r^q - b removes r^q.
        self.atoms = sorted(atoms, key=lambda atom: -atom.order)
        self.polynomials = fmpq_mpoly_ctx.get(("a", len(atoms) or 1), "lex")
        self._generators = dict(zip(self.atoms, self.polynomials.gens(), strict=False))
        self._one = self.polynomials.constant(1)
        self._fractions: dict[Term, Fraction] = {}

    def _collect(self, term: Term, seen: set[Term]) -> None:
        if term in seen:
            return
        seen.add(term)
        for arg in term.args if _is_arithmetic(term) else ():
            self._collect(arg, seen)
        for family, q in [] if _is_arithmetic(term) else _members(term):
            self._uses.setdefault(family, []).append((term.op, q))
            if family[0] == "pow" and q.q != 1:
                self._collect(family[1], seen)

    def fraction(self, term: Term) -> Fraction:
        if term not in self._fractions:
            self._fractions[term] = self._fraction(term)
        return self._fractions[term]

    def _fraction(self, term: Term) -> Fraction:
        top, bottom = self._one, self._one
        if term.op == "number":
            return top * term.value, bottom
        if term.op == "add":
            top = top * 0
            for a, b in map(self.fraction, term.args):
                common = b.gcd(bottom)
                top = _times(top, b / common) + _times(a, bottom / common)
                bottom = _times(bottom, b / common)
            return top, bottom
        if term.op == "mul":
            parts = [self.fraction(arg) for arg in term.args]
        elif _is_arithmetic(term):
            parts = [_raised(self.fraction(term.args[0]), int(term.args[1].value.p))]
        else:
            parts = [self._member(term.op, family, q) for family, q in _members(term)]
        for a, b in parts:
            top, bottom = _times(top, a), _times(bottom, b)
        return top, bottom

    def _member(self, op: str, family: Family, q: fmpq) -> Fraction:
        if family not in self._units:
            return self._generators[_atom(op, family, q)], self._one
        unit = self._units[family]
        c, s = (self._generators[_atom(wave, family, unit)] for wave in ("cos", "sin"))
        if family[0] != "wave":
            return _raised((c, self._one), int((q / unit).p))
        cosine, sine = c, s
        for _ in range(int((q / unit).p) - 1):
            cosine, sine = cosine * c - sine * s, sine * c + cosine * s
        return sine if op == "sin" else cosine, self._one

    def reduced(self, term: Term) -> Fraction:
        """In lowest terms, after using r^q = b for each root, and cos^2 + sin^2 = 1."""
        top, bottom = self.fraction(term)
        for family in sorted(self._units, key=lambda family: (-family[1].order, family[0])):
            unit = self._units[family]
            c, s = (self._generators[_atom(wave, family, unit)] for wave in ("cos", "sin"))
            if family[0] == "wave":
                zero = c * c + s * s - 1
            elif family[0] == "pow" and unit != 1:
                zero = c ** int(unit.q) * self.fraction(family[1])[1] - self.fraction(family[1])[0]
            else:
                continue
            if not zero.is_zero():
                top, bottom = top % zero, bottom % zero
        if bottom.is_zero():
            raise Refused("a divisor is 0 everywhere")
        common = top.gcd(bottom)
        return top / common, bottom / common

    def term(self, polynomial: fmpq_mpoly) -> Term:
        monomials = []
        for degrees, weight in polynomial.terms():
            pairs = zip(self.atoms, degrees, strict=False)
            monomials.append(
                mul(number(weight), *[power(a, number(int(n))) for a, n in pairs if n])
            )
        return add(*monomials)

    def factored(self, polynomial: fmpq_mpoly) -> Term:
        if len(polynomial) < 2 or polynomial.total_degree() > HIGHEST_DEGREE:
            return self.term(polynomial)
        weight, parts = polynomial.factor()
        return mul(number(weight), *[power(self.term(part), number(n)) for part, n in parts])


def _atom(op: str, family: Family, q: fmpq) -> Term:
    """A member of a family; `op` chooses between sin and cos, and is otherwise ignored."""
    kind, base = family
    if kind == "pow":
        return base if q == 1 else node("pow", base, number(q))
    return exp(mul(number(q), base)) if kind == "exp" else node(op, mul(number(q), base))

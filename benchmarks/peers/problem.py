"""What a user does by hand before asking a peer, and is not timed.

Defining equations are substituted, constants folded, short sums unrolled, implied bounds stated,
and the conditions under which the claim is defined become goals.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import itertools
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from benchmarks import evaluator
from benchmarks.evaluator import Case, judge
from benchmarks.labels import sample
from benchmarks.peers.floats import floating
from benchmarks.peers.formulas import (
    ONE,
    PI,
    RELATIONS,
    TWO,
    ZERO,
    Node,
    arithmetic,
    balanced,
    integer_value,
    names,
    num,
)

LONGEST_UNROLLED = 1000  # terms of a sum, or factors of a power
MOST_INSTANCES = 300  # values of bounded integer variables that are tried one by one


class Unsupported(Exception):
    """The peer's language cannot express this."""


def substitute(text: str, values: Mapping[str, str]) -> str:
    def replace(match: re.Match[str]) -> str:
        return f"({values[match[0]]})" if match[0] in values else match[0]

    return re.sub(r"\b[A-Za-z_]\w*\b(?!\s*\()", replace, text)


@dataclass(frozen=True)
class Bound:
    term: Node
    value: float
    strict: bool


class Problem:
    """For all `variables`, the `given` formulas imply every one of `needs` and `goals`."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.all_variables = evaluator.variables(case)
        self.integers = set(case.get("integers", []))
        self.definitions: dict[str, str] = {}
        self.lower: dict[str, Bound] = {}
        self.upper: dict[str, Bound] = {}
        self.needs: list[Node] = []  # the claim is defined; innermost conditions first
        self.overcautious = False  # `needs` asks for more than definedness
        self.unchecked = False  # a sum or integral may have an undefined body or reversed ends
        self._may_guess = False  # a guess is safe in a goal, never in a hypothesis
        claim, where = self._eliminate(case["claim"], list(case.get("where", [])))
        self.stated = [r for text in where for r in self._relations(text)]
        self.given = [*self.needs, *(r for r in self.stated if r[0] != "==" or r[1] != r[2])]
        self._find_bounds()
        self.needs, self._may_guess = [], True
        self.goals = self._relations(claim)
        self.needs = [need for need in self.needs if need not in self.given]
        self.variables = sorted(names(*self.given, *self.needs, *self.goals))
        self.looks_false = not self.variables and judge(case, "refuted", self.witness({}))

    @functools.cached_property
    def _points(self) -> list[evaluator.Point]:
        return list(sample(self.case, 40))

    def _eliminate(self, claim: str, where: list[str]) -> tuple[str, list[str]]:
        """Substitute each `name == expression`; what stays of it says that it is defined."""
        indices = set(re.findall(r",\s*\(\s*(\w+)\s*,", " ".join([claim, *where])))
        for i in range(len(where)):
            match = re.fullmatch(r"\s*([A-Za-z_]\w*)\s*==([^<>=]+)", where[i])
            if not match or match[1] not in self.all_variables:
                continue
            name, text, tree = match[1], match[2], evaluator.parse(match[2])
            used = evaluator.free_names(tree)
            if name in used or indices & {name, *used}:
                continue
            if name in self.integers and not self._is_integer(self._term(tree, {})):
                continue
            claim, *where = (substitute(old, {name: text}) for old in [claim, *where])
            earlier = {k: substitute(old, {name: text}) for k, old in self.definitions.items()}
            self.definitions = {**earlier, name: text}
        self.needs = []
        return claim, where

    def _find_bounds(self) -> None:
        def note(side: dict[str, Bound], name: str, bound: Bound) -> None:
            sign, old = (1 if side is self.lower else -1), side.get(name)
            if name in self.integers and bound.term[0] == "num":
                x = sign * bound.term[1]
                whole = sign * (math.floor(x) + 1 if bound.strict else math.ceil(x))
                bound = Bound(num(whole), float(whole), False)
            if not old or (sign * bound.value, bound.strict) > (sign * old.value, old.strict):
                side[name] = bound

        def bound_of(term: Node, side: dict[str, Bound], strict: bool) -> Bound | None:
            if term[0] == "var" and (known := side.get(term[1])):
                return Bound(known.term, known.value, strict or known.strict)
            with contextlib.suppress(ArithmeticError, ValueError):
                if not names(term):
                    return Bound(term, floating(term, {}), strict)
            return None

        orders = [r for r in self.given if r[0] in ("<", "<=")]
        for op, a, b in orders * (1 + len(self.all_variables)):
            if b[0] == "var" and (low := bound_of(a, self.lower, op == "<")):
                note(self.lower, b[1], low)
            inner = a[1] if a[0] == "abs" else a
            if inner[0] == "var" and (high := bound_of(b, self.upper, op == "<")):
                note(self.upper, inner[1], high)
                if a[0] == "abs":
                    mirror = Bound(arithmetic("-", ZERO, high.term), -high.value, high.strict)
                    note(self.lower, inner[1], mirror)
        for name, low in self.lower.items():
            self.given.append(("<" if low.strict else "<=", low.term, ("var", name)))
        for name, high in self.upper.items():
            self.given.append(("<" if high.strict else "<=", ("var", name), high.term))
        self.given = list(dict.fromkeys(self.given))

    def _is_integer(self, term: Node) -> bool:
        if term[0] in ("+", "-", "*", "^", "abs", "min", "max"):
            return all(self._is_integer(part) for part in term[1:] if isinstance(part, tuple))
        if term[0] == "var":
            return term[1] in self.integers
        return term[0] == "floor" or integer_value(term) is not None

    def is_positive(self, term: Node) -> bool:
        """Whether that is plain from the term's form."""
        if term[0] == "var" and (low := self.lower.get(term[1])):
            return self.is_positive(low.term) or (low.term == ZERO and low.strict)
        if term[0] in ("+", "*", "/"):
            return self.is_positive(term[1]) and self.is_positive(term[2])
        if term[0] in ("^", "root"):
            return self.is_positive(term[1])
        if term[0] == "log":
            return bool(term[1][0] == "num" and term[1][1] > 1)
        return term[0] in ("pi", "exp", "cosh", "pow") or (term[0] == "num" and term[1] > 0)

    def _need(self, formula: Node) -> None:
        op, a, b = formula[0], formula[1], formula[-1]
        if op in RELATIONS and a[0] == b[0] == "num" and RELATIONS[op](a[1], b[1]):
            return
        if not (a == ZERO and self.is_positive(b)) and formula not in self.needs:
            self.needs.append(formula)

    def _relations(self, text: str) -> list[Node]:
        tree = evaluator.parse(text)
        assert isinstance(tree, ast.Compare)
        sides = [self._term(side, {}) for side in (tree.left, *tree.comparators)]
        forward = {ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!="}
        backward = {ast.Gt: "<", ast.GtE: "<="}
        kinds: list[Any] = [type(op) for op in tree.ops]
        return [
            (forward[kind], a, b) if kind in forward else (backward[kind], b, a)
            for a, kind, b in zip(sides, kinds, sides[1:], strict=False)
        ]

    def _term(self, tree: Any, scope: Mapping[str, Node]) -> Node:
        match tree:
            case ast.Constant():
                return ("num", tree.value)
            case ast.Name(id=name):
                constants = {"pi": PI, "e": ("exp", ONE), "oo": ("oo",), **scope}
                return constants.get(name, ("var", name))
            case ast.UnaryOp(op=ast.USub()):
                return arithmetic("-", ZERO, self._term(tree.operand, scope))
            case ast.BinOp():
                a, b = self._term(tree.left, scope), self._term(tree.right, scope)
                if isinstance(tree.op, ast.Pow):
                    return self._power(a, b, tree.left)
                op = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}[type(tree.op)]
                return self._divide(a, b) if op == "/" else arithmetic(op, a, b)
            case ast.Call(func=ast.Name(id=name), args=[body, ast.Tuple(elts=ends)]):
                return self._binder(name, body, ends, scope)
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name, [self._term(arg, scope) for arg in tree.args])
        raise Unsupported(ast.dump(tree))

    def _divide(self, a: Node, b: Node) -> Node:
        self._need(("!=", ZERO, b))
        return arithmetic("/", a, b)

    def _power(self, a: Node, b: Node, base: ast.expr) -> Node:
        if a == ("exp", ONE):
            return ("exp", b)
        if b[0] == "num" and abs(b[1].numerator) <= LONGEST_UNROLLED and b[1].denominator <= 12:
            p, q = b[1].numerator, b[1].denominator
            if q > 1:
                self._need(("<" if p < 0 else "<=", ZERO, a))
                a = ("root", a, q)
            elif p < 0:
                self._need(("!=", ZERO, a))
            whole = num(a[1] ** abs(p)) if a[0] == "num" else a if abs(p) == 1 else ("^", a, abs(p))
            return ONE if p == 0 else whole if p > 0 else arithmetic("/", ONE, whole)
        if self.is_positive(a):
            return ("pow", a, b)
        # A user knows the sign of the base. Guess it from samples, and have the tool prove it.
        least = -1
        if self._may_guess:
            with contextlib.suppress(
                evaluator.Undefined, evaluator.TooCostly, KeyError, ValueError
            ):
                least = min(evaluator.real(evaluator.value(base, at)) for at in self._points)
        self.overcautious |= bool(least >= 0)
        if least > 0:
            self._need(("<", ZERO, a))
            return ("pow", a, b)
        self._need(("or", ("!=", ZERO, a), ("<=", ZERO, b)))
        if least == 0:
            self._need(("<=", ZERO, a))
            return ("pow0", a, b)
        if not self._is_integer(b):
            self._need(("or", ("<=", ZERO, a), ("int", b)))
        return ("anypow", a, b)

    def _binder(self, op: str, body: ast.expr, ends: Any, scope: Mapping[str, Node]) -> Node:
        index, low, high = ends[0].id, self._term(ends[1], scope), self._term(ends[2], scope)
        first, last = integer_value(low), integer_value(high)
        finite = op != "Integral" and first is not None and last is not None
        if finite and len(span := range(int(low[1]), int(high[1]) + 1)) <= LONGEST_UNROLLED:
            terms = [self._term(body, {**scope, index: num(k)}) for k in span]
            return balanced("+" if op == "Sum" else "*", terms)
        outer, bound = list(self.needs), ("var", f"_{index}")
        term = self._term(body, {**scope, index: bound})
        self.needs, self.unchecked = outer, True
        return (op, term, bound, low, high)

    def _call(self, name: str, args: list[Node]) -> Node:
        a, wholes = args[0], [integer_value(arg) for arg in args]
        small = [k for k in wholes if k is not None and 0 <= k <= 5000]
        if name in ("factorial", "binomial") and len(small) == len(args):
            return num(math.factorial(*small) if name == "factorial" else math.comb(*small))
        if name == "gamma" and small and small[0]:
            return num(math.factorial(small[0] - 1))
        if name in ("floor", "ceil") and a[0] == "num":
            return num(getattr(math, name)(a[1]))
        if name == "ceil":
            return ("-", ZERO, ("floor", ("-", ZERO, a)))
        if name in ("min", "max"):
            return functools.reduce(lambda x, y: (name, x, y), args)
        if name in ("log", "ln", "lg"):
            self._need(("<", ZERO, a))
            if name == "lg" and (n := wholes[0]) and n > 0 and n.bit_count() == 1:
                return num(n.bit_length() - 1)
            return ("/", ("log", a), ("log", TWO)) if name == "lg" else ("log", a)
        if name == "sqrt":
            self._need(("<=", ZERO, a))
            return ("root", a, 2)
        if name in ("asin", "acos"):
            self._need(("<=", num(-1), a))
            self._need(("<=", a, ONE))
        elif name == "tan":
            self._need(("!=", ZERO, ("cos", a)))
        elif name in ("gamma", "factorial") and not self.is_positive(a):
            self._need(("or", ("<", ZERO if name == "gamma" else num(-1), a), ("not", ("int", a))))
        return (name, *args)

    def witness(self, values: Mapping[str, str]) -> dict[str, str]:
        """A value for every variable of the case, from those that the tool gave."""
        free = {name: values.get(name, "0") for name in self.all_variables}
        return free | {name: substitute(text, free) for name, text in self.definitions.items()}

    def instances(self) -> list[Problem]:
        """The same problem for each value of its integer variables, if these are few."""
        bounded = sorted(self.integers & self.lower.keys() & self.upper.keys())
        ends = [(math.floor(self.lower[n].value), math.ceil(self.upper[n].value)) for n in bounded]
        if not ends or math.prod(max(0, b - a + 1) for a, b in ends) > MOST_INSTANCES:
            return []
        problems = []
        for values in itertools.product(*(range(a, b + 1) for a, b in ends)):
            fixed = [f"{name} == {k}" for name, k in zip(bounded, values, strict=True)]
            problems.append(Problem({**self.case, "where": [*fixed, *self.case["where"]]}))
        return problems

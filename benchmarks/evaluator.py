"""Evaluate claims at a point, with no code shared with pacproofs.

This is high-precision floating point: evidence about a label or a witness, never a proof.
"""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from mpmath import mp

mp.dps = 120
TIE = mp.mpf(10) ** -90  # sides closer than this, relatively, count as equal
LONGEST_SUM = 3000
KEYWORD = re.compile(r"\blambda\b")
Case = Mapping[str, Any]
Number = Any  # a Fraction while the value is rational, else an mpmath float
Point = Mapping[str, Number]


class Undefined(Exception):
    """The expression has no real value at this point."""


class TooCostly(Exception):
    """The expression cannot be evaluated here in reasonable time."""


def load(path: str | Path) -> list[dict[str, Any]]:
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def parse(text: str) -> Any:
    """Parse a formula; decimal literals become exact fractions."""
    source = KEYWORD.sub("lambda_", text.replace("^", "**")).strip()
    tree = ast.parse(source, mode="eval").body
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            literal: Any = Fraction(str(ast.get_source_segment(source, node)))
            node.value = literal
        elif isinstance(node, ast.Name) and node.id == "lambda_":
            node.id = "lambda"
    return tree


def free_names(node: Any) -> set[str]:
    if isinstance(node, ast.Name):
        return set() if node.id in ("pi", "e", "oo") else {node.id}
    if isinstance(node, ast.Call):
        names = set().union(*map(free_names, node.args))
        match node.args:
            case [_, ast.Tuple(elts=[ast.Name(id=index), *_])]:
                names.discard(index)
        return names
    return set().union(*map(free_names, ast.iter_child_nodes(node)))


def variables(case: Mapping[str, Any]) -> list[str]:
    texts = [case["claim"], *case.get("where", [])]
    return sorted(set().union(*(free_names(parse(text)) for text in texts)))


def real(x: Number) -> Number:
    return mp.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def alike(*xs: Number) -> tuple[Number, ...]:
    return xs if all(isinstance(x, Fraction) for x in xs) else tuple(map(real, xs))


def whole(x: Number) -> bool:
    return x.denominator == 1 if isinstance(x, Fraction) else bool(mp.isint(x))


def power(base: Number, exponent: Number) -> Number:
    if (base == 0 and exponent < 0) or (base < 0 and not whole(exponent)):
        raise Undefined
    if abs(exponent) > 10**40:
        raise TooCostly
    if isinstance(base, Fraction) and whole(exponent) and abs(exponent) <= 200:
        return base ** int(exponent)
    return mp.power(real(base), real(exponent))


def rounded(x: Number, up: bool) -> Fraction:
    if isinstance(x, Fraction):
        return Fraction(x.__ceil__() if up else x.__floor__())
    if abs(x) > 10**80:
        raise TooCostly
    nearest = mp.nint(x)
    if abs(x - nearest) <= TIE * abs(x):
        return Fraction(int(nearest))
    return Fraction(int(mp.ceil(x) if up else mp.floor(x)))


def call(name: str, args: list[Number]) -> Number:
    if name in ("min", "max"):
        return {"min": min, "max": max}[name](alike(*args))
    if name == "abs":
        return abs(args[0])
    if name in ("floor", "ceil"):
        return rounded(args[0], up=name == "ceil")
    xs = [real(x) for x in args]
    if name not in ("log", "ln", "lg", "sqrt", "atan") and abs(xs[0]) > 10**40:
        raise TooCostly
    if name in ("log", "ln", "lg"):
        if xs[0] <= 0:
            raise Undefined
        return mp.log(xs[0], 2) if name == "lg" else mp.log(xs[0])
    if name == "tan" and abs(mp.cos(xs[0])) < TIE:
        raise Undefined
    try:
        result = getattr(mp, name)(*xs)
    except ValueError as pole:
        raise Undefined from pole
    if not isinstance(result, mp.mpf) or not mp.isfinite(result):
        raise Undefined
    return result


def bound_operator(node: Any, at: Point) -> Number:
    body, (index, *ends) = node.args[0], node.args[1].elts
    low, high = (value(end, at) for end in ends)

    def term(k: Number) -> Number:
        return real(value(body, {**at, index.id: k}))

    if node.func.id == "Integral":
        with mp.workdps(40):
            return mp.quad(term, [real(low), real(high)])
    if high == mp.inf and node.func.id == "Sum":
        with mp.workdps(40):
            return mp.nsum(term, [int(low), mp.inf])
    if real(high) - real(low) > LONGEST_SUM:
        raise TooCostly
    terms = [term(Fraction(k)) for k in range(int(low), int(high) + 1)]
    return mp.fsum(terms) if node.func.id == "Sum" else mp.fprod(terms)


def value(node: Any, at: Point) -> Number:
    match node:
        case ast.Constant():
            return node.value
        case ast.Name():
            constants = {"pi": +mp.pi, "e": +mp.e, "oo": mp.inf}
            return at[node.id] if node.id in at else constants[node.id]
        case ast.UnaryOp(op=ast.USub()):
            return -value(node.operand, at)
        case ast.BinOp(op=ast.Pow()):
            return power(value(node.left, at), value(node.right, at))
        case ast.BinOp():
            a, b = alike(value(node.left, at), value(node.right, at))
            if isinstance(node.op, ast.Div):
                if b == 0:
                    raise Undefined
                return a / b
            return {ast.Add: a + b, ast.Sub: a - b, ast.Mult: a * b}[type(node.op)]
        case ast.Call(func=ast.Name(id="Sum" | "Product" | "Integral")):
            return bound_operator(node, at)
        case ast.Call(func=ast.Name(id=name)):
            return call(name, [value(arg, at) for arg in node.args])
    raise SyntaxError(f"unsupported: {ast.dump(node)}")


def holds(text: str, at: Point) -> bool | None:
    """Whether a relation holds at a point; None for a rounding-level tie of a strict one."""
    node = parse(text)
    tie = mp.mpf(10) ** -25 if "Integral" in text or "oo" in text else TIE
    sides = [value(side, at) for side in (node.left, *node.comparators)]
    answer: bool | None = True
    for left, op, right in zip(sides, node.ops, sides[1:], strict=False):
        a, b = alike(left, right)
        strict = isinstance(op, ast.Lt | ast.Gt | ast.NotEq)
        if not isinstance(a, Fraction) and abs(a - b) <= tie * max(
            min(1, 1e30 * abs(a - b)), abs(a), abs(b)
        ):
            answer = None if strict else answer
            continue
        outcomes = {
            ast.Lt: a < b,
            ast.LtE: a <= b,
            ast.Gt: a > b,
            ast.GtE: a >= b,
            ast.Eq: a == b,
            ast.NotEq: a != b,
        }
        if not outcomes[type(op)]:
            return False
    return answer


def in_domain(case: Mapping[str, Any], at: Point) -> bool:
    if not all(whole(at[name]) for name in case.get("integers", []) if name in at):
        return False
    try:
        return all(holds(text, at) is True for text in case.get("where", []))
    except Undefined:
        return False


def outcome(case: Mapping[str, Any], at: Point) -> str:
    """One of: outside, undefined, fails, tie, holds."""
    if not in_domain(case, at):
        return "outside"
    try:
        return {True: "holds", False: "fails", None: "tie"}[holds(case["claim"], at)]
    except Undefined:
        return "undefined"


def read_witness(witness: Mapping[str, Any]) -> dict[str, Number]:
    return {name: value(parse(str(text)), {}) for name, text in witness.items()}


def judge(case: Case, verdict: str, witness: Mapping[str, str]) -> bool:
    """Whether the witness shows what the verdict says.

    The precision grows with the length of the witness: with a fixed one, the evaluator would
    make the same rounding error at x = 1e-300 as the tool that it is checking.
    """
    global TIE
    usual = TIE
    try:
        values = read_witness(witness).values()
        length = max((len(str(x)) for x in values if isinstance(x, Fraction)), default=0)
        with mp.workdps(min(mp.dps + 4 * length, 3000)):
            TIE = mp.mpf(10) ** (30 - mp.dps)
            seen = outcome(case, read_witness(witness))
    except Exception:  # a witness that cannot be evaluated confirms nothing
        return False
    finally:
        TIE = usual
    return seen in (("undefined",) if verdict == "undefined" else ("fails", "tie"))

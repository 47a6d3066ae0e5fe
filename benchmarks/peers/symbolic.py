"""sympy, used as a prover."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from benchmarks.peers.base import Answer, Peer, confirmed, import_tool, share, within
from benchmarks.peers.formulas import ARITHMETIC, BINDERS, POWERS, RELATIONS, Node, names, operators
from benchmarks.peers.problem import Problem


class SymPy(Peer):
    """Assumptions on shifted variables, then solveset, minimum and simplify, in time slices."""

    def __init__(self) -> None:
        self.sp, self.version = import_tool("sympy", "sympy")

    def term(self, node: Node, symbols: Mapping[str, Any]) -> Any:
        sp, op = self.sp, node[0]
        if op == "var":
            return symbols[node[1]]
        if op in BINDERS:
            k = sp.Symbol(node[2][1], **{"real" if op == "Integral" else "integer": True})
            body, low, high = (self.term(node[i], {**symbols, k.name: k}) for i in (1, 3, 4))
            return getattr(sp, op)(body, (k, low, high))
        args = [self.term(part, symbols) if isinstance(part, tuple) else part for part in node[1:]]
        if op in ("pi", "oo"):
            return getattr(sp, op)
        renamed = {"num": "Rational", "abs": "Abs", "min": "Min", "max": "Max", "^": "Pow"}
        renamed |= {"<": "Lt", "<=": "Le", "==": "Eq", "!=": "Ne", **dict.fromkeys(POWERS, "Pow")}
        return (ARITHMETIC.get(op) or getattr(sp, renamed.get(op) or op))(*args)

    def solve(self, problem: Problem, deadline: float) -> Answer:
        unproved = False
        for verdict, formulas in (("undefined", problem.needs), ("refuted", problem.goals)):
            for formula in formulas:
                until = share(deadline, 0.3) if verdict == "undefined" else deadline
                for finding in self.findings(problem, formula, until):
                    if finding is True:
                        break
                    witness = problem.witness({name: self.spell(x) for name, x in finding.items()})
                    if confirmed(problem, answer := Answer(verdict, witness, tentative=True)):
                        return answer
                else:
                    unproved = True
        return Answer("unknown") if unproved else Answer("proved", tentative=problem.unchecked)

    def spell(self, x: Any) -> str:
        text = str(x)
        if not set(re.findall(r"[A-Za-z]+", text)) <= {"sqrt", "exp", "log", "pi", "atan"}:
            return str(self.sp.Rational(x.evalf(110)))
        return text

    def findings(self, problem: Problem, formula: Node, deadline: float) -> Iterator[Any]:
        """True when a step proves the formula, and each point at which a step suspects it."""
        if formula[0] == "or":
            for part in (part for part in formula[1:] if part[0] in RELATIONS):
                yield from self.findings(problem, part, share(deadline, 0.5))
            return
        sp, op = self.sp, formula[0]
        symbols = {n: sp.Symbol(n, real=True) for n in problem.variables}
        gap = within(
            share(deadline, 0.5), lambda: self.term(("-", formula[2], formula[1]), symbols)
        )
        if gap is None:
            return
        if gap.has(sp.Sum, sp.Product, sp.Integral):
            gap = (
                within(share(deadline, 0.4), functools.partial(self.closed_form, problem, gap))
                or gap
            )
        steps: list[Callable[..., Any]] = [
            functools.partial(self.by_assumptions, rewrites=(sp.sympify, sp.factor, sp.expand))
        ]
        if not gap.free_symbols:
            steps.insert(0, self.by_evaluation)
        elif len(gap.free_symbols) == 1:
            steps += [self.by_solveset, self.by_minimum]
        rewrites = (sp.simplify, lambda x: sp.factor(sp.combsimp(sp.expand_log(x))))
        steps.append(functools.partial(self.by_assumptions, rewrites=rewrites))
        for step in steps:
            until = deadline if step is steps[-1] else share(deadline, 0.4)
            result = within(until, functools.partial(step, problem, op, gap))
            yield from [True] if result is True else result or []

    def closed_form(self, problem: Problem, gap: Any) -> Any:
        signed = {}
        for x in gap.free_symbols:
            positive = problem.is_positive(("var", x.name)) or None
            whole = x.name in problem.integers or None
            signed[x] = self.sp.Dummy(real=True, positive=positive, integer=whole)
        return gap.xreplace(signed).doit().xreplace({new: old for old, new in signed.items()})

    @staticmethod
    def has_sign(op: str, x: Any) -> bool:
        facts = {"<": "is_extended_positive", "<=": "is_extended_nonnegative", "==": "is_zero"}
        return bool(getattr(x, facts.get(op, "is_nonzero")))

    def by_assumptions(self, problem: Problem, op: str, gap: Any, rewrites: Sequence[Any]) -> bool:
        variants = list(dict.fromkeys(self.reparametrised(problem, gap)))
        return any(
            all(self.has_sign(op, rewrite(piece)) for piece in pieces)
            for rewrite in rewrites
            for pieces in variants
        )

    def reparametrised(self, problem: Problem, gap: Any) -> Iterator[tuple[Any, ...]]:
        """Ways to cover the domain with variables that only have a sign, which sympy can use."""
        sp = self.sp
        symbols = {n: sp.Symbol(n, real=True) for n in problem.variables}

        def offset(name: str, strict: bool, whole: bool = False) -> Any:
            sign = {"positive" if strict else "nonnegative": True}
            return sp.Symbol(f"{name}_", integer=whole or None, **sign)

        for style in ("lower", "upper", "both", "ordered", "squared"):
            pieces, left = [gap], dict(symbols)
            for op, a, b in (
                r for r in problem.given if style == "ordered" and r[0] in ("<", "<=")
            ):
                if (
                    b[0] == "var"
                    and names(a)
                    and b[1] not in names(a)
                    and names(a, b) <= left.keys()
                ):
                    above = self.term(a, symbols) + offset(b[1], op == "<")
                    pieces = [pieces[0].subs(left.pop(b[1]), above)]
            for name, x in left.items():
                low, high = problem.lower.get(name), problem.upper.get(name)
                whole = name in problem.integers
                values = [sp.Symbol(name, integer=True) if whole else x]
                if style == "both" and low and high and low.value < high.value:
                    t, a, b = (
                        offset(name, low.strict),
                        self.term(low.term, {}),
                        self.term(high.term, {}),
                    )
                    values = [(a + b * t) / (1 + t)] + ([] if high.strict else [b])
                elif end := (high or low) if style == "upper" else (low or high):
                    t = offset(name, end.strict, whole and end.term[0] == "num")
                    t = offset(name, end.strict) ** 2 if style == "squared" else t
                    values = [self.term(end.term, {}) + (t if end is low else -t)]
                pieces = [piece.subs(x, value) for piece in pieces for value in values]
            yield tuple(pieces)

    def by_evaluation(self, problem: Problem, op: str, gap: Any) -> bool | list[Any]:
        with contextlib.suppress(self.sp.PrecisionExhausted):
            return self.has_sign(op, gap.evalf(15, maxn=1000, strict=True)) or [{}]
        return (op in ("<=", "==") and gap.equals(0) is True) or [{}]

    def domain(self, problem: Problem, x: Any) -> Any:
        sp = self.sp
        low, high = problem.lower.get(x.name), problem.upper.get(x.name)
        region = sp.Interval(
            self.term(low.term, {}) if low else -sp.oo,
            self.term(high.term, {}) if high else sp.oo,
            bool(low and low.strict),
            bool(high and high.strict),
        )
        for fact in problem.given:
            if (
                fact[0] in RELATIONS
                and names(fact) == {x.name}
                and not operators(fact) & {"sin", "cos", "tan"}
            ):
                with contextlib.suppress(NotImplementedError, ValueError, TypeError):
                    solved = sp.solveset(self.term(fact, {x.name: x}), x, sp.S.Reals)
                    region &= sp.S.Reals if solved.has(sp.ConditionSet) else solved
        return region

    def points_of(self, problem: Problem, x: Any, region: Any) -> list[Any]:
        """A few points in and at the ends of a set that sympy has returned."""
        sp, points = self.sp, []
        for part in region.args if isinstance(region, sp.Union) else [region]:
            if isinstance(part, sp.FiniteSet):
                points += part.args
            elif isinstance(part, sp.Interval):
                a, b = part.inf, part.sup
                points += [(a + b) / 2, a + 1, b - 1, a, b, sp.S.Zero]
        points = [p for p in points if p.is_number and p.is_real]
        if x.name in problem.integers:
            points = [whole(p) for p in points for whole in (sp.ceiling, sp.floor)]
        return [{x.name: p} for p in points]

    def by_solveset(self, problem: Problem, op: str, gap: Any) -> bool | list[Any]:
        sp, (x,) = self.sp, gap.free_symbols
        region = self.domain(problem, x)
        opposite = {"<": sp.Le, "<=": sp.Lt, "==": sp.Ne, "!=": sp.Eq}[op]
        failures = sp.solveset(opposite(gap, 0), x, region)
        whole = x.name in problem.integers and failures.intersect(sp.S.Integers) is sp.S.EmptySet
        if failures is sp.S.EmptySet or whole:  # a periodic inequality is solved in one period only
            period = sp.periodicity(gap, x) if op != "!=" else None
            return not period or bool(region.is_subset(sp.Interval(0, period)))
        return self.points_of(problem, x, failures)

    def by_minimum(self, problem: Problem, op: str, gap: Any) -> bool | list[Any]:
        sp, (x,) = self.sp, gap.free_symbols
        if op not in ("<", "<=") or gap.has(sp.floor, sp.ceiling):  # it assumes continuity
            return False
        region = self.domain(problem, x)
        values = sp.calculus.util.function_range(gap, x, region)
        if self.has_sign(op, values.inf) or (values.inf == 0 and values.contains(0) is sp.false):
            return True
        a, b = region.inf, region.sup
        steps = [sp.Integer(10) ** k for k in (1, 3, 9, 30)]
        ends = [p for s in steps for p in (a + 1 / s, b - 1 / s, s, -s) if p.is_real]
        flat = sp.solveset(gap.diff(x), x, region)
        return [
            at for s in (flat, region, sp.FiniteSet(*ends)) for at in self.points_of(problem, x, s)
        ]

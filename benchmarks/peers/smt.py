"""z3 and cvc5, through SMT-LIB."""

from __future__ import annotations

import contextlib
import functools
import math
import re
from typing import ClassVar

from benchmarks.child import clock
from benchmarks.peers.base import Answer, Peer, confirmed, import_tool, share
from benchmarks.peers.formulas import (
    ALGEBRAIC,
    ARITHMETIC,
    BINDERS,
    POWERS,
    ZERO,
    Node,
    expand,
    names,
    negate,
    operators,
)
from benchmarks.peers.problem import Problem, Unsupported


class SmtSolver(Peer):
    """Two queries: can the claim be undefined, and can it be false where it is defined?"""

    missing: ClassVar[set[str]]
    spelling: ClassVar[dict[str, str]]

    def check(self, script: str, logic: str, seconds: float) -> tuple[str, dict[str, str], bool]:
        """The status, the model, and whether the model holds irrational algebraic numbers."""
        raise NotImplementedError

    def solve(self, problem: Problem, deadline: float) -> Answer:
        given, needs = problem.given, problem.needs
        falsity = [*given, *needs, ("or", *map(negate, problem.goals))]
        self.encode(problem, falsity, relaxed=False)  # fail early if it is unsupported
        defined = Answer("proved")
        if needs:
            query = [*given, ("not", ("and", *needs))]
            defined = self.search(problem, query, "undefined", share(deadline, 0.4))
            defined.tentative |= problem.overcautious and defined.verdict == "undefined"
            if defined.verdict == "undefined" and not defined.tentative:
                return defined
            if defined.verdict == "undefined" and confirmed(problem, defined):
                return defined
        answer = self.search(problem, falsity, "refuted", deadline)
        if answer.verdict == "proved" and defined.verdict != "proved":
            return Answer("unknown", note="definedness not shown")
        return answer

    def search(self, problem: Problem, query: list[Node], verdict: str, deadline: float) -> Answer:
        """Solvers are strongest over the reals, so integers are first relaxed to reals."""
        mixed = bool(problem.integers & names(*query) or "floor" in operators(*query))
        for relaxed in (True, False) if mixed else (False,):
            script, logic = self.encode(problem, query, relaxed)
            seconds = (deadline - clock()) * (0.4 if relaxed else 0.95)
            status, model, algebraic = self.check(script, logic, max(seconds, 0.001))
            if status == "unsat":
                return Answer("proved")
            values = {name[2:]: text for name, text in model.items() if name.startswith("v_")}
            answer = Answer(verdict, problem.witness(values), tentative=relaxed or status != "sat")
            answer.algebraic = algebraic and not answer.tentative and operators(*query) <= ALGEBRAIC
            if not answer.tentative or (values and confirmed(problem, answer)):
                return answer
        return Answer("unknown")

    def encode(self, problem: Problem, query: list[Node], relaxed: bool) -> tuple[str, str]:
        lines: list[str] = []
        whole = "Real" if relaxed else "Int"

        def declare(name: str, sort: str) -> str:
            lines.append(f"(declare-const {name} {sort})")
            return f"(to_real {name})" if sort == "Int" else name

        def define(guard: Node, fact: str) -> None:
            known = guard in query or ("<", *guard[1:]) in query or problem.is_positive(guard[2])
            lines.append(f"(assert {fact})" if known else f"(assert (=> {show(guard)} {fact}))")

        @functools.cache
        def show(node: Node) -> str:
            op: str = node[0]
            if op == "num":
                text = f"(/ {abs(node[1].numerator)}.0 {node[1].denominator}.0)"
                return f"(- {text})" if node[1] < 0 else text
            if op == "var":
                return declare(f"v_{node[1]}", whole if node[1] in problem.integers else "Real")
            if op in BINDERS or op in ("gamma", "factorial", "binomial", "erf", "erfc"):
                raise Unsupported(op)
            args = [show(part) for part in node[1:] if isinstance(part, tuple)]
            fresh = f"aux{len(lines)}"
            if op == "^":
                return f"(let ((base {args[0]})) (*{' base' * node[2]}))"
            if op in ("abs", "min", "max"):
                a, b = args[0], f"(- {args[0]})" if op == "abs" else args[1]
                return f"(let ((a {a}) (b {b})) (ite ({'<' if op == 'min' else '>'} a b) a b))"
            if op == "floor":
                k = declare(fresh, whole)
                lines.append(f"(assert (and (<= {k} {args[0]}) (< {args[0]} (+ {k} 1.0))))")
                return k
            if op == "root":
                r = declare(fresh, "Real")
                fact = f"(and (<= 0.0 {r}) (= {args[0]} (*{f' {r}' * node[2]})))"
                define(("<=", ZERO, node[1]), fact)
                return r
            if op == "log" and "log" not in self.spelling:
                y = declare(fresh, "Real")
                define(("<", ZERO, node[1]), f"(= {args[0]} (exp {y}))")
                return y
            if op in ("and", "or") and len(args) == 1:
                return args[0]
            word = {"==": "=", "!=": "distinct", "int": "is_int", **self.spelling}.get(op, op)
            return f"({word} {' '.join(args)})" if args else word

        for formula in query:
            text = show(expand(formula, self.missing))
            lines.append(f"(assert {text})")
        script = "\n".join(lines)
        integers = "I" if " Int)" in script or "is_int" in script else ""
        return script, f"QF_N{integers}RA{'' if operators(*query) <= ALGEBRAIC else 'T'}"


class Z3(SmtSolver):
    """Uses exp, log, sin, cos and atan, which z3 5.5 has built in and reasons best about."""

    missing: ClassVar = POWERS | {"sinh", "cosh", "tanh", "tan", "asin", "acos"}
    spelling: ClassVar = {"log": "log"}

    def __init__(self) -> None:
        self.z3, self.version = import_tool("z3", "z3-solver")

    def check(self, script: str, logic: str, seconds: float) -> tuple[str, dict[str, str], bool]:
        z3 = self.z3
        solver = z3.Solver()
        solver.set(timeout=math.ceil(1000 * seconds))
        solver.from_string(script)
        status = str(solver.check())
        if status != "sat":
            return status, {}, False
        model = solver.model()
        values = {d.name(): model[d] for d in model.decls() if d.name().startswith("v_")}
        inexact = {name: x.approx(110) for name, x in values.items() if z3.is_algebraic_value(x)}
        return (
            status,
            {name: infix(x.sexpr()) for name, x in (values | inexact).items()},
            bool(inexact),
        )


class Cvc5(SmtSolver):
    """Cylindrical coverings for algebraic queries, incremental linearisation for the rest."""

    missing: ClassVar = POWERS | {"sinh", "cosh", "tanh"}
    spelling: ClassVar = {"pi": "real.pi", "asin": "arcsin", "acos": "arccos", "atan": "arctan"}

    def __init__(self) -> None:
        self.cvc5, self.version = import_tool("cvc5", "cvc5")

    def check(self, script: str, logic: str, seconds: float) -> tuple[str, dict[str, str], bool]:
        solver = self.cvc5.Solver(self.cvc5.TermManager())
        solver.setOption("produce-models", "true")
        solver.setOption("tlimit-per", str(math.ceil(1000 * seconds)))
        solver.setOption("nl-cov" if logic == "QF_NRA" else "nl-ext-tplanes", "true")
        parser = self.cvc5.InputParser(solver)
        language = self.cvc5.InputLanguage.SMT_LIB_2_6
        parser.setStringInput(language, f"(set-logic {logic})\n{script}", "claim")
        symbols = parser.getSymbolManager()
        while not (command := parser.nextCommand()).isNull():
            command.invoke(solver, symbols)
        result = solver.checkSat()
        if result.isUnsat():
            return "unsat", {}, False
        model: dict[str, str] = {}
        with contextlib.suppress(RuntimeError):  # after "unknown" there may be a candidate
            terms = [t for t in symbols.getDeclaredTerms() if str(t).startswith("v_")]
            model = {str(t): str(solver.getValue(t)) for t in terms}
        algebraic = any("real_algebraic_number" in text for text in model.values())
        model = {name: infix(text) for name, text in model.items()}
        return "sat" if result.isSat() else "unknown", model, algebraic


def infix(text: str) -> str:
    """An SMT-LIB value as an expression of the claim language."""
    text = re.sub(r"\(_ real_algebraic_number <.*?, \((\S+), (\S+)\)>\)", r"(/ (+ \1 \2) 2)", text)
    stack: list[list[str]] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(":
            stack.append([])
        elif token == ")":
            op, *args = stack.pop()
            if op in ARITHMETIC:
                stack[-1].append(f"({op if len(args) == 1 else ''}{op.join(args)})")
            else:
                stack[-1].append(f"{op.replace('arc', 'a')}({', '.join(args)})")
        else:
            stack[-1].append(token.removeprefix("real.").removesuffix(".0"))
    return stack[0][0]

"""CoqInterval, through one running coqtop."""

from __future__ import annotations

import contextlib
import math
import shutil
import subprocess
from collections.abc import Callable, Sequence
from typing import ClassVar

from benchmarks.child import Child, clock
from benchmarks.peers.base import Absent, Answer, Peer, share
from benchmarks.peers.formulas import (
    ALGEBRAIC,
    ARITHMETIC,
    POWERS,
    RELATIONS,
    ZERO,
    Node,
    branches,
    expand,
    names,
    negate,
    operators,
)
from benchmarks.peers.problem import Problem, Unsupported


def program_version(program: str) -> str:
    if not shutil.which(program):
        raise Absent(f"{program} not found")
    run = subprocess.run([program, "--version"], capture_output=True, text=True, check=False)
    return (run.stdout + run.stderr).strip().partition("\n")[0]


def expressible(formulas: Sequence[Node], show: Callable[[Node], str]) -> list[str]:
    """Spell the hypotheses that the tool can read; dropping the others is sound."""
    texts = []
    for formula in formulas:
        with contextlib.suppress(Unsupported):
            texts.append(show(formula))
    return texts


class CoqInterval(Peer):
    """A ladder of ever costlier tactics in one running coqtop; `Qed` is not charged.

    It proves one formula at a time, and so refutes constant claims only.
    """

    missing = POWERS | {"sinh", "cosh", "tanh", "asin", "acos", "min", "max", "erf", "erfc"}
    forms: ClassVar = {
        **{op: f"({{}} {op} {{}})" for op in (*ARITHMETIC, "<", "<=", "^")},
        **{op: f"({op} {{}})" for op in ("exp", "sin", "cos", "tan", "atan")},
        "==": "({} = {})",
        "!=": "({} <> {})",
        "or": "({} \\/ {})",
        "var": "v_{}",
        "pi": "PI",
        "log": "(ln {})",
        "abs": "(Rabs {})",
        "floor": "(IZR (Zfloor {}))",
        "Integral": "(RInt (fun {1} => {0}) {2} {3})",
    }

    def __init__(self) -> None:
        self.version = program_version("coqtop")
        self.coq = Child(["coqtop", "-q"], own_group=False)
        self.coq.write(
            "From Coq Require Import Reals Lra Psatz. From Coquelicot Require Import Coquelicot.\n"
            "From Flocq Require Import Core. From Interval Require Import Tactic.\n"
            "Open Scope R_scope. Set Silent. Unset Lia Cache. Unset Nra Cache."
        )
        if not self.attempt("3 < PI", "interval", clock() + 50):
            raise Absent("Coq cannot load the Interval library")

    def solve(self, problem: Problem, deadline: float) -> Answer:
        def proves(goal: Node) -> bool:
            return self.prove(problem, problem.given, goal, deadline)

        # Without variables, ask in the direction that a numerical evaluation suggests.
        if not problem.variables and problem.looks_false:
            if all(map(proves, problem.given)) and proves(("or", *map(negate, problem.goals))):
                return Answer("refuted", problem.witness({}))
        elif all(map(proves, problem.goals)) and all(map(proves, problem.needs)):
            return Answer("proved", tentative=problem.unchecked)
        return Answer("unknown")

    def attempt(self, statement: str, tactic: str, deadline: float) -> bool:
        seconds = math.ceil(deadline - clock())
        if seconds <= 0:
            return False
        self.coq.write(
            f"Goal {statement}.\n"
            f'tryif timeout {seconds} (solve [{tactic}]) then idtac "<proved>" else idtac.\n'
            'Abort All.\nGoal True. idtac "<done>". Abort.'
        )
        proved = False
        while "<done>" not in (line := self.coq.read(deadline + 5)):
            proved |= "<proved>" in line
        return proved

    def show(self, node: Node) -> str:
        op = node[0]
        if op == "num":
            return f"({node[1].numerator} / {node[1].denominator})".replace(" / 1)", ")")
        if op == "root":
            a, q = self.show(node[1]), node[2]
            return {2: f"(sqrt {a})", 4: f"(sqrt (sqrt {a}))"}.get(q, f"(exp (ln {a} / {q}))")
        if op == "Integral" and node[4] == ("oo",):
            body, index, low = map(self.show, node[1:4])
            return f"(RInt_gen (fun {index} => {body}) (at_point {low}) (Rbar_locally p_infty))"
        if op not in self.forms:
            raise Unsupported(op)
        return self.forms[op].format(
            *(self.show(p) if isinstance(p, tuple) else p for p in node[1:])
        )

    def prove(self, problem: Problem, given: list[Node], goal: Node, deadline: float) -> bool:
        if goal[0] == "or":
            parts = [part for part in goal[1:] if part[0] in RELATIONS]
            return any(self.prove(problem, given, part, deadline) for part in parts)
        return all(
            self.prove_branch(problem, [*given, *conditions], rest, deadline)
            for conditions, rest in branches(expand(goal, self.missing))
        )

    def prove_branch(
        self, problem: Problem, given: list[Node], goal: Node, deadline: float
    ) -> bool:
        op, a, b = goal
        head = "".join(f"forall v_{name} : R, " for name in problem.variables)
        facts = expressible([expand(fact, self.missing) for fact in given], self.show)
        head += "".join(f"{fact} -> " for fact in facts)
        gap = self.show(b if a == ZERO else ("-", b, a))
        statement = head + {"==": f"0 <= {gap} <= 0", "!=": f"{gap} <> 0"}.get(op, f"0 {op} {gap}")
        tactics = self.ladder(problem, goal)
        for left, tactic in zip(range(len(tactics), 0, -1), tactics, strict=True):
            until = share(deadline, 0.4) if left > 1 else deadline
            if self.attempt(statement, f"intros; {tactic}", until):
                return True
        return False

    @staticmethod
    def ladder(problem: Problem, goal: Node) -> list[str]:
        if "Integral" in operators(goal):
            efforts = (
                "i_fuel 100",
                "i_fuel 1000, i_prec 60, i_degree 13",
                "i_fuel 5000, i_prec 120, i_degree 20",
            )
            return [f"integral with ({effort})" for effort in efforts]
        used = [f"v_{n}" for n in sorted(names(goal))]
        tactics = ["interval", "lra"]
        if operators(goal) <= ALGEBRAIC:
            tactics.append("nra")
        if not used:
            return tactics + [f"interval with (i_prec {bits})" for bits in (100, 400, 2000)]
        split = ", ".join(f"i_bisect {v}" for v in used)
        for effort in ("i_depth 15", "i_depth 40", "i_depth 60, i_prec 100"):
            for method in ("i_autodiff", "i_taylor"):
                tactics.append(f"interval with ({split}, {method} {used[-1]}, {effort})")
        return tactics

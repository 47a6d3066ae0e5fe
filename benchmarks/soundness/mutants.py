"""Small changes to the kernel's source, each of which drops or weakens one side condition."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

GOAL_LISTS = ("defined", "smooth", "_in_order", "_between", "_continuous", "allowed")
GOAL_LISTS += ("holding", "well_defined", "_defined_inside")
GUARDS = ("shows", "is_integer", "is_smooth", "is_evident", "is_outside", "_has_value", "_vanishes")
GUARDS += ("_share_domain", "_is_known_to_converge", "is_total", "_cancel", "_is_constant")
WIDER = {"POSITIVE": "NONNEGATIVE", "NEGATIVE": "NONPOSITIVE"}
WIDER |= dict.fromkeys(("NONNEGATIVE", "NONPOSITIVE", "NONZERO", "NULL", "NO_SIGN"), "ANY_SIGN")
NARROWER = {"NONNEGATIVE": "POSITIVE", "NONPOSITIVE": "NEGATIVE"}
DEMANDS = ("goal", "Goal", "shows", "within", "Requirement", "require", "_in_order", "_between")
"""A set of signs among the arguments of these is asked for; in a bare `Fact` it is granted."""


class Mutant(NamedTuple):
    name: str
    """The function, the old code and the new. It holds no line number, so it outlasts edits."""
    function: str
    source: str


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", getattr(function, "attr", "")))


def _is_demanded(above: list[ast.AST]) -> bool:
    """Whether the signs at this place are a condition, and not something that is concluded."""
    if any(_called(node) in DEMANDS or isinstance(node, ast.Yield) for node in above):
        return True
    function = next((n.name for n in above if isinstance(n, ast.FunctionDef)), "")
    statement = next(node for node in reversed(above) if isinstance(node, ast.stmt))
    target = ast.unparse(statement.targets[0]) if isinstance(statement, ast.Assign) else ""
    in_conditions = function in ("allowed", "_undefined", "instance", "_no_pole")
    return in_conditions or target in ("domain", "needed", "length", "direction")


def _changes(node: ast.AST, above: list[ast.AST]) -> Iterator[tuple[str, str]]:
    """Each as a description, and the code to put in the place of the node."""
    called, text = _called(node), ast.unparse(node) if isinstance(node, ast.expr) else ""
    if isinstance(node, ast.Call):
        if called in ("require", "_require", "require_proofs"):
            yield f"drop require({ast.unparse(node.args[0])})", "None"
        elif called in ("require_one_meaning", "_tell_apart"):
            yield f"drop {text}", "None"
        elif called in ("goal", "Goal"):
            yield f"drop {text}", f"{text}._replace(signs=7)"
        elif called in GOAL_LISTS:
            yield f"drop {text}", "[]"
        elif called in GUARDS:
            yield f"assume {text}", "True"
    elif isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        for dropped in node.values:
            rest = [f"({ast.unparse(value)})" for value in node.values if value is not dropped]
            yield f"assume {ast.unparse(dropped)}", " and ".join(rest)
    elif isinstance(node, ast.Raise):
        yield f"drop {ast.unparse(node)}", "pass"
    elif isinstance(node, ast.Name) and node.id in WIDER:
        place = ast.unparse(next(n for n in reversed(above) if isinstance(n, ast.Call | ast.stmt)))
        granted = any(_called(parent) == "Fact" for parent in above)
        new = WIDER[node.id] if _is_demanded(above) else NARROWER.get(node.id) if granted else None
        if new:
            yield f"{node.id} to {new} in {place}", f"__import__('pacproofs').kernel.signs.{new}"


def _dropped_hypotheses(node: ast.AST, above: list[ast.AST]) -> Iterator[tuple[str, str]]:
    """The hypotheses of an axiom are terms. Each in turn is made the true proposition."""
    parent, text = above[-1], ast.unparse(node)
    statement = next(each for each in reversed(above) if isinstance(each, ast.stmt))
    is_given = ast.unparse(statement).startswith("given ") and text != "given"
    is_listed = is_given and isinstance(parent, ast.List) and not isinstance(node, ast.Starred)
    if is_given and isinstance(parent, ast.Starred | ast.AugAssign):
        yield f"drop {text}", "[]"
    elif is_listed or _is_conjunct(node, parent) or _called(node) == "_has_value":
        yield f"assume {text}", "node('true')"


def _is_conjunct(node: ast.AST, parent: ast.AST) -> bool:
    is_conjunction = ast.unparse(parent).startswith("node('and'")
    return is_conjunction and isinstance(parent, ast.Call) and node in parent.args[1:]


def _walk(node: ast.AST, above: list[ast.AST]) -> Iterator[tuple[ast.AST, list[ast.AST]]]:
    for child in ast.iter_child_nodes(node):
        yield child, [*above, node]
        yield from _walk(child, [*above, node])


def mutants(module: str, source: str) -> Iterator[Mutant]:
    lines = source.encode().splitlines(keepends=True)
    names: list[str] = []
    for node, above in _walk(ast.parse(source), []):
        functions = [each.name for each in above if isinstance(each, ast.FunctionDef)]
        if not functions or not isinstance(node, ast.expr | ast.stmt):
            continue
        changes = dict(_changes(node, above))
        if module == "axioms":
            changes.update(_dropped_hypotheses(node, above))
        for change, code in changes.items():
            before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
            last = node.end_lineno or node.lineno
            after = lines[last - 1][node.end_col_offset :] + b"".join(lines[last:])
            name = f"{module}.{functions[0]}: {change}"
            names.append(name)
            repeat = f" #{names.count(name)}" * (names.count(name) > 1)
            new = code if isinstance(node, ast.stmt) else f"({code})"
            yield Mutant(name + repeat, functions[0], before.decode() + new + after.decode())

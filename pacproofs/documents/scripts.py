"""What can be told of a Python file without running it. It imports nothing else of pacproofs."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_WRITES_A_STEP = {
    *("result", "given", "claim", "states", "define", "recurrence", "erratum"),
    *("le", "lt", "eq", "ge", "gt"),
}


class MainBlock(NamedTuple):
    """An `if __name__ == "__main__":` block, which an audit does not run."""

    line: int
    has_steps: bool


def derivation_syntax(path: Path) -> ast.Module | None:
    """The syntax of the file, if running it as a script would make a pacproofs `Paper`."""
    try:
        source = path.read_bytes()
        # UTF-16 has a zero byte beside each of these letters.
        letters = source.replace(b"\0", b"")
        if b"pacproofs" not in letters or b"Paper" not in letters:
            return None
        module = ast.parse(source)
    except OSError:
        return None
    except (SyntaxError, ValueError, RecursionError):
        # A derivation that is broken has to fail, and not drop out of the run.
        return ast.Module([], []) if re.search(rb"(?m)^\w+ = Paper\(", letters) else None
    nodes = list(_outside_functions(module))
    nodes += _reached(filter(_is_main_block, nodes), module)
    return module if _makes_paper(nodes, module) else None


def has_tests(module: ast.Module) -> bool:
    """A test module may make a `Paper` for its own purposes."""
    return any(
        isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name.lower().startswith("test")
        for node in module.body
    )


def main_blocks(path: Path) -> list[MainBlock]:
    """Those of a file that is valid Python."""
    module = ast.parse(path.read_bytes())
    papers = _paper_variables(module)
    blocks = []
    for block in _outside_functions(module):
        if isinstance(block, ast.If) and _is_main_block(block):
            nodes = _reached(block.body, module)
            has_steps = _makes_paper(nodes, module) or any(
                _writes_a_step(node, papers) for node in nodes if isinstance(node, ast.Call)
            )
            blocks.append(MainBlock(block.lineno, has_steps))
    return sorted(blocks)


def _is_main_block(node: ast.AST) -> bool:
    if not isinstance(node, ast.If):
        return False
    return any(
        isinstance(test, ast.Compare)
        and isinstance(test.ops[0], ast.Eq | ast.In)
        and all(word in ast.unparse(test) for word in ("__name__", "'__main__'"))
        for test in ast.walk(node.test)
    )


def _outside_functions(module: ast.Module) -> Iterator[ast.AST]:
    pending: list[ast.AST] = [module]
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, _FUNCTIONS):
            pending += ast.iter_child_nodes(node)


def _reached(code: Iterable[ast.AST], module: ast.Module) -> list[ast.AST]:
    """The nodes of the code, and of the file's functions and classes that it leads to by name."""
    defined = {n.name: n for n in module.body if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    nodes: list[ast.AST] = []
    pending = list(code)
    while pending:
        nodes.append(node := pending.pop())
        pending += ast.iter_child_nodes(node)
        if isinstance(node, ast.Name) and node.id in defined:
            pending.append(defined.pop(node.id))
    return nodes


def _makes_paper(nodes: Iterable[ast.AST], module: ast.Module) -> bool:
    makers = _paper_makers(module)
    callees = (node.func for node in nodes if isinstance(node, ast.Call))
    return any(_dotted(callee) in makers for callee in callees)


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _paper_makers(module: ast.Module) -> set[str]:
    return {maker for node in ast.walk(module) for maker in _names_for_paper(node)}


def _names_for_paper(node: ast.AST) -> list[str]:
    """What an import statement calls our `Paper`."""
    if isinstance(node, ast.Import):
        return [f"{a.asname or a.name}.Paper" for a in node.names if a.name == "pacproofs"]
    if isinstance(node, ast.ImportFrom) and str(node.module).partition(".")[0] == "pacproofs":
        return [a.asname or "Paper" for a in node.names if a.name in ("Paper", "*")]
    return []


def _paper_variables(module: ast.Module) -> set[str]:
    makers = _paper_makers(module)
    return {
        _dotted(node.targets[0])
        for node in module.body
        if isinstance(node, ast.Assign)
        and isinstance(node.value, ast.Call)
        and _dotted(node.value.func) in makers
    }


def _writes_a_step(call: ast.Call, papers: set[str]) -> bool:
    """Itself, or by handing a paper to a function that may be another file's."""
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    if isinstance(call.func, ast.Attribute) and call.func.attr in _WRITES_A_STEP:
        return bool(arguments)
    hands_over = any(isinstance(item, ast.Name) and item.id in papers for item in arguments)
    return hands_over and not hasattr(builtins, _dotted(call.func))

"""A formula as a tree of symbols, signs and brackets, before anything is known of its sorts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from pacproofs.notation.errors import NotationError, ambiguous, excerpt
from pacproofs.notation.latex import commands
from pacproofs.notation.latex.tokens import Token, source

ILL_FORMED = "ill-formed"
_KIND = attrgetter("kind")
_BETWEEN_OPERANDS = frozenset(
    ("relation", "sign", "times", "join", "punctuation", "connective", "gap")
)


@dataclass(slots=True, eq=False)
class FormulaNode:
    """One symbol, sign, command or pair of brackets, with its scripts.

    Besides the kinds in `commands.MEANINGS` there are: number; word, a name of several letters;
    prose; bracket; group, for braces that do not print; cases; matrix; integral; and error.
    """

    kind: str
    text: str
    tokens: Sequence[Token]
    """Of the whole formula. This node was made from those from `start` to before `end`."""
    start: int
    end: int
    inside: list[FormulaNode] = field(default_factory=list)
    arguments: tuple[FormulaNode, ...] = ()
    closer: str = ""
    below: FormulaNode | None = None
    above: FormulaNode | None = None
    fonts: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    """Primes, stars and daggers."""
    quoted: tuple[Token, ...] = ()
    """The text of prose, or the label on a relation sign."""
    error: NotationError | None = None

    @property
    def is_symbol(self) -> bool:
        return self.kind in ("letter", "word")

    @property
    def is_scripted(self) -> bool:
        return bool(self.below or self.above or self.marks)

    @property
    def is_grouping(self) -> bool:
        return self.kind == "bracket" and self.text in commands.GROUPING

    @property
    def ends_operand(self) -> bool:
        if self.kind == "command" and self.text in commands.OPERATORS:
            return False
        return self.kind not in _BETWEEN_OPERANDS and self.kind != "open"

    @property
    def begins_operand(self) -> bool:
        return self.kind not in _BETWEEN_OPERANDS and self.kind != "close" and self.text != "!"

    @property
    def column(self) -> int:
        return self.tokens[min(self.start, len(self.tokens) - 1)].offset + 1 if self.tokens else 1

    def bare(self) -> FormulaNode:
        return replace(self, below=None, above=None, marks=())

    def beside(self, kind: str, text: str, inside: Sequence[FormulaNode] = ()) -> FormulaNode:
        """A new node in the same place."""
        return FormulaNode(kind, text, self.tokens, self.start, self.end, list(inside))


Nodes = Sequence[FormulaNode]
_IN_MATH = r"\ensuremath"


def typed(nodes: Nodes) -> str:
    """The source of a run of nodes."""
    if not nodes:
        return ""
    tokens, start = nodes[0].tokens, nodes[0].start
    if start > 1 and (tokens[start - 2].text, tokens[start - 1].text) == (_IN_MATH, "{"):
        texts = [token.text for token in tokens[start : nodes[-1].end]]
        start -= texts.count("}") > texts.count("{")
    return source(token for token in tokens[start : nodes[-1].end] if token.text != _IN_MATH)


def quote(nodes: Nodes) -> str:
    return f"`{excerpt(typed(nodes))}`"


def refusal(nodes: Nodes, reason: str, cause: str = "unsupported", name: str = "") -> NotationError:
    return NotationError(f"{quote(nodes)} {reason}", nodes[0].column, cause, name)


def two_readings(nodes: Nodes, first: str, second: str, name: str = "") -> NotationError:
    return ambiguous(typed(nodes), first, second, nodes[0].column - 1, name)


def split(
    nodes: Nodes, parts: Callable[[FormulaNode], bool]
) -> tuple[list[list[FormulaNode]], list[FormulaNode]]:
    """The runs between the nodes that part them, and those nodes."""
    runs: list[list[FormulaNode]] = [[]]
    separators = []
    for node in nodes:
        if parts(node):
            separators.append(node)
            runs.append([])
        else:
            runs[-1].append(node)
    return runs, separators


def is_comma(node: FormulaNode) -> bool:
    return node.text == "," and node.kind == "punctuation"


def is_relation(node: FormulaNode) -> bool:
    return node.kind == "relation"


def is_separator(node: FormulaNode) -> bool:
    """As between the arguments of I(X; Y | Z)."""
    return node.kind in ("punctuation", "bar")


def listed(nodes: Nodes) -> list[list[FormulaNode]]:
    return split(nodes, is_comma)[0]


def has(nodes: Nodes, *kinds: str) -> bool:
    return not set(map(_KIND, nodes)).isdisjoint(kinds)


def only(nodes: Nodes, *kinds: str) -> FormulaNode | None:
    """The one node of the run, if it is of one of these kinds."""
    return nodes[0] if len(nodes) == 1 and nodes[0].kind in kinds else None


def is_dots(nodes: Nodes) -> bool:
    return only(nodes, "dots") is not None


def summands(nodes: Nodes) -> list[tuple[list[FormulaNode], list[FormulaNode]]]:
    """Each with the signs before it. A sign after a slash or a dot belongs to a factor."""
    if not has(nodes, "sign"):
        return [([], list(nodes))]
    found: list[tuple[list[FormulaNode], list[FormulaNode]]] = [([], [])]
    for node in nodes:
        signs, factors = found[-1]
        if (
            node.kind != "sign"
            or (factors and factors[-1].kind in ("times", "sign"))
            or (factors and factors[-1].kind == "command" and not factors[-1].ends_operand)
        ):
            factors.append(node)
        elif factors:
            found.append(([node], []))
        else:
            signs.append(node)
    return found


def children(node: FormulaNode) -> list[FormulaNode]:
    scripts = [script for script in (node.below, node.above) if script]
    return [*node.inside, *node.arguments, *scripts]


def descendants(nodes: Nodes) -> Iterator[FormulaNode]:
    """The nodes and all that they hold, in the order of the source."""
    stack = list(reversed(nodes))
    while stack:
        node = stack.pop()
        yield node
        if node.inside or node.arguments or node.below or node.above:
            stack += reversed(children(node))


def spelling(nodes: Nodes) -> str:
    """A text that two runs share exactly if they are the same tree."""
    return " ".join(map(_spelling, nodes))


def _spelling(node: FormulaNode) -> str:
    text = "@".join((node.text, *node.fonts, *node.marks))
    if node.kind in ("prose", "error"):
        text += f'"{typed([node])}"'
    if node.inside or node.closer:
        text += f"<{spelling(node.inside)}>{node.closer}"
    for sign, part in (*(("#", each) for each in node.arguments), ("_", node.below)):
        if part:
            text += f"{sign}<{spelling([part] if sign == '#' else part.inside)}>"
    return f"{text}^<{spelling(node.above.inside)}>" if node.above else text

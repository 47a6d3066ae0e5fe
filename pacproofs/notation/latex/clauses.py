"""The rows and columns of a display: where a chain goes on, and where another clause begins."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import fonts
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    descendants,
    has,
    is_comma,
    is_dots,
    quote,
)

_OPERATORS = ("relation", "sign", "times", "join")
_ROW_BREAKS = ("\\\\", r"\intertext")


@dataclass(eq=False)
class FormulaClause:
    """A run of mathematics that no word, connective or gap parts. It may hold commas."""

    nodes: list[FormulaNode] = field(default_factory=list)
    quantified: bool = False
    doubts: list[tuple[FormulaNode, FormulaGuess | NotationError]] = field(default_factory=list)
    """Each is about the side that holds its node, or the link that has it as its sign."""


def clauses(nodes: Nodes) -> list[FormulaClause | FormulaNode]:
    """The clauses, with the prose and the connectives between them."""
    layout = _Layout(_with_systems_opened(nodes))
    layout.run()
    return layout.found


def _with_systems_opened(nodes: Nodes) -> list[FormulaNode]:
    """A brace that is the value of nothing only gathers its rows."""
    result: list[FormulaNode] = []
    for node in nodes:
        before = _last_shown(result)
        if (
            node.kind == "cases"
            and not (before and before.kind in _OPERATORS)
            and _all_stated(node)
        ):
            row = node.beside("gap", "\\\\")
            result += [
                node.beside("punctuation", "."),
                row,
                *node.inside,
                replace(row, start=node.end),
            ]
        else:
            result.append(node)
    return result


def _all_stated(system: FormulaNode) -> bool:
    first = next(
        (n for n in system.inside if n.kind in ("relation", "prose") or n.text == "\\\\"), None
    )
    return first is not None and first.kind == "relation"


def _last_shown(nodes: Nodes) -> FormulaNode | None:
    return next((node for node in reversed(nodes) if node.kind != "gap"), None)


class _Layout:
    def __init__(self, nodes: list[FormulaNode]) -> None:
        self.nodes, self.at = nodes, 0
        self.found: list[FormulaClause | FormulaNode] = []
        self.current: FormulaClause | None = None
        self.main: FormulaClause | None = None
        """The chain that a row which begins with a sign goes on with."""
        self.remark: FormulaClause | None = None
        """The latest clause that began beside the mathematics of its row."""
        self.gaps: list[str] = []
        self.signs_in_row = 0
        self.column = 0
        self.is_aligned = False
        """Whether a sign of this row has stood at an ampersand."""

    def run(self) -> None:
        while self.at < len(self.nodes):
            node = self.nodes[self.at]
            if node.kind == "gap":
                self._gap(node)
            else:
                self._take(node)
                self.gaps = []
            self.at += 1

    def _gap(self, node: FormulaNode) -> None:
        self.gaps.append(node.text)
        self.column += node.text == "&"
        if node.text in _ROW_BREAKS:
            self.signs_in_row, self.column, self.is_aligned = 0, 0, False

    @property
    def _begins_row(self) -> bool:
        return any(gap in _ROW_BREAKS for gap in self.gaps)

    @property
    def _is_wide(self) -> bool:
        """The first ampersand of a row leaves no space."""
        return self.column > 1 if self.gaps == ["&"] else bool(self.gaps)

    def _next(self) -> FormulaNode | None:
        return self.nodes[self.at + 1] if self.at + 1 < len(self.nodes) else None

    def _relation_ahead(self) -> bool:
        """Whether one follows in this row, before any word or connective."""
        for place in range(self.at + 1, len(self.nodes)):
            node = self.nodes[place]
            if node.kind == "relation":
                return True
            if node.text in _ROW_BREAKS or node.kind in ("prose", "connective"):
                break
        return False

    def _take(self, node: FormulaNode) -> None:
        if node.kind == "prose" and self._is_name(node):
            self._operand(node)
        elif node.kind in ("prose", "connective") or self._is_stop(node):
            self._close(node)
        elif self._is_remark(node):
            self._close(node.beside("connective", "gap"))
            self.nodes[self.at + 1 : self.at + 1] = [*node.inside, node.beside("punctuation", ".")]
        elif node.kind in _OPERATORS:
            self._operator(node)
        else:
            self._operand(node)

    def _close(self, node: FormulaNode) -> None:
        self.current = None
        self.found.append(node)

    def _open(self, node: FormulaNode) -> FormulaClause:
        before = self.found[-1] if self.found else None
        if isinstance(before, FormulaClause):
            self.found.append(node.beside("connective", "gap"))
        quantified = isinstance(before, FormulaNode) and before.text in ("forall", "exists")
        self.current = FormulaClause([node], quantified)
        self.found.append(self.current)
        if before is not None and not self._begins_row and not self._follows_implication(before):
            self.remark = self.current
        return self.current

    @staticmethod
    def _follows_implication(before: FormulaClause | FormulaNode) -> bool:
        return isinstance(before, FormulaNode) and before.text in ("implies", "iff", "impliedby")

    def _is_stop(self, node: FormulaNode) -> bool:
        """A comma stays within a list. So does the colon of f : A -> B."""
        if node.kind != "punctuation":
            return False
        after = self._next()
        if self.current is None or after is None:
            return True
        if node.text == ":":
            rest = [each for each in self.nodes[self.at :] if each.kind == "relation"]
            is_map = bool(rest) and rest[0].text in ("to", "mapsto")
            if is_map and not has(self.current.nodes, "relation"):
                return False
        if after.kind in ("gap", "prose", "connective") or (
            node.text == "." and after.kind == "punctuation"
        ):
            return True
        # The point of 0.\overline{3} and the colon of a ratio part nothing.
        return not is_comma(node) and self._relation_ahead() and self._ends_clause(node)

    def _ends_clause(self, mark: FormulaNode) -> bool:
        assert self.current is not None
        is_complete = self.current.quantified or has(self.current.nodes, "relation")
        is_spaced = mark.end < len(mark.tokens) and mark.tokens[mark.end].text in (
            " ",
            "\\ ",
            r"\;",
        )
        return is_complete and (mark.text != "." or is_spaced)

    def _is_name(self, prose: FormulaNode) -> bool:
        """Words are a name where an operand is needed."""
        before = self.current.nodes[-1] if self.current else None
        if before and before.kind in _OPERATORS:
            return True
        after = self._next()
        if after and after.text == "&" and self.at + 2 < len(self.nodes):
            after = self.nodes[self.at + 2]
        words = fonts.words_of(prose)
        if (words and words[-1] in fonts.JOINING_WORDS) or (
            before and self._is_wide and not self._begins_row
        ):
            return False
        return prose.is_scripted or (after is not None and after.kind in _OPERATORS)

    def _is_remark(self, node: FormulaNode) -> bool:
        """A bracket that stands apart and holds words or a condition."""
        before = self.current.nodes[-1] if self.current else None
        if not node.is_grouping or node.is_scripted or (before and not before.ends_operand):
            return False
        if node.text == r"\{" or not (self._is_wide or before is None):
            return has(node.inside, "connective") and node.text == "(" and not _is_applied(before)
        after = self._next()
        if after and after.kind in _OPERATORS:
            return False
        words = any(each.kind == "prose" for each in descendants(node.inside))
        return has(node.inside, "relation", "connective") or (words and self._is_wide)

    def _operand(self, node: FormulaNode) -> None:
        if self.current is None:
            self._open(node)
            return
        before = self.current.nodes[-1]
        if not (self.gaps and before.ends_operand and node.begins_operand):
            self.current.nodes.append(node)
            return
        is_stated = has(self.current.nodes, "relation")
        if (
            self.current.quantified
            or (is_dots(self.current.nodes) and self._begins_row)
            or (is_stated and self._relation_ahead())
            or (is_stated and self._is_wide and self._is_label(node))
        ):
            self._open(node)
        else:
            if self._is_wide:
                guess = FormulaGuess(
                    f"{quote([node])} is taken as a factor of what stands before the gap"
                )
                self.current.doubts.append((node, guess))
            self.current.nodes.append(node)

    def _is_label(self, node: FormulaNode) -> bool:
        """As (a), a word or a row of dots, standing alone at the end of a row."""
        after = self._next()
        if after and after.text not in _ROW_BREAKS and after.kind != "punctuation":
            return False
        is_short = node.is_grouping and len(node.inside) <= 3 and not has(node.inside, "sign")
        return node.kind in ("word", "dots") or (is_short and not self._begins_row)

    def _operator(self, node: FormulaNode) -> None:
        clause = self._continued(node)
        if clause is None:
            clause = self._open(node)
        elif self._begins_row and clause.nodes[-1].text == node.text:
            self._repeated(clause, node)
        else:
            clause.nodes.append(node)
        self.current = clause
        if node.kind == "relation":
            self._note_relation(clause, node)

    def _repeated(self, clause: FormulaClause, node: FormulaNode) -> None:
        """A sign that ends a row may be printed again at the start of the next."""
        clause.nodes[-1] = node
        if node.text == "-":
            message = "this minus is ambiguous: it may be the one above or a second one"
            clause.doubts.append((node, NotationError(message, node.column, "ambiguous")))

    def _note_relation(self, clause: FormulaClause, node: FormulaNode) -> None:
        if r"\intertext" in self.gaps:
            guess = FormulaGuess("after the words, the chain is taken to go on from the row above")
            clause.doubts.append((node, guess))
        after = self._next()
        at_ampersand = "&" in self.gaps or (after is not None and after.text == "&")
        if (
            not self.is_aligned
            and not clause.quantified
            and (at_ampersand or not self.signs_in_row)
        ):
            self.main, self.is_aligned = clause, at_ampersand
        self.signs_in_row += not clause.quantified

    def _continued(self, node: FormulaNode) -> FormulaClause | None:
        """The clause that an operator belongs to, or None if it begins a new one."""
        if not self._begins_row:
            return self.current if not self._begins_column(node) else None
        is_aside = self.main is not None and self.current is self.remark
        if self.current and not has(self.current.nodes, "relation") and not is_aside:
            return (
                self.current
                if self.current.nodes[-1].kind != "dots" or not self.main
                else self.main
            )
        if node.text != "-" or not self._relation_ahead() or self.main is None:
            return self.main or self.current
        if self.current is None:
            return None
        if self.gaps[-1] in _ROW_BREAKS and self.main.nodes[-1].ends_operand:
            message = "this minus is ambiguous: it may go on from the line above or begin anew"
            error = NotationError(message, node.column, "ambiguous")
            self.main.doubts.append((node, error))
        return self.main

    def _begins_column(self, node: FormulaNode) -> bool:
        if not (self.signs_in_row and self.current and self.current.nodes[-1].ends_operand):
            return False
        if node.kind == "relation":
            return self.gaps.count("&") > 1
        return node.text == "-" and self._is_wide and self._relation_ahead()


def _is_applied(before: FormulaNode | None) -> bool:
    if before is None:
        return False
    is_indicator = before.text in ("1", "I") and bool(before.fonts)
    return before.kind == "word" or before.text == "P" or is_indicator

"""Cut a formula into chains of relations, and the words that stand between them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pacproofs.notation.latex.tokens import Kind, Token, source
from pacproofs.tex import vocabulary
from pacproofs.tex.symbols import letters
from pacproofs.tex.tree import Group, Node, Prose, pair_bars, parse, spell
from pacproofs.tex.walker import Math, Word, walk

_GAPS = ("&", r"\quad", r"\\")
_PUNCTUATION = (",", ";", ".", ":")
_CONTINUING = ("+", "-", "/", r"\cdot", r"\times", r"\pm")
_SHORT_WORDS = {"if", "for", "and", "or", "where", "when", "whenever", "with", "s.t.", "so", "then"}


@dataclass(eq=False)
class Row:
    """A row of a display that has a sign, with the rows that only continue it."""

    first: Row | None = None
    """That of the same display, unless this is it."""
    is_last: bool = True

    def shares_display(self, other: Row) -> bool:
        return (self.first or self) is (other.first or other)


@dataclass(eq=False)
class Chain:
    """Sides with signs between them. A formula that holds no sign is a chain with one side."""

    sides: list[list[Node]] = field(default_factory=lambda: [[]])
    signs: list[Token] = field(default_factory=list)
    display: bool = False
    is_trailing: bool = False
    """Whether it follows something else on its row of a display."""
    labels: list[str] = field(default_factory=list)
    unclear: dict[int, str] = field(default_factory=dict)
    """Why the layout leaves it open what the side with this index is."""
    rows: dict[int, Row] = field(default_factory=dict)
    """Where the sign with this index stands, in a display."""
    beside: Row | None = None
    """The row of a display that it is a remark on."""

    def link(self, index: int) -> Chain:
        return Chain(self.sides[index : index + 2], self.signs[index : index + 1], self.display)

    def letters(self) -> set[str]:
        return set().union(*map(letters, self.sides))

    def text(self) -> str:
        rest = zip(self.signs, self.sides[1:], strict=True)
        return " ".join(
            [spell(self.sides[0]), *(f"{sign.text} {spell(side)}" for sign, side in rest)]
        ).strip()


Item = Word | Chain


def read_layout(math: Math) -> list[Item]:
    nodes = list(_rows(parse(math.tokens)))
    layout = _Layout(math.display)
    for index, node in enumerate(nodes):
        layout.add(node, nodes, index)
    layout.end_row()
    for item in layout.items:
        if isinstance(item, Chain):
            item.sides = [pair_bars(side) for side in item.sides]
    return layout.items + [Word(".")] * layout.ends_sentence


def _rows(nodes: Sequence[Node]) -> Iterator[Node]:
    """The contents of the environments that only arrange. After a brace they are cases."""
    for index, node in enumerate(nodes):
        if (
            isinstance(node, Group)
            and not (index and nodes[index - 1].text == r"\{")
            and node.opener.kind is Kind.BEGIN
            and node.opener.text in vocabulary.LAYOUTS
        ):
            yield from _rows(node.nodes)
        else:
            yield node


def _words(prose: Prose) -> Iterator[Item]:
    for event in walk(prose.tokens):
        if isinstance(event, Math):
            yield from (item for item in read_layout(event) if item != Word("."))
        elif isinstance(event, Word) and event.text not in ".?!":
            yield event


class _Layout:
    def __init__(self, display: bool) -> None:
        self.items: list[Item] = []
        self.ends_sentence = False
        self._display = display
        self._open: Chain | None = None
        """The chain whose last side is being read."""
        self._main: Chain | None = None
        """The chain that a row continues if it starts with a sign."""
        self._gap: list[str] = []
        """The gaps since the last thing that was typeset."""
        self._row_is_empty = True
        self._row_has_words = False
        self._column = 0
        self._has_columns = False
        self._labels: list[str] = []
        self._row: Row | None = None
        self._row_has_sign = False

    def add(self, node: Node, nodes: Sequence[Node], index: int) -> None:
        text = node.text
        following = nodes[index + 1].text if index + 1 < len(nodes) else ""
        if text in _GAPS:
            self._gap.append(text)
            self._column += text == "&"
            if text == r"\\":
                self.end_row()
        elif isinstance(node, Prose) and node.command.text == r"\intertext":
            self.end_row()
            self._interrupt(*_words(node))
        elif isinstance(node, Prose) and node.command.text == r"\label":
            (self._main.labels if self._main else self._labels).append(source(node.tokens))
        elif isinstance(node, Prose) and node.command.text in (r"\tag", r"\footnote"):
            self._append(Word("("), Word("for"), *_words(node), Word(")"))
        elif isinstance(node, Prose) and self._is_words(node, following):
            self._open_remark()
            self._interrupt(*_words(node))
            self.ends_sentence |= source(node.tokens).endswith(".") and len(node.tokens) < 3
        elif text in vocabulary.CONNECTIVES:
            self._interrupt(*map(Word, vocabulary.CONNECTIVES[text].split()))
        elif text in _PUNCTUATION and not _is_in_number(nodes, index):
            self._interrupt(*[Word(text)] * (text != "."))
            self.ends_sentence = text == "."
        elif isinstance(node, Token) and text in vocabulary.RELATIONS:
            self._sign(node)
        elif self._is_remark(node, nodes, index):
            self._interrupt(Word("("), *_remark(node), Word(")"))
        else:
            self._operand(node, nodes, index)

    def end_row(self) -> None:
        self.items += [Word(")")] * self._row_has_words
        self._row_is_empty, self._row_has_words, self._column = True, False, 0
        self._row_has_sign = False

    def _append(self, *items: Item) -> None:
        for item in items:
            if isinstance(item, Chain) and not self._row_is_empty:
                item.beside = self._row
        self.items += items

    def _place(self, chain: Chain) -> None:
        """Note the row of the next sign of the chain."""
        if self._row is None:
            self._row = Row()
        elif not (self._row_has_sign or chain.is_trailing):
            self._row.is_last = False
            self._row = Row(self._row.first or self._row)
        self._row_has_sign = True
        chain.rows[len(chain.signs)] = self._row

    def _open_remark(self) -> None:
        """Words after a formula are about their own row, as if they stood in brackets."""
        if not (self._row_is_empty or self._row_has_words):
            self.items.append(Word("("))
            self._row_has_words = True

    def _interrupt(self, *items: Item) -> None:
        self._append(*items)
        self._open = None

    def _awaits_operand(self) -> bool:
        if self._open is None:
            return False
        side = self._open.sides[-1]
        return not side or side[-1].text in vocabulary.OPERATORS

    def _is_words(self, prose: Prose, following: str) -> bool:
        """Words, as against a name such as err."""
        text = "".join(token.text for token in prose.tokens)
        if prose.command.text not in (r"\text", r"\textbf") or not text.strip(" .,;"):
            return True
        if self._awaits_operand():
            return False
        if text.strip().lower() in _SHORT_WORDS or text.strip()[0] in "([" or "$" in text:
            return True
        if self._open is None or self._gap:
            return following not in (*vocabulary.RELATIONS, "(", "[", "_", "^", "&") or (
                following == "&" and not self._row_is_empty
            )
        return " " in text

    def _is_remark(self, node: Node, nodes: Sequence[Node], index: int) -> bool:
        """A bracket that stands apart at the end of a row, such as (Jensen) or (x > 0)."""
        if not isinstance(node, Group) or node.text not in "([" or self._awaits_operand():
            return False
        inside = {part.text for part in node.nodes}
        is_last = all(
            later.text in (*_GAPS, ",", ".", r"\text") for later in _row(nodes, index + 1)
        )
        after_relation = self._open is None or bool(self._open.signs)
        apart = bool(self._gap) and not self._row_is_empty
        wordy = inside == {r"\text"} or not inside.isdisjoint(vocabulary.RELATIONS)
        is_argument = not self._gap and self._open is not None
        return is_last and after_relation and (apart or wordy) and not is_argument

    def _start(self) -> Chain:
        chain = self._open = Chain(display=self._display, labels=self._labels)
        chain.is_trailing = self._display and not self._row_is_empty
        self._labels = []
        self._append(chain)
        if self._row_is_empty or not (self._column or self._row_has_words):
            self._main = chain
        return chain

    def _sign(self, sign: Token) -> None:
        chain = self._open
        if self._row_is_empty and self._main and not (chain and not chain.signs):
            chain = self._main
            if self._has_columns and self._column > 1:
                chain = self._start()
        elif chain is None or (chain.signs and "&" in self._gap and self._has_columns):
            chain = self._start()
        self._has_columns |= self._column > 1 and chain is not self._main and self._gap == ["&"]
        if self._display:
            self._place(chain)
        chain.signs.append(sign)
        chain.sides.append([])
        self._typeset(chain)

    def _operand(self, node: Node, nodes: Sequence[Node], index: int) -> None:
        chain = self._open
        if self._row_is_empty and node.text in _CONTINUING and not self._awaits_operand():
            chain = self._continued(node, nodes, index)
        elif chain and self._gap and not self._awaits_operand():
            ahead = [later.text for later in _row(nodes, index)]
            has_sign = not vocabulary.RELATIONS.isdisjoint(ahead)
            if node.text in _CONTINUING and not (node.text == "-" and has_sign and chain.signs):
                pass
            elif (has_sign and chain.signs) or (self._gap[-2:] == ["&", "&"] and chain.signs):
                chain = None
            elif chain.signs or r"\\" in self._gap:
                chain.unclear[len(chain.signs)] = _unclear(node, r"put \cdot or a comma before it")
        chain = chain or self._start()
        chain.sides[-1].append(node)
        self._typeset(chain)

    def _continued(self, node: Node, nodes: Sequence[Node], index: int) -> Chain | None:
        """A row that starts with a minus and has a sign of its own may be a new statement."""
        ahead = [later.text for later in _row(nodes, index)]
        chain = self._main
        if chain is None or node.text != "-" or vocabulary.RELATIONS.isdisjoint(ahead):
            return chain
        if not chain.signs:
            return chain
        if self._open is None or self._gap[-1] == r"\\":
            return None
        chain.unclear[len(chain.signs)] = _unclear(node, "end the row before it with a comma")
        return chain

    def _typeset(self, chain: Chain) -> None:
        self._open, self._gap, self._row_is_empty, self.ends_sentence = chain, [], False, False


def _unclear(node: Node, fix: str) -> str:
    return f"what starts at {spell([node])[:20]} may continue this side or stand alone; {fix}"


def _row(nodes: Sequence[Node], start: int) -> Iterator[Node]:
    for index in range(start, len(nodes)):
        if nodes[index].text == r"\\":
            return
        yield nodes[index]


def _is_in_number(nodes: Sequence[Node], index: int) -> bool:
    """The point of 0.5, a comma as in 10,000 (which the grammar decides on), or part of `...`."""
    before = nodes[index - 1].text if index else ""
    after = "".join(node.text[0] for node in nodes[index + 1 : index + 4])
    if nodes[index].text == ".":
        return after[:1].isdigit() or "." in (before, after[:1])
    return nodes[index].text == "," and before.isdigit() and after[:1].isdigit() and (
        len(after) == 3 and after.isdigit()
    )  # fmt: skip


def _remark(node: Node) -> Iterator[Item]:
    assert isinstance(node, Group)
    layout = _Layout(display=False)
    for index, part in enumerate(node.nodes):
        layout.add(part, node.nodes, index)
    yield from [Word("for"), *layout.items]

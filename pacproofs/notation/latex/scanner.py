"""From tokens to nodes, without spacing, sizes and other decoration."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from pacproofs.notation import limits
from pacproofs.notation.errors import excerpt
from pacproofs.notation.latex import commands, fonts
from pacproofs.notation.latex.cursor import Cursor
from pacproofs.notation.latex.nesting import nested, without_gaps
from pacproofs.notation.latex.nodes import FormulaNode, only, spelling
from pacproofs.notation.latex.tokens import Kind, Token, source

_DIGITS = frozenset("0123456789")
_NUMBER = re.compile(r"[1-9][0-9]{0,2}(?:(?:\\,|\{,\})[0-9]{3})+(?![0-9])|[0-9]*\.?[0-9]+")
_IN_NUMBER = _DIGITS | {".", r"\,", "{", ",", "}"}
_LENGTH = re.compile(r" *[-+]? *[0-9.]+ *(?:pt|em|ex|mu|mm|cm|in)")
_DEFINING = re.compile(r"(?:\W|\\[a-z]+)*(?:def[a-z]*|\\Delta|\\triangle[a-z]*)\W*", re.IGNORECASE)
"""A label that says more, such as "Def. 2" or "by definition", gives a reason."""
_IN_ANOTHER_SENSE = re.compile(r"(?<![(A-Za-z\\])(?:[dDLpP]|law|dist)(?![)A-Za-z])|!")
_DOUBLED = {":=": ":=", "=:": "=:", "<=": "<=", ">=": ">=", "==": "=", "<<": "ll", ">>": "gg"}
_DOUBLED_WITH_SPACE = (":=", "=:")
_BARE_FUNCTION = re.compile(r"(ln|log|exp|min|max|sin|cos)(?= ?(?:[(_]|\\[{]|\\left))")
"""As it is typed by one who forgets the backslash."""


@dataclass
class Scan:
    nodes: list[FormulaNode] = field(default_factory=list)
    asides: list[FormulaNode] = field(default_factory=list)
    r"""What stands beside the mathematics: labels, tags, comments, \intertext and braces."""
    undefined: list[FormulaNode] = field(default_factory=list)
    """Commands that were given their usual meaning."""


def scan(tokens: Sequence[Token]) -> Scan:
    if len(tokens) > limits.LENGTH:
        raise limits.too_large("characters in a formula", limits.LENGTH)
    scanner = _Scanner(tokens, 0, len(tokens))
    scanner.result.nodes = scanner.run()
    return scanner.result


def unquoted(nodes: Sequence[FormulaNode]) -> list[FormulaNode]:
    r"""With the mathematics in \text{if $x > 0$} taken out of its prose."""
    result: list[FormulaNode] = []
    for node in nodes:
        if node.kind != "prose" or all(token.text != "$" for token in node.quoted):
            result.append(node)
            continue
        dollars = [at for at, token in enumerate(node.quoted) if token.text == "$"]
        for turn, (start, end) in enumerate(zip([-1, *dollars], [*dollars, None], strict=True)):
            part = node.quoted[start + 1 : end]
            if turn % 2:
                result += scan(part).nodes
            elif source(part):
                result.append(replace(node, tokens=part, start=0, end=len(part), quoted=part))
    return result


class _Scanner(Cursor):
    def __init__(self, tokens: Sequence[Token], start: int, end: int) -> None:
        super().__init__(tokens, start, end)
        self.result = Scan()
        self.depth = 0
        self.fences: list[FormulaNode | None] = []
        r"""For each \left that is open: its bar or blank, or None if it has a bracket."""

    def run(self, closer: str = "") -> list[FormulaNode]:
        """The nodes up to the closing brace or the end of an environment, which is not taken."""
        self.depth += 1
        if self.depth > limits.NESTING:
            raise limits.too_deep(self.tokens[self.at - 1].offset + 1)
        nodes: list[FormulaNode] = []
        while self.at < self.end:
            token = self.tokens[self.at]
            if token.text == closer and (closer == "}" or token.kind is Kind.END):
                break
            if token.text == " ":
                self.at += 1
            elif token.text in commands.SWITCHES:
                self.at += 1
                rest = self._node("group", "{", self.at - 1, self.run(closer))
                nodes.append(fonts.in_font(rest, commands.SWITCHES[token.text]))
            else:
                self._step(nodes)
        self.depth -= 1
        return nested(nodes)

    def _step(self, nodes: list[FormulaNode]) -> None:
        start, token = self.at, self.tokens[self.at]
        text = token.text
        self.at += 1
        if token.kind in _BY_KIND:
            _BY_KIND[token.kind](self, nodes, start)
        elif text in commands.INVISIBLE:
            pass
        elif text in _BY_TEXT:
            _BY_TEXT[text](self, nodes, start)
        elif text in "lemsc" and (name := self._bare_function(start)):
            self.at = start + len(name)
            nodes.append(self._node("command", f"\\{name}", start))
            self.result.undefined.append(self._node("command", name, start))
        elif meaning := commands.MEANINGS.get(text):
            nodes.append(FormulaNode(*meaning, self.tokens, start, self.at))
        else:
            self._command(nodes, start)

    def _bare_function(self, start: int) -> str:
        before = self.tokens[start - 1] if start else None
        if before and (before.text.isalpha() or before.text in ("_", "^")):
            return ""
        ahead = "".join(token.text for token in self.tokens[start : min(start + 5, self.end)])
        found = _BARE_FUNCTION.match(ahead)
        return found[0] if found else ""

    def _argument(self, more: bool = False) -> FormulaNode:
        """A macro's argument or a script, as a group. `more` says that another one follows."""
        text, start = self._skip_space(), self.at
        if text == "{":
            self.at += 1
            group = self._braced(start)
            group.inside = without_gaps(group.inside)
            return group
        nodes: list[FormulaNode] = []
        if text in _DIGITS:
            self.at += 1
            nodes = [self._digit(start, more)]
        elif text in ("", "}", "^", "_"):
            nodes = [self._error(start, "expected an argument in braces here")]
        self.depth += 1
        if self.depth > limits.NESTING:
            raise limits.too_deep(self.tokens[start - 1].offset + 1)
        while not nodes and self.at < self.end and self._peek() != "}":
            self._step(nodes)
        self.depth -= 1
        return self._node("group", "{", start, nested(nodes))

    def _digit(self, start: int, more: bool) -> FormulaNode:
        digit = self.tokens[start].text
        goes_on = self._peek() in _DIGITS or (self._peek() == "." and self._peek(1) in _DIGITS)
        if goes_on and not more:
            message = f"LaTeX takes only the {digit} of this number: put it in braces"
            return self._error(start, message, "ambiguous")
        return self._node("number", digit, start)

    def _braced(self, start: int) -> FormulaNode:
        inside = self.run("}")
        if not self._skip("}"):
            inside.insert(0, self._error(start, "this `{` is never closed"))
        return self._node("group", "{", start, inside)

    def _group(self, nodes: list[FormulaNode], start: int) -> None:
        if self._peek(1) == "}" and self._peek() in (*commands.FONTS, *commands.ACCENTS):
            # A macro that stands for a font takes its argument from after the brace.
            self.at += 2
            self._font(nodes, start + 1)
            return
        group = self._braced(start)
        before = nodes[-1] if nodes else None
        if before and before.kind == "command" and before.text not in commands.KNOWN:
            before.arguments, before.end = (*before.arguments, group), group.end
        elif group.inside:
            nodes.append(group)
        elif self._skip_space() in ("^", "_") and r"\top" not in (self._peek(1), self._peek(2)):
            nodes.append(self._error(start, "this script stands on nothing", "unsupported"))

    def _stray_brace(self, nodes: list[FormulaNode], start: int) -> None:
        nodes.append(self._error(start, "this `}` closes no bracket of its kind"))

    def _number(self, nodes: list[FormulaNode], start: int) -> None:
        end = start
        while end < self.end and self.tokens[end].text in _IN_NUMBER:
            end += 1
        text = "".join(token.text for token in self.tokens[start:end])
        if found := _NUMBER.match(text):
            self.at = start + len(found[0].replace(r"\,", ","))
            nodes.append(self._node("number", re.sub(r"[^0-9.]", "", found[0]), start))
        elif text.startswith(".."):
            self.at = start + len(text) - len(text.lstrip("."))
            nodes.append(self._node("dots", "dots", start))
        else:
            nodes.append(self._node("punctuation", ".", start))

    def _sign(self, nodes: list[FormulaNode], start: int) -> None:
        first = self.tokens[start].text
        after = self.at
        while after < self.end and self.tokens[after].text in (" ", r"\!"):
            after += 1
        pair = first + (self.tokens[after].text if after < self.end else "")
        if pair in _DOUBLED and (after == self.at or pair in _DOUBLED_WITH_SPACE):
            self.at = after + 1
            nodes.append(self._node("relation", _DOUBLED[pair], start))
        elif first == "=" and nodes and nodes[-1].text == ":":
            nodes[-1] = self._node("relation", ":=", nodes[-1].start)
        else:
            nodes.append(self._node(*commands.MEANINGS[first], start))

    def _not(self, nodes: list[FormulaNode], start: int) -> None:
        sign = only(self._argument().inside, "relation")
        text = commands.NEGATED.get(sign.text, f"not {sign.text}") if sign else "not"
        nodes.append(self._node("relation", text, start))

    def _script(self, nodes: list[FormulaNode], start: int) -> None:
        sign = self.tokens[start].text
        if nodes and nodes[-1].kind == "group" and (inner := only(nodes[-1].inside, "relation")):
            nodes[-1] = inner
        if nodes and nodes[-1].kind == "relation" and sign in "_^":
            nodes[-1] = self._scripted_sign(nodes[-1], sign)
            return
        if sign == "^" and [self._peek(ahead) for ahead in range(3)] == ["{", "'", "}"]:
            sign, self.at = "'", self.at + 3
        script = self._argument() if sign in "_^" else None
        if not nodes or nodes[-1].kind == "gap":
            nodes.append(self._error(start, "this script stands on nothing", "unsupported"))
            return
        base = nodes[-1]
        base.end = self.at
        if script is None:
            base.marks += ("prime",)
            return
        while sign == "^" and script.inside and _is_mark(script.inside[0]):
            base.marks += (commands.MARKS[script.inside.pop(0).text],)
        if script.inside and (base.below if sign == "_" else base.above):
            nodes.append(self._error(start, "a second script needs brackets"))
        elif script.inside and sign == "_":
            base.below = script
        elif script.inside:
            base.above = script

    def _scripted_sign(self, sign: FormulaNode, position: str) -> FormulaNode:
        """Words or a reference give a reason. Any other script makes it another relation."""
        label = self._raw()
        sign = replace(sign, end=self.at)
        if any(token.text in (*commands.TEXT, *commands.REFERENCES, "(") for token in label):
            return _labelled(sign, label)
        return replace(sign, text=f"{sign.text}{position}{excerpt(source(label))}")

    def _row_break(self, nodes: list[FormulaNode], start: int) -> None:
        self.at += self._peek() == "*"
        ahead = "".join(token.text for token in self.tokens[self.at + 1 : self.at + 12])
        if _LENGTH.match(ahead) or ahead.lstrip("-.0123456789").startswith(
            (r"\jot", r"\baselines")
        ):
            self._skip_option()
        nodes.append(self._node("gap", "\\\\", start))

    def _fence(self, nodes: list[FormulaNode], start: int) -> None:
        kind = "open" if self.tokens[start].text in commands.LEFT else "close"
        text = self._skip_space()
        meaning = commands.MEANINGS.get(text, ("", ""))
        is_sized = "left" not in self.tokens[start].text and "right" not in self.tokens[start].text
        if text in ("<", ">"):
            meaning = "bar", "⟨" if text == "<" else "⟩"
        fence = None
        if text == "." or (meaning[0] == "bar" and not is_sized and meaning[1] != r"\mid"):
            self.at += 1
            fence = self._node(kind, meaning[1] or ".", start)
            nodes += [] if text == "." else [fence]
        if kind == "open" and not is_sized:
            self.fences.append(fence)
        elif not is_sized and self.fences:
            _free_from_blank(self.fences.pop(), fence)

    def _decoration(self, nodes: list[FormulaNode], start: int) -> None:
        self.at += self._peek() == "*"
        self._skip_option()
        for _ in range(commands.HIDDEN_ARGUMENTS.get(self.tokens[start].text, 0)):
            self._raw()

    def _space(self, nodes: list[FormulaNode], start: int) -> None:
        self.at += self._peek() == "*"
        if self.tokens[start].text == r"\hspace":
            if not source(self._raw()).startswith("-"):
                nodes.append(self._node("gap", r"\quad", start))
        elif length := _LENGTH.match("".join(t.text for t in self.tokens[self.at : self.at + 12])):
            self.at += length.end()
        elif self._peek(self._peek() == "-").endswith("skip"):
            self.at += 1 + (self._peek() == "-")

    def _stacked(self, nodes: list[FormulaNode], start: int) -> None:
        command = self.tokens[start].text
        first = self.at
        label = self._raw()
        base = self._argument()
        if sign := only(base.inside, "relation", "connective"):
            nodes.append(_labelled(replace(sign, start=start, end=self.at), label))
            return
        operator = only(base.inside, "command", "letter", "word")
        if operator and command == r"\underset" and not operator.below:
            below = _Scanner(self.tokens, first, self.end)._argument()
            nodes.append(replace(operator, below=below, start=start, end=self.at))
        else:
            message = f"`{command}` is read only as a label on a relation sign"
            nodes.append(self._error(start, message, "unsupported"))

    def _stacked_on(self, nodes: list[FormulaNode], start: int) -> None:
        self._skip_option()
        sign, label = only(self._argument().inside, "relation"), self._raw()
        if sign:
            nodes.append(_labelled(replace(sign, start=start, end=self.at), label))
        else:
            nodes.append(self._error(start, "only a relation sign is read here", "unsupported"))

    def _labelled_sign(self, nodes: list[FormulaNode], start: int) -> None:
        self._skip_option()
        label = self._raw()
        sign = self._node("relation", commands.LABELLED_SIGNS[self.tokens[start].text], start)
        nodes.append(_labelled(sign, label))

    def _brace(self, nodes: list[FormulaNode], start: int) -> None:
        self._skip_option()
        body = self._argument()
        if self._skip("_") or self._skip("^"):
            label = self._argument()
            self.result.asides.append(replace(label, kind="brace", arguments=(body,)))
        nodes.append(replace(body, start=start, end=self.at))

    def _with_arguments(self, nodes: list[FormulaNode], start: int) -> None:
        text, arity = commands.ARITIES[self.tokens[start].text]
        arguments = tuple(self._argument(more=place + 1 < arity) for place in range(arity))
        nodes.append(replace(self._node("command", text, start), arguments=arguments))

    def _root(self, nodes: list[FormulaNode], start: int) -> None:
        index: tuple[FormulaNode, ...] = ()
        if self._skip_space() == "[":
            first = self.at
            self._raw("[", "]")
            inside = _Scanner(self.tokens, first + 1, self.at - 1).run()
            index = (self._node("group", "{", first, inside),)
        arguments = (self._argument(), *index)
        nodes.append(replace(self._node("command", r"\sqrt", start), arguments=arguments))

    def _substack(self, nodes: list[FormulaNode], start: int) -> None:
        self._skip("{")
        rows = self._braced(start).inside
        nodes += [row.beside("punctuation", ",") if row.text == "\\\\" else row for row in rows]

    def _font(self, nodes: list[FormulaNode], start: int) -> None:
        command = self.tokens[start].text
        self.at += self._peek() == "*"
        group = replace(self._argument(), start=start)
        if command in commands.ACCENTS:
            nodes.append(fonts.accented(group, command))
        elif nodes and nodes[-1].text == "V" and spelling(group.inside) == "a r":
            nodes[-1] = self._node("word", "Var", nodes[-1].start)
        elif group.inside:
            nodes.append(fonts.in_font(group, commands.FONTS[command]))

    def _text(self, nodes: list[FormulaNode], start: int) -> None:
        first = self.at
        quoted = self._raw()
        texts = [token.text for token in quoted if token.text != " "]
        is_math = len(texts) > 2 and texts[0] == texts[-1] == "$" and texts.count("$") == 2
        if is_math or (
            texts
            and texts[0] in (*commands.SWITCHES, *commands.TEXT)
            and " " not in source(quoted[1:])
        ):
            self.at = first
            nodes.append(self._argument())
        elif texts and set(texts) <= {".", ",", ";"}:
            nodes.append(self._node("punctuation", texts[0], start))
        elif texts:
            prose = replace(self._node("prose", self.tokens[start].text, start), quoted=quoted)
            nodes.append(fonts.as_name(prose) or prose)

    def _reference(self, nodes: list[FormulaNode], start: int) -> None:
        self._skip_option()
        self._raw()
        quoted = tuple(self.tokens[start : self.at])
        nodes.append(replace(self._node("prose", r"\ref", start), quoted=quoted))

    def _aside(self, nodes: list[FormulaNode], start: int) -> None:
        text = self.tokens[start].text
        self.at += self._peek() == "*"
        quoted = self._raw()
        kind = "label" if text == r"\label" else "prose"
        self.result.asides.append(replace(self._node(kind, text, start), quoted=quoted))
        if "intertext" in text:
            nodes.append(self._node("gap", r"\intertext", start))

    def _comment(self, nodes: list[FormulaNode], start: int) -> None:
        self.result.asides.append(self._node("note", "%", start))

    def _problem(self, nodes: list[FormulaNode], start: int) -> None:
        nodes.append(self._error(start, self.tokens[start].text, "unsupported"))

    def _nothing(self, nodes: list[FormulaNode], start: int) -> None:
        pass

    def _environment(self, nodes: list[FormulaNode], start: int) -> None:
        whole = self.tokens[start].text
        name = whole.removesuffix("*")
        if name in commands.DISPLAYS and self._peek(2) == "]" and self._peek(1) in "tbc":
            self._skip_option()
        if name in commands.WITH_COLUMNS and self._skip_space() == "{":
            self._raw()
        inside = self.run(whole)
        self._skip(whole)
        opening = nodes[-1].text if nodes and nodes[-1].kind == "open" else ""
        is_braced = opening == r"\{" and self._ends_without_brace()
        if name in commands.CASES or is_braced:
            start = nodes.pop().start if is_braced else start
            nodes.append(self._node("cases", "cases", start, inside))
        elif name in commands.DISPLAYS and not (opening and name == "array"):
            nodes += inside
        else:
            nodes.append(self._node("matrix", name, start, inside))

    def _ends_without_brace(self) -> bool:
        rest = [token.text for token in self.tokens[self.at : self.at + 8] if token.text != " "]
        return (r"\right", ".") in itertools.pairwise(rest)

    def _glossary_entry(self, start: int) -> FormulaNode:
        """What a glossary prints in a formula is a symbol, which is known by its key."""
        self.at += self._peek() in ("+", "*")
        key = re.sub(r"[^A-Za-z0-9]", lambda other: f"u{ord(other[0]):x}", source(self._raw()))
        self.result.undefined.append(self._node("command", r"\gls", start))
        return self._node("letter", f"gls{key}", start)

    def _appended(self, nodes: list[FormulaNode]) -> None:
        r"""In \gls{key}[^2], what is in square brackets is printed after the symbol."""
        if self._peek() == "[" and self._peek(1) in ("^", "_", "'"):
            self.at += 1
            while self.at < self.end and not self._skip("]"):
                self._step(nodes)

    def _command(self, nodes: list[FormulaNode], start: int) -> None:
        text = self.tokens[start].text
        if text in commands.USUAL:
            kind, name, font = commands.USUAL[text]
            nodes.append(replace(self._node(kind, name, start), fonts=font))
            self.result.undefined.append(self._node("command", text, start))
        elif text in commands.USUAL_BRACKETS and self._skip_space() == "{":
            opening, inside = commands.USUAL_BRACKETS[text], self._argument().inside
            bracket = self._node("bracket", opening, start, inside)
            nodes.append(replace(bracket, closer=commands.CLOSERS[opening]))
            self.result.undefined.append(self._node("command", text, start))
        elif text in (r"\min", r"\max") and nodes and nodes[-1].text == "arg":
            nodes[-1] = self._node("command", rf"\arg{text[1:]}", nodes[-1].start)
        elif text == r"\gls":
            nodes.append(self._glossary_entry(start))
            self._appended(nodes)
        elif text == r"\qty" and self._skip_space() in ("(", "[", "|"):
            self.result.undefined.append(self._node("command", text, start))
        elif text == r"\qty" and self._peek() == "{":
            braces = self._node("bracket", r"\{", start, self._argument().inside)
            nodes.append(replace(braces, closer=r"\}", end=self.at))
            self.result.undefined.append(self._node("command", text, start))
        elif text in commands.NAMED:
            nodes.append(self._node("word", text[1:], start))
        else:
            nodes.append(self._node("command", text, start))


def _free_from_blank(opening: FormulaNode | None, closing: FormulaNode | None) -> None:
    r"""The bar of \left. X \right| Y is only made large, and may pair with any other or none."""
    if opening and closing and "." in (opening.text, closing.text):
        for each in (opening, closing):
            each.kind = "bar" if each.text in ("|", "‖") else each.kind


def _is_mark(node: FormulaNode) -> bool:
    return node.text in commands.MARKS and not node.is_scripted


def _labelled(sign: FormulaNode, label: tuple[Token, ...]) -> FormulaNode:
    """A label gives a reason, unless it changes the sign, as `def` or the d of a distribution."""
    text = source(label)
    if sign.text == "=" and _DEFINING.fullmatch(text):
        return replace(sign, text=":=")
    is_another = sign.text == "=" and _IN_ANOTHER_SENSE.search(text)
    if len(label) < 12 and (is_another or ("?" in text and sign.kind == "relation")):
        return replace(sign, text=f"{sign.text} with {excerpt(text)} on it")
    return replace(sign, quoted=label)


_Handler = Callable[[_Scanner, list[FormulaNode], int], None]
_BY_KIND: dict[Kind, _Handler] = {
    Kind.BEGIN: _Scanner._environment,
    Kind.COMMENT: _Scanner._comment,
    Kind.PROBLEM: _Scanner._problem,
    **dict.fromkeys((Kind.END, Kind.OPEN_FILE, Kind.CLOSE_FILE), _Scanner._nothing),
}
_BY_TEXT: dict[str, _Handler] = {
    "{": _Scanner._group,
    "}": _Scanner._stray_brace,
    "\\\\": _Scanner._row_break,
    r"\not": _Scanner._not,
    r"\sqrt": _Scanner._root,
    r"\substack": _Scanner._substack,
    r"\stackon": _Scanner._stacked_on,
    **dict.fromkeys((*_DIGITS, "."), _Scanner._number),
    **dict.fromkeys(":=<>", _Scanner._sign),
    **dict.fromkeys("_^'’′", _Scanner._script),
    **dict.fromkeys((*commands.LEFT, *commands.RIGHT), _Scanner._fence),
    **dict.fromkeys(commands.HIDDEN_ARGUMENTS, _Scanner._decoration),
    **dict.fromkeys(commands.TRANSPARENT, _Scanner._decoration),
    **dict.fromkeys((*commands.KERNS, r"\hspace"), _Scanner._space),
    **dict.fromkeys(commands.STACKED, _Scanner._stacked),
    **dict.fromkeys(commands.LABELLED_SIGNS, _Scanner._labelled_sign),
    **dict.fromkeys(commands.BRACES, _Scanner._brace),
    **dict.fromkeys(commands.ARITIES, _Scanner._with_arguments),
    **dict.fromkeys((*commands.FONTS, *commands.ACCENTS), _Scanner._font),
    **dict.fromkeys(commands.TEXT, _Scanner._text),
    **dict.fromkeys(commands.REFERENCES, _Scanner._reference),
    **dict.fromkeys((*commands.ASIDES, r"\label"), _Scanner._aside),
}

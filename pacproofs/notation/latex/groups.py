"""LaTeX source as a tree of tokens and brackets, without spacing, sizes and other decoration."""

from __future__ import annotations

import re
from dataclasses import dataclass

from pacproofs.notation import limits
from pacproofs.notation.brackets import INTERVAL_ENDS
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.latex import commands

_TOKEN = re.compile(
    r"""(?:[\s\u200b\u2060\ufeff]|%[^\n]*)*+
    ( \{\s*\\rm\s+[A-Za-z]+\s*\} | \\not\s*= | \\\\\*?(?:\[[-0-9. ]+[a-z]{2}\])? | \\(?:[A-Za-z]+|.)
    | [1-9][0-9]{0,2}(?:\\,[0-9]{3})+(?![0-9]) | [0-9]*\.?[0-9]+ | [<>:=]= | \.\.\. | . | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_DEFINING = re.compile(r"\bdef\b|\\(Delta|triangle)\b")
_RELATION = re.compile(r"(?:[\s{]|\\[,;!])*(?:[<>=≤≥≠]|\\(?:[lgn]e(?:q[a-z]*)?\b|[lg]t\b))")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
INTERVAL = "interval"
"""The text of a group such as (0, 1], whose two brackets are its `word`."""
_CLOSING = frozenset(commands.BRACKETS.values())


@dataclass(slots=True)
class Token:
    """A character, a number or a command; or an opening bracket, with what stands `inside` it.

    A command that sets text, such as \\mathrm, has that text as its `word`.
    """

    text: str
    start: int
    end: int
    inside: list[Token] | None = None
    word: str = ""


class Cursor:
    """Tokens that are taken from the left. Past the last one stands a token without text."""

    def __init__(self, tokens: list[Token], end: int) -> None:
        self.rest = [Token("", end, end), *reversed(tokens)]
        self.end = end
        """Where the token that was taken last ends."""

    def peek(self, ahead: int = 0) -> Token:
        return self.rest[max(len(self.rest) - 1 - ahead, 0)]

    def take(self) -> Token:
        token = self.rest.pop() if len(self.rest) > 1 else self.rest[0]
        self.end = token.end
        return token

    def argument(self, more: bool = False) -> Token:
        """A macro's argument or a script, as a group. `more` says that another one follows."""
        if self.peek().text != r"\frac":
            return self._single(more)
        tokens = [self.take(), self._single(True), self._single(more)]
        return Token("{", tokens[0].start, tokens[-1].end, tokens)

    def _single(self, more: bool) -> Token:
        token = self.take()
        if token.text == "{":
            return token
        if not token.text or token.inside is not None:
            raise NotationError("expected an argument in braces here", token.start + 1)
        if token.text[0].isdigit() and len(token.text) > 1:
            first, rest = token.text[0], token.text[1:]
            if not more or not rest.isdigit():
                message = f"LaTeX takes only the {first} of {excerpt(token.text)}: put it in braces"
                raise NotationError(message, token.start + 1, "ambiguous")
            self.rest.append(Token(rest, token.start + 1, token.end))
            token = Token(first, token.start, token.start + 1)
        tokens = [token, self.take()] if token.text in commands.FONTS else [token]
        return Token("{", token.start, tokens[-1].end, tokens)

    def scripts(self) -> tuple[Token | None, Token | None]:
        """The subscript and the superscript that come next, in either order."""
        found: dict[str, Token] = {}
        while (sign := self.peek().text) in ("_", "^") and sign not in found:
            self.take()
            found[sign] = self.argument()
        return found.get("_"), found.get("^")


def inside(group: Token) -> Cursor:
    return Cursor(group.inside or [], group.end)


def tokenize(text: str) -> list[Token]:
    limits.check_length(text)
    return _Tokenizer(text).tokens()


class _Tokenizer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.end = 0

    def tokens(self) -> list[Token]:
        groups = [Token("", 0, 0, [])]
        annotated: set[int] = set()
        while (token := self._visible()).text:
            siblings = groups[-1].inside
            assert siblings is not None
            if token.text in commands.BRACES:
                annotated.add(self._next(peek=True).start)
            elif token.text in commands.BRACKETS:
                if len(groups) > limits.NESTING:
                    raise limits.too_deep(token.start + 1)
                token.inside = []
                if siblings and siblings[-1].text == "∈" and token.text in INTERVAL_ENDS:
                    token.text, token.word = INTERVAL, token.text
                siblings.append(token)
                groups.append(token)
            elif token.text not in _CLOSING:
                siblings.append(token)
            elif groups[-1].text == INTERVAL and token.text in INTERVAL_ENDS:
                groups[-1].word += token.text
                groups.pop().end = token.end
            elif token.text == commands.BRACKETS.get(groups[-1].text):
                groups[-1].end = token.end
                if groups.pop().start in annotated and self._next(peek=True).text in ("_", "^"):
                    self._next()
                    self._raw_argument()
            else:
                message = f"this `{token.text}` closes no bracket of its kind"
                raise NotationError(message, token.start + 1)
        if len(groups) > 1:
            raise NotationError(f"this `{groups[-1].text}` is never closed", groups[-1].start + 1)
        return groups[0].inside or []

    def _next(self, peek: bool = False) -> Token:
        match = _TOKEN.match(self.text, self.end)
        assert match is not None
        if not peek:
            self.end = match.end()
        text = match[1]
        if len(text) > 1 and text[0] == "{":
            return Token(r"\mathrm", *match.span(1), word=text[:-1].split()[-1])
        if len(text) > 2 and not text[1:].isalpha():
            text = "≠" if text.startswith(r"\not") else text.replace(r"\,", "")
            text = "\\\\" if text.startswith("\\\\") else text
        return Token(commands.SYNONYMS.get(text, text), *match.span(1))

    def _visible(self) -> Token:
        while True:
            token = self._next()
            text = token.text
            if text in commands.INVISIBLE or text in commands.SHOW_ARGUMENT:
                continue
            if not text.startswith("\\"):
                return token
            if text in commands.LEFT or text in commands.RIGHT:
                fence = self._next(peek=True).text
                if fence in ("|", "."):
                    self._next()
                if fence == "|":
                    bar = r"\lvert" if text in commands.LEFT else r"\rvert"
                    return Token(bar, token.start, self.end)
            elif text in commands.HIDE_ARGUMENT:
                self._raw_argument()
            elif text in commands.STACKED:
                if _DEFINING.search(self._raw_argument()):
                    return Token(":=", token.start, self.end)
                if not _RELATION.match(self.text, self.end):
                    message = f"`{text}` is read only as a label on a relation sign"
                    raise NotationError(message, token.start + 1, "unsupported")
            elif text in (r"\begin", r"\end"):
                name = self._raw_argument()
                if "\\" + name.removesuffix("*") not in commands.ENVIRONMENTS:
                    message = f"the environment `{excerpt(name)}` is not a formula"
                    raise NotationError(message, token.start + 1, "unsupported")
            elif (text in commands.WORDS or text in commands.UPRIGHT) and not token.word:
                return self._word(token)
            else:
                return token

    def _word(self, token: Token) -> Token:
        token.word = self._raw_argument()
        token.end = self.end
        command = f"\\{token.word.strip()}"
        if command in commands.FUNCTIONS:
            token.text = command
        return token

    def _raw_argument(self) -> str:
        """The source of an argument that is not mathematics."""
        self.end += self.text.startswith("*", self.end)
        first = self._next()
        if not first.word and (first.text in commands.WORDS or first.text in commands.UPRIGHT):
            first = self._next()
        if first.text != "{":
            return first.word or first.text
        depth = 0
        for brace in _BRACE.finditer(self.text, first.start):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                self.end = brace.end()
                return self.text[first.end : brace.start()]
        raise NotationError("this `{` is never closed", first.start + 1)


def bracket_ahead(cursor: Cursor) -> Token | None:
    """The bracket that comes next, even if it stands in braces."""
    token = cursor.peek()
    while token.text == "{" and token.inside and len(token.inside) == 1:
        token = token.inside[0]
    return token if token.text in commands.GROUPING else None

"""The author's macros: how they are defined, and what a call stands for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pacproofs.manuscript.source.stream import Stream
from pacproofs.notation.latex.tokens import Kind, TexError, Token, source, tokenize_line


@dataclass(frozen=True)
class Parameter:
    default: list[Token] | None = None
    """Set if the argument is optional, in square brackets."""
    closer: tuple[str, ...] = ()
    """Set if the argument runs up to these tokens, as in `\\def\\f(#1){...}`."""


@dataclass(frozen=True)
class Macro:
    body: list[Token]
    parameters: tuple[Parameter, ...] = ()
    opener: tuple[str, ...] = ()
    """Tokens that must follow the name."""
    sized: bool = False
    """A paired delimiter: a star or a size may come first, and changes only the look."""

    def arguments(self, stream: Stream) -> list[list[Token]]:
        if self.sized:
            stream.accept("*")
            stream.optional()
        if not all(stream.accept(text) for text in self.opener):
            raise TexError(f"it must be followed by {''.join(self.opener)}")
        return [_argument(stream, parameter) for parameter in self.parameters]

    def instance(self, use: Token, arguments: list[list[Token]]) -> list[Token]:
        """The body stands where the macro is used; each argument stays where it was typed."""
        result: list[Token] = []
        call = use.call or use
        body = iter(self.body)
        for token in body:
            if token.text == "#":
                token = next(body, token)
                if token.text in list("123456789"[: len(arguments)]):
                    result += arguments[int(token.text) - 1]
                    continue
            result.append(Token(token.kind, token.text, use.place, call))
        return result

    def same(self, other: Macro) -> bool:
        return source(self.body) == source(other.body)


def _argument(stream: Stream, parameter: Parameter) -> list[Token]:
    if parameter.default is not None:
        given = stream.optional()
        return parameter.default if given is None else given
    return stream.until(*parameter.closer) if parameter.closer else stream.argument()


Definitions = Iterator[tuple[str, Macro | None]]
"""Names with their new meanings; None for a definition in a form that is not understood."""


def _parameters(stream: Stream) -> tuple[Parameter, ...]:
    count = source(stream.optional() or []) or "0"
    if not re.fullmatch("[0-9]", count):
        raise TexError(f"the number of arguments must be from 0 to 9, not {count}")
    default = stream.optional()
    return tuple(Parameter(None if index else default) for index in range(int(count)))


def _newcommand(stream: Stream, at: Token) -> Definitions:
    name = stream.name()
    parameters = _parameters(stream)
    yield name, Macro(stream.argument(), parameters)


def _newenvironment(stream: Stream, at: Token) -> Definitions:
    name = stream.name()
    parameters = _parameters(stream)
    opening, closing = stream.argument(), stream.argument()
    yield rf"\begin{{{name}}}", Macro(opening, parameters)
    yield rf"\end{{{name}}}", Macro(closing)


def _def(stream: Stream, at: Token) -> Definitions:
    name = stream.token().text
    parts: list[list[str]] = [[]]
    for token in stream.until("{"):
        if token.text == "#":
            parts.append([])
        else:
            parts[-1].append(token.text)
    parameters = tuple(Parameter(closer=tuple(part[1:])) for part in parts[1:])
    opener = tuple(text for text in parts[0] if text != " ")
    yield name, Macro(stream.until("}"), parameters, opener)


def _operator(stream: Stream, at: Token) -> Definitions:
    name = stream.name()
    opening, closing = tokenize_line(r"\operatorname{", at.place), at._replace(text="}")
    yield name, Macro([*opening[:2], *stream.argument(), closing._replace(kind=Kind.CHARACTER)])


def _paired_delimiter(stream: Stream, at: Token) -> Definitions:
    name = stream.name()
    extended = at.text.endswith("X")
    parameters = _parameters(stream) if extended else (Parameter(),)
    left, right = stream.argument(), stream.argument()
    inside = stream.argument() if extended else tokenize_line("#1", at.place)
    body = [at._replace(text=r"\left"), *left, *inside, at._replace(text=r"\right"), *right]
    yield name, Macro(body, parameters, sized=True)


def _document_command(stream: Stream, at: Token) -> Definitions:
    name = stream.name()
    signature, body = Stream([t for t in stream.argument() if t.text != " "]), stream.argument()
    parameters = []
    while signature.peek() in ("m", "O"):
        parameters.append(Parameter(signature.argument() if signature.pop().text == "O" else None))
    yield name, None if signature else Macro(body, tuple(parameters))


DEFINERS: dict[str, Callable[[Stream, Token], Definitions]] = {
    **dict.fromkeys((r"\newcommand", r"\renewcommand", r"\providecommand"), _newcommand),
    **dict.fromkeys((r"\DeclareRobustCommand", r"\newrobustcmd"), _newcommand),
    **dict.fromkeys((r"\newenvironment", r"\renewenvironment"), _newenvironment),
    **dict.fromkeys((r"\def", r"\gdef", r"\edef", r"\xdef"), _def),
    **dict.fromkeys((r"\DeclarePairedDelimiter", r"\DeclarePairedDelimiterX"), _paired_delimiter),
    **dict.fromkeys((r"\NewDocumentCommand", r"\RenewDocumentCommand"), _document_command),
    r"\DeclareDocumentCommand": _document_command,
    r"\DeclareMathOperator": _operator,
}

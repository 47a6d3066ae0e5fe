"""Cut the expanded tokens of a manuscript into words, formulas and structure."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from pacproofs.manuscript.source import algorithms, vocabulary
from pacproofs.manuscript.source.splits import SIGNS_IN_TEXT, goes_on
from pacproofs.manuscript.source.stream import Stream
from pacproofs.notation.latex.tokens import Kind, SourcePlace, TexError, Token, source


class Word(NamedTuple):
    """A word in lower case, or a mark of punctuation."""

    text: str
    was_capital: bool = False


class Reference(NamedTuple):
    """A `\\ref` or the like. A citation of another work has no labels."""

    labels: tuple[str, ...] = ()


class Marker(NamedTuple):
    """A command that gives the text its structure, such as `\\section`, with its argument."""

    command: str
    argument: str = ""


class Environment(NamedTuple):
    name: str
    title: str
    place: SourcePlace


@dataclass(eq=False)
class Math:
    tokens: list[Token] = field(default_factory=list)
    display: bool = False
    previous: Sequence[Token] = ()
    """The display before it, from which it may take its left side."""
    notes: list[Token] = field(default_factory=list)
    """The comments of ours and the problems that were found inside it."""


Event = Word | Reference | Marker | Environment | Math | Token
"""A token here is a comment of ours, a problem, or the end of an environment or edge of a file."""

_CLOSERS = {"$": "$", r"\(": r"\)", r"\[": r"\]"}
_RELATION = re.compile(r"^(?!.*\\(?:begin|[(\[])).*(?:& ?[<=>]|\\[lg]eq?\b|[\^+].*=|=.*[\^+])")
_LONGEST_DISPLAY = 2000
_PUNCTUATION = set(".,;:!?()")
_ABBREVIATION = re.compile(
    r"[a-z]|eqs?|eqn|cf|resp|thm|lem|prop|fig|sec|def|al|vs|viz|ineq|wrt|wlog|whp|iid|ie|eg"
)


def walk(tokens: Iterable[Token]) -> Iterator[Event]:
    """A formula that was typed in parts is given whole."""
    last: Math | None = None
    signs: list[Token] = []
    for event in _parts(tokens):
        if isinstance(event, Token) and event.kind is Kind.CHARACTER:
            signs.append(event)
            continue
        if last and isinstance(event, Math) and _is_continued(last, signs, event):
            last.tokens += [*signs, *event.tokens]
            last.notes += event.notes
        else:
            yield from [last] if last else ()
            last = event if isinstance(event, Math) else None
            yield from () if last else [event]
        signs = []
    yield from [last] if last else ()


def _is_continued(first: Math, signs: Sequence[Token], second: Math) -> bool:
    """Two signs in the text are a dash."""
    is_alike = first.display == second.display and len(signs) < 2
    return is_alike and goes_on(first.tokens, [*signs, *second.tokens], is_display=first.display)


def _parts(tokens: Iterable[Token]) -> Iterator[Event]:
    stream, character = Stream(list(tokens)), Kind.CHARACTER
    while stream:
        token = stream.pop()
        if token.text == " ":
            continue
        if token.kind is Kind.OPEN_FILE and token.place.file.suffix in vocabulary.STYLES:
            yield from _style(stream)
            continue
        if token.kind is character and token.text.isalpha():
            yield _word(token, stream)
            continue
        try:
            yield from _events(token, stream)
        except TexError as error:
            yield Token(Kind.PROBLEM, f"{source([token])}: {error}", token.place)


def _style(stream: Stream) -> Iterator[Event]:
    """A style file sets no text. Only the theorems that it declares, and our comments, count."""
    open_files = 1
    while stream and open_files:
        token = stream.pop()
        open_files += (token.kind is Kind.OPEN_FILE) - (token.kind is Kind.CLOSE_FILE)
        if token.kind is Kind.COMMENT:
            yield token
        elif token.text in vocabulary.THEOREM_DEFINERS:
            with suppress(TexError):
                yield from _command(token, stream)


def _word(first: Token, stream: Stream) -> Word:
    text = first.text + "".join([letter.text for letter in stream.take_while(str.isalpha)])
    if stream.peek() == "." and _ABBREVIATION.fullmatch(text.lower()):
        stream.pop()
    return Word(text.lower(), text.istitle())


def _events(token: Token, stream: Stream) -> Iterator[Event]:
    text = token.text
    if token.kind is Kind.BEGIN:
        yield from _environment(token, stream)
    elif token.kind not in (Kind.CHARACTER, Kind.MACRO, Kind.PRIMITIVE) or text in SIGNS_IN_TEXT:
        yield token
    elif text in _PUNCTUATION:
        if not (text == "." and stream.peek().isdigit()):
            yield Word(text)
    elif text.isdigit():
        yield Word(text + "".join([digit.text for digit in stream.take_while(str.isdigit)]))
    elif text == "$" and stream.peek() == "$":
        stream.pop()
        yield _formula(token, stream, "$$")
    elif text in _CLOSERS:
        yield _formula(token, stream, _CLOSERS[text])
    elif text == r"\ensuremath":
        yield _math(stream.argument(), display=False)
    elif token.kind is not Kind.CHARACTER:
        yield from _command(token, stream)


def _command(token: Token, stream: Stream) -> Iterator[Event]:
    text = token.text
    if text == r"\label":
        yield Marker(text, _argument(stream))
    elif text in vocabulary.THEOREM_DEFINERS:
        yield Marker(r"\newtheorem", _theorem_and_title(text, stream))
    elif text in vocabulary.BREAKS:
        yield Marker(text, _argument(stream) if text in vocabulary.SECTIONS else "")
    elif text in vocabulary.REFERENCES:
        labels = tuple(label.strip() for label in _argument(stream).split(","))
        yield Reference(() if "cite" in text else labels)
    elif text in vocabulary.NO_PROSE:
        _argument(stream)
    elif text in vocabulary.ASIDES:
        stream.optional()
        aside = stream.argument()
        stream.push([*aside, Token(Kind.END, vocabulary.ASIDE, token.place)])
        yield Environment(vocabulary.ASIDE, "", token.place)
    elif text[1:].isalpha() and text not in vocabulary.LOOKS:
        yield _unknown(token, stream)


def _unknown(command: Token, stream: Stream) -> Word | Math:
    """A command of a package may set its argument as a display."""
    if stream.peek() != "{":
        return Word(command.text)
    opening = stream.pop()
    try:
        argument = [opening, *stream.until("}"), opening._replace(text="}")]
    except TexError:
        return Word(command.text)
    if (
        "$" not in (text := source(argument))
        and _RELATION.search(text)
        and len(text) < _LONGEST_DISPLAY
    ):
        return _math([command, *argument], display=True)
    stream.push(argument)
    return Word(command.text)


def _argument(stream: Stream) -> str:
    """The first that is not optional."""
    stream.accept("*")
    while stream.optional() is not None:
        continue
    return stream.name()


def _theorem_and_title(definer: str, stream: Stream) -> str:
    name = _argument(stream)
    return name if definer == r"\declaretheorem" else f"{name} {_argument(stream)}"


def _environment(token: Token, stream: Stream) -> Iterator[Event]:
    name = token.text.rstrip("*")
    if name in vocabulary.DISPLAYS or name == "math":
        for _ in range(vocabulary.COLUMN_ARGUMENTS.get(name, 0)):
            stream.optional()
            stream.argument()
        yield _formula(token, stream, token.text)
    elif name in vocabulary.PICTURES:
        box = []
        while stream.peek() and (found := stream.pop())[:2] != (Kind.END, token.text):
            box.append(found)
        yield from (each for each in box if each.kind is Kind.PROBLEM)
        yield from _rules(box, token.place) if name in algorithms.ENVIRONMENTS else ()
    elif _holds_bare_relation(token, stream):
        yield _formula(token, stream, token.text)
    else:
        yield Environment(name, _title(name, stream), token.place)


def _rules(box: Sequence[Token], place: SourcePlace) -> Iterator[Event]:
    inside = [each for each in algorithms.before_branches(box) if each.text != "algorithmic"]
    formulas = [each for each in walk(inside) if isinstance(each, Math) and not each.notes]
    if rules := algorithms.rules_among(each.tokens for each in formulas):
        yield Environment(algorithms.RULES, "", place)
        for rule in rules:
            yield from (Word("define"), Math(rule), Word("."))
        yield Token(Kind.END, algorithms.RULES, place)


def _holds_bare_relation(opener: Token, stream: Stream) -> bool:
    """An environment of a package may be a display. If so, its arguments are set apart."""
    body: list[Token] = []
    while stream.peek() not in ("", *_CLOSERS, r"\par") and len(body) < _LONGEST_DISPLAY:
        body.append(stream.pop())
        if body[-1].kind in (Kind.BEGIN, Kind.END):
            break
    is_whole = bool(body) and body[-1][:2] == (Kind.END, opener.text)
    text = source(body[:-1]) if is_whole else ""
    is_display = bool(_RELATION.search(text)) and not re.search(
        r"(?<![\\{A-Za-z])[A-Za-z]{4}", text
    )
    # An unknown command keeps what may be an argument from being read as a factor.
    command = [opener._replace(kind=Kind.MACRO, text=f"\\{opener.text}")]
    stream.push([*command, *body] if is_display and text.startswith(("{", "[")) else body)
    return is_display


def _title(name: str, stream: Stream) -> str:
    title = source(stream.optional() or [])
    while re.search(r"\\hyperref\[[^\]]*$", title):  # its bracket was hidden in a macro
        title += f"]{source(stream.until(']'))}"
    if name == "restatable":
        stream.argument()
        stream.argument()
    elif name.lower() == "proofof":
        title = f"of {stream.name()}"
    return title


def _formula(opener: Token, stream: Stream, closer: str) -> Math:
    """Read up to the closing delimiter. No formula runs past the end of its paragraph."""
    tokens: list[Token] = []
    braces = environments = 0
    is_environment = opener.kind is Kind.BEGIN
    while stream.peek() and (is_environment or stream.peek() != r"\par"):
        token = stream.pop()
        if token.kind is Kind.END and not environments:
            if is_environment and token.text == closer:
                return _math(tokens, display=closer != "math")
            stream.push([token])
            break
        if braces <= 0 and (token.text == closer or (closer, token.text) == ("$$", "$")):
            if closer == "$$":
                stream.accept("$")
            if token.kind is not Kind.END:
                return _math(tokens, display=closer in ("$$", r"\]"))
        braces += (token.text == "{") - (token.text == "}")
        environments += (token.kind is Kind.BEGIN) - (token.kind is Kind.END)
        tokens.append(token)
        if token.text == r"\par" and _is_prose_next(stream):
            break
        tokens += stream.take_while(_is_inert)
    expected = rf"\end{{{closer}}}" if is_environment else closer
    cause = "has a { that is never closed" if braces > 0 else f"is never closed by {expected}"
    unclosed = _math(tokens, display=False)
    unclosed.notes.append(Token(Kind.PROBLEM, f"this formula {cause}", opener.place))
    return unclosed


def _is_inert(character: str) -> bool:
    return character not in "{}$"


def _is_prose_next(stream: Stream) -> bool:
    """LaTeX forbids a blank line in a display, but goes on if the mathematics does."""
    return stream.peek().isalpha()


def _math(tokens: list[Token], *, display: bool) -> Math:
    math = Math(display=display)
    typeset = Kind.CHARACTER, Kind.MACRO
    for token in tokens:
        if token.kind in typeset and token.text != r"\par":
            math.tokens.append(token)
        elif token.kind in (Kind.COMMENT, Kind.PROBLEM):
            math.notes.append(token)
        elif token.kind in (Kind.BEGIN, Kind.END, Kind.PRIMITIVE):
            math.tokens.append(token)
    return math

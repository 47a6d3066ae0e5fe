"""A formula as a tree of bracketed groups, with what is only decoration taken away."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_letters, digits

from pacproofs.notation.latex.tokens import Kind, TexError, Token, source
from pacproofs.tex import vocabulary
from pacproofs.tex.stream import Stream

MAX_DEPTH = 60


@dataclass
class Group:
    """Its `text` is its opening bracket, or `\\begin` for an environment."""

    opener: Token
    nodes: list[Node]
    closer: Token

    def __post_init__(self) -> None:
        self.text = r"\begin" if self.opener.kind is Kind.BEGIN else self.opener.text


@dataclass
class Prose:
    """The argument of `\\text` or its kin: words, or a name such as err."""

    command: Token
    tokens: list[Token]
    text = r"\text"


Node = Token | Group | Prose

_CLOSERS = {
    **{"(": ")]", "[": ")]", "{": "}", r"\{": (r"\}",), r"\langle": (r"\rangle",)},
    **{rf"\l{name}": (rf"\r{name}",) for name in ("vert", "Vert", "floor", "ceil")},
}
_BARS = {"|": "vert", r"\|": "Vert"}
_UNBRACKETED = {*ascii_letters, *digits, *"+-^_,/", r"\frac", *vocabulary.GREEK}
_ORDINARY = {*_UNBRACKETED, *"{}()[]|"}
_DELIMITERS = {*_CLOSERS, *(end for ends in _CLOSERS.values() for end in ends), *_BARS} - {"{", "}"}


def parse(tokens: Sequence[Token]) -> list[Node]:
    """Brackets that have no partner stay as tokens."""
    stack: list[tuple[Token | None, list[Node]]] = [(None, [])]

    def abandon() -> None:
        opener, nodes = stack.pop()
        stack[-1][1].extend([opener, *nodes] if opener else nodes)

    for item in _undecorated(Stream(_without_idle_braces(tokens))):
        if isinstance(item, Prose):
            stack[-1][1].append(item)
            continue
        if item.text in _UNBRACKETED:
            stack[-1][1].append(item)
            continue
        if item.kind is Kind.END or item.text == "}":
            while (opener := stack[-1][0]) and opener.kind is not Kind.BEGIN and opener.text != "{":
                abandon()
        opener, nodes = stack[-1]
        if item.kind is Kind.BEGIN or item.text in _CLOSERS:
            if len(stack) > MAX_DEPTH:
                raise TexError(f"this formula has brackets more than {MAX_DEPTH} deep")
            stack.append((item, []))
        elif opener and _closes(item, opener):
            stack.pop()
            stack[-1][1].append(Group(opener, _tidy(nodes), item))
        else:
            nodes.append(item)
    while len(stack) > 1:
        abandon()
    return _tidy(stack[0][1])


def _without_idle_braces(tokens: Sequence[Token]) -> list[Token]:
    """Macros leave braces round a lone bracket, as in `{\\rVert}`, and scripts that are empty."""
    result: list[Token] = []
    for token in tokens:
        result.append(token)
        if token.text == "}" and len(result) > 2:
            first, second = result[-3].text, result[-2].text
            if first in ("^", "_") and second == "{":
                del result[-3:]
            elif first == "{" and vocabulary.SYNONYMS.get(second, second) in _DELIMITERS:
                is_argument = len(result) > 3 and result[-4].text in vocabulary.TEXT_COMMANDS
                result[-3:] = result[-3:] if is_argument else [result[-2]]
    return result


def _tidy(nodes: list[Node]) -> list[Node]:
    """One spelling for what prints alike: braces round every argument, and nowhere else."""
    result: list[Node] = []
    pending = nodes[::-1]
    while pending:
        node = pending.pop()
        if isinstance(node, Token) and node.text in vocabulary.FONT_SWITCHES:
            font = node._replace(text=vocabulary.FONT_SWITCHES[node.text])
            rest = [other for other in pending[::-1] if other.text not in vocabulary.FONT_SWITCHES]
            return [*result, font, braces(_tidy(rest), node)]
        if isinstance(node, Group) and node.text == "{":
            is_argument = bool(result) and _may_take(result[-1], node)
            if not is_argument and _is_plain(node, bool(pending) and pending[-1].text == "^"):
                result += node.nodes
                continue
        is_command = node.text in vocabulary.ARGUMENTS or isinstance(node, Prose)
        whole = _with_arguments(node, pending) if is_command else [node]
        result += (is_command and _as_operator(whole)) or whole
    return result


def _may_take(previous: Node, group: Group) -> bool:
    """Whether the braces may be an argument, as those of `\\Set{x | x > 0}` are."""
    if previous.text in vocabulary.FUNCTIONS:
        return True
    is_known = previous.text in (r"\quad", r"\text", *vocabulary.RELATIONS, *vocabulary.CONNECTIVES)
    has_sign = any(node.text in vocabulary.RELATIONS for node in group.nodes[1:])
    is_command = isinstance(previous, Token) and previous.text[1:].isalpha()
    return has_sign and is_command and not (is_known or previous.text in vocabulary.GREEK)


def _as_operator(nodes: list[Node]) -> list[Node]:
    """`\\operatorname{sup}` is `\\sup`."""
    if nodes[0].text not in (r"\operatorname", r"\mathrm", r"\text"):
        return []
    command, *letters = flatten(nodes)
    found = re.fullmatch(r"\{(arg)? ?(sup|inf|min|max)\}", source(letters))
    return [command._replace(text="\\" + name) for name in found.groups() if name] if found else []


def _with_arguments(node: Node, pending: list[Node], depth: int = 0) -> list[Node]:
    """Take the arguments from `pending`, which has the nearest node last."""
    result = [node]
    if not isinstance(node, Token) or depth > MAX_DEPTH:
        return result
    if node.text == r"\sqrt" and pending and pending[-1].text == "[":
        result.append(pending.pop())
    for _ in range(vocabulary.ARGUMENTS.get(node.text, 0)):
        if pending and pending[-1].text == " ":
            pending.pop()
        # The grammar refuses 2^10, which LaTeX sets as 2^1 0.
        is_cut = node.text in "^_" and [n.text.isdigit() for n in pending[-2:]] == [True, True]
        if not pending or is_cut or (isinstance(pending[-1], Group) and pending[-1].text != "{"):
            break
        first = pending.pop()
        is_braced = isinstance(first, Group)
        result.append(
            first if is_braced else braces(_with_arguments(first, pending, depth + 1), node)
        )
    return result


def braces(nodes: list[Node], at: Token) -> Group:
    opener, closer = _braced([], at)
    return Group(opener, nodes, closer)


def _is_plain(group: Group, is_base: bool) -> bool:
    texts = {node.text for node in group.nodes}
    if (
        is_base
        and len(texts) > 1
        and texts.isdisjoint({"_", "(", "[", "|", r"\|", *vocabulary.STYLES})
    ):
        return False
    if texts & {r"\over", r"\choose", r"\atop"} or [n.text for n in group.nodes] == [","]:
        return False
    is_sum = texts & {"+", "-", "/"} and group.nodes[0].text not in vocabulary.OPERATORS - {"-"}
    return len(group.nodes) == 1 or not is_sum or not texts.isdisjoint(vocabulary.RELATIONS)


def _closes(token: Token, opener: Token) -> bool:
    if opener.kind is Kind.BEGIN:
        return token.kind is Kind.END
    return token.text in tuple(_CLOSERS[opener.text])


def _undecorated(stream: Stream) -> Iterator[Token | Prose]:
    text = ""
    while stream:
        token, previous = stream.pop(), text
        text = vocabulary.SYNONYMS.get(token.text, token.text)
        if text == token.text and text in _ORDINARY:
            yield token
        elif token.kind in (Kind.BEGIN, Kind.END):
            name = text.rstrip("*")
            if token.kind is Kind.BEGIN:
                for _ in range(vocabulary.COLUMN_ARGUMENTS.get(name, 0)):
                    stream.optional()
                    stream.argument()
            yield token._replace(text=name)
        elif (
            text == " " and previous.isdigit() and (stream.peek().isdigit() or stream.peek() == "e")
        ):
            yield token
        elif (previous, text, stream.peek()) == (" ", "!", "="):
            yield stream.pop()._replace(text=r"\ne")
        elif text in vocabulary.INVISIBLE:
            continue
        elif text in vocabulary.SIZES:
            yield from _sized(text, stream.token())
        elif text in vocabulary.DROPPED:
            stream.accept("*")
            if text in (r"\color", r"\textcolor", r"\smash"):
                stream.optional()
            for _ in range(vocabulary.DROPPED[text]):
                stream.argument()
            if text in (r"\hspace", r"\phantom", r"\hphantom"):
                yield token._replace(text=r"\quad")
        elif text in (r"\kern", r"\mkern", r"\hskip", r"\mskip"):
            stream.take_while(lambda character: character in "0123456789.-+ ")
            stream.token(), stream.token()
        elif text in vocabulary.TRANSPARENT:
            stream.push(_braced(stream.argument(), token))
        elif text in vocabulary.TEXT_COMMANDS:
            stream.accept("*")
            yield Prose(token._replace(text=text), stream.argument())
        elif text == r"\\":
            stream.accept("*")
            if stream.peek() == "[":
                stream.optional()
            yield token._replace(text=text)
        elif text in (r"\overset", r"\stackrel", r"\underset"):
            stream.push(_annotated(token, stream.argument(), stream.argument()))
        elif text in (r"\underbrace", r"\overbrace"):
            inside = stream.argument()
            while stream.accept("_") or stream.accept("^"):
                if source(stream.argument()) in vocabulary.TEXT_COMMANDS:
                    stream.argument()
            stream.push(_braced(inside, token))
        elif text + stream.peek() in vocabulary.DIGRAPHS:
            yield token._replace(text=vocabulary.DIGRAPHS[text + stream.pop().text])
        else:
            yield token if text == token.text else token._replace(text=text)


def _braced(tokens: list[Token], at: Token) -> list[Token]:
    return [Token(Kind.CHARACTER, "{", at.place), *tokens, Token(Kind.CHARACTER, "}", at.place)]


def _sized(size: str, delimiter: Token) -> Iterator[Token]:
    """`\\left|` is known to open and `\\right|` to close. A size says nothing else."""
    text = vocabulary.SYNONYMS.get(delimiter.text, delimiter.text)
    side = vocabulary.SIZES[size]
    if text in _BARS and side in ("l", "r"):
        text = f"\\{side}{_BARS[text]}"
    if text != ".":
        yield delimiter._replace(text={"<": r"\langle", ">": r"\rangle"}.get(text, text))


def _annotated(token: Token, note: list[Token], base: list[Token]) -> list[Token]:
    """A label on a sign is decoration, unless it changes what the sign says."""
    signs = [part for part in base if part.text not in (" ", "{", "}")]
    if len(signs) != 1 or vocabulary.SYNONYMS.get(signs[0].text, signs[0].text) not in (
        vocabulary.RELATIONS
    ):
        is_below = token.text == r"\underset"
        script = [token._replace(kind=Kind.CHARACTER, text="_"), *_braced(note, token)]
        return [*base, *script] if is_below else [token._replace(text=r"\accent"), *base]
    label = source(note)
    if vocabulary.DEFINING_LABEL.fullmatch(label):
        return [signs[0]._replace(text=r"\coloneqq")]
    if vocabulary.WEAKENING_LABEL.fullmatch(label):
        return [signs[0]._replace(text=r"\approx")]
    return signs


def pair_bars(nodes: Sequence[Node]) -> list[Node]:
    """Group `|x|` and `\\|x\\|`. A bar closes if it follows an operand and has one to close."""
    if not any(node.text in _BARS or node.text == r"\mid" for node in nodes):
        return list(nodes)
    nodes = _join_double_bars(nodes)
    result: list[Node] = []
    opened: list[int] = []
    for node in nodes:
        if not isinstance(node, Token) or node.text not in _BARS:
            result.append(node)
            continue
        start = opened[-1] if opened else -1
        after_operand = start < len(result) - 1 and result[-1].text not in vocabulary.OPERATORS
        if opened and result[start].text == node.text and after_operand:
            opener, closer = (node._replace(text=f"\\{s}{_BARS[node.text]}") for s in "lr")
            result[start:] = [Group(opener, result[start + 1 :], closer)]
            opened.pop()
        else:
            opened.append(len(result))
            result.append(node)
    return result


def _join_double_bars(nodes: Sequence[Node]) -> list[Node]:
    """`||x||` is a norm, unless some bar stands alone, as in `|x||y|` or `||x| - 1|`."""
    joined: list[Node] = []
    for node in nodes:
        doubled = joined and node.text == joined[-1].text and node.text in ("|", r"\mid")
        if doubled and isinstance(node, Token):
            joined[-1] = node._replace(text=r"\|")
        else:
            joined.append(node)
    return list(nodes) if any(node.text == "|" for node in joined) else joined


def flatten(nodes: Sequence[Node]) -> list[Token]:
    tokens: list[Token] = []
    for node in nodes:
        if isinstance(node, Token):
            tokens.append(node)
        elif isinstance(node, Group):
            tokens += [node.opener, *flatten(node.nodes), node.closer]
        else:
            tokens += [node.command, *_braced(node.tokens, node.command)]
    return tokens


def spell(nodes: Sequence[Node]) -> str:
    return source(flatten(nodes))


def split(nodes: Sequence[Node], *separators: str) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.text in separators:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts

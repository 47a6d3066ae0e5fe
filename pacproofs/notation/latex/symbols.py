r"""Names. Fonts, accents, primes and words in scripts belong to one: \hat p_{\min} is p_hat_min.

Different trees have different names.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from html.entities import codepoint2name

from pacproofs.notation import names
from pacproofs.notation.latex import commands
from pacproofs.notation.latex.meanings import Name
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    descendants,
    has,
    listed,
    only,
    refusal,
    spelling,
)
from pacproofs.notation.latex.quoting import in_unicode
from pacproofs.notation.latex.tokens import source
from pacproofs.notation.printing.lettering import remember

_SIGNS_AS_LABELS = {
    "+": "plus",
    "-": "minus",
    r"\perp": "perp",
    r"\bot": "perp",
    r"\sharp": "sharp",
}
_IN_SUBSCRIPT = {"+": "plus", "-": "minus", ",": "_", "/": "over", ":": "to"}
_SUFFIXES = frozenset(
    (*commands.FONTS.values(), *commands.ACCENTS.values(), *commands.MARKS.values())
) | {*_SIGNS_AS_LABELS.values(), "sc", "sub", "sup", "at", "word", "bracketed"}
_INDEX_LETTERS = frozenset("ijklmnpqrst")
_CODE = re.compile(r"0[0-9]+|0 [-/] 1")
"""Digits that are not meant for their value, as in the 0-1 loss."""
_LONGEST_NAME = 28
_WRITTEN = {
    **{accent: f"\\{accent}{{%s}}" for accent in (*names.ACCENTS, "vec")},
    **{font: f"\\math{font}{{%s}}" for font in ("cal", "scr", "frak", "bb", "rm", "sf", "tt")},
    **{"bold": r"\boldsymbol{%s}", "prime": "%s'", "star": "%s^*", "plus": "%s^+"},
    **{"minus": "%s^-", "dagger": r"%s^\dagger", "under": r"\underline{%s}"},
}
_SCRIPTS = {"sub": "_", "sup": "^"}
_LABELS = {"star": "*", "plus": "+", "minus": "-", "perp": r"\perp"}


@dataclass(frozen=True)
class Symbol:
    stem: str
    lower: tuple[list[FormulaNode], ...] = ()
    upper: tuple[list[FormulaNode], ...] = ()
    """Indices in a superscript, as in x^{(t)}."""
    exponent: FormulaNode | None = None
    """Any other superscript: a power, a transpose, or an index after all."""

    @cached_property
    def name(self) -> Name:
        return Name(self.stem, len(self.lower) + len(self.upper))

    @cached_property
    def indices(self) -> tuple[list[FormulaNode], ...]:
        return self.lower + self.upper

    @cached_property
    def identity(self) -> str:
        """As the name of a variable that a sum or the like binds."""
        return "_".join((self.stem, *map(tree_name, self.indices)))


@lru_cache(4096)
def symbol_of(node: FormulaNode) -> Symbol:
    parts = [_letter(node), *node.fonts]
    lower: list[list[FormulaNode]] = []
    for index in listed(node.below.inside) if node.below else ():
        label = _label(index)
        parts += [f"sub_{label}" if label in _SUFFIXES else label] if label else []
        lower += [] if label else indices_in(index)
        # An order statistic X_{(i)} is not X_i.
        parts += ["bracketed"] if only(index, "bracket") and index[0].text == "(" else []
    parts += node.marks
    upper: list[list[FormulaNode]] = []
    exponent = node.above
    if exponent and not is_transpose(exponent):
        bracket = only(exponent.inside, "bracket")
        if label := _label(exponent.inside, raised=True):
            parts, exponent = (
                [*parts, label if label in _SIGNS_AS_LABELS.values() else f"sup_{label}"],
                None,
            )
        elif bracket and bracket.text == "(" and not bracket.is_scripted and not is_euler(node):
            upper, exponent = listed(bracket.inside), None
        elif len(listed(exponent.inside)) > 1:
            upper, exponent = listed(exponent.inside), None
    return Symbol("_".join(parts), tuple(lower), tuple(upper), exponent)


def _letter(node: FormulaNode) -> str:
    if node.kind == "letter":
        return node.text
    text = node.text.replace("-", "_hyphen_")
    return f"{text}_word" if text in names.GLYPHS or "_" in node.text else text


def is_euler(node: FormulaNode) -> bool:
    """Whether it is written as Euler's number is."""
    return node.text == "e" and node.fonts in ((), ("rm",)) and not node.below and not node.marks


def is_transpose(script: FormulaNode) -> bool:
    r"""Whether it can only be a transpose, as \top and an upright T can."""
    sign = only(script.inside, "command", "letter")
    return bool(
        sign and (sign.text == r"\top" or (sign.text == "T" and sign.fonts in (("rm",), ("sf",))))
    )


def _label(script: Nodes, raised: bool = False) -> str:
    """The script as a part of the name, unless it may be an index or an exponent."""
    if _CODE.fullmatch(spelling(script)):
        return tree_name(script)
    if len(script) == 1 and not script[0].is_scripted:
        node = script[0]
        if node.kind == "word":
            return "_".join((_letter(node), *node.fonts))
        if node.kind == "letter" and node.fonts in (("rm",), ("sf",), ("tt",)):
            return f"{node.text}_{node.fonts[0]}"
        if node.kind == "prose" and all(token.text != "$" for token in node.quoted):
            return tree_name(script)
        if node.text in (r"\min", r"\max", r"\sup", r"\inf", r"\infty", r"\log", r"\exp"):
            return node.text[1:]
        return _SIGNS_AS_LABELS.get(node.text) or commands.MARKS.get(node.text, "")
    if not raised and spelling(script) in ("K L", "T V"):
        return "".join(node.text for node in script)
    if len(script) > 2 and not raised and all(map(_is_plain_letter, script)):
        word = "".join(node.text for node in script)
        return word if word in ("min", "lin") or not _INDEX_LETTERS.issuperset(word) else ""
    return ""


def _is_plain_letter(node: FormulaNode) -> bool:
    return node.kind == "letter" and len(node.text) == 1 and not node.fonts and not node.is_scripted


def are_spelled_together(first: FormulaNode, second: FormulaNode) -> bool:
    """Whether two letters stand as those of a word do, with nothing between them."""
    is_latin = second.kind == "letter" and len(second.text) == 1 and not second.fonts
    return _is_plain_letter(first) and is_latin and first.end == second.start


def indices_in(script: list[FormulaNode]) -> list[list[FormulaNode]]:
    """x_{ij} and x_{1t} have two indices, and x_{2t} has one."""
    is_run = len(script) > 1 and all(node.kind in ("letter", "number") for node in script)
    if is_run and (script[0].kind == "letter" or script[0].text in ("0", "1")):
        return [[node] for node in script]
    return [script]


def letters(nodes: Nodes) -> list[FormulaNode]:
    """The symbols in a run, at any depth. The letters of a word such as x_{best} are none."""
    spelled: set[FormulaNode] = set()
    found = []
    for node in descendants(nodes):
        if node.is_symbol and node not in spelled:
            found.append(node)
            for script in listed(node.below.inside) if node.below else ():
                spelled.update(script if _label(script) else ())
            spelled.update(
                node.above.inside if node.above and _label(node.above.inside, True) else ()
            )
    return found


def mentions(nodes: Nodes, identity: str) -> bool:
    """Whether a variable stands in the run, by itself or with indices of its own."""
    symbols = map(symbol_of, letters(nodes))
    return any(identity in (symbol.identity, symbol.stem) for symbol in symbols)


def tree_name(nodes: Nodes) -> str:
    """A name for any run: its words, and a digest of the tree unless those tell all."""
    text = spelling(nodes)
    if re.fullmatch(r"[A-Za-z]+|[0-9]+", text):
        return text
    words = re.findall(r"[A-Za-z]+|[0-9]+", re.sub(r"\\(text|math)[a-z]*|@rm", "", text))
    readable = "_".join(words)[:_LONGEST_NAME].strip("_")
    digest = sha256(text.encode("utf-8", "replace")).hexdigest()[:8]
    name = f"{readable}_{digest}" if readable[:1].isalpha() else f"q{readable}_{digest}"
    remember(name, in_unicode(nodes))
    return name


def written(name: Name) -> str:
    """As LaTeX, for a comment."""
    letter, *suffixes = name.stem.split("_")
    text = (
        f"\\{letter}"
        if letter in names.GLYPHS
        else letter
        if len(letter) == 1
        else f"\\mathrm{{{letter}}}"
    )
    while suffixes:
        suffix = suffixes.pop(0)
        if suffix in _SCRIPTS and suffixes:
            label = suffixes.pop(0)
            text += _SCRIPTS[suffix] + _LABELS.get(label, f"{{\\mathrm{{{label}}}}}")
        elif suffix.isdigit():
            text += f"_{{{suffix}}}"
        elif suffix:
            text = _WRITTEN.get(suffix, f"%s_{{\\mathrm{{{suffix}}}}}") % text
    return text + (f"_{{{','.join('ijklmn'[: name.indices])}}}" if name.indices else "")


def scalar_name(node: FormulaNode) -> str:
    r"""With the subscript as a part of the name: x_{t+1} is x_tplus1."""
    subscript = _spelled(node.below.inside) if node.below else ""
    fonts = [font for font in node.fonts if font != "rm"]
    return "_".join(filter(None, (node.text, *fonts, subscript, *node.marks)))


def _spelled(nodes: Nodes) -> str:
    parts: list[str] = []
    for node in nodes:
        if node.text in commands.MARKS:
            # Else x_* would have the name of x^*.
            is_first = parts[-1:] in ([], ["_"])
            parts.append(("sub_" if is_first else "") + commands.MARKS[node.text])
        else:
            parts.append(_spelled_alone(node))
        parts += [f"_sub_{_spelled(node.below.inside)}"] if node.below else []
        parts += node.marks
        parts += [f"_sup_{_spelled(node.above.inside)}"] if node.above else []
    return "".join(parts)


def _spelled_alone(node: FormulaNode) -> str:
    if node.kind == "prose":
        return _in_ascii(source(node.quoted))
    if node.kind == "group" or (node.kind == "bracket" and node.text == "("):
        return _spelled(node.inside) if node.kind == "group" else f"of_{_spelled(node.inside)}_"
    if node.kind in ("letter", "word", "number"):
        fonts = "".join(font for font in node.fonts if font != "rm")
        return fonts + node.text.replace(".", "point")
    if node.text in _IN_SUBSCRIPT:
        return _IN_SUBSCRIPT[node.text]
    if node.error:
        raise node.error
    if has([node], "bracket") or node.arguments or re.fullmatch(r"\\[A-Za-z]+", node.text):
        return node.text[1:] if node.kind == "command" and not node.arguments else tree_name([node])
    raise refusal([node], "cannot stand in the subscript of a name")


def _in_ascii(word: str) -> str:
    """Each accented letter has a spelling of its own: é is eacute, and è is egrave."""
    codes = map(ord, unicodedata.normalize("NFC", word))
    spelled = (chr(n) if n < 128 else codepoint2name.get(n, f"u{n:04x}") for n in codes)
    accents = re.sub(r"\\(\W)", lambda accent: f"u{ord(accent[1]):04x}", "".join(spelled))
    return re.sub(r"\W+", "_", accents)

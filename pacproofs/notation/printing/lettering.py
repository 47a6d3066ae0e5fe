"""Names in Unicode, as their author wrote them: R_hat_at(n, h) is R̂_n(h), and H_cal is ℋ."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pacproofs.notation.convexity import GRADIENT, HESSIAN
from pacproofs.notation.names import ACCENTS, GLYPHS

ABOVE = {**ACCENTS, "vec": "\u20d7", "ddot": "\u0308", "breve": "\u0306", "mathring": "\u030a"}
RAISED = {"prime": "′", "star": "⋆", "dagger": "†", "plus": "⁺", "minus": "⁻"}
UNDERLINE = "\u0332"
OPERATORS = {GRADIENT: "∇", HESSIAN: "∇²", "increment_": "Δ"}

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MARKS = {**ABOVE, **RAISED, "under": UNDERLINE}
_SIGNS = {"star": "⋆", "prime": "′", "dagger": "†", "plus": "+", "minus": "−", "perp": "⊥"}
_ALPHABETS = {
    **dict.fromkeys(("cal", "scr"), "SCRIPT"),
    **{"bb": "DOUBLE-STRUCK", "frak": "FRAKTUR", "bold": "BOLD", "sf": "SANS-SERIF"},
}
_UNSHOWN = ("rm", "it", "tt", "sc", "word", "bracketed", "drawn", "")
_SCRIPTS = {"sub": "_", "sup": "^"}
_SEPARATORS = {"and": ", ", "semicolon": "; ", "given": " | ", "versus": " ‖ ", "colon": " : "}
_BRACKETS = {"insquare": "[]", "incurly": "{}"}
_CALL = re.compile(
    r"(?:apply|entry(?P<entries>[0-9])|(?P<stem>.+?)(?P<at>_at(?P<count>[2-9])?|_)?)"
    r"(?:_up(?P<raised>[0-9])(?:bare)?)?"
    rf"(?P<separators>(?:_(?:{'|'.join(_SEPARATORS)}))*)(?:_(?P<brackets>{'|'.join(_BRACKETS)}))?"
)
_DIGEST = re.compile(r"_([0-9a-f]{8})(?=_|$)")
_PLACEHOLDER = "\0"

_QUOTATIONS: dict[str, tuple[str, str]] = {}
"""By a digest, its name and its formula. One digest has one formula, so this is only a memo."""


def remember(name: str, formula: str) -> None:
    """What a name that ends in a digest stands for."""
    _QUOTATIONS[name.rpartition("_")[2]] = name, formula


def lettered(name: str) -> str:
    """A formula that was taken as one unknown stands between ‹ and ›."""
    for prefix, operator in OPERATORS.items():
        if name.startswith(prefix):
            return operator + lettered(name.removeprefix(prefix))
    for digest in _DIGEST.finditer(name):
        made_up, formula = _QUOTATIONS.get(digest[1], ("", ""))
        if made_up and made_up in name:
            rest = lettered(name.replace(made_up, _PLACEHOLDER, 1))
            return rest.replace(_PLACEHOLDER, f"‹{formula}›")
        if not digest[1].isalpha():
            words = (GLYPHS.get(word, word) for word in name[: digest.start()].split("_"))
            return f"‹{' '.join(words)}›"
    return _with_suffixes(name)


def _with_suffixes(name: str) -> str:
    text, *rest = (GLYPHS.get(part, part) for part in name.split("_"))
    while rest:
        part = rest.pop(0)
        if part in _SCRIPTS and rest:
            script = rest.pop(0)
            text += _SCRIPTS[part] + _SIGNS.get(script, script)
        else:
            text = _with_suffix(text, part)
    return text


def _with_suffix(text: str, suffix: str) -> str:
    if suffix == "increment":
        return f"Δ{text}"
    if suffix in _MARKS:
        return text + _MARKS[suffix]
    if suffix in _ALPHABETS:
        return _in_alphabet(text[:1], _ALPHABETS[suffix]) + text[1:]
    if suffix.isdigit() and "_" not in text and not text[-1:].isdigit():
        return text + suffix.translate(_LOWERED)
    return text if suffix in _UNSHOWN else f"{text}_{suffix.replace('infty', '∞')}"


def _in_alphabet(letter: str, alphabet: str) -> str:
    """Unicode has a few, such as ℋ and ℝ, outside its block of mathematical letters."""
    plain = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter or " ", ""))
    for name in (f"MATHEMATICAL {alphabet} {plain}", f"{alphabet} {plain}"):
        with suppress(KeyError):
            return unicodedata.lookup(name)
    return letter


class Call(NamedTuple):
    """How the arguments of a function were written."""

    stem: str
    """Empty if the first argument is the function or the array itself."""
    indices: int = 0
    raised: int = 0
    """How many of the indices, the last ones, stood in a superscript."""
    separators: tuple[str, ...] = ()
    """Between the other arguments, unless all are commas."""
    brackets: str = "()"

    def scripts(self, arguments: Sequence[str]) -> str:
        lowered = self.indices - self.raised
        below = ",".join(arguments[:lowered]).replace(" ", "")
        above = ", ".join(arguments[lowered : self.indices])
        if below.isdecimal():
            below = below.translate(_LOWERED)
        elif below:
            below = f"_{below}" if len(below) == 1 else f"_{{{below}}}"
        return below + (f"^({above})" if above else "")

    def separated(self, values: Sequence[str]) -> list[tuple[str, str]]:
        """Each value, after the sign that stands before it."""
        signs = ("", *self.separators, *[", "] * len(values))
        return list(zip(signs, values, strict=False))


def written_call(name: str, arguments: int) -> Call:
    """A name whose parts do not fit its arguments is the user's own, such as mass_at(t)."""
    found = _CALL.fullmatch(name)
    if found is None:
        return Call(name)
    stem, at = found["stem"] or "", found["at"]
    indices = arguments if at == "_" else int(found["count"] or found["entries"] or bool(at))
    separators = tuple(_SEPARATORS[word] for word in found["separators"].split("_")[1:])
    values = arguments - indices - (not stem)
    needs_value = at not in (None, "_") or bool(separators) or not (stem or indices)
    if values < needs_value + len(separators):
        return Call(name)
    brackets = _BRACKETS.get(found["brackets"], "()")
    return Call(stem, indices, int(found["raised"] or 0), separators, brackets)

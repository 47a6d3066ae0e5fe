"""Names in Unicode, as their author wrote them: R_hat_at(n, h) is R̂_n(h), and H_cal is ℋ."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pacproofs.notation.names import ACCENTS, GLYPHS

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MARKS = {**ACCENTS, "vec": "\u20d7", "prime": "′", "star": "⋆"}
_SIGNS = {"plus": "⁺", "minus": "⁻"}
_ALPHABETS = {
    **dict.fromkeys(("cal", "scr"), "SCRIPT"),
    **{"bb": "DOUBLE-STRUCK", "frak": "FRAKTUR", "bold": "BOLD", "sf": "SANS-SERIF"},
}
_UPRIGHT = ("rm", "tt", "sc", "word")
_SCRIPTS = {"sub": "_", "sup": "^"}
_FORM = r"(?:_up(?P<raised>[0-9])(?:bare)?)?(?P<form>_\w+)?"
_FAMILY = re.compile(rf"(?P<stem>.+?)_(?P<at>at(?P<count>[2-9]?))?{_FORM}")
_OF_A_VALUE = re.compile(rf"(?:apply|entry(?P<count>[0-9])){_FORM}")
_DIGEST = re.compile(r"_(?=[a-f]*[0-9])[0-9a-f]{8}(?=_|$)")


def lettered(name: str) -> str:
    """A formula that was taken as one unknown is quoted by its words, without its digest."""
    if digest := _DIGEST.search(name):
        words = (GLYPHS.get(word, word) for word in name[: digest.start()].split("_"))
        return f"‹{' '.join(words)}›"
    text, *rest = (GLYPHS.get(part, part) for part in name.split("_"))
    if len(rest) == 1 and rest[0].isdigit():
        return text + rest[0].translate(_LOWERED)
    script = ""
    for part in rest:
        if part in _SCRIPTS and not script and part is not rest[-1]:
            script = _SCRIPTS[part]
        else:
            text, script = text + script + part if script else _with_suffix(text, part), ""
    return text


def _with_suffix(text: str, suffix: str) -> str:
    if suffix in _MARKS:
        return text + _MARKS[suffix]
    if suffix in _SIGNS and len(text) == 1:
        return text + _SIGNS[suffix]
    if suffix in _ALPHABETS and (letter := _in_alphabet(text, _ALPHABETS[suffix])):
        return letter
    return text if suffix in _UPRIGHT else f"{text}_{suffix}"


def _in_alphabet(letter: str, alphabet: str) -> str:
    """Unicode has a few, such as ℋ and ℝ, outside its block of mathematical letters."""
    if len(letter) == 1:
        plain = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
        for name in (f"MATHEMATICAL {alphabet} {plain}", f"{alphabet} {plain}"):
            with suppress(KeyError):
                return unicodedata.lookup(name)
    return ""


class Call(NamedTuple):
    """How the arguments of a function were written."""

    stem: str
    """Empty if the first argument is the function or the array itself."""
    indices: int = 0
    raised: int = 0
    """How many of the indices, the last ones, stood in a superscript."""

    def scripts(self, arguments: Sequence[str]) -> str:
        lowered = self.indices - self.raised
        below = ",".join(arguments[:lowered]).replace(" ", "")
        above = ", ".join(arguments[lowered : self.indices])
        if below.isdecimal():
            below = below.translate(_LOWERED)
        elif below:
            below = f"_{below}" if len(below) == 1 else f"_{{{below}}}"
        return below + (f"^({above})" if above else "")


def written_call(name: str, arguments: int) -> Call:
    if (found := _OF_A_VALUE.fullmatch(name)) and arguments > 1:
        return Call("", int(found["count"] or 0), int(found["raised"] or 0))
    if found := _FAMILY.fullmatch(name):
        count = int(found["count"] or 1) if found["at"] else arguments
        if 0 < count <= arguments - bool(found["at"]):
            return Call(found["stem"] + (found["form"] or ""), count, int(found["raised"] or 0))
    return Call(name)

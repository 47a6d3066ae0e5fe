"""Long formulas in parts. A browser never breaks a <math> element, but wraps a row of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, tostring

WIDEST = 24
"""The symbols that fit on one line of a phone."""
_SHORTEST = 8
_BETWEEN = frozenset("=<>≤≥≠∈⇒+−·,;:")
_WORD = re.compile(r".*?[ ·)]+|.+")
_CLOSING = frozenset(")]}|‖⟩⌋⌉!")


def wrappable(mathml: str) -> str:
    whole = fromstring(mathml)
    if _length(whole) <= WIDEST:
        return mathml
    parts = [Element("math")]
    for element in _in_a_row(whole):
        ends_part = _length(parts[-1]) >= _SHORTEST and _is_joint(element, parts[-1][-1])
        parts[-1].append(element)
        if ends_part and element.tag == "mo":
            element.set("form", "infix")  # or else it would lose its spacing at the end of a row
        if ends_part:
            parts.append(Element("math"))
    return "<wbr>".join(tostring(part, encoding="unicode") for part in parts if len(part))


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _in_a_row(row: Element) -> Iterator[Element]:
    """Long brackets are opened up, and then no longer grow with what they hold."""
    for element in row:
        if element.tag == "mrow" and _length(element) > WIDEST:
            for fence in (element[0], element[-1]):
                fence.set("stretchy", "false")
            yield from _in_a_row(element)
        elif element.tag == "msup" and _length(element[0]) > WIDEST:
            *base, last = _in_a_row(element[0])
            element[0] = last
            yield from (*base, element)
        elif element.tag == "mtext" and _length(element) > WIDEST:
            yield from map(_word, _WORD.findall(element.text or ""))
        else:
            yield element


def _word(text: str) -> Element:
    word = Element("mtext")
    word.text = text.replace(" ", "\N{NO-BREAK SPACE}")
    return word


def _is_joint(element: Element, before: Element) -> bool:
    if element.tag == "mo":
        return element.text in _BETWEEN and (before.tag != "mo" or before.text in _CLOSING)
    return element.tag in ("mtext", "mspace")

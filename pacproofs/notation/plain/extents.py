"""Stretches of a formula's text, and how they are cut at signs that stand outside brackets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from pacproofs.kernel.terms import Refused
from pacproofs.notation import limits
from pacproofs.notation.errors import NotationError, excerpt, in_words

_OPENING, _CLOSING = "([{⟨", ")]}⟩"
_BRACKET = re.compile(r"[(\[{⟨)\]}⟩]")
_OPENS_GROUP = re.compile(r"[(\[{⟨]")
_ANGLED = re.compile(r"((?:^|[-+*/(\[{,=<>|:≤≥·−]|\b(?:and|or|not|implies)\b)\s*+)<([^<>=]*)>")
COMMA = re.compile(",")
HIDDEN = "\0"


def angled(text: str) -> str:
    """With <u, v> as ⟨u, v⟩. Where an operand is due, < cannot be a relation."""
    while True:
        changed = _ANGLED.sub(lambda m: f"{m[1]}⟨{m[2]}⟩" if "," in m[2] else m[0], text)
        if changed == text:
            return text
        text = changed


@dataclass(frozen=True)
class TextSpan:
    source: str
    partners: dict[int, int]
    """Where each bracket of the source closes. It may be by one of another kind, as in (0, 1]."""
    start: int
    end: int

    @classmethod
    def of(cls, source: str) -> TextSpan:
        limits.check_length(source)
        partners: dict[int, int] = {}
        opened: list[int] = []
        for bracket in _BRACKET.finditer(source):
            if bracket[0] in _OPENING:
                opened.append(bracket.start())
            elif opened:
                partners[opened.pop()] = bracket.start()
            else:
                raise NotationError(f"this `{bracket[0]}` closes no bracket", bracket.end())
            if len(opened) > limits.NESTING:
                raise limits.too_deep(bracket.end())
        if opened:
            raise NotationError(f"this `{source[opened[-1]]}` is never closed", opened[-1] + 1)
        return cls(source, partners, 0, 0).at(0, len(source))

    def at(self, start: int, end: int) -> TextSpan:
        """Another span of the source, without the spaces round it."""
        text = self.source[start:end]
        start += len(text) - len(text.lstrip())
        return replace(self, start=start, end=start + len(text.strip()))

    def part(self, start: int, end: int | None = None) -> TextSpan:
        """By places in its own text."""
        return self.at(self.start + start, self.end if end is None else self.start + end)

    def group(self, found: re.Match[str], name: str | int) -> TextSpan:
        return self.part(*found.span(name))

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @cached_property
    def outline(self) -> str:
        """Its text, with what stands in brackets hidden."""
        parts, place = [], self.start
        while bracket := _OPENS_GROUP.search(self.source, place, self.end):
            closing = self.partners[bracket.start()]
            parts += [self.source[place : bracket.end()], HIDDEN * (closing - bracket.end())]
            place = closing
        return "".join(parts) + self.source[place : self.end]

    @property
    def is_bracketed(self) -> bool:
        return self.partners.get(self.start) == self.end - 1

    def inside(self) -> TextSpan:
        """What stands in its brackets, which have to be of one kind."""
        opening, closing = self.source[self.start], self.source[self.end - 1]
        if _OPENING.index(opening) != _CLOSING.index(closing):
            raise NotationError(f"this `{closing}` closes no bracket of its kind", self.end)
        return self.at(self.start + 1, self.end - 1)

    def split(self, sign: re.Pattern[str], before: int | None = None) -> list[TextSpan]:
        """The parts between the signs. Only those before a place in its text count."""
        signs = list(sign.finditer(self.outline[:before]))
        starts = [0, *(each.end() for each in signs)]
        ends = [*(each.start() for each in signs), None]
        return [self.part(start, end) for start, end in zip(starts, ends, strict=True)]

    def error(self, message: str, cause: str = "syntax") -> NotationError:
        return NotationError(message, self.start + 1, cause)

    @contextmanager
    def sorted(self) -> Iterator[None]:
        """A term that the kernel refuses to build is an error at this place."""
        try:
            yield
        except Refused as refusal:
            raise self.error(f"in `{excerpt(self.text, 60)}`, {in_words(refusal)}") from None

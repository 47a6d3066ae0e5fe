"""Printing as MathML Core."""

from __future__ import annotations

import re
import unicodedata
from html import escape

from pacproofs.kernel.terms import Term
from pacproofs.notation.printing.layout import FENCES, SIGNS, SLOT, Style, is_single
from pacproofs.notation.printing.lettering import (
    ABOVE,
    OPERATORS,
    RAISED,
    UNDERLINE,
    lettered,
    written_call,
)
from pacproofs.notation.printing.templates import Level, Template

_ACCENTS = dict(zip(ABOVE.values(), "ˆ˜¯˙ˇ→¨˘˚", strict=True))
_RAISED = dict(zip(RAISED.values(), "′⋆†+−", strict=True))
_RAISED_MARK = re.compile(f"(?<![_^])[{''.join(_RAISED)}]")
_WITHOUT_ACCENTS = str.maketrans("", "", "".join((*_ACCENTS, UNDERLINE)))
_NAME_SCRIPT = re.compile("([_^]|(?<![₀-₉])(?=[₀-₉]))")
_SCRIPT = re.compile(r"(#\da?|[A-Za-z]+|\S)([_^])(?:\{(.*?)\}|(#\da?|\(.*\)|\S+))")
_TOKEN = re.compile(rf"{SLOT.pattern}|(?P<words>[A-Za-z ]*[A-Za-z][A-Za-z ]*)|\S")


def _element(tag: str, *children: str) -> str:
    """An element whose children are each held together by a row."""
    return f"<{tag}>{''.join(f'<mrow>{child}</mrow>' for child in children)}</{tag}>"


def _script(text: str) -> str:
    if text.isdigit():
        return f"<mn>{unicodedata.normalize('NFKC', text)}</mn>"
    return f"<mi>{escape(text)}</mi>"


def _scripted(base: str, below: str, above: str) -> str:
    if below and above:
        return _element("msubsup", base, below, above)
    if below or above:
        return _element("msub" if below else "msup", base, below or above)
    return base


class MathML(Style):
    exact = False
    stacked = True

    def symbol(self, op: str) -> str:
        if op == "and":
            return "<mtext>&#8195;and&#8195;</mtext>"
        tag = "mi" if op in ("pi", "e", "oo") else "mo"
        return f"<{tag}>{escape(SIGNS.get(op, op))}</{tag}>"

    def digits(self, text: str) -> str:
        return f"<mn>{text}</mn>"

    def template(self, templates: Template) -> str:
        return templates.pretty

    def literal(self, template: str) -> str:
        if script := _SCRIPT.search(template):
            tag = "msub" if script[2] == "_" else "msup"
            inside = _element(tag, self.literal(script[1]), self.literal(script[3] or script[4]))
            before, after = template[: script.start()], template[script.end() :]
            return self.literal(before) + inside + self.literal(after)
        return "".join(map(self._token, _TOKEN.finditer(template)))

    def _token(self, token: re.Match[str]) -> str:
        if token["words"]:
            return f"<mtext>{token[0]}</mtext>".replace(" ", "\N{NO-BREAK SPACE}")
        return token[0] if token[1] else f'<mo stretchy="false">{escape(token[0])}</mo>'

    def name(self, name: str) -> str:
        for prefix, operator in OPERATORS.items():
            if name.startswith(prefix):
                return self.symbol(operator) + self.name(name.removeprefix(prefix))
        text = lettered(name)
        stem, *scripts = _NAME_SCRIPT.split(_RAISED_MARK.sub("", text.translate(_WITHOUT_ACCENTS)))
        if not stem or "‹" in text:
            return f"<mtext>{escape(text)}</mtext>"
        head = f"<mi>{escape(stem)}</mi>"
        for accent in (_ACCENTS[mark] for mark in text if mark in _ACCENTS):
            head = f'<mover accent="true">{head}<mo stretchy="false">{accent}</mo></mover>'
        if UNDERLINE in text:
            head = f'<munder accentunder="true">{head}<mo>_</mo></munder>'
        placed = list(zip(scripts[::2], scripts[1::2], strict=True))
        below = [_script(script) for sign, script in placed if sign != "^" and script]
        above = [_script(script) for sign, script in placed if sign == "^"]
        above += [f"<mi>{_RAISED[mark]}</mi>" for mark in _RAISED_MARK.findall(text)]
        return _scripted(head, self.symbol(",").join(below), "".join(above))

    def bracket(self, text: str, fences: str = "()") -> str:
        return f"<mrow><mo>{fences[0]}</mo>{text}<mo>{fences[1]}</mo></mrow>"

    def times(self, left: str, right: str) -> str:
        if re.match("(<msup><mrow>)?<mn>|<mfrac>", right):
            return self.symbol("·")
        return '<mspace width="0.17em"/>'

    def fraction(self, top: str, bottom: str) -> str:
        return _element("mfrac", top, bottom)

    def root(self, radicand: str, index: str) -> str:
        return _element("mroot", radicand, index)

    def power(self, base: str, exponent: str) -> str:
        return _element("msup", base, exponent)

    def function(self, term: Term, arguments: list[str]) -> tuple[str, Level]:
        if term.op in FENCES:
            return self.bracket(arguments[0], FENCES[term.op]), Level.ATOM
        if term.op == "sqrt":
            return _element("msqrt", *arguments), Level.ATOM
        if term.op == "binomial":
            stack = self.fraction(*arguments).replace("<mfrac>", '<mfrac linethickness="0">', 1)
            return self.bracket(stack), Level.ATOM
        if term.op == "factorial":
            inner = arguments[0] if is_single(term.args[0]) else self.bracket(arguments[0])
            return f"{inner}<mo>!</mo>", Level.POWER
        if term.name:
            return self._call(term.name, arguments)
        name = self.name(term.op.replace("gamma", "Gamma"))
        return name + self.bracket(self.symbol(",").join(arguments)), Level.POWER

    def _call(self, name: str, arguments: list[str]) -> tuple[str, Level]:
        """With the arguments in the scripts where their author put them."""
        written = written_call(name, len(arguments))
        head, *rest = [self.name(written.stem), *arguments] if written.stem else arguments
        lowered = written.indices - written.raised
        below = self.symbol(",").join(rest[:lowered])
        above = self.symbol(",").join(rest[lowered : written.indices])
        text = _scripted(head, below, above and self.bracket(above))
        values = "".join(
            (sign and self.symbol(sign.strip())) + value
            for sign, value in written.separated(rest[written.indices :])
        )
        if values:
            return text + self.bracket(values, written.brackets), Level.POWER
        return text, Level.POWER if written.raised else Level.ATOM

    def binder(self, op: str, body: str, index: str, low: str, high: str) -> str:
        if op == "Integral":
            differential = f'<mspace width="0.17em"/><mi mathvariant="normal">d</mi>{index}'
            return _element("msubsup", self.symbol("∫"), low, high) + body + differential
        sign = self.symbol("∑" if op == "Sum" else "∏")
        return _element("munderover", sign, index + self.symbol("==") + low, high) + body

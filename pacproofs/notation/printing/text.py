"""Printing on one line: ASCII to read back, and Unicode for the terminal."""

from __future__ import annotations

import re

from pacproofs.kernel.terms import Term
from pacproofs.notation.names import GLYPHS
from pacproofs.notation.printing.layout import FENCES, SIGNS, Style, is_single
from pacproofs.notation.printing.lettering import lettered, written_call
from pacproofs.notation.printing.templates import Level, Template

_TIGHT = ("neg", "/", "pi", "e", "oo")


class Plain(Style):
    big_operators = False

    def symbol(self, op: str) -> str:
        return op.replace("neg", "-") if op in _TIGHT else f" {op} "

    def name(self, name: str) -> str:
        return name

    def template(self, templates: Template) -> str:
        return templates.plain

    def bracket(self, text: str) -> str:
        return f"({text})"

    def times(self, left: str, right: str) -> str:
        return "*"

    def power(self, base: str, exponent: str) -> str:
        return f"{base}^{exponent}"

    def function(self, term: Term, arguments: list[str]) -> tuple[str, Level]:
        return f"{term.name or term.op}({', '.join(arguments)})", Level.ATOM

    def binder(self, op: str, body: str, index: str, low: str, high: str) -> str:
        return f"{op}({body}, ({index}, {low}, {high}))"


class Pretty(Plain):
    exact = False
    big_operators = True
    _RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "()")

    def symbol(self, op: str) -> str:
        return SIGNS.get(op, op) if op in _TIGHT else f" {SIGNS.get(op, op)} "

    def template(self, templates: Template) -> str:
        return templates.pretty

    def name(self, name: str) -> str:
        return lettered(name)

    def times(self, left: str, right: str) -> str:
        if left.endswith("ᵀ"):
            return ""
        greek = all(side[0] in GLYPHS.values() for side in (left, right)) and len(left) == 1
        return "" if greek or (left.isdigit() and re.match(r"[^\W\de](?![a-z])", right)) else "·"

    def binder(self, op: str, body: str, index: str, low: str, high: str) -> str:
        low, high = (end.replace(" ", "") for end in (low, high))
        upper = high if len(high) == 1 else f"{{{high}}}"
        if op == "Integral":
            return f"∫_{low if len(low) == 1 else f'{{{low}}}'}^{upper} {body} d{index}"
        return f"{'∑' if op == 'Sum' else '∏'}_{{{index}={low}}}^{upper} {body}"

    def root(self, radicand: str, index: str) -> str:
        return f"∛({radicand})" if index == "3" else super().root(radicand, index)

    def power(self, base: str, exponent: str) -> str:
        if re.fullmatch(r"[0-9]+|\(−[0-9]+\)", exponent):
            return base + exponent.translate(self._RAISED)
        return super().power(base, exponent)

    def function(self, term: Term, arguments: list[str]) -> tuple[str, Level]:
        if term.op in FENCES and "|" not in arguments[0]:
            return arguments[0].join(FENCES[term.op]), Level.ATOM
        if term.op in ("sqrt", "factorial"):
            inner = arguments[0] if is_single(term.args[0]) else self.bracket(arguments[0])
            return (f"√{inner}" if term.op == "sqrt" else f"{inner}!"), Level.POWER
        if term.name:
            return self._call(term.name, arguments)
        name = {"gamma": "Γ", "psi": "ψ"}.get(term.op, term.op)
        return f"{name}({', '.join(arguments)})", Level.ATOM

    def _call(self, name: str, arguments: list[str]) -> tuple[str, Level]:
        written = written_call(name, len(arguments))
        head, *rest = [self.name(written.stem), *arguments] if written.stem else arguments
        values = "".join(map("".join, written.separated(rest[written.indices :])))
        inside = values.join(written.brackets) if values or not rest else ""
        return head + written.scripts(rest) + inside, Level.POWER if written.raised else Level.ATOM

"""Terms, relations and chains as text.

    plain(formula)     ASCII that reads back as the same term
    pretty(formula)    Unicode, for the terminal
    latex(formula)     LaTeX that reads back as the same term
    mathml(formula)    a <math> element, with all text escaped

Relations whose sides do not meet are joined by `and`.
"""

from __future__ import annotations

import re
from html import escape

from pacproofs.kernel.terms import Term
from pacproofs.notation.layout import Level, Printable, Style
from pacproofs.notation.names import ACCENTS, LETTERS, MARKS, VARIANTS

_GLYPHS = {**LETTERS, **VARIANTS, "eps": "ε"}
_SIGNS = {"<=": "≤", ">=": "≥", "==": "=", "!=": "≠", "-": "−", "neg": "−", "pi": "π", "oo": "∞"}
_FENCES = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉"}
_TIGHT = ("neg", "/", "pi", "e", "oo")


def _parts(name: str) -> tuple[str, list[str], list[str]]:
    """The stem of a name, its subscripts, and its accents and marks."""
    stem, *rest = name.split("_")
    if not all((stem, *rest)):
        return name, [], []
    marks = [part for part in rest if part in ACCENTS or part in MARKS]
    return stem, [part for part in rest if part not in marks], marks


class _Plain(Style):
    def symbol(self, op: str) -> str:
        return op.replace("neg", "-") if op in _TIGHT else f" {op} "

    def name(self, name: str) -> str:
        return name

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


class _Pretty(_Plain):
    exact = False
    _RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "()")
    _LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

    def symbol(self, op: str) -> str:
        return _SIGNS.get(op, op) if op in _TIGHT else f" {_SIGNS.get(op, op)} "

    def name(self, name: str) -> str:
        stem, *rest = (_GLYPHS.get(part, part) for part in name.split("_"))
        for part in rest:
            if part.isdigit() and len(rest) == 1:
                stem += part.translate(self._LOWERED)
            else:
                stem += "′" if part == "prime" else f"_{part}"
        return stem

    def times(self, left: str, right: str) -> str:
        greek = all(side[0] in _GLYPHS.values() for side in (left, right)) and len(left) == 1
        return "" if greek or (left.isdigit() and re.match(r"[^\W\de](?![a-z])", right)) else "·"

    def power(self, base: str, exponent: str) -> str:
        if re.fullmatch(r"[0-9]+|\(−[0-9]+\)", exponent):
            return base + exponent.translate(self._RAISED)
        return super().power(base, exponent)

    def function(self, term: Term, arguments: list[str]) -> tuple[str, Level]:
        if term.op in _FENCES and "|" not in arguments[0]:
            return arguments[0].join(_FENCES[term.op]), Level.ATOM
        if term.op in ("sqrt", "factorial"):
            simple = term.args[0].op in ("variable", "pi", "e") or arguments[0].isdigit()
            inner = arguments[0] if simple else self.bracket(arguments[0])
            return (f"√{inner}" if term.op == "sqrt" else f"{inner}!"), Level.POWER
        name = self.name(term.name) or {"gamma": "Γ", "psi": "ψ"}.get(term.op, term.op)
        return f"{name}({', '.join(arguments)})", Level.ATOM


class _Latex(Style):
    stacked = True
    _SYMBOLS = {  # noqa: RUF012
        **{"<=": r" \le ", ">=": r" \ge ", "==": " = ", "!=": r" \ne ", "neg": "-", "e": "e"},
        **{"and": r" \quad\text{and}\quad ", "pi": r"\pi", "oo": r"\infty"},
    }
    _COMMANDS = {  # noqa: RUF012
        **{op: op for op in ("exp", "lg", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
        **{"asin": "arcsin", "acos": "arccos", "atan": "arctan", "min": "min", "max": "max"},
        **{"log": "ln", "gamma": "Gamma", "psi": "psi"},
    }
    _TEMPLATES = {  # noqa: RUF012
        "sqrt": r"\sqrt{%s}",
        "binomial": r"\binom{%s}{%s}",
        "abs": r"\left|%s\right|",
        "floor": r"\left\lfloor %s\right\rfloor",
        "ceil": r"\left\lceil %s\right\rceil",
    }

    def symbol(self, op: str) -> str:
        return self._SYMBOLS.get(op, f" {op} ")

    def name(self, name: str) -> str:
        stem, subscripts, marks = _parts(name)
        accents = [mark for mark in marks if mark in ACCENTS]
        raised = [mark for mark in marks if mark in MARKS]
        in_order = name == "_".join((stem, *accents, *subscripts, *raised))
        # A lettered subscript could be taken for the index of a sum round it.
        if not in_order or len(raised) > 1 or len(subscripts) > 1 or self._is_bound(subscripts):
            return r"\mathit{%s}" % name.replace("_", r"\_")  # noqa: UP031
        text = self._word(stem)
        for accent in accents:
            text = rf"\{accent}{{{text}}}"
        text += "".join(f"_{{{self._word(subscript)}}}" for subscript in subscripts)
        return text + "".join("'" if mark == "prime" else "^{*}" for mark in raised)

    def _is_bound(self, subscripts: list[str]) -> bool:
        return False

    def _word(self, word: str) -> str:
        if word in LETTERS or word in VARIANTS:
            return f"\\{word}"
        return (
            word if len(word) == 1 or word.isdigit() else rf"\mathit{{{word}}}".replace("_", r"\_")
        )

    def bracket(self, text: str) -> str:
        return rf"\left({text}\right)"

    def times(self, left: str, right: str) -> str:
        doubtful = right[0].isdigit() or right.startswith((r"\frac", r"\left("))
        return r" \cdot " if doubtful else " "

    def fraction(self, top: str, bottom: str) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def power(self, base: str, exponent: str) -> str:
        return (
            f"{{{base}}}^{{{exponent}}}" if base.endswith(("'", "*}")) else f"{base}^{{{exponent}}}"
        )

    def function(self, term: Term, arguments: list[str]) -> tuple[str, Level]:
        if term.op in self._TEMPLATES:
            return self._TEMPLATES[term.op] % tuple(arguments), Level.ATOM
        if term.op == "factorial":
            bare = term.args[0].op == "variable" or arguments[0].isdigit()
            return f"{arguments[0] if bare else self.bracket(arguments[0])}!", Level.POWER
        if term.op in self._COMMANDS:
            name = f"\\{self._COMMANDS[term.op]}"
        else:
            name = self.name(term.name) if term.name else rf"\operatorname{{{term.op}}}"
        return name + self.bracket(", ".join(arguments)), Level.POWER

    def binder(self, op: str, body: str, index: str, low: str, high: str) -> str:
        if op == "Integral":
            return rf"\int_{{{low}}}^{{{high}}} {body} \,\mathrm{{d}}{index}"
        command = r"\sum" if op == "Sum" else r"\prod"
        return f"{command}_{{{index}={low}}}^{{{high}}} {body}"


def _element(tag: str, *children: str) -> str:
    """An element whose children are each held together by a row."""
    return f"<{tag}>{''.join(f'<mrow>{child}</mrow>' for child in children)}</{tag}>"


class _MathML(Style):
    exact = False
    stacked = True

    def symbol(self, op: str) -> str:
        if op == "and":
            return "<mtext>&#8195;and&#8195;</mtext>"
        tag = "mi" if op in ("pi", "e", "oo") else "mo"
        return f"<{tag}>{escape(_SIGNS.get(op, op))}</{tag}>"

    def digits(self, text: str) -> str:
        return f"<mn>{text}</mn>"

    def name(self, name: str) -> str:
        stem, subscripts, marks = _parts(name)
        text = f"<mi>{escape(_GLYPHS.get(stem, stem))}</mi>"
        for mark in marks:
            glyph = MARKS.get(mark) or {"hat": "^", "tilde": "~", "bar": "¯", "dot": "˙"}.get(
                mark, "ˇ"
            )
            text = _element("msup" if mark in MARKS else "mover", text, self.symbol(glyph))
        lowered = [self.digits(s) if s.isdigit() else self.name(s) for s in subscripts]
        return _element("msub", text, self.symbol(",").join(lowered)) if lowered else text

    def bracket(self, text: str, fences: str = "()") -> str:
        return f"<mrow><mo>{fences[0]}</mo>{text}<mo>{fences[1]}</mo></mrow>"

    def times(self, left: str, right: str) -> str:
        if re.match("(<msup><mrow>)?<mn>|<mfrac>", right):
            return self.symbol("·")
        return '<mspace width="0.17em"/>'

    def fraction(self, top: str, bottom: str) -> str:
        return _element("mfrac", top, bottom)

    def power(self, base: str, exponent: str) -> str:
        return _element("msup", base, exponent)

    def function(self, term: Term, arguments: list[str]) -> tuple[str, Level]:
        if term.op in _FENCES:
            return self.bracket(arguments[0], _FENCES[term.op]), Level.ATOM
        if term.op == "sqrt":
            return _element("msqrt", *arguments), Level.ATOM
        if term.op == "binomial":
            stack = self.fraction(*arguments).replace("<mfrac>", '<mfrac linethickness="0">', 1)
            return self.bracket(stack), Level.ATOM
        if term.op == "factorial":
            bare = term.args[0].op == "variable" or re.fullmatch(r"<mn>\d+</mn>", arguments[0])
            return (
                arguments[0] if bare else self.bracket(arguments[0])
            ) + "<mo>!</mo>", Level.POWER
        name = self.name(term.name or term.op.replace("gamma", "Gamma"))
        return name + self.bracket(self.symbol(",").join(arguments)), Level.POWER

    def binder(self, op: str, body: str, index: str, low: str, high: str) -> str:
        if op == "Integral":
            differential = f'<mspace width="0.17em"/><mi mathvariant="normal">d</mi>{index}'
            return _element("msubsup", self.symbol("∫"), low, high) + body + differential
        sign = self.symbol("∑" if op == "Sum" else "∏")
        return _element("munderover", sign, index + self.symbol("==") + low, high) + body


def plain(formula: Printable) -> str:
    return _Plain().show(formula)


def pretty(formula: Printable) -> str:
    return _Pretty().show(formula)


def latex(formula: Printable) -> str:
    return _Latex().show(formula)


def mathml(formula: Printable) -> str:
    return f"<math>{_MathML().show(formula)}</math>"

"""Printing as LaTeX, in forms that the reader finds no second meaning in."""

from __future__ import annotations

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import Term, subterms
from pacproofs.notation.convexity import GRADIENT
from pacproofs.notation.inspection import sides
from pacproofs.notation.names import (
    ACCENTS,
    CONSTANTS,
    LETTERS,
    MARKS,
    VARIANTS,
    is_reserved,
    parts,
)
from pacproofs.notation.printing.layout import Printable, Style, is_single
from pacproofs.notation.printing.lettering import written_call
from pacproofs.notation.printing.templates import Level, Template

_SYMBOLS = {
    **{"<=": r" \le ", ">=": r" \ge ", "==": " = ", "!=": r" \ne ", "neg": "-", "e": "e"},
    "and": r" \quad\text{and}\quad ",
    "pi": r"\pi",
    "oo": r"\infty",
}
_COMMANDS = {
    **{op: op for op in ("exp", "lg", "sin", "cos", "tan", "sinh", "cosh", "tanh", "min", "max")},
    **{"asin": "arcsin", "acos": "arccos", "atan": "arctan"},
    **{"log": "ln", "gamma": "Gamma", "psi": "psi"},
}
_DECORATIONS = {
    **{accent: accent for accent in (*ACCENTS, "vec")},
    **{font: f"math{font}" for font in ("cal", "scr", "frak", "bb", "sf", "tt")},
    "bold": "boldsymbol",
}
_TEMPLATES = {
    "sqrt": r"\sqrt{%s}",
    "binomial": r"\binom{%s}{%s}",
    "abs": r"\left|%s\right|",
    "floor": r"\left\lfloor %s\right\rfloor",
    "ceil": r"\left\lceil %s\right\rceil",
}


def _word(word: str) -> str:
    if word in LETTERS or word in VARIANTS:
        return f"\\{word}"
    if (len(word) == 1 and word != "_") or word.isdigit():
        return word
    return rf"\mathit{{{word}}}".replace("_", r"\_")


class Latex(Style):
    stacked = True

    def __init__(self) -> None:
        self._indices: set[str] = set()

    def show(self, formula: Printable) -> str:
        if isinstance(formula, Term):
            terms = [formula]
        else:
            formula = (formula,) if isinstance(formula, Relation) else tuple(formula)
            terms = sides(formula)
        inner = subterms(*terms, under_binders=True)
        self._indices = {term.args[1].name for term in inner if term.op in RANGE_BINDERS}
        return super().show(formula)

    def symbol(self, op: str) -> str:
        return _SYMBOLS.get(op, f" {op} ")

    def name(self, name: str) -> str:
        stem, subscripts, marks = parts(name)
        accents = [part for part in name.split("_")[1:] if part in _DECORATIONS and stem != name]
        subscripts = [part for part in subscripts if part not in accents]
        raised = [mark for mark in marks if mark in MARKS]
        in_order = name == "_".join((stem, *accents, *subscripts, *raised))
        in_order = in_order and (stem in CONSTANTS or not is_reserved(stem))
        # Beside a sum over i, the constant x_i must not look as if it varied with i.
        if not in_order or len(raised) > 1 or not self._indices.isdisjoint(subscripts):
            return _word(name)
        text = _word(stem)
        for accent in accents:
            text = rf"\{_DECORATIONS[accent]}{{{text}}}"
        text += f"_{{{','.join(map(_word, subscripts))}}}" if subscripts else ""
        return text + "".join("'" if mark == "prime" else "^{*}" for mark in raised)

    def template(self, templates: Template) -> str:
        return templates.latex

    def bracket(self, text: str) -> str:
        return rf"\left({text}\right)"

    def times(self, left: str, right: str) -> str:
        doubtful = (
            left in ("d", "0", "1") or right[0].isdigit() or right.startswith((r"\frac", r"\left("))
        )
        return r" \cdot " if doubtful else " "

    def fraction(self, top: str, bottom: str) -> str:
        if top.startswith("d") and bottom.startswith("d"):
            top = self.bracket(top)  # so that it is not taken for a derivative
        return rf"\frac{{{top}}}{{{bottom}}}"

    def root(self, radicand: str, index: str) -> str:
        return rf"\sqrt[{index}]{{{radicand}}}"

    def power(self, base: str, exponent: str) -> str:
        if base.endswith(("'", "*}")):
            base = f"{{{base}}}"
        return f"{base}^{{{exponent}}}"

    def function(self, term: Term, arguments: list[str]) -> tuple[str, Level]:
        first = term.args[0]
        if term.op == "abs" and first.op == "variable" and first.name[0].isupper():
            arguments = [self.bracket(arguments[0])]  # so that it is not taken for a set's size
        if term.op in _TEMPLATES:
            return _TEMPLATES[term.op] % tuple(arguments), Level.ATOM
        if term.op == "factorial":
            return (
                f"{arguments[0] if is_single(first) else self.bracket(arguments[0])}!",
                Level.POWER,
            )
        if term.name and (indexed := self._indexed(term.name, arguments)):
            return indexed, Level.POWER
        if term.op in _COMMANDS:
            name = f"\\{_COMMANDS[term.op]}"
        elif term.name.startswith(GRADIENT):
            name = rf"\nabla {self.name(term.name.removeprefix(GRADIENT))}"
        else:
            name = self.name(term.name) if term.name else rf"\operatorname{{{term.op}}}"
        return name + self.bracket(", ".join(arguments)), Level.POWER

    def _indexed(self, name: str, arguments: list[str]) -> str:
        """A function of a manuscript whose first arguments stood in its scripts, if it is one."""
        stem, indices, raised, separators, brackets = written_call(name, len(arguments))
        is_plain = not separators and brackets == "()"
        head = self.name(stem) if stem and indices and is_plain else ""
        if not head or "_" in head or (raised and head.endswith(("'", "*}"))):
            return ""
        below, above = arguments[: indices - raised], arguments[indices - raised : indices]
        head += f"_{{{', '.join(below)}}}" if below else ""
        head += f"^{{({', '.join(above)})}}" if above else ""
        return head + (self.bracket(", ".join(arguments[indices:])) if arguments[indices:] else "")

    def binder(self, op: str, body: str, index: str, low: str, high: str) -> str:
        if op == "Integral":
            return rf"\int_{{{low}}}^{{{high}}} {body} \,\mathrm{{d}}{index}"
        command = r"\sum" if op == "Sum" else r"\prod"
        return f"{command}_{{{index}={low}}}^{{{high}}} {body}"

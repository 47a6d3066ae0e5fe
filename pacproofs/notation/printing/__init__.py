"""Terms, relations and chains as text. Relations whose sides do not meet are joined by `and`."""

from __future__ import annotations

from pacproofs.notation.printing.layout import Printable
from pacproofs.notation.printing.markup import MathML
from pacproofs.notation.printing.text import Plain, Pretty
from pacproofs.notation.printing.typeset import Latex


def plain(formula: Printable) -> str:
    """ASCII that reads back as the same term."""
    return Plain().show(formula)


def pretty(formula: Printable) -> str:
    """Unicode, for the terminal."""
    return Pretty().show(formula)


def latex(formula: Printable) -> str:
    """LaTeX that reads back as the same term."""
    return Latex().show(formula)


def mathml(formula: Printable) -> str:
    """A <math> element, with all text escaped."""
    return f"<math>{MathML().show(formula)}</math>"

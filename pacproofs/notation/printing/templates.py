"""How each notion is written: in plain notation, in Unicode and in LaTeX.

`#1` stands for the first part, as a value. A letter after it says how tightly the part has to hold
together: `a` as an atom, `p` as a product, `c` as a comparison, `n` as a conjunction, `d` as a
disjunction, and `s` as any statement.
"""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple


class Level(IntEnum):
    """How tightly a piece of text holds together. Those below SUM are statements."""

    STATEMENT = -4
    DISJUNCTION = -3
    CONJUNCTION = -2
    COMPARISON = -1
    SUM = 0
    NEGATION = 1
    PRODUCT = 2
    POWER = 3
    ATOM = 4


SLOTS = {
    **{"": Level.SUM, "a": Level.ATOM, "p": Level.PRODUCT, "c": Level.COMPARISON},
    **{"n": Level.CONJUNCTION, "d": Level.DISJUNCTION, "s": Level.STATEMENT},
}


class Template(NamedTuple):
    level: Level
    plain: str
    pretty: str
    latex: str


_ATOMS = {
    "mean": ("E[#1]", "E[#1]", r"\mathbb{E}\left[#1\right]"),
    "probability": ("Pr[#1s]", "Pr[#1s]", r"\Pr\left[#1s\right]"),
    "mean under": ("E[#1, #2 ~ #3]", "E_{#2 ∼ #3}[#1]", r"\mathbb{E}_{#2 \sim #3}\left[#1\right]"),
    "probability under": (
        "Pr[#1s, #2 ~ #3]",
        "Pr_{#2 ∼ #3}[#1s]",
        r"\Pr_{#2 \sim #3}\left[#1s\right]",
    ),
    "mean given": ("E[#1 | #2]", "E[#1 | #2]", r"\mathbb{E}\left[#1 \mid #2\right]"),
    "probability given": ("Pr[#1s | #2]", "Pr[#1s | #2]", r"\Pr\left[#1s \mid #2\right]"),
    "variate": ("variate(#1, #2 ~ #3)", "(#1 for #2 ∼ #3)", r"\left(#1\right)_{#2 \sim #3}"),
    "variance": ("Var[#1]", "Var[#1]", r"\operatorname{Var}\left[#1\right]"),
    "covariance": ("Cov[#1, #2]", "Cov[#1, #2]", r"\operatorname{Cov}\left[#1, #2\right]"),
    "indicator": ("Ind(#1s)", "𝟙[#1s]", r"\mathbb{1}\left[#1s\right]"),
    "piecewise": (
        "piecewise(#1s, #2, #3)",
        "(#2 if #1d, else #3)",
        r"\begin{cases} #2 & \text{if } #1s \\ #3 & \text{otherwise} \end{cases}",
    ),
    "cardinality": ("card(#1)", "|#1|", r"\left|#1\right|"),
    "inner": ("inner(#1, #2)", "⟨#1, #2⟩", r"\left\langle #1, #2\right\rangle"),
    "norm": ("norm(#1)", "‖#1‖", r"\left\|#1\right\|"),
    "Frobenius norm": ("norm(#1, F)", "‖#1‖_F", r"\left\|#1\right\|_F"),
    "one norm": ("norm(#1, 1)", "‖#1‖₁", r"\left\|#1\right\|_1"),
    "maximum norm": ("norm(#1, oo)", "‖#1‖_∞", r"\left\|#1\right\|_\infty"),
    "operator norm": ("norm(#1, op)", "‖#1‖_op", r"\left\|#1\right\|_{\mathrm{op}}"),
    "coordinate": ("coordinate(#1, #2)", "#1a[#2]", r"\left(#1\right)_{#2}"),
    "trace": ("trace(#1)", "tr(#1)", r"\operatorname{tr}\left(#1\right)"),
    "det": ("det(#1)", "det(#1)", r"\det\left(#1\right)"),
    "one by one": ("matmul(#1)", "", ""),
    "identity": ("Identity(#1)", "I", "I_{#1}"),
    "zero": ("Zero(#1, #2)", "0", "0"),
    "basis": ("basis(#1, #2)", "e[#1]", r"\mathbf{e}_{#1}"),
    "reals": ("R", "ℝ", r"\mathbb{R}"),
    "integers": ("Z", "ℤ", r"\mathbb{Z}"),
    "vectors": ("R^#1", "ℝ^#1", r"\mathbb{R}^{#1}"),
    "matrices": ("R^(#1 x #2)", "ℝ^(#1×#2)", r"\mathbb{R}^{#1 \times #2}"),
    "range": ("#1..#2", "{#1, …, #2}", r"\{#1, \dots, #2\}"),
    "true": ("true", "true", r"\text{true}"),
    "false": ("false", "false", r"\text{false}"),
    "O": ("O(#1)", "O(#1)", r"O\left(#1\right)"),
    "Omega": ("Omega(#1)", "Ω(#1)", r"\Omega\left(#1\right)"),
    "Theta": ("Theta(#1)", "Θ(#1)", r"\Theta\left(#1\right)"),
}
_POWERS = {
    "transpose": ("#1a^T", "#1aᵀ", r"{#1a}^{\top}"),
    "inverse": ("#1a^(-1)", "#1a⁻¹", "{#1a}^{-1}"),
}
_STAND_INS = {
    "named norm": "‖#1‖_#2",
    "range of": "the range of #1",
    "operator": "#1#2",
    "progression": "#1, …, #2",
    "span": "#1:#2",
    "ranked": "[#1]",
    "tuple": "(#1)",
    "mean with script": "E_#2[#1]",
    "probability with script": "Pr_#2[#1s]",
    "mean on condition": "E[#1 #2]",
    "probability on condition": "Pr[#1s #2]",
}
"""These are shown only where the text need not read back."""
_OPERATORS = {
    "SumOver": ("Sum(#1, #2s)", "∑_{#2s} #1p", r"\sum_{#2s} #1p"),
    "Sup": ("Sup(#1, #2s)", "sup{#1 : #2s}", r"\sup_{#2s} #1p"),
    "Inf": ("Inf(#1, #2s)", "inf{#1 : #2s}", r"\inf_{#2s} #1p"),
}
_COMPARISONS = {
    "lt": ("#1 < #2", "#1 < #2", "#1 < #2"),
    "le": ("#1 <= #2", "#1 ≤ #2", r"#1 \le #2"),
    "gt": ("#1 > #2", "#1 > #2", "#1 > #2"),
    "ge": ("#1 >= #2", "#1 ≥ #2", r"#1 \ge #2"),
    "eq": ("#1 == #2", "#1 = #2", "#1 = #2"),
    "ne": ("#1 != #2", "#1 ≠ #2", r"#1 \ne #2"),
    "member": ("#1 in #2", "#1 ∈ #2", r"#1 \in #2"),
    "outcome": ("#1 in Pr", "#1 is an outcome", r"#1 \text{ is an outcome}"),
    "not": ("not (#1s)", "not (#1s)", r"\neg\left(#1s\right)"),
    "convergent": ("converges(#1)", "#1 converges", r"#1 \text{ converges}"),
    "finite set": ("converges(card(#1))", "#1 is finite", r"#1 \text{ is finite}"),
    "extremum": ("converges(#1)", "#1 exists", r"#1 \text{ exists}"),
    "surely": ("surely(#1s)", "#1c surely", r"#1c \text{ surely}"),
    "independent": ("independent(#1c)", "#1c are independent", r"#1c \text{ are independent}"),
    "independent family": (
        "independent(#1c, #2s)",
        "the #1c with #2s are independent",
        r"\left(#1c\right)_{#2s} \text{ are independent}",
    ),
    "same_law": (
        "same_law(#1c, #2c)",
        "#1c has the law of #2c",
        r"#1c \text{ has the law of } #2c",
    ),
    "disintegrates": (
        "disintegrates(#1)",
        "#1 is a σ-algebra",
        r"#1 \text{ is a } \sigma\text{-algebra}",
    ),
    "measurable": (
        "measurable(#1c, #2)",
        "#1c is #2-measurable",
        r"#1c \text{ is } #2\text{-measurable}",
    ),
    "determines": ("determines(#1c, #2)", "#1c determines #2", r"#1c \text{ determines } #2"),
    "semidefinite": ("loewner(#1, #2)", "#1 ⪯ #2", r"#1 \preceq #2"),
    "tends": ("#1 -> #2", "#1 → #2", r"#1 \to #2"),
}
_STATEMENTS = {
    "ForAll": ("forall #1s: #2s", "∀#1s: #2s", r"\forall #1s \colon #2s"),
    "Exists": ("exists #1s: #2s", "∃#1s: #2s", r"\exists #1s \colon #2s"),
    "implies": ("#1d implies #2d", "#1d ⇒ #2d", r"#1d \implies #2d"),
    "with": ("#1s with #2d", "#1s with #2d", r"#1s,\; #2d"),
    "growth": ("#1 == #2 as #3s", "#1 = #2 as #3s", r"#1 = #2 \text{ as } #3s"),
}

TEMPLATES = {
    **{key: Template(Level.ATOM, *texts) for key, texts in (_ATOMS | _OPERATORS).items()},
    **{key: Template(Level.POWER, *texts) for key, texts in _POWERS.items()},
    **{key: Template(Level.COMPARISON, *texts) for key, texts in _COMPARISONS.items()},
    **{key: Template(Level.STATEMENT, *texts) for key, texts in _STATEMENTS.items()},
    **{key: Template(Level.ATOM, "", text, "") for key, text in _STAND_INS.items()},
    "integral": Template(Level.SUM, "", "∫ #1p d#2a", ""),
    "raised": Template(Level.POWER, "", "#1a^#2a", ""),
    "in its range": Template(Level.COMPARISON, "", "#1 is in its range", ""),
    "and": Template(Level.CONJUNCTION, "#1n and #2n", "#1n and #2n", r"#1n \land #2n"),
    "or": Template(Level.DISJUNCTION, "#1d or #2n", "#1d or #2n", r"#1d \lor #2n"),
    "list": Template(Level.ATOM, "#1c, #2c", "#1c, #2c", "#1c, #2c"),
}


def level_of(key: str, text: str) -> Level:
    """An operator with no bracket after its operand reaches on, and so holds together loosely."""
    return Level.SUM if text.endswith("#1p") else TEMPLATES[key].level

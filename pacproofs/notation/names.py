"""The names of variables and functions. Inside a term, every name is ASCII."""

from __future__ import annotations

import re
import unicodedata

from pacproofs.kernel.operations import FUNCTIONS, RANGE_BINDERS
from pacproofs.kernel.terms import INFINITY, PI, E
from pacproofs.notation.errors import NotationError

_SMALL = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau"
_CAPITAL = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
LETTERS = {
    **dict(zip(_SMALL.split(), "αβγδεζηθικλμνξπρστ", strict=True)),
    **dict(zip(_CAPITAL.split(), "ΓΔΘΛΞΠΣΥΦΨΩ", strict=True)),
    **{"upsilon": "υ", "phi": "φ", "chi": "χ", "psi": "ψ", "omega": "ω", "ell": "ℓ"},
}
"""The letters that are typed by name."""

VARIANTS = {
    **{"varepsilon": "ε", "vartheta": "ϑ", "varphi": "φ", "varrho": "ϱ", "varsigma": "ς"},
    **{"varpi": "ϖ", "varkappa": "ϰ"},
}
"""LaTeX's second shapes of letters. Each is a name of its own."""

GLYPHS = {**LETTERS, **VARIANTS, "eps": "ε"}

ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "dot": "\u0307", "check": "\u030c"}
MARKS = {"prime": "′", "star": "*"}

NOT_ENDS = ("inf", "infinity", "Infinity")
"""As an end of a range, these may be meant for oo."""

KEYWORDS = ("and", "in")
TYPED_WORDS = {
    *("or", "not", "implies", "iff", "forall", "exists", "with", "as", "for", "true", "false"),
    *("Pr", "Var", "Cov", "Ind", "Sup", "Inf", "Identity", "Zero", "basis", "inner", "norm"),
    *("trace", "det", "card", "coordinate", "matmul", "piecewise", "converges", "surely"),
    *("loewner", "omega_", "independent", "same_law", "measurable", "disintegrates"),
}
"""The words that typed claims are printed with. Elsewhere they are the names of variables."""
CONSTANTS = {"pi": PI, "e": E, "oo": INFINITY}

FUNCTION_NAMES = {
    **{name: name for name in (*FUNCTIONS, *RANGE_BINDERS)},
    **{name.lower(): name for name in RANGE_BINDERS},
    **{name.capitalize(): name for name in ("abs", "min", "max", "gamma")},
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan")},
    **{"ln": "log", "ceiling": "ceil", "binom": "binomial"},
}
"""The operation that each spelling stands for."""

ALSO_LETTERS = ("gamma", "Gamma")
"""These are the gamma function before a bracket, and variables elsewhere."""

LOGARITHM = re.compile(r"log_?(2|10)")

_SPELLED = str.maketrans(
    {
        **{letter: name for name, letter in LETTERS.items()},
        **{"ϵ": "epsilon", "ϕ": "phi", "ϑ": "theta", "ϱ": "rho", "µ": "mu", "∆": "Delta"},
        **{sign: f"_{name}" for name, sign in (*ACCENTS.items(), *MARKS.items(), ("prime", "'"))},
    }
)
_SUBSCRIPT = re.compile("[₀-₉ₐ-ₜᵢ-ᵥⱼ]+")


def spelled(name: str) -> str:
    """ε as epsilon, x₁ as x_1, x′ as x_prime, and p with a hat as p_hat."""
    if name.isascii() and name.isidentifier():
        return name
    name = _SUBSCRIPT.sub(r"_\g<0>", unicodedata.normalize("NFD", name)).translate(_SPELLED)
    return unicodedata.normalize("NFKD", name).translate(_SPELLED)


def is_reserved(name: str) -> bool:
    """Whether plain notation would read the name as something other than a variable."""
    if name in FUNCTION_NAMES:
        return name not in ALSO_LETTERS
    return name in CONSTANTS or name in KEYWORDS or LOGARITHM.fullmatch(name) is not None


def variable_name(name: str) -> str:
    """A name from elsewhere, such as that of a sympy symbol, as plain notation can read it."""
    text = re.sub(r"\\(hat|tilde|bar)\s*\{?\\?(\w+)\}?", r"\2_\1", name)
    words = re.findall(r"[^\s\\{}^_,()\[\]]+", spelled(text))
    result = text if text.isascii() and text.isidentifier() else "_".join(words)
    if not (result.isascii() and result.isidentifier()):
        raise NotationError(f"`{name}` cannot be a name: use Latin or Greek letters, digits and _")
    return f"{result}_" if is_reserved(result) else result


def is_letter(name: str) -> bool:
    """Whether the name is one letter, perhaps with scripts, and so no word of a sentence."""
    stem = name.partition("_")[0].rstrip("0123456789")
    return len(stem) == 1 or stem in GLYPHS


def parts(name: str) -> tuple[str, list[str], list[str]]:
    """The stem of a name, its subscripts, and its accents and marks."""
    stem, *rest = name.split("_")
    if not all((stem, *rest)):
        return name, [], []
    marks = [part for part in rest if part in ACCENTS or part in MARKS]
    return stem, [part for part in rest if part not in marks], marks

"""The LaTeX commands that a formula may hold, by what they mean."""

from __future__ import annotations

from pacproofs.notation import names


def _commands(words: str) -> frozenset[str]:
    return frozenset(f"\\{word}" for word in words.split())


SYNONYMS = {
    **dict.fromkeys(_commands("le leq leqslant leqq"), "<="),
    **dict.fromkeys(_commands("ge geq geqslant geqq"), ">="),
    **dict.fromkeys(_commands("ne neq"), "≠"),
    **dict.fromkeys(_commands("cdot times ast"), "*"),
    **dict.fromkeys(_commands("frac tfrac dfrac cfrac nicefrac sfrac"), r"\frac"),
    **dict.fromkeys(_commands("binom tbinom dbinom"), r"\binom"),
    **dict.fromkeys(_commands("quad qquad"), r"\quad"),
    **{r"\lt": "<", r"\gt": ">", r"\div": "/", r"\vert": "|", r"\cr": "\\\\", "’": "'", "′": "'"},
    **{r"\lbrace": r"\{", r"\rbrace": r"\}", r"\lbrack": "[", r"\rbrack": "]", "∞": r"\infty"},
    **{r"\lfloor": "⌊", r"\rfloor": "⌋", r"\lceil": "⌈", r"\rceil": "⌉"},
    **{r"\widehat": r"\hat", r"\widetilde": r"\tilde", r"\overline": r"\bar"},
    **{letter: f"\\{name}" for name, letter in names.LETTERS.items()},
    "ϵ": r"\epsilon",
    r"\in": "∈",
}

BRACKETS = {"(": ")", "[": "]", r"\{": r"\}", "⌊": "⌋", "⌈": "⌉", r"\lvert": r"\rvert", "{": "}"}
GROUPING = ("(", "[", r"\{")

LEFT = _commands("left mleft bigl Bigl biggl Biggl")
RIGHT = _commands("right mright bigr Bigr biggr Biggr")
INVISIBLE = {"~", "\\ ", "\\\n", "\\\t", "$"} | _commands(
    ", ; : ! > ( ) [ ] middle big Big bigg Bigg bigm nonumber notag limits nolimits "
    "scriptstyle thinspace enspace medspace thickspace negthinspace allowbreak qedhere relax "
    "mathstrut strut displaystyle textstyle"
)
HIDE_ARGUMENT = _commands("label tag hspace vspace phantom hphantom vphantom color textcolor")
SHOW_ARGUMENT = _commands("boxed ensuremath smash mathrel mathbin mathord lefteqn")
STACKED = _commands("overset underset stackrel")
BRACES = _commands("underbrace overbrace")
ENVIRONMENTS = _commands(
    "align aligned eqnarray equation gather gathered multline multlined split displaymath flalign"
)

WORDS = _commands("text textrm textnormal textup textit textsf textsc mbox")
UPRIGHT = _commands("mathrm mathit mathsf mathtt operatorname")
FONTS = {
    **{r"\mathcal": "cal", r"\mathscr": "scr", r"\mathfrak": "frak", r"\mathbb": "bb"},
    **dict.fromkeys(_commands("mathbf boldsymbol bm"), "bold"),
    **{r"\vec": "vec", r"\underline": "under"},
    **{f"\\{accent}": accent for accent in names.ACCENTS},
}
"""What each adds to the name of the letter under it."""

LETTERS = frozenset(f"\\{name}" for name in (*names.LETTERS, *names.VARIANTS))
FUNCTIONS = _commands(
    "exp log ln lg sin cos tan arcsin arccos arctan sinh cosh tanh erf erfc min max"
)

_REFUSED = [
    (
        "dots",
        "leaves the general term to be guessed: write a \\sum or a \\prod",
        "dots ldots cdots dotsb dotsc dotsm",
    ),
    (
        "asymptotic",
        "states no definite inequality",
        "approx sim simeq lesssim gtrsim ll gg asymp propto to",
    ),
    ("ambiguous", "is ambiguous: it may mean + or -", "pm mp"),
    ("definition", "makes a definition, not a claim", "coloneqq eqqcolon triangleq equiv doteq"),
    (
        "opaque",
        "is not a function of numbers: give the quantity a name",
        "Pr sup inf lim limsup liminf | Vert lVert rVert langle det dim nabla partial # top mid",
    ),
]
REFUSED = {
    command: (cause, reason) for cause, reason, words in _REFUSED for command in _commands(words)
}
"""The cause and the reason, for the commands that are known and cannot be checked."""
REFUSED |= {"...": REFUSED[r"\dots"], "…": REFUSED[r"\dots"], ":=": REFUSED[r"\coloneqq"]}

"""The LaTeX commands that a formula may hold, by what they mean."""

from __future__ import annotations

from pacproofs.kernel import operations
from pacproofs.notation import names


def _commands(words: str) -> frozenset[str]:
    return frozenset(f"\\{word}" for word in words.split())


def _spellings(kind: str, **texts: str) -> dict[str, tuple[str, str]]:
    return {each: (kind, text) for text, spelled in texts.items() for each in spelled.split()}


_RELATIONS = {
    "<=": r"\le \leq \leqslant \leqq ≤ ⩽ ≦",
    ">=": r"\ge \geq \geqslant \geqq ≥ ⩾ ≧",
    "<": r"< \lt \lneq",
    ">": r"> \gt \gneq",
    "=": "=",
    "!=": r"\ne \neq ≠",
    ":=": r"\coloneqq \coloneq \triangleq \doteq \defeq \eqdef ≔ ≜",
    "=:": r"\eqqcolon \eqcolon",
    "in": r"\in ∈",
    "notin": r"\notin ∉",
    "subset": r"\subset \subseteq ⊂ ⊆",
    "supset": r"\supset \supseteq ⊃ ⊇",
    "to": r"\to \rightarrow \longrightarrow \uparrow \downarrow \searrow \nearrow →",
    "gets": r"\gets \leftarrow",
    "sim": r"\sim ∼",
    "approx": r"\approx \simeq \cong \approxeq ≈",
    "lesssim": r"\lesssim \lessapprox ≲",
    "gtrsim": r"\gtrsim \gtrapprox ≳",
    "preceq": r"\preceq \preccurlyeq",
    "succeq": r"\succeq \succcurlyeq",
    **{name: f"\\{name}" for name in ("equiv", "asymp", "propto", "ll", "gg", "prec", "succ")},
    **{name: f"\\{name}" for name in ("mapsto", "ni", "nleq", "ngeq", "nsubseteq", "leadsto")},
    **{name: f"\\{name}" for name in ("subsetneq", "supsetneq", "leftrightarrow")},
}
_SIGNS = {"+": "+", "-": "- − – ‐ ‑", r"\pm": r"\pm \mp"}
_TIMES = {"*": r"* \cdot \times \ast \cdotp · ⋅ × ∗ ∙", "/": r"/ \div \slash ÷ ∕ ⁄"}
_OPENING = {
    **{"(": r"( \lparen", "[": r"[ \lbrack", r"\{": r"\{ \lbrace", "⌊": r"⌊ \lfloor"},
    **{"⌈": r"⌈ \lceil", "⟨": r"⟨ \langle", "|": r"\lvert", "‖": r"\lVert", "⟦": r"\llbracket"},
}
_CLOSING = {
    **{")": r") \rparen", "]": r"] \rbrack", r"\}": r"\} \rbrace", "⌋": r"⌋ \rfloor"},
    **{"⌉": r"⌉ \rceil", "⟩": r"⟩ \rangle", "|": r"\rvert", "‖": r"\rVert", "⟧": r"\rrbracket"},
}
_BARS = {"|": r"| \vert ∣", "‖": r"\| \Vert \parallel ‖", r"\mid": r"\mid"}
_PUNCTUATION = {",": ",", ";": ";", ".": ".", ":": r": \colon"}
_GAPS = {"&": "&", r"\quad": r"\quad \qquad \hfill", "\\\\": r"\cr \newline"}
_COMMANDS = {
    r"\infty": r"\infty ∞",
    r"\top": r"\top \intercal",
    r"\emptyset": r"\emptyset \varnothing",
    r"\star": r"\star",
    r"\neg": r"\neg \lnot",
    r"\bigcup": r"\bigcup \bigvee",
    r"\bigcap": r"\bigcap \bigwedge",
    "!": "!",
}

MEANINGS = {
    **_spellings("relation", **_RELATIONS),
    **_spellings("sign", **_SIGNS),
    **_spellings("times", **_TIMES),
    **_spellings("open", **_OPENING),
    **_spellings("close", **_CLOSING),
    **_spellings("bar", **_BARS),
    **_spellings("punctuation", **_PUNCTUATION),
    **_spellings("gap", **_GAPS),
    **_spellings("command", **_COMMANDS),
    **_spellings("dots", dots=r"\dots \ldots \cdots \dotsb \dotsc \dotsm \dotso \vdots \hdots …"),
    r"\ddots": ("dots", "dots"),
    **_spellings("join", cup=r"\cup \sqcup ∪", cap=r"\cap ∩", setminus=r"\setminus \backslash"),
    **_spellings("join", wedge=r"\wedge \land", vee=r"\vee \lor"),
    **_spellings("join", circ=r"\circ", otimes=r"\otimes", odot=r"\odot", oplus=r"\oplus"),
    **_spellings("connective", forall=r"\forall ∀", exists=r"\exists ∃"),
    **_spellings("connective", implies=r"\implies \Rightarrow \Longrightarrow \therefore ⇒"),
    **_spellings("connective", impliedby=r"\impliedby \Leftarrow \Longleftarrow \because"),
    **_spellings("connective", iff=r"\iff \Leftrightarrow \Longleftrightarrow ⇔"),
    **{f"\\{name}": ("letter", name) for name in (*names.LETTERS, *names.VARIANTS, "iota")},
    **{letter: ("letter", name) for name, letter in names.LETTERS.items()},
    **{letter: ("letter", letter) for letter in map(chr, (*range(65, 91), *range(97, 123)))},
    **{f"\\{suit}suit": ("letter", f"{suit}suit") for suit in ("heart", "spade", "club")},
    **{"ϵ": ("letter", "epsilon"), r"\imath": ("letter", "i"), r"\jmath": ("letter", "j")},
}
"""The kind and the standard text of each token that takes no argument."""

CLOSERS = dict(zip(_OPENING, _CLOSING, strict=True))
GROUPING = ("(", "[", r"\{")
NEGATED = {"=": "!=", "in": "notin"}

LEFT = _commands("left mleft bigl Bigl biggl Biggl")
RIGHT = _commands("right mright bigr Bigr biggr Biggr")
INVISIBLE = {" ", "~", "\\ ", "\\\n", "\\\t", "\\", "$", "\u200b", "\u2060", "\ufeff"} | _commands(
    ", ; : ! > ( ) [ ] / - middle big Big bigg Bigg bigm Bigm biggm Biggm nonumber notag limits "
    "nolimits scriptstyle scriptscriptstyle thinspace enspace enskip medspace thickspace space "
    "negthinspace negmedspace negthickspace allowbreak qedhere qed relax mathstrut strut par "
    "displaystyle textstyle displaybreak allowdisplaybreaks xspace protect small footnotesize "
    "scriptsize normalsize large tiny nobreak hline noindent boldmath unskip ignorespaces "
    "IEEEnonumber IEEEyesnumber footnotemark centering"
)
HIDDEN_ARGUMENTS = {
    **dict.fromkeys(_commands("vspace phantom hphantom vphantom color textcolor mspace"), 1),
    **dict.fromkeys(_commands("scalebox raisebox colorbox index noalign cancelto"), 1),
    **dict.fromkeys(_commands("resizebox setlength addtocounter setcounter rule"), 2),
}
"""How many arguments of each are decoration. What follows them is read."""
TRANSPARENT = _commands(
    "boxed ensuremath smash mathrel mathbin mathord mathop mathopen mathclose mathinner mathpunct "
    "lefteqn mathclap mathllap mathrlap smashoperator shoveleft shoveright cramped MoveEqLeft "
    "mathnormal mathlarger mathsmaller Aboxed cancel bcancel xcancel ensurestackMath"
)
KERNS = _commands("kern mkern hskip mskip")
STACKED = _commands("overset underset stackrel")
LABELLED_SIGNS = {
    r"\xlongequal": "=",
    r"\xrightarrow": "to",
    r"\xleftarrow": "gets",
}
BRACES = _commands("underbrace overbrace underbracket overbracket")
ARITIES = {
    **dict.fromkeys(_commands("frac tfrac dfrac cfrac nicefrac sfrac"), (r"\frac", 2)),
    **dict.fromkeys(_commands("binom tbinom dbinom"), (r"\binom", 2)),
    r"\pmod": (r"\mod", 1),
    **dict.fromkeys(_commands("mod bmod"), (r"\mod", 0)),
}
INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}

DISPLAYS = frozenset(
    [
        "align",
        "aligned",
        "alignat",
        "alignedat",
        "eqnarray",
        "equation",
        "gather",
        "gathered",
        "multline",
        "multlined",
        "split",
        "displaymath",
        "flalign",
        "math",
        "array",
        "subequations",
        "IEEEeqnarray",
        "dmath",
        "subarray",
    ]
)
WITH_COLUMNS = frozenset(("alignat", "alignedat", "array", "IEEEeqnarray", "subarray"))
CASES = frozenset(("cases", "dcases", "rcases"))

TEXT = _commands("text textrm textnormal textup textit textsf textsc texttt textbf mbox hbox emph")
ASIDES = _commands("tag intertext shortintertext footnote")
REFERENCES = _commands("ref eqref cref Cref autoref cite citep citet")
FONTS = {
    **dict.fromkeys(_commands("mathrm operatorname operatornamewithlimits"), "rm"),
    **{r"\mathit": "it", r"\mathsf": "sf", r"\mathtt": "tt"},
    **{r"\mathcal": "cal", r"\mathscr": "scr", r"\mathfrak": "frak"},
    **dict.fromkeys(_commands("mathbb mathbbm mathds Bbb"), "bb"),
    **dict.fromkeys(_commands("mathbf boldsymbol bm pmb bold"), "bold"),
}
"""What each adds to the name of the letter under it."""
TEXT_FONTS = {r"\textsf": "sf", r"\texttt": "tt", r"\textbf": "bold", r"\textsc": "sc"}
SWITCHES = {r"\rm": "rm", r"\bf": "bold", r"\cal": "cal", r"\sf": "sf", r"\it": "it", r"\tt": "tt"}
ACCENTS = {
    **{f"\\{accent}": accent for accent in (*names.ACCENTS, "vec", "ddot", "breve", "mathring")},
    **{r"\widehat": "hat", r"\widetilde": "tilde", r"\overline": "bar", r"\underline": "under"},
    **{r"\widecheck": "check", r"\widebar": "bar", r"\overrightarrow": "vec"},
}
MARKS = {"*": "star", r"\star": "star", r"\prime": "prime", r"\dagger": "dagger"}

_WRITTEN_OTHERWISE = {"sqrt", "abs", "floor", "ceil", "binomial", "factorial", "gamma"}
_WRITTEN_OTHERWISE |= {"asin", "acos", "atan"}
FUNCTIONS = _commands("ln arcsin arccos arctan") | {
    f"\\{name}" for name in operations.FUNCTIONS if name not in _WRITTEN_OTHERWISE
}
EXTREMA = {r"\sup": "Sup", r"\max": "Sup", r"\inf": "Inf", r"\min": "Inf"}
OPTIMISERS = {r"\argmin": "<=", r"\argmax": ">="}
SUMS = {r"\sum": "Sum", r"\prod": "Product"}
LIMITS = _commands("lim limsup liminf")
NAMED = _commands("det dim deg gcd ker cot coth sec csc arg Pr Re Im angle")
"""LaTeX's other operators, each of which prints its own name."""
OPERATORS = frozenset((*FUNCTIONS, *EXTREMA, *OPTIMISERS, *SUMS, *LIMITS, r"\int"))
KNOWN = (
    OPERATORS
    | {*_COMMANDS, *MARKS, *INFIX, *ACCENTS, r"\frac", r"\binom", r"\sqrt", r"\mod"}
    | _commands("nabla partial # % perp bot complement bullet triangle sharp flat diamond square")
)

USUAL = {
    **{f"\\{letter}": ("letter", letter, ("bb",)) for letter in "EPRNZ"},
    **{f"\\{word}": ("word", word, ()) for word in ("Var", "Cov", "tr", "Tr", "KL")},
}
"""What these mean nearly everywhere, for a manuscript whose definition of them was not found."""
USUAL_BRACKETS = {r"\norm": "‖", r"\abs": "|", r"\floor": "⌊", r"\ceil": "⌈"}

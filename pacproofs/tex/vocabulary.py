"""What the standard commands and environments of LaTeX mean to a reader of mathematics."""

from __future__ import annotations

import re

from pacproofs.kernel.claims import Comparison
from pacproofs.notation.names import LETTERS, VARIANTS


def _macros(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


DISPLAYS = _words(
    "equation align eqnarray gather multline flalign alignat displaymath dmath IEEEeqnarray empheq"
)
LAYOUTS = _words("aligned split gathered alignedat multlined array")
"""Environments inside a display that only arrange it in rows."""
COLUMN_ARGUMENTS = dict.fromkeys(("alignat", "alignedat", "array", "IEEEeqnarray", "empheq"), 1)
PICTURES = _words("tikzpicture picture pspicture tikzcd thebibliography algorithmic algorithm")
THEOREMS = {
    **{name: name.title() for name in _words("theorem lemma corollary proposition claim fact")},
    **{name: name.title() for name in _words("observation conjecture remark example")},
    **{"thm": "Theorem", "lem": "Lemma", "cor": "Corollary", "prop": "Proposition"},
}
LISTS = re.compile("item|enum|description|list")
ASIDE = "<aside>"
"""The name of the environment that a footnote or a caption counts as."""
STIPULATIONS = re.compile("def|assum|asm|condition|hypothes|notation|axiom", re.IGNORECASE)
"""Environments that lay something down and claim nothing."""

SECTIONS = _macros("part chapter section subsection subsubsection")
BREAKS = SECTIONS | _macros("par item paragraph documentclass")
REFERENCES = _macros(
    "ref eqref autoref cref Cref pageref cite citep citet citealp index includegraphics color "
    "textcolor hspace vspace bibliography bibliographystyle"
)
"""Their first argument is not prose."""
ASIDES = _macros("footnote footnotetext caption todo marginpar thanks")

SIGNS: dict[str, Comparison] = {
    **{"<": "<", r"\le": "<=", ">": ">", r"\ge": ">=", "=": "==", r"\ne": "!="},
}
LOOSE_SIGNS = _macros(
    "approx simeq lesssim gtrsim lessapprox gtrapprox ll gg asymp propto equiv cong "
    "preceq succeq prec succ preccurlyeq succcurlyeq nleq ngeq nless ngtr"
)
"""They compare, but are not a definite relation between two numbers."""
COMPARISONS = frozenset(SIGNS) | LOOSE_SIGNS
DEFINING_SIGNS = _macros("coloneqq eqqcolon")
OTHER_SIGNS = _macros(
    "in notin ni subset subseteq subsetneq supset supseteq sim to mapsto gets xrightarrow perp"
)
RELATIONS = frozenset(SIGNS) | LOOSE_SIGNS | DEFINING_SIGNS | OTHER_SIGNS
DEFINING_LABEL = re.compile(r"(?i).*(\bdef\b|triangle|\\Delta\b)[^(]*")
WEAKENING_LABEL = re.compile(r"(\\[a-z]+)?[ {]*(\?|!|d|D|L|law|dist\.?|st)[ }]*")

OPERATORS = _words("+ - * / , ^ _") | _macros("cdot times pm mp div")
CONNECTIVES = {
    **{r"\implies": "implies!", r"\iff": "iff!", r"\impliedby": "if", r"\forall": "for all"},
    **{r"\exists": "exists", r"\therefore": "therefore", r"\because": "because"},
}

_SPELLINGS = {
    r"\le": r"\leq \leqslant \leqq ≤ ⩽",
    r"\ge": r"\geq \geqslant \geqq ≥ ⩾",
    r"\ne": r"\neq ≠",
    "<": r"\lt",
    ">": r"\gt",
    "-": "− –",
    ":": r"\colon \vcentcolon",
    "|": r"\vert",
    "[": r"\lbrack",
    "]": r"\rbrack",
    r"\|": r"\Vert \parallel",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    r"\\": r"\cr \newline",
    r"\in": "∈",
    r"\infty": "∞",
    r"\approx": "≈",
    r"\coloneqq": r"\coloneq \triangleq \doteq \defeq \eqdef ≔",
    r"\to": r"\rightarrow \longrightarrow →",
    r"\gets": r"\leftarrow",
    r"\mapsto": r"\longmapsto",
    r"\implies": r"\Rightarrow \Longrightarrow ⇒",
    r"\iff": r"\Leftrightarrow \Longleftrightarrow",
    r"\impliedby": r"\Leftarrow \Longleftarrow",
    r"\quad": r"\qquad \hfill \eqno \leqno",
    r"\frac": r"\tfrac \dfrac \cfrac \nicefrac \sfrac",
    r"\dots": r"\ldots \cdots \dotsc \dotsb \hdots \vdots …",
    r"\mathbb": r"\mathds \mathbbm \Bbb",
    r"\mathbf": r"\bm \boldsymbol \pmb",
    r"\text": r"\mbox \hbox \textrm \textnormal \textup \textit \textsf \textsc \texttt \emph",
    r"\intertext": r"\shortintertext",
}
SYNONYMS = {
    **{other: name for name, others in _SPELLINGS.items() for other in others.split()},
    **{letter: "\\" + name for name, letter in LETTERS.items()},
}
DIGRAPHS = {
    **{":=": r"\coloneqq", "=:": r"\eqqcolon", "<=": r"\le", ">=": r"\ge", "<<": r"\ll"},
    **{
        "==": "=",
        ">>": r"\gg",
        r"\not=": r"\ne",
        r"\not\in": r"\notin",
        r"\operatorname*": r"\operatorname",
    },
}

INVISIBLE = {" ", "~", "\\ "} | _macros(
    ", ; : ! > / nonumber notag displaystyle textstyle scriptstyle limits nolimits xspace qedhere "
    "allowdisplaybreaks qed allowbreak displaybreak nobreak relax protect "
    "thinspace enspace enskip medspace thickspace "
    "negthinspace small footnotesize scriptsize normalsize strut mathstrut delimsize footnotemark"
)
SIZES = {
    **{r"\left": "l", r"\mleft": "l", r"\right": "r", r"\mright": "r", r"\middle": ""},
    **{
        f"\\{size}{side}": side
        for size in ("big", "Big", "bigg", "Bigg")
        for side in ("", "l", "r", "m")
    },
}
DROPPED = {
    **dict.fromkeys(_macros("color textcolor hspace vspace phantom hphantom vphantom"), 1),
    **dict.fromkeys(_macros("smash MoveEqLeft"), 0),
}
"""Commands that are dropped, with this many of their arguments."""
TRANSPARENT = _macros(
    "ensuremath boxed mathrel mathbin mathop mathord mathopen mathclose mathinner lefteqn "
    "hiderel mathclap mathllap mathrlap shoveleft shoveright"
)
TEXT_COMMANDS = _macros("text textbf intertext tag label footnote ref eqref cref autoref cite")

FONT_SWITCHES = {
    **{r"\rm": r"\mathrm", r"\sf": r"\mathsf", r"\it": r"\mathit"},
    **{r"\cal": r"\mathcal", r"\bf": r"\mathbf"},
}
UPRIGHT_FONTS = _macros("mathrm mathsf mathit mathtt operatorname")
SET_FONTS = _macros("mathcal mathscr mathfrak mathbb")
VECTOR_FONTS = _macros("mathbf vec")
ACCENTS = _macros("hat widehat tilde widetilde bar overline underline check dot ddot")
STYLES = UPRIGHT_FONTS | SET_FONTS | VECTOR_FONTS | ACCENTS
ARGUMENTS = {
    **dict.fromkeys(STYLES | {"^", "_"} | _macros("sqrt substack pmod xrightarrow"), 1),
    **dict.fromkeys(_macros("frac binom tbinom dbinom"), 2),
}

GREEK = _macros(" ".join((*LETTERS, *VARIANTS)))
FUNCTIONS = _macros(
    "log ln lg exp sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth min max"
)
STANDARD = GREEK | FUNCTIONS | _macros("Pr sup inf sum prod int sqrt frac le leq ge geq ne neq")
"""Commands with a meaning of their own, which an author may redefine."""


def is_structural(name: str) -> bool:
    """Style files redefine these for their looks; what they mean stays the same."""
    if environment := re.fullmatch(r"\\(?:begin|end)\{(.*?)\*?\}", name):
        kept = DISPLAYS | LAYOUTS | PICTURES | {"document", "proof", "abstract", *THEOREMS}
        return environment[1] in kept
    return name in _STRUCTURAL


_STRUCTURAL = (
    BREAKS | REFERENCES | ASIDES | TEXT_COMMANDS | INVISIBLE | STYLES | frozenset(SIZES)
    | _macros("[ ] ( ) \\ maketitle newtheorem begin end title author appendix large Large")
    | _macros("coloneqq eqqcolon implies iff")
)  # fmt: skip

"""What the standard commands and environments of LaTeX do to the text round its formulas."""

from __future__ import annotations

import re

from pacproofs.notation.names import LETTERS, VARIANTS


def _macros(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


DISPLAYS = _words(
    "equation align eqnarray gather multline flalign alignat displaymath dmath IEEEeqnarray empheq"
)
COLUMN_ARGUMENTS = dict.fromkeys(("alignat", "IEEEeqnarray", "empheq"), 1)
PICTURES = _words("tikzpicture picture pspicture tikzcd thebibliography algorithmic algorithm")
THEOREMS = {
    **{name: name.title() for name in _words("theorem lemma corollary proposition claim fact")},
    **{name: name.title() for name in _words("observation conjecture remark example exercise")},
    **{"thm": "Theorem", "lem": "Lemma", "cor": "Corollary", "prop": "Proposition"},
    **{"restatable": "Theorem", "rem": "Remark", "rmk": "Remark"},
}
UNNUMBERED = re.compile("remark|example|exercise|note|problem|question", re.IGNORECASE)
"""Environments that are set like theorems, and state no result."""
DEFINITIONS = re.compile("def|dfn|notation", re.IGNORECASE)
ASSUMPTIONS = re.compile("assum|asm|condition|hypothes|axiom", re.IGNORECASE)
PROOFS = re.compile("(ieee|no|add)?proof|pf", re.IGNORECASE)
LISTS = re.compile("item|enum|description|list")
RUN_ON = _words("subequations center small footnotesize")
"""Environments that may stand in the middle of a sentence."""
STYLES = (".sty", ".cls")
ASIDE = "<aside>"
"""The name of the environment that a footnote or a caption counts as."""

SECTIONS = _macros("part chapter section subsection subsubsection")
BREAKS = SECTIONS | _macros("par item paragraph documentclass")
REFERENCES = _macros("ref eqref autoref cref Cref vref nameref cite citep citet citealp")
NO_PROSE = _macros(
    "pageref index includegraphics color textcolor hspace vspace bibliography bibliographystyle"
)
"""Their first argument is not read."""
ASIDES = _macros("footnote footnotetext caption todo marginpar thanks")
THEOREM_DEFINERS = _macros("newtheorem declaretheorem spnewtheorem newmdtheoremenv newtcbtheorem")
LOOKS = _macros(
    "text textbf textit textrm textsf textsc texttt textup textnormal emph mbox underline bf it em "
    "rm sc bfseries itshape noindent indent newline linebreak newpage quad qquad hfill smallskip "
    "medskip bigskip small footnotesize scriptsize normalsize large Large centering xspace relax "
    "protect qed qedhere nobreak allowbreak allowdisplaybreaks begingroup endgroup ignorespaces "
    "unskip footnotemark maketitle"
)
"""In prose, these change only how it looks."""

STANDARD = _macros(
    " ".join((*LETTERS, *VARIANTS))
    + " log ln lg exp sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth min max"
    + " Pr sup inf sum prod int sqrt frac le leq ge geq ne neq"
)
"""Commands with a meaning of their own, which an author may redefine."""

_LAYOUTS = _words("aligned split gathered alignedat multlined array cases document proof abstract")
_IN_FORMULAS = _macros(
    ", ; : ! / [ ] ( ) { } | \\ nonumber notag displaystyle textstyle scriptstyle limits left "
    "nolimits right middle big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr mathrm "
    "mathsf mathit mathtt operatorname mathcal mathscr mathfrak mathbb mathbf vec hat widehat "
    "tilde widetilde bar overline check dot ddot intertext tag coloneqq eqqcolon implies iff"
)
_STRUCTURAL = (
    BREAKS | REFERENCES | NO_PROSE | ASIDES | LOOKS | _IN_FORMULAS
    | _macros("label newtheorem begin end title author appendix")
)  # fmt: skip


def is_structural(name: str) -> bool:
    """Style files redefine these for their looks; what they mean stays the same."""
    if environment := re.fullmatch(r"\\(?:begin|end)\{(.*?)\*?\}", name):
        return environment[1] in DISPLAYS | _LAYOUTS | PICTURES | THEOREMS.keys()
    return name in _STRUCTURAL

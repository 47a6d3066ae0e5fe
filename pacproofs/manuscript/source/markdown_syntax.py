"""CommonMark, with the mathematics and the fenced divs that Pandoc, Quarto and GitHub add."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from pacproofs.manuscript.source.vocabulary import DISPLAYS

DISPLAY_NAMES = "|".join(sorted(DISPLAYS))

_IN_DOLLARS = r"(?:\\.|[^$\\])+"
_TEX = re.compile(
    rf"""\$\$.+?\$\$(?:\s*\{{\#[\w:.-]+\}})?
    | \$(?!\s){_IN_DOLLARS}(?<!\s)\$(?!\d)
    | (?<!\$)\$(?!\d){_IN_DOLLARS}\$(?!\d)  # with spaces inside, unless it may be a price
    | \\\[.+?\\\] | \\\(.+?\\\)
    | \\begin\{{((?:{DISPLAY_NAMES})\*?)\}}.+?\\end\{{\1\}}
    | \\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)\b[^\n]*
    | %\s*pacproofs\s*:[^\n]*
    | \\(?:begin|end|label|ref|eqref)\{{[^{{}}\n]*\}}""",
    re.VERBOSE | re.DOTALL,
)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=\S).*?\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_DISPLAY_EDGE = re.compile(rf"\$\$|(?<!\\)\\[][]|\\(?:begin|end)\{{(?:{DISPLAY_NAMES})\*?\}}")
_INTERRUPTING = ["paragraph", "reference", "blockquote", "list"]
_LONGEST_DISPLAY = 200


def parsed(text: str) -> list[Token]:
    """A `tex` token is LaTeX, with its line in the paragraph. A `div` is a line of colons."""
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    parser = MarkdownIt("commonmark").disable("lheading")
    parser.inline.ruler.before("escape", "tex", _tex)
    parser.block.ruler.before("fence", "div", _div, {"alt": _INTERRUPTING})
    for name, rule in (("list", rules_block.list_block), ("blockquote", rules_block.blockquote)):
        parser.block.ruler.at(name, _outside_displays(rule), {"alt": _INTERRUPTING[:3]})
    return parser.parse(text)


def _tex(state: StateInline, silent: bool) -> bool:
    found = _TEX.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("tex", "", 0)
        token.content, token.meta = found[0], {"line": state.src.count("\n", 0, state.pos)}
    state.pos = found.end() if found else state.pos
    return bool(found)


def _div(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = state.getLines(start, start + 1, state.blkIndent, False).strip()
    if line.startswith(":::") and not silent:
        token = state.push("div", "", 0)
        token.info, token.map = line.strip(": "), [start, start + 1]
        state.line = start + 1
    return line.startswith(":::")


def _outside_displays(rule: RuleFuncBlockType) -> RuleFuncBlockType:
    """A row of a display that begins with `+` or `>` starts no list and no quotation."""

    def guarded(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        if not silent:
            return rule(state, start, end, False)
        return rule(state, start, end, True) and not _is_in_display(state, start)

    return guarded


def _is_in_display(state: StateBlock, line: int) -> bool:
    first = line
    while first > max(0, line - _LONGEST_DISPLAY) and not state.isEmpty(first - 1):
        first -= 1
    return len(_DISPLAY_EDGE.findall(state.src[state.bMarks[first] : state.bMarks[line]])) % 2 == 1

"""Markdown and Quarto as the LaTeX that says the same, line for line."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it.token import Token

from pacproofs.manuscript.source.markdown_syntax import DISPLAY_NAMES, parsed

_PREFIXES = {
    **{"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition"},
    **{"cnj": "conjecture", "def": "definition", "exm": "example", "exr": "exercise"},
    "rem": "remark",
}
"""Quarto tells the kind of a div by its label."""
_KINDS = "|".join((*_PREFIXES.values(), "claim", "assumption", "proof"))
_LEAD = re.compile(
    rf"({_KINDS})(?:\s+([A-Z]?[\d.]*\d))?(\s+(?:of|sketch)\b.*)?\s*(?:[.:(].*)?", re.I
)
_CLASS = re.compile(rf"(?:^|\.)({_KINDS})(?![\w-])")
_LABEL = re.compile(r"#([\w:.-]+)")
_REFERENCE = re.compile(rf"\B@((?:eq|{'|'.join(_PREFIXES)})-[\w-]*\w)")
_INCLUDE = re.compile(r"\{\{<\s*include\s+\"?([^\s{}%\"]+)\"?\s*>\}\}")
_OUR_COMMENT = re.compile(r"<!--\s*pacproofs\s*:(.*?)-->", re.DOTALL | re.IGNORECASE)
_DISPLAY = re.compile(rf"\$\$|\\\[|\\begin\{{(?:{DISPLAY_NAMES})\*?\}}")
_DOLLARS = re.compile(r"\$\$(.*)\$\$(\s*)(?:\{#(.*)\})?", re.DOTALL)
_SPECIAL = re.compile(r"[\\{}$%&#^_~\[\]]")
_GOES_ON = re.compile(r"[a-z]|(?:Then|Moreover|Furthermore|In particular)\b")
_END_OF_PROOF = re.compile(r"(?:[∎□■◻]|Q\.?E\.?D|\\(?:blacksquare|square|Box|qed))\W*$")
_LISTS = ("bullet_list", "ordered_list")


class Translation(NamedTuple):
    latex: str
    problems: list[tuple[int, str]]
    """Each with its line."""


def translated(text: str) -> Translation:
    writer = _LatexWriter(text.count("\n") + 1)
    blocks = parsed(text)
    for before, block in zip([None, *blocks], blocks, strict=False):
        writer.follow(block, is_heading=bool(before and before.type == "heading_open"))
    return writer.finish()


class _Lead(NamedTuple):
    """An environment that words such as **Lemma 2.** have opened."""

    name: str
    is_heading: bool


class _LatexWriter:
    def __init__(self, lines: int) -> None:
        self._lines, self._line = [""] * lines, 0
        self._comments: dict[int, str] = {}
        self._problems: list[tuple[int, str]] = []
        self._divs: list[str] = []
        self._lead: _Lead | None = None
        self._runs_on = False
        """Whether the next paragraph goes on with the sentence, as after a display."""

    def finish(self) -> Translation:
        """A blank line would end a paragraph, and Markdown has them round each display."""
        self._close_lead()
        for line, comment in self._comments.items():
            self._lines[line] += f" % pacproofs: {comment}"
        latex = "\n".join(line if line.strip() else "%" for line in self._lines)
        return Translation(latex, self._problems)

    def follow(self, block: Token, *, is_heading: bool) -> None:
        self._line = max(self._line, block.map[0]) if block.map else self._line
        name, _, edge = block.type.rpartition("_")
        if block.type == "inline":
            self._heading(block) if is_heading else self._paragraph(block)
        elif block.type == "div":
            self._div(block.info)
        elif block.type == "html_block":
            self._html(block.content)
        elif block.type == "fence" and block.info.strip("{} ") == "math":
            self._paragraph_break(runs_on=True)
            self._write(f"\\[\n{block.content}\\]")
            self._runs_on = True
        elif name in _LISTS:
            self._write(r"\begin{itemize}" if edge == "open" else r"\end{itemize}")
        elif block.type == "list_item_open":
            self._write(r"\item ")
            self._runs_on = True
        elif block.type == "hr":
            self._close_lead()

    def _write(self, latex: str) -> None:
        for count, part in enumerate(latex.split("\n")):
            self._line = min(self._line + bool(count), len(self._lines) - 1)
            self._lines[self._line] += part

    def _heading(self, block: Token) -> None:
        if any(self._divs):  # it is the title of a theorem
            return
        self._close_lead()
        if lead := _LEAD.fullmatch(block.content.strip("*_ ")):
            self._open_lead(lead, is_heading=True)
        else:
            self._write(r"\section{}")

    def _paragraph(self, block: Token) -> None:
        parts = [part for part in block.children or () if part.content or part.type != "text"]
        if include := _INCLUDE.fullmatch(block.content):
            self._write(rf"\input{{{include[1]}}}")
            return
        is_marked = len(parts) > 2 and parts[0].type in ("strong_open", "em_open")
        lead = _LEAD.fullmatch(parts[1].content.strip()) if is_marked else None
        if lead and parts[2].nesting < 0 and not any(self._divs):
            self._close_lead()
            self._open_lead(lead, is_heading=False)
            parts = parts[3:]
        elif parts:
            self._continue_with(parts[0])
        self._inline(parts, block.map[0] if block.map else self._line)
        if self._lead and self._lead.name == "proof" and _END_OF_PROOF.search(block.content):
            self._close_lead()

    def _continue_with(self, first: Token) -> None:
        """A statement that no div encloses ends with its last sentence."""
        runs_on = _is_display(first) or bool(_GOES_ON.match(first.content))
        is_statement = self._lead and self._lead.name != "proof" and not self._lead.is_heading
        is_item = self._lines[self._line].endswith(r"\item ")
        if is_statement and not runs_on and not is_item:
            self._close_lead()
        self._paragraph_break(runs_on=runs_on)

    def _paragraph_break(self, *, runs_on: bool) -> None:
        if not runs_on and not self._runs_on:
            self._write(r"\par ")

    def _inline(self, parts: Sequence[Token], first_line: int) -> None:
        self._runs_on = False
        for part in parts:
            if part.type == "tex" and part.content.startswith("%"):
                self._comment(first_line + part.meta["line"], part.content.partition(":")[2])
            elif part.type == "tex":
                self._line = first_line + part.meta["line"]
                self._write(_formula(part.content))
                self._runs_on = _is_display(part)
            elif part.type == "text":
                self._prose(part.content)
            elif part.type in ("softbreak", "hardbreak"):
                self._write("\n")
            elif part.type == "html_inline":
                self._html(part.content)
            elif part.type == "code_inline":
                self._write(" code ")  # a word that leaves its sentence only partly understood

    def _prose(self, text: str) -> None:
        if "$$" in text:
            self._problems.append((self._line + 1, "this $$ has no partner in its paragraph"))
        for count, piece in enumerate(_REFERENCE.split(text)):
            self._write(rf"\ref{{{piece}}}" if count % 2 else _SPECIAL.sub(" ", piece))
        self._runs_on &= not any(map(str.isalpha, text))

    def _comment(self, line: int, text: str) -> None:
        said = filter(None, (self._comments.get(line), " ".join(text.split())))
        self._comments[line] = "; ".join(said)

    def _html(self, html: str) -> None:
        for found in _OUR_COMMENT.finditer(html):
            self._comment(self._line + html.count("\n", 0, found.start()), found[1])
        if "$" in re.sub(r"<!--.*?-->|<(script|style|pre)\b.*", "", html, flags=re.DOTALL):
            message = "mathematics in an HTML block is not read; put a blank line after the tag"
            self._problems.append((self._line + 1, message))
        self._write("\n" * html.rstrip("\n").count("\n"))

    def _div(self, attributes: str) -> None:
        if not attributes:
            if self._divs and (name := self._divs.pop()):
                self._write(rf"\end{{{name}}}")
            return
        label, kind = _LABEL.search(attributes), _CLASS.search(attributes)
        name = kind[1] if kind else _PREFIXES.get(label[1].partition("-")[0], "") if label else ""
        self._divs.append(name)
        if name:
            self._close_lead()
            self._begin(name, label[1] if label else "")

    def _begin(self, name: str, label: str, title: str = "") -> None:
        self._write(rf"\begin{{{name}}}[{title}]" + (rf"\label{{{label}}}" if label else ""))
        self._runs_on = True

    def _open_lead(self, lead: re.Match[str], *, is_heading: bool) -> None:
        self._lead = _Lead(lead[1].lower(), is_heading)
        self._begin(self._lead.name, lead[2] or "", _SPECIAL.sub(" ", lead[3] or ""))

    def _close_lead(self) -> None:
        if self._lead:
            self._write(rf"\end{{{self._lead.name}}}")
        self._lead = None


def _is_display(part: Token) -> bool:
    return part.type == "tex" and bool(_DISPLAY.match(part.content))


def _formula(tex: str) -> str:
    """Without the backticks of GitHub's $`x`$, or the dollars round an environment."""
    if not (display := _DOLLARS.fullmatch(tex)):
        return re.sub(r"^\$`(.*)`\$$", r"$\1$", tex, flags=re.DOTALL)
    body, space, label = display.groups()
    label = rf"\label{{{label}}}" if label else ""
    is_environment = body.lstrip().startswith(r"\begin") and _DISPLAY.match(body.lstrip())
    return f"{body}{space}" if is_environment else rf"\[{body}{label}\]{space}"

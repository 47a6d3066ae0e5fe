"""Expand macros, conditionals and includes, to leave what LaTeX would typeset."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator
from enum import Enum, auto

from pacproofs.manuscript.source import vocabulary
from pacproofs.manuscript.source.files import Files
from pacproofs.manuscript.source.macros import DEFINERS, Macro
from pacproofs.manuscript.source.stream import Stream
from pacproofs.notation.latex.tokens import (
    MATH_OPENERS,
    Kind,
    SourcePlace,
    TexError,
    Token,
    source,
    tokenize_line,
)

MAX_GROWTH = 50_000
"""How many tokens one macro call in the source may add. Each expansion counts for 25 more."""

_ORDERS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_SETTING = re.compile(r"\\(.+)(true|false)")
_FROM_A_FOLDER = tuple(
    f"\\{sub}{verb}" for sub in ("", "sub") for verb in ("import", "inputfrom", "includefrom")
)
_BAR_MACROS = r"\DeclarePairedDelimiter\abs||\DeclarePairedDelimiter\norm\|\|"


class _Branch(Enum):
    TAKEN = auto()
    UNDECIDED = auto()
    """Its test is beyond us, so both branches are read."""


def _is_not_brace(character: str) -> bool:
    return character not in "{}"


def _starts_the_text(token: Token) -> bool:
    return token.kind in (Kind.BEGIN, Kind.CLOSE_FILE) or token.text in MATH_OPENERS


class Expander:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._stream = Stream()
        self._macros: dict[str, Macro | None] = {}
        self._shadowed: list[dict[str, Macro | None]] = [{}]
        self._switches = {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": True}
        self._branches: list[_Branch] = []
        self._growth: dict[int, tuple[Token, int]] = {}
        self._in_preamble = False
        self._early: list[Token] | None = []
        """Comments before the text starts. They wait for the macros that they may use."""
        self._commands: dict[str, Callable[[Token], None]] = {
            **dict.fromkeys(DEFINERS, self._define),
            **dict.fromkeys((r"\input", r"\include", r"\subfile"), self._include),
            **dict.fromkeys(_FROM_A_FOLDER, self._include),
            r"\InputIfFileExists": self._include_if_there,
            **dict.fromkeys((r"\usepackage", r"\RequirePackage", r"\documentclass"), self._style),
            r"\let": self._let,
            r"\mathpalette": self._in_one_style,
            r"\newif": self._new_switch,
            r"\csname": self._build_name,
            r"\expandafter": self._expand_after,
            r"\endinput": self._end_file,
            r"\AtBeginDocument": lambda _: self._stream.push(self._stream.argument()),
            r"\@ifstar": self._choose,
            r"\@ifundefined": self._choose,
            **dict.fromkeys((r"\IfFileExists", r"\ifstrempty", r"\ifblank"), self._choose),
            r"\ifthenelse": self._if_then_else,
        }

    def manuscript(self) -> Iterator[Token]:
        """The expanded tokens of the whole manuscript. Faults come as PROBLEM tokens."""
        try:
            self._stream.push(self.files.load(self.files.main))
        except TexError as error:
            yield Token(Kind.PROBLEM, str(error), SourcePlace(self.files.main, 1))
        for token in self._run():
            if self._early is not None and not self._in_preamble and _starts_the_text(token):
                early, self._early = self._early, None
                yield from (found for comment in early for found in self._comment(comment))
            yield token

    def fragment(self, text: str, place: SourcePlace) -> list[Token]:
        """Expand other text with the macros in force."""
        outer, self._stream = self._stream, Stream(tokenize_line(text, place))
        tokens = list(self._run())
        self._stream = outer
        return tokens

    def _run(self) -> Iterator[Token]:
        while self._stream:
            yield from self._stream.take_while(_is_not_brace)
            if not self._stream:
                return
            token = self._stream.pop()
            try:
                if token.kind is Kind.MACRO:
                    if not self._expand(token):
                        yield token
                elif token.kind is not Kind.COMMENT:
                    self._structure(token)
                    yield token
                elif self._early is None:
                    yield from self._comment(token)
                else:
                    self._early.append(token)
            except TexError as error:
                if not self.files.in_style:
                    name = (token.call or token).text
                    yield Token(Kind.PROBLEM, f"{name}: {error}", token.place)

    def _comment(self, token: Token) -> Iterator[Token]:
        """A comment's formulas mean what the macros mean where it stands."""
        tokens = self.fragment(token.text, token.place)
        problems = [found for found in tokens if found.kind is Kind.PROBLEM]
        verb = token.text.partition(" ")[0].lower()
        is_prose = verb in ("vouch", "dismiss")
        yield from problems or [token if is_prose else token._replace(text=source(tokens))]

    def _structure(self, token: Token) -> None:
        """Keep track of groups, in which definitions are local, and of environments and files."""
        if token.kind is Kind.CLOSE_FILE:
            self.files.close()
        elif token.kind is Kind.BEGIN and token.text == "document":
            self._in_preamble = False
        elif token.kind is Kind.END and token.text == "document":
            self._end_file(token)
        elif token.kind is Kind.BEGIN or token.text == "{":
            self._shadowed.append({})
            if token.kind is Kind.BEGIN and (macro := self._macros.get(source([token]))):
                self._call(token, macro)
        elif token.kind is Kind.END or token.text == "}":
            if len(self._shadowed) > 1:
                self._macros.update(self._shadowed.pop())
            if token.kind is Kind.END and (macro := self._macros.get(source([token]))):
                self._call(token, macro)

    def _expand(self, token: Token) -> bool:
        """Replace a macro by what it stands for. False if it is one to pass on."""
        name = token.text
        if macro := self._macros.get(name):
            self._call(token, macro)
        elif name in self._commands:
            self._commands[name](token)
        elif name in self._macros and name in vocabulary.STANDARD:
            self._stream.push([token._replace(kind=Kind.PRIMITIVE, text=name + "Redefined")])
        elif self._is_conditional(name):
            return self._conditional(name)
        elif name in (r"\else", r"\fi") and self._branches:
            return self._end_branch(name)
        elif (switch := _SETTING.fullmatch(name)) and (rf"\if{switch[1]}" in self._switches):
            self._switches[rf"\if{switch[1]}"] = switch[2] == "true"
        else:
            return False
        return True

    def _call(self, token: Token, macro: Macro) -> None:
        call = token.call or token
        _, growth = self._growth.get(id(call), (call, 0))
        try:
            arguments = macro.arguments(self._stream)
        except TexError:
            # Whatever formula holds the call is refused, for a command that nothing can read.
            self._stream.push([token._replace(kind=Kind.PRIMITIVE, text=r"\BadArguments")])
            return
        if growth <= MAX_GROWTH:
            instance = macro.instance(token, arguments)
            growth += 25 + max(0, len(instance) - sum(map(len, arguments)))
            self._growth[id(call)] = call, growth
            if growth <= MAX_GROWTH:
                self._stream.push(instance)
            elif _Branch.UNDECIDED in self._branches[-1:]:
                self._stream.push([call._replace(kind=Kind.PRIMITIVE)])
            else:
                raise TexError("this macro never stops expanding; does it use itself?")

    def _define(self, token: Token) -> None:
        self._stream.accept("*")
        for name, macro in DEFINERS[token.text](self._stream, token):
            known = self._macros.get(name) or name in vocabulary.STANDARD
            if macro and token.text in (r"\edef", r"\xdef") and not macro.parameters:
                macro = Macro([part for item in macro.body for part in self._meaning(item).body])
            if not (known and token.text == r"\providecommand"):
                self._set(name, macro, everywhere=token.text in (r"\gdef", r"\xdef"))

    def _in_one_style(self, token: Token) -> None:
        r"""\mathpalette\f{x} is \f{style}{x}, and the style changes only the look."""
        macro = self._stream.argument()
        self._stream.push([*macro, token._replace(kind=Kind.PRIMITIVE, text=r"\textstyle")])

    def _let(self, token: Token) -> None:
        name = self._stream.token().text
        self._stream.accept("=")
        self._set(name, self._meaning(self._stream.token()))

    def _meaning(self, token: Token) -> Macro:
        standard = token.kind is Kind.MACRO and token.text not in self._commands
        frozen = token._replace(kind=Kind.PRIMITIVE) if standard else token
        return self._macros.get(token.text) or Macro([frozen])

    def _set(self, name: str, macro: Macro | None, *, everywhere: bool = False) -> None:
        if vocabulary.is_structural(name) or name in self._commands or name[:1] != "\\":
            return
        # Braces in a preamble are the arguments of commands that may or may not run them.
        in_setup = self._in_preamble or self.files.in_style
        doubtful = _Branch.UNDECIDED in self._branches or (in_setup and len(self._shadowed) > 1)
        old = self._macros.get(name)
        if doubtful and macro and name in self._macros and not (old and old.same(macro)):
            macro = None
        if not (in_setup or everywhere):
            standard = Macro([Token(Kind.PRIMITIVE, name, SourcePlace(self.files.main, 1))])
            self._shadowed[-1].setdefault(name, old or (standard if "{" not in name else None))
        self._macros[name] = macro

    def _build_name(self, token: Token) -> None:
        parts = self._stream.until(r"\endcsname")
        name = "\\" + "".join(map(self._spelled, parts)).strip()
        self._stream.push([token._replace(text=name)])

    def _expand_after(self, token: Token) -> None:
        first, second = self._stream.token(), self._stream.token()
        if second.text == token.text or second.kind is not Kind.MACRO or not self._expand(second):
            self._stream.push([second])
        self._stream.push([first])

    def _include(self, token: Token) -> None:
        self._stream.accept("*")
        if self._stream.accept("{"):
            name = self._stream.until("}")
        else:
            name = [self._stream.token()]
            while self._stream.peek() not in ("", " ", "}", r"\par", r"\relax"):
                name.append(self._stream.pop())
        if token.text in _FROM_A_FOLDER:
            name += [token._replace(text="/"), *self._stream.argument()]
        spelled = "".join(map(self._spelled, name)).strip('" ')
        self._stream.push(self.files.include(spelled, token.place))

    def _include_if_there(self, token: Token) -> None:
        name = "".join(map(self._spelled, self._stream.argument())).strip()
        before, otherwise = self._stream.argument(), self._stream.argument()
        if self.files.find(token.place, name + ".tex", name):
            self._stream.push([*before, *self.files.include(name, token.place)])
        else:
            self._stream.push(otherwise)

    def _style(self, token: Token) -> None:
        self._stream.optional()
        first, *others = [name.strip() for name in self._stream.name().split(",")]
        if others:
            self._stream.push(tokenize_line(rf"\usepackage{{{','.join(others)}}}", token.place))
        if first in ("physics", "commath"):
            self._stream.push(tokenize_line(_BAR_MACROS, token.place))
        is_class = token.text == r"\documentclass"
        self._stream.push(self.files.style(first + (".cls" if is_class else ".sty"), token.place))
        if is_class:
            self._in_preamble = True
            self._stream.push([token._replace(kind=Kind.PRIMITIVE)])

    def _end_file(self, token: Token) -> None:
        if token.kind is Kind.END or _Branch.UNDECIDED not in self._branches:
            while self._stream.peek():
                self._stream.pop()

    def _choose(self, token: Token) -> None:
        name = "" if token.text == r"\@ifstar" else self._stream.name()
        yes, no = self._stream.argument(), self._stream.argument()
        if token.text == r"\@ifstar":
            holds = self._stream.accept("*")
        elif token.text == r"\@ifundefined":
            holds = not self._macros.get("\\" + name)
        elif token.text == r"\IfFileExists":
            holds = self.files.find(token.place, name, name + ".tex") is not None
        else:
            holds = not name
        self._stream.push(yes if holds else no)

    def _if_then_else(self, token: Token) -> None:
        test = Stream(self._stream.argument())
        if test.accept(r"\isempty"):
            holds = not test.name()
        elif test.accept(r"\equal"):
            one, other = ([self._spelled(part) for part in test.argument()] for _ in range(2))
            holds = "".join(one) == "".join(other)
        else:
            self._stream.push([token._replace(kind=Kind.PRIMITIVE)])
            return
        yes, no = self._stream.argument(), self._stream.argument()
        self._stream.push(yes if holds else no)

    def _spelled(self, token: Token) -> str:
        """What a token stands for, as text."""
        return "".join(part.text for part in self._meaning(token).body)

    def _new_switch(self, token: Token) -> None:
        self._switches[self._stream.token().text] = False

    def _is_conditional(self, name: str) -> bool:
        return name in self._switches or (
            name.startswith(r"\if") and name not in (r"\iff", r"\ifthenelse")
            and not self._macros.get(name) and self._stream.peek() != "{"
        )  # fmt: skip

    def _conditional(self, name: str) -> bool:
        holds = self._test(name)
        if holds is None:
            self._branches.append(_Branch.UNDECIDED)
        elif holds or self._skip_to(r"\else", r"\fi") == r"\else":
            self._branches.append(_Branch.TAKEN)
        return holds is not None

    def _test(self, name: str) -> bool | None:
        if name == r"\ifdefined":
            return bool(self._macros.get(self._stream.token().text))
        if name == r"\ifx":
            pair = [self._stream.token(), self._stream.token()]
            if "undefined" in pair[1].text:
                return not self._macros.get(pair[0].text)
            is_plain = pair[0].text == pair[1].text or any(t.kind is Kind.CHARACTER for t in pair)
            if is_plain or all(self._macros.get(token.text) for token in pair):
                return self._meaning(pair[0]).same(self._meaning(pair[1]))
        if name == r"\ifnum":
            left, order, right = self._number(), self._stream.token().text, self._number()
            if left and right and order in _ORDERS:
                return bool(_ORDERS[order](int(left), int(right)))
        return self._switches.get(name)

    def _number(self) -> str:
        digits = self._spelled(self._stream.token()).strip()
        while self._stream.peek().isdecimal():
            digits += self._stream.pop().text
        return digits if re.fullmatch("[0-9]{1,9}", digits) else ""

    def _end_branch(self, name: str) -> bool:
        taken = self._branches[-1] is _Branch.TAKEN
        if taken and name == r"\else":
            self._skip_to(r"\fi")
        if taken or name == r"\fi":
            self._branches.pop()
        return taken

    def _skip_to(self, *ends: str) -> str:
        depth = 0
        while self._stream.peek():
            text = self._stream.pop().text
            if depth == 0 and text in ends:
                return text
            depth += self._is_conditional(text) - (text == r"\fi")
        raise TexError(r"its \fi is missing, so the rest of this file was not read")

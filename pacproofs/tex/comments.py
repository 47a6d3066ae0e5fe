"""The `% pacproofs:` comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches

from pacproofs.documents.model import Erratum
from pacproofs.documents.occurrences import calls, sides
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import Term
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.tokens import Place, TexError, Token, tokenize_line
from pacproofs.notation.names import LETTERS
from pacproofs.tex.conditions import Condition, read_condition
from pacproofs.tex.context import Citation, Fact, Origin, Scope, names_in
from pacproofs.tex.layout import Chain, read_layout
from pacproofs.tex.lists import spread
from pacproofs.tex.quantities import Quantities
from pacproofs.tex.sides import SideReader, name_of
from pacproofs.tex.symbols import applied, applied_to_a_name, lone, symbols_in
from pacproofs.tex.tree import parse
from pacproofs.tex.walker import Math, Word

_KINDS = ("integer", "real", "variable", "constant", "function", "vector", "matrix", "set")
_ON_A_STEP = ("use", "vouch", "erratum", "skip", "check")
_VERBS = ("assume", "define", "log", *_KINDS, *_ON_A_STEP)
_DIRECTIVE = re.compile(r"\\?([A-Za-z]*):?\s*(.*)", re.DOTALL)
_NEXT_DIRECTIVE = re.compile(rf"[;,]\s*(?=(?:{'|'.join(_VERBS)})s?\s)")
_FOR_ALL = re.compile(r"^\\forall([^:]*):|,?\s*(?:\bfor all|\\forall)(.*)$")
_BARE_WORD = re.compile(rf"(?<![\\A-Za-z{{])(eps|for|all|where|or|is|in|{'|'.join(LETTERS)})\b")


@dataclass(eq=False)
class Remark:
    """A comment on one line's steps: its own line, or else the next that has any."""

    verb: str
    place: Place
    only: int = 0
    """Which of the line's steps it is about, from 1; all of them if 0."""
    reason: str = ""
    citation: Citation | None = None
    erratum: Erratum | None = None
    line: int = 0
    """The line of its steps, once one has been met."""
    seen: int = 0

    @property
    def is_met(self) -> bool:
        return self.seen >= max(self.only, 1)


@dataclass
class Comment:
    token: Token
    scope: Scope
    quantities: Quantities

    def obey(self) -> Iterator[Remark]:
        """Put declarations into the scope, and yield the remarks. Raises TexError."""
        text = self.token.text
        is_free_text = text.lower().startswith(("vouch", "erratum"))
        for directive in [text] if is_free_text else _NEXT_DIRECTIVE.split(text):
            found = _DIRECTIVE.match(directive)
            assert found
            verb, rest = found[1].lower(), found[2].strip()
            verb = verb if verb in _VERBS else verb.removesuffix("s")
            try:
                if verb in _ON_A_STEP:
                    yield self._remark(verb, rest)
                else:
                    self._declare(verb, rest)
            except (NotationError, TexError) as error:
                self._remember_failure(rest)
                raise TexError(f"in the comment `{directive}`: {error}") from None

    def _declare(self, verb: str, rest: str) -> None:
        if verb in ("assume", "define"):
            quantifier = _FOR_ALL.search(rest)
            listed = self._chains(quantifier[1] or quantifier[2]) if quantifier else []
            universal = frozenset().union(*(_kind("variable", chain).numbers for chain in listed))
            for condition in self._conditions(_FOR_ALL.sub("", rest), defines=verb == "define"):
                condition.universal = universal & {n for r in condition.relations for n in r.free}
                if condition.universal and not calls(*sides(condition.relations)):
                    raise TexError("`for all` is for the arguments of a function, as in f(x) > 0")
                self.scope.add(Fact(condition, Origin.COMMENT), replaces=True)
            self._doubt_commas(rest)
        elif verb == "log":
            self.scope.log_base = self._base(rest)
        elif verb in _KINDS:
            for chain in self._chains(rest):
                self.scope.add(Fact(_kind(verb, chain), Origin.COMMENT))
        else:
            close = get_close_matches(verb, _VERBS, 1)
            advice = f"did you mean {close[0]}?" if close else f"use one of {', '.join(_VERBS)}"
            raise TexError(f"`{verb}` is not something that a comment can say; {advice}")

    def _doubt_commas(self, text: str) -> None:
        """`0 < x, y < 1` is taken as two conditions, but may put both names in the interval."""
        if not _FOR_ALL.search(text):
            taken = {chain.text() for chain in self._chains(text)}
            for chain in self._chains(text, share_ends=True):
                if chain.text() not in taken:
                    condition = read_condition(chain, self._reader())
                    self.scope.add(Fact(condition, Origin.COMMENT, certain=False))

    def _chains(self, text: str, *, share_ends: bool = False) -> list[Chain]:
        text = re.sub(r"(?<![\\A-Za-z])and\b", ",", text.replace("$", ""))
        if word := _BARE_WORD.search(text):
            raise TexError(f"`{word[0]}` would be a product of letters; write formulas in LaTeX")
        items = read_layout(Math(tokenize_line(text, self.token.place)))
        if words := [i.text for i in items if isinstance(i, Word) and i.text not in ",;."]:
            raise TexError(f"expected formulas with commas between them, and found `{words[0]}`")
        chains = [item for item in spread(items, share_ends=share_ends) if isinstance(item, Chain)]
        if not chains:
            raise TexError("a formula or a name must follow")
        return chains

    def _reader(self) -> SideReader:
        return SideReader(names_in(self.scope.facts), self.quantities)

    def _conditions(self, text: str, *, defines: bool = False) -> Iterator[Condition]:
        for chain in self._chains(text):
            subjects = {name_of(symbol) for side in chain.sides if (symbol := lone(side))}
            reader = self._reader().knowing(subjects - {"e", "pi"})
            functions = {stem for side in chain.sides for stem in applied_to_a_name(side)}
            names = replace(reader.names, functions=reader.names.functions | functions)
            reader = replace(reader, names=names)
            condition = read_condition(chain, reader, defines=defines)
            condition.functions |= functions
            if condition.error:
                raise TexError(advice_on(condition.error, self.quantities))
            if defines and not condition.definition:
                raise TexError("expected `name = formula` or `f(x) = formula`, without recursion")
            if not chain.signs:
                raise TexError(
                    rf"`{chain.text()}` is not a relation; write, say, x \in \mathbb{{R}}"
                )
            yield condition

    def _base(self, text: str) -> Term:
        base = re.fullmatch(r"(?:base|is)?[\s=]*(2|10|e|natural)\.?", text)
        if not base:
            raise TexError("write `log base 2`, `log base 10` or `log base e`")
        return self._reader().read(
            parse(tokenize_line(base[1].replace("natural", "e"), self.token.place))
        )

    def _remark(self, verb: str, rest: str) -> Remark:
        position = re.match(r"\(([1-9][0-9]?)\)\s*", rest)
        only, rest = (int(position[1]), rest[position.end() :]) if position else (0, rest)
        place = self.token.place
        if verb == "use":
            return Remark(verb, place, only, citation=self._citation(rest))
        if verb == "erratum":
            return Remark(verb, place, only, erratum=self._erratum(rest))
        if verb == "vouch" and not rest:
            raise TexError("give the reason, as in `vouch Jensen's inequality`")
        return Remark(verb, place, only, rest)

    def _citation(self, text: str) -> Citation:
        label, _, instance = text.partition(" with ")
        label = re.sub(r"\\[A-Za-z]*ref\{(.*)\}", r"\1", label.strip())
        if not label:
            raise TexError("give the label of a result or an equation")
        values = []
        for chain in self._chains(instance) if instance else []:
            symbol = lone(chain.sides[0])
            if not symbol or [sign.text for sign in chain.signs] != ["="]:
                raise TexError(f"expected `name = formula` after `with`, not `{chain.text()}`")
            values.append((name_of(symbol), self._reader().read(chain.sides[1])))
        return Citation(label, tuple(values))

    def _erratum(self, text: str) -> Erratum:
        reason, *parts = re.split(r"(?:^|[;,])\s*(given|claim|integer)\b:?", text)
        repair: dict[str, list[Relation]] = {"given": [], "claim": []}
        integers: set[str] = set()
        for word, rest in zip(parts[::2], parts[1::2], strict=True):
            if word == "integer":
                integers.update(*(_kind(word, chain).integers for chain in self._chains(rest)))
                continue
            for condition in self._conditions(rest):
                repair[word] += condition.relations
                integers |= condition.integers
        if not (reason.strip() and parts):
            raise TexError(
                "write `erratum REASON; given CONDITIONS` or `erratum REASON; claim FORMULA`"
            )
        return Erratum(
            reason.strip(), tuple(repair["given"]), tuple(repair["claim"]), frozenset(integers)
        )

    def _remember_failure(self, text: str) -> None:
        """No step is refuted for want of a comment that could not be read."""
        try:
            names = {name_of(s) for s in symbols_in(parse(tokenize_line(text, self.token.place)))}
        except TexError:
            return
        self.scope.add(Fact(Condition(text, unread=names), Origin.COMMENT))


def _kind(verb: str, chain: Chain) -> Condition:
    nodes = chain.sides[0]
    call = applied(nodes) if verb == "function" else None
    symbol = call[0] if call else lone(nodes)
    if chain.signs or not symbol or not name_of(symbol):
        is_word = all(node.text.isalpha() for node in nodes) and not chain.signs
        fix = (
            rf"write a word as \mathrm{{{chain.text()}}}" if is_word else "put commas between names"
        )
        raise TexError(f"`{chain.text()}` is not a name; {fix}, and give ranges with `assume`")
    condition = Condition(f"{verb} {chain.text()}")
    if verb == "constant":
        condition.constants.add(name_of(symbol))
    elif verb in ("integer", "real", "variable"):
        kinds = {"integer": condition.integers, "real": condition.reals}
        kinds.get(verb, condition.numbers).add(name_of(symbol))
    else:
        kinds = {"function": condition.functions, "set": condition.sets}
        kinds.get(verb, condition.vectors).add(symbol.stem if verb in kinds else symbol.text)
    return condition


def advice_on(error: NotationError, quantities: Quantities) -> str:
    """Why a formula was not read, with the line to add if one would help."""
    symbol = quantities.spellings.get(error.name)
    if error.cause == "unknown command":
        return (
            f"{error.message}: it is not defined in the files that were read, or is not arithmetic"
        )
    if not (symbol and error.name):
        needs_brackets = error.cause == "ambiguous" and "it may mean" in error.message
        return error.message + "; add brackets to say which" * needs_brackets
    variable = f"`% pacproofs: variable {symbol.text}`"
    if error.cause == "product or function":
        return f"{error.message}; add {variable} or `% pacproofs: function {symbol.stem}`"
    if error.cause == "cardinality":
        return f"{error.message}; add {variable} or `% pacproofs: set {symbol.stem}`"
    return f"{error.message}; if it is a number, add {variable}"

"""The `% pacproofs:` comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches

from pacproofs.documents.model import Erratum
from pacproofs.documents.surroundings import Origin
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.propositions import TRUE, as_relation, conjuncts
from pacproofs.kernel.terms import TWO, E, Term, node, number, subterms
from pacproofs.manuscript.context.facts import CitedLabel, TextFact, fact_of, place_of
from pacproofs.manuscript.context.meanings import MeaningEntry, Meanings
from pacproofs.manuscript.context.timeline import Timeline
from pacproofs.manuscript.hypotheses import declared_fact, defining_fact, with_constants
from pacproofs.manuscript.introductions import CONSTANTS, parameters_of
from pacproofs.manuscript.line_comments import Remark
from pacproofs.manuscript.names import spelled
from pacproofs.manuscript.prose.formulas import Formula, pieces
from pacproofs.manuscript.source.walker import Math, Word
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import Meaning, Name, names_in
from pacproofs.notation.latex.tokens import TexError, Token, tokenize_line
from pacproofs.notation.names import LETTERS

_MEANINGS = {
    **dict.fromkeys(("integer", "real", "variable"), Meaning("number")),
    **{"constant": Meaning(random=False), "function": Meaning(function=True)},
    **{"vector": Meaning("vector"), "matrix": Meaning("matrix"), "set": Meaning("set")},
    **{"random": Meaning(random=True), "event": Meaning("event")},
    **{"sequence": Meaning("sequence"), "element": Meaning("element")},
    "distribution": Meaning("distribution"),
}
_BASES = {"2": TWO, "10": number(10), "e": E, "natural": E}
_ON_A_STEP = ("use", "vouch", "erratum", "dismiss", "skip", "check")
_VERBS = ("assume", "define", "log", "norm", *_MEANINGS, *_ON_A_STEP)
_DIRECTIVE = re.compile(r"\\?([A-Za-z]*):?\s*(.*)", re.DOTALL)
_NEXT_DIRECTIVE = re.compile(rf"[;,]\s*(?=(?:{'|'.join(_VERBS)})s?\s)")
_FOR_ALL = re.compile(r"^\\forall([^:]*):|,?\s*(?:\bfor all|\\forall)(.*)$")
_COMMA = re.compile(r"(?<!\\),(?![^{(\[]*[})\]])")
_SIGN = re.compile(r"[<>=]|\\(in|[lgn]eq?)\b")
_BARE_WORD = re.compile(rf"(?<![\\A-Za-z{{])(eps|for|all|where|or|is|in|{'|'.join(LETTERS)})\b")


@dataclass
class Comment:
    token: Token
    timeline: Timeline
    meanings: Meanings

    def obey(self) -> Iterator[Remark]:
        """Put declarations into the context, and yield the remarks. Raises TexError."""
        text = self.token.text
        is_free_text = text.lower().startswith(("vouch", "erratum", "dismiss"))
        for directive in [text] if is_free_text else _NEXT_DIRECTIVE.split(text):
            found = _DIRECTIVE.match(directive)
            assert found
            verb, rest = found[1].lower(), found[2].strip()
            verb = verb if verb in _VERBS else verb.removesuffix("s")
            try:
                if verb in _ON_A_STEP:
                    written_at = self.token.call.place if self.token.call else None
                    yield replace(self._remark(verb, rest), written_at=written_at)
                else:
                    self._declare(verb, rest)
            except (NotationError, TexError) as error:
                # No step is refuted for want of a comment that could not be read.
                self._add_unread(rest)
                raise TexError(f"in the comment `{directive}`: {error}") from None

    def _declare(self, verb: str, rest: str) -> None:
        if verb in ("assume", "define"):
            for fact in self._conditions(rest, defines=verb == "define"):
                self.timeline.declare(with_constants(fact, self.meanings.glossary))
        elif verb == "log":
            base = re.fullmatch(r"(?:base|is)?[\s=]*(2|10|e|natural)\.?", rest)
            if not base:
                raise TexError("write `log base 2`, `log base 10` or `log base e`")
            declared = self.meanings.declared
            self.meanings.restore(
                replace(declared, log_base=_BASES[base[1]], is_base_guessed=False)
            )
        elif verb == "norm":
            if rest.lower() != "euclidean":
                raise TexError("write `norm euclidean`")
            self.meanings.restore(replace(self.meanings.declared, norm="euclidean"))
        elif verb in _MEANINGS:
            for text, name in self._names(rest):
                self._declare_name(verb, text, name)
        else:
            close = get_close_matches(verb, _VERBS, 1)
            advice = f"did you mean {close[0]}?" if close else f"use one of {', '.join(_VERBS)}"
            raise TexError(f"`{verb}` is not something that a comment can say; {advice}")

    def _declare_name(self, verb: str, text: str, name: Name) -> None:
        is_sequence = verb == "integer" and name.indices
        meaning = Meaning("integer") if is_sequence else _MEANINGS[verb]
        self.meanings.declare([MeaningEntry(name, meaning, is_comment=True)])
        if verb in ("integer", "real", "variable") and not name.indices:
            said = node("whole", self.meanings.glossary.term(name)) if verb == "integer" else TRUE
            place, subjects = place_of(self.token.place), frozenset({spelled(name.stem)})
            fact = TextFact(said, Origin.DECLARED, place, f"{verb} {text}", subjects)
            self.timeline.add(replace(fact, is_range=verb == "real"))

    def _add_unread(self, text: str) -> None:
        names = frozenset(re.findall("[A-Za-z]+", text)) | frozenset(re.findall("[A-Za-z]", text))
        place = place_of(self.token.place)
        self.timeline.add(TextFact(None, Origin.PARTLY_READ, place, text, names, restricts=True))

    def _tokens(self, text: str) -> list[Token]:
        text = re.sub(r"(?<![\\A-Za-z])and\b", ",", text.replace("$", "").replace("!=", r"\ne "))
        if word := _BARE_WORD.search(text):
            raise TexError(f"`{word[0]}` would be a product of letters; write formulas in LaTeX")
        if not text.strip(" ,."):
            raise TexError("a formula or a name must follow")
        return tokenize_line(text.rstrip(". "), self.token.place)

    def _names(self, text: str) -> Iterator[tuple[str, Name]]:
        for part in _COMMA.split(re.sub(r"\band\b", ",", text)):
            names = names_in(self._tokens(part))
            if len(names) != 1 or _SIGN.search(part):
                word = part.strip()
                fix = (
                    rf"write a word as \mathrm{{{word}}}"
                    if word.isalpha()
                    else "put commas between names"
                )
                raise TexError(f"`{word}` is not a name; {fix}, and give ranges with `assume`")
            yield part.strip(), names[0]

    def _formulas(self, text: str) -> list[Formula]:
        found = pieces([Math(self._tokens(text))], self.meanings.glossary)
        if words := [p.text for p in found if isinstance(p, Word) and p.text not in ",;."]:
            raise TexError(f"expected formulas with commas between them, and found `{words[0]}`")
        return [piece for piece in found if isinstance(piece, Formula)]

    def _relations(self, text: str) -> list[Formula]:
        for part in text.split(","):
            constants = [
                n for n in names_in(tokenize_line(part, self.token.place)) if n.stem in CONSTANTS
            ]
            self.meanings.declare(
                MeaningEntry(n, Meaning("number"), is_comment=True) for n in constants
            )
        formulas = self._formulas(text)
        for formula in formulas:
            if formula.mentions:
                fix = r"write, say, x \in \mathbb{R}"
                raise TexError(f"`{formula.source}` is not a relation; {fix}")
            for problem in (link.problem for link in formula.links if link.problem):
                advice = f"; add `% pacproofs: {problem.comment}`" if problem.comment else ""
                raise TexError(f"{problem.message}{advice}")
        return formulas

    def _conditions(self, text: str, *, defines: bool) -> list[TextFact]:
        """`0 < x, y < 1` is two conditions, and only perhaps puts both names in the interval."""
        facts = list(self._facts(text, defines=defines))
        parts = _COMMA.split(text)
        if len(parts) == 1 or _FOR_ALL.search(text) or not all(map(_SIGN.search, parts)):
            return facts
        sure = [fact for part in parts for fact in self._facts(part, defines=defines)]
        said = {fact.proposition for fact in sure}
        others = [fact for fact in facts if fact.proposition not in said]
        return sure + [replace(fact, origin=Origin.PARTLY_READ) for fact in others]

    def _facts(self, text: str, *, defines: bool = False) -> Iterator[TextFact]:
        quantifier = _FOR_ALL.search(text)
        listed = self._names(quantifier[1] or quantifier[2]) if quantifier else ()
        universal = frozenset(name.stem for _, name in listed)
        for formula in self._relations(_FOR_ALL.sub("", text)):
            entries = [
                MeaningEntry(d.name, d.meaning, is_comment=True) for d in formula.declarations
            ]
            self.meanings.declare(entries)
            yield from (declared_fact(each, Origin.DECLARED) for each in formula.declarations)
            self.meanings.declare(parameters_of(formula, self.meanings, is_comment=True))
            if defines:
                yield self._definition(formula)
                continue
            for link in formula.links:
                fact = fact_of(link, Origin.DECLARED, formula.stems)
                yield from _for_all(fact, universal)

    def _definition(self, formula: Formula) -> TextFact:
        is_equation = formula.is_equation and len(formula.links) == 1
        fact = defining_fact(formula.links[0], Origin.DECLARED) if is_equation else None
        if fact is None or fact.proposition is None or not fact.is_definition:
            raise TexError("expected `name = formula` or `f(x) = formula`, without recursion")
        parameters = frozenset(each.name for each in fact.indices)
        return fact.for_all(parameters) if parameters else fact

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
        if verb == "dismiss" and not rest:
            raise TexError("give the reason, as in `dismiss n is even throughout`")
        return Remark(verb, place, only, rest)

    def _citation(self, text: str) -> CitedLabel:
        label, _, instance = text.partition(" with ")
        label = re.sub(r"\\[A-Za-z]*ref\{(.*)\}", r"\1", label.strip())
        if not label:
            raise TexError("give the label of a result or an equation")
        values: list[tuple[str, Term]] = []
        for formula in self._relations(instance) if instance else []:
            link = formula.links[0] if len(formula.links) == 1 else None
            if not (link and link.sign == "=" and link.subject and link.left and link.right):
                raise TexError(f"expected `name = formula` after `with`, not `{formula.source}`")
            values.append((link.left.name, link.right))
        return CitedLabel(label, tuple(values), place_of(self.token.place))

    def _erratum(self, text: str) -> Erratum:
        reason, *parts = re.split(r"(?:^|[;,])\s*(given|claim|integer)\b:?", text)
        repair: dict[str, list[Relation]] = {"given": [], "claim": []}
        integers: set[str] = set()
        for word, rest in zip(parts[::2], parts[1::2], strict=True):
            if word == "integer":
                integers.update(name.stem for _, name in self._names(rest))
                continue
            for fact in self._facts(rest):
                repair[word] += map(as_relation, conjuncts(fact.proposition or TRUE))
        if not (reason.strip() and parts):
            raise TexError(
                "write `erratum REASON; given CONDITIONS` or `erratum REASON; claim FORMULA`"
            )
        return Erratum(
            reason.strip(), tuple(repair["given"]), tuple(repair["claim"]), frozenset(integers)
        )


def _for_all(fact: TextFact, universal: frozenset[str]) -> list[TextFact]:
    """A comment on a_i holds for every i."""
    assert fact.proposition
    universal &= fact.proposition.free
    if universal and not any(part.op == "call" for part in subterms(fact.proposition)):
        raise TexError("`for all` is for the arguments of a function, as in f(x) > 0")
    indices = frozenset(each.name for each in fact.indices)
    if universal:
        return [fact.for_all(universal | indices)]
    return [fact, fact.for_all(indices)] if indices else [fact]

"""Statements in plain notation: quantifiers, connectives, comparisons and membership."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import cast

from pacproofs.kernel.propositions import TRUE, conjunction
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import INFINITY, ZERO, Term, node
from pacproofs.notation import concepts, limits
from pacproofs.notation.comparisons import OPERATION_OF
from pacproofs.notation.grammar import check_infinity
from pacproofs.notation.growth import Kind
from pacproofs.notation.names import spelled
from pacproofs.notation.plain.declaring import IN, Declared
from pacproofs.notation.plain.domains import WITH, bind, membership
from pacproofs.notation.plain.extents import COMMA, HIDDEN, TextSpan, angled
from pacproofs.notation.plain.operands import Operands
from pacproofs.notation.plain.scanner import SYMBOLS

_QUANTIFIER = re.compile(r"(?P<all>\bfor ?all\b|∀)|\bexists\b|∃")
_FOR_ALL = re.compile(r"(?<=\s)for all\b")
_REACHING = re.compile(rf"{_QUANTIFIER.pattern}|\bas\b")
"""What follows one of these belongs to it, up to the end."""
_IMPLIES = re.compile(r"\bimplies\b|⇒|⟹|==>")
_IFF = re.compile(r"\biff\b|⇔|⟺")
_OR, _AND, _NOT = re.compile(r"\bor\b|∨"), re.compile(r"\band\b|∧"), re.compile(r"not\b|¬")
_MEMBER = re.compile(rf"(?P<outside>\bnot\s+in\b|∉)|{IN}")
_RELATION = re.compile(r"[<>=]=|!=(?!=)|[<>=≤⩽≦≥⩾≧≠⪯⪰]")
_GROWTH = re.compile(
    rf"(?P<quantity>[^<>=]+)==?\s*(?P<kind>O|Omega|Theta|Ω|Θ)\s*(?P<order>\({HIDDEN}*\))"
    r"\s*(?:as\b(?P<regime>.*))?",
    re.DOTALL,
)
_TENDS = re.compile("->|→")
_TRUTHS = {"true": TRUE, "false": node("not", TRUE)}


class StatementReader(Operands):
    """Reads the parts of one formula, with the variables that are bound where they stand."""

    @classmethod
    def of(
        cls, text: str, functions: frozenset[str], declared: Declared
    ) -> tuple[StatementReader, TextSpan]:
        limits.check_length(text)
        return cls(declared, functions), TextSpan.of(angled(text))

    def checked(self, term: Term) -> Term:
        check_infinity([limits.check_depth(term, 1)])
        return term

    def statement(self, span: TextSpan) -> Term:
        if self.depth > limits.NESTING:
            raise limits.too_deep(span.start + 1)
        with span.sorted():
            return replace(self, depth=self.depth + 1)._statement(span)

    def _statement(self, span: TextSpan) -> Term:
        if quantifier := _QUANTIFIER.match(span.outline):
            colon = span.outline.find(":")
            if colon < 0:
                raise span.error("a colon is missing: write `forall x in S: ...`")
            op = "ForAll" if quantifier["all"] else "Exists"
            return self._quantified(op, span.part(quantifier.end(), colon), span.part(colon + 1))
        if (last := _FOR_ALL.search(span.outline)) and ":" not in span.outline[last.end() :]:
            return self._quantified("ForAll", span.part(last.end()), span.part(0, last.start()))
        reaching = _REACHING.search(span.outline)
        return self._connected(span, reaching.start() if reaching else None)

    def _connected(self, span: TextSpan, before: int | None) -> Term:
        if len(sides := span.split(_IFF, before)) == 2:
            first, second = map(self.statement, sides)
            return concepts.equivalence(first, second)
        if len(parts := span.split(_IMPLIES, before)) > 1:
            consequence = self.statement(span.at(parts[1].start, span.end))
            return concepts.implication(self.statement(parts[0]), consequence)
        if len(parts := span.split(_OR, before)) > 1:
            return node("or", *map(self.statement, parts))
        if len(parts := span.split(_AND, before)) > 1:
            return conjunction(map(self.statement, parts))
        if negation := _NOT.match(span.outline):
            return node("not", self.statement(span.part(negation.end())))
        return self._atomic(span)

    def _quantified(self, op: str, head: TextSpan, body: TextSpan) -> Term:
        inner, indices, guard = bind(self, head)
        claim = inner.statement(body)
        if op == "ForAll" and concepts.is_implication(claim) and not body.is_bracketed:
            claim, guard = claim.args[0], conjunction([guard, claim.args[2]])
        for index in reversed(indices):
            claim, guard = node(op, claim, index, guard), TRUE
        return claim

    def _atomic(self, span: TextSpan) -> Term:
        growth = _GROWTH.fullmatch(span.outline)
        if growth and (growth["regime"] or spelled(growth["kind"]) not in self.declared.names):
            return self._growth(span, growth)
        if sign := _MEMBER.search(span.outline):
            member = self.value(span.part(0, sign.start()))
            inside = membership(self, member, span.part(sign.end()))
            return node("not", inside) if sign["outside"] else inside
        if signs := _RELATION.findall(span.outline):
            sides = [self.value(side) for side in span.split(_RELATION)]
            return conjunction(map(_compared, sides, signs, sides[1:]))
        if span.is_bracketed:
            return self.statement(span.inside())
        term = _TRUTHS.get(span.text) or self.value(span)
        if term.sort != PROPOSITION:
            raise span.error(
                "expected a relation: there is no <, <=, >, >=, == or !=", "no relation"
            )
        return term

    def _growth(self, span: TextSpan, found: re.Match[str]) -> Term:
        if not found["regime"]:
            raise span.error("say which variable grows, as in `n^2 + n = O(n^2) as n -> oo`")
        tending, *guards = span.group(found, "regime").split(WITH)
        regime = [self._limit(each) for each in tending.split(COMMA)]
        quantity, order = (self.value(span.group(found, name)) for name in ("quantity", "order"))
        ranges = [self.declared.range_of(x) for x, _ in regime]
        guard = conjunction([*ranges, *map(self.statement, guards)])
        kind = cast(Kind, spelled(found["kind"]))
        return concepts.order_of_growth(quantity, kind, order, regime, guard)

    def _limit(self, span: TextSpan) -> tuple[Term, Term]:
        x, *ends = map(self.value, span.split(_TENDS))
        if x.op != "variable" or ends not in ([INFINITY], [ZERO]):
            raise span.error("write `n -> oo` or `x -> 0`, for a variable that is no dimension")
        return x, ends[0]


def _compared(left: Term, sign: str, right: Term) -> Term:
    if sign in "⪯⪰":
        return concepts.comparison("loewner", *((left, right) if sign == "⪯" else (right, left)))
    return concepts.comparison(OPERATION_OF[SYMBOLS[sign][1]], left, right)

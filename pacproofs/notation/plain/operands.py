"""The operands of arithmetic that lie outside it: declared names, notions, and their brackets."""

from __future__ import annotations

import re
from functools import partial

from pacproofs.kernel.sorts import INTEGER, REAL, SET
from pacproofs.kernel.terms import Refused, Term, node, number, variable
from pacproofs.notation import concepts, convexity
from pacproofs.notation.brackets import MEANING
from pacproofs.notation.declarations import SortDeclaration, looks_indexed
from pacproofs.notation.grammar import parse_term
from pacproofs.notation.names import spelled
from pacproofs.notation.pieces import Piece
from pacproofs.notation.plain.calls import BINDERS, NOTIONS, notion
from pacproofs.notation.plain.extents import COMMA, TextSpan
from pacproofs.notation.plain.scanner import NAME, scan
from pacproofs.notation.plain.scope import Scope

_NAME = re.compile(rf"(∇\s*)?({NAME})")
_BRACKET = re.compile(r"\s*[(\[]")
_TRANSPOSED = re.compile(r"ᵀ|(?:\^|\*\*)\s*(?:T|⊤|\{T\})(?![\w!^]|\*\*)")
_NORM_BAR = re.compile(r"‖|∥|\|\|")
_NORM_KIND = re.compile(r"_(\w+|∞)|([₁₂])|")
_DUE = re.compile(r"[-+*/^−·]\s*$")
"""After one of these an operand is due."""


class Operands(Scope):
    def value(self, span: TextSpan) -> Term:
        with span.sorted():
            pieces = scan(
                span.source, span.start, span.end, self.functions, partial(self._piece, span)
            )
            for piece in pieces:
                if piece.value is MEANING["|"]:
                    piece.value = self._size
            return parse_term(pieces, span.source, span.end)

    def _size(self, term: Term) -> Term:
        if term.sort.is_array:
            raise Refused(
                "bars round a vector or a matrix are unclear: write norm(...) or det(...)"
            )
        if term.sort == SET:
            return concepts.cardinality(term, self.members(term).widest)
        return node("abs", term)

    def _piece(self, span: TextSpan, token: str, start: int, end: int) -> Piece | None:
        source = span.source
        if token == "⟨":
            brackets = span.at(start, span.partners[start] + 1)
            return _operand(notion(self, "inner", brackets), brackets)
        if name := _NAME.match(source, start, span.end):
            prefix = convexity.GRADIENT if name[1] else ""
            return self._named(prefix + spelled(name[2]), span.at(start, name.end()), span.end)
        bar = _NORM_BAR.match(source, start, span.end)
        if bar and (bar[0] != "||" or self._has_arrays):
            return self._norm(span.at(start, span.end))
        if (mark := _TRANSPOSED.match(source, start, span.end)) and self._has_arrays:
            return Piece("SUFFIX", self._transposed, start, mark.end())
        return None

    @property
    def _has_arrays(self) -> bool:
        sorts = [each.sort for each in self.declared.names.values()]
        sorts += [each.sort for each in self.bound.values()]
        return bool(self.declared.dimensions) or any(sort.is_array for sort in sorts)

    def _transposed(self, base: Term) -> Term:
        return node("transpose", base) if base.sort.is_array else base ** self._bare("T")

    def _norm(self, rest: TextSpan) -> Piece:
        """The norm that begins `rest`. A bar where an operand is due opens another."""
        opening, *bars = _NORM_BAR.finditer(rest.outline)
        depth, last = 1, opening
        for bar in bars:
            between = rest.outline[last.end() : bar.start()]
            opens = _DUE.search(between) or (last is opening and not between.strip())
            depth, last = depth + (1 if opens else -1), bar
            if depth == 0 and (script := _NORM_KIND.match(rest.outline, bar.end())):
                kind = spelled(script[1] or script[2] or "").lstrip("_").replace("∞", "oo")
                array = self.value(rest.part(opening.end(), bar.start()))
                return _operand(concepts.named_norm(array, kind), rest.part(0, script.end()))
        raise rest.error("these bars do not pair up")

    def _named(self, name: str, span: TextSpan, stop: int) -> Piece | None:
        bracket = _BRACKET.match(span.source, span.end, stop)
        if bracket is None:
            return _operand(self._bare(name), span) if self._is_known(name) else None
        brackets = span.at(bracket.end() - 1, span.partners[bracket.end() - 1] + 1)
        whole = span.at(span.start, brackets.end)
        function = None if name in self.bound else self._function(name)
        if function is None and name not in self.functions:
            is_mean = name == "E" and brackets.text[0] == "["
            if is_mean or (name != "E" and (name in NOTIONS or name in BINDERS)):
                return _operand(notion(self, name, brackets), whole)
        is_subscript = brackets.text[0] == "[" and self._is_known(name)
        if function is None and not is_subscript and name not in self.functions:
            return None
        arguments = [self.value(each) for each in brackets.inside().split(COMMA)]
        if function is None and is_subscript:
            return _operand(self._entry(self._bare(name), arguments), whole)
        return _operand(
            self._applied(name, function or SortDeclaration(REAL, "function"), arguments), whole
        )

    def _function(self, name: str) -> SortDeclaration | None:
        declaration = self.declared.names.get(name)
        if declaration is None and name.startswith(convexity.GRADIENT):
            primitive = self.declared.names.get(name.removeprefix(convexity.GRADIENT))
            if primitive is None or primitive.domain is None:
                raise Refused("a gradient needs its function's domain, as in `f: R^d -> R`")
            return primitive._replace(sort=primitive.domain.widest)
        return declaration if declaration and declaration.role == "function" else None

    def _applied(self, name: str, function: SortDeclaration, arguments: list[Term]) -> Term:
        if function.domain == INTEGER:
            return function.term(name, *map(self.check_index, arguments))
        if function.domain and [each.sort.widest for each in arguments] != [function.domain]:
            raise Refused(f"{name} takes one {function.domain}")
        return function.term(name, *arguments)

    def _entry(self, array: Term, indices: list[Term]) -> Term:
        if array.sort.is_array and len(indices) == (1 if array.sort.is_vector else 2):
            take = concepts.coordinate if array.sort.is_vector else concepts.entry
            return take(array, *map(self.check_index, indices))
        raise Refused("only a sequence, a vector or a matrix has entries: for a product, write *")

    def _is_known(self, name: str) -> bool:
        if name in self.bound or name in self.declared.names or name in self.declared.dimensions:
            return True
        return (
            looks_indexed(name, self.declared.names, self.bound) and name not in self.declared.whole
        )

    def _bare(self, name: str) -> Term:
        if name in self.bound:
            return self.bound[name]
        if name in self.declared.dimensions:
            return concepts.dimension(name)
        declaration = self.declared.names.get(name)
        if declaration is None:
            return self._subscripted(name) if self._is_known(name) else variable(name)
        if declaration.role == "function":
            raise Refused(f"{name} is a function, and needs its arguments in brackets")
        return declaration.term(name)

    def _subscripted(self, name: str) -> Term:
        """a_i is a(i) if a is a sequence, and u_1 is a coordinate if u is a vector."""
        stem, *scripts = name.split("_")
        indices = [number(int(each)) if each.isdigit() else self._bare(each) for each in scripts]
        declaration = self.declared.names.get(stem)
        if declaration and declaration.domain == INTEGER:
            return self._applied(stem, declaration, indices)
        if declaration and declaration.role != "function" and declaration.sort.is_array:
            return self._entry(declaration.term(stem), indices)
        raise Refused(
            f"{name} may be one variable or a term of a sequence: "
            f"declare `{name} in R` or `{stem} sequence`"
        )


def _operand(term: Term, span: TextSpan) -> Piece:
    return Piece(
        "OPERAND", term, span.start, span.end, "name" if _NAME.fullmatch(span.text) else "call"
    )

"""From the caller's strings and sympy objects to a claim, and back to the caller's symbols."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pacproofs.documents.occurrences import has_sum
from pacproofs.hints import Hint, Use
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term, subterms, variable
from pacproofs.notation import latex, plain, strings
from pacproofs.notation.concepts import CHANCE
from pacproofs.notation.declarations import declaration_of as declaration_of_term
from pacproofs.notation.errors import NotationError
from pacproofs.notation.implicit import check_sorts, completed, with_dimensions
from pacproofs.notation.inspection import sides
from pacproofs.notation.lists import read_list

if TYPE_CHECKING:
    from pacproofs.documents.drafts import Cite


def several(value: Any) -> list[Any]:
    """One thing may stand for a list of one."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


class ArgumentReader:
    """Reads the formulas of one call. sympy is imported only if one of them is not a string."""

    def __init__(self, *, in_latex: bool = False) -> None:
        self._in_latex = in_latex
        self._declared = plain.Declared()
        self.symbols: dict[str, Any] = {}
        self.sympy_sums = False
        """Whether a relation has a sum or a product that was written in sympy."""
        self._typed = ""
        self._constants: set[str] = set()
        """The relations that came as strings, and the constants in them."""

    def term(self, formula: Any) -> Term:
        if isinstance(formula, str):
            if self._in_latex:
                return latex.read_term(formula)
            return strings.read_term(formula, declared=self._declared)
        from pacproofs.notation.sympy_bridge import from_sympy

        return from_sympy(formula, self.symbols)

    def relations(self, formulas: Any) -> tuple[Relation, ...]:
        return tuple(link for formula in several(formulas) for link in self._chain(formula))

    def hypotheses(self, formulas: Any) -> tuple[Relation, ...]:
        """As `relations`, but a string may list several, with commas."""
        return tuple(
            link
            for item in several(formulas)
            for link in (
                read_list(item, self._chain) if isinstance(item, str) else self._chain(item)
            )
        )

    def variables(self, given: Any) -> list[Term]:
        """From symbols, names, and strings of names such as "m, d"."""
        terms = [
            self.term(name)
            for item in several(given)
            for name in (item.replace(",", " ").split() if isinstance(item, str) else [item])
        ]
        if any(term.op != "variable" for term in terms):
            raise NotationError(f"expected variables, not {given}")
        return terms

    def read(self, claim: Any, where: Any, integers: Any) -> Claim:
        """A claim, in which all formulas share the declarations that any of them makes."""
        formulas = [*several(claim), *several(where)]
        if isinstance(claim, str) and self._is_all_latex(formulas, several(integers)):
            for text in formulas:
                strings.check_escapes(text)
            names = [term.name for term in self.variables(integers)]
            return latex.read_claim(claim, several(where), names)
        self._declared.integers.update(term.name for term in self.variables(integers))
        typed = self.relations([each for each in formulas if not isinstance(each, str)])
        self._declare_symbols()
        given = self._without_declarations(several(where))
        for part in subterms(*sides(typed), under_binders=True):
            if part.op == "call" and part is not CHANCE:
                self._declared.names.setdefault(part.name, declaration_of_term(part))
        return self.claim(self.relations(claim), given, integers)

    def _is_all_latex(self, formulas: list[Any], integers: list[Any]) -> bool:
        """Such formulas are read together, since the use of a name in one gives it its sort."""
        if not all(isinstance(each, str) for each in (*formulas, *integers)):
            return False
        return self._in_latex or all(map(strings.is_latex, formulas))

    def _declare_symbols(self) -> None:
        if not self.symbols:
            return
        from pacproofs.notation.sympy_assumptions import stated
        from pacproofs.notation.sympy_notions import declaration_of

        for name, symbol in self.symbols.items():
            if declared := declaration_of(symbol):
                self._declared.names[name] = declared[1]
            else:
                self._declared.assumed[name] = stated(symbol, variable(name))

    def _without_declarations(self, hypotheses: list[Any]) -> list[Any]:
        texts = [each for each in hypotheses if isinstance(each, str)]
        rest = iter(self._declared.take_each(texts))
        return [
            kept
            for each in hypotheses
            if (kept := next(rest) if isinstance(each, str) else each) is not None
        ]

    def claim(self, links: tuple[Relation, ...], where: Any, integers: Any) -> Claim:
        """With what the symbols assume, such as `positive=True`, as visible hypotheses."""
        hypotheses = self.hypotheses(where)
        whole = frozenset(self._declared.integers).union(t.name for t in self.variables(integers))
        if not links:
            raise NotationError("there is no relation or variable to work on")
        strings.check_constants(self._constants, (each.name for each in self.symbols.values()))
        is_mixed = ("epsilon" in self.symbols) != ("eps" in self.symbols)
        plain.check_spelling(Claim(links, hypotheses), "ε" if is_mixed else self._typed)
        if self.symbols:
            from pacproofs.notation.sympy_assumptions import assumptions

            names = Claim(links, hypotheses).variables
            assumed, also = assumptions(self.symbols[n] for n in names if n in self.symbols)
            hypotheses, whole = tuple(dict.fromkeys((*assumed, *hypotheses))), whole | also
        claim = Claim(links, hypotheses, whole)
        if claim.opaque or self._declared.is_typed:
            claim = with_dimensions(claim, self._declared.dimensions)
            check_sorts(claim, self._declared.names)
        return completed(claim)

    def hints(self, by: Any) -> tuple[Hint, ...]:
        """From `split`, `induct`, `via`, `have`, `use` and the names of library lemmas."""
        if not several(by):
            return ()
        from pacproofs.documents.drafts import read_by
        from pacproofs.documents.formulas import FormulaScope, Vocabulary

        cites, hints = read_by(FormulaScope(Vocabulary()), several(by))
        return (*hints, *map(_library_use, cites))

    def _chain(self, formula: Any) -> tuple[Relation, ...]:
        if isinstance(formula, str):
            if self._in_latex:
                links = latex.read_relations(formula)
            else:
                links = strings.read_relations(formula, declared=self._declared)
            self._typed += formula
            self._constants |= strings.constants(*sides(links))
            return links
        from pacproofs.notation.sympy_bridge import relation_from_sympy

        links = relation_from_sympy(formula, self.symbols)
        _refuse_quantities(formula)
        self.sympy_sums |= has_sum(*sides(links))
        return links


def _refuse_quantities(formula: Any) -> None:
    """What a paper knows of its quantities would be left out."""
    import sympy

    for part in sympy.preorder_traversal(formula):
        if getattr(part, "meaning", None) and not part.is_Symbol:
            raise NotationError(f"{part.name} is opaque: state its facts in a Paper")


def _library_use(cite: Cite) -> Use:
    from pacproofs.lemmas import LEMMAS

    if not isinstance(cite.source, str) or cite.source not in LEMMAS:
        raise NotationError(f"{cite.source!r} is neither a hint nor a lemma of the library")
    values = {names[0]: value for names, value in cite.values}
    if unknown := sorted(values.keys() - LEMMAS[cite.source].claim.variables):
        raise NotationError(f"{cite.source} has no variable {unknown[0]}")
    return Use(cite.source, tuple(values.items()))

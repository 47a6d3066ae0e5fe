"""From the caller's strings and sympy objects to a claim, and back to the caller's symbols."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pacproofs.documents.occurrences import has_sum, quantities, sides
from pacproofs.hints import Hint, Use
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term
from pacproofs.notation import latex, plain, strings
from pacproofs.notation.errors import NotationError
from pacproofs.notation.lists import read_list

if TYPE_CHECKING:
    from pacproofs.documents.drafts import Cite


def several(value: Any) -> list[Any]:
    """One thing may stand for a list of one."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


class Reader:
    """Reads the formulas of one call. sympy is imported only if one of them is not a string."""

    def __init__(self, *, in_latex: bool = False) -> None:
        self._notation = latex if in_latex else strings
        self.symbols: dict[str, Any] = {}
        self.sympy_sums = False
        """Whether a relation has a sum or a product that was written in sympy."""
        self._typed = ""
        self._constants: set[str] = set()
        """The relations that came as strings, and the constants in them."""

    def term(self, formula: Any) -> Term:
        if isinstance(formula, str):
            return self._notation.read_term(formula)  # type: ignore[no-any-return]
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

    def claim(self, links: tuple[Relation, ...], where: Any, integers: Any) -> Claim:
        """With what the symbols assume, such as `positive=True`, as visible hypotheses."""
        hypotheses = self.hypotheses(where)
        whole = frozenset(term.name for term in self.variables(integers))
        if not links:
            raise NotationError("there is no relation or variable to work on")
        if opaque := quantities(links + hypotheses):
            raise NotationError(f"{min(opaque)} is opaque: state its facts in a Paper")
        strings.check_constants(self._constants, (each.name for each in self.symbols.values()))
        is_mixed = ("epsilon" in self.symbols) != ("eps" in self.symbols)
        plain.check_spelling(Claim(links, hypotheses), "ε" if is_mixed else self._typed)
        if self.symbols:
            from pacproofs.notation.sympy_bridge import assumptions

            names = Claim(links, hypotheses).variables
            assumed, also = assumptions(self.symbols[n] for n in names if n in self.symbols)
            hypotheses, whole = tuple(dict.fromkeys((*assumed, *hypotheses))), whole | also
        return Claim(links, hypotheses, whole)

    def hints(self, by: Any) -> tuple[Hint, ...]:
        """From `split`, `induct`, `via`, `have`, `use` and the names of library lemmas."""
        if not several(by):
            return ()
        from pacproofs.documents.drafts import read_by
        from pacproofs.documents.formulas import Scope, Vocabulary

        cites, hints = read_by(Scope(Vocabulary()), several(by))
        return (*hints, *map(_library_use, cites))

    def _chain(self, formula: Any) -> tuple[Relation, ...]:
        if isinstance(formula, str):
            links: tuple[Relation, ...] = self._notation.read_relations(formula)
            self._typed += formula
            self._constants |= strings.constants(*sides(links))
            return links
        from pacproofs.notation.sympy_bridge import relation_from_sympy

        links = relation_from_sympy(formula, self.symbols)
        self.sympy_sums |= has_sum(*sides(links))
        return links


def _library_use(cite: Cite) -> Use:
    from pacproofs.lemmas import LEMMAS

    if not isinstance(cite.source, str) or cite.source not in LEMMAS:
        raise NotationError(f"{cite.source!r} is neither a hint nor a lemma of the library")
    values = {names[0]: value for names, value in cite.values}
    if unknown := sorted(values.keys() - LEMMAS[cite.source].claim.variables):
        raise NotationError(f"{cite.source} has no variable {unknown[0]}")
    return Use(cite.source, tuple(values.items()))

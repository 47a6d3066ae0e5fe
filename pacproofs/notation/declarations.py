"""What each name stands for, if it is no real variable, and how plain notation says so."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.sorts import (
    DISTRIBUTION,
    ELEMENT,
    INTEGER,
    PROPOSITION,
    REAL,
    SET,
    Sort,
)
from pacproofs.kernel.terms import Term, call, subterms, variable
from pacproofs.notation.concepts import CHANCE, OUTCOME, OUTCOMES
from pacproofs.notation.errors import NotationError
from pacproofs.notation.printing.notions import space
from pacproofs.notation.printing.text import Plain

NOUNS = {"element": ELEMENT, "set": SET, "distribution": DISTRIBUTION, "proposition": PROPOSITION}


class SortDeclaration(NamedTuple):
    """A constant differs from a variable in that no statement is generalised over it."""

    sort: Sort = REAL
    role: Literal["variable", "constant", "function"] = "variable"
    random: bool = False
    members: Sort = ELEMENT
    """For a set, the sort of its members."""
    domain: Sort | None = None
    """For a function of one argument, the sort of that, if it is stated."""

    @property
    def dimensions(self) -> set[str]:
        return named_sizes([self.sort, self.members, self.domain or REAL])

    def term(self, name: str, *arguments: Term) -> Term:
        if self.role == "variable" and not self.random:
            return variable(name, self.sort.widest)
        return call(name, *arguments, *[OUTCOME] * self.random, sort=self.sort)


Declarations = Mapping[str, SortDeclaration]


def named_sizes(sorts: Iterable[Sort]) -> set[str]:
    return {size for sort in sorts for size in sort[1:] if size[:1].isalpha()}


def dimensions_of(terms: Iterable[Term]) -> set[str]:
    return named_sizes(part.sort for part in subterms(*terms, under_binders=True))


def declare(known: dict[str, SortDeclaration], name: str, declaration: SortDeclaration) -> None:
    if known.setdefault(name, declaration) != declaration:
        both = " and ".join(f"`{written(name, each)}`" for each in (known[name], declaration))
        raise NotationError(f"{name} has two meanings, {both}: give it one")


def declaration_of(term: Term) -> SortDeclaration:
    """Of a variable or a call, as far as that one term shows."""
    if term.op == "variable":
        return SortDeclaration(term.sort)
    is_random = bool(term.args) and term.args[-1] in OUTCOMES
    return SortDeclaration(
        term.sort, "function" if len(term.args) > is_random else "constant", is_random
    )


def declarations_of(terms: Iterable[Term]) -> dict[str, SortDeclaration]:
    """Those with which the terms read back from plain notation. Each name has to have one use."""
    parts = [
        each for each in subterms(*terms, under_binders=True) if each not in (*OUTCOMES, CHANCE)
    ]
    found: dict[str, SortDeclaration] = {}
    for part in parts:
        if part.name:
            declare(found, part.name, declaration_of(part))
    for name, sort in member_sorts(parts).items():
        found[name] = found[name]._replace(members=sort)
    indices = {part.args[1].name for part in parts if part.op in BINDERS}
    unusual = {name for name, each in found.items() if each != SortDeclaration()}
    is_typed = any(part.opaque for part in parts)
    doubtful = {name for name in found if is_typed and looks_indexed(name, unusual, indices)}
    return {name: found[name] for name in sorted(unusual | doubtful)}


def member_sorts(parts: Iterable[Term]) -> dict[str, Sort]:
    found: dict[str, Sort] = {}
    for part in parts:
        if part.op == "member" and part.args[1].sort == SET and (name := part.args[1].name):
            sort = part.args[0].sort.widest
            if found.setdefault(name, sort) != sort:
                raise NotationError(f"{name} has a {found[name]} and a {sort} as members")
    return found


def looks_indexed(name: str, stems: Iterable[str], indices: Iterable[str]) -> bool:
    """As a_1 does beside a sequence a, and b_i under a sum over i."""
    stem, *scripts = name.split("_")
    if len(scripts) == 1 and stem in stems and re.fullmatch(r"\d+|[A-Za-z]", scripts[0]):
        return True
    return not set(scripts).isdisjoint(indices)


def written(name: str, declaration: SortDeclaration) -> str:
    """As it is typed among the hypotheses."""
    sort, role, is_random, members, _ = declaration
    words = [name, "random"] if is_random else [name]
    if role == "function" or (role == "constant" and not is_random):
        words.append(role)
    if sort == SET and members != ELEMENT:
        words.append(f"subset of {_space(members)}")
    elif sort in NOUNS.values():
        words.append(f"to {sort}s" if role == "function" else str(sort))
    elif sort != REAL or len(words) == 1:
        words.append(f"{'to' if role == 'function' else 'in'} {_space(sort)}")
    return " ".join(words)


def _space(sort: Sort) -> str:
    if sort.is_array:
        return Plain().at(space(sort))
    return {REAL: "R", INTEGER: "Z"}.get(sort, f"{sort}s")

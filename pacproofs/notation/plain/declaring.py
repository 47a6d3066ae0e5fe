"""The declarations that stand among the hypotheses, such as `u, v in R^d` and `X random`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pacproofs.kernel.propositions import conjunction
from pacproofs.kernel.sorts import (
    DISTRIBUTION,
    ELEMENT,
    INTEGER,
    PROPOSITION,
    REAL,
    SET,
    Sort,
    matrix,
)
from pacproofs.kernel.terms import Term, node, substitute
from pacproofs.notation.concepts import dimension
from pacproofs.notation.declarations import NOUNS, SortDeclaration, declare
from pacproofs.notation.errors import NotationError, quoting
from pacproofs.notation.lists import commas_in
from pacproofs.notation.names import is_reserved, spelled
from pacproofs.notation.plain.extents import angled
from pacproofs.notation.plain.scanner import NAME

NAMES = rf"{NAME}(?:\s*,\s*{NAME})*"
IN = r"(?:\bin\b|∈)"
_SIZE = r"[A-Za-z][A-Za-z0-9]*|[1-9][0-9]*"
_ARRAYS = re.compile(
    rf"[Rℝ]\s*(?:\^|\*\*)\s*(?:({_SIZE})|[({{]\s*({_SIZE})(?:(?:\s+x\s+|\s*×\s*)({_SIZE}))?\s*[)}}])"
)
_SPACES = {"R": REAL, "ℝ": REAL, "Z": INTEGER, "ℤ": INTEGER}
_NOUN = "|".join((*NOUNS, "event", "sigma-algebra", "σ-algebra"))
_MAY_DECLARE = re.compile(
    rf"\b(random|function|sequence|constant|dimension|subset|{_NOUN})|{IN}\s*[RℝZℤ]|->|→|⊆"
)
_DECLARATION = re.compile(
    rf"""\s*(?P<names>{NAMES})(?:\s+(?:is|are)(?:\s+an?)?)?
    (?P<random>\s+random(?:\s+variables?)?)?
    (?:\s+(?P<role>function|sequence|constant|dimension)s?)?
    (?: \s+(?:(?:of|to)\s+)?(?P<noun>{_NOUN})s? (?:\s+on\s+(?P<on>.+?))?
      | \s*(?:\bsubsets?\s+of|⊆)\s*(?P<members>.+?)
      | \s*(?:{IN}|\bto\b)\s*(?P<space>.+?)
      | \s*:\s*(?P<domain>.+?)\s*(?:->|→)\s*(?P<values>.+?)
    )?\s*""",
    re.VERBOSE,
)
_MEMBERSHIP = re.compile(rf"\s*({NAMES})\s*{IN}\s*({NAME})\s*")


def names_in(text: str) -> list[str]:
    names = [spelled(name.strip()) for name in text.split(",")]
    for name in names:
        if is_reserved(name) or not name.isascii():
            raise NotationError(f"`{name}` has a meaning of its own: choose another name")
    return names


def space_of(text: str) -> Sort | None:
    """R, Z, R^d or R^(n x m)."""
    if size := _ARRAYS.fullmatch(text):
        return matrix(size[1] or size[2], size[3] or "1")
    return _SPACES.get(text) or NOUNS.get(text.removesuffix("s") if text[-1:] == "s" else "")


@dataclass
class Declared:
    names: dict[str, SortDeclaration] = field(default_factory=dict)
    integers: set[str] = field(default_factory=set)

    assumed: dict[str, list[Term]] = field(default_factory=dict)
    """What the sympy symbols of these names assume."""
    sizes: set[str] = field(default_factory=set)
    """The dimensions that are declared by themselves."""

    @property
    def whole(self) -> set[str]:
        assumed = (each for said in self.assumed.values() for each in said)
        return self.integers | {each.args[0].name for each in assumed if each.op == "whole"}

    def range_of(self, index: Term) -> Term:
        """What is known of a variable by its name holds of an index of that name, too."""
        whole = [node("whole", index)] if index.name in self.integers else []
        return conjunction([*whole, *self.assumed.get(index.name, ())])

    @property
    def is_typed(self) -> bool:
        return bool(self.names or self.sizes)

    @property
    def dimensions(self) -> set[str]:
        return self.sizes.union(*[each.dimensions for each in self.names.values()])

    def take(self, hypotheses: Iterable[str]) -> list[str]:
        """Learn the declarations among the hypotheses, and give back the rest."""
        return [rest for rest in self.take_each(hypotheses) if rest is not None]

    def take_each(self, hypotheses: Iterable[str]) -> list[str | None]:
        """What is left of each, or None if it was all declarations."""
        rest: list[str | None] = []
        for text in hypotheses:
            with quoting(text):
                is_plain = "\\" not in text and "$" not in text
                text = angled(text) if is_plain and ">" in text and "<" in text else text
                rest.append(self._take(text) if is_plain and _MAY_DECLARE.search(text) else text)
        if self.is_typed:
            for text in filter(None, rest):
                with quoting(text):
                    self._take_members(text)
            self._check()
        return rest

    def sized(self, term: Term) -> Term:
        """A variable that is named like a dimension is that dimension."""
        return substitute(term, {name: dimension(name) for name in self.dimensions & term.free})

    def _take(self, text: str) -> str | None:
        items = [self._rest_of(item) for item in _items(text)]
        kept = ",".join(item for item in items if item is not None)
        return kept if kept.strip() else None

    def _rest_of(self, item: str) -> str | None:
        """What the item says besides its declaration, as `X random in [0, 1]` does."""
        found = _DECLARATION.fullmatch(item)
        if found is None or not any(found.groups()[1:]):
            return item
        is_hypothesis = found["space"] and not space_of(found["space"])
        if is_hypothesis and not (found["random"] or found["role"]):
            return item
        declaration = _declaration(found)
        for name in names_in(found["names"]):
            if found["role"] == "dimension":
                self.sizes.add(name)
            elif declaration == SortDeclaration(INTEGER):
                self.integers.add(name)
            else:
                declare(self.names, name, declaration)
        return f"{found['names']} in {found['space']}" if is_hypothesis else None

    def _take_members(self, text: str) -> None:
        """After `x in S`, x is of the sort of the members of S."""
        for item in _items(text):
            found = _MEMBERSHIP.fullmatch(item)
            collection = found and self.names.get(spelled(found[2]))
            if found and collection and collection.sort == SET:
                for name in names_in(found[1]):
                    self.names.setdefault(name, SortDeclaration(collection.members.widest))

    def _check(self) -> None:
        for name in sorted(self.dimensions):
            if name in self.names or is_reserved(name) or not name.isalnum():
                raise NotationError(
                    f"{name} cannot be a dimension: give that a plain name of its own"
                )
        for name in sorted(self.integers.intersection(self.names)):
            if self.names[name] != SortDeclaration():
                raise NotationError(f"{name} is declared twice: say all of it in one declaration")


def _items(text: str) -> Iterator[str]:
    """The parts between commas. Names that stand alone go with what follows."""
    start = 0
    for comma in commas_in(text):
        if not re.fullmatch(rf"\s*{NAMES}\s*", text[start:comma]):
            yield text[start:comma]
            start = comma + 1
    yield text[start:]


def _declaration(found: re.Match[str]) -> SortDeclaration:
    is_condition = (found["noun"] or "").endswith("algebra")
    is_random = bool(found["random"]) or found["noun"] == "event" or is_condition
    sort, members = space_of(found["space"] or "") or REAL, ELEMENT
    if found["noun"]:
        sort = NOUNS.get(found["noun"], DISTRIBUTION if is_condition else PROPOSITION)
    if found["members"]:
        sort = SET
    if text := found["members"] or found["on"]:
        members = _space(text)
    if found["domain"]:
        return SortDeclaration(
            _space(found["values"]), "function", is_random, domain=_space(found["domain"])
        )
    if found["role"] in ("function", "sequence"):
        domain = INTEGER if found["role"] == "sequence" else None
        return SortDeclaration(sort, "function", is_random, members, domain)
    is_constant = is_random or found["role"] or sort == PROPOSITION
    return SortDeclaration(sort, "constant" if is_constant else "variable", is_random, members)


def _space(text: str) -> Sort:
    if sort := space_of(text):
        return sort
    raise NotationError(f"expected R, Z, R^d or R^(n x m), not `{text}`")

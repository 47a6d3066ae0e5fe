"""A lemma, as text that is read only when it is needed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from pacproofs.hints import Have, Hint, Induct, Split, Use, Via
from pacproofs.kernel.claims import Claim
from pacproofs.notation.plain import read_claim, read_relations, read_term


@dataclass(frozen=True)
class Lemma:
    """A standard fact. It is no axiom: each certificate that uses it holds its proof."""

    name: str
    title: str
    statement: str
    where: str = ""
    """Hypotheses, parted by semicolons."""
    integers: str = ""
    proof: tuple[str, ...] = ()
    """Hints: `have` or `split RELATION`, `via TERM`, `induct NAME`, `use LEMMA; NAME = TERM`."""
    key: str = ""
    """The function that the lemma bounds. The search tries it on goals with that function."""

    @cached_property
    def claim(self) -> Claim:
        return read_claim(
            self.statement, filter(None, self.where.split(";")), self.integers.split()
        )

    @cached_property
    def hints(self) -> tuple[Hint, ...]:
        return tuple(_hint(*line.split(" ", 1)) for line in self.proof)


def _hint(kind: str, text: str) -> Hint:
    if kind == "use":
        name, *values = text.split(";")
        pairs = [value.split("=") for value in values]
        return Use(name, tuple((x.strip(), read_term(term)) for x, term in pairs))
    if kind == "via":
        return Via(read_term(text))
    if kind == "induct":
        return Induct(text)
    return (Have if kind == "have" else Split)(*read_relations(text))

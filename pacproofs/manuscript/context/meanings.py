"""What comments and words have declared names to be, for as long as each declaration holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pacproofs.kernel.terms import Term
from pacproofs.notation.latex import FormulaGuess, Glossary, Meaning, Name
from pacproofs.notation.printing.lettering import lettered

Norm = Literal["euclidean", "general"]


class MeaningEntry(NamedTuple):
    name: Name
    meaning: Meaning
    guess: FormulaGuess | None = None
    is_comment: bool = False


@dataclass(frozen=True)
class DeclaredMeaning:
    entries: tuple[MeaningEntry, ...] = ()
    log_base: Term | None = None
    is_base_guessed: bool = False
    norm: Norm | None = None


class Meanings:
    """Formulas are read with the evidence of their part of the text, and then these on top."""

    def __init__(self, evidence: Glossary) -> None:
        self.evidence = evidence
        self.declared = DeclaredMeaning()
        self._glossary: Glossary | None = None

    @property
    def glossary(self) -> Glossary:
        if self._glossary is None:
            self._glossary = glossary = self.evidence.overlay()
            glossary.log_base, glossary.norm = self.declared.log_base, self.declared.norm
            for entry in self.declared.entries:
                glossary.declare(entry.name, entry.meaning, entry.guess)
        return self._glossary

    def restore(self, declared: DeclaredMeaning, evidence: Glossary | None = None) -> None:
        if declared != self.declared or (evidence and evidence is not self.evidence):
            self.declared, self.evidence, self._glossary = declared, evidence or self.evidence, None

    def declare(self, entries: Iterable[MeaningEntry]) -> bool:
        """Whether any of them is new. Words never overrule a comment."""
        known = self.declared.entries
        fixed = {entry.name.stem for entry in known if entry.is_comment and entry.meaning.kind}
        new = [
            entry
            for entry in dict.fromkeys(entries)
            if entry not in known and (entry.is_comment or entry.name.stem not in fixed)
        ]
        for entry in new:
            self.glossary.declare(entry.name, entry.meaning, entry.guess)
        self.declared = replace(self.declared, entries=(*known, *new))
        return bool(new)

    def forget(self, ends: Callable[[MeaningEntry], bool]) -> bool:
        """Whether any was there to forget."""
        before = self.declared
        kept = tuple(entry for entry in before.entries if not ends(entry))
        self.restore(replace(before, entries=kept))
        return len(kept) < len(before.entries)

    def doubt(self) -> None:
        """What words have said so far may not be meant for what comes next."""
        entries = tuple(dict.fromkeys(map(_doubted, self.declared.entries)))
        self.restore(replace(self.declared, entries=entries))


def _doubted(entry: MeaningEntry) -> MeaningEntry:
    if entry.is_comment or entry.guess:
        return entry
    return entry._replace(
        guess=FormulaGuess(f"{lettered(entry.name.stem)} is what the text said it was earlier")
    )

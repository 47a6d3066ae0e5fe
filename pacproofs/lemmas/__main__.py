"""Prints each lemma of the library, with its hypotheses."""

from __future__ import annotations

from pacproofs.lemmas import SECTIONS, Lemma


def listing() -> str:
    return "\n\n".join(_entry(lemma) for lemmas in SECTIONS.values() for lemma in lemmas)


def _entry(lemma: Lemma) -> str:
    conditions = [relation.strip() for relation in lemma.where.split(";") if relation]
    conditions += [f"integer {name}" for name in lemma.integers.split()]
    where = f"\n  for {', '.join(conditions)}" if conditions else ""
    return f"{lemma.name}: {lemma.title}\n  {lemma.statement}{where}"


if __name__ == "__main__":
    print(listing())

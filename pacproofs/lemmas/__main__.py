"""Prints the library as the Markdown tables of its page in the manual."""

from __future__ import annotations

from pacproofs.lemmas import SECTIONS, Lemma


def listing() -> str:
    head = ["| name | statement | where | integers |", "| --- | --- | --- | --- |"]
    tables = [[f"## {title}", "", *head, *map(_row, lemmas)] for title, lemmas in SECTIONS.items()]
    return "\n\n".join(map("\n".join, tables)) + "\n"


def _row(lemma: Lemma) -> str:
    where = ", ".join(f"`{relation.strip()}`" for relation in lemma.where.split(";") if relation)
    integers = ", ".join(f"`{name}`" for name in lemma.integers.split())
    return f"| `{lemma.name}` | {lemma.title}:<br>`{lemma.statement}` | {where} | {integers} |"


if __name__ == "__main__":
    print(listing(), end="")

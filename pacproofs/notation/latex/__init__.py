"""LaTeX formulas, read strictly: what may mean two things is refused with both readings."""

from pacproofs.notation.latex.items import (
    Connective,
    Declaration,
    Item,
    Label,
    Link,
    Mention,
    Note,
    Problem,
    Side,
    Words,
)
from pacproofs.notation.latex.meanings import Guess, Meaning, Name
from pacproofs.notation.latex.reader import read_claim, read_name, read_relations, read_term
from pacproofs.notation.latex.rows import Context

__all__ = [
    "Connective",
    "Context",
    "Declaration",
    "Guess",
    "Item",
    "Label",
    "Link",
    "Meaning",
    "Mention",
    "Name",
    "Note",
    "Problem",
    "Side",
    "Words",
    "read_claim",
    "read_name",
    "read_relations",
    "read_term",
]

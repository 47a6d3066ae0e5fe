"""LaTeX formulas, read strictly: what may mean two things is refused with both readings."""

from pacproofs.notation.latex.declarations import names_in
from pacproofs.notation.latex.formulas import read_formula
from pacproofs.notation.latex.glossary import Glossary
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
from pacproofs.notation.latex.meanings import FormulaGuess, Meaning, Name
from pacproofs.notation.latex.reader import (
    FormulaContext,
    read_claim,
    read_name,
    read_relations,
    read_term,
)

__all__ = [
    "Connective",
    "Declaration",
    "FormulaContext",
    "FormulaGuess",
    "Glossary",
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
    "names_in",
    "read_claim",
    "read_formula",
    "read_name",
    "read_relations",
    "read_term",
]

"""LaTeX formulas, read strictly: what may mean two things is refused with both readings."""

from pacproofs.notation.latex.reader import read_claim, read_name, read_relations, read_term
from pacproofs.notation.latex.rows import Context

__all__ = ["Context", "read_claim", "read_name", "read_relations", "read_term"]

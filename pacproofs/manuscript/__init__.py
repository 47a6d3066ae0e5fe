"""Read a LaTeX manuscript into the model that the audit checks. Nothing is run, or inferred."""

from pacproofs.manuscript.reader import read_document

__all__ = ["read_document"]

"""Read a LaTeX manuscript into the model that the audit checks. Nothing in the file is run."""

from pacproofs.tex.reader import read_document

__all__ = ["read_document"]

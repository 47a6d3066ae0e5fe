"""Read a manuscript into the model that the audit checks. Nothing is run, or inferred."""

from pacproofs.manuscript.inputs import read_document, read_manuscripts

__all__ = ["read_document", "read_manuscripts"]

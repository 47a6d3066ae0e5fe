"""Where the derivations that ship with pacproofs are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = _PACKAGE / "derivations"

FOLDER = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "derivations"
"""Inside the package when it is installed from a wheel, and beside it in a checkout."""

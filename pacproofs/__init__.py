"""A derivation checker for learning theory.

The public names are imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Instance",
    "Paper",
    "have",
    "induct",
    "integers",
    "reals",
    "split",
    "via",
]

_HOMES = {
    "authoring.hints": ("have", "induct", "split", "via"),
    "authoring.model": ("Instance",),
    "authoring.paper": ("Paper", "integers", "reals"),
}

if TYPE_CHECKING:
    from pacproofs.authoring.hints import have, induct, split, via
    from pacproofs.authoring.model import Instance
    from pacproofs.authoring.paper import Paper, integers, reals
else:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"pacproofs.{home}"), name)
        raise AttributeError(f"module 'pacproofs' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})

"""A derivation checker for learning theory.

The public names are imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "IID",
    "KL",
    "TV",
    "Bernoulli",
    "Card",
    "Converges",
    "Convex",
    "Entropy",
    "Exists",
    "ForAll",
    "Gaussian",
    "Independent",
    "Indicator",
    "Inf",
    "Inner",
    "Instance",
    "IsNorm",
    "Lipschitz",
    "Loewner",
    "Mean",
    "Measurable",
    "Minimiser",
    "Norm",
    "Paper",
    "Projection",
    "Rademacher",
    "Result",
    "SameLaw",
    "Smooth",
    "StronglyConvex",
    "SumOver",
    "Sup",
    "Surely",
    "Variant",
    "Verdict",
    "asymptotic",
    "best_constant",
    "distributions",
    "elements",
    "functions",
    "gradient",
    "have",
    "induct",
    "integers",
    "points",
    "prose",
    "prove",
    "random_variables",
    "reals",
    "sequences",
    "sets",
    "sigma_algebras",
    "split",
    "use",
    "vectors",
    "via",
    "widest_range",
]

_HOMES = {
    "api.functions": ("best_constant", "points", "prove", "widest_range"),
    "api.results": ("Result", "Variant"),
    "documents.directions": ("asymptotic", "have", "induct", "prose", "split", "use", "via"),
    "documents.model": ("Instance",),
    "documents.paper": ("Paper",),
    "documents.symbols": ("integers", "reals"),
    "notation.sympy_objects": (
        *("Card", "Converges", "Convex", "Entropy", "Exists", "ForAll", "Indicator", "Inf"),
        *("Inner", "IsNorm", "KL", "Lipschitz", "Loewner", "Mean", "Minimiser", "Norm"),
        *("Projection", "Smooth", "StronglyConvex", "SumOver", "Sup", "Surely", "TV"),
        *("Bernoulli", "Gaussian", "IID", "Independent", "Measurable", "Rademacher", "SameLaw"),
        *("sigma_algebras", "distributions", "elements", "functions", "gradient"),
        *("random_variables", "sequences", "sets", "vectors"),
    ),
    "outcome": ("Verdict",),
}

if TYPE_CHECKING:
    from pacproofs.api.functions import best_constant, points, prove, widest_range
    from pacproofs.api.results import Result, Variant
    from pacproofs.documents.directions import asymptotic, have, induct, prose, split, use, via
    from pacproofs.documents.model import Instance
    from pacproofs.documents.paper import Paper
    from pacproofs.documents.symbols import integers, reals
    from pacproofs.notation.sympy_objects import (
        IID,
        KL,
        TV,
        Bernoulli,
        Card,
        Converges,
        Convex,
        Entropy,
        Exists,
        ForAll,
        Gaussian,
        Independent,
        Indicator,
        Inf,
        Inner,
        IsNorm,
        Lipschitz,
        Loewner,
        Mean,
        Measurable,
        Minimiser,
        Norm,
        Projection,
        Rademacher,
        SameLaw,
        Smooth,
        StronglyConvex,
        SumOver,
        Sup,
        Surely,
        distributions,
        elements,
        functions,
        gradient,
        random_variables,
        sequences,
        sets,
        sigma_algebras,
        vectors,
    )
    from pacproofs.outcome import Verdict
else:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"pacproofs.{home}"), name)
        raise AttributeError(f"module 'pacproofs' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})

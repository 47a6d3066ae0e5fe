"""Long (1995): the sample complexity of learning halfspaces under the uniform distribution.

Each step stands as it is printed, under the name of its place in the paper. An erratum records
what fails, and its repair. Steps that the paper leaves to the reader are filled in.
"""

from importlib import import_module

from sympy import Eq, Ne, Rational, log

from pacproofs import (
    Exists,
    Indicator,
    Mean,
    Paper,
    distributions,
    elements,
    functions,
    integers,
    reals,
    sets,
)

paper = Paper(
    "Long 1995",
    title="On the sample complexity of PAC learning halfspaces against the uniform distribution",
    notes=(
        "The formulas were read from OCR text, not from the scans.",
        "Theorem 1 is read with d → ∞. At d = 1 it fails, since there are no hard pairs.",
        "Lemma 3 is printed for δ = 1/2. It is checked for any δ ≤ 1/2, as Theorem 1 needs it.",
        "The constant 10 in (4) is cited, and is neither confirmed nor refuted. No proof uses it.",
    ),
)

x, a, b, c, theta, eps, delta = reals("x a b c theta epsilon delta")
d, i, j, k, m, n, s, v, M = integers("d i j k m n s v M")
F, D = sets("F"), distributions("D")
f, g, point = elements("f g u")
half, quarter = Rational(1, 2), Rational(1, 4)

HALF = functions("HALF", like=F)
"""The homogeneous halfspaces in d dimensions."""
UBALL = functions("UBALL", like=D)
"""The uniform distribution on the unit sphere in d dimensions."""
label = paper.quantity("label", "the value of a function at a point", integer=True, low=0, high=1)
size = paper.quantity("size", "the sample complexity m(F, D, ε, δ)", integer=True, low=1)
packing = paper.quantity("packing", "the packing number M_D(F, ε)", integer=True, low=1)
labellings = paper.quantity("labellings", "the most labellings of m points by F", integer=True)
VCdim = paper.quantity("VCdim", "the VC dimension", integer=True, low=1)


def lg(value):
    return log(value, 2)


def rho(D, f, g):
    """The distance of section 2."""
    return Mean(Indicator(Ne(label(f, point), label(g, point))), (point, D))


def hard_pair(F, D, distance):
    return Exists(Eq(rho(D, f, g), distance), (f, F), (g, F))


# Section 1 surveys the bounds, and so comes last here: (5) rests on Lemma 3.
for part in (
    "definitions",
    "dimension_term",
    "packings",
    "confidence_term",
    "lower_bound",
    "survey",
):
    import_module(part)

"""Eisenberg (1992): the sample complexity of pac-learning with random and chosen examples.

Each step stands as it is printed, under the name of its place in the thesis. An erratum records
what fails, and its repair. Steps that the thesis leaves to the reader are filled in.
"""

from importlib import import_module

from sympy import Rational, log

from pacproofs import Paper, distributions, elements, integers, reals

paper = Paper(
    "Eisenberg 1992",
    title="On the sample complexity of pac-learning using random and chosen examples",
    notes=(
        "The formulas were read from OCR text, not from the scans.",
        "Left implicit in the thesis, and stated here: 0 < ε < 1, s ≥ 1, and whole query counts.",
        "In Theorem 1, m is the most examples of any run under any distribution, as in the proof. "
        "That the bound holds for each single distribution is not established.",
        "What it is to be a learner that draws independent examples is a hypothesis of Theorems 1 "
        "and 2. Their printed statements start from the inequalities that it is proved to give.",
        "Theorem 4 is read for a target that cuts the simplex.",
        "The lower bound of Theorem 3 is read for learners that only make queries. With random "
        "draws as well, a number of examples that does not grow with s suffices.",
        "Section 1.4.1: rectangles that grow to a closed target miss part of its boundary. "
        "Rectangles that shrink to it show that the class is dense in itself.",
        "Section 2.2 compares two lower bounds. That queries save at most a constant factor needs "
        "a matching upper bound as well.",
    ),
)

eps, delta, beta, s, alpha, w = reals("epsilon delta beta s alpha w")
a, b, r, t, u, x, theta = reals("a b r t u x theta")
i, j, k, ell, m, n, q, z = integers("i j k l m n q z")
D, point = distributions("D"), elements("p")
half, quarter = Rational(1, 2), Rational(1, 4)


def lg(value):
    return log(value, 2)


def probability(name, description):
    return paper.quantity(name, description, low=0, high=1)


for part in ("introduction", "queries_and_draws", "draws_only", "segment", "shape", "hyperplanes"):
    import_module(part)

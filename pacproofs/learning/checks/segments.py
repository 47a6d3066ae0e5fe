"""Binary search and its adversary (Eisenberg, Theorem 3)."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count, product

from pacproofs.documents.model import Instance
from pacproofs.learning.certified import floor_lg
from pacproofs.learning.checks.density import DENSITIES, weight_below
from pacproofs.learning.segments import Adversary, Oracle, bisect, cells_left, learn_segment

CASES = [
    (Fraction(s), Fraction(1, k)) for s, k in ((1, 4), (1, 3), (1, 2), (3, 4), (2, 8), (1, 10))
]
"""Pairs of s and epsilon."""
TARGETS = (Fraction(0), Fraction(1, 3), Fraction(1, 2), Fraction(99, 100))
GRID = 32


def queries_halve_interval() -> Iterator[Instance]:
    """q queries of binary search leave an interval of length 2^-q that holds the target's end."""
    for end, q in product(TARGETS, (0, 1, 7)):
        left = bisect(end.__ge__, q)
        holds = left.length == Fraction(1, 2**q) and left.low <= end < left.high
        yield Instance({"q": q}, holds, f"the target [0, {end}] leaves [{left.low}, {left.high}]")


def error_within_interval() -> Iterator[Instance]:
    """A hypothesis that ends in the interval errs by at most s times its length."""
    for density, end in product(DENSITIES, TARGETS):
        left, s = bisect(end.__ge__, 3), max(density)
        error = max(
            abs(weight_below(density, x) - weight_below(density, end))
            for x in (left.low, left.high)
        )
        detail = f"for the target [0, {end}], the worse end of the interval errs by {error}"
        yield Instance({"s": s, "q": 3}, error <= s * left.length, detail)


def midpoint_learner_succeeds(
    learner: Callable[[Oracle, Fraction, Fraction], Fraction] = learn_segment,
) -> Iterator[Instance]:
    """floor(lg(s/epsilon)) queries and the midpoint err by less than epsilon."""
    for s, epsilon in CASES:
        adversary = Adversary()
        error = adversary.worst_error(learner(adversary, epsilon, s), s)
        yield Instance(
            {"s": s, "epsilon": epsilon, "q": adversary.queries},
            error < epsilon and adversary.queries <= floor_lg(s / epsilon),
            f"the error against the adversary is at most {error}",
        )


def adversary_keeps_interval() -> Iterator[Instance]:
    """Whatever a deterministic learner asks, q queries leave a length of at least 2^-q."""
    for cells, q in product((GRID, 21), range(5)):
        length = Fraction(cells_left(cells, q), cells)
        detail = f"the best learner on a grid of {cells} cells is left with {length}"
        yield Instance({"q": q}, length >= Fraction(1, 2**q), detail)


def at_least_lg_queries() -> Iterator[Instance]:
    """As printed: a deterministic learner needs at least lg(s/epsilon) queries."""
    for s, epsilon, q, detail in _best_learners():
        yield Instance({"s": s, "epsilon": epsilon, "bisections": q}, 2**q >= s / epsilon, detail)


def exactly_floor_lg_queries() -> Iterator[Instance]:
    """The best deterministic learner makes floor(lg(s/epsilon)) queries, for epsilon <= 1/2."""
    for s, epsilon, q, detail in _best_learners():
        yield Instance(
            {"s": s, "epsilon": epsilon, "bisections": q}, q == floor_lg(s / epsilon), detail
        )


def _best_learners() -> Iterator[tuple[Fraction, Fraction, int, str]]:
    for s, epsilon in CASES:
        # The best output is the midpoint, and the worst density is s all the way to one end.
        errors = (s * cells_left(GRID, q) / (2 * GRID) for q in count())
        q, error = next((q, error) for q, error in enumerate(errors) if error < epsilon)
        yield s, epsilon, q, f"after that many queries, the midpoint errs by at most {error}"


def lower_bound_with_draws() -> Iterator[Instance]:
    """As printed: a deterministic learner needs lg(s/epsilon) examples, drawn or chosen."""
    epsilon, delta = Fraction(1, 4), Fraction(1, 2)
    # The tightest fit fails only if all draws miss a set of mass epsilon, under any distribution.
    m = next(m for m in count() if (1 - epsilon) ** m < delta)
    for s in (1, 2**20):
        yield Instance(
            {"s": s, "epsilon": epsilon, "delta": delta, "examples": m},
            2**m >= s / epsilon,
            f"the tightest fit to {m} draws fails with chance at most {(1 - epsilon) ** m} < delta",
        )

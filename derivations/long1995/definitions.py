"""Section 2: packings, and the sample complexity."""

from sympy import Abs, Contains, Eq, Implies, Min, Ne, Product, floor
from sympy.stats import Probability

from article import D, F, delta, eps, f, g, i, j, label, n, paper, point, rho, size
from pacproofs import Independent, Indicator, Surely, functions
from pacproofs.learning.checks import two_targets

DEFINITION = "the definition in section 2 of Long 1995"

with paper.result("Section 2") as section2:
    # On the circle, n evenly spaced normals pack at distance 2/n.
    section2.given(eps > 0, eps <= 1, Eq(n, floor(2 / eps)), i >= 1, i <= n, j >= 1, j <= n)
    pairs = section2.claim(2 * Min(Abs(i - j), n - Abs(i - j)) / n >= eps, "the packing condition")
    pairs.erratum("no function is ε away from itself", given=[Ne(i, j)], may_be_ocr=True)

with paper.result("The sample complexity") as complexity:
    # Of a learner that attains the minimum: its draws, and its hypothesis when the target is f.
    X, A = functions("X A", like=point, random=True)
    run = (F, D, eps, delta)
    draws, agree = (j, 1, size(*run)), Eq(label(f, X(*run, j)), label(g, X(*run, j)))
    miss = Product(Indicator(agree), draws)  # the indicator of the event MISS

    def fails_on(target):
        return Probability(rho(D, A(*run, target), target) >= eps)

    complexity.given(eps > 0, delta > 0)
    independent = complexity.claim(
        Independent(X(*run, j), draws), "independent draws", assumed=DEFINITION
    )
    one_draw = complexity.claim(
        Eq(Probability(agree), 1 - rho(D, f, g)),
        "one draw",
        given=[j >= 1, j <= size(*run)],
        assumed=f"by {DEFINITION}, each draw is from D",
    )
    alike = complexity.claim(
        Surely(Implies(miss > 0, Eq(A(*run, f), A(*run, g)))),
        "equal samples",
        assumed=f"by {DEFINITION}, the hypothesis depends on the labelled sample alone",
    )
    learns = complexity.claim(
        fails_on(f) <= delta,
        "m examples suffice",
        given=Contains(f, F),
        assumed=DEFINITION,
        check=two_targets.least_samples_suffice,
    )

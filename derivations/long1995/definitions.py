"""Section 2: packings, and the sample complexity."""

from sympy import Abs, And, Contains, Eq, Implies, Min, Ne, Product, floor
from sympy.stats import Probability

from article import D, F, c, delta, eps, f, g, i, j, label, n, paper, point, rho, size
from pacproofs import ForAll, Independent, Indicator, Surely, functions
from pacproofs.learning.checks import two_targets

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

    failure = paper.quantity("failure", "the supremum over its targets of the chance that it fails")
    suffices = failure(F, D, eps, c) <= delta

    complexity.given(eps > 0, delta > 0)
    definition = complexity.claim(
        [
            Independent(X(*run, j), draws),
            ForAll(Eq(Probability(agree), 1 - rho(D, f, g)), f, g, draws),
            ForAll(Surely(Implies(miss > 0, Eq(A(*run, f), A(*run, g)))), f, g),
            ForAll(fails_on(f) <= failure(*run), (f, F)),
            failure(*run) <= delta,
            ForAll(size(*run) <= size(F, D, eps, c), c, where=And(c > 0, suffices)),
        ],
        "the definition of m",
        assumed="section 2: the draws are independent and from D, the hypothesis depends on the "
        "labelled sample alone, it fails with chance δ at most, and no fewer draws would do",
        check=two_targets.least_samples_suffice,
    )
    independent = complexity.claim(
        Independent(X(*run, j), draws), "independent draws", by=definition
    )
    one_draw = complexity.claim(
        Eq(Probability(agree), 1 - rho(D, f, g)),
        "one draw",
        given=[j >= 1, j <= size(*run)],
        by=definition,
    )
    alike = complexity.claim(
        Surely(Implies(miss > 0, Eq(A(*run, f), A(*run, g)))), "equal samples", by=definition
    )
    learns = complexity.claim(
        fails_on(f) <= delta, "m examples suffice", given=Contains(f, F), by=definition
    )
    least = complexity.claim(
        size(*run) <= size(F, D, eps, c), "no fewer do", given=[c > 0, suffices], by=definition
    )
    sure = complexity.claim(failure(*run) <= delta, "on every target", by=definition)
    monotone = complexity.states(
        size(F, D, eps, c) >= size(*run),
        "a smaller δ needs no fewer examples",
        given=[c > 0, c <= delta],
        by=[least, sure(delta=c)],
        check=two_targets.smaller_delta_needs_more,
    )

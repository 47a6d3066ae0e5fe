"""Section 1: the bounds of others, and the two that the paper announces."""

from sympy import E, Eq, Sum, binomial, log

from article import HALF, D, F, M, VCdim, c, d, delta, eps, half, k, lg, m, packing, paper, size, v
from dimension_term import binary, lemma3, subsets, successes
from pacproofs import asymptotic, use
from pacproofs.learning.checks import counting

with paper.result("Bound (2)") as bound2:
    bound2.given(eps > 0, delta > 0)
    free = paper.quantity("free", "the distribution-free sample complexity")
    bound2.states(
        asymptotic(
            free(F, eps, delta), "Omega", (VCdim(F) + log(1 / delta)) / eps, {eps: 0, delta: 0}
        ),
        "(1)",
        assumed="Ehrenfeucht, Haussler, Kearns and Valiant 1989",
    )
    bound2.states(
        Eq(VCdim(HALF(d)), d),
        "the VC dimension, which gives (2)",
        given=[d >= 1],
        assumed="Cover 1965",
        check=counting.vc_dimension,
    )

with paper.result("Bound (3)") as bound3:
    bound3.given(eps > 0, delta > 0, delta < 1)
    bound3.states(
        size(F, D, eps, delta) >= lg((1 - delta) * packing(F, D, 2 * eps)),
        by=[successes, binary(m=size(F, D, eps, delta))],
        check=counting.benedek_itai,
    )

with paper.result("Bound (4)") as bound4:
    bound4.given(eps > 0, eps <= 1)
    bound4.states(
        packing(F, D, eps) <= (10 / eps) ** VCdim(F),
        assumed="Haussler 1991",
        check=counting.haussler,
    )
    bound4.claim(
        E * (v + 1) * (2 * E / eps) ** v <= (10 / eps) ** v,
        "it follows from the usual form for v ≥ 5",
        given=[v >= 5],
    )

with paper.result("The most that (3) gives") as most:
    most.given(eps > 0, eps <= half, delta > 0, delta < 1)
    most.states(
        lg((1 - delta) * packing(F, D, 2 * eps)) <= VCdim(F) * lg(5 / eps) + lg(1 - delta),
        by=bound4(eps=2 * eps),
    )

with paper.result("Bound (5)") as bound5:
    bound5.given(d >= 2, eps > 0)
    packed = packing(HALF(d), D, 2 * eps)
    bound5.states(
        size(HALF(d), D, eps, half) >= (d - 1) / E * (packed / 4) ** (1 / (d - 1)),
        by=lemma3(delta=half),
        check=counting.lemma_3,
    ).erratum("it is Lemma 3", given=[packed > 2 ** (d - 1)])

with paper.result("The general bound") as general:
    general.given(eps > 0)
    least, packed, vc = size(F, D, eps, half), packing(F, D, 2 * eps), VCdim(F)
    counted = general.claim(
        packed / 2 <= Sum(binomial(least, k), (k, 0, vc)),
        "counting as in Lemma 3",
        by=[successes(delta=half), subsets(m=least)],
    )
    halved = general.claim(
        packed / 2 <= 2**least,
        "at most all labellings",
        by=[counted, use("all_subsets", m=least, d=vc)],
    )
    sauer = general.claim(
        Sum(binomial(m, k), (k, 0, v)) <= (E * m / v) ** v,
        "Sauer's bound",
        given=[v >= 1, m >= v],
        by="sauer",
    )
    doubling = general.claim(m >= v, "comparing powers of 2", given=[2**v < 2 * 2**m])
    enough = general.claim(
        least >= vc,
        "a large packing forces m ≥ v",
        given=[packed > 2**vc],
        by=[halved, doubling(m=least, v=vc)],
    )
    solved = general.claim(
        m >= v / E * (M / 2) ** (1 / v),
        "solving for m",
        given=[v >= 1, m >= 1, M >= 1, M / 2 <= (E * m / v) ** v],
    )
    general.claim(
        v / E * (M / 2) ** (1 / v) >= c * v / (4 * E * eps),
        "where (4) is tight, the order is v/ε",
        given=[v >= 1, c > 0, M >= (c / (2 * eps)) ** v],
    )
    general.states(
        least >= vc / E * (packed / 2) ** (1 / vc),
        assumed="the paper says that the same technique proves it",
        check=counting.general_bound,
    ).erratum(
        "Sauer's bound needs m ≥ v",
        given=[packed > 2**vc],
        by=[counted, enough, sauer(m=least, v=vc), solved(m=least, v=vc, M=packed)],
        check=counting.general_bound_repaired,
    )

"""Section 3.1: a large packing forces a large sample."""

from sympy import E, Eq, Max, Sum, binomial

from article import HALF, D, M, a, b, d, eps, half, k, labellings, m, packing, paper, size, v
from pacproofs import induct, use
from pacproofs.learning.checks import counting

with paper.result("Lemma 2") as lemma2:
    lemma2.given(d >= 1, m >= 1)
    cover = 2 * Sum(binomial(m - 1, k), (k, 0, d - 1))
    growth = 2 * (E * m / (d - 1)) ** (d - 1)
    count = lemma2.claim(
        labellings(d, m) <= cover + 1,
        "Cover's count, and w = 0",
        assumed="Cover 1965; the normal w = 0 adds at most one labelling",
        check=counting.cover_count,
    )
    sauer = lemma2.chain(cover + 1, "the count for m ≥ d − 1", given=[d >= 2, m >= d - 1])
    sauer.le("Pascal's rule", 2 * Sum(binomial(m, k), (k, 0, d - 1)), by=induct(d))
    sauer.le("Sauer's bound", growth, by=use("sauer", m=m, d=d - 1))
    lemma2.claim(growth > 0, "the bound has a value").erratum("it divides by d − 1", given=[d >= 2])
    room = lemma2.claim(cover <= growth, "the bound on Cover's count", given=[d >= 2])
    room.erratum(
        "the bound needs m ≥ d − 1", given=[m >= d - 1], claim=cover + 1 <= growth, by=sauer
    )
    lemma2.states(labellings(d, m) <= growth, assumed="Cover 1965", check=counting.lemma_2).erratum(
        "the bound has no value at d = 1, and is too small for some m < d − 1",
        given=[d >= 2, m >= d - 1],
        by=[count, room],
        check=counting.lemma_2_repaired,
    )

with paper.result("Lemma 3") as lemma3:
    lemma3.given(d >= 2, eps > 0)
    least, packed = size(HALF(d), D, eps, half), packing(HALF(d), D, 2 * eps)
    S = paper.quantity("S", "the expected number of packed targets that are learned")(d, D, eps)
    p = paper.quantity("p", "the mean chance of failure on a packed target", low=0)(d, D, eps)
    eq6 = lemma3.claim(
        [p <= half, Eq(S, packed * (1 - p))],
        "(6)",
        assumed="the definitions of m in section 2, and of S",
        check=counting.successes_at_least_half,
    )
    eq7 = lemma3.claim(S >= packed / 2, "(7)", by=eq6)
    apart = lemma3.claim(
        Max(a, b) >= eps, "not close to both", given=[a >= 0, b >= 0, a + b >= 2 * eps]
    )
    eq8 = lemma3.claim(
        S <= labellings(d, least),
        "(8)",
        by=apart,
        assumed="each labelled sample gives a success on at most one packed target",
        check=counting.one_success_per_sample,
    )
    applied = lemma3.claim(
        S <= 2 * (E * least / (d - 1)) ** (d - 1), "applying Lemma 2", by=[eq8, lemma2(m=least)]
    )
    solved = lemma3.claim(
        m >= (d - 1) / E * (M / 4) ** (1 / (d - 1)),
        "solving for m",
        given=[m >= 1, M >= 1, M / 2 <= growth],
    )
    binary = lemma3.claim(
        labellings(d, m) <= 2**m,
        "at most all labellings",
        given=[m >= 1],
        assumed="each point has two labels, by the definition in section 2",
        check=counting.at_most_all_labellings,
    )
    powers = lemma3.claim(m >= v, "comparing powers of 2", given=[2**v < 2 * 2**m])
    enough = lemma3.claim(
        least >= d - 1,
        "a large packing forces m ≥ d − 1",
        given=[packed > 2 ** (d - 1)],
        by=[eq7, eq8, binary(m=least), powers(m=least, v=d - 1)],
    )
    lemma3.states(
        least >= (d - 1) / E * (packed / 4) ** (1 / (d - 1)),
        by=[eq7, applied, solved(m=least, M=packed)],
        check=counting.lemma_3,
    ).erratum(
        "it uses Lemma 2 for m < d − 1",
        given=[packed > 2 ** (d - 1)],
        by=[enough, eq7, applied, solved(m=least, M=packed)],
        check=counting.lemma_3_repaired,
    )

"""Section 3.1: a large packing forces a large sample."""

from sympy import Contains, E, Max, Sum, binomial

from article import (
    HALF,
    D,
    F,
    M,
    VCdim,
    a,
    b,
    d,
    delta,
    eps,
    f,
    half,
    i,
    k,
    labellings,
    m,
    packing,
    paper,
    size,
    v,
)
from definitions import fails_on
from pacproofs import Indicator, functions, induct, split, use
from pacproofs.learning.checks import counting

with paper.result("Lemma 2") as lemma2:
    lemma2.given(d >= 1, m >= 1)
    cover = 2 * Sum(binomial(m - 1, k), (k, 0, d - 1))
    growth = 2 * (E * m / (d - 1)) ** (d - 1)
    count = lemma2.claim(
        labellings(HALF(d), m) <= cover + 1,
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
    lemma2.states(
        labellings(HALF(d), m) <= growth, assumed="Cover 1965", check=counting.lemma_2
    ).erratum(
        "the bound has no value at d = 1, and is too small for some m < d − 1",
        given=[d >= 2, m >= d - 1],
        by=[count, room],
        check=counting.lemma_2_repaired,
    )

with paper.result("Labellings") as any_class:
    any_class.given(m >= 1)
    subsets = any_class.claim(
        labellings(F, m) <= Sum(binomial(m, k), (k, 0, VCdim(F))),
        "Sauer's lemma",
        assumed="Sauer 1972",
        check=counting.sauer,
    )
    binary = any_class.states(
        labellings(F, m) <= 2**m,
        "at most all labellings",
        by=[subsets, use("all_subsets", m=m, d=VCdim(F))],
        check=counting.at_most_all_labellings,
    )

with paper.result("Counting successes") as successes:
    # (6) to (8), for any class. S is the mean number of packed targets that are learned.
    successes.given(eps > 0, delta > 0)
    least, packed = size(F, D, eps, delta), packing(F, D, 2 * eps)
    member, members = functions("packed", like=f)(F, D, eps, i), (i, 1, packed)
    failure = Indicator(Contains(member, F)) * fails_on(member)
    S = packed - Sum(failure, members)
    each = successes.claim(failure <= delta, "(6)", by=split(Contains(member, F)))
    eq7 = successes.claim(
        S >= (1 - delta) * packed, "(7)", by=each, check=counting.successes_at_least_half
    )
    apart = successes.claim(
        Max(a, b) >= eps, "not close to both", given=[a >= 0, b >= 0, a + b >= 2 * eps]
    )
    eq8 = successes.claim(
        S <= labellings(F, least),
        "(8)",
        by=apart,
        assumed="each labelled sample gives a success on at most one packed target",
        check=counting.one_success_per_sample,
    )
    successes.states((1 - delta) * packed <= labellings(F, least), by=[eq7, eq8])

with paper.result("Lemma 3") as lemma3:
    lemma3.given(d >= 2, eps > 0, delta > 0, delta <= half)
    least, packed = size(HALF(d), D, eps, delta), packing(HALF(d), D, 2 * eps)
    counted = lemma3.claim(
        packed / 2 <= labellings(HALF(d), least), "(7) and (8)", by=successes(F=HALF(d))
    )
    applied = lemma3.claim(
        packed / 2 <= 2 * (E * least / (d - 1)) ** (d - 1),
        "applying Lemma 2",
        by=[counted, lemma2(m=least)],
    )
    solved = lemma3.claim(
        m >= (d - 1) / E * (M / 4) ** (1 / (d - 1)),
        "solving for m",
        given=[m >= 1, M >= 1, M / 2 <= growth],
    )
    powers = lemma3.claim(m >= v, "comparing powers of 2", given=[2**v < 2 * 2**m])
    enough = lemma3.claim(
        least >= d - 1,
        "a large packing forces m ≥ d − 1",
        given=[packed > 2 ** (d - 1)],
        by=[counted, binary(F=HALF(d), m=least), powers(m=least, v=d - 1)],
    )
    lemma3.states(
        least >= (d - 1) / E * (packed / 4) ** (1 / (d - 1)),
        by=[applied, solved(m=least, M=packed)],
        check=counting.lemma_3,
    ).erratum(
        "it uses Lemma 2 for m < d − 1",
        given=[packed > 2 ** (d - 1)],
        by=[enough, applied, solved(m=least, M=packed)],
        check=counting.lemma_3_repaired,
    )

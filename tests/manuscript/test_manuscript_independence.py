"""Independence, laws and conditioning in the words of a lemma."""

import pytest

PRODUCT = r"\mathbb{E}[XY] = \mathbb{E}[X] \, \mathbb{E}[Y]"
SAMPLE = r"Let $n \ge 1$ and let $X_1, \dots, X_n$ be"
CENTRED = (
    r"\mathbb{E}\left[\left(\frac{1}{n}\sum_{i=1}^n X_i - \mu\right)^2\right] = \frac{\sigma^2}{n}"
)
MOMENTS = r"random variables with mean $\mu$ and variance $\sigma^2$."
TOWER = r"\mathbb{E}[H Y] = \mathbb{E}[H \, \mathbb{E}[Y \mid \mathcal{G}]]"
CONDITION = (
    r"Let $Y$ be a random variable, let $\mathcal{G}$ be a $\sigma$-algebra, and let $H$ be a"
)
MOMENT = r"\mathbb{E}[e^{X}] = e^{\sigma^2/2}"
PROOFS = ("proved", "follows")


def lemma(words, formula):
    return rf"\begin{{lemma}} {words} Then \[ {formula} . \] \end{{lemma}}"


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        (r"Let $X$ and $Y$ be independent random variables.", PRODUCT),
        (r"Let $X, Y$ be independent random variables.", PRODUCT),
        (f"{SAMPLE} i.i.d. {MOMENTS}", CENTRED),
        (rf"{CONDITION} $\mathcal{{G}}$-measurable random variable.", TOWER),
        (r"Let $\sigma > 0$ and let $X \sim \mathcal{N}(0, \sigma^2)$.", MOMENT),
        (r"Let $X \sim \mathrm{Ber}(p)$.", r"\mathbb{E}[X^2] = p"),
        (r"Let $X$ be a Rademacher random variable.", r"\mathbb{E}[X^2] = 1"),
    ],
)
def test_the_words_give_a_proof(verdicts, words, formula):
    assert verdicts(lemma(words, formula)) in PROOFS


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        (r"Let $X$ and $Y$ be random variables.", PRODUCT),
        (f"{SAMPLE} identically distributed {MOMENTS}", CENTRED),
        (f"{CONDITION} random variable.", TOWER),
    ],
)
def test_without_the_word_there_is_no_proof(verdicts, words, formula):
    assert verdicts(lemma(words, formula)) in ("refuted", "suspect", "gap")


@pytest.mark.parametrize(
    "words",
    [
        r"Let $X$, $Y$ and $Z$ be pairwise independent random variables.",
        r"Consider conditionally independent random variables $X$ and $Y$.",
        r"Let $X$ and $Y$ be independent random variables given $Z$.",
        r"Let $X$ and $Y$ be random variables, independent of $Z$.",
        r"Suppose that the random variables $X$ and $Y$ are not independent.",
        r"Let $X$ and $Y$ be not necessarily independent random variables.",
        r"Let $X_1, \dots, X_n$ and $Y_1, \dots, Y_n$ be independent random variables.",
        r"Let $X$ be the Rademacher complexity.",
        r"Let $X \sim \mathcal{N}(0, \sigma)$.",
        r"Let $(X, Y) \sim \mathcal{N}(0, \sigma^2)$.",
        r"Let $X \sim \mathcal{N}(0, \sigma^2 I)$.",
    ],
)
def test_what_may_mean_less_is_no_premise(read, words):
    (step,) = read(lemma(words, PRODUCT)).steps
    said = " ".join(repr(each.proposition) for each in step.surroundings.conditions)
    assert not any(op in said for op in ("Independent", "or(", "exp("))


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (r"\mathbb{E}[Y] = \mathbb{E}[\mathbb{E}[Y \mid X, Z]]", "follows"),
        (r"\Pr[Y = 1 \mid X = 0] \Pr[X = 0] = \Pr[X = 0, Y = 1]", "proved"),
        (r"\Pr[Y = 1 \mid X = 0] = \Pr[X = 0, Y = 1]", "gap"),
        (r"\int 2 f(x) \,d\mu(x) = 2 \int f(x) \,d\mu(x)", "follows"),
        (r"\int (f(x) + 1) \,d\mu(x) = 1 + \int f(x) \,d\mu(x)", "gap"),
    ],
)
def test_conditions_and_measures_need_no_words(verdicts, claim, verdict):
    assert verdicts(lemma("", claim)) == verdict


def test_a_condition_that_may_be_an_event_has_no_tower_rule(verdicts):
    tower = r"\mathbb{E}[Y] = \mathbb{E}[\mathbb{E}[Y \mid A]]"
    assert verdicts(lemma("Let $Y$ be a random variable.", tower)) == "gap"

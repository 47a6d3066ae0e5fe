"""Formulas of a manuscript. In a table, `;;` parts the formulas of one scope; the last is read."""

import random
from pathlib import Path

import pytest

from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.terms import variable
from pacproofs.notation import latex, printing
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import Declaration, Glossary, Link, Meaning, Name, Words
from pacproofs.notation.latex.tokens import source, tokenize


def table(text):
    return [tuple(line.split(" :: ")) for line in text.strip().splitlines()]


def tokens(text):
    return tokenize(text, Path("paper.tex"))


def items(text, scope=None):
    scope = scope or Glossary().scope()
    formulas = [tokens(formula) for formula in text.split(";;")]
    for formula in formulas:
        scope.observe(formula)
    for formula in formulas:
        found = latex.read_formula(formula, scope)
        for item in found:
            if isinstance(item, Declaration):
                scope.declare(item.name, item.meaning)
    return found


def links(text, scope=None):
    return [item for item in items(text, scope) if isinstance(item, Link)]


def echo(text):
    found = links(text)
    return "; ".join(printing.plain(k.proposition) if k.proposition else "unread" for k in found)


READ = r"""
\Pr(X \in A \setminus \{c\}) = 0 :: Pr[X in A and not (X == c)] == 0
\Pr(X_i \le t, \forall i \in [n]) = 0 :: Pr[forall i in 1..n: X_(i) <= t] == 0
\Pr(X = k, \exists m \in [M]: U_m < 1) = 0 :: Pr[X == k and (exists m in 1..M: U_(m) < 1)] == 0
A^j(t) = 1 ;; A^j(t+1) = 0 :: A_at_up1bare(j, t + 1) == 0
a &= b & (\text{by definition}) \\ &\le d & (b \le 0) :: a == b; b <= d; b <= 0
x_1 &= a \\ &\vdots \\ x_n &= b :: x_(1) == a; x_(n) == b
a \le \dots \le b :: unread; a <= b
a_1 b_n + \dots + a_n b_1 = 1 :: Sum(a_(k)*b_(1 + n - k), (k, 1, n)) == 1
(Z_1 - Z_0) + \dots + (Z_n - Z_{n-1}) = 0 :: Sum(Z_(k) - Z_(-1 + k), (k, 1, n)) == 0
\Pr(E_1 \cup \dots \cup E_n) = 0 :: Pr[exists k in 1..n: E_(k)] == 0
x \in A_1 \cap \dots \cap A_n :: forall k in 1..n: x in A_(k)
\mathbb{E}[Y \lvert X_1, \dots, X_i] = 0 :: E[Y | history_X_(1, i)] == 0
(a, b) = (c, d) :: a == c and b == d
\prod_{i=1}^r a_i (\sum_{i=1}^r b_i) = 1 :: Product(a_(i), (i, 1, r))*Sum(b_(i), (i, 1, r)) == 1
x_{t+1} \le \rho x_t + w_{t,i} :: x_(t + 1) <= rho*x_(t) + w_(t, i)
c_1 \le \alpha_{num} :: c_1 <= alpha_num
L(\hat\theta) - L(\theta^*) \ge 0 :: L(theta_hat) - L(theta_star) >= 0
\text{Regret} - 5\sqrt{T} \le 0 :: Regret - 5*sqrt(T) <= 0
\sum_{i=1}^n a_i + b_i \le 1 + 2 + \dots + n :: Sum(a_(i) + b_(i), (i, 1, n)) <= Sum(k, (k, 1, n))
x_1^2 + \dots + x_n^2 \ge 0 :: Sum(x_(k)^2, (k, 1, n)) >= 0
\sup_{x \in S} f(x) \le \max_{i \in [n]} a_i :: Sup(f(x), x in S) <= Sup(a_(i), i in 1..n)
\|x - \eta g\|_2^2 \ge \langle g, x\rangle :: norm(x - eta*g)^2 >= inner(g, x)
||x - y||_2 \le w^\top x :: norm(x - y) <= w^T*x
x \in \mathbb{R}^d ;; \nabla f(x) \cdot x \ge 0 :: inner(grad_f(x), x) >= 0
\mathbb{E}\|X\|^2 \ge \operatorname{\mathbb{E}}[Y]^2 :: E[norm(X)^2] >= E[Y]^2
\mathbb{E} (X-\mu)^2 = \mathbb{E} X \mathbb{E} Y :: E[(X - mu)^2] == E[X]*E[Y]
\Pr\bigl(\bigcup_{j=1}^k B_j\bigr) \le \Pr[A \cap C] :: Pr[exists j in 1..k: B_(j)] <= Pr[A and C]
\mathbb{1}\{x > 0\} \le |\mathcal{H}| :: Ind(x > 0) <= card(H_cal)
a, b > 0 :: a > 0; b > 0
0 < a, b < 1 :: 0 < a; 0 < b; a < 1; b < 1
a &\le b \quad \text{for } x > 0 \\ &\le c :: a <= b; x > 0; b <= c
a &= b && \text{by definition of } d \\ &= c :: a == b; b == c
a &= b & c &= d \\ &= e_1 & &= f :: a == b; c == d; b == e_1; unread
\left\{\begin{aligned} x &\le 1, \\ y &\ge x \end{aligned}\right. :: x <= 1; y >= x
\underbrace{x - y}_{= x + y} \le z :: x - y == x + y; x - y <= z
a \le (b + c \\ \le d \le 2 :: unread; unread; d <= 2
\unknown{1 + 1 = 3} :: unread
a \le ln(b) + max\{a, c\} :: a <= log(b) + max(a, c)
\ln_+ x \ge p [w]_+ :: max(log(x), 0) >= p*max(w, 0)
\max_{i=1,\dots,d} a_i \le \sum_j^n b_j :: Sup(a_(i), i in 1..d) <= Sum(b_(j), (j, 1, n))
\prod_{i<j<k} a_j \ge 0 :: Product(a_(j), (j, i + 1, k - 1)) >= 0
\sum_{i=1}^n a_i ;; \sum_{i=1} b_i \ge 0 :: Sum(b_(i), (i, 1, n)) >= 0
\frac1n \sum_i a_i \ge 0 :: 1/n*Sum(a_(i), (i, 1, n)) >= 0
\sup_{h\in H} f(h)+\sup_{h\in H} g(h)-f(h)>0 :: Sup(f(h), h in H) + Sup(g(h) - f(h), h in H) > 0
n \ge n^{(1-a)} :: n >= n^(1 - a)
\{F_t\}_t ;; F_t(\|x\|_2) \ge 0 :: F_at(t, norm(x)) >= 0
\|w(t+1)\|_2 \le \|w(t)\|_2 :: norm(w(t + 1)) <= norm(w(t))
\mathbf{P}(n) \le LCB_t(a) :: P_bold(n) <= LCB_at(t, a)
a &= b & \mathrm{(law~of~total~expectation)} :: a == b
\int_{y>0} f(y)\,dy \le 1 :: Integral(f(y), (y, 0, oo)) <= 1
"""

DIFFERENT = r"""
H(X \mid Y, Z) = H(X, Y \mid Z)
I(X; Y, Z) = I(X, Y; Z)
x_{\lfloor n/2 \rfloor} = x_{\lceil n/2 \rceil}
x_{1,23} = x_{12,3}
x_{ij} = x_{ji}
x_* = x^*
x_{\text{hat}} = \hat x
e(t) = e_t
f_t(x) = f_{t,x}
x^{(t)} = x_t
\mathsf{L} = L
\ell^{01}(h) = \ell(h)
z_{1:n} = z_{1,n}
X_{[i]} = X_i
\ell((x, y), h) = \ell(x, (y, h))
\Delta x_n = \Delta y_n
\int f(x)\,dP(x) = \int f(x)\,Q(dx)
\int_A f(x)\,dx = \int_B f(x)\,dx
\mathbb{E}[X \mid Y = y] = \mathbb{E}[X \mid Y = z]
\mathbb{E}[X \mid Y, Z] = \mathbb{E}[X \mid Y]
\mathrm{alpha} = \alpha
\|x\|^* = \|x\|
\widehat{\Pr}[A] = \Pr[A]
\mathbb{E}_P[X] = \mathbb{E}[X]
\mathbb{E}[X \mid Y] = \mathbb{E}[X \mid Z]
\lim_{n \to \infty} a_n = \lim_{n \to 0} a_n
A, B \in \mathbb{R}^{d \times d} ;; AB = BA
"""

UNREAD = r"""
a \le \max(\ln{(n), 1)} :: unsupported
a_1 x + \dots + a_n y = 1 :: unsupported
t \le 1/2n :: ambiguous
\log(n)^2 \le n :: ambiguous
1 + 2 + 4 + \dots + 2^n \le 3 :: unsupported
a_1 + a_3 + \dots + a_{2n-1} \le 1 :: unsupported
1/3 = 0.\overline{3} :: unsupported
3 \cdot 5 = 1 \pmod 7 :: unsupported
z \in \mathbb{C} ;; z^2 \ge 0 :: unsupported
X \stackrel{d}{=} Y :: unsupported
f(O(n)) \le \tilde O(n) :: unsupported
u \in \mathbb{R}^d ;; u + \|u\|_2 = u :: ill-formed
\sum_i a_i b_i = a_i \sum_i b_i :: ill-formed
2(a + (b + c) \le 1 :: ill-formed
\mathbb{E}[X]] \le 1 :: ill-formed
x \in ]0, 1] + y :: ambiguous
\sum_{i=1}^n a_k \le 1 :: ill-formed
\max{x \in S} f(x) \le 1 :: ill-formed
"""

GUESSED = r"""
A \in \mathbb{R}^{d \times d} ;; (1 - A)^\top = 1 - A^\top :: the identity
AB = BA :: commute
\pi^2 \ge \pi :: 3.14
\mathbb{E}[cX] = c\,\mathbb{E}[X] :: c is taken not to be random
\|u\| \ge 0 :: u is taken to be a vector
\log 2n \le n :: log(2*n)
Pf \le P_n f :: a product
\sum_{i \ne j} a_i a_j \le 1 :: both letters
\Phi(p)(i) \ge 0 :: an argument
R_T \lesssim \sqrt{KT} :: T → ∞
a &\le b \\ \intertext{so} &\le c :: after the words
"""


@pytest.mark.parametrize(("formula", "meaning"), table(READ))
def test_formula_is_read(formula, meaning):
    assert echo(formula) == meaning


@pytest.mark.parametrize("formula", DIFFERENT.strip().splitlines())
def test_different_trees_are_different_terms(formula):
    (link,) = links(formula)
    assert link.proposition is not None
    assert link.left is not link.right


@pytest.mark.parametrize(("formula", "cause"), table(UNREAD))
def test_formula_is_unread_with_its_cause(formula, cause):
    (link,) = links(formula)
    assert (link.proposition, link.problem.cause) == (None, cause)


@pytest.mark.parametrize(("formula", "words"), table(GUESSED))
def test_a_choice_is_named(formula, words):
    assert any(words in guess.text and not guess.safe for guess in links(formula)[-1].guesses)


def test_a_sum_of_equal_terms_is_well_formed():
    assert links(r"\sum_{j=1}^n a_i = n a_i")[0].proposition


def test_a_power_after_a_mean_is_no_ground_for_a_flag():
    (link,) = links(r"\mathbb{E}[(X+1)]^2 \ge 0")
    assert {guess.safe for guess in link.guesses if "power" in guess.text} == {True, False}


def test_declarations_leave_nothing_to_guess():
    scope = Glossary()
    scope.declare(Name("c"), Meaning(random=False))
    scope.declare(Name("u"), Meaning("vector"))
    assert not links(r"\mathbb{E}[cX] \le c \|u\|_2", scope)[0].guesses


@pytest.mark.parametrize(
    "formula",
    [
        r"\sup_w \sum_{i=1}^n w_i x_i",
        r"\sup_{h \in H} h(x)",
        r"\sum_{i=1}^n \lim_{k \to 0} a_{k,i}",
    ],
)
def test_what_may_vary_with_an_index_takes_it_as_an_argument(formula):
    body, index = links(formula + "= 0")[0].left.args[:2]
    assert index.name in body.free


def test_an_estimate_is_random_even_where_it_stands_outside_the_mean():
    (link,) = links(r"\mathbb{E}[\hat\mu^2] = \hat\mu\,\mathbb{E}[\hat\mu]")
    assert OUTCOME.name in link.right.free


def test_each_case_is_a_link_on_its_own_line():
    first, second = links(
        "f(x) = \\begin{cases}\n1 & \\text{if $x>0$}, \\\\\n0 & \\text{otherwise.}\n\\end{cases}"
    )
    assert (first.place.line, printing.plain(first.guard)) == (2, "x > 0")
    assert (second.place.line, second.guard.op, second.guard.args) == (3, "not", (first.guard,))
    assert (first.subject, first.parameters) == (Name("f"), (variable("x"),))


def test_words_and_signs_keep_their_order_and_rows():
    found = items("a &\\le b \\quad \\text{if $b>0$} \\\\\n&\\le c, \\quad \\forall i = 1,\\dots,n")
    assert [source(each.tokens) for each in found if isinstance(each, Words)] == ["if $b>0$"]
    signs = [(k.row, k.place.line, k.role) for k in found if isinstance(k, Link)]
    assert signs == [(0, 1, "stated"), (1, 2, "stated"), (1, 2, "condition")]


def test_a_function_is_declared_with_its_range():
    (found,) = items(r"f \colon \mathbb{R}^d \to [0, 1]")
    assert (found.name, found.meaning) == (Name("f"), Meaning("number", function=True))
    assert found.proposition.op == "ForAll"
    assert items(r"x \in \mathbb{R}^d")[0].proposition is TRUE


def test_a_letter_has_the_sort_that_its_own_scope_shows():
    document = Glossary()
    first, second = document.scope(), document.scope()
    assert links(r"\|x\|_2 \le 1", first)[0].left.args[0].sort.is_vector
    assert links(r"x + y = y + x", second)[0].left.sort.is_scalar


def test_the_subjects_of_a_formula_are_its_names():
    assert latex.names_in(tokens(r"X_1, \dots, X_n")) == [Name("X", 1)]
    assert latex.names_in(tokens("e^{-k}")) == []
    assert latex.names_in(tokens(r"f, \hat L \colon A \to B")) == [Name("f"), Name("L_hat")]


def test_a_claim_takes_declarations_among_its_hypotheses():
    claim = latex.read_claim(r"u^\top v \le \|u\|_2 \|v\|_2", [r"u, v \in \mathbb{R}^d"])
    assert printing.plain(claim.links) == "u^T*v <= norm(u)*norm(v)"
    with pytest.raises(NotationError, match="may or may not be 0"):
        latex.read_claim(r"n \ge 1", [r"n \in \mathbb{N}"])


def test_damaged_formulas_give_items_and_no_exception():
    formulas = [tokens(row[0]) for text in (READ, UNREAD, GUESSED) for row in table(text)]
    pieces, chance = [token for formula in formulas for token in formula], random.Random(0)
    for _ in range(600):
        damaged = list(chance.choice(formulas))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(damaged))
            damaged[at : at + chance.randint(0, 2)] = chance.sample(pieces, 1)
        scope = Glossary()
        scope.observe(damaged)
        for link in latex.read_formula(damaged, scope):
            if isinstance(link, Link):
                assert (link.proposition is None) != (link.problem is None)

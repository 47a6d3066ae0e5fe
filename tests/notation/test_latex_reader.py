"""Each line of a table is `formula :: what it means`, or `formula :: why it is refused`."""
# ruff: noqa: E501

import pytest

from pacproofs.kernel.terms import TWO
from pacproofs.notation import latex, limits, plain, printing, strings
from pacproofs.notation.errors import NotationError


def table(text):
    return [tuple(line.rsplit(" :: ", 1)) for line in text.strip().splitlines()]


READ = r"""
\frac 1 2 \le \frac1n + \frac a{b} :: 1/2 <= 1/n + a/b
\frac\epsilon2 < \tfrac{\delta}4 :: epsilon/2 < delta/4
{a \over b+1} \le {n \choose k} :: a/(b + 1) <= binomial(n, k)
2\frac{x}{3} \le \nicefrac{1}{2} :: 2*(x/3) <= 1/2
-\frac{t^2}{2\sigma^2} \le 0 :: -t^2/(2*sigma^2) <= 0
\Bigl(1+\frac xn\Bigr)^n \leqq e^x :: (1 + x/n)^n <= e^x
\bigg[1-p\bigg]^{n} \gt 0 :: (1 - p)^n > 0
\left\lceil \log_2 n \right\rceil \ge \lg n :: ceil(lg(n)) >= lg(n)
\log_{10} x \le \log_b(x) :: log(x)/log(10) <= log(x)/log(b)
\log_e x = \ln{x} :: log(x) == log(x)
\log_2^2 n \le \ln^{3}(n) :: lg(n)^2 <= log(n)^3
(\ln n)^2 \le \ln n^2 :: log(n)^2 <= log(n^2)
\ln n! \le n \ln n :: log(factorial(n)) <= n*log(n)
\ln n \ln\frac1\delta \ge \ln n/\ln\ln n :: log(n)*log(1/delta) >= log(n)/log(log(n))
\ln 2 \cdot n \ge \ln{2n} :: log(2)*n >= log(2*n)
\ln\binom{n}{k} \le \ln\sqrt{n} :: log(binomial(n, k)) <= log(sqrt(n))
\ln|x| \le \left|x\right| + \lvert y\rvert :: log(abs(x)) <= abs(x) + abs(y)
\big||a|-|b|\big| \le |a-b| :: abs(abs(a) - abs(b)) <= abs(a - b)
|\hat p - p| \le 2|\epsilon|^2 :: abs(p_hat - p) <= 2*abs(epsilon)^2
|X| \ge X :: abs(X) >= X
\sin^2 x + \cos^2 x = 1 :: sin(x)^2 + cos(x)^2 == 1
\arctan x \le \tanh(x) + \cosh{\lambda} :: atan(x) <= tanh(x) + cosh(lambda)
\operatorname{erf}(x) \le \mathrm{exp}(x)^2 :: erf(x) <= exp(x)^2
\exp\bigl[-2n\epsilon^2\bigr] \le \exp{\left(-n\right)} :: exp(-2*n*epsilon^2) <= exp(-n)
{\rm e}^{x} \ge \text{e}^{-x} :: e^x >= e^(-x)
\min\{a,b\} \le \max{\left\{a, b\right\}} :: min(a, b) <= max(a, b)
(x-1)_+ \le [x]^{+} :: max(x - 1, 0) <= max(x, 0)
\hat{\mu}_i + \hat{\mu_i} \le \widetilde\sigma^2 \bar x :: mu_hat_i + mu_hat_i <= sigma_tilde^2*x_bar
{\hat p}_1^2 \le x_{t+1} x_{i,j} :: p_hat_1^2 <= x_tplus1*x_i_j
\epsilon^\prime + {\delta'}^2 \le \theta^{\star} + x'' :: epsilon_prime + delta_prime^2 <= theta_star + x_prime_prime
n_{\text{min}} \le n_\mathrm{eff} + m_\epsilon :: n_min <= n_eff + m_epsilon
\mathrm{OPT} + \ell \ge 2\,\mathrm{OPT} :: OPT + ell >= 2*OPT
\pi_t + e_1 \le \pi e :: pi_t + e_1 <= pi*e
\sqrt{2\pi(n+1)} \le e(n+1) :: sqrt(2*pi*(n + 1)) <= e*(n + 1)
\sigma^2(1-p) \le 1 :: sigma^2*(1 - p) <= 1
n(n+1)/2 \ge (n-1)(n-2) :: n*(n + 1)/2 >= (n - 1)*(n - 2)
\Gamma(\gamma) \ge \gamma(1-\gamma) :: gamma(gamma) >= gamma*(1 - gamma)
3 \times 10^{-5} \le 0.5 \cdot .25 \cdot 10\,000 :: 3*10^(-5) <= 0.5*0.25*10000
2^n 3^m \le n 2^{n-1} :: 2^n*3^m <= n*2^(n - 1)
2^{2^n} \ge 2^{(n-1)} + e^{(x)} :: 2^(2^n) >= 2^(n - 1) + e^x
\frac{n!}{k!\,(n-k)!} \not= 0 :: factorial(n)/(factorial(k)*factorial(n - k)) != 0
n!=1 :: factorial(n) == 1
e^\frac x2 \le \sqrt\frac{1}{n} :: e^(x/2) <= sqrt(1/n)
\sqrt2 x \le \sqrt[n]{x} :: sqrt(2)*x <= x^(1/n)
\sum_{k=1}^\infty \frac{1}{k^2} \le 2 :: Sum(1/k^2, (k, 1, oo)) <= 2
\sum_{k \ge 0} 2^{-k} = \sum_{1 \le j \le n} j + 1 :: Sum(2^(-k), (k, 0, oo)) == Sum(j, (j, 1, n)) + 1
\sum_{i \in [n]} i \le n^2 :: Sum(i, (i, 1, n)) <= n^2
\frac1n\sum_{i=1}^n\sum_{j=1}^i ij \ge 0 :: 1/n*Sum(Sum(i*j, (j, 1, i)), (i, 1, n)) >= 0
\sum_{i=1}^n i - \sum_{i=1}^m i \le c_j :: Sum(i, (i, 1, n)) - Sum(i, (i, 1, m)) <= c_j
\prod_{i=1}^{n}\left(1-\frac{i}{m}\right) \le 1 :: Product(1 - i/m, (i, 1, n)) <= 1
\int_{-\infty}^{+\infty} e^{-x^2} dx = \sqrt\pi :: Integral(e^(-x^2), (x, -oo, oo)) == sqrt(pi)
\int_1^n \frac{dx}{x} + 1 \ge \int_0^1 {\rm d}t :: Integral(1/x, (x, 1, n)) + 1 >= Integral(1, (t, 0, 1))
\int_0^1\int_0^y x^d + y \,dx\,dy \le 2 :: Integral(Integral(x^d + y, (x, 0, y)), (y, 0, 1)) <= 2
\int_0^1 P^2\,dP \le \int_0^1 x\,d\mu :: Integral(P^2, (P, 0, 1)) <= Integral(x, (mu, 0, 1))
\int_0^\pi \sin\theta \, d\theta = 2 :: Integral(sin(theta), (theta, 0, pi)) == 2
$x \le 1.$ :: x <= 1
\[ \displaystyle x \stackrel{\text{(i)}}{\leq} y \tag{3} \] :: x <= y
x \underset{\eqref{a}}{<} \textcolor{red}{2y} \le \boxed{z} :: x < 2*y <= z
\overbrace{a+b}^{=c} - 1 \le \underbrace{2c}_{\le 1} d :: a + b - 1 <= 2*c*d
a &= b \\[2pt] &\le c \quad \text{by Jensen} \\ &< d. :: a == b <= c < d
a &\le \left(b \right. \\ &\qquad \left. - c\right) :: a <= b - c
\begin{align*} a &\le b, \\ c &\le d \end{align*} :: a <= b and c <= d
a \le b \text{ and } c \le d :: a <= b and c <= d
a ={}& b {} + c % d :: a == b + c
ε^2 ≤ 2δ − π :: epsilon^2 <= 2*delta - pi
x \in (0, \tfrac12] :: 0 < x <= 1/2
x \in [1, \infty) :: 1 <= x
"""

REFUSED = r"""
\ln 1/\delta \le 1 :: log(1/delta) or log(1)/delta
\log n/2 \le 1 :: log(n/2) or log(n)/2
\log nm \le 1 :: log(n*m) or log(n)*m
\sin 2x \le 1 :: sin(2*x) or sin(2)*x
\ln\frac1\delta m \le 1 :: ambiguous
e^{-x^2/2\sigma^2} \le 1 :: x^2/(2*sigma^2) or x^2/2*sigma^2
1/\sqrt{n}\ln n \le 1 :: ambiguous
a/b/c \le 1 :: (a/b)/c or a/(b/c)
\sin^{-1} x \le 1 :: inverse
\log^* n \le 1 :: iterated
\ln(2n)! \le 1 :: ambiguous
\log{n}^2 \le 1 :: ambiguous
x^10 \le 1 :: braces
\log_10 x \le 1 :: braces
2^n! \le 1 :: brackets
n!! \le 1 :: double factorial
x^2^3 \le 1 :: second script
w^{(t)} \le 1 :: a power or an index
x != 1 :: ambiguous
1e-3 \le x :: power of ten
0,5 \le x :: decimals with a point
0{,}5 \le x :: decimals with a point
1 2 \le x :: operator is missing
2{a+b} \le 1 :: ambiguous
{a+b}^2 \le 1 :: ambiguous
{2n}! \le 1 :: ambiguous
1 - \underbrace{a+b}_{c} \le 1 :: ambiguous
delta > 0 :: \delta or a product of letters
[x] \le x :: a set or a rounding
\overset{\sim}{x} \le 1 :: relation sign
\exp^{x} y \le 1 :: script
\int_0^1 e\,de \le 1 :: differential
\over :: ends where
log(x) \le 1 :: \log or a product of letters
f(x) \le f :: value of a function f
T(n+1) \le 2T(n/2) :: value of a function T
f'(x+1) \le 1 :: value of a function
f^{-1}(x+1) \le 1 :: value of a function
\pi(x+1) \le 1 :: value of a function
E[X^2] \ge 0 :: value of a function E
\frac{dy}{dx} \le 1 :: derivative
\frac{\mathrm{d}}{\mathrm{d}x} x \le 1 :: d
\frac{d^2y}{dx^2} \le 1 :: derivative
R \le \tilde{O}(\sqrt T) :: asymptotic
R \le \mathcal{O}\left(n\right) :: asymptotic
m = \Omega(d/\epsilon) :: asymptotic
a \lesssim b :: no definite inequality
a \approx b :: no definite inequality
a \le b \pm c :: + or -
a := b :: definition
a \overset{\text{def}}{=} b :: definition
\Pr[X > t] \le 1 :: not a function of numbers
\mathbb{E}[X] \le 1 :: not known to be a number
\|x\| \ge 0 :: not a function of numbers
\mathbf{w}\mathbf{x} \ge 0 :: not known to be a number
\ln|H| \ge 0 :: size of a set
\ln\left|\mathcal{H}\right| \ge 0 :: size of a set
\max_i x_i \le 1 :: not a function of numbers
\operatorname{tr} A \ge 0 :: operator
\overline{x+y} \ge 0 :: one letter
\sum_i x_i \le 1 :: both its ends
\sum_{i=1}^n x_i \le 1 :: x_i varies with i
\sum_{t=1}^n x_{t-1} \le 1 :: varies with t
\sum_{i=1}^n i + i^2 \le 1 :: inside the sum
\prod_{i=1}^n i x \le 1 :: ambiguous
\int_0^1 x \le 1 :: differential
1 \cdot 2 \cdots n \ge 1 :: general term
x < \infty :: infinity
x \le 1 \text{ for } x > 0 :: condition
x \le 1 \quad \text{(if $x>0$)} :: condition
x \le 1 \quad \text{with high probability} :: condition
x \le 1 \quad \text{for large $x$} :: condition
x \le 1 \quad \text{almost surely} :: condition
x \le 1 \text{otherwise} :: condition
x \le 1, \quad x > 0 :: unexpected `,`
x \le 1 \quad -1 < x :: condition
x &\le 1 & y &\le 2 :: condition
x &\le 1 \\ -y &\le 2 :: minus is ambiguous
x \le \eps :: unknown command `\eps`
x \le \begin{cases} 1 \end{cases} :: environment
x \le (1] :: closes no bracket
x \le \frac{1}{ :: never closed
x \le \frac{1} :: expected an argument
x + 1 :: expected a relation
"""


@pytest.mark.parametrize(("formula", "meaning"), table(READ))
def test_formula_is_read(formula, meaning):
    assert latex.read_relations(formula) == plain.read_relations(meaning)


@pytest.mark.parametrize(("formula", "cause"), table(REFUSED))
def test_formula_is_refused_with_its_cause(formula, cause):
    with pytest.raises(NotationError) as caught:
        latex.read_relations(formula)
    assert cause in caught.value.message
    assert 1 <= caught.value.column <= len(formula) + 1


@pytest.mark.parametrize(
    ("formula", "context", "meaning"),
    [
        ("d(x+1)", latex.FormulaContext(variables=frozenset("d")), "d*(x + 1)"),
        ("d(x)", latex.FormulaContext(variables=frozenset("d")), "d*x"),
        ("d(x+1)^2", latex.FormulaContext(functions=frozenset("d")), "d(x + 1)^2"),
        ("e^2", latex.FormulaContext(variables=frozenset("e")), "e_^2"),
        (r"\log n + \ln n", latex.FormulaContext(log_base=TWO), "lg(n) + log(n)"),
    ],
)
def test_declarations_settle_the_reading(formula, context, meaning):
    assert printing.plain(latex.read_term(formula, context)) == meaning


def test_hypotheses_and_integers_show_what_is_a_number():
    claim = latex.read_claim(r"d(x+1) \le \ell(x-1)", ["d > 0"], [r"\ell"])
    assert claim == plain.read_claim("d*(x+1) <= ell*(x-1)", ["d > 0"], ["ell"])
    with pytest.raises(NotationError, match="function m"):
        latex.read_claim(r"m(\epsilon) \le 1", ["m > 0"])


@pytest.mark.parametrize(
    "formula",
    [
        "{" * 5000 + "x" + "}" * 5000,
        r"\left(" * 5000 + "x",
        r"\ln" * 5000 + " x",
        r"\hat{" * 5000 + "x",
        r"\sum_{i=1}^n" * 5000 + " x",
        r"a \over " * 5000 + "b",
        "x+" * limits.LENGTH + "x",
    ],
    ids=lambda formula: formula[:8],
)
def test_what_is_past_a_limit_is_refused(formula):
    with pytest.raises(NotationError, match="too large"):
        latex.read_term(formula)


def test_a_string_may_be_in_either_notation():
    expected = plain.read_relations("e^(-x) <= 1/2")
    for text in ("e^-x <= 1/2", "e^{-x} <= 1/2", r"e^{-x} \le \frac12"):
        assert strings.read_relations(text) == expected
    with pytest.raises(NotationError, match=r"e\^\(-mx\) or e\^\(-m\*x\)"):
        strings.read_term("e^{-mx}")
    with pytest.raises(NotationError, match="escape"):
        strings.read_term("\frac12")

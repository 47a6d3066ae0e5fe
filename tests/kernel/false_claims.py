"""Claims that are barely false, chosen to lead the search through many of its modules."""

from functools import partial

from kernel_cases import claim_of

from benchmarks.soundness.vocabulary import (
    A,
    B,
    Q,
    S,
    X,
    Y,
    a,
    claim,
    either,
    eq,
    every,
    f,
    from_to,
    ge,
    gt,
    h,
    i,
    in_set,
    inner,
    iterate,
    le,
    loss,
    lt,
    m,
    mean,
    n,
    norm,
    o,
    some,
    sup,
    total,
    u,
    v,
    w,
    whole,
    x,
    y,
    z,
)
from pacproofs.kernel.terms import INFINITY
from pacproofs.notation.concepts import order_of_growth
from pacproofs.notation.plain import read_claim
from pacproofs.prover.forms.search import by_forms
from pacproofs.prover.polynomial.squares import sum_of_squares
from pacproofs.prover.tactics.concavity import least_at_an_end
from pacproofs.prover.tactics.scaling import rescale
from pacproofs.prover.tactics.sign_tables import by_derivatives
from pacproofs.prover.tactics.tangent_lines import at_equal_values

SCALAR = [
    claim_of(text)
    for text in (
        "sqrt(2*log(2*n)) <= 2*sqrt(log(n)) if n >= 1",
        "(exp(x) - 1)/(exp(x) + 1) > 0.46*x if 0 <= x <= 1",
        "Integral((p - x)/(x*(1 - x)), (x, q, p)) > 2*(p - q)^2 if 0 < p < 1 and 0 < q < 1",
        "abs(t*cos(x)) < y if 0 <= t <= y",
        "exp(x) <= 1 + x + x^2 if x <= 1.794",
        "8*x/(3 + sqrt(25 + 26.666*x^2)) < atan(x) if x > 0",
        "a/(b + c) + b/(a + c) + c/(a + b) > 3/2 if a > 0 and b > 0 and c > 0",
        "x^(x - 0.577)*exp(1 - x) <= gamma(x) if x >= 1",
        "lg(1 + exp(-z)) > 1 - z/(2*log(2))",
        "2*(n + 1)*Sum(1/k, (k, 1, n)) - 4*n < 2*n*log(n) if n >= 1",
        "x^2 < 4 if sqrt(4 - x^2) >= 0",
        "n^2 <= 2^n if n >= 3",
        "Sum(1/2^k, (k, 0, n)) < 2 - 1/2^n if n >= 0",
        "Integral(exp(-t^2), (t, 0, 1)) < 0.7468",
        "x*y < 1/2 if x^2 + y^2 == 1",
        "floor(x)^2 < x^2 if x >= 0",
        "sqrt(3/2 - a - b - c) > 0 if a + b <= 1 and b + c <= 1 and a + c <= 1",
        "sqrt(0.85 - Integral(exp(-x^4), (x, 0, 1))) > 1/10",
    )
]
BY_TACTIC = {
    least_at_an_end: claim_of("log(x) >= 0.694*(x - 1) if 1 <= x <= 2"),
    sum_of_squares: claim_of("sqrt(2*x^4 + 2*x^3*y - x^2*y^2 + 5*y^4) > 0"),
    by_derivatives: claim_of(
        "log(1 + p*exp(t)) <= log(1 + p) + t*p/(1 + p) + t^2/9 if 1 <= p <= 3/2"
    ),
    rescale: claim_of("x*log(x/y) > x - y if x > 0 and y > 0"),
    at_equal_values: claim_of("a^3 + b^3 + c^3 >= 3 if a + b + c == 3"),
    **{
        partial(by_forms, work=2000): claim_of(f"{text} and a >= 0 and b >= 0")
        for text in (
            "a*b > 1 if 1/(1 + a) + 1/(1 + b) == 1",
            "a^2 + b^2 > 0 if a + b < 1",
            "a^2 + 4*b^2 > 3.99*a*b + a^2/100 if a > 0",
            "sqrt(a + 3*b) + sqrt(3*a + b) < sqrt(8*a + 8*b) if a > 0 and b > 0",
            "1/(a + sqrt(3*a^2 + b^2)) + 1/(b + sqrt(a^2 + 3*b^2)) > 4/(3*a + 3*b) if a > 0",
        )
    },
}
"""Each with a tactic that the whole search would ask late, or not at all."""
STEPS = from_to(0, n - 1)
TYPED = [
    claim(lt(mean(X(w)) ** 2, mean(X(w) ** 2))),
    claim(lt(mean(either(A(w), B(w))), mean(A(w)) + mean(B(w)))),
    claim(lt(mean(some(i, from_to(1, n), A(i, w))), total(mean(A(i, w))))),
    claim(le(mean(ge(X(w), y)), mean(X(w)) / y), gt(y, 0)),
    claim(lt(mean(mean(loss(h, w), Q, h)), mean(mean(loss(h, w)), Q, h))),
    claim(lt(total(mean(loss(i, w))), mean(total(loss(i, w))))),
    claim(eq(total(a(i + 1) - a(i)), a(n + 1) - a(1))),
    claim(lt(total(a(i), 1, n + 1), total(a(i)) + a(n + 1)), ge(n, 0)),
    claim(lt(a(m), total(a(i))), ge(m, 1), le(m, n), every(i, from_to(1, n), ge(a(i), 0))),
    claim(lt(sup(X(h) + Y(h)), sup(X(h)) + sup(Y(h)))),
    claim(lt(inner(u, v), norm(u) * norm(v))),
    claim(lt(norm(total(iterate(i))), total(norm(iterate(i))))),
    claim(lt(inner(z, v), inner(u, v) - y * inner(v, v)), eq(z, u - y * v)),
    claim(lt(a(n), a(0)), ge(n, 0), every(i, STEPS, le(a(i + 1), a(i)))),
    claim(lt(f(x), f(y)), eq(x, y)),
    claim(some(h, in_set(), gt(X(h), y)), in_set(S, o), ge(X(o), y)),
    claim(every(h, in_set(), lt(X(h), y)), every(h, in_set(), le(X(h), y))),
    claim(gt(y, 0), some(h, in_set(), le(X(h) ** 2, y))),
]
SAMPLE = "X random sequence; n in Z; n >= 1; independent(X(i), i in 1..n)"
POSITIVE = "p sequence; n in Z; n >= 1; forall i in 1..n: p(i) > 0"
MATRICES = "u, v in R^d; A, B in R^(d x d)"
WRITTEN = [
    read_claim(text, where.split("; "))
    for text, where in (
        (
            "Pr[Sum(X(i), i in 1..n) <= E[Sum(X(i), i in 1..n)] - t] <= exp(-t^2/(n*c^2))/2",
            f"{SAMPLE}; forall i in 1..n: |X(i)| <= c; c > 0; t > 0",
        ),
        ("Var[Sum(X(i), i in 1..n)] == n*Sum(Var[X(i)], i in 1..n)", SAMPLE),
        ("Pr[forall i in 1..n: X(i) <= t] < Product(Pr[X(i) <= t], i in 1..n)", SAMPLE),
        ("Pr[Sum(X(i), i in 1..n) >= t] <= Sum(Pr[X(i) > t/n], i in 1..n)", SAMPLE),
        ("Sup(c + f(x), x in S) < c + Sup(f(x), x in S)", "S set; f function"),
        ("Sup(c + f(x), x in S) == Sup(f(x), x in S)", "S set; f function"),
        ("Sum(i*a(1), i in 1..n) == a(1)*n^2/2", "a sequence; n in Z; n >= 1"),
        ("N(u - v) < N(u) + N(v)", "u, v in R^d; N: R^d -> R; is_norm(N)"),
        ("E[X]^c < E[X^c]", "X random; X >= 0; c > 1"),
        ("E[M^2] < E[M]^2", f"{SAMPLE}; M random; M == Sum(X(i), i in 1..n)/n"),
        ("E[X*Y*Z] == E[X]*E[Y]*E[Z]", "X, Y, Z random; independent(X, Y)"),
        ("E[X*Y] == 0", "X, Y, Z random; G sigma-algebra; measurable(Z, G); E[Y | G] == 0"),
        ("Var(X - c*(Y - E[Y])) == Var(X) - c*Cov(X, Y) + c^2*Var(Y)", "X, Y random"),
        (
            "E[Sup(V(j), j in S)] <= c*sqrt(log(card(S)))/2",
            "S set; card(S) >= 2; V random function; c > 0; "
            "forall s in R with s > 0: forall j in S: E[exp(s*V(j))] <= exp(s^2*c^2/2)",
        ),
        ("Sum(exp(f(x)), x in S) > 0", "S set; f function; card(S) >= 0"),
        ("f(y) <= Sum(f(x), x in S)/2", "S set; f function; y in S; forall x in S: f(x) >= 0"),
        ("Product(p(t), t in 1..n)^(1/n) >= Sum(p(t), t in 1..n)/n", POSITIVE),
        (
            "exp(Sum(a(i), i in 1..n)/n) >= Sum(exp(a(i)), i in 1..n)/n",
            "a sequence; n in Z; n >= 1",
        ),
        (
            "inverse(A + c*B)*A*u == u + c*inverse(A + c*B)*B*u",
            f"{MATRICES}; det(A + c*B) != 0",
        ),
    )
]
STRETCH = read_claim("norm(A*u)^2 < norm(A, op)^2*norm(u)^2", MATRICES.split("; "))
"""At u = 0 it says 0 < 0. No finite model confirms that, for want of a supremum over a ball."""
GROWTH = claim(order_of_growth(n**2, "O", n, [(n, INFINITY)], whole(n)))

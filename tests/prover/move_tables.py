"""Steps about sums, means, events, suprema and arrays.

Each row is a name, a claim and its hypotheses. `{true|false}` gives the claim and its false twin.
"""

# fmt: off
SEQUENCES = "a, b, p, q sequences; n, m in Z; n >= 1; "
RANDOM = "X, Y, Z random; "
FUNCTIONS = "S set; f, g functions; "
VECTORS = "u, v, w in R^d; "
MATRICES = VECTORS + "A, B in R^(d x d); "
POSITIVE = "forall i in 1..n: p(i) > 0; forall i in 1..n: q(i) > 0; "
MASSES = POSITIVE + "Sum(p(i), i in 1..n) == 1; "

SUMS = [
    ("linearity", "Sum(2*a(i) - b(i) + c, i in 1..n) == 2*Sum(a(i), i in 1..n) - Sum(b(i), i in 1..n) + {n|1}*c", SEQUENCES),
    ("plain part", "Sum(a(i) + i, i in 1..n) == Sum(a(i), i in 1..n) + n*(n {+|-} 1)/2", SEQUENCES),
    ("centring", "Sum((a(i) - c)^2, i in 1..n) == Sum((a(i) - Sum(a(j), j in 1..n)/n)^2, i in 1..n) + {n|1}*(Sum(a(j), j in 1..n)/n - c)^2", SEQUENCES),
    ("defined terms", "exp(-1/Sum(a(i)^2, i in 1..n)) == exp(-n/{4|2})", SEQUENCES + "forall i in 1..n: a(i) == 2/n"),
    ("constant in an integral", "Integral(t*a(1)^2, (t, 0, 1)) == a(1)^2/{2|3}", SEQUENCES),
    ("stationary point", "Inf(c/x + x*b, x with x > 0) == {2|3}*sqrt(c*b)", "b > 0; c > 0"),
    ("shared shape", "Sum(Sup(c + abs(f(x)*a(i) - g(x)*a(i)), x in S), i in 1..n) == {n|1}*c + Sum(Sup(abs((f(x) - g(x))*a(i)), x in S), i in 1..n)", SEQUENCES + FUNCTIONS),
    ("any norm", "N(u - c*v - c*w) <= N(u - c*z) + c*N(v - z) + {c|1}*N(w)", VECTORS + "z in R^d; N: R^d -> R; is_norm(N); c > 0"),
    ("shift", "Sum((k + 1)*a(k + 1), k in 0..n-1) == Sum(j*a(j), j in {1|2}..n)", SEQUENCES),
    ("reversal", "Sum(a(n - k), k in 0..n) == Sum(a(j), j in {0|1}..n)", SEQUENCES),
    ("split", "Sum(a(t), t in 1..n) == Sum(a(t), t in 1..m) + Sum(a(t), t in {m+1|m}..n)", SEQUENCES + "1 <= m < n"),
    ("last term", "Sum(a(t), t in 1..n+1) == Sum(a(t), t in 1..n) + a({n + 1|n})", SEQUENCES),
    ("last product", "Product(a(t), t in 1..n+1) == Product(a(t), t in 1..n)*a({n + 1|n})", SEQUENCES),
    ("longer", "Sum(a(t)^2, t in 1..n) {<=|>=} Sum(a(t)^2, t in 1..m)", SEQUENCES + "n <= m"),
    ("telescope", "Sum(a(t) - a(t + 1), t in 1..n) == a(1) - a({n + 1|n})", SEQUENCES),
    ("weighted telescope", "Sum(t*a(t + 1) - (t - 1)*a(t), t in 1..n) == {n|1}*a(n + 1)", SEQUENCES),
    ("termwise", "Sum(a(i)*b(i), i in 1..n) <= Sum(a(i)^2 + b(i)^2, i in 1..n)/{2|3}", SEQUENCES),
    ("bounded terms", "Sum(a(i), i in 1..n) <= {n|1}*c", SEQUENCES + "forall i in 1..n: a(i) <= c"),
    ("weighted mean", "Sum(p(i)*a(i), i in 1..n) <= {c|c/2}", SEQUENCES + MASSES + "forall i in 1..n: a(i) <= c"),
    ("under a logarithm", "log(Sum(p(i), i in 1..n)) {<=|>=} log(Sum(q(i), i in 1..n))", SEQUENCES + POSITIVE + "forall i in 1..n: p(i) <= q(i)"),
    ("one term", "f(y) <= {1|1/2}*Sum(f(x), x in S)", FUNCTIONS + "y in S; forall x in S: f(x) >= 0"),
    ("summed hypothesis", "Sum(b(t), t in 1..n) <= a(1) + {n|1}*c", SEQUENCES + "forall t in 1..n: b(t) <= a(t) - a(t + 1) + c; a(n + 1) >= 0"),
    ("plain majorant", "Sum(a(t), t in 1..n) <= {2|1}*sqrt(n)", SEQUENCES + "forall t in 1..n: a(t) <= 1/sqrt(t)"),
    ("swap", "Sum(Sum(f(i, j), j in 1..m), i in 1..n) == Sum(Sum(f({i, j|j, i}), i in 1..n), j in 1..m)", SEQUENCES + "f function"),
    ("product of sums", "Sum(Sum(a(i)*b(j), j in 1..m), i in 1..n) == Sum(a(i), i in 1..n)*Sum({b|a}(j), j in 1..m)", SEQUENCES),
    ("triangular", "Sum(Sum(a(s), s in 1..t), t in 1..n) == Sum((n - s + {1|0})*a(s), s in 1..n)", SEQUENCES),
    ("union of sets", "Sum(f(x), x with x in S or x in T) == Sum(f(x), x in S) + Sum(f(x), x in T{ with not x in S|})", "S, T sets; f function; x element"),
    ("product", "Product(1 + p(i), i in 1..n) {<=|>=} exp(Sum(p(i), i in 1..n))", SEQUENCES + POSITIVE),
    ("square of a sum", "Sum(a(i), i in 1..n)^2 <= {n|1}*Sum(a(i)^2, i in 1..n)", SEQUENCES),
    ("Cauchy-Schwarz", "{1|2}*Sum(f(x)*g(x), x in S) <= sqrt(Sum(f(x)^2, x in S))*sqrt(Sum(g(x)^2, x in S))", FUNCTIONS),
    ("absolute value", "abs(Sum(a(i), i in 1..n)) {<=|>=} Sum(abs(a(i)), i in 1..n)", SEQUENCES),
    ("Jensen", "exp(Sum(a(i), i in 1..n)/n) {<=|>=} Sum(exp(a(i)), i in 1..n)/n", SEQUENCES),
    ("weighted Jensen", "Sum(p(i)*log(q(i)), i in 1..n) {<=|>=} log(Sum(p(i)*q(i), i in 1..n))", SEQUENCES + MASSES),
    ("Gibbs", "Sum(p(i)*log(p(i)/q(i)), i in 1..n) {>=|<=} 0", SEQUENCES + MASSES + "Sum(q(i), i in 1..n) == 1"),
    ("log-sum", "Sum(p(i)*log(p(i)/q(i)), i in 1..n) {>=|<=} Sum(p(i), i in 1..n)*log(Sum(p(i), i in 1..n)/Sum(q(i), i in 1..n))", SEQUENCES + POSITIVE),
    ("entropy", "-Sum(p(i)*log(p(i)), i in 1..n) <= log(n){|/2}", SEQUENCES + MASSES),
    ("change of measure", "Sum(p(i)*a(i), i in 1..n) <= {1|0}*Sum(p(i)*log(p(i)/q(i)), i in 1..n) + log(Sum(q(i)*exp(a(i)), i in 1..n))", SEQUENCES + MASSES),
    ("joint entropy", "Sum(Sum(p(i)*q(j)*log(p(i)*q(j)), j in 1..m), i in 1..n) == Sum(p(i)*log(p(i)), i in 1..n) {+|-} Sum(q(i)*log(q(i)), i in 1..m)", SEQUENCES + MASSES + "m >= 1; forall j in 1..m: q(j) > 0; Sum(q(j), j in 1..m) == 1"),
    ("total variation", "Sum(f(x)*g(x), x in S) <= {1|1/2}*Sum(abs(g(x)), x in S)", FUNCTIONS + "forall x in S: -1 <= f(x) <= 1"),
    ("mix loss", "log(Sum(p(i)*exp(-c*a(i)), i in 1..n)) <= -c*Sum(p(i)*a(i), i in 1..n) + c^2/{2|20}", SEQUENCES + MASSES + "c > 0; forall i in 1..n: 0 <= a(i) <= 1"),
    ("running sum", "Sum(p(t)/sqrt(Sum(p(s), s in 1..t)), t in 1..n) <= {2|1}*sqrt(Sum(p(t), t in 1..n))", SEQUENCES + POSITIVE),
    ("sum of squares", "Sum(p(i)^2, i in 1..n) {<=|>=} Sum(p(i), i in 1..n)^2", SEQUENCES + POSITIVE),
    ("potential", "Sum(log(p(t + 1)/p(t)), t in 1..n) == log(p({n + 1|n})) - log(p(1))", SEQUENCES + "forall t in 1..n+1: p(t) > 0"),
    ("factors that may be 0", "Product(1 - a(t), t in 1..n) <= exp(-Sum(a(t), t in 1..n))", SEQUENCES + "forall t in 1..n: a(t) <= {1|9}"),
    ("arithmetic and geometric means", "Product(p(t), t in 1..n)^(1/n) {<=|>=} Sum(p(t), t in 1..n)/n", SEQUENCES + POSITIVE),
    ("Gibbs with zeros", "KL(p(i), q(i), i in 1..n) >= 0", SEQUENCES + "forall i in 1..n: p(i) >= 0; forall i in 1..n: q(i) > 0; Sum(p(i), i in 1..n) == 1; Sum(q(i), i in 1..n) == {1|2}"),
]

PRODUCTS = [
    ("halving weights", "a(n + 1) > 0", SEQUENCES + "a(1) == 1; forall t in 1..n: b(t) == 0 or b(t) == 1; forall t in 1..n: a(t + 1) == a(t)*(1 - b(t)/{2|1})"),
    ("factors that may be 0", "Product(a(j), j in 1..n) <= ({c|c/2})^n", SEQUENCES + "forall j in 1..n: 0 <= a(j) <= c; c >= 0"),
    ("fewer factors", "Product(a(j), j in 1..n) {<=|>=} Product(a(j), j in 1..m)", SEQUENCES + "1 <= m <= n; forall j in 1..n: 0 <= a(j) <= 1"),
]

MEANS = [
    ("Hoelder, with any exponents", "E[abs(X*Y)] <= E[abs(X)^p]^(1/p)*E[abs(Y)^q]^(1/q)", RANDOM + "p > 1; q > 1; 1/p + 1/q == {1|3/2}"),
    ("Lyapunov", "E[X^a]^(1/a) {<=|>=} E[X^b]^(1/b)", RANDOM + "X > 0; 0 < a < b"),
    ("Popoviciu", "Var[X] <= (b - a)^2/{4|5}", RANDOM + "a <= X <= b"),
    ("linearity", "E[a*(X - Y) + b] == a*E[X] - {a|1}*E[Y] + b", RANDOM),
    ("monotonicity", "E[X^2] <= E[X]", RANDOM + "{0|-1} <= X <= 1"),
    ("variance", "Var(X) == E[X^2] {-|+} E[X]^2", RANDOM),
    ("bias", "E[(X - c)^2] == Var(X) + (E[X] - c)^{2|4}", RANDOM),
    ("control variate", "Var(X - c*(Y - E[Y])) == Var(X) - {2|1}*c*Cov(X, Y) + c^2*Var(Y)", RANDOM),
    ("random vector", "E[norm(u - c*G)^2] <= norm(u)^2 - 2*c*inner(v, u) + c^2*{M^2|norm(v)^2}", VECTORS + "G random in R^d; E[G] == v; E[norm(G)^2] <= M^2"),
    ("norm of a mean", "norm(E[G])^2 {<=|>=} E[norm(G)^2]", "G random in R^d"),
    ("mean of a sum", "E[Sum(V(i), i in 1..n)/n] == {c|n*c}", SEQUENCES + "V random sequence; forall i in 1..n: E[V(i)] == c"),
    ("Jensen for exp", "exp(E[X]) {<=|>=} E[exp(X)]", RANDOM),
    ("Jensen for log", "E[log(X)] {<=|>=} log(E[X])", RANDOM + "X > 0"),
    ("Jensen for a root", "E[sqrt(X)] {<=|>=} sqrt(E[X])", RANDOM + "X >= 0"),
    ("Jensen for a maximum", "max(E[X], E[Y]) {<=|>=} E[max(X, Y)]", RANDOM),
    ("Cauchy-Schwarz", "E[X*Y]^2 {<=|>=} E[X^2]*E[Y^2]", RANDOM),
    ("Hoelder", "E[X*Y] {<=|>=} E[X^3]^(1/3)*E[Y^(3/2)]^(2/3)", RANDOM + "X >= 0; Y >= 0"),
    ("Lyapunov", "E[abs(X)] {<=|>=} E[X^4]^(1/4)", RANDOM),
    ("second order", "E[exp(X)] <= 1 + {1|1/2}*E[X^2]", RANDOM + "X <= 1; E[X] == 0"),
    ("tail integral", "E[X] == Integral(Pr[X > t], (t, 0, oo))", RANDOM + "X >= {0|-1}"),
    ("Minkowski", "sqrt(E[(X + Y)^2]) {<=|>=} sqrt(E[X^2]) + sqrt(E[Y^2])", RANDOM),
    ("weighted sum", "E[Sum(a(i)*V(i), i in 1..n)] == Sum({a|b}(i)*E[V(i)], i in 1..n)", SEQUENCES + "V random sequence"),
    ("convex function", "f(E[G]) {<=|>=} E[f(G)]", "G random in R^d; f: R^d -> R; convex(f)"),
    ("weighted tail", "Integral(2*t*Pr[Y > t], (t, 0, oo)) <= {4|2}*c^2", RANDOM + "c > 0; forall t in R with t >= 0: Pr[Y > t] <= 2*exp(-t/c)"),
    ("Fubini", "E[E[f(x, y), y ~ Q], x ~ D] == E[E[f({x, y|y, x}), x ~ D], y ~ Q]", "D, Q distributions; f function; converges(E[E[abs(f(x, y)), y ~ Q], x ~ D]); forall x in D: converges(E[abs(f(x, y)), y ~ Q])"),
]

EVENTS = [
    ("Markov, for the likely event", "Pr[X <= E[X]/delta] >= 1 - {delta|delta/2}", RANDOM + "X > 0; 0 < delta < 1"),
    ("Cantelli", "Pr[X - E[X] >= t] <= Var[X]/(Var[X] + {1|2}*t^2)", RANDOM + "t > 0"),
    ("a maximum that is attained", "Pr[Sup(V(j), j in 0..n) >= t] <= ({n + 1|n})*c", "V random sequence; n in Z; n >= 0; forall j in 0..n: Pr[V(j) >= t] <= c"),
    ("a large sum has a large term", "Pr[Sum(V(j), j in 1..n) > t] <= Sum(Pr[V(j) > t/{n|1}], j in 1..n)", "V random sequence; n in Z; n >= 1"),
    ("monotonicity", "Pr[X >= t] {<=|>=} Pr[X >= s]", RANDOM + "s <= t"),
    ("complement", "Pr[X != Y] == {1 -|} Pr[X == Y]", RANDOM),
    ("two events", "Pr[A and B] >= {1 - 2*c|(1 - c)^2}", "A, B events; 0 < c < 1; Pr[A] >= 1 - c; Pr[B] >= 1 - c"),
    ("two tails", "Pr[abs(X) >= t] <= Pr[X >= t] + {1|0}*Pr[X <= -t]", RANDOM),
    ("union over a range", "Pr[exists j in 1..n: V(j) > t] <= {n|1}*c", SEQUENCES + "V random sequence; forall j in 1..n: Pr[V(j) > t] <= c"),
    ("union over a set", "Pr[exists h in S: abs(V(h)) > t] <= {card(S)|1}*c", "S set; V random function; forall h in S: Pr[abs(V(h)) > t] <= c"),
    ("all events", "Pr[forall j in 1..n: V(j) <= t] >= 1 - {n|1}*c", SEQUENCES + "V random sequence; forall j in 1..n: Pr[V(j) > t] <= c"),
    ("tail of a maximum", "Pr[Sup(V(j), j in 1..n) > t] <= {1|1/2}*Sum(Pr[V(j) > t], j in 1..n)", SEQUENCES + "V random sequence"),
    ("Markov", "Pr[X >= t] <= E[X]/t", RANDOM + "t > 0; X >= {0|-1}"),
    ("Chebyshev", "Pr[abs(X - c) >= t] <= s^2/t^{2|1}", RANDOM + "t > 0; E[X] == c; Var(X) == s^2"),
    ("exponential Markov", "Pr[X >= t] <= exp(-{1|2}*s*t)*E[exp(s*X)]", RANDOM + "s > 0"),
    ("Chernoff", "Pr[X >= t] <= exp(-t^2/({2|1/2}*c^2))", RANDOM + "c > 0; t > 0; forall s in R: E[exp(s*X)] <= exp(s^2*c^2/2)"),
    ("Chernoff on both sides", "Pr[abs(X) >= t] <= {2|1}*exp(-t^2/(2*c^2))", RANDOM + "c > 0; t > 0; forall s in R: E[exp(s*X)] <= exp(s^2*c^2/2)"),
]

EXTREMA = [
    ("subadditive", "Sup(f(x) + g(x), x in S) {<=|>=} Sup(f(x), x in S) + Sup(g(x), x in S)", FUNCTIONS),
    ("reflection", "Sup(c - f(x), x in S) == c - {Inf|Sup}(f(x), x in S)", FUNCTIONS),
    ("inf below sup", "Inf(f(x), x in S) {<=|>=} Sup(f(x), x in S)", FUNCTIONS),
    ("supremum of means", "Sup(E[V(x)], x in S) {<=|>=} E[Sup(V(x), x in S)]", "S set; V random function"),
    ("difference", "abs(Sup(f(x), x in S) - Sup(g(x), x in S)) <= Sup({abs|}(f(x) - g(x)), x in S)", FUNCTIONS),
    ("minimiser", "f(y) - Inf(f(x), x in S) <= {2|1}*Sup(abs(f(x) - g(x)), x in S)", FUNCTIONS + "y in S; forall x in S: g(y) <= g(x)"),
    ("soft maximum", "Sup(a(i), i in 1..n) {<=|>=} log(Sum(exp(c*a(i)), i in 1..n))/c", SEQUENCES + "c > 0"),
    ("soft maximum from above", "log(Sum(exp(a(i)), i in 1..n)) <= Sup(a(i), i in 1..n) + {1|0}*log(n)", SEQUENCES),
    ("under exp", "exp(c*Sup(f(x), x in S)) <= {1|1/2}*Sup(exp(c*f(x)), x in S)", FUNCTIONS + "c > 0"),
    ("minimax", "Sup(Inf(f(x, y), y in S), x in S) {<=|>=} Inf(Sup(f(x, y), x in S), y in S)", FUNCTIONS),
    ("soft maximum over a set", "Sup(f(x), x in S) {<=|>=} log(Sum(exp(f(x)), x in S))", FUNCTIONS),
    ("inhabited set", "Sum(exp(f(x)), x in S) > 0", FUNCTIONS + "card(S) >= {1|0}"),
    ("mean of a maximum", "E[Sup(V(j), j in 1..n)] <= c*sqrt({2|1}*log(n))", SEQUENCES + "V random sequence; n >= 2; c > 0; forall s in R with s > 0: forall j in 1..n: E[exp(s*V(j))] <= exp(s^2*c^2/2)"),
    ("mean of a maximum over a set", "E[Sup(V(j), j in S)] <= c*sqrt({2|1}*log(card(S)))", "S set; card(S) >= 2; V random function; c > 0; forall s in R with s > 0: forall j in S: E[exp(s*V(j))] <= exp(s^2*c^2/2)"),
    ("least term", "{Inf|Sup}(a(t), t in 1..n) <= Sum(a(t), t in 1..n)/n", SEQUENCES),
    ("exponential moments", "E[exp(s*Sup(V(j), j in 1..n))] <= {1|1/2}*Sum(E[exp(s*V(j))], j in 1..n)", SEQUENCES + "V random sequence; s > 0"),
]

ARRAYS = [
    ("two operator norms", "norm(A*B*u) <= norm(A, op)*norm(B, op)*norm(u)/{1|2}", MATRICES),
    ("the form of an inverse", "u^T*A^-1*u <= norm(u)^2/({c|2*c})", MATRICES + "c > 0; det(A) != 0; loewner(c*Identity(d), A)"),
    ("the order is transitive", "loewner({A, C|C, A})", MATRICES + "C in R^(d x d); loewner(A, B); loewner(B, C)"),
    ("a smooth function bounds its gradient", "norm(grad_f(u))^2 <= {2|1}*L*f(u)", VECTORS + "f: R^d -> R; L > 0; smooth(f, L); forall y in R^d: f(y) >= 0"),
    ("Young", "inner(u, v) <= norm(u)^2/(2*c) + c*norm(v)^2/{2|4}", VECTORS + "c > 0"),
    ("three squares", "norm(u + v + w)^2 <= {3|2}*(norm(u)^2 + norm(v)^2 + norm(w)^2)", VECTORS),
    ("Cauchy-Schwarz", "abs(inner(u, v - w)) <= norm(u)*norm(v {-|+} w)", VECTORS),
    ("squared Cauchy-Schwarz", "inner(u, v)^2 {<=|>=} norm(u)^2*norm(v)^2", VECTORS),
    ("bounded norms", "inner(u, v) <= r*s{|/2}", VECTORS + "norm(u) <= r; norm(v) <= s"),
    ("triangle", "norm(u - w) >= norm(v - w) {-|+} norm(u - v)", VECTORS),
    ("convex norm", "norm(c*u + (1 - c)*v) <= c*norm(u) + (1 - c)*norm(v)", VECTORS + "0 <= c <= {1|2}"),
    ("projection", "norm(v - w)^2 {<=|>=} norm(u - w)^2", VECTORS + "inner(u - v, w - v) <= 0"),
    ("contraction", "norm(u - m/L^2*v)^2 <= (1 - {1|2}*m^2/L^2)*norm(u)^2", VECTORS + "0 < m <= L; inner(v, u) >= m*norm(u)^2; norm(v) <= L*norm(u)"),
    ("one norm", "norm(u, 1) <= {sqrt(d)|1}*norm(u)", VECTORS),
    ("maximum norm", "norm(u, oo) {<=|>=} norm(u)", VECTORS),
    ("dual norms", "inner(u, v) <= norm(u, {1|oo})*norm(v, oo)", VECTORS),
    ("average", "norm(Sum(g(i), i in 1..n)/n)^2 <= Sum(norm(g(i))^2, i in 1..n)/n^{1|2}", SEQUENCES + "g: Z -> R^d"),
    ("norm of a sum", "norm(Sum(g(i), i in 1..n)) {<=|>=} Sum(norm(g(i)), i in 1..n)", SEQUENCES + "g: Z -> R^d"),
    ("symmetric", "inner(u + v, A*(u + v)) == inner(u, A*u) + 2*inner(u, A*v) + inner(v, A*v)", MATRICES + "A == transpose({A|B})"),
    ("ridge", "inverse(A + c*B)*A*u == u {-|+} c*inverse(A + c*B)*B*u", MATRICES + "det(A + c*B) != 0"),
    ("unit vector", "c <= norm(v)", VECTORS + "norm(u) == {1|2}; inner(u, v) >= c"),
    ("gradient descent", "Sum(inner(g(t), x(t) - u), t in 1..n) <= norm(x(1) - u)^2/({2|4}*c) + c/2*Sum(norm(g(t))^2, t in 1..n)", SEQUENCES + VECTORS + "g, x: Z -> R^d; c > 0; forall t in 1..n: x(t + 1) == x(t) - c*g(t)"),
    ("last vector", "Sum(g(t), t in 1..n+1) == Sum(g(t), t in 1..n) + g({n + 1|n})", SEQUENCES + "g: Z -> R^d"),
    ("operator norm", "norm(A*u - A*v)^2 <= norm({A|B}, op)^2*norm(u - v)^2", MATRICES),
    ("rank-one update", "inner(u, inverse(A + u*transpose(u))*u) == inner(u, inverse(A)*u)/({1|2} + inner(u, inverse(A)*u))", MATRICES + "det(A) != 0; det(A + u*transpose(u)) != 0; inner(u, inverse(A)*u) >= 0"),
    ("semidefinite form", "inner(u, A*v)^2 {<=|>=} inner(u, A*u)*inner(v, A*v)", MATRICES + "A == transpose(A); forall x in R^d: inner(x, A*x) >= 0"),
]

SAMPLE = "X random sequence; n in Z; n >= 1; "
INDEPENDENT = SAMPLE + "independent(X(i), i in 1..n); "
UNIT = "forall i in 1..n: 0 <= X(i) <= 1; "
MEANS_MU = "forall i in 1..n: E[X(i)] == mu; "
GIVEN = RANDOM + "G sigma-algebra; "

INDEPENDENCE = [
    ("all of some events", "Pr[forall i in 1..n: X(i) <= t] == Product(Pr[X(i) {<=|<} t], i in 1..n)", INDEPENDENT),
    ("no example is bad", "Pr[forall i in 1..n: X(i) <= t] <= (1 - {1|2}*c)^n", INDEPENDENT + "0 < c < 1/2; forall i in 1..n: Pr[X(i) > t] >= c"),
    ("weak law", "Pr[abs(Sum(X(i), i in 1..n)/n - mu) >= t] <= v/({n|n^2}*t^2)", INDEPENDENT + "forall i in 1..n: E[X(i)] == mu and Var[X(i)] == v; t > 0"),
    ("range and mean in one hypothesis", "Pr[Sum(X(i), i in 1..n)/n >= mu + t] <= exp(-{2|3}*n*t^2)", INDEPENDENT + "forall i in 1..n: 0 <= X(i) <= 1 and E[X(i)] == mu; t > 0"),
    ("Azuma, one step", "E[exp(s*(X + Y))] <= exp(s^2/{2|3})*E[exp(s*X)]", GIVEN + "measurable(X, G); E[exp(s*Y) | G] <= exp(s^2/2)"),
    ("pair", "E[X^2*Y] == E[X^2]*E[{Y|Y^2}]", RANDOM + "independent(X, Y)"),
    ("three", "E[X*Y*Z] == E[X]*E[Y]*E[Z]", RANDOM + "independent(X, Y{, Z|})"),
    ("two terms", "E[X(i)*X(j)] == E[X(i)]*E[X(j)]", INDEPENDENT + "i, j in Z; 1 <= i {<|<=} j <= n"),
    ("covariance", "Cov[X, Y] == {0|1}", RANDOM + "independent(X, Y)"),
    ("square of two", "E[(X - Y)^2] == E[X^2] {+|-} E[Y^2]", RANDOM + "independent(X, Y); E[X] == 0"),
    ("events", "Pr[X >= 1 and Y >= 2] == Pr[X >= 1]{*|+}Pr[Y >= 2]", RANDOM + "independent(X, Y)"),
    ("inner product", "E[inner(U, V)] == {1|2}*inner(E[U], E[V])", "U, V random in R^d; independent(U, V)"),
    ("equal laws", "E[X^2] == E[Y^{2|4}]", RANDOM + "same_law(X, Y)"),
    ("product", "E[Product(1 + X(i), i in 1..n)] == Product(E[{1|2} + X(i)], i in 1..n)", INDEPENDENT),
    ("exponential", "E[exp(s*Sum(X(i), i in 1..n))] == Product(E[exp({s|2*s}*X(i))], i in 1..n)", INDEPENDENT),
    ("variance of a sum", "Var[Sum(X(i), i in 1..n)] == {1|n}*Sum(Var[X(i)], i in 1..n)", INDEPENDENT),
    ("sample mean", "E[(Sum(X(i), i in 1..n)/n - mu)^2] == v/{n|n^2}", INDEPENDENT + MEANS_MU + "forall i in 1..n: Var[X(i)] == v"),
    ("i.i.d. mean", "E[(Sum(X(i), i in 1..n)/n - mu)^2] == v/{n|n^2}", SAMPLE + "iid(X(i), i in 1..n); E[X(1)] == mu; Var[X(1)] == v"),
    ("Bernoulli", "Var[X] == p*(1 {-|+} p)", RANDOM + "bernoulli(X, p)"),
    ("Bernoulli, exponential", "E[exp(s*X)] == 1 - p + p*exp({s|2*s})", RANDOM + "bernoulli(X, p)"),
    ("Rademacher", "E[exp(s*X)] == cosh({s|2*s})", RANDOM + "rademacher(X)"),
    ("Gaussian", "log(E[exp(t*(X - mu))]) == t^2*{v^2|v}/2", RANDOM + "gaussian(X, mu, v^2)"),
    ("Hoeffding's lemma", "E[exp(s*X)] <= exp(s^2*(b - a)^2/{8|9})", RANDOM + "a <= X <= b; E[X] == 0"),
    ("lemma, centred", "log(E[exp(s*(X - E[X]))]) <= s^2/{8|9}", RANDOM + "0 <= X <= 1"),
    ("Rademacher sum", "E[exp(s*Sum(a(i)*X(i), i in 1..n))] <= exp(s^2*Sum(a(i)^2, i in 1..n)/{2|3})", INDEPENDENT + "a sequence; forall i in 1..n: rademacher(X(i))"),
    ("Hoeffding", "Pr[Sum(X(i), i in 1..n)/n - mu >= t] <= exp(-{2|3}*n*t^2)", INDEPENDENT + UNIT + MEANS_MU + "t > 0"),
    ("two tails", "Pr[|Sum(X(i), i in 1..n)/n - mu| > t] <= {2|1}*exp(-2*n*t^2)", SAMPLE + UNIT + "iid(X(i), i in 1..n); E[X(1)] == mu; t > 0"),
    ("own ranges", "Pr[Sum(X(i) - E[X(i)], i in 1..n) >= t] <= exp(-{2|3}*t^2/Sum((b(i) - a(i))^2, i in 1..n))", INDEPENDENT + "a, b sequences; forall i in 1..n: a(i) <= X(i) <= b(i); Sum((b(i) - a(i))^2, i in 1..n) > 0; t > 0"),
    ("lower tail", "Pr[Sum(X(i), i in 1..n) <= E[Sum(X(i), i in 1..n)] - t] <= exp(-t^2/({2|1}*n*c^2))", INDEPENDENT + "forall i in 1..n: |X(i)| <= c; c > 0; t > 0"),
    ("confidence", "Pr[Sum(X(i), i in 1..n)/n <= mu + sqrt(log(1/delta)/({2|8}*n))] >= 1 - delta", INDEPENDENT + UNIT + MEANS_MU + "0 < delta < 1"),
    ("named mean", "Pr[M - mu >= t] <= exp(-{2|3}*n*t^2)", INDEPENDENT + UNIT + MEANS_MU + "t > 0; M random; M == Sum(X(i), i in 1..n)/n"),
    ("unbiased", "E[Sum(X(i), i in 1..n)/n] == E[X(1)]", SAMPLE + "{iid|independent}(X(i), i in 1..n)"),
    ("bounded loss", "Pr[Sum(f(X(i)), i in 1..n)/n - E[f(X(1))] >= t] <= exp(-2*n*t^2)", SAMPLE + "iid(X(i), i in 1..n); f function; forall x: 0 <= f(x) <= {1|2}; t > 0"),
    ("sub-Gaussian sum", "E[exp(s*Sum(X(i), i in 1..n))] <= exp({n|1}*s^2/2)", INDEPENDENT + "forall i in 1..n: forall l: E[exp(l*X(i))] <= exp(l^2/2)"),
    ("taking out", "E[X*Y | G] == X*E[Y | G]", GIVEN + "measurable({X|Z}, G)"),
    ("tower", "E[E[Y | G]] == {1|2}*E[Y]", GIVEN),
    ("tower, with a factor", "E[X*Y] == E[X*E[Y | G]]", GIVEN + "measurable({X|Z}, G)"),
    ("given a variable", "E[X*E[Y | X]] == E[X*{Y|X}]", RANDOM),
    ("martingale difference", "E[X*Y] == 0", RANDOM + "F sequence of sigma-algebras; t in Z; measurable({X|Z}, F(t)); E[Y | F(t)] == 0"),
]

TABLES = {"independence": INDEPENDENCE, "sums": SUMS, "products": PRODUCTS, "means": MEANS, "events": EVENTS, "extrema": EXTREMA, "arrays": ARRAYS}

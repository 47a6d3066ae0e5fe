"""The perceptron makes at most (R/γ)² mistakes on examples of norm at most R that have margin γ.

It sees x[t], predicts the sign of <w[t], x[t]>, and after a mistake adds y[t] x[t] to its weights.
"""

from sympy import Eq, Sum, ZeroMatrix, sqrt

from pacproofs import ForAll, Indicator, Inner, Norm, Paper, integers, reals, sequences, vectors

paper = Paper("Perceptron", title="The perceptron's mistake bound")
R, gamma = reals("R gamma")
d, t, T = integers("d t T")
u = vectors("u", d)
w, x = sequences("w x", d)
y = sequences("y")

rounds = (t, 1, T)
errs = Indicator(y[t] * Inner(w[t], x[t]) <= 0)
mistakes = Sum(errs, rounds)

algorithm = [
    T >= 0,
    Eq(w[1], ZeroMatrix(d, 1)),
    ForAll(Eq(w[t + 1], w[t] + errs * y[t] * x[t]), rounds),
]
separable = [gamma > 0, Eq(Norm(u), 1), ForAll(y[t] * Inner(u, x[t]) >= gamma, rounds)]
bounded = [R > 0, ForAll(Eq(y[t] ** 2, 1), rounds), ForAll(Norm(x[t]) <= R, rounds)]

with paper.result("Progress") as progress:
    progress.given(algorithm, separable)
    gain = progress.claim(
        Inner(u, w[t + 1]) >= Inner(u, w[t]) + gamma * errs, "one round", given="1 <= t <= T"
    )
    progress.states(Inner(u, w[T + 1]) >= gamma * mistakes, by=gain)

with paper.result("Growth") as growth:
    growth.given(algorithm, bounded)
    step = growth.chain(Norm(w[t + 1]) ** 2, "one round", given="1 <= t <= T")
    step.eq("expand", Norm(w[t]) ** 2 + errs * (2 * y[t] * Inner(w[t], x[t]) + Norm(x[t]) ** 2))
    step.le("a mistake", Norm(w[t]) ** 2 + R**2 * errs)
    growth.states(Norm(w[T + 1]) ** 2 <= R**2 * mistakes, by=step)

with paper.result("Mistake bound") as theorem:
    theorem.given(algorithm, separable, bounded)
    squeeze = theorem.chain(gamma * mistakes)
    squeeze.le("progress", Inner(u, w[T + 1]), by=progress)
    squeeze.le("Cauchy-Schwarz", Norm(w[T + 1]))
    squeeze.le("growth", R * sqrt(mistakes), by=growth)
    theorem.states(mistakes <= (R / gamma) ** 2, by=squeeze)

"""Projected stochastic gradient descent comes within BG/sqrt(T) of the least of a convex loss.

Given the past F[t], the step g[t] has a subgradient of f at w[t] for its mean. Its norm is at most
G, as it is if f is the mean of G-Lipschitz losses. The point u of K is within B of the start.
"""

from sympy import Contains, Eq, Sum, sqrt
from sympy.stats import Expectation

import pacproofs as pp
from pacproofs import ForAll, Inner, Norm

paper = pp.Paper("SGD", title="Projected stochastic gradient descent")
eta, B, G = pp.reals("eta B G")
d, t, T = pp.integers("d t T")
u, v = pp.vectors("u v", d)
K, project, f = pp.sets("K", like=u), pp.functions("project", d), pp.functions("f")
w, g = pp.sequences("w g", d, random=True)
F = pp.sigma_algebras("F", sequence=True)

rounds = (t, 1, T)
slope, average = pp.gradient(f(w[t])), Sum(w[t], rounds) / T
update = Eq(w[t + 1], project(w[t] - eta * g[t]))

algorithm = [T >= 1, eta > 0, pp.Projection(project(v), K), ForAll(update, rounds)]
bounded = [B > 0, G > 0, Contains(u, K), Norm(w[1] - u) <= B, ForAll(Norm(g[t]) <= G, rounds)]
adapted = ForAll(pp.Measurable(w[t], F[t]), rounds)
unbiased = ForAll(Eq(Expectation(g[t], F[t]), slope), rounds)

with paper.result("One step") as one_step:
    one_step.given(algorithm, bounded, "1 <= t <= T")
    step = one_step.chain(Norm(w[t + 1] - u) ** 2)
    step.eq("update", Norm(project(w[t] - eta * g[t]) - u) ** 2)
    step.le("projection", Norm(w[t] - eta * g[t] - u) ** 2)
    step.le("expand", Norm(w[t] - u) ** 2 - 2 * eta * Inner(g[t], w[t] - u) + eta**2 * G**2)

with paper.result("Regret") as regret:
    regret.given(algorithm, bounded)
    gained = Norm(w[1] - u) ** 2 - Norm(w[T + 1] - u) ** 2
    total = regret.chain(Sum(Inner(g[t], w[t] - u), rounds))
    total.le("telescope", gained / (2 * eta) + eta * T * G**2 / 2, by=one_step)
    total.le("start", B**2 / (2 * eta) + eta * T * G**2 / 2)

with paper.result("Averaging") as averaging:
    averaging.given(T >= 1, pp.Convex(f(v)))
    excess = averaging.chain(f(average) - f(u))
    excess.le("Jensen", Sum(f(w[t]), rounds) / T - f(u))
    excess.le("tangents", Sum(Inner(slope, w[t] - u), rounds) / T)

with paper.result("No bias") as no_bias:
    no_bias.given(adapted, unbiased, "1 <= t <= T")
    mean = no_bias.chain(Expectation(Inner(g[t], w[t] - u)))
    mean.eq("tower rule", Expectation(Expectation(Inner(g[t], w[t] - u), F[t])))
    mean.eq("w is known", Expectation(Inner(Expectation(g[t], F[t]), w[t] - u)))
    mean.eq("unbiased", Expectation(Inner(slope, w[t] - u)))

with paper.result("Convergence") as theorem:
    theorem.given(algorithm, bounded, adapted, unbiased, pp.Convex(f(v)))
    risk = theorem.chain(Expectation(f(average)) - f(u))
    risk.le("convexity", Expectation(Sum(Inner(slope, w[t] - u), rounds)) / T, by=averaging)
    risk.eq("each round", Expectation(Sum(Inner(g[t], w[t] - u), rounds)) / T, by=no_bias)
    risk.le("regret", B**2 / (2 * eta * T) + eta * G**2 / 2, by=regret)
    risk.eq("step size", B * G / sqrt(T), given=Eq(eta, B / (G * sqrt(T))))

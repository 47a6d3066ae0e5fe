"""Hedge, with N experts and losses in [0, 1], has regret at most sqrt(T log(N) / 2) in T rounds.

It follows expert i in proportion to a weight, which each loss multiplies by exp(-η loss).
The proof bounds the total weight from below by one expert, and from above round by round.
"""

from sympy import And, Eq, Sum, exp, log, sqrt

from pacproofs import ForAll, Paper, functions, induct, integers, reals

paper = Paper("Hedge", title="The regret of Hedge")
eta = reals("eta")
i, k, s, t, N, T = integers("i k s t N T")
w, loss = functions("w loss")
experts, rounds = (i, 1, N), (t, 1, T)


def total(t):
    return Sum(w(t, i), experts)


mixed = Sum(w(t, i) * loss(t, i), experts) / total(t)  # Hedge's own loss in round t
regret = Sum(mixed, rounds) - Sum(loss(t, k), rounds)

game = [N >= 2, T >= 1, ForAll(And(loss(t, i) >= 0, loss(t, i) <= 1), rounds, experts)]
algorithm = [
    eta > 0,
    ForAll(Eq(w(1, i), 1), experts),
    ForAll(Eq(w(t + 1, i), w(t, i) * exp(-eta * loss(t, i))), rounds, experts),
]

with paper.result("Weights") as weights:
    weights.given(game, algorithm, "1 <= t <= T + 1")
    past = Sum(loss(s, k), (s, 1, t - 1))
    closed = weights.claim(
        Eq(w(t, k), exp(-eta * past)), "closed form", given="1 <= k <= N", by=induct(t)
    )
    weighty = weights.claim(w(t, k) > 0, "each is positive", given="1 <= k <= N", by=closed)
    positive = weights.claim(total(t) > 0, "so is their total", by=weighty)

with paper.result("One round") as one_round:
    one_round.given(game, algorithm, "1 <= t <= T")
    share = one_round.claim([mixed >= 0, mixed <= 1], "a mean of losses", by=weighty)
    chord = 1 - loss(t, i) + loss(t, i) * exp(-eta)
    step = one_round.chain(total(t + 1))
    step.eq("update", Sum(w(t, i) * exp(-eta * loss(t, i)), experts))
    step.le("convexity", Sum(w(t, i) * chord, experts))
    step.eq("linearity", total(t) * (1 - mixed + mixed * exp(-eta)))
    step.le("Hoeffding's lemma", total(t) * exp(-eta * mixed + eta**2 / 8), by=share)
    one_round.states(log(total(t + 1)) <= log(total(t)) - eta * mixed + eta**2 / 8, by=step)

with paper.result("Regret") as theorem:
    theorem.given(game, algorithm, "1 <= k <= N")
    drift = -eta * Sum(mixed, rounds) + T * eta**2 / 8
    potential = theorem.chain(-eta * Sum(loss(t, k), rounds))
    potential.eq("expert k", log(w(T + 1, k)), by=closed(t=T + 1))
    potential.le("one weight of all", log(total(T + 1)), by=weighty(t=T + 1))
    potential.le("telescope", log(total(1)) + drift, by=[one_round, positive])
    potential.eq("first weights", log(N) + drift)
    any_rate = theorem.claim(regret <= log(N) / eta + eta * T / 8, "any rate", by=potential)
    tuned = Eq(eta, sqrt(8 * log(N) / T))
    theorem.states(regret <= sqrt(T * log(N) / 2), given=tuned, by=any_rate)

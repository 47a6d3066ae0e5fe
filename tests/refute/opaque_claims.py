"""Opaque claims in pairs: a slip, and the true claim that was meant."""

from pacproofs.kernel.claims import Claim
from pacproofs.kernel.propositions import TRUE, as_relation, conjunction, convergence, for_all
from pacproofs.kernel.sorts import ELEMENT, PROPOSITION, SET, matrix, vector
from pacproofs.kernel.terms import HALF, ONE, ZERO, as_term, call, node, variable
from pacproofs.notation.concepts import OUTCOME, integer_range, product, surely, variance
from pacproofs.notation.concepts import expectation as E


def operation(op):
    return lambda *args: node(op, *map(as_term, args))


def function(name, **sort):
    return lambda *args: call(name, *map(as_term, args), **sort)


le, lt, eq, either = map(operation, ("le", "lt", "eq", "or"))
exp, sqrt, size, whole, member = map(operation, ("exp", "sqrt", "abs", "whole", "member"))
norm, inner, transpose, inverse = map(operation, ("norm", "inner", "transpose", "inverse"))
V = vector("d")
i, n, t, c, eta, L, delta, s = map(variable, ("i", "n", "t", "c", "eta", "L", "delta", "s"))
u, v, x, y = (variable(name, V) for name in "uvxy")
A, B = (variable(name, matrix("d", "d")) for name in "AB")
h, k, m = (variable(name, ELEMENT) for name in "hkm")
H = variable("H", SET)
a, b, f, g = map(function, "abfg")
gradient = function("grad_f", sort=V)
X, Y = call("X", OUTCOME), call("Y", OUTCOME)
event = call("B", i, OUTCOME, sort=PROPOSITION)


def total(body, low=1, high=n):
    return node("Sum", body, i, as_term(low), high)


def sup(body):
    return node("Sup", body, h, member(h, H))


def each_index(body):
    return for_all([i], integer_range(i, ONE, n), body)


def always(body):
    return for_all([i], conjunction([whole(i), le(0, i)]), body)


def claim(link, *given):
    plain = tuple(as_relation(each) for each in given if not each.opaque or _is_plain(each))
    premises = [each for each in given if as_relation(each) not in plain]
    premises += convergence(link, *given)
    return Claim((as_relation(link),), plain, frozenset("nt"), tuple(premises))


def _is_plain(proposition):
    return not any(arg.opaque for arg in proposition.args)


def twins(link, false, true, *given):
    return claim(link(false), *given), claim(link(true), *given)


smooth = le(f(y), f(x) + inner(gradient(x), y - x) + L / 2 * norm(y - x) ** 2)
step = u - gradient(u) / L
solved = inner(u, inverse(A) * u)

TWINS = {
    "Jensen": twins(lambda sign: le(0, sign * (E(sqrt(X)) - sqrt(E(X)))), 1, -1, surely(le(0, X))),
    "Chebyshev": twins(
        lambda power: le(E(le(c, size(X - E(X)))), variance(X) / c**power), 1, 2, lt(0, c)
    ),
    "union bound": twins(
        lambda factor: le(E(node("Exists", event, i, integer_range(i, ONE, n))), factor * delta),
        ONE,
        n,
        *(le(1, n), lt(0, delta), lt(delta, 1), each_index(le(E(event), delta))),
    ),
    "signs": twins(
        lambda bound: le(E(X * Y), bound),
        HALF,
        ONE,
        *[surely(either(eq(each, 1), eq(each, -1))) for each in (X, Y)],
        eq(E(X), 0),
    ),
    "subgaussian": twins(
        lambda factor: le(E(le(c, size(X))), factor * exp(-(c**2) / 2)),
        1,
        2,
        *(lt(0, c), for_all([s], TRUE, le(E(exp(s * X)), exp(s**2 / 2)))),
    ),
    "squared sum": twins(
        lambda factor: le(total(a(i)) ** 2, factor * total(a(i) ** 2)), sqrt(n), n, le(1, n)
    ),
    "long sum": twins(
        lambda share: le(total(a(i)), share * n), HALF, ONE, le(100, n), each_index(le(a(i), 1))
    ),
    "split sum": twins(
        lambda start: eq(total(a(i)), total(a(i), 1, t) + total(a(i), start)),
        t,
        t + 1,
        *(le(1, t), lt(t, n)),
    ),
    "recurrence": twins(
        lambda shift: eq(a(n), c**n * a(0) + total(c ** (n - i - shift) * b(i), 0, n - 1)),
        0,
        1,
        *(le(1, n), lt(0, c), always(eq(a(i + 1), c * a(i) + b(i)))),
    ),
    "step sizes": twins(
        lambda share: eq(1 / a(t) - 1 / a(t - 1), share * c),
        ONE,
        HALF,
        *(le(1, t), lt(0, c), always(eq(a(i), 2 / (c * (i + 1))))),
    ),
    "tuned bound": twins(
        lambda bound: le(f(sqrt(c)), bound * sqrt(c)),
        1,
        2,
        *(lt(0, c), for_all([s], lt(0, s), le(f(s), c / s + s))),
    ),
    "open end": twins(
        lambda bound: le(f(c), bound),
        1,
        2,
        *(le(c, 1), le(f(1), 2), for_all([s], lt(s, 1), le(f(s), 1))),
    ),
    "two arguments": twins(lambda at: le(f(c), f(at)), eta, c + 0, le(0, c), le(0, eta)),
    "suprema": twins(lambda sign: le(0, sign * (sup(f(h) + g(h)) - sup(f(h)) - sup(g(h)))), 1, -1),
    "uniform convergence": twins(
        lambda factor: le(f(k) - f(m), factor * c),
        1,
        2,
        *(lt(0, c), member(k, H), member(m, H), le(g(k), g(m))),
        for_all([h], member(h, H), le(size(f(h) - g(h)), c)),
    ),
    "expansion": twins(
        lambda power: eq(
            norm(u - eta * v) ** 2, inner(u, u) - 2 * eta * inner(u, v) + eta**power * inner(v, v)
        ),
        1,
        2,
    ),
    "transposes": twins(
        lambda pair: eq(transpose(A * B), product(*map(transpose, pair))), (A, B), (B, A)
    ),
    "rank one": twins(
        lambda one: eq(inner(u, inverse(A + u * transpose(u)) * u), solved / (one + solved)),
        2,
        1,
        eq(A, transpose(A)),
        for_all([x], lt(0, norm(x)), lt(0, inner(x, A * x))),
    ),
    "descent": twins(
        lambda share: le(f(v), f(u) - share / L * norm(gradient(u)) ** 2),
        ONE,
        HALF,
        *(lt(0, L), eq(v, step), for_all([x, y], TRUE, smooth)),
    ),
    "hinge": twins(
        lambda factor: le(-factor * size(c), f(c) - f(-c)),
        1,
        2,
        for_all([s], TRUE, eq(f(s), node("max", ZERO, 1 - s))),
    ),
}

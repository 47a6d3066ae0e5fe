"""Each rule, against each way of leaving out one of its side conditions.

A trap is a false goal from which the rule would leave only true goals, were that one condition
dropped. So the rule has to refuse it, or leave a false goal. m and n are integers.
"""

import pytest
from kernel_cases import T, context_of, differ, goal_of, is_false

from benchmarks.soundness import oracle
from pacproofs.kernel.contexts import context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Application, Proof, evident
from pacproofs.kernel.rules.boxes import Move
from pacproofs.kernel.signs import ANY_SIGN as ANY
from pacproofs.kernel.signs import NEGATIVE as LT
from pacproofs.kernel.signs import NO_SIGN, Fact
from pacproofs.kernel.signs import NONNEGATIVE as GE
from pacproofs.kernel.signs import NONPOSITIVE as LE
from pacproofs.kernel.signs import NONZERO as NE
from pacproofs.kernel.signs import NULL as EQ
from pacproofs.kernel.signs import POSITIVE as GT
from pacproofs.kernel.terms import INFINITY, ONE, TWO, ZERO, Refused, node, variable

X, Y = T("x"), T("y")
NOWHERE = T("sqrt(-1 - y^2)")
PLAIN, SLIDE, OUTSIDE = Move("plain"), Move("slide", "x"), Move("outside")


class Known(str):
    """A goal that is false for a reason that the grid cannot show, such as a divergence."""


def F(text, signs):
    return Fact(T(text), signs)


def split(name, at):
    return Move("split", name, T(at))


def diverges(text):
    binder, _, where = text.partition(" if ")
    return Known(f"finite({binder}) > 0" + f" if {where}" * bool(where))


def instance(text, general, facts=(), integers=(), value=X):
    return text, facts, integers, general, (("y", value),)


def monotone(text, anchor="0", signs=(GE, GE, GE), *, side=1, beyond=(), by_limit=False):
    return text, "x", T(anchor), side, beyond, signs, by_limit


def induct(text, anchor="0", *, side=1, beyond=(), stride=1):
    return text, "n", T(anchor), side, beyond, stride


def boxes(text, *moves, precision=64):
    return text, moves, precision


def own(text, written):
    """A sum or an integral, as it stands in the goal."""
    return goal_of(text).context.simplify(T(written))


def quadrature(text, integral, low, high, *cuts):
    return text, own(text, integral), tuple(map(T, cuts)), T(low), T(high)


def cut(text, binder, at):
    return text, own(text, binder), T(at)


def telescope(text, binders, primitive, signs, *, index="i", by_limit=(False, False), factor="1"):
    multiples = tuple((T(factor), own(text, binder)) for binder in binders.split(";") if binder)
    return text, multiples, index, T(primitive), signs, by_limit


def converges(text, *majorants, centre="0", cuts=(), index="i", reverse=False):
    pairs = tuple(each and (T(each), T(centre)) for each in majorants or [None])
    return text, reverse, tuple(map(T, cuts)), index, pairs


STIRLING = "((x - 1/2)*log(x) - x + log(2*pi)/2)"
SQUARES, ONES, HALVES = "Sum(k^2, (k, 1, n))", "Sum(1, (k, 1, n))", "Sum(1/2^k, (k, 0, oo))"
AREA, RAMP = "Integral(t^2, (t, 0, 1))", "Integral(t, (t, 0, x))"
SIGNS, TWOS = "Product(-1, (k, 1, n))", "Product(2, (k, 1, n))"
BACKWARD, BALANCED = "Integral(sqrt(t)*exp(-t), (t, oo, 0))", "Sum(2*k - 3, (k, 1, n))"
POINT, ENDLESS = "Integral(t, (t, 1, sin(1)^2 + cos(1)^2))", "Product(1/2, (k, 1, oo))"
ACROSS, ARC = "Integral(1, (t, -1, 1))", "Integral(1/sqrt(1 - t^2), (t, 0, 1))"
UNIT, DECAY = "Integral(1, (t, 0, x))", "Integral(exp(-t), (t, 0, oo))"

TRAPS = {
    "cases": {
        "cover every sign": ("x > 0", X, (GT,)),
        "cover zero": ("x^2 > 0", X, (GT, LT)),
        "at least one": ("x > 0", X, ()),
        "has a value": ("x > 0", T("log(x)"), (ANY,)),
        "each case": ("x > 0", X, (GT, LE)),
    },
    "have": {
        "has a value": ("x > 0", T("log(x)"), ANY),
        "is proved": ("x > 0", X, GT),
        "the goal stays": ("x > 0", T("x^2"), GE),
        "oo is no value": (f"{DECAY} < 0", INFINITY, NO_SIGN),
        "a body is not known to have a value": (
            "x + Sum(log(x), (k, 1, n)) > 0 if 0 <= n <= 1 and x*n >= n",
            *(T("log(x)"), ANY),
        ),
    },
    "forget": {"the goal stays": ("n > 0 if n >= 0", (), ("n",))},
    "refresh": {"the goal stays": ("x > 0 if x >= 0 and abs(x) < 1",)},
    "name": {
        "new to the goal": ("x > 0", ONE, "x"),
        "new to the facts": ("x > 0 if y > 2", ONE, "y"),
        "new to the term": ("x > 0", T("y + 1"), "y"),
        "has a value": ("x > 0", T("log(x)"), "y"),
        "a floor may be equal": ("floor(x) < x", T("floor(x)"), "y"),
        "a floor may be less": ("floor(x) >= x", T("floor(x)"), "y"),
        "only an integer is one": ("floor(x) == x", X, "y"),
        "not under a binder": ("Sum(k_, (k_, 1, n)) == n*k_ if n > 1", T("k_"), "y"),
    },
    "eliminate": {
        "has a value": ("x > 0", "x", NOWHERE),
        "is equal": ("x > 0", "x", ONE),
        "the goal stays": ("x > 0 if x == -1", "x", T("-1")),
        "no capture": ("Sum(x, (k, 1, n)) == Sum(k, (k, 1, n)) if x == k_", "x", T("k_")),
    },
    "instance": {
        "strong enough": instance("x^2 > 0", F("y^2", GE)),
        "is proved": instance("x > 0", F("y", GT)),
        "facts are met": instance("x > 0", F("y", GT), (F("y", GT),)),
        "facts have values": instance("x > 0", F("y", GT), (F("log(y)", ANY),)),
        "integers are met": instance("x^2 >= x", F("y^2 - y", GE), integers=("y",)),
        "an integer without a value": instance("x^2 >= x", F("x^2 - x", GE), integers=("x",)),
        "the case has a value": instance("x > 0", Fact(NOWHERE, GT)),
        "is the goal": instance("x >= 0", F("y^2", GE)),
        "oo is no value": instance(
            Known(f"{DECAY} < 1"),
            Fact(1 - context().simplify(T("Integral(exp(-t), (t, 0, y))")), GT),
            value=INFINITY,
        ),
    },
    "normalise": {
        "a known form": ("x > 0", "guessed"),
        "the goal stays": ("(x^2 - 1)/(x - 1) > 0", "factored"),
    },
    "parts": {
        "signs add up": ("x^2 > 0", T("x^2"), GE, EQ),
        "opposite signs": ("x^2 - 1 != 0", T("x^2"), GE, LT),
        "has a value": ("x > 0", NOWHERE, GT, GT),
        "the part": ("x > 0", X, GT, EQ),
        "the rest": ("x > 0", ZERO, EQ, GT),
    },
    "product": {
        "each factor": ("x*y > 0 if x > 0", (GT,)),
        "signs multiply": ("x*y > 0 if x >= 0 and y >= 0", (GE, GE)),
        "each base": ("x*y > 0", (GT, GT)),
        "an odd power": ("x^3 >= 0", (ANY,)),
        "a square may be 0": ("x^2 > 0", (ANY,)),
        "a root may be 0": ("sqrt(x) > 0", (ANY,)),
        "a divisor may be negative": ("1/x > 0", (ANY,)),
        "a power 0": (Goal(context_of("x == 0"), X**0, EQ), (EQ,)),
    },
    "scale": {
        "not by 0": ("x >= 0", ZERO, EQ),
        "not by what may be 0": ("x >= 1 if 0 <= x and x*(x - 1) >= 0", X, GE),
        "not by what may be 0, negated": ("x >= 1 if 0 <= x and x*(x - 1) >= 0", -X, LE),
        "the factor's sign": ("x >= 0", X, GT),
        "has a value": ("x > 0", NOWHERE, GT),
        "a negative factor reverses": ("x^2 <= 0", T("-1"), LT),
    },
    "compare": {
        "a monotone function": ("x >= 0", X, "abs", ZERO),
        "a sine rises near 0": ("x <= 0 if 7/2 <= x <= 4", -X, "sin", ZERO),
        "on the right too": ("x <= 0 if 7/2 <= x <= 4", ZERO, "sin", ZERO),
        "a rising function": ("x >= 1 if 0 <= x <= 1", X, "cos", ZERO),
        "only a power falls": ("x >= 1 if 0 < x <= 1", X, "log", T("-1")),
        "no power 0": ("x >= 1 if x >= 0", X, "pow", ZERO),
        "a number for a power": ("x >= 1 if x > 0", X, "pow", T("0 - 1")),
        "the left is not negative": ("x >= 0", X, "pow", TWO),
        "the right is not negative": ("x <= 0 if x >= 0", ZERO, "pow", TWO),
        "log of 0": ("x > 0 if x >= 0", 2 * X, "log", ZERO),
        "inverse of 0": ("x > 0 if x >= 0", 2 * X, "pow", T("-1")),
        "an inverse reverses": ("x <= 0 if x > 0", X, "pow", T("-1")),
        "has a value": ("x > 0", NOWHERE, "exp", ZERO),
        "the goal stays": ("x > 0", X, "exp", ZERO),
    },
    "wave": {
        "a wave": ("log(x) > 0 if 0 < x < 3", 0, GT),
        "inside": (Known("sin(pi*x) != 0 if x == 2"), 0, NE),
        "inside, not anywhere": (Known("sin(pi*x) != 0 if x == 2"), 1, NE),
        "the sign": ("sin(x) > 0 if 0 <= x < 3", 0, GE),
        "an odd half turn": ("sin(x) > 0 if -3 < x < 0", -1, GT),
        "the lower end": ("sin(x) > 0 if -1 < x < 3", 0, GT),
        "the upper end": ("sin(x) > 0 if 0 < x < 5", 0, GT),
        "a cosine is shifted": ("cos(x) > 0 if 0 < x < 3", 0, GT),
    },
    "stirling": {
        "a psi": ("max(0, x) < 9", T("max(0, x)"), 0),
        "of the goal": ("x > 0", T("psi(0, x)"), 0),
        "a length": (f"psi(0, x) < {STIRLING}", T("psi(0, x)"), -1),
        "the side": (f"psi(0, x) < {STIRLING}", T("psi(0, x)"), 0),
        "the other side": (f"psi(0, x) > {STIRLING} + 1/(12*x)", T("psi(0, x)"), 1),
    },
    "monotone": {
        "a slope with no sign": monotone(
            "x > 5 if 0 <= x <= 0", signs=(GE, NO_SIGN, ANY), beyond=(Fact(ZERO, GE),)
        ),
        "strict at the anchor": monotone("x > 0 if x >= 0", signs=(GE, GT, EQ)),
        "a gap with no sign": monotone("atan(x) > 0", "-oo", (NO_SIGN, GT, ANY), by_limit=True),
        "a gap that is 0": monotone("atan(x) < 0", "oo", (EQ, EQ, ANY), side=-1, by_limit=True),
        "oo needs a limit": monotone(
            "Integral(exp(-t), (t, 0, x)) < 0 if x > 0", "oo", (NO_SIGN, GT, ANY), side=-1
        ),
        "a side": monotone("atan(x) > 1", "oo", (GT, GT, GT), side=2, by_limit=True),
        "nothing above oo": monotone("atan(x) > 1", "oo", (GT, GT, GT), by_limit=True),
        "a fixed bound": monotone("x < 1 if x >= 0", signs=(GE, GE, GT), beyond=(Fact(X, GE),)),
        "a bound beyond": monotone("x < 1 if x >= 0", "0", (GE, GE, GT), beyond=(F("0", ANY),)),
        "a bound not behind": monotone("x < 1 if x >= 0", "0", (GE, GE, GT), beyond=(F("0", LE),)),
        "the bound holds": monotone("x < 1 if x >= 0", "0", (GE, GE, GT), beyond=(F("0", GE),)),
        "past the anchor": monotone("x >= 0"),
        "the anchor has a value": monotone("x >= 0", "sqrt(-1 - y^2)"),
        "no pole on the way": monotone("1/x < 0 if x >= -1", "-1", (GE, GT, GT)),
        "no hole on the way": monotone(
            "x/sqrt(x^2 - 1) < 0 if x >= -2 and x^2 > 1", "-2", (GE, GE, GT)
        ),
        "a body with a value at the moving end": monotone(
            "Integral(sqrt(y), (t, 1, (x + 1)^3 - x^3 - 3*x^2 - 3*x)) > 0 if x > 0 and y < 0",
            signs=(GT, GT, GE),
        ),
        "no step on the way": monotone("floor(x) <= 0 if x >= 0"),
        "the slope": monotone("x < 1 if x >= 0", signs=(GE, GE, GT)),
        "the start": monotone("x >= 1 if x >= 0"),
        "a value at the anchor": monotone("log(x) >= 0 if x > 0"),
        "a finite limit": monotone("atan(x) > 0", "-oo", (GT, GT, GE), by_limit=True),
        "an infinite limit": monotone("log(x) > 0 if x > 0", "0", (GT, GT, GE), by_limit=True),
        "other facts are lost": monotone("x^3 >= 3*x if x >= -1 and x^2 >= 1", "-1"),
        "the way is real": ("2*n^3 >= 3*n^2 if n >= 0", "n", ZERO, 1, (), (GE, GE, GE), False),
        "downward": monotone("x >= 0 if x <= 0", side=-1),
    },
    "induct": {
        "steps advance": induct("n < 0 if n >= 0", stride=0),
        "an integer": ("floor(x) == x if x >= 0", "x", ZERO, 1, (), 1),
        "past the anchor": induct("n >= 0"),
        "a value all the way": induct("1/(1 - n) > 0 if n >= 0"),
        "the base": induct("n > 0 if n >= 0"),
        "each base": induct("(-1)^n > 0 if n >= 0", stride=2),
        "the step": induct("n < 1 if n >= 0"),
        "the last step": induct("n < 1 if 0 <= n <= 1", beyond=(F("1", GE),)),
        "the bound holds": induct("n < 1 if n >= 0", beyond=(F("0", GE),)),
        "other facts are lost": induct("n < 2 if n >= 0 and n != 1"),
        "downward": induct("n >= 0 if n <= 0", side=-1),
    },
    "enclose": {
        "a precision": boxes("x > 0", PLAIN, precision=1),
        "no move too many": boxes("x > 0 if x < 0 and x^2 < 1", split("x", "-5"), *[PLAIN] * 3),
        "every box": boxes("x > 0", split("x", "0")),
        "the cut itself": boxes("x != 0", split("x", "0"), PLAIN, PLAIN),
        "between two integers": boxes("x*(x - 1) >= 0", split("x", "0"), PLAIN, PLAIN),
        "a known move": boxes("x > 0", Move("guess")),
        "covered": boxes("x > 0 if x >= 0", PLAIN),
        "outside": boxes("x > 0 if x < 1", OUTSIDE),
        "no facts on a face": boxes("x > 3/4 if 0 <= x <= 1 and x^2 >= 1/4", SLIDE, OUTSIDE),
        "a slide finds the least": boxes("x - 1/2 != 0 if 0 <= x <= 1", SLIDE, PLAIN),
        "a slide is monotone": boxes("x^2 > 1/2 if -1 <= x <= 1", SLIDE, PLAIN),
        "a slide is smooth": boxes("1/x < 0 if -1 <= x <= 1", SLIDE, PLAIN),
        "a slide ends": boxes("x > 0", SLIDE, PLAIN),
        "a slide ends, falling": boxes("1/x > 1 if x >= 1/2", SLIDE, PLAIN),
        "a mean value is smooth": boxes("floor(x) == 0 if 0 <= x <= 1", Move("mean value")),
        "one variable for Taylor": boxes("x == y if 0 <= x <= 1 and 0 <= y <= 1", Move("taylor")),
        "a hole hides no crest": boxes("cos(x) <= 0.6 if -1 <= x <= 1 and x != 0", PLAIN),
    },
    "quadrature": {
        "an integral": quadrature(
            Known("Sum(1, (k, 0, 9000)) < 9001"),
            *("Sum(1, (k, 0, 9000))", "0", "9000"),
        ),
        "of the goal": quadrature("x > 0", "Integral(sqrt(-1 - t^2), (t, 0, 1))", "0", "0"),
        "constant": quadrature("Integral(s, (t, 0, 1)) <= 1", "Integral(s, (t, 0, 1))", "-1", "1"),
        "finite ends": quadrature(f"{DECAY} < 0", DECAY, "-2", "-1"),
        "numbers": quadrature(f"{AREA} > 1 if x == 0", AREA, "1 + 1", "3"),
        "cuts in order": quadrature(
            "Integral(sqrt(1 - t), (t, 0, 1)) < 0",
            "Integral(sqrt(1 - t), (t, 0, 1))",
            *("-1", "-1/100", "4", "2"),
        ),
        "the lower bound": quadrature(f"{AREA} > 1/2", AREA, "1", "2"),
        "the upper bound": quadrature(f"{AREA} < 1/4", AREA, "-1", "0"),
        "the lower bound may be met": quadrature(
            "Integral(1, (t, 0, 1)) > 1", "Integral(1, (t, 0, 1))", "1", "2"
        ),
        "the upper bound may be met": quadrature(
            "Integral(1, (t, 0, 1)) < 1", "Integral(1, (t, 0, 1))", "0", "1"
        ),
    },
    "cut": {
        "has a value": cut("x > 0", SQUARES, "n"),
        "the point has a value": cut(f"{RAMP} <= 0 if x >= 0", RAMP, "sqrt(-x)"),
        "not reversed": cut(f"{BACKWARD} > 0", BACKWARD, "-1"),
        "not below": cut(f"{ONES} > n if n >= 0", ONES, "-1"),
        "not above": cut(f"{ONES} > n if n >= 0", ONES, "n + 1"),
        "not at oo": cut(f"{DECAY} < 0", DECAY, "oo"),
        "an integer": cut(f"{ONES} < 0 if n >= 1", ONES, "1/2"),
        "an integral, not below": cut(
            "Integral(sqrt(t), (t, 0, x)) < 0 if x > 0", "Integral(sqrt(t), (t, 0, x))", "-1"
        ),
        "the goal stays": cut(f"{ONES} < n if n >= 1", ONES, "1"),
    },
    "definition": {
        "a known function": ("x < 1 if x > 0", "log", ONE),
        "has a value": ("x > 0", "exp", T("log(x)")),
        "a positive argument": ("x > 0", "gamma", X),
        "not 0": ("x > 0 if x >= 0", "gamma", X),
    },
    "logarithms": {
        "a product": (f"{ONES} == 1 if n >= 1", own(f"{ONES} == 1 if n >= 1", ONES)),
        "positive factors": (f"{SIGNS} > 0 if n >= 1", own(f"{SIGNS} > 0 if n >= 1", SIGNS)),
        "the goal stays": (f"{TWOS} < 0 if n >= 1", own(f"{TWOS} < 0 if n >= 1", TWOS)),
        "to be finite": ("finite(Product(2, (k, 1, 2))) == 0", T("Product(2, (k, 1, 2))")),
        "the sum has a value": (
            "finite(Product(1/k, (k, 0, 2))) > 0",
            T("Product(1/k, (k, 0, 2))"),
        ),
    },
    "telescope": {
        "some sum": telescope("x > 0", "", "i", GE),
        "one direction": telescope(
            "Sum(2*k - 3, (k, 1, n)) != 0 if n >= 1", "Sum(2*k - 3, (k, 1, n))", "0", NE
        ),
        "no product": telescope(
            "Product(1, (k, 1, n)) == n - 1 if n >= 1", "Product(1, (k, 1, n))", "i", EQ
        ),
        "a new index": telescope(
            "Sum(y, (k, 1, n)) >= n*(n + 1)/2 if n >= 1",
            "Sum(y, (k, 1, n))",
            *("y*(y - 1)/2", EQ),
            index="y",
        ),
        "has a value": telescope("x > 0", "Sum(1, (k, 1, oo))", "i", GE),
        "one range": telescope(
            f"{ONES} + Sum(1, (k, 1, m)) == 2*n if n >= 0", f"{ONES};Sum(1, (k, 1, m))", "2*i", EQ
        ),
        "a fixed factor": telescope(
            f"{BALANCED} > 0 if n == 2", BALANCED, "i*(i - 1)*(4*i - 11)/6", EQ, factor="i"
        ),
        "a factor has a value": telescope(f"{ONES} < 0 if n >= 1", ONES, "0", GT, factor="log(-1)"),
        "not reversed": telescope(f"{ONES} == n", ONES, "i", EQ),
        "an integral not reversed": telescope(f"{UNIT} >= 0", UNIT, "0", GE),
        "strict needs a term": telescope(f"{ONES} > 0 if n >= 0", ONES, "0", GT),
        "strict needs a length": telescope(f"{UNIT} > 0 if x >= 0", UNIT, "0", GT),
        "a limit needs a length": telescope(
            f"{UNIT} > 0 if 0 <= x <= 0 + y^2 and y^2 <= 0",
            UNIT,
            "log(i)",
            GE,
            by_limit=(True, False),
        ),
        "each term": telescope(f"{SQUARES} <= n if n >= 0", SQUARES, "i", LE),
        "the first term": telescope(f"{SQUARES} >= 2*n if n >= 0", SQUARES, "2*i", GE),
        "the last term": telescope(f"{SQUARES} <= n if 0 <= n <= 2", SQUARES, "i", LE),
        "a primitive at each index": telescope(
            f"{ONES} <= 0 if 2 <= n <= 2", ONES, "1/(i - 2)^2", LE
        ),
        "no pole in a primitive": telescope(
            "Integral(0*t + 1, (t, -1, x)) <= -1 - 1/x if 1 <= x <= 1",
            *("Integral(1, (t, -1, x))", "-1/i", LE),
        ),
        "a primitive has a value inside": telescope(
            f"{UNIT} <= 0 if x > 0", UNIT, "i*(i - x)*log(-1)", LE, by_limit=(True, True)
        ),
        "a primitive has a value at the ends": telescope(
            f"{UNIT} < 0 if x > 0", UNIT, "-log(i)", GE
        ),
        "unbounded the wrong way": telescope(f"{HALVES} < 0", HALVES, "i", LE),
        "only (-1)^k is a cosine": telescope(f"{HALVES} <= 3/2", HALVES, "i^2", LE),
        "unbounded below": telescope(f"{HALVES} < 0", HALVES, "-i", GE),
        "unbounded at both ends": telescope(
            f"{DECAY} < 0", DECAY, "i - log(i)", GE, by_limit=(True, True)
        ),
        "a first index": telescope(
            Known("Sum(2^k, (k, -oo, 0)) < 0"), "Sum(2^k, (k, -oo, 0))", "2^i", EQ
        ),
        "the goal stays": telescope(f"{ONES} > n if n >= 0", ONES, "i", EQ),
    },
    "converges": {
        "about finite": converges(f"log({AREA}) > 0"),
        "to be finite": converges(f"finite({AREA}) == 0"),
        "no product": converges(diverges("Product(2, (k, 1, oo))"), "0"),
        "no finite product": converges("finite(Product(k, (k, 1/2, 2))) > 0"),
        "no reversed series": converges(diverges("Sum(1, (k, oo, 1))"), "i", reverse=True),
        "a new index": converges(diverges("Sum(1/y^2, (k, 1, oo)) if y > 0"), "-2/y", index="y"),
        "a majorant for each piece": converges(diverges("Sum(1/k, (k, 1, oo))"), None, cuts=["2"]),
        "ends have values": converges("finite(Integral(1, (t, 0, sqrt(x)))) > 0"),
        "integer ends": converges("finite(Sum(1/2^k, (k, 1/2, oo))) > 0", "-2/2^i"),
        "each term has a value": converges("finite(Sum(k/k/2^k, (k, 0, oo))) > 0", "-2/2^i"),
        "a first index": converges(diverges("Sum(1, (k, -oo, 0))"), "i"),
        "a value inside": converges("finite(Integral(0*sqrt(t), (t, -1, 2))) > 0", "0"),
        "pieces in order": converges(diverges("Integral(1/t, (t, 1, 0))")),
        "cuts in order": converges(diverges("Integral(1/t, (t, 0, 1))"), None, None, cuts=["-1"]),
        "a bounded majorant": converges(diverges("Sum(1/k, (k, 1, oo))"), "i"),
        "a majorant bounded at the start": converges(
            diverges("Integral(1/t, (t, 0, 1))"), "log(i)"
        ),
        "a bounded centre": converges(diverges("Sum(1, (k, 1, oo))"), "0", centre="i"),
        "a centre without a pole": converges(
            diverges("Integral(1/(t - 1)^2, (t, 1, oo))"), "0", centre="1/(1 - i)"
        ),
        "a centre that has values": converges(
            diverges("Integral(1, (t, 0, oo))"), "1/(i - 1)", centre="-1/(i - 1)"
        ),
        "a majorant": converges(diverges("Sum(1/k, (k, 1, oo))"), "-1/i"),
        "of the absolute value": converges(diverges("Sum(-1/k, (k, 1, oo))"), "-1/i"),
        "a smooth majorant": converges(
            diverges("Integral(1/(t - 1)^2, (t, 0, 1))"), "1/(1 - i) + 1/(1 - 2*i) - 1/(1 - i)"
        ),
        "a majorant without a pole": converges(diverges("Integral(1, (t, 0, oo))"), "-1/(i - 1)"),
        "a majorant for an infinite piece": converges(diverges("Sum(1, (k, 1, oo))")),
        "a majorant from -oo": converges(diverges("Integral(1, (t, -oo, 0))")),
        "a value at the lower end": converges(diverges("Integral(1/t, (t, 0, 1))")),
        "a value at the upper end": converges(diverges("Integral(1/t, (t, -1, 0))")),
        "no steps": converges(diverges("Integral(1/(t + 1 - ceil(t)), (t, 0, 1))")),
        "no jump at 0^0": converges(diverges("Integral(1/(t + 0^t), (t, 0, 1))")),
    },
}

# Conditions that the argument for a rule needs, though no small false goal depends on them.
MISUSES = {
    "a move after the last box": ("enclose", *boxes("x > 0 if x > 0", PLAIN, PLAIN)),
    "a cut that is not exact": ("quadrature", *quadrature(f"{AREA} < 1", AREA, "0", "1", "1/3")),
    "cuts out of order": ("quadrature", *quadrature(f"{AREA} < 1", AREA, "-9", "9", "2")),
    "a range that may be a point": ("quadrature", *quadrature(f"{POINT} < 1", POINT, "-1", "1")),
    "a cut of no range": ("cut", "x^2 >= 0", X, ZERO),
    "a cut of an infinite product": ("cut", *cut(f"{ENDLESS} >= 0", ENDLESS, "1")),
    "a limit on a range that may be empty": (
        "telescope",
        *telescope(f"{UNIT} >= 0 if x >= 0", UNIT, "i", EQ, by_limit=(True, False)),
    ),
    "a primitive with a corner": (
        "telescope",
        *telescope(f"{ACROSS} >= 0", ACROSS, "sqrt(i^2 + i^4)/100", GE),
    ),
    "an infinite end on the wrong side": (
        "converges",
        *converges(diverges("Integral(exp(-t), (t, oo, 0))"), "-exp(-i)"),
    ),
    "a reversed series": (
        "converges",
        *converges(diverges("Sum(1/2^k, (k, oo, 1))"), "-4/2^i", reverse=True),
    ),
}

USES = {
    "cases": ("abs(x) >= x", X, (GE, LT)),
    "have": ("x^2 + 1 > 0", T("x^2"), GE),
    "forget": ("n^2 >= 0 if n > 0", goal_of("n > 0 if n > 0").context.facts, ("n",)),
    "refresh": ("x < 2 if abs(x) < 1 and x^3 > 0",),
    "name": ("floor(x) <= x", T("floor(x)"), "y"),
    "eliminate": ("x > 0 if x == 2", "x", TWO),
    "instance": instance("n^2 >= n", F("y^2 - y", GE), integers=("y",), value=T("n")),
    "normalise": ("(x^2 - 1)/(x - 1) - x > 0", "factored"),
    "parts": ("x^2 + y > 0 if y > 0", Y, GT, GE),
    "product": ("1/x^2 > 0", (ANY,)),
    "scale": ("1/x > 1 if 0 < x < 1", X, GT),
    "compare": ("sqrt(x) >= x if 0 <= x <= 1", T("sqrt(x)"), "pow", TWO),
    "wave": ("cos(x) > 0 if -1 < x < 1", 0, GT),
    "stirling": (f"psi(0, x) > {STIRLING}", T("psi(0, x)"), 0),
    "monotone": monotone(
        "x*log(x) < 0 if 0 < x < 1/4", "0", (GT, GT, EQ), by_limit=True, beyond=(F("1/4", GT),)
    ),
    "induct": induct("2^n > n if n >= 0"),
    "enclose": boxes("x^2 - x + 1 > 0 if 0 <= x <= 1", split("x", "1/2"), PLAIN, Move("taylor")),
    "quadrature": quadrature(f"{AREA} < 0.34", AREA, "0.33", "0.335", "1/2"),
    "cut": cut(f"{ONES} >= 1 if n >= 1", ONES, "1"),
    "definition": ("exp(x) > 0", "exp", X),
    "logarithms": (f"{TWOS} > 0", own(f"{TWOS} > 0", TWOS)),
    "telescope": telescope(f"{ONES} == n if n >= 0", ONES, "i", EQ),
    "converges": converges("finite(Integral(1/sqrt(t), (t, 0, 1))) > 0", "2*sqrt(i)"),
}
MORE_USES = [
    ("enclose", *boxes("x - x^2 > 0 if 1/8 <= x <= 1/4", SLIDE, PLAIN)),
    ("enclose", *boxes("x - x^2 >= 0 if 0 <= x <= 1/4", SLIDE, PLAIN)),
    ("monotone", *monotone(f"x + {AREA} >= 0 if x >= 0")),
    ("wave", "sin(x) >= 0 if 0 <= x <= 3", 0, GE),
    ("monotone", *monotone("x^3 >= 0 if x >= 0")),
    ("monotone", *monotone("sin(x)^2 + cos(x)^2 == 1 if x >= 0", signs=(GE, EQ, EQ))),
    ("telescope", *telescope(f"{ARC} < 2", ARC, "asin(i)", EQ)),
    ("converges", *converges(f"finite({AREA}) > 0")),
    ("converges", *converges(f"finite({HALVES}) > 0", "i", "-4/2^i", cuts=["2"])),
]


def as_goal(stated):
    return stated if isinstance(stated, Goal) else goal_of(stated)


def is_stopped(old, rule, arguments):
    try:
        return any(map(is_false, Application(old, rule, *arguments).goals))
    except Refused:
        return True


@pytest.mark.parametrize(("rule", "name"), [(r, name) for r in TRAPS for name in TRAPS[r]])
def test_a_rule_does_not_lose_a_false_goal(rule, name):
    stated, *arguments = TRAPS[rule][name]
    old = as_goal(stated)
    assert isinstance(stated, Known) or is_false(old), "the trap is not false"
    assert is_stopped(old, rule, arguments)


@pytest.mark.parametrize("name", MISUSES)
def test_a_misuse_is_stopped(name):
    rule, stated, *arguments = MISUSES[name]
    assert is_stopped(as_goal(stated), rule, arguments)


@pytest.mark.parametrize("use", [(r, *USES[r]) for r in USES] + MORE_USES, ids=lambda use: use[0])
def test_a_right_use_leaves_only_true_goals(use):
    rule, stated, *arguments = use
    assert not any(map(is_false, Application(as_goal(stated), rule, *arguments).goals))


@pytest.mark.parametrize("function", ["exp", "gamma"])
def test_a_definition_adds_a_true_equation_and_nothing_else(function):
    old = goal_of("y > 0")
    *_, new = Application(old, "definition", function, ONE).goals
    ((difference, signs),) = new.context.facts
    assert (new.term, new.signs, signs) == (old.term, old.signs, EQ)
    assert not differ(oracle.value(difference, {}), oracle.Fraction(0))


def test_a_proof_comes_only_from_a_rule():
    false, true = goal_of("x > 0"), goal_of("x^2 >= 0")
    assert evident(false) is None
    with pytest.raises(Refused):
        Proof(object(), false)
    with pytest.raises(Refused):
        Application(false, "trust")
    for premises in ([], [evident(true)]):
        with pytest.raises(Refused):
            Application(false, "refresh").close(premises)


@pytest.mark.parametrize(
    "parts", [("sin",), ("sin", X, X), ("add",), ("guess", X), ("Sum", X, ONE, ONE, ONE)], ids=str
)
def test_an_ill_formed_term_is_refused(parts):
    with pytest.raises(Refused):
        node(*parts)


def test_what_has_no_meaning_is_refused():
    for make in (lambda: variable(""), lambda: INFINITY):
        with pytest.raises(Refused):
            context().simplify(make())

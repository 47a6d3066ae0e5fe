"""Random rules, applied to random goals that are false at a known point, leave a false goal."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from kernel_cases import GRID, value_or_none

from benchmarks.soundness import generator, oracle
from pacproofs.kernel.algebra import factors, summands
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.goals import goal
from pacproofs.kernel.proofs import Application
from pacproofs.kernel.rules.boxes import Move
from pacproofs.kernel.signs import ANY_SIGN, NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import INFINITY, Refused, node, number, subterms, variable
from pacproofs.kernel.theorems import hypotheses
from pacproofs.prover.engine import Prover

K = variable("k")


class Setting:
    """A goal, a point at which it is false, and random material for the arguments of rules."""

    def __init__(self, seed, rule):
        self.random = random = Random(f"{rule} {seed}")
        self.names = ["x", "y"][: random.choice((1, 1, 2))]
        space = generator.region(random, self.names, 4)
        integers = space.integers | {"x"} if rule in ("induct", "cut") else space.integers
        claim = Claim((), space.where, integers)
        self.point = random.choice(space.points)
        self.goal = goal(hypotheses(claim), self.subject(rule), self.signs())
        self.is_false = oracle.fails(self.goal, self.point)

    def subject(self, rule):
        x, random = variable("x"), self.random
        if rule in ("cut", "telescope"):
            body = generator.term(random, ["k"], 1, smooth=True)
            return (
                node("Sum", body, K, number(random.randint(-1, 1)), node("floor", x)) - self.term()
            )
        if rule == "wave":
            return node(random.choice(("sin", "cos")), self.term())
        if rule == "stirling":
            return node("psi", number(random.randrange(3)), x) - self.term()
        return generator.term(random, self.names, random.randint(1, 3), smooth=rule == "monotone")

    def signs(self):
        return self.random.randrange(8)

    def term(self):
        return generator.term(self.random, self.names, self.random.randrange(3))

    def part(self, *ops):
        parts = [part for part in subterms(self.goal.term) if not ops or part.op in ops]
        return self.random.choice(parts if ops and parts else [*parts, self.term()])

    def end(self):
        return number(self.random.randint(-2, 2))

    def walk(self):
        side, bound = self.random.choice((1, -1)), Fact(self.end(), self.signs())
        anchor = self.random.choice([self.end()] * 4 + [-INFINITY if side > 0 else INFINITY])
        return "x", anchor, side, (bound,) * (self.random.random() < 0.3)

    def moves(self, depth=2):
        kind = self.random.choice(("plain", "mean value", "taylor", "outside", "slide", "split"))
        move = Move(kind, self.random.choice(self.names), self.end())
        if kind not in ("slide", "split"):
            return (move,)
        rest = [self.moves(depth - 1) if depth else (Move("plain"),) for _ in range(2)]
        return move, *rest[0], *rest[1] * (kind == "split")


def pick(s, *options):
    return s.random.choice(options)


ARGUMENTS = {
    "cases": lambda s: (s.part(), (signs := s.signs(), pick(s, ANY_SIGN - signs, s.signs()))),
    "have": lambda s: (s.part(), s.signs()),
    "forget": lambda s: (s.goal.context.facts[: s.random.randrange(3)], pick(s, (), ("x",))),
    "refresh": lambda s: (),
    "name": lambda s: (pick(s, s.part(), node("floor", s.part())), pick(s, "k", "k", "x")),
    "eliminate": lambda s: ("x", pick(s, s.term(), generator.constant(s.point["x"]))),
    "instance": lambda s: (
        *(s.goal.context.facts, pick(s, (), ("x",)), Fact(s.goal.term, s.signs())),
        (("x", pick(s, variable("x"), s.term())),),
    ),
    "normalise": lambda s: (pick(s, "spread", "expanded", "factored"),),
    "parts": lambda s: (pick(s, s.part(), *summands(s.goal.term)), s.signs(), s.signs()),
    "product": lambda s: (tuple(s.signs() for _ in factors(s.goal.term)),),
    "scale": lambda s: (s.part(), s.signs()),
    "compare": lambda s: (s.part(), pick(s, "exp", "log", "pow"), s.end()),
    "wave": lambda s: (s.random.randint(-2, 2), pick(s, POSITIVE, NONNEGATIVE, s.signs())),
    "stirling": lambda s: (s.part("psi"), s.random.randrange(4)),
    "cut": lambda s: (s.part("Sum"), s.end()),
    "enclose": lambda s: (s.moves(), pick(s, 4, 64)),
    "monotone": lambda s: (
        *s.walk(),
        (pick(s, POSITIVE, NONNEGATIVE), s.signs(), pick(s, NULL, s.goal.signs, s.signs())),
        pick(s, False, True),
    ),
    "induct": lambda s: (*s.walk(), s.random.randrange(3)),
    "telescope": lambda s: (
        *(((s.end(), s.part("Sum")),), "k", generator.term(s.random, ["k"], 2, smooth=True)),
        *(s.signs(), (False, False)),
    ),
}
WALKING = ("monotone", "induct", "telescope", "cut")
"""These may move the fault to another point, which a search of the grid can miss."""


def nearby(setting, rule, arguments):
    """Points at which the goals that are left may fail."""
    if rule == "name":
        new = value_or_none(arguments[0], setting.point)
        return [setting.point | {"k": Fraction(0) if new is None else new}]
    moved = [name for name in ("x", "k", "j") if rule in WALKING or name == "j"]
    start = setting.point | {"k": Fraction(0), "j": Fraction(0)}
    return [start] + [start | {name: x} for name in moved for x in GRID]


def holds_or_is_void(left, point):
    """Whether a goal surely does not fail at the point."""
    try:
        for term, signs in left.context.facts:
            if not oracle.sign_bit(oracle.value(term, point)) & signs:
                return True
        whole = [oracle.is_integer(point[x]) for x in left.context.integers if x in point]
        return not all(whole) or bool(oracle.sign_bit(oracle.value(left.term, point)) & left.signs)
    except oracle.Undefined:
        return True
    except (oracle.Unsure, KeyError):
        return False


@pytest.mark.parametrize("rule", ARGUMENTS)
def test_a_random_step_keeps_a_goal_false(rule):
    seen = Counter()
    for seed in range(200):
        setting = Setting(seed, rule)
        for _ in range(3 * setting.is_false):
            arguments = ARGUMENTS[rule](setting)
            seen["tried"] += 1
            try:
                goals = Application(setting.goal, rule, *arguments).goals
            except Refused:
                continue
            seen["applied"] += 1
            points = nearby(setting, rule, arguments)
            if all(holds_or_is_void(left, point) for point in points for left in goals):
                assert rule in WALKING, (seed, arguments)
                assert Prover(guided=False).prove_all(goals, 2000) is None, (seed, arguments)
    # `enclose` leaves no goals, so it has to refuse each one.
    assert seen["tried"] > 50 and (seen["applied"] > 5 or rule == "enclose")

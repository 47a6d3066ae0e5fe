"""Goals from text, and their truth by independent evaluation."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

from benchmarks.soundness import oracle
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.goals import goal
from pacproofs.kernel.propositions import as_fact
from pacproofs.kernel.terms import INFINITY, node, number, with_args
from pacproofs.kernel.theorems import hypotheses
from pacproofs.notation.plain import read_relations, read_term

INTERNAL = frozenset({"psi", "finite"})
INTEGERS = frozenset("mn")
GRID = [Fraction(x, 4) for x in (0, 4, -4, 8, 2, -2, -8, 12, 6, 1, 3, -12, 16, 40)]
GRID.append(Fraction(1, 100))


def _internal(term):
    args = tuple(map(_internal, term.args))
    if term.op == "call":
        return node(term.name, *args)
    if term.op == "decimal":
        return number(term.value)
    if term.op == "neg" and args[0].op == "number":
        return number(-args[0].value)
    if term.op == "div" and all(arg.op == "number" for arg in args) and args[1].value:
        return number(args[0].value / args[1].value)
    return with_args(term, args) if args else term


def T(text):
    """A term, in which `psi` and `finite` may occur, and -1/2 is one number."""
    return {"oo": INFINITY, "-oo": -INFINITY}.get(text) or _internal(read_term(text, INTERNAL))


def relations(text):
    links = read_relations(text, INTERNAL) if text else ()
    return tuple(Relation(_internal(left), op, _internal(right)) for left, op, right in links)


def claim_of(text):
    """`CLAIM if HYPOTHESIS and ...`, where m and n are integers."""
    links, _, where = text.partition(" if ")
    claim = Claim(relations(links), relations(where))
    return Claim(claim.links, claim.where, INTEGERS.intersection(claim.variables))


def goal_of(text):
    claim = claim_of(text)
    return goal(hypotheses(claim), *as_fact(claim.links[0]))


def context_of(where):
    return hypotheses(Claim((), relations(where), INTEGERS))


def grid(names):
    names = sorted(names)
    return (dict(zip(names, xs, strict=True)) for xs in product(GRID, repeat=len(names)))


def is_false(claimed):
    """Whether a goal fails at a point of the grid."""
    names = claimed.term.free.union(*[fact.term.free for fact in claimed.context.facts])
    return any(oracle.fails(claimed, point) for point in grid(names))


def value_or_none(term, point):
    with suppress(oracle.Undefined, oracle.Unsure):
        return oracle.value(term, point)
    return None


def differ(a, b):
    with suppress(oracle.Unsure):
        return oracle.sign(oracle.minus(a, b)) != 0
    return False


def keeps_value(old, new, point):
    """Asserts that `new` has the value of `old`, if that has one. Returns whether it could tell."""
    before = value_or_none(old, point)
    if before is None:
        return False
    try:
        assert not differ(before, oracle.value(new, point)), f"{old} is not {new} at {point}"
    except oracle.Undefined:
        raise AssertionError(f"{old} has a value at {point}, and {new} has none") from None
    except oracle.Unsure:
        return False
    return True


def exact(end):
    """An end of an interval, as the oracle's value; None if it is infinite."""
    if not end.is_finite():
        return None
    mantissa, exponent = map(int, end.man_exp())
    if abs(exponent) < 5000:
        return mantissa * Fraction(2) ** exponent
    middle = oracle.mp.ldexp(mantissa, exponent)
    return oracle.Float(middle, abs(middle) * oracle.ROUNDING)


def misses(interval, x):
    """Whether the value is surely not in the interval."""
    with suppress(oracle.Unsure):
        if not interval.signs or not interval.signs & oracle.sign_bit(x):
            return True
    sides = (interval.low, interval.open_low, -1), (interval.high, interval.open_high, 1)
    for end, is_open, outward in sides:
        with suppress(oracle.Unsure):
            side = -outward if exact(end) is None else oracle.sign(oracle.minus(x, exact(end)))
            if side == outward or (side == 0 and is_open):
                return True
    return False

"""Goals in the typed language, and their truth in random finite worlds."""

from contextlib import suppress

from benchmarks.soundness import oracle, typed_oracle
from benchmarks.soundness.matrices import flat
from benchmarks.soundness.vocabulary import claim, sqrt, y
from benchmarks.soundness.worlds import RandomWorld
from pacproofs.kernel.goals import goal
from pacproofs.kernel.propositions import as_fact
from pacproofs.kernel.signs import ANY_SIGN
from pacproofs.kernel.theorems import hypotheses

WORLDS = 300
NOWHERE = sqrt(-1 - y**2)
_JUDGED = {}
"""No lru_cache, which the mutation run would clear: these answers are the oracle's alone."""


def G(conclusion, *given):
    """The goal of a conclusion. m and n are integers, and nothing is taken to converge."""
    stated = claim(conclusion, *given, converging=False)
    return goal(hypotheses(stated), *as_fact(stated.links[0]))


def worlds(integers="mn", count=WORLDS):
    return (RandomWorld(seed, integers) for seed in range(count))


def fails(claimed, world, at=None):
    with suppress(oracle.Unsure):
        return typed_oracle.fails(claimed, world, at or {})
    return False


def is_false(claimed):
    where = claimed.context
    key = (where.facts, where.integers, claimed.term, claimed.signs)
    if key not in _JUDGED:
        some_worlds = () if claimed.signs == ANY_SIGN else worlds(where.integers)
        _JUDGED[key] = any(fails(claimed, world) for world in some_worlds)
    return _JUDGED[key]


def outcome(term, world):
    """Its entries, or the exception that says why it has none."""
    try:
        return flat(typed_oracle.value(term, world, {}))
    except (oracle.Undefined, oracle.Unsure) as error:
        return type(error)


def differ(first, second):
    def is_gap(a, b):
        with suppress(oracle.Unsure):
            return oracle.sign(oracle.minus(a, b)) != 0
        return False

    return len(first) != len(second) or any(map(is_gap, first, second))


def keeps_value(old, new, world):
    """Asserts that `new` has the value of `old`, if that has one. Returns whether it could tell."""
    before = outcome(old, world)
    if not isinstance(before, list):
        return False
    after = outcome(new, world)
    assert after is not oracle.Undefined, f"{old} has a value, and {new} has none"
    assert after is oracle.Unsure or not differ(before, after), f"{old} is not {new}"
    return after is not oracle.Unsure

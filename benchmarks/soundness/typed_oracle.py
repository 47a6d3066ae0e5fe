"""The value of a term of the typed language in a world. It shares no code with pacproofs.

A quantifier over infinitely many values is false if a sample shows it, true if the ranges of its
functions do, and otherwise `Unsure`.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from itertools import islice, product
from typing import Any

from benchmarks.soundness import matrices, oracle
from benchmarks.soundness.matrices import OPERATIONS_ON_ARRAYS, flat
from benchmarks.soundness.oracle import Undefined, Unsure, Value
from benchmarks.soundness.worlds import World, fractions

Scope = Mapping[Any, Any]
"""The values of bound variables by their names, and of terms that are held fixed."""

SAMPLES = fractions("1 0 2 -1 3 1/2 -2 4")
COMPARISONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
CONNECTIVES: dict[str, Callable[..., bool]] = {
    "true": lambda: True,
    "not": lambda p: not p,
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
    "whole": oracle.is_integer,
}


def value(term: Any, world: World, at: Scope) -> Any:
    op = term.op
    if term in at:
        return at[term]
    if op == "variable" and term.name in at:
        return at[term.name]
    if op == "variable":
        return _shaped(world.variable(term.name, term.sort), term.sort, world)
    if op in ("number", "decimal"):
        return oracle.value(term, {})
    if op in LAZY:
        return LAZY[op](term, world, at)
    return _operate(term, [value(arg, world, at) for arg in term.args], world)


def _operate(term: Any, args: list[Any], world: World) -> Any:
    op, sort = term.op, term.sort
    if op == "call":
        entries = world.entries(term.name, sort, [entry for arg in args for entry in flat(arg)])
        return _shaped(entries, sort, world)
    if op == "member":
        return Fraction(world.is_member(flat(args[0]), args[1], term.args[1].sort.kind))
    if op in COMPARISONS:
        return Fraction(_compare(args[0], COMPARISONS[op], args[1]))
    if op in CONNECTIVES:
        return Fraction(CONNECTIVES[op](*args))
    if op in ("zero", "identity", "basis"):
        return _constant_array(op, world.shape(sort), *args)
    if any(isinstance(arg, list) for arg in args):
        return OPERATIONS_ON_ARRAYS[op](*args)
    oracle.need(op != "oo")
    return oracle.OPERATIONS[op](*args)


def _shaped(entries: list[Value], sort: Any, world: World) -> Any:
    if sort.kind != "array":
        return entries[0]
    rows, columns = world.shape(sort)
    return [entries[row * columns : (row + 1) * columns] for row in range(rows)]


def _constant_array(op: str, shape: tuple[int, int], index: Any = None) -> Any:
    def is_one(row: int, column: int) -> bool:
        if op == "basis":
            return _compare(index, "==", Fraction(row + 1))
        return op == "identity" and row == column

    return [
        [Fraction(is_one(row, column)) for column in range(shape[1])] for row in range(shape[0])
    ]


def _compare(left: Any, relation: str, right: Any) -> bool:
    signs = [oracle.sign(gap) for gap in flat(matrices.subtract(left, right))]
    return max(signs, key=abs) in oracle.HOLDS[relation]


def holds(proposition: Any, world: World, at: Scope) -> bool:
    try:
        return value(proposition, world, at) == 1
    except Undefined:
        return False


def _piecewise(term: Any, world: World, at: Scope) -> Any:
    taken = 1 if oracle.sign(value(term.args[0], world, at)) > 0 else 2
    return value(term.args[taken], world, at)


def _has_value(term: Any, world: World, at: Scope) -> bool:
    try:
        value(term, world, at)
    except Undefined:
        return False
    return True


def _convergent(term: Any, world: World, at: Scope) -> Value:
    """Of what can be evaluated, only an extremum over nothing fails by no fault of its parts."""
    (binder,) = term.args
    if binder.op in ("Sup", "Inf"):
        return Fraction(bool(_domain(binder, world, at)))
    _has_value(binder, world, at)  # Unsure of a sum that may diverge
    return Fraction(1)


def _body(binder: Any, world: World, at: Scope) -> Callable[[Any], Any]:
    body, index = binder.args[:2]
    return lambda x: value(body, world, {**at, index.name: x})


def _total(terms: list[Any], sort: Any, world: World) -> Any:
    nothing = _constant_array("zero", world.shape(sort)) if sort.kind == "array" else Fraction(0)
    return reduce(matrices.add, terms, nothing)


def _end(end: Any, world: World, at: Scope) -> Any:
    if end.op == "neg" and end.args[0].op == "oo":
        return -math.inf
    return math.inf if end.op == "oo" else value(end, world, at)


def _over_range(binder: Any, world: World, at: Scope) -> Any:
    if not binder.opaque:
        return oracle.value(binder, {x.name: value(x, world, at) for x in _variables(binder)})
    low, high = [_end(end, world, at) for end in binder.args[2:]]
    if binder.op == "Integral":
        raise Unsure
    body = _body(binder, world, at)
    if binder.op == "Sum" and binder.sort.kind != "array":
        return oracle.sum_over_range(body, low, high)
    terms = [body(k) for k in oracle.indices(low, high)]
    if binder.op == "Product":
        return reduce(oracle.times, terms, Fraction(1))
    return _total(terms, binder.sort, world)


def _parts(term: Any) -> Iterator[Any]:
    yield term
    for arg in term.args:
        yield from _parts(arg)


def _variables(term: Any) -> list[Any]:
    return [part for part in _parts(term) if part.op == "variable" and part.name in term.free]


def _mean(binder: Any, world: World, at: Scope) -> Any:
    if binder.args[1].sort.kind != "element":
        raise Unsure
    law, body = value(binder.args[2], world, at), _body(binder, world, at)
    members = [x for x in world.things("element") if world.is_member([x], law, "distribution")]
    terms = [matrices.multiply(world.mass(x, law), body(x)) for x in members]
    return _total(terms, binder.sort, world)


def _conjuncts(proposition: Any) -> list[Any]:
    if proposition.op != "and":
        return [proposition]
    return [each for part in proposition.args for each in _conjuncts(part)]


def _candidates(binder: Any, world: World, at: Scope) -> list[Any] | None:
    """Finitely many values, among which are all that meet the guard; or None."""
    _, index, guard = binder.args
    if index.sort.kind != "real":
        return world.things("element") if index.sort.kind == "element" else None
    parts = _conjuncts(guard)
    for part in parts:
        if part.op == "member" and part.args[0] is index and part.args[1].sort.kind == "set":
            return world.numbers_in_sets()
    pairs = [part.args for part in parts if part.op in ("lt", "le")]
    pairs += [part.args[::-1] for part in parts if part.op in ("gt", "ge")]
    lows = [low for low, x in pairs if x is index and index.name not in low.free]
    highs = [high for x, high in pairs if x is index and index.name not in high.free]
    if not (lows and highs and any(p.op == "whole" and p.args[0] is index for p in parts)):
        return None
    try:
        low, high = [oracle.floor(value(ends[0], world, at)) for ends in (lows, highs)]
    except Undefined:
        return []
    return oracle.indices(low, high)


def _domain(binder: Any, world: World, at: Scope) -> list[Any]:
    _, index, guard = binder.args
    candidates = _candidates(binder, world, at)
    if candidates is None:
        raise Unsure
    return [x for x in candidates if holds(guard, world, {**at, index.name: x})]


def _over_domain(binder: Any, world: World, at: Scope) -> Any:
    terms = [_body(binder, world, at)(x) for x in _domain(binder, world, at)]
    if binder.op == "SumOver":
        return _total(terms, binder.sort, world)
    oracle.need(bool(terms))
    return oracle.OPERATIONS["max" if binder.op == "Sup" else "min"](*terms)


def _samples(sort: Any, world: World) -> list[Any]:
    if sort.kind not in ("real", "array"):
        return world.things(sort.kind)
    tuples = product(SAMPLES, repeat=math.prod(world.shape(sort)))
    return [_shaped(list(entries), sort, world) for entries in islice(tuples, len(SAMPLES))]


def _quantifier(binder: Any, world: World, at: Scope) -> Value:
    body, index, guard = binder.args
    decisive = binder.op == "Exists"  # what the body does at a value that settles the matter
    candidates = _candidates(binder, world, at)
    if index.name not in body.free | guard.free:
        candidates = [Fraction(0)]
    for x in _samples(index.sort, world) if candidates is None else candidates:
        inner = {**at, index.name: x}
        if holds(guard, world, inner) and holds(body, world, inner) == decisive:
            return Fraction(decisive)
    if candidates is None and (decisive or not _holds_on_ranges(body, index, world, at)):
        raise Unsure
    return Fraction(not decisive)


def _holds_on_ranges(body: Any, index: Any, world: World, at: Scope) -> bool:
    """Whether it holds at all values that its functions of the index have, and needs no more."""
    calls = list(dict.fromkeys(_calls_at(body, index)))
    if None in calls or len(calls) > 3:
        return False
    ranges = [world.range_of(each.name, each.sort) for each in calls]
    if None in ranges:
        return False
    choices = product(*map(set, ranges))
    return all(holds(body, world, {**at, **dict(zip(calls, xs, strict=True))}) for xs in choices)


def _calls_at(term: Any, index: Any) -> Iterator[Any]:
    """The calls f(index) whose values are numbers, and None for any other use of the index."""
    if term.op == "call" and term.args == (index,) and term.sort.kind != "array":
        yield term
    elif index.name in term.free and (term is index or term.op in LAZY):
        yield None
    elif index.name in term.free:
        for arg in term.args:
            yield from _calls_at(arg, index)


def _variate(binder: Any, world: World, at: Scope) -> tuple[Value, dict[Any, Any] | None]:
    """Its distribution, and its value at each member. None, if one of these has no value."""
    if binder.args[1].sort.kind != "element":
        raise Unsure
    law, body = value(binder.args[2], world, at), _body(binder, world, at)
    members = [x for x in world.things("element") if world.is_member([x], law, "distribution")]
    try:
        values = {x: tuple(flat(body(x))) for x in members}
    except Undefined:
        return law, None
    if not all(isinstance(entry, Fraction) for each in values.values() for entry in each):
        raise Unsure
    return law, values


def _variates(terms: list[tuple[Any, Scope]], world: World) -> list[Any] | None:
    try:
        found = [value(term, world, at) for term, at in terms]
    except Undefined:
        return None
    if not all(isinstance(each, tuple) for each in found):
        raise Unsure
    return None if any(values is None for _, values in found) else found


def _joint_law(variates: list[Any], world: World) -> Counter[Any]:
    (law, members), chances = variates[0], Counter[Any]()
    for x in members:
        chances[tuple(values[x] for _, values in variates)] += world.mass(x, law)
    return chances


def _independent(binder: Any, world: World, at: Scope) -> Value:
    body, index = binder.args[:2]
    found = _variates([(body, {**at, index.name: x}) for x in _domain(binder, world, at)], world)
    if not found or len({law for law, _ in found}) > 1:
        return Fraction(found == [])
    joint, margins = _joint_law(found, world), [_joint_law([each], world) for each in found]
    cells = product(*[each.items() for each in margins])
    return Fraction(
        all(joint[sum((x for x, _ in cell), ())] == math.prod(p for _, p in cell) for cell in cells)
    )


def _same_law(term: Any, world: World, at: Scope) -> Value:
    found = _variates([(each, at) for each in term.args], world)
    return Fraction(bool(found and _joint_law(found[:1], world) == _joint_law(found[1:], world)))


def _disintegrates(term: Any, world: World, at: Scope) -> Value:
    def mass(x: Value, law: Value) -> Any:
        return world.mass(x, law) if world.is_member([x], law, "distribution") else 0

    found = _variates([(term.args[0], at)], world)
    if not found:
        return Fraction(0)
    ((law, given),) = found
    return Fraction(
        all(
            mass(x, law) == sum(mass(w, law) * mass(x, each) for w, (each,) in given.items())
            for x in world.things("element")
        )
    )


LAZY: dict[str, Callable[[Any, World, Scope], Any]] = {
    **dict.fromkeys(("Sum", "Product", "Integral"), _over_range),
    **dict.fromkeys(("SumOver", "Sup", "Inf"), _over_domain),
    **dict.fromkeys(("ForAll", "Exists"), _quantifier),
    **{"Mean": _mean, "piecewise": _piecewise, "convergent": _convergent},
    **{"Variate": _variate, "Independent": _independent},
    **{"same_law": _same_law, "disintegrates": _disintegrates},
    "finite": lambda term, world, at: Fraction(_has_value(term.args[0], world, at)),
}
"""The operations that are not functions of the values of their arguments."""


def _is_integer(name: str, terms: list[Any], world: World, at: Scope) -> bool:
    named = [x for term in terms for x in _variables(term) if x.name == name]
    return all(oracle.is_integer(value(x, world, at)) for x in named[:1] if x.sort.kind == "real")


def in_context(goal: Any, world: World, at: Scope) -> bool:
    """Whether the goal's facts hold. Raises `Unsure`."""
    facts = goal.context.facts
    terms = [goal.term, *[term for term, _ in facts]]
    if not all(_is_integer(name, terms, world, at) for name in sorted(goal.context.integers)):
        return False
    try:
        return all(oracle.sign_bit(value(term, world, at)) & signs for term, signs in facts)
    except Undefined:
        return False


def fails(goal: Any, world: World, at: Scope) -> bool:
    """Whether a goal is false in the world. Raises `Unsure`."""
    try:
        if not in_context(goal, world, at):
            return False
        result = value(goal.term, world, at)
    except Undefined:
        return False
    return not goal.signs or not oracle.sign_bit(result) & goal.signs


def _is_true(relation: Any, world: World) -> bool:
    left, op, right = relation
    return _compare(value(left, world, {}), op, value(right, world, {}))


def is_allowed(claim: Any, world: World) -> bool | None:
    """Whether the hypotheses and the premises hold. None if none fails, but one is in doubt."""
    tests = [lambda x=x: _is_integer(x, claim.terms, world, {}) for x in sorted(claim.integers)]
    tests += [lambda each=each: _is_true(each, world) for each in claim.where]
    tests += [lambda each=each: holds(each, world, {}) for each in claim.premises]
    sure = True
    for test in tests:
        try:
            if not test():
                return False
        except Undefined:
            return False
        except Unsure:
            sure = False
    return sure or None


def conclusion(claim: Any, world: World) -> str:
    """One of: undefined, fails, holds, unsure."""
    try:
        truths = [_is_true(link, world) for link in claim.links]
    except Undefined:
        return "undefined"
    except Unsure:
        return "unsure"
    return "holds" if all(truths) else "fails"


def status(claim: Any, world: World) -> str:
    """As `conclusion`, or else outside."""
    allowed = is_allowed(claim, world)
    return conclusion(claim, world) if allowed else "unsure" if allowed is None else "outside"

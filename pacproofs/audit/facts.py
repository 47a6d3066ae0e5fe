"""Established steps as facts, and the instances of them that may bear on a claim."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from pacproofs.audit.opaque import arguments, defined, nested_atoms
from pacproofs.audit.sums import body_at, unrolled
from pacproofs.documents.occurrences import calls, is_integer, match, wholeness
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import ONE, Term, node, number, substitute, variable, with_args

ROUNDS = 4
"""How many times the opaque terms that instances bring in are matched in their turn."""
MOST = 200
"""How many instances are made by matching."""


@dataclass(frozen=True)
class Fact:
    """A claim that is true for all values of its variables at which `extra` holds as well."""

    source: str
    """The id of its step. Empty if it is true by what a quantity is."""
    claim: Claim
    extra: tuple[Relation, ...] = ()
    """Hypotheses that come from repairs. A step that needs the fact may inherit them."""
    values: tuple[tuple[str, Term], ...] = ()
    cited: bool = False
    sure: bool = False
    """Whether it is proved, with all that it needs."""


@dataclass(frozen=True)
class Implication:
    """An instance of a fact: wherever `conditions` and `extra` hold, so do `links`."""

    source: str
    links: tuple[Relation, ...]
    conditions: tuple[Relation, ...] = ()
    extra: tuple[Relation, ...] = ()
    cited: bool = False

    @property
    def terms(self) -> list[Term]:
        """The opaque terms that it speaks of."""
        return nested_atoms(self.links + self.conditions + self.extra)


def citations(facts: Sequence[Fact], goal: Claim) -> list[Implication]:
    """The instances that the author gave."""
    given = (_instance(fact, dict(fact.values), {}, goal, True) for fact in facts if fact.cited)
    return [instance for instance in given if instance]


def implications(facts: Sequence[Fact], goal: Claim, cited: list[Implication]) -> list[Implication]:
    """The cited instances, then those that match opaque terms, nearest first."""
    found: dict[tuple[object, ...], Implication] = {}

    def add(instance: Implication | None) -> None:
        if instance:
            found.setdefault((instance.links, instance.conditions, instance.extra), instance)

    targets = dict.fromkeys(nested_atoms(goal.links + goal.where))
    for instance in cited:
        add(instance)
        targets.update(dict.fromkeys(instance.terms))
    for instance in filter(None, [_last_term(total, goal) for total in targets]):
        add(instance)
        targets.update(dict.fromkeys(instance.terms))
    # A fact such as M(2x) <= 4M(x) leads from term to term without end. It is followed one step.
    remote: set[Term] = set()
    most, seen = len(found) + MOST, 0
    for _ in range(ROUNDS):
        if not seen < len(targets) <= MOST:
            break
        known, seen = [target for target in targets if target.op == "call"], len(targets)
        names = {target.name for target in known}
        for fact in facts:
            for values, aliases in islice(_fits(fact, known), max(most - len(found), 0)):
                fit = _instance(fact, values, aliases, goal, False)
                terms = fit.terms if fit else []
                further = [term for term in terms if term not in known and term.name in names]
                if fit and not (further and remote.intersection(terms).intersection(known)):
                    add(fit)
                    left, op = fit.links[0][:2]
                    if left.free or op != "==" or left not in known:  # or it unrolls a recurrence
                        remote.update(term for term in further if term not in targets)
                    targets.update(dict.fromkeys(terms))
    matched = list(found.values())
    for fact in facts:
        add(_instance(fact, dict(fact.values), {}, goal, False))
    idle = _dead_ends(matched, list(found.values()), goal)
    return [instance for instance in found.values() if instance not in idle]


def _dead_ends(
    matched: list[Implication], pool: list[Implication], goal: Claim
) -> set[Implication]:
    """The equations that only give a value to a term of which nothing else speaks.

    A recurrence matched forwards yields no end of them.
    """
    terms = {instance: instance.terms for instance in pool}
    mentions = Counter(chain(nested_atoms(goal.links + goal.where), *terms.values()))
    idle: set[Implication] = set()
    for instance in reversed(matched):
        (left, op, right), *others = instance.links
        named = op == "==" and left.op == "call" and left.free and left not in calls(right)
        if named and not others and not instance.cited and mentions[left] == 1:
            idle.add(instance)
            mentions.subtract(terms[instance])
    return idle


def _last_term(total: Term, goal: Claim) -> Implication | None:
    """A sum or product up to t + 1, as that up to t with one more term. Induction needs this."""
    if total.op not in ("Sum", "Product") or total not in nested_atoms(goal.links):
        return None
    body, index, low, high = total.args
    whole = is_integer(low, goal.integers) and is_integer(high, goal.integers)
    if not whole or high.op != "add" or high.args[1:] != (ONE,):
        return None
    parts = node(total.op, body, index, low, high.args[0]), body_at(total, high)
    link = Relation(total, "==", node("add" if total.op == "Sum" else "mul", *parts))
    return Implication("", (link,), (Relation(low, "<=", high),))


def free_parameters(fact: Fact, goal: Claim) -> list[str]:
    """The variables of a fact for which neither matching nor the goal supplies a value."""
    said = fact.claim.links
    bound = {name for term in nested_atoms(said + fact.claim.where) for name in term.free}
    bound.update(goal.variables, dict(fact.values))
    return sorted({name for link in said for name in link.free} - bound)


def congruence(first: Term, second: Term) -> Implication:
    """Equal arguments give equal values."""
    pairs = zip(first.args, second.args, strict=True)
    conditions = tuple(Relation(a, "==", b) for a, b in pairs if a is not b)
    return Implication("", (Relation(first, "==", second),), conditions)


def _instance(
    fact: Fact, values: dict[str, Term], aliases: Mapping[Term, Term], goal: Claim, cited: bool
) -> Implication | None:
    """None if the instance would speak of a variable that is nothing to the goal."""
    lemma = fact.claim
    names = Claim(lemma.links, lemma.where + fact.extra).variables
    values = {name: values.get(name, variable(name)) for name in names}
    if not set(goal.variables).issuperset(name for term in values.values() for name in term.free):
        return None
    renamed = {substitute(pattern, values): target for pattern, target in aliases.items()}

    def put(relations: tuple[Relation, ...]) -> tuple[Relation, ...]:
        instances = (relation.substitute(values) for relation in relations)
        return tuple(
            Relation(unrolled(_replace(left, renamed)), op, unrolled(_replace(right, renamed)))
            for left, op, right in instances
        )

    where, extra = put(lemma.where), put(fact.extra)
    # A relation with no value would silently take points out of the goal's range.
    put_in = [Relation(value, "==", value) for value in values.values()]
    with_values = defined([*values.values(), *arguments([*where, *extra, *put_in])])
    conditions = (*with_values, *wholeness(lemma, values, goal.integers), *where)
    return Implication(fact.source, put(lemma.links), conditions, extra, cited)


def _replace(term: Term, aliases: Mapping[Term, Term]) -> Term:
    if not aliases or not term.args:
        return term
    if term in aliases:
        return aliases[term]
    return with_args(term, tuple(_replace(arg, aliases) for arg in term.args))


def _fits(
    fact: Fact, targets: Sequence[Term]
) -> Iterator[tuple[dict[str, Term], dict[Term, Term]]]:
    """Values that make calls of the fact equal to targets, with those not equal as written."""
    patterns = [t for t in nested_atoms(fact.claim.links + fact.claim.where) if t.op == "call"]

    def extend(rest: Sequence[Term], values: dict[str, Term]) -> Iterator[dict[str, Term]]:
        if not rest:
            yield values
            return
        fits = [] if rest[0].free <= values.keys() else [match(rest[0], t, values) for t in targets]
        for fit in [fit for fit in fits if fit is not None] or [values]:
            yield from extend(rest[1:], fit)

    for pattern in patterns:
        for target in targets:
            values = match(pattern, target, dict(fact.values))
            aliases = {}
            if values is None:
                values, aliases = _solve(pattern, target, dict(fact.values)), {pattern: target}
            if values is not None:
                yield from ((fit, aliases) for fit in extend(patterns, values))


def _solve(pattern: Term, target: Term, values: dict[str, Term]) -> dict[str, Term] | None:
    """As `match` for two calls, but undoing n + 1, n - 1, 2*x and x/2 in an argument."""
    if (pattern.name, len(pattern.args)) != (target.name, len(target.args)):
        return None
    for part, value in zip(pattern.args, target.args, strict=True):
        fit = match(part, value, values)
        if fit is None and len(part.args) == 2 and part.op in ("add", "sub", "mul", "div"):
            inner, constant = part.args
            if part.op in ("add", "mul") and inner.op == "number":
                inner, constant = constant, inner
            if constant.op == "number" and constant.value != 0:
                fit = match(inner, _undo(part.op, value, constant), values)
        if fit is None:
            return None
        values = fit
    return values


def _undo(op: str, value: Term, constant: Term) -> Term:
    if value.op == "number" and op in ("add", "sub"):
        shifted = value.value + (constant.value if op == "sub" else -constant.value)
        return number(shifted) if shifted >= 0 else -number(-shifted)
    inverses = {"add": value - constant, "sub": value + constant, "mul": value / constant}
    return inverses.get(op, value * constant)

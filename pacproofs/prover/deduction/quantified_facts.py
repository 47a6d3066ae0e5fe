"""A quantified fact as a pattern, and its instances."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pacproofs.kernel.algebra import CACHE_SIZE, exponent, subtract
from pacproofs.kernel.binders import body_at, guard_at, is_improper
from pacproofs.kernel.contexts import Context, context
from pacproofs.kernel.propositions import TRUE, conjunction, conjuncts, facts_of
from pacproofs.kernel.signs import NONNEGATIVE, Fact
from pacproofs.kernel.sorts import DISTRIBUTION
from pacproofs.kernel.terms import Term, node, substitute, variable
from pacproofs.prover.deduction.atoms import all_parts, subject, unknowns
from pacproofs.prover.deduction.patterns_of_facts import APPLICATIONS, Values

FALSEHOOD = node("not", TRUE)


class Statement(NamedTuple):
    term: Term
    """As it was written."""
    variables: tuple[Term, ...]
    """With names that nothing else has."""
    written: tuple[str, ...]
    """The author's names for them."""
    guard: Term
    body: Term
    triggers: tuple[Term, ...]
    """The simplified parts that hold variables, and are to be matched. Applications come first."""
    fixed: frozenset[Term]
    """The unknowns and arrays of its body that are the same in all instances."""

    @property
    def names(self) -> frozenset[str]:
        return frozenset(each.name for each in self.variables)

    @property
    def is_denial(self) -> bool:
        """Whether it says that nothing meets its guard."""
        return self.body is FALSEHOOD


class Specialisation(NamedTuple):
    statement: Term
    values: tuple[Term, ...]
    body: Term
    guards: tuple[Fact, ...]
    """Simplified, as the facts are. Those that are evident are left out."""
    facts: tuple[Fact, ...]

    @property
    def is_arithmetic(self) -> bool:
        """Then it rules out no sample, but it may save a long proof."""
        return is_arithmetic(self.statement)

    @property
    def equates_arrays(self) -> bool:
        """Then it is for rewriting. As a fact about inner products it would only be in the way."""
        return self.body.op == "eq" and self.body.args[0].sort.is_array


@lru_cache(CACHE_SIZE)
def is_arithmetic(statement: Term) -> bool:
    """Whether its body speaks of numbers alone, and of no unknown but those that it binds."""
    body = statement
    while body.op == "ForAll":
        body = body.args[0]
    is_plain = all(each.op != "call" and each.sort.is_scalar for each in all_parts(body))
    return is_plain and body.free.isdisjoint(statement.free)


@lru_cache(CACHE_SIZE)
def as_statement(term: Term) -> Statement:
    variables: list[Term] = []
    written, guards, body = [], [], term
    while body.op == "ForAll":
        index = body.args[1]
        variables.append(variable(f"?{len(variables)}", index.sort))
        written.append(index.name)
        guards.append(guard_at(body, variables[-1]))
        body = body_at(body, variables[-1])
    guard, names = conjunction(guards), {each.name for each in variables}
    parts = [part for part in all_parts(node("and", body, guard)) if part.free & names]
    functions = [
        part
        for side in _sides([*conjuncts(body), *conjuncts(guard)])
        for part in _beyond_arithmetic(context().simplify(side))
        if part.free & names and part.op not in APPLICATIONS
    ]
    applied = [context().simplify(part) for part in parts if part.op in APPLICATIONS]
    triggers = tuple(dict.fromkeys([*applied, *functions]))
    said = [x for each in conjuncts(body) for x in unknowns(context().simplify(each))]
    said += [x for x in all_parts(body) if x.sort.is_array and x.op in ("variable", "call")]
    fixed = frozenset(each for each in said if not each.free & names)
    return Statement(term, tuple(variables), tuple(written), guard, body, triggers, fixed)


def _beyond_arithmetic(term: Term) -> list[Term]:
    """Its largest parts that are no sums, products, whole powers or variables."""
    base, degree = exponent(term)
    if term.op in ("add", "mul") or (base is not term and degree.q == 1):
        return [part for arg in term.args for part in _beyond_arithmetic(arg)]
    return [term] if term.args else []


def _sides(propositions: Iterable[Term]) -> list[Term]:
    return [
        side
        for each in propositions
        if each.op in ("lt", "le", "gt", "ge", "eq", "ne")
        for side in each.args
    ]


def _open_facts(where: Context, proposition: Term) -> tuple[Fact, ...]:
    facts = [Fact(where.simplify(term), signs) for term, signs in facts_of(proposition)]
    return tuple(fact for fact in facts if not where.shows(*fact))


def implied_bounds(where: Context, proposition: Term) -> list[Fact]:
    """What has one of a few numbers for its value lies between the least and the greatest."""
    found = []
    for part in (each for each in conjuncts(proposition) if each.op == "or"):
        if all(each.op == "eq" and each.args[0].sort.is_scalar for each in part.args):
            lefts, values = (
                {where.simplify(each.args[side]) for each in part.args} for side in (0, 1)
            )
            if len(lefts) == 1 and all(each.op == "number" for each in values):
                (x,), ordered = lefts, sorted(values, key=lambda each: each.value)
                found += [subtract(x, ordered[0]), subtract(ordered[-1], x)]
    return [Fact(each, NONNEGATIVE) for each in found if not where.shows(each, NONNEGATIVE)]


def _is_no_outcome(guard: Fact) -> bool:
    """Outcomes are always variables. The value of a function is an element of some other kind."""
    said = subject(guard)
    return said.op == "member" and said.args[1].sort == DISTRIBUTION and said.args[0].op == "call"


def instance(where: Context, statement: Statement, values: Values) -> Specialisation | None:
    """None if its guard is evidently false, or if it evidently says nothing new."""
    guards = _open_facts(where, substitute(statement.guard, values))
    if any(not where.sign(term) & signs for term, signs in guards):
        return None
    if any(map(_is_no_outcome, guards)):
        return None
    body = substitute(statement.body, values)
    facts = (*_open_facts(where, body), *implied_bounds(where, body))
    chosen = tuple(values[each.name] for each in statement.variables)
    # Even an evident bound on a series says that the series converges.
    is_news = facts or any(part.opaque and is_improper(part) for part in all_parts(body))
    return Specialisation(statement.term, chosen, body, guards, facts) if is_news else None

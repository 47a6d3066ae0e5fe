"""What a goal is about: its opaque atoms, the facts that bear on it, and its slope in an atom."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import lru_cache

from pacproofs.kernel.algebra import CACHE_SIZE, affine
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.operations import BINDERS, OPERATIONS
from pacproofs.kernel.propositions import conjuncts
from pacproofs.kernel.signs import POSITIVE, Fact
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import Term, fresh, node, replace_everywhere, substitute, subterms

MEASURES = ("Sum", "SumOver", "Mean", "Integral")
MOST_FACTS = 12


@lru_cache(CACHE_SIZE)
def atoms(term: Term) -> tuple[Term, ...]:
    """The outermost parts that arithmetic takes for unknowns, other than variables."""
    if term.op in BINDERS or OPERATIONS[term.op].opaque:
        return (term,)
    return tuple(dict.fromkeys(atom for arg in term.args for atom in atoms(arg)))


@lru_cache(CACHE_SIZE)
def calls(term: Term) -> tuple[Term, ...]:
    """The values of functions and the coordinates in it, at any depth."""
    parts = subterms(term, under_binders=True)
    return tuple(part for part in parts if part.op in ("call", "basis") and part.args)


@lru_cache(CACHE_SIZE)
def symbols(term: Term) -> frozenset[str]:
    """The names of its functions, unknown constants and variables."""
    parts = subterms(term, under_binders=True)
    named = [part for part in parts if part.op == "call" and part.sort.kind != "distribution"]
    return term.free.union(part.name for part in named)


def nearby_facts(of: Goal) -> list[Fact]:
    """The opaque facts that share a symbol with the goal, and then with one of those.

    Propositions are left out. Among equals the latest come first.
    """
    facts = [fact for fact in reversed(of.context.facts) if fact.term.opaque]
    facts = [fact for fact in facts if affine(fact.term)[1].sort != PROPOSITION]
    near = [fact for fact in facts if not symbols(fact.term).isdisjoint(symbols(of.term))]
    reached = frozenset().union(*[symbols(fact.term) for fact in near])
    further = [fact for fact in facts if not symbols(fact.term).isdisjoint(reached)]
    return list(dict.fromkeys([*near, *further]))[:MOST_FACTS]


def true_propositions(where: Context, op: str) -> list[Term]:
    """Those of one kind that are facts."""
    subjects = dict.fromkeys(affine(fact.term)[1] for fact in where.facts)
    return [each for each in subjects if each.op == op and where.shows(each, POSITIVE)]


def nearby_terms(of: Goal) -> list[Term]:
    return [of.term, *[fact.term for fact in nearby_facts(of)]]


def binders(terms: Iterable[Term], kinds: Collection[str]) -> list[Term]:
    """The binders of these kinds that have values wherever the terms do."""
    return [part for part in subterms(*terms) if part.op in kinds]


def inner_binders(binder: Term, kinds: Collection[str]) -> list[Term]:
    """Those in its body that depend on no index."""
    parts = subterms(binder.args[0], under_binders=True)
    return [part for part in parts if part.op in kinds and part.free <= binder.free]


def sum_over(body: Term, index: Term, guard: Term) -> Term:
    """Between two ends, if the guard gives a range of integers."""
    parts = conjuncts(guard)
    pairs = [part.args for part in parts if part.op == "le"]
    pairs += [part.args[::-1] for part in parts if part.op == "ge"]
    lows = [low for low, high in pairs if high is index]
    highs = [high for low, high in pairs if low is index]
    is_whole = any(part.op == "whole" and part.args[0] is index for part in parts)
    if is_whole and len(parts) == 3 and len(lows) == len(highs) == 1:
        return node("Sum", body, index, *lows, *highs)
    return node("SumOver", body, index, guard)


def slope(where: Context, term: Term, atom: Term) -> Term:
    """The derivative in one atom, with the others held fixed. It is refused at a kink."""
    names: dict[Term, Term] = {}
    for each in dict.fromkeys((atom, *atoms(term))):
        names[each] = fresh("m", term.free.union(*[name.free for name in names.values()]))
    rate = derivative(replace_everywhere(term, names), names[atom].name)
    return where.simplify(substitute(rate, {name.name: each for each, name in names.items()}))

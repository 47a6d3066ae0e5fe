"""A claim from elsewhere, such as a certificate, in terms that plain notation can say.

The kernel has more forms than the notation, and tells apart things that have one name. Printed as
they are, those would read as another claim, or as none.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import starmap

from pacproofs.kernel.binders import with_index
from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.operations import BINDERS, RANGE_BINDERS
from pacproofs.kernel.propositions import (
    TRUE,
    as_proposition,
    as_relation,
    conjunction,
    conjuncts,
    for_all,
)
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import Term, call, fresh, subterms, variable, with_args
from pacproofs.notation.concepts import CHANCE, IS_OUTCOME, OUTCOME, OUTCOMES
from pacproofs.notation.declarations import (
    declaration_of,
    declarations_of,
    dimensions_of,
    member_sorts,
    written,
)
from pacproofs.notation.errors import NotationError
from pacproofs.notation.names import NOT_ENDS, TYPED_WORDS, is_reserved
from pacproofs.notation.printing.notions import index_name, presentable
from pacproofs.notation.probability import is_sigma_algebra

_INTERNAL = ("psi", "finite")


def in_notation(claim: Claim, point: Point) -> tuple[Claim, Point]:
    """The claim and the point, with a name of its own for each thing, which reads as that thing.

    Its parts, printed plainly, read back as the same claim, given `declarations(claim)`. Raises
    `NotationError` if they hold a form that the notation lacks.
    """
    if not claim.links:
        raise NotationError("it claims nothing")
    claim = replace(
        claim,
        where=tuple(each._replace(left=_with_outcome_last(each.left)) for each in claim.where),
        premises=tuple(map(_with_outcome_last, claim.premises)),
    )
    terms = [*claim.terms, *point.values()]
    parts = list(subterms(*terms, under_binders=True))
    _check_written(terms)
    for part in parts:
        _check_written(_operands(part))
    member_sorts(parts)
    hides_outcome = _outcome_is_understood(claim)
    if not hides_outcome and any(part.op == "Variate" for part in parts):
        raise NotationError("it names an outcome beside independence or conditioning")
    names = _Names(parts, claim.integers, set(point), hides_outcome)
    links, where = (
        tuple(Relation(names.image(left), op, names.image(right)) for left, op, right in relations)
        for relations in (claim.links, claim.where)
    )
    premises = tuple(map(names.image, claim.premises))
    if hides_outcome:
        where = tuple(each for each in where if each != as_relation(IS_OUTCOME))
        premises = tuple(each for each in premises if each is not IS_OUTCOME)
    integers = frozenset(names.image(variable(name)).name for name in claim.integers)
    values = {names.image(variable(name)).name: names.image(point[name]) for name in point}
    return Claim(links, where, integers, premises), values


def declarations(claim: Claim) -> list[str]:
    """Such as `u in R^d` and `X random`, for a claim that `in_notation` gave."""
    declared = declarations_of(claim.terms)
    sizes = dimensions_of(claim.terms).difference(*[each.dimensions for each in declared.values()])
    return [*starmap(written, declared.items()), *(f"{size} dimension" for size in sorted(sizes))]


def _operands(term: Term) -> list[Term]:
    """The arguments that have to be numbers: all but the infinite ends of a range."""
    if term.op in RANGE_BINDERS:
        return [term.args[0], *(end for end in term.args[2:] if not infinite(end))]
    return [] if infinite(term) else list(term.args)


def _check_written(terms: list[Term]) -> None:
    for term in terms:
        if infinite(term):
            raise NotationError("it uses infinity as a number")
        if term.op in _INTERNAL:
            raise NotationError(f"it uses `{term.op}`, which is not part of the notation")
        for size in filter(None, term.sort[1:]):
            if not size.isdigit() and (not size[0].isalpha() or is_reserved(size)):
                raise NotationError(f"it uses `{size}` as a dimension, which reads otherwise")


def _with_outcome_last(proposition: Term) -> Term:
    """A statement for all values of some variables and of the outcome, as one that holds surely."""
    indices, body, guard = [], proposition, TRUE
    while body.op == "ForAll" and guard is TRUE:
        body, index, guard = body.args
        indices.append(index)
    given = conjuncts(guard)
    if OUTCOME not in indices or IS_OUTCOME not in given or len(set(indices)) < len(indices):
        return proposition
    fixed = [each for each in given if OUTCOME.name not in each.free]
    random = [each for each in given if each not in fixed and each is not IS_OUTCOME]
    sure = for_all([OUTCOME], IS_OUTCOME, for_all([], conjunction(random), body))
    return for_all([each for each in indices if each is not OUTCOME], conjunction(fixed), sure)


def _outcome_is_understood(claim: Claim) -> bool:
    """Whether X can stand for X(omega). A hypothesis about X is then about every outcome."""
    given = [*map(as_proposition, claim.where), *claim.premises]
    if any(OUTCOME.name in each.free for each in given if each is not IS_OUTCOME):
        return False
    if any(OUTCOME.name in link.free for link in claim.links) and IS_OUTCOME not in given:
        return False
    parts = list(subterms(*map(_presented, claim.terms), under_binders=True))
    calls = [part for part in parts if part.op == "call"]
    random = {each.name for each in calls if OUTCOME in each.args}
    if any(each.name in random and not declaration_of(each).random for each in calls):
        return False
    return all(_hides_outcome(part) for part in parts if OUTCOME in part.args)


def _hides_outcome(term: Term) -> bool:
    if term.op == "call":
        return OUTCOME not in term.args[:-1]
    if term.op == "ForAll":
        return term.args[2] is IS_OUTCOME
    if term.op in ("Mean", "Variate"):
        return term.args[2] is CHANCE or is_sigma_algebra(term.args[2])
    return term is IS_OUTCOME


def _presented(term: Term) -> Term:
    """With the indices that the printers would choose."""
    if term.op in BINDERS:
        term = presentable(term)
    return with_args(term, tuple(map(_presented, term.args))) if term.opaque and term.args else term


class _Names:
    """Gives each variable and function a name. One that reads otherwise gets an underscore."""

    def __init__(
        self,
        parts: list[Term],
        integers: frozenset[str],
        others: Iterable[str],
        hides_outcome: bool,
    ) -> None:
        self._typed = any(part.opaque for part in parts)
        self._dimensions = dimensions_of(parts)
        self._taken = {part.name for part in parts} | {*integers, *others, *self._dimensions}
        self._integers = integers
        self._given: dict[object, str] = {}
        self._images = {CHANCE: CHANCE} | {each: each for each in OUTCOMES if hides_outcome}

    def image(self, term: Term) -> Term:
        if term not in self._images:
            self._images[term] = self._renamed(term)
        return self._images[term]

    def _renamed(self, term: Term) -> Term:
        if term.op == "variable":
            return variable(self._name(term, term), term.sort)
        if term.op in BINDERS and self._typed:
            term = self._with_customary_index(term)
            self.image(term.args[1])  # before anything in the body takes that name
        args = tuple(map(self.image, term.args))
        if term.op == "call":
            use = declaration_of(with_args(term, args))
            key = (term.name, use, *(arg.sort.widest for arg in args))
            return call(self._name(term, key), *args, sort=term.sort)
        return with_args(term, args) if args else term

    def _with_customary_index(self, binder: Term) -> Term:
        """It must not be taken for a function, an integer, or a variable of another sort."""
        binder = presentable(binder)
        index = binder.args[1]
        is_own = self._given.get(index) == index.name or not self._reads_otherwise(index.name)
        if index in OUTCOMES and self._images.get(index) is index:
            return binder
        if is_own and index is not OUTCOME and index.name not in self._integers:
            return binder
        taken = self._taken.union(self._given.values(), *[each.free for each in binder.args])
        name = index_name(binder, {*taken, *TYPED_WORDS})
        return with_index(binder, variable(name, index.sort))

    def _name(self, term: Term, key: object) -> str:
        if key not in self._given:
            name = "omega" if term is OUTCOME else re.sub(r"[^A-Za-z0-9_]+", "_", term.name)
            name = name if name.isidentifier() else f"x{name}"
            is_anothers = name != term.name and name in self._taken
            if is_anothers or self._reads_otherwise(name):
                name = fresh(f"{name}_", frozenset(self._taken)).name
            self._given[key] = name
            self._taken.add(name)
        return self._given[key]

    def _reads_otherwise(self, name: str) -> bool:
        if is_reserved(name) or name in NOT_ENDS or (self._typed and name in TYPED_WORDS):
            return True
        return name in self._dimensions or name in self._given.values()

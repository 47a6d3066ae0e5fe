"""From a relation and the facts in force to a claim, with all that keeps it from a false alarm."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pacproofs.documents.model import Reading
from pacproofs.documents.occurrences import calls, match, sides
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import (
    ONE,
    TWO,
    E,
    Term,
    number,
    substitute,
    subterms,
    variable,
    with_args,
)
from pacproofs.notation.errors import NotationError
from pacproofs.notation.plain import logarithm
from pacproofs.notation.printing import latex
from pacproofs.tex.conditions import Condition, Definition, scalar_names
from pacproofs.tex.context import Fact, Origin
from pacproofs.tex.quantities import Quantities
from pacproofs.tex.sides import LOG_BASE, Names

MAX_SIZE = 20_000
"""Of a term, once its definitions are substituted."""
COUNT_LETTERS = frozenset("ijklmndtsrKLMNDTHSAB") | {"ell", "tau"}


@dataclass(frozen=True)
class Setting:
    facts: Sequence[Fact]
    log_base: Term | None
    quantities: Quantities
    names: Names

    def about(self, terms: Iterable[Term]) -> Setting:
        """Without the facts that nothing links to these terms, however indirectly."""
        reached = set().union(*map(self.quantities.mentions, terms))
        while True:
            near = [fact for fact in self.facts if not reached.isdisjoint(fact.condition.mentions)]
            wider = reached.union(*(fact.condition.mentions for fact in near))
            if len(wider) == len(reached):
                return replace(self, facts=near)
            reached = wider

    @cached_property
    def integers(self) -> frozenset[str]:
        return frozenset().union(*(f.condition.integers for f in self.facts if f.certain))

    @cached_property
    def _definitions(self) -> dict[str, tuple[Definition, Fact]]:
        """Those that are substituted. That of an integer stays an equation, to keep it one."""
        found = {
            fact.condition.definition.head.name: (fact.condition.definition, fact)
            for fact in sorted(self.facts, key=lambda fact: fact.origin is Origin.COMMENT)
            if fact.certain and fact.condition.definition
        }
        return {name: pair for name, pair in found.items() if name not in self.integers}

    @property
    def defined(self) -> set[str]:
        return set(self._definitions)

    @cached_property
    def _hypotheses(self) -> list[tuple[Relation, Fact]]:
        found = []
        for fact in self.facts:
            relations = list(fact.condition.relations)
            definition = fact.condition.definition
            if (
                definition
                and definition.head.op == "variable"
                and (not fact.certain or definition.head.name in self.integers)
            ):
                relations.append(Relation(definition.head, "==", definition.body))
            found += [(self.expand(relation), fact) for relation in relations]
            for relation in fact.condition.perhaps:
                unsure = replace(fact, condition=Condition(latex(relation)), certain=False)
                found.append((self.expand(relation), unsure))
        return found

    def expand(self, relation: Relation, used: list[Fact] | None = None) -> Relation:
        left, right = (self.expand_term(side, used) for side in (relation.left, relation.right))
        return Relation(left, relation.op, right)

    def expand_term(self, term: Term, used: list[Fact] | None = None) -> Term:
        """With the definitions substituted. `used` collects them."""
        if not self._definitions:
            return term
        return self._substituted(term, (), [] if used is None else used)

    def _substituted(self, term: Term, active: tuple[str, ...], used: list[Fact]) -> Term:
        values = {}
        for name in sorted(term.free & self._definitions.keys()):
            definition, fact = self._definitions[name]
            if definition.head.op == "variable" and name not in active:
                values[name] = self._substituted(definition.body, (*active, name), used)
                used.append(fact)
        result = self._applied(substitute(term, values) if values else term, active, used)
        if result.size > MAX_SIZE or len(active) > 50:
            raise NotationError("this formula is too large once its definitions are substituted")
        return result

    def _applied(self, term: Term, active: tuple[str, ...], used: list[Fact]) -> Term:
        if self._definitions.keys().isdisjoint(call.name for call in calls(term)):
            return term
        arguments = tuple(self._applied(argument, active, used) for argument in term.args)
        definition, fact = self._definitions.get(term.name, (None, None))
        if not (definition and fact) or term.name in active or term.op != definition.head.op:
            return with_args(term, arguments)
        if len(arguments) != len(definition.head.args):
            return with_args(term, arguments)
        used.append(fact)
        parameters = [parameter.name for parameter in definition.head.args]
        body = self._substituted(definition.body, (*active, term.name, *parameters), used)
        return substitute(body, dict(zip(parameters, arguments, strict=True)))

    def claim(self, links: Iterable[Relation], *, certain: bool = True) -> tuple[Claim, list[Fact]]:
        """The claim under the facts that bear on it, and those facts. Logs have no base yet."""
        used: list[Fact] = []
        expanded = tuple(self.expand(link, used) for link in links)
        stated = [(r, f) for r, f in self._hypotheses if f.certain or not certain]
        particular = [(r, f) for r, f in stated if not f.condition.universal]
        if len(particular) < len(stated):
            targets = calls(*sides([*expanded, *(relation for relation, _ in particular)]))
            particular += [
                (each, f)
                for r, f in stated
                for each in _instances(r, f.condition.universal, targets)
            ]
        pending = [(relation, fact, _unknowns(relation)) for relation, fact in particular]
        reached = set().union(*map(_unknowns, expanded), *(link.free for link in expanded))
        while not reached.issuperset(
            wider := set().union(*(u for _, _, u in pending if u & reached))
        ):
            reached |= wider
        chosen = [(relation, fact) for relation, fact, unknowns in pending if unknowns & reached]
        where = tuple(dict.fromkeys(relation for relation, _ in chosen))
        names = frozenset().union(*(relation.free for relation in expanded + where))
        integers = (
            self.integers
            if certain
            else frozenset().union(*(f.condition.integers for f in self.facts))
        )
        used += [fact for _, fact in chosen]
        used += [fact for fact in self.facts if fact.condition.integers & integers & names]
        return Claim(expanded, where, (integers | _ends_of_sums(expanded)) & names), list(
            dict.fromkeys(used)
        )

    def based(self, claim: Claim, base: Term | None = None) -> Claim:
        """With a base for each bare log."""
        links, where = (self.based_relations(part, base) for part in (claim.links, claim.where))
        return Claim(links, where, claim.integers)

    def based_relations(
        self, relations: Iterable[Relation], base: Term | None = None
    ) -> tuple[Relation, ...]:
        chosen = base or self.log_base or E
        return tuple(
            Relation(with_base(a, chosen), op, with_base(b, chosen)) for a, op, b in relations
        )

    def has_undeclared_log(self, claim: Claim) -> bool:
        return self.log_base is None and LOG_BASE.name in claim.variables

    def undeclared(self, link: Relation, used: Iterable[Fact]) -> frozenset[str]:
        """The variables, of the step and of its prose conditions, with no range in a comment."""
        comments = replace(self, facts=[f for f in self.facts if f.origin is Origin.COMMENT])
        declared = set().union(*(fact.condition.reals for fact in comments.facts))
        for fact in (fact for fact in comments.facts if not fact.condition.universal):
            for relation in fact.condition.relations:
                declared |= scalar_names(relation.left, relation.right)
        terms = [link.left, link.right]
        for fact in used:
            if fact.origin is not Origin.COMMENT:
                terms += sides(fact.condition.relations)
                definition = fact.condition.definition
                terms += (
                    [definition.body] if definition and definition.head.op == "variable" else []
                )
        terms = [comments.expand_term(term) for term in terms]
        # The argument of an opaque quantity can have no value, too.
        terms += [part for call in calls(*terms) for part in call.args if part.op != "variable"]
        return frozenset(scalar_names(*terms) - declared)

    def readings(self, link: Relation, claim: Claim) -> Iterator[Reading]:
        """What else the author may mean. Each reading adds to those before it."""
        is_sure = all(fact.certain and not fact.condition.perhaps for fact in self.facts)
        wary, used = (claim, []) if is_sure else self.claim([link], certain=False)
        if wary != claim:
            texts = dict.fromkeys(fact.condition.text for fact in used if not fact.certain)
            yield Reading(self.based(wary), f"% pacproofs: assume {', '.join(texts)}")
        if counts := self._counts(wary):
            wary = replace(wary, integers=wary.integers | counts)
            names = ", ".join(self.spelled(name) for name in sorted(counts))
            yield Reading(self.based(wary), f"% pacproofs: integer {names}")
        if self.has_undeclared_log(wary):
            for base in (TWO, number(10)):
                yield Reading(self.based(wary, base), f"% pacproofs: log base {base.value}")

    def spelled(self, name: str) -> str:
        symbol = self.quantities.spellings.get(name)
        return symbol.text if symbol else name

    def _counts(self, claim: Claim) -> frozenset[str]:
        """The real variables that, by their letter or by their place, may be counts."""
        terms = sides(claim.links + claim.where)
        names = {name for name in scalar_names(*terms) if name.split("_")[0] in COUNT_LETTERS}
        for term in subterms(*terms, under_binders=True):
            if term.op in ("binomial", "factorial"):
                names |= scalar_names(*term.args)
            elif term.op in RANGE_BINDERS[:2]:
                names |= scalar_names(*term.args[2:])
        for left, op, right in claim.where:
            small, large = (left, right) if op[0] == "<" else (right, left)
            if op[0] in "<>" and small.op == "variable" and _is_at_most_one(large):
                names.discard(small.name)
            if op[0] in "<>" and large.op == "variable" and small.op == "neg" and not small.free:
                names.discard(large.name)
        reals = set().union(*(fact.condition.reals for fact in self.facts))
        return frozenset(names & set(claim.variables) - reals - claim.integers)


def _instances(
    relation: Relation, universal: frozenset[str], targets: list[Term]
) -> Iterator[Relation]:
    """A relation that holds for all values of some names, at the values that the targets have."""
    for pattern in calls(relation.left, relation.right) if universal else ():
        fixed = {name: variable(name) for name in relation.free - universal}
        for values in (match(pattern, target, fixed) for target in targets):
            if values is not None and values.keys() >= relation.free:
                yield relation.substitute(values)


def _ends_of_sums(links: Iterable[Relation]) -> set[str]:
    """The n of a sum up to n or n - 1, which can only be an integer."""
    sums = (term for term in subterms(*sides(links)) if term.op in ("Sum", "Product"))
    ends = [end for term in sums for end in term.args[2:]]
    ends += [end.args[0] for end in ends if end.op in ("add", "sub") and end.args[1:] == (ONE,)]
    return {end.name for end in ends if end.op == "variable"}


def _is_at_most_one(term: Term) -> bool:
    if term.op == "div" and not term.free:
        top, bottom = term.args
        return top.op == "number" and (top.value <= bottom.value or top.value == 1)
    return term.op in ("number", "decimal") and term.value <= 1


@lru_cache(maxsize=1024)
def _unknowns(relation: Relation) -> set[Term | str]:
    """The variables and the opaque quantities."""
    return {*scalar_names(relation.left, relation.right), *calls(relation.left, relation.right)}


def with_base(term: Term, base: Term) -> Term:
    if LOG_BASE.name not in term.free:
        return term
    if term.op == "div" and term.args[1].args == (LOG_BASE,):
        return logarithm(with_base(term.args[0].args[0], base), base)
    return with_args(term, tuple(with_base(argument, base) for argument in term.args))

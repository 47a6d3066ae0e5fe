"""The conditions that a step is checked against, chosen by the names that they share with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Condition, Guess, Origin, Place, Surroundings
from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.propositions import TRUE, conjunction, conjuncts
from pacproofs.kernel.sorts import Sort
from pacproofs.kernel.terms import Refused, Term, node, subterms, variable, with_args
from pacproofs.manuscript.context.completeness import is_self_contained, maybe_standard
from pacproofs.manuscript.context.earlier_lines import is_summed_up
from pacproofs.manuscript.context.facts import Assertion, TextFact, guesses_of
from pacproofs.manuscript.context.premises import ContextPremise
from pacproofs.manuscript.context.ranges import is_count, signs_needed, usual_range
from pacproofs.manuscript.context.respelling import respelled, spellings
from pacproofs.manuscript.context.timeline import ROUNDS
from pacproofs.manuscript.names import fixes_a_random_value, name_of, names_of, shape_of
from pacproofs.manuscript.prose.descriptions import Member, Trait
from pacproofs.notation.concepts import CHANCE, OUTCOME, surely
from pacproofs.notation.inspection import is_number
from pacproofs.notation.latex import Link, Side
from pacproofs.notation.printing.lettering import lettered

MOST_FACTS = 20
MOST_CITED = 8
MOST_CONDITIONS = 44

_RESPELLED = Guess("its letters are of the sorts that they have here", "")

_INDEX = variable("i0_")

Signature = tuple[str, Sort, tuple[Sort, ...]]


@lru_cache(CACHE_SIZE)
def _symbols(term: Term) -> dict[str, Term]:
    """An occurrence of each of its free variables and functions."""
    parts = subterms(term, under_binders=True)
    found = {p.name: p for p in parts if p.op == "call" or p.name in term.free}
    return {name: part for name, part in found.items() if part not in (OUTCOME, CHANCE)}


def _laws(*terms: Term) -> set[str]:
    """The letter of a law is that of its density too."""
    parts = subterms(*terms, under_binders=True)
    return {part.args[0].name for part in parts if part.name == "as_distribution"}


def _as_cited(premise: ContextPremise) -> ContextPremise:
    return premise._replace(condition=replace(premise.condition, cited=True))


def with_surroundings(user: Assertion, premises: Sequence[ContextPremise]) -> Step:
    """`premises` are earlier steps, the nearest first."""
    return _Selection(user, premises).step()


class _Selection:
    def __init__(self, user: Assertion, premises: Sequence[ContextPremise]) -> None:
        assert user.link and user.proposition
        self._user, self._link, self._moment = user, user.link, user.moment
        self._proposition = user.proposition
        self._symbols = dict(_symbols(user.proposition))
        self._spellings = spellings(user.proposition)
        premises = [each for each in map(self._respelled_premise, premises) if each]
        premises = [
            _as_cited(each) if is_summed_up(each.source, user) else each for each in premises
        ]
        self._premises = [each for each in premises if self._fits(each.condition.proposition)]
        self._cited = list(map(self._respelled_fact, user.cited_facts[:MOST_CITED]))
        self._facts = self._nearest_facts()
        self._integers = self._link.integers | self._known_integers()
        self._granted = {TRUE, *(node("whole", variable(name)) for name in self._integers)}

    def step(self) -> Step:
        step = self._user.step
        assert step.claim
        said = step.surroundings or Surroundings()
        conditions = [
            *self._own_conditions(),
            *(each.condition for each in self._premises if each.condition.cited),
            *self._stated_conditions(),
            *(each.condition for each in self._premises if not each.condition.cited),
            *self._borrowed_conditions(),
        ][:MOST_CONDITIONS]
        conditions += self._usual_ranges()
        distinct: dict[tuple[Term, str], Condition] = {}
        for condition in conditions:
            known = distinct.setdefault((condition.proposition, condition.step), condition)
            if _sureness(condition) > _sureness(known):
                distinct[condition.proposition, condition.step] = condition
        is_whole = len(conditions) < MOST_CONDITIONS
        surroundings = replace(
            said,
            conditions=tuple(distinct.values()),
            guesses=tuple(dict.fromkeys((*said.guesses, *self._guessed_sorts()))),
            undeclared=self._undeclared(),
            is_self_contained=is_whole and is_self_contained(self._user, self._facts),
            may_be_restricted=self._may_be_restricted(),
        )
        claim = replace(step.claim, integers=self._integers)
        return replace(step, claim=claim, surroundings=surroundings)

    def _respelled_premise(self, premise: ContextPremise) -> ContextPremise | None:
        condition = premise.condition
        proposition = respelled(condition.proposition, self._spellings)
        if proposition is condition.proposition:
            return premise
        if proposition is None or premise.source.is_hedged:
            return None
        if premise.source.may_define and fixes_a_random_value(proposition):
            return None
        guesses = (*condition.guesses, _RESPELLED)
        condition = replace(condition, proposition=surely(proposition), guesses=guesses)
        return premise._replace(condition=condition)

    def _respelled_fact(self, fact: TextFact) -> TextFact:
        """A letter of another sort, in a remark from elsewhere, is most likely another thing."""
        if not fact.proposition or (fact.is_standing and not fact.is_definition):
            return fact
        proposition = respelled(fact.proposition, self._spellings)
        is_in_text = fact.is_definition and not fact.is_declared
        if is_in_text and fixes_a_random_value(proposition or fact.proposition):
            return fact.doubted()
        if proposition is None or proposition is fact.proposition:
            return fact
        return replace(fact, proposition=proposition, guesses=(*fact.guesses, _RESPELLED))

    def _fits(self, proposition: Term) -> bool:
        """Whether its names have the sorts that they have in the step and its other conditions."""
        symbols = _symbols(proposition)
        for name in symbols.keys() & self._symbols.keys():
            new, old = symbols[name], self._symbols[name]
            if _signature(new) == _signature(old):
                continue
            if new.op == old.op or name not in _laws(proposition, self._proposition):
                return False
        self._symbols = symbols | self._symbols
        return True

    def _nearest_facts(self) -> list[TextFact]:
        active = sorted(self._moment.active, key=lambda fact: -fact.time)[: 3 * MOST_FACTS]
        pool = list(map(self._respelled_fact, dict.fromkeys([*active, *self._user.facts])))
        pool.sort(key=lambda fact: (fact.is_standing and not fact.is_definition, -fact.time))
        pool = [*self._traits(pool), *_latest_definitions(pool, self._user.earlier)]
        pool = [fact for fact in pool if not _is_from_an_example(fact)]
        near = [each for each in self._premises if each.source.moment.time > self._moment.floor]
        cited = [each for each in self._premises if each.condition.cited]
        borrowed = frozenset().union(*(names_of(p.condition.proposition) for p in near + cited))
        found = [f for f in self._cited if f.proposition and self._fits(f.proposition)]
        names = self._user.names
        for _ in range(ROUNDS):
            new = [f for f in pool if f not in found and self._bears_on(f, names)]
            found += [f for f in new if not f.proposition or self._fits(f.proposition)]
            names = names.union(borrowed, *(fact.names for fact in found if fact.proposition))
        read = [fact for fact in found if fact.proposition][:MOST_FACTS]
        return read + [fact for fact in found if not fact.proposition]

    def _traits(self, facts: Sequence[TextFact]) -> Iterator[TextFact]:
        """What words say of the functions in the step, unless a fact says so in its spelling."""
        said = {fact.proposition for fact in facts}
        for fact in facts:
            for value in _values_of(fact.subjects, self._proposition) if fact.traits else ():
                for proposition in _said_of(value, fact.traits):
                    if proposition not in said:
                        said.add(proposition)
                        yield replace(fact, proposition=proposition, is_range=False)

    def _bears_on(self, fact: TextFact, names: frozenset[str]) -> bool:
        """A definition, or a fact from elsewhere, does so only through what it is about."""
        is_remote = fact.is_standing and not fact.is_declared and bool(fact.subjects)
        return not names.isdisjoint(fact.subjects if is_remote else fact.names | fact.subjects)

    def _known_integers(self) -> frozenset[str]:
        """A result that needs a comment has to name it, so there that stays a condition."""
        sure = [fact for fact in self._facts if self._moment.trusts(fact) and not fact.guesses]
        kept = [fact for fact in sure if not (fact.is_declared and self._user.result)]
        parts = [part for fact in kept for part in conjuncts(fact.proposition or TRUE)]
        wholes = [part.args[0] for part in parts if part.op == "whole"]
        return frozenset(each.name for each in wholes if each.op == "variable")

    def _own_conditions(self) -> Iterator[Condition]:
        place = self._user.step.place
        if OUTCOME.name in self._proposition.free:
            yield Condition(node("member", OUTCOME, CHANCE), Origin.STATED, place, "at any outcome")
        yield from self._sides(self._link.sides)

    def _sides(self, sides: Iterable[Side]) -> Iterator[Condition]:
        place = self._user.step.place
        for proposition, text, guess in sides:
            if proposition not in self._granted and self._fits(proposition):
                guesses = tuple(each for each in guesses_of([guess]) if not each.safe)
                yield Condition(proposition, Origin.STATED, place, text, guesses=guesses)

    def _stated_conditions(self) -> Iterator[Condition]:
        for fact in self._facts:
            if fact.proposition:
                is_trusted = self._moment.trusts(fact) and not self._only_gives_existence(fact)
                whole = fact.condition(is_trusted=is_trusted)
                guesses = tuple(guess for guess in whole.guesses if not guess.safe)
                whole = replace(whole, cited=fact in self._cited)
                parts = [part for part in conjuncts(whole.proposition) if part not in self._granted]
                yield from (replace(whole, proposition=part, guesses=guesses) for part in parts)

    def _only_gives_existence(self, fact: TextFact) -> bool:
        """That a ≥ 0 is what "choose r with r² = a" needs, and no consequence of it."""
        if not fact.witnesses or fact.is_declared:
            return False
        names = self._user.names
        for _ in range(ROUNDS):
            brought_in = (f.names for f in self._facts if names & (f.witnesses or _defined(f)))
            names = names.union(*brought_in)
        return names.isdisjoint(fact.witnesses)

    def _borrowed_conditions(self) -> Iterator[Condition]:
        """What the notation of its conditions brings with it."""
        links = [each.source.link for each in self._premises if each.source.link]
        for fact in (fact for each in self._premises for fact in each.definitions):
            is_itself = (fact.place, fact.text) == (self._user.step.place, self._link.source)
            if fact.proposition and not is_itself and self._fits(fact.proposition):
                yield fact.condition(is_trusted=False)
        written: list[TextFact | Link] = [*self._facts, *links]
        sides = [side for each in written for side in each.sides]
        yield from self._sides(s for s in sides if s.proposition.free <= self._symbols.keys())
        others = frozenset().union(*(each.integers for each in written)) - self._integers
        for name in sorted(others):
            if self._symbols.get(name) is variable(name):
                yield self._usual(node("whole", variable(name)))

    def _usual(self, proposition: Term) -> Condition:
        return Condition(proposition, Origin.USUAL_RANGE, self._user.step.place)

    def _usual_ranges(self) -> Iterator[Condition]:
        read = [fact for fact in self._facts if fact.proposition]
        near = [fact for fact in read if not fact.is_standing or fact.is_definition]
        ranged = frozenset().union(*(fact.subjects for fact in near if _gives_sign(fact)))
        needs = signs_needed(self._proposition)
        reals = frozenset().union(*(f.subjects for f in near if _allows_fractions(f)))
        for name, symbol in sorted(self._symbols.items()):
            if is_count(symbol) and name not in self._integers | reals:
                yield self._usual(node("whole", symbol))
            usual = usual_range(
                symbol, needs.get(symbol.name, ""), is_integer=name in self._integers
            )
            if usual and name_of(symbol) not in ranged:
                yield from map(self._usual, conjuncts(usual))

    def _ranged_names(self) -> tuple[frozenset[str], frozenset[str]]:
        """Those that a comment gives a range, and those that a sure sentence does."""
        sure = [fact for fact in self._facts if fact.is_range and self._moment.trusts(fact)]
        declared = frozenset().union(*(f.names | f.subjects for f in sure if f.is_declared))
        return declared, frozenset().union(*(fact.subjects for fact in sure))

    def _may_be_restricted(self) -> bool:
        declared, _ = self._ranged_names()
        return self._user.has_unread_setting and not self._user.names <= declared

    def _guessed_sorts(self) -> Iterator[Guess]:
        """Words that were not read may say that a letter is no real number."""
        described = [fact.subjects for fact in self._facts if not fact.proposition]
        known = [fact.subjects for fact in self._facts if fact.proposition and fact.is_range]
        known += [fact.subjects for fact in self._facts if fact.is_declared]
        described += [self._proposition.free] if self._moment.has_conventions else []
        for name in sorted(frozenset().union(*described).difference(*known, self._link.integers)):
            if name in self._proposition.free and self._symbols.get(name) is variable(name):
                yield Guess(f"{lettered(name)} is a real number", "")
        for fact in self._facts:
            for name in _defined(fact) & self._link.integers if _may_be_fraction(fact) else ():
                yield Guess(f"{lettered(name)} is an integer", "")

    def _undeclared(self) -> frozenset[str]:
        moment = self._moment
        declared, stated = self._ranged_names()
        names = self._user.names.union(*(f.names for f in self._facts if moment.trusts(f)))
        unsure = [fact for fact in self._facts if not moment.trusts(fact)]
        near = frozenset().union(*(fact.names for fact in unsure if not fact.is_standing))
        far = frozenset().union(*(fact.names for fact in unsure))
        settled = declared - near
        is_vague = self._user.sentence is not None and self._user.sentence.has_vague_reason
        is_vague |= self._user.may_lack_conditions
        if moment.is_understood and not (is_vague or self._user.is_commented_on):
            settled |= stated - far
        return names - settled | (maybe_standard(self._user, self._facts) & names) - declared


def _values_of(names: frozenset[str], term: Term) -> list[Term]:
    calls = [part for part in subterms(term, under_binders=True) if part.op == "call"]
    return [each for each in calls if name_of(each) in names]


def _said_of(value: Term, traits: Sequence[Trait]) -> Iterator[Term]:
    """What is said of f_t is taken for each t."""
    if value.name.endswith("_at"):
        value = (
            with_args(value, (_INDEX, *value.args[1:])) if value.args[0].sort.is_scalar else value
        )
    for says, parameters in traits:
        with suppress(Refused):
            proposition = says(value, *parameters)
            yield conjunction(map(Member(value, (_INDEX,)).in_general, conjuncts(proposition)))


def _defined(fact: TextFact) -> frozenset[str]:
    return fact.subjects if fact.is_definition else frozenset()


def _may_be_fraction(fact: TextFact) -> bool:
    """As k = n/2 may, though a sum up to k takes it for an integer."""
    if not fact.proposition or not fact.defined_variable:
        return False
    value = fact.proposition.args[1]
    is_rounded = value.op in ("floor", "ceil")
    return not is_rounded and any(part.op in ("div", "sqrt", "log") for part in subterms(value))


def _is_from_an_example(fact: TextFact) -> bool:
    """In another paragraph."""
    return fact.is_standing and not fact.is_named and fact.is_example


def _latest_definitions(facts: Sequence[TextFact], steps: Sequence[Assertion]) -> list[TextFact]:
    """Of two from different places with the same left side, the one that comes first here."""
    places: dict[object, Place] = {}
    rules = {
        shape_of(s.link.left): s.moment.time for s in steps if s.defines and s.link and s.link.left
    }
    kept = []
    for fact in facts:
        if fact.defined and not fact.is_declared:
            first = places.setdefault(shape_of(fact.defined), fact.place)
            is_outdated = first != fact.place or rules.get(shape_of(fact.defined), 0) > fact.time
            if is_outdated and fact.is_standing:
                continue
        kept.append(fact)
    return kept


def _signature(symbol: Term) -> Signature:
    return symbol.op, symbol.sort.widest, tuple(arg.sort.widest for arg in symbol.args)


def _sureness(condition: Condition) -> tuple[bool, bool]:
    """Of two equal conditions, one that the text states is better than one from a comment."""
    is_sure = condition.origin.is_certain and not condition.guesses
    return is_sure, is_sure and condition.origin is not Origin.DECLARED


def _gives_sign(fact: TextFact) -> bool:
    """A bound such as η ≤ 1/L leaves that to custom, and so does a definition from elsewhere."""
    if fact.is_definition and not fact.is_declared:
        return not fact.is_standing and len(fact.names) == 1
    parts = conjuncts(fact.proposition or TRUE)
    is_relative = all(
        part.op in ("lt", "le", "gt", "ge", "eq") and all(side.free for side in part.args)
        for part in parts
    )
    return fact.is_range and (fact.is_declared or not parts or not is_relative)


def _allows_fractions(fact: TextFact) -> bool:
    """Whether it defines its subject, says that it is any real, or keeps it below 1."""
    parts = conjuncts(fact.proposition or TRUE)
    bounds = [part.args[1] for part in parts if part.op in ("lt", "le")]
    is_small = any(is_number(bound) and bound.value <= 1 for bound in bounds)
    return fact.is_definition or is_small or (fact.is_range and not parts)

"""What the clauses of one sentence suppose, with each quantifier applied to what it is for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from pacproofs.documents.having_values import having_values
from pacproofs.documents.surroundings import Guess, Origin, Place
from pacproofs.kernel.propositions import TRUE, conjunction, conjuncts, for_all, free_variables
from pacproofs.kernel.terms import (
    Term,
    fresh,
    node,
    number,
    replace_everywhere,
    subterms,
    with_args,
)
from pacproofs.manuscript.context.facts import TextFact, fact_of, guesses_of, place_of
from pacproofs.manuscript.context.ranges import is_count, usual_range
from pacproofs.manuscript.names import arguments_in, name_of, names_of, parameters_in, spelled
from pacproofs.manuscript.prose.clauses import QUANTIFIERS, Clause, Parse, Purpose
from pacproofs.manuscript.prose.descriptions import Description, propositions_of, traits_of
from pacproofs.manuscript.prose.formulas import Formula
from pacproofs.manuscript.prose.lexicon import WordKind
from pacproofs.manuscript.provisos import with_provisos
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.latex import Declaration, Glossary, Link, Name
from pacproofs.notation.latex.symbols import written

DEFINING = (WordKind.LET, WordKind.CHOOSE, WordKind.WHERE)


def defines(use: Purpose, clause: Clause) -> bool:
    """After "such that", an equation is a condition on names that are there already."""
    if not use.formula.is_equation or clause.mood not in DEFINING:
        return False
    return not use.is_constraint or use.formula.links[0].sign == ":="


def runs_on(link: Link, use: Purpose, clause: Clause) -> bool:
    """Whether it is the next row of a chain, and only seems to continue that row's condition."""
    is_condition = clause.is_trailing and not defines(use, clause)
    return is_condition and link.row != use.formula.links[0].row


def is_supposed(link: Link, use: Purpose, clause: Clause) -> bool:
    """In "let a = 2b < 1" only the first sign defines. The second is a claim."""
    if link.role == "annotation":
        return False
    is_about_numbers = link.proposition is not None and not names_of(link.proposition)
    if runs_on(link, use, clause) or (link.position and is_about_numbers):
        return False
    if clause.claims:
        return link.role in ("definition", "condition")
    return not defines(use, clause) or link.position == use.formula.links[0].position


def declared_fact(declaration: Declaration, origin: Origin) -> TextFact:
    is_read = not declaration.law or declaration.proposition is not TRUE
    numbered = declaration.proposition.free & {f"{declaration.name.stem}_{d}" for d in range(10)}
    return TextFact(
        declaration.proposition if is_read else None,
        origin if is_read else Origin.PARTLY_READ,
        place_of(declaration.place),
        declaration.source,
        numbered or frozenset({spelled(declaration.name.stem)}),
        guesses_of(declaration.guesses),
        is_range=not declaration.natural and declaration.limit is None,
        is_limit=declaration.limit is not None,
    )


def defining_fact(link: Link, origin: Origin) -> TextFact:
    """One such as x = x + 1 is an assignment, and no equation."""
    name = link.right if link.sign == "=:" else link.left
    stem = name_of(name) if name else spelled(link.subject.stem) if link.subject else ""
    fact = fact_of(link, origin, [stem] if stem else [])
    value = link.left if link.sign == "=:" else link.right
    if link.sign == "=:" and fact.proposition and fact.proposition.op == "eq":
        fact = replace(fact, proposition=node("eq", *fact.proposition.args[::-1]))
    if name and value and name in set(subterms(value)):
        return fact.unread()
    own = parameters_in(name, link.indices) if name else ()
    is_partial = name and value and name.op == "variable" and having_values(value)
    witnesses = fact.subjects if is_partial else frozenset()
    return replace(fact, is_definition=bool(stem), indices=own, witnesses=witnesses)


def _with_members_between(facts: list[TextFact], formula: Formula) -> list[TextFact]:
    """Of a_1, ..., a_n > 0, the formula's links are only about the members that are written."""
    if len(formula.links) < 2 or len(facts) != len(formula.links) or not formula.has_dots:
        return facts
    first, last, fact = formula.links[0].left, formula.links[-1].left, facts[-1]
    if not (first and last and fact.proposition and formula.is_range):
        return facts
    start = _index_of(first)
    if start is None or name_of(first).rstrip("_0123456789") != name_of(last) or not last.args:
        return facts
    index = fresh("i", fact.proposition.free | start.free)
    said = replace_everywhere(fact.proposition, {last: with_args(last, (index, *last.args[1:]))})
    between = [node("whole", index), node("le", start, index), node("le", index, last.args[0])]
    general = replace(fact, proposition=for_all([index], conjunction(between), said))
    return [replace(each, indices=()) for each in (*facts, general.unsure())]


def _index_of(member: Term) -> Term | None:
    if member.op == "call":
        return member.args[0] if member.name.endswith("_") and member.args else None
    digit = member.name.rpartition("_")[2]
    return number(int(digit)) if digit.isdigit() else None


def with_constants(fact: TextFact, glossary: Glossary) -> TextFact:
    """A bound on a random quantity says much less if the bound is random too."""
    if not fact.proposition or OUTCOME.name not in fact.proposition.free:
        return fact
    names = fact.proposition.free - {OUTCOME.name} - {each.name for each in fact.indices}
    undeclared = {n for n in names - fact.integers if not glossary.declared(Name(n), "random")}
    unsure = sorted(undeclared | (names & fact.witnesses))
    shown = [written(Name(name)) for name in unsure]
    guesses = [Guess(f"{each} is taken not to be random", f"constant {each}") for each in shown]
    return replace(fact, guesses=(*fact.guesses, *guesses)) if guesses else fact


def in_general(fact: TextFact, is_fixed: Callable[[str], bool]) -> list[TextFact]:
    """A definition is for all values of its parameters. A condition on a_i may be for all i."""
    if not fact.proposition or not fact.indices:
        return [fact]
    every = frozenset(each.name for each in fact.indices)
    free = frozenset(name for name in every if not is_fixed(name))
    if not fact.is_definition:
        return [fact, fact.for_all(free).unsure()] if free else [fact]
    left, right = (fact.proposition.args * 2)[:2]
    is_formula = every <= right.free and all(arg.op == "variable" for arg in left.args)
    if free == every and is_formula and name_of(left) not in names_of(right):
        return [fact.for_all(every)]
    return [fact, fact.for_all(every).unsure()]


@dataclass
class Hypotheses:
    parse: Parse
    descriptions: Sequence[Description]
    glossary: Glossary
    place: Place
    is_fixed: Callable[[str], bool]
    """Whether a variable has been given a value or a range before this sentence."""
    is_statement: bool
    of: dict[Clause, list[TextFact]] = field(default_factory=dict)
    """Without the quantifiers that are part of a supposition."""

    def __post_init__(self) -> None:
        self._origin = Origin.STATED if self.parse.is_understood else Origin.PARTLY_READ
        self.of = {clause: list(self._facts(clause)) for clause in self.parse.clauses}
        quantifiers = [c for c in self.parse.clauses if c.mood in (WordKind.FOR_ALL, WordKind.FOR)]
        for quantifier in reversed(quantifiers):
            self._quantify(quantifier)
        self.of = with_provisos(self.parse, self.of, self.is_fixed)
        named = frozenset().union(*(f.subjects for facts in self.of.values() for f in facts))
        for clause, facts in self.of.items():
            if clause.mood not in QUANTIFIERS:
                self.of[clause] = [
                    with_constants(general, self.glossary)
                    for fact in facts
                    for general in in_general(fact, lambda n: n in named or self.is_fixed(n))
                ]

    def formulas(self, clause: Clause) -> list[Formula]:
        """Those that name or bound something, without the expressions in its phrases."""
        phrases = self.parse.phrases[clause.start : clause.end]
        return [phrase.formulas[0] for phrase in phrases if phrase.kind in "ncq"]

    def _with_witnesses(self, fact: TextFact, clause: Clause) -> TextFact:
        """In "choose r with r² = a" and "write n = 2k", nothing shows that there is an r or a k."""
        new = frozenset(name for name in fact.names if not self.is_fixed(name))
        if not new or (fact.is_definition and fact.subjects <= new):
            return fact
        is_tied = clause.mood in DEFINING and new != fact.names and not self.is_statement
        return replace(fact, witnesses=new) if is_tied or clause.mood is WordKind.CHOOSE else fact

    def _facts(self, clause: Clause) -> Iterator[TextFact]:
        for use in clause.uses:
            labels = frozenset(each.text for each in use.formula.labels)
            for fact in self._of_formula(use, clause):
                yield replace(self._with_witnesses(fact, clause), labels=labels)
        if clause.claims:
            return
        for description in self.descriptions:
            if clause.start <= description.at < clause.end:
                yield from self.described(description, self._origin)
        mentions = [formula for formula in self.formulas(clause) if formula.mentions]
        named = frozenset().union(*(formula.stems for formula in mentions))
        phrases = self.parse.phrases[clause.start : clause.end]
        points_elsewhere = not self._has_claims and any("#" in each.text for each in phrases)
        if self.parse.has_unread_words(clause) or points_elsewhere:
            is_case = clause.mood in (WordKind.IF, WordKind.SUPPOSE)
            restricts = is_case and all(phrase.kind is not WordKind.WE for phrase in phrases)
            text = " ".join(phrase.text for phrase in phrases)
            yield TextFact(None, Origin.PARTLY_READ, self.place, text, named, restricts=restricts)
        elif named:
            yield TextFact(TRUE, self._origin, self.place, "", named, is_range=False)

    def _of_formula(self, use: Purpose, clause: Clause) -> Iterator[TextFact]:
        origin = self._origin if use.is_sure else Origin.PARTLY_READ
        subjects = use.formula.stems
        facts = [declared_fact(d, origin) for d in use.formula.declarations if not clause.claims]
        for link in use.formula.links:
            if not is_supposed(link, use, clause):
                continue
            if link.role == "definition" or defines(use, clause):
                facts.append(defining_fact(link, origin))
            else:
                fact = fact_of(link, origin, subjects if self.parse.bones[use.at] != "r" else ())
                is_variable = bool(fact.proposition and fact.subjects & fact.proposition.free)
                formula = use if is_variable else None
                restricts = not fact.proposition
                facts.append(replace(fact, restricts=restricts, formula=formula, clause=clause))
        facts = _with_members_between(facts, use.formula)
        is_denied = use.is_qualified or (clause.claims and self.parse.is_denied(use))
        yield from (fact.unread() if is_denied else fact for fact in facts)

    def described(self, description: Description, origin: Origin) -> Iterator[TextFact]:
        place, text = place_of(description.formula.place), description.text
        subjects = description.formula.stems
        fact = TextFact(TRUE, origin, place, text, subjects, is_range=False)
        bones, at = self.parse.bones, description.at
        if WordKind.LOGICAL in bones[max(at - 3, 0) : at + 3 + len(description.phrases)]:
            yield fact.unread()
            return
        said = list(propositions_of(description, self.glossary))
        is_placed = any(p.quality and p.quality.sign for p in description.phrases)
        if is_placed and any(each and each.op == "member" for each in said):
            # The members of a set that is only named may be anything, and need not commute.
            yield replace(fact, proposition=conjunction(filter(None, said)))
            yield replace(fact.doubted(), is_met_by_models=None not in said)
            return
        for proposition in filter(None, said):
            is_exact = not any(p.quality and p.quality.may_overstate for p in description.phrases)
            read = replace(fact, proposition=proposition, is_range=proposition.op != "whole")
            read = replace(read, indices=_subscripts(proposition, subjects))
            yield read if is_exact else read.unsure()
        if None in said or not description.is_whole or description.is_particular:
            is_met = None not in said and description.is_met_by_models
            is_met &= not description.is_particular
            traits = tuple(traits_of(description))
            yield replace(fact.doubted(), is_met_by_models=is_met, traits=traits)
        if not said:
            yield replace(fact, is_range=description.meaning.kind == "number")

    def _quantify(self, quantifier: Clause) -> None:
        ranges = self.of[quantifier]
        bound = frozenset().union(*(fact.subjects for fact in ranges))
        closed: set[str] = set()
        for clause in self._within_reach(quantifier):
            facts = self.of[clause]
            for place, fact in enumerate(facts):
                if names := self._quantified_in(fact, bound, quantifier):
                    facts[place] = self._for_all(fact, names, ranges, quantifier)
                    closed |= names
        if closed and quantifier.host:
            self.of[quantifier] = []
        elif not self._has_claims:
            self.of[quantifier] = [fact for fact in ranges if closed.isdisjoint(fact.subjects)]

    @property
    def _has_claims(self) -> bool:
        return any(clause.claims and clause.uses for clause in self.parse.clauses)

    def _within_reach(self, quantifier: Clause) -> list[Clause]:
        clauses, host = self.parse.clauses, quantifier.host
        if host:
            return [c for c in clauses if c.mood not in QUANTIFIERS and host in (c, c.host)]
        later = clauses[clauses.index(quantifier) + 1 :]
        return [clause for clause in later if clause.mood not in (*QUANTIFIERS, WordKind.IF)]

    def _quantified_in(
        self, fact: TextFact, bound: frozenset[str], quantifier: Clause
    ) -> frozenset[str]:
        """In "for a > 0 and all x, let f(x) = ax", the definition is for all x and for that a."""
        if not fact.proposition or fact.defined_variable:
            return frozenset()
        if quantifier.host and not fact.is_definition:
            # "Let a < 1/q for q > 0" is about one q.
            is_explicit = quantifier.mood is WordKind.FOR_ALL
            varying = fact.proposition.free if is_explicit else arguments_in(fact.proposition)
            return bound if bound & varying else frozenset()
        is_meant = quantifier.host or fact.is_definition or not self._has_claims
        return bound & {each.name for each in fact.indices} if is_meant else frozenset()

    def _for_all(
        self, fact: TextFact, bound: frozenset[str], ranges: Sequence[TextFact], quantifier: Clause
    ) -> TextFact:
        assert fact.proposition
        if any(each.restricts for each in ranges) or self.parse.has_unread_words(quantifier):
            return fact.unread()
        variables = bound & fact.proposition.free
        for _ in ranges:
            variables |= bound & frozenset().union(
                *(r.names for r in ranges if r.names & variables)
            )
        said = [each for each in ranges if each.names & variables]
        general = fact.for_all(variables, said)
        is_fixed = quantifier.mood is WordKind.FOR and any(map(self.is_fixed, variables))
        is_sure = all(each.origin is Origin.STATED for each in ranges) and not is_fixed
        is_bare = all(each.proposition is TRUE for each in said)
        is_sure &= not (is_bare and any(self._may_leave_domain(fact, name) for name in variables))
        is_sure &= not _has_unsaid_range(fact, variables, ranges)
        return general if is_sure else general.unsure()

    def _may_leave_domain(self, fact: TextFact, name: str) -> bool:
        """Of a_1, ..., a_n, "a_i ≤ a_{i+1} for all i" is not said for i = n."""
        assert fact.proposition
        values = [p for p in subterms(fact.proposition) if p.op == "call" and name in p.free]
        for value in values:
            is_sequence = value.name.endswith("_")
            is_shifted = any(arg.args and name in arg.free for arg in value.args)
            is_confined = self.glossary.is_confined(Name(name_of(value), int(is_sequence)))
            if is_confined and (is_shifted or not is_sequence):
                return True
        return False


def _has_unsaid_range(fact: TextFact, variables: frozenset[str], said: Sequence[TextFact]) -> bool:
    """By custom, "for all n" is not meant for n = 1/2, nor "for all ε" for ε = -1."""
    assert fact.proposition
    ranged = frozenset().union(*(each.subjects for each in said if each.is_range))
    wholes = fact.integers.union(*(each.integers for each in said))
    parts = [part for each in said for part in conjuncts(each.proposition or TRUE)]
    for each in free_variables(fact.proposition):
        if each.name not in variables or each in fact.indices:
            continue
        if is_count(each) and each.name not in wholes and node("whole", each) not in parts:
            return True
        if each.name not in ranged and usual_range(each, "", is_integer=False):
            return True
    return False


def _subscripts(proposition: Term, subjects: frozenset[str]) -> tuple[Term, ...]:
    members = [p for p in subterms(proposition, under_binders=True) if name_of(p) in subjects]
    variables = free_variables(*(arg for member in members for arg in member.args))
    return tuple(v for v in variables if v.name in proposition.free and v is not OUTCOME)

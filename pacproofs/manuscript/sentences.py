"""One sentence at a time: its claims become steps, and its conditions go into the context."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Guess, Origin, Place
from pacproofs.kernel.propositions import (
    COMPARISONS,
    TRUE,
    conjunction,
    for_all,
)
from pacproofs.kernel.terms import Term
from pacproofs.manuscript.claim_steps import ClaimSteps, unread_step
from pacproofs.manuscript.context.earlier_lines import nearest_steps
from pacproofs.manuscript.context.facts import (
    Assertion,
    CitedLabel,
    TextFact,
    place_of,
)
from pacproofs.manuscript.context.meanings import Meanings
from pacproofs.manuscript.hypotheses import DEFINING, Hypotheses
from pacproofs.manuscript.introductions import introduce
from pacproofs.manuscript.passage import Passage
from pacproofs.manuscript.prose.clauses import LASTING, QUANTIFIERS, Clause, Parse
from pacproofs.manuscript.prose.descriptions import descriptions_in
from pacproofs.manuscript.prose.lexicon import PROOF_TALK, WordKind
from pacproofs.manuscript.reach import Claimed, claims_of, reasons_first, without_alternatives
from pacproofs.manuscript.source.outline import Part
from pacproofs.manuscript.source.walker import Math, Reference
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.latex import FormulaGuess, Link

_EQUIVALENT = FormulaGuess("only its equivalence to the relation before it is claimed")
_ALWAYS = Guess("it is supposed at every outcome", "")
_SWEEPING = frozenset(("all", "every", "each", "throughout", "always", "henceforth"))
_OF_THE_SETTING = frozenset(
    ("hypothesis", "assumption", "assumptions", "condition", "restriction", "general", "without")
)
_PROVISOS = frozenset(("under", "given", "once", "large", "small"))


class SentenceReading:
    """Of one sentence, in its passage."""

    def __init__(self, parse: Parse, place: Place, passage: Passage, meanings: Meanings) -> None:
        self._parse, self._place, self._passage = parse, place, passage
        self._timeline = passage.timeline
        self._descriptions = descriptions_in(parse)
        self._hypotheses = Hypotheses(
            parse,
            self._descriptions,
            meanings.glossary,
            place,
            self._timeline.is_known,
            passage.is_statement,
        )
        self._local: dict[Clause, list[TextFact]] = {}
        self._inherited = list(passage.pending) if parse.bones[:1] in ("T", "H") else []
        """The "if" of the sentence before, where this one draws a consequence."""
        self._steps = ClaimSteps(parse, passage, meanings, self._inherited)
        self._chains: dict[tuple[Math, int], list[Assertion]] = {}
        is_single = len(passage.latest) == 1 and not passage.latest[0].is_asserted
        self._last = passage.latest[0].link if is_single else None
        """The relation before this one, if it is not asserted and is no part of a chain."""
        self.unreached: dict[Math, set[TextFact]] = {}
        """For each formula, the facts of the comments in this sentence that are not for it."""
        self.forced: set[Link] = set()
        """The links that a comment says are claims."""

    def assertions(self, references: Sequence[Reference]) -> Iterator[Assertion]:
        """Each has to be recorded before the next is asked for."""
        parse, passage = self._parse, self._passage
        has_claims = any(clause.claims and clause.uses for clause in parse.clauses)
        if not parse.is_understood and (
            has_claims or passage.has_claim or not passage.is_statement
        ):
            self._timeline.shake()
            if passage.part is Part.PROOF or not has_claims:
                self._timeline.restate(self._mentioned)  # it may give them another meaning
            if _may_change_the_setting(parse, has_claims=has_claims):
                self._timeline.unsettle()
        passage.is_by_chance |= WordKind.CHANCE in parse.bones
        said = [fact for facts in self._hypotheses.of.values() for fact in facts]
        passage.drop_special_values(self._hypotheses.of)
        instances = self._instances(said) if has_claims else []
        lasting = {clause: self._sort_out(clause) for clause in parse.clauses}
        is_defining = passage.part is Part.DEFINITION and not parse.clauses[0].claims
        claims = reasons_first(claims_of(parse, self._local), parse)
        claims = [claim for claim in claims if claim.clause.may_redefine or not is_defining]
        self._note_unread_words(has_claims=has_claims)
        labels = [label for reference in references for label in reference.labels]
        for clause in self._in_order_of_effect():
            introduce(clause, lasting[clause], self._hypotheses, passage)
            for claim in claims:
                if claim.turn is clause:
                    yield self._assertion(claim, labels)
        yield from self._unknown_relations()
        self._carry(claims)
        self._timeline.restate(instances)

    def _instances(self, facts: Sequence[TextFact]) -> list[str]:
        """In "setting x = 1 gives ...", an x that was there before may be 1 for that claim only."""
        timeline = self._timeline
        names = [fact.defined_variable.name for fact in facts if fact.defined_variable]
        is_chosen = any(clause.mood is WordKind.CHOOSE for clause in self._parse.clauses)
        return [
            n for n in names if is_chosen and timeline.is_known(n) and not timeline.is_defined(n)
        ]

    def _unknown_relations(self) -> Iterator[Assertion]:
        """After "we have", a formula with no sign that is known may have one that is not."""
        phrases = self._parse.phrases
        for before, phrase in pairwise(phrases):
            is_placed = before.kind is WordKind.THEN and phrase.kind is WordKind.EXPRESSION
            for mention in phrase.formulas[0].mentions if is_placed and phrase.formulas else ():
                if mention.problem and phrase is phrases[-1]:
                    link = Link(mention.place, 0, "", mention.source, problem=mention.problem)
                    step = Step("", place_of(link.place), text=link.source)
                    yield Assertion(unread_step(step, link), link, result=self._passage.result)

    @property
    def says_more(self) -> bool:
        """Whether it may assert anything besides its steps."""
        parse = self._parse
        claiming = [clause for clause in parse.clauses if clause.claims]
        bones = "".join(parse.bones[clause.start : clause.end] for clause in claiming)
        declarations = [d for c in claiming for use in c.uses for d in use.formula.declarations]
        is_read = all(fact.proposition for facts in self._hypotheses.of.values() for fact in facts)
        has_extras = bool(set(bones) & set("pB")) or any(not each.limit for each in declarations)
        return has_extras or not parse.is_understood or not is_read

    def _sort_out(self, clause: Clause) -> list[TextFact]:
        """The facts of the clause that outlast the sentence. The others are kept as local."""
        facts, passage = self._hypotheses.of[clause], self._passage
        if passage.is_alternative:
            facts = [fact.unread() for fact in facts]
        if self._may_be_an_event(clause):
            facts = [_surely_so(fact) for fact in facts]
        if passage.part is Part.DEFINITION:
            return [fact for fact in facts if fact.is_definition and clause.mood is not WordKind.IF]
        if clause.claims:
            return facts + self._described_in(clause)
        if (clause.host or clause).mood in LASTING:
            return facts
        local = [fact for fact in facts if not fact.is_lasting]
        self._local[clause] = [self._as_local(fact, clause) for fact in local]
        passage.drop_carried(frozenset().union(*(fact.subjects for fact in local)))
        passage.said += self._local[clause]
        return [fact for fact in facts if fact.is_lasting]

    def _may_be_an_event(self, clause: Clause) -> bool:
        """In a proof, "if X > 1" or "case X > 1" is about some outcomes, and not about all."""
        opening = self._parse.phrases[clause.start : clause.start + 1]
        is_case = clause.mood is WordKind.IF or any("case" in each.text for each in opening)
        return is_case and not self._passage.is_statement

    def _as_local(self, fact: TextFact, clause: Clause) -> TextFact:
        is_universal = clause.mood is WordKind.FOR_ALL
        variables = fact.subjects if fact.proposition and not fact.is_definition else frozenset()
        if not is_universal:
            variables = frozenset(n for n in variables if not self._timeline.is_known(n))
        if clause.mood is WordKind.EXISTS:
            fact, variables = fact.unsure(), frozenset()
        is_old = self._timeline.is_defined if fact.is_definition else self._timeline.is_known
        if clause.mood is WordKind.WHERE and any(map(is_old, fact.subjects)):
            fact = fact.unsure()  # it may recall or assert something, and not suppose it
        return replace(
            fact, general=variables, says_for_all=is_universal, time=self._timeline.tick()
        )

    def _described_in(self, clause: Clause) -> list[TextFact]:
        """As in "since f is convex". In a statement, that would be what is to be proved."""
        bones = self._parse.bones
        if self._passage.is_statement or set(bones[: clause.end]) & set("G!"):
            return []
        inside = [each for each in self._descriptions if clause.start <= each.at < clause.end]
        facts = [f for each in inside for f in self._hypotheses.described(each, Origin.PARTLY_READ)]
        return [replace(fact, is_standing=True) for fact in facts]

    @property
    def _mentioned(self) -> frozenset[str]:
        """The names that stand by themselves among its words."""
        mentions = [p.formulas[0] for p in self._parse.phrases if p.kind is WordKind.NAMES]
        return frozenset().union(*(formula.stems for formula in mentions))

    def _note_unread_words(self, *, has_claims: bool) -> None:
        """In a statement they may be a hypothesis. Elsewhere they may say what a name is."""
        passage = self._passage
        if self._parse.is_understood:
            return
        names = self._mentioned
        unread = TextFact(None, Origin.PARTLY_READ, self._place, "", names)
        words = {phrase.text for phrase in self._parse.phrases}
        for step in () if has_claims and "here" not in words else passage.latest:
            step.is_commented_on = True
        if passage.is_statement and not passage.has_claim:
            is_conclusion = self._parse.bones[0] == WordKind.THEN and words.isdisjoint(_PROVISOS)
            passage.add([replace(unread, is_met_by_models=is_conclusion)])
        elif names:
            self._timeline.add(replace(unread, is_standing=True))
        elif not has_claims and not words.isdisjoint(_SWEEPING):
            self._timeline.note_convention()

    def _in_order_of_effect(self) -> list[Clause]:
        """What is defined after a claim, or within it, is defined for it."""
        clauses = self._parse.clauses
        return sorted(
            clauses, key=lambda clause: not (clause.is_trailing and clause.mood in DEFINING)
        )

    def _assertion(self, claim: Claimed, cited: list[str]) -> Assertion:
        passage, timeline = self._passage, self._timeline
        is_open = len(claim.use.formula.links) == 1 and self._parse.is_denied(claim.use)
        before, self._last = self._last, claim.link if is_open else None
        if before and self._parse.is_equivalent(claim.use) and not passage.is_statement:
            claim.link = _equivalence(before, claim.link)
        link = claim.link
        local = [*self._inherited, *self._without_witnesses(claim.conditions)]
        if link.guard is not TRUE:
            place = place_of(link.place)
            local.append(
                TextFact(link.guard, Origin.STATED, place, "its case", time=timeline.tick())
            )
        binders = self._binders(claim)
        moment = timeline.moment([*local, *self._left_behind(binders)], binders)
        unreached = self.unreached.get(claim.use.formula.math, set())
        if claim.clause.may_redefine:  # it is taken as a condition too, but not of itself
            own = place_of(link.place), link.source
            unreached = unreached | {
                fact for fact in moment.active if (fact.place, fact.text) == own
            }
        moment = replace(moment, active=tuple(f for f in moment.active if f not in unreached))
        labels = [each for each in claim.use.formula.labels if each.row >= link.row]
        assertion = Assertion(
            self._steps.step(claim, moment, is_forced=link in self.forced),
            link,
            moment,
            passage.result,
            tuple(each.text for each in labels[:1] or claim.use.formula.labels[-1:]),
            citations=[CitedLabel(label) for label in dict.fromkeys(cited)],
            offered=passage.offered,
            is_asserted=self._is_asserted(claim),
            is_hedged=self._is_hedged(link),
            may_define=self._steps.may_define(claim),
            is_in_unnamed_proof=passage.part is Part.PROOF and not passage.result,
            sentence=self._parse,
            is_reason=claim.is_reason,
        )
        assertion.may_lack_conditions = passage.leaves_behind(assertion)
        assertion.chain = self._chains.setdefault((claim.use.formula.math, link.chain), [])
        assertion.chain.append(assertion)
        if assertion.proposition:
            assertion.earlier = nearest_steps(
                assertion, timeline.steps_about(assertion.names, moment)
            )
            defining = timeline.defining_steps(assertion)
            names = assertion.names.union(*(s.names for s in (*assertion.earlier[:3], *defining)))
            assertion.earlier += [step for step in defining if step not in assertion.earlier]
            assertion.cited_facts = timeline.cited(cited, moment)
            assertion.facts = [f for f in timeline.facts_about(names, moment) if f not in unreached]
        passage.note_claim()
        return assertion

    def _without_witnesses(self, conditions: Sequence[TextFact]) -> list[TextFact]:
        """What holds for some x says nothing of the x that a "for all" then brings in."""
        some = [f for c, facts in self._local.items() if c.mood is WordKind.EXISTS for f in facts]
        every = frozenset().union(*(fact.subjects for fact in conditions if fact.says_for_all))
        names = every & frozenset().union(*(fact.subjects for fact in some))
        return [f for f in conditions if f.says_for_all or names.isdisjoint(f.names | f.subjects)]

    def _left_behind(self, binders: Sequence[TextFact]) -> list[TextFact]:
        """After "let x > 0" in a statement, "for all x < 1" may yet mean only positive x."""
        if not self._passage.is_statement:
            return []
        hypotheses = self._timeline.hypotheses_since(0)
        names = frozenset().union(*(fact.subjects for fact in binders if fact.says_for_all))
        return [f.doubted() for f in self._passage.said if f in hypotheses and f.subjects & names]

    def _binders(self, claim: Claimed) -> list[TextFact]:
        """The conditions that may make their variables other ones than before."""
        moods = (*QUANTIFIERS, WordKind.WHERE)
        starts = {
            fact.time for c, facts in self._local.items() if c.mood in moods for fact in facts
        }
        first = {n: f for f in reversed(claim.conditions) if f.time in starts for n in f.subjects}
        ranged = {n for f in claim.conditions if f.is_range and f.formula for n in f.subjects}
        return [
            replace(fact, subjects=frozenset({name}), is_range=name in ranged)
            for name, fact in first.items()
            if fact.says_for_all or fact.formula or fact.is_definition
        ]

    def _is_asserted(self, claim: Claimed) -> bool:
        """The conditions of a definition are not kept, so what it remarks may hold only there."""
        if self._passage.part is Part.DEFINITION and not self._steps.may_define(claim):
            return False
        link = claim.link
        is_update = link.sign == "=" and link.left and link.right and _recurs(link.left, link.right)
        if is_update and not self._parse.is_understood:
            return False
        before = self._parse.phrases[max(claim.use.at - 1, 0)].text
        is_rule = before.endswith(("rule", "update")) and self._passage.part is Part.TEXT
        return not self._parse.is_denied(claim.use) or (is_rule and self._steps.may_define(claim))

    def _is_hedged(self, link: Link) -> bool:
        is_random = link.proposition is not None and OUTCOME.name in link.proposition.free
        is_by_chance = self._passage.is_by_chance and is_random
        return is_by_chance or bool(set(self._parse.bones) & {WordKind.CHANCE, WordKind.EXISTS})

    def _carry(self, claims: Sequence[Claimed]) -> None:
        """The ranges of one sentence are often meant for the next ones too."""
        passage = self._passage
        passage.pending = list(self._inherited)
        leads_on = self._parse.bones[-1:] == WordKind.COMMA
        introduces = leads_on or any(
            c.mood in (*LASTING, WordKind.EXISTS) for c in self._parse.clauses
        )
        used = {fact for claim in claims[-1:] for fact in claim.conditions}
        local = [fact for facts in self._local.values() for fact in facts]
        rivals = {
            a for a, b in zip(local, without_alternatives(local), strict=True) if not b.proposition
        }
        for clause, facts in self._local.items():
            read = [fact for fact in facts if fact not in rivals]
            if self._parse.bones[: clause.start + 1].endswith(WordKind.SUPPOSE + WordKind.IF):
                continue  # only the implication is supposed
            if clause.mood is WordKind.IF and not leads_on:
                passage.pending += [f.unsure() if f in used else f.doubted() for f in facts]
            elif clause.mood is WordKind.WHERE or (introduces and not claims):
                passage.carry(replace(fact.unsure(), original=fact) for fact in read)
            elif not passage.is_statement:
                ranges = [fact for fact in read if fact in used and not fact.is_equation]
                passage.carry(replace(fact.unsure(), is_standing=True) for fact in ranges)


def _may_change_the_setting(parse: Parse, *, has_claims: bool) -> bool:
    """Words may lift a theorem's hypothesis without naming its letters, as "in general" does."""
    unread = {phrase.text for phrase in parse.phrases if phrase.kind is WordKind.UNKNOWN}
    if not has_claims:
        is_sweeping = bool(set(parse.bones) & {*QUANTIFIERS, WordKind.LOGICAL})
        return is_sweeping or not unread <= PROOF_TALK
    is_vague = any(
        c.mood in QUANTIFIERS and not c.uses and parse.has_unread_words(c) for c in parse.clauses
    )
    return is_vague or not unread.isdisjoint(_OF_THE_SETTING)


def _surely_so(fact: TextFact) -> TextFact:
    is_random = fact.proposition is not None and OUTCOME.name in fact.proposition.free
    return replace(fact, guesses=(*fact.guesses, _ALWAYS)) if is_random else fact


def _equivalence(first: Link, second: Link) -> Link:
    """A relation that is said to be equivalent to another one is not claimed by itself."""
    if not first.proposition or not second.proposition or first.proposition.op not in COMPARISONS:
        return second
    ways = ((first.proposition, second.proposition), (second.proposition, first.proposition))
    return replace(
        second,
        proposition=conjunction(for_all([], given, then) for given, then in ways),
        guesses=(*first.guesses, *second.guesses, _EQUIVALENT),
        sides=(*first.sides, *second.sides),
        integers=first.integers | second.integers,
    )


def _recurs(left: Term, right: Term) -> bool:
    """As in the assignment w = w/2 + 1."""
    return left.op == "variable" and left.sort.is_scalar and left.name in right.free

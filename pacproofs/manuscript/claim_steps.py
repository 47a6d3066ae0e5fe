"""The step that a claim becomes, with the guesses and doubts that its words leave."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Guess, Surroundings
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.propositions import (
    COMPARISONS,
    TRUE,
    as_relation,
    conjuncts,
)
from pacproofs.kernel.terms import Term
from pacproofs.manuscript.context.facts import (
    Moment,
    TextFact,
    guesses_of,
    place_of,
)
from pacproofs.manuscript.context.meanings import Meanings
from pacproofs.manuscript.doubts import BARE_LOG, doubts_of_notation
from pacproofs.manuscript.names import name_of, names_of
from pacproofs.manuscript.passage import Passage
from pacproofs.manuscript.prose.clauses import Clause, Parse, Purpose
from pacproofs.manuscript.prose.lexicon import WordKind
from pacproofs.manuscript.reach import Claimed
from pacproofs.manuscript.source.outline import Part
from pacproofs.notation.latex import Link, Name
from pacproofs.outcome import Verdict

_FORCE = "to check it as it stands, add `% pacproofs: check`"
_SHARED_SIDE = re.compile("(^|[TH])([nt][,&]+)+$")
_WORDS = Guess("the words round it, which were not all understood, change nothing", "", safe=True)
_WHOLE = Guess("the words that touch it are no part of the formula", "check")
_LOG_IS_LN = Guess("log and ln are taken to be one function", "log base e")
_BASE = Guess("a bare log has the base that the text names", "")


@dataclass
class ClaimSteps:
    """Of one sentence."""

    parse: Parse
    passage: Passage
    meanings: Meanings
    inherited: Sequence[TextFact]
    """The "if" of the sentence before, where this one draws a consequence."""

    def step(self, claim: Claimed, moment: Moment, *, is_forced: bool) -> Step:
        link = claim.link
        step = Step("", place_of(link.place), text=link.source)
        if link.proposition is None:
            return unread_step(step, link)
        guesses = [*guesses_of(link.guesses)]
        declared = self.meanings.declared
        if declared.is_base_guessed and BARE_LOG.search(link.source):
            guesses.append(_BASE)
        elif declared.log_base is None and BARE_LOG.search(link.source) and r"\ln" in link.source:
            guesses.append(_LOG_IS_LN)
        if not (self.parse.is_understood or is_forced or names_of(link.proposition)):
            guesses.append(_WORDS)
        if not is_forced and self._touches_unknown_words(claim):
            guesses.append(_WHOLE)
        doubts = [*doubts_of_notation(link, is_base_known=declared.log_base is not None)]
        doubts += () if is_forced else self._doubts(claim)
        limits = [] if is_forced else [*self._unread_limits(claim, moment)]
        doubt = next(iter(doubts + limits), "")
        is_supposed = bool(self.passage.suppositions) and not self.passage.is_statement
        said = Surroundings((), tuple(guesses), frozenset(), doubt, is_supposed, link.source)
        said = replace(said, may_claim_nothing=bool(doubts))
        links = tuple(map(as_relation, conjuncts(link.proposition))) or (as_relation(TRUE),)
        return replace(step, claim=Claim(links), surroundings=said)

    def _touches_unknown_words(self, claim: Claimed) -> bool:
        """They may go on with a side, as in "twice x < y" or "then x and y > 0"."""
        phrases, at = self.parse.phrases, claim.use.at
        if _SHARED_SIDE.search(self.parse.bones[:at]):
            return True
        return any(each.kind is WordKind.UNKNOWN for each in phrases[max(at - 1, 0) : at + 2])

    def _unread_limits(self, claim: Claimed, moment: Moment) -> Iterator[str]:
        """Reasons why it may be claimed for fewer values than its conditions allow."""
        assert claim.link.proposition
        names, bones = names_of(claim.link.proposition), self.parse.bones
        own = [f for f in (*self.inherited, *claim.conditions) if not f.is_met_by_models]
        if WordKind.EXISTS in bones or WordKind.CHANCE in bones:
            yield "it is claimed only for some values, or with some probability"
        if any(not f.proposition and (f.names & names or f.restricts) for f in own):
            yield "a condition in its sentence was not read"
        cases = [fact for fact in moment.active if fact.restricts and fact.time > moment.settled]
        if any(fact.names & names for fact in cases):
            yield "a condition before it was not read"
        is_exact = claim.link.proposition.op in COMPARISONS
        if is_exact and any(fact.is_limit and fact.subjects & names for fact in moment.active):
            yield "it may be claimed only near a limit"
        yield from self._ties_to_neighbours(claim)
        if any(names & self._unnamed_constants(clause) for clause in self.parse.clauses):
            yield "it may be claimed only for some value of its constant"
        if names & self.passage.titled:
            yield "a title over it may give a condition"

    def _ties_to_neighbours(self, claim: Claimed) -> Iterator[str]:
        if self.parse.is_antecedent(claim.use):
            yield "it may be only the condition of what comes after it"
        if self.parse.may_be_beside_its_condition(claim.use):
            yield "one of two formulas side by side may be a condition of the other"
        assert claim.link.proposition
        claimed = [use for clause in self.parse.clauses if clause.claims for use in clause.uses]
        if any(self._is_a_choice(use, claim.link.proposition) for use in claimed):
            yield "an equation in its sentence may choose a value, and not claim it"
        row = [link for link in claim.use.formula.links if link.row == claim.link.row]
        if not all(link.proposition for link in row[1:-1]):
            yield "a sign beside it, which was not read, may join two relations"

    def _is_a_choice(self, use: Purpose, claim: Term) -> bool:
        """As η = 1/√T is, for an η that has only a range."""
        if not use.formula.is_equation or len(use.formula.links) > 1:
            return False
        left, right = use.formula.links[0].left, use.formula.links[0].right
        if left is None or right is None or left.op != "variable":
            return False
        is_open = not self.passage.timeline.is_defined(left.name)
        return is_open and left.name in claim.free - right.free

    def _unnamed_constants(self, clause: Clause) -> frozenset[str]:
        """As in "where C > 0" and "for a constant K > 0", with an unspoken "there is"."""
        phrases = self.parse.phrases[clause.start : clause.end]
        ranged = [each.formulas[0].stems for each in phrases if each.kind in "nc"]
        names = frozenset().union(*ranged)
        if clause.mood not in (WordKind.WHERE, WordKind.FOR):
            return frozenset()
        is_generic = clause.is_trailing and all(name[0] in "cC" for name in names)
        is_called_so = any(each.text.startswith("constant") for each in phrases)
        return names if is_generic or is_called_so else frozenset()

    def _doubts(self, claim: Claimed) -> Iterator[str]:
        """Reasons why it may be no claim at all."""
        parse, link = self.parse, claim.link
        assert link.proposition
        names = names_of(link.proposition)
        if parse.is_denied(claim.use):
            yield f"it may be denied, a goal, or one of several alternatives; {_FORCE}"
        if self.passage.part in (Part.DEFINITION, Part.ASSUMPTION) or claim.clause.may_redefine:
            yield f"it may be a part of a definition or a condition; {_FORCE}"
        if any(_is_unread_value(use, names) for clause in parse.clauses for use in clause.uses):
            yield "it may be claimed for one value only"
        if self._may_absorb_constants(link):
            yield "its constant may be another one on each side"
        if not names and (self.passage.suppositions or (set(parse.bones) & set("nt"))):
            yield "it may stand under a supposition or a convention that was not read"
        is_new = link.left is not None and not self.passage.timeline.is_known(name_of(link.left))
        if is_new and self.may_define(claim):
            yield f"it may be a definition; {_FORCE}"
        formula, before = claim.use.formula, parse.bones[: claim.use.at][-1:]
        is_bare = before in ("?", "p") or (formula.is_plain_range and before != WordKind.THEN)
        if (formula.is_range and not formula.math.display and is_bare) or self._is_aim(claim):
            yield f"it may be a condition; {_FORCE}"

    def _is_aim(self, claim: Claimed) -> bool:
        """As in "choose y so that ...", where nothing else has said what y is."""
        phrases, start = self.parse.phrases, claim.clause.start
        is_so = any(phrase.text == "so that" for phrase in phrases[start : start + 1])
        return is_so and bool(re.search("[Ll][^q,]*$", self.parse.bones[:start]))

    def _may_absorb_constants(self, link: Link) -> bool:
        """Whether both sides have a C, of which words that were not all read say it is constant."""
        shared = link.left.free & link.right.free if link.left and link.right else frozenset()
        said = (self.meanings.glossary.declared(Name(c), "random") for c in shared & {"C", "c"})
        return any(guess for _, guess in filter(None, said))

    def may_define(self, claim: Claimed) -> bool:
        """Whether it is an equation for a name that nothing has defined."""
        link, formula = claim.link, claim.use.formula
        if not formula.is_equation or link is not formula.links[0] or link.left is None:
            return False
        is_rule = link.left.name.endswith("_") and self.passage.part is Part.TEXT
        return not link.position and (
            is_rule or not self.passage.timeline.is_defined(name_of(link.left))
        )


def _is_unread_value(use: Purpose, names: frozenset[str]) -> bool:
    """As in "in round t = 1 the loss is ..."."""
    is_apposed = use.is_qualified and not use.is_sure
    return is_apposed and use.formula.is_equation and bool(use.formula.stems & names)


def unread_step(step: Step, link: Link) -> Step:
    assert link.problem
    cause, message, comment = link.problem
    message += f"; add `% pacproofs: {comment}`" if comment else ""
    is_ill_formed = cause == "ill-formed"
    return replace(step, verdict=Verdict.UNREAD, message=message, is_ill_formed=is_ill_formed)

"""One sentence at a time: its claims become steps, and its conditions go into the scope."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import combinations

from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Place
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import Term
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.tokens import Token
from pacproofs.tex import vocabulary
from pacproofs.tex.claims import Setting
from pacproofs.tex.conditions import Condition, read_condition, read_sides
from pacproofs.tex.context import Declarations, Fact, Origin, Scope, names_in
from pacproofs.tex.cues import PART, WIDENING, Role
from pacproofs.tex.facts import facts_of, keep
from pacproofs.tex.layout import Chain, Item, Row
from pacproofs.tex.prose import Sentence, Use, is_definition, is_simple, read_sentence
from pacproofs.tex.quantities import Quantities
from pacproofs.tex.sides import SideReader, name_of
from pacproofs.tex.statements import says_more, with_narrowing
from pacproofs.tex.steps import unread, unreadable, with_claim
from pacproofs.tex.symbols import applied, lone, subject_of

_ENDING_CASES = {"otherwise", "conversely", "cases", "general", "either", "else"}
_REASON_WORDS = ("since", "because", "as", "using", "by", "use", "used")
_RECALLING = ("since", "because", "as", "recall", "recalling")
_IN_INTERVAL = re.compile(r"\\in ?[\[(].*,.*[\])]$")
MAX_CARRIED = 20
_FORCE = "to check it as it stands, add `% pacproofs: check`"
Sides = list[Term | NotationError]


@dataclass
class Found:
    """A step before it has its id and the comments on it."""

    step: Step
    sign: Token
    chain: Chain
    setting: Setting


@dataclass
class Sentences:
    quantities: Quantities
    context_count: int = 0
    """How many relations were taken as conditions or definitions."""
    open_conditions: list[Fact] = field(default_factory=list)
    """Those of the last sentence, if it had no claim: it may lead into a list."""
    _carried: list[Fact] = field(default_factory=list)
    """The conditions of the previous sentence, under which a consequence may still stand."""

    def read(
        self,
        items: Sequence[Item],
        scope: Scope,
        declared: dict[Chain, Declarations],
        forced: dict[Chain, Role],
    ) -> list[Found]:
        sentence = read_sentence(items, lambda chain: _is_known(chain, scope.facts), forced)
        if not _ENDING_CASES.isdisjoint(sentence.words[:4]):
            self._end_case(scope, is_negated="otherwise" in sentence.words[:4])
        elif not {"case", "cases"}.isdisjoint(sentence.words[:3]) and any(
            use.role is Role.SUPPOSITION for use in sentence.uses
        ):
            scope.next_case()
        if not sentence.continues:
            self._carried = []
        for use in sentence.uses:
            if scope.lists_conditions and use.role is not Role.MENTION and not use.is_forced:
                use.role = Role.INTRODUCTION
            elif scope.claims_nothing and use.is_claim and not use.is_forced:
                defines = is_definition(use.chain) and use.cue != "then"
                use.role = Role.INTRODUCTION if defines else Role.MENTION
        facts = facts_of(sentence, scope, self.quantities)
        if scope.is_statement:
            _leave_behind(sentence, facts, scope)
            if says_more(sentence, facts):
                scope.leave_unchecked()
        found: list[Found] = []
        for use in sentence.uses:
            if use in facts:
                keep(use, facts, sentence, scope)
            intervals = _intervals(use.chain) if scope.is_statement else []
            compares = any(sign.text in vocabulary.COMPARISONS for sign in use.chain.signs)
            if use.is_claim and (compares or intervals):
                comments = declared[use.chain]
                stated = tuple([f for f in scope.facts if f.origin is not Origin.COMMENT])
                local = replace(scope, facts=comments.facts + stated, log_base=comments.log_base)
                setting_of = partial(self._setting, use, sentence, facts, local)
                found += self._steps(use, sentence, intervals, setting_of, scope.is_statement)
        conditions = [fact for fact in facts.values() if fact.role is Role.CONDITION]
        self.open_conditions = [] if found else conditions
        passing = [replace(fact, certain=False) for fact in conditions]
        self._carried = (self._carried + passing)[-MAX_CARRIED:]
        self.context_count += sum(len(use.chain.signs) for use in sentence.uses) - len(found)
        return found

    def _end_case(self, scope: Scope, *, is_negated: bool) -> None:
        """After "otherwise", the names of the case before have a range that is not spelled out."""
        supposed = [fact for fact in scope.facts if fact.role is Role.SUPPOSITION]
        names = set().union(*(fact.condition.variables for fact in supposed + self._carried))
        scope.forget(lambda fact: fact.role is Role.SUPPOSITION)
        if is_negated:
            condition = Condition("otherwise", subjects=names, unread=names)
            scope.add(Fact(condition, Origin.PROSE, Role.SUPPOSITION))

    def _setting(
        self, claim: Use, sentence: Sentence, facts: dict[Use, Fact], scope: Scope, row: Row | None
    ) -> Setting:
        """The scope, the claim's own conditions, and what else in the sentence may bear on it."""
        local = replace(scope)
        for other in sentence.uses:
            fact = facts.get(other)
            if fact and (other.is_elsewhere(row) or other in claim.doubted):
                local.facts += (replace(fact, certain=False),)
            elif fact and other in claim.given and fact not in local.facts:
                local.add(fact)
            elif fact and not any(other in use.given for use in sentence.uses):
                local.facts += () if fact in local.facts else (replace(fact, certain=False),)
            elif other is not claim and other.is_claim and other.cue in _REASON_WORDS:
                reader = SideReader(names_in(local.facts), self.quantities)
                reasons = [read_condition(other.chain, reader)] if is_simple(other.chain) else []
                local.facts += tuple(Fact(c, Origin.PROSE, Role.MENTION, False) for c in reasons)
        if scope.is_statement:
            stated = [f for f in local.facts if f.origin is Origin.THEOREM and f.certain]
            pairs = combinations(stated, 2)
            lapsed = {old for old, new in pairs if new.condition.replaces(old.condition)}
            local.weaken(lapsed.__contains__, Origin.THEOREM)
        everything = (*local.facts, *self._carried)
        return Setting(everything, scope.log_base, self.quantities, names_in(everything))

    def _steps(
        self,
        use: Use,
        sentence: Sentence,
        intervals: list[int],
        setting_of: Callable[[Row | None], Setting],
        is_statement: bool,
    ) -> Iterator[Found]:
        chain, setting_of = use.chain, cache(setting_of)
        names = setting_of(None).names
        has_rows = any(other.is_for_one_row for other in sentence.uses)
        # In an inequality with one letter, such as 1 + x <= e^x, that letter is any number.
        if len(alone := chain.letters() - {"e", r"\pi"}) == 1:
            names = replace(names, vectors=names.vectors - alone)
        sides = read_sides(chain, SideReader(names, self.quantities))
        for index, sign in enumerate(chain.signs):
            is_step = sign.text in vocabulary.COMPARISONS or index in intervals
            if is_step and (chain.sides[index] or chain.display):
                step = Step(
                    "", Place(str(sign.place.file), sign.place.line), text=chain.link(index).text()
                )
                setting = setting_of(chain.rows.get(index) if has_rows else None)
                step = replace(step, statement=is_statement)
                step = _step(step, use, index, sides, setting, sentence.hedge)
                yield Found(step, sign, chain, setting)


def _intervals(chain: Chain) -> list[int]:
    """The signs that place something in an interval. A theorem does not hold without them."""
    links = (chain.link(index).text() for index in range(len(chain.signs)))
    return [index for index, text in enumerate(links) if _IN_INTERVAL.search(text)]


def _leave_behind(sentence: Sentence, facts: dict[Use, Fact], scope: Scope) -> None:
    """After "(ii)" or "more generally", earlier conditions of a theorem may have lapsed."""
    opening = " ".join(sentence.uses[0].before if sentence.uses else sentence.words)
    lapsed: list[Fact] = []
    if PART.search(opening):
        shared = scope.facts if scope.before_parts is None else scope.before_parts
        scope.before_parts, lapsed = shared, [fact for fact in scope.facts if fact not in shared]
    if WIDENING.search(opening):
        subjects = set().union(*(fact.condition.subjects for fact in facts.values()))
        lapsed += [
            fact
            for fact in scope.facts
            if fact.condition.relations and (not subjects or subjects & fact.condition.subjects)
        ]
    scope.weaken(lapsed.__contains__, Origin.THEOREM)


def _step(step: Step, use: Use, index: int, sides: Sides, setting: Setting, hedge: str) -> Step:
    sign, link = use.chain.signs[index].text, use.chain.link(index)
    if sign == r"\in":
        return unread(step, "to have this checked, write it as inequalities")
    if sign not in vocabulary.SIGNS:
        return unread(step, f"`{sign}` states no definite relation between two numbers")
    left, right = sides[index : index + 2]
    if not (isinstance(left, Term) and isinstance(right, Term)):
        errors = [side for side in (left, right) if isinstance(side, NotationError)]
        return unreadable(step, errors, setting)
    if use.role is Role.ENTANGLED:
        return unread(step, f"it is denied, or part of an `or` or an equivalence; {_FORCE}")
    may_define = is_definition(link) and is_simple(link) and not _is_known(link, setting.facts)
    doubt = ""
    if hedge:
        doubt = f'the sentence says "{hedge}", so it may not be claimed for the whole range'
    elif may_define or (is_simple(link) and (use.cue in _RECALLING or not use.is_asserted)):
        doubt = f"it may be a condition or a definition; {_FORCE}"
    try:
        relation = Relation(left, vocabulary.SIGNS[sign], right)
        checked = with_claim(step, relation, setting, "" if use.is_forced else doubt)
        if step.statement:
            checked = with_narrowing(checked, relation, setting)
    except NotationError as error:
        return unread(step, error.message)
    if may_define and not use.is_forced and _is_unheard_of(left, checked):
        comment = f"% pacproofs: define {step.text}"
        return unread(
            step, f"nothing is stated of its left side; if this defines it, add `{comment}`"
        )
    return checked


def _is_unheard_of(term: Term, step: Step) -> bool:
    assert step.claim
    (link,) = step.claim.links
    is_mentioned = any(term.name in relation.free for relation in step.claim.where)
    return (
        term.op == "variable"
        and link.left is term
        and not (is_mentioned or term.name in link.right.free)
    )


def _is_known(chain: Chain, facts: Sequence[Fact]) -> bool:
    """Whether the formula can be about what was stated before, and so be a claim."""
    stated = [fact for fact in facts if fact.certain]
    if is_definition(chain):
        call = applied(chain.sides[0])
        head = call[0] if call else lone(chain.sides[0])
        defined = (f.condition.definition for f in stated if call or f.origin is not Origin.PROSE)
        return head is not None and any(d and d.head.name == name_of(head) for d in defined)
    subjects = {name_of(symbol) for side in chain.sides if (symbol := subject_of(side))}
    ranges = (f.condition for f in stated if f.condition.relations or f.condition.definition)
    return bool(subjects & {"e", "pi"}) or any(subjects & each.variables for each in ranges)

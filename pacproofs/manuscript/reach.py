"""Which of a sentence's own conditions are for which of its claims."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from pacproofs.manuscript.context.facts import TextFact
from pacproofs.manuscript.hypotheses import is_supposed, runs_on
from pacproofs.manuscript.prose.clauses import Clause, Parse, Purpose
from pacproofs.manuscript.prose.lexicon import WordKind
from pacproofs.manuscript.source.walker import Math
from pacproofs.notation.latex import Link, Problem

_REASON = re.compile(r"\b(since|because|use[sd]?|using|follows? from|due to|by|as$)\b")
_AND = re.compile("[, ]*(and)?")
_ONWARD = re.compile(
    r"^\W*and since|⇒|\b(hence|thus|therefore|so|then|impl\w+|gives?|yields?|get|obtain|conclude)\b"
)


@dataclass(eq=False)
class Claimed:
    link: Link
    use: Purpose
    clause: Clause
    turn: Clause
    """The clause with whose claims it is checked."""
    conditions: list[TextFact] = field(default_factory=list)
    is_reason: bool = False


def claims_of(parse: Parse, local: Mapping[Clause, Sequence[TextFact]]) -> list[Claimed]:
    """`local` has the conditions that hold for this sentence only."""
    claims: list[Claimed] = []
    leading: list[TextFact] = []
    run: list[Claimed] = []
    """The claims since the last condition that followed one."""
    beside: list[tuple[Math, TextFact]] = []
    """The conditions of earlier rows."""
    is_run_over = is_led = False
    for clause in parse.clauses:
        facts = without_alternatives(local.get(clause, ()))
        if clause.is_trailing:
            _attach(facts, clause, run, parse)
            is_run_over |= bool(facts)
            beside += [(use.formula.math, fact) for use in clause.uses[:1] for fact in facts]
        elif facts:
            leading = (_outlasting(leading, facts) if is_led else leading) + facts
            leading, is_led = without_alternatives(leading), False
        elif is_led and _starts_afresh(clause, parse):
            leading = [fact.doubted() for fact in leading]
        for use in clause.uses:
            links = [link for link in use.formula.links if not is_supposed(link, use, clause)]
            links = [_cut_off(link) if runs_on(link, use, clause) else link for link in links]
            others = [fact.doubted() for math, fact in beside if math is use.formula.math]
            new = [Claimed(link, use, clause, clause, leading + others) for link in links]
            if new and clause.claims:
                run, is_run_over, is_led = [] if is_run_over else run, False, True
            claims += new
            run += new
    for claim in claims:
        claim.conditions = without_alternatives(claim.conditions)
    return claims


def reasons_first(claims: Sequence[Claimed], parse: Parse) -> list[Claimed]:
    """In "A, since B", it is A that rests on B. Then B cannot rest on A."""
    ordered: list[Claimed] = []
    main: list[Claimed] = []
    """The links of the last formula or display that is no reason."""
    is_reason, last = False, None
    for claim in claims:
        if last and claim.use is not last.use:
            words = " ".join(p.text for p in parse.phrases[last.use.at + 1 : claim.use.at])
            goes_on = is_reason and _AND.fullmatch(words)
            is_reason = bool(goes_on or _REASON.search(words)) and not _ONWARD.search(words)
            is_reason &= claim.clause.claims and not claim.link.position
            is_reason &= not claim.use.formula.math.display or claim.link.role == "annotation"
        if is_reason:
            claim.turn, claim.is_reason = main[0].turn, True
            ordered.insert(ordered.index(main[0]), claim)
        else:
            is_same = main and main[0].use.formula.math is claim.use.formula.math
            main = [*main, claim] if is_same else [claim]
            ordered.append(claim)
        last = claim
    return ordered


def _cut_off(link: Link) -> Link:
    message = "its left side may be the row above, or the end of that row's condition"
    return replace(link, proposition=None, problem=Problem("ambiguous", message))


def _starts_afresh(clause: Clause, parse: Parse) -> bool:
    """After "but" or a semicolon, only a consequence is surely under the same condition."""
    opening = [phrase.text for phrase in parse.phrases[clause.start + 1 : clause.start + 2]]
    if [phrase.text for phrase in parse.phrases[clause.start : clause.start + 1]] == ["but"]:
        return True
    is_consequence = opening in (["hence"], ["thus"], ["therefore"], ["so"], ["then"])
    return parse.bones[clause.start : clause.start + 1] == WordKind.SEMICOLON and not is_consequence


def _outlasting(earlier: Sequence[TextFact], later: Sequence[TextFact]) -> list[TextFact]:
    """In "if x > 0 then A, and if x < 0 then B", the first condition is not for B."""
    subjects = frozenset().union(*(fact.subjects for fact in later))
    return [fact.unsure() for fact in earlier if fact.subjects.isdisjoint(subjects)]


def _attach(
    facts: Sequence[TextFact], clause: Clause, run: Sequence[Claimed], parse: Parse
) -> None:
    """A condition after a claim is surely for that one, and perhaps for those before it."""
    if not run:
        return
    last = run[-1]
    between = parse.bones[last.use.at + 1 : clause.start]
    is_apart = bool(set(between) & set("?!%")) and clause.mood is not WordKind.WHERE
    unsure, doubted = [fact.unsure() for fact in facts], [fact.doubted() for fact in facts]
    for claim in run:
        if is_apart or _is_for_another(clause, claim, last, parse):
            claim.conditions += doubted
        elif claim.use.formula.math is last.use.formula.math or clause.mood is WordKind.WHERE:
            claim.conditions += facts
        else:
            claim.conditions += unsure


def _is_for_another(clause: Clause, claim: Claimed, last: Claimed, parse: Parse) -> bool:
    """A case is for its own row of a display, and for its own part of a sentence."""
    if clause.mood in (WordKind.FOR_ALL, WordKind.WHERE):
        return False
    is_beside = any(use.formula.math is last.use.formula.math for use in clause.uses)
    is_other_part = WordKind.COMMA in parse.bones[claim.use.at : last.use.at]
    is_other_row = is_beside and claim.link.row != last.link.row
    return is_other_row or (is_other_part and clause.mood is WordKind.IF)


def without_alternatives(facts: Sequence[TextFact]) -> list[TextFact]:
    """Two ranges of one variable, as in "for x < 0 and for x > 1", may be two cases."""
    ranges = [f for f in facts if f.is_range and f.proposition and f.proposition.op != "true"]
    formulas = {(name, fact.formula) for fact in ranges for name in fact.subjects if fact.formula}
    twice = {name for name, count in Counter(name for name, _ in formulas).items() if count > 1}
    cases = [fact for fact in ranges if fact.formula and fact.subjects & twice]
    are_apart = len({fact.clause for fact in cases}) > 1 or any(f.is_equation for f in cases)
    weakened = {fact: fact.doubted() if are_apart else fact.unsure() for fact in cases}
    return [weakened.get(fact, fact) for fact in facts]

"""Which formulas of a sentence are supposed, and which are claimed.

A formula is a claim unless a clause that supposes something reaches it. A claim is always
reported, so that is the safe side to err on.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pacproofs.kernel.propositions import TRUE
from pacproofs.manuscript.names import names_of
from pacproofs.manuscript.prose.formulas import Formula, is_constant
from pacproofs.manuscript.prose.lexicon import WordKind
from pacproofs.manuscript.prose.phrases import Phrase, is_grammatical, skeleton

QUANTIFIERS = (WordKind.FOR_ALL, WordKind.FOR, WordKind.EXISTS)
LASTING = (WordKind.LET, WordKind.CHOOSE, WordKind.SUPPOSE)
"""What these suppose outlasts its sentence."""
_SUPPOSING = (WordKind.LET, WordKind.CHOOSE, WordKind.SUPPOSE, WordKind.IF, WordKind.WHERE)
_CLAIMING = (WordKind.THEN, WordKind.HENCE, WordKind.GOAL, WordKind.SEMICOLON)
_STATEMENTS = (WordKind.RANGE, WordKind.EQUATION, WordKind.RELATION)

_THEN_FOLLOWS = re.compile(r"[^HG;]*?[TLlV]")
_MAIN_CLAUSE_FOLLOWS = re.compile(r"(H,|[^HG;&rcq])*T")
_CLAIM_FOLLOWS = re.compile(r"[,&cn]*,[rcq]")
_QUALIFIED = re.compile(r"[?%!ot]|,!|[,&]+t")
"""After a condition, words that may weaken it, as in "x > 1 for large n" or "k = 1, 2"."""
_EQUIVALENT = re.compile(
    r"(, )?(iff|if and only if|(or )?(, )?equivalently( ,)?|(which|this|it) is equivalent to)"
)
_GOING_ON = re.compile(
    r"this|which|it|to|into|as|(result|lead|represent|stand|measure|quantifie)\w*"
)
"""After a definition, these words say nothing of where it holds."""
_ENTAILS = re.compile(r"⇒|impl|(gives?|yields?|shows?)\b")
_ENTAIL = re.compile(r"⇒|(imply|give|yield|show)\b")
_FURTHER_FORMULAS = re.compile("([,&]+I?[rcq])+")
_SIDE_BY_SIDE = re.compile("[rq],?c(?!,?&)")
_NAMING = re.compile(r"[dp]*\?{0,2}[ncq]")
_VAGUELY_QUANTIFIED = re.compile(r"[AF][dp]*\?")
_DENIED_BEFORE, _DENIED_AFTER = re.compile(r"![^,;rcqTH]*$"), re.compile(r",?[?Bde]{0,4}!")
_TAKEN_BACK = re.compile(r",?H[^rcqnt]*![^rcqnt]*$")
"""As in "x < 1, but this may fail", where nothing else is there to be denied."""


@dataclass(eq=False)
class Purpose:
    formula: Formula
    at: int
    """Its place among the phrases."""
    is_sure: bool = True
    """Whether its role is beyond doubt, if the sentence is understood."""
    is_qualified: bool = False
    """Whether words that were not read deny it, or say when it holds."""
    is_constraint: bool = False
    """Whether it comes after "such that", and so introduces no name."""


@dataclass(eq=False)
class Clause:
    mood: WordKind
    """That of the phrase which opens it. It is THEN for all claims."""
    start: int
    end: int = 0
    uses: list[Purpose] = field(default_factory=list)
    host: Clause | None = None
    """The supposition that it is part of, as "for all x" is in "if f(x) > 0 for all x"."""
    is_trailing: bool = False
    """Whether it is about the claim before it."""
    is_constraining: bool = False
    may_redefine: bool = False
    """Whether its claim may instead be a definition or a condition, and is taken as one too."""

    @property
    def claims(self) -> bool:
        return self.mood is WordKind.THEN


@dataclass
class Parse:
    phrases: Sequence[Phrase]
    bones: str
    clauses: list[Clause]

    @property
    def is_understood(self) -> bool:
        return is_grammatical(self.bones) if self.bones else True

    @property
    def has_vague_reason(self) -> bool:
        """As "by the choice of x" is, which may point to something that was not read."""
        reasons = [phrase.text for phrase in self.phrases if phrase.kind is WordKind.REASON]
        return any(not re.search("#|inequality|identity|‖", reason) for reason in reasons)

    def has_unread_words(self, clause: Clause) -> bool:
        return bool(set(self.bones[clause.start : clause.end]) & set("?!%te"))

    def is_denied(self, use: Purpose) -> bool:
        """Whether a claim may be false, one of several alternatives, or yet to be shown."""
        before = self.bones[: use.at]
        is_near = _DENIED_BEFORE.search(before) or _DENIED_AFTER.match(self.bones, use.at + 1)
        is_near = is_near or _TAKEN_BACK.match(self.bones, use.at + 1)
        is_derived = len(use.formula.links) > 2 and use.formula.math.display
        return bool(is_near) or (self._is_goal(use.at) and not (is_derived and self._shows(use.at)))

    def is_antecedent(self, use: Purpose) -> bool:
        """In "A implies B", A need not be so. In "A, which implies B", it is."""
        others = _FURTHER_FORMULAS.match(self.bones, use.at + 1)
        verb = others.end() if others else use.at + 1
        following = "".join(phrase.text for phrase in self.phrases[verb : verb + 1])
        return bool((_ENTAIL if others else _ENTAILS).match(following))

    def may_be_beside_its_condition(self, use: Purpose) -> bool:
        """In "x² ≤ xy (x ≤ y)", the second may be a claim, and may say when the first holds."""
        for pair in _SIDE_BY_SIDE.finditer(self.bones):
            places = pair.start(), pair.end() - 1
            first, second = (self.phrases[at].formulas[0] for at in places)
            is_close = first.math is second.math or WordKind.COMMA not in pair[0]
            if use.at in places and is_close and _names_in(second) <= _names_in(first):
                return True
        return False

    def is_equivalent(self, use: Purpose) -> bool:
        """Whether it is a relation that is only said to be equivalent to the one before."""
        start = max(self.bones.rfind(kind, 0, use.at) for kind in _STATEMENTS) + 1
        words = " ".join(phrase.text for phrase in self.phrases[start : use.at])
        after = "".join(phrase.text for phrase in self.phrases[use.at + 1 : use.at + 2])
        is_whole = len(use.formula.links) == 1 and after not in ("and", "or")
        return is_whole and bool(_EQUIVALENT.fullmatch(words))

    def _shows(self, at: int) -> bool:
        goals = [phrase.text for phrase in self.phrases[:at] if phrase.kind is WordKind.GOAL]
        return goals in (["to show"], ["we show"])

    def _is_goal(self, at: int) -> bool:
        """In "to prove this, note that ...", the goal has ended with its clause."""
        start = self.bones.rfind(WordKind.GOAL, 0, at)
        is_purpose = start == 0 and self.phrases[0].text.startswith(("to ", "in order to"))
        return start >= 0 and not (is_purpose and re.search(",.*[TH]", self.bones[:at]))


def parse(phrases: Sequence[Phrase], mood: WordKind = WordKind.THEN) -> Parse:
    """`mood` is that of the environment, such as SUPPOSE in a list of assumptions."""
    phrases = _with_implied_words(phrases)
    parser = _Parser(phrases, mood)
    for at, phrase in enumerate(phrases):
        parser.take(at, phrase)
    parser.clauses[-1].end = len(phrases)
    return Parse(phrases, parser.bones, parser.clauses)


def _with_implied_words(phrases: Sequence[Phrase]) -> list[Phrase]:
    """`f(x) > 0, x > 1` has an unspoken "for", and `x > 0 ⇒ ...` an unspoken "if"."""
    found: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        if phrase.text == "⇒" and found and found[-1].kind is WordKind.RANGE:
            found[-1:] = [Phrase(WordKind.IF), found[-1], Phrase(WordKind.THEN, "⇒")]
            continue
        if found and found[-1].text == "as" and _is_one_sided_limit(phrase):
            found[-1] = Phrase(WordKind.FOR, "as")
        before = [each for each in phrases[max(at - 2, 0) : at] if each.kind is not WordKind.COMMA]
        if (
            phrase.kind is WordKind.RANGE
            and before
            and _is_ranged_by(before[-1], phrase.formulas[0])
        ):
            found.append(Phrase(WordKind.FOR))
        found.append(phrase)
        if [each.text for each in found[-2:-1]] == ["⇒"] and found[-2].kind is WordKind.THEN:
            found.append(Phrase(WordKind.SEMICOLON))
    return found


def _names_in(formula: Formula) -> frozenset[str]:
    return frozenset().union(*map(names_of, formula.terms))


def _is_one_sided_limit(phrase: Phrase) -> bool:
    declarations = [each for formula in phrase.formulas for each in formula.declarations]
    return any(each.limit and each.proposition is not TRUE for each in declarations)


def _is_ranged_by(phrase: Phrase, bounds: Formula) -> bool:
    if phrase.kind not in (*_STATEMENTS, WordKind.NAMES) or not bounds.is_plain_range:
        return False
    formula, stems = phrase.formulas[0], bounds.stems
    if stems & formula.stems or formula.is_plain_range:
        return False
    is_indexed = any(name.indices for name in formula.subjects)
    is_beside = formula.math.display and (formula.math is bounds.math or not bounds.math.display)
    return (is_indexed or is_beside) and bool(stems & _names_in(formula))


class _Parser:
    def __init__(self, phrases: Sequence[Phrase], mood: WordKind) -> None:
        self.bones, self._phrases = skeleton(phrases), phrases
        self.clauses = [Clause(mood, 0, is_constraining=mood is WordKind.SUPPOSE)]
        self._frame = self.clauses[0] if mood is not WordKind.THEN else None
        """The supposition that the whole sentence stands in, if any."""
        self._supposition = self._frame
        self._has_claim = False
        self._last = -1
        """The place of the last opening phrase, or of the last formula that states something."""

    def take(self, at: int, phrase: Phrase) -> None:
        kind, clause = phrase.kind, self.clauses[-1]
        if kind is WordKind.WITH and not clause.claims:
            kind = WordKind.SUCH_THAT
        elif kind is WordKind.WITH and _NAMING.match(self.bones, at + 1):
            kind = WordKind.WHERE
        if kind in _STATEMENTS:
            self._formula(at, phrase.formulas[0])
        elif kind in _CLAIMING:
            self._main_clause(at, kind)
        elif kind in (WordKind.SUCH_THAT, WordKind.SATISFIES):
            self._constraint(at, kind)
        elif kind in _SUPPOSING or kind in QUANTIFIERS:
            self._subordinate(at, kind)
        elif kind is WordKind.BE and clause.host and clause.uses:
            self._resume(at)

    def _open(self, mood: WordKind, at: int) -> Clause:
        self.clauses[-1].end, self._last = at, at
        self.clauses.append(Clause(mood, at))
        return self.clauses[-1]

    def _subordinate(self, at: int, mood: WordKind) -> None:
        host = self._supposition
        is_new_part = re.search(r"[&;TH][,y]*$", self.bones[:at]) is not None
        was_trailing = self.clauses[-1].is_trailing
        clause = self._open(mood, at)
        leads = is_new_part and (not was_trailing or re.search("r|T|,[cq]", self.bones[at:]))
        clause.is_trailing = self._has_claim and not leads and mood is not WordKind.LET
        if mood in QUANTIFIERS or (mood is WordKind.WHERE and host):
            clause.host = host
        else:
            self._supposition = clause

    def _main_clause(self, at: int, kind: WordKind) -> None:
        """In "suppose that for all x we have ...", the supposition has only now begun."""
        host = self.clauses[-1].host
        is_awaited = host and re.fullmatch("S,?[AF][^r]*", self.bones[host.start : at])
        is_numbered = any(phrase.text.startswith("(") for phrase in self._phrases[at : at + 2])
        is_listed = is_numbered and re.match("S(;|;[^TH]*;)$", self.bones[: at + 1])
        if is_listed:
            self._supposition = self.clauses[1]
            self._resume(at)
        elif self._frame or (is_awaited and kind is WordKind.THEN):
            self._supposition = self._frame or host
            self._resume(at)
        else:
            self._open(WordKind.THEN, at)
            self._supposition = None

    def _resume(self, at: int) -> None:
        host = self._supposition
        assert host
        clause = self._open(host.mood, at)
        clause.host, clause.is_constraining = host, host.is_constraining
        clause.is_trailing = host.is_trailing

    def _constraint(self, at: int, kind: WordKind) -> None:
        clause = self.clauses[-1]
        if kind is WordKind.SATISFIES and self._is_main_verb(at):
            self._main_clause(at, WordKind.HENCE)
            return
        if clause.mood in QUANTIFIERS and (
            kind is WordKind.SATISFIES or clause.mood is WordKind.EXISTS
        ):
            if not clause.host or clause.host.mood in (WordKind.CHOOSE, WordKind.WHERE):
                self._open(WordKind.THEN, at)
                return
            self._resume(at)
        self.clauses[-1].is_constraining, self._last = True, at
        if self.clauses[-1].mood not in QUANTIFIERS and self._supposition:
            self._supposition.is_constraining = True

    def _is_main_verb(self, at: int) -> bool:
        """As in "then descent with η = 1 satisfies" and "if x > 0, the loss satisfies"."""
        clause = self.clauses[-1]
        if self.bones[clause.start : clause.start + 1] == WordKind.WITH:
            return bool(clause.uses) and clause.mood is WordKind.WHERE and not clause.host
        if clause.mood is WordKind.FOR_ALL and clause.host:
            clause = clause.host
        is_after_comma = re.search(r"[^,],[^,&]*$", self.bones[clause.start : at])
        is_awaited = clause.mood is WordKind.IF and not clause.is_trailing
        return bool(is_awaited and is_after_comma) and not _THEN_FOLLOWS.match(self.bones, at + 1)

    def _formula(self, at: int, formula: Formula) -> None:
        use, clause = Purpose(formula, at), self.clauses[-1]
        gap = self.bones[self._last + 1 : at]
        if not clause.claims and not self._frame and _is_derivation(formula, gap):
            self._open(WordKind.THEN, at)
            self._supposition = None
        elif not clause.claims and not self._reaches(clause, use, gap):
            host = clause.host if clause.mood in QUANTIFIERS else self._frame
            if host and (host is self._frame or self._is_open_ended(host)):
                self._supposition = host
                self._resume(at)
            else:
                self._open(WordKind.THEN, at)
                self._supposition = None
        elif clause.claims and _is_apposition(formula, gap):
            self._open(WordKind.WHERE, at)
            self.clauses[-1].uses.append(use)
            use.is_sure, use.is_qualified = False, formula.is_equation or self._is_qualified(at)
            self._open(WordKind.THEN, at + 1)
            self._last = at
            return
        clause, self._last = self.clauses[-1], at
        clause.uses.append(use)
        self._has_claim |= clause.claims
        use.is_constraint = clause.is_constraining
        use.is_qualified = not clause.claims and self._is_qualified(at)

    def _is_open_ended(self, host: Clause) -> bool:
        if host.mood is WordKind.IF:
            return bool(_THEN_FOLLOWS.match(self.bones, self._last + 1)) and not host.is_trailing
        return host.mood is WordKind.SUPPOSE or (host.is_constraining and host.mood is WordKind.LET)

    def _is_qualified(self, at: int) -> bool:
        clause = self.clauses[-1].host or self.clauses[-1]
        is_denied = self.bones[: clause.start].endswith(WordKind.LOGICAL) and clause.mood in LASTING
        if is_denied or re.search("[!%]", self.bones[clause.start : at]):
            return True
        # "Suppose that A implies B" does not suppose A.
        following = "".join(phrase.text for phrase in self._phrases[at + 1 : at + 2])
        if clause.mood in LASTING and following.startswith(("impl", "⇒")):
            return True
        after = self.bones[at + 1 :]
        is_definition = self.bones[at] == WordKind.EQUATION and clause.mood not in QUANTIFIERS
        if is_definition and _GOING_ON.fullmatch(following) and after[1:2] not in ("n", "t"):
            return False
        return bool(_QUALIFIED.match(after) or _VAGUELY_QUANTIFIED.match(after))

    def _reaches(self, clause: Clause, use: Purpose, gap: str) -> bool:
        """Whether a clause that supposes something takes in this formula too."""
        is_simple = self.bones[use.at] != WordKind.RELATION
        is_plain = clause.mood is WordKind.LET or "?" not in self.bones[clause.start : use.at]
        takes_any = clause.mood in (WordKind.SUPPOSE, WordKind.IF) or (
            clause.is_constraining and is_plain
        )
        is_first = self.bones[self._last] not in "rcq" and "n" not in gap
        is_display = use.formula.math.display and not self._shares_display(use)
        if WordKind.WE in gap or (not gap and not is_first):
            return False
        if (
            WordKind.COMMA in gap
            and not gap.endswith(WordKind.AND)
            and not re.search(",[dp]+$", gap)
        ):
            return self._reaches_past_comma(clause, use, is_simple)
        if clause.is_trailing and WordKind.AND in gap and clause.mood is not WordKind.WHERE:
            return is_simple and self.bones[use.at + 1 : use.at + 2] not in ("I", "F", "A")
        if takes_any:
            return True
        if clause.mood in QUANTIFIERS:
            is_lead_in = not gap and not clause.is_trailing and not clause.host
            if is_lead_in and _MAIN_CLAUSE_FOLLOWS.match(self.bones, use.at + 1):
                return True
            return (is_simple or not gap) and not is_display
        if clause.mood is WordKind.LET and not set(gap) - set("&dp"):
            return True
        return is_simple and (use.formula.is_equation or not is_display)

    def _reaches_past_comma(self, clause: Clause, use: Purpose, is_simple: bool) -> bool:
        if clause.mood is WordKind.SUPPOSE:
            return self.bones[use.at - 2 : use.at] != "?," or self._phrases[use.at - 1].text == ":"
        is_inline = not use.formula.math.display or self._shares_display(use)
        is_imperative = not self._phrases[clause.start].text.endswith("ing")
        if self._phrases[clause.start].text == "let" and is_inline and not is_simple:
            use.is_sure = False
            return self.bones[self._last + 1 : use.at] == WordKind.COMMA
        if clause.mood in (WordKind.LET, WordKind.CHOOSE) and is_imperative:
            return is_simple and (is_inline or use.formula.is_equation)
        if clause.is_trailing or (clause.host and clause.host.mood is not WordKind.IF):
            is_row = use.formula.math.display and not use.formula.is_plain_range
            return is_simple and is_inline and (clause.mood is WordKind.WHERE or not is_row)
        if _THEN_FOLLOWS.match(self.bones, use.at + 1) and is_inline:
            return is_simple or clause.mood is WordKind.IF
        use.is_sure = False
        return is_simple and is_inline and bool(_CLAIM_FOLLOWS.match(self.bones, use.at + 1))

    def _shares_display(self, use: Purpose) -> bool:
        """Whether it stands in the display of the phrase before it, as a row's condition does."""
        earlier = [each for phrase in self._phrases[: use.at] for each in phrase.formulas]
        is_beside = bool(earlier) and earlier[-1].math is use.formula.math
        return is_beside or any(link.role == "condition" for link in use.formula.links)


def _is_derivation(formula: Formula, gap: str) -> bool:
    """The rest of a chain is no condition, and nor is a displayed chain after unread words."""
    if not formula.links or not formula.math.display:
        return False
    is_long = len({link.row for link in formula.links}) > 1 or len(formula.links) > 2
    return bool(formula.links[0].position) or (is_long and "?" in gap and not formula.is_equation)


def _is_apposition(formula: Formula, gap: str) -> bool:
    """As in "a radius r > 0" or "at t = 1": after a noun, such a formula claims nothing."""
    if formula.math.display or not gap or gap[-1] not in "?p" or len(formula.subjects) != 1:
        return False
    if formula.is_equation:
        link = formula.links[0]
        is_variable = link.left is not None and link.left.op == "variable"
        return is_variable and is_constant(link.right) and len(formula.links) == 1
    is_sign = all(link.sign == "in" or link.source.endswith("0") for link in formula.links)
    return formula.is_plain_range and (is_sign or gap[-1] == "p")

"""What a sentence does with each of its formulas: claims it, supposes it, or defines by it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pacproofs.tex import cues, vocabulary
from pacproofs.tex.cues import Role
from pacproofs.tex.layout import Chain, Item, Row
from pacproofs.tex.symbols import applied, letters, lone, subject_of, symbols_in
from pacproofs.tex.tree import split
from pacproofs.tex.walker import Word


@dataclass(eq=False)
class Use:
    chain: Chain
    role: Role
    cue: str
    """The word that decided the role, if one did."""
    before: list[str]
    """The words since the previous formula."""
    after: list[str] = field(default_factory=list)
    is_forced: bool = False
    """Whether a comment has decided its role."""
    is_universal: bool = False
    """Whether it comes after "for all"."""
    given: list[Use] = field(default_factory=list)
    """For a claim: the conditions of the sentence that are its own."""
    doubted: list[Use] = field(default_factory=list)
    """For a claim: those of another clause, which may or may not be meant for it too."""

    @property
    def is_claim(self) -> bool:
        return self.role in (Role.CLAIM, Role.ENTANGLED)

    @property
    def is_case(self) -> bool:
        """Whether it is the A of "if A then B", or of `A \\implies B`."""
        return self.cue in cues.CASE_WORDS or self.after[:1] == ["implies!"]

    @property
    def is_for_one_row(self) -> bool:
        """Whether it is a condition beside one of several rows of a display.

        A definition after "where" is for all of them, and so is a "for all" at the very end.
        """
        row = self.chain.beside
        if row is None or (row.is_last and row.first is None) or self.role is not Role.CONDITION:
            return False
        if self.cue in ("where", "with") and is_definition(self.chain):
            return False
        return not (row.is_last and self.is_universal)

    def is_elsewhere(self, row: Row | None) -> bool:
        """Whether it is a condition for another row of the same display."""
        own = self.chain.beside
        return bool(
            self.is_for_one_row and row and own and own is not row and own.shares_display(row)
        )

    @property
    def is_asserted(self) -> bool:
        """Whether it is put forward, and not just named as in "the regime x < 1"."""
        return self.chain.display or not self.before or _follows_cue(self.before)


@dataclass
class Sentence:
    uses: list[Use]
    words: list[str]
    continues: bool
    """Whether it draws a consequence from the sentence before it."""
    hedge: str
    """Words that make the claims depend on more than their stated conditions."""


def read_sentence(
    items: Sequence[Item], is_known: Callable[[Chain], bool], forced: dict[Chain, Role]
) -> Sentence:
    """`is_known` says whether anything has been stated of the names in a formula."""
    words = [item.text for item in items if isinstance(item, Word)]
    uses = _roles(items, is_known)
    _find_the_claim(uses)
    _find_further_claims(uses)
    _set_aside(uses)
    for use in uses:
        use.is_forced, use.role = use.chain in forced, forced.get(use.chain, use.role)
    _attach(uses)
    _set_aside_rival_ranges(uses)
    _keep_to_clauses(uses)
    hedge = cues.HEDGE.search(" ".join(words)) or cues.DENIAL.search(" ".join(words))
    return Sentence(
        uses, words, not cues.CONTINUATIONS.isdisjoint(words[:3]), hedge.group() if hedge else ""
    )


def starts_sentence(item: Item, previous: Item) -> bool:
    """Whether the full stop before this word was left out, as it often is after a formula."""
    if not (isinstance(previous, Chain) and isinstance(item, Word) and item.was_capital):
        return False
    return previous.display or item.text in cues.STARTERS


def qualifies_previous(items: Sequence[Item]) -> bool:
    """Whether the sentence starts as "This holds whenever" does."""
    return cues.QUALIFICATION.match(_opening(items[:8])) is not None


def supposes_what_follows(items: Sequence[Item]) -> bool:
    """Whether these words lead into a list of conditions, as "Assume the following:" does."""
    return cues.SUPPOSING.search(_opening(items[-12:])) is not None


def _opening(items: Sequence[Item]) -> str:
    return " ".join(item.text if isinstance(item, Word) else "$" for item in items)


def is_simple(chain: Chain) -> bool:
    """Whether the formula bounds, places or defines a name that stands alone on one side."""
    for index, side in enumerate(chain.sides):
        symbol = subject_of(side)
        others = (other for place, other in enumerate(chain.sides) if place != index)
        if symbol and not any(symbol.word in letters(other) for other in others):
            return True
    return not chain.signs or chain.signs[0].text in vocabulary.OTHER_SIGNS


def is_definition(chain: Chain) -> bool:
    """Whether the formula starts as `x = ...` or `f(x) = ...` does."""
    if not chain.signs or chain.signs[0].text not in ("=", r"\coloneqq"):
        return False
    call = applied(chain.sides[0])
    if call is None:
        return lone(chain.sides[0]) is not None
    is_recursive = any(symbol.text == call[0].text for symbol in symbols_in(chain.sides[1]))
    has_parameters = all(lone(part) for part in split(call[1].nodes, ",", ";"))
    return chain.signs[0].text != "=" or (has_parameters and not is_recursive)


def _is_range(chain: Chain) -> bool:
    return is_simple(chain) and sum(bool(letters(side)) for side in chain.sides) <= 1


def _is_range_of_anything(chain: Chain) -> bool:
    """Whether one thing, such as a norm, is bounded by numbers."""
    return sum(bool(letters(side)) for side in chain.sides) == 1


def _roles(items: Sequence[Item], is_known: Callable[[Chain], bool]) -> list[Use]:
    uses: list[Use] = []
    before: list[str] = []
    cue, has_formula = "", False
    outer: list[tuple[str, bool]] = []
    for item in items:
        if isinstance(item, Chain):
            role = _role(item, cue, before, is_known)
            if item.is_trailing and uses and before in ([], [","]) and _qualifies(item, uses[-1]):
                role = Role.CONDITION
            if outer and role in (Role.SUPPOSITION, Role.INTRODUCTION) and outer[-1][0] != cue:
                role = role if is_definition(item) else Role.CONDITION
            is_listed = bool(uses) and uses[-1].is_universal and before in ([","], ["and"])
            is_universal = is_listed or cues.UNIVERSAL.search(" ".join(before[-4:])) is not None
            if is_listed and item.is_trailing and _is_range_of_anything(item):
                role = Role.CONDITION
            uses.append(Use(item, role, cue, before, is_universal=is_universal))
            before = uses[-1].after
            has_formula = True
            if role is Role.CLAIM and cue not in cues.CLAIMING:
                cue = "have"
            continue
        word = item.text
        if (phrase := cues.PHRASES.get((before[-1], word) if before else ("", ""))) is not None:
            cue = "" if cue == before[-1] else cue
            word = phrase
            word = "" if word == "namely" and cue in cues.FIRM else word
        elif [*before[-2:], word] == ["of", "the", "form"]:
            word = "form!"
        elif word == "that" and before[-1:] == ["so"] and any(u.cue in cues.WEAK for u in uses):
            word = "when"
        awaited = cue in cues.FIRM and not has_formula
        if word == "(":
            outer.append((cue, has_formula))
        elif word == ")" and outer:
            cue, has_formula = outer.pop()
        elif word == "implies!" and uses and not before:
            uses[-1].role, cue = Role.CONDITION, word
        elif awaited and (word in ("holds", "true") or [*before[-1:], word] == [",", "we"]):
            cue = "have"
        elif word in cues.FIRM or (word in cues.WEAK and not awaited):
            lasting = cue in cues.FIRM and word in ("when", "with", "satisfying", "where")
            cue, has_formula = (cue, False) if lasting else (word, False)
        elif word in cues.CLAIMING and (
            word in cues.CONSEQUENCES or not _continues(cue, word, before, awaited)
        ):
            cue = word
        elif word == ";" or (word in ",:" and _ends_clause(cue, before, has_formula)):
            cue = ""
        before.append(word)
    return uses


def _qualifies(chain: Chain, previous: Use) -> bool:
    """Whether this is the `x > 0` of `A, \\quad x > 0`."""
    is_bound = is_simple(chain) and (_is_range(chain) or not is_definition(chain))
    follows = previous.role is Role.CONDITION or not is_simple(previous.chain)
    return is_bound and follows and previous.role in (Role.CLAIM, Role.CONDITION)


def _continues(cue: str, word: str, before: list[str], awaited: bool) -> bool:
    """In "suppose that we have" and "if x > 0 and also", the condition is still going on."""
    adds = word in ("also", "have", "has", "moreover", "furthermore") and "and" in before
    adds = adds or word.startswith("satisf")
    return cue in cues.FIRM and (awaited or (adds and "," not in before))


def _ends_clause(cue: str, before: list[str], has_formula: bool) -> bool:
    """Whether this comma ends a phrase that had no formula, as in "for the second term,"."""
    before = [word for word in before if not word.isdigit()]  # "Case 1:" reads as "Case:"
    if cue in cues.CLAIMING or not before or before[-1] in (cue, ")", ""):
        return False
    if cues.FIRM.get(cue) in (Role.SUPPOSITION, Role.INTRODUCTION):
        return cue.endswith("ing") and not has_formula
    return not has_formula or before[-1] not in ("and", "or")


def _role(chain: Chain, cue: str, before: list[str], is_known: Callable[[Chain], bool]) -> Role:
    plain = is_simple(chain) or is_definition(chain)
    is_derivation = chain.display and len(chain.signs) > 1 and not plain and cue not in before[-3:]
    if cue == "subject" and chain.display:
        return Role.CONDITION
    if cue in cues.FIRM and not is_derivation:
        return cues.FIRM[cue]
    if before and before[-1].removesuffix("s") in cues.NOUNS and _is_range(chain):
        return cues.WEAK.get(cue, Role.CONDITION)
    if before and before[-1] in cues.MEASURES and is_simple(chain) and not chain.display:
        return cues.WEAK.get(cue, Role.MENTION)
    if cue in cues.WEAK:
        nearest = next((word for word in reversed(before) if word not in cues.FILLERS), "")
        adjacent = nearest in (cue, "and", "or", "to", "of", ":") or (nearest.isdigit())
        if chain.display and not plain:
            adjacent &= cue in cues.BEFORE_DISPLAYS and len(chain.signs) == 1
        if adjacent or (plain and not (chain.display and len(chain.signs) > 1)):
            return cues.WEAK[cue]
    if len(chain.signs) == 1 and chain.signs[0].text in vocabulary.DEFINING_SIGNS:
        return Role.INTRODUCTION
    if not chain.signs or chain.signs[0].text in vocabulary.OTHER_SIGNS:
        return Role.CLAIM if cue in cues.CONSEQUENCES else Role.CONDITION
    if not plain or is_known(chain):
        return Role.CLAIM
    if cue in cues.REASONS:
        if cue in ("by", "as") and is_definition(chain) and len(chain.signs) == 1:
            return Role.MENTION
        return Role.CONDITION if _is_range(chain) else Role.CLAIM
    if cue in cues.CLAIMING and (chain.display or not before or _follows_cue(before)):
        return Role.CLAIM
    if is_definition(chain) and len(chain.signs) == 1:
        return Role.MENTION
    is_named = bool(before) and before[-1].isalpha() and not chain.display
    return Role.CONDITION if is_named and _is_range(chain) else Role.CLAIM


def _follows_cue(before: list[str]) -> bool:
    return before[-1] in cues.CLAIMING or before[-1] in ("that", "and", ",", ":", ")")


def _find_the_claim(uses: list[Use]) -> None:
    """In "for all x > 0, A" and "if A, B", only a comma shows where the claim starts."""
    if any(
        use.role is Role.CLAIM and use.chain.signs and use.cue not in cues.REASONS for use in uses
    ):
        return
    for index, use in enumerate(uses[1:], 1):
        lasting = use.role is not Role.CONDITION and use.cue in cues.FIRM
        separated = use.before[-1:] in ([","], [":"]) or (use.chain.display and not use.before)
        if use.role is Role.CLAIM or use.cue != uses[index - 1].cue or not separated:
            continue
        if not use.chain.signs or use.chain.signs[0].text in vocabulary.OTHER_SIGNS:
            continue
        opens = not any(earlier.role is Role.CLAIM for earlier in uses[:index])
        if use.cue == "subject" or (lasting and not use.cue.endswith("ing")):
            continue
        if (opens and index == len(uses) - 1 and use.cue in cues.FIRM and not lasting) or not (
            _is_range(use.chain) or (is_definition(use.chain) and not use.chain.display)
        ):
            for later in uses[index:]:
                if later.cue != uses[index - 1].cue or later.cue in later.before:
                    break
                later.role = Role.CLAIM
            return


def _find_further_claims(uses: list[Use]) -> None:
    """In "A for x > 0 and B for x < 0", B is no condition."""
    first = next((index for index, use in enumerate(uses) if use.role is Role.CLAIM), len(uses))
    for use in uses[first + 1 :]:
        is_joined = use.cue not in use.before and "and" in use.before
        has_own = use.cue in use.after[:3] or (use.cue == "for" and not is_simple(use.chain))
        has_own = has_own or not cues.OTHERWISE.isdisjoint(use.after[:1])
        if use.role is Role.CONDITION and is_joined and has_own and not _is_range(use.chain):
            use.role = Role.CLAIM


def _set_aside(uses: list[Use]) -> None:
    """What is denied, or is one of two alternatives, is neither claimed nor supposed."""
    for index, use in enumerate(uses):
        near = use.before[-8:] + use.after[:6]
        either = use.before[-1:] == ["or"] or (use.after[-1:] == ["or"] and index + 1 < len(uses))
        negated = use.role is not Role.CLAIM and bool(
            {"not", "except", "no"} & set(use.before[-4:])
        )
        denied = cues.DENIAL.search(" ".join(near if use.role is Role.CLAIM else use.before))
        is_defined = any(sign.text in vocabulary.DEFINING_SIGNS for sign in use.chain.signs)
        if is_defined or (use.role is Role.CLAIM and len(use.chain.signs) > 1):
            denied = None
        equivalent = {"iff!", "iff"} & set(use.before[-1:] + use.after[:1]) or "only" in use.after[
            :3
        ]
        following = uses[index + 1] if index + 1 < len(uses) else None
        if use.role is not Role.CLAIM and (
            (index and _is_example(use, uses[index - 1])) or _runs_on(use, following)
        ):
            use.role = Role.MENTION
        elif either or negated or denied or equivalent or use.cue in ("unless", "until"):
            is_claim = (
                use.role is Role.CLAIM and not _is_range(use.chain) and "convention" not in near
            )
            use.role = (
                Role.ENTANGLED if is_claim or (equivalent and use.chain.display) else Role.MENTION
            )


def _is_example(use: Use, previous: Use) -> bool:
    """As the second formula of "let x > 0, say x = 2" is."""
    is_same = not previous.is_claim and not use.chain.letters().isdisjoint(previous.chain.letters())
    return is_same and cues.EXAMPLE.search(" ".join(use.before[-3:])) is not None


def _runs_on(use: Use, following: Use | None) -> bool:
    """Whether the range goes on past its formula, as in "for n = 2 and 3" or "n = 2 and above"."""
    words = use.after[:3]
    if following and not following.chain.signs and not following.chain.letters():
        words = [*words, "0"]  # stands for a formula of numbers alone
    return cues.RUN_ON.match(" ".join(words)) is not None


def _attach(uses: list[Use]) -> None:
    """Give each condition to the claims before it, or else to those that come after."""
    leading: list[Use] = []
    unconditioned: list[Use] = []
    receivers: list[Use] = []
    is_new_clause = is_special = False
    for index, use in enumerate(uses):
        if use.role is Role.CLAIM:
            is_first = not any(earlier.is_claim for earlier in uses[:index])
            if not cues.OTHERWISE.isdisjoint(use.before + ([] if is_first else use.after[:2])):
                leading = [other for other in leading if other.role is not Role.CONDITION]
            use.given = list(leading)
            unconditioned.append(use)
            receivers, is_new_clause, is_special = [], False, False
        elif use.role not in (Role.MENTION, Role.ENTANGLED) and (use.chain.signs or use.before):
            claims_follow = any(later.role is Role.CLAIM for later in uses[index:])
            starts = use.cue in use.before
            joined = starts and not cues.JOINERS.isdisjoint(use.before[: use.before.index(use.cue)])
            opens = joined and claims_follow and use.cue not in ("where", "with")
            if opens and (unconditioned or receivers) and _is_only_comma(use, uses[index + 1]):
                opens = False
            if opens or not (unconditioned or receivers):
                if not is_new_clause:
                    subject = letters(use.chain.sides[0]) | letters(use.chain.sides[-1])
                    leading = [old for old in leading if not _is_rival(old, use, subject)]
                leading.append(use)
                unconditioned, receivers, is_new_clause = [], [], True
            elif is_special or cues.SPECIAL_CASE.search(" ".join(use.before)):
                is_special = use.after in (["and"], [","], [",", "and"])
                use.role = Role.MENTION
            else:
                receivers, unconditioned = unconditioned or receivers, []
                for claim in receivers:
                    claim.given.append(use)


def _keep_to_clauses(uses: list[Use]) -> None:
    """In "if x > 1 then A; moreover B" and "B, and A if x > 1", B may be claimed outright."""
    places = {use: index for index, use in enumerate(uses)}
    for end, claim in enumerate(uses):
        for condition in list(claim.given):
            start, implies = places[condition], condition.after[:1] == ["implies!"]
            between = uses[min(start, end) : max(start, end)]
            first = next((index for index, use in enumerate(between) if use.is_claim), len(between))
            if condition.is_case and any(
                _parts_clauses(use.after, at_comma=implies or end < start)
                for use, following in pairwise([*between, uses[max(start, end)]][first:])
                if following.is_claim
            ):
                claim.given.remove(condition)
                claim.doubted.append(condition)


def _set_aside_rival_ranges(uses: list[Use]) -> None:
    """In "A for x < 0 and for x > 1", A is claimed on either range, not where they meet.

    So it is in "A for n = 1 and n > 3", since a single value cannot be narrowed down.
    """
    rivals: set[Use] = set()
    for first, second in (pair for claim in uses for pair in pairwise(claim.given)):
        names = first.chain.letters(), second.chain.letters()
        if names[0] != names[1] or first.cue != second.cue or second.role is not Role.CONDITION:
            continue
        is_repeated = second.cue in second.before and {"and", "well", "also"} & set(second.before)
        is_listed = len(names[0]) == 1 and any(is_definition(use.chain) for use in (first, second))
        if is_repeated or is_listed:
            rivals |= {first, second}
    for use in uses:
        use.given = [condition for condition in use.given if condition not in rivals]
        use.role = Role.MENTION if use in rivals else use.role


def _parts_clauses(words: list[str], *, at_comma: bool) -> bool:
    text = " ".join(words)
    if cues.WIDENING.search(text) or cues.PART.search(text):
        return True
    is_apart = ";" in words or (at_comma and ", and" in text)
    return is_apart and cues.CONSEQUENCES.isdisjoint(words)


def _is_only_comma(use: Use, following: Use) -> bool:
    """In "A, for x > 0, and B" and "A, for x > 0, we get B", the condition is A's."""
    joiners = cues.JOINERS & set(use.before)
    return joiners == {","} and following.before not in ([","], [",", "then"])


def _is_rival(old: Use, new: Use, subject: set[str]) -> bool:
    same_names = any(letters(side) & subject for side in old.chain.sides)
    return old.role is Role.CONDITION and old.cue == new.cue and same_names

"""The conditions and definitions of a sentence as facts, and which of them outlast it."""

from __future__ import annotations

import re
from dataclasses import replace

from pacproofs.tex import vocabulary
from pacproofs.tex.conditions import Condition, read_condition
from pacproofs.tex.context import Fact, Origin, Scope, names_in
from pacproofs.tex.cues import CASE_WORDS, HEDGE, Role
from pacproofs.tex.descriptions import describe
from pacproofs.tex.prose import Sentence, Use, is_definition
from pacproofs.tex.quantities import Quantities
from pacproofs.tex.sides import SideReader, name_of
from pacproofs.tex.symbols import Symbol, applied, letters, lone

_ADDING = {"also", "further", "furthermore", "moreover", "addition", "additionally", "generality"}
_QUANTIFIERS = {"any", "every", "all", "each", "some", "a", "an", "arbitrary", "let", "fix"}
_DISMISSED = re.compile(r"\b(trivial|immediate|obvious|vacuous|eas(y|ily)|clear|nothing|similar)")


def facts_of(sentence: Sentence, scope: Scope, quantities: Quantities) -> dict[Use, Fact]:
    """What each formula says as a condition. A claim says only what it defines or places."""
    facts: dict[Use, Fact] = {}
    origin = Origin.THEOREM if scope.is_statement else Origin.PROSE
    for position, use in enumerate(sentence.uses):
        chain, role = use.chain, use.role
        if role in (Role.CLAIM, Role.ENTANGLED):
            if not chain.signs or chain.signs[0].text in vocabulary.COMPARISONS:
                continue
            chain = chain.link(0)
            defines = chain.signs[0].text in vocabulary.DEFINING_SIGNS
            role = Role.INTRODUCTION if defines else Role.MENTION
        symbol = next((found for side in chain.sides[:2] if (found := lone(side))), None)
        if chain.signs:
            reader = SideReader(names_in([*scope.facts, *facts.values()]), quantities)
            may_define = role is not Role.SUPPOSITION and _defines_function(use)
            is_named = lone(chain.sides[0]) is not None
            condition = read_condition(chain, reader, defines=may_define or is_named)
        elif symbol:
            condition = Condition(chain.text(), subjects={name_of(symbol)})
        else:
            continue
        if symbol:
            _add_words(condition, symbol, sentence, position)
        if use.cue in ("case", "cases") and _DISMISSED.search(" ".join(use.after)):
            condition = Condition(f"the case {condition.text}", unread=condition.subjects)
        certain = role is not Role.MENTION and not _is_by_cases(condition, sentence, position)
        facts[use] = Fact(condition, origin, role, certain, opens_case=use.cue == "case")
    return facts


def _defines_function(use: Use) -> bool:
    """`f(x) = 0`, or `f(x) = x` after "such that", is about one x and defines nothing."""
    call = applied(use.chain.sides[0])
    if call is None or use.chain.signs[0].text != "=":
        return True
    is_condition = use.cue in CASE_WORDS or not {"when", "satisfying"}.isdisjoint(use.before)
    return not is_condition and letters(call[1].nodes) <= letters(use.chain.sides[1])


def _add_words(condition: Condition, symbol: Symbol, sentence: Sentence, position: int) -> None:
    """What the words round a name say of it. If they restrict it vaguely, it counts as unread."""
    use = sentence.uses[position]
    following = sentence.uses[position + 1 : position + 2]
    arrows = {sign.text for other in following for sign in other.chain.signs} & {r"\to", r"\mapsto"}
    if use.after == [":"] and arrows:
        condition.functions.add(symbol.stem)
    before, after = _words_round(sentence.uses, position)
    is_described = describe(symbol, before, after, condition)
    is_supposed = use.role is Role.SUPPOSITION or use.cue in CASE_WORDS
    has_predicate = after[:1] in (["is"], ["are"]) and not use.chain.signs
    condition.introduces = use.role is not Role.MENTION and (
        not _QUANTIFIERS.isdisjoint(before[-3:]) or after[:1] == ["be"]
    )
    hedge = HEDGE.search(" ".join([*before[-5:], "...", *after[:7]]))
    if hedge or (has_predicate and is_supposed and not is_described):
        condition.unread.add(name_of(symbol))
        words = hedge.group() if hedge else " ".join(after[:4])
        condition.text = f"{condition.text} ... {words}"


def _words_round(uses: list[Use], position: int) -> tuple[list[str], list[str]]:
    """In "integers m and n" and "m and n are integers", the plural covers the whole list."""
    joiners = ([","], ["and"], [",", "and"])
    first = last = position
    while first and uses[first].before in joiners and not uses[first - 1].chain.signs:
        first -= 1
    while last + 1 < len(uses) and uses[last].after in joiners:
        last += 1
    before, after = uses[first].before, uses[last].after
    if last > position and (after[:1] not in (["be"], ["are"]) or after[1:2] in (["a"], ["an"])):
        after = []
    if first < position and not "".join(before[-1:]).endswith(("s", "let", "any", "all")):
        before = []
    return before, after


def _is_by_cases(condition: Condition, sentence: Sentence, position: int) -> bool:
    """A definition that covers only some cases cannot be substituted."""
    if condition.definition is None:
        return False
    use, following = sentence.uses[position], sentence.uses[position + 1 : position + 2]
    rivals = [other for other in sentence.uses if _defined(other) == _defined(use) != ""]
    if (len(rivals) > 1 and use.role is not Role.CONDITION) or "otherwise" in use.after[:2]:
        return True
    return any(
        other.role is Role.CONDITION
        and other.cue in use.after
        and (other.cue in CASE_WORDS or bool(condition.functions and other.chain.signs))
        for other in following
        if other.cue != "where"
    )


def _defined(use: Use) -> str:
    if not is_definition(use.chain):
        return ""
    call = applied(use.chain.sides[0])
    symbol = call[0] if call else lone(use.chain.sides[0])
    return symbol.text if symbol else ""


def keep(use: Use, facts: dict[Use, Fact], sentence: Sentence, scope: Scope) -> None:
    """Put the fact of this formula into the scope, if it outlasts the sentence."""
    fact = facts[use]
    condition = fact.condition
    if condition.is_empty:
        return
    if scope.is_statement:
        _state(use, facts, sentence, scope)
    elif fact.role is not Role.CONDITION or (condition.definition and "where" in sentence.words):
        lasting = replace(fact, role=Role.INTRODUCTION) if fact.role is Role.CONDITION else fact
        own = [f for f in scope.facts if f in facts.values() and not f.condition.definition]
        adds = scope.lists_conditions or not _ADDING.isdisjoint(sentence.words)
        scope.add(lasting, replaces=not adds)
        scope.facts += tuple(old for old in own if old not in scope.facts)
    elif not (kinds := condition.kinds()).is_empty:
        scope.add(replace(fact, condition=kinds, role=Role.INTRODUCTION))


def _state(use: Use, facts: dict[Use, Fact], sentence: Sentence, scope: Scope) -> None:
    """A condition of a theorem holds for its proof, unless another part of it has a rival one.

    It holds for the rest of the theorem too, unless it comes after its claim or with an `if`.
    """
    assert scope.result
    fact, subjects = facts[use], facts[use].condition.subjects
    claims = [claim for claim in sentence.uses if use in claim.given]
    allies = [facts.get(other) for claim in claims for other in claim.given]
    rivals = [
        old
        for old in scope.result.facts
        if old.role is fact.role is Role.CONDITION and old.condition.subjects & subjects
        if claims and old not in allies and (old.condition.relations or old.condition.unread)
    ]
    is_passing = use.is_case and bool(claims)
    if is_passing:
        rivals = [old for old in rivals if old not in scope.facts]
    scope.facts = tuple(old for old in scope.facts if old not in rivals)
    cases = Condition(f"the case {fact.condition.text}", subjects=subjects, unread=subjects)
    is_one_item = vocabulary.LISTS.search(scope.environment) and fact.role is Role.CONDITION
    is_partial = rivals or is_one_item or use.is_for_one_row
    inherited = replace(fact, condition=cases) if is_partial else fact
    scope.result.facts = (*(old for old in scope.result.facts if old not in rivals), inherited)
    is_trailing = any(sentence.uses.index(c) < sentence.uses.index(use) for c in claims)
    if not (fact.role is Role.CONDITION and (is_passing or is_trailing) and use.cue != "where"):
        scope.add(fact)

"""One sentence at a time: its claims become steps, and its conditions go into the scope."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pacproofs.authoring.model import Place, Step
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import Term
from pacproofs.notation.errors import NotationError
from pacproofs.tex import vocabulary
from pacproofs.tex.claims import Setting
from pacproofs.tex.conditions import Condition, describe, read_condition, read_sides
from pacproofs.tex.context import Fact, Origin, Scope, names_in
from pacproofs.tex.layout import Chain, Item
from pacproofs.tex.prose import Role, Sentence, Use, is_definition, is_simple, read_sentence
from pacproofs.tex.quantities import Quantities
from pacproofs.tex.sides import SideReader, name_of
from pacproofs.tex.steps import unread, unreadable, with_claim
from pacproofs.tex.symbols import applied, letters, lone, symbols_in
from pacproofs.tex.tokens import Token

_ADDING = {
    "also",
    "further",
    "furthermore",
    "moreover",
    "addition",
    "additionally",
    "generality",
    "wlog",
}
_ENDING_CASES = {"otherwise", "conversely", "cases", "general", "either", "else"}
_BY_CASES = {"if", "when", "whenever", "otherwise", "unless", "or", "probability"}
_QUANTIFIERS = {"any", "every", "all", "each", "some", "a", "an", "arbitrary"}
_COMPARING = {*vocabulary.SIGNS, *vocabulary.LOOSE_SIGNS}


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
    _carried: list[Fact] = field(default_factory=list)
    """The conditions of the previous sentence, under which a consequence may still stand."""

    def read(self, items: Sequence[Item], scope: Scope, forced: dict[Chain, Role]) -> list[Found]:
        sentence = read_sentence(items, lambda chain: _is_known(chain, scope))
        if not sentence.continues:
            self._carried = []
        if not _ENDING_CASES.isdisjoint(sentence.words):
            scope.forget(lambda fact: fact.role is Role.SUPPOSITION)
        for use in sentence.uses:
            is_claim = use.role in (Role.CLAIM, Role.ENTANGLED)
            use.role = forced.get(
                use.chain, Role.MENTION if is_claim and scope.claims_nothing else use.role
            )
            use.is_forced = use.chain in forced
        facts = self._facts(sentence, scope)
        before = scope.facts
        found: list[Found] = []
        for use in sentence.uses:
            if use.role in (Role.CLAIM, Role.ENTANGLED):
                found += self._steps(use, sentence, facts, scope)
            elif use in facts:
                self._keep(facts[use], sentence, scope, before)
        self._carried += [
            replace(f, certain=False) for f in facts.values() if f.role is Role.CONDITION
        ]
        self._carried = self._carried[-20:]
        signs = sum(
            sign.text in vocabulary.RELATIONS for use in sentence.uses for sign in use.chain.signs
        )
        self.context_count += signs - len(found)
        return found

    def _facts(self, sentence: Sentence, scope: Scope) -> dict[Use, Fact]:
        """What each formula says as a condition. A claim says only what it defines or places."""
        facts: dict[Use, Fact] = {}
        origin = Origin.THEOREM if scope.is_statement else Origin.PROSE
        for position, use in enumerate(sentence.uses):
            chain, role = use.chain, use.role
            if role in (Role.CLAIM, Role.ENTANGLED):
                first = chain.signs[0].text if chain.signs else ""
                if first in _COMPARING or not first:
                    continue
                chain = replace(chain, sides=chain.sides[:2], signs=chain.signs[:1])
                role = Role.INTRODUCTION if first in vocabulary.DEFINING_SIGNS else Role.MENTION
            condition = Condition(chain.text())
            if chain.signs:
                reader = SideReader(names_in([*scope.facts, *facts.values()]), self.quantities)
                defines = (
                    use.cue not in ("if", "when", "whenever", "provided")
                    or lone(chain.sides[0]) is not None
                )
                condition = read_condition(chain, reader, defines=defines)
            _add_words(condition, sentence.uses, position)
            is_quantified = not _QUANTIFIERS.isdisjoint(use.before[-3:])
            is_let = use.cue in ("let", "fix", "suppose", "assume", "consider") and use.after[
                :1
            ] in (["be"], ["is"])
            condition.introduces = (
                is_quantified or is_let or (use.cue == "let" and use.before[-1:] == ["let"])
            )
            if sentence.hedge and role is not Role.MENTION and not chain.signs:
                condition.unread |= {name_of(symbol) for symbol in symbols_in(chain.sides[0])}
            if chain.signs or condition.variables or condition.subjects:
                certain = role is not Role.MENTION and not _is_by_cases(use, condition, sentence)
                facts[use] = Fact(condition, origin, role, certain)
        return facts

    def _keep(self, fact: Fact, sentence: Sentence, scope: Scope, before: tuple[Fact, ...]) -> None:
        """Put into the scope what outlasts the sentence."""
        condition = fact.condition
        has_claims = any(use.role is Role.CLAIM for use in sentence.uses)
        if fact.role is Role.CONDITION and not scope.is_statement:
            if condition.functions or condition.vectors or condition.sets:
                scope.add(replace(fact, condition=condition.kinds(), role=Role.INTRODUCTION))
            if not (condition.definition and "where" in sentence.words):
                return
            fact = replace(fact, role=Role.INTRODUCTION)
        if not (
            condition.variables
            or condition.unread
            or condition.functions | condition.vectors | condition.sets
        ):
            if not condition.relations and not condition.introduces:
                return
        if sentence.hedge and has_claims and fact.role is not Role.MENTION:
            fact = replace(
                fact, condition=replace(condition, unread=condition.unread | condition.subjects)
            )
        own = [old for old in scope.facts if old not in before]
        if scope.is_statement:
            _state(
                fact,
                scope,
                before,
                is_passing=not _BY_CASES.isdisjoint(sentence.words) and has_claims,
            )
        else:
            scope.add(fact, replaces=_ADDING.isdisjoint(sentence.words))
            scope.facts += tuple(
                old for old in own if old not in scope.facts and not old.condition.definition
            )

    def _steps(
        self, use: Use, sentence: Sentence, facts: dict[Use, Fact], scope: Scope
    ) -> Iterator[Found]:
        chain = use.chain
        if use in facts:
            scope.add(facts[use])
        if not any(sign.text in _COMPARING for sign in chain.signs):
            return
        local = replace(scope)
        for other, fact in facts.items():
            if other in use.given and fact not in local.facts:
                local.add(fact)
            elif fact.role is Role.MENTION and other is not use:
                local.facts += (fact,)
            elif fact.role is Role.CONDITION and other not in use.given:
                is_elsewhere = any(other in claim.given for claim in sentence.uses)
                local.facts += () if is_elsewhere else (replace(fact, certain=False),)
        reasons = list(self._reasons(use, sentence, local))
        setting = Setting([*local.facts, *self._carried, *reasons], scope.log_base, self.quantities)
        reader = SideReader(names_in(setting.facts), self.quantities)
        if (
            len(alone := set().union(*map(letters, chain.sides))) == 1
            and not alone & reader.names.sets
        ):
            reader = replace(
                reader, names=replace(reader.names, vectors=reader.names.vectors - alone)
            )
        sides = read_sides(chain, reader)
        for index, sign in enumerate(chain.signs):
            if sign.text in _COMPARING and (chain.sides[index] or chain.display):
                step = Step(
                    "", Place(str(sign.place.file), sign.place.line), text=chain.text(index)
                )
                doubt = _doubt(use, index, sentence, scope)
                step = _step(step, use, sign, sides[index : index + 2], setting, doubt)
                yield Found(step, sign, chain, setting)

    def _reasons(self, use: Use, sentence: Sentence, scope: Scope) -> Iterator[Fact]:
        """A bound that is claimed in the same sentence may be what this claim rests on."""
        for other in sentence.uses:
            is_reason = other.cue in ("since", "because", "as", "using", "by")
            if (
                other is not use
                and other.role is Role.CLAIM
                and is_reason
                and is_simple(other.chain)
            ):
                reader = SideReader(names_in(scope.facts), self.quantities)
                yield Fact(read_condition(other.chain, reader), Origin.PROSE, Role.MENTION, False)


def _step(
    step: Step,
    use: Use,
    sign: Token,
    sides: list[Term | NotationError],
    setting: Setting,
    doubt: str,
) -> Step:
    if sign.text not in vocabulary.SIGNS:
        return unread(step, f"`{sign.text}` states no definite relation between two numbers")
    left, right = sides
    if not (isinstance(left, Term) and isinstance(right, Term)):
        return unreadable(
            step, [side for side in sides if isinstance(side, NotationError)], setting
        )
    if use.role is Role.ENTANGLED:
        message = (
            "the sentence does not claim this outright: it denies it, or has `or` or an equivalence"
        )
        return unread(step, f"{message}; to check it as it stands, add `% pacproofs: check`")
    try:
        return with_claim(step, Relation(left, vocabulary.SIGNS[sign.text], right), setting, doubt)
    except NotationError as error:
        return unread(step, error.message)


def _doubt(use: Use, index: int, sentence: Sentence, scope: Scope) -> str:
    if use.is_forced:
        return ""
    if sentence.hedge:
        return f'the sentence says "{sentence.hedge}", so it may not be claimed for the whole range'
    link = replace(
        use.chain,
        sides=use.chain.sides[index : index + 2],
        signs=use.chain.signs[index : index + 1],
    )
    may_define = is_definition(link) and is_simple(link) and not _is_known(link, scope)
    if may_define or (is_simple(link) and not use.is_asserted):
        return "it may be a condition or a definition; if it is a claim, add `% pacproofs: check`"
    return ""


def _is_known(chain: Chain, scope: Scope) -> bool:
    """Whether the formula can be about what was stated before, and so be a claim."""
    if is_definition(chain):
        call = applied(chain.sides[0])
        head = call[0] if call else lone(chain.sides[0])
        defined = (
            f.condition.definition
            for f in scope.facts
            if f.certain and (call or f.origin is not Origin.PROSE)
        )
        names = {definition.head.name for definition in defined if definition}
        return head is not None and bool({name_of(head), head.text} & names)
    subjects = {name_of(symbol) for side in chain.sides if (symbol := lone(side))} | {
        name_of(s) for side in chain.sides if len(side) == 1 for s in symbols_in(side)
    }
    stated = (fact.condition for fact in scope.facts if fact.certain)
    return bool(subjects & {"e", "pi"}) or any(
        subjects & condition.variables
        for condition in stated
        if condition.relations or condition.definition
    )


def _add_words(condition: Condition, uses: list[Use], position: int) -> None:
    """The words on either side of a list of names describe each of them."""
    chain = uses[position].chain
    symbol = next((s for side in chain.sides[:2] if (s := lone(side))), None)
    if symbol is None:
        return
    condition.subjects = condition.subjects or {name_of(symbol)}
    first = last = position
    while (
        first
        and uses[first].before in ([","], ["and"], [",", "and"])
        and not uses[first - 1].chain.signs
    ):
        first -= 1
    while last + 1 < len(uses) and uses[last].after in ([","], ["and"], [",", "and"]):
        last += 1
    after = uses[last].after
    if last > position and not (
        after[:1] in (["be"], ["are"]) and "a" not in after[:2] and "an" not in after[:2]
    ):
        after = []
    before = uses[first].before
    if first < position and not "".join(before[-1:]).endswith("s"):
        before = []
    if chain.signs and chain.signs[0].text in (r"\to", r"\mapsto"):
        return
    if uses[position].after == [":"] and position + 1 < len(uses):
        arrows = [sign.text for sign in uses[position + 1].chain.signs]
        condition.functions |= {symbol.stem} if {r"\to", r"\mapsto"} & set(arrows) else set()
    describe(symbol, before, after, condition)


def _is_by_cases(use: Use, condition: Condition, sentence: Sentence) -> bool:
    """A definition with cases, or one of several of the same name, cannot be substituted."""
    if condition.definition is None:
        return False
    head = use.chain.sides[0]
    call = applied(head)
    stem = call[0].text if call else use.chain.text().partition(" ")[0]
    rivals = sum(
        is_definition(other.chain) and other.chain.text().startswith(stem + ("(" if call else " "))
        for other in sentence.uses
    )
    position = sentence.uses.index(use)
    is_restricted = (
        position + 1 < len(sentence.uses)
        and sentence.uses[position + 1].role is Role.CONDITION
        and (
            sentence.uses[position + 1].cue in _BY_CASES
            or (
                call is not None
                and sentence.uses[position + 1].cue == "for"
                and bool(sentence.uses[position + 1].chain.signs)
            )
        )
    )
    return (
        (rivals > 1 and use.role is not Role.CONDITION)
        or is_restricted
        or "otherwise" in use.after[:2]
    )


def _state(fact: Fact, scope: Scope, before: tuple[Fact, ...], *, is_passing: bool) -> None:
    """A condition of a theorem holds for the rest of it and for its proof, unless it has a rival."""
    assert scope.result
    subjects = fact.condition.subjects

    def is_rival(old: Fact) -> bool:
        return old.role is Role.CONDITION and bool(old.condition.subjects & subjects)

    rivals = [old for old in scope.result.facts if is_rival(old) and (is_passing or old in before)]
    if fact.role is Role.CONDITION and rivals:
        scope.facts = tuple(old for old in scope.facts if old not in rivals)
        kept = [old for old in scope.result.facts if old not in rivals]
        scope.result.facts = (
            *kept,
            replace(
                fact, condition=Condition(fact.condition.text, subjects=subjects, unread=subjects)
            ),
        )
    else:
        scope.result.facts += (fact,)
    if not (is_passing and fact.role is Role.CONDITION):
        scope.add(fact)

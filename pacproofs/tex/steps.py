"""One link of a chain as a step: its claim, what would imply it, and what to tell the author."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacproofs.authoring.model import Reading, Step
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import ONE, Term
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.outcome import Verdict
from pacproofs.tex.claims import Setting
from pacproofs.tex.comments import advice_on
from pacproofs.tex.conditions import Condition, read_condition, scalar_names
from pacproofs.tex.context import Fact, Origin, names_in
from pacproofs.tex.layout import Chain, read_layout
from pacproofs.tex.lists import spread
from pacproofs.tex.pointwise import Reduction, reductions
from pacproofs.tex.quantities import Operation, Operator
from pacproofs.tex.sides import SideReader, name_of_text
from pacproofs.tex.symbols import letters
from pacproofs.tex.tree import flatten
from pacproofs.tex.walker import Math

NATURAL_LOG = (
    r"A bare \log is read as the natural logarithm (`% pacproofs: log base 2` changes that)."
)


def unread(step: Step, message: str) -> Step:
    return replace(step, verdict=Verdict.UNREAD, message=message)


def unreadable(step: Step, errors: Sequence[NotationError], setting: Setting) -> Step:
    messages = dict.fromkeys(advice_on(error, setting.quantities) for error in errors)
    return unread(step, ". Also, ".join(messages))


def with_claim(step: Step, link: Relation, setting: Setting, doubt: str = "") -> Step:
    """Raises NotationError if its definitions make it too large."""
    claim, used = setting.claim([link])
    notes = [NATURAL_LOG] if setting.has_undeclared_log(claim) else []
    for origin, place in ((Origin.THEOREM, "the statement"), (Origin.PROSE, "the text")):
        if texts := [fact.condition.text for fact in used if fact.origin is origin]:
            notes.append(f"Taken from {place}: {', '.join(dict.fromkeys(texts))}")
    names = link.free | set(claim.variables)
    for fact in used:
        if (
            fact.condition.functions
            and fact.condition.definition
            and fact.origin is not Origin.COMMENT
        ):
            doubt = (
                doubt or f"it depends on reading `{excerpt(fact.condition.text)}` as a definition"
            )
    for fact in setting.facts:
        if not doubt and fact.condition.unread & names:
            doubt = f"it may depend on `{excerpt(fact.condition.text)}`, which could not be used"
    return replace(
        step,
        claim=setting.based(claim),
        undeclared=setting.undeclared(link, used),
        readings=tuple(setting.readings(link, claim)),
        sufficient=tuple(_sufficient(link, setting)),
        doubt=doubt,
        notes=tuple(notes),
    )


def _sufficient(link: Relation, setting: Setting) -> Iterator[Reading]:
    def count(operator: Operator) -> Term | None:
        ends = _ends(operator, setting)
        if ends is None:
            return None
        return ends[2] if ends[1] is ONE else ends[2] - ends[1] + 1

    for reduction in reductions(link, setting.quantities, count):
        claim, _ = _under(reduction, setting).claim(reduction.links)
        heads = " ".join(operator.head for operator in reduction.operators)
        yield Reading(setting.based(claim), f"Checked pointwise under {heads}")


def _under(reduction: Reduction, setting: Setting) -> Setting:
    """The facts that hold under the operators, where the bound names mean something else."""
    facts = list(setting.facts)
    for operator in reduction.operators:
        # Side conditions must hold for an empty sum too, so they cannot lean on an index.
        ranges = _ranges(operator, setting, must_allow_empty=len(reduction.links) > 1)
        facts = [fact for fact in facts if _survives(fact, operator, bool(ranges), setting)]
        facts += [Fact(condition, Origin.COMMENT) for condition in ranges]
    return replace(setting, facts=facts)


def _survives(fact: Fact, operator: Operator, has_range: bool, setting: Setting) -> bool:
    bound = {name_of_text(letter) for letter in operator.bound}
    condition = fact.condition
    if (definition := condition.definition) and definition.head.op == "variable":
        symbol = setting.quantities.spellings.get(definition.head.name)
        is_indexed = symbol is not None and letters(symbol.below) & operator.bound
        return bool(is_indexed) or bound.isdisjoint(definition.head.free | definition.body.free)
    if fact.origin is Origin.COMMENT and not has_range:
        return True
    sides = [side for left, _, right in condition.relations for side in (left, right)]
    if fact.origin is Origin.COMMENT:
        return bound.isdisjoint(scalar_names(*sides) | condition.integers)
    return bound.isdisjoint(condition.integers.union(*(side.free for side in sides)))


def _chains(operator: Operator) -> list[Chain]:
    items = spread(read_layout(Math(list(flatten(operator.scripts.below)))))
    return [item for item in items if isinstance(item, Chain) and item.signs]


def _reader(setting: Setting) -> SideReader:
    return SideReader(names_in(setting.facts), setting.quantities)


def _ends(operator: Operator, setting: Setting) -> tuple[Term, Term, Term] | None:
    """The index of a sum over `i = low` to `high`, and those ends."""
    chains = _chains(operator)
    if len(chains) != 1 or [sign.text for sign in chains[0].signs] != ["="]:
        return None
    reader = _reader(setting)
    index, low, high = map(reader.try_read, (*chains[0].sides, operator.scripts.above))
    return (index, low, high) if index and low and high and index.op == "variable" else None


def _ranges(operator: Operator, setting: Setting, *, must_allow_empty: bool) -> list[Condition]:
    must_allow_empty &= operator.operation is Operation.SUM
    if ends := _ends(operator, setting):
        index, low, high = ends
        bounds = [Relation(low, "<=", index), Relation(index, "<=", high)]
        integers = {index.name} if low.op == "number" else set()
        return [Condition(operator.head, bounds[: 1 if must_allow_empty else 2], integers=integers)]
    if must_allow_empty or operator.scripts.above:
        return [Condition(operator.head)] if _chains(operator) else []
    found = (
        read_condition(chain, _reader(setting))
        for chain in _chains(operator)
        if chain.signs[0].text != "="
    )
    return [condition for condition in found if condition.relations]

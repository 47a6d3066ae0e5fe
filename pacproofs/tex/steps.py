"""One link of a chain as a step: its claim, what would imply it, and what to tell the author."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from pacproofs.documents.model import Reading, Step
from pacproofs.documents.occurrences import calls, is_opaque, sides
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import ONE, ZERO, Term, node, subterms
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.outcome import Verdict
from pacproofs.tex.claims import Setting
from pacproofs.tex.comments import advice_on
from pacproofs.tex.conditions import Condition, read_condition, scalar_names
from pacproofs.tex.context import Fact, Origin
from pacproofs.tex.layout import Chain, read_layout
from pacproofs.tex.lists import spread
from pacproofs.tex.pointwise import Reduction, atoms, reductions, replaced
from pacproofs.tex.quantities import Operation, Operator
from pacproofs.tex.randomness import maybe_random
from pacproofs.tex.sides import SideReader, name_of_text
from pacproofs.tex.symbols import letters, lone
from pacproofs.tex.tree import Group, flatten, split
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
    setting = setting.about((link.left, link.right))
    link = _with_closed_sums(link, setting)
    claim, used = _with_signs([link], setting).claim([link])
    notes = [NATURAL_LOG] if setting.has_undeclared_log(claim) else []
    for origin, place in ((Origin.THEOREM, "the statement"), (Origin.PROSE, "the text")):
        if texts := [fact.condition.text for fact in used if fact.origin is origin]:
            notes.append(f"Taken from {place}: {', '.join(dict.fromkeys(texts))}")
    can_alarm = not is_opaque(claim) or any(
        part.op != "variable" for call in calls(*sides(claim.links)) for part in call.args
    )
    readings = (*setting.readings(link, claim), *_rounded(link, setting)) if can_alarm else ()
    return replace(
        step,
        claim=setting.based(claim),
        undeclared=setting.undeclared(link, used),
        readings=readings,
        sufficient=tuple(_sufficient(link, setting)),
        doubt=doubt or _doubt(link, claim, used, setting),
        wanting=_wanting(step, link, claim, setting),
        supposed=any(fact.origin is Origin.PROSE for fact in used),
        notes=tuple(notes),
    )


def _wanting(step: Step, link: Relation, claim: Claim, setting: Setting) -> str:
    """The quantities that stand on one side only, and that no hypothesis speaks of."""
    (left, _, right), stated = claim.links[0], calls(*sides(claim.where))
    ours, theirs = list(atoms(left)), list(atoms(right))
    loose = [t for t in ours + theirs if t not in stated and (t in ours) != (t in theirs)]
    if not loose:
        return ""
    if link.op == "==" and link.left in loose and _is_function_head(link.left, link.right):
        return f"if this defines its left side, add `% pacproofs: define {step.text}`"
    shown = [f"`{excerpt(setting.quantities.shown(term), 60)}`" for term in dict.fromkeys(loose)]
    listed = " or ".join(shown[:2]) + f" or {len(shown) - 2} more" * (len(shown) > 2)
    return f"no condition ties {listed} to the other side; add `% pacproofs: assume <a fact>`"


def _is_function_head(head: Term, body: Term) -> bool:
    """Whether `head = body` has the form of f(x) = a formula in x."""
    is_plain = head.name.isidentifier() and all(each.op == "variable" for each in head.args)
    is_recursive = any(call.name == head.name for call in calls(body))
    return is_plain and bool(head.free & body.free) and not is_recursive


def _rounded(link: Relation, setting: Setting) -> Iterator[Reading]:
    """`ln 2 = 0.693` may mean no more than that the digits shown are right."""
    decimal = link.right.args[0] if link.right.op == "neg" else link.right
    if link.op == "==" and decimal.op == "decimal":
        unit = next(10**places for places in count(1) if (decimal.value * 10**places).q == 1)
        near = Relation(node("abs", link.left - link.right), "<", ONE / unit)
        yield Reading(setting.based(setting.claim([near])[0]), r"\approx in place of =")


def _may_be_convention(link: Relation) -> bool:
    """As `0 log 0 = 0` and `0/0 = 1` are."""
    if link.op != "==" or link.right not in (ZERO, ONE):
        return False
    parts = subterms(link.left)
    return any(part.op in ("log", "lg", "div") and part.args[-1] is ZERO for part in parts)


def _doubt(link: Relation, claim: Claim, used: list[Fact], setting: Setting) -> str:
    if _may_be_convention(link):
        return "it has no value as arithmetic, but may state a convention"
    names = link.free.union(claim.variables)
    for fact in used:
        condition = fact.condition
        if condition.functions and condition.definition and fact.origin is not Origin.COMMENT:
            return f"it depends on reading `{excerpt(condition.text)}` as a definition"
    for fact in setting.facts:
        if fact.condition.unread & names:
            return f"it may depend on `{excerpt(fact.condition.text)}`, which could not be used"
    return ""


def _with_closed_sums(link: Relation, setting: Setting) -> Relation:
    """A sum is no longer opaque once definitions have made its terms a formula in the index."""
    left, op, right = link
    for term in {*atoms(left), *atoms(right)} & setting.quantities.operators.keys():
        operator = setting.quantities.operators[term]
        binder = {Operation.SUM: "Sum", Operation.PRODUCT: "Product"}.get(operator.operation)
        if binder and (ends := _ends(operator, setting)) and ends[0].name not in setting.defined:
            used: list[Fact] = []
            body = _under(Reduction((), (operator,)), setting).expand_term(operator.body, used)
            symbols = (setting.quantities.spellings.get(name) for name in body.free)
            is_indexed = any(s and letters(s.below) & operator.bound for s in symbols)
            is_declared = all(fact.origin is Origin.COMMENT for fact in used)
            if not (calls(body) or is_indexed or body.free & setting.defined) and (
                is_declared or not any(f.condition.functions for f in used)
            ):
                left, right = (
                    replaced(side, term, node(binder, body, *ends)) for side in (left, right)
                )
    return Relation(left, op, right)


def _with_signs(links: Sequence[Relation], setting: Setting) -> Setting:
    """A sum, mean or extremum of what is assumed not to be negative is not negative."""
    quantities = setting.quantities
    signs = []
    for term in dict.fromkeys(term for side in sides(links) for term in atoms(side)):
        if (operator := quantities.operators.get(term)) and not quantities.is_non_negative(term):
            inner = _under(Reduction((), (operator,)), setting)
            body = Relation(ZERO, "<=", operator.body)
            claim, _ = inner.claim([body])
            bounds = [(a, b) if op[0] == "<" else (b, a) for a, op, b in claim.where if op != "!="]
            known = {high for low, high in bounds if low.op in ("number", "decimal")}
            if quantities.is_non_negative(claim.links[0].right, known):
                signs.append(Relation(ZERO, "<=", term))
    if not signs:
        return setting
    return replace(setting, facts=(*setting.facts, Fact(Condition("", signs), Origin.COMMENT)))


def _sufficient(link: Relation, setting: Setting) -> Iterator[Reading]:
    for reduction in reductions(link, setting.quantities, partial(_number_of_terms, setting)):
        inner = _with_signs(reduction.links, _under(reduction, setting))
        claim, _ = inner.claim(reduction.links)
        heads = " ".join(operator.head for operator in reduction.operators)
        if (unsure := maybe_random(reduction, claim, inner)) is None:
            continue
        proviso = ""
        if names := ", ".join(map(setting.spelled, unsure)):
            proviso = f"it holds if {names} cannot be random: add `% pacproofs: constant {names}`"
        yield Reading(setting.based(claim), f"Checked pointwise under {heads}", proviso)


def _number_of_terms(setting: Setting, operator: Operator) -> Term | None:
    if ends := _ends(operator, setting):
        return ends[2] if ends[1] is ONE else ends[2] - ends[1] + 1
    element, *container = split(operator.scripts.below, r"\in")
    if len(container) != 1 or not lone(element) or operator.scripts.above:
        return None
    (where,), reader = container, _reader(setting)
    if len(where) == 1 and isinstance(where[0], Group) and where[0].text == "[":
        return reader.try_read(where[0].nodes)
    if not lone(where):
        return None
    opener, closer = (flatten(where)[0]._replace(text=bar) for bar in (r"\lvert", r"\rvert"))
    size = reader.try_read([Group(opener, where, closer)])
    return size if size and size.op == "call" else None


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
    if fact.origin is Origin.COMMENT and (condition.universal or not has_range):
        return True
    terms = sides(condition.relations)
    if fact.origin is Origin.COMMENT:
        return bound.isdisjoint(scalar_names(*terms) | condition.integers)
    return bound.isdisjoint(condition.integers.union(*(side.free for side in terms)))


def _chains(operator: Operator) -> list[Chain]:
    items = spread(read_layout(Math(list(flatten(operator.scripts.below)))))
    return [item for item in items if isinstance(item, Chain) and item.signs]


def _reader(setting: Setting) -> SideReader:
    return SideReader(setting.names, setting.quantities)


def _ends(operator: Operator, setting: Setting) -> tuple[Term, Term, Term] | None:
    """The index of a sum over `i = low` to `high`, and those ends."""
    chains = _chains(operator)
    if len(chains) != 1 or [sign.text for sign in chains[0].signs] != ["="]:
        return None
    reader = _reader(setting)
    index, low, high = map(reader.try_read, (*chains[0].sides, operator.scripts.above))
    return (index, low, high) if index and low and high and index.op == "variable" else None


def _ranges(operator: Operator, setting: Setting, *, must_allow_empty: bool) -> list[Condition]:
    must_allow_empty &= operator.operation in (Operation.SUM, Operation.PRODUCT)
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

"""A mean that its relation writes in another form too: as a sum, under another law, or swapped."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import permutations, product

from pacproofs.kernel.binders import body_at
from pacproofs.kernel.propositions import TRUE, convergence, for_all, free_variables
from pacproofs.kernel.terms import (
    ONE,
    ZERO,
    Refused,
    Term,
    node,
    replace_everywhere,
    substitute,
    subterms,
)
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import only
from pacproofs.notation.latex.shapes import Draw
from pacproofs.notation.latex.state import Mass, Reading
from pacproofs.notation.latex.symbols import symbol_of

_MOST_MEANS = 8
_WHOLE_SETS = ("_cal", "range_of_")
"""In the name of a whole space, as opposed to an event in it."""


def note_masses(reading: Reading, draw: Draw, law: Term, variables: dict[str, Term]) -> None:
    head = only(draw.law, "letter")
    if head is None or head.above or len(draw.subjects) != 1:
        return
    bracket = head.beside("bracket", "(", draw.subjects)
    bracket.closer = ")"
    indexed = replace(head, below=head.beside("group", "{", draw.subjects))
    point = variables[symbol_of(draw.subjects[0]).identity]
    for form in [[head, bracket]] + [[indexed]] * (not head.below):
        aside = reading.apart()
        with suppress(NotationError, Refused), aside.binding(reading.bound | variables):
            weight = aside.value(form)
            if weight.op in ("call", "inner") and weight.sort.is_scalar:
                reading.masses[Mass(law, point, weight)] = None


def bring_other_forms(reading: Reading, relation: Term) -> None:
    parts = list(subterms(relation, under_binders=True)) if relation.opaque else []
    means = [each for each in parts if each.op == "Mean" and each.sort.is_scalar][:_MOST_MEANS]
    weighted = [(mean, mass) for mean, mass in product(means, reading.masses) if _draws(mean, mass)]
    sums = [each for each in parts if relation.op == "eq" and _runs_over_everything(each)]
    found = [*_as_sums(weighted, sums), *_under_other_laws(weighted), *_absolute(means)]
    for fact, text in found:
        unbound = [each for each in free_variables(fact) if each.name not in relation.free]
        reading.bring(for_all(unbound, TRUE, fact), text, FormulaGuess(text))


def _draws(mean: Term, mass: Mass) -> bool:
    return mean.args[2] is mass.law and mean.args[1] is mass.point.args[0]


def _has(term: Term, part: Term) -> bool:
    return part in subterms(term, under_binders=True)


def _runs_over_everything(total: Term) -> bool:
    if total.op == "Sum":
        return total.args[2] in (ZERO, ONE) and total.args[3].op == "variable"
    if total.op != "SumOver" or total.args[2].op != "member":
        return False
    space = total.args[2].args[1]
    name = space.args[0].name if space.name == "as_set" else space.name
    return name.endswith(_WHOLE_SETS[0]) or name.startswith(_WHOLE_SETS[1])


def _as_sums(weighted: list[tuple[Term, Mass]], sums: list[Term]) -> Iterator[tuple[Term, str]]:
    for (mean, mass), total in product(weighted, sums):
        body, index, *domain = total.args
        if index.name in mean.free or index.sort != mass.point.sort:
            continue
        at_index = {mass.point: index}
        weight, value = (replace_everywhere(each, at_index) for each in (mass.weight, mean.args[0]))
        if _has(body, weight) and mean.args[1].name not in value.free:
            written = node(total.op, weight * value, index, *domain)
            yield node("eq", written, mean), "the sum runs over all values, with their chances"


def _under_other_laws(weighted: list[tuple[Term, Mass]]) -> Iterator[tuple[Term, str]]:
    """The mean that has the ratio of the densities in it gives the law."""
    for (host, own), (mean, mass) in permutations(weighted, 2):
        body, index, law = host.args
        if law is mass.law or index.name in mean.free or own.point.sort != mass.point.sort:
            continue
        weight = substitute(mass.weight, {mean.args[1].name: index})
        quotients = [each for each in subterms(body, under_binders=True) if each.op == "div"]
        if _has(body, weight) and any(_has(each.args[1], own.weight) for each in quotients):
            moved = node("Mean", weight / own.weight * body_at(mean, index), index, law)
            yield node("eq", moved, mean), "the ratio is a density of the one law under the other"


def _absolute(means: list[Term]) -> Iterator[tuple[Term, str]]:
    """Fubini's theorem needs more than that both orders give a value."""
    nested = [mean for mean in means if mean.args[0].op == "Mean" and mean.args[1] is not OUTCOME]
    orders = {(mean.args[2], mean.args[0].args[2]) for mean in nested}
    for mean in nested:
        (body, *inner), outer = mean.args[0].args, mean.args[1:]
        if inner[1] is not outer[1] and (inner[1], outer[1]) in orders:
            size = node("Mean", node("Mean", node("abs", body), *inner), *outer)
            yield from ((each, "both means converge absolutely") for each in convergence(size))

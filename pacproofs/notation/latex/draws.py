"""Means that name all that varies under them. What is drawn is then a bound variable."""

from __future__ import annotations

from itertools import pairwise

from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT
from pacproofs.kernel.terms import Term, call, fresh, node
from pacproofs.notation.latex import sets, shapes
from pacproofs.notation.latex.conditions import Mean
from pacproofs.notation.latex.densities import note_masses
from pacproofs.notation.latex.divergences import is_divergence
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    descendants,
    is_separator,
    only,
    quote,
    spelling,
    split,
)
from pacproofs.notation.latex.shapes import Draw
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import letters, symbol_of
from pacproofs.notation.latex.variables import bound_variable

_SAMPLES = ("S", "Z", "z")
"""With a prime, these are a ghost sample. An s' or an x' may be the next state of a chain."""


def drawn_under(reading: Reading, operator: FormulaNode, body: Nodes) -> list[Draw]:
    """There are none if more may vary than the subscript names."""
    if found := shapes.draws(operator, body):
        return found
    means = reading.glossary.evidence.means
    written = shapes.written_draws(operator)
    subjects = [subject for draw in written for subject in draw.subjects]
    found = written if all(law for _, law in written) else _with_laws(subjects, means)
    is_taken = any(symbol_of(each).identity in reading.bound for each in subjects)
    if not found or is_taken or not _is_closed(reading, subjects[0], {**means, operator: body}):
        return []
    for subject in (draw.subjects[0] for draw in found if not draw.law):
        reading.guess(FormulaGuess(f"{quote([subject])} is taken to be drawn independently"))
    if found is not written and any(law for _, law in found):
        reading.guess(FormulaGuess(f"{quote([operator])} is taken to draw as the means near it do"))
    reading.guess(FormulaGuess(f"only what {quote([operator])} names is taken to vary under it"))
    return found


def _with_laws(subjects: list[FormulaNode], means: dict[FormulaNode, Nodes]) -> list[Draw]:
    """Bare letters have the one law that the passage gives them. A ghost sample needs none."""
    known = [draw for operator in means for draw in shapes.written_draws(operator)]
    groups = [[each] for each in subjects]
    if any(spelling(draw.subjects) == spelling(subjects) for draw in known):
        groups = [subjects]
    ghosts = {each.text for draw in known for each in draw.subjects if each.marks == ("prime",)}
    found = []
    for group in groups:
        same = [draw for draw in known if spelling(draw.subjects) == spelling(group)]
        laws = list({spelling(law): law for _, law in same if law}.values())
        if len(laws) != 1 and (laws or group[0].text not in ghosts.intersection(_SAMPLES)):
            return []
        found.append(Draw(group, laws[0] if laws else []))
    return found


def _is_closed(reading: Reading, subject: FormulaNode, means: dict[FormulaNode, Nodes]) -> bool:
    """Whether each mean over this letter shows all that is random in it as drawn by some mean.

    They are judged together, so that those of one passage can be compared.
    """
    written = {operator: shapes.written_draws(operator) for operator in means}
    everything = [draw for draws in written.values() for draw in draws]
    drawn = {each.text for draw in everything for each in draw.subjects if not each.below}
    laws = {each.text for draw in everything for each in letters(draw.law[:1])}
    for operator, draws in written.items():
        first = draws[0].subjects[0] if draws else None
        if first is None or first.text != subject.text or shapes.draws(operator, means[operator]):
            continue
        body = means[operator]
        if not any(_is_alike(first, each) for each in letters(body)):
            return False
        bound = shapes.all_bound(body)
        own, fixed = {each.text for draw in draws for each in draw.subjects}, _divergences(body)
        for each in (each for each in letters(body) if each not in means and each not in fixed):
            if (each.text in own and each.below) or _may_vary(reading, each, drawn | bound, laws):
                return False
    return True


def _divergences(body: Nodes) -> set[FormulaNode]:
    """The D of each D(p || q), which is the same function at every outcome."""
    runs = (body, *(each.inside for each in descendants(body)))
    pairs = (pair for run in runs for pair in pairwise(run) if pair[0].is_symbol)
    return {
        head
        for head, bracket in pairs
        if bracket.is_grouping and is_divergence(head, split(bracket.inside, is_separator)[1])
    }


def _may_vary(reading: Reading, symbol: FormulaNode, named: set[str], laws: set[str]) -> bool:
    """A subscript such as that of L_S or L_D shows what the quantity depends on."""
    if symbol.below:
        index = only(symbol.below.inside, "letter")
        is_shown = bool(index and shapes.is_capital(index) and index.text in named | laws)
    else:
        is_shown = symbol.fonts == ("bb",) or (symbol.text in named and "hat" not in symbol.fonts)
    return not is_shown and reading.glossary.randomness(symbol_of(symbol).name, True).yes


def _is_alike(subject: FormulaNode, symbol: FormulaNode) -> bool:
    return (symbol.text, symbol.marks) == (subject.text, subject.marks)


def over_draws(reading: Reading, draws: list[Draw], body: Nodes) -> tuple[dict[str, Term], Mean]:
    """What is drawn is a function of a point of its distribution."""
    variables: dict[str, Term] = {}
    layers = []
    written = [*body, *(each for draw in draws[1:] for each in draw.law)]
    for draw in draws:
        stem = symbol_of(draw.subjects[0]).stem
        with reading.binding(variables):
            law = call(f"law_of_{stem}", sort=DISTRIBUTION)
            law = sets.as_sort(reading, draw.law, DISTRIBUTION) if draw.law else law
            taken = frozenset().union(*(term.free for term in reading.bound.values()))
        index = fresh(f"{stem}_drawn", taken, ELEMENT)
        layers.append((index, law))
        for place, subject in enumerate(draw.subjects, 1):
            name = "value" if len(draw.subjects) == 1 else f"value_{place}_of_{len(draw.subjects)}"
            sort = bound_variable(reading, subject).sort
            variables[symbol_of(subject).identity] = call(name, index, sort=sort)
        variables |= _in_other_fonts(reading, draw, index, written)
        note_masses(reading, draw, law, variables)

    def mean(term: Term) -> Term:
        for index, law in reversed(layers):
            term = node("Mean", term, index, law)
        return term

    return variables, mean


def _in_other_fonts(reading: Reading, draw: Draw, index: Term, body: Nodes) -> dict[str, Term]:
    """The letter of a sample in another font, as for its empirical law, is a function of it."""
    sample, found = draw.subjects[0], {}
    if draw.law and not draw.law[-1].above and sample.text != "S":
        return {}
    for other in letters(body):
        if _is_alike(sample, other) and other.fonts != sample.fonts and not other.below:
            text = f"{quote([other])} is taken to be determined by {quote([sample])}"
            reading.guess(FormulaGuess(text))
            name = "_".join(("restyled", other.text, *other.fonts))
            sort = bound_variable(reading, other).sort
            found[symbol_of(other).identity] = call(name, index, sort=sort)
    return found

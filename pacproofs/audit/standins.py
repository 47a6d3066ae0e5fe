"""Variables in place of opaque terms, so that a step can be evaluated at values for those terms.

That forgets what ties the terms together. It serves instance checks and reports, and no proof.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from pacproofs.documents.occurrences import put
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.contexts import context
from pacproofs.kernel.models import Interpretation
from pacproofs.kernel.operations import BINDERS, OPERATIONS
from pacproofs.kernel.sorts import INTEGER
from pacproofs.kernel.terms import Refused, Term, subterms, variable
from pacproofs.notation.names import is_reserved, spelled
from pacproofs.outcome import Outcome

Legend = tuple[tuple[str, Term], ...]
"""The opaque term that each new variable stands for."""


def atoms(*terms: Term) -> list[Term]:
    """The outermost numbers in the terms that are not arithmetic on other numbers."""
    return list(dict.fromkeys(atom for term in terms for atom in _atoms(term)))


def _atoms(term: Term) -> Iterator[Term]:
    if not term.opaque:
        return
    is_arithmetic = not OPERATIONS[term.op].opaque and term.op not in BINDERS
    if is_arithmetic and all(arg.sort.is_scalar for arg in term.args):
        yield from atoms(*term.args)
    elif term.sort.is_scalar:
        yield term


def abstracted(claim: Claim) -> tuple[Claim, Legend]:
    """Without its premises."""
    claim = Claim(claim.links, claim.where, claim.integers)
    parts = subterms(*claim.terms, under_binders=True)
    taken = {part.name for part in parts if part.op == "variable"} | claim.integers
    images: dict[Term, Term] = {}
    for atom in atoms(*claim.terms):
        images[atom] = variable(_new_name(atom.name or f"{atom.op}_of", taken))
        taken |= images[atom].free
    links, where = (tuple(put(r, images) for r in part) for part in (claim.links, claim.where))
    counts = {new.name for atom, new in images.items() if atom.sort == INTEGER}
    integers = (claim.integers | counts).intersection(Claim(links, where).variables)
    legend = sorted((new.name, atom) for atom, new in images.items())
    return Claim(links, where, integers), tuple(legend)


def values_of(claim: Claim, failure: Outcome) -> tuple[tuple[Term, Term], ...]:
    """The values that a failure gives to the variables and the opaque terms of a claim."""
    if failure.witness is None:
        return tuple((term, _tidied(value)) for term, value in failure.values)
    point = {name: failure.witness[name] for name in claim.variables if name in failure.witness}
    values = [(variable(name), value) for name, value in point.items()]
    if failure.model is None:
        return tuple(values)
    model, at = Interpretation(failure.model), {x: (v,) for x, v in failure.witness.items()}
    for atom in atoms(*claim.terms):
        try:
            values.append((atom, context().simplify(model.scalar(atom, at))))
        except Refused:  # the term has no value there
            continue
    return tuple(values)


def _tidied(value: Term) -> Term:
    simple = context().simplify(value)
    return simple if simple.size < value.size else value


def _new_name(text: str, taken: set[str]) -> str:
    word = re.search("[A-Za-z][A-Za-z0-9_]*", spelled(text))
    stem = word[0].rstrip("_") if word else "Q"
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if name not in taken and not is_reserved(name))

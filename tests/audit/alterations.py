"""A claim with one constant or one relation altered."""

from dataclasses import replace

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import number, with_args

TIGHTER = {"<=": ["<", ">="], "<": [">"], ">=": [">", "<="], ">": ["<"], "==": ["<", ">"], "!=": []}


COUNTS = {"Sum": (2, 3), "Product": (2, 3), "binomial": (1,)}


def altered_terms(term, is_count=False):
    """The term with one of its constants larger or smaller: by a tenth, or in a count by 1."""
    if term.op in ("number", "decimal"):
        step = 1 if is_count else term.value / 10
        yield from (number(term.value + side * step) for side in (-1, 1) if step)
    for at, arg in enumerate(term.args):
        for other in altered_terms(arg, is_count or at in COUNTS.get(term.op, ())):
            yield with_args(term, (*term.args[:at], other, *term.args[at + 1 :]))


def alterations(claim):
    for part in ("links", "where"):
        relations = getattr(claim, part)
        for at, (left, op, right) in enumerate(relations):
            others = [Relation(side, op, right) for side in altered_terms(left)]
            others += [Relation(left, op, side) for side in altered_terms(right)]
            others += [Relation(left, other, right) for other in TIGHTER[op]]
            for other in others:
                yield replace(claim, **{part: (*relations[:at], other, *relations[at + 1 :])})

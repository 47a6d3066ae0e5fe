"""A claim with one constant or one relation altered."""

from dataclasses import replace

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import number, with_args

TIGHTER = {"<=": ["<", ">="], "<": [">"], ">=": [">", "<="], ">": ["<"], "==": ["<", ">"], "!=": []}


def altered_terms(term):
    """The term with one of its constants made a tenth larger or smaller."""
    if term.op in ("number", "decimal"):
        yield from (number(term.value * k / 10) for k in (9, 11) if term.value)
    for at, arg in enumerate(term.args):
        for other in altered_terms(arg):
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

"""A claim from elsewhere, such as a certificate, in terms that plain notation can say.

The kernel has more forms than the notation. Printed as they are, those would read as another
claim, or as none.
"""

from __future__ import annotations

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.operations import FUNCTIONS, RANGE_BINDERS
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import Term, fresh, subterms, variable, with_args
from pacproofs.notation.errors import NotationError
from pacproofs.notation.names import NOT_ENDS, is_reserved

_LEAVES = ("number", "decimal", "variable", "pi", "e")
_WRITTEN = {*_LEAVES, "add", "sub", "mul", "div", "pow", "neg", *FUNCTIONS, *RANGE_BINDERS}


def in_notation(claim: Claim, point: Point) -> tuple[Claim, Point]:
    """The claim and the point, with each name that plain notation reads otherwise replaced.

    Raises `NotationError` if they hold a form that the notation lacks.
    """
    if not claim.links:
        raise NotationError("it claims nothing")
    sides = [side for left, _, right in claim.links + claim.where for side in (left, right)]
    parts = list(subterms(*sides, *point.values(), under_binders=True))
    _check_written([*sides, *point.values()])
    for part in parts:
        _check_written(_operands(part))
    names = {part.name for part in parts if part.op == "variable"} | claim.integers | set(point)
    renamed = _plain_names(frozenset(names))
    images: dict[Term, Term] = {}
    for part in sorted(parts, key=lambda term: term.size):
        if part.op == "variable":
            images[part] = variable(renamed[part.name])
        else:
            args = tuple(images[arg] for arg in part.args)
            images[part] = with_args(part, args) if args else part
    links, where = (
        tuple(Relation(images[left], op, images[right]) for left, op, right in relations)
        for relations in (claim.links, claim.where)
    )
    integers = frozenset(renamed[name] for name in claim.integers)
    values = {renamed[name]: images[value] for name, value in point.items()}
    return Claim(links, where, integers), values


def _operands(term: Term) -> list[Term]:
    """The arguments that have to be numbers: all but the infinite ends of a range."""
    if term.op in RANGE_BINDERS:
        return [term.args[0], *(end for end in term.args[2:] if not infinite(end))]
    return [] if infinite(term) else list(term.args)


def _check_written(terms: list[Term]) -> None:
    for term in terms:
        if infinite(term):
            raise NotationError("it uses infinity as a number")
        if term.op not in _WRITTEN:
            raise NotationError(f"it uses `{term.op}`, which is not part of the notation")


def _plain_names(names: frozenset[str]) -> dict[str, str]:
    """Each name, or else a new one with an underscore, as a sympy symbol would get."""
    renamed: dict[str, str] = {}
    for name in sorted(names):
        if is_reserved(name) or name in NOT_ENDS:
            renamed[name] = fresh(f"{name}_", names.union(renamed.values())).name
        else:
            renamed[name] = name
    return renamed

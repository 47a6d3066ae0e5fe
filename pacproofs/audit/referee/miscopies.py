"""A long part that one side of an equation has copied from the other, but for one stroke.

That shows a slip even where the step itself rests on a fact that was not read: such a fact has no
reason to change a sign or a constant deep inside what is otherwise carried along.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import product

from pacproofs.audit.referee.edits import summands
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.terms import Term, with_args

LONG, VERY_LONG = 7, 10
"""The size of a part in which a changed sign or number tells, and in which a lost one does. That
takes more, since a factor or a power may have been moved out of it."""


def miscopy(left: Term, right: Term) -> tuple[Term, Term] | None:
    """The smallest such part that is long enough: as on the left, and as on the right."""
    own, other = Counter(_occurrences(left)), Counter(_occurrences(right))
    lost, new = ([t for t in each if t.size >= LONG] for each in (own - other, other - own))
    pairs = sorted(product(lost, new), key=lambda pair: pair[0].size + pair[1].size)
    for old, copy in pairs:
        if 0 < _least_size(old, copy, is_whole=True) <= min(old.size, copy.size):
            return old, copy
    return None


def restored(term: Term, old: Term, copy: Term) -> Term:
    """With the old part for its copy. The indices in it are meant to be captured."""
    if term.size <= copy.size:
        return old if term is copy else term
    return with_args(term, tuple(restored(arg, old, copy) for arg in term.args))


def _occurrences(term: Term) -> Iterator[Term]:
    yield term
    for arg in term.args[:1] if term.op in BINDERS else term.args:
        yield from _occurrences(arg)


def _least_size(old: Term, copy: Term, *, is_whole: bool = False) -> int:
    """From which on the one difference between them tells. It is 0 if there is no such one."""
    if (old.op, old.name, len(old.args)) == (copy.op, copy.name, len(copy.args)) and old.args:
        places = [at for at, arg in enumerate(old.args) if arg is not copy.args[at]]
        if len(places) == 1:
            inner = old.args[places[0]], copy.args[places[0]]
            is_index = old.op in ("call", "basis") and min(each.size for each in inner) <= 3
            return 0 if is_index or (old.op in BINDERS and places[0]) else _least_size(*inner)
    if _differ_in_one_sign(old, copy) or old.op == copy.op == "number":
        return LONG
    is_lost = _is_numbered(old, copy) or _is_numbered(copy, old)
    return VERY_LONG if is_lost and not is_whole else 0


def _differ_in_one_sign(old: Term, copy: Term) -> bool:
    own, other = list(summands(old)), list(summands(copy))
    are_alike = len(own) > 1 and [term for _, term in own] == [term for _, term in other]
    return are_alike and sum(a != b for a, b in zip(own, other, strict=True)) == 1


def _is_numbered(whole: Term, part: Term) -> bool:
    """Whether it is the part with a root, a sign, or a number as an exponent, factor or term."""
    if whole.op not in ("sqrt", "neg", "pow", "mul", "div", "add", "sub"):
        return False
    rest = tuple(arg for arg in whole.args if arg.op != "number")
    return rest == (part,) or (whole.op == part.op and rest == part.args != whole.args)

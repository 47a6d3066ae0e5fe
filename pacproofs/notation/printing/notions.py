"""Recognising the notions that terms outside arithmetic stand for, such as a variance."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import chain, count
from typing import NamedTuple

from pacproofs.kernel.algebra import coefficient, summands
from pacproofs.kernel.binders import canonical, with_index
from pacproofs.kernel.propositions import (
    COMPARISONS,
    TRUE,
    as_proposition,
    conjunction,
    conjuncts,
)
from pacproofs.kernel.signs import NONNEGATIVE
from pacproofs.kernel.sorts import PROPOSITION, Sort
from pacproofs.kernel.terms import HALF, ONE, ZERO, Term, call, node, subterms, variable
from pacproofs.notation import comparisons, concepts, probability
from pacproofs.notation.concepts import CHANCE, ONE_BY_ONE, OUTCOME
from pacproofs.notation.growth import Growth, as_growth

_STANDARD_INDEX = re.compile(r"_\d+")
_MADE_UP = re.compile(r"([A-Za-z]*)_\d*")


class Notion(NamedTuple):
    """A key of TEMPLATES, with its parts. A part that is a string is the name of a dimension."""

    key: str
    parts: tuple[Part, ...] = ()


Part = Term | Notion | str


def _notion(key: str, *parts: Part) -> Notion:
    return Notion(key, parts)


def joined(key: str, parts: Iterable[Part]) -> Part:
    return reduce(lambda first, second: _notion(key, first, second), parts)


def notion_of(term: Term, *, exact: bool) -> Part | None:
    """What is shown in the term's place, or None if it is laid out as arithmetic is.

    If it need not be `exact`, a simplified form is shown as the familiar one with the same value.
    """
    if term.op in _RECOGNISERS:
        return _RECOGNISERS[term.op](term, exact)
    if term.op in (*COMPARISONS, "true", "inverse", "transpose", "det"):
        return Notion(term.op, term.args)
    return None


def space(sort: Sort) -> Notion:
    if sort.is_vector:
        return _notion("vectors", sort.rows)
    return _notion("matrices", sort.rows, sort.columns)


def presentable(binder: Term) -> Term:
    """With an index that a person might have chosen, if the program made it up."""
    index = binder.args[1]
    made_up = _MADE_UP.fullmatch(index.name)
    is_chosen = not made_up or not (binder.opaque or _STANDARD_INDEX.fullmatch(index.name))
    if is_chosen or index is OUTCOME:
        return binder
    if _is_over_outcomes(binder) and OUTCOME.name not in binder.free:
        return with_index(binder, OUTCOME)
    taken = {part.name for part in subterms(binder, under_binders=True)}
    return with_index(binder, variable(index_name(binder, taken), index.sort))


def index_name(binder: Term, taken: set[str]) -> str:
    """A customary letter for the binder's index. It is none of those taken, and no dimension."""
    index, guard = binder.args[1:3]
    parts = subterms(binder, under_binders=True)
    taken = taken | {name for part in parts for name in part.sort[1:]}
    letters = ["x", "y", "z"]
    if _is_over_outcomes(binder):
        letters = ["omega"]
    elif binder.op in ("Sum", "Product") or _has_conjunct(guard, "whole", index):
        letters = ["i", "j", "k"]
    elif (made_up := _MADE_UP.fullmatch(index.name)) and len(made_up[1]) == 1:
        letters = [made_up[1].replace("e", "x")]
    numbered = (f"{letters[0]}{suffix}" for suffix in count(1))
    return next(name for name in chain(letters, numbered) if name not in taken)


def _has_conjunct(guard: Term, op: str, *args: Term) -> bool:
    return any(part.op == op and part.args == args for part in conjuncts(guard))


def _is_over_outcomes(binder: Term) -> bool:
    index, domain = binder.args[1:3]
    is_drawn = domain is CHANCE or _has_conjunct(domain, "member", index, CHANCE)
    return is_drawn and index.sort == OUTCOME.sort


def _call(term: Term, exact: bool) -> Part | None:
    if OUTCOME not in (term.args[-1:] if exact else term.args):
        return None
    shown = [arg for arg in term.args if arg is not OUTCOME]
    return call(term.name, *shown, sort=term.sort)


def _mean(term: Term, exact: bool) -> Part:
    body, index, law = term.args
    key = "probability" if body.sort == PROPOSITION else "mean"
    if index is OUTCOME and probability.is_sigma_algebra(law):
        name = law.name if exact else law.name.removeprefix(probability.GIVEN)
        return _notion(f"{key} given", body, call(name, *law.args, sort=law.sort))
    if index is not OUTCOME or law is not CHANCE or (exact and index.name not in body.free):
        return _notion(f"{key} under", body, index, law)
    if body.op in ("pow", "mul") and len(body.args) == 2:
        first, second = (each.args[0] if each.op == "sub" else each for each in body.args)
        if body.op == "pow" and _same(term, concepts.variance(first)):
            return _notion("variance", first)
        is_numeric = first.sort.is_scalar and second.sort.is_scalar
        if body.op == "mul" and is_numeric and _same(term, concepts.covariance(first, second)):
            return _notion("covariance", first, second)
    return _notion(key, body)


def _same(first: Term, second: Term) -> bool:
    return first.size == second.size and canonical(first) is canonical(second)


def _trace(term: Term, exact: bool) -> Part:
    inside = term.args[0]
    if inside.op == "identity" and not inside.sort.rows.isdigit():
        return inside.sort.rows
    if inside.op != "mul" or inside.sort != ONE_BY_ONE:
        return _notion("trace", inside)
    row, *others = inside.args
    if exact or len(others) != 1 or row.op != "transpose" or others[0].sort != row.args[0].sort:
        return _notion("product", inside)
    if row.args[0] is others[0] and others[0].op != "basis":
        return node("norm", others[0]) ** 2
    return node("inner", *sorted((row.args[0], others[0]), key=lambda side: side.op != "basis"))


def _root(term: Term, exact: bool) -> Part | None:
    if exact or term.args[0].op != "trace" or (term.op == "pow" and term.args[1] is not HALF):
        return None
    square = _trace(term.args[0], exact)
    return square.args[0] if isinstance(square, Term) and square.op == "pow" else None


def _product(term: Term, exact: bool) -> Part | None:
    """Plain notation reads a row times a column as a number, and this is a matrix."""
    is_unreadable = exact and term.sort == ONE_BY_ONE
    return _notion("one by one", joined("list", term.args)) if is_unreadable else None


def _inner(term: Term, exact: bool) -> Part:
    first, second = term.args
    if first.op == "basis":
        return _notion("coordinate", second, first.args[0])
    return _notion("inner", first, second)


def _array_constant(term: Term, exact: bool) -> Part:
    return _notion(term.op, *term.args, term.sort.rows, term.sort.columns)


def _named_norm(term: Term) -> Notion | None:
    body = term.args[0]
    if body.op == "abs" and body.args[0].op == "inner" and body.args[0].args[1].sort.is_vector:
        vector = body.args[0].args[1]
        for key, norm in (("one norm", concepts.one_norm), ("maximum norm", concepts.maximum_norm)):
            if _same(term, norm(vector)):
                return _notion(key, vector)
    if body.op == "norm" and body.args[0].op == "mul":
        array = body.args[0].args[0]
        if array.sort.is_array and _same(term, concepts.operator_norm(array)):
            return _notion("operator norm", array)
    return None


def _over_domain(term: Term, exact: bool) -> Part:
    body, index, guard = term.args
    if term.op == "SumOver" and (collection := _counted(term)):
        return _notion("cardinality", collection)
    head = _head([index], guard)
    if exact and term.op == "SumOver" and index.sort.is_scalar and not _is_membership(guard, index):
        # In a sum, `i in 1..n` is read as the ends of a range, and `i >= 1` is refused.
        head = _notion("with", _notion("member", index, Notion("reals")), guard)
    return _named_norm(term) or _notion(term.op, body, head)


def _counted(term: Term) -> Term | None:
    body, index, guard = term.args[:3]
    if term.op != "SumOver" or body is not ONE or not _is_membership(guard, index):
        return None
    return guard.args[1] if guard.args[1].sort.kind == "set" else None


def _is_membership(proposition: Term, index: Term) -> bool:
    if proposition.op != "member":
        return False
    return proposition.args[0] is index and index.name not in proposition.args[1].free


def _head(indices: Sequence[Term], guard: Term) -> Part:
    """The indices with their domain, as in `i in 1..n with a(i) > 0`."""
    head, rest = joined("list", indices), conjuncts(guard)
    if len(indices) == 1 and rest and (domain := _domain(indices[0], rest)):
        head, rest = domain
    elif indices[0].sort.is_array:
        head = _notion("member", head, space(indices[0].sort))
    return _notion("with", head, conjunction(rest)) if rest else head


def _domain(index: Term, parts: list[Term]) -> tuple[Part, list[Term]] | None:
    """What the first parts of a guard say of the index, and the other parts."""
    first = parts[0]
    if (
        first.args == (index,)
        and first.op == "whole"
        and [part.op for part in parts[1:3]] == ["le", "le"]
    ):
        low, high = parts[1].args[0], parts[2].args[1]
        is_range = conjunction(parts[:3]) is concepts.integer_range(index, low, high)
        if is_range and index.name not in low.free | high.free:
            return _notion("member", index, _notion("range", low, high)), parts[3:]
    if first.op in ("whole", "lt", "le", "gt", "ge") and first.args[0] is index:
        return first, parts[1:]
    if _is_membership(first, index):
        return _notion("member", *first.args), parts[1:]
    return None


def _quantified(term: Term, exact: bool) -> Part:
    body, index, guard = term.args
    if concepts.is_implication(term):
        return _notion("implies", guard, body)
    if term.op == "ForAll" and (knowledge := probability.as_knowledge(term)):
        return _notion(*knowledge)
    if term.op == "ForAll" and index is OUTCOME and term is concepts.surely(body):
        return _notion("surely", body)
    if (growth := as_growth(term)) and not (exact and growth.others):
        return _growth(growth)
    indices = [index]
    while guard is TRUE and body.op == term.op and not concepts.is_implication(body):
        inner = presentable(body)
        if inner.args[1].sort != index.sort or inner.args[1] in (*indices, OUTCOME):
            break
        body, guard = inner.args[0], inner.args[2]
        indices.append(inner.args[1])
    return _notion(term.op, _head(indices, guard), body)


def _variate(term: Term, exact: bool) -> Part:
    return probability.value_of(term) or Notion("variate", term.args)


def _independent(term: Term, exact: bool) -> Part:
    body, index, guard = term.args
    if values := probability.listed(term):
        return _notion("independent", joined("list", values))
    return _notion("independent family", probability.value_of(body) or body, _head([index], guard))


def _of_variates(term: Term, exact: bool) -> Part:
    return Notion(term.op, tuple(probability.value_of(each) or each for each in term.args))


def _growth(growth: Growth) -> Notion:
    regime = joined("list", [_notion("tends", *limit) for limit in growth.regime])
    if growth.guard is not TRUE:
        regime = _notion("with", regime, growth.guard)
    return _notion("growth", growth.quantity, _notion(growth.kind, growth.order), regime)


def _convergent(term: Term, exact: bool) -> Part:
    binder = term.args[0]
    if collection := _counted(binder):
        return _notion("finite set", collection)
    return _notion("extremum" if binder.op in ("Sup", "Inf") else "convergent", binder)


def _greater(term: Term, exact: bool) -> Part:
    is_convergence = term.args[0].op == "finite" and term.args[1] is ZERO and not exact
    return _convergent(term.args[0], exact) if is_convergence else Notion(term.op, term.args)


def _at_most(term: Term, exact: bool) -> Part:
    low, high = term.args
    if not exact and low is ZERO and any(coefficient(part)[0] < 0 for part in summands(high)):
        term = as_proposition(comparisons.as_relation(high, NONNEGATIVE))
    return Notion(term.op, term.args)


def _conjunction(term: Term, exact: bool) -> Part:
    bound = term.args[-1].args[0] if term.args[-1].op == "ForAll" else TRUE
    forms = [side.args[0] for side in bound.args if side.op == "trace"]
    if len(forms) == 2 and all(form.op == "mul" and len(form.args) == 3 for form in forms):
        low, high = (form.args[1] for form in forms)
        is_alike = low.sort.is_square and low.sort == high.sort
        if is_alike and _same(term, concepts.semidefinite_order(low, high)):
            return _notion("semidefinite", low, high)
    return joined("and", term.args)


def _piecewise(term: Term, exact: bool) -> Part:
    condition, *branches = term.args
    stated = condition if condition.sort == PROPOSITION else node("gt", condition, ZERO)
    return _notion("piecewise", stated, *branches)


_RECOGNISERS: dict[str, Callable[[Term, bool], Part | None]] = {
    **{"call": _call, "Mean": _mean, "trace": _trace, "inner": _inner, "mul": _product},
    **{"convergent": _convergent, "le": _at_most, "and": _conjunction, "piecewise": _piecewise},
    **dict.fromkeys(("pow", "sqrt"), _root),
    **dict.fromkeys(("zero", "identity", "basis"), _array_constant),
    **dict.fromkeys(("SumOver", "Sup", "Inf"), _over_domain),
    **dict.fromkeys(("ForAll", "Exists"), _quantified),
    **{"Variate": _variate, "Independent": _independent},
    **dict.fromkeys(("same_law", "disintegrates"), _of_variates),
    "gt": _greater,
    "Sum": lambda term, _: _named_norm(term),
    "or": lambda term, _: joined("or", term.args),
    "not": lambda term, _: Notion("false") if term.args[0] is TRUE else Notion("not", term.args),
    "whole": lambda term, _: _notion("member", term.args[0], Notion("integers")),
    "member": lambda term, _: Notion("outcome" if term.args[1] is CHANCE else "member", term.args),
    "norm": lambda term, _: Notion(
        "norm" if term.args[0].sort.is_vector else "Frobenius norm", term.args
    ),
}

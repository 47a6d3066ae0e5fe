"""Statements of O, Omega and Theta: finding their parts again, and giving them their range."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pacproofs.kernel.binders import canonical
from pacproofs.kernel.propositions import TRUE, conjunction, conjuncts
from pacproofs.kernel.terms import INFINITY, ZERO, Term
from pacproofs.notation.concepts import order_of_growth
from pacproofs.notation.errors import NotationError
from pacproofs.notation.inspection import is_number

Kind = Literal["O", "Omega", "Theta"]
_KINDS: dict[int, Kind] = {1: "O", 2: "Omega", 3: "Theta"}
"""By the number of bounds that each states."""


class Growth(NamedTuple):
    """The arguments of `order_of_growth`."""

    quantity: Term
    kind: Kind
    order: Term
    regime: tuple[tuple[Term, Term], ...]
    guard: Term = TRUE
    others: tuple[Term, ...] = ()


def as_growth(term: Term) -> Growth | None:
    if term.op != "Exists" or term.args[0].op != "Exists":
        return None
    body, threshold, _ = term.args[0].args
    indices, guard = [], TRUE
    while body.op == "ForAll" and guard is TRUE:
        body, index, guard = body.args
        indices.append(index)
    bounds = conjuncts(body)
    if len(bounds) not in _KINDS or any(bound.op != "le" for bound in bounds):
        return None
    if len(bounds) > 1:
        quantity, order = bounds[1].args[1], bounds[0].args[1]
    elif [side.op for side in bounds[0].args] == ["abs", "mul"]:
        quantity, order = bounds[0].args[0].args[0], bounds[0].args[1].args[-1]
    else:
        return None
    regime, rest = _regime(conjuncts(guard), threshold)
    if not regime or not order.sort.is_scalar or any(x not in indices for x, _ in regime):
        return None
    others = tuple(indices[len(regime) :])
    growth = Growth(quantity, _KINDS[len(bounds)], order, regime, conjunction(rest), others)
    return growth if canonical(order_of_growth(*growth)) is canonical(term) else None


def _regime(parts: list[Term], threshold: Term) -> tuple[tuple[tuple[Term, Term], ...], list[Term]]:
    """Where each variable tends, and the parts of the guard that say something else."""
    regime: list[tuple[Term, Term]] = []
    rest: list[Term] = []
    for part in parts:
        if threshold.name not in part.free:
            rest.append(part)
        elif part.op == "ge":
            regime.append((part.args[0], INFINITY))
        elif part.op == "le" and part.args[0].op == "abs":
            regime.append((part.args[0].args[0], ZERO))
            rest = rest[:-1]  # that it is not 0
    return tuple(regime), rest


def within(term: Term, hypotheses: Sequence[Term]) -> Term:
    """A statement of growth binds its variables, so the hypotheses on them move into its guard."""
    growth = as_growth(term)
    if growth is None:
        return term
    kept = []
    hypotheses = [*hypotheses, *(p for p in conjuncts(growth.guard) if p.op == "whole")]
    for x, end in growth.regime:
        for hypothesis in (each for each in hypotheses if x.name in each.free):
            if not _leaves_room(hypothesis, x, end):
                raise NotationError(
                    f"a hypothesis may keep {x.name} from its limit: remove it, "
                    f"or state it after the limit, as in `as {x.name} -> oo with ...`"
                )
            kept.append(hypothesis)
    return order_of_growth(*growth._replace(guard=conjunction([growth.guard, *kept])))


def _leaves_room(hypothesis: Term, x: Term, end: Term) -> bool:
    """Whether x can tend to its end under the hypothesis. If not, any growth would be true."""
    if hypothesis.op == "whole":
        return hypothesis.args[0] is x and end is INFINITY
    if hypothesis.op not in ("lt", "le", "gt", "ge"):
        return False
    low, high = hypothesis.args if hypothesis.op in ("lt", "le") else hypothesis.args[::-1]
    if end is INFINITY:
        return high is x and x.name not in low.free
    is_positive = is_number(high) and high.value > 0
    return (low is ZERO and high is x) or (low is x and is_positive)

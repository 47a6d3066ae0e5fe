r"""A relation with O(.), \Omega(.), \Theta(.) or \lesssim, as a claim in some regime."""

from __future__ import annotations

from typing import Literal

from pacproofs.kernel.contexts import context
from pacproofs.kernel.propositions import conjunction, free_variables
from pacproofs.kernel.sorts import REAL
from pacproofs.kernel.terms import ONE, ZERO, Term, node, substitute
from pacproofs.notation import concepts
from pacproofs.notation.latex.meanings import FormulaGuess, Name
from pacproofs.notation.latex.nodes import FormulaNode, refusal
from pacproofs.notation.latex.shapes import USUAL_LIMITS
from pacproofs.notation.latex.state import Order, Reading
from pacproofs.notation.printing import pretty

Growth = Literal["O", "Omega", "Theta"]
SIGNS: dict[str, Growth] = {"lesssim": "O", "gtrsim": "Omega", "asymp": "Theta"}
_KINDS: dict[tuple[str, str], Growth] = {
    **{(sign, "O"): "O" for sign in ("=", "in", "<=", "<", "lesssim")},
    **{(sign, "Omega"): "Omega" for sign in ("=", "in", ">=", ">", "gtrsim")},
    **{(sign, "Theta"): "Theta" for sign in ("=", "in")},
}


def growth(
    reading: Reading, left: Term, sign: FormulaNode, right: Term, orders: list[Order]
) -> Term:
    if not left.sort.is_scalar or not right.sort.is_scalar:
        raise refusal([sign], "states an order of growth of what is not a number")
    if not orders:
        bounded = node("max", left, ZERO) if sign.text == "lesssim" else left
        return _in_regime(reading, bounded, SIGNS[sign.text], right, sign)
    on_right = [order for order in orders if order.variable.name in right.free]
    kind = _KINDS.get((sign.text, on_right[0].kind)) if on_right else None
    if kind is None or any(order.kind != kind for order in orders):
        raise refusal([sign], "with asymptotic notation on these sides is not read", "asymptotic")
    (left, own), (right, size) = _apart(left, orders, sign), _apart(right, orders, sign)
    quantity = left if right is ZERO else left - right
    if own is not ZERO and kind != "O" and quantity is not ZERO:
        raise refusal([sign], "with asymptotic notation on both sides is not read", "asymptotic")
    if sign.text in ("<=", "<", "lesssim"):
        quantity = node("max", quantity, ZERO)
    if own is not ZERO:
        quantity = own if quantity is ZERO else node("abs", quantity) + node("abs", own)
    return _in_regime(reading, quantity, kind, size, sign)


def _apart(side: Term, orders: list[Order], sign: FormulaNode) -> tuple[Term, Term]:
    """The side without its orders of growth, and their total size. It has to be linear in them."""
    own = [order for order in orders if order.variable.name in side.free]
    if not own:
        return side, ZERO
    if side is own[0].variable:
        return ZERO, own[0].size
    simplify = context().simplify
    none = {order.variable.name: ZERO for order in own}
    rest = simplify(substitute(side, none))
    weights = [
        simplify(substitute(side, {**none, order.variable.name: ONE}) - rest) for order in own
    ]
    linear = node(
        "add", rest, *(weight * order.variable for weight, order in zip(weights, own, strict=True))
    )
    if simplify(side - linear) is not ZERO or (own[0].kind != "O" and weights != [ONE]):
        raise refusal([sign], "has asymptotic notation inside another operation", "asymptotic")
    sizes = [
        order.size if weight is ONE else node("abs", weight) * order.size
        for weight, order in zip(weights, own, strict=True)
    ]
    return rest, sizes[0] if len(sizes) == 1 else node("add", *sizes)


def _in_regime(
    reading: Reading, quantity: Term, kind: Growth, size: Term, sign: FormulaNode
) -> Term:
    letters = [each for each in free_variables(quantity, size) if each.sort == REAL]
    stated = [(each, limit) for each in letters if (limit := reading.glossary.limit(each.name))]
    varying = [each for each in letters if not reading.glossary.declared(Name(each.name), "fixed")]
    usual = [(each, USUAL_LIMITS[each.name]) for each in varying if each.name in USUAL_LIMITS]
    # As n grows, m = O(1) says how m depends on n, and not that m grows.
    may_depend = reading.glossary.has_limits and size.free.isdisjoint(e.name for e, _ in usual)
    regime = stated or ([] if may_depend else usual)
    if not regime:
        raise refusal([sign], "does not show what tends to a limit", "asymptotic")
    is_hidden = quantity.free.isdisjoint(each.name for each, _ in regime)
    if reading.mode == "manuscript" and is_hidden and (quantity.free or quantity.opaque):
        # Whatever does not vary is O(n), so nothing would be checked.
        message = f"does not show how its left side depends on {pretty(regime[0][0])}"
        raise refusal([sign], message, "asymptotic")
    limits = ", ".join(f"{pretty(each)} → {pretty(limit)}" for each, limit in regime)
    fixed = [pretty(each) for each in letters if each not in dict(regime)]
    if not stated or fixed or sign.text in SIGNS or reading.mode == "manuscript":
        constants = f", with a constant that may depend on {', '.join(fixed)}" if fixed else ""
        reading.guess(FormulaGuess(f"the order of growth is taken as {limits}{constants}"))
    positive = [node("gt", each, ZERO) for each, limit in usual if limit is ZERO and not stated]
    counted = [
        each for each, _ in regime if each.name in reading.integers or each in reading.indices
    ]
    guard = conjunction([*positive, *(node("whole", each) for each in counted)])
    return concepts.order_of_growth(quantity, kind, size, regime, guard)

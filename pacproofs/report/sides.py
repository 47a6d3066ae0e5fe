"""The two sides of a relation at a witness, to as many digits as it takes to tell them apart."""

from __future__ import annotations

from flint import arb, ctx, fmpq

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.models import Model, interpret
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.numeric.arithmetic import NoValue
from pacproofs.numeric.evaluate import STRICT, evaluate

FEWEST_DIGITS, MOST_DIGITS = 4, 12


def compared(link: Relation, witness: Point, model: Model | None = None) -> str:
    """Such as "left 2.010 > right 1.999". Empty if the values are out of reach."""
    if (
        not link.left.sort.is_scalar
        or link.left.sort == PROPOSITION
        or (link.opaque and model is None)
    ):
        return ""
    if model is not None:
        link = interpret(Claim((link,)), witness, model).links[0]
    try:
        left, right = (evaluate(side, witness, bits=50) for side in (link.left, link.right))
        difference = arb(evaluate(link.left - link.right, witness, bits=12))
    except NoValue:
        return ""
    if difference.contains(0):
        return f"both sides are {_rounded(left, FEWEST_DIGITS)}" if link.op in STRICT else ""
    size, gap = abs(arb(left)).max(abs(arb(right))), abs(difference)
    for digits in range(FEWEST_DIGITS, MOST_DIGITS + 1):
        if gap * 10 ** (digits - 1) > size:
            sign = ">" if difference > 0 else "<"
            return f"left {_rounded(left, digits)} {sign} right {_rounded(right, digits)}"
    side = "above" if difference > 0 else "below"
    return f"left is {_rounded(gap, 2)} {side} right, which is {_rounded(right, FEWEST_DIGITS)}"


def _rounded(value: fmpq | arb, digits: int) -> str:
    if isinstance(value, fmpq) and value.q == 1 and abs(value) < 10**MOST_DIGITS:
        text = str(value)
    else:
        with ctx.workprec(64):
            ball = arb(value)
            # An exponent would make a moderate number hard to compare with a whole one.
            whole = next((k for k in range(MOST_DIGITS) if abs(ball) < 10**k), 0)
            digits = max(digits, whole + 1)
            text = "0" if ball.contains(0) else ball.str(digits, radius=False)
    return text.replace("-", "−", 1) if text.startswith("-") else text

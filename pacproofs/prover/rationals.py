"""Short rationals near computed values, so that cuts and bounds are easy to read and prove."""

from __future__ import annotations

from flint import arb, fmpq


def exact(value: arb) -> fmpq | None:
    """The middle of a ball, unless it is absurdly large or small."""
    if not value.is_finite():
        return None
    digits, scale = value.mid().man_exp()
    return fmpq(digits) * fmpq(2) ** int(scale) if abs(scale) < 4000 else None


def simplest_between(low: fmpq, high: fmpq) -> fmpq:
    """The rational with the smallest denominator in a closed interval."""
    if high <= low:
        return low
    if low <= 0 <= high:
        return fmpq(0)
    if high < 0:
        return -simplest_between(-high, -low)
    whole = low.floor()
    if whole == low or whole + 1 <= high:
        return fmpq(low.ceil())
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))


def simplest_near(value: fmpq, slack: fmpq) -> fmpq:
    return simplest_between(value - slack, value + slack)


def simplest_inside(low: fmpq, high: fmpq) -> fmpq:
    """In the middle third, so that it stays clear of both ends."""
    third = (high - low) / 3
    return simplest_between(low + third, high - third)


def widened(low: fmpq, high: fmpq, room: fmpq) -> tuple[fmpq, fmpq]:
    """Simple ends that lie farther out, by between once and twice the room."""
    below = simplest_between(low - 2 * room, low - room)
    return below, simplest_between(high + room, high + 2 * room)


def root_near(value: fmpq, index: int) -> fmpq:
    """A short rational near a root of a positive number: the root itself, if that is rational."""
    root = fmpq(value.p.root(index), value.q.root(index))
    near = exact(arb(value).root(index)) or fmpq(1)
    return root if root**index == value else simplest_near(near, near / 50)

"""Factors written side by side: how far a slash, a root or a bare logarithm reaches."""

from __future__ import annotations

from pacproofs.kernel.terms import ONE, ZERO, Term, node
from pacproofs.notation import concepts, limits, printing
from pacproofs.notation.errors import NotationError, ambiguous
from pacproofs.notation.pieces import Piece

_CONDITIONS = ("for", "if", "when", "whenever", "where", "given")


class Ambiguity(Exception):
    """The pieces from `first` to `last` have two readings."""

    def __init__(self, first: Piece, last: Piece, *readings: Term) -> None:
        self.start, self.end, self.readings = first.start, last.end, readings

    def error(self, text: str) -> NotationError:
        one, other = (printing.plain(limits.check_depth(t, self.start + 1)) for t in self.readings)
        return ambiguous(text[self.start : self.end], one, other, self.start)


def run(op: str, operands: list[tuple[bool, Term]]) -> Term:
    """A run of additions or multiplications, in which the marked operands subtract or divide."""
    if len(operands) > limits.NESTED_RUN:
        return _joined(op, [(-t if op == "add" else 1 / t) if mark else t for mark, t in operands])
    terms: list[Term] = []
    for inverse, term in operands:
        if inverse:
            terms = [node("sub" if op == "add" else "div", _joined(op, terms), term)]
        else:
            terms.append(term)
    return _joined(op, terms)


def _joined(op: str, terms: list[Term]) -> Term:
    if len(terms) == 1:
        return terms[0]
    return concepts.product(*terms) if op == "mul" else node(op, *terms)


def multiply(pieces: list[Piece]) -> Term:
    """The value of factors, prefixes and signs of multiplication and division."""
    if len(pieces) == 1 and pieces[0].type == "OPERAND":
        only: Term = pieces[0].value
        return only
    # From the right, so that each prefix finds its argument finished.
    after: list[Piece] = []
    for piece in reversed(pieces):
        after.append(_applied(piece, after) if piece.type == "PREFIX" else piece)
    return _product(after[::-1])


def _applied(prefix: Piece, after: list[Piece]) -> Piece:
    """Take the argument of the prefix from `after`, which has the nearest piece last."""
    if not after or after[-1].type != "OPERAND":
        raise NotationError("an argument is missing here", prefix.end + 1)
    argument = after.pop()
    value = prefix.value(argument.value)
    if prefix.shape == "root" and argument.value.op == "pow" and argument.shape in ("", "power"):
        base, exponent = argument.value.args
        raise Ambiguity(prefix, argument, value, prefix.value(base) ** exponent)
    # In log x log y and log x / log y, the second function ends the argument of the first.
    ends = ("function", "call", "root") if prefix.shape == "root" else ("function", "call")
    if after and argument.shape != "bracket":
        op = {"OPERAND": "mul", "OVER": "div"}.get(after[-1].type)
        rival = after[-2] if op == "div" else after[-1]
        if op and rival.shape not in ends and (op, prefix.shape) != ("div", "root"):
            whole = prefix.value(node(op, argument.value, rival.value))
            raise Ambiguity(prefix, rival, whole, node(op, value, rival.value))
    return Piece("OPERAND", value, prefix.start, argument.end, prefix.shape)


def _product(pieces: list[Piece]) -> Term:
    operands: list[tuple[bool, Term]] = []
    previous = None
    for piece in pieces:
        if piece.type == "OPERAND":
            if previous and previous.type == "OPERAND":
                if operands[-1][0]:
                    top, bottom = run("mul", operands[:-1]), previous.value
                    readings = top / (bottom * piece.value), top / bottom * piece.value
                    raise Ambiguity(pieces[0], piece, *readings)
                _check_neighbours(previous, piece)
            operands.append((previous is not None and previous.type == "OVER", piece.value))
        previous = piece
    return run("mul", operands)


def _check_neighbours(left: Piece, right: Piece) -> None:
    """Refuse two factors side by side where that may not mean their product."""
    a, b = left.value, right.value
    touching = left.end == right.start
    if right.shape == "word" and b.name in _CONDITIONS and not touching:
        message = f"an operator is missing here: give what follows `{b.name}` as a hypothesis, "
        raise NotationError(message + "in --where or given", right.start + 1)
    if left.shape == "power" and a.op == "pow" and (touching or a.args[1].op == "neg"):
        raise Ambiguity(left, right, a.args[0] ** (a.args[1] * b), a * b)
    if (
        left.shape == "number"
        and right.shape == "fraction"
        and all(t.op == "number" for t in b.args)
    ):
        raise Ambiguity(left, right, a * b, a + b)
    if right.shape == "number" and left.shape in ("number", "name", "word", "bracket", "call"):
        raise NotationError("an operator is missing before this number", right.start + 1)
    # A space may part two words of a sentence, or the two relations in `x > 0 y > 0`.
    parted = "word" in (left.shape, right.shape) or (a in (ZERO, ONE) and right.shape == "name")
    if parted and not touching:
        raise NotationError("an operator is missing here: write * for a product", right.start + 1)

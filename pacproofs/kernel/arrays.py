"""The normal form of vectors and matrices: sums of words whose letters do not commute.

A letter is an array that cannot be taken apart, or the transpose of one. The empty word is the
identity. A stretch of letters that starts with a row and ends with a column is a number, and moves
into the word's coefficient as its trace.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce

from pacproofs.kernel.algebra import add, inverse, mul, negate
from pacproofs.kernel.sorts import UNIT_DIMENSION, Sort, matrix
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, array_constant, node, number

MOST_WORDS = 5000

Word = tuple[Term, ...]
Combination = dict[Word, Term]
"""The coefficient of each word."""


def combination(term: Term, simplify: Callable[[Term], Term]) -> Combination:
    """`simplify` is given the numbers and the letters in the array."""
    op, args = term.op, term.args

    def of(arg: Term) -> Combination:
        return {(): simplify(arg)} if arg.sort.is_scalar else combination(arg, simplify)

    if op == "add":
        return _collected(item for arg in args for item in of(arg).items())
    if op == "sub":
        return of(args[0] + -args[1])
    if op == "neg":
        return {word: negate(weight) for word, weight in of(args[0]).items()}
    if op == "mul":
        return reduce(_product, map(of, args))
    if op == "div":
        return _product(of(args[0]), {(): inverse(simplify(args[1]))})
    if op == "transpose":
        return _collected((_transposed(word), weight) for word, weight in of(args[0]).items())
    if op in ("zero", "identity"):
        return {(): ONE} if op == "identity" else {}
    letter = simplify(term)
    return _product({(): ONE}, {(letter,): ONE}) if letter is term else of(letter)


def is_compound(array: Term) -> bool:
    """Whether it is anything but a letter."""
    return array.op in ("add", "sub", "neg", "mul", "div", "transpose", "zero", "identity")


def as_array(parts: Combination, sort: Sort) -> Term:
    summands = []
    for word in sorted(parts, key=_order):
        letters = word or (array_constant("identity", sort),)
        factors = letters if parts[word] is ONE else (parts[word], *letters)
        summands.append(node("mul", *factors) if len(factors) > 1 else factors[0])
    if not summands:
        return array_constant("zero", sort)
    return node("add", *summands) if len(summands) > 1 else summands[0]


def trace(parts: Combination, dimension: str) -> Term:
    return add(*[mul(weight, _trace(word, dimension)) for word, weight in parts.items()])


def _collected(items: Iterable[tuple[Word, Term]]) -> Combination:
    parts: Combination = {}
    for word, weight in items:
        parts[word] = add(parts.get(word, ZERO), weight)
    return {word: weight for word, weight in parts.items() if weight is not ZERO}


def _product(left: Combination, right: Combination) -> Combination:
    if len(left) * len(right) > MOST_WORDS:
        raise Refused("the normal form is too large")
    items = []
    for first, a in left.items():
        for second, b in right.items():
            word, numbers = _reduced(first + second)
            items.append((word, mul(a, b, *numbers)))
    return _collected(items)


def _reduced(word: Word) -> tuple[Word, list[Term]]:
    """With inverses cancelled, and with the numbers in it taken out."""
    kept: list[Term] = []
    numbers = []
    for letter in word:
        if kept and _cancel(kept[-1], letter):
            kept.pop()
            continue
        kept.append(letter)
        starts = [at for at, each in enumerate(kept) if each.sort.rows == UNIT_DIMENSION]
        if starts and letter.sort.is_vector:
            stretch, kept[starts[-1] :] = tuple(kept[starts[-1] :]), []
            numbers.append(_least_trace([stretch]))
    return tuple(kept), numbers


def _cancel(first: Term, second: Term) -> bool:
    if first.op == second.op == "transpose":
        return _cancel(first.args[0], second.args[0])
    pairs = ((first, second), (second, first))
    return any(one.op == "inverse" and one.args[0] is other for one, other in pairs)


def _transposed(word: Word) -> Word:
    return tuple(
        letter.args[0] if letter.op == "transpose" else node("transpose", letter)
        for letter in reversed(word)
    )


def _trace(word: Word, dimension: str) -> Term:
    """A trace does not change if the word is turned round its circle, or transposed."""
    while len(word) > 1 and _cancel(word[-1], word[0]):
        word = word[1:-1]
    if not word:
        size = node("trace", array_constant("identity", matrix(dimension, dimension)))
        return number(int(dimension)) if dimension.isdigit() else size
    turns = [word[at:] + word[:at] for at in range(len(word))]
    for turn in turns:
        if turn[0].sort.rows == UNIT_DIMENSION:
            return mul(*_reduced(turn)[1])
    return _least_trace(turns)


def _least_trace(words: list[Word]) -> Term:
    word = min([*words, *map(_transposed, words)], key=_order)
    return node("trace", node("mul", *word) if len(word) > 1 else word[0])


def _order(word: Word) -> tuple[int, list[int]]:
    return sum(letter.size for letter in word), [letter.order for letter in word]

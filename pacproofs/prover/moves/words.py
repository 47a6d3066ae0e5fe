"""Traces as circular words of arrays, and as inner products with a stretch of their letters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pacproofs.kernel.arrays import Word
from pacproofs.kernel.terms import Term, array_constant, node, subterms


def traces(terms: Iterable[Term]) -> list[Term]:
    """Those that have values wherever the simplified terms do, other than dimensions."""
    return [t for t in subterms(*terms) if t.op == "trace" and t.args[0].op != "identity"]


def letters(array: Term) -> Word:
    return array.args if array.op == "mul" else (array,)


def product(word: Word) -> Term:
    return node("mul", *word) if len(word) > 1 else word[0]


def transposed(word: Word) -> Word:
    return tuple(
        each.args[0] if each.op == "transpose" else node("transpose", each) for each in word[::-1]
    )


def readings(trace: Term) -> Iterator[Word]:
    """The words with this trace: from each letter on, and in either direction."""
    word = letters(trace.args[0])
    for each in (word, transposed(word)):
        for start in range(len(each)):
            yield each[start:] + each[:start]


def cofactors(trace: Term, stretch: Word) -> list[Term]:
    """For each place where the stretch stands, the F such that the trace is <F, stretch>."""
    rests = [word[len(stretch) :] for word in readings(trace) if word[: len(stretch)] == stretch]
    return [
        product(transposed(rest)) if rest else array_constant("identity", product(stretch).sort)
        for rest in rests
    ]


def columns(found: Iterable[Term]) -> list[Term]:
    """The vectors that the traces build up, such as z, B z and A B z. The longest come first."""
    words = [word for trace in found for word in readings(trace) if word[-1].sort.is_vector]
    ends = [word[start:] for word in words for start in range(1, len(word))]
    return list(dict.fromkeys(map(product, sorted(ends, key=len, reverse=True))))

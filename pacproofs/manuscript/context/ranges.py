"""The ranges that letters have by custom. They are offered where the text gives none."""

from __future__ import annotations

import re
from typing import Literal

from pacproofs.kernel.propositions import TRUE, conjunction, for_all
from pacproofs.kernel.sorts import REAL
from pacproofs.kernel.terms import ONE, ZERO, Term, call, node, subterms, variable
from pacproofs.notation.concepts import OUTCOME


def _letters(names: str) -> frozenset[str]:
    return frozenset(names.split())


_COUNTS = _letters("n m d k N T K")
_POSITIVE = _letters(
    "epsilon varepsilon eta sigma lambda tau alpha beta gamma kappa rho t c B C G L R"
)
_SIZES = _COUNTS | _POSITIVE | _letters("mu nu delta Delta pi a b h p q r s A D H M S V W Z")
"""These are positive by custom where they stand under a root or a logarithm, or divide."""
_SHARES = _letters("gamma rho beta alpha epsilon varepsilon lambda tau p q")
"""These are below 1 by custom where 1 less the letter stands so."""
_POSITIVE_SEQUENCES = _letters("eta alpha gamma sigma epsilon varepsilon")
_DENSITIES = _letters("p q P Q pi rho mu nu")
_DECORATION = re.compile(r"(_(prime|star|hat|bar|tilde|bold|min|max|at|of|\d*))+$")

_PLAIN_DECORATION = re.compile(r"_(prime|\d*)$")

Need = Literal["", "positive", "share", "count"]


def signs_needed(claim: Term) -> dict[str, Need]:
    """For the letters that stand where a sign is needed."""
    parts = list(subterms(claim, under_binders=True))
    inner = [part.args[1] for part in parts if part.op == "div"]
    inner += [part.args[0] for part in parts if part.op in ("sqrt", "log", "lg")]
    inner += [part.args[0] for part in parts if part.op == "pow" and part.args[1].op != "number"]
    needs: dict[str, Need] = {}
    while inner:
        part = inner.pop()
        if part.op == "sub" and part.args[0] is ONE and part.args[1].op == "variable":
            needs[part.args[1].name] = "share"
        elif part.op in ("variable", "call"):
            needs.setdefault(part.name, "positive")
        elif part.op in ("mul", "div", "add", "sqrt", "Sum", "SumOver"):
            inner += part.args if part.op.islower() else part.args[:1]
    ends = [part.args[3] for part in parts if part.op in ("Sum", "Product")]
    needs.update(
        {end.name: "count" for end in ends if end.op == "variable" and end.name in claim.free}
    )
    return needs


def usual_range(symbol: Term, need: Need, *, is_integer: bool) -> Term | None:
    """Of a variable, or of the sequence or the density that a term is a value of."""
    plain = _PLAIN_DECORATION.sub("", symbol.name)
    letter = _DECORATION.sub("", symbol.name) if need else plain
    if symbol.sort != REAL:
        return None
    if symbol.op == "call":
        return _of_values(symbol, letter, need)
    if letter == "delta" or (need == "share" and letter in _SHARES):
        return conjunction([node("lt", ZERO, symbol), node("lt", symbol, ONE)])
    if letter == plain and (letter in _COUNTS or (is_integer and letter in _POSITIVE | {"M"})):
        return node("ge", symbol, ONE)
    if need == "count":
        return node("ge", symbol, ONE)
    return node("gt", symbol, ZERO) if letter in (_SIZES if need else _POSITIVE) else None


def _of_values(value: Term, letter: str, need: Need) -> Term | None:
    points = [variable("ijk"[at], arg.sort.widest) for at, arg in enumerate(value.args[:3])]
    if len(points) < len(value.args) or OUTCOME in value.args:
        return None
    general = call(value.name, *points)
    is_sequence = value.name.endswith("_") and all(point.sort == REAL for point in points)
    if is_sequence and letter in _POSITIVE_SEQUENCES and len(points) == 1:
        return for_all(points, TRUE, node("gt", general, ZERO))
    if need and letter in (_SIZES if is_sequence else _DENSITIES):
        return for_all(points, TRUE, node("ge", general, ZERO))
    return None


def is_count(symbol: Term) -> bool:
    """Whether its letter suggests an integer."""
    is_real = symbol.op == "variable" and symbol.sort == REAL
    return is_real and _PLAIN_DECORATION.sub("", symbol.name) in _COUNTS | {"i", "j"}

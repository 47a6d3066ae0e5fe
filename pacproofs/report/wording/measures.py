"""Words for the rules about means, sums, suprema and arrays.

A certificate holds no names, so a classical inequality is known by the form of its rule.
"""

from __future__ import annotations

from pacproofs.kernel.algebra import coefficient, exponent, factors, summands
from pacproofs.kernel.arrays import is_compound
from pacproofs.kernel.binders import body_at
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.rules.measures import Multiples
from pacproofs.kernel.signs import NEGATIVE, NULL, POSITIVE, Signs
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import TWO, Term, node, replace_everywhere, subterms, variable
from pacproofs.report.phrases import Phrase
from pacproofs.report.statements import familiar, shown, statement
from pacproofs.report.wording.told import Told, is_routine, stated

_INNER_PRODUCTS = ("trace", "Mean", "Sum", "SumOver")
_NOUNS = {"Mean": "mean", "Sum": "sum", "SumOver": "sum", "Sup": "supremum"}


def termwise(proof: Proof, multiples: Multiples, level: Term, index: str, signs: Signs) -> Told:
    *_, pointwise, rest = proof.premises
    if signs == NULL:
        words: Phrase = [f"by linearity of the {_NOUNS[multiples[0][1].op]}"]
        return Told(words, then=rest if rest.rule else None)
    words = _jensen(proof, multiples, level, signs) or [_comparison(multiples, level)]
    parts = [] if is_routine(pointwise) else stated([pointwise], "the comparison holds")
    return Told(words, parts, rest if rest.rule else None)


def _is_tangent(multiples: Multiples, level: Term) -> bool:
    """Whether the coefficients depend on the very means or sums that are compared."""
    parts = set(subterms(level, *[factor for factor, _ in multiples]))
    return any(binder in parts for _, binder in multiples)


def _jensen(proof: Proof, multiples: Multiples, level: Term, signs: Signs) -> Phrase:
    """The mean of f(X) is compared with that of X, by the tangent to f there."""
    if len(multiples) != 2 or multiples[0][1].op != "Mean" or not _is_tangent(multiples, level):
        return []
    (_, inner), (factor, outer) = sorted(multiples, key=lambda pair: pair[1].size)
    if not inner.sort.is_scalar or not outer.sort.is_scalar:
        return []
    outcome, t = variable("?outcome", inner.args[1].sort), variable("t")
    function = replace_everywhere(body_at(outer, outcome), {body_at(inner, outcome): t})
    side = proof.goal.context.sign(proof.goal.context.simplify(factor))
    if outcome.name in function.free or t.name in outer.free or side not in (POSITIVE, NEGATIVE):
        return []
    shape = "convex" if side & signs else "concave"
    return [f"by Jensen's inequality, for the {shape} ", *shown(function, "function")]


def _is_event(body: Term) -> bool:
    """Whether it is built from propositions and numbers alone, as an indicator is."""
    if body.op in ("Sum", "SumOver", "Product"):
        return _is_event(body.args[0])
    if body.op in ("add", "mul"):
        return all(arg.op == "number" or _is_event(arg) for arg in body.args)
    return body.sort == PROPOSITION


def _comparison(multiples: Multiples, level: Term) -> str:
    binders = [binder for _, binder in multiples]
    others = [binder.args[0] for binder in binders if not _is_event(binder.args[0])]
    if binders[0].op == "Mean" and len(others) < len(binders):
        return _about_events([binder.args[0] for binder in binders], others)
    if _is_tangent(multiples, level):
        powers = [body for body in others if body.op == "pow" and body.args[1] is not TWO]
        if len(binders) == 3 and len(powers) == 2:
            return "by Hölder's inequality"
        return f"by the tangent plane at the {_NOUNS[binders[0].op]}s"
    return "compare outcome by outcome" if binders[0].op == "Mean" else "compare term by term"


def _about_events(bodies: list[Term], others: list[Term]) -> str:
    if not others:
        is_count = any(part.op in ("Sum", "SumOver") for body in bodies for part in summands(body))
        return "by the union bound" if len(bodies) > 2 or is_count else "compare the events"
    if len(bodies) - len(others) > 1:
        return "compare outcome by outcome"
    if all(body.op in ("exp", "Product") for body in others):
        return "by Chernoff's method"
    is_square = len(others) == 1 and exponent(others[0])[1] == 2
    return "by Chebyshev's inequality" if is_square else "by Markov's inequality"


def dominated(proof: Proof, majorants: Multiples, level: Term, index: str) -> Told:
    return Told(["it is dominated by what converges" if majorants else "its terms are bounded"])


def member(proof: Proof, binder: Term, at: Term, index: str) -> Told:
    words: Phrase = [f"the {_NOUNS[binder.op]} is at least its term at ", familiar(at)]
    return Told(words, then=proof.premises[-1])


def least(proof: Proof, supremum: Term, bound: Term, index: str) -> Told:
    *_, pointwise, rest = proof.premises
    words: Phrase = ["each term of the supremum is at most ", *shown(bound, "the bound")]
    parts = [] if is_routine(pointwise) else stated([pointwise], "the comparison holds")
    return Told(words, parts, rest if rest.rule else None)


def swap(proof: Proof, outer: Term) -> Told:
    other = "mean" if outer.args[0].op == "Mean" else "inner sum"
    return Told([f"swap the sum with the {other}"], then=proof.premises[-1])


def square(proof: Proof, array: Term) -> Told:
    if not is_compound(array):
        return Told([], then=proof.premises[-1])
    length = shown(node("norm", array) ** 2, "a square")
    return Told(["expand ", *length, ", which is not negative"], then=proof.premises[-1])


def _is_discriminant(term: Term) -> bool:
    """Whether it is a*c - b^2, for inner products, means or sums a, b and c."""
    parts = sorted(map(coefficient, summands(term)), key=lambda part: part[0])
    if len(parts) != 2 or not parts[0][0] < 0 < parts[1][0]:
        return False
    base, degree = exponent(parts[0][1])
    has_inner_product = any(each.op in _INNER_PRODUCTS for each in factors(parts[1][1]))
    return degree == 2 and base.op in _INNER_PRODUCTS and has_inner_product


def _is_triangle(term: Term) -> bool:
    """Whether it is two lengths less a third."""
    parts = sorted(map(coefficient, summands(term)), key=lambda part: part[0])
    are_roots = all(2 * exponent(length)[1] == 1 for _, length in parts)
    return are_roots and [weight for weight, _ in parts] == [-1, 1, 1]


def cauchy_schwarz(proof: Proof) -> Told | None:
    """The squares that are expanded on the way to that inequality are not told."""
    words = "by the Cauchy-Schwarz inequality"
    if proof.rule == "instance" and _is_triangle(proof.premises[0].goal.term):
        return Told(["by the triangle inequality"])
    if proof.rule in ("have", "square") and _is_discriminant(proof.goal.term):
        return Told([words]) if _expands_a_square(proof) else None
    while proof.rule in ("have", "square"):
        if proof.rule == "have" and _is_discriminant(proof.premises[-2].goal.term):
            *_, fact, rest = proof.premises
            said = statement(fact.goal.term, fact.goal.signs, "a bound holds")
            return Told([f"{words}, ", *said], then=rest) if _expands_a_square(fact) else None
        if proof.rule == "have" and not _expands_a_square(proof):
            return None
        proof = proof.premises[-1]
    return None


def _expands_a_square(proof: Proof) -> bool:
    """Whether it begins with a square that is not negative, outright or term by term."""
    while proof.rule in ("have", "forget"):
        proof = proof.premises[-2 if proof.rule == "have" else -1]
    return proof.rule in ("square", "termwise")


def axiom(proof: Proof, name: str, terms: tuple[Term, ...]) -> Told:
    return Told([f"by the axiom “{name.replace('_', ' ')}”"], then=proof.premises[-1])

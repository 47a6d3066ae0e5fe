"""Words for the rules about segments, boxes, series and integrals."""

from __future__ import annotations

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.rules.boxes import Move
from pacproofs.kernel.signs import NULL, Fact, Signs, within
from pacproofs.kernel.terms import ZERO, Term, node, variable
from pacproofs.report.phrases import Phrase, counted
from pacproofs.report.statements import familiar, shown
from pacproofs.report.wording.told import (
    Subproof,
    Told,
    enough,
    goal_of,
    is_routine,
    stated,
)


def monotone(
    proof: Proof,
    name: str,
    anchor: Term,
    side: int,
    beyond: tuple[Fact, ...],
    signs: tuple[Signs, Signs, Signs],
    by_limit: bool,
) -> Told:
    x, start, slope = variable(name), proof.premises[-1], _slope(proof, name, signs[1])
    end = familiar(anchor)
    there: Phrase = ["as ", x, " → ", end] if by_limit else ["at ", Relation(x, "==", end)]
    state = "true " if within(signs[2], proof.goal.signs) else "true or equal "
    words: Phrase = ["equal " if start.goal.term is ZERO else state, *there, "; the difference "]
    if signs[1] == NULL:
        words.append("is constant")
    else:
        words += ["grows as ", x, " rises" if side == 1 else " falls"]
        words += [" to ", familiar(beyond[0].term)] if len(beyond) == 1 else []
    parts = [] if is_routine(start) else [Subproof([*there, ", ", *goal_of(start)], start)]
    if is_routine(slope):
        return Told([*words, ", by the sign of its derivative"], parts)
    lead = ["for the derivative, ", *goal_of(slope)]
    return Told(words, [*parts, Subproof(lead, slope)])


def _slope(proof: Proof, name: str, signs: Signs) -> Proof:
    """The last premise on the way: those after it are about the anchor, and lack the variable."""
    on_the_way = [p for p in proof.premises[:-1] if p.goal.signs == signs]
    return ([p for p in on_the_way if name in p.goal.variables] or on_the_way)[-1]


def induct(proof: Proof, name: str, anchor: Term, side: int, _: object, stride: int) -> Told:
    base, step = proof.premises[-2:]
    n = variable(name)
    words: Phrase = [f"by {'downward ' * (side < 0)}induction on ", n, " from ", familiar(anchor)]
    following = n + stride if side > 0 else n - stride
    parts = [Subproof(["the base case"], base)] if base.rule else []
    return Told(words, [*parts, Subproof(["from ", n, " to ", following], step)])


def enclose(proof: Proof, moves: tuple[Move, ...], _: int) -> Told:
    if not proof.goal.term.free:
        return Told(["by evaluation"])
    pieces = 1 + sum(move.kind == "split" for move in moves)
    noun = "interval" if len(proof.goal.term.free) == 1 else "piece"
    return Told([f"by enclosure on {counted(pieces, noun)}" if pieces > 1 else "by enclosure"])


def quadrature(proof: Proof, integral: Term, cuts: tuple[Term, ...], *_: Term) -> Told:
    pieces = counted(len(cuts) + 1, "interval")
    words = ["enclose ", *shown(integral, "the integral"), f" by quadrature on {pieces}"]
    return Told(words, then=proof.premises[0])


def cut(proof: Proof, binder: Term, at: Term) -> Told:
    return Told([f"cut the {binder.op.lower()} at ", familiar(at)], then=proof.premises[-1])


def telescope(
    proof: Proof,
    multiples: tuple[tuple[Term, Term], ...],
    index: str,
    primitive: Term,
    signs: Signs,
    _: object,
) -> Told:
    series, function = multiples[0][1].op == "Sum", shown(primitive, "a longer function")
    if primitive is ZERO:
        words: Phrase = ["compare term by term" if series else "compare the integrands"]
    elif signs == NULL:
        words = ["the sum telescopes, by " if series else "integrate, with primitive ", *function]
    elif series:
        words = ["compare the terms with the increments of ", *function]
    else:
        words = ["compare the integrand with the derivative of ", *function]
    comparison = [premise for premise in proof.premises if index in premise.goal.variables][-1]
    rest = proof.premises[-1]
    worth_telling = comparison.rule and signs != NULL
    parts = stated([comparison], "the comparison holds") if worth_telling else []
    return Told(words, parts, None if rest is comparison or not rest.rule else rest)


def definition(proof: Proof, function: str, argument: Term) -> Told:
    form = "series" if function == "exp" else "integral"
    words: Phrase = ["write ", familiar(node(function, argument)), f" as its defining {form}"]
    return Told(words, then=proof.premises[-1])


def logarithms(proof: Proof, _: Term) -> Told:
    if proof.goal.term.op == "finite":
        return Told(["the sum of the logarithms of its factors converges"])
    return enough(["write the product as exp of a sum of logarithms"], proof.premises[-1])


def converges(proof: Proof, *arguments: tuple[object, ...]) -> Told:
    if any(arguments[-1]):
        return Told(["by comparison with a majorant that has finite limits"])
    return Told(["the integrand is continuous on a closed range"])

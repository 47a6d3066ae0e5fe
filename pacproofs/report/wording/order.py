"""Words for the rules about signs and order."""

from __future__ import annotations

from collections.abc import Sequence

from pacproofs.kernel.algebra import affine
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.signs import Signs
from pacproofs.kernel.terms import MINUS_ONE, TWO, ZERO, Term
from pacproofs.report.phrases import Phrase
from pacproofs.report.statements import familiar, shown, statement
from pacproofs.report.wording.told import (
    Told,
    enough,
    is_routine,
    silent,
    stated,
)


def normalise(proof: Proof, form: str) -> Told:
    if proof.premises[0].goal.term is ZERO:
        return Told(["by algebra, the two sides are equal"])
    return silent(proof)


def _signs_of(pieces: Sequence[Proof], words: str, otherwise: str) -> Told:
    hard = [piece for piece in pieces if not is_routine(piece)]
    return enough([], hard[0]) if len(hard) == 1 else Told([words], stated(hard, otherwise))


def parts(proof: Proof, *_: object) -> Told:
    part, rest = proof.premises[-2:]
    shape = affine(part.goal.term)[1]
    known = [fact for fact in proof.goal.context.facts if affine(fact.term)[1] is shape]
    if known and not part.rule and shape.op != "variable":
        return enough(["use ", *statement(*known[0], "a hypothesis")], rest)
    return _signs_of((part, rest), "by adding two bounds", "one part")


def product(proof: Proof, _: object) -> Told:
    return _signs_of(proof.premises, "by the signs of the factors", "one factor")


def scale(proof: Proof, factor: Term, _: Signs) -> Told:
    if factor.op == "number":
        return silent(proof)
    if factor.op == "pow" and factor.args[1] is MINUS_ONE:
        return enough(["divide by ", *shown(factor.args[0], "a factor")], proof.premises[-1])
    return enough(["multiply by ", *shown(factor, "a factor of known sign")], proof.premises[-1])


def compare(proof: Proof, _: Term, function: str, degree: Term) -> Told:
    words: Phrase = ["exponentiate" if function == "exp" else "take logarithms"]
    if function == "pow":
        words = ["square both sides"] if degree is TWO else ["raise to the power ", degree]
    return enough(words, proof.premises[-1])


def wave(proof: Proof, *_: object) -> Told:
    function = "sine" if proof.goal.term.op == "sin" else "cosine"
    return Told([f"the angle stays between two zeros of the {function}"])


def stirling(proof: Proof, psi: Term, _: int) -> Told:
    return Told(["bound ", familiar(psi), " by Stirling's series"], then=proof.premises[0])

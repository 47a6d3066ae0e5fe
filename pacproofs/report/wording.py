"""Words for each rule of the kernel.

A wording takes a proof and the arguments of its rule. It names only the premises that carry the
argument: that a term has a value, that a range is not reversed and the like are left out.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from pacproofs.kernel.algebra import affine
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.contexts import FALSE, context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof, standard_precision
from pacproofs.kernel.rules.boxes import Move
from pacproofs.kernel.signs import ANY_SIGN, NULL, Fact, Signs, within
from pacproofs.kernel.terms import MINUS_ONE, TWO, ZERO, Term, node, variable
from pacproofs.kernel.theorems import truth
from pacproofs.lemmas import LEMMAS
from pacproofs.report.phrases import Phrase, counted, listed
from pacproofs.report.statements import familiar, relation, shown, statement

MOST_CASES = 4
"""Past this many, cases are counted and only the longest is told."""

SHORT_PROOF = 3
"""An auxiliary fact that takes no more steps than this is stated without its proof."""


class Part(NamedTuple):
    """A premise that is argued on a line of its own, which begins with `lead`."""

    lead: Phrase
    proof: Proof


class Told(NamedTuple):
    """What one rule contributes. With no words and no parts it is mere bookkeeping."""

    words: Phrase
    parts: Sequence[Part] = ()
    then: Proof | None = None
    """The premise with which the argument goes on."""
    restates: bool = False
    """Whether that premise looks so different that the reader has to be shown it."""


def tell(proof: Proof) -> Told:
    if proof.rule:
        return WORDINGS[proof.rule](proof, *proof.arguments)
    if FALSE in proof.goal.context.facts or not proof.goal.signs:
        return Told(["the hypotheses rule this out"])
    if proof.goal.term is ZERO:
        return Told(["the two sides simplify to the same"])
    if not proof.goal.term.free:
        return Told(["by evaluation"])
    return Told(["by the hypotheses" if proof.goal.signs == NULL else "by direct bounds"])


def length(proof: Proof) -> int:
    """The number of different rule applications in a proof."""
    seen, waiting = set(), [proof]
    while waiting:
        if (current := waiting.pop()).rule and current not in seen:
            seen.add(current)
            waiting += current.premises
    return len(seen)


def is_routine(proof: Proof) -> bool:
    """Evident, or an identity that the normal form shows."""
    while proof.rule in ("normalise", "forget", "refresh"):
        proof = proof.premises[0]
    return not proof.rule


def _goal(proof: Proof, otherwise: str = "a longer inequality") -> Phrase:
    return statement(proof.goal.term, proof.goal.signs, otherwise)


def _stated(proofs: Sequence[Proof], otherwise: str) -> list[Part]:
    return [Part(_goal(proof, otherwise), proof) for proof in proofs]


def _enough(words: Phrase, rest: Proof) -> Told:
    return Told(words, then=rest, restates=True)


def _silent(proof: Proof, *_: object) -> Told:
    return Told([], then=proof.premises[-1])


def _leaves(proof: Proof, given: tuple[Fact, ...] = ()) -> list[tuple[tuple[Fact, ...], Proof]]:
    """The possible cases of a split and of the splits within it, each with its conditions."""
    inner = proof
    while WORDINGS.get(inner.rule) is _silent:
        inner = inner.premises[-1]
    if inner.rule != "cases":
        return [] if FALSE in inner.goal.context.facts else [(given, proof)]
    term, options = inner.goal.context.simplify(inner.arguments[0]), inner.arguments[1]
    branches = zip(options, inner.premises[-len(options) :], strict=True)
    return [leaf for signs, case in branches for leaf in _leaves(case, (*given, Fact(term, signs)))]


def _conditions(facts: tuple[Fact, ...]) -> Phrase:
    """Of several numerical bounds on one side of a term, only the last says anything."""
    kept: dict[tuple[Term, object], Relation] = {}
    for left, op, right in (relation(*fact) for fact in facts if fact.signs != ANY_SIGN):
        if op == "==":
            kept = {key: bound for key, bound in kept.items() if key[0] is not left}
        kept[left, (op[0], right if right.free or op == "!=" else None)] = Relation(left, op, right)
    return ["for ", *listed(kept.values(), " and ")] if kept else []


def _cases(proof: Proof, term: Term, _: object) -> Told:
    leaves = _leaves(proof)
    if len(leaves) < 2:
        return Told([], then=leaves[0][1] if leaves else proof.premises[-1])
    if len(leaves) <= MOST_CASES:
        return Told([], [Part(_conditions(given), case) for given, case in leaves])
    given, longest = max(leaves, key=lambda leaf: length(leaf[1]))
    names = listed(map(variable, sorted(term.free)))
    words: Phrase = [f"split into {len(leaves)} cases" + " by " * bool(names), *names]
    return Told(words, [Part(_conditions(given), longest)] if longest.rule else [])


@cache
def _library() -> dict[Goal, str]:
    with standard_precision():
        return {
            goal: f"the standard lemma “{lemma.title}”"
            for lemma in LEMMAS.values()
            for goal in truth(lemma.claim)[-len(lemma.claim.links) :]
        }


def _lemma(proof: Proof) -> str:
    """The name of the standard fact that a proof is a case of, if any. Its proof is not retold."""
    if proof.rule != "instance":
        return ""
    facts, integers, general, _ = proof.arguments
    return _library().get(Goal(context(facts, frozenset(integers)), *general), "")


def _have(proof: Proof, term: Term, signs: Signs) -> Told:
    *_, fact, rest = proof.premises
    if is_routine(fact):
        return Told([], then=rest)
    if title := _lemma(fact):
        return Told([f"by {title}, ", *statement(term, signs, "a bound holds")], then=rest)
    if length(fact) <= SHORT_PROOF:
        return Told(["note that ", *statement(term, signs, "a simple bound holds")], then=rest)
    return Told([], [Part(["first, ", *statement(term, signs, "an auxiliary bound")], fact)], rest)


def _name(proof: Proof, term: Term, new: str) -> Told:
    rest = proof.premises[-1]
    if rest.rule == "eliminate" and rest.arguments[0] == new:
        return _enough([], rest.premises[-1])
    return _enough(["write ", variable(new), " for ", *shown(term, "a subterm")], rest)


def _eliminate(proof: Proof, name: str, value: Term) -> Told:
    words: Phrase = ["put ", Relation(variable(name), "==", familiar(value))]
    return _enough(words, proof.premises[-1])


def _instance(
    proof: Proof,
    facts: tuple[Fact, ...],
    integers: tuple[str, ...],
    general: Fact,
    values: tuple[tuple[str, Term], ...],
) -> Told:
    moved = [(variable(name), value) for name, value in values if value is not variable(name)]
    at = listed(Relation(name, "==", familiar(value)) for name, value in moved)
    if title := _lemma(proof):
        return Told([f"by {title}" + ", at " * bool(at), *at])
    words = ["a case of ", *statement(*general, "a general bound"), ", at " * bool(at), *at]
    return Told(words, [Part(["which holds"], proof.premises[0])])


def _normalise(proof: Proof, form: str) -> Told:
    if proof.premises[0].goal.term is ZERO:
        return Told(["by algebra, the two sides are equal"])
    return _silent(proof)


def _signs_of(pieces: Sequence[Proof], words: str, otherwise: str) -> Told:
    hard = [piece for piece in pieces if not is_routine(piece)]
    return _enough([], hard[0]) if len(hard) == 1 else Told([words], _stated(hard, otherwise))


def _parts(proof: Proof, *_: object) -> Told:
    part, rest = proof.premises[-2:]
    shape = affine(part.goal.term)[1]
    known = [fact for fact in proof.goal.context.facts if affine(fact.term)[1] is shape]
    if known and not part.rule and shape.op != "variable":
        return _enough(["use ", *statement(*known[0], "a hypothesis")], rest)
    return _signs_of((part, rest), "by adding two bounds", "one part")


def _product(proof: Proof, _: object) -> Told:
    return _signs_of(proof.premises, "by the signs of the factors", "one factor")


def _scale(proof: Proof, factor: Term, _: Signs) -> Told:
    if factor.op == "number":
        return _silent(proof)
    if factor.op == "pow" and factor.args[1] is MINUS_ONE:
        return _enough(["divide by ", *shown(factor.args[0], "a factor")], proof.premises[-1])
    return _enough(["multiply by ", *shown(factor, "a factor of known sign")], proof.premises[-1])


def _compare(proof: Proof, _: Term, function: str, degree: Term) -> Told:
    words: Phrase = ["exponentiate" if function == "exp" else "take logarithms"]
    if function == "pow":
        words = ["square both sides"] if degree is TWO else ["raise to the power ", degree]
    return _enough(words, proof.premises[-1])


def _wave(proof: Proof, *_: object) -> Told:
    function = "sine" if proof.goal.term.op == "sin" else "cosine"
    return Told([f"the angle stays between two zeros of the {function}"])


def _stirling(proof: Proof, psi: Term, _: int) -> Told:
    return Told(["bound ", familiar(psi), " by Stirling's series"], then=proof.premises[0])


def _monotone(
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
    parts = [] if is_routine(start) else [Part([*there, ", ", *_goal(start)], start)]
    if is_routine(slope):
        return Told([*words, ", by the sign of its derivative"], parts)
    lead = ["for the derivative, ", *_goal(slope)]
    return Told(words, [*parts, Part(lead, slope)])


def _slope(proof: Proof, name: str, signs: Signs) -> Proof:
    """The last premise on the way: those after it are about the anchor, and lack the variable."""
    on_the_way = [p for p in proof.premises[:-1] if p.goal.signs == signs]
    return ([p for p in on_the_way if name in p.goal.variables] or on_the_way)[-1]


def _induct(proof: Proof, name: str, anchor: Term, side: int, _: object, stride: int) -> Told:
    base, step = proof.premises[-2:]
    n = variable(name)
    words: Phrase = [f"by {'downward ' * (side < 0)}induction on ", n, " from ", familiar(anchor)]
    following = n + stride if side > 0 else n - stride
    parts = [Part(["the base case"], base)] if base.rule else []
    return Told(words, [*parts, Part(["from ", n, " to ", following], step)])


def _enclose(proof: Proof, moves: tuple[Move, ...], _: int) -> Told:
    if not proof.goal.term.free:
        return Told(["by evaluation"])
    pieces = 1 + sum(move.kind == "split" for move in moves)
    noun = "interval" if len(proof.goal.term.free) == 1 else "piece"
    return Told([f"by enclosure on {counted(pieces, noun)}" if pieces > 1 else "by enclosure"])


def _quadrature(proof: Proof, integral: Term, cuts: tuple[Term, ...], *_: Term) -> Told:
    pieces = counted(len(cuts) + 1, "interval")
    words = ["enclose ", *shown(integral, "the integral"), f" by quadrature on {pieces}"]
    return Told(words, then=proof.premises[0])


def _cut(proof: Proof, binder: Term, at: Term) -> Told:
    return Told([f"cut the {binder.op.lower()} at ", familiar(at)], then=proof.premises[-1])


def _telescope(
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
    parts = _stated([comparison], "the comparison holds") if worth_telling else []
    return Told(words, parts, None if rest is comparison or not rest.rule else rest)


def _definition(proof: Proof, function: str, argument: Term) -> Told:
    form = "series" if function == "exp" else "integral"
    words: Phrase = ["write ", familiar(node(function, argument)), f" as its defining {form}"]
    return Told(words, then=proof.premises[-1])


def _logarithms(proof: Proof, _: Term) -> Told:
    if proof.goal.term.op == "finite":
        return Told(["the sum of the logarithms of its factors converges"])
    return _enough(["write the product as exp of a sum of logarithms"], proof.premises[-1])


def _converges(proof: Proof, *arguments: tuple[object, ...]) -> Told:
    if any(arguments[-1]):
        return Told(["by comparison with a majorant that has finite limits"])
    return Told(["the integrand is continuous on a closed range"])


WORDINGS: dict[str, Callable[..., Told]] = {
    "cases": _cases,
    "have": _have,
    "forget": _silent,
    "refresh": _silent,
    "name": _name,
    "eliminate": _eliminate,
    "instance": _instance,
    "normalise": _normalise,
    "parts": _parts,
    "product": _product,
    "scale": _scale,
    "compare": _compare,
    "wave": _wave,
    "stirling": _stirling,
    "monotone": _monotone,
    "induct": _induct,
    "enclose": _enclose,
    "quadrature": _quadrature,
    "cut": _cut,
    "telescope": _telescope,
    "converges": _converges,
    "definition": _definition,
    "logarithms": _logarithms,
}

"""Steps with O, Omega and Theta: their words, their range, and evidence against an assumed one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from pacproofs.audit.assumptions import Impossibility
from pacproofs.audit.posing import BRIEF_EFFORT, posed
from pacproofs.audit.results import Case
from pacproofs.documents.model import Asymptotic
from pacproofs.documents.occurrences import negation, wholeness
from pacproofs.kernel.certificates import replay
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.models import FALSEHOOD
from pacproofs.kernel.propositions import as_proposition, as_relation, conjuncts, free_variables
from pacproofs.kernel.terms import INFINITY, ZERO, Term, fresh, node, number, variable
from pacproofs.notation.inspection import with_values
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Outcome, Verdict
from pacproofs.prover.deduction.premise_selection import all_steps
from pacproofs.refute.search import Search
from pacproofs.settle import prove, settle

FAR = number(10**100)
"""A range that ends before this, or before its inverse, does not reach a limit."""
MOST_PATHS = 12
"""How many ways to the limit are tried against an assumed step."""


def printed(claim: Claim, growth: Asymptotic) -> str:
    left, _, right = claim.links[0]
    sign = {"O": "O", "Omega": "Ω", "Theta": "Θ"}[growth.kind]
    limits = ", ".join(f"{pretty(variable(name))} → {pretty(end)}" for name, end in growth.regime)
    return f"{pretty(left)} = {sign}({pretty(right)}) as {limits}"


def not_found(growth: Asymptotic) -> str:
    message = "no constant and thresholds were found for it"
    if any(end is ZERO for _, end in growth.regime):
        message += "; a variable tends to 0 from both sides, unless a hypothesis gives its sign"
    return message


def _constants(proof: Outcome) -> list[Term]:
    """The constant and the threshold, if the proof takes one number for each."""
    steps = all_steps(replay(proof.certificate or {}).proofs)
    taken = [step.arguments for step in steps if step.rule == "specialise"]
    # "There is one" is proved by refuting "there is none" at a value, and the outer is the longer.
    denials = [each for each in taken if each[0].args[0] is FALSEHOOD]
    values = [at[0] for _, at in sorted(denials, key=lambda each: -each[0].size)]
    return values if len(values) == 2 and not any(value.free for value in values) else []


def explicit_bound(claim: Claim, growth: Asymptotic, proof: Outcome) -> Claim | None:
    """What the proof shows with its constant and threshold, from the premises that it used."""
    if not (values := _constants(proof)):
        return None
    factor, threshold, scope = _unfolded(claim, growth)
    at = dict(zip((factor.name, threshold.name), values, strict=True))
    return replace(with_values(scope, at), integers=claim.integers, premises=proof.premises)


def constants_taken(proof: Outcome, growth: Asymptotic) -> tuple[str, ...]:
    if not (values := _constants(proof)):
        return ()
    factor, threshold = values
    reach = [
        Relation(variable(name), ">=", threshold)
        if end is INFINITY
        else Relation(node("abs", variable(name)), "<=", 1 / threshold)
        for name, end in growth.regime
    ]
    beyond = ", ".join(map(pretty, reach))
    return (f"the proof takes the constant {pretty(factor)}, for {beyond}",)


def stops_short(claim: Claim, growth: Asymptotic) -> bool:
    """Whether the hypotheses keep a variable from its limit. There, any order of growth fits."""
    far: list[Relation] = []
    for name, end in growth.regime:
        size = node("abs", variable(name))
        near_zero = [Relation(size, "<", 1 / FAR), Relation(size, ">", ZERO)]
        far += [Relation(variable(name), ">", FAR)] if end is INFINITY else near_zero
    own = [need for need in claim.where if not need.opaque]
    beyond = Claim(tuple(far), (*own, *far), claim.integers)
    return settle(beyond, effort=BRIEF_EFFORT).verdict is Verdict.VACUOUS


def wrong_growth(claim: Claim, growth: Asymptotic, seconds: float) -> Impossibility | None:
    """A proof that each constant and threshold fail somewhere. Premises are the declared bounds."""
    if any(need.opaque for need in claim.where):
        return None
    factor, threshold, scope = _unfolded(claim, growth)
    size = fresh("t", frozenset(scope.variables))
    large = [Relation(each, ">", ZERO) for each in (factor, threshold)]
    large += [Relation(size, ">", each) for each in (factor, threshold, number(1000))]
    for values in islice(_paths(claim, growth, size), MOST_PATHS):
        counts = [values[name] for name in sorted(claim.integers.intersection(values))]
        in_range = [*wholeness(counts, size.free), *(r.substitute(values) for r in scope.where)]
        for bound in scope.links:
            links = (*in_range, negation(bound.substitute(values)))
            denial = Claim(links, tuple(large), size.free, claim.premises)
            outcome = prove(denial, seconds=seconds, effort=BRIEF_EFFORT)
            if outcome.verdict is Verdict.PROVED:
                case = Case(replace(denial, premises=outcome.premises), outcome.certificate)
                return Impossibility(
                    Outcome(Verdict.REFUTED, message=_along(values, size)), (case,)
                )
    return None


def _unfolded(claim: Claim, growth: Asymptotic) -> tuple[Term, Term, Claim]:
    """The constant, the threshold, and what is claimed with those of any real values."""
    outer = as_proposition(posed(claim, growth).links[0])
    inner = body = outer.args[0]
    guards: list[Term] = []
    while (body := body.args[0]).op == "ForAll":
        guards += conjuncts(body.args[2])
    where = [as_relation(each) for each in guards if each.op != "whole"]
    links = tuple(map(as_relation, conjuncts(body)))
    return outer.args[1], inner.args[1], Claim(links, tuple(where))


def _paths(claim: Claim, growth: Asymptotic, size: Term) -> Iterator[dict[str, Term]]:
    """Values that tend to the limits as the size grows. The others stay at an allowed point."""
    scope = Claim((Relation(size, "==", size),), claim.where, claim.integers)
    start = next(Search(scope).allowed_points(work=500), {})
    numbers = [each.name for each in free_variables(*claim.terms) if each.sort.is_scalar]
    resting = {name: start.get(name, number(1)) for name in numbers}
    speeds = (size, size**4, number(4) ** size)
    for chosen in product(speeds, repeat=len(growth.regime)):
        pairs = zip(growth.regime, chosen, strict=True)
        yield resting | {name: far if end is INFINITY else 1 / far for (name, end), far in pairs}


def _along(values: dict[str, Term], size: Term) -> str:
    at = ", ".join(pretty(Relation(variable(name), "==", values[name])) for name in sorted(values))
    return f"every constant fails at {at}, for all large integers {size.name}"

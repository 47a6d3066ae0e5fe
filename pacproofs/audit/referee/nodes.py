"""A step of a manuscript as nodes of its derivation, so that the kernel sees what it rests on."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from pacproofs.audit.referee.following import EFFORT, Inference
from pacproofs.audit.referee.premises import Earlier
from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Condition
from pacproofs.hints import Instantiate
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.derivations import Certified, Node, Trusted
from pacproofs.kernel.propositions import as_proposition, as_relation, conjuncts, statement
from pacproofs.kernel.terms import Term
from pacproofs.outcome import Verdict
from pacproofs.settle import prove


class Grounding(NamedTuple):
    nodes: tuple[Node, ...]
    """The step's own comes last."""
    unsupported: tuple[Condition, ...]
    """The earlier steps that it uses as hypotheses, since no node bears what it takes from them."""


def vouched(step: Step) -> Node:
    assert step.claim is not None
    return Node(
        step.id, step.claim, Trusted("assumed", step.assumed), (), frozenset(step.claim.variables)
    )


def grounding(step: Step, found: Inference, earlier: Mapping[str, Earlier]) -> Grounding:
    """For a step that follows from its premises."""
    assert found.outcome.certificate is not None
    bridges: list[Node] = []
    supports: dict[Condition, Node] = {}
    from_steps = [each for each in found.used if each.step]
    for number, condition in enumerate(from_steps, 1):
        if source := earlier[condition.step].node:
            name = f"{step.id}: premise {number}, from {source.id}"
            if support := _support(name, source, condition.proposition):
                supports[condition] = support
                bridges += [] if support is source else [support]
    discharged = {part for each in supports for part in conjuncts(each.proposition)}
    needed = [*map(as_proposition, found.claim.where), *found.claim.premises]
    where = [
        as_relation(part) for each in needed for part in conjuncts(each) if part not in discharged
    ]
    where += [relation for support in supports.values() for relation in support.claim.where]
    integers = found.claim.integers.union(*[each.claim.integers for each in supports.values()])
    own = Node(
        step.id,
        Claim(found.claim.links, tuple(dict.fromkeys(where)), integers),
        Certified(found.outcome.certificate),
        tuple(dict.fromkeys(support.id for support in supports.values())),
        frozenset[str]().union(*[support.fixed for support in supports.values()]),
    )
    return Grounding((*bridges, own), tuple(each for each in from_steps if each not in supports))


def _support(name: str, source: Node, taken: Term) -> Node | None:
    """A node that says just what is taken from an earlier one, under hypotheses still in force."""
    if source.claim.links == (as_relation(taken),):
        return source
    claim = Claim(
        (as_relation(taken),), _still_in_force(source, taken), source.claim.integers & taken.free
    )
    if isinstance(source.ground, Trusted):
        return Node(name, claim, source.ground, (), taken.free)
    said = statement(source.claim, source.fixed)
    derived = Claim(claim.links, claim.where, claim.integers, (said,))
    outcome = prove(derived, [Instantiate(said)], effort=2 * EFFORT)
    if outcome.verdict is not Verdict.PROVED or outcome.certificate is None:
        return None
    return Node(name, claim, Certified(outcome.certificate), (source.id,), source.fixed)


def _still_in_force(source: Node, taken: Term) -> tuple[Relation, ...]:
    """The hypotheses of a node that the proposition taken from it neither states nor binds."""
    bound: set[str] = set()
    stated: set[Term] = set()
    while taken.op == "ForAll":
        taken, index, guard = taken.args
        bound.add(index.name)
        stated.update(conjuncts(guard))
    return tuple(
        relation
        for relation in source.claim.where
        if relation.free.isdisjoint(bound) and as_proposition(relation) not in stated
    )

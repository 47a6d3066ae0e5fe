"""Derivations: claims in order, of which each has a ground and may rest on earlier ones.

Take any functions, and any values of the variables, at which the assumptions under a node hold
and the recurrences under it are solved. Then the node's statement holds.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pacproofs.kernel.binders import canonical
from pacproofs.kernel.certificates import replay
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.goals import require
from pacproofs.kernel.propositions import (
    as_proposition,
    conjunction,
    conjuncts,
    require_one_meaning,
    statement,
)
from pacproofs.kernel.recurrences import Recurrence, proviso, recurrence
from pacproofs.kernel.terms import Term


class Certified(NamedTuple):
    certificate: Mapping[str, Any]


class Trusted(NamedTuple):
    """A step that is assumed or only tested, or what the author declares of a name."""

    kind: Literal["assumed", "tested", "declared"]
    reason: str = ""


class Defined(NamedTuple):
    """The claim is one of the equations of this recurrence, where its right side has a value."""

    equations: tuple[Relation, ...]


@dataclass(frozen=True)
class Node:
    id: str
    claim: Claim
    """Its links and hypotheses. It has no premises: `rests_on` stands for those."""
    ground: Certified | Trusted | Defined
    rests_on: tuple[str, ...] = ()
    fixed: frozenset[str] = frozenset()
    """It is general in all its variables but these."""


class Derivation:
    """Holds only nodes that it has checked."""

    def __init__(self) -> None:
        self._nodes: dict[str, Node] = {}
        self._axioms: dict[str, list[str]] = {}
        self._open: dict[str, frozenset[str]] = {}
        """For each node, the variables that are fixed in a trusted node at or under it."""
        self._recurrences: dict[str, Recurrence] = {}

    @property
    def nodes(self) -> Mapping[str, Node]:
        return self._nodes

    def add(self, node: Node) -> None:
        """Raises `Refused`, and adds nothing, if the ground does not bear the node."""
        require(node.id not in self._nodes, "two nodes have one id")
        require(node.claim.links and not node.claim.premises, "a node is links and hypotheses")
        require(set(node.rests_on) <= self._nodes.keys(), "it rests on what is no earlier node")
        is_trusted = isinstance(node.ground, Trusted)
        still_open = frozenset(node.fixed if is_trusted else ())
        still_open = still_open.union(*[self._open[each] for each in node.rests_on])
        variables = set(node.claim.variables)
        general, unsaid = variables - node.fixed, node.claim.integers - variables
        require(general.isdisjoint(still_open), "it is general in a variable of an assumption")
        require(unsaid.isdisjoint(still_open), "a variable of an assumption is made an integer")
        axioms = []
        if isinstance(node.ground, Certified):
            axioms = self._check_proof(node, node.ground)
        elif isinstance(node.ground, Defined):
            self._check_definition(node, node.ground)
        else:
            require(is_trusted, "it has no ground")
        self._nodes[node.id], self._open[node.id], self._axioms[node.id] = node, still_open, axioms

    def under(self, id: str) -> list[Node]:
        """The node and all that it rests on, at any depth, in order."""
        found, waiting = {id}, [id]
        while waiting:
            new = set(self._nodes[waiting.pop()].rests_on) - found
            found |= new
            waiting += new
        return [node for node in self._nodes.values() if node.id in found]

    def axioms(self, id: str) -> list[str]:
        return sorted({axiom for node in self.under(id) for axiom in self._axioms[node.id]})

    def _check_proof(self, node: Node, ground: Certified) -> list[str]:
        theorem = replay(ground.certificate)
        proved, own = theorem.claim, node.claim
        require(theorem.verdict == "proved", "its certificate is no proof")
        require(proved.links == own.links, "its certificate is of another claim")
        require(proved.integers <= own.integers, "its proof takes a real variable for an integer")
        granted = _parts(*map(as_proposition, own.where))
        earlier = [self._nodes[each] for each in node.rests_on]
        for needed in (*map(as_proposition, proved.where), *proved.premises):
            if not _parts(needed) <= granted:
                offered = [said for each in earlier for said in _offered(each, own, needed)]
                require(_parts(needed) <= granted | _parts(*offered), "its proof assumes more")
        return theorem.axioms

    def _check_definition(self, node: Node, ground: Defined) -> None:
        new, claim = recurrence(ground.equations), node.claim
        require_one_meaning(claim)
        equation = next((each for each in new.equations() if each.links == claim.links), None)
        require(equation, "it is no equation of its recurrence")
        assert equation is not None
        needed = {*equation.where, *proviso(equation.links[0])}
        is_in_range = needed <= set(claim.where) and equation.integers <= claim.integers
        require(is_in_range, "it says more than its recurrence does")
        require(self._recurrences.get(new.name, new) == new, f"{new.name} is defined twice")
        require(new.name not in self._reached(new.others), f"{new.name} is defined in a circle")
        self._recurrences[new.name] = new

    def _reached(self, names: frozenset[str]) -> frozenset[str]:
        """These functions, and all that they are defined by."""
        known = [self._recurrences[name] for name in names if name in self._recurrences]
        wider = names.union(*[each.others for each in known])
        return names if wider == names else self._reached(wider)


def statement_within(user: Claim, claim: Claim, standing: frozenset[str]) -> Term:
    """What a claim says under the user's hypotheses, if these variables are the user's own.

    A hypothesis that the two share is left out only if all its variables stand.
    """
    where = tuple(each for each in claim.where if each not in user.where or each.free - standing)
    integers = claim.integers - (standing & user.integers)
    return statement(Claim(claim.links, where, integers), standing)


def _offered(earlier: Node, user: Claim, needed: Term) -> Iterator[Term]:
    """What an earlier node says to the user, in the forms that `needed` is likely to have.

    Each form is true whichever variables stand, if the node's fixed ones are among them.
    """
    claim = earlier.claim
    shared = [each.free for each in claim.where if each in user.where]
    choices = {needed.free, needed.free.union(*shared)}
    unbound = frozenset(claim.variables)
    choices.add(unbound)
    while needed.op == "ForAll":
        unbound, needed = unbound - needed.args[1].free, needed.args[0]
        choices.add(unbound)
    # It may leave unsaid nothing, or the user's hypotheses, or those and the user's integers.
    for setting in (Claim(()), Claim((), user.where), user):
        for standing in choices:
            yield statement_within(setting, claim, standing | earlier.fixed)


def _parts(*propositions: Term) -> set[Term]:
    return set(map(canonical, conjuncts(conjunction(propositions))))

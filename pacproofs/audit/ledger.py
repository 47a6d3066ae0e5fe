"""Each paper's derivation, as the kernel checks it. A step needs a node here to be `proved`."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from pacproofs.audit.errata import repaired_step
from pacproofs.audit.inheritance import narrowed
from pacproofs.audit.posing import posed
from pacproofs.audit.step_facts import declarations, definitions
from pacproofs.audit.tasks import Judged, blank
from pacproofs.documents.model import Document, Step
from pacproofs.documents.occurrences import is_convergence
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.derivations import Certified, Derivation, Node
from pacproofs.kernel.goals import require
from pacproofs.kernel.terms import Refused
from pacproofs.outcome import Outcome, Verdict


class Ledger:
    """Papers have a derivation each, so that their quantities of one name stay apart."""

    def __init__(self) -> None:
        self._derivations: dict[str, Derivation] = defaultdict(Derivation)
        self._homes: dict[str, str] = {}
        """The paper of each step that has a node."""

    def derivation(self, paper: str) -> Derivation:
        """With the nodes that it has borrowed from the papers that it cites."""
        return self._derivations[paper]

    def entered(self, document: Document, step: Step, judged: Judged) -> Judged:
        """A worker's answer, if the kernel accepts its nodes. Otherwise the step is an `error`."""
        try:
            if step.surroundings:
                _check_review(step, judged)
            else:
                _check_answer(document, step, judged)
            for node in judged.nodes:
                self._add(self._derivations[document.name], node)
        except Refused as refusal:
            message = f"the kernel refuses what the audit made of this step: {refusal}"
            return Judged(replace(blank(step), outcome=Outcome(Verdict.ERROR, message=message)))
        if judged.nodes:
            self._homes[step.id] = document.name
        return judged

    def _add(self, derivation: Derivation, node: Node) -> None:
        for id in node.rests_on:
            if id not in derivation.nodes and id in self._homes:
                for borrowed in self._derivations[self._homes[id]].under(id):
                    _add_once(derivation, borrowed)
        _add_once(derivation, node)


def _check_review(step: Step, judged: Judged) -> None:
    """That a step of a manuscript which is said to follow has a proof of its own relation."""
    if judged.result.verdict in (Verdict.PROVED, Verdict.FOLLOWS):
        node = judged.nodes[-1] if judged.nodes else None
        require(
            node and node.id == step.id and isinstance(node.ground, Certified), "it has no proof"
        )
        require(
            node and step.claim and node.claim.links == step.claim.links, "it proves another claim"
        )


def _add_once(derivation: Derivation, node: Node) -> None:
    if derivation.nodes.get(node.id) != node:
        derivation.add(node)


def _check_answer(document: Document, step: Step, judged: Judged) -> None:
    """That the node says what the step does, and trusts nothing that the reports do not show."""
    result, inherited = judged.result, judged.fact.extra if judged.fact else ()
    is_proved = result.verdict is Verdict.PROVED
    if step.erratum and result.has_recorded_repair:
        step, is_proved = repaired_step(step, step.erratum), not result.is_assumed
    else:
        require(not is_proved or inherited == result.inherited, "it hides a hypothesis")
    if not is_proved:
        return
    require(judged.nodes and step.claim, "it has no node")
    assert step.claim is not None
    *supports, node = judged.nodes
    said = posed(narrowed(step.claim, inherited), step.asymptotic)
    require(node.id == step.id and isinstance(node.ground, Certified), "it has no proof")
    require(_says(node, said), "its proof is of another claim")
    steps = {id for each in judged.nodes for id in each.rests_on} - {each.id for each in supports}
    require(steps <= set(judged.used), "it hides a premise")
    supports = [each for each in supports if not isinstance(each.ground, Certified)]
    terms = [term for each in supports for term in each.claim.terms]
    written = [*definitions(step.recurrence), *declarations(terms, document.quantities)]
    require(all(each in written for each in supports), "it rests on what was not declared")


def _says(node: Node, said: Claim) -> bool:
    added = set(node.claim.where) - set(said.where)
    is_as_wide = all(map(is_convergence, added)) and node.claim.integers <= said.integers
    return node.claim.links == said.links and is_as_wide

"""What may rest on what. Steps are known by their positions in the input."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from pacproofs.documents.model import Document, Heading, Premise, Step
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import Term
from pacproofs.notation.inspection import calls, sides
from pacproofs.outcome import Verdict

MOST_OFFERS = 32
"""How many earlier steps one step may draw on without citing them. It keeps the audit linear."""

Link = tuple[int, Premise]


@dataclass
class Vertex:
    step: Step
    document: Document
    uses: list[Link] = field(default_factory=list)
    repair_uses: list[Link] = field(default_factory=list)
    obligations: list[int] = field(default_factory=list)
    """The steps for the hypotheses of the lemmas that it cites."""
    crowded: bool = False
    """Whether steps that speak of its quantities had to be left out of `uses`."""
    fault: str = ""
    """Why its premises make it an `error`."""

    @property
    def needs(self) -> list[int]:
        linked = (position for position, _ in self.uses + self.repair_uses)
        return [] if self.fault else list(dict.fromkeys((*linked, *self.obligations)))


@dataclass
class ResultSteps:
    """The steps of one numbered result."""

    says_more: bool = False
    steps: list[int] = field(default_factory=list)
    statements: list[int] = field(default_factory=list)
    """Those that say what the result is. The others are its proof."""


class Graph:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.vertices = [
            Vertex(step, document) for document in documents for step in _steps(document)
        ]
        self.positions = {vertex.step.id: position for position, vertex in enumerate(self.vertices)}
        self.blocks = _blocks(documents, self.vertices)
        local = {
            (id(vertex.document), vertex.step.id): at for at, vertex in enumerate(self.vertices)
        }
        for position, vertex in enumerate(self.vertices):
            step = vertex.step
            if step.serves:
                self.vertices[local[id(vertex.document), step.serves]].obligations.append(position)
            repair = step.erratum.uses if step.erratum else ()
            for premises, links in ((_uses(step), vertex.uses), (repair, vertex.repair_uses)):
                for premise in premises:
                    target = local.get(
                        (id(vertex.document), premise.step), self.positions.get(premise.step)
                    )
                    if target is None:
                        vertex.fault = f"it cites {premise.step}, which is not in this audit"
                    else:
                        links.append((target, premise))
        self.order = self._sorted()
        """Each step comes after all that it needs."""
        self.ranks = {position: rank for rank, position in enumerate(self.order)}
        self._make_offers()

    def _sorted(self) -> list[int]:
        """Tarjan's algorithm, without recursion. Each step on a cycle gets its fault."""
        order: list[int] = []
        low: dict[int, int] = {}
        pending: list[int] = []
        finished = len(self.vertices)
        for root in range(len(self.vertices)):
            path: list[tuple[int, int, Iterator[int]]] = []
            entering = None if root in low else root
            while entering is not None or path:
                if entering is not None:
                    low[entering] = len(pending)
                    path.append((entering, len(pending), iter(self.vertices[entering].needs)))
                    pending.append(entering)
                position, depth, needs = path[-1]
                entering = next((need for need in needs if need not in low), None)
                if entering is None:
                    path.pop()
                    reached = self.vertices[position].needs
                    low[position] = min([depth, *(low[need] for need in reached)])
                    if low[position] == depth:
                        component, pending[depth:] = pending[depth:], []
                        if len(component) > 1 or position in reached:
                            self._mark_circular(component)
                        low.update(dict.fromkeys(component, finished))
                        order += component
        return order

    def _mark_circular(self, component: list[int]) -> None:
        names = "; ".join(self.vertices[position].step.id for position in sorted(component)[:8])
        for position in component:
            self.vertices[position].fault = f"circular: these steps rest on each other: {names}"

    def _make_offers(self) -> None:
        """Offer each step of a derivation what has been said so far of its opaque quantities.

        That is the earlier steps of its own result, and the statements of the others.
        """
        said: dict[tuple[int, str | None, Term | str], list[int]] = defaultdict(list)
        terms = {
            position: calls(*sides(_relations(self.vertices[position].step)))
            for position in self.order
        }
        for position in self.order:
            vertex = self.vertices[position]
            step, paper = vertex.step, id(vertex.document)
            if vertex.document.manuscript:
                continue
            if step.erratum or not step.assumed:
                cited = [at for at, _ in vertex.uses + vertex.repair_uses]
                queue = list(dict.fromkeys(chain(terms[position], *(terms[at] for at in cited))))
                shelves = [(paper, step.result), (paper, None)]
                offers = list(islice(self._related(queue, shelves, said, terms), MOST_OFFERS + 1))
                vertex.crowded = len(offers) > MOST_OFFERS
                known = {at for at, premise in vertex.uses if not premise.values}
                links = [
                    (at, Premise(self.vertices[at].step.id, cited=False))
                    for at in offers[:MOST_OFFERS]
                ]
                vertex.uses += [link for link in links if link[0] not in known]
                vertex.repair_uses += links if vertex.repair_uses else []
            if not step.serves:
                public = step.statement or step.public
                about = _subjects(*sides(_relations(step)))
                for key in dict.fromkeys(_keys([t for t in terms[position] if t.name in about])):
                    said[paper, None if public else step.result, key].append(position)

    @staticmethod
    def _related(
        queue: list[Term],
        shelves: list[tuple[int, str | None]],
        said: dict[tuple[int, str | None, Term | str], list[int]],
        terms: dict[int, list[Term]],
    ) -> Iterator[int]:
        """Steps with the very terms, then with their quantities, and so on. Latest first."""
        seen: set[int] = set()
        asked: set[Term | str] = set()
        while queue:
            keys, queue = _keys(queue), []
            for key in keys:
                for shelf in shelves if key not in asked else ():
                    for position in reversed(said.get((*shelf, key), ())):
                        if position not in seen:
                            seen.add(position)
                            queue += terms[position]
                            yield position
                asked.add(key)


def _steps(document: Document) -> list[Step]:
    """With an `unread` step for each theorem that has no formula, so that no report omits it."""
    steps = list(document.steps)
    stated = {step.result for step in steps if step.statement}
    for theorem in document.theorems:
        if theorem.name not in stated:
            file, line = theorem.place
            later = (k for k, s in enumerate(steps) if s.place.file == file and s.place.line > line)
            steps.insert(next(later, len(steps)), _unread_statement(theorem, document))
    return steps


def _unread_statement(theorem: Heading, document: Document) -> Step:
    source = document.file if document.manuscript else document.name
    return Step(
        f"{source}, {theorem.name}: statement",
        theorem.place,
        label="statement",
        result=theorem.name,
        statement=True,
        verdict=Verdict.UNREAD,
        message="it states no formula that can be checked",
    )


def _blocks(documents: Sequence[Document], vertices: Sequence[Vertex]) -> list[ResultSteps]:
    """Those of the results that have a statement, in the order of their first steps."""
    worded = {(id(d), t.name) for d in documents for t in d.theorems if t.says_more}
    blocks: dict[tuple[int, str], ResultSteps] = {}
    for position, vertex in enumerate(vertices):
        if vertex.step.result:
            key = id(vertex.document), vertex.step.result
            block = blocks.setdefault(key, ResultSteps(says_more=key in worded))
            block.steps.append(position)
            if vertex.step.statement:
                block.statements.append(position)
    return [block for block in blocks.values() if block.statements]


def _uses(step: Step) -> list[Premise]:
    """The earlier steps among a manuscript's conditions are on offer."""
    conditions = step.surroundings.conditions if step.surroundings else ()
    offered = dict.fromkeys(condition.step for condition in conditions if condition.step)
    return [*step.uses, *(Premise(name, cited=False) for name in offered)]


def _relations(step: Step) -> list[Relation]:
    relations = step.claim.links + step.claim.where if step.claim else ()
    return [*relations, *(step.erratum.links + step.erratum.given if step.erratum else ())]


def _subjects(*terms: Term) -> set[str]:
    """The quantities that the terms are about, and not those that are only their arguments."""
    names = {term.name for term in terms if term.op == "call"}
    return names.union(*[_subjects(*term.args) for term in terms if term.opaque and not term.name])


def _keys(terms: list[Term]) -> list[Term | str]:
    return [*terms, *(term.name for term in terms)]

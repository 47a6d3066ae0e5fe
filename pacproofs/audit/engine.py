"""Running an audit: each step goes to a worker once all that it may rest on is settled."""

from __future__ import annotations

from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from pacproofs.audit.graph import Graph, Link
from pacproofs.audit.instance_checks import packed
from pacproofs.audit.ledger import Ledger
from pacproofs.audit.options import Options
from pacproofs.audit.records import Record, recorded
from pacproofs.audit.referee.verdicts import Submission, ill_formed, submission, unsettled
from pacproofs.audit.repairs import interrupted
from pacproofs.audit.results import FAILING, Audit, NumberedResult, PaperResult, StepResult
from pacproofs.audit.schedule import Dispatch, Job, Schedule
from pacproofs.audit.stages import judge_in_stages, review_in_stages
from pacproofs.audit.standing import effects, numbered_result
from pacproofs.audit.step_facts import StepFact
from pacproofs.audit.tasks import Judged, Task, blank
from pacproofs.cache.store import caching
from pacproofs.documents.model import Document
from pacproofs.kernel.derivations import Node, Trusted
from pacproofs.outcome import Outcome, Verdict
from pacproofs.workers.pool import Done, Lost, Workers


class Run:
    """An audit. Iterating gives each step's result, in input order, as soon as it is known.

    With `only`, just the steps with those ids are given, though all under them are settled.
    """

    def __init__(
        self,
        documents: Sequence[Document],
        workers: Workers,
        options: Options,
        only: Collection[str] | None = None,
    ) -> None:
        self._documents, self._workers, self._options = documents, workers, options
        self._graph = Graph(documents)
        self.ledger = Ledger()
        self._records: dict[int, Record] = {}
        steps = [vertex.step for vertex in self._graph.vertices]
        chosen = {step.id for step in steps} if only is None else set(only)
        self._wanted = [at for at, s in enumerate(steps) if s.id in chosen and not s.is_background]
        self._shown = frozenset(self._wanted)
        self.on_settled: Callable[[StepResult], object] = lambda _: None
        """Is told of each of the steps to be given, in the order in which they are settled."""
        self._closing = {block.statements[-1]: block for block in self._graph.blocks}
        """A result's last statement carries its standing."""

    def __len__(self) -> int:
        return len(self._wanted)

    def __iter__(self) -> Iterator[StepResult]:
        return self._results(self._wanted)

    def step(self, id: str) -> StepResult:
        """One step's result. What has been settled for another is not settled again."""
        (result,) = self._results([self._graph.positions[id]])
        return result

    def settled(self) -> list[StepResult]:
        """The steps that have been given so far, with all those under them."""
        return [record.result for record in self._records.values()]

    def audit(self) -> Audit:
        """The whole result. It settles any step that is still to do."""
        papers = list(map(_paper, self._documents))
        steps = list(self)
        results: list[NumberedResult] = []
        affects: dict[str, tuple[str, ...]] = {}
        for block in self._graph.blocks:
            is_settled = all(position in self._records for position in block.steps)
            if is_settled and not self._graph.vertices[block.steps[0]].step.is_background:
                results.append(numbered_result(block, self._records))
                for failing, sentence in effects(block, results[-1], self._records):
                    affects[failing] = (*affects.get(failing, ()), sentence)
        return Audit(papers, [*self._background_under(steps, results), *steps], results, affects)

    def _background_under(
        self, steps: Sequence[StepResult], results: Sequence[NumberedResult]
    ) -> list[StepResult]:
        """The steps of other chapters that these turned out to rest on."""
        named = {(step.paper, id) for step in steps for id in step.rests_on}
        named |= {(r.paper, id) for r in results for id in (*r.assumed, *r.tested, *r.failed)}
        found = []
        for position in reversed(self._graph.order):
            if self._graph.vertices[position].step.is_background and position in self._records:
                step = self._records[position].result
                if (step.paper, step.id) in named:
                    found.append(step)
                    named.update((step.paper, id) for id in step.rests_on)
        return found[::-1]

    def _results(self, wanted: Sequence[int]) -> Iterator[StepResult]:
        settling = self._settle(at for position in wanted for at in self._with_peers(position))
        try:
            for position in wanted:
                for peer in self._with_peers(position):
                    while peer not in self._records:
                        next(settling)
                result = self._records[position].result
                if block := self._closing.get(position):
                    result = replace(result, states=numbered_result(block, self._records))
                yield result
        finally:
            settling.close()

    def _with_peers(self, position: int) -> list[int]:
        """The steps to settle before this one is given. A standing takes the whole block."""
        block = self._closing.get(position)
        return block.steps if block else [position]

    def _settle(self, goals: Iterable[int]) -> Generator[None, None, None]:
        """Settle the goals and all that they need, pausing after each step."""
        schedule = Schedule(self._graph, goals, self._records)
        dispatch, work = Dispatch(schedule, self._task), partial(_judged, options=self._options)
        for task, answer in self._workers.map(
            work, dispatch, self._options.timeout, in_order=False
        ):
            judged = _salvaged(task, answer) if isinstance(answer, Lost) else answer
            if (position := dispatch.settles(task, judged)) is None:
                continue
            vertex = self._graph.vertices[position]
            judged = self.ledger.entered(vertex.document, vertex.step, judged)
            self._records[position] = recorded(position, vertex, judged, self._records)
            schedule.finish(position)
            dispatch.may_forecast = _is_as_forecast(judged.result)
            if position in self._shown:
                self.on_settled(self._records[position].result)
            yield

    def _task(self, position: int) -> Job:
        vertex = self._graph.vertices[position]
        step, erratum = vertex.step, vertex.step.erratum
        if step.is_ill_formed:
            return Done(Judged(ill_formed(step)))
        if vertex.fault or step.verdict:
            if not step.verdict:
                step = replace(step, verdict=Verdict.ERROR, message=vertex.fault)
            return Done(Judged(blank(step)))
        if step.surroundings and step.claim:
            settled = [(self._graph.vertices[at].step, self._expected(at)) for at, _ in vertex.uses]
            return submission(step, settled, self.ledger.derivation(vertex.document.name).nodes)
        facts = self._facts(vertex.uses)
        repair_facts = self._facts(vertex.repair_uses) if vertex.repair_uses else facts
        return Task(
            replace(step, checks=(), uses=(), erratum=erratum and replace(erratum, checks=())),
            vertex.document.quantities,
            facts,
            repair_facts,
            packed(step.checks),
            packed(erratum.checks if erratum else ()),
            any(self._records[at].result.verdict in FAILING for at in vertex.obligations),
            any(premise.cited and not self._records[at].is_premise for at, premise in vertex.uses),
        )

    def _expected(self, position: int) -> StepResult:
        """Most steps of a manuscript are neither flagged nor proved."""
        record = self._records.get(position)
        return record.result if record else unsettled(self._graph.vertices[position].step)

    def _facts(self, links: Iterable[Link]) -> tuple[StepFact, ...]:
        """A step that fails gives no fact, unless it is its repair. Sure ones come first."""
        known = [(self._records[position], premise) for position, premise in links]
        known.sort(key=lambda pair: pair[0].is_provisional and not pair[1].cited)
        return tuple(
            replace(
                record.fact, values=premise.values, cited=premise.cited, sure=record.is_fully_proved
            )
            for record, premise in known
            if record.fact
        )


def _is_as_forecast(result: StepResult) -> bool:
    """Steps that are proved, or that rest on comments, come in runs. Forecasts would fail there."""
    is_declared = result.remarks and result.remarks.declarations
    return result.verdict is not Verdict.PROVED and not is_declared


def _paper(document: Document) -> PaperResult:
    described = {name: q.description for name, q in document.quantities.items() if q.description}
    notes, texts, extents = tuple(document.notes), document.texts, tuple(document.extents)
    return PaperResult(
        document.name, document.title, document.file, notes, described, texts, extents
    )


def _judged(task: Task | Submission, options: Options) -> Judged:
    with caching(options.cache):
        if isinstance(task, Task):
            return judge_in_stages(task, options)
        return review_in_stages(task, options)


def _salvaged(task: Task | Submission, answer: Lost) -> Judged:
    if isinstance(answer.partial, Judged):
        return replace(answer.partial, result=interrupted(answer.partial.result, answer))
    if isinstance(task, Submission):
        outcome = Outcome(Verdict.TESTED, message=answer.cause)
        return Judged(replace(unsettled(task.step), outcome=outcome, seconds=answer.seconds))
    step = task.step
    stage = f"{answer.partial}: " if answer.partial else ""
    outcome = Outcome(Verdict.TESTED, message=stage + answer.cause)
    result = replace(blank(step), outcome=outcome, seconds=answer.seconds)
    if step.claim is None or step.erratum or step.asymptotic:
        return Judged(result)
    node = Node(step.id, step.claim, Trusted("tested"))
    return Judged(result, StepFact(step.id, step.claim), nodes=(node,))

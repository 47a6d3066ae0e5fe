"""Steps as they are being written: read into terms, but not yet named or linked to each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

from pacproofs.documents.directions import Advice, Citation, GrowthClaim, Prose
from pacproofs.documents.formulas import FormulaScope, Mistake, Vocabulary, authors_symbols, here
from pacproofs.documents.model import Asymptotic, Check, Erratum, Step
from pacproofs.documents.surroundings import Place
from pacproofs.hints import Have, Hint, Induct, Split, Via
from pacproofs.kernel.claims import Comparison, Relation
from pacproofs.kernel.terms import INFINITY, ZERO, Term
from pacproofs.notation.errors import NotationError
from pacproofs.notation.names import variable_name
from pacproofs.outcome import Verdict

Checks = Callable[[], Iterable[Any]] | Iterable[Callable[[], Iterable[Any]]]
_GROWTH: dict[str, Comparison] = {"O": "<=", "Omega": ">=", "Theta": "=="}


@dataclass(frozen=True)
class Cite:
    """A citation whose values have been read."""

    source: Any
    values: tuple[tuple[tuple[str, ...], Term], ...] = ()
    """Each with the names that its keyword may mean: `eps=` may be for the symbol epsilon."""
    basis: bool = False


class Outline:
    """What has been written of a paper."""

    def __init__(self, name: str, title: str, notes: list[str]) -> None:
        self.name, self.title, self.notes = name, title, notes
        self.file = here().file
        self.vocabulary = Vocabulary()
        self.results: list[Section] = []
        self.titles: Counter[str] = Counter()
        """How many results have asked for each name."""
        self.applied: set[str] = set()
        """The quantities in recurrences. To define one of them later could be circular."""


class Section:
    """What has been written of one numbered result."""

    def __init__(self, paper: Outline, name: str) -> None:
        self.paper, self.name, self.place = paper, name, here()
        self.scope = FormulaScope(paper.vocabulary)
        self.hypotheses: list[Relation] = []
        self.unreadable: Place | None = None
        """Where a hypothesis was lost. Later steps would be judged wrongly without it."""
        self.entries: list[StepDraft] = []
        self.chains: dict[StepDraft, Linked] = {}
        self.claims: list[StepDraft] = []
        self.stated: list[StepDraft] = []
        self.broken: list[StepDraft] = []


class Linked(Protocol):
    """A chain, as its result knows it."""

    links: list[StepDraft]

    def conclusion(self) -> StepDraft: ...


class StepDraft:
    """A step of a result. Cite it in `by=`, or call it to put values in: `step(x=2 * y)`."""

    def __init__(self, result: Section, step: Step, cites: Iterable[Cite] = ()) -> None:
        self.result, self.step, self.cites = result, step, tuple(cites)
        self.repair_cites: tuple[Cite, ...] = ()

    def __call__(self, **values: Any) -> Citation:
        return Citation(self, values)

    def erratum(
        self,
        reason: str,
        *,
        given: Any = (),
        claim: Any = None,
        by: Any = (),
        assumed: str | None = None,
        check: Checks = (),
        may_be_ocr: bool = False,
    ) -> Self:
        """Record that the step fails as printed, and holds with `given` added or as `claim`.

        `by` is for the proof of the repair; without it, that uses what the step does.
        `may_be_ocr` says that the fault may be OCR damage, which the reports then keep apart.
        """
        with recording(self.result, "erratum"):
            scope = self.result.scope
            added = scope.relations(given, listed=True)
            links = scope.relations(() if claim is None else claim)
            if not (added or links) or not isinstance(reason, str) or not reason.strip():
                raise Mistake("an erratum needs a reason, and a repair in given= or claim=")
            if self.step.erratum or (self.step.claim is None and not self.step.verdict):
                raise Mistake("an erratum needs a step with a formula, and with no other erratum")
            if not isinstance(may_be_ocr, bool):
                raise Mistake("may_be_ocr= is True or False: say why in the erratum's reason")
            vouched = _reason(assumed)
            if vouched and not (self.step.assumed or self.step.verdict):
                raise Mistake("only an assumed step may have an assumed repair: leave assumed= out")
            cites, hints = read_by(scope, by)
            repair = scope.claim(links, added, _variables(cites))
            known = self.step.claim.where if self.step.claim else ()
            added = tuple(relation for relation in repair.where if relation not in known)
            record = Erratum(
                reason, added, links, repair.integers, (), hints, vouched, read_checks(check)
            )
            record = replace(record, may_be_ocr=may_be_ocr)
            self.step, self.repair_cites = replace(self.step, erratum=record), cites
        return self


def draft(
    result: Section,
    formula: Any,
    label: str = "",
    *,
    given: Any = (),
    by: Any = (),
    assumed: str | None = None,
    check: Checks = (),
) -> StepDraft:
    """The step for a formula, for terms already read, or for what makes it an `error`."""
    scope, step = result.scope, Step("", here(), result=result.name)
    try:
        if not isinstance(label, str):
            raise Mistake(
                "the label must be a string: write claim(relation, label) or le(label, side), "
                "and put several relations in a list"
            )
        step = replace(step, label=label, checks=read_checks(check))
        step = replace(step, assumed=_reason(assumed))
        if result.unreadable:
            raise Mistake(f"the hypothesis at line {result.unreadable.line} could not be read")
        cites, hints = read_by(scope, by)
        if isinstance(formula, Prose):
            if not assumed:
                raise Mistake("prose cannot be proved: give the reason for it in assumed=")
            return StepDraft(result, replace(step, text=formula.text), cites)
        return StepDraft(
            result, _with_claim(replace(step, hints=hints), result, formula, given, cites), cites
        )
    except (Mistake, NotationError) as error:
        return StepDraft(result, replace(step, verdict=Verdict.ERROR, message=str(error)))


def _with_claim(
    step: Step, result: Section, formula: Any, given: Any, cites: Iterable[Cite]
) -> Step:
    scope = result.scope
    if isinstance(formula, GrowthClaim):
        formula, growth = _read_growth(scope, formula)
        step = replace(step, asymptotic=growth)
    links = formula() if isinstance(formula, Deferred) else scope.relations(formula)
    if not links:
        raise Mistake("there is no relation to check")
    where = (*result.hypotheses, *scope.relations(given, listed=True))
    claim = scope.claim(links, where, _variables(cites))
    for hint in step.hints:
        if isinstance(hint, Induct) and claim.opaque and hint.variable not in claim.integers:
            raise Mistake(f"induction needs an integer variable, and {hint.variable} is none")
    return replace(step, claim=claim)


@dataclass(frozen=True)
class Deferred:
    """Relations to be read inside `draft`, where a mistake costs only the one step."""

    read: Callable[[], Iterable[Relation]]

    def __call__(self) -> tuple[Relation, ...]:
        return tuple(self.read())


@contextmanager
def recording(result: Section, label: str) -> Iterator[None]:
    """Turn a mistake into an `error` step of the result."""
    try:
        yield
    except (Mistake, NotationError) as error:
        step = Step("", here(), None, label, result.name, verdict=Verdict.ERROR, message=str(error))
        result.entries.append(StepDraft(result, step))


def read_by(scope: FormulaScope, by: Any) -> tuple[tuple[Cite, ...], tuple[Hint, ...]]:
    cites: list[Cite] = []
    hints: list[Hint] = []
    for item in by if isinstance(by, list | tuple) else [by]:
        if isinstance(item, Hint):
            hints.append(item)
        elif isinstance(item, Advice) and item.kind == "induct":
            hints.append(Induct(scope.variable(item.formula)))
        elif isinstance(item, Advice) and item.kind == "via":
            hints.append(Via(scope.term(item.formula)))
        elif isinstance(item, Advice):
            hints += map(Split if item.kind == "split" else Have, scope.relations(item.formula))
        elif isinstance(item, Citation):
            values = ((_meanings(key), scope.term(value)) for key, value in item.values.items())
            cites.append(Cite(item.source, tuple(values)))
        else:
            cites.append(Cite(item))
    return tuple(cites), tuple(hints)


def read_checks(check: Checks) -> tuple[Check, ...]:
    functions = list(check) if isinstance(check, list | tuple) else [check]
    checks = tuple(function for function in functions if callable(function))
    if len(checks) < len(functions):
        raise Mistake("check= takes a function that yields instances, or a list of them")
    return checks


def _read_growth(scope: FormulaScope, growth: GrowthClaim) -> tuple[Deferred, Asymptotic]:
    ends = {"0": ZERO, "oo": INFINITY, "inf": INFINITY}
    if not growth.limits or any(str(end) not in ends for end in growth.limits.values()):
        raise Mistake("state the limits, each 0 or oo, as in {eps: 0, n: oo}")
    regime = tuple((scope.variable(key), ends[str(end)]) for key, end in growth.limits.items())
    if growth.kind not in _GROWTH:
        raise Mistake(f'the order of growth is "O", "Omega" or "Theta", not {growth.kind!r}')
    link = Relation(scope.term(growth.quantity), _GROWTH[growth.kind], scope.term(growth.order))
    return Deferred(lambda: [link]), Asymptotic(growth.kind, regime)


def _meanings(keyword: str) -> tuple[str, ...]:
    bound = authors_symbols().get(keyword)
    return tuple(variable_name(name) for name in ([keyword, bound.name] if bound else [keyword]))


def _variables(cites: Iterable[Cite]) -> set[str]:
    return {name for cite in cites for _, value in cite.values for name in value.free}


def _reason(assumed: object) -> str:
    """Why a step is taken on trust. Empty if it is not."""
    if assumed is None:
        return ""
    if not isinstance(assumed, str) or not assumed.strip():
        raise Mistake('assumed= must be a string that gives the reason, such as "Vapnik 1982"')
    return assumed

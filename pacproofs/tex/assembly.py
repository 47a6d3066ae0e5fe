"""Steps get their ids, the comments that are about them, and what they rest on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path

from pacproofs.documents import model, surroundings
from pacproofs.documents.model import Premise, Step
from pacproofs.kernel.terms import E, variable
from pacproofs.notation.latex.tokens import Place
from pacproofs.notation.printing import plain
from pacproofs.outcome import Verdict
from pacproofs.tex.claims import Setting, with_base
from pacproofs.tex.comments import Remark
from pacproofs.tex.context import Citation, Result, Scope
from pacproofs.tex.cues import Role
from pacproofs.tex.layout import Chain
from pacproofs.tex.sentences import Found
from pacproofs.tex.steps import with_claim

_FORCED_ROLES = {"skip": Role.MENTION, "check": Role.CLAIM}
MAX_OFFERED = 12
MAX_DISTANCE = 10
"""How many lines below a comment its step may stand."""


@dataclass
class _Entry:
    step: Step
    result: Result | None = None
    labels: list[str] = field(default_factory=list)
    cited: list[tuple[Citation, Place]] = field(default_factory=list)
    offered: tuple[Citation, ...] = ()
    setting: Setting | None = None


class Assembly:
    def __init__(self, main: Path) -> None:
        self.remarks: list[Remark] = []
        """Those that have not met their step yet."""
        self._main = main
        self._entries: list[_Entry] = []
        self._on_line: Counter[Place] = Counter()
        self._names: dict[int, str] = {}

    def error(self, place: Place, message: str) -> None:
        self._entries.append(_Entry(self._error(place, message)))

    def _error(self, place: Place, message: str) -> Step:
        where = surroundings.Place(str(place.file), place.line)
        return Step(self._next_id(place), where, verdict=Verdict.ERROR, message=message)

    def _next_id(self, place: Place) -> str:
        self._on_line[place] += 1
        count = self._on_line[place]
        inner = "" if place.file == self._main else f"{place.file.name}:"
        if inner and place.file.is_relative_to(self._main.parent):
            inner = f"{place.file.relative_to(self._main.parent).as_posix()}:"
        return f"{self._main}:{inner}{place.line}" + (f".{count}" if count > 1 else "")

    def forced_roles(self, chains: list[Chain]) -> dict[Chain, Role]:
        """The roles that `skip` and `check` comments give to these formulas."""
        forced: dict[Chain, Role] = {}
        for chain in chains if self.remarks else ():
            for place in dict.fromkeys(sign.place for sign in chain.signs):
                for remark in self._meet(place, _FORCED_ROLES):
                    forced[chain] = _FORCED_ROLES[remark.verb]
        return forced

    def add(self, found: list[Found], scope: Scope) -> None:
        if len({each.sign.place.file for each in found}) == 1:
            found = sorted(found, key=lambda each: each.sign.place.line)
        for each in found:
            self._add(each, self._meet(each.sign.place, ("use", "vouch", "erratum")), scope)

    def _meet(self, place: Place, verbs: Container[str]) -> list[Remark]:
        """The remarks on the next thing at this place. Each keeps to the first line it meets."""
        met = []
        for remark in [remark for remark in self.remarks if remark.verb in verbs]:
            if place.file != remark.place.file or place.line < remark.place.line:
                continue
            if not remark.line and place.line > remark.place.line + MAX_DISTANCE:
                continue
            remark.line = remark.line or place.line
            if place.line == remark.line:
                remark.seen += 1
                met += [remark] if remark.only in (0, remark.seen) else []
            elif remark.is_met:
                self.remarks.remove(remark)
        return met

    def _add(self, found: Found, remarks: list[Remark], scope: Scope) -> None:
        step = replace(found.step, id=self._next_id(found.sign.place), statement=scope.is_statement)
        result = scope.result if scope.result and scope.result.is_numbered else None
        entry = _Entry(
            replace(step, statement=step.statement and bool(result)),
            result,
            found.chain.labels,
            offered=scope.offered,
            setting=found.setting,
        )
        setting = found.setting
        for remark in remarks:
            if remark.verb == "vouch":
                entry.step = replace(entry.step, assumed=remark.reason, verdict=None, message="")
                scope.offered += (Citation(step=step.id),) if step.claim else ()
            elif remark.erratum:
                given, links = (
                    setting.based_relations(map(setting.expand, relations))
                    for relations in (remark.erratum.given, remark.erratum.links)
                )
                erratum = replace(remark.erratum, given=given, links=links)
                entry.step = replace(entry.step, erratum=erratum)
            elif citation := remark.citation:
                base = setting.log_base or E
                values = tuple(
                    (n, with_base(setting.expand_term(t), base)) for n, t in citation.values
                )
                entry.cited.append((replace(citation, values=values), remark.place))
                scope.offered += (entry.cited[-1][0],)
        scope.offered = scope.offered[-MAX_OFFERED:]
        self._entries.append(entry)

    def finish(self) -> list[Step]:
        for remark in self.remarks:
            if not remark.is_met:
                self.error(
                    remark.place, f"this `{remark.verb}` comment has no such step on or below it"
                )
        labelled: dict[str, list[Step]] = {}
        for entry in self._entries:
            stated = [entry.result.label] if entry.result and entry.step.statement else []
            for label in {*entry.labels, *stated} - {""}:
                labelled.setdefault(label, []).append(entry.step)
        by_id = {entry.step.id: entry.step for entry in self._entries}
        steps: list[Step] = []
        for entry in self._entries:
            uses: list[Premise] = []
            for citation, place in entry.cited:
                if citation.label not in labelled:
                    close = get_close_matches(citation.label, labelled, 1)
                    advice = f"; did you mean {close[0]}?" if close else ""
                    steps.append(
                        self._error(place, f"no step has the label {citation.label}{advice}")
                    )
                uses += [Premise(s.id, citation.values) for s in labelled.get(citation.label, [])]
                steps += _obligations(entry, citation, labelled.get(citation.label, []))
            for citation in entry.offered if entry.step.claim else ():
                uses += _offers(citation, labelled, by_id)
            result = self._name(entry.result) if entry.result else ""
            uses = [use for use in uses if use.step != entry.step.id]
            label = ", ".join((*entry.labels, f"line {entry.step.place.line}"))
            steps.append(replace(entry.step, result=result, label=label, uses=tuple(uses)))
        return steps

    def theorem(self, result: Result) -> model.Theorem:
        place = surroundings.Place(str(result.place.file), result.place.line)
        return model.Theorem(self._name(result), place, result.says_more)

    def _name(self, result: Result) -> str:
        """LaTeX decides the numbers, so a result goes by its label or its line."""
        names = self._names
        if id(result) not in names:
            name = f"{result.kind} {result.label or f'at line {result.place.line}'}"
            names[id(result)] = name + "'" * sum(n.rstrip("'") == name for n in names.values())
        return names[id(result)]


def _obligations(entry: _Entry, citation: Citation, lemmas: list[Step]) -> Iterator[Step]:
    """A step for each condition of the cited result that the given values make definite."""
    values, user = dict(citation.values), entry.step
    conditions = (need for lemma in lemmas if lemma.claim for need in lemma.claim.where)
    needs = [need for need in dict.fromkeys(conditions) if need.free and need.free <= values.keys()]
    assert entry.setting
    for need in needs:
        label = f"{citation.label} needs {plain(need.substitute(values))}"
        step = Step(f"{user.id}: {label}", user.place, label=label, serves=user.id)
        yield with_claim(step, need.substitute(values), entry.setting)


def _offers(
    citation: Citation, labelled: dict[str, list[Step]], by_id: dict[str, Step]
) -> list[Premise]:
    """A step that is vouched for is offered as it stands, with no other values for its names."""
    if not citation.step:
        return [
            Premise(s.id, citation.values, cited=False) for s in labelled.get(citation.label, [])
        ]
    claim = by_id[citation.step].claim
    values = tuple((name, variable(name)) for name in claim.variables) if claim else ()
    return [Premise(citation.step, values, cited=False)]

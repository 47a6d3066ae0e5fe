"""The steps in an order in which each rests only on earlier ones, with their conditions."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from pacproofs.documents.model import Extent, Heading, Step
from pacproofs.documents.surroundings import Place, Surroundings
from pacproofs.kernel.binders import canonical
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.propositions import TRUE, as_relation, conjuncts
from pacproofs.kernel.terms import IllSorted, Term, substitute
from pacproofs.manuscript.context.earlier_lines import nearest_steps
from pacproofs.manuscript.context.facts import Assertion, CitedLabel, place_of
from pacproofs.manuscript.context.premises import ContextPremise, lapsed_hypotheses, premises_from
from pacproofs.manuscript.context.selection import with_surroundings
from pacproofs.manuscript.context.timeline import NEAREST
from pacproofs.manuscript.source.outline import Block, OutlinedResult, Part
from pacproofs.notation.printing import plain
from pacproofs.outcome import Verdict

MOST_CITED = 12
MOST_RESULTS = 2
"""How many earlier results are offered to a step that does not cite them."""
MOST_PULLED = 50
"""How deep results that are cited before they are proved may lie within each other."""


def _has_comment(user: Assertion) -> bool:
    return any(citation.comment for citation in (*user.citations, *user.offered))


class Assembly:
    def __init__(self, main: Path) -> None:
        self._main = main
        self._assertions: list[Assertion] = []
        self._on_line: Counter[Place] = Counter()
        self._names: dict[OutlinedResult, str] = {}
        self._namesakes: Counter[str] = Counter()
        self._labelled: defaultdict[str, list[Assertion]] = defaultdict(list)
        self._proofs: defaultdict[OutlinedResult, list[Assertion]] = defaultdict(list)
        self._statements: defaultdict[OutlinedResult, list[Assertion]] = defaultdict(list)
        self._results_by_name: defaultdict[str, list[Assertion]] = defaultdict(list)
        self._steps: list[Step] = []
        self._done: set[Assertion] = set()
        self._begun: list[OutlinedResult] = []

    def error(self, place: Place, message: str) -> None:
        self._assertions.append(Assertion(self._error(place, message)))

    def _error(self, place: Place, message: str) -> Step:
        return Step(self._next_id(place), place, verdict=Verdict.ERROR, message=message)

    def _next_id(self, place: Place) -> str:
        self._on_line[place] += 1
        count, included = self._on_line[place], self._included(Path(place.file))
        inner = included and f"{included}:"
        return f"{self._main}:{inner}{place.line}" + (f".{count}" if count > 1 else "")

    def _included(self, file: Path) -> str:
        """The short name of a file, unless it is the main one."""
        if file == self._main:
            return ""
        folder = self._main.parent
        return file.relative_to(folder).as_posix() if file.is_relative_to(folder) else file.name

    def add(self, assertion: Assertion, *, is_statement: bool) -> None:
        result, place = assertion.result, assertion.step.place
        is_numbered = result is not None and result.is_numbered
        assertion.step = replace(
            assertion.step,
            id=self._next_id(place),
            label=", ".join((*assertion.labels, f"line {place.line}")),
            result=self._name(result) if result and is_numbered else "",
            statement=is_statement and is_numbered,
        )
        self._assertions.append(assertion)
        if result:
            (self._statements if is_statement else self._proofs)[result].append(assertion)
        for label in {*assertion.labels, result.label if result and is_statement else ""} - {""}:
            self._labelled[label].append(assertion)

    def statement_of(self, result: OutlinedResult) -> list[Assertion]:
        return self._statements[result]

    def theorem(self, result: OutlinedResult, *, says_more: bool) -> Heading:
        return Heading(self._name(result), place_of(result.place), says_more)

    def extents(self, block: Block) -> Iterator[Extent]:
        """Of the statements and proofs in the block that begin and end in one file."""
        result, (file, first) = block.result, block.place
        if block.part in (Part.STATEMENT, Part.PROOF) and block.end and block.end.file == file:
            name = self._names.get(result, "") if result else ""
            if name or block.part is Part.PROOF:
                lines = range(first, block.end.line + 1)
                yield Extent(name, block.part is Part.PROOF, str(file), lines)
        for child in block.children:
            if isinstance(child, Block):
                yield from self.extents(child)

    def _name(self, result: OutlinedResult) -> str:
        """LaTeX decides the numbers, so a result goes by its label or its line."""
        if result not in self._names:
            included = self._included(result.place.file)
            place = f"at line {result.place.line}" + (included and f" of {included}")
            name = f"{result.kind} {result.label or place}"
            self._names[result] = name + "'" * self._namesakes[name]
            self._namesakes[name] += 1
        return self._names[result]

    def doubt_setting(self, *, only_of_results: bool) -> None:
        for assertion in self._assertions:
            assertion.has_unread_setting = bool(assertion.result) or not only_of_results

    def steps(self) -> list[Step]:
        """As in the text, but a statement follows its proof, and what is cited comes first."""
        for assertion in self._assertions:
            result = assertion.result
            proof = self._proofs.get(result, []) if result else []
            if not result or not proof or assertion not in self._statements[result]:
                self._settle(assertion)
            if result and proof and assertion is proof[-1]:
                self._settle_result(result)
        return self._steps

    def _settle_result(self, result: OutlinedResult) -> None:
        if result not in self._begun and len(self._begun) < MOST_PULLED:
            for assertion in (*self._proofs[result], *self._statements[result]):
                self._settle(assertion)

    def _settle(self, user: Assertion) -> None:
        if user in self._done:
            return
        self._begun += [user.result] if user.result else []
        for citation in user.citations:
            self._pull(citation, user)
        del self._begun[len(self._begun) - bool(user.result) :]
        if user in self._done:
            return
        if user.proposition:
            for citation in user.citations:
                self._steps += self._obligations(user, citation)
        self._steps.append(self._finished(user))
        self._done.add(user)
        if user.step.statement and user.result and self._is_grounded(user, user.result):
            for name in user.names:
                self._results_by_name[name].append(user)

    def _is_grounded(self, statement: Assertion, result: OutlinedResult) -> bool:
        """One without a proof may be restated later, and must not be used to prove itself."""
        return bool(self._proofs[result] or statement.step.assumed)

    def _pull(self, citation: CitedLabel, user: Assertion) -> None:
        cited = self._labelled.get(citation.label, [])
        if citation.comment and not cited:
            close = get_close_matches(citation.label, self._labelled, 1)
            advice = f"; did you mean {close[0]}?" if close else ""
            message = f"no step has the label {citation.label}{advice}"
            self._steps.append(self._error(citation.comment, message))
        for result in {step.result for step in cited if step.step.statement and step.result}:
            if not self._done.issuperset(self._statements[result]):
                self._settle_result(result)

    def _finished(self, user: Assertion) -> Step:
        if not user.proposition:
            return user.step
        cited = [step for each in user.citations for step in self._labelled.get(each.label, [])]
        if user.citations and not user.cited_facts:
            user.may_lack_conditions |= not any(step.proposition for step in cited)
        user.facts = [
            fact
            for fact in user.facts
            if fact.is_declared
            or not (fact.is_standing and self._is_conclusion(fact.proposition or TRUE, user))
        ]
        return with_surroundings(user, list(self._premises(user)))

    def _premises(self, user: Assertion) -> Iterator[ContextPremise]:
        taken: set[Assertion] = set()
        for citation in (*user.citations, *reversed(user.offered)):
            for step in self._labelled.get(citation.label, [])[-MOST_CITED:]:
                if step not in taken and len(taken) < MOST_CITED and self._may_use(user, step):
                    taken.add(step)
                    yield from premises_from(step, user, citation)
        for step in (*self._lines_of_proof(user), *user.earlier, *self._earlier_results(user)):
            if step not in taken and self._may_use(user, step):
                taken.add(step)
                yield from premises_from(step, user)

    def _lines_of_proof(self, user: Assertion) -> list[Assertion]:
        if not user.result or user not in self._statements[user.result]:
            return []
        lines = self._proofs[user.result][-10 * NEAREST :]
        return nearest_steps(user, [step for step in lines if self._may_use(user, step)])

    def _earlier_results(self, user: Assertion) -> list[Assertion]:
        """Those that speak only of functions that the step speaks of."""
        assert user.proposition
        functions = user.names - user.proposition.free
        steps = {s: None for n in sorted(functions) for s in self._results_by_name[n][-NEAREST:]}
        alike = [s for s in steps if s.proposition and s.names - s.proposition.free <= functions]
        return nearest_steps(user, alike)[:MOST_RESULTS]

    def _may_use(self, user: Assertion, step: Assertion) -> bool:
        if step not in self._done or not step.is_asserted or not step.proposition:
            return False
        if step.step.statement and step.result and user.is_in_unnamed_proof:
            # One with no proof of its own may be the very result that is being proved.
            return self._is_grounded(step, step.result) or _has_comment(user)
        if step.result is user.result or (step.step.assumed and not step.step.statement):
            return True
        return not self._is_conclusion(step.proposition, user) or _has_comment(user)

    def _is_conclusion(self, proposition: Term, user: Assertion) -> bool:
        """The text may announce a result, or give it as a definition, before it is proved."""
        forms = [proposition]
        while forms[-1].op == "ForAll":
            forms.append(forms[-1].args[0])
        own = [s.proposition for s in self._statements.get(user.result, [])] if user.result else []
        return not set(map(canonical, forms)).isdisjoint(map(canonical, filter(None, own)))

    def _obligations(self, user: Assertion, citation: CitedLabel) -> Iterator[Step]:
        """A step for each condition of the cited result that the given values make definite."""
        values = dict(citation.values)
        cited = self._labelled.get(citation.label, []) if values else []
        facts = {fact for step in cited for fact in lapsed_hypotheses(step, user, values)}
        ordered = sorted(facts, key=lambda fact: fact.time)
        parts = [part for fact in ordered for part in conjuncts(fact.proposition or TRUE)]
        for need in dict.fromkeys(p for p in parts if p.free and p.free <= values.keys()):
            try:
                need = substitute(need, values)
            except IllSorted:
                continue
            assert user.link
            label = f"{citation.label} needs {plain(as_relation(need))}"
            step = Step(
                f"{user.step.id}: {label}",
                user.step.place,
                Claim((as_relation(need),)),
                label,
                serves=user.step.id,
                surroundings=Surroundings(source=label),
            )
            link = replace(user.link, proposition=need)
            yield self._finished(replace(user, step=step, link=link, citations=[], offered=()))

"""An audit on one screen: the theorems by standing, what to look at, the counts and a next step."""

from __future__ import annotations

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TextIO

from pacproofs.audit.referee.remarks import Evidence
from pacproofs.audit.results import Audit, StepResult
from pacproofs.audit.suggested_declarations import SuggestedDeclaration, wanted_declarations
from pacproofs.outcome import Verdict
from pacproofs.report import findings, summary
from pacproofs.report.findings import MOST_REASONS, reasons
from pacproofs.report.phrases import as_text, counted, visible
from pacproofs.report.roll import roll
from pacproofs.report.screen import BOLD, COLOURS, DIM, MARGIN, Screen

HEIGHT = 80
LONGEST = 180
"""The characters of a formula or a sentence. `--show` gives the rest."""
MOST_NOTES = 4
MOST_ERRATA = 2
MOST_DECLARATIONS = 4

_FRAME = 3
"""The lines of a section besides its steps: the heading, the count of the rest, and a blank."""
_ERRORS = "Could not be used"
_FAILURES = "Failures"
_SUSPECTS = "Suspects: there is evidence of a slip, though not all the context is certain"
_GAPS = "Gaps: these do not follow from what is stated, and may still be true"
_ERRATA = "The first recorded erratum of each paper"


def print_overview(audit: Audit, file: TextIO | None = None) -> None:
    screen = Screen(file)
    top, bottom = list(_standings(screen, audit)), list(_closing(screen, audit))
    middle = _sections(screen, _to_look_at(audit), HEIGHT - len(top) - len(bottom))
    for line in (*top, *middle, *bottom):
        screen.line(line)


def new_findings(audit: Audit) -> list[StepResult]:
    """Those that the author has not recorded, the strongest evidence first."""
    return sorted((step for step in audit.steps if step.status in (1, 2)), key=_rank)


def _rank(step: StepResult) -> tuple[int, int]:
    suspicion = step.remarks and step.remarks.suspicion
    strength = list(Evidence).index(suspicion.evidence) if suspicion else 0
    return (_FAILURES, _SUSPECTS, _GAPS, _ERRORS).index(_heading(step)), strength


def _heading(step: StepResult) -> str:
    headings = {Verdict.ERROR: _ERRORS, Verdict.SUSPECT: _SUSPECTS, Verdict.GAP: _GAPS}
    return headings.get(step.verdict, _FAILURES)


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def _standings(screen: Screen, audit: Audit) -> Iterator[str]:
    before = None
    for standing, text in roll(audit):
        lead = screen.paint(standing.ljust(10), COLOURS[standing])
        yield (lead if standing is not before else " " * 10) + _clipped(visible(text))
        before = standing
    if before:
        yield ""


def _to_look_at(audit: Audit) -> dict[str, list[StepResult]]:
    sections = defaultdict(list)
    for step in new_findings(audit):
        sections[_heading(step)].append(step)
    if sections:
        return sections
    firsts: dict[str, StepResult] = {}
    for step in findings.findings(audit.steps):
        if step.confirmed_erratum:
            firsts.setdefault(step.paper, step)
    return {_ERRATA: list(firsts.values())} if firsts else {}


def _sections(screen: Screen, sections: dict[str, list[StepResult]], room: int) -> Iterator[str]:
    """Each takes what it needs of the room, and leaves those after it enough for one step."""
    for later, (heading, steps) in zip(range(len(sections))[::-1], sections.items(), strict=True):
        allowed = room - _FRAME - later * (_FRAME + 1 + MOST_REASONS)
        lines, shown = list[str](), 0
        for step in steps[: MOST_ERRATA if heading == _ERRATA else None]:
            entry = list(_entry(screen, step))
            if len(lines) + len(entry) > allowed:
                break
            lines, shown = lines + entry, shown + 1
        if shown < len(steps):
            lines.append(_rest(steps[shown:]))
        yield from (screen.paint(heading, BOLD), *lines, "")
        room -= len(lines) + 2


def _rest(steps: Sequence[StepResult]) -> str:
    places = ", ".join(dict.fromkeys(map(findings.place, steps)))
    return _clipped(visible(f"{len(steps)} more, which --verbose lists: {places}"))


def _entry(screen: Screen, step: StepResult) -> Iterator[str]:
    verdict = screen.paint(f"{step.verdict}:", COLOURS[step.verdict])
    formula = as_text(findings.formula(step))
    if len(formula) > LONGEST and step.claim:  # macros may have made the source long
        formula = as_text([step.claim.links])
    formula = _clipped(" ".join(formula.split()))
    name = step.result if step.remarks or not step.claim else findings.name(step)
    aside = "; ".join(filter(None, (name, findings.remark(step) * bool(step.erratum_fault))))
    words = [f"{visible(findings.place(step))}:", verdict, formula]
    yield " ".join(filter(None, (*words, aside and screen.paint(f" ({visible(aside)})", DIM))))
    for label, phrase, _ in reasons(step):
        # A message of several lines points at a column, and ends with its cause.
        text = as_text(phrase).rpartition("\n")[2].lstrip(" ^")
        yield screen.paint(f"  {label}".ljust(MARGIN), DIM) + _clipped(text)


def _closing(screen: Screen, audit: Audit) -> Iterator[str]:
    for note in _notes(audit):
        yield screen.paint(_clipped(visible(note)), DIM)
    yield screen.paint(summary.audit_sentence(audit), BOLD)
    wanted = wanted_declarations(audit.steps)[:MOST_DECLARATIONS]
    if wanted:
        yield "Declarations that would help most, if true (--write-context writes them out):"
        yield from map(_declaration, wanted)
    if audit.steps:
        yield f"Next: {_next_step(audit, may_declare=bool(wanted))}"


def _declaration(declaration: SuggestedDeclaration) -> str:
    steps = declaration.steps
    places = f"{counted(len(steps), 'step')}, from {findings.place(steps[0])}"
    return _clipped(visible(f"  {declaration.comment}  ({places})"))


def _notes(audit: Audit) -> list[str]:
    """Of several papers, only the first note of each."""
    if len(audit.papers) == 1:
        return list(audit.papers[0].notes[:MOST_NOTES])
    papers = defaultdict(list)
    for paper in audit.papers:
        if paper.notes:
            papers[paper.notes[0]].append(paper.name)
    return [f"{', '.join(names)}: {note}" for note, names in papers.items()][:MOST_NOTES]


def _next_step(audit: Audit, *, may_declare: bool) -> str:
    waiting = new_findings(audit)
    if not waiting and may_declare:
        return "declare those that the paper means, and audit again."
    if not waiting and any(step.status and step.remarks for step in audit.steps):
        return "--html FILE marks each step in its place in the text, and --verbose lists them."
    waiting = waiting or [step for step in audit.steps if step.status]
    if not waiting:
        return "--verbose lists every step, and --html FILE writes a report to send."
    if not (step := waiting[0]).line:
        return f"mend {visible(step.file)}."
    place = visible(shlex.quote(findings.place(step)))
    return f"--show {place} gives that step in full, and --verbose lists them all."

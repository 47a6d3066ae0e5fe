"""New findings as workflow commands, which GitHub Actions shows on their lines."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from pacproofs.audit.results import Audit
from pacproofs.outcome import Verdict
from pacproofs.report import findings
from pacproofs.report.overview import new_findings
from pacproofs.report.phrases import as_text, visible

_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ":": "%3A", ",": "%2C"}


def workflow_commands(audit: Audit, checkout: Path) -> Iterator[str]:
    """What is not known to be false is a warning."""
    for step in new_findings(audit):
        level = "warning" if step.verdict in (Verdict.SUSPECT, Verdict.GAP) else "error"
        file, root = Path(step.file).resolve(), checkout.resolve()
        properties = {
            "file": file.relative_to(root).as_posix() if file.is_relative_to(root) else step.file,
            "line": str(step.line or 1),
            "title": f"pacproofs: {step.verdict}",
        }
        listed = ",".join(
            f"{key}={visible(value).translate(str.maketrans(_IN_PROPERTY))}"
            for key, value in properties.items()
        )
        rows = [f"{row.label}: {as_text(row.phrase)}" for row in findings.reasons(step)]
        message = "\n".join(filter(None, (as_text(findings.formula(step)), *rows)))
        yield f"::{level} {listed}::{message.translate(str.maketrans(_IN_MESSAGE))}"

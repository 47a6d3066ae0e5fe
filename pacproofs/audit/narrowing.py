"""Whether a theorem needs the conditions that comments add to it."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.audit.judge import judge
from pacproofs.audit.options import Options
from pacproofs.audit.tasks import Judged, Task
from pacproofs.outcome import Verdict
from pacproofs.workers.pool import checkpoint


def judge_in_full(task: Task, options: Options) -> Judged:
    """Judge a step. A narrowed statement that is proved is tried on its own conditions too."""
    judged = judge(task, options)
    narrowing = task.step.narrowing
    if narrowing is None or judged.result.verdict is not Verdict.PROVED or task.step.erratum:
        return judged
    checkpoint(judged, options.timeout)
    step = replace(
        task.step, claim=narrowing.claim, sufficient=narrowing.sufficient, notes=narrowing.notes
    )
    printed = replace(task, step=step)
    # A failure here is not reported, so it gets neither repairs nor examples.
    wider = judge(printed, replace(options, repair=False, examples=0))
    if wider.result.verdict is not Verdict.PROVED or wider.result.inherited:
        return judged
    if options.examples:
        wider = judge(printed, options)
    seconds = judged.result.seconds + wider.result.seconds
    return replace(wider, result=replace(wider.result, seconds=seconds), without_narrowing=True)

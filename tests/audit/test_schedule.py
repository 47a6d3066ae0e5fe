"""The order in which workers answer changes no result."""

from dataclasses import replace

from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.audit.sources import load
from pacproofs.workers.pool import WAIT, Done

PAPER = r"""
% pacproofs: assume a > 0
We have \[ f(a) \le g(a). \]
Hence \[ f(a) + 1 \le g(a) + 1. \]
Also \[ (a + 1)^2 = a^2 + 3a + 1. \]
Hence \[ (a + 1)^2 - 1 = a^2 + 3a. \]
Also \[ \ln(1 + a) \le a. \]
Hence \[ \ln(1 + a) + f(a) \le a + g(a). \]
"""


class Workers:
    """It draws up to `width` tasks ahead, and answers the latest first."""

    def __init__(self, width):
        self.width, self.reviews = width, 0

    def map(self, work, tasks, _, in_order):
        drawn = []
        for task in tasks:
            drawn += [] if task is WAIT else [task]
            if task is WAIT or len(drawn) >= self.width:
                yield self.answer(work, drawn.pop())
        while drawn:
            yield self.answer(work, drawn.pop())

    def answer(self, work, task):
        self.reviews += not isinstance(task, Done)
        return task, task.result if isinstance(task, Done) else work(task)


def test_an_answer_to_a_wrong_forecast_does_not_count(tmp_path):
    (tmp_path / "paper.tex").write_text(PAPER)
    documents, patient, eager = load([tmp_path / "paper.tex"]), Workers(1), Workers(6)
    expected, found = (
        [replace(each, seconds=0) for each in Run(documents, workers, Options(repair=False))]
        for workers in (patient, eager)
    )
    assert found == expected
    assert {"gap", "follows", "proved"} < {each.verdict for each in found}
    assert patient.reviews == 6 < eager.reviews < 12

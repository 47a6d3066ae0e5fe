"""`--plot` draws over the chart of an experiment, and over no other picture."""

from io import BytesIO

import pytest
from matplotlib.figure import Figure

from pacproofs.cli import main
from pacproofs.learning.experiments import EXPERIMENTS, charts
from pacproofs.learning.experiments.provenance import is_chart

EXPERIMENT = EXPERIMENTS["packing"]  # its title has a ligature


def unmarked(figure, file_format):
    figure.add_subplot().plot([1, 2], [3, 5])
    picture = BytesIO()
    figure.savefig(picture, format=file_format, dpi=150)
    return picture.getvalue()


@pytest.mark.parametrize("file_format", ["png", "svg", "pdf"])
def test_a_chart_is_known_by_its_mark_or_by_its_title(file_format):
    assert is_chart(charts.rendered(Figure(), file_format))
    assert is_chart(unmarked(charts.titled_figure(EXPERIMENT), file_format))
    theirs = charts.titled_figure(EXPERIMENT)
    theirs.suptitle("Results", fontsize="medium")
    picture = unmarked(theirs, file_format)
    assert not is_chart(picture)
    assert not is_chart(picture[:100])


def test_a_paper_that_embeds_a_chart_is_left_alone(tmp_path, capsys):
    content = b"%PDF-1.5\n" + charts.rendered(Figure(), "pdf")
    (paper := tmp_path / "paper.pdf").write_bytes(content)
    assert main(["experiment", EXPERIMENT.name, "--plot", str(paper)]) == 2
    assert (paper.read_bytes(), capsys.readouterr().out) == (content, "")

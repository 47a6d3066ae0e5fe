"""An experiment's rows as a picture."""

from collections.abc import Sequence
from io import BytesIO
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pacproofs.learning.experiments.experiment import Chart, Experiment, Row

CREATOR = "pacproofs experiment --plot"


def draw(experiment: Experiment, rows: Sequence[Row], file_format: str) -> bytes:
    figure = titled_figure(experiment)
    for index, chart in enumerate(experiment.charts, start=1):
        _draw_chart(figure.add_subplot(1, len(experiment.charts), index), chart, rows)
    return rendered(figure, file_format)


def title(experiment: Experiment) -> str:
    return experiment.summary[0].upper() + experiment.summary[1:]


def titled_figure(experiment: Experiment) -> Figure:
    figure = Figure(figsize=(3 + 4 * len(experiment.charts), 4.8), layout="constrained")
    figure.suptitle(title(experiment), fontsize="medium")
    return figure


def rendered(figure: Figure, file_format: str) -> bytes:
    picture = BytesIO()
    figure.savefig(picture, format=file_format, dpi=150, metadata={"Creator": CREATOR})
    return picture.getvalue()


def _draw_chart(axes: Axes, chart: Chart, rows: Sequence[Row]) -> None:
    def series(key: str, some: Sequence[Row]) -> tuple[list[float], list[float]]:
        pairs = ((row[chart.x], row.get(key)) for row in some)
        points = [(float(x), float(y)) for x, y in pairs if x is not None and y is not None]
        points.sort(key=lambda point: point[0])
        return [x for x, _ in points], [y for _, y in points]

    names = [str(row[chart.group]) if chart.group else "measured" for row in rows]
    for name, marker in zip(dict.fromkeys(names), cycle("osx+")):
        xs, ys = series(chart.measured, [r for r, n in zip(rows, names, strict=True) if n == name])
        if xs:
            axes.plot(xs, ys, marker, label=name, fillstyle="none", markersize=8, zorder=3)
    bounded = [row for row in rows if row.get("low") is not None and row["high"] is not None]
    if bounded:
        (xs, lows), (_, highs) = series("low", bounded), series("high", bounded)
        axes.vlines(xs, lows, highs, label="95% interval")
    for key, style in zip(chart.claimed, cycle(["-", "--", ":"])):
        axes.plot(*series(key, rows), style, marker="_", color="0.3", label=key.replace("_", " "))
    if chart.log and axes.dataLim.ymax > 0:
        axes.set_yscale("log")
    elif axes.dataLim.ymin >= 0:
        axes.set_ylim(0, 1.1 * axes.dataLim.ymax or 1)
    if isinstance(rows[0][chart.x], int):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    else:
        axes.set_xscale("log")
    axes.set(xlabel=chart.x, ylabel=chart.measured.replace("_", " "))
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=3, frameon=False)

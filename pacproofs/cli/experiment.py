"""`pacproofs experiment`: run one of the papers' algorithms against its claimed bound."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from pacproofs.cli.arguments import Parser, UsageError
from pacproofs.cli.files import Output
from pacproofs.cli.progress import Progress
from pacproofs.learning.experiments import EXPERIMENTS
from pacproofs.learning.experiments.experiment import Experiment, Row
from pacproofs.learning.parameters import ParameterError

PLOT_FORMATS = ("png", "svg", "pdf")


def _is_chart(picture: bytes) -> bool:
    from pacproofs.learning.experiments.provenance import is_chart

    return is_chart(picture)


CHART = Output("a chart", _is_chart)


def main(arguments: list[str]) -> int:
    if arguments in ([], ["-h"], ["--help"]):
        print("usage: pacproofs experiment NAME [--seed N] [--json] [--plot FILE] [OPTION]...\n")
        for listed in EXPERIMENTS.values():
            print(f"  {listed.name:<12} {listed.summary}")
        print("\n'pacproofs experiment NAME --help' shows an experiment's options.")
        return 0
    if arguments == ["--json"]:
        for listed in EXPERIMENTS.values():
            print(json.dumps({"name": listed.name, "summary": listed.summary}))
        return 0
    name = next((word for word in arguments if word in EXPERIMENTS), None)
    if name is None:
        raise UsageError(f"{arguments[0]!r} is no experiment; name one of {', '.join(EXPERIMENTS)}")
    experiment, at = EXPERIMENTS[name], arguments.index(name)
    options = vars(_parser(experiment).parse_args(arguments[:at] + arguments[at + 1 :]))
    as_json, plot = options.pop("json"), options.pop("plot")
    rows = _run(experiment, options, as_json)
    if not as_json:
        print(_heading(experiment, options), _table(rows), experiment.legend, sep="\n\n")
    if plot:
        from pacproofs.learning.experiments.charts import draw

        CHART.write(plot, draw(experiment, rows, plot.suffix[1:].lower()))
    return int(any(row.get("holds") is False for row in rows))


def _parser(experiment: Experiment) -> Parser:
    parser = Parser(f"experiment {experiment.name}", f"{experiment.summary}\n\n{experiment.legend}")
    for name, read, default, text in experiment.options:
        parser.add_argument(
            f"--{name}",
            type=read,
            default=default,
            nargs="+" if isinstance(default, tuple) else None,
            help=text if default is None else f"{text} (default: {_words(default)})",
        )
    parser.add_argument("--seed", type=int, default=0, help="fixes all random choices (default: 0)")
    parser.add_json()
    parser.add_argument("--plot", type=_picture, metavar="FILE", help="draw a .png, .svg or .pdf")
    return parser


def _picture(text: str) -> Path:
    if Path(text).suffix[1:].lower() not in PLOT_FORMATS:
        raise argparse.ArgumentTypeError(f"{text} must end in .png, .svg or .pdf")
    return CHART.destination(text)


def _run(experiment: Experiment, options: dict[str, int], as_json: bool) -> list[Row]:
    rows = []
    try:
        total, results = experiment(**options)
        with Progress(total, "rows") as progress:
            for row in results:
                rows.append(row)
                if as_json:
                    progress.clear()
                    print(json.dumps(row), flush=True)
                progress.advance()
    except ParameterError as error:
        raise UsageError(str(error)) from error
    return rows


def _heading(experiment: Experiment, options: dict[str, int]) -> str:
    given = (f"--{name} {_words(value)}" for name, value in options.items() if value is not None)
    return f"{experiment.name}: {experiment.summary}\n{' '.join(given)}"


def _words(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _table(rows: Sequence[Row]) -> str:
    columns = [[key, *(_cell(row[key]) for row in rows)] for key in rows[0]]
    padded = ([cell.rjust(max(map(len, column))) for cell in column] for column in columns)
    return "\n".join("  ".join(line) for line in zip(*padded, strict=True))


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "NO"
    if isinstance(value, float):
        return f"{value:.6g}"
    return "-" if value is None else str(value)

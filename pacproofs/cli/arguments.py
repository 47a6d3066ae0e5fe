"""The argument parser, and the options that several commands share."""

from __future__ import annotations

import argparse
import math
import re
from typing import Any

MOST_JOBS = 256
_OPTION = re.compile(r"--[a-z][a-z-]+(=|$)|-[a-z]$")


class UsageError(Exception):
    """The command cannot be carried out as given. It ends with the message and status 2."""


class Parser(argparse.ArgumentParser):
    """Takes `-x <= 1` for a formula, not an option."""

    def __init__(self, command: str, description: str, example: str | None = None) -> None:
        super().__init__(
            prog=f"pacproofs {command}",
            description=description,
            epilog=example and f"example:\n  pacproofs {command} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def _parse_optional(self, arg_string: str) -> Any:
        return super()._parse_optional(arg_string) if _OPTION.match(arg_string) else None

    def add_range(self) -> None:
        self.add_argument(
            "--where",
            action="append",
            default=[],
            metavar="RELATION",
            help="a hypothesis or a declaration: '0 < x < 1', 'u in R^d'; may be repeated",
        )
        self.add_argument(
            "--integer",
            action="extend",
            default=[],
            type=names,
            metavar="NAME",
            help="a variable that takes integer values only; may be repeated",
        )
        self.add_argument("--latex", action="store_true", help="the formulas are in LaTeX")

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print one JSON object a line")

    def add_limits(self, default: float, unit: str) -> None:
        self.add_argument(
            "--timeout",
            type=seconds,
            default=default,
            metavar="SECONDS",
            help=f"the time limit for each {unit} (default: %(default)g)",
        )
        self.add_argument(
            "--jobs", type=jobs, metavar="N", help="worker processes (default: one for each core)"
        )


def names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number of seconds")
    return float(text)


def count(text: str) -> int:
    if int(text) < 0:
        raise argparse.ArgumentTypeError(f"{text} is negative")
    return int(text)


def jobs(text: str) -> int:
    if not 1 <= int(text) <= MOST_JOBS:
        raise argparse.ArgumentTypeError(f"{text} is not between 1 and {MOST_JOBS}")
    return int(text)

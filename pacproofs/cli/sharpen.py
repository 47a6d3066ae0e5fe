"""`pacproofs sharpen`: the widest range and the best constants of a claim, true or false."""

from __future__ import annotations

import sys
from argparse import Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from pacproofs.audit.options import Options
from pacproofs.cli.arguments import Parser, UsageError
from pacproofs.cli.certificate_files import CertificateFolder
from pacproofs.cli.files import folder

if TYPE_CHECKING:
    from pacproofs.audit.sharpening import Question
    from pacproofs.kernel.claims import Claim


def main(arguments: list[str]) -> int:
    parser = Parser(
        "sharpen",
        "Find how far a range can go and how tight a constant can be. Each answer is proved.\n"
        "With neither --range nor --constant, every range and number is tried, one at a time.",
        '"tan(x) <= 2*x" --where "0 <= x <= pi/4" --range x --constant 2',
    )
    add = parser.add_argument
    add("claim", metavar="CLAIM", help="a relation or a chain of them, in quotes")
    parser.add_range()
    add("--range", action="append", default=[], metavar="NAME", help="a variable to widen")
    add(
        "--constant",
        action="append",
        default=[],
        metavar="NUMBER",
        help="a number in the claim, or a name that stands for one, to tighten",
    )
    parser.add_json()
    add("--certificates", type=folder, metavar="DIR", help="write each answer's certificate")
    parser.add_limits(Options().timeout, "question")
    return _sharpen(parser.parse_args(arguments))


def _sharpen(args: Namespace) -> int:
    from pacproofs.audit.results import StepRepair
    from pacproofs.audit.sharpening import answers
    from pacproofs.audit.single_claims import Request, check_claims
    from pacproofs.report.jsonlines import json_line
    from pacproofs.report.terminal import print_step
    from pacproofs.workers.pool import Lost, Workers

    options = Options(args.timeout, repair=False, certify=bool(args.certificates))
    request = Request("claim", args.claim, tuple(args.where), tuple(args.integer), args.latex)
    found, notes = [], []
    with Workers(args.jobs, preload=["pacproofs.settle"]) as workers:
        [step] = check_claims([request], workers, options)
        questions = _questions(step.claim, args) if step.claim else []
        for question, answer in answers(questions, workers, options):
            if isinstance(answer, Lost):
                notes.append(f"{question}: {answer.cause}")
            elif answer is None:
                notes.append(f"{question}: nothing sharper was proved")
            else:
                found.append(StepRepair.of(answer))
    step = replace(step, repairs=tuple(found), notes=(*step.notes, *notes))
    if args.certificates:
        CertificateFolder(args.certificates).add(step)
    if args.json:
        print(json_line(step))
    else:
        print_step(step, sys.stdout)
    return 2 if step.status == 2 else 0 if found else 3


def _questions(claim: Claim, args: Namespace) -> list[Question]:
    from pacproofs.audit.sharpening import Question, natural_questions
    from pacproofs.notation.strings import read_term

    try:
        asked = [Question(claim, read_term(name), about_range=True) for name in args.range]
        asked += [Question(claim, read_term(text), about_range=False) for text in args.constant]
    except ValueError as error:
        raise UsageError(str(error)) from None
    return asked or natural_questions(claim)

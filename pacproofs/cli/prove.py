"""`pacproofs prove`: settle one claim, or a batch of them."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections import Counter
from typing import TYPE_CHECKING

from pacproofs.audit.options import Options
from pacproofs.cli.arguments import Parser
from pacproofs.cli.certificate_files import CertificateFolder, write_certificate
from pacproofs.cli.files import CERTIFICATE, folder
from pacproofs.cli.progress import Progress

if TYPE_CHECKING:
    from pacproofs.audit.results import StepResult
    from pacproofs.outcome import Verdict


def main(arguments: list[str]) -> int:
    parser = Parser(
        "prove",
        "Prove a claim over its whole range, or refute it and repair it.",
        '"2^n >= n^2" --where "n >= 4" --integer n',
    )
    add = parser.add_argument
    add("claim", nargs="?", metavar="CLAIM", help="a relation or a chain of them, in quotes")
    parser.add_range()
    parser.add_json()
    add("--explain", action="store_true", help="print the proof in a few lines")
    add(
        "--certificate",
        type=CERTIFICATE.destination,
        metavar="FILE",
        help="write the verdict's certificate",
    )
    add("--batch", metavar="FILE.jsonl", help="one claim a line; - is standard input")
    add("--repair", action="store_true", help="look for repairs in a batch too")
    add("--certificates", type=folder, metavar="DIR", help="write every certificate, repairs' too")
    parser.add_limits(Options().timeout, "claim")
    args, extra = parser.parse_known_args(arguments)
    if extra:
        advice = "" if extra[0].startswith("--") else "; put each formula in quotes"
        parser.error(f"unrecognized arguments: {' '.join(extra)}{advice}")
    if (args.claim is None) == (args.batch is None):
        parser.error("give either a CLAIM or --batch FILE.jsonl")
    if args.batch is None:
        return _prove_one(args)
    if args.where or args.integer or args.latex:
        parser.error('in a batch each line has its own "where", "integers" and "latex"')
    if args.certificate:
        parser.error("a batch has many certificates: use --certificates DIR")
    return _prove_batch(args)


def _prove_one(args: Namespace) -> int:
    from pacproofs.audit.single_claims import Request, check_claims
    from pacproofs.workers.pool import Workers

    request = Request("claim", args.claim, tuple(args.where), tuple(args.integer), args.latex)
    with Workers(1, preload=["pacproofs.settle"]) as workers:
        [step] = check_claims([request], workers, _options(args))
    if args.certificates:
        CertificateFolder(args.certificates).add(step)
    if args.certificate and step.outcome.certificate:
        write_certificate(args.certificate, step.outcome.certificate)
    elif args.certificate:
        print(f"{args.certificate} is not written: the claim is not settled", file=sys.stderr)
    _show(step, args)
    return step.status


def _prove_batch(args: Namespace) -> int:
    from pacproofs.audit.results import exit_status
    from pacproofs.audit.single_claims import check_claims
    from pacproofs.cli.batch import instalments
    from pacproofs.workers.pool import Workers

    options = _options(args)
    certificates = args.certificates and CertificateFolder(args.certificates)
    tally: Counter[Verdict] = Counter()
    statuses = set()
    with (
        open(sys.stdin.fileno() if args.batch == "-" else args.batch, "rb") as stream,
        Workers(args.jobs, preload=["pacproofs.settle"]) as workers,
        Progress(None, "claims") as progress,
    ):
        for requests in instalments(stream):
            for step in check_claims(requests, workers, options):
                if certificates:
                    certificates.add(step)
                progress.clear()
                _show(step, args)
                progress.advance()
                tally[step.verdict] += 1
                statuses.add(step.status)
    if not args.json:
        from pacproofs.report.terminal import print_tally

        print_tally(tally, sys.stdout)
    return exit_status(statuses)


def _options(args: Namespace) -> Options:
    certify = bool(args.explain or args.certificate or args.certificates)
    return Options(args.timeout, repair=args.repair or args.batch is None, certify=certify)


def _show(step: StepResult, args: Namespace) -> None:
    if args.json:
        from pacproofs.report.jsonlines import json_line

        sys.stdout.write(json_line(step) + "\n")
    else:
        from pacproofs.report.terminal import print_step

        print_step(step, sys.stdout, explain=args.explain)
    sys.stdout.flush()

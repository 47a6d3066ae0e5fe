"""`pacproofs audit`: check derivations and manuscripts."""

from __future__ import annotations

import sys
from argparse import Namespace

from pacproofs.audit.options import Options
from pacproofs.cli.arguments import Parser, count
from pacproofs.cli.files import HTML, MARKDOWN, folder
from pacproofs.cli.progress import Progress


def main(arguments: list[str]) -> int:
    parser = Parser(
        "audit",
        "Check every step of derivations and manuscripts, and say which theorems stand.",
        "paper.tex --html report.html",
    )
    add = parser.add_argument
    add(
        "sources",
        nargs="*",
        metavar="PATH_OR_NAME",
        help="a .py or .tex file, a folder, or a bundled derivation (default: all bundled ones)",
    )
    parser.add_json()
    add("--verbose", action="store_true", help="list the steps that hold too")
    add("--html", type=HTML.destination, metavar="FILE", help="write a self-contained report")
    add(
        "--markdown",
        type=MARKDOWN.destination,
        metavar="FILE",
        help="write the findings, for a review",
    )
    add("--certificates", type=folder, metavar="DIR", help="write what `verify` replays")
    add(
        "--examples",
        type=count,
        default=Options().examples,
        metavar="N",
        help="try N Hypothesis examples on every step, the proved ones too",
    )
    parser.add_timeout(Options().timeout, "step, and for running each derivation")
    parser.add_jobs()
    args = parser.parse_intermixed_args(arguments)
    if args.html and args.markdown and args.html.resolve() == args.markdown.resolve():
        parser.error("--html and --markdown name the same file")
    return _audit(args)


def _remark(line: str) -> None:
    from pacproofs.report.phrases import visible

    print(visible(line), file=sys.stderr)


def _audit(args: Namespace) -> int:
    from pacproofs.audit.engine import Run
    from pacproofs.audit.sources import load
    from pacproofs.report.jsonlines import json_line
    from pacproofs.report.terminal import print_audit
    from pacproofs.workers.pool import Workers

    if args.certificates:
        args.certificates.mkdir(parents=True, exist_ok=True)
    certify = bool(args.certificates or args.html)
    options = Options(args.timeout, certify=certify, examples=args.examples)
    documents = load(args.sources, args.timeout, _remark)
    with Workers(args.jobs, preload=["pacproofs.settle"]) as workers:
        run = Run(documents, workers, options)
        with Progress(len(run), "steps") as progress:
            for step in run:
                if args.json:
                    progress.clear()
                    print(json_line(step), flush=True)
                progress.advance()
        audit = run.audit()
    try:
        if not args.json:
            print_audit(audit, sys.stdout, verbose=args.verbose)
    finally:  # the reports are wanted even if the output is piped to `head`
        if args.certificates:
            from pacproofs.cli.manifests import write_manifests

            write_manifests(args.certificates, documents, audit, run.ledger)
        if args.markdown:
            from pacproofs.report.markdown import markdown

            MARKDOWN.write(args.markdown, markdown(audit))
        if args.html:
            from pacproofs.report.html import html

            HTML.write(args.html, html(audit))
    return audit.status

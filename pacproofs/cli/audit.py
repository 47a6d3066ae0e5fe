"""`pacproofs audit`: check derivations and manuscripts."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pacproofs.audit.options import Options
from pacproofs.cli.arguments import Parser, UsageError, count
from pacproofs.cli.files import HTML, MARKDOWN, folder
from pacproofs.cli.progress import Progress

if TYPE_CHECKING:
    from pacproofs.audit.engine import Run
    from pacproofs.audit.results import Audit, StepResult
    from pacproofs.documents.model import Document
    from pacproofs.workers.pool import Workers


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
        help="a .py, .tex, .md or .qmd file, an arXiv or Overleaf archive, a folder, "
        "or a bundled derivation (default: all bundled ones)",
    )
    parser.add_json()
    add("--verbose", action="store_true", help="list every result and every step")
    add(
        "--show",
        metavar="WHAT",
        help="check only one result or one line, and show it in full: 'Lemma 2', or paper.tex:40",
    )
    add(
        "--write-context",
        action="store_true",
        help="start a context file beside the manuscript, with the declarations that it needs",
    )
    add("--watch", action="store_true", help="audit again whenever a source file is saved")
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
    parser.add_limits(Options().timeout, "step, and for running each derivation")
    add("--no-cache", action="store_true", help="neither use nor keep what earlier audits found")
    args = parser.parse_intermixed_args(arguments)
    if args.html and args.markdown and args.html.resolve() == args.markdown.resolve():
        parser.error("--html and --markdown name the same file")
    if args.show and (args.html or args.markdown or args.certificates):
        parser.error("--show checks only a part, and reports and certificates are of the whole")
    if args.watch and args.write_context:
        parser.error("--write-context writes its file once, so it does not go with --watch")
    return _audit(args)


def _remark(line: str) -> None:
    from pacproofs.report.phrases import visible

    print(visible(line), file=sys.stderr)


def _audit(args: Namespace) -> int:
    from pacproofs.audit.sources import load
    from pacproofs.cli.watching import Watch
    from pacproofs.workers.pool import Workers

    if args.certificates:
        args.certificates.mkdir(parents=True, exist_ok=True)
    with Workers(args.jobs, preload=["pacproofs.settle"]) as workers:
        while True:
            documents = load(args.sources, args.timeout, _remark)
            if not args.watch:
                return _check(args, documents, workers)
            watch = Watch(args.sources, documents)
            try:
                _check(args, documents, workers)
            except UsageError as error:  # such as a line to show that an edit has moved
                _remark(str(error))
            watch.wait()


def _check(args: Namespace, documents: Sequence[Document], workers: Workers) -> int:
    from pacproofs.audit.engine import Run
    from pacproofs.cache.store import user_cache
    from pacproofs.cli.choosing import chosen_steps
    from pacproofs.report.jsonlines import json_line

    if args.write_context:
        from pacproofs.cli.context import require_no_context

        require_no_context(documents)
    certify = bool(args.certificates or args.html)
    cache = None if args.no_cache else user_cache()
    options = Options(args.timeout, certify=certify, examples=args.examples, cache=cache)
    only = chosen_steps(documents, args.show) if args.show else None
    run = Run(documents, workers, options, only)
    with Progress(len(run), "steps") as progress:
        run.on_settled = partial(_announce, progress)
        for step in run:
            if args.json:
                progress.clear()
                print(json_line(step), flush=True)
    audit = run.audit()
    try:
        if not args.json:
            _print(args, run, audit)
    finally:  # the reports are wanted even if the output is piped to `head`
        _write(args, documents, run, audit)
    return audit.status


def _announce(progress: Progress, step: StepResult) -> None:
    from pacproofs.report.phrases import visible

    if step.status == 1:
        progress.announce(visible(f"{step.file}:{step.line}: {step.verdict}"))
    progress.advance()


def _print(args: Namespace, run: Run, audit: Audit) -> None:
    from pacproofs.report.annotations import workflow_commands
    from pacproofs.report.overview import print_overview
    from pacproofs.report.terminal import print_audit, print_chosen

    if args.show:
        print_chosen(audit, run.settled())
    elif args.verbose:
        print_audit(audit)
    else:
        print_overview(audit)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        for line in workflow_commands(audit, Path(os.environ.get("GITHUB_WORKSPACE", "."))):
            print(line)


def _write(args: Namespace, documents: Sequence[Document], run: Run, audit: Audit) -> None:
    if args.certificates:
        from pacproofs.cli.manifests import write_manifests

        write_manifests(args.certificates, documents, audit, run.ledger)
    if args.markdown:
        from pacproofs.report.markdown import markdown

        MARKDOWN.write(args.markdown, markdown(audit))
    if args.html:
        from pacproofs.report.html import html

        HTML.write(args.html, html(audit))
    if args.write_context:
        from pacproofs.cli.context import write_context

        for sentence in write_context(documents, audit):
            _remark(sentence)

"""One page that needs nothing else: no script, no font, no network. The templates lay it out."""

from __future__ import annotations

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from pacproofs.audit.results import Audit, StepResult
from pacproofs.notation.printing import mathml, pretty
from pacproofs.outcome import Verdict
from pacproofs.report import explain, findings, graph, page, phrases, plots, summary
from pacproofs.report.excerpts import excerpts
from pacproofs.report.phrases import Phrase, Piece, Verbatim, as_text, visible
from pacproofs.report.wrapping import wrappable


def html(audit: Audit) -> str:
    parts = summary.by_paper(audit)
    passages = {paper: excerpts(part) for paper, part in parts.items()}
    lines = [line for found in passages.values() for excerpt in found for line in excerpt.lines]
    return (
        _environment()
        .get_template("report.html")
        .render(
            audit=audit,
            parts=parts,
            maps={paper: graph.result_map(part) for paper, part in parts.items()},
            excerpts=passages,
            in_text={step.id for line in lines for step in line.steps},
            steps={step.id: step for step in audit.steps},
            links=page.Links(audit),
            grounded=graph.grounded(audit.steps),
        )
    )


def step_html(step: StepResult) -> str:
    """A fragment for one step, to stand in another page such as a notebook."""
    return _environment().get_template("fragment.html").render(step=step)


def _typeset(phrase: Phrase) -> Markup:
    return Markup().join(map(_piece, phrase))


def _piece(piece: Piece) -> Markup:
    if isinstance(piece, str):
        return escape(visible(piece))
    if isinstance(piece, Verbatim):
        return Markup("<pre>{}</pre>").format(as_text([piece]))
    return Markup(wrappable(mathml(piece)))


def _shown(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pacproofs.report"),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(typeset=_typeset, pretty=pretty, counted=phrases.counted)
    environment.globals.update(
        Verdict=Verdict,
        explain=explain,
        findings=findings,
        graph=graph,
        page=page,
        plots=plots,
        summary=summary,
    )
    return environment

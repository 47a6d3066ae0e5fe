from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from sample_results import audit_of, paper, paper_full_of_markup, sliver, step

from pacproofs.audit.referee.remarks import Evidence, Remarks, Suspicion
from pacproofs.audit.results import Audit, NumberedResult, PaperResult, Standing
from pacproofs.audit.sources import load
from pacproofs.kernel.terms import call, variable
from pacproofs.notation.printing import pretty
from pacproofs.report.annotations import workflow_commands
from pacproofs.report.overview import print_overview


def screen(audit):
    print_overview(audit, file := StringIO())
    return file.getvalue().splitlines()


def written(verdict, source, evidence=None, **fields):
    remarks = Remarks(source, suspicion=evidence and Suspicion(evidence))
    return step(verdict, "x < y", id=source, remarks=remarks, **fields)


def results(paper, standing, count, **fields):
    names = (f"Lemma {standing}{n}" for n in range(count))
    return [NumberedResult(paper, name, Standing(standing), "is so", **fields) for name in names]


def test_the_standings_come_first_and_only_new_findings_are_listed():
    lines = screen(paper())
    assert lines[:2] == [
        "holds     Lemma 4 is proved",
        "          Theorem 1 holds if 1 assumed step does",
    ]
    assert [line.split(": ")[:2] for line in lines if line.startswith("notes.py")] == [
        ["notes.py:14", "refuted"],
        ["notes.py:15", "undefined"],
        ["notes.py:16", "vacuous"],
        ["notes.py:17", "gap"],
        ["notes.py:20", "error"],
    ]
    assert "  why       a side is missing" in lines
    assert lines[-2].endswith("1 failure is a recorded erratum.")
    assert lines[-1].startswith("Next: --show notes.py:14 ")


def test_a_gap_stands_apart_from_the_refutations():
    lines = screen(paper())
    (at,) = [at for at, line in enumerate(lines) if ": gap: " in line]
    assert (lines[at - 2], lines[at - 1][:5]) == ("", "Gaps:")


def test_a_manuscript_shows_its_suspects_by_strength_in_its_own_notation():
    steps = [
        written("gap", r"\hat a < b"),
        written("follows", "c < d"),
        written("suspect", r"\hat x < y", Evidence.NEAR_MISS),
        written("suspect", r"\bar x < y", Evidence.FALSE, result="Lemma 1"),
    ]
    assert [line for line in screen(audit_of(steps)) if line.startswith("notes.py")] == [
        r"notes.py:13: suspect: \bar x < y  (Lemma 1)",
        r"notes.py:12: suspect: \hat x < y",
    ]


def test_any_paper_fits_and_what_is_left_out_is_counted():
    verdicts = ("refuted", "suspect", "gap", "error")
    facts = {"message": "why " * 99, "cause": "it is so", "at": {"x": "1"}}
    steps = [step(v, "x < 0", id=f"{v}{n}", **facts) for v in verdicts for n in range(200)]
    theorems = [
        each
        for standing in Standing
        for fields in ({}, {"assumed": ("a",)})
        for formula_only in (False, True)
        for each in results("Notes", standing, 50, formula_only=formula_only, **fields)
    ]
    audit = audit_of(steps, theorems)
    audit.papers[0] = replace(audit.papers[0], notes=("a note",) * 9)
    lines = screen(audit)
    assert len(lines) <= 80
    shown = [line.split(": ")[1] for line in lines if line.startswith("notes.py")]
    assert set(shown) == set(verdicts)
    left_out = [int(line.split()[0]) for line in lines if "more, which --verbose" in line]
    assert len(shown) + sum(left_out) == 800


def test_many_papers_with_recorded_errata_fit_in_40_lines_and_show_the_first():
    audit = Audit([PaperResult(f"Paper {n}", notes=(f"note {n}",)) for n in range(9)])
    for each in audit.papers:
        audit.results += results(each.name, "holds", 4, assumed=("a",))
        audit.results += results(each.name, "holds", 3) + results(each.name, "assumed", 2)
    for name in ("Paper 0", "Paper 1"):
        audit.results += results(name, "repaired", 5)
        audit.steps += [sliver(paper=name, file="a.py", line=n, erratum="no") for n in range(1, 14)]
    lines = screen(audit)
    assert len(lines) <= 40
    assert "a.py:1: refuted: 1/(4ε) ≤ −1/log(1 − 2ε) for 0 < ε < 0.39841  (line 1)" in lines
    assert sum("is so" in line for line in lines) == 10


def test_users_text_stays_text():
    audit = paper_full_of_markup()
    for lines in (screen(audit), list(workflow_commands(audit, Path()))):
        assert "\\x1b[31m\\u202e" in "".join(lines)
        assert all(line.isprintable() for line in lines)


def test_an_annotation_is_relative_to_the_checkout_and_escaped(tmp_path):
    suspect = written("suspect", r"5\% < y", Evidence.FALSE, message="so")
    audit = Audit(steps=[replace(suspect, file=str(tmp_path / "a,b" / "p.tex"), line=7)])
    audit.steps += [written("gap", "a < b"), sliver(erratum="recorded")]
    assert list(workflow_commands(audit, tmp_path)) == [
        r"::warning file=a%2Cb/p.tex,line=7,title=pacproofs%3A suspect::5\%25 < y%0Awhy: so"
    ]


T, H = variable("t"), variable("h")


@pytest.mark.parametrize(
    ("term", "shown"),
    [
        (call("R_hat_at", T, H), "R\u0302_t(h)"),
        (call("eta_", T + 1), "η_{t+1}"),
        (call("Q_at2", T, H, T), "Q_{t,h}(t)"),
        (call("x__up1", H, T), "x_h^(t)"),
        (call("apply", H, T), "h(t)"),
        (call("entry1", H, T), "h_t"),
        (call("mass_at", T), "mass_at(t)"),
        (variable("H_cal"), "ℋ"),
        (variable("w_bold_star"), "𝐰⋆"),
        (variable("x_sup_max"), "x^max"),
        (variable("argmin_theta_3fa9c012"), "‹argmin θ›"),
    ],
)
def test_no_internal_name_is_shown(term, shown):
    assert pretty(term) == shown


def test_a_stray_bracket_of_a_long_formula_is_quoted(tmp_path):
    file = tmp_path / "paper.tex"
    file.write_text(r"Then $(a + b)(c + d) + (a - b)(c - d) = 2(ac + bd)) + (a - a)(b - b)$.")
    (step,) = load([file])[0].steps
    assert step.message.endswith("= 2(ac + bd))`")

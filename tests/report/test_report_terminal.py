import io
import subprocess
import sys
from collections import Counter

import pytest
from sample_results import audit_of, paper, paper_full_of_markup, sliver, step

from pacproofs.audit.results import Audit, NumberedResult, Standing
from pacproofs.outcome import Verdict
from pacproofs.report import terminal


def printed(function, subject, file=None, **options):
    file = file or io.StringIO()
    function(subject, file, **options)
    return file.getvalue()


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_failure_says_where_why_and_what_to_do():
    assert (
        "  claim     tan(πε)^(d − 1) ≤ (2πε)^(d − 1)\n"
        "  for       0 < ε < 1/2, d ≥ 2; integer d\n"
        "  at        d = 2, ε = 0.45: left 6.314 > right 2.827\n"
        "  cause     Lemma 4 needs πε ≤ π/4\n"
        "  erratum   Lemma 4 is used outside its range\n"
        "  repair    holds for ε ≤ 1/4 (proved)\n"
        "  affects   Theorem 1 still holds\n"
    ) in printed(terminal.print_audit, paper())


def test_new_failures_come_before_recorded_ones_and_those_before_the_rest():
    lines = printed(terminal.print_audit, paper()).splitlines()
    assert " ".join(line.split()[0] for line in lines if "notes.py" in line) == (
        "ERROR REFUTED UNDEFINED VACUOUS GAP REFUTED TESTED UNREAD assumed proved proved"
    )


def test_the_report_opens_with_the_standings_and_ends_with_the_counts():
    lines = printed(terminal.print_audit, paper()).splitlines()
    assert [*lines[1:4], lines[-1]] == [
        "  holds     Lemma 4 is proved",
        "  holds     Theorem 1 holds if 1 assumed step does [assumes: sector] "
        "[uses the repair of: cone]",
        "",
        "6 of 11 steps settled: 2 proved, 2 refuted, 1 undefined, 1 vacuous. Not settled: 1 gap, "
        "1 assumed, 1 tested, 1 unread, 1 error. 1 failure is a recorded erratum.",
    ]


def test_the_steps_under_a_result_are_grouped_by_where_they_stand():
    steps = [step("assumed", id=n, label=n, result=r) for n, r in zip("abc", "AAB", strict=True)]
    result = NumberedResult("Notes", "B", Standing.HOLDS, "holds", assumed=tuple("abc"))
    text = printed(terminal.print_audit, audit_of(steps, [result]))
    assert "B holds [assumes: c; in A (a; b)]" in text


def test_a_paper_that_was_not_read_does_not_look_verified():
    tally = Counter({Verdict.UNREAD: 40})
    assert printed(terminal.print_tally, tally).startswith(
        "0 of 40 claims settled. Not settled: 40"
    )
    assert printed(terminal.print_audit, Audit()).strip() == "Nothing to check."


def test_an_erratum_that_does_not_hold_is_a_finding_though_its_step_is_proved():
    false_alarm = step("proved", "1 < 2", erratum="a slip", erratum_fault="the step is true")
    text = printed(terminal.print_audit, audit_of([step("tested", "x > 0", id="x"), false_alarm]))
    assert "(recorded erratum does not hold)" in text.splitlines()[0]
    assert "the step is true" in text


@pytest.mark.parametrize(
    ("formula", "x", "values"),
    [
        ("1/(4*x) <= -1/log(1 - 2*x)", "0.398408", "left 0.6274974 > right 0.6274930"),
        ("x >= 1444869.7", "1444865", "left 1444865 < right 1444869.7"),
        ("x^2 < 2", "sqrt(2)", "both sides are 2"),
        ("-x >= 1/3", "3", "left −3 < right 0.3333"),
        ("exp(x) <= 1 + x", "1/10^20", "left is 5.0e-41 above right, which is 1.000"),
        ("2^x <= x^50", "10^6", "left 9.901e+301029 > right 1.000e+300"),
    ],
)
def test_the_sides_are_given_to_enough_digits_to_tell_them_apart(formula, x, values):
    assert values in printed(terminal.print_step, step("refuted", formula, at={"x": x}))


def test_the_failing_link_of_a_chain_is_named():
    chain = step("refuted", "0 <= x^2 <= x", at={"x": "2"}, link=1)
    assert "x = 2: x² ≤ x fails, with left 4 > right 2" in printed(terminal.print_step, chain)


def test_users_text_stays_text():
    text = printed(terminal.print_audit, paper_full_of_markup())
    assert "<b>a</b> & &amp; [red]x[/red] | `y`" in text
    assert "\\x1b[31m\\u202e" in text
    assert text.replace("\n", "").isprintable()


def test_a_terminal_gets_colour_and_wrapping_unless_it_declines(monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[1;31mREFUTED" in printed(terminal.print_step, sliver(), Terminal())
    monkeypatch.setenv("NO_COLOR", "1")
    plain = printed(terminal.print_step, sliver(), Terminal())
    assert "\x1b" not in plain
    assert max(map(len, plain.splitlines())) <= 50


def test_the_text_formats_load_no_heavy_library():
    script = "import sys; from pacproofs.report import jsonlines, overview, terminal"
    script += "; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sympy", "rich", "jinja2", "hypothesis", "numpy"} & set(loaded)

"""A check that is slow, faulty or mistaken costs its own step, and gives no wrong verdict."""

import pytest

DERIVATION = """
import os, threading, time
lock = threading.Lock()

def check():
    {body}
    yield {{"x": 1, "P": 0}}

with paper.result("A") as a:
    a.claim(P(x) <= x, "checked", assumed="known", check=check)
with paper.result("B") as b:
    b.claim(P(x) <= x + 1, "above")
with paper.result("C") as c:
    c.claim(x**2 >= 0, "apart")
"""


@pytest.mark.parametrize(
    ("body", "verdict", "words"),
    [
        ("time.sleep(600)", "tested", "instance check did not finish: stopped at the time limit"),
        ("os._exit(7)", "tested", "instance check did not finish"),
        ("1 / 0", "error", "ZeroDivisionError"),
        ("lock.locked()", "error", "cannot be sent to a worker"),
        ("yield Instance({'x': 1, 'P': 0}, False)", "error", "the formula holds there"),
    ],
)
def test_a_faulty_check_costs_one_step(derive, body, verdict, words):
    found = derive(DERIVATION.format(body=body), timeout=1.5 if "sleep" in body else 30)
    assert found.verdicts == [verdict, "proved", "proved"]
    assert words in found["checked"].message
    assert [found.standing(name) for name in "ABC"] == ["open", "open", "holds"]


def test_the_word_of_a_check_does_not_refute_a_proved_step(block):
    found = block("r.claim(x**2 + y**2 >= 0, check=lambda: [Instance({'x': 1}, False)])")
    assert found.verdicts == ["error"]


def test_a_check_may_come_from_a_neighbouring_file(derive, tmp_path):
    (tmp_path / "cases.py").write_text("def squares():\n    yield {'x': 2, 'P': 4}\n")
    found = derive("""
        from cases import squares
        with paper.result("A") as a:
            a.claim(P(x) <= x, assumed="known", check=squares)
    """)
    assert found.verdicts == ["refuted"]

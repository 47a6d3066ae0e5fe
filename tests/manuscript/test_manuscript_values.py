"""That both sides have values is a premise only where the text does not say otherwise."""

import pytest

from pacproofs.audit.options import Options
from pacproofs.audit.referee.verdicts import review, submission


@pytest.mark.parametrize(
    ("condition", "claim", "verdict"),
    [
        ("% pacproofs: assume x > 0\n", r"\ln x \le x", "proved"),
        ("", r"\ln x \le x", "follows"),
        ("% pacproofs: assume x \\ge 0\n", r"\ln x \le x", "undefined"),
        ("% pacproofs: assume x \\le 0\n", r"\ln(x - 1) \le x", "undefined"),
        ("% pacproofs: assume x \\le 0\n", r"\ln(x - 1) \le x + y^2", "gap"),
    ],
)
def test_values_are_not_supposed_against_the_text(read, condition, claim, verdict):
    (step,) = read(f"{condition}We have ${claim}$.").steps
    assert review(submission(step, [], {}), Options(repair=False)).result.verdict == verdict

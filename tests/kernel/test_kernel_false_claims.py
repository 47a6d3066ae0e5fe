"""With sample guidance off, false goals reach the rules. None of them may be proved."""

from collections import Counter

import pytest
from kernel_cases import claim_of

from benchmarks.soundness import claims
from benchmarks.soundness.claims import check, is_proved_unguided
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NO_SIGN
from pacproofs.outcome import Outcome, Verdict

TINY = "1/10^12"

# Each true claim is attained, so that it is false if it is made strict or shifted.
# It is also false under the wider hypotheses in the last column.
TIGHT = [
    ("log(1 + x) <= x", "x > -1", "x >= -1"),
    ("1 + x <= exp(x)", "", None),
    ("sin(x) <= x", "x >= 0", f"x >= -{TINY}"),
    ("1 - x^2/2 <= cos(x)", "", None),
    ("x^2 <= x", "0 <= x <= 1", f"0 <= x <= 1 + {TINY}"),
    ("2 <= x + 1/x", "x > 0", "x != 0"),
    ("2*x*y <= x^2 + y^2", "", None),
    ("sqrt(x*y) <= (x + y)/2", "x >= 0 and y >= 0", "x*y >= 0"),
    ("x <= tan(x)", "0 <= x < pi/2", "0 <= x <= pi/2"),
    ("x - 1 <= x*log(x)", "x > 0", "x >= 0"),
    ("x*exp(-x) <= 1/e", "", None),
    ("floor(x) <= x", "", None),
    ("abs(x + y) <= abs(x) + abs(y)", "", None),
    ("n <= n^2", "", None),
    ("n^2 <= 2^n", "n >= 4", "n >= 3"),
    ("1 + n*x <= (1 + x)^n", "n >= 0 and x >= -1", "n >= 0 and x >= -4"),
    ("Sum(1/k^2, (k, 1, n)) <= 2 - 1/n", "n >= 1", "n >= 0"),
    ("Sum(1/k, (k, 1, n)) <= 1 + log(n)", "n >= 1", "n >= 0"),
    ("Sum(1/2^k, (k, 0, oo)) <= 2", "", None),
    ("Sum(x^k, (k, 0, oo)) <= 1/(1 - x)", "0 < x < 1", "0 < x <= 1"),
    ("Integral(exp(-t^2), (t, 0, x)) <= x", "x >= 0", f"x >= -{TINY}"),
    ("Integral(exp(-x*t), (t, 0, oo)) <= 1/x", "x > 0", "x != 0"),
    ("erfc(x) <= exp(-x^2)", "x >= 0", f"x >= -{TINY}"),
    ("x*gamma(x) <= gamma(x + 1)", "x > 0", "x >= 0"),
    ("cos(x) <= 1", "-1 <= x <= 1", None),
]


def stated(claim, where):
    return claim_of(f"{claim} if {where}" if where else claim)


@pytest.mark.parametrize(("claim", "where", "wider"), TIGHT)
def test_a_barely_false_claim_is_not_proved(claim, where, wider):
    mutants = [stated(claim.replace("<=", "<"), where), stated(f"{TINY} + {claim}", where)]
    for mutant in mutants + [stated(claim, wider)] * bool(wider):
        assert not is_proved_unguided(mutant, 8000)


def test_the_same_budget_proves_most_of_the_true_claims():
    proved = [is_proved_unguided(stated(claim, where), 8000) for claim, where, _ in TIGHT]
    assert sum(proved) > len(TIGHT) / 2


def test_generated_claims_get_no_wrong_verdict():
    seen = Counter(label for seed in range(400) for label in check(seed))
    assert min(seen[verdict] for verdict in ("proved", "refuted", "undefined", "vacuous")) > 20


def test_a_crash_on_a_generated_claim_fails_the_run(monkeypatch):
    monkeypatch.setattr(claims, "settle", lambda *_, **__: Outcome(Verdict.ERROR, message="fault"))
    with pytest.raises(claims.Crash, match="fault"):
        check(0)


def test_generated_typed_claims_get_no_wrong_verdict():
    seen = Counter(label for seed in range(200) for label in claims.check_typed(seed))
    assert min(seen["proved"], seen["refuted"]) > 25 > 2 * seen["too close to check"]


def test_the_judge_tells_a_wrong_typed_verdict(monkeypatch):
    """With a kernel that proves anything, the run has to fail."""
    monkeypatch.setattr(Goal, "is_evident", lambda goal: goal.signs != NO_SIGN)
    with pytest.raises(claims.WrongVerdict):
        for seed in range(20):
            claims.check_typed(seed)


def test_a_run_goes_on_from_its_progress_file(monkeypatch, tmp_path):
    seeds, progress = [], ["--progress", str(tmp_path / "progress.json")]
    monkeypatch.setattr(claims, "check", lambda seed: seeds.append(seed) or ["wrong"] * (seed == 7))
    assert claims.main(["--start", "5", "--count", "2", *progress]) == 0
    assert claims.main(["--start", "5", "--count", "4", *progress]) == 1
    assert claims.main(["--start", "5", "--count", "5", *progress]) == 1
    assert seeds == [5, 6, 7, 8, 9]
    with pytest.raises(SystemExit, match="another run"):
        claims.main(progress)

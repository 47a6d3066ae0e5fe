"""A lemma about a random quantity is general in the outcome, which is not written."""

from pacproofs.kernel.claims import Claim
from pacproofs.kernel.propositions import as_relation, statement
from pacproofs.notation.plain import read_claim
from pacproofs.notation.printing import plain
from pacproofs.notation.readback import declarations, in_notation


def test_a_general_fact_about_outcomes_reads_back_beside_independence():
    lemma = read_claim("X <= t + u", ["X random", "t >= 1", "u >= 0"])
    user = read_claim("E[X*Y] <= 1", ["X, Y random", "independent(X, Y)"])
    claim, _ = in_notation(Claim(user.links, (*user.where, as_relation(statement(lemma)))), {})
    said = plain(claim.where[-1])
    assert said == "forall t, u with t >= 1 and u >= 0: surely(X <= t + u)"
    assert read_claim(plain(claim.links), [*declarations(claim), said]).links == claim.links

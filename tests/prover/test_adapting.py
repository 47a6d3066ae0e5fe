"""A proof carries over to fewer premises exactly if its steps have no need of the others."""

from dataclasses import replace

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.propositions import TRUE, for_all
from pacproofs.kernel.terms import ONE, ZERO, call, node, variable
from pacproofs.kernel.theorems import truth
from pacproofs.prover.deduction.adapting import adapted
from pacproofs.prover.deduction.deepening import Deduction
from pacproofs.prover.deduction.vocabulary import WrittenTerms
from pacproofs.prover.engine import Prover

x, y = variable("x"), variable("y")
NEEDED = for_all([x], TRUE, node("le", call("f", x), x))
IDLE = node("le", ZERO, call("g", y))
CLAIM = Claim((Relation(call("f", y), "<=", y + ONE),), premises=(NEEDED, IDLE))


def carried_over(*premises):
    search = Deduction(Prover(), WrittenTerms())
    proofs = [search.prove_within(goal, 5_000) for goal in truth(CLAIM)]
    goals = truth(replace(CLAIM, premises=premises))
    return adapted(proofs, goals), goals


def test_an_idle_premise_may_go():
    proofs, goals = carried_over(NEEDED)
    assert [proof.goal for proof in proofs] == goals


def test_a_needed_premise_may_not():
    assert carried_over(IDLE)[0] is None

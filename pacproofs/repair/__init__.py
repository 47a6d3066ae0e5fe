"""Proved variants of a claim: guessed with the search for counterexamples, and then settled."""

from pacproofs.repair.asymptotic import explicit
from pacproofs.repair.automatic import repairs
from pacproofs.repair.tightening import best_constant
from pacproofs.repair.variants import Repair
from pacproofs.repair.widening import widest_range

__all__ = ["Repair", "best_constant", "explicit", "repairs", "widest_range"]

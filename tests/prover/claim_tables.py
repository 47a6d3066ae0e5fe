"""Settling the rows of a table of claims: text, hypotheses parted by semicolons, integers."""

import json

from pacproofs.kernel.certificates import replay
from pacproofs.kernel.proofs import standard_precision
from pacproofs.kernel.theorems import truth
from pacproofs.notation.plain import read_claim
from pacproofs.prover.engine import Prover
from pacproofs.settle import settle


def claim_of(text, where, integers):
    return read_claim(text, filter(None, where.split(";")), integers.split())


def replayed(*row):
    """The verdict that the certificate proves, or else why there is none."""
    outcome = settle(claim_of(*row), effort=0.4, certify=True)
    if outcome.certificate is None:
        return outcome.message
    return replay(json.loads(json.dumps(outcome.certificate))).verdict


def is_proved_unguided(*row):
    with standard_precision():
        return Prover(guided=False).prove_all(truth(claim_of(*row)), 8000) is not None

"""The field's standard facts. A lemma's proof may use only the lemmas before it."""

from __future__ import annotations

from pacproofs.lemmas.counting import COUNTING
from pacproofs.lemmas.elementary import ELEMENTARY
from pacproofs.lemmas.model import Lemma
from pacproofs.lemmas.probability import PROBABILITY

LEMMAS = {lemma.name: lemma for lemma in (*ELEMENTARY, *COUNTING, *PROBABILITY)}

__all__ = ["LEMMAS", "Lemma"]

"""The field's standard facts. A lemma's proof may use only the lemmas before it."""

from __future__ import annotations

from pacproofs.lemmas.counting import COUNTING
from pacproofs.lemmas.elementary import ELEMENTARY
from pacproofs.lemmas.lemma import Lemma
from pacproofs.lemmas.probability import PROBABILITY

SECTIONS = {"Elementary functions": ELEMENTARY, "Counting": COUNTING, "Probability": PROBABILITY}
LEMMAS = {lemma.name: lemma for section in SECTIONS.values() for lemma in section}

__all__ = ["LEMMAS", "SECTIONS", "Lemma"]

"""Where what is checked of a theorem falls short of what is printed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pacproofs.documents.model import Narrowing, Step
from pacproofs.kernel.claims import Relation
from pacproofs.tex import cues, vocabulary
from pacproofs.tex.claims import Setting
from pacproofs.tex.conditions import Condition
from pacproofs.tex.context import Fact, Origin
from pacproofs.tex.prose import Sentence, Use
from pacproofs.tex.steps import with_claim

_FRAMING = """. , ; : ( ) let fix suppose assume if when whenever provided where with such that for
    all any every each a an the be and then we have it holds following implies!
    real reals number numbers integer integers positive"""
_FRAMING_WORDS = frozenset(_FRAMING.split())
"""Words that only join formulas or declare their names. Any other word may assert something."""


def says_more(sentence: Sentence, facts: dict[Use, Fact]) -> bool:
    """Whether a sentence of a theorem may assert anything besides its steps."""
    if not _FRAMING_WORDS.issuperset(sentence.words):
        return True
    return not all(_is_accounted_for(use, facts.get(use)) for use in sentence.uses)


def _is_accounted_for(use: Use, fact: Fact | None) -> bool:
    """Whether a formula became steps, or a condition that was read in full."""
    signs = [sign.text for sign in use.chain.signs]
    if use.is_claim:
        return bool(signs) and all(sign in vocabulary.COMPARISONS for sign in signs)
    if fact is None or not fact.certain or fact.condition.unread:
        return False
    if use.cue not in cues.FIRM and use.cue not in cues.WEAK:
        return False  # with no "let", "if" or "for", it may be asserted and not supposed
    return not signs or bool(_content(fact.condition) or fact.condition.reals)


def with_narrowing(step: Step, link: Relation, setting: Setting) -> Step:
    """A statement's step, with its form under the theorem's own conditions if that differs."""
    own = [f for f in setting.facts if f.origin is Origin.THEOREM and not f.is_from_comment]
    added = _added(setting.about((link.left, link.right)).facts, own)
    if not added:
        return step
    printed = with_claim(step, link, replace(setting, facts=own))
    assert printed.claim
    narrowing = Narrowing(added, printed.claim, printed.sufficient, printed.notes)
    return replace(step, narrowing=narrowing)


def _added(facts: Sequence[Fact], own: Sequence[Fact]) -> tuple[str, ...]:
    stated = set[object]().union(*(_content(fact.condition) for fact in own if fact.certain))
    conditions = (fact.condition for fact in facts if fact.certain)
    return tuple(dict.fromkeys(c.text for c in conditions if not _content(c) <= stated))


def _content(condition: Condition) -> set[object]:
    """All that a proof can take from a condition."""
    content: set[object] = {(relation, condition.universal) for relation in condition.relations}
    content.update(("integer", name) for name in condition.integers)
    content.update(("constant", name) for name in condition.constants)
    if condition.definition:
        content.add(condition.definition)
    return content

"""Citations that need a node of their own before the step can use them as premises."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pacproofs.audit.posing import GLANCE, Setting
from pacproofs.audit.step_facts import StepFact
from pacproofs.documents.occurrences import has_values, wholeness
from pacproofs.hints import Use
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.derivations import Certified, Node
from pacproofs.lemmas import LEMMAS
from pacproofs.outcome import Verdict
from pacproofs.settle import settle


def at_cited_values(step: str, claim: Claim, setting: Setting) -> Setting:
    """A lemma whose idle variables have values becomes its instance, and allows no other values."""
    facts = list(_library_lemmas(step, setting))
    for place, fact in enumerate(setting.facts, 1):
        if fact.idle.isdisjoint(dict(fact.values)):
            facts.append(fact)
        elif instance := _instance(f"{step}: citation {place}", fact, claim, setting):
            facts.append(instance)
    return replace(setting, facts=tuple(facts))


def _library_lemmas(step: str, setting: Setting) -> Iterator[StepFact]:
    """Those that are cited at opaque values. The scalar search, which knows them, sees none."""
    for hint in setting.hints:
        if isinstance(hint, Use) and any(value.opaque for _, value in hint.values):
            id, claim = f"{step}: {hint.lemma}", LEMMAS[hint.lemma].claim
            proof = settle(claim, [Use(hint.lemma)], seconds=setting.seconds, certify=True)
            if proof.verdict is Verdict.PROVED and proof.certificate:
                node = Node(id, claim, Certified(proof.certificate))
                yield StepFact(id, claim, values=hint.values, cited=True, sure=True, instance=node)


def _instance(id: str, fact: StepFact, user: Claim, setting: Setting) -> StepFact | None:
    lemma, values = fact.claim, dict(fact.values)
    links, where, extra = (
        tuple(relation.substitute(values) for relation in relations)
        for relations in (lemma.links, lemma.where, fact.extra)
    )
    counts = [value for name, value in values.items() if name in lemma.integers]
    where = (*has_values(values.values()), *wholeness(counts, user.integers), *where)
    integers = lemma.integers.difference(values) | user.integers
    claim = Claim(links, where, integers.intersection(Claim(links, where).variables))
    found = Setting((fact,), {}, deadline=setting.deadline).for_proof().argue(claim, GLANCE)
    if not found.is_proof or found.outcome.certificate is None:
        return None
    said = replace(found.claim, premises=())
    node = Node(id, said, Certified(found.outcome.certificate), (fact.source,))
    return replace(fact, claim=said, extra=extra, values=(), instance=node)

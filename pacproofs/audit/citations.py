"""A citation that gives a value to a variable of which only the lemma's hypotheses speak."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.audit.posing import GLANCE, Setting
from pacproofs.audit.step_facts import StepFact
from pacproofs.documents.occurrences import has_values, wholeness
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.derivations import Certified, Node


def at_cited_values(step: str, claim: Claim, setting: Setting) -> Setting:
    """With such a lemma replaced by its instance, so that the search can choose no other values."""
    facts = []
    for place, fact in enumerate(setting.facts, 1):
        if fact.idle.isdisjoint(dict(fact.values)):
            facts.append(fact)
        elif instance := _instance(f"{step}: citation {place}", fact, claim, setting):
            facts.append(instance)
    return replace(setting, facts=tuple(facts))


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
    found = Setting((fact,), {}, deadline=setting.deadline).argue(claim, GLANCE)
    if not found.is_proof or found.outcome.certificate is None:
        return None
    said = replace(found.claim, premises=())
    node = Node(id, said, Certified(found.outcome.certificate), (fact.source,))
    return replace(fact, claim=said, extra=extra, values=(), instance=node)

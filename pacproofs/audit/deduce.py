"""Settling a claim with the help of facts, each used only where its hypotheses hold.

The kernel is given the claim with some instances of facts as further hypotheses. If it finds
values at which the claim fails, the next instance is one that those values violate; if they violate
none, the claim does not follow. An instance whose hypotheses do not hold on the whole range splits
the range in two.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import combinations
from time import monotonic

from pacproofs.audit.facts import Fact, Implication, citations, congruence, implications
from pacproofs.audit.finding import Finding, Setting
from pacproofs.audit.opaque import (
    Abstraction,
    atoms,
    defined,
    nested_atoms,
    ranges,
    subjects,
    variables_in,
)
from pacproofs.audit.sums import opaque_sums
from pacproofs.documents.occurrences import composed, quantities, sides
from pacproofs.kernel.claims import Claim, Comparison, Point, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import ONE, ZERO, Term, subterms
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Outcome, Verdict
from pacproofs.refute.evaluate import Status, judge
from pacproofs.settle import confirm, refute, settle

OPPOSITE: dict[Comparison, Comparison] = {
    **{"<": ">=", "<=": ">", ">": "<=", ">=": "<"},
    **{"==": "!=", "!=": "=="},
}
SETTLED = (Verdict.PROVED, Verdict.VACUOUS)
MOST_ATTEMPTS = 30
MOST_FACTS = 12
"""How many instances that the step does not cite go into one claim."""
SIDE_EFFORT = 0.3
BRIEF_EFFORT = 0.07
"""For an attempt whose failure loses no proof of the step."""
_POSSIBLE = (Status.HOLDS, Status.UNKNOWN)

Where = tuple[Relation, ...]
Spent = frozenset[Implication]


def negation(relation: Relation) -> Relation:
    return Relation(relation.left, OPPOSITE[relation.op], relation.right)


@lru_cache(maxsize=1024)
def _verdict(claim: Claim, effort: float) -> Verdict:
    return settle(claim, effort=effort).verdict


class Deduction:
    """One claim. A failure keeps the kernel's verdict: the caller decides if it is a gap."""

    def __init__(self, goal: Claim, setting: Setting) -> None:
        self.goal, self.setting = goal, setting
        inherent = (Fact("", fact) for known in setting.quantities.values() for fact in known.facts)
        self._facts = [*setting.facts, *inherent]
        self.cited = citations(setting.facts, goal)
        everything = [*goal.links, *goal.where]
        for fact in self._facts:
            everything += fact.claim.links + fact.claim.where + fact.extra
        self.names = Abstraction(setting.quantities, variables_in(everything) | goal.integers)
        self.names.claim(goal)
        self.attempts = 0

    @cached_property
    def pool(self) -> list[Implication]:
        """All the instances that may bear on the goal."""
        return implications(self._facts, self.goal, self.cited)

    def run(self) -> Finding:
        # Hypotheses may contradict each other only because equal arguments give equal values.
        where = self.goal.where
        return self._prove(
            where, self._with_all(_ties(nested_atoms(where)), where, []), frozenset()
        )

    def applies(self, instance: Implication) -> bool:
        """Whether it holds on the whole range of the goal."""
        return self._unmet(instance, self.goal.where, []) is None

    def covers(self, need: Relation, *given: Relation) -> bool:
        """Whether it follows from the hypotheses of the goal, and those given."""
        return self._implied(need, self.goal.where + given, ())

    def _prove(self, where: Where, active: Sequence[Implication], spent: Spent) -> Finding:
        """`active` holds wherever `where` does. `spent` are the instances not to be tried again."""
        active = self._with_all([i for i in self.cited if i not in spent], where, active)
        spent = spent.union(active)
        # A cited repair, or several cited steps with ranges of their own, call for cases at once.
        unready = [i for i in self.cited if i not in spent]
        several = len({instance.source for instance in unready}) > 1
        for instance, need in self._usable(unready, where, active):
            if need and (several or need in instance.extra):
                return self._split(need, instance, where, active, spent)
        witness: Point | None = None
        while True:
            finding = self._settle(where, active, witness)
            witness = finding.outcome.witness
            if finding.verdict in (*SETTLED, Verdict.ERROR):
                return finding
            spent = spent.union(active)
            bearing = [i for i in self._bearing(finding) if i not in spent]
            broken: list[Implication] = []
            wanted = [instance for instance in bearing if instance.cited]
            if witness is not None:
                broken, undecided = self._violated(bearing, witness)
                wanted = broken + undecided
            full = sum(not instance.cited for instance in active) > MOST_FACTS
            late = self.attempts > MOST_ATTEMPTS or monotonic() > self.setting.deadline
            if (wanted if witness is not None else bearing) and (full or late):
                return finding.unsettled("too many facts bear on it: cite those it needs in by=")
            choices = self._usable(wanted, where, active)
            choice, need = next(choices, (None, None))
            if choice and need:
                return self._split(need, choice, where, active, spent)
            more = [*active, choice] if choice else active
            if not choice and witness is None:
                more = self._with_all(bearing[:MOST_FACTS], where, active)
            if len(more) == len(active):
                if broken or (wanted and monotonic() > self.setting.deadline):
                    return finding.unsettled("the range of a fact that it needs was not settled")
                return replace(finding, notes=self._out_of_range(self._bearing(finding), witness))
            active = more

    def _usable(
        self, wanted: Sequence[Implication], where: Where, active: Sequence[Implication]
    ) -> Iterator[tuple[Implication, Relation | None]]:
        """Each instance with what to split on, if anything. Cited ones first, then those ready."""
        for cited in (True, False):
            unready = []
            for instance in (i for i in wanted if i.cited is cited):
                if need := self._unmet(instance, where, active):
                    unready.append((instance, need))
                else:
                    yield instance, None
            yield from (pair for pair in unready if self._can_split(pair[1], where, active))

    def _split(
        self,
        need: Relation,
        instance: Implication,
        where: Where,
        active: Sequence[Implication],
        spent: Spent,
    ) -> Finding:
        inside = self._prove((*where, need), active, spent)
        if inside.verdict not in SETTLED:
            return inside
        from_repair, setting = need not in instance.conditions, self.setting
        if from_repair and setting.inherit and inside.verdict is Verdict.PROVED:
            # The claim seldom follows on the rest of the range, so only direct arguments are tried.
            self.setting = replace(setting, effort=min(setting.effort, BRIEF_EFFORT))
            own = set(atoms(*sides(self.goal.links + self.goal.where)))
            spent |= {i for i in self.pool if i.extra or not own.issuperset(atoms(*sides(i.links)))}
        outside = self._prove((*where, negation(need)), active, spent | {instance})
        self.setting = setting
        if inside.verdict is Verdict.VACUOUS:
            return outside.joined(inside)
        if outside.verdict in SETTLED and not (from_repair and outside.inherited):
            closed = (negation(need),) if from_repair and outside.verdict is Verdict.PROVED else ()
            return inside.joined(replace(outside, closed=outside.closed + closed))
        if from_repair and self.setting.inherit:
            return replace(inside, inherited=(need, *inside.inherited))
        return outside

    def _settle(self, where: Where, active: Sequence[Implication], last: Point | None) -> Finding:
        self.attempts += 1
        setting = self.setting
        claim = self._claim(self.goal.links, where, active)
        hints = tuple(map(self.names.hint, setting.hints))
        outcome = self._extended(claim, last) or settle(
            claim, hints, seconds=setting.seconds, effort=setting.effort, certify=setting.certify
        )
        used = tuple(dict.fromkeys(instance.source for instance in active if instance.source))
        return Finding(outcome, claim, self.names.legend(claim), used)

    def _extended(self, claim: Claim, last: Point | None) -> Outcome | None:
        """A failure at the goal's last values, with others for what only the facts speak of."""
        if last is None or last.keys() >= set(claim.variables):
            return None
        kept = {name: last[name] for name in self.names.claim(self.goal).variables}
        where = tuple(relation.substitute(kept) for relation in claim.where)
        rest = Claim((Relation(ONE, "<", ZERO),), where, claim.integers - kept.keys())
        found = refute(rest, effort=0.05).witness
        return confirm(claim, {**kept, **found}, certify=self.setting.certify) if found else None

    def _claim(self, links: Where, where: Where, active: Sequence[Implication]) -> Claim:
        facts = [link for instance in active for link in instance.links]
        known = (*where, *_shortened(facts, links))
        bounds = ranges(atoms(*sides(links + known)), self.setting.quantities)
        return self.names.claim(Claim(links, known + bounds, self.goal.integers))

    def _with_all(
        self, instances: Sequence[Implication], where: Where, active: Sequence[Implication]
    ) -> list[Implication]:
        """`active`, and those of the instances that hold on the whole range."""
        grown, present = list(active), set(active)
        for instance in instances:
            if instance not in present and self._unmet(instance, where, grown) is None:
                grown.append(instance)
        return grown

    def _unmet(
        self, instance: Implication, where: Where, active: Sequence[Implication]
    ) -> Relation | None:
        """The first hypothesis of the instance that is not proved on the whole range."""
        needs = instance.conditions + instance.extra
        effort = SIDE_EFFORT if instance.cited else BRIEF_EFFORT
        return next((r for r in needs if not self._implied(r, where, active, effort)), None)

    def _implied(
        self,
        need: Relation,
        where: Where,
        active: Sequence[Implication],
        effort: float = SIDE_EFFORT,
    ) -> bool:
        if need in where or any(need in instance.links for instance in active):
            return True
        if monotonic() > self.setting.deadline:
            return False
        if opaque_sums(need.left, need.right):  # as a variable, it would seem to have a value
            return False
        if not quantities([need]):
            # Plain hypotheses are tried alone first, since the answer serves many steps.
            plain = tuple(relation for relation in where if not quantities([relation]))
            verdict = _verdict(self._claim((need,), plain, ()), SIDE_EFFORT)
            facts_may_help = plain != where or (verdict is Verdict.TESTED and active)
            if verdict in SETTLED or not facts_may_help:
                return verdict in SETTLED
        return _verdict(self._claim((need,), where, active), effort) in SETTLED

    def _can_split(self, need: Relation, where: Where, active: Sequence[Implication]) -> bool:
        """A relation and its opposite cover a range only if both its sides have values there."""
        if need.left is need.right:
            return False
        return all(self._implied(value, where, active) for value in defined(sides([need])))

    def _bearing(self, finding: Finding) -> list[Implication]:
        """The instances that speak of what the claim does, and the ties between its own terms."""
        terms = [term for _, term in finding.legend]
        names = subjects(*terms)
        pool = [i for i in self.pool if i.cited or subjects(*sides(i.links + i.conditions)) & names]
        return pool + _ties(terms)

    def _out_of_range(
        self, instances: Sequence[Implication], witness: Point | None
    ) -> tuple[str, ...]:
        """Why the steps that speak of the very terms of the claim do not apply at the witness."""
        notes: dict[str, str] = {}
        for instance in instances if witness else ():
            claim = self.names.claim(Claim(instance.links, instance.conditions))
            if witness and instance.source and witness.keys() >= set(claim.variables):
                for need in instance.conditions:
                    status = judge(Claim((self.names.relation(need),)), witness).status
                    if status in (Status.FAILS, Status.TIE):
                        notes.setdefault(instance.source, f"{instance.source} needs {pretty(need)}")
        return tuple(notes.values())[:3]

    def _violated(
        self, instances: Sequence[Implication], witness: Point
    ) -> tuple[list[Implication], list[Implication]]:
        """Those that the witness breaks, and those that it does not decide."""
        broken, undecided = [], []
        for instance in instances:
            claim = self.names.claim(Claim(instance.links, instance.conditions))
            if witness.keys() >= set(claim.variables):
                status = judge(claim, witness).status
            else:
                known = tuple(need for need in claim.where if witness.keys() >= need.free)
                applies = not known or judge(Claim(known), witness).status in _POSSIBLE
                status = Status.UNKNOWN if applies else Status.OUTSIDE
            if status is Status.UNKNOWN:
                undecided.append(instance)
            elif status not in (Status.HOLDS, Status.OUTSIDE):
                broken.append(instance)
        return sorted(broken, key=lambda instance: bool(instance.extra)), undecided


def _ties(terms: Sequence[Term]) -> list[Implication]:
    applied = [term for term in terms if term.op == "call"][:MOST_ATTEMPTS]
    return [
        congruence(first, second)
        for first, second in combinations(applied, 2)
        if (first.name, len(first.args)) == (second.name, len(second.args))
    ]


def _shortened(links: list[Relation], goal: Where) -> list[Relation]:
    """The hypotheses, with the links of a chain composed where the goal loses nothing by it."""
    if len(links) >= 3 and goal == (composed(links),):
        return [composed(links[:-1]) or links[0], links[-1]]
    kept: list[Relation] = []
    for link in links:
        # A sum or an integral that the next link evaluates is only in the way.
        worked_out = link.op == "==" and not quantities([link]) and _has_binder(link.left)
        if kept and worked_out and kept[-1].right is link.left and not _has_binder(*sides(goal)):
            kept[-1] = kept[-1]._replace(right=link.right)
        else:
            kept.append(link)
    return kept


def _has_binder(*terms: Term) -> bool:
    return any(part.op in RANGE_BINDERS for part in subterms(*terms))

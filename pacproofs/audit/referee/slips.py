"""Evidence that a step is a slip.

That it does not follow is none, and nor is a counterexample: the text may give a fact that was not
read. So each kind of evidence comes with the reason why no such fact would explain it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pacproofs.audit.referee.edits import REVERSED, Edit, EditSite, SlipKind, in_words, path
from pacproofs.audit.referee.examinations import QUICK, THOROUGH, Counterexample, Examination
from pacproofs.audit.referee.following import Inference, Inquiry
from pacproofs.audit.referee.miscopies import miscopy, restored
from pacproofs.audit.referee.named_operators import hinges_on_an_operator
from pacproofs.audit.referee.near_misses import NearMiss, NearMisses, has_event
from pacproofs.audit.referee.remarks import Evidence, Suspicion
from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Condition, Origin, Surroundings
from pacproofs.kernel.claims import Comparison, Relation
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.propositions import as_proposition, as_relation
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import ZERO, Term, number, subterms, variable
from pacproofs.notation.printing import pretty
from pacproofs.numeric.evaluate import approximate
from pacproofs.refute.models.symbols import names_in

EFFORT = 0.4
"""For the proof of an edit, where the step itself may be true."""
LEAST_OPERATIONS = 3
"""In a relation that is a calculation. A shorter one may be a condition, a case or a choice, and
is one edit away from a truth by chance."""
LEAST_AGREEMENTS = 2
"""In how many drafts the sides of an edited equation have to agree, if it is not proved."""

_ORDERS = ("le", "lt", "ge", "gt")
_STRICT_REVERSE: dict[Comparison, Comparison] = {"<=": ">", ">=": "<"}
_WITH_CASES = ("max", "min", "abs", "floor", "ceil")
_UNWRITTEN = (Origin.CONVERGENCE, Origin.USUAL_RANGE, Origin.HAS_VALUES)


class Slip(NamedTuple):
    suspicion: Suspicion
    proof: Inference | None = None
    """Of the step after its edit."""
    counterexample: Counterexample | None = None


def slip_in(step: Step, examination: Examination) -> Slip | None:
    """The strongest evidence that there is."""
    search = SlipSearch(examination, step)
    found = search.falsehood()
    if found or not search.is_calculation or not examination.fails:
        return found
    if step.surroundings and hinges_on_an_operator(examination.link, step.surroundings.undeclared):
        return None
    found = search.contradiction() or search.near_miss()
    edited = found and found.suspicion.edited
    if not edited or edited.right is not examination.link.right:
        found = search.stray_row() or found
    found = found or search.impossibility() or search.false_identity() or search.miscopy()
    if found and found.proof and step.statement and any(each.step for each in found.proof.used):
        return found._replace(suspicion=replace(found.suspicion, evidence=Evidence.MISMATCH))
    return found


class SlipSearch:
    def __init__(self, examination: Examination, step: Step) -> None:
        self._examination, self._step = examination, step
        self._link, self._inquiry = examination.link, examination.inquiry
        self._said = step.surroundings or Surroundings()
        self._misses = NearMisses(examination, has_guesses=bool(self._said.guesses))

    @property
    def is_calculation(self) -> bool:
        left, op, right = self._link
        is_comparison = op != "!=" and left.sort != PROPOSITION
        return is_comparison and _operations(left) + _operations(right) >= LEAST_OPERATIONS

    def falsehood(self) -> Slip | None:
        """A counterexample to all the premises, where those are all that the text says."""
        examination, said = self._examination, self._said
        if not said.is_all_known or self._misses.has_doubtful_power:
            return None
        if not names_in(as_proposition(self._link)):
            if examination.is_undefined:
                return Slip(Suspicion(Evidence.FALSE))
        elif any(guess.safe for guess in said.guesses):
            return None
        counterexample = examination.counterexample(self._to_meet(), THOROUGH)
        if counterexample is None:
            return self._false_instance()
        found = self.likeliest(Evidence.FALSE) or Slip(Suspicion(Evidence.FALSE))
        return found._replace(counterexample=counterexample)

    def _false_instance(self) -> Slip | None:
        """No finite table meets a recurrence. But its first terms can be worked out by a proof."""
        left, op, right = self._link
        premises, names = self._inquiry.premises, sorted(self._link.free)
        laws = [each.proposition for each in premises.conditions]
        ranges = [each for each in laws if not as_relation(each).opaque]
        is_arbitrary = all(each.free.isdisjoint(names) for each in laws if each not in ranges)
        if op not in _STRICT_REVERSE or not (is_arbitrary and self._link.free <= premises.integers):
            return None
        drafts = self._examination.fitted.failing if names else []
        allowed = [d for d in drafts if all(d.value(each) == (1.0,) for each in ranges)]
        if not allowed:
            return None
        least = min(tuple(int(d.value(variable(name))[0]) for name in names) for d in allowed)
        point = dict(zip(names, map(number, least), strict=True))
        found = self._inquiry.of([Relation(left, _STRICT_REVERSE[op], right).substitute(point)])
        at = ", ".join(f"{pretty(variable(name))} = {pretty(point[name])}" for name in names)
        suspicion = Suspicion(Evidence.FALSE, f"in reverse, and strictly, at {at}")
        return Slip(suspicion, found) if found.follows else None

    def _to_meet(self) -> Sequence[Condition]:
        """A stated formula is also offered for all values of its letters, which no finite model
        may meet. It is enough that drafts do, where they break the step."""
        conditions, examination = self._inquiry.premises.conditions, self._examination
        stated = {(c.place, c.text) for c in conditions if c.origin is Origin.STATED}
        general = [c for c in conditions if c.proposition.op == "ForAll"]
        unsure = [c for c in general if c.origin is Origin.PARTLY_READ]
        widened = [c for c in unsure if (c.place, c.text) in stated]
        panels = (examination.fitted, examination.signed) if widened else ()
        if any(panel.failing and panel.meets_its_laws for panel in panels):
            return [each for each in conditions if each not in widened]
        return conditions

    def likeliest(self, evidence: Evidence) -> Slip | None:
        """For a step that is known to be wrong: the edit that leaves the least slack."""
        return next(self._proved(self._misses.of_false_step(), evidence), None)

    def near_miss(self) -> Slip | None:
        """A bound may be true and only hard to prove, so it needs a counterexample as well."""
        telling = self._misses.telling()
        for found in self._proved(telling, Evidence.NEAR_MISS, EFFORT):
            assert found.proof
            counterexample = self._examination.counterexample_beside(found.proof)
            if counterexample or self._link.op == "==":
                return found._replace(counterexample=counterexample)
        return self._unproved(telling[0]) if telling and self._link.op == "==" else None

    def _unproved(self, found: NearMiss) -> Slip | None:
        """No edit makes two formulas agree in all drafts by chance, unless they have few values."""
        is_by_chance = has_event(self._link) or found.attained < LEAST_AGREEMENTS
        is_other_case = found.edit.kind is SlipKind.SIGN and _has_cases(self._link)
        if is_by_chance or is_other_case or found.edit.kind > SlipKind.SYMBOL:
            return None
        part, change = found.edit.part, found.edit.change
        assert part and change
        if _is_in_lost_total(self._link, part):
            return None
        example = self._examination.counterexample(self._examination.definitions, QUICK)
        # A draft cuts a series short, and so may fail by a shift of its index.
        if not example and not part.is_index and part.term.free <= self._link.free:
            example = self._examination.difference(part.term, change.new)
        suspicion = self._suspicion(Evidence.LIKELY_MISS, found.edit)
        return Slip(suspicion, None, example) if example else None

    def stray_row(self) -> Slip | None:
        """A row that differs from its two neighbours, which are equal without it."""
        examination, before = self._examination, self._examination.leading_links[:1]
        if not before or self._link.op != "==" or before[0].proposition.op != "eq":
            return None
        bridge = self._link._replace(left=before[0].proposition.args[0])
        is_calculated = min(_operations(bridge.left), _operations(bridge.right)) > 0
        if not is_calculated or examination.free.attained(bridge) < LEAST_AGREEMENTS:
            return None
        found = self._inquiry_without(()).of([bridge], EFFORT)
        if not found.follows or not (example := examination.counterexample_beside(found)):
            return None
        words = f"without the row in line {before[0].place.line}"
        return Slip(Suspicion(Evidence.NEAR_MISS, words, bridge), found, example)

    def false_identity(self) -> Slip | None:
        """Two long formulas in the same letters are meant to be equal whatever those are.

        Where a formula has cases, as a maximum does, an unread range may choose one.
        """
        examination, (left, op, right) = self._examination, self._link
        if op != "==" or self._link.opaque or left.free != right.free or examination.free.others:
            return None
        if _has_cases(self._link):
            return None
        is_long = min(_operations(left), _operations(right)) >= LEAST_OPERATIONS
        is_claimed = len(left.free) > 1 and not (self._said.supposed or self._said.doubt)
        if not is_long or not (examination.leading_links or is_claimed):
            return None
        example = examination.counterexample(examination.definitions, QUICK)
        return Slip(Suspicion(Evidence.NO_IDENTITY), None, example) if example else None

    def miscopy(self) -> Slip | None:
        """If all else agrees, the change is what the step says, and is judged as an edit."""
        examination, (left, op, right) = self._examination, self._link
        parts = miscopy(left, right) if op == "==" else None
        if parts is None or self._misses.has_doubtful_power:
            return None
        if examination.free.allows(Relation(left, op, restored(right, *parts))):
            return None
        example = examination.counterexample(examination.definitions, QUICK)
        example = example or examination.difference(*parts)
        words = "{} on the left is {} on the right".format(*map(pretty, parts))
        return Slip(Suspicion(Evidence.MISCOPY, words), None, example) if example else None

    def contradiction(self) -> Slip | None:
        """An inequality whose reverse follows. Further facts could only make it an equation.

        Two lines that clash are no evidence against either: they may be alternatives, or a paradox.
        The lines of one proof are neither. A false supposition gives false conclusions, but no
        false link inside a chain. An unsure equation may be a special case.
        """
        examination, premises = self._examination, self._inquiry.premises
        is_row = bool(examination.leading_links)
        if self._link.op not in REVERSED or (self._said.supposed and not is_row):
            return None
        reverse = self._link._replace(op=REVERSED[self._link.op])
        if not any(panel.supports(reverse) for panel in examination.panels):
            return None
        is_in_proof = (is_row or self._step.result) and not self._step.statement
        lines = [] if is_in_proof else self._lines()
        lines += [each for each in premises.conditions if each.proposition.op == "eq"]
        unsure = [each for each in lines if each not in premises.certain and not each.cited]
        unsure += self._lines() if self._said.supposed else ()
        inquiry = self._inquiry_without(unsure)
        found = inquiry.of([reverse])
        if not found.follows or self._may_force_zero(inquiry):
            return None
        example = examination.counterexample_beside(found)
        if not example and not (self._is_free(found) and len(examination.free.failing) > 2):
            return None
        suspicion = self._suspicion(Evidence.CONTRADICTION, Edit(SlipKind.DIRECTION, reverse))
        return Slip(suspicion, found, example)

    def _may_force_zero(self, inquiry: Inquiry) -> bool:
        """‖x - y‖² ≤ 0 is how one shows that x = y."""
        left, op, right = self._link
        if op not in _STRICT_REVERSE or not any(map(_is_zero, (left, right))):
            return False
        return not inquiry.of([Relation(left, _STRICT_REVERSE[op], right)], EFFORT).follows

    def impossibility(self) -> Slip | None:
        """An equation of which one side is always the larger, such as a negative probability.

        Only what is stated counts, and not an equation with 0, whose roots may be complex.
        """
        left, op, right = self._link
        if op != "==" or self._said.supposed or not left.sort.is_scalar or ZERO in (left, right):
            return None
        conditions, lines = self._inquiry.premises.conditions, self._lines()
        stated = [c for c in conditions if c.origin not in (Origin.STEP, Origin.USUAL_RANGE)]
        ranges = [each for each in stated if each not in lines and _is_range(each.proposition)]
        for strict in (Relation(left, "<", right), Relation(left, ">", right)):
            if self._examination.free.supports(strict) and self._examination.signed.allows(strict):
                found = self._inquiry.using([strict], ranges, QUICK)
                if found.follows and (example := self._examination.counterexample_beside(found)):
                    return Slip(Suspicion(Evidence.CONTRADICTION), found, example)
        return None

    def _lines(self) -> list[Condition]:
        """The inequalities among the premises that are more than the range of a symbol."""
        written = (c for c in self._inquiry.premises.conditions if c.origin not in _UNWRITTEN)
        return [each for each in written if _is_bound(each.proposition)]

    def _is_free(self, proof: Inference) -> bool:
        """Whether it uses no more than ranges, which the drafts meet."""
        return all(c.origin in _UNWRITTEN or not c.proposition.opaque for c in proof.used)

    def _inquiry_without(self, conditions: Sequence[Condition]) -> Inquiry:
        """The links before it are no premises either, since the slip may be in them as well."""
        premises = self._inquiry.premises.without([*conditions, *self._examination.leading_links])
        return replace(self._inquiry, premises=premises, is_doubtful=False)

    def _proved(
        self, misses: Sequence[NearMiss], evidence: Evidence, effort: float = 1.0
    ) -> Iterator[Slip]:
        inquiry = self._inquiry_without(())
        for edit, *_ in misses:
            if not inquiry.is_late and (found := inquiry.of([edit.edited], effort)).follows:
                yield Slip(self._suspicion(evidence, edit), found)

    def _suspicion(self, evidence: Evidence, edit: Edit) -> Suspicion:
        """The left side of a link in a chain is printed in the row above."""
        words, before = in_words(self._link, edit), self._examination.leading_links[:1]
        is_on_left = edit.part is not None and not edit.part.way[0]
        if is_on_left and before and before[0].place != self._step.place:
            words += f", in line {before[0].place.line}"
        return Suspicion(evidence, words, edit.edited)


def _is_bound(proposition: Term) -> bool:
    """Whether it compares quantities, or a formula with a number. It may do so for all values."""
    if proposition.op == "ForAll":
        return _is_bound(proposition.args[0])
    is_formula = any(arg.args and arg.op != "call" and names_in(arg) for arg in proposition.args)
    return proposition.op in _ORDERS and (is_formula or all(map(names_in, proposition.args)))


def _is_in_lost_total(link: Relation, part: EditSite) -> bool:
    """The sum of one symbol over a set may be known, as that of a density is."""
    other_side = set(subterms(link.left if part.way[0] else link.right, under_binders=True))
    sums = [each for each in path(link, part.way) if each.op == "SumOver"]
    bodies = [each.args[0] for each in sums if each not in other_side]
    return any((body.args[0] if body.op == "pow" else body).op == "call" for body in bodies)


def _has_cases(link: Relation) -> bool:
    """The root of a square is an absolute value."""
    parts = subterms(link.left, link.right, under_binders=True)
    return any(t.op in _WITH_CASES or (t.op == "sqrt" and t.args[0].op == "pow") for t in parts)


def _is_zero(term: Term) -> bool:
    return not names_in(term) and not term.opaque and approximate(term) == 0


def _is_range(proposition: Term) -> bool:
    return proposition.op in (*_ORDERS, "ne", "whole", "member", "convergent")


def _operations(term: Term) -> int:
    """How many it has. A script on a symbol may be a mere label, so that counts as none."""
    is_scripted = term.op == "pow" and term.args[0].op in ("variable", "call")
    if not term.args or is_scripted or not names_in(term):
        return 0
    if term.op == "call":
        return sum(max(_operations(arg) - arg.sort.is_scalar, 0) for arg in term.args)
    inner = term.args[:1] if term.op in BINDERS else term.args
    return max(len(inner) - 1, 1) + sum(map(_operations, inner))

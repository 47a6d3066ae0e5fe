"""Evidence that a step is a slip.

That it does not follow is none, and nor is a counterexample: the text may give a fact that was not
read. So each kind of evidence comes with the reason why no such fact would explain it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import isclose, isfinite
from typing import NamedTuple

from pacproofs.audit.referee.edits import REVERSED, Edit, SlipKind, edits, in_words
from pacproofs.audit.referee.examinations import Counterexample, Examination
from pacproofs.audit.referee.following import Inference
from pacproofs.audit.referee.remarks import Evidence, Suspicion
from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Condition, Origin, Surroundings
from pacproofs.kernel.binders import canonical
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.propositions import as_fact, as_proposition, as_relation
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import ZERO, Refused, Term, node, subterms, with_args
from pacproofs.refute.models.symbols import names_in

MOST_PROOFS = 3
"""Of the edits that no example breaks, how many the prover is asked about."""
DIRECT_EFFORT = 0.25
"""For an edited step that is to be just what earlier lines give."""
NEARBY = 2
"""How many of the nearest lines an edit may draw symbols from."""
LEAST_OPERATIONS = 3
"""In a relation that is a calculation. A shorter one may be a condition, a case or a choice, and
is one edit away from a truth by chance."""

_ORDERS = ("le", "lt", "ge", "gt")


class Slip(NamedTuple):
    suspicion: Suspicion
    proof: Inference | None = None
    """Of the step after its edit."""
    counterexample: Counterexample | None = None


def slip_in(step: Step, examination: Examination) -> Slip | None:
    """The strongest evidence that there is."""
    said = step.surroundings or Surroundings()
    search = EditSearch(examination, step)
    is_about_numbers = not names_in(as_proposition(examination.link))
    may_be_misread = any(guess.safe for guess in said.guesses) and not is_about_numbers
    if said.is_all_known and is_about_numbers and examination.is_undefined:
        return Slip(Suspicion(Evidence.FALSE))
    if said.is_all_known and not (may_be_misread or search.has_doubtful_power) and search.is_false:
        found = search.likeliest(Evidence.FALSE) or Slip(Suspicion(Evidence.FALSE))
        return found._replace(counterexample=examination.counterexample)
    if search.is_calculation and examination.failing:
        return _despite_unread_facts(step, examination, search)
    return None


def _despite_unread_facts(step: Step, examination: Examination, search: EditSearch) -> Slip | None:
    is_supposed = step.surroundings is not None and step.surroundings.supposed
    if examination.link.op == "==":
        found = search.miscalculation() or (None if is_supposed else search.impossibility())
    else:
        found = search.misapplied_line() or (None if is_supposed else search.contradiction())
    if found is None or found.proof is None:
        return None
    suspicion, counterexample = found.suspicion, examination.counterexample_beside(found.proof)
    if step.statement and any(each.step for each in found.proof.used):
        suspicion = replace(suspicion, evidence=Evidence.MISMATCH)
    return Slip(suspicion, found.proof, counterexample) if counterexample else None


class EditSearch:
    def __init__(self, examination: Examination, step: Step) -> None:
        self._examination, self._step = examination, step
        self._link, self._inquiry = examination.link, examination.inquiry

    @property
    def is_false(self) -> bool:
        """Whether it has a counterexample that meets all its premises, and is no mere tie."""
        examination = self._examination
        has_one = examination.failing and examination.meets_all_premises
        return bool(has_one and examination.counterexample)

    @property
    def is_calculation(self) -> bool:
        left, op, right = self._link
        is_comparison = op != "!=" and left.sort != PROPOSITION
        return is_comparison and _operations(left) + _operations(right) >= LEAST_OPERATIONS

    @property
    def has_doubtful_power(self) -> bool:
        """E[X]² is also written for the mean of the square."""
        parts = subterms(self._link.left, self._link.right, under_binders=True)
        has_power = any(part.op == "pow" and part.args[0].op == "Mean" for part in parts)
        return has_power and bool(self._step.surroundings and self._step.surroundings.guesses)

    def likeliest(self, evidence: Evidence) -> Slip | None:
        """For a step that is known to be wrong: the edit that leaves the least slack."""
        variants = sorted(self._supported(SlipKind.DIRECTION), key=self._unlikeliness)
        useful = (edit for edit in variants if not self._is_slack(edit))
        return next(self._proved(useful, evidence), None)

    def miscalculation(self) -> Slip | None:
        """An equation that holds after one edit.

        If the printed one held too, then 2x would be 4x, or x_t would be x_{t+1}: all would be
        degenerate. But a lost term may be 0, and a lost factor 1, and two symbols may be equal. An
        author who used such a fact would not go on writing them.
        """
        variants = sorted(self._supported(SlipKind.FACTOR), key=self._unlikeliness)
        return next(self._proved(filter(self._is_telling, variants), Evidence.NEAR_MISS), None)

    def misapplied_line(self) -> Slip | None:
        """An inequality that is just what earlier lines give, but for a sign or a constant.

        It then claims more than they give, whatever the ranges of its symbols are. A wrong power
        is no such evidence, since x² ≤ x may be meant.
        """
        if not self._lines:
            return None
        variants = sorted(self._supported(SlipKind.CONSTANT), key=self._unlikeliness)
        tight = (edit for edit in variants if not self._is_slack(edit))
        proved = self._proved(tight, Evidence.NEAR_MISS, DIRECT_EFFORT)
        return next(filter(self._is_exact, proved), None)

    def contradiction(self) -> Slip | None:
        """An inequality whose reverse follows. Further facts could only make it an equation.

        Two lines that clash are no evidence against either: they may be alternatives, or a paradox.
        """
        reverse = self._link._replace(op=REVERSED[self._link.op])
        if not self._examination.supports(reverse):
            return None
        premises = self._inquiry.premises
        unsure = [each for each in self._lines if each not in premises.certain]
        found = replace(self._inquiry, premises=premises.without(unsure)).of([reverse])
        words = in_words(self._link, Edit(SlipKind.DIRECTION, reverse))
        return (
            Slip(Suspicion(Evidence.CONTRADICTION, words, reverse), found)
            if found.follows
            else None
        )

    def impossibility(self) -> Slip | None:
        """An equation of which one side is always the larger, such as a negative probability.

        Only what is stated counts, and not an equation with 0, whose roots may be complex.
        """
        left, _, right = self._link
        if not left.sort.is_scalar or ZERO in (left, right):
            return None
        conditions = self._inquiry.premises.conditions
        stated = [
            each for each in conditions if each.origin not in (Origin.STEP, Origin.USUAL_RANGE)
        ]
        ranges = [
            each for each in stated if each not in self._lines and _is_range(each.proposition)
        ]
        for strict in (Relation(left, "<", right), Relation(left, ">", right)):
            if self._examination.supports(strict):
                found = self._inquiry.using([strict], ranges)
                return Slip(Suspicion(Evidence.CONTRADICTION), found) if found.follows else None
        return None

    @cached_property
    def _lines(self) -> list[Condition]:
        """The inequalities among the premises that are more than the range of a symbol."""
        conditions = self._inquiry.premises.conditions
        written = (each for each in conditions if each.origin not in _UNWRITTEN)
        return [each for each in written if _is_bound(each.proposition)]

    def _supported(self, last: SlipKind) -> Iterator[Edit]:
        lines = [as_relation(each.proposition) for each in self._lines[:NEARBY]]
        sides = [side for line in lines for side in (line.left, line.right)]
        nearby = [side for side in sides if side.sort.kind != "proposition"]
        for edit in edits(self._link, nearby if last is SlipKind.DIRECTION else (), last):
            if self._inquiry.is_late:
                return
            is_wanted = edit.kind <= last and self._examination.supports(edit.edited)
            if is_wanted and not self._is_vacuous(edit):
                yield edit

    def _proved(
        self, variants: Iterator[Edit], evidence: Evidence, effort: float = 1.0
    ) -> Iterator[Slip]:
        for edit in islice(variants, MOST_PROOFS):
            if self._inquiry.is_late:
                return
            if (found := self._inquiry.of([edit.edited], effort)).follows:
                yield Slip(Suspicion(evidence, in_words(self._link, edit), edit.edited), found)

    def _is_vacuous(self, edit: Edit) -> bool:
        """Nobody means x = x, or writes terms that cancel."""
        left, op, right = edit.edited
        if canonical(left) is canonical(right):
            return True
        if edit.part is None or (edit.kind is SlipKind.SIGN and op == "=="):
            return False
        before, after = (self._link.right, right) if edit.part.way[0] else (self._link.left, left)
        if op in REVERSED and edit.kind > SlipKind.INDEX:
            before, after = self._link.left - self._link.right, left - right
        return bool(names_in(after) & _live_names(before) - _live_names(after))

    def _is_telling(self, edit: Edit) -> bool:
        """Whether no fact, and no other reading, would make the printed equation the edited one."""
        if edit.part is None or edit.change is None:
            return False
        if edit.kind is SlipKind.EXPONENT and self.has_doubtful_power:
            return False
        if (
            edit.kind < SlipKind.SYMBOL
        ):  # under a mean, X may be like -X or X², and X_t like X_{t+1}
            return edit.kind is SlipKind.CONSTANT or not edit.part.is_random
        changed = names_in(edit.part.term) ^ names_in(edit.change.new)
        return bool(changed) and changed <= names_in(self._link.right) & names_in(edit.edited.right)

    def _margins(self, link: Relation) -> list[float]:
        return self._examination.values(as_fact(link).term, self._examination.failing)

    def _is_slack(self, edit: Edit) -> bool:
        """Whether half of the edit would do as well. Then any weakening would have served."""
        if edit.kind is SlipKind.DIRECTION or self._link.op in ("==", "!="):
            return False
        pairs = zip(self._margins(self._link), self._margins(edit.edited), strict=True)
        return not any(before + after < 0 for before, after in pairs)

    def _unlikeliness(self, edit: Edit) -> tuple[int, ...]:
        """An author's bound is mostly sharp, and in a chain it is the right side that is new."""
        side, size = (edit.part.way[0], edit.part.term.size) if edit.part else (1, 0)
        if self._link.op not in REVERSED:
            return max(edit.kind, SlipKind.INDEX), -side, edit.kind, size
        margins = filter(isfinite, self._margins(edit.edited))
        attained = sum(isclose(margin, 0, abs_tol=1e-9) for margin in margins)
        return SlipKind.INDEX < edit.kind < SlipKind.DIRECTION, -attained, -side, edit.kind, size

    def _is_exact(self, slip: Slip) -> bool:
        """Whether the edited step is an equation if the lines that it uses are, and not else."""
        assert slip.proof and slip.suspicion.edited
        tight = {
            each: replace(each, proposition=_attained(each.proposition))
            for each in slip.proof.used
            if each in self._lines
        }
        if not tight or not all(self._is_applied(each, slip.suspicion.edited) for each in tight):
            return False
        conditions = [tight.get(each, each) for each in self._inquiry.premises.conditions]
        kept = [each for each in conditions if each not in self._lines]
        return self._inquiry.using([slip.suspicion.edited._replace(op="==")], kept).follows

    def _is_applied(self, line: Condition, edited: Relation) -> bool:
        """Two bounds on one thing may be two cases. But a theorem must say what its proof does."""
        if not self._step.statement:
            return not set(line.proposition.args) >= {edited.left, edited.right}
        is_before = line.place.file == self._step.place.file and line.place <= self._step.place
        return bool(line.step) and not is_before


_UNWRITTEN = (Origin.CONVERGENCE, Origin.USUAL_RANGE, Origin.HAS_VALUES)


def _is_bound(proposition: Term) -> bool:
    """Whether it compares quantities, or a formula with a number. It may do so for all values."""
    if proposition.op == "ForAll":
        return _is_bound(proposition.args[0])
    is_formula = any(arg.args and arg.op != "call" and names_in(arg) for arg in proposition.args)
    return proposition.op in _ORDERS and (is_formula or all(map(names_in, proposition.args)))


def _is_range(proposition: Term) -> bool:
    return proposition.op in (*_ORDERS, "ne", "whole", "member", "convergent")


def _attained(bound: Term) -> Term:
    if bound.op == "ForAll":
        return with_args(bound, (_attained(bound.args[0]), *bound.args[1:]))
    return node("eq", *bound.args)


def _live_names(term: Term) -> frozenset[str]:
    """Those that do not cancel."""
    try:
        return names_in(context().simplify(term))
    except Refused:
        return frozenset()


def _operations(term: Term) -> int:
    """How many it has. A script on a symbol may be a mere label, so that counts as none."""
    is_scripted = term.op == "pow" and term.args[0].op in ("variable", "call")
    if not term.args or term.op == "call" or is_scripted or not names_in(term):
        return 0
    inner = term.args[:1] if term.op in BINDERS else term.args
    return max(len(inner) - 1, 1) + sum(map(_operations, inner))

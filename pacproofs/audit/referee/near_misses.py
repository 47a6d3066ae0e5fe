"""The edits that mend a step, and which of them no unread fact would explain as well."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from math import isclose
from typing import NamedTuple

from pacproofs.audit.referee.edits import (
    REVERSED,
    Change,
    Edit,
    EditSite,
    SlipKind,
    edits,
    path,
    summands,
)
from pacproofs.audit.referee.examinations import Examination, Panel
from pacproofs.documents.surroundings import Origin
from pacproofs.kernel.binders import canonical
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.propositions import as_relation
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import ZERO, Refused, Term, subterms
from pacproofs.refute.models.drafts import Draft
from pacproofs.refute.models.fitting import TIE, margin
from pacproofs.refute.models.symbols import names_in

MOST_EDITS, MOST_MISSES, MOST_ONE_SIDED = 600, 3, 3
NEARBY = 2
"""How many of the nearest lines an edit may draw symbols from."""


class NearMiss(NamedTuple):
    """An edit that holds in all the drafts of a panel, in some of which the step fails."""

    edit: Edit
    panel: Panel
    attained: int
    """In how many of those its sides are equal."""


class NearMisses:
    def __init__(self, examination: Examination, *, has_guesses: bool) -> None:
        self._examination, self._link = examination, examination.link
        parts = subterms(self._link.left, self._link.right, under_binders=True)
        has_power = any(part.op == "pow" and part.args[0].op == "Mean" for part in parts)
        self.has_doubtful_power = has_power and has_guesses
        """E[X]² is also written for the mean of the square."""

    def of_false_step(self) -> list[NearMiss]:
        """For a step that is known to be wrong, any edit that is not slack will do."""
        examination = self._examination
        conditions = examination.inquiry.premises.conditions
        lines = [as_relation(c.proposition) for c in conditions if c.origin is Origin.STEP]
        sides = [side for line in lines[:NEARBY] for side in (line.left, line.right)]
        nearby = [side for side in sides if side.sort != PROPOSITION]
        panels = [panel for panel in examination.panels if panel.failing] or [examination.signed]
        found = self._found(edits(self._link, nearby), panels)
        return self._ranked(each for each in found if not self._is_slack(each))

    def telling(self) -> list[NearMiss]:
        """Those that are evidence even though the text may give a fact that was not read."""
        is_equation, examination = self._link.op == "==", self._examination
        panels = [p for p in examination.panels if p.failing and self._may_agree(p)]
        may_tell = self._may_tell_of_equation if is_equation else self._may_tell_of_bound
        found = self._found(edits(self._link, wanted=may_tell), panels) if panels else ()
        tells = self._is_exact if is_equation else self._tells_of_bound
        return self._ranked(filter(tells, found))

    def _may_agree(self, panel: Panel) -> bool:
        """One edit does not rid the sides of several symbols that only one of them has."""
        if panel is not self._examination.free:
            return panel.meets_its_laws or len(panel.failing) > 1
        left, right = (panel.failing[0].names_read(side) for side in self._link[::2])
        return len(left ^ right) <= MOST_ONE_SIDED

    def _found(self, variants: Iterator[Edit], panels: list[Panel]) -> Iterator[NearMiss]:
        for edit in islice(variants, MOST_EDITS):
            if panel := next((panel for panel in panels if panel.supports(edit.edited)), None):
                yield NearMiss(edit, panel, panel.attained(edit.edited))

    def _ranked(self, found: Iterable[NearMiss]) -> list[NearMiss]:
        likeliest = sorted(found, key=self._unlikeliness)
        meant = (m for m in likeliest if not self._is_vacuous(m.edit, m.panel.failing[0]))
        return list(islice(meant, MOST_MISSES))

    def _may_tell_of_equation(self, part: EditSite, change: Change) -> bool:
        """If both equations held, 2x would be 4x, or x_t would be x_{t+1}: all would be degenerate.

        But under a mean, X may be like -X or X², and X_t like X_{t+1}. Two symbols may be equal,
        a lost term 0, or a lost factor 1, though an author who used that would not keep them.
        """
        kind, old, new = change.kind, part.term, change.new
        if kind is SlipKind.EXPONENT:
            is_alike = part.is_random and "call" in (old.op, new.op)
            return not (is_alike or self.has_doubtful_power)
        if kind < SlipKind.SYMBOL or (kind > SlipKind.SYMBOL and part.is_index):
            return kind is SlipKind.CONSTANT or not part.is_random
        changed = names_in(old) ^ names_in(new)
        left, right = names_in(self._link.left), names_in(self._link.right)
        if kind is SlipKind.SYMBOL:
            return bool(changed) and (changed <= left or changed <= right)
        if change.other is ZERO or change.other.opaque:
            return kind is SlipKind.FACTOR and bool(changed) and changed <= right
        return self._is_row or names_in(change.other) <= right

    def _is_exact(self, found: NearMiss) -> bool:
        return found.attained > 0

    def _may_tell_of_bound(self, part: EditSite, change: Change) -> bool:
        """Nearly any bound can be mended by losing something, or by a sign before a whole side."""
        if change.kind in (SlipKind.SYMBOL, SlipKind.TERM) or _splits_increment(part, change):
            return False
        if not names_in(part.term) <= names_in(change.new):
            return False
        if change.kind is SlipKind.EXPONENT and self.has_doubtful_power:
            return False
        return change.kind is not SlipKind.SIGN or part.above is not None

    def _tells_of_bound(self, found: NearMiss) -> bool:
        """An author's bound is sharp, or leaves the rest of a row as it was.

        Where the size of a symbol would explain the printed one, as x ≤ 1 explains x² ≤ x, it has
        to be a row of a chain: there no words stand that could say so.
        """
        edit, panel, attained = found
        if has_event(self._link) and all(each.regime.size == 1 for each in panel.failing):
            return False  # Chebyshev's bound fails for a constant, which nobody means
        is_sharp = attained >= min(2, len(panel.failing)) or self._restores_term(found)
        is_sharp = is_sharp and not self._is_accident(found)
        if not panel.fails_at_all_sizes:
            is_certain = edit.kind <= SlipKind.CONSTANT and attained == len(panel.failing)
            return is_sharp and (self._is_row or is_certain)
        return is_sharp or self._is_wrong_constant(found)

    def _is_accident(self, found: NearMiss) -> bool:
        """An identity would have been written with =. A factor from the other side is too easy."""
        edit, free = found.edit, self._examination.free
        is_identity = all(abs(margin(d, edit.edited)) < TIE for d in (*free.failing, *free.others))
        is_on_whole = edit.part is not None and edit.part.above is None
        return is_identity or (edit.kind is SlipKind.FACTOR and is_on_whole)

    def _is_wrong_constant(self, found: NearMiss) -> bool:
        """Drafts that meet the earlier bounds show that the step needs most of the change."""
        fitted = self._examination.fitted
        has_bounds = fitted is not self._examination.free and fitted.meets_its_laws
        is_shown = has_bounds and fitted.supports(found.edit.edited)
        is_needed = is_shown and not self._is_slack(found._replace(panel=fitted))
        return is_needed and found.edit.kind is SlipKind.CONSTANT

    @cached_property
    def _is_row(self) -> bool:
        return bool(self._examination.leading_links)

    def _restores_term(self, found: NearMiss) -> bool:
        draft = found.panel.failing[0]
        if found.edit.part is None or found.edit.part.above is None:
            return False
        return _shared_terms(found.edit.edited, draft) > _shared_terms(self._link, draft)

    def _is_slack(self, found: NearMiss) -> bool:
        """Whether half of the edit would do as well. Then any weakening would have served."""
        edit, panel, _ = found
        if edit.kind is SlipKind.DIRECTION or self._link.op not in REVERSED:
            return False
        return all(margin(d, self._link) + margin(d, edit.edited) > -TIE for d in panel.failing)

    def _is_vacuous(self, edit: Edit, draft: Draft) -> bool:
        """Nobody means x = x, or writes terms that cancel, an empty sum or a long way to say 0."""
        left, op, right = edit.edited
        if canonical(left) is canonical(right):
            return True
        if edit.part is None or edit.change is None:
            return False
        opposite = left if edit.part.way[0] else right
        if edit.kind >= SlipKind.FACTOR and edit.change.other is opposite is not ZERO:
            return True
        before, after = path(self._link, edit.part.way), path(edit.edited, edit.part.way)
        wholes = [after[0]] * (ZERO not in (left, right)) + [t for t in after if t.op in BINDERS]
        if any(not any(draft.value(each)) for each in wholes) or any(map(_is_idle, after[:-1])):
            return True
        if edit.kind is SlipKind.SIGN and op == "==":
            return False
        pairs = [(before[0], after[0]), (before[-2:][0], after[-2:][0])]
        if op in REVERSED and edit.kind is SlipKind.SYMBOL:
            pairs.append((self._link.left - self._link.right, left - right))
        return any(names_in(new) & _live_names(old) - _live_names(new) for old, new in pairs)

    def _unlikeliness(self, found: NearMiss) -> tuple[int, ...]:
        """A sharp bound is the likeliest. In a chain the right side is new, and so is suspected
        first, unless the edit mends the link before as well. More is lost than is added."""
        edit = found.edit
        side, size = (edit.part.way[0], edit.part.term.size) if edit.part else (1, 0)
        is_small = edit.kind <= SlipKind.INDEX or edit.kind is SlipKind.DIRECTION
        if self._link.op in REVERSED:
            is_restored = self._restores_term(found)
            return not is_small, -found.attained, -is_restored, -side, edit.kind, size
        is_twice = not side and self._mends_link_before(edit.edited.left)
        is_cut = edit.change is not None and edit.change.new.size < size and not is_small
        return -is_twice, max(edit.kind, SlipKind.INDEX), is_cut, -side, edit.kind, size

    def _mends_link_before(self, row: Term) -> bool:
        drafts = self._examination.free.failing
        links = [as_relation(each.proposition) for each in self._examination.leading_links[:1]]
        mended = [link._replace(right=row) for link in links if link.op == "=="]
        return any(all(margin(each, link) > -TIE for each in drafts) for link in mended)


def has_event(link: Relation) -> bool:
    """Whether an indicator or a probability is among its terms."""
    parts = subterms(link.left, link.right, under_binders=True)
    factors = [arg for t in parts for arg in (t.args[:1] if t.op in BINDERS else t.args)]
    return any(each.sort == PROPOSITION for each in factors)


def _splits_increment(part: EditSite, change: Change) -> bool:
    """Whether it scales one of the values in f(x) - f(y), which is meant as one quantity."""
    if change.kind is SlipKind.SIGN or part.above is None or part.above.op != "sub":
        return False
    first, second = part.above.args
    return first.op == second.op == "call" and first.name == second.name


def _is_idle(term: Term) -> bool:
    """Whether it is an extremum or a mean that does not use its index."""
    return term.op in ("Sup", "Inf", "Mean") and term.args[1].name not in term.args[0].free


def _shared_terms(link: Relation, draft: Draft) -> int:
    """How many terms of the right side are on the left too, however they are spelt."""
    left, right = (
        [(sign, draft.value(term)[0]) for sign, term in summands(side) if names_in(term)]
        for side in (link.left, link.right)
    )
    return sum(any(a and isclose(s * a, t * b) for s, a in left) for t, b in right)


def _live_names(term: Term) -> frozenset[str]:
    """Those that do not cancel."""
    try:
        return names_in(context().simplify(term))
    except Refused:
        return frozenset()

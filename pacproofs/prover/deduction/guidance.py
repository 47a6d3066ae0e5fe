"""Turning hints into the first steps of a proof of an opaque goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pacproofs.hints import Have, Hint, Induct, Split, Via
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.propositions import as_fact
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE
from pacproofs.kernel.terms import Refused, Term
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.deduction.induction import inductions
from pacproofs.prover.plans import Plan


def hinted_plans(effort: Effort, link: Relation, goal: Goal, hints: Sequence[Hint]) -> list[Plan]:
    """A plan for each way to follow all the hints that shape a proof."""
    shaping = [hint for hint in hints if isinstance(hint, Have | Induct | Split | Via)]
    return list(_plans(effort, link, goal, shaping)) if shaping else []


def _plans(effort: Effort, link: Relation, goal: Goal, hints: Sequence[Hint]) -> Iterator[Plan]:
    if not hints or goal.is_evident():
        yield Plan(goal)
        return
    hint, later = hints[0], hints[1:]
    if isinstance(hint, Via):
        link, before = link._replace(left=hint.bound), link
        starts = _through(goal, before, hint.bound)
    else:
        starts = _starts(effort, goal, hint)
    with suppress(Refused):
        for made, goals in starts:
            for each in goals:
                made.absorb(next(_plans(effort, link, each, later), Plan(each)))
            yield made


def _starts(effort: Effort, goal: Goal, hint: Hint) -> Iterator[tuple[Plan, Sequence[Goal]]]:
    """Each with the goals for which the later hints are meant."""
    made = Plan(goal)
    if isinstance(hint, Have):
        yield made, [made.then(goal, "have", *as_fact(hint.relation))]
    elif isinstance(hint, Split):
        yield made, made.split(goal, *as_fact(hint.relation))
    elif isinstance(hint, Induct):
        yield from ((each, [step]) for each, step in inductions(effort, goal, hint.variable))


def _through(goal: Goal, link: Relation, bound: Term) -> Iterator[tuple[Plan, Sequence[Goal]]]:
    """Either half of a strict inequality may be the strict one."""
    first = goal.context.simplify(as_fact(link._replace(right=bound)).term)
    options = [(goal.signs, NONNEGATIVE), (NONNEGATIVE, goal.signs)]
    if not goal.signs & POSITIVE or goal.signs & NEGATIVE:
        options = [(NULL, goal.signs)]
    for signs in dict.fromkeys(options):
        made = Plan(goal)
        yield made, [made.lower(goal, first, *signs)[1]]

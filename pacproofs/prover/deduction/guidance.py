"""Turning hints into the first steps of a proof of an opaque goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pacproofs.hints import Have, Hint, Induct, Split, Via
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.propositions import as_fact, conjuncts
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import Refused, Term
from pacproofs.kernel.theorems import hypotheses
from pacproofs.prover.deduction.atoms import is_quantified, subject, unknowns
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.deduction.premise_selection import is_about_values
from pacproofs.prover.deduction.quantified_facts import as_statement
from pacproofs.prover.deduction.recurrences import inductions
from pacproofs.prover.plans import Plan


def hinted_plans(effort: Effort, link: Relation, goal: Goal, hints: Sequence[Hint]) -> list[Plan]:
    """A plan for each way to follow all the hints that shape a proof."""
    shaping = [hint for hint in hints if isinstance(hint, Have | Induct | Split | Via)]
    return list(_plans(effort, link, goal, shaping)) if shaping else []


def only_as_cited(claim: Claim, goal: Goal, cited: Sequence[Term]) -> Plan | None:
    """Forget the other premises and the quantified hypotheses, but for bounds and convergence."""
    premises = tuple(each for each in claim.premises if each in cited)
    given = tuple(each for each in claim.where if each.left.op != "ForAll")
    kept = hypotheses(Claim((), given, claim.integers, premises)).facts
    others = [fact for fact in goal.context.facts if fact not in kept and not _is_slight(fact)]
    if not premises or not others:
        return None
    made = Plan(goal)
    made.forget(goal, others)
    return made


def begin_induction(effort: Effort, made: Plan, hints: Sequence[Hint]) -> bool:
    """Go on with the plan by the induction that a hint asks for, if there is one."""
    names = [hint.variable for hint in hints if isinstance(hint, Induct)]
    with suppress(Refused):
        for name, goal in zip(names, made.open_goals(), strict=False):
            for induction, _ in inductions(effort, goal, name):
                made.absorb(induction)
                return True
    return False


def _is_slight(fact: Fact) -> bool:
    if is_quantified(fact):
        body = as_statement(subject(fact)).body
        return is_about_values(body) or all(map(_is_bound, conjuncts(body)))
    return unknowns(fact.term) == (subject(fact),)


def _is_bound(proposition: Term) -> bool:
    kinds = {side.op for side in proposition.args}
    return proposition.op in ("lt", "le", "gt", "ge") and kinds == {"call", "number"}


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

"""Lessons: rules applied in a row to one goal, each with its side goals proved at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from pacproofs.kernel.algebra import inverse, mul
from pacproofs.kernel.axioms import AXIOMS
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal, goal, require
from pacproofs.kernel.normal import factored
from pacproofs.kernel.proofs import Application, Proof, evident
from pacproofs.kernel.signs import NULL, POSITIVE, Fact, Signs
from pacproofs.kernel.terms import ZERO, Refused, Term, subterms
from pacproofs.prover.moves.interface import Deducer
from pacproofs.prover.plans import Plan

Method = Callable[["Lesson"], None]
"""Some steps towards a goal. It raises `Refused` if one of them fails."""


class Lesson:
    """`goal` is what has become of the plan's goal so far."""

    def __init__(self, deducer: Deducer, start: Goal) -> None:
        self.deducer, self.plan, self.goal = deducer, Plan(start), start

    @property
    def where(self) -> Context:
        return self.goal.context

    @property
    def is_done(self) -> bool:
        return self.goal in self.plan.known or self.goal.is_evident()

    def knows(self, term: Term, signs: Signs) -> bool:
        return goal(self.where, term, signs).is_evident()

    def would_suffice(self, *facts: Fact) -> bool:
        """Whether the goal seems to follow from these further facts."""
        richer = self.where.assuming(*facts)
        return self.deducer.is_plausible(goal(richer, self.goal.term, self.goal.signs))

    def after(self, *methods: Method) -> Lesson:
        """A lesson that goes on from this one with each method that succeeds."""
        longer = Lesson(self.deducer, self.goal)
        longer.plan = self.plan.copy()
        for method in methods:
            with longer.trying():
                if not longer.is_done and not self.deducer.is_spent():
                    method(longer)
        return longer

    def is_ahead_of(self, other: Lesson) -> bool:
        return self.goal != other.goal or self.is_done != other.is_done

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Steps that are all taken back if one of them is refused."""
        before = self.plan.copy(), self.goal
        try:
            yield
        except Refused:
            self.plan, self.goal = before

    def apply(self, rule: str, *arguments: Any, by: Method | None = None) -> None:
        """Go on with a rule's last goal. `by` is for the one before that, which is the hard one."""
        if self.is_done:
            return
        step = self.step(rule, *arguments)
        *sides, rest = step.goals
        if rest == self.goal:
            return
        require(rest not in self.plan.steps, "the lesson goes round in a circle")
        for side in reversed(sides):
            self.plan.known[side] = self.proof(side, by if side is sides[-1] else None)
        self.plan.steps[self.goal], self.goal = step, rest

    def close(self, rule: str, *arguments: Any, by: Callable[[Goal], Proof] | None = None) -> None:
        """Finish with a rule, by proving all of its goals."""
        if not self.is_done:
            step = self.step(rule, *arguments)
            proofs = [evident(each) or (by or self.proof)(each) for each in reversed(step.goals)]
            self.plan.known[self.goal] = step.close(proofs[::-1])

    def step(self, rule: str, *arguments: Any) -> Application:
        step = Application(self.goal, rule, *arguments)
        self.deducer.charge(sum(3 + each.term.size // 3 for each in step.goals))
        return step

    def have(self, term: Term, signs: Signs, by: Method | None = None) -> None:
        if not self.knows(term, signs):
            self.apply("have", term, signs, by=by)

    def have_for_all(self, statement: Term, index: Term, by: Method | None = None) -> None:
        """`by` is for the body at the index."""

        def at_each_index(inner: Lesson) -> None:
            inner.close("introduce", index.name, by=partial(inner.proof, by=by))

        self.have(statement, POSITIVE, at_each_index)

    def replace(self, old: Term, new: Term, by: Method | None = None) -> None:
        """Put an equal number for one in the goal. If facts speak of it, keep the equation too."""
        if old in self.where.defined:
            self.have(old - new, NULL, by)
        if old in subterms(self.goal.term, under_binders=True):
            self.apply("rewrite", old, new, by=by)

    def cite(self, axiom: str, *terms: Term) -> None:
        """Learn the conclusion of an axiom, by proving its hypotheses."""
        self.apply("axiom", axiom, terms)
        self.apply("specialise", AXIOMS[axiom](*terms), (ZERO,))

    def conclude(self) -> None:
        """Finish a goal whose term is a multiple of the latest fact's, once both are normalised."""
        if not self.is_done and self.where.facts:
            latest = self.where.facts[-1].term
            ratio = factored(self.where, mul(self.goal.term, inverse(latest)))
            if ratio.op == "number":
                self.goal = self.plan.rewrite(self.goal, mul(ratio, latest))

    def proof(self, side: Goal, by: Method | None = None) -> Proof:
        """What the method leaves of the side goal goes to the search."""
        if found := evident(side):
            return found
        inner = Lesson(self.deducer, side)
        if by:
            by(inner)
        if side.signs & NULL and not inner.is_done and inner.is_identity():
            inner.apply("normalise", "factored")
        for left in inner.plan.open_goals():
            found = self.deducer.prove(left)
            if not found:
                raise Refused("a side goal is not proved")
            inner.plan.known[left] = found
        return inner.plan.finish({})

    def is_identity(self) -> bool:
        self.deducer.charge(self.goal.term.size // 2)
        return factored(self.where, self.goal.term) is ZERO

"""The instances of quantified facts that may bear on a goal, the nearest first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

from pacproofs.kernel.binders import canonical
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.propositions import free_variables
from pacproofs.kernel.signs import POSITIVE
from pacproofs.kernel.sorts import DISTRIBUTION, SET
from pacproofs.kernel.terms import Refused, Term, substitute, variable
from pacproofs.prover.deduction.atoms import all_parts, is_absurd, outcomes_of, quantified, subject
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.deduction.parameters import Guesser
from pacproofs.prover.deduction.patterns_of_facts import APPLICATIONS, Matcher, Values, head
from pacproofs.prover.deduction.quantified_facts import (
    Specialisation,
    Statement,
    as_statement,
    instance,
)
from pacproofs.prover.deduction.relevance import connected, ground_facts

OPEN_ROUNDS = 3
"""A fact such as M(2x) <= 4M(x) leads from term to term without end."""
ROUNDS = 14
"""The later ones follow only applications to numbers, as in unrolling a recurrence."""
MOST_INSTANCES = 80
MOST_PER_STATEMENT = 12
"""In one round."""


class Pool:
    def __init__(self, effort: Effort, goal: Goal, beside: Sequence[Term] = ()) -> None:
        """`beside` are terms to match as if they stood in the goal."""
        self.effort, self.goal = effort, goal
        self.instances: list[Specialisation] = []
        self.of_the_goal: list[Specialisation] = []
        """Those of the first round."""
        written = map(effort.vocabulary.as_written, quantified(goal.context, POSITIVE))
        self.statements = [as_statement(each) for each in written]
        self._guesser = Guesser(goal, effort.vocabulary, self.statements)
        self._around: list[Term] = []
        self._targets: dict[tuple[str, str, int], list[Term]] = {}
        self._tried: set[tuple[Term, ...]] = set()
        self._first = [goal.term, *beside]

    @property
    def targets(self) -> list[Term]:
        """The terms that were noticed so far."""
        return [each for alike in self._targets.values() for each in alike]

    def rounds(self) -> Iterator[None]:
        """Grows `instances`, and yields after each round that adds to them."""
        facts = ground_facts(self.goal.context)
        if not is_absurd(self.goal):
            facts = connected(self.goal.term, facts)
        waiting = [fact.term for fact in facts if subject(fact).op != "convergent"]
        terms = [*self._first, *self._memberships()]
        for turn in range(ROUNDS if self.statements else 0):
            before, targets = len(self.instances), self._notice(terms)
            if turn >= OPEN_ROUNDS:
                targets = [each for each in targets if not each.free and each.op == "call"]
            for statement in self.statements:
                if not statement.is_denial:
                    guess = turn < 2 and not self.effort.is_brief
                    self._add(statement, self.assignments(statement, targets, guess=guess))
            new = self.instances[before:]
            self.of_the_goal = self.of_the_goal if turn else new
            if new:
                yield
            new = [each for each in new if not each.equates_arrays and not each.is_arithmetic]
            terms = [fact.term for each in new for fact in each.facts + each.guards]
            terms, waiting = [*terms, *waiting, *self._joined(terms)], []
            if (
                (turn and not terms)
                or len(self.instances) >= MOST_INSTANCES
                or self.effort.is_spent()
            ):
                return

    def _memberships(self) -> list[Term]:
        """That a part of the goal lies in a set, which is what a guard may ask of it."""
        parts = all_parts(self.goal.term)
        said = map(subject, ground_facts(self.goal.context))
        in_sets = [each for each in said if each.op == "member" and each.args[1].sort == SET]
        return [each for each in in_sets if each.args[0] in parts]

    def _joined(self, terms: Sequence[Term]) -> list[Term]:
        facts = [f for f in ground_facts(self.goal.context) if f.term not in self._around]
        return [fact.term for term in terms if facts for fact in connected(term, facts)]

    def _notice(self, terms: Iterable[Term]) -> list[Term]:
        """Take the parts of these terms for targets. Returns those that are new."""
        new = []
        for term in terms:
            if term not in self._around:
                self._around.append(term)
                for part in all_parts(term):
                    if part.args and part not in (known := self._known(part)):
                        known.append(part)
                        new.append(part)
        return new

    def _known(self, pattern: Term) -> list[Term]:
        return self._targets.setdefault(head(pattern), [])

    def _add(self, statement: Statement, assignments: Iterable[Values]) -> None:
        room = min(MOST_PER_STATEMENT, max(MOST_INSTANCES - len(self.instances), 0))
        found = (self.instance(statement, values) for values in islice(assignments, 5 * room))
        with suppress(Refused):
            self.instances += islice(filter(None, found), room)

    def instance(self, statement: Statement, values: Values) -> Specialisation | None:
        """None if it was made before."""
        key = (statement.term, *[values[each.name] for each in statement.variables])
        if key in self._tried:
            return None
        self._tried.add(key)
        self.effort.charge(4 + statement.term.size // 3)
        try:
            return instance(self.goal.context, statement, values)
        except Refused:
            return None

    def assignments(
        self, statement: Statement, targets: Sequence[Term], *, guess: bool
    ) -> Iterator[Values]:
        """Values for all its variables: as cited, by matching a target, or else guessed."""
        matcher = Matcher(self.goal.context, statement.names, self.goal.variables)
        cited = self._cited(statement)
        for values in cited:
            yield from self._completed(matcher, statement, values, statement.triggers)
        for start in [*cited, {}]:
            yield from self._matches(matcher, statement, targets, start)
        if guess and (is_absurd(self.goal) or self._is_near(statement)):
            yield from self._matches(matcher, statement, self._everything, {})
            yield from self._completed(matcher, statement, {}, ())

    def _matches(
        self, matcher: Matcher, statement: Statement, targets: Sequence[Term], start: Values
    ) -> Iterator[Values]:
        for trigger in _seeds(statement):
            for target in [each for each in targets if each.op == trigger.op]:
                if (fit := matcher.match(trigger, target, start)) is not None:
                    self.effort.charge(3)
                    yield from self._completed(matcher, statement, fit, statement.triggers)

    @cached_property
    def _everything(self) -> list[Term]:
        """The parts of all the facts, however far from the goal."""
        return [part for fact in ground_facts(self.goal.context) for part in all_parts(fact.term)]

    def _cited(self, statement: Statement) -> list[Values]:
        names = dict(zip(statement.written, statement.variables, strict=True))
        return [
            {names[x].name: t for x, t in given.items() if x in names}
            for given in self.effort.vocabulary.citations.get(canonical(statement.term), ())
        ]

    def _is_near(self, statement: Statement) -> bool:
        """Whether it may be of use although it matches nothing."""
        if not statement.body.free - statement.names and not _has_calls(statement):
            return True
        return any(not statement.fixed.isdisjoint(all_parts(term)) for term in self._around)

    def _namesakes(self, statement: Statement, missing: Sequence[Term]) -> Values | None:
        """The goal's own variables of the same names, if it has them all."""
        written = dict(zip(statement.variables, statement.written, strict=True))
        own = {each.name: variable(written[each], each.sort) for each in missing}
        return own if self._variables.issuperset(own.values()) else None

    @cached_property
    def _variables(self) -> frozenset[Term]:
        return frozenset(free_variables(self.goal.term, *[f.term for f in self.goal.context.facts]))

    def _completed(
        self, matcher: Matcher, statement: Statement, values: Values, triggers: Sequence[Term]
    ) -> Iterator[Values]:
        missing = [each for each in statement.variables if each.name not in values]
        if not missing:
            yield values
            return
        if namesakes := self._namesakes(statement, missing):
            yield {**values, **namesakes}
        for place, trigger in enumerate(triggers):
            if trigger.free & statement.names <= values.keys():
                continue
            targets = self._known(trigger)
            if trigger.op == "member" and trigger.args[1].sort == DISTRIBUTION:
                law = substitute(trigger.args[1], values)
                targets = outcomes_of(self.goal.context, law, statement.names) or targets
            self.effort.charge(len(targets))
            fits = [matcher.match(trigger, target, values) for target in targets]
            if wider := [fit for fit in fits if fit is not None]:
                for fit in wider:
                    yield from self._completed(matcher, statement, fit, triggers[place + 1 :])
                return
        if namesakes and _is_argument(missing[0], statement):
            return  # at any other value it would speak of a term that occurs nowhere
        self.effort.charge(20)
        for value in self._guesser.guesses(statement, missing[0], values, self._around):
            yield from self._completed(matcher, statement, {**values, missing[0].name: value}, ())


def _is_argument(unknown: Term, statement: Statement) -> bool:
    return any(part.op == "call" and unknown in part.args for part in all_parts(statement.body))


def _has_calls(statement: Statement) -> bool:
    return any(part.op == "call" for part in all_parts(statement.body))


def _seeds(statement: Statement) -> Sequence[Term]:
    """The triggers of which a match is reason enough for an instance."""
    return [each for each in statement.triggers if each.op in APPLICATIONS] or statement.triggers

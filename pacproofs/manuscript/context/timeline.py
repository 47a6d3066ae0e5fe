"""The facts and the earlier steps that are in force, as the text is followed from its start."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pacproofs.kernel.terms import subterms
from pacproofs.manuscript.context.facts import FOREVER, Assertion, Moment, TextFact
from pacproofs.manuscript.names import head_of, is_plain_letter, shape_of

NEAREST = 12
"""How many facts, and how many steps, are looked at for each name. It keeps the work linear."""
LAST_STEPS = 6
MOST_DEFINITIONS = 5
MOST_FACTS = 60
ROUNDS = 3
"""How many times the search goes on from the names in the facts that it has found."""


def _is_example(step: Assertion) -> bool:
    return bool(
        step.link and step.may_define and len(step.names) == 1 and is_plain_letter(step.link.left)
    )


class Timeline:
    def __init__(self) -> None:
        self.clock = 0
        self._state = Moment()
        self._facts: list[TextFact] = []
        self._steps: list[Assertion] = []
        self._facts_by_name: defaultdict[str, list[TextFact]] = defaultdict(list)
        self._steps_by_name: defaultdict[str, list[Assertion]] = defaultdict(list)
        self._hypotheses: list[TextFact] = []
        self._labelled: defaultdict[str, list[TextFact]] = defaultdict(list)
        self._defining: defaultdict[str, list[Assertion]] = defaultdict(list)
        self._definitions: defaultdict[str, list[TextFact]] = defaultdict(list)

    def tick(self) -> int:
        self.clock += 1
        return self.clock

    def moment(self, local: Sequence[TextFact] = (), bound: Iterable[TextFact] = ()) -> Moment:
        """Now, with the `local` conditions of one claim, of which `bound` quantify names."""
        state = replace(self._state, time=self.tick())
        for fact in bound:
            names = dict.fromkeys(fact.subjects, fact.time)
            if not fact.says_for_all:
                state = replace(state, restated={**state.restated, **names})
                continue
            state = replace(state, introduced={**state.introduced, **names})
            if fact.is_range:
                starts = dict.fromkeys(fact.subjects, state.rebound.get("", 0))
                state = replace(state, rebound={**state.rebound, **starts})
        return replace(state, active=(*filter(state.sees, self._hypotheses), *local))

    def add(self, fact: TextFact) -> TextFact:
        fact.time = self.tick()
        self._facts.append(fact)
        for name in fact.names | fact.subjects:
            self._facts_by_name[name].append(fact)
        if not fact.is_standing:
            self._hypotheses.append(fact)
        for name in fact.subjects if fact.is_definition else ():
            self._definitions[name].append(fact)
        self.label([fact], fact.labels)
        return fact

    def label(self, facts: Sequence[TextFact], labels: Iterable[str]) -> None:
        for label in labels:
            self._labelled[label] += facts

    def cited(self, labels: Iterable[str], moment: Moment) -> list[TextFact]:
        """A definition or a named assumption may be cited where it is no longer in force."""
        facts = [fact for label in labels for fact in self._labelled[label] if fact.proposition]
        seen = [fact for fact in facts if moment.sees(fact)]
        places = {fact.place for fact in seen}
        gone = [f for f in facts if f.place not in places and (f.is_definition or f.is_named)]
        return seen + [replace(fact.unsure(), is_standing=True) for fact in gone]

    def declare(self, fact: TextFact) -> None:
        """Add a comment's fact. Its definition of a name takes the place of any other."""
        now = replace(self._state, time=self.clock)
        for name in fact.subjects if fact.is_definition else ():
            for other in self.facts_on(name, now):
                if other.is_definition and name in other.subjects:
                    other.successor = fact
        self.add(fact)

    def record(self, step: Assertion) -> None:
        self._steps.append(step)
        for name in step.names:
            self._steps_by_name[name].append(step)
        if step.defines and not _is_example(step):
            self._defining[step.defines].append(step)

    def introduce(self, names: Iterable[str]) -> None:
        """From here on they are other variables than before."""
        if new := dict.fromkeys(names, self.tick()):
            self._state = replace(self._state, introduced={**self._state.introduced, **new})

    def restate(self, names: Iterable[str]) -> None:
        """From here on they may be."""
        if new := dict.fromkeys(names, self.tick()):
            self._state = replace(self._state, restated={**self._state.restated, **new})

    def shake(self) -> None:
        self._state = replace(self._state, shaken=self.tick())

    def note_convention(self) -> None:
        self._state = replace(self._state, has_conventions=True)

    def settle(self) -> None:
        self._state = replace(self._state, settled=self.tick())

    def unsettle(self) -> None:
        """What a proof has taken over from its theorem is no surer than its own suppositions."""
        self._state = replace(self._state, settled=self._state.floor)

    def hypotheses_since(self, time: int) -> list[TextFact]:
        return [fact for fact in self._hypotheses if fact.time > time]

    def end(self, since: int, ends: Callable[[TextFact], bool]) -> None:
        """End some of the facts that came after a time."""
        recent = []
        while self._facts and self._facts[-1].time > since:
            recent.append(self._facts.pop())
        for fact in reversed(recent):
            if ends(fact):
                fact.until = self.tick()
            else:
                self._facts.append(fact)
        self._hypotheses = [fact for fact in self._hypotheses if fact.until == FOREVER]

    def forget_steps(self, since: int, ends: Callable[[Assertion], bool]) -> None:
        recent = []
        while self._steps and self._steps[-1].moment.time > since:
            recent.append(self._steps.pop())
        for step in reversed(recent):
            if ends(step):
                step.until = self.tick()
            else:
                self._steps.append(step)

    def new_paragraph(self) -> None:
        """Outside results, what has been supposed becomes part of the setting, and is unsure."""
        for fact in self._hypotheses:
            fact.is_standing = not fact.is_declared
        self._hypotheses = [fact for fact in self._hypotheses if fact.is_declared]
        self._state = replace(self._state, floor=self.tick(), settled=self.clock)

    @contextmanager
    def result(self) -> Iterator[None]:
        """A statement or a proof. Nothing in it outlasts it."""
        outer, start = self._state, self.tick()
        self._state = replace(outer, floor=start, settled=start, rebound={"": start})
        yield
        self.end(start, lambda _: True)
        self.forget_steps(start, lambda _: True)
        self._state = outer

    def facts_on(self, name: str, moment: Moment) -> list[TextFact]:
        """The nearest first."""
        facts = self._facts_by_name[name]
        recent = [fact for fact in facts[-4 * NEAREST :] if fact.until == FOREVER]
        facts[-4 * NEAREST :] = recent
        nearest = [fact for fact in reversed(recent) if moment.sees(fact)][:NEAREST]
        definitions = filter(moment.sees, reversed(self._definitions[name][-NEAREST:]))
        return list(dict.fromkeys([*nearest, *definitions]))

    def is_known(self, name: str) -> bool:
        """Whether anything in force speaks of it."""
        now = replace(self._state, time=self.clock)
        return bool(self.facts_on(name, now) or self._steps_on(name))

    def is_defined(self, name: str) -> bool:
        facts = self.facts_on(name, replace(self._state, time=self.clock))
        return any(fact.is_definition and name in fact.subjects for fact in facts)

    def facts_about(self, names: frozenset[str], moment: Moment) -> list[TextFact]:
        found: dict[TextFact, None] = {}
        seen, fresh = set(names), names
        for _ in range(ROUNDS):
            facts = [fact for name in sorted(fresh) for fact in self.facts_on(name, moment)]
            found.update(dict.fromkeys(sorted(facts, key=lambda fact: -fact.time)))
            if len(found) >= MOST_FACTS:
                break
            fresh = frozenset().union(*(fact.names for fact in facts)) - seen
            seen |= fresh
        return list(found)[: 2 * MOST_FACTS]

    def steps_about(self, names: frozenset[str], moment: Moment) -> list[Assertion]:
        """From before this paragraph or result, only the last few."""
        steps = dict.fromkeys(step for name in sorted(names) for step in self._steps_on(name))
        last = [step for step in self._steps[-LAST_STEPS:] if not _is_example(step)]
        return [step for step in steps if step.moment.time > moment.floor or step in last]

    def defining_steps(self, user: Assertion) -> list[Assertion]:
        """The latest equations for its names, and for the names in those, that may define them."""
        assert user.proposition
        found: dict[object, Assertion] = {}
        names, terms = user.names, [user.proposition]
        for _ in range(2):
            heads = {head_of(part) for part in subterms(*terms, under_binders=True)}
            steps = [s for name in sorted(names) for s in self._defining[name][-NEAREST:]]
            for step in sorted(steps, key=lambda step: -step.moment.time):
                assert step.link and step.link.left
                if step.until == FOREVER and head_of(step.link.left) in heads:
                    found.setdefault(shape_of(step.link.left), step)
            names = names.union(*(step.names for step in found.values()))
            terms += [step.proposition for step in found.values() if step.proposition]
        return [step for step in found.values() if not self._is_outdated(step, user)][
            :MOST_DEFINITIONS
        ]

    def _is_outdated(self, step: Assertion, user: Assertion) -> bool:
        assert step.link and step.link.left
        later = [f for f in self._definitions[step.defines][-NEAREST:] if f.time > step.moment.time]
        shapes = [shape_of(f.defined) for f in later if f.defined and user.moment.sees(f)]
        return shape_of(step.link.left) in shapes

    def _steps_on(self, name: str) -> list[Assertion]:
        steps = self._steps_by_name[name]
        while steps and steps[-1].until != FOREVER:
            steps.pop()
        return [step for step in steps[-NEAREST:] if step.until == FOREVER]

"""Sections, theorems, proofs and lists, and what each does to the facts in force."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from pacproofs.tex import vocabulary
from pacproofs.tex.context import Fact, Origin, Result, Scope
from pacproofs.tex.cues import Role
from pacproofs.tex.walker import Environment

_REFERENCE = re.compile(r"ref\*?\{([^{},]*)")


class Structure:
    def __init__(self) -> None:
        self.stated: list[Result] = []
        self._scopes = [Scope()]
        self._theorems = dict(vocabulary.THEOREMS)
        self._results: dict[str, Result] = {}
        self._unproved: Result | None = None

    @property
    def scope(self) -> Scope:
        return self._scopes[-1]

    def declare_theorem(self, name: str, title: str) -> None:
        words = re.findall(r"(?<![\\A-Za-z])[A-Za-z]+", title)
        self._theorems[name] = " ".join(words) or name.title()

    def label(self, label: str) -> None:
        result = self.scope.result
        if self.scope.is_statement and result and not result.label:
            result.label = label
            self._results[label] = result

    def new_section(self) -> None:
        earlier = self.scope.facts
        self.scope.forget(lambda _: True)
        self.scope.learn_functions(earlier)
        self._unproved = None

    def new_paragraph(self) -> None:
        """Outside a proof, what prose has supposed may no longer hold."""
        if all(scope.environment != "proof" for scope in self._scopes):
            self.scope.weaken(lambda fact: not fact.condition.functions)

    def new_item(self) -> None:
        """The case of one item is not that of the next, unless the list is one of conditions."""
        scope = self.scope
        if not scope.lists_conditions:
            scope.facts = tuple(
                fact
                for fact in scope.facts
                if fact in scope.inherited or fact.role is Role.INTRODUCTION
            )
            ranges = [fact for fact in scope.own_facts if fact.condition.relations]
            scope.weaken(ranges.__contains__, Origin.THEOREM)

    def begin_list(self, name: str, conditions: Sequence[Fact], *, supposes: bool) -> None:
        """`conditions` are those of the words that lead into it, which may suppose its items."""
        scope = self.enter(name)
        scope.facts += tuple(fact for fact in conditions if fact not in scope.facts)
        scope.inherited, scope.lists_conditions = scope.facts, supposes

    def begin(self, environment: Environment) -> None:
        name = environment.name
        title = self._theorems.get(name) or self._theorems.get(name.lower(), "")
        if vocabulary.STIPULATIONS.match(title or name):
            self.enter(name).claims_nothing = True
        elif title or name == "restatable":
            self.scope.forget(lambda fact: fact.condition.kinds().is_empty)
            scope = self.enter(name)
            scope.result = Result(title or "Theorem", environment.place)
            self.stated.append(scope.result)
            scope.is_statement = True
        elif _is_proof(name):
            self._begin_proof(environment.title)
        else:
            self.enter(name)

    def enter(self, name: str) -> Scope:
        self._scopes.append(replace(self.scope, environment=name, inherited=self.scope.facts))
        return self.scope

    def _begin_proof(self, title: str) -> None:
        """A proof has the conditions of its theorem: the one it refers to, or else the last."""
        if reference := _REFERENCE.search(title):
            result = self._results.get(reference[1])
        else:
            result = None if re.search("[0-9]", title) else self._unproved
        scope = self.enter("proof")
        scope.result, scope.is_statement, self._unproved = result, False, None
        for fact in result.facts if result else ():
            scope.add(fact)

    def is_open(self, name: str) -> bool:
        name = "proof" if _is_proof(name) else name
        return any(scope.environment == name for scope in self._scopes)

    def end(self, name: str) -> None:
        """Close an open environment, and any that were left open inside it."""
        name = "proof" if _is_proof(name) else name
        while (closed := self._scopes.pop()).environment != name:
            continue
        outer = self.scope
        if closed.facts is not outer.facts:
            outer.facts += tuple(_outlasting(closed))
            outer.learn_functions(closed.facts)
        if closed.is_statement and closed.result and closed.result is not outer.result:
            declared = (f for f in closed.own_facts if f.origin is Origin.COMMENT)
            closed.result.facts += tuple(
                replace(f, origin=Origin.THEOREM, is_from_comment=True) for f in declared
            )
            self._unproved = closed.result if closed.result.is_numbered else self._unproved


def _outlasting(closed: Scope) -> list[Fact]:
    """What the prose of an environment leaves behind it."""
    stated = [fact for fact in closed.own_facts if fact.origin is not Origin.COMMENT]
    if closed.lists_conditions:
        return stated
    if closed.claims_nothing:
        return [replace(f, certain=f.certain and bool(f.condition.functions)) for f in stated]
    is_passing = closed.result or closed.environment.startswith("file ")
    return [] if is_passing else [replace(fact, certain=False) for fact in stated]


def _is_proof(name: str) -> bool:
    return name.lower().startswith(("proof", "pf"))

"""`Paper` and its numbered results: the API in which derivations are written."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack
from types import TracebackType
from typing import Any, Self

import sympy

from pacproofs.documents import loading
from pacproofs.documents.assembly import assemble, unique
from pacproofs.documents.chains import Chain
from pacproofs.documents.directions import Citation
from pacproofs.documents.drafts import (
    Checks,
    Deferred,
    Outline,
    Section,
    StepDraft,
    draft,
    recording,
)
from pacproofs.documents.formulas import FormulaScope, Mistake, Vocabulary, here
from pacproofs.documents.model import Document, Quantity
from pacproofs.documents.recurrence_steps import recurrence_steps
from pacproofs.documents.symbols import Definition, Named, defined
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import Term
from pacproofs.notation.inspection import calls
from pacproofs.notation.names import variable_name


class Paper(Outline):
    """A paper whose derivations are to be checked. `notes` are shown with its findings."""

    def __init__(self, name: str, *, title: str = "", notes: str | Iterable[str] = ()) -> None:
        notes = [notes] if isinstance(notes, str) else [str(note) for note in notes]
        super().__init__(str(name), str(title), notes)
        loading.register(self)

    def result(self, name: str) -> ResultBlock:
        """A lemma, a theorem or a section, to be filled in inside a `with` block.

        A second "Lemma 1" is another result, and is called "Lemma 1 (2)".
        """
        block = ResultBlock(self, unique(str(name), self.titles))
        self.results.append(block)
        return block

    def quantity(
        self,
        name: str,
        description: str = "",
        *,
        integer: bool = False,
        low: Any = None,
        high: Any = None,
    ) -> Any:
        """An opaque quantity: `P` alone, or a function of its arguments, as in `P(d, eps)`.

        `low` and `high` are constants that bound it by its nature, as 0 and 1 do a probability.
        All else that is known of it is what steps say, each under its own hypotheses.
        """
        name = self.vocabulary.unused(name)
        ends = [
            None if end is None else FormulaScope(Vocabulary()).term(end) for end in (low, high)
        ]
        if any(end and (end.free or calls(end)) for end in ends):
            raise Mistake("low= and high= are constants: state any other bound as a step")
        self.vocabulary.quantities[name] = Quantity(name, description, integer, *ends)
        return Named(name, self.vocabulary.quantities[name])

    def document(self) -> Document:
        """The steps written so far, as the audit takes them."""
        return assemble(self)


class ResultBlock(Section):
    """A numbered result. Inside its `with` block sympy evaluates nothing.

    A mistake in a step makes that step an `error`, and raises nothing. Cite the result in `by=`,
    or call it to put values in: `lemma4(x=pi * eps)`.
    """

    def __init__(self, paper: Paper, name: str) -> None:
        super().__init__(paper, name)
        self._contexts = ExitStack()

    def __enter__(self) -> Self:
        self._contexts.enter_context(sympy.evaluate(False))
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> bool:
        self._contexts.close()
        step = loading.interruption(error, self.name)
        if step:
            self.broken.append(StepDraft(self, step))
        return step is not None

    def __call__(self, **values: Any) -> Citation:
        return Citation(self, values)

    def given(self, *relations: Any) -> None:
        """Hypotheses of all the steps that follow in this result."""
        earlier, self.unreadable = self.unreadable, self.unreadable or here()
        with recording(self, "hypotheses"):
            self.hypotheses += self.scope.relations(*relations, listed=True)
            self.unreadable = earlier

    def claim(
        self,
        relation: Any,
        label: str = "",
        *,
        given: Any = (),
        by: Any = (),
        assumed: str | None = None,
        check: Checks = (),
    ) -> StepDraft:
        """A step. Unless the result `states` something, its claims are what it says.

        `given` are hypotheses of this step alone. `by` lists the results, steps, library lemmas
        and hints that it uses. `assumed` is the reason to take it on trust. `check` is a function
        that yields exact instances of it.
        """
        step = draft(self, relation, label, given=given, by=by, assumed=assumed, check=check)
        self.entries.append(step)
        self.claims.append(step)
        return step

    def states(self, relation: Any, label: str = "statement", **keywords: Any) -> StepDraft:
        """What the result says, as for `claim`. The other steps are its proof, and come first."""
        step = draft(self, relation, label, **keywords)
        self.entries.append(step)
        self.stated.append(step)
        return step

    def chain(self, start: Any, label: str = "", *, given: Any = ()) -> Chain:
        """Begin a chain. `label` names the step that relates its ends; `given` holds throughout."""
        left: Term | None = None
        with recording(self, "start of a chain"):
            left = self.scope.term(start)
        return Chain(self, left, label, given)

    def define(self, name: str, formula: Any, *, of: Any = ()) -> Any:
        """Name a formula, which has to be defined wherever the hypotheses so far hold.

        With `of=[n]` it is a function of n. The name stands for the formula in the whole paper.
        """
        vocabulary = self.paper.vocabulary

        def read() -> list[Relation]:
            body = self.scope.term(formula)
            parameters = tuple(
                map(self.scope.variable, of if isinstance(of, list | tuple) else [of])
            )
            if vocabulary.unused(name) in self.scope.symbols:
                raise Mistake(f"{name} is a variable already: give the definition another name")
            symbols = {n: s for n, s in self.scope.symbols.items() if n in body.free}
            definition = Definition(parameters, body, symbols, self.scope.sympy_sums)
            vocabulary.definitions[vocabulary.unused(name)] = definition
            return [Relation(body, "==", body)]

        self.entries.append(draft(self, Deferred(read), f"{name} is defined"))
        return defined(name, vocabulary.definitions.get(variable_name(name)), self.scope.symbols)

    def recurrence(
        self,
        *equations: Any,
        closed: Any = None,
        by: Any = (),
        assumed: str | None = None,
        check: Checks = (),
    ) -> StepDraft:
        """Define a quantity by its first values and a rule, and prove a `closed` form by induction.

        With `assumed`, the equations are a fact about the quantity, and not its definition.
        """
        whole = draft(self, equations, "recurrence", by=by, assumed=assumed, check=check)
        if whole.step.claim:
            count = len(self.entries)
            with recording(self, "recurrence"):
                form = None if closed is None else self.scope.term(closed)
                self.entries += recurrence_steps(whole, whole.step.claim, form)
            whole = self.entries[-1]
            self.claims += self.entries[count:] if closed is None else [whole]
        else:
            self.entries.append(whole)
        return whole

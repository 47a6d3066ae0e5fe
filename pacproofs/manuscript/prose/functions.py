"""A function of one point, however the text's formulas spell its values.

f(x) may be a term of its own, the value of an unknown f, one of a family f_t, or random.
"""

from __future__ import annotations

from typing import NamedTuple

from pacproofs.kernel.sorts import Sort
from pacproofs.kernel.terms import IllSorted, Term, call, with_args
from pacproofs.manuscript.names import has_carrier
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.convexity import GRADIENT

STAND_IN = "the_function"


class OneArgument(NamedTuple):
    name: str
    before: tuple[Term, ...]
    """What picks the function: its indices, or the unknown that it is."""
    space: Sort
    after: tuple[Term, ...]
    values: Sort | None

    @classmethod
    def of(cls, value: Term) -> OneArgument:
        """From one of its values, or of its gradient."""
        name = value.name.removeprefix(GRADIENT)
        after = value.args[-1:] if value.args[-1:] == (OUTCOME,) else ()
        arguments = value.args[: len(value.args) - len(after)]
        picking = int(has_carrier(value) or name.endswith("_at"))
        is_applied = value.op == "call" and not name.endswith("_") and "entry" not in name
        if not is_applied or len(arguments) != picking + 1 or arguments[-1].sort.is_abstract:
            raise IllSorted("it is no function of one number or vector")
        values = value.sort if name == value.name else None
        return cls(name, arguments[:-1], arguments[-1].sort.widest, after, values)

    def put_into(self, term: Term) -> Term:
        """In place of the function that is called STAND_IN."""
        arguments = tuple(map(self.put_into, term.args))
        if term.op != "call" or not term.name.endswith(STAND_IN):
            return with_args(term, arguments) if arguments else term
        if term.name == STAND_IN and self.values and self.values.widest != term.sort.widest:
            raise IllSorted("its values are of another sort")
        name = term.name.removesuffix(STAND_IN) + self.name
        return call(name, *self.before, *arguments, *self.after, sort=term.sort)

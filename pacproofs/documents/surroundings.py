"""What a manuscript says round a step, and how sure the reader is of each part of it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from pacproofs.kernel.terms import Term


class Place(NamedTuple):
    file: str
    line: int


class Origin(StrEnum):
    """How a condition was read. The value is what reports say."""

    DECLARED = "declared"
    """By a comment or a context file."""
    STATED = "stated"
    """In a sentence that was understood whole. That includes definitions."""
    CONVERGENCE = "taken to converge"
    """A sum, a mean or an extremum that the author wrote."""
    STEP = "an earlier step"
    """Certain if that step is proved or assumed, and no premise at all if it is flagged."""
    PARTLY_READ = "from a sentence that was only partly understood"
    USUAL_RANGE = "the usual range of the letter"
    HAS_VALUES = "both sides have values"

    @property
    def is_certain(self) -> bool:
        return self in (Origin.DECLARED, Origin.STATED, Origin.CONVERGENCE)


@dataclass(frozen=True)
class Condition:
    """A proposition that is in force at a step. Its free variables are those of the step."""

    proposition: Term
    origin: Origin
    place: Place
    text: str = ""
    """The author's own formula or words."""
    step: str = ""
    """For an earlier step or result: its id. The proposition keeps all the hypotheses of that step
    that are no longer in force, and is general only in what was stated for all values."""
    cited: bool = False
    """Whether the step's lead-in or a `use` comment points to it."""
    guesses: tuple[Guess, ...] = ()
    """What the reading of its own formula rests on."""


class Guess(NamedTuple):
    """A choice in the reading of a formula that the text does not settle, such as a sort."""

    text: str
    """Such as "w is a vector"."""
    declaration: str
    """The comment that would settle it, without its prefix, such as "vector w"."""
    safe: bool = False
    """Whether a proof holds under every other reading too, so that only a failure hinges on it."""


@dataclass(frozen=True)
class Surroundings:
    """For a step of a manuscript, whose claim has only links and integers."""

    conditions: tuple[Condition, ...] = ()
    """Those that may bear on it, the nearest first."""
    guesses: tuple[Guess, ...] = ()
    undeclared: frozenset[str] = frozenset()
    """Variables and functions of which the text may say more than was understood."""
    doubt: str = ""
    """Any other reason why a counterexample need not be a fault of the text."""
    supposed: bool = False
    """Whether it stands in a proof by contradiction or in a case, whose conditions may clash."""
    source: str = ""
    """The relation as the author wrote it, with macros expanded."""
    may_claim_nothing: bool = False
    """Whether the doubt is that it is claimed at all, and not only under which conditions."""
    is_self_contained: bool = False
    """Whether its own passage brings in all its symbols, and was understood whole."""
    may_be_restricted: bool = False
    """Whether words elsewhere in the paper may confine a name that no comment gives a range."""

    @property
    def is_all_known(self) -> bool:
        """Whether the conditions have all that the text says of its symbols."""
        is_said = self.is_self_contained or not (self.undeclared or self.supposed)
        return is_said and not self.doubt

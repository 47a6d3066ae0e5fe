"""Documents and their steps, as both `Paper` and the LaTeX reader produce them. Free of sympy.

An opaque quantity appears in a term as `call(name, *arguments)`. It is a function of its arguments
and of nothing else, so whatever it varies with (the index of a sum, say) must be among them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pacproofs.documents.surroundings import Place, Surroundings
from pacproofs.hints import Hint
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term
from pacproofs.outcome import Verdict


@dataclass(frozen=True, eq=False)
class Quantity:
    """What is known of an opaque quantity. One that a document does not list is any real.

    Two papers' quantities differ, whatever they are called.
    """

    name: str
    description: str = ""
    integer: bool = False
    low: Term | None = None
    high: Term | None = None
    """Constants that bound it at all arguments."""


@dataclass(frozen=True)
class Premise:
    """A use of another step, which may stand anywhere in the audit.

    It is a premise only if it does not fail, and only where its own hypotheses hold.
    """

    step: str
    values: tuple[tuple[str, Term], ...] = ()
    """Terms for the variables of that step. The others are matched, or stand for themselves."""
    cited: bool = True
    """The author says that it is used. Otherwise it is on offer, and counts only if needed."""
    basis: bool = False
    """It is a case of the step, as the base of an induction is: if it is false, so is the step."""


@dataclass(frozen=True)
class Erratum:
    """The record that a step fails as printed, with its repair."""

    reason: str
    given: tuple[Relation, ...] = ()
    """Hypotheses to add."""
    links: tuple[Relation, ...] = ()
    """Another formula, if any."""
    integers: frozenset[str] = frozenset()
    """Variables that the repair takes to be integers, besides those of the step."""
    uses: tuple[Premise, ...] = ()
    hints: tuple[Hint, ...] = ()
    assumed: str = ""
    """The reason, if the repair is vouched for and not proved."""
    checks: tuple[Check, ...] = ()
    borrowed: bool = False
    """Recorded on a related step, so that this one need not fail."""
    may_be_ocr: bool = False
    """The fault may lie in the OCR text that the formula was taken from, and not in the paper."""


class Instance(NamedTuple):
    """One exact case of a step.

    `values` are integers, fractions or plain notation, by the name of a variable or an opaque
    quantity. If `holds` is None, the step's own formula is judged at those values.
    """

    values: Mapping[str, Any]
    holds: bool | None = None
    detail: str = ""


Check = Callable[[], Iterable[Instance | Mapping[str, Any]]]
"""Executable evidence. It can break a step, and proves nothing."""


@dataclass(frozen=True)
class Asymptotic:
    """Makes the one link of a claim read `left = kind(right)`."""

    kind: Literal["O", "Omega", "Theta"]
    regime: tuple[tuple[str, Term], ...]
    """Each variable that moves, with its limit: ZERO or INFINITY."""


@dataclass(frozen=True)
class Step:
    id: str
    """Unique in the audit, and the same on every run."""
    place: Place
    claim: Claim | None = None
    """None for prose, which must be `assumed`, and for a step that comes with its `verdict`."""
    label: str = ""
    result: str = ""
    """The numbered result that the step belongs to, if any."""
    statement: bool = False
    """Whether this is what the result says, and not a part of its proof."""
    text: str = ""
    """The source or the prose, shown where there is no claim."""
    hints: tuple[Hint, ...] = ()
    uses: tuple[Premise, ...] = ()
    serves: str = ""
    """For a hypothesis of a cited lemma: the id of the step that cites it."""
    assumed: str = ""
    """The reason, if the author vouches for the step or cites it."""
    erratum: Erratum | None = None
    checks: tuple[Check, ...] = ()
    asymptotic: Asymptotic | None = None
    sympy_sums: bool = False
    """Whether its result has a sum or a product from sympy, whose range must not be reversed."""
    public: bool = False
    """Whether later results may draw on it though it is no statement, as on a recurrence."""
    recurrence: tuple[Relation, ...] = ()
    """Equations that define a quantity, and that its proof may use."""
    verdict: Literal[Verdict.UNREAD, Verdict.ERROR, None] = None
    """Set, with `message`, on a step that could not be read."""
    message: str = ""
    is_ill_formed: bool = False
    """Whether it is unread because it means nothing as printed, which is evidence of a slip."""
    dismissed: str = ""
    """The user's reason for setting a flag on it aside."""
    is_background: bool = False
    """Whether it lies outside the chapter that is audited, and is checked only as a premise."""
    notes: tuple[str, ...] = ()
    surroundings: Surroundings | None = None
    """For a step of a manuscript: the conditions and earlier steps that it is checked against."""


@dataclass(frozen=True)
class Heading:
    """A numbered result as it is printed, whether or not any step was read from it."""

    name: str
    """The `result` of its steps."""
    place: Place
    says_more: bool = False
    """Whether it may assert more than the steps of its statement do, as in words."""


class Extent(NamedTuple):
    """The lines that a statement or a proof takes up in a manuscript."""

    result: str
    """Empty for the proof of no numbered result."""
    is_proof: bool
    file: str
    lines: range


@dataclass
class Document:
    """A paper. A file that cannot be loaded is a document whose one step is an `error`."""

    name: str
    file: str
    title: str = ""
    steps: list[Step] = field(default_factory=list)
    quantities: dict[str, Quantity] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    manuscript: bool = False
    """Read from LaTeX, so that advice takes the form of a comment to paste."""
    theorems: list[Heading] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each file that it was read from, by its path."""
    context_file: str = ""
    """For a manuscript: where its declarations go, whether or not that file exists."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """For a manuscript: the text of each of its files, which a context file quotes."""
    extents: list[Extent] = field(default_factory=list)

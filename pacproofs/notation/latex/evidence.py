"""What the uses of names show about them."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import NamedTuple

from pacproofs.kernel.terms import Term
from pacproofs.notation.latex.meanings import Meaning, Name
from pacproofs.notation.latex.nodes import FormulaNode, Nodes
from pacproofs.notation.latex.tokens import SourcePlace

VALUE, MEMBER = "value", "member"


class Usage(NamedTuple):
    """A name by itself; or its VALUE, a MEMBER of it, or its argument with a given number."""

    name: Name
    part: str = ""


class Seen(Flag):
    AT_ALL = auto()
    ALONE = auto()
    """In arithmetic, with no bracket after it."""
    APPLIED = auto()
    PASSED = auto()
    """Bound, or an argument, or a member of a set: it is one of many."""
    WHOLE = auto()
    """It is bound, or a parameter, where only its entries are used."""
    NUMBERED = auto()
    """With an index that is not a numeral."""
    RAISED_INDEX = auto()
    """With a superscript 0 or 1, which nobody writes for a power."""
    PLAINLY_INDEXED = auto()
    """With a lone letter or numeral as an upper index."""
    APART = auto()
    """With no other letter touching it, so it is more than a part of a word."""
    WITH_ASTERISK = auto()
    WITH_STAR = auto()
    CONFINED = auto()
    """It is a function on an interval, or a sequence that is listed to its end."""
    COUNT = auto()
    AVERAGED = auto()
    """Under an expectation or a probability."""
    OUTSIDE = auto()
    """Beside one, in the same relation."""
    RANDOM = auto()
    """Drawn from a distribution, or the only thing that can vary under an expectation."""
    OUTRANKED = auto()
    """It is a usual letter for a constant, and under an expectation beside a likelier one."""
    ESTIMATED = auto()
    """Under an expectation, with a hat, as an X, Y or Z, or as one of a family of functions."""


NOTHING = Seen(0)


@dataclass
class SortEvidence:
    seen: dict[Name, Seen] = field(default_factory=dict)
    applications: Counter[Name] = field(default_factory=Counter)
    """How much more often each name has arguments than it stands alone, which counts double."""
    votes: dict[Usage, Counter[Meaning]] = field(default_factory=lambda: defaultdict(Counter))
    peers: dict[Usage, dict[Usage, None]] = field(default_factory=lambda: defaultdict(dict))
    """Those that are added to it or equated with it, and so have its sort."""
    ranges: dict[str, dict[str, FormulaNode]] = field(default_factory=lambda: defaultdict(dict))
    """For each index, the sums and the like that give it a range, by their spelling."""
    definitions: dict[Name, Nodes] = field(default_factory=dict)
    formulas: dict[FormulaNode, tuple[FormulaNode, Nodes]] = field(default_factory=dict)
    """By the f of each f(x) = ..., the x and the right side."""
    means: dict[FormulaNode, Nodes] = field(default_factory=dict)
    """What stands under each expectation or probability that has a subscript."""
    depends_on: dict[Name, dict[SourcePlace, set[str]]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """The letters in each equation for a name, other than those that the name itself shows."""
    behind: dict[Name, set[str]] = field(default_factory=dict)
    """What has been worked out from those equations so far."""
    explained: set[str] = field(default_factory=set)
    """The standard notations that the text speaks of, and so may use in a sense of its own."""
    limits: dict[str, Term] = field(default_factory=dict)
    dimensions: Counter[str] = field(default_factory=Counter)
    has_dual_norm: bool = False

    def note(self, name: Name, how: Seen) -> None:
        before = self.seen.get(name, Seen.AT_ALL)
        self.seen[name] = before if how in before else before | how

    def tie(self, first: Usage, second: Usage) -> None:
        if first != second:
            self.peers[first][second] = self.peers[second][first] = None

    def include(self, other: SortEvidence) -> None:
        for name, how in other.seen.items():
            self.note(name, how)
        for name, count in other.applications.items():
            self.applications[name] += count
        for use, votes in other.votes.items():
            for meaning, weight in votes.items():
                self.votes[use][meaning] += weight
        for use, peers in other.peers.items():
            self.peers[use].update(peers)
        for index, ranges in other.ranges.items():
            self.ranges[index].update(ranges)
        for name, nodes in other.definitions.items():
            self.definitions.setdefault(name, nodes)
        for name, equations in other.depends_on.items():
            self.behind.clear()
            for place, letters in equations.items():
                self.depends_on[name].setdefault(place, set()).update(letters)
        self.formulas |= other.formulas
        self.means |= other.means
        self.explained |= other.explained
        self.limits.update(other.limits)
        for size, count in other.dimensions.items():
            self.dimensions[size] += count
        self.has_dual_norm |= other.has_dual_norm

    def elected(self, use: Usage) -> Meaning | None:
        """The kind with the most votes, with the dimensions that were written for it."""
        votes = self.votes.get(use)
        if not votes:
            return None
        kinds: Counter[str] = Counter()
        for meaning, weight in votes.items():
            kinds[meaning.kind] += weight
        kind = kinds.most_common(1)[0][0]
        alike = [meaning for meaning, _ in votes.most_common() if meaning.kind == kind]
        return next((meaning for meaning in alike if meaning.rows), alike[0])

"""The body of a sum or an integral, as a function of its index on its range."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pacproofs.kernel import terms
from pacproofs.kernel.algebra import add, inverse, mul, subtract
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal, between, strictly_between
from pacproofs.kernel.limits import limit
from pacproofs.kernel.normal import factored
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.signs import ANY_SIGN, NONZERO, POSITIVE, Fact, Signs
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import MINUS_ONE, ONE, PI, Term, fresh, node, substitute
from pacproofs.numeric.columns import Samples
from pacproofs.prover.shapes import parts_of
from pacproofs.prover.workspace import Workspace


def binders(term: Term, ops: tuple[str, ...] = RANGE_BINDERS) -> list[Term]:
    """The sums, products and integrals that must have values, largest first."""
    return [part for part in reversed(parts_of(term)) if part.op in ops]


def length(where: Context, binder: Term) -> Term | None:
    """The number of terms, or the length of the interval; None if the range is infinite."""
    low, high = binder.args[2:]
    if infinite(low) or infinite(high):
        return None
    return where.simplify(high - low + int(binder.op != "Integral"))


@dataclass(frozen=True)
class Body:
    """`where` is the `outer` goal's context, with the index in its range."""

    outer: Goal
    where: Context
    index: Term
    term: Term
    low: Term
    high: Term
    discrete: bool

    @classmethod
    def of(cls, outer: Goal, binder: Term, *ends: Term) -> Body:
        """On the binder's range, or between other ends."""
        k, discrete = fresh("j", outer.variables), binder.op != "Integral"
        term = substitute(binder.args[0], {binder.args[1].name: k})
        low, high = ends or binder.args[2:]
        return cls(outer, outer.context, k, term, low, high, discrete).between(outer, low, high)

    def between(self, outer: Goal, *ends: Term) -> Body:
        low, high = [end if infinite(end) else outer.context.simplify(end) for end in ends]
        if self.discrete:
            where = between(outer.context, self.index, low, high, integer=True)
        else:
            where = strictly_between(outer.context, self.index, low, high)
        return Body(outer, where, self.index, where.simplify(self.term), low, high, self.discrete)

    def with_term(self, term: Term) -> Body:
        return replace(self, term=self.where.simplify(term))

    def continuous(self) -> Body:
        return replace(self, discrete=False)

    @property
    def name(self) -> str:
        return self.index.name

    def samples(self, space: Workspace) -> Samples:
        # The sum only names the variables, so it is not simplified: none may cancel.
        mentioned = node("add", self.outer.term, self.term, self.index)
        return space.samples(Goal(self.where, mentioned, ANY_SIGN))

    def sign(self, space: Workspace) -> Signs:
        """The signs other than 0 that the body is seen to have."""
        return self.samples(space).certain(self.term) & NONZERO

    def at(self, function: Term, place: Term) -> Term:
        return self.where.simplify(substitute(function, {self.name: place}))

    def change(self, function: Term) -> Term:
        """G(k + 1) - G(k), or the derivative."""
        if self.discrete:
            return subtract(self.at(function, add(self.index, ONE)), function)
        return derivative(function, self.name)

    def rate(self, function: Term) -> Term:
        """G(k + 1)/G(k), or the logarithmic derivative."""
        ahead = self.at(function, self.index + 1) if self.discrete else self.change(function)
        steps = self.discrete and not infinite(self.high)
        where = self.where.assuming(Fact(self.high - self.index, POSITIVE)) if steps else self.where
        return factored(where, mul(ahead, inverse(function)))

    def needs_limit(self, space: Workspace, function: Term, end: Term) -> bool:
        """Whether the function seems to have no value at a finite end of an integral."""
        if self.discrete or infinite(end) or binders(function):
            return False
        values = space.samples(self.outer)(substitute(function, {self.name: end}))
        return 2 * sum(value.is_finite() for value in values) < len(values)

    def end_value(self, space: Workspace, function: Term, *, upper: bool) -> Term:
        """Where the function starts or stops, as the kernel will find it. It may be infinite."""
        end, where = self.high if upper else self.low, self.outer.context
        if not infinite(end) and not self.needs_limit(space, function, end):
            place = end + int(upper and self.discrete)
            return where.simplify(substitute(function, {self.name: place}))
        return self.limit(space, function, upper=upper)

    def limit(self, space: Workspace, function: Term, *, upper: bool) -> Term:
        end, where = self.high if upper else self.low, self.outer.context
        for part in parts_of(function):
            if part.op == "pow" and part.args[0] is MINUS_ONE:
                function = terms.replace(function, part, node("cos", PI * part.args[1]))
        space.charge(12 * function.size)
        return limit(where, self.where.simplify(function), self.name, end, -1 if upper else 1)

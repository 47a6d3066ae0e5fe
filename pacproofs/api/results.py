"""What the Python API hands back. Formulas become sympy objects when they are asked for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from io import StringIO
from typing import TYPE_CHECKING, Any

from pacproofs.audit.results import StepResult
from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.terms import Term, number, subterms, variable
from pacproofs.notation.implicit import stated
from pacproofs.notation.printing import latex
from pacproofs.outcome import Verdict

if TYPE_CHECKING:
    import sympy
    from flint import fmpq
    from hypothesis.strategies import SearchStrategy

LARGEST_EXPONENT = 10_000


class Values(dict[Any, Any]):
    """Exact sympy numbers by sympy symbol, ready for `subs`. A name serves as a key too."""

    def __missing__(self, key: Any) -> Any:
        for symbol, value in self.items():
            if symbol.name == str(key):
                return value
        raise KeyError(key)


def as_values(point: Point, symbols: Mapping[str, Any]) -> Values:
    return Values(
        (_as_sympy(variable(name), symbols), _as_number(point[name])) for name in sorted(point)
    )


def _as_sympy(formula: Term | Relation, symbols: Mapping[str, Any]) -> Any:
    from pacproofs.notation.sympy_writing import to_sympy

    return to_sympy(formula, symbols)


def _as_number(term: Term) -> Any:
    """In sympy's usual form, unless that would mean writing out a number such as 10^(10^12)."""
    exponents = [part.args[1] for part in subterms(term) if part.op == "pow"]
    small = all(not e.args and abs(e.value) <= LARGEST_EXPONENT for e in exponents)
    return _as_sympy(term, {}).doit() if small else _as_sympy(term, {})


def _as_conjunction(relations: tuple[Relation, ...], symbols: Mapping[str, Any]) -> Any:
    import sympy

    links = [_as_sympy(relation, symbols) for relation in relations]
    return links[0] if len(links) == 1 else sympy.And(*links, evaluate=False)


def _typeset(claim: Claim) -> str:
    whole = [rf"{latex(variable(name))} \in \mathbb{{Z}}" for name in sorted(claim.integers)]
    conditions = r",\; ".join(
        [*map(latex, stated(claim.where)), *map(latex, claim.premises), *whole]
    )
    return latex(claim.links) + (rf" \quad \text{{for }} {conditions}" if conditions else "")


@dataclass(frozen=True, repr=False)
class _Statement:
    _claim: Claim | None
    _symbols: Mapping[str, Any]

    @property
    def claim(self) -> sympy.Basic | None:
        """What was checked, unevaluated: a relation, or an `And` for a chain."""
        return self._claim and _as_conjunction(self._claim.links, self._symbols)

    @property
    def where(self) -> tuple[sympy.Basic, ...]:
        relations = stated(self._claim.where) if self._claim else ()
        return tuple(_as_sympy(relation, self._symbols) for relation in relations)

    @property
    def premises(self) -> tuple[sympy.Basic, ...]:
        """That the means, extrema and sums converge. A proved claim has those that it needs."""
        premises = self._claim.premises if self._claim else ()
        return tuple(_as_sympy(premise, self._symbols) for premise in premises)

    @property
    def integers(self) -> tuple[sympy.Symbol, ...]:
        names = sorted(self._claim.integers) if self._claim else []
        return tuple(_as_sympy(variable(name), self._symbols) for name in names)

    def points(self) -> SearchStrategy[Values]:
        """The Hypothesis strategy for the range of this claim."""
        if self._claim is None:
            raise ValueError("the claim could not be read, so it has no range")
        return strategy(self._claim, self._symbols)


def strategy(claim: Claim, symbols: Mapping[str, Any]) -> SearchStrategy[Values]:
    from pacproofs.refute.strategies import points

    return points(claim).map(lambda point: as_values(point, symbols))


@dataclass(frozen=True, repr=False)
class Variant(_Statement):
    """A proved variant of a claim: a repair, a wider range or a tighter constant."""

    _claim: Claim
    description: str
    certificate: Mapping[str, Any] | None = None
    _threshold: tuple[fmpq, fmpq] | None = None

    @property
    def threshold(self) -> tuple[sympy.Rational, ...] | None:
        """From `widest_range` and `best_constant`: two numbers that enclose the sharp value."""
        return self._threshold and tuple(_as_number(number(end)) for end in self._threshold)

    def __repr__(self) -> str:
        return f"<Variant: {self.description}>"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {_typeset(self._claim)}$"


@dataclass(frozen=True, repr=False)
class Result(_Statement):
    """The verdict on a claim, with its evidence. It is true only if the claim is proved."""

    _step: StepResult

    @property
    def verdict(self) -> Verdict:
        """Equal to its name, such as "proved"."""
        return self._step.verdict

    @property
    def witness(self) -> Values | None:
        """Where a refuted claim is false, or an undefined one has no value."""
        point = self._step.outcome.witness
        return None if point is None else as_values(point, self._symbols)

    @property
    def model(self) -> tuple[str, ...]:
        """Beside the witness: what the functions, vectors and random variables are there."""
        from pacproofs.report.models import described

        outcome = self._step.outcome
        if self._claim is None or outcome.model is None:
            return ()
        return tuple(described(self._claim, outcome.point, outcome.model))

    @property
    def fault(self) -> sympy.Basic | None:
        """The subterm that has no value at the witness."""
        return self._step.outcome.fault and _as_sympy(self._step.outcome.fault, self._symbols)

    @property
    def repairs(self) -> tuple[Variant, ...]:
        """Proved variants of a claim that fails, best first."""
        return tuple(
            Variant(repair.claim, self._symbols, repair.description, repair.certificate)
            for repair in self._step.repairs
            if repair.claim
        )

    @property
    def message(self) -> str:
        """For `tested` and `error`: why."""
        return self._step.message

    @property
    def certificate(self) -> Mapping[str, Any] | None:
        """JSON data that `pacproofs verify` replays."""
        return self._step.outcome.certificate

    @property
    def seconds(self) -> float:
        return self._step.seconds

    def explain(self) -> str:
        """The verdict with its proof, or that of its first repair, in a few lines."""
        return self._printed(explain=True)

    def __bool__(self) -> bool:
        return self.verdict is Verdict.PROVED

    def __repr__(self) -> str:
        return self._printed(explain=False)

    def _printed(self, *, explain: bool) -> str:
        from pacproofs.report.terminal import print_step

        print_step(self._step, text := StringIO(), explain=explain)
        return text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        from pacproofs.report.html import step_html

        return step_html(self._step)

    def _repr_latex_(self) -> str | None:
        if self._claim is None:
            return None
        rows = [(str(self.verdict), _typeset(self._claim))]
        if point := self._step.outcome.witness:
            values = (Relation(variable(name), "==", point[name]) for name in sorted(point))
            rows.append(("at", r",\; ".join(map(latex, values))))
        rows += [("repair", _typeset(repair._claim)) for repair in self.repairs]
        body = r" \\ ".join(rf"\text{{{label}}} & \displaystyle {text}" for label, text in rows)
        return rf"$\begin{{array}}{{ll}} {body} \end{{array}}$"

"""Conditional means: what is known is taken out, and the mean of one is the mean."""

from __future__ import annotations

from functools import partial

from pacproofs.kernel.axioms import AXIOMS
from pacproofs.kernel.binders import body_at
from pacproofs.kernel.goals import inside, require
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Term, node, replace_everywhere, subterms
from pacproofs.prover.moves.bounded import compare_means, dominate, opened_mean
from pacproofs.prover.moves.families import BinderFamily
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import binders, calls, nearby_terms, true_propositions
from pacproofs.prover.moves.term_facts import Said, said_of, stated
from pacproofs.prover.moves.words import cofactors

MOST_TOWERS = 3


def is_conditional(mean: Term) -> bool:
    law = mean.args[2]
    return law.op == "call" and bool(law.args) and law.args[-1].sort == mean.args[1].sort


class ConditionalMean:
    """A conditional mean, as a combination of means in which nothing is known."""

    def __init__(self, lesson: Lesson, mean: Term) -> None:
        require(is_conditional(mean) and mean.sort.is_scalar, "it is no conditional mean")
        self.mean, family = mean, BinderFamily(lesson, [mean])
        self.outcome, law = family.index, mean.args[2]
        body = lesson.where.simplify(body_at(mean, self.outcome))
        self.values: dict[Term, tuple[Term, Said]] = {}
        for part in (each for each in calls(body) if each.args[-1] is self.outcome):
            for said in said_of(lesson, part, law):
                sides = said.proposition.args if said.proposition.op == "eq" else ()
                if sides and sides[0] is part and not family.varies(sides[1]):
                    self.values.setdefault(part, (sides[1], said))
        require(self.values, "nothing in it is known")
        fixed = replace_everywhere(body, {part: x for part, (x, _) in self.values.items()})
        vector = family.vector(fixed)
        self.level = vector.pop(ONE, ZERO)
        weights: dict[Term, Term] = {}
        for monomial, weight in vector.items():
            factor, unknown = _known_factor(family, monomial)
            multiple = weight * factor
            weights[unknown] = weights[unknown] + multiple if unknown in weights else multiple
        self.multiples = tuple((weight, family.binder(each)) for each, weight in weights.items())

    @property
    def value(self) -> Term:
        products = [node("inner" if m.sort.is_array else "mul", w, m) for w, m in self.multiples]
        return node("add", self.level, *products)

    def fix(self, lesson: Lesson) -> None:
        """At an outcome of the conditional distribution, put in the known values."""
        for part, (value, said) in self.values.items():
            said.learn(lesson)
            lesson.apply("rewrite", part, value)

    def prove(self, lesson: Lesson) -> None:
        multiples = ((ONE, self.mean), *[(-weight, mean) for weight, mean in self.multiples])
        compare_means(multiples, -self.level, self.outcome, self.fix, lesson)


def _known_factor(family: BinderFamily, monomial: Term) -> tuple[Term, Term]:
    """An inner product with one unknown vector is that vector, with a factor."""
    if monomial.op == "trace":
        parts = [each for each in calls(monomial) if each.sort.is_vector and family.varies(each)]
        for factor in cofactors(monomial, (parts[0],)) if len(parts) == 1 else ():
            if not family.varies(factor):
                return factor, parts[0]
    return ONE, monomial


def take_out(lesson: Lesson) -> None:
    for mean in binders([lesson.goal.term], ("Mean",)):
        with lesson.trying():
            known = ConditionalMean(lesson, mean)
            lesson.replace(mean, known.value, known.prove)


def converges(lesson: Lesson) -> None:
    """A conditional mean converges if it does once the known factors are out."""
    known = ConditionalMean(lesson, lesson.goal.term.args[0])
    majorants = tuple(
        (node("norm" if w.sort.is_array else "abs", w), m) for w, m in known.multiples
    )
    dominate(lesson, majorants, node("abs", known.level), known.outcome, known.fix)


def tower(lesson: Lesson) -> None:
    """Write a plain mean as the mean of a conditional one, for a condition that occurs nearby."""
    terms = nearby_terms(lesson.goal)
    terms += true_propositions(lesson.where, "ForAll")
    parts = subterms(*terms, under_binders=True)
    laws = [each.args[2] for each in parts if each.op == "Mean" and is_conditional(each)]
    require(laws, "nothing is conditioned on")
    for said in list(stated(lesson, "disintegrates", *laws))[:MOST_TOWERS]:
        for mean in binders([lesson.goal.term], ("Mean",)):
            with lesson.trying():
                _iterate(lesson, said, mean)


def _iterate(lesson: Lesson, said: Said, mean: Term) -> None:
    inner = binders([mean.args[0]], ("Mean",))
    require(not any(map(is_conditional, inner)), "it is iterated already")
    iterated = AXIOMS["tower"](said.proposition, mean).args[0].args[1]
    outcome, conditional = opened_mean(lesson, iterated)
    at_outcome = Lesson(
        lesson.deducer, lesson.goal._replace(context=inside(lesson.where, iterated, outcome))
    )
    said.learn(lesson)
    lesson.cite("tower", said.proposition, mean)
    lesson.apply("rewrite", mean, iterated)
    with lesson.trying():
        known = ConditionalMean(at_outcome, conditional)
        simpler = node("Mean", known.value, outcome, mean.args[2])
        multiples = ((ONE, iterated), (MINUS_ONE, simpler))
        method = partial(compare_means, multiples, ZERO, outcome, take_out)
        lesson.apply("rewrite", lesson.where.simplify(iterated), simpler, by=method)

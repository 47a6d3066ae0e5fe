"""Random rules, applied to typed goals that are false in a known world, leave a false goal."""

from collections import Counter
from random import Random

import pytest
from typed_cases import G, fails

from benchmarks.soundness import oracle, typed_oracle
from benchmarks.soundness import vocabulary as say
from benchmarks.soundness.typed_terms import CONSTANTS, Terms
from benchmarks.soundness.worlds import RandomWorld, fractions
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.proofs import Application
from pacproofs.kernel.propositions import TRUE, free_variables
from pacproofs.kernel.signs import NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Refused, node, subterms

INDEX_VALUES = fractions("-2 -1 0 1/2 1 2 3 4")


class Setting:
    """A goal, a world in which it may be false, and random material for the arguments of rules."""

    def __init__(self, seed, rule):
        self.random = Random(f"{rule} {seed}")
        self.terms, self.world = Terms(self.random), RandomWorld(seed, "mn")
        given = [self.terms.proposition(2) for _ in range(self.random.choice((0, 0, 1)))]
        where = G(say.gt(ONE, 0), *given).context
        signs = POSITIVE if rule in ("introduce", "dominated") else self.signs()
        self.goal = Goal(where, where.simplify(self.subject(rule)), signs)

    def subject(self, rule):
        terms = self.terms
        if rule in ("introduce", "specialise"):
            return terms.quantifier(3)
        if rule == "dominated":
            return say.convergent(terms.binder(2, "Sup"))
        if rule in ("rewrite", "abstract", "square", "cases", "have", "name", "eliminate"):
            return terms.number(4)
        op = self.pick(*{"least": ["Sup"], "member": ["Sup", "Sum", "SumOver"]}.get(rule, [""]))
        return terms.binder(3, op) - self.pick(terms.binder(2, op), terms.number(1))

    def pick(self, *options):
        return self.random.choice(options)

    def signs(self):
        return self.pick(NONNEGATIVE, NONPOSITIVE, POSITIVE, NULL, self.random.randrange(8))

    def part(self, *ops):
        parts = subterms(self.goal.term, under_binders=self.random.random() < 0.3)
        return self.pick(*[part for part in parts if not ops or part.op in ops] or [self.number()])

    def number(self):
        return self.pick(self.terms.number(1), self.terms.atom(), *CONSTANTS[:3])

    def value(self):
        return self.pick(say.o, say.o, ONE, say.n, self.number())

    def name(self):
        return self.pick("k", "k", "k", "x", "o", "_1")

    def multiples(self):
        factors = [self.pick(ONE, MINUS_ONE, self.number()) for _ in range(self.pick(1, 1, 2))]
        return tuple((factor, self.part(*BINDERS)) for factor in factors)

    def on_same_domain(self):
        _, index, guard = self.goal.term.args[0].args
        guard = self.pick(guard, guard, TRUE)
        return node("Sup", Terms(self.random, (index,)).number(1), index, guard)

    def nested(self):
        outer = self.terms.binder(1, self.pick("Sum", "SumOver"))
        return node(outer.op, Terms(self.random, outer.args[1:2]).binder(2), *outer.args[1:])


ARGUMENTS = {
    "introduce": lambda s: (s.name(),),
    "specialise": lambda s: (s.pick(s.part("ForAll"), s.terms.quantifier(2)), (s.value(),)),
    "rewrite": lambda s: (s.part(), s.pick(s.part(), s.number())),
    "abstract": lambda s: (((s.part(), s.name()),),),
    "square": lambda s: (s.terms.vector(2),),
    "termwise": lambda s: (s.multiples(), s.pick(ZERO, ZERO, s.number()), s.name(), s.signs()),
    "dominated": lambda s: (((ONE, s.on_same_domain()),), s.number(), s.name()),
    "member": lambda s: (s.part(*BINDERS), s.value(), s.name()),
    "least": lambda s: (s.part("Sup"), s.number(), s.name()),
    "swap": lambda s: (s.nested(),),
    "axiom": lambda s: ("coordinates", (s.terms.vector(1), s.terms.vector(1))),
    "cases": lambda s: (s.part(), (POSITIVE, NONPOSITIVE)),
    "have": lambda s: (s.part(), s.signs()),
    "name": lambda s: (s.part(), s.name()),
    "eliminate": lambda s: (s.pick("x", "n"), s.number()),
    "cut": lambda s: (s.part("Sum"), s.number()),
}


def scopes(left, setting, rule, arguments):
    """Values for the variables that the rule has brought in."""
    if rule in ("abstract", "name"):
        term, name = arguments[0][0] if rule == "abstract" else arguments
        try:
            yield {name: typed_oracle.value(term, setting.world, {})}
        except oracle.Undefined:
            yield {}
    yield {}
    for new in free_variables(left.term, *[fact.term for fact in left.context.facts]):
        if new.name not in setting.goal.variables and not new.sort.is_array:
            values = INDEX_VALUES if new.sort.is_scalar else setting.world.things("element")
            yield from ({new.name: each} for each in values)


@pytest.mark.parametrize("rule", ARGUMENTS)
def test_a_random_typed_step_keeps_a_goal_false(rule):
    seen = Counter()
    for seed in range(200):
        try:
            setting = Setting(seed, rule)
            if not fails(setting.goal, setting.world):
                continue
            arguments = ARGUMENTS[rule](setting)
            goals = Application(setting.goal, rule, *arguments).goals
            is_kept = any(
                typed_oracle.fails(left, setting.world, at)
                for left in reversed(goals)
                for at in scopes(left, setting, rule, arguments)
            )
        except (Refused, oracle.Unsure):
            continue
        assert is_kept, (seed, setting.goal.term, arguments)
        seen["applied"] += 1
    assert seen["applied"] > 3

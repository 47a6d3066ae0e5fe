"""Give the opaque quantity a formula, state true facts of it, and check all that is then proved.

Set DEDUCTIONS for a longer run.
"""

import os
from dataclasses import replace
from functools import partial
from random import Random

from pacproofs.audit.arguing import argued
from pacproofs.audit.posing import Setting
from pacproofs.audit.step_facts import StepFact
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import node, substitute, with_args
from pacproofs.notation.plain import read_relations, read_term
from pacproofs.settle import refute

# Each model has facts that are true just on their ranges: relation, hypotheses, those of a repair.
MODELS = {
    "t^2": [
        ("M(x) <= x", "0 <= x", "x <= 1"),
        ("M(x) >= x", "x >= 1", ""),
        ("M(n) >= n", "", ""),
        ("M(x) <= M(y)", "0 <= x <= y", ""),
        ("M(2*x) == 4*M(x)", "", ""),
        ("M(x) > 0", "1/x^2 > 0", ""),
        ("M(n + 1) <= 4*M(n)", "n >= 1", ""),
        ("M(x) <= 1", "M(2*x) <= 4", ""),
    ],
    "t - floor(t)": [
        ("M(n) == 0", "", ""),
        ("M(x) == x", "0 <= x", "x < 1"),
        ("M(x) < 1", "", ""),
        ("M(x + 1) == M(x)", "", ""),
        ("M(x/2) <= 0", "x == 2*floor(x/2)", ""),
        ("M(x) <= M(y)", "0 <= x <= y", "y < 1"),
    ],
}
ARGUMENTS = ["x", "x", "n", "n", "2*x", "x/2", "n/2", "x + 1", "n - 1", "1/x", "1", "M(x)"]
RANGES = ["0 <= x <= 1", "0 < x < 1", "x >= 1", "0 <= x <= 2", "x <= 1", "n >= 1", "n >= 0"]


def read(text):
    return read_relations(text, frozenset("M")) if text else ()


def interpreted(relations, model):
    def put(term):
        args = tuple(map(put, term.args))
        if term.op == "call":
            return substitute(read_term(model), {"t": args[0]})
        return with_args(term, args) if args else term

    return tuple(Relation(put(left), op, put(right)) for left, op, right in relations)


def random_goal(random, fact):
    """The fact at other arguments, or summed, on a range that may well be too wide for it."""
    summed = random.random() < 0.2
    arguments = ["k", "k/2", "k*x"] if summed else ARGUMENTS
    values = {name: read_term(random.choice(arguments), frozenset("M")) for name in "xyn"}
    left, op, right = fact.claim.links[0].substitute(values)
    if summed:
        ends = map(read_term, ("k", random.choice("01"), "n"))
        left, right = map(partial(sum_of, *ends), (left, right))
    where = " and ".join(random.sample(RANGES, random.randrange(3)))
    return Claim((Relation(left, op, right),), read(where), frozenset("n"))


def sum_of(index, low, high, body):
    return node("Sum", body, index, low, high)


def test_what_is_proved_from_true_facts_is_true():
    random, proved = Random(0), 0
    for _ in range(int(os.environ.get("DEDUCTIONS", 25))):
        model = random.choice(list(MODELS))
        facts = tuple(
            StepFact(
                link,
                Claim(read(link), read(where) + read(extra), frozenset("n")),
                read(extra),
                (),
                k == 0,
            )
            for k, (link, where, extra) in enumerate(random.sample(MODELS[model], 2))
        )
        goal = random_goal(random, random.choice(facts))
        finding = argued(goal, Setting(facts, {}), inherit=True, most_effort=0.05)
        if finding.verdict == "proved":
            proved += 1
            where = interpreted(goal.where + finding.inherited, model)
            concrete = replace(goal, links=interpreted(goal.links, model), where=where)
            assert refute(concrete, effort=0.05).witness is None, (model, goal, facts)
    assert proved >= 3

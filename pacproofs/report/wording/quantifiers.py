"""Words for the rules about ForAll, and for the Exists that is written with it."""

from __future__ import annotations

from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.contexts import context
from pacproofs.kernel.models import FALSEHOOD
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.propositions import COMPARISONS, TRUE, conjunction
from pacproofs.kernel.terms import Term, node, variable
from pacproofs.report.phrases import Phrase, listed
from pacproofs.report.statements import familiar, shown
from pacproofs.report.wording.told import Told, is_routine, length, stated


def introduce(proof: Proof, name: str) -> Told:
    statement = proof.goal.term
    x = variable(name, statement.args[1].sort)
    guard = conjunction([guard_at(statement, x)])
    condition = [] if guard is TRUE else [" with ", *shown(guard, "the stated property")]
    words: Phrase = ["choose " if statement.args[0] is FALSEHOOD else "take any ", x, *condition]
    if x.name not in guard.free | body_at(statement, x).free:
        words = ["suppose ", *shown(guard, "the condition")]
    hard = [each for each in proof.premises if not is_routine(each)] or proof.premises[-1:]
    return Told(words, stated(hard, "one part")) if len(hard) > 1 else Told(words, then=hard[0])


def specialise(proof: Proof, statement: Term, values: tuple[Term, ...]) -> Told:
    if statement.args[0] is FALSEHOOD:
        at = listed(map(familiar, values))
        return Told(["as a witness take ", *at], then=max(proof.premises, key=length))
    for value in values:
        statement = body_at(statement, value)
    if statement.op in COMPARISONS:
        statement = node(statement.op, *map(context().simplify, statement.args))
    return Told(["use ", *shown(statement, "an instance of a fact")], then=proof.premises[-1])

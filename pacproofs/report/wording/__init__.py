"""Words for each rule of the kernel.

A wording takes a proof and the arguments of its rule. It names only the premises that carry the
argument: that a term has a value, that a range is not reversed and the like are left out.
"""

from __future__ import annotations

from collections.abc import Callable

from pacproofs.kernel.contexts import FALSE
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.signs import NULL
from pacproofs.kernel.terms import ONE, ZERO
from pacproofs.report.wording import analysis, logic, measures, order, quantifiers
from pacproofs.report.wording.told import Told, silent

WORDINGS: dict[str, Callable[..., Told]] = {
    "cases": logic.cases,
    "have": logic.have,
    "forget": silent,
    "refresh": silent,
    "name": logic.name,
    "eliminate": logic.eliminate,
    "instance": logic.instance,
    "normalise": order.normalise,
    "parts": order.parts,
    "product": order.product,
    "scale": order.scale,
    "compare": order.compare,
    "wave": order.wave,
    "stirling": order.stirling,
    "monotone": analysis.monotone,
    "induct": analysis.induct,
    "enclose": analysis.enclose,
    "quadrature": analysis.quadrature,
    "cut": analysis.cut,
    "telescope": analysis.telescope,
    "converges": analysis.converges,
    "definition": analysis.definition,
    "logarithms": analysis.logarithms,
    "introduce": quantifiers.introduce,
    "specialise": quantifiers.specialise,
    "rewrite": logic.rewrite,
    "abstract": logic.abstract,
    "termwise": measures.termwise,
    "dominated": measures.dominated,
    "member": measures.member,
    "least": measures.least,
    "swap": measures.swap,
    "square": measures.square,
    "axiom": measures.axiom,
}


def tell(proof: Proof) -> Told:
    if proof.rule:
        return measures.cauchy_schwarz(proof) or WORDINGS[proof.rule](proof, *proof.arguments)
    if FALSE in proof.goal.context.facts or not proof.goal.signs:
        return Told(["the hypotheses rule this out"])
    if proof.goal.term is ONE and any(fact.term.opaque for fact in proof.goal.context.facts):
        return Told(["by the hypotheses"])
    if proof.goal.term is ZERO:
        return Told(["the two sides simplify to the same"])
    if not proof.goal.term.free and not proof.goal.term.opaque:
        return Told(["by evaluation"])
    return Told(["by the hypotheses" if proof.goal.signs == NULL else "by direct bounds"])

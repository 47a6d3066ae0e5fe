"""The rules. Each takes a goal and some arguments, and returns goals that together imply it.

To check a rule, fix a point of the goal's context at which its term has a value, assume the
returned goals, and see that the term has an allowed sign there.
"""

from __future__ import annotations

from collections.abc import Callable

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.rules import boxes, logic, measures, order, quantifiers, segments, sums

RULES: dict[str, Callable[..., list[Goal]]] = {
    rule.__name__: rule
    for rule in (
        *(logic.cases, logic.have, logic.forget, logic.refresh),
        *(logic.name, logic.eliminate, logic.instance),
        *(order.normalise, order.parts, order.product, order.scale),
        *(order.compare, order.wave, order.stirling),
        *(segments.monotone, segments.induct),
        *(boxes.enclose, boxes.quadrature),
        *(sums.cut, sums.telescope, sums.converges, sums.definition, sums.logarithms),
        *(quantifiers.introduce, quantifiers.specialise, logic.rewrite, logic.abstract),
        *(measures.termwise, measures.dominated, measures.member, measures.least, measures.swap),
        *(order.square, logic.axiom),
    )
}

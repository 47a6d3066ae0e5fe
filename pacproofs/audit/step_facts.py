"""What a step may use as premises: other steps, the bounds of quantities, and their recurrences."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pacproofs.documents.model import Quantity
from pacproofs.documents.occurrences import is_convergence, match, shared_setting
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.derivations import Defined, Node, Trusted, statement_within
from pacproofs.kernel.propositions import as_relation, free_variables, statement
from pacproofs.kernel.recurrences import proviso, recurrence
from pacproofs.kernel.sorts import ELEMENT
from pacproofs.kernel.terms import ZERO, Term, variable, with_args
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.inspection import calls, sides
from pacproofs.notation.printing import plain


@dataclass(frozen=True)
class StepFact:
    """What a step, or else its repair, says to a later one."""

    source: str
    """The id of the step, and of its node."""
    claim: Claim
    extra: tuple[Relation, ...] = ()
    """Those of its hypotheses that come from repairs. A step that needs it may inherit them."""
    values: tuple[tuple[str, Term], ...] = ()
    cited: bool = False
    sure: bool = False
    """Whether it is proved, with all that it needs."""
    instance: Node | None = None
    """The node that proves `claim`, if that is a library lemma or a step at the cited values."""

    @property
    def idle(self) -> frozenset[str]:
        """The variables of which only its hypotheses speak, and not as arguments of quantities."""
        spoken_of = [*sides(self.claim.links), *calls(*sides(self.claim.where))]
        return frozenset(self.claim.variables).difference(*[term.free for term in spoken_of])

    @property
    def gives_values(self) -> bool:
        """Whether it is sure that something is positive, as a logarithm or a divisor may need."""
        return self.sure and all(op == ">" and right is ZERO for _, op, right in self.claim.links)

    def premise(self, user: Claim) -> Term:
        """An idle variable stands for the user's own, or else for its cited value.

        Otherwise "if m >= 100 then P <= 1/10" would be used at m = 100 by a step about m = 1.
        So do the variables of a setting that the two share, whose hypotheses then go unsaid, and
        there also the parameters, which are arguments of no function, and the outcome.
        """
        standing = self.idle.difference(dict(self.values))
        if setting := shared_setting(self.claim, user, dict(self.values)):
            arguments = [each.free - OUTCOME.free for each in calls(*sides(self.claim.links))]
            parameters = set(user.variables).difference(dict(self.values), *arguments)
            standing = standing.union(parameters, *[each.free for each in setting])
            return statement_within(user, self.claim, standing)
        if self.cited and any(each.sort == ELEMENT for each in free_variables(*self.claim.terms)):
            # Elements fit each other's places in too many ways for a search to try them.
            own = set(self.claim.variables).intersection(user.variables) - dict(self.values).keys()
            return statement_within(user, self.claim, standing | own)
        return statement(self.claim, standing)

    def premises(self, user: Claim) -> list[Term]:
        """In a shared setting, a cited step with the user's range also speaks of its own values."""
        claim, general = self.claim, self.premise(user)
        is_alike = set(claim.where) <= set(user.where) and set(claim.variables) <= {*user.variables}
        if self.cited and is_alike and not self.values and shared_setting(claim, user, {}):
            return [statement_within(user, claim, frozenset(claim.variables)), general]
        return [general]

    def instances(self, relations: Iterable[Relation], user: Claim) -> list[Relation]:
        """Some of its hypotheses, at the values at which a step is likely to use it."""
        own = set(user.variables)
        given, placements = dict(self.values), self._placements(user)
        found: list[Relation] = []
        for relation in relations:
            cited = relation.substitute(given)
            if not placements or (self.cited and cited.free <= own):
                found.append(cited)
            else:
                found += [relation.substitute(values) for values in placements]
        return [relation for relation in dict.fromkeys(found) if relation.free <= own]

    def convergence(self, user: Claim) -> list[Relation]:
        """What it takes to converge: where the user needs it, or else on its whole range."""
        found: list[Relation] = []
        is_shared = shared_setting(self.claim, user, dict(self.values))
        for need in filter(is_convergence, self.claim.where):
            placed = [] if is_shared else self.instances([need], user)
            found += placed or [self._on_its_range(need, user)]
        return found

    def _on_its_range(self, need: Relation, user: Claim) -> Relation:
        own, values = frozenset(user.variables), dict(self.values)
        need = need.substitute(values)
        bounds = [each.substitute(values) for each in self.claim.where if not _is_general(each)]
        bounds = [each for each in bounds if each.free & need.free - own]
        return as_relation(statement(Claim((need,), tuple(bounds), self.claim.integers - own), own))

    def is_at_hand(self, user: Claim) -> bool:
        """A fact with a quantified hypothesis that the user lacks has to be cited."""
        general = [each for each in self.claim.where if _is_general(each)]
        return self.cited or all(is_convergence(each) or each in user.where for each in general)

    def _placements(self, user: Claim) -> list[dict[str, Term]]:
        patterns, targets = calls(*sides(self.claim.links)), calls(*user.terms)
        fits = (match(pattern, each, dict(self.values)) for pattern in patterns for each in targets)
        return [values for values in fits if values is not None]


def _is_general(hypothesis: Relation) -> bool:
    return hypothesis.left.op in ("ForAll", "Independent", "convergent")


def declarations(terms: Iterable[Term], quantities: Mapping[str, Quantity]) -> list[Node]:
    """The bounds that the quantities in the terms have by their nature, at all arguments."""
    nodes = []
    for general in dict.fromkeys(map(_at_any_arguments, calls(*terms))):
        known = quantities.get(general.name, Quantity(general.name))
        links = [Relation(general, ">=", known.low)] if known.low else []
        links += [Relation(general, "<=", known.high)] if known.high else []
        if links:
            ground = Trusted("declared", known.description)
            nodes.append(Node(f"the bounds of {plain(general)}", Claim(tuple(links)), ground))
    return nodes


def with_bounds(claim: Claim, quantities: Mapping[str, Quantity]) -> Claim:
    """With those bounds for its only premises."""
    bounds = declarations(claim.terms, quantities)
    return replace(claim, premises=tuple(statement(each.claim) for each in bounds))


def _at_any_arguments(term: Term) -> Term:
    sorts = [arg.sort.widest for arg in term.args]
    names = [f"{'x' if sort.is_scalar else sort.kind}_{k}" for k, sort in enumerate(sorts, 1)]
    return with_args(term, tuple(map(variable, names, sorts)))


def definitions(equations: tuple[Relation, ...]) -> list[Node]:
    """Each equation of a recurrence, if there is one, where its right side has a value."""
    nodes = []
    for claim in recurrence(equations).equations() if equations else ():
        (equation,) = claim.links
        conditional = replace(claim, where=claim.where + proviso(equation))
        id = f"the definition of {plain(equation.left)}"
        nodes.append(Node(id, conditional, Defined(equations)))
    return nodes

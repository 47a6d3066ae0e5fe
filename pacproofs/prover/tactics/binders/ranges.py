"""The ranges of sums, products and integrals: turning them round, aligning them, cutting them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from pacproofs.kernel.algebra import subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, POSITIVE
from pacproofs.kernel.simplify import LONGEST_FORMULA
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import HALF, ONE, PI, ZERO, Refused, Term, node, substitute, variable
from pacproofs.prover.calculus.bodies import Body, binders, length
from pacproofs.prover.calculus.primitives import kinks
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.rationals import exact
from pacproofs.prover.shapes import atoms, is_mixed, operations, parts_of, terms_of
from pacproofs.prover.solving import roots
from pacproofs.prover.tactics.changes_of_variable import as_variable
from pacproofs.prover.workspace import Workspace

MOST_QUARTER_TURNS = 16


def orient(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Split where a range may be reversed."""
    for binder in binders(goal.term.args[0] if goal.term.op == "finite" else goal.term):
        size = length(goal.context, binder)
        if size and space.changes_sign(goal, size):
            yield plan(goal, 0, "cases", size, (NONNEGATIVE, NEGATIVE), committed=True)
        elif size and space.signs(goal, size) & NEGATIVE and goal.term.op != "finite":
            yield plan(goal, 0, "have", size, NONPOSITIVE)


def name_known(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Where the facts bound the goal's sums and integrals, those may be all that is needed."""
    found = [binder for term in terms_of(goal) for binder in binders(term)]
    if shared := [binder for binder in dict.fromkeys(found) if found.count(binder) > 1]:
        made, current = Plan(goal), goal
        for binder in shared:
            current = as_variable(made, current, binder)
        yield made


def few_terms(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A short sum or product is written out for each number of its terms."""
    for binder in binders(goal.term, ("Sum", "Product")):
        size = length(goal.context, binder)
        values = goal.context.enclose(size) if size and size.free else None
        if size and values and values.high <= LONGEST_FORMULA and values.low < values.high:
            least = exact(values.low)
            made, current = Plan(goal, committed=True), goal
            name = min(size.free)
            offset = subtract(size, variable(name))
            for count in range(max(int(least.ceil()), 0) if least else 0, LONGEST_FORMULA + 1):
                if count <= values.high and not current.is_evident():
                    current, case = made.split(current, size - count, POSITIVE)
                    if count and name not in offset.free and not case.is_evident():
                        made.apply(case, "eliminate", name, count - offset)
            yield made


def last_term(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Write out the last term of a sum, if the goal has that term elsewhere."""
    for binder in binders(goal.term, ("Sum",)):
        if not infinite(high := binder.args[3]):
            last = goal.context.simplify(substitute(binder.args[0], {binder.args[1].name: high}))
            recurs = atoms(last) and set(atoms(last)) <= set(atoms(goal.term))
            if recurs and "psi" in operations(last):
                yield plan(goal, 0, "cut", binder, high - 1)


def align(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Cut the longer of two ranges that share an end, so that a part of it matches the shorter."""
    for long, short in permutations(binders(goal.term), 2):
        for shared, other in ((2, 3), (3, 2)) if long.op == short.op else ():
            at = short.args[other]
            if long.args[shared] is at or long.args[other] is at or infinite(at):
                continue
            if long.args[shared] is short.args[shared] and _are_alike(long, short):
                with suppress(Refused):
                    at = subtract(at, ONE) if other == 2 and long.op != "Integral" else at
                    yield plan(goal, -3, "cut", long, at, committed=True)


def _are_alike(long: Term, short: Term) -> bool:
    """Whether their bodies have the same kinds of parts, without which nothing would cancel."""
    kinds = [{p.op for p in parts_of(b.args[0]) if b.args[1].name in p.free} for b in (long, short)]
    return kinds[0] ^ kinds[1] <= {"add", "mul", "pow", "exp", "variable"}


def places(space: Workspace, body: Body, term: Term) -> list[Term]:
    """Points at which a term of the index may vanish, and that are seen inside the range."""
    found = roots(body.where, term, body.name)
    if any(part.op in ("sin", "cos") for part in parts_of(term)):
        turns = [HALF * PI * i for i in range(-MOST_QUARTER_TURNS, MOST_QUARTER_TURNS + 1)]
        samples = space.samples(body.outer)
        found += [t for t in turns if all(v.contains(0) for v in samples(body.at(term, t)))]
    return [
        body.outer.context.simplify(place)
        for place in found
        if body.name not in place.free
        and all(space.signs(body.outer, gap) & POSITIVE for gap in _gaps(body, place))
    ]


def _gaps(body: Body, place: Term) -> list[Term]:
    gaps = [(place - body.low, body.low), (body.high - place, body.high)]
    return [body.outer.context.simplify(gap) for gap, end in gaps if not infinite(end)]


def at_kinks(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Cut where an abs, a max or a binomial changes its branch, or next to a term with 0^0."""
    for binder in binders(goal.term, ("Sum", "Integral")):
        body = Body.of(goal, binder)
        for part in parts_of(body.term) if body.discrete else ():
            if part.op == "pow" and part.args[0] is ZERO and body.name in part.free:
                first = body.at(part.args[1], body.low) is ZERO or infinite(body.high)
                yield plan(goal, -8, "cut", binder, body.low if first else body.high - 1)
        gaps = [subtract(first, second) for _, first, second in kinks(body)]
        gaps += [subtract(*part.args) for part in parts_of(body.term) if part.op == "binomial"]
        for gap in gaps:
            if not is_mixed(body.samples(space).certain(gap)):
                continue
            for place in places(space, body, gap)[:1]:
                unsure = [g for g in _gaps(body, place) if space.signs(goal, g) & NEGATIVE]
                made = Plan(goal, 4 if body.discrete else -8)
                if unsure:
                    made.split(goal, unsure[0], POSITIVE)
                else:
                    at = node("floor", place) if body.discrete else place
                    made.apply(goal, "cut", binder, at)
                yield made
                return


def logarithms(space: Workspace, goal: Goal) -> Iterator[Plan]:
    for product in binders(goal.term, ("Product",))[:1]:
        yield plan(goal, -6, "logarithms", product)

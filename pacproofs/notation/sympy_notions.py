"""Reading the sympy objects that lie outside arithmetic: statements, arrays, means and binders.

Classes are found by name, so that sympy.stats is loaded only if the author has loaded it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import sympy
from sympy.core.function import AppliedUndef, UndefinedFunction

from pacproofs.kernel.propositions import TRUE, conjunction
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, INTEGER, PROPOSITION, REAL, SET, Sort
from pacproofs.kernel.sorts import matrix as matrix_sort
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import (
    INFINITY,
    ONE,
    ZERO,
    Refused,
    Term,
    array_constant,
    call,
    node,
    number,
    substitute,
    with_args,
)
from pacproofs.notation import concepts, convexity, probability
from pacproofs.notation import sympy_objects as objects
from pacproofs.notation.comparisons import OPERATION_OF
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.declarations import SortDeclaration
from pacproofs.notation.errors import NotationError
from pacproofs.notation.juxtaposition import run
from pacproofs.notation.names import variable_name
from pacproofs.notation.sympy_assumptions import stated

Read = Callable[[Any], Term]
Reading = Callable[[Read, Any], Term]


@cache
def reading_of(kind: type) -> Reading | None:
    known = (each for each in kind.__mro__ if each.__module__.startswith(("sympy.", "pacproofs.")))
    if issubclass(kind, AppliedUndef):
        return None
    return next((_READINGS[each.__name__] for each in known if each.__name__ in _READINGS), None)


def declaration_of(value: Any) -> tuple[str, SortDeclaration] | None:
    """The name of a symbol or a function, and what it is, if that is no real variable."""
    if isinstance(value, objects.Family):
        name, values = declaration_of(value.symbol) or (value.symbol.name, SortDeclaration())
        domain = INTEGER if value.is_sequence else None
        return variable_name(name), values._replace(role="function", domain=domain)
    if isinstance(value, UndefinedFunction | sympy.IndexedBase):
        domain = INTEGER if isinstance(value, sympy.IndexedBase) else None
        return variable_name(value.name), SortDeclaration(role="function", domain=domain)
    is_random = any(
        each.__name__ in ("RandomSymbol", "SigmaAlgebra") for each in type(value).__mro__
    )
    is_typed = isinstance(value, sympy.MatrixSymbol | objects.Element | objects.AbstractSet)
    if not (is_random or is_typed) or type(value).__name__ == "RandomIndexedSymbol":
        return None
    like = value.args[1:] if isinstance(value, objects.AbstractSet) else ()
    members = _sort(like[0]) if like else ELEMENT
    role: Any = "constant" if is_random else "variable"
    return variable_name(value.name), SortDeclaration(_sort(value), role, is_random, members)


def _sort(value: Any) -> Sort:
    if isinstance(value, sympy.MatrixExpr):
        return matrix_sort(*map(_size, value.shape))
    if isinstance(value, objects.AbstractSet):
        return DISTRIBUTION if isinstance(value, objects.Distribution) else SET
    return ELEMENT if isinstance(getattr(value, "symbol", value), objects.Element) else REAL


def _size(size: Any) -> str:
    name = variable_name(size.name) if size.is_Symbol else str(size)
    if not name.isalnum() or name == "0":
        raise NotationError(f"a dimension is a positive integer or a plain letter, not {size}")
    return name


def _symbol(read: Read, value: Any, *arguments: Term) -> Term:
    law = getattr(value, "pspace", None)
    if law is not None and (law.args or type(law).__name__ != "PSpace"):
        raise NotationError(
            f"{value} has a distribution, which would be lost: "
            "make it with random_variables, and state what is known of it"
        )
    if law is not None and stated(value.symbol, ZERO):
        raise NotationError(f"{value} has assumptions: state them as hypotheses")
    name, declaration = declaration_of(value) or (variable_name(value.name), SortDeclaration())
    role: Any = "function" if arguments else declaration.role
    return declaration._replace(role=role).term(name, *arguments)


def _applied(read: Read, value: Any) -> Term:
    return _symbol(read, value.args[0], *map(read, value.args[1:]))


def _random_member(read: Read, value: Any) -> Term:
    member = read(value.symbol)
    if value.pspace.args:
        raise NotationError(f"{value} belongs to a process, whose law would be lost")
    return call(member.name, *member.args, OUTCOME)


def _of_arguments(build: Callable[..., Term]) -> Reading:
    return lambda read, value: build(*map(read, value.args))


def _operation(op: str) -> Reading:
    return _of_arguments(partial(node, op))


def _statement(read: Read, value: Any) -> Term:
    term = read(value)
    if term.sort != PROPOSITION:
        raise NotationError(f"expected a relation such as a <= b, not {value}")
    return term


def _truth(read: Read, value: Any) -> Term:
    raise NotationError(
        f"this relation was decided as {value} before it could be checked: write Eq(a, b) "
        "for ==, Ne(a, b) for !=, and Le(a, b, evaluate=False) for <=, or give it as a string"
    )


def _relation(read: Read, value: Any) -> Term:
    if value.rel_op == "==" and isinstance(value.rhs, sympy.Order):
        limits = zip(value.rhs.variables, value.rhs.point, strict=True)
        regime = [(read(x), read(end)) for x, end in limits]
        if not regime or any(end not in (ZERO, INFINITY) for _, end in regime):
            raise NotationError("write O(g, (n, oo)) or O(g, (x, 0))")
        # sympy keeps only the size of what stands in O(.), and not its sign.
        size = node("abs", read(value.rhs.expr))
        guard = conjunction(_index(read, [x])[1] for x in value.rhs.variables)
        return concepts.order_of_growth(read(value.lhs), "O", size, regime, guard)
    return concepts.comparison(OPERATION_OF[value.rel_op], read(value.lhs), read(value.rhs))


def _membership(read: Read, member: Term, domain: Any) -> Term:
    if domain is sympy.S.Reals and member.sort.is_scalar:
        return TRUE
    if domain in (sympy.S.Integers, sympy.S.Naturals, sympy.S.Naturals0):
        least = [] if domain is sympy.S.Integers else [node("ge", member, read(domain.inf))]
        return conjunction([node("whole", member), *least])
    if isinstance(domain, sympy.Interval):
        ends = [
            (domain.left_open, read(domain.left), member),
            (domain.right_open, member, read(domain.right)),
        ]
        finite = [each for each in ends if not any(map(infinite, each[1:]))]
        return conjunction(node("lt" if is_open else "le", a, b) for is_open, a, b in finite)
    if isinstance(domain, sympy.FiniteSet):
        return node("or", *[node("eq", member, read(each)) for each in domain.args])
    if isinstance(domain, sympy.ConditionSet) and domain.base_set is sympy.S.UniversalSet:
        return substitute(_statement(read, domain.condition), {read(domain.sym).name: member})
    collection = read(domain)
    if _members(domain) != member.sort.widest:
        raise NotationError(
            f'a {member.sort} cannot be in {domain}: use sets("{domain}", like=...)'
        )
    return node("member", member, collection)


def _members(collection: Any) -> Sort:
    is_value = isinstance(collection, objects.SetValue)
    declared = declaration_of(collection.args[0] if is_value else collection)
    return declared[1].members if declared else ELEMENT


def _index(read: Read, limit: Any) -> tuple[Term, Term]:
    """The variable, and what its assumptions and its domain say of it."""
    symbol, *domain = limit
    index = read(symbol)
    if index.op != "variable":
        raise NotationError(f"expected a variable, not {symbol}")
    assumed = stated(symbol, index) if index.sort.is_scalar else []
    if len(domain) == 2:
        low, high = map(read, domain)
        ends = [
            node("le", a, b)
            for a, b in ((low, index), (index, high))
            if not (infinite(a) or infinite(b))
        ]
        return index, conjunction([node("whole", index), *ends, *assumed])
    return index, conjunction([*(_membership(read, index, each) for each in domain), *assumed])


def _binder(op: str, read: Read, value: Any) -> Term:
    body, *limits, condition = value.args
    indices, guards = zip(*[_index(read, limit) for limit in limits], strict=True)
    extra = TRUE if condition is sympy.true else _statement(read, condition)
    if op in ("ForAll", "Exists"):
        guards = (*[TRUE] * (len(guards) - 1), conjunction(guards))
    term = read(body)
    for index, guard in reversed(list(zip(indices, guards, strict=True))):
        term, extra = node(op, term, index, conjunction([guard, extra])), TRUE
    return term


def _mean(read: Read, value: Any) -> Term:
    body, *limits, condition = value.args
    term = read(body)
    for limit in reversed(limits):
        if len(limit) != 2 or condition is not sympy.true:
            raise NotationError("write Mean(expression, (element, distribution))")
        term = node("Mean", term, read(limit[0]), read(limit[1]))
    return term


def _moment(build: Callable[..., Term], count: int, read: Read, value: Any) -> Term:
    if len(value.args) > count:
        raise NotationError(f"{value} has a condition, which cannot be read", cause="unsupported")
    terms = [read(each) for each in value.args]
    if any(OUTCOME.name not in term.free for term in terms):
        raise NotationError(f"nothing is random in {value}: use random_variables")
    return build(*terms)


def _expectation(read: Read, value: Any) -> Term:
    if len(value.args) == 1 or (given := read(value.args[1])).sort == PROPOSITION:
        return _moment(concepts.expectation, 1, read, value)
    return probability.conditional_expectation(read(value.args[0]), given)


def _of_family(
    few: Callable[..., Term], family: Callable[..., Term], read: Read, value: Any
) -> Term:
    if len(value.args) == 2 and isinstance(value.args[1], sympy.Tuple):
        return family(read(value.args[0]), *_index(read, value.args[1]))
    return few(*map(read, value.args))


def _summed(summand: Callable[..., Term], read: Read, value: Any) -> Term:
    *masses, limit = value.args
    if not isinstance(limit, sympy.Tuple) or len(limit) not in (2, 3):
        raise NotationError(f"the last argument of {value} is (i, 1, n) or (x, S)")
    term = summand(*map(read, masses))
    if len(limit) == 3:
        return node("Sum", term, *map(read, limit))
    return node("SumOver", term, *_index(read, limit))


def _piecewise(read: Read, value: Any) -> Term:
    *cases, (otherwise, last) = value.args
    if last is not sympy.true:
        raise NotationError("the last condition of a Piecewise has to be True")
    term = read(otherwise)
    for branch, condition in reversed(cases):
        if isinstance(condition, sympy.Eq) and all(side.is_Integer for side in condition.args):
            raise NotationError(
                "sympy left a derivative half worked out: call diff under `with evaluate(True)`"
            )
        term = node("piecewise", _statement(read, condition), read(branch), term)
    return term


def _matrix_sum(read: Read, value: Any) -> Term:
    """sympy sorts the summands, even when it evaluates nothing. Those subtracted go last."""
    first, *rest = sorted(map(read, value.args), key=lambda term: term.op == "neg")
    signed = [(True, each.args[0]) if each.op == "neg" else (False, each) for each in rest]
    return run("add", [(False, first), *signed])


def _matrix_product(read: Read, value: Any) -> Term:
    factors = [_without_first_powers(read(each)) for each in value.args]
    is_negative = factors[0].op == "neg"
    factors[0] = factors[0].args[0] if is_negative else factors[0]
    kept = [each for each in factors if each is not ONE]
    product = node("mul", *kept) if len(kept) > 1 else kept[0]
    return -product if is_negative else product


def _without_first_powers(term: Term) -> Term:
    """With evaluation off, sympy writes each number beside a matrix as a first power."""
    if term.op == "pow" and term.args[1] is ONE:
        return _without_first_powers(term.args[0])
    if term.op in ("mul", "div", "neg", "pow"):
        return with_args(term, tuple(map(_without_first_powers, term.args)))
    return term


def _matrix_power(read: Read, value: Any) -> Term:
    with sympy.evaluate(True):
        exponent = value.exp.doit()
    return concepts.power(read(value.base), read(exponent))


def _matrix_entry(read: Read, value: Any) -> Term:
    """sympy counts rows and columns from 0."""
    array, row, column = map(read, value.args)
    row, column = (number(i.value + 1) if i.op == "number" else i + ONE for i in (row, column))
    if array.sort == concepts.ONE_BY_ONE:
        return node("trace", array)
    return (
        concepts.coordinate(array, row)
        if array.sort.is_vector
        else concepts.entry(array, row, column)
    )


def _property(build: Callable[..., Term], read: Read, value: Any) -> Term:
    applied, *others = map(read, value.args)
    if applied.op != "call" or len(applied.args) != 1 or applied.args[0].sort.is_abstract:
        raise NotationError(f"in {value}, write a function at a number or a vector, as f(x)")
    point = applied.args[0]
    if applied.sort != (point.sort.widest if build is convexity.projection else REAL):
        raise Refused(f"{type(value).__name__} does not take a function to a {applied.sort}")
    if any(
        term.sort == SET and _members(each) != point.sort.widest
        for term, each in zip(others, value.args[1:], strict=True)
    ):
        raise NotationError(f"in {value}, make the set with like={value.args[0].args[-1]}")
    return build(
        applied.name, point if build is convexity.minimiser else point.sort.widest, *others
    )


_READINGS: dict[str, Reading] = {
    **dict.fromkeys(("MatrixSymbol", "RandomSymbol", "Element", "AbstractSet"), _symbol),
    "RandomIndexedSymbol": _random_member,
    "_Applied": _applied,
    "BooleanAtom": _truth,
    "Relational": _relation,
    "And": lambda read, value: conjunction(_statement(read, each) for each in value.args),
    **{name: _operation(name.lower()) for name in ("Or", "Not", "Trace", "Inner")},
    "Implies": _of_arguments(concepts.implication),
    "Equivalent": lambda read, value: conjunction(
        concepts.equivalence(read(value.args[0]), read(each)) for each in value.args[1:]
    ),
    "Contains": lambda read, value: _membership(read, read(value.args[0]), value.args[1]),
    **{op: partial(_binder, op) for op in ("ForAll", "Exists", "Sup", "Inf", "SumOver")},
    "Mean": _mean,
    **dict.fromkeys(("Expectation", "Probability"), _expectation),
    "Independent": partial(_of_family, probability.independent, probability.independent_family),
    "IID": partial(_of_family, probability.iid, probability.iid_family),
    "SameLaw": _of_arguments(probability.same_law),
    "Bernoulli": _of_arguments(probability.bernoulli),
    "Rademacher": _of_arguments(probability.rademacher),
    "Gaussian": _of_arguments(probability.gaussian),
    "Measurable": _of_arguments(probability.measurable),
    "Variance": partial(_moment, concepts.variance, 1),
    "Covariance": partial(_moment, concepts.covariance, 2),
    "Piecewise": _piecewise,
    "Indicator": lambda read, value: _statement(read, value.args[0]),
    "Surely": _of_arguments(concepts.surely),
    "Converges": _operation("convergent"),
    "Card": lambda read, value: concepts.cardinality(read(*value.args), _members(*value.args)),
    "MatAdd": _matrix_sum,
    "MatMul": _matrix_product,
    "MatPow": _matrix_power,
    "Inverse": lambda read, value: node("inverse", read(value.arg)),
    "Transpose": _operation("transpose"),
    "Determinant": _operation("det"),
    "Identity": lambda read, value: array_constant("identity", _sort(value)),
    "ZeroMatrix": lambda read, value: array_constant("zero", _sort(value)),
    "MatrixElement": _matrix_entry,
    "Norm": lambda read, value: concepts.named_norm(
        read(value.args[0]), "".join(map(str, value.args[1:]))
    ),
    "Loewner": _of_arguments(partial(concepts.comparison, "loewner")),
    "KL": partial(_summed, concepts.relative_entropy_term),
    "TV": partial(_summed, concepts.total_variation_term),
    "Entropy": partial(_summed, concepts.entropy_term),
    "Convex": partial(_property, convexity.convex),
    "StronglyConvex": partial(_property, convexity.strongly_convex),
    "Smooth": partial(_property, convexity.smooth),
    "Lipschitz": partial(_property, convexity.lipschitz),
    "IsNorm": partial(_property, convexity.is_norm),
    "Projection": partial(_property, convexity.projection),
    "Minimiser": partial(_property, convexity.minimiser),
}

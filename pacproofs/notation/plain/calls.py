"""The notions that are written as a name with arguments, such as E[X] and Sup(f(x), x in S)."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, INTEGER, REAL, Sort, matrix, vector
from pacproofs.kernel.terms import (
    ONE,
    Refused,
    Term,
    array_constant,
    fresh,
    node,
    variable,
)
from pacproofs.notation import concepts, convexity, probability
from pacproofs.notation.names import NOT_ENDS, spelled
from pacproofs.notation.plain.declaring import IN, names_in, space_of
from pacproofs.notation.plain.domains import WITH, bind, collection_of, ends, is_whole
from pacproofs.notation.plain.extents import COMMA, TextSpan
from pacproofs.notation.plain.scanner import NAME
from pacproofs.notation.plain.scope import Scope

Reading = Callable[[Scope, list[TextSpan]], Term]
_DRAWN = re.compile(rf"({NAME})\s*[~∼](.+)", re.DOTALL)
_CONDITIONED = re.compile(r"(.+)\|([^|]+)", re.DOTALL)
_RANGED = re.compile(rf"({NAME})\s*{IN}(.+)", re.DOTALL)


def notion(scope: Scope, name: str, brackets: TextSpan) -> Term:
    arguments = brackets.inside().split(COMMA)
    if name in BINDERS:
        return BINDERS[name](scope, arguments)
    form, reading = NOTIONS[name]
    most = form.count(",") + 1
    if "..." not in form and not most - form.count("[,") <= len(arguments) <= most:
        raise Refused(f"write {name}({form})")
    return reading(scope, arguments)


def _of_values(build: Callable[..., Term]) -> Reading:
    return lambda scope, arguments: build(*map(scope.value, arguments))


def _random(term: Term) -> Term:
    """The mean of a variable that was meant to be random, and is not, would be that variable."""
    if concepts.OUTCOME.name not in term.free:
        raise Refused("nothing is random: declare it, as in `X random`")
    return term


def _moment(build: Callable[..., Term]) -> Reading:
    return _of_values(lambda *values: build(*map(_random, values)))


def _mean(scope: Scope, arguments: list[TextSpan], *, of_statement: bool) -> Term:
    def body(where: Scope) -> Term:
        return (where.statement if of_statement else where.value)(arguments[0])

    given = _CONDITIONED.fullmatch(arguments[0].outline)
    if given and len(arguments) == 1 and given[1].count("|") % 2 == 0:
        read = scope.statement if of_statement else scope.value
        value, condition = read(arguments[0].group(given, 1)), arguments[0].group(given, 2)
        return probability.conditional_expectation(_random(value), scope.value(condition))
    if len(arguments) == 1:
        return concepts.expectation(_random(body(scope)))
    drawn = _DRAWN.fullmatch(arguments[1].outline)
    if drawn is None:
        raise arguments[1].error("expected a variable and its distribution, as in `x ~ D`")
    [name], law = names_in(drawn[1]), collection_of(scope, arguments[1].group(drawn, 2))
    if law.sort != DISTRIBUTION:
        raise arguments[1].error("only a distribution can be drawn from")
    index = variable(name, ELEMENT)
    value = concepts.drawn(index, scope.members(law))
    return node("Mean", body(scope.binding(name, value)), index, law)


def _range_of(scope: Scope, head: TextSpan) -> tuple[str, Term, Term] | None:
    """From `(i, 1, n)` or `i in 1..n`."""
    found: tuple[Term, Term] | None = None
    if head.is_bracketed and len(items := head.inside().split(COMMA)) == 3:
        name, found = items[0].text, (scope.value(items[1]), scope.value(items[2]))
    elif (ranged := _RANGED.fullmatch(head.outline)) and not WITH.search(head.outline):
        name, found = ranged[1], ends(scope, head.group(ranged, 2))
    if found is None:
        return None
    if not re.fullmatch(NAME, name) or any(end.free.intersection(NOT_ENDS) for end in found):
        raise head.error("write (variable, from, to), with infinity as oo")
    return names_in(name)[0], *found


def _over(op: str, scope: Scope, head: TextSpan, body: Callable[[Scope], Term]) -> Term:
    if op in RANGE_BINDERS and (ranged := _range_of(scope, head)):
        name, low, high = ranged
        if op == "Integral" and not head.is_bracketed:
            raise head.error("write Integral(expression, (variable, from, to))")
        inner = scope.binding(name, variable(name), whole=op != "Integral")
        return node(op, body(inner), variable(name), low, high)
    if op in ("Product", "Integral"):
        raise head.error(f"write {op}(expression, (variable, from, to))")
    inner, [index], guard = bind(scope, head)
    has_range = re.search(IN, head.split(WITH)[0].outline) or not index.sort.is_scalar
    if op == "Sum" and not has_range and not is_whole(index, guard):
        raise head.error(f"say what {index.name} runs over, as in `{index.name} in 1..n`")
    return node("SumOver" if op == "Sum" else op, body(inner), index, guard)


def _binder(op: str, scope: Scope, arguments: list[TextSpan]) -> Term:
    if len(arguments) != 2:
        raise Refused(f"write {op}(expression, (variable, from, to)) or {op}(expression, x in S)")
    return _over(op, scope, arguments[1], lambda inner: inner.value(arguments[0]))


def _summed(
    summand: Callable[..., Term], count: int, scope: Scope, arguments: list[TextSpan]
) -> Term:
    """Over the range that is given last, or else over the coordinates of vectors."""
    masses = arguments[:count]
    if len(arguments) > count:
        return _over("Sum", scope, arguments[-1], lambda at: summand(*map(at.value, masses)))
    vectors = [scope.value(each) for each in masses]
    if not vectors[0].sort.is_vector or len({each.sort for each in vectors}) > 1:
        raise Refused("give vectors of one size, or a range, as in KL(p(i), q(i), i in 1..n)")
    index = fresh("i", frozenset().union(*[each.free for each in vectors]))
    term = summand(*[concepts.coordinate(each, index) for each in vectors])
    return node("Sum", term, index, ONE, concepts.dimension(vectors[0].sort.rows))


def _of_family(
    few: Callable[..., Term], family: Callable[..., Term], scope: Scope, arguments: list[TextSpan]
) -> Term:
    if len(arguments) != 2 or not _RANGED.fullmatch(arguments[1].outline):
        return few(*map(scope.value, arguments))
    inner, [index], guard = bind(scope, arguments[1])
    return family(inner.value(arguments[0]), index, guard)


def _piecewise(scope: Scope, arguments: list[TextSpan]) -> Term:
    if len(arguments) % 2 == 0 or len(arguments) < 3:
        raise Refused("write piecewise(condition, value, ..., value otherwise)")
    term = scope.value(arguments[-1])
    for condition, value in reversed(list(zip(arguments[::2], arguments[1::2], strict=False))):
        term = node("piecewise", scope.statement(condition), scope.value(value), term)
    return term


def _norm(scope: Scope, arguments: list[TextSpan]) -> Term:
    kind = arguments[1].text.replace("∞", "oo") if arguments[1:] else ""
    return concepts.named_norm(scope.value(arguments[0]), kind)


def _cardinality(scope: Scope, arguments: list[TextSpan]) -> Term:
    collection = collection_of(scope, arguments[0])
    return concepts.cardinality(collection, scope.members(collection).widest)


def _size(span: TextSpan) -> str:
    if space_of(f"R^{span.text}") is None:
        raise span.error("a dimension is a name or a number")
    return span.text


def _identity(scope: Scope, arguments: list[TextSpan]) -> Term:
    return array_constant("identity", matrix(_size(arguments[0]), _size(arguments[0])))


def _zero(scope: Scope, arguments: list[TextSpan]) -> Term:
    return array_constant("zero", matrix(*map(_size, arguments)))


def _basis(scope: Scope, arguments: list[TextSpan]) -> Term:
    return array_constant("basis", vector(_size(arguments[1])), scope.value(arguments[0]))


def _function(scope: Scope, span: TextSpan, *, keeps_sort: bool = False) -> tuple[str, Sort]:
    """The name and the domain of a function. Its values are real, unless it keeps the sort."""
    name = spelled(span.text)
    declaration = scope.declared.names.get(name)
    if declaration is None or declaration.domain is None or declaration.random:
        raise span.error(f"declare the function with its domain, as in `{span.text}: R^d -> R`")
    values = declaration.domain if keeps_sort else REAL
    if declaration.domain == INTEGER or declaration.sort != values:
        raise span.error(f"{name} has to take a real or a vector to a {values}")
    return name, declaration.domain


def _of_function(build: Callable[..., Term]) -> Reading:
    return lambda scope, given: build(*_function(scope, given[0]), *map(scope.value, given[1:]))


def _minimiser(scope: Scope, arguments: list[TextSpan]) -> Term:
    """The point says what the domain of the function is."""
    name, point = spelled(arguments[0].text), scope.value(arguments[1])
    declaration = scope.declared.names.get(name)
    if declaration is None or declaration.domain is not None or declaration.random:
        _function(scope, arguments[0])
    among = [_subset(scope, each, point.sort.widest) for each in arguments[2:]]
    return convexity.minimiser(name, point, *among)


def _projection(scope: Scope, arguments: list[TextSpan]) -> Term:
    name, space = _function(scope, arguments[0], keeps_sort=True)
    return convexity.projection(name, space, _subset(scope, arguments[1], space))


def _subset(scope: Scope, span: TextSpan, space: Sort) -> Term:
    collection = collection_of(scope, span)
    if scope.members(collection) != space:
        raise span.error(f"declare where the set lies, as in `{span.text} subset of R^d`")
    return collection


def _operation(op: str) -> Reading:
    return _of_values(partial(node, op))


BINDERS: dict[str, Reading] = {
    spelling: partial(_binder, op) for op in RANGE_BINDERS for spelling in (op, op.lower())
}

NOTIONS: dict[str, tuple[str, Reading]] = {
    "E": ("X[, x ~ D]", partial(_mean, of_statement=False)),
    "Pr": ("event[, x ~ D]", partial(_mean, of_statement=True)),
    "Var": ("X", _moment(concepts.variance)),
    "Cov": ("X, Y", _moment(concepts.covariance)),
    "independent": (
        "...",
        partial(_of_family, probability.independent, probability.independent_family),
    ),
    "iid": ("...", partial(_of_family, probability.iid, probability.iid_family)),
    "same_law": ("X, Y", _of_values(probability.same_law)),
    "bernoulli": ("X, p", _of_values(probability.bernoulli)),
    "rademacher": ("X", _of_values(probability.rademacher)),
    "gaussian": ("X, mean, variance", _of_values(probability.gaussian)),
    "measurable": ("X, G", _of_values(probability.measurable)),
    "determines": ("X, G", _of_values(probability.determines)),
    "disintegrates": ("G", _of_values(probability.disintegrates)),
    "Ind": ("statement", lambda scope, given: scope.statement(given[0])),
    "surely": ("statement", lambda scope, given: concepts.surely(scope.statement(given[0]))),
    "converges": ("sum or mean", _operation("convergent")),
    "piecewise": ("...", _piecewise),
    **{
        name: ("f(x), x in S", partial(_binder, name.title()))
        for name in ("Sup", "sup", "Inf", "inf")
    },
    "card": ("S", _cardinality),
    "inner": ("u, v", _operation("inner")),
    "norm": ("u[, kind]", _norm),
    "coordinate": ("u, i", _of_values(concepts.coordinate)),
    **{op: ("A", _operation(op)) for op in ("transpose", "inverse", "trace", "det")},
    "tr": ("A", _operation("trace")),
    "matmul": ("...", _operation("mul")),
    "Identity": ("d", _identity),
    "Zero": ("rows, columns", _zero),
    "basis": ("i, d", _basis),
    "loewner": ("A, B", _of_values(partial(concepts.comparison, "loewner"))),
    "KL": ("p, q[, i in 1..n]", partial(_summed, concepts.relative_entropy_term, 2)),
    "TV": ("p, q[, i in 1..n]", partial(_summed, concepts.total_variation_term, 2)),
    "entropy": ("p[, i in 1..n]", partial(_summed, concepts.entropy_term, 1)),
    "convex": ("f", _of_function(convexity.convex)),
    "strongly_convex": ("f, mu", _of_function(convexity.strongly_convex)),
    "smooth": ("f, L", _of_function(convexity.smooth)),
    "lipschitz": ("f, L", _of_function(convexity.lipschitz)),
    "projection": ("P, K", _projection),
    "is_norm": ("N", _of_function(convexity.is_norm)),
    "minimiser": ("f, x[, K]", _minimiser),
}
"""How each is written, with optional arguments in square brackets, and how it is read."""

"""What stands after `in`, and the heads of binders, such as `i in 1..n with a(i) > 0`."""

from __future__ import annotations

import re
from typing import TypeVar

from pacproofs.kernel.propositions import TRUE, conjunction, conjuncts
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, INTEGER, REAL, SET, Sort
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ONE, Term, node, substitute, variable
from pacproofs.notation.concepts import CHANCE
from pacproofs.notation.declarations import SortDeclaration
from pacproofs.notation.plain.declaring import IN, NAMES, names_in, space_of
from pacproofs.notation.plain.extents import COMMA, TextSpan
from pacproofs.notation.plain.scope import Scope

WITH = re.compile(r"\b(?:with|such that)\b")
_HEAD = re.compile(rf"(?P<names>{NAMES})\s*(?:{IN}(?P<domain>.+)|(?P<bound>[<>≤≥≠!].+))?", re.S)
_DOTS = re.compile(r"(?<!\.)\.\.(?!\.)")
_Scope = TypeVar("_Scope", bound=Scope)


def ends(scope: Scope, span: TextSpan) -> tuple[Term, Term] | None:
    """Those of a range of integers: 1..n, {1, ..., n} or [n]."""
    if len(sides := span.split(_DOTS)) == 2:
        return scope.value(sides[0]), scope.value(sides[1])
    if span.is_bracketed and span.text[0] + span.text[-1] in ("[]", "{}"):
        items = span.inside().split(COMMA)
        if span.text[0] == "[" and len(items) == 1:
            return ends(scope, items[0]) or (ONE, scope.value(items[0]))
        if len(items) == 3 and items[1].text in ("...", "…"):
            return scope.value(items[0]), scope.value(items[2])
    return None


def membership(scope: Scope, member: Term, domain: TextSpan) -> Term:
    """That a value lies in a space, a range, an interval, a listed set or a declared one."""
    if space := _space(scope, domain):
        if space.widest != member.sort.widest:
            raise domain.error(f"a {member.sort} is not in {domain.text}: declare it first")
        return node("whole", member) if space == INTEGER else TRUE
    if integers := ends(scope, domain):
        return conjunction([node("whole", member), _between(member, *integers, "[]")])
    if not domain.is_bracketed:
        collection = collection_of(scope, domain)
        held = scope.members(collection) if collection.sort == SET else ELEMENT
        if held.widest != member.sort.widest:
            raise domain.error(
                f"a {member.sort} cannot be in {domain.text}: "
                f"declare `{domain.text} subset of R`, or of R^d, or `x element`"
            )
        return node("member", member, collection)
    items = [scope.value(item) for item in domain.part(1, len(domain.text) - 1).split(COMMA)]
    brackets = domain.text[0] + domain.text[-1]
    if brackets == "{}":
        options = [node("eq", member, item) for item in items]
        return node("or", *options) if len(options) > 1 else options[0]
    if len(items) != 2 or brackets not in ("()", "(]", "[)", "[]"):
        raise domain.error("expected an interval such as (0, 1]")
    return _between(member, items[0], items[1], brackets)


def collection_of(scope: Scope, span: TextSpan) -> Term:
    collection = CHANCE if span.text == CHANCE.name else scope.value(span)
    if collection.sort not in (SET, DISTRIBUTION):
        raise span.error(
            f"{span.text} is not declared a set or a distribution, as in `S set`; "
            "the integers are Z"
        )
    return collection


def _space(scope: Scope, span: TextSpan) -> Sort | None:
    declaration = scope.declared.names.get(span.text)
    return None if declaration and declaration.sort == SET else space_of(span.text)


def _between(member: Term, low: Term, high: Term, brackets: str) -> Term:
    above = [] if infinite(low) < 0 else [node("le" if brackets[0] == "[" else "lt", low, member)]
    below = [] if infinite(high) > 0 else [node("le" if brackets[1] == "]" else "lt", member, high)]
    return conjunction([*above, *below])


def bind(scope: _Scope, head: TextSpan) -> tuple[_Scope, list[Term], Term]:
    """The scope under a binder, its indices, and its guard."""
    first = head.split(WITH)[0]
    found = _HEAD.fullmatch(first.outline)
    if found is None:
        raise head.error("expected a variable with its range, as in `x in S` or `x with x^2 < 2`")
    names = names_in(found["names"])
    domain = first.group(found, "domain") if found["domain"] else None
    indices = [variable(name, _index_sort(scope, name, domain)) for name in names]
    ranges = [_range(scope, index, domain) for index in indices]
    inner = scope
    for index, guard in zip(indices, ranges, strict=True):
        inner = inner.binding(index.name, index, whole=is_whole(index, guard))
    if found["bound"]:
        stated = inner.statement(first.part(found["names"].rfind(",") + 1))
        ranges += [substitute(stated, {names[-1]: index}) for index in indices]
    if extra := WITH.search(head.outline):
        ranges.append(inner.statement(head.part(extra.end())))
    return inner, indices, conjunction(ranges)


def is_whole(index: Term, guard: Term) -> bool:
    return index.sort.is_scalar and node("whole", index) in conjuncts(guard)


def _index_sort(scope: Scope, name: str, domain: TextSpan | None) -> Sort:
    if domain is None:
        declaration = scope.declared.names.get(name, SortDeclaration())
        return declaration.sort if declaration.role == "variable" else REAL
    if space := _space(scope, domain):
        return space.widest
    if domain.is_bracketed or _DOTS.search(domain.outline):
        return REAL
    collection = collection_of(scope, domain)
    return scope.members(collection).widest if collection.sort == SET else ELEMENT


def _range(scope: Scope, index: Term, domain: TextSpan | None) -> Term:
    if domain is None:
        return scope.declared.range_of(index) if index.sort.is_scalar else TRUE
    outside = variable("@", index.sort)
    guard = membership(scope, outside, domain)
    if index.name in guard.free:
        raise domain.error(f"{index.name} stands in its own range: choose another index")
    return substitute(guard, {outside.name: index})

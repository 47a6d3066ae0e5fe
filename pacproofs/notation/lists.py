"""Hypotheses that are listed with commas, as in `0 < eps < 1, m >= 1` or `p, q in (0, 1)`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.notation.errors import NotationError, excerpt

_MARK = re.compile(
    r"\\,|[(\[{⟨]|[)\]}⟩]|(?:\b(?:for ?all|exists)\s|[∀∃])(?:\s*\w++\s*,)+"
    r"|,(?=\s*\w+\s*(?:->|→)\s*(?:oo|∞|0))|(?P<comma>(?<!\d),|,(?!\d))"
)
"""A comma parts nothing between the variables of a quantifier or a limit, or between two digits,
where it may be a decimal comma."""
_NAME = r"\s*\\?[^\W\d]\w*\s*"
_INTERVAL = re.compile(rf"{_NAME}(∈|\\?\bin\b)")
_SUBJECT = re.compile(rf"{_NAME}(?=[<>≤≥≠∈]|!=|\bin\b|\\(in|[lgn]eq?)\b)")


def read_list(text: str, read: Callable[[str], tuple[Relation, ...]]) -> tuple[Relation, ...]:
    """The relations of all the items. Names that stand alone share the relation that follows."""
    commas = list(commas_in(text))
    found: list[Relation] = []
    waiting: list[str] = []
    last: Relation | None = None
    for start, end in zip([-1, *commas], [*commas, len(text)], strict=True):
        item = text[start + 1 : end]
        if commas and re.fullmatch(_NAME, item):
            waiting.append(item)
            continue
        try:
            links = read(item)
        except NotationError as error:
            column = error.column and error.column + start + 1
            raise NotationError(error.message, column, error.cause, error.name) from None
        if waiting and (subject := _SUBJECT.match(item)):
            rest = item[subject.end() :]
            links = (*(link for name in waiting for link in read(f"{name} {rest}")), *links)
            waiting = []
        interval = _INTERVAL.match(item)
        if waiting or (last and not interval and _may_be_one_chain(last, links[0])):
            break
        found += links
        last = None if interval else links[-1]
    else:
        if not waiting:
            if commas:
                _check_reach(found)
            return tuple(found)
    message = f"the commas in `{excerpt(text)}` may part two relations, or list terms that share "
    message += "one: give each term its own relation, and join them with `and`"
    raise NotationError(message, start + 1, "ambiguous")


def commas_in(text: str) -> Iterator[int]:
    depth = 0
    for mark in _MARK.finditer(text):
        depth += (mark[0] in "([{⟨") - (mark[0] in ")]}⟩")
        if mark["comma"] and depth == 0:
            yield mark.start()


def _may_be_one_chain(before: Relation, after: Relation) -> bool:
    """As `0 < a, b < 1`, which is often written for 0 < a < 1 and 0 < b < 1."""
    if after.left.sort == PROPOSITION:
        return False
    if before.right is after.left or not (before.right.free and after.left.free):
        return False
    return {before.op[0], after.op[0]} != {"<", ">"}


def _check_reach(relations: list[Relation]) -> None:
    """In `forall i: a(i) > 0, b(i) > 0` the quantifier may be meant for both."""
    bound = {each.left.args[1].name for each in relations if each.left.op in ("ForAll", "Exists")}
    if both := bound.intersection(name for each in relations for name in each.free):
        message = f"the quantifier of {min(both)} may or may not reach past the comma: "
        raise NotationError(message + "join the parts with `and`, or rename one", None, "ambiguous")

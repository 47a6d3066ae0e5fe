"""Commas that list names, as in `x, y > 0`, or values, as in `i = 1, ..., n`."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.tex.layout import Chain, Item
from pacproofs.tex.symbols import letters, lone
from pacproofs.tex.tree import Group, Node
from pacproofs.tex.walker import Word

_COMMA = Word(",")
_RISING = ("<", r"\le")


def spread(items: list[Item], *, share_ends: bool = True) -> list[Item]:
    """The items of one formula, with a chain of its own for each listed name.

    With `share_ends`, `0 < x, y < 1` bounds both names on both sides, as it does in prose.
    """
    result: list[Item] = []
    index = 0
    while index < len(items):
        first, run = items[index], _run(items, index)
        index += max(1, 2 * len(run) - 1)
        chains = _spread(run, share_ends) if len(run) > 1 else run
        result += [item for chain in chains for item in (_COMMA, chain)][1:] or [first]
    return result


def _run(items: list[Item], start: int) -> list[Chain]:
    """The chains from here on that have only commas between them."""
    run: list[Chain] = []
    for index in range(start, len(items), 2):
        item = items[index]
        if not isinstance(item, Chain) or (run and items[index - 1] != _COMMA):
            break
        run.append(item)
    return run


def _spread(run: list[Chain], share_ends: bool) -> list[Chain]:
    result: list[Chain] = []
    waiting: list[Chain] = []
    for chain in [*run, Chain(sides=[[], []])]:
        if len(chain.sides) == 1:
            waiting.append(chain)
            continue
        previous = result[-1] if result else None
        names = [bare.sides[0] for bare in waiting]
        if previous and share_ends and _is_interval(previous, chain) and all(map(lone, names)):
            result[-1:] = [
                replace(
                    chain,
                    sides=[previous.sides[0], name, chain.sides[1]],
                    signs=previous.signs + chain.signs,
                )
                for name in (previous.sides[1], *names, chain.sides[0])
            ]
            waiting = []
            continue
        if (
            previous
            and names
            and _is_assignment(previous)
            and not (chain.signs and lone(names[-1]))
        ):
            result[-1], waiting = _enumeration(previous, names), []
        for bare in waiting:
            result.append(_with_name(chain, bare.sides[0]) or bare)
        result += [chain] if chain.signs else []
        waiting = []
    return result


def _is_interval(lower: Chain, upper: Chain) -> bool:
    if len(lower.signs) != 1 or len(upper.signs) != 1:
        return False
    rising = lower.signs[0].text in _RISING and upper.signs[0].text in _RISING
    names = lone(lower.sides[1]) and lone(upper.sides[0])
    distinct = letters(lower.sides[1]) != letters(upper.sides[0])
    return bool(rising and names and distinct and not letters(lower.sides[0]))


def _is_assignment(chain: Chain) -> bool:
    return [sign.text for sign in chain.signs] == ["="] and lone(chain.sides[0]) is not None


def _enumeration(chain: Chain, values: list[list[Node]]) -> Chain:
    sign = chain.signs[0]
    members = list(chain.sides[1])
    for value in values:
        members += [sign._replace(text=","), *value]
    listed = Group(sign._replace(text=r"\{"), members, sign._replace(text=r"\}"))
    return replace(chain, sides=[chain.sides[0], [listed]], signs=[sign._replace(text=r"\in")])


def _with_name(chain: Chain, name: list[Node]) -> Chain | None:
    if not (chain.signs and lone(name) and lone(chain.sides[0])) or chain.signs[0].text == "=":
        return None
    if any(letters(name) & letters(side) for side in chain.sides[1:]):
        return None
    return replace(chain, sides=[name, *chain.sides[1:]])

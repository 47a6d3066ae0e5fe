"""What words say of a name, as in "a positive integer n" and "let n be a positive integer"."""

from __future__ import annotations

import re

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import ZERO, variable
from pacproofs.tex.conditions import Condition
from pacproofs.tex.sides import name_of
from pacproofs.tex.symbols import Symbol

_SIGN = r"(?P<sign>positive|non ?negative)"
_NUMBER = r"integer|natural number|natural|real number|real|number|constant|parameter|scalar"
_OBJECT = r"function|vector|matrix|matrice|set|subset"
_LINKING = r"(?:of|not|and|or|given|such|in|on|for|with)\b"
_NOUN = rf"(?P<noun>{_NUMBER}|{_OBJECT})s?"
_BEFORE = re.compile(rf"(?<!non )(?<!not )\b(?:{_SIGN} (?:real )?)?{_NOUN}$")
_AFTER = re.compile(
    r"(?:be|is|are) (?:(?:an?|the|any|two|some|fixed|arbitrary|strictly|,) )*"
    rf"(?:{_SIGN} ?)?(?:real (?=const|param))?"
    rf"(?:(?:(?!{_LINKING})\w+ ){{0,3}}?(?={_OBJECT}))?(?:{_NOUN})?\b"
    r"(?= (?:[,.;:(]|and|such|with|then|that|of|in|on|from|satisfying)| ?$)"
)
_ARTICLES = ("a", "the", "any", "finite", "every")


def describe(symbol: Symbol, before: list[str], after: list[str], condition: Condition) -> bool:
    """Add to the condition what the words say. False if they were not understood."""
    # In "we set x", the word is a verb.
    is_verb = before[-1:] == ["set"] and "".join(before[-2:-1]) not in _ARTICLES
    matches = [
        not is_verb and _BEFORE.search(" ".join(before[-4:])),
        _AFTER.match(" ".join(after[:9])),
    ]
    found = [(match["sign"], match["noun"] or "") for match in matches if match and match.lastindex]
    is_fixed = any(noun in ("constant", "parameter") for _, noun in found) or (
        not {"fix", "fixed", "deterministic"}.isdisjoint(before[-3:] + after[1:3])
    )
    if is_fixed and not {"random", "variable", "variables"}.intersection(before + after):
        condition.constants.add(name_of(symbol))
    for sign, noun in found:
        if noun == "function":
            condition.functions.add(symbol.stem)
        elif noun.endswith("set"):
            condition.sets.add(symbol.stem)
        elif re.fullmatch(_OBJECT, noun):
            condition.vectors.add(symbol.text)
        elif name := name_of(symbol):
            _number(name, sign, noun, condition)
    return bool(found)


def _number(name: str, sign: str | None, noun: str, condition: Condition) -> None:
    is_natural = noun.startswith("natural")
    if is_natural or noun == "integer":
        condition.integers.add(name)
    elif noun.startswith("real"):
        condition.reals.add(name)
    if sign == "positive":
        condition.relations.append(Relation(variable(name), ">", ZERO))
    elif sign or is_natural:
        condition.relations.append(Relation(variable(name), ">=", ZERO))
        condition.perhaps += [] if sign else [Relation(variable(name), ">", ZERO)]
    if sign or is_natural or noun == "integer":
        condition.text = " ".join(filter(None, (sign, noun, condition.text)))

"""The functions that the reader of LaTeX makes up, shown as the notation that they stand for."""

from __future__ import annotations

import re

from pacproofs.kernel.terms import Term, call
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.names import TYPED_WORDS, is_reserved
from pacproofs.notation.printing.lettering import lettered
from pacproofs.notation.printing.notions import Notion, Part, joined
from pacproofs.notation.probability import UNKNOWN_LAW

_HIDDEN = re.compile(r"(?P<name>.+)_hiding(?P<count>[0-9]+)_\w+")
_NORM_SCRIPTS = {"dual": "*", "infty": "∞"}


def as_meant(part: Part) -> Part:
    if isinstance(part, Notion):
        return _notion(part)
    if isinstance(part, str):
        return part
    if part.op == "member" and _is_unwritten_range(part.args[1]):
        return Notion("in its range", part.args[:1])
    if _is_unwritten_range(part):
        return Notion("range of", (part.name.removeprefix("range_of_"),))
    if part.op == "variable" and part.name.startswith("ones_"):
        return part.name.removeprefix("ones_") + "_bold"
    return _function(part) if part.op == "call" and part.args else part


def _notion(notion: Notion) -> Part:
    key, parts = notion
    if key == "member" and _is_unwritten_range(parts[1]):
        return parts[0]
    law = parts[-1] if key in ("mean under", "probability under") else None
    if isinstance(law, Term) and law.name.startswith(UNKNOWN_LAW) and parts[1] is OUTCOME:
        script = law.name.removeprefix(UNKNOWN_LAW)
        form = "on condition" if lettered(script).startswith("‹|") else "with script"
        return Notion(key.replace("under", form), (parts[0], script))
    return notion


def _is_unwritten_range(part: Part) -> bool:
    return isinstance(part, Term) and part.name.startswith("range_of_")


def _function(term: Term) -> Part:
    name, first = term.name, term.args[0]
    kind, _, script = name.partition("_")
    if hidden := _HIDDEN.fullmatch(name):
        return as_meant(call(hidden["name"], *term.args[int(hidden["count"]) :], sort=term.sort))
    if kind == "norm" and first.sort.is_array:
        below = _NORM_SCRIPTS.get(script, script)
        return Notion("norm", (first,)) if script == "any" else Notion("named norm", (first, below))
    if first.sort.is_array and (kind == "power" or name == "matrix_power"):
        return Notion("raised", (first, script if kind == "power" else term.args[1]))
    if name == "tuple":
        return Notion("tuple", (joined("list", term.args),))
    if name == f"as_{term.sort.kind}":
        return first
    return name if _quotes_its_arguments(term) else _under_own_name(term)


def _quotes_its_arguments(term: Term) -> bool:
    """Whether it is a formula that was taken as an unknown, at its own letters."""
    text = lettered(term.name)
    letters = [each for each in term.args if each is not OUTCOME]
    are_own = all(_is_name(each) and lettered(each.name)[:1] in text for each in letters)
    return text.startswith("‹") and are_own and len({*letters}) == len(letters)


def _is_name(term: Term) -> bool:
    return term.name[:1].isalpha() and all(each is OUTCOME for each in term.args)


def _under_own_name(term: Term) -> Term:
    stem = term.name.removesuffix("_of")
    if stem != term.name and (is_reserved(stem) or stem in TYPED_WORDS):
        return call(f"{stem}_word", *term.args, sort=term.sort)
    return term

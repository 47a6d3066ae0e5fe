"""The functions that the reader of LaTeX makes up, shown as the notation that they stand for."""

from __future__ import annotations

import re
from collections.abc import Callable

from pacproofs.kernel.terms import Term, call, variable
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.names import TYPED_WORDS, is_reserved
from pacproofs.notation.printing.lettering import OPERATORS, lettered, written_call
from pacproofs.notation.printing.notions import Notion, Part, joined
from pacproofs.notation.probability import PAST, UNKNOWN_LAW

_NORM_SCRIPTS = {"dual": "*", "infty": "∞"}
_INDEX_FORMS = {"span": 2, "ranked": 1}
_UNWRITTEN_RANGE = "range_of_"


def as_meant(part: Part) -> Part:
    if isinstance(part, str):
        return part
    if isinstance(part, Notion):
        return _notion(part)
    if part.op == "member" and part.args[1].name.startswith(_UNWRITTEN_RANGE):
        return Notion("in its range", part.args[:1])
    for pattern, meaning in _MEANINGS.items() if part.name else ():
        if (found := pattern.fullmatch(part.name)) and (meant := meaning(part, *found.groups())):
            return meant
    return part.name if _quotes_its_arguments(part) else part


def _notion(notion: Notion) -> Part:
    key, parts = notion
    last = parts[-1] if parts else None
    if not isinstance(last, Term):
        return notion
    if key == "member" and last.name.startswith(_UNWRITTEN_RANGE):
        return parts[0]
    if key in ("mean under", "probability under"):
        return _under_a_law(key.removesuffix(" under"), parts[0], parts[1], last) or notion
    return notion


def _under_a_law(kind: str, body: Part, index: Part, law: Term) -> Part | None:
    if law.name.startswith("normalised") and (integrand := _without_density(body)):
        return Notion("integral", (integrand, law.args[0] if law.args else index))
    if index is not OUTCOME or not law.name.startswith(UNKNOWN_LAW):
        return None
    script = law.name.removeprefix(UNKNOWN_LAW)
    if OUTCOME not in law.args:  # the law given an event
        return Notion(f"{kind} given", (body, call(script, *law.args)))
    form = "on condition" if lettered(script).startswith("‹|") else "with script"
    return Notion(f"{kind} {form}", (body, script))


def _without_density(body: Part) -> Term | None:
    """An integral is read as a mean, with a density as the first factor."""
    if not isinstance(body, Term) or body.op != "mul" or len(body.args) != 2:
        return None
    weight, rest = body.args
    if weight.op == "exp" and weight.args[0].name == "log_density":
        return rest
    region = _without_density(weight)
    return None if region is None else region * rest


def _quotes_its_arguments(term: Term) -> bool:
    """Whether it is a formula that was taken as an unknown, at its own letters."""
    if term.op != "call" or not (text := lettered(term.name)).startswith("‹"):
        return False
    letters = [as_meant(each) for each in term.args if each is not OUTCOME]
    are_own = all(_initial(each) in text for each in letters)
    return are_own and len(set(letters)) == len(letters)


def _initial(part: Part) -> str:
    """The letter of a name. Nothing else has one that a formula could hold."""
    is_name = isinstance(part, Term) and all(each is OUTCOME for each in part.args)
    name = part.name if isinstance(part, Term) and is_name else ""
    return lettered(name)[0] if name[:1].isalpha() else "\0"


def _norm(term: Term, script: str) -> Part | None:
    if term.args and script == "any":
        return Notion("norm", term.args[:1])
    is_of_array = term.args and term.args[0].sort.is_array
    below = _NORM_SCRIPTS.get(script, script)
    return Notion("named norm", (term.args[0], below)) if is_of_array else None


def _power(term: Term, exponent: str | None) -> Part | None:
    is_of_array = term.args and term.args[0].sort.is_array
    return Notion("raised", (term.args[0], exponent or term.args[-1])) if is_of_array else None


def _drawn(term: Term, place: str | None) -> Part | None:
    """The value of what a mean draws, or one of its coordinates."""
    if len(term.args) != 1 or "_drawn" not in term.args[0].name:
        return None
    return Notion("coordinate", (term.args[0], place)) if place else term.args[0]


def _operated_on(term: Term, prefix: str, name: str) -> Part | None:
    """An operator stands before the function, also where that is an argument."""
    if written_call(name, len(term.args)).stem:
        return None
    return Notion("operator", (OPERATORS[prefix], call(name, *term.args, sort=term.sort)))


def _history(term: Term, name: str) -> Part | None:
    ends = [call(name, end) for end in term.args if end is not OUTCOME]
    return Notion("progression", tuple(ends)) if len(ends) == 2 else None


def _reserved(term: Term, stem: str) -> Part | None:
    is_renamed = is_reserved(stem) or stem in TYPED_WORDS
    return call(f"{stem}_word", *term.args, sort=term.sort) if is_renamed else None


def _with_hidden(term: Term, name: str, count: str) -> Part:
    return as_meant(call(name, *term.args[int(count) :], sort=term.sort))


def _tuple(term: Term) -> Part | None:
    return Notion("tuple", (joined("list", term.args),)) if term.args else None


def _index(term: Term, form: str) -> Part | None:
    """The 1:t of x_{1:t}, or the [i] of an order statistic."""
    is_index = all(each.sort.is_scalar for each in term.args)
    return Notion(form, term.args) if is_index and len(term.args) == _INDEX_FORMS[form] else None


_BY_NAME: dict[str, Callable[..., Part | None]] = {
    r"(.+)_hiding([0-9]+)_\w+": _with_hidden,
    r"norm_(\w+)": _norm,
    r"matrix_power|power_(\w+)": _power,
    r"value(?:_([0-9]+)_of_[0-9]+)?": _drawn,
    rf"({'|'.join(OPERATORS)})(\w+)": _operated_on,
    r"history_(\w+)": _history,
    r"(\w+)_of": _reserved,
    "tuple": _tuple,
    f"({'|'.join(_INDEX_FORMS)})": _index,
    "(top|bot)_value": lambda _, sign: "⊤" if sign == "top" else "⊥",
    "as_(?:set|distribution)": lambda term: term.args[0] if term.args else None,
    r"restyled_(\w+)": lambda term, name: call(name, *term.args, sort=term.sort),
    r"law_of_(\w+)": lambda _, name: call("law", variable(name)),
    rf"{PAST}[a-z]": lambda term: call("past", *term.args),
    r"jointly_(\w+)": lambda _, names: names,
    r"ones_([0-9]+)": lambda _, digit: f"{digit}_bold",
    rf"{_UNWRITTEN_RANGE}(\w+)": lambda _, index: Notion("range of", (index,)),
}
_MEANINGS = {re.compile(pattern): meaning for pattern, meaning in _BY_NAME.items()}

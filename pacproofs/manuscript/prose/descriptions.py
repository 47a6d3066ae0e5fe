"""Names with the words that describe them, as in "let a and b be positive integers"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pacproofs.kernel.binders import guard_at
from pacproofs.kernel.propositions import TRUE, conjunction, conjuncts, for_all
from pacproofs.kernel.sorts import ELEMENT, SET
from pacproofs.kernel.terms import Refused, Term, fresh, node, replace_everywhere, subterms
from pacproofs.manuscript.names import name_of
from pacproofs.manuscript.prose.clauses import Parse
from pacproofs.manuscript.prose.formulas import Formula
from pacproofs.manuscript.prose.phrases import Phrase
from pacproofs.manuscript.prose.properties import DISTRIBUTION, FINITE, NONEMPTY
from pacproofs.notation.concepts import OUTCOME, cardinality
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import (
    Declaration,
    Glossary,
    Link,
    Meaning,
    Mention,
    Name,
    read_formula,
    symbols,
)
from pacproofs.notation.latex.tokens import SourcePlace, tokenize_line

_NAMED = re.compile(r"(?P<before>p(?:,?p)*)?(?P<names>[ncq](?:[,&]+[ncq])*)")
_PREDICATE = re.compile(r"(?:,?F[cq&,]+)?(?:,?B|(?=[dp]))(?:(?![,&]+d?p+[ncq])[,&]*[dp])+")
_DOMAIN = re.compile(r"od?p*(?P<sets>n(?:&n(?![Bd]))?)(?P<more>,p+(?![pncq]))?")
_PLURAL = re.compile(r"(?<![su])s$|matrices")
_WEAKENING = re.compile(r"wise|pair|condition|given|linear|affine|almost|near|approx|asymptot")
_APPLIED = re.compile(r"[\w}'] ?(\\left)?\(")
_Read = Link | Mention | Declaration
_REAL_SPACES = ("number", "vector", "matrix")
_DOTS = re.compile(r"\\[lc]?dots[a-z]?|\.\.\.")


@dataclass(frozen=True)
class Description:
    at: int
    """The place of the formula among the phrases."""
    formula: Formula
    phrases: tuple[Phrase, ...]
    domain: Formula | None = None
    together: tuple[Formula, ...] = ()
    """All the formulas of which the words are said, if they may be taken jointly."""
    is_definite: bool = False
    """Whether it is called "the" something."""

    @property
    def is_particular(self) -> bool:
        """As "the constant" is one value. "The step size" only says what a variable is for."""
        has_role = any(phrase.quality and phrase.quality.is_role for phrase in self.phrases)
        return self.is_definite and not has_role

    @property
    def text(self) -> str:
        words = [_with_formulas(phrase) for phrase in self.phrases]
        return f"{self.formula.source}: {' '.join(words)}"

    @property
    def is_whole(self) -> bool:
        return all(phrase.quality.is_whole for phrase in self.phrases if phrase.quality)

    @property
    def is_met_by_models(self) -> bool:
        """A weight may be meant to be positive, unless the words or the formula give its range."""
        qualities = [phrase.quality for phrase in self.phrases if phrase.quality]
        has_range = not self.formula.mentions or any(
            each.meaning.kind or each.says or each.sign for each in qualities
        )
        return all(
            each.is_whole or each.is_met_by_models or (each.is_role and has_range)
            for each in qualities
        )

    @property
    def meaning(self) -> Meaning:
        """In "a real random vector", the last noun decides, and nothing makes it a constant."""
        meanings = [phrase.quality.meaning for phrase in self.phrases if phrase.quality]
        kinds = [each.kind for each in meanings if each.kind]
        chances = [each.random for each in meanings if each.random is not None]
        is_function = any(each.function for each in meanings) or None
        is_random = any(chances) if chances else None
        is_fixed = any(each.fixed for each in meanings) or None
        kind = kinds[-1] if kinds else ""
        return Meaning(kind, function=is_function, random=is_random, fixed=is_fixed)


def _with_formulas(phrase: Phrase) -> str:
    sources = iter(phrase.formulas)
    return " ".join(next(sources).source if w == "$" else w for w in phrase.text.split())


def descriptions_in(parse: Parse) -> list[Description]:
    found: list[Description] = []
    described = 0
    """Where the last predicate ends. A range in it, as in "a_i, i ∈ S, be", is no subject."""
    for named in _NAMED.finditer(parse.bones):
        places = [at for at in range(*named.span("names")) if parse.bones[at] in "ncq"]
        if named["before"]:
            words = _qualities(parse, *named.span("before"))
            owners = _owners(parse, places, words)
            together = _together(parse, owners)
            found += [
                Description(at, parse.phrases[at].formulas[0], words, None, together)
                for at in owners
            ]
        predicate = _PREDICATE.match(parse.bones, named.end())
        if predicate and named.start() >= described:
            found += _predicated(parse, places, *predicate.span())
            described = predicate.end()
    return found


def _predicated(parse: Parse, places: list[int], start: int, end: int) -> Iterator[Description]:
    """Two distributions may be on two sets, and more may be said of them after those."""
    words, domains = _qualities(parse, start, end), []
    if on := _DOMAIN.match(parse.bones, end):
        domains = [
            phrase.formulas[0]
            for phrase in parse.phrases[slice(*on.span("sets"))]
            if phrase.formulas
        ]
        words += _qualities(parse, *on.span("more")) if on["more"] else ()
    is_one_each = "&d" in parse.bones[start:end]  # as in "a positive and a negative number"
    owners = sorted(_owners(parse, places[::-1], words)) if words and not is_one_each else []
    is_definite = any(phrase.text == "the" for phrase in parse.phrases[start:end])
    for number, at in enumerate(owners):
        own = domains[number:] if len(domains) == len(owners) else domains
        formula, domain = parse.phrases[at].formulas[0], own[0] if own else None
        yield Description(at, formula, words, domain, _together(parse, owners), is_definite)


def _together(parse: Parse, owners: Sequence[int]) -> tuple[Formula, ...]:
    """None, if a word such as "pairwise" or "conditionally" may make independence mean less."""
    if any(_WEAKENING.search(phrase.text) for phrase in parse.phrases):
        return ()
    return tuple(parse.phrases[at].formulas[0] for at in sorted(owners))


def _qualities(parse: Parse, start: int, end: int) -> tuple[Phrase, ...]:
    return tuple(phrase for phrase in parse.phrases[start:end] if phrase.quality)


def _owners(parse: Parse, places: list[int], words: Sequence[Phrase]) -> list[int]:
    """The formulas that the words are about, from the nearest on.

    In "let x > 0 and n be an integer" that is only n, and in "let a and b be positive" it is both.
    """
    first, *others = places
    subjects = parse.phrases[first].formulas[0].subjects
    is_plural = any(_PLURAL.search(phrase.text) for phrase in words)
    if parse.bones[first] == "n":
        has_article = "d" in parse.bones[first + 1 : first + 3]
        bare = re.match("n*", "".join(parse.bones[at] for at in others))
        assert bare
        is_before = bool(others) and others[0] > first
        is_alone = not is_plural and (is_before or has_article)
        return [first] if is_alone else places[: bare.end() + 1]
    is_single = len(subjects) == 1 and not subjects[0].indices
    is_pair = others and others[0] < first and parse.bones[others[0]] == parse.bones[first]
    return places[:2] if is_plural and is_single and is_pair else [first]


class Trait(NamedTuple):
    says: Callable[..., Term]
    parameters: tuple[Term, ...]


class Member(NamedTuple):
    """A value of a described name. It stands for all those with `variables` in the range."""

    value: Term
    variables: tuple[Term, ...] = ()
    guard: Term = TRUE
    source: str = ""

    def in_general(self, said: Term) -> Term:
        variables = [each for each in self.variables if each.name in said.free]
        return for_all(variables, self.guard if variables else TRUE, said)


def propositions_of(description: Description, glossary: Glossary) -> Iterator[Term | None]:
    """What the words say of each name, and None for what they say that cannot be put as a term."""
    for phrase in description.phrases:
        if phrase.quality and phrase.quality.jointly:
            yield _said_jointly(phrase.quality.jointly, description.together, glossary)
    phrases = [phrase for phrase in description.phrases if _says_something(phrase)]
    members = _described_members(description, glossary) if phrases else []
    if phrases and not members:
        yield None
    read = partial(_read, glossary, description.formula.place)
    for member in members:
        for phrase in phrases:
            try:
                said = _said(phrase, member, description.domain, read)
                is_of_function = phrase.quality and phrase.quality.of_function
                parts = conjuncts(said) if is_of_function else [said]
                yield conjunction(map(member.in_general, parts))
            except (Refused, NotationError):
                yield None


def traits_of(description: Description) -> Iterator[Trait]:
    """What the words say of a function, for any way in which a step may spell it."""
    for phrase in description.phrases if description.meaning.kind != "set" else ():
        quality = phrase.quality
        parameters = tuple(each.mentions[0].term for each in phrase.formulas)
        if quality and quality.of_function and quality.says and all(parameters):
            yield Trait(quality.says, tuple(filter(None, parameters)))


def _described_members(description: Description, glossary: Glossary) -> list[Member]:
    """In "f(a) is positive" it is one value, and in "f(x) is a positive function" all."""
    formula, meaning = description.formula, description.meaning
    qualities = [phrase.quality for phrase in description.phrases if phrase.quality]
    is_of_whole = meaning.function or any(each.may_overstate for each in qualities)
    if _APPLIED.search(formula.source) and formula.mentions and not is_of_whole:
        return [Member(each.term) for each in formula.mentions if each.term]
    if any(each.of_function for each in qualities):
        is_set = meaning.kind == "set" or any(glossary.sort(n) == SET for n in formula.subjects)
        return [] if is_set else _members(formula, glossary, is_applied=True)
    members = _members(formula, glossary)
    is_function = meaning.function or any(map(glossary.is_applied, formula.subjects))
    if (is_function or meaning.random) and not all(each.is_pointwise for each in qualities):
        return []
    return members


def _said_jointly(
    ways: Sequence[Callable[..., Term]], formulas: Sequence[Formula], glossary: Glossary
) -> Term | None:
    """Of one family, or of single names. Of two families it may be meant of each as a whole."""
    few, family = ways
    groups = [_members(formula, glossary) for formula in formulas]
    members = [member for group in groups for member in group]
    with suppress(Refused):
        if len(members) == len(groups) == 1 and members[0].guard is not TRUE:
            return family(members[0].value, *members[0].variables, members[0].guard)
        are_single = not any(
            member.variables or member.value.free - OUTCOME.free for member in members
        )
        if len(members) > 1 and all(groups) and are_single:
            return few(*[member.value for member in members])
    return None


def _says_something(phrase: Phrase) -> bool:
    quality = phrase.quality
    return quality is not None and (bool(quality.says) or _is_by_formula(phrase))


def _is_by_formula(phrase: Phrase) -> bool:
    quality = phrase.quality
    return bool(quality and quality.sign) or quality is FINITE or quality is NONEMPTY


def spaces_in(description: Description, glossary: Glossary) -> Iterator[Meaning]:
    """What words such as "vectors in ℝⁿ" make of its names."""
    for phrase in description.phrases:
        if phrase.quality and phrase.quality.sign:
            items = read_formula(
                tokenize_line(_placed(phrase), description.formula.place), glossary
            )
            spaces = [each.meaning for each in items if isinstance(each, Declaration)]
            yield from (each for each in spaces if each.kind in ("vector", "matrix"))


def _placed(phrase: Phrase) -> str:
    assert phrase.quality
    return rf"\mathrm{{value}} {phrase.quality.sign} {phrase.formulas[0].source}"


def _read(glossary: Glossary, place: SourcePlace, text: str) -> _Read:
    items = read_formula(tokenize_line(text, place), glossary)
    if len(items) != 1 or not isinstance(items[0], _Read):
        raise NotationError(f"{text} was not read")
    return items[0]


def _term(item: _Read) -> Term:
    term = item.term if isinstance(item, Mention) else item.proposition
    if term is None:
        raise NotationError(f"{item.source} was not read")
    return term


def _said(phrase: Phrase, member: Member, domain: Formula | None, read: partial[_Read]) -> Term:
    quality = phrase.quality
    assert quality
    if quality.sign:
        placed = read(_placed(phrase))
        is_real = isinstance(placed, Declaration) and placed.meaning.kind in _REAL_SPACES
        if is_real and _term(placed) is TRUE:
            return TRUE
        if not isinstance(placed, Link) or placed.left is None:
            raise NotationError("it is no set")
        return replace_everywhere(_term(placed), {placed.left: member.value})
    if quality.says is None:
        return _size(member, read, is_finite=quality is FINITE)
    if quality is DISTRIBUTION:
        return _distribution(member, domain, read)
    return quality.says(member.value, *(_term(each.mentions[0]) for each in phrase.formulas))


def _distribution(member: Member, domain: Formula | None, read: partial[_Read]) -> Term:
    assert DISTRIBUTION.says
    if domain is None:
        raise NotationError("its domain is not given")
    if member.variables:
        return DISTRIBUTION.says(member.value, _term(domain.mentions[0]))
    chance = _term(read(rf"\Pr_{{z \sim {member.source}}}[z \in {domain.source}]"))
    if chance.op != "Mean":
        raise NotationError("it is no distribution")
    return for_all([chance.args[1]], guard_at(chance, chance.args[1]), chance.args[0])


def _size(member: Member, read: partial[_Read], *, is_finite: bool) -> Term:
    """The members of the set have the sort that they have in its cardinality."""
    written = _term(read(f"|{member.source}|")) if member.source else TRUE
    sums = [part for part in subterms(written) if part.op == "SumOver"]
    size = sums[0] if sums else cardinality(member.value, ELEMENT)
    return node("convergent", size) if is_finite else node("Exists", TRUE, *size.args[1:])


def _members(formula: Formula, glossary: Glossary, *, is_applied: bool = False) -> list[Member]:
    found: list[Member] = []
    for name in formula.subjects:
        try:
            found += (
                _of_sequence(name, formula, glossary)
                if name.indices and not is_applied
                else [_of(name, formula, glossary)]
            )
        except (Refused, NotationError):
            return []
    return found


def _of(name: Name, formula: Formula, glossary: Glossary) -> Member:
    sorts, values = glossary.argument_sorts(name), glossary.sort(name)
    if not sorts and values.is_array and glossary.is_applied(name):
        sorts = (values,)  # as a projection is, it is taken for a map of one space to itself
    points = [fresh(f"x{place}_", frozenset(), sort.widest) for place, sort in enumerate(sorts)]
    points = [*(fresh(f"i{k}_", frozenset()) for k in range(name.indices)), *points]
    is_alone = formula.mentions and len(formula.subjects) == 1
    source = formula.source if is_alone else "" if points else symbols.written(name)
    return Member(glossary.term(name, *points), tuple(points), TRUE, source)


def _of_sequence(name: Name, formula: Formula, glossary: Glossary) -> list[Member]:
    """Those that are listed. Dots stand for all between two of them, or for all that follow."""
    written = re.split(r"\\in\b|[<>=]|\\[lg]eq?\b|\\sim\b", formula.items[0].source.strip("("))[0]
    listed: list[Term] = []
    gaps: list[int] = []
    for text in re.split(r",(?![^{]*\})", re.sub(r"\)(_.*)?\s*$", "", written)):
        if _DOTS.fullmatch(text.strip()):
            gaps.append(len(listed))
        elif name_of(term := _term(_read(glossary, formula.place, text))) in formula.stems:
            listed.append(term)
    if not gaps:
        return [Member(term) for term in listed]
    if not listed or name.indices != 1 or gaps[0] == 0 or listed[0].op != "call":
        return []
    index = fresh("i", frozenset().union(*(term.free for term in listed)) - {OUTCOME.name})
    bounds = [node("whole", index), node("le", listed[0].args[0], index)]
    bounds += [node("le", index, listed[-1].args[0])] if len(listed) > gaps[0] else []
    return [Member(glossary.term(name, index), (index,), conjunction(bounds))]

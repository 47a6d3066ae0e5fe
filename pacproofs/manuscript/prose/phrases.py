"""Cut a sentence into the phrases of the lexicon."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pacproofs.manuscript.prose.formulas import Formula, Piece
from pacproofs.manuscript.prose.lexicon import FOLLOWERS, PHRASES, WordKind
from pacproofs.manuscript.prose.properties import PROPERTIES, Property
from pacproofs.manuscript.source.walker import Word

_ENTRIES: list[tuple[WordKind, str, Property | None]] = [
    *((WordKind.PROPERTY, pattern, each) for pattern, each in PROPERTIES.items()),
    *((kind, pattern, None) for kind, pattern in PHRASES.items()),
]
_PHRASE = re.compile("|".join(f"(?:{pattern})(?= |$)()" for _, pattern, _ in _ENTRIES))
"""The group that tells the entries apart comes last, so one that fails costs a comparison."""
_AFTERTHOUGHT = re.compile(r"[rcq],?(a)a*[IFA]")
"""In "x² ≥ x, strictly if x > 1", the condition is not for the claim as it is written."""
_GLOSS = re.compile(r"(?<=q)B?[d?][d?p]*(?=[,;&]|$)")
"""In "let c = 2n be the cost", the last words only name what has just been defined."""
_NOUN = Property(is_whole=False)
"""Yet "the probability" may also say that it is at most 1."""
_TITLE = re.compile(r"(?<=[Ll])d[?p]{1,3}B?(?=q)")
"""So do the first words of "define the hinge loss ℓ(z) = ..."."""
_NAMELESS = re.compile(r"(?:^|[LlSIWTH&,])d?(p+)B")
"""In "suppose the losses are bounded", nothing says which letter that is about."""
_WHOLE_SPACE = re.compile(r"\\mathbb\{R\}(\^\{?\w\}?)?")
_PLAIN_NORM = re.compile(r"(\\left)?\\(\||lVert) ?\\cdot ?(\\right)?\\(\||rVert)(_\{?2|_.*op\W|$)")
_PREPOSITIONS = frozenset(("of", "in", "at", "by", "to", "from", "as", "than", "under", "except"))


@dataclass(frozen=True)
class Phrase:
    kind: WordKind
    text: str = ""
    formulas: tuple[Formula, ...] = ()
    """The formula that it is, or the expressions in it."""
    quality: Property | None = None


def phrases_of(pieces: Sequence[Piece]) -> list[Phrase]:
    found = [phrase for phrase in _scanned(pieces) if phrase.kind is not WordKind.FILLER]
    for aside in _AFTERTHOUGHT.finditer(skeleton(found)):
        found[aside.start(1)] = replace(found[aside.start(1)], kind=WordKind.UNKNOWN)
    found = [phrase for phrase in found if phrase.kind is not WordKind.ADVERB]
    for gloss in reversed(list(_GLOSS.finditer(skeleton(found)))):
        words = found[gloss.start() : gloss.end()]
        if WordKind.UNKNOWN in gloss[0] and _is_a_name(words):
            role = Phrase(WordKind.PROPERTY, " ".join(each.text for each in words), quality=_NOUN)
            found[gloss.start() : gloss.end()] = [Phrase(WordKind.BE), role]
    for title in reversed(list(_TITLE.finditer(skeleton(found)))):
        words = found[title.start() : title.end()]
        has_role = any(each.quality and each.quality.is_role for each in words[-2:])
        if has_role and not any(each.formulas or each.text in _PREPOSITIONS for each in words):
            found[title.start() : title.end()] = [each for each in words if _gives_a_sort(each)]
    for subject in _NAMELESS.finditer(skeleton(found)):
        found[subject.start(1)] = Phrase(WordKind.UNKNOWN, found[subject.start(1)].text)
    return _without_whole_spaces(found)


def _is_a_name(words: Sequence[Phrase]) -> bool:
    """As "be the number of rounds" is. Other prepositions may say when the definition holds."""
    says_when = any(each.text in _PREPOSITIONS - {"of"} for each in words)
    return words[0].kind is not WordKind.UNKNOWN and not says_when


def _gives_a_sort(phrase: Phrase) -> bool:
    return phrase.quality is not None and not phrase.quality.is_role


def _without_whole_spaces(phrases: list[Phrase]) -> list[Phrase]:
    """That a function is convex "on ℝⁿ" confines nothing."""
    for domain in reversed(list(re.finditer("(?<=p)ot", skeleton(phrases)))):
        quality, space = phrases[domain.start() - 1].quality, phrases[domain.end() - 1].formulas
        is_of_function = quality and (quality.meaning.function or quality.of_function)
        if is_of_function and space and _WHOLE_SPACE.fullmatch(space[0].source):
            del phrases[domain.start() : domain.end()]
    return phrases


def skeleton(phrases: Sequence[Phrase]) -> str:
    return "".join(phrase.kind for phrase in phrases)


def is_grammatical(bones: str) -> bool:
    return all(after in FOLLOWERS.get(before, "") for before, after in pairwise(f"^{bones}$"))


def _scanned(pieces: Sequence[Piece]) -> Iterator[Phrase]:
    spelled = [_spelling(piece) for piece in pieces]
    text, index, position = " ".join(spelled), 0, 0
    previous = WordKind.COMMA
    while index < len(pieces):
        match = _PHRASE.match(text, position)
        words = match[0] if match else spelled[index]
        count = words.count(" ") + 1
        formulas = tuple(p for p in pieces[index : index + count] if isinstance(p, Formula))
        if match and match.lastindex:
            kind, _, quality = _ENTRIES[match.lastindex - 1]
        else:
            kind, quality = _kind_of(formulas[0]) if formulas else WordKind.UNKNOWN, None
        if words.startswith("denote") and previous is WordKind.NAMES:
            kind = WordKind.BE
        yield Phrase(kind, words, formulas, quality)
        index, position, previous = index + count, position + len(words) + 1, kind


def _spelling(piece: Piece) -> str:
    if isinstance(piece, Word):
        return piece.text
    if isinstance(piece, Formula):
        return "@" if not piece.mentions else "‖" if _PLAIN_NORM.match(piece.source) else "$"
    return "#"


def _kind_of(formula: Formula) -> WordKind:
    if formula.mentions:
        return WordKind.NAMES if formula.subjects else WordKind.EXPRESSION
    if formula.is_equation:
        return WordKind.EQUATION
    return WordKind.RANGE if formula.is_range else WordKind.RELATION

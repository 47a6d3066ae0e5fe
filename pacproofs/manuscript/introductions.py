"""A name that is introduced again is another variable, with a meaning and facts of its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pacproofs.kernel.terms import PI, TWO, E, Term, number
from pacproofs.manuscript.context.facts import TextFact
from pacproofs.manuscript.context.meanings import MeaningEntry, Meanings
from pacproofs.manuscript.hypotheses import Hypotheses, defines
from pacproofs.manuscript.names import names_of, spelled
from pacproofs.manuscript.passage import Passage
from pacproofs.manuscript.prose.clauses import Clause, Parse
from pacproofs.manuscript.prose.descriptions import descriptions_in, spaces_in
from pacproofs.manuscript.prose.formulas import Formula, is_constant
from pacproofs.manuscript.prose.lexicon import WordKind
from pacproofs.manuscript.source.outline import Atom, Part, Sentence
from pacproofs.manuscript.source.walker import Math, Word
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.latex import FormulaGuess, Meaning, Name
from pacproofs.notation.latex.tokens import source

_RANDOM = Meaning(random=True)
CONSTANTS = {"pi": PI, "e": E}
"""Letters that are numbers unless the text makes them variables."""

_INTRODUCING = (WordKind.LET, WordKind.CHOOSE)
_BASES = {"2": TWO, "two": TWO, "binary": TWO, "10": number(10), "ten": number(10)}
_BASES |= {"e": E, "natural": E}
_LOGARITHMS = re.compile(r"\b(?:logs?|logarithms?)\b")
_BASE = re.compile(r"\bbase (?:of (?:\w+ ){1,3}is )?(2|two|10|ten|e)\b|\b(natural|binary) log")


def introduce(
    clause: Clause, facts: Sequence[TextFact], said: Hypotheses, passage: Passage
) -> None:
    """Put the lasting facts of a clause into the context."""
    timeline = passage.timeline
    passage.drop_carried(frozenset().union(*(fact.subjects for fact in facts)))
    if (clause.host or clause).mood is WordKind.SUPPOSE:
        fresh = {n for fact in facts for n in fact.subjects if not timeline.is_known(n)}
        passage.suppose([_arbitrary(fact, fresh) for fact in facts])
        return
    defined = {name for fact in facts if fact.is_definition for name in fact.subjects}
    named = _named(clause, said) if clause.mood in _INTRODUCING and not clause.host else []
    whole = {name for name, is_new in named if is_new} - defined
    known = {name for name in whole | defined if timeline.is_known(name)}
    renewed = {n for n in defined if timeline.is_defined(n) and _is_defined_whole(n, facts)}
    is_narrowing = passage.part is Part.PROOF
    new = (whole - known if is_narrowing else whole) | renewed
    if passage.is_statement and not passage.has_claim:
        own = {name for fact in passage.said for name in fact.names | fact.subjects}
        new = (new | {n for n in defined if _is_defined_whole(n, facts)}) - own
    mentioned = {name for name, _ in named} | defined
    timeline.introduce(new)
    timeline.restate(n for n in mentioned - new if _may_be_another(n, facts, passage))
    arbitrary = new - defined if clause.mood is WordKind.LET else set()
    passage.add(_arbitrary(fact, arbitrary) for fact in facts)


def _arbitrary(fact: TextFact, names: set[str]) -> TextFact:
    return replace(fact, general=fact.subjects & names) if fact.proposition else fact


def _named(clause: Clause, said: Hypotheses) -> list[tuple[str, bool]]:
    """Each name after "let", with whether it is surely a new one. "The" may point back."""
    parse, found = said.parse, []
    for at in range(clause.start, clause.end):
        if parse.bones[at] in "UVw?o":
            break
        if parse.bones[at] in "ncq":
            formula = parse.phrases[at].formulas[0]
            is_definite = "the" in [phrase.text for phrase in parse.phrases[at + 1 : at + 3]]
            is_new = clause.mood is WordKind.LET and not is_definite and not _is_applied(formula)
            families = {spelled(name.stem) for name in formula.subjects if name.indices}
            found += [(name, is_new and name not in families) for name in formula.stems]
    return found


def _is_applied(formula: Formula) -> bool:
    """Whether it is about some values of a function, and not about the function."""
    return any(link.parameters for link in formula.links)


def _is_defined_whole(name: str, facts: Sequence[TextFact]) -> bool:
    """One clause of a definition, such as w_1 = 0, leaves the others in force."""
    lefts = [fact.defined for fact in facts if fact.defined and name in fact.subjects]
    return bool(lefts) and all(arg.op == "variable" for arg in lefts[0].args)


def _may_be_another(name: str, facts: Sequence[TextFact], passage: Passage) -> bool:
    """A statement goes on describing the names that it has brought in, until its first claim."""
    is_own = passage.is_statement and not passage.has_claim
    is_own = is_own and any(name in fact.names | fact.subjects for fact in passage.said)
    is_contested = any(name in f.subjects and f.is_range and f.proposition for f in passage.said)
    has_range = any(name in fact.subjects and fact.is_range for fact in facts)
    return not is_own or (is_contested and has_range)


def declare_meanings(parse: Parse, meanings: Meanings) -> bool:
    """Tell the glossary what the sentence says that its names are. Whether that changes any."""
    entries = list(_entries(parse, meanings))
    drawn = [
        name
        for name in _set_to_random(parse)
        if _is_called_fixed(name, entries) or not meanings.glossary.is_random(name)
    ]
    entries += [MeaningEntry(name, _RANDOM) for name in drawn]
    renewed = {
        name.stem
        for clause in parse.clauses
        if clause.mood in (WordKind.LET, WordKind.FOR_ALL)
        for phrase in parse.phrases[clause.start : clause.end]
        if phrase.kind in "nc"
        for name in phrase.formulas[0].subjects
        if any(entry.name == name and entry.meaning.kind for entry in entries)
    }
    is_changed = bool(renewed) and meanings.forget(
        lambda entry: entry.name.stem in renewed and not entry.is_comment and entry not in entries
    )
    return meanings.declare(entries) or is_changed


def _set_to_random(parse: Parse) -> Iterator[Name]:
    """What is set to a random value is random, though the words call it a number."""
    uses = [use for clause in parse.clauses for use in clause.uses if defines(use, clause)]
    for link in (each for use in uses for each in use.formula.links):
        is_drawn = link.right is not None and OUTCOME.name in link.right.free
        if link.subject and link.sign in ("=", ":=") and is_drawn:
            yield link.subject


def _is_called_fixed(name: Name, entries: Sequence[MeaningEntry]) -> bool:
    return any(each.name == name and each.meaning.random is False for each in entries)


def _entries(parse: Parse, meanings: Meanings) -> Iterator[MeaningEntry]:
    for clause in parse.clauses:
        yield from (MeaningEntry(name, Meaning("number")) for name in _ranged_constants(clause))
        if not clause.claims:
            yield from _entries_of_formulas(parse, clause, meanings)
    for description in descriptions_in(parse) if WordKind.LOGICAL not in parse.bones else ():
        meaning, guess = description.meaning, None
        if not parse.is_understood:
            meaning = meaning._replace(kind="") if meaning.kind == "number" else meaning
            guess = FormulaGuess(f"these words are meant as usual: {description.text}")
        if meaning != Meaning():
            yield from (MeaningEntry(name, meaning, guess) for name in description.formula.subjects)
        for space in spaces_in(description, meanings.glossary):
            yield from (MeaningEntry(name, space, guess) for name in description.formula.subjects)
        moments = [p for p in description.phrases if p.quality and p.quality.meaning == _RANDOM]
        values = [name for p in moments for formula in p.formulas for name in formula.subjects]
        yield from (MeaningEntry(name, Meaning(random=False)) for name in values)


def _entries_of_formulas(
    parse: Parse, clause: Clause, meanings: Meanings
) -> Iterator[MeaningEntry]:
    phrases = parse.phrases[clause.start : clause.end]
    is_fixed = bool(phrases) and phrases[0].text.endswith("fix")
    qualified = [use.formula for use in clause.uses if use.is_qualified]
    for formula in (phrase.formulas[0] for phrase in phrases if phrase.kind in "ncq"):
        for each in formula.declarations if formula not in qualified else ():
            yield MeaningEntry(each.name, _without_integers(each.meaning, each.name))
        if clause.mood in (WordKind.LET, WordKind.FOR, WordKind.FOR_ALL) and parse.is_understood:
            yield from parameters_of(formula, meanings)
        for name in formula.subjects:
            if _is_constant(name, formula) and not meanings.glossary.is_applied(name):
                yield MeaningEntry(name, Meaning("number"))
            runs = (
                clause.mood is WordKind.FOR_ALL and formula.is_plain_range and name.stem.isalpha()
            )
            if is_fixed or (runs and name.stem.islower()):
                yield MeaningEntry(name, Meaning(random=False))


def parameters_of(
    formula: Formula, meanings: Meanings, *, is_comment: bool = False
) -> list[MeaningEntry]:
    """A small letter that is given a range, and also stands outside means, is not random."""
    glossary = meanings.glossary
    names = [name for name in formula.subjects if formula.is_plain_range and name.stem[0].islower()]
    guessed = [n for n in names if (found := glossary.randomness(n, True)).guess and not found.yes]
    return [MeaningEntry(name, Meaning(random=False), None, is_comment) for name in guessed]


def _ranged_constants(clause: Clause) -> Iterator[Name]:
    """A letter that is defined, or is supposed to lie in a set or a range, is not π or e."""
    for link in (each for use in clause.uses for each in use.formula.links):
        both = link.left, link.right
        sides: tuple[Term | None, ...]
        if link.sign in ("=", ":="):
            sides = (link.left,) if link.right is None or names_of(link.right) else ()
        elif clause.claims:
            sides = ()
        elif link.sign == "in":
            sides = (link.left,)
        else:
            is_range = link.sign in ("<", "<=", ">", ">=") and all(map(is_constant, both))
            sides = both if is_range else ()
        yield from (Name(letter) for letter, value in CONSTANTS.items() if value in sides)


def _is_constant(name: Name, formula: Formula) -> bool:
    is_bare = not name.indices and not formula.declarations and "^" not in formula.source
    return name.stem in CONSTANTS and is_bare


def _without_integers(meaning: Meaning, name: Name) -> Meaning:
    """That a variable is an integer is a hypothesis, which may hold for one claim only."""
    is_variable = not name.indices and not meaning.function
    return meaning._replace(kind="number") if meaning.kind == "integer" and is_variable else meaning


def note_conventions(sentence: Sentence, meanings: Meanings) -> None:
    """What the text says of its logarithms and of its norm."""
    if not re.search("base|natural|binary|norm", words := sentence.words):
        return
    text = " ".join(map(_spelled, sentence.atoms))
    declared = meanings.declared
    if base := named_base(sentence):
        if declared.log_base is None or declared.is_base_guessed:
            meanings.restore(replace(declared, log_base=base, is_base_guessed=base is not E))
    elif re.search(r"cdot ?(\\right)?\\(\||rVert)(?!_)", text):
        is_general = re.search(
            r"\b(a|any|arbitrary|some|general|sup\w*|max\w*|uniform) norm", words
        )
        if is_general or "euclidean norm" in words:
            meanings.restore(replace(declared, norm="general" if is_general else "euclidean"))


def named_base(sentence: Sentence) -> Term | None:
    if not re.search("base|natural|binary", sentence.words):
        return None
    text = " ".join(map(_spelled, sentence.atoms))
    base = _BASE.search(text) if _LOGARITHMS.search(text) else None
    return _BASES[base[1] or base[2]] if base else None


def note_notation(parse: Parse, meanings: Meanings) -> None:
    """As in "we write ⌊x⌋ for ..." and "⌊x⌋ denotes ...", where there is no name to define."""
    for first, second in pairwise(parse.phrases):
        is_introduced = first.kind in _INTRODUCING and second.kind is WordKind.EXPRESSION
        is_denoting = first.kind is WordKind.EXPRESSION and second.text.startswith("denote")
        shown = second.formulas if is_introduced else first.formulas if is_denoting else ()
        for formula in shown:
            meanings.glossary.explain(formula.math.tokens)


def _spelled(atom: Atom) -> str:
    if isinstance(atom, Math):
        return source(atom.tokens)
    return atom.text if isinstance(atom, Word) else ""

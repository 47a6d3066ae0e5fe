"""The English words that tell a condition or a definition from a claim."""

from __future__ import annotations

import re
from enum import Enum, auto


class Role(Enum):
    CLAIM = auto()
    CONDITION = auto()
    """It holds for its own sentence: if, for, whenever."""
    SUPPOSITION = auto()
    """It holds until another takes its place: suppose, assume, a case."""
    INTRODUCTION = auto()
    """It gives its names a new meaning: let, fix, define."""
    MENTION = auto()
    """It may hold, or not: one of two cases, or an equation that may define its left side."""
    ENTANGLED = auto()
    """A claim that is not made outright: it is denied, or part of an `or` or an equivalence."""


def _words(text: str) -> set[str]:
    return set(text.split())


def _cues(role: Role, words: str) -> dict[str, Role]:
    return dict.fromkeys(words.split(), role)


FIRM = {
    **_cues(Role.CONDITION, "if when whenever provided unless until iff"),
    **_cues(Role.SUPPOSITION, "suppose supposing assume assumed assuming wlog generality"),
    **_cues(Role.INTRODUCTION, "let fix define defining denote"),
}
"""Words that decide the role of every formula up to the end of their clause."""
WEAK = {
    **_cues(Role.CONDITION, "for with where given under on at satisfying"),
    **_cues(Role.CONDITION, "condition conditions conditioned event regime range constraint"),
    **_cues(Role.CONDITION, "need needs require requires requiring exists exist subject"),
    **_cues(Role.SUPPOSITION, "case cases consider considering"),
    **_cues(Role.INTRODUCTION, "set setting choose choosing chosen choice take taking pick"),
    **_cues(Role.INTRODUCTION, "picking put putting letting fixing select writing substituting"),
    **_cues(Role.INTRODUCTION, "plugging convention notation defined denotes denoted"),
    **_cues(Role.INTRODUCTION, "chooses picks plug initialize initializes initializing"),
    **_cues(Role.CONDITION, "assumption assumptions constraining constraints criterion"),
    **_cues(Role.MENTION, "namely form!"),
}
"""Words that decide it only for the next formula, or for one that bounds a single name."""
BEFORE_DISPLAYS = _words(
    "for where satisfying subject need needs require requires "
    "condition conditions event constraint assumption form!"
)
REASONS = {"since", "because", "as", "recall", "recalling", "using", "by", "from"}
CONSEQUENCES = {"then", "thus", "hence", "therefore", "so", "consequently", "implies!", "whence"}
CLAIMING = REASONS | CONSEQUENCES | _words(
    """have has get gets obtain obtains implies imply gives give yields yield follows note noting
    notice observe observing show shows showing prove proves conclude see holds hold find know use
    used inequality identity bound fact clearly moreover furthermore finally indeed similarly also
    check verify deduce becomes means claim apply applying but leads
    otherwise particular satisfy satisfies"""
)  # fmt: skip
CONTINUATIONS = CONSEQUENCES | {"this", "it", "that", "rearranging", "particular"}
FILLERS = _words("all any every each some a an the that fixed which both only example instance")
STARTERS = {*FIRM, *CLAIMING, "for", "we", "now", "the", "this"}
QUALIFICATION = re.compile(
    r"(this|it|these|both|the \w+)( \w+)? (holds?|(is|are) (valid|true)) "
    r"(only )?(for|if|when|whenever|provided|as long|on)\b"
)
SUPPOSING = re.compile(
    r"\b(assum\w+|suppose|if|let|such that|satisfying|provided|conditions?|where)\b"
    r"(?!.*\b(then|we have|claim)\b)(?!.*\$ [,:])(?!.*\$$)"
)
NOUNS = _words("constant parameter integer number real scalar radius size accuracy value")
MEASURES = _words(
    "order level length depth width degree rank dimension diameter eigenvalue phase round time"
)
"""In "a tree of depth d < n", the formula names a thing."""
UNIVERSAL = re.compile(r"\bfor (all|any|every|each)( \w+){0,2}$")
OTHERWISE = {"otherwise", "else"}
CASE_WORDS = {"if", "when", "whenever", "otherwise", "unless", "or"}
EXAMPLE = re.compile(r"\b(say|e(?= (namely|$))|typically|usually|think of|such like)\b")
SPECIAL_CASE = re.compile(
    rf"{EXAMPLE.pattern}|\b(equality|tight|sharp|attained|achieved|even (if|when|for)"
    r"|in particular|especially|including)\b"
)
"""In "A, with equality if x = 1", the condition does not limit A."""
RUN_ON = re.compile(
    r"((, )?(and|or|to|up to|through)|,) "
    r"(\d+|more|less|above|below|beyond|(larg|small|great|high|low)er|onwards?)( |$)"
)
"""The words after a range that make it wider than its formula says."""
WIDENING = re.compile(
    r"\b(instead|in general|more generally|regardless|in any case"
    r"|(without|dropping) \w+ (assumption|condition|hypothes[ie]|restriction)s?)\b"
)
"""Words by which a claim leaves earlier conditions behind."""
PART = re.compile(r"(?:^|[,;:] |and )(?:\( )?([a-h]|[ivx]+|\d) \)")
"""The "(ii)" of a list that is run into the text."""
JOINERS = {"and", ",", "while", "whereas", "but", ";"}
HEDGE = re.compile(
    r"\b((sufficiently|suitably|appropriately) \w+|\w+ enough|for (large|small|some)|mod|modulo"
    r"|with (high |overwhelming )?probability|almost surely|whp|there (exists?|is|are)|exists"
    r"|asymptotically|eventually|roughly|approximately|up to|heuristic\w*|ignoring|suffices?"
    r"|equivalent(ly)?|iff|unless|solv\w+|otherwise|needs?|wants?|wish|would|whether"
    r"|(constant|parameter)s? \w* ?(to be|that depends?|depending))\b"
)
"""Words by which a claim depends on more than its stated conditions."""
DENIAL = re.compile(
    r"\b(contradict\w*|absurd|impossible|false|fails?|wrong|incorrect\w*|cannot|violate[sd]?|never"
    r"|not (hold|true|have|the case|always|necessarily|imply|follow|satisf\w+|valid)|convention)\b"
)
PHRASES = {
    **{("such", "that"): "when", ("long", "as"): "when", ("soon", "as"): "when"},
    **{("s", "t"): "when", ("probability", "that"): "when", ("given", "by"): "defined"},
    **{("event", "that"): "when", ("case", "that"): "suppose", ("let", "us"): "we"},
    **{("let", "s"): "we", ("as", "follows"): "below", ("defined", "as"): "defined"},
    **{("defined", "by"): "defined", ("denote", "by"): "denote", ("such", "as"): "like"},
    **{("with", "probability"): "likely", ("for", "example"): "say", ("for", "instance"): "say"},
    **{("this", "case"): "then", ("that", "case"): "then", ("which", "case"): "then"},
    **{("arrive", "at"): "get", ("up", "with"): "get", ("left", "with"): "get"},
    **{("i", "e"): "namely", ("e", "g"): "namely", ("that", "is"): "namely"},
    **{("mean", "that"): "namely", ("normalized", "so"): "when", ("to", "mean"): "namely"},
    **{("to", "achieve"): "need"},
    **{("only", "if"): "iff", ("by", "assumption"): "since", ("well", "defined"): "fine"},
}
"""Pairs of words that act as one other word."""

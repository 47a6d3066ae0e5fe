"""The phrases that the grammar knows. Any other word makes its sentence only partly understood.

A pattern is matched against the words of a sentence in lower case, with single spaces between
them. In that text `$` is an expression, `@` is any other formula and `#` is a reference.
"""

from __future__ import annotations

from enum import StrEnum


class WordKind(StrEnum):
    """Each has one character, so that a sentence has a skeleton which patterns can match."""

    LET = "L"
    CHOOSE = "l"
    """It introduces only definitions and ranges."""
    SUPPOSE = "S"
    IF = "I"
    FOR_ALL = "A"
    FOR = "F"
    EXISTS = "E"
    WHERE = "W"
    THEN = "T"
    """It opens the main clause."""
    HENCE = "H"
    """It opens a claim, which need not be the main clause."""
    GOAL = "G"
    WITH = "w"
    SUCH_THAT = "U"
    SATISFIES = "V"
    BE = "B"
    ON = "o"
    ARTICLE = "d"
    PROPERTY = "p"
    REASON = "y"
    AND = "&"
    COMMA = ","
    SEMICOLON = ";"
    NAMES = "n"
    EXPRESSION = "t"
    RANGE = "c"
    EQUATION = "q"
    RELATION = "r"
    LOGICAL = "!"
    """It denies a formula, or makes it one of several alternatives."""
    CHANCE = "%"
    WE = "e"
    UNKNOWN = "?"
    ADVERB = "a"
    FILLER = " "


_ADVERB = r"(?:(?:now|also|then|first|next|further|thus|therefore|still|finally|always) )?"
_THAT = r"(?: that)?"
_CONTRARY = r"(?:(?:for|towards?|by way of|by) (?:a |the sake of )?contradiction|to the contrary)"
_HELD = r"(?:we have|it holds)"
_NUMBERED = r"(?:lemma|theorem|corollary|proposition|eq|eqn|equation|inequality|definition)s?"
_NAMED = r"(?:the )?(?:[^\W\d]+ ){1,3}?(?:inequality|lemma|theorem|rule|formula|bound|identity)"
_SOURCE = rf"(?:(?:{_NUMBERED} )?(?:#|\( # \))|{_NUMBERED} \d+|{_NAMED}|definition|assumption)"

PHRASES = {
    WordKind.GOAL: (
        r"(?:to|we(?: \w+){0,2}|will|must|let us|let s) "
        r"(?:show|prove|establish|verify|check|claim|need|want)"
        r"|suffices|remains|goal|equivalent(?:ly)?|in order (?:to|for)|requires?|whether"
    ),
    WordKind.CHANCE: r"with (?:\w+ )?probability|w p|w h p|whp|on (?:the|this|that) event",
    WordKind.LOGICAL: (
        r"not|no|never|cannot|nor|neither|either|or|unless|iff|if and only if|only if|one of"
        r"|otherwise|false|fails?|contradict\w*|absurd|impossible"
    ),
    WordKind.SUPPOSE: (
        rf"(?:we )?{_ADVERB}(?:suppose|assume)(?: also| now| further)?(?: , {_CONTRARY} ,"
        rf"| {_CONTRARY})?{_THAT}(?: {_HELD}{_THAT})?|case (?:\( )?\w+(?: \))?(?: [:.])?(?= [@$(])"
    ),
    WordKind.THEN: (
        rf"then|we {_ADVERB}(?:have|get|obtain|find|see|conclude|arrive at|deduce|know"
        rf"|(?:can|may) (?:re)?write){_THAT}|it (?:holds|follows){_THAT}"
        r"|one (?:has|gets|obtains)|to (?:re)?write"
        rf"|(?:gives|yields|shows)(?: us)?{_THAT}"
    ),
    WordKind.IF: (
        rf"(?:if|when|whenever|as long as|as soon as|assuming|supposing){_THAT}"
        rf"|provided(?: that|(?= @))|in (?:the )?case(?: that| where| when|(?= @))"
    ),
    WordKind.FOR_ALL: (
        r"(?:for|at) (?:all|any|every|each)|any|every|all(?= [$@])|(?<=and )all"
        r"|given(?= [$@]| an? )"
    ),
    WordKind.EXISTS: r"there (?:exists?|is|are)|for some",
    WordKind.CHOOSE: (
        rf"(?:we )?{_ADVERB}(?:define|set|put|write|denote(?: by)?|choose|take|pick|consider)"
        r"|(?:by )?(?:setting|taking|choosing|letting|putting|picking|writing|substituting"
        r"|defining|denoting|fixing)|(?:(?:is|are|be) )?(?:defined (?:as|by)|given by)"
    ),
    WordKind.HENCE: (
        rf"(?:hence|thus|therefore|so|consequently|whence|since|because|but|moreover|furthermore"
        rf"|(?:we )?(?:note|notice|observe|recall|noting)|(?:which |this )?impl(?:ies|y)|⇒){_THAT}"
        r"|as(?= @)|on the other hand|in particular|(?:where )?we (?:often |have )?used?"
        r"|i e|that is"
    ),
    WordKind.REASON: (
        rf"(?:(?:by|using|from|applying) )?{_SOURCE}(?: and {_SOURCE})?(?: gives| yields)?"
    ),
    WordKind.SEMICOLON: r";|\( (?:[a-h]|[ivx]+|\d) \)",
    WordKind.ADVERB: "now|also|first|next|finally|clearly|indeed|similarly|strictly",
    WordKind.FILLER: (
        r"(?:which|this|it) (?:holds|is valid|is true)|holds?|that|both|almost surely|a s"
        r"|everywhere|the following|as desired|as claimed|[.()]"
    ),
    WordKind.LET: rf"(?:we )?{_ADVERB}(?:let|fix)(?! us| s\b)",
    WordKind.FOR: "for",
    WordKind.WHERE: "where|here",
    WordKind.SUCH_THAT: "such that|s t|satisfying",
    WordKind.SATISFIES: "satisf(?:y|ies)|obeys?",
    WordKind.WITH: "with",
    WordKind.BE: "be|is|are|denotes?|has|have",
    WordKind.ON: "on|over",
    WordKind.ARTICLE: "an|a|the",
    WordKind.AND: "and",
    WordKind.COMMA: "[,:]",
    WordKind.WE: "we|one",
    WordKind.EXPRESSION: r"\d+|\\[lc]?dots",
}
"""Where two match at one place, the earlier wins."""

_OPENERS = "LlSIAFEWTHyw"
_SUBJECTS = "dpncq"
_AFTER_A_FORMULA = "$,;&y" + _OPENERS
FOLLOWERS = {
    "^": "$;rcqy" + _OPENERS,
    **dict.fromkeys("LlSIAFEWw", _SUBJECTS + "rAF,"),
    **dict.fromkeys("THy;", _AFTER_A_FORMULA + "rcq"),
    **dict.fromkeys("UV", "rcq,AF"),
    **dict.fromkeys(",&", _AFTER_A_FORMULA + _SUBJECTS + "rBUV"),
    "B": "dpU",
    "o": "dpn",
    "d": "pn",
    "p": _AFTER_A_FORMULA + "pncqoUV",
    **dict.fromkeys("ncq", _AFTER_A_FORMULA + "BdpUVrcq"),
    "r": _AFTER_A_FORMULA + "rcq",
}
"""The grammar: which kinds of phrase may come after each. `^` and `$` are the ends."""

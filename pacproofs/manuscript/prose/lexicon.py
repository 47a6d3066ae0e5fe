"""The phrases that the grammar knows. Any other word makes its sentence only partly understood.

A pattern is matched against the words of a sentence in lower case, with single spaces between
them. In that text `$` is an expression, `‖` is the sign of a norm, `@` is any other formula and
`#` is a reference.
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
_GOAL = (
    r"(?:to|we(?: \w+){0,2}|will|must|let us|let s) "
    r"(?:show|prove|establish|verify|check|claim|need|want)"
    r"|suffices|is (?:enough|sufficient)|remains|goal|(?:or (?:, )?)?equivalent(?:ly)?"
    r"|in order (?:to|for)|requires?|whether|would|wish|hope"
)
_LOGICAL = (
    r"not|no|never|cannot|nor|neither|either|or|unless|iff|if and only if|only if|one of"
    r"|otherwise|false|fails?|contradict\w*|absurd|impossible"
)
_IN_A_NAME = rf"(?!(?:{_GOAL}|{_LOGICAL}|suppos\w+|assum\w+|if|when|to|is)\b)[^\W\d]+"
"""A word of "the union bound". In "it suffices to bound", the words name no result."""
_RESULT = "inequality|lemma|theorem|rule|formula|bound|identity"
_NAMED = rf"(?:the )?(?:{_IN_A_NAME} ){{1,3}}?(?:{_RESULT})"
_TRAIT = "linearity|convexity|concavity|smoothness|independence|monotonicity|cyclic property"
_SOURCE = (
    rf"(?:(?:{_NUMBERED} )?(?:#|\( # \))|{_NUMBERED} \d+|{_NAMED}|cauchy schwarz|jensen"
    rf"|(?:the )?(?:(?:definition|choice) of \$|definitions?|assumption)"
    r"|(?<=by )hypothesis|(?:a )?direct computation"
    rf"|(?:the )?(?:strong )?(?:{_TRAIT})(?: of (?:\$|(?:the )?(?:expectation|trace|sum)s?))?)"
)
_TAKEN = "(?:the )?(?:logs|logarithms?|expectations?|square roots?|norms|traces?)"
_REWRITING = (
    "(?:expand|rearrang|simplify|collect|group|cancell?|complet|exchang|interchang|swapp|shift"
    "|reindex|splitt|integrat|summ|add|subtract|combin|chain|plugg|unroll|squar|factor|divid"
    f"|multiply|telescop)ing|taking {_TAKEN}|(?:two |repeated )?applications? of"
    "|we (?:may |can )?(?:expand|split|decompose|compute|rearrange)|the sum telescopes"
)
_REWRITTEN = (
    r"(?:over|by) \$|#|the|of|in|on|out|up|off|and|these|this|them|two|above|both sides|terms?"
    "|squares?|order|summation|sums?|products?|index|tail|error|definitions?|bounds"
    "|inequalit(?:y|ies)|recursion|geometric series"
)
"""A reason that is made of these words changes no name, and supposes nothing."""
_ANY = "(?<!be )(?<!fix )(?<!pick )(?<!take )(?<!choose )(?<!consider )any"
_CASE = (
    r"(?<!in )(?<!is the )(?<!be the )case (?:\( )?"
    r"(?:\d\w*|[a-h]|[ivx]+|one|two|three|when|where|that|of)(?: \))?"
)
_NORM = "(?:a|any|an arbitrary|the euclidean|the spectral|the operator) norm"

PHRASES = {
    WordKind.GOAL: _GOAL,
    WordKind.UNKNOWN: r"(?:together|along|combin\w+(?: this| it| these)?) with(?= @)",
    WordKind.CHANCE: r"with (?:\w+ )?probability|w p|w h p|whp|on (?:the|this|that) event",
    WordKind.LOGICAL: _LOGICAL,
    WordKind.SUPPOSE: (
        rf"(?:we )?{_ADVERB}(?:suppose|assume)(?: also| now| further)?(?: , {_CONTRARY} ,"
        rf"| {_CONTRARY})?{_THAT}(?: {_HELD}{_THAT})?|{_CASE}(?: [:.])?(?= [@$(])"
        r"|^(?:base )?case(?= @)"
    ),
    WordKind.THEN: (
        rf"then|we {_ADVERB}(?:have|get|obtain|find|see|conclude|arrive at|deduce|know"
        rf"|(?:can|may) (?:re)?write){_THAT}|it (?:holds|follows){_THAT}"
        r"|one (?:has|gets|obtains)|to (?:re)?write"
        rf"|(?:gives?|yields?|shows?)(?: us)?{_THAT}"
    ),
    WordKind.IF: (
        rf"(?:if|when|whenever|as long as|as soon as|assuming|supposing){_THAT}"
        rf"|provided(?: that|(?= @))|in (?:the )?case(?: that| where| when|(?= @))"
    ),
    WordKind.FOR_ALL: (
        rf"(?:for|at) (?:all|any|every|each)|{_ANY}|every|all(?= [$@])|(?<=and )all"
        r"|given(?= [$@]| an? )|in (?:any|every|each)(?= (?:round|step|iteration) [$@])"
    ),
    WordKind.EXISTS: r"there (?:exists?|is|are)|for some",
    WordKind.CHOOSE: (
        rf"(?:we )?{_ADVERB}(?:denote (?:the|their|its) \w+ by(?= @)|denote(?: by)?"
        r"|define|set|put|write(?! ‖)|(?:choose|take|pick|consider)(?! any))"
        rf"|(?:by )?(?:setting|taking(?! {_TAKEN}| into)|choosing|letting|putting|picking|writing"
        r"|substituting|defining|denoting|fixing)|(?:(?:is|are|be) )?(?:defined (?:as|by)|given by)"
    ),
    WordKind.HENCE: (
        rf"(?:hence|thus|therefore|so|consequently|whence|since|because|but|moreover|furthermore"
        rf"|(?:we )?(?:note|notice|observe|recall|noting)|(?:which |this )?impl(?:ies|y)|⇒){_THAT}"
        r"|as(?= @)|on the other hand|in particular|(?:where )?we (?:often |have )?used?"
        r"|i e|that is(?= [,:@$]| to say| we| for| if)"
    ),
    WordKind.REASON: (
        rf"(?:by )?(?:{_REWRITING})(?: (?:{_REWRITTEN}))*"
        rf"|(?:let|write) ‖ (?:be|denote|for) {_NORM}(?: on \$)?|with this choice"
        rf"|(?:(?:by|using|from|applying) )?{_SOURCE}(?: and {_SOURCE})?(?: gives| yields)?"
    ),
    WordKind.SEMICOLON: r";|\( (?:[a-h]|[ivx]+|\d) \)",
    WordKind.ADVERB: (
        "now|also|first|next|finally|clearly|indeed|similarly|strictly|together|again"
        "|(?<=# )twice|(?<=assumption )twice|(?<=inequality )twice"
    ),
    WordKind.FILLER: (
        r"(?:which|this|it) (?:holds|is valid|is true)|(?<=function )(?:that|which) is"
        r"|holds?(?: true)?|that|both|almost surely|a s"
        r"|everywhere|the following|as (?:desired|claimed|required)|[.()]"
        r"|(?:which|this) (?:completes|concludes|finishes|proves) the (?:proof|claim|induction)"
        r"|in the same limit|on it|each(?= with)|each of(?= the)|(?<=sets \$ and \$ ), respectively"
    ),
    WordKind.LET: rf"(?:we )?{_ADVERB}(?:(?:let|fix)(?! us| s\b)|choose|take|pick|consider)",
    WordKind.FOR: "for",
    WordKind.WHERE: "where|here",
    WordKind.SUCH_THAT: "such that|s t|satisfying",
    WordKind.SATISFIES: "satisf(?:y|ies)|obeys?",
    WordKind.WITH: "with",
    WordKind.BE: "be|is|are|denotes?|has|have",
    WordKind.ON: "on|over",
    WordKind.ARTICLE: "any|an|a|the",
    WordKind.AND: "and",
    WordKind.COMMA: "[,:]",
    WordKind.WE: "we|one",
    WordKind.EXPRESSION: r"\d+|\\[lc]?dots",
}
"""Where two match at one place, the earlier wins."""

_PROOF_TALK = """
    algebra algebraic argue argument as at begin below bound bounds by calculation calculus can
    claim clear combine complete completes computation compute concludes derivative difference
    direct directly done each easy elementary end estimate expand finish follow follows from hand
    idea immediate immediately in induction inequality into is it its left lemma lower main of
    parts proceed proof proves rearrange remaining result right routine s second separately short
    side sides simple simplify split standard start statement step steps straightforward sum term
    terms theorem these third this three to trivial turn two upper us use uses way will
"""
PROOF_TALK = frozenset(_PROOF_TALK.split())
"""Words that only say how a proof goes. A sentence of them leaves its theorem's hypotheses sure."""

_OPENERS = "LlSIAFEWTHyw"
_SUBJECTS = "dpncq"
_AFTER_A_FORMULA = "$,;&y" + _OPENERS
FOLLOWERS = {
    "^": "$,;rcqydn" + _OPENERS,
    **dict.fromkeys("LlSIAFEWw", _SUBJECTS + "rAF,"),
    **dict.fromkeys("THy;", _AFTER_A_FORMULA + "rcqdn"),
    **dict.fromkeys("UV", "rcq,AF"),
    **dict.fromkeys(",&", _AFTER_A_FORMULA + _SUBJECTS + "rBUV"),
    "B": "dpU",
    "o": "dpn",
    "d": "pnc",
    "p": _AFTER_A_FORMULA + "pncqoUV",
    **dict.fromkeys("ncq", _AFTER_A_FORMULA + "BdpUVrcq"),
    "r": _AFTER_A_FORMULA + "rcq",
}
"""The grammar: which kinds of phrase may come after each. `^` and `$` are the ends."""

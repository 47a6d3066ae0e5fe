"""What words such as "nonnegative", "convex" or "with mean μ" say of a name."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pacproofs.kernel.propositions import conjunction, for_all
from pacproofs.kernel.sorts import vector
from pacproofs.kernel.terms import ONE, ZERO, IllSorted, Term, array_constant, fresh, node
from pacproofs.manuscript.prose.functions import STAND_IN, OneArgument
from pacproofs.notation import concepts, convexity, probability
from pacproofs.notation.latex import Meaning


class Property(NamedTuple):
    meaning: Meaning = Meaning()
    says: Callable[..., Term] | None = None
    """From a value of the name, such as f(x), and the expressions in the phrase."""
    is_whole: bool = True
    """Whether the meaning and the proposition are all that it says."""
    may_overstate: bool = False
    """Whether the author may mean less than the proposition, as on a domain only."""
    is_pointwise: bool = True
    """Whether, said of a function or a random variable, it is said of each of its values."""
    jointly: tuple[Callable[..., Term], Callable[..., Term]] | None = None
    """For what is said of names together: how it is said of a few, and of an indexed family."""
    is_met_by_models: bool = False
    """Whether the rest of what it says is true in any finite model of the proposition."""
    is_role: bool = False
    """Whether it is a noun such as "loss", which says what a name is for and not what it is."""
    of_function: bool = False
    """Whether it is said of a function as a whole."""
    sign: str = ""
    """If it says that the value stands in this relation to the expression in the phrase."""


def _compared(op: str, bound: Term = ZERO) -> Property:
    return Property(says=lambda value: node(op, value, bound))


def _multiple_of_two(offset: int) -> Property:
    def says(n: Term) -> Term:
        return node("whole", (n + offset) / 2 if offset else n / 2)

    return Property(_NUMBER, says, is_pointwise=False)


def _moments(*orders: int) -> Property:
    def says(value: Term) -> Term:
        powers = [value if order == 1 else value**order for order in orders]
        return conjunction(node("convergent", concepts.expectation(each)) for each in powers)

    return Property(Meaning(random=True), says)


def _of_function(hypothesis: Callable[..., Term], *, may_be_other: bool = False) -> Property:
    def says(value: Term, *parameters: Term) -> Term:
        function = OneArgument.of(value)
        return function.put_into(hypothesis(STAND_IN, function.space, *parameters))

    meaning = Meaning() if may_be_other else Meaning(function=True)
    return Property(
        meaning, says, is_whole=False, may_overstate=True, is_met_by_models=True, of_function=True
    )


def _definite(op: str) -> Property:
    def says(matrix: Term) -> Term:
        semidefinite = concepts.semidefinite_order(array_constant("zero", matrix.sort), matrix)
        x = fresh("x", matrix.free, vector(matrix.sort.columns))
        form = concepts.product(node("transpose", x), matrix, x)
        nonzero = node("ne", x, array_constant("zero", x.sort))
        strict = [for_all([x], nonzero, node("gt", form, ZERO))] if op == "gt" else []
        return conjunction([node("eq", node("transpose", matrix), matrix), semidefinite, *strict])

    return Property(Meaning("matrix"), says, is_whole=False, is_met_by_models=True)


def _mass_function(value: Term, domain: Term) -> Term:
    if value.op != "call" or not value.args or value.args[-1].op != "variable":
        raise IllSorted("it is no function of one point")
    point = value.args[-1]
    inside = node("member", point, domain)
    total = node("eq", node("SumOver", value, point, inside), ONE)
    return conjunction([for_all([point], inside, node("ge", value, ZERO)), total])


def _minimiser(point: Term, function: Term, among: Term | None = None) -> Term:
    return convexity.minimiser(function.name, point, among)


def _mean(value: Term, mean: Term = ZERO) -> Term:
    return node("eq", concepts.expectation(value), mean)


def _variance(value: Term, variance: Term) -> Term:
    return node("eq", concepts.variance(value), variance)


def _chance(op: str) -> Property:
    return Property(Meaning("event"), lambda event, p: node(op, concepts.expectation(event), p))


def _measurable(value: Term, given: Term) -> Term:
    if not probability.is_sigma_algebra(given):
        raise IllSorted("it is no sigma-algebra")
    return probability.measurable(value, given)


def _standard_normal(value: Term) -> Term:
    return probability.gaussian(value, ZERO, ONE)


_CONDITION = Meaning("distribution", random=True)
_VARIABLES = "(?:random )?variables?"
_NUMBER, _RANDOM = Meaning("number"), Meaning(random=True)
_HAVING = "(?:(?:with|has|have|having|of) )?"
_NON = "non ?"

_ROLES = (
    "(?:point|parameter|weight|action|arm|state|expert|round|step size|learning rate|iterate"
    "|estimator|classifier|predictor|reward|cost|score|coefficient|threshold|tolerance|pair"
    "|observation|horizon|domain|objective|baseline)s?|loss(?:es)?|hypothes[ei]s|accuracy|radius"
    "|(?<=every )(?:step|iteration)|(?<=each )(?:step|iteration)"
)
NONEMPTY = Property(Meaning("set"))
FINITE = Property(is_whole=False, is_met_by_models=True)
"""They are said in terms of the formula `|set|`."""

DISTRIBUTION = Property(
    says=_mass_function, is_whole=False, may_overstate=True, is_met_by_models=True
)
"""It is about the set after "on". A name that is never applied is that of a measure on the set."""

_PROJECTION = _of_function(convexity.projection)._replace(meaning=Meaning("vector", function=True))

PROPERTIES = {
    r"positive (?:semi ?definite)|psd": _definite("ge"),
    r"(?:vectors?|points?|elements?|numbers?|lies?) in \$|(?:point|element)s? of \$": (
        Property(sign=r"\in")
    ),
    r"subsets? of (?:an? set |the set )?\$": Property(Meaning("set"), sign=r"\subseteq"),
    "positive definite": _definite("gt"),
    "positive": _compared("gt"),
    "negative": _compared("lt"),
    f"{_NON}negative": _compared("ge"),
    f"{_NON}positive": _compared("le"),
    f"{_NON}zero": _compared("ne")._replace(is_pointwise=False),
    "even(?! if| when| though| for)": _multiple_of_two(0),
    "odd": _multiple_of_two(1),
    "integer(?:s| valued)?": Property(_NUMBER, lambda n: node("whole", n)),
    "natural numbers?": Property(
        _NUMBER, lambda n: conjunction([node("whole", n), node("ge", n, ZERO)]), is_whole=False
    ),
    "real(?:s| valued)?|scalars?": Property(_NUMBER),
    "numbers?": Property(Meaning("number", random=False)),
    "constants?|fixed": Property(Meaning(random=False, fixed=True)),
    "deterministic": Property(Meaning(random=False)),
    "arbitrary|given(?! by| an? | [$@])|sequences?": Property(),
    "(?:mutually |jointly )?independent(?! of| from| copies| given)": Property(
        jointly=(probability.independent, probability.independent_family)
    ),
    "i i d|iid": Property(_RANDOM, jointly=(probability.iid, probability.iid_family)),
    "identically distributed": Property(
        _RANDOM, jointly=(probability.same_laws, probability.identically_distributed)
    ),
    f"rademacher {_VARIABLES}": Property(_RANDOM, probability.rademacher),
    f"standard (?:normal|gaussian) {_VARIABLES}": Property(_RANDOM, _standard_normal),
    r"(?:sub )?\$ (?:algebra|field)s?": Property(_CONDITION),
    "filtration": Property(_CONDITION, is_whole=False),
    r"\$ measurable": Property(says=_measurable),
    "random(?: variables?)?": Property(_RANDOM),
    rf"{_HAVING}(?:mean zero|zero mean)|centred|centered": Property(_RANDOM, _mean),
    rf"{_HAVING}(?:mean|expectation) \$": Property(_RANDOM, _mean),
    rf"{_HAVING}(?:finite )?variance \$": Property(_RANDOM, _variance),
    rf"{_HAVING}finite (?:variances?|second moments?)|square integrable": _moments(1, 2),
    rf"{_HAVING}finite (?:means?|expectations?)|integrable": _moments(1),
    r"(?:(?:with|takes?|taking) )?values in \$": Property(sign=r"\in"),
    r"has probability at least \$": _chance("ge"),
    r"has probability at most \$": _chance("le"),
    "events?": Property(Meaning("event")),
    "finite": FINITE,
    f"{_NON}empty": NONEMPTY,
    r"class(?:es)?|sets|set(?! @)": Property(Meaning("set")),
    r"subsets?": Property(Meaning("set"), is_whole=False),
    "vectors?": Property(Meaning("vector")),
    r"(?:square |\$ )?(?:matrix|matrices)": Property(Meaning("matrix")),
    r"(?:linear )?operators?": Property(Meaning("matrix"), is_whole=False),
    f"invertible|{_NON}singular": Property(is_whole=False),
    "symmetric": Property(
        says=lambda a: node("eq", node("transpose", a), a), is_whole=False, is_met_by_models=True
    ),
    r"probability mass functions?|(?:probability )?distributions?": DISTRIBUTION,
    "metrics?(?: spaces?)?": Property(says=convexity.is_metric, is_whole=False, may_overstate=True),
    "functions?|maps?": Property(Meaning(function=True)),
    "concave": _of_function(convexity.concave),
    "(?:monotone |monotonically )?(?:non ?decreasing|increasing)(?! in)": _of_function(
        partial(convexity.monotone, op="le"), may_be_other=True
    ),
    "(?:monotone |monotonically )?(?:non ?increasing|decreasing)(?! in)": _of_function(
        partial(convexity.monotone, op="ge"), may_be_other=True
    ),
    r"\$ strongly convex": _of_function(convexity.strongly_convex),
    "convex": _of_function(convexity.convex, may_be_other=True),
    r"\$ smooth": _of_function(convexity.smooth),
    r"\$ lipschitz(?: continuous)?": _of_function(convexity.lipschitz),
    r"(?:euclidean |orthogonal )?projection (?:on|onto) \$": _PROJECTION,
    r"(?:global )?minimi[sz]er of \$(?: (?:over|on|in) \$)?": Property(
        says=_minimiser, is_whole=False, may_overstate=True
    ),
    "bounded|measurable|(?:twice )?(?:continuously )?differentiable|closed|compact|continuous": (
        Property(is_whole=False, is_met_by_models=True)
    ),
    "independent": Property(is_whole=False),
    f"(?:(?<=set )of |(?<=class )of )?(?:{_ROLES})": Property(is_whole=False, is_role=True),
}
"""By the pattern of its phrase, as in the lexicon. Where two match, the earlier wins."""

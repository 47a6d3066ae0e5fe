import pytest

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.models import MASS, Model, Table
from pacproofs.kernel.sorts import matrix, vector
from pacproofs.kernel.terms import HALF, ONE, ZERO, call, node, number, variable
from pacproofs.notation.concepts import CHANCE, OUTCOME, expectation
from pacproofs.report.models import described
from pacproofs.report.sides import compared

p, q, i, n, c = map(variable, "pqinc")
X, Y = call("X", OUTCOME), call("Y", OUTCOME)


def at_most_zero(term, *premises):
    return Claim((Relation(term, "<=", ZERO),), premises=premises)


def random_model(mass=HALF, **values):
    tables = [(name, Table(("p",), (formula,))) for name, formula in values.items()]
    tables += [(CHANCE.name, Table((), (ZERO,))), (MASS, Table(("p", "q"), (mass,)))]
    return Model((("element", 2),), tuple(tables))


@pytest.mark.parametrize(
    ("term", "model", "sentence"),
    [
        (X, random_model(X=4 * p), "X is 0 or 4, each with probability 1/2"),
        (X, random_model(X=ONE), "X is always 1"),
        (X, random_model((1 + 2 * p) / 4, X=p), "X is 0 or 1, with probabilities 1/4 and 3/4"),
        (X, random_model(X=p, Y=p), "X is 0 or 1, each with probability 1/2"),
        (
            X * Y,
            random_model(X=p, Y=1 - p),
            "(X, Y) is (0, 1) or (1, 0), each with probability 1/2",
        ),
    ],
)
def test_random_variables_have_their_joint_law(term, model, sentence):
    assert described(at_most_zero(expectation(term)), {}, model) == [sentence]


def test_arrays_are_written_out():
    u, square = variable("u", vector("d")), variable("A", matrix("d", "d"))
    tables = (("u", Table((), (ONE, ZERO))), ("A", Table((), tuple(map(number, range(4))))))
    claim = at_most_zero(node("norm", square * u))
    assert described(claim, {}, Model((("d", 2),), tables)) == [
        "A = [[0, 1], [2, 3]]",
        "u = (1, 0)",
    ]


def test_a_sequence_has_the_terms_that_are_used_and_no_other_variable_is_shown():
    later = node("piecewise", node("le", p, number(2)), ZERO, ONE)
    steps = node("piecewise", node("le", p, ONE), number(2), later)
    model = Model((), (("a", Table(("p",), (steps,))),))
    whole = at_most_zero(node("Sum", call("a", i), i, ONE, n), node("gt", c, ZERO))
    point = {"n": number(3), "c": ONE}
    assert described(whole, point, model) == ["n = 3", "a = 2, 0, 1"]
    assert described(at_most_zero(call("a", n)), point, model) == ["n = 3", "a(3) = 1"]
    assert compared(whole.links[0], point, model) == "left 3 > right 0"


def test_a_formula_is_shown_as_one():
    model = Model((), (("f", Table(("p",), (p**2,))),))
    assert described(at_most_zero(call("f", ONE)), {}, model) == ["f(x) = x²"]


def test_a_function_that_is_a_value_goes_by_its_name_or_else_by_its_number():
    h = variable("h")
    model = Model((), (("apply", Table(("p", "q"), (node("piecewise", p, q, ONE),))),))
    claim = at_most_zero(call("apply", h, ONE) + call("apply", h + 1, ONE))
    sentences = described(claim, {"h": number(2)}, model)
    assert sentences[0] == "h is no. 2"
    assert "apply" not in sentences[1]
    constant = Model((), (("apply", Table(("p", "q"), (ONE,))),))
    assert described(claim, {"h": number(2)}, constant)[1] == "h(1) = 1, (no. 3)(1) = 1"


def test_a_norm_in_a_model_has_its_bars():
    u = variable("u", vector("d"))
    tables = (("u", Table((), (ONE, ZERO))), ("norm_dual", Table(("p", "q"), (ONE,))))
    sentences = described(at_most_zero(call("norm_dual", u)), {}, Model((("d", 2),), tables))
    assert sentences == ["‖(1, 0)‖_* = 1", "u = (1, 0)"]

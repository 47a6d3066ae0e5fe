"""A finite model decides independence, equal laws and conditioning as the oracle does."""

from random import Random

import pytest

from benchmarks.soundness import typed_oracle
from benchmarks.soundness.vocabulary import (
    P,
    Q,
    X,
    Y,
    disintegrates,
    eq,
    from_to,
    function,
    i,
    independent,
    le,
    piecewise,
    same_law,
    u,
    variate,
    w,
)
from benchmarks.soundness.worlds import TableWorld
from pacproofs.kernel.models import MASS, Interpretation, Model, Table
from pacproofs.kernel.sorts import DISTRIBUTION, VARIATE
from pacproofs.kernel.terms import ONE, ZERO, Refused, node, number, variable

k, law = variable("k"), variable("law")
Z, given = function("Z"), function("given", DISTRIBUTION)
HALVES, QUARTERS = [number(1, 4)] * 4, [number(n, 8) for n in (1, 1, 3, 3)]
MIRRORED = QUARTERS[::-1]


def listed(values, index=k):
    formula = values[-1]
    for place in reversed(range(len(values) - 1)):
        formula = piecewise(eq(index, place), values[place], formula)
    return formula


def model_of(**columns):
    masses = listed([listed(each) for each in (HALVES, QUARTERS, MIRRORED)], law)
    tables = {name: Table(("k",), (listed([*map(number, row)]),)) for name, row in columns.items()}
    tables |= {MASS: Table(("k", "law"), (masses,)), "P": Table((), (ZERO,))}
    tables["Q"] = Table((), (ONE,))
    return Model((("element", 4), ("distribution", 3)), tuple(tables.items()))


def family(*variates):
    return independent(listed(variates, i), from_to(0, len(variates) - 1))


def truth(statement, model):
    world = TableWorld({}, model, typed_oracle.value)
    return typed_oracle.value(Interpretation(model).scalar(statement, {}), world, {}) == 1


STATEMENTS = {
    "two": family(variate(X(w)), variate(Y(w))),
    "three": family(variate(X(w), Q), variate(Y(w), Q), variate(Z(w), Q)),
    "one, with a pole": family(variate(1 / X(w))),
    "two, with a pole": family(variate(X(w)), variate(1 / Y(w))),
    "laws": same_law(variate(X(w)), variate(Y(w), Q)),
    "laws, with a pole": same_law(variate(X(w)), variate(1 / Y(w))),
    "conditioning": disintegrates(variate(given(w))),
}


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_model_agrees_with_the_oracle(name):
    random, seen = Random(0), set()
    rows = [(0, 1, 0, 1), (0, 0, 1, 1), (0, 1, 1, 0), (1, 1, 1, 1), (1, 1, 1, 1), (1, 2, 1, 2)]
    for _ in range(60):
        model = model_of(**{each: random.choice(rows) for each in ("X", "Y", "Z", "given")})
        expected = typed_oracle.holds(
            STATEMENTS[name], TableWorld({}, model, typed_oracle.value), {}
        )
        assert truth(STATEMENTS[name], model) == expected
        seen.add(expected)
    assert seen == {True, False}


def test_independence_in_pairs_is_not_enough():
    model = model_of(X=(0, 1, 0, 1), Y=(0, 0, 1, 1), Z=(0, 1, 1, 0))
    first, second, third = [variate(each(w)) for each in (X, Y, Z)]
    assert truth(family(first, third), model) and truth(family(second, third), model)
    assert not truth(family(first, second, third), model)


UNDECIDED = {
    "two distributions": family(variate(X(w), P), variate(Y(w), Q)),
    "endlessly many": independent(variate(X(w)), node("and", node("whole", i), le(1, i))),
    "a number and a vector": same_law(variate(X(w)), variate(u)),
    "a choice": same_law(piecewise(le(0, 1), variate(u), variate(u)), variate(X(w))),
    "no formula": family(variable("X", VARIATE)),
    "no distributions": disintegrates(variate(X(w))),
    "an equation": eq(variate(X(w)), variate(Y(w))),
    "outcomes that are numbers": family(variate(k, P, k)),
}


@pytest.mark.parametrize("name", UNDECIDED)
def test_a_model_refuses_what_it_cannot_decide(name):
    model = model_of(X=(0, 1, 0, 1), Y=(0, 0, 1, 1))
    model = model._replace(tables=(*model.tables, ("u", Table((), (ONE,)))))
    with pytest.raises(Refused):
        Interpretation(model).scalar(UNDECIDED[name], {})


def test_two_numbers_of_one_distribution_are_not_two_values():
    """The variates are constant and equal, though the model gives their values two numbers."""
    model = model_of()
    tables = dict(model.tables) | {MASS: Table(("k", "law"), (HALVES[0],))}
    model = model._replace(tables=tuple(tables.items()))
    with pytest.raises(Refused, match="two numbers"):
        Interpretation(model).scalar(same_law(variate(P), variate(Q)), {})

"""What is printed of a kernel's claim reads back with the same values and the same domain."""

from fractions import Fraction
from random import Random

import pytest
from flint import fmpq

from benchmarks.soundness import generator, oracle
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import (
    INFINITY,
    MINUS_ONE,
    ONE,
    decimal,
    node,
    number,
    variable,
    with_args,
)
from pacproofs.notation import latex, printing
from pacproofs.notation.errors import NotationError
from pacproofs.notation.plain import read_relations, read_term
from pacproofs.notation.readback import in_notation

x, k = variable("x"), variable("k")


def with_computed_forms(random, term):
    """With what only the kernel makes: signed decimals, and sums or products of one operand."""
    if term.op == "number":
        return random.choice([term, decimal(term.value), decimal(term.value / 3)])
    if not term.args or term.op in ("Sum", "Product"):
        return term
    term = with_args(term, tuple(with_computed_forms(random, arg) for arg in term.args))
    weight = number(fmpq(random.randint(-3, 3), random.randint(1, 3)))
    return random.choice([term, term, node("add", term), node("mul", term), weight * term])


def value(term, point):
    try:
        return float(oracle.inexact(oracle.value(term, point)).middle)
    except oracle.Undefined:
        return "undefined"
    except oracle.Unsure:
        return None


def test_computed_terms_keep_their_values():
    compared = 0
    for seed in range(500):
        random = Random(seed)
        term = with_computed_forms(random, generator.term(random, ["x"], 3))
        read = read_term(printing.plain(term))
        for at in (-2, 0, Fraction(1, 2), 3):
            before, after = (value(each, {"x": Fraction(at)}) for each in (term, read))
            if None not in (before, after):
                assert after == pytest.approx(before), printing.plain(term)
                compared += 1
    assert compared > 1500


@pytest.mark.parametrize(
    "term",
    [
        node("psi", ONE, ONE),
        node("finite", node("Sum", k, k, ONE, INFINITY)),
        node("Sum", node("psi", ONE, k), k, ONE, x),
        INFINITY,
        -INFINITY,
        node("Integral", k, k, MINUS_ONE * INFINITY, ONE),
        node("Sum", INFINITY, k, ONE, x),
    ],
)
def test_internal_forms_are_refused_wherever_they_stand(term):
    harmless, internal = (Relation(x, "<", ONE),), (Relation(term, "<", ONE),)
    for claim, point in (
        (Claim(internal), {}),
        (Claim(harmless, internal), {}),
        (Claim(harmless), {"x": term}),
    ):
        with pytest.raises(NotationError, match="it uses"):
            in_notation(claim, point)


@pytest.mark.parametrize("name", ["sin", "ln", "log2", "and", "in", "Sum", "inf"])
def test_a_name_with_another_meaning_is_replaced_throughout(name):
    odd, rival = variable(name), variable(f"{name}_")
    link = Relation(node("Sum", odd, odd, rival, odd), "<", node("Sum", k, k, -INFINITY, odd))
    given = Claim((link,), (Relation(odd, ">", rival),), frozenset({name}))
    claim, point = in_notation(given, {name: ONE, rival.name: MINUS_ONE})
    assert read_relations(printing.plain(claim.links)) == claim.links
    assert printing.plain(claim.where) == f"{name}_1 > {name}_"
    assert (claim.integers, point) == ({f"{name}_1"}, {f"{name}_1": ONE, f"{name}_": MINUS_ONE})


@pytest.mark.parametrize(
    ("typeset", "typed"),
    [
        (r"\sqrt[3]{-8}", "real_root(-8, 3)"),
        (r"\sqrt[5]{x} - 1 + \sqrt[3]{x}^2", "real_root(x, 5) - 1 + real_root(x, 3)^2"),
        (r"1 - \sqrt[3]{\sqrt[3]{x - 1}}", "1 - real_root(real_root(x - 1, 3), 3)"),
        (r"\sqrt[3]{2} + \sqrt[4]{x}", "2^(1/3) + x^(1/4)"),
    ],
)
def test_odd_roots_print_and_read_back(typeset, typed):
    term = latex.read_term(typeset)
    assert printing.plain(term) == typed
    assert read_term(typed) is term is latex.read_term(printing.latex(term))


def test_the_other_spellings_of_a_root():
    assert printing.pretty(read_term("∛x")) == "∛(x)"
    assert "<mroot>" in printing.mathml(read_term("∛x"))
    assert read_term("real_root + 1") is variable("real_root") + 1
    with pytest.raises(NotationError, match="odd number"):
        read_term("real_root(x, 2)")
    with pytest.raises(NotationError, match="too large"):
        read_term("real_root(" * 24 + "x" + ", 3)" * 24)

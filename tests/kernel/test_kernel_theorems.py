"""A wrong verdict leaves a false obligation, or is refused."""

import pytest
from kernel_cases import T, claim_of, is_false

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.proofs import evident
from pacproofs.kernel.terms import INFINITY, ONE, Refused
from pacproofs.kernel.theorems import Fault, Finding, Theorem, obligations


def at(verdict, link=0, fault=None, **point):
    return Finding(verdict, {name: T(str(value)) for name, value in point.items()}, link, fault)


def undefined(*way, indices=(), requirement=0, **point):
    return at("undefined", 0, Fault(way, tuple(map(T, indices)), requirement), **point)


POLE = "Sum(1/k, (k, 1, 3)) > 0"
WRONG = {
    "no such verdict": ("x > 0", at("doubtful", x=-1)),
    "no relation": (Claim(()), at("proved")),
    "false somewhere": ("x > 0", at("proved", x=1)),
    "false in the second link": ("0 <= x^2 < 1", at("proved", x=0)),
    "not strict": ("x^2 > 0", at("proved", x=1)),
    "undefined somewhere": ("x/x == 1", at("proved", x=1)),
    "undefined in a sum": ("Sum(1/k, (k, n, 1)) < 9 if -1 <= n", at("proved", n=1)),
    "a hypothesis gives only its own domain": (
        "y^x > -99 if y^n > -9",
        at("proved", x=1, y=1, n=1),
    ),
    "a conditional domain is no fact": ("x >= 0 if x^n > -9", at("proved", x=1, n=1)),
    "proved of no point": ("x > 5 if x < 0 and x > 0", at("proved", x=0)),
    "a negated end is finite": ("Sum(1, (k, -n, 0)) > 0", at("proved", n=1)),
    "not vacuous": ("x > 0 if 0 <= x <= 0", at("vacuous")),
    "a value is missing": ("x^2 < 0 if y^2 >= 0", at("refuted", x=1)),
    "a value is no constant": ("x^2 < 0", at("refuted", x="y")),
    "a value is undefined": ("x^2 >= 0", at("refuted", x="log(-1)")),
    "an unused value is undefined": ("0 > 1", at("refuted", x="log(-1)")),
    "a value is oo": ("Integral(1, (t, 0, x)) >= 0 if 0 < 1", at("refuted", x="oo")),
    "no integer": ("n^2 >= n", at("refuted", n="1/2")),
    "outside the hypotheses": ("x > 0 if x > 1", at("refuted", x=0)),
    "on an open end": ("x > 0 if x > 0", at("refuted", x=0)),
    "a hypothesis is undefined": ("x > 0 if log(x) > 0", at("refuted", x=0)),
    "true there": ("x >= 0", at("refuted", x=0)),
    "undefined there": ("log(x) < x", at("refuted", x=0)),
    "another link is undefined": ("1 < x < log(x)", at("refuted", x=0)),
    "no such link": ("x > 0", at("refuted", 1, x=0)),
    "a link from the end": ("x > 0", at("refuted", -1, x=0)),
    "no fault": ("x > 0", at("undefined", x=1)),
    "the requirement is met": ("log(x) > 0", undefined(0, x=1)),
    "the requirement is just met": ("sqrt(x) > 0", undefined(0, x=0)),
    "its condition fails": ("x^y > 0", undefined(0, x=0, y=1)),
    "no such requirement": ("log(x) > 0", undefined(0, requirement=1, x=0)),
    "a requirement from the end": ("log(x) > 0", undefined(0, requirement=-1, x=0)),
    "no such argument": ("log(x) > 0", undefined(2, x=0)),
    "an argument from the end": ("Sum(1/0, (k, 1, 0)) == 0", undefined(0, -4)),
    "inside finite": ("finite(1/0) == 0", undefined(0, 0)),
    "an index below": (POLE, undefined(0, 0, indices=["0"])),
    "an index above": ("Sum(1/k, (k, -3, -1)) < 0", undefined(0, 0, indices=["0"])),
    "an index between": ("Sum(1/(2*k - 3), (k, 1, 2)) == 0", undefined(0, 0, indices=["3/2"])),
    "an index with no value": (POLE, undefined(0, 0, indices=["log(-1)"])),
    "an index that is free": ("Sum(1/0, (k, 1, 0)) == 0", undefined(0, 0, indices=["y"])),
    "no index": (POLE, undefined(0, 0)),
    "the index is no body": (POLE.replace("1, 3", "0, 3"), undefined(0, 1, indices=["0"])),
    "an end of an integral": ("Integral(log(t), (t, 0, 1)) < 0", undefined(0, 0, indices=["0"])),
    "a series that ends at -oo": ("Sum(1/k, (k, 0, -oo)) == 0", undefined(0, 0, indices=["0"])),
    "an infinite end": ("Sum(1/2^k, (k, 0, oo)) == 2", undefined(0, 3)),
    "an integral with a value": ("Integral(1, (t, 0, 1)) == 1", undefined(0)),
    "oo as a number": (Claim((Relation(ONE, "<", INFINITY),)), at("proved")),
    "no such psi": ("psi(1/2, 1) != 0", at("proved")),
    "a psi below log(gamma)": ("psi(-1, 2) == psi(-1, 2)", at("proved")),
}
RIGHT = {
    "proved": ("sqrt(x)^2 == x if log(x) != 7", at("proved", x=1)),
    "vacuous": ("x > 0 if 2*n == 1", at("vacuous")),
    "refuted": ("-1 < x^2 < x", at("refuted", 1, x=1)),
    "undefined at an end": ("Sum(1, (k, 0, 1/x)) > 0", undefined(0, 3, x=0)),
    "undefined": ("Sum(1/k, (k, n, 3)) > 0", undefined(0, 0, indices=["0"], n=-1)),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_verdict_cannot_be_reached(name):
    stated, finding = WRONG[name]
    try:
        goals = obligations(stated if isinstance(stated, Claim) else claim_of(stated), finding)
    except Refused:
        return
    assert any(map(is_false, goals))


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_verdict_needs_a_proof_of_each_obligation(name):
    text, finding = RIGHT[name]
    claim = claim_of(text)
    proofs = [evident(goal) for goal in obligations(claim, finding)]
    assert Theorem(claim, finding, proofs).verdict == finding.verdict
    with pytest.raises(Refused):
        Theorem(claim, finding, proofs[:-1])

"""Integrals are settled with no hint, and the certificates replay."""

import pytest
from claim_tables import is_proved_unguided, replayed

from pacproofs.kernel.terms import variable
from pacproofs.notation.plain import read_term
from pacproofs.prover.calculus import adviser

TRUE = {
    "parts": ("Integral(x*atan(x),(x,0,1)) == pi/4-1/2", "", ""),
    "partial fractions": ("Integral(1/(1+x^3),(x,0,1)) == log(2)/3+pi/(3*sqrt(3))", "", ""),
    "waves": ("Integral(exp(-x)*sin(x),(x,0,oo)) == 1/2", "", ""),
    "a root of a quadratic": ("Integral(sqrt(1-x^2),(x,0,1)) == pi/4", "", ""),
    "a Gaussian moment": ("Integral(t^2*exp(-t^2/2),(t,-oo,oo)) == sqrt(2*pi)", "", ""),
    "a shifted Gaussian": ("Integral(exp(l*t-t^2/2),(t,-oo,oo)) == sqrt(2*pi)*exp(l^2/2)", "", ""),
    "a Gaussian tail": ("Integral(exp(-t^2/2),(t,x,oo)) >= x/(1+x^2)*exp(-x^2/2)", "x>0", ""),
    "Dudley's integral": ("Integral(sqrt(log(1/x)),(x,0,a)) <= 2*a*sqrt(log(1/a))", "0<a<1/e", ""),
    "a scaled gamma integral": (
        "Integral(t^(p-1)*exp(-a*t),(t,0,oo)) == gamma(p)/a^p",
        "p>0; a>0",
        "",
    ),
    "the beta integral": (
        "Integral(x^k*(1-x)^m,(x,0,1)) == factorial(k)*factorial(m)/factorial(k+m+1)",
        "k>=0; m>=0",
        "k m",
    ),
    "the exponential integral": ("exp(x)*Integral(exp(-t)/t,(t,x,oo)) < log(1+1/x)", "x>0", ""),
    "a frozen factor": ("Integral(x^n/(1+x),(x,0,1)) <= 1/(n+1)", "n>=0", "n"),
    "a minimum": (
        "Integral(min(1,n*exp(-t^2/2)),(t,0,oo)) <= sqrt(2*log(n))+1/sqrt(2*log(n))",
        "n>=2",
        "",
    ),
    "an absolute value": ("Integral(abs(sin(x)),(x,0,2*pi)) == 4", "", ""),
    "twelve digits": (
        "abs(Integral(atan(sqrt(x^2+2))/(sqrt(x^2+2)*(x^2+1)),(x,0,1)) - 5*pi^2/96) <= 1e-12",
        "",
        "",
    ),
    "a removable end": ("Integral(sin(x)/x,(x,0,pi)) < 1.852", "", ""),
    "a singular end": ("Integral(log(x)/(1+x),(x,0,1)) < -0.82", "", ""),
    "two infinite ends": ("Integral(exp(-x^4),(x,-oo,oo)) > 1.81", "", ""),
    "sympy's advice": ("Integral(sqrt(x)/(1+x),(x,0,1)) == 2-pi/2", "", ""),
}

FALSE = {
    "a constant": ("Integral(exp(-x^2),(x,0,1)) > 0.7469", "", ""),
    "a singular integral": ("Integral(sqrt(log(1/x)),(x,0,1)) <= 0.886", "", ""),
    "a moving end": ("Integral(exp(-t)/t,(t,x,oo)) <= exp(-x)", "x>0", ""),
}

UNDEFINED = {
    "a pole inside": ("Integral(1/x^2,(x,-1,1)) < 0", "", ""),
    "a pole at an end": ("Integral(exp(x)/x,(x,0,1)) > 0", "", ""),
    "a slow tail": ("Integral(1/sqrt(1+x^2),(x,0,oo)) > 0", "", ""),
    "a stretch with no values": ("Integral(sqrt(x),(x,-1,1)) > 0", "", ""),
}


@pytest.mark.parametrize("kind", TRUE)
def test_a_true_claim_is_proved(kind):
    assert replayed(*TRUE[kind]) == "proved"


@pytest.mark.parametrize("kind", FALSE)
def test_a_barely_false_claim_is_refuted(kind):
    assert replayed(*FALSE[kind]) == "refuted"


@pytest.mark.parametrize("kind", UNDEFINED)
def test_a_claim_with_no_value_is_undefined(kind):
    assert replayed(*UNDEFINED[kind]) == "undefined"


@pytest.mark.parametrize("kind", [*FALSE, *UNDEFINED])
def test_the_kernel_stops_what_samples_would_have(kind):
    assert not is_proved_unguided(*{**FALSE, **UNDEFINED}[kind])


def test_sympy_is_stopped_when_it_takes_too_long(monkeypatch):
    body, x = read_term("sqrt(x)/(1 + x)"), variable("x")
    assert adviser.antiderivative(body, x) is not None
    monkeypatch.setattr(adviser, "MOST_CALLS", 1000)
    assert adviser.antiderivative(body, x) is None

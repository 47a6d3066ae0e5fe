"""Sums and products are settled with no hint, and the certificates replay."""

import pytest
from claim_tables import is_proved_unguided, replayed

TRUE = {
    "a polynomial": ("Sum(k^3,(k,1,n)) == (n*(n+1)/2)^2", "n>=0", "n"),
    "partial fractions": ("Sum(1/(k*(k+1)*(k+2)),(k,1,oo)) == 1/4", "", ""),
    "a hypergeometric term": ("Sum(k*factorial(k),(k,1,n)) == factorial(n+1)-1", "n>=1", "n"),
    "a geometric series of either sign": ("Sum(x^k,(k,0,oo)) == 1/(1-x)", "-1<x<1", ""),
    "a first term 0^0": ("Sum(binomial(n,k)*p^k*(1-p)^(n-k),(k,0,n)) == 1", "0<=p<=1; n>=0", "n"),
    "a polygamma value": ("Sum(1/(2*k-1)^2,(k,1,oo)) == pi^2/8", "", ""),
    "a binomial moment": (
        "Sum((k-n*p)^2*binomial(n,k)*p^k*(1-p)^(n-k),(k,0,n)) == n*p*(1-p)",
        "0<p<1; n>=1",
        "n",
    ),
    "a binomial identity by induction": (
        "Sum(binomial(n,k)^2,(k,0,n)) == binomial(2*n,n)",
        "n>=0",
        "n",
    ),
    "a multiple of the exponential series": (
        "Sum(k*l^k/factorial(k),(k,0,oo)) == l*exp(l)",
        "l>0",
        "",
    ),
    "the logarithmic series": ("Sum(x^k/k,(k,1,n)) <= -log(1-x)", "0<x<1; n>=1", "n"),
    "Sauer in a hypothesis": (
        "4*Sum(binomial(2*m,i),(i,0,d))*exp(-m*eps^2/8) <= delta",
        "1<=d<=m; eps>0; delta>0; m*eps^2/8 >= d*log(2*e*m/d)+log(4/delta)",
        "m d",
    ),
    "Sauer without its first term": ("Sum(binomial(m,i),(i,1,d)) <= (e*m/d)^d", "1<=d<=m", "m d"),
    "a binomial tail": (
        "Sum(binomial(n,k),(k,0,d))/2^n <= exp(-2*(n/2-d)^2/n)",
        "0<=d<=n/2; n>=1",
        "n d",
    ),
    "the integral test with a parameter": (
        "Sum(k^(-a),(k,1,n)) <= n^(1-a)/(1-a)",
        "0<a<1; n>=1",
        "n",
    ),
    "a Gaussian series": ("Sum(exp(-k^2*a),(k,1,oo)) <= sqrt(pi/a)/2", "a>0", ""),
    "a tight harmonic bound": ("Sum(1/k,(k,1,n)) >= log(n)+0.5772", "n>=1", "n"),
    "first terms apart": ("Sum(log(k)/k,(k,1,n)) <= log(n)^2/2+1", "n>=1", "n"),
    "a frozen factor": ("Sum(sqrt(log(t)/t),(t,1,T)) <= 2*sqrt(T*log(T))", "T>=1", "T"),
    "a geometric tail": ("Sum(sqrt(j)/2^j,(j,1,n)) <= 1.35", "n>=1", "n"),
    "conditional convergence": ("Sum((-1)^(k+1)/k,(k,1,oo)) < 0.6932", "", ""),
    "an alternating remainder": ("abs(Sum((-1)^k/k,(k,1,n)) + log(2)) < 1/(2*n)", "n>=1", "n"),
    "peeling": ("Sum(2^j*exp(-2^j*g),(j,0,oo)) <= 2/g", "g>0", ""),
    "a Poisson tail": ("Sum(l^k/factorial(k),(k,n,oo)) <= (e*l/n)^n", "0<l<=n", "n"),
    "half of the subsets": ("Sum(binomial(2*d-1,k),(k,0,d-1)) == 4^(d-1)", "d>=1", "d"),
    "a double sum": ("Sum(Sum(i*j,(j,1,n)),(i,1,n)) == (n*(n+1)/2)^2", "n>=1", "n"),
    "a minimum": ("Sum(min(1,1/(t*eps)),(t,1,T)) <= (1+log(T))/eps", "eps>0; T>=1", "T"),
    "a product by induction": ("Product(1-i/n,(i,1,k-1)) >= 1-k*(k-1)/(2*n)", "1<=k<=n", "n k"),
    "a product by logarithms": ("Product(1+1/k^3,(k,1,n)) < 3", "n>=1", "n"),
    "an infinite product": ("Product(1-1/2^k,(k,1,oo)) > 0.288", "", ""),
}

FALSE = {
    "a series": ("Sum(1/k^2,(k,1,oo)) <= 1.6449", "", ""),
    "a late failure": ("Sum(1/k^2,(k,1,n)) < 1.6", "n>=1", "n"),
    "too many terms to add": ("Sum(1/sqrt(k),(k,1,n)) >= 2*sqrt(n)-1.4603", "n>=1", "n"),
    "a first term": ("Sum(1/k,(k,1,n)) <= log(n)+1/2", "n>=1", "n"),
}

UNDEFINED = {
    "a pole at the last index": ("Sum(1/(n-k),(k,1,n)) > 0", "n>=1", "n"),
    "a logarithm of 0": ("Sum(log(k),(k,0,n)) >= 0", "n>=1", "n"),
    "the harmonic series": ("Sum(1/k,(k,1,oo)) > 0", "", ""),
    "divergence by comparison": ("Sum(1/sqrt(k^2+1),(k,1,oo)) > 0", "", ""),
    "a ratio above 1": ("Sum(2^k,(k,0,oo)) == -1", "", ""),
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

"""For each check of a derivation, a node that would be false without it."""

from dataclasses import replace

import pytest

from pacproofs.kernel.certificates import certificate, claim_data, read_claim_data
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.derivations import Certified, Defined, Derivation, Node, Trusted
from pacproofs.kernel.proofs import evident
from pacproofs.kernel.propositions import as_proposition, statement
from pacproofs.kernel.recurrences import proviso, recurrence
from pacproofs.kernel.sorts import INTEGER, vector
from pacproofs.kernel.terms import HALF, ONE, TWO, ZERO, Refused, call, node, variable
from pacproofs.kernel.theorems import Finding, Theorem, obligations

x, y, n, k = map(variable, "xynk")
TRIVIAL = (Relation(ZERO, "<", ONE),)
SMALL = Relation(x, "<", ONE)
ASSUMED = Trusted("assumed", "known")


def f(*args):
    return call("f", *args)


def g(*args):
    return call("g", *args)


def proof(claim, verdict="proved"):
    finding = Finding(verdict, dict.fromkeys(claim.variables, TWO))
    proofs = [evident(each) for each in obligations(claim, finding)]
    return Certified(certificate(Theorem(claim, finding, proofs)))


def using(premise, **keywords):
    """A node whose proof has this premise, and that rests on the lemma."""
    claim = Claim(TRIVIAL, keywords.pop("where", ()), frozenset(keywords.pop("integers", "")))
    return Node("use", claim, proof(replace(claim, premises=(premise,))), ("lemma",), **keywords)


def checked(*nodes):
    derivation = Derivation()
    for each in nodes:
        derivation.add(each)
    return derivation


def refused(reason, *nodes):
    derivation = checked(*nodes[:-1])
    with pytest.raises(Refused, match=reason):
        derivation.add(nodes[-1])
    assert len(derivation.nodes) == len(nodes) - 1


BOUND, RANGE = Relation(f(n), "<=", ONE), Relation(n, ">=", ONE)
LEMMA = Node("lemma", Claim((BOUND,), (RANGE,), frozenset("n")), ASSUMED)


@pytest.mark.parametrize(
    "step",
    [
        using(statement(LEMMA.claim)),
        using(statement(LEMMA.claim, frozenset("n"))),
        using(as_proposition(BOUND), where=(RANGE,), integers="n"),
    ],
)
def test_a_node_may_use_what_it_rests_on(step):
    idle = Node("idle", Claim(TRIVIAL), ASSUMED)
    assert checked(LEMMA, idle, step).under("use") == [LEMMA, step]


@pytest.mark.parametrize(
    "step",
    [
        using(as_proposition(BOUND), integers="n"),
        using(as_proposition(BOUND), where=(RANGE,)),
        using(statement(replace(LEMMA.claim, where=())), where=(RANGE,), integers="n"),
        using(statement(replace(LEMMA.claim, integers=frozenset())), integers="n"),
        replace(using(statement(LEMMA.claim)), rests_on=()),
        Node("use", Claim(TRIVIAL), proof(Claim(TRIVIAL, (RANGE,)))),
    ],
)
def test_a_proof_may_assume_nothing_else(step):
    refused("assumes more", LEMMA, step)


@pytest.mark.parametrize(
    ("reason", "step"),
    [
        ("another claim", Node("a", Claim((BOUND,)), proof(Claim(TRIVIAL)))),
        ("an integer", Node("a", Claim(TRIVIAL), proof(Claim(TRIVIAL, (), frozenset("n"))))),
        ("no proof", Node("a", Claim((SMALL,)), proof(Claim((SMALL,)), "refuted"))),
        ("no earlier node", Node("a", Claim(TRIVIAL), ASSUMED, ("a",))),
        ("one id", LEMMA),
        ("links and hypotheses", Node("a", Claim(()), ASSUMED)),
        (
            "links and hypotheses",
            Node("a", Claim(TRIVIAL, premises=(as_proposition(SMALL),)), ASSUMED),
        ),
        ("no ground", Node("a", Claim(TRIVIAL), None)),
    ],
)
def test_a_ground_bears_only_its_own_claim(reason, step):
    refused(reason, LEMMA, step)


def test_nothing_is_generalised_over_a_variable_of_an_assumption():
    said = Relation(f(x), "<=", f(y))
    lemma = Node("lemma", Claim((said,)), ASSUMED, fixed=frozenset("x"))
    refused("assumes more", lemma, using(statement(lemma.claim)))
    premise, where = statement(lemma.claim, lemma.fixed), (Relation(x, ">", ZERO),)
    refused("general in", lemma, using(premise, where=where))
    refused("made an integer", lemma, using(premise, integers="x", fixed=frozenset("x")))
    between = using(premise, where=where, fixed=frozenset("x"))
    refused("general in", lemma, between, Node("later", Claim((said,)), ASSUMED, ("use",)))


def defining(*equations, id="rule"):
    rule = recurrence(equations).equations()[-1]
    return Node(id, replace(rule, where=rule.where + proviso(rule.links[0])), Defined(equations))


def equal(left, right):
    return Relation(left, "==", right)


FIRST = equal(f(ONE), ONE)
ROOT = defining(FIRST, equal(f(n + 1), node("sqrt", f(n) - 2)))


@pytest.mark.parametrize(
    "equations",
    [
        [FIRST],
        [equal(f(n), ONE)],
        [FIRST, equal(call("f"), ONE)],
        [equal(call("f"), ONE), equal(f(n), ONE)],
        [equal(f(HALF), ONE), equal(f(n), ONE)],
        [equal(f(-HALF), ONE), equal(f(n), ONE)],
        [FIRST, equal(f(n), call("g", sort=vector("d")))],
        [FIRST, equal(f(n), f(1 - n))],
        [FIRST, Relation(f(n), "<", f(n - 1))],
        [FIRST, equal(f(n), f(n) + 1)],
        [FIRST, equal(f(n), f(n + 1))],
        [FIRST, equal(f(n), f(n - 2))],
        [FIRST, equal(f(n), f(f(n - 1)))],
        [FIRST, equal(f(n), f(n - 1, x))],
        [FIRST, equal(f(2 * n), ONE)],
        [FIRST, equal(f(n + k), ONE)],
        [FIRST, equal(f(n), x)],
        [FIRST, equal(g(n), ONE)],
        [FIRST, equal(n, ONE)],
        [FIRST, equal(f(n), node("Sum", f(n - 1), n, ONE, n + 1))],
        [FIRST, equal(f(ONE), TWO), equal(f(n), ONE)],
        [equal(f(ONE / 2), ONE), equal(f(n), ONE)],
        [equal(f(ONE), n), equal(f(n), ONE)],
        [equal(f(ONE), f(TWO) + 1), equal(f(n), f(n - 1))],
        [equal(f(ONE, x * x), x), equal(f(n, x * x), x)],
        [equal(f(ONE, x, x), x), equal(f(n, x, x), x)],
        [equal(f(ONE, x), x), equal(f(n, x), f(n - 1, x + 1))],
        [equal(call("f", ONE, sort=INTEGER), ONE / 2), equal(f(n), ONE)],
        [FIRST, equal(call("f", n, sort=INTEGER), ONE / 2)],
    ],
)
def test_equations_that_could_clash_define_nothing(equations):
    with pytest.raises(Refused):
        recurrence(equations)


@pytest.mark.parametrize(
    ("reason", "claim"),
    [
        ("no equation", replace(ROOT.claim, links=TRIVIAL)),
        ("says more", replace(ROOT.claim, where=ROOT.claim.where[:1])),
        ("says more", replace(ROOT.claim, where=ROOT.claim.where[1:])),
        ("says more", replace(ROOT.claim, integers=frozenset())),
    ],
)
def test_a_definition_holds_on_its_range_where_it_has_a_value(reason, claim):
    assert ROOT.claim.where[0] == RANGE
    refused(reason, ROOT, replace(ROOT, id="wider", claim=claim))


def test_a_function_is_defined_once_and_not_in_a_circle():
    refused("twice", ROOT, defining(FIRST, equal(f(n), ONE), id="again"))
    by_g = defining(FIRST, equal(f(n), g(n) + 1))
    by_h = defining(equal(g(ONE), ONE), equal(g(n), call("h", n)), id="g")
    by_f = defining(equal(call("h", ONE), ONE), equal(call("h", n), f(n)), id="h")
    refused("circle", by_g, by_h, by_f)


def test_a_claim_reads_back():
    assert read_claim_data(claim_data(LEMMA.claim)) == LEMMA.claim
    with pytest.raises(Refused):
        read_claim_data({"terms": []})


def test_a_parameter_does_not_hide_another_variable_of_its_name():
    length = node("norm", variable("x", vector("d")))
    refused("two meanings", defining(equal(f(ONE, x), x), equal(f(n, x), length)))


def test_a_shared_hypothesis_goes_unsaid_only_if_its_variables_are_the_users():
    large = Relation(y, ">", ONE)
    lemma = Node("lemma", Claim((Relation(f(x, y), ">", ZERO),), (SMALL, large)), ASSUMED)

    def said(*where):
        return statement(replace(lemma.claim, where=where), frozenset("y"))

    checked(lemma, using(said(SMALL), where=(large,)))
    refused("assumes more", lemma, using(said(SMALL)))
    refused("assumes more", lemma, using(said(), where=(large,)))
    always_small = Relation(x - x, "<", ONE)
    lemma = replace(lemma, claim=replace(lemma.claim, where=(always_small, large)))
    checked(lemma, using(said(always_small), where=(always_small, large)))
    refused("assumes more", lemma, using(said(), where=(always_small, large)))

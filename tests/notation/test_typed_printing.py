"""Typed terms print as people write them, and their plain form reads back as the same claim."""

import re
from random import Random
from xml.etree import ElementTree

import pytest
from typed_terms import TypedTerms

from pacproofs.kernel.binders import canonical
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.contexts import context
from pacproofs.kernel.operations import FUNCTIONS, OPERATIONS
from pacproofs.kernel.propositions import TRUE, as_proposition, as_relation, conjunction
from pacproofs.kernel.sorts import vector
from pacproofs.kernel.terms import ZERO, call, node, subterms, variable, with_args
from pacproofs.notation import plain, printing
from pacproofs.notation.concepts import IS_OUTCOME, OUTCOME, is_implication
from pacproofs.notation.readback import declarations, in_notation

DECLARED = ["u, v in R^d, A in R^(d x d), X, Y random, a sequence, S set, f: R^d -> R, n in Z"]


def flat(term):
    """Without the brackets of `and` and `or`, and with implications in one form."""
    if not term.args:
        return term
    args = tuple(map(flat, term.args))
    if is_implication(term):
        return node("ForAll", args[0], variable("unused"), args[2])
    if term.op == "ForAll" and is_implication(args[0]):
        body, _, guard = args[0].args
        return flat(node("ForAll", body, args[1], conjunction([args[2], guard])))
    if term.op == "or":
        args = [each for arg in args for each in (arg.args if arg.op == "or" else [arg])]
    return conjunction(args) if term.op == "and" else with_args(term, tuple(args))


def said(relations):
    return canonical(flat(conjunction(map(as_proposition, relations))))


def random_claim(seed):
    proposition = TypedTerms(Random(seed)).proposition(1 + seed % 4)
    return Claim((as_relation(proposition),), premises=(IS_OUTCOME,) * (seed % 3 > 0))


@pytest.mark.parametrize("first", [0, 200, 400])
def test_a_typed_claim_reads_back_the_same(first):
    for seed in range(first, first + 200):
        claim, _ = in_notation(random_claim(seed), {})
        declared = plain.Declared()
        assert declared.take(declarations(claim)) == []
        text = printing.plain(claim.links)
        assert said(plain.read_relations(text, declared=declared)) is said(claim.links), text


def test_every_operation_is_printed_without_an_internal_name():
    seen = set()
    stated = plain.read_claim("iid(X, Y) and disintegrates(G)", [*DECLARED, "G sigma-algebra"])
    for each in [stated, *map(random_claim, range(300))]:
        claim, _ = in_notation(each, {})
        seen |= {part.op for part in subterms(*claim.terms, under_binders=True)}
        shown = [printing.plain(claim.links), printing.pretty(claim.links)]
        shown += [printing.latex(claim.links).replace(r"\le", "").replace(r"\ge", "")]
        shown += ElementTree.fromstring(printing.mathml(claim.links)).itertext()
        internal = r"omega_\b|\b(Mean|ForAll|Exists|SumOver|whole|member|convergent|le|ge|eq)\b"
        assert not re.search(internal, " ".join(shown)), shown[0]
    assert seen >= {op for op, each in OPERATIONS.items() if each.opaque} - set(FUNCTIONS)


@pytest.mark.parametrize(
    ("typed", "pretty"),
    [
        ("Pr[X >= t] <= Var[X] + Cov[X, Y]", "Pr[X ≥ t] ≤ Var[X] + Cov[X, Y]"),
        ("<u, v> <= ||u||_1 * norm(A, op)", "⟨u, v⟩ ≤ ‖u‖₁·‖A‖_op"),
        ("a_i >= 0 for all i in [n]", "∀i ∈ {1, …, n}: a(i) ≥ 0"),
        ("t > 0 implies |S| > 0", "t > 0 ⇒ |S| > 0"),
        ("converges(E[X])", "E[X] converges"),
        ("x^2 = O(x) as x -> 0", "x² = O(x) as x → 0"),
        ("Sup(f(x), x in R^d) >= 0", "sup{f(x) : x ∈ ℝ^d} ≥ 0"),
    ],
)
def test_notions_are_shown_by_name(typed, pretty):
    assert printing.pretty(plain.read_claim(typed, DECLARED).links) == pretty


@pytest.mark.parametrize(
    ("typed", "pretty"),
    [
        ("inner(u, v)", "⟨u, v⟩"),
        ("norm(u)", "‖u‖"),
        ("Pr[X >= t]", "Pr[t ≤ X]"),
        ("Sum(a(k), k in 1..n)", "∑_{i=1}^n a(i)"),
    ],
)
def test_simplified_forms_are_made_familiar(typed, pretty):
    term = plain.read_claim(f"{typed} > 1", DECLARED).links[0].left
    assert printing.pretty(context().simplify(term)) == pretty


def test_two_things_of_one_name_are_told_apart():
    u = variable("u", vector("d"))
    link = as_relation(node("lt", call("f", u), call("f", variable("d"))))
    claim, _ = in_notation(Claim((link,)), {})
    assert printing.plain(claim.links) == "f(u) < f_(d_)"
    assert declarations(claim) == ["f function", "f_ function", "u in R^d"]


def test_a_hypothesis_about_one_outcome_is_not_shown_as_one_about_all():
    positive = as_relation(node("gt", call("X", OUTCOME), ZERO))
    claim, _ = in_notation(Claim((as_relation(TRUE),), (positive,)), {})
    assert printing.plain(claim.where) == "X(omega) > 0"

"""The two lines of docs/architecture.md give a function that every part of the product knows."""

import subprocess
import sys

PROGRAM = r"""
from pacproofs.kernel import operations

entry = operations.FUNCTIONS["exp"]
operations.FUNCTIONS["softplus"] = operations.OPERATIONS["softplus"] = entry

from pacproofs.kernel import syntax, terms

syntax._MEANINGS["softplus"] = lambda a: terms.node("log", 1 + terms.node("exp", a))

from pacproofs.notation import latex, plain, printing
from pacproofs.notation.sympy_writing import to_sympy
from pacproofs.settle import settle

claim = plain.read_claim("softplus(x) >= x")
assert latex.read_claim(printing.latex(claim.links)) == claim
assert settle(claim).verdict == "proved"
assert settle(plain.read_claim("softplus(x) <= x + 1")).verdict == "refuted"
assert to_sympy(claim.links[0].left).free_symbols
"""


def test_a_function_that_is_short_for_others_takes_two_lines():
    run = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr

"""`pacproofs new`: write a derivation to start from."""

from __future__ import annotations

import shlex
from pathlib import Path

from pacproofs.cli.arguments import Parser, UsageError

TEMPLATE = '''\
"""A derivation. Check it with `pacproofs audit`, or run its steps as tests with `pytest`."""

from sympy import Product, exp, log
from sympy.stats import Expectation

from pacproofs import Bernoulli, ForAll, Independent, Paper, integers, reals, sequences

paper = Paper({name!r}, title="How many examples rule out a bad hypothesis")
x, eps, delta = reals("x epsilon delta")
i, m = integers("i m")
errs = sequences("errs", random=True)  # 1 if the hypothesis errs on example i, and otherwise 0
sample = (i, 1, m)

with paper.result("Lemma 1") as lemma1:
    lemma1.claim(1 - x <= exp(-x))

with paper.result("Theorem 2") as theorem2:
    theorem2.given("0 < epsilon < 1, 0 < delta < 1", m >= 1, m >= log(1 / delta) / eps)
    theorem2.given(Independent(errs[i], sample), ForAll(Bernoulli(errs[i], eps), sample))
    fits = theorem2.chain(Expectation(Product(1 - errs[i], sample)))  # the chance of no error
    fits.eq("independence", Product(Expectation(1 - errs[i]), sample))
    fits.eq("one law", (1 - eps) ** m)
    fits.le("Lemma 1", exp(-eps * m), by=lemma1(x=eps))
    fits.le("choice of m", delta)
'''


def main(arguments: list[str]) -> int:
    parser = Parser("new", "Write NAME.py, a short working derivation.", "my_paper")
    parser.add_argument("name", metavar="NAME", help="an existing file is never overwritten")
    name = parser.parse_args(arguments).name.removesuffix(".py")
    path = Path(f"{name}.py")
    if path.name == ".py" or not name.isprintable():
        raise UsageError(f"{name!r} is not a name for a file")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(TEMPLATE.format(name=path.stem))
    except FileExistsError:
        raise UsageError(f"{path} exists, and is left as it is; choose another name") from None
    quoted = shlex.quote(str(path))
    print(f"Wrote {path}. Check it with either of:\n  pacproofs audit {quoted}\n  pytest {quoted}")
    return 0

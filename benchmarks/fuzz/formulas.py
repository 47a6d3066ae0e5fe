"""Fuzz a formula reader with atheris.

    python benchmarks/fuzz/formulas.py plain -max_total_time=600
    python benchmarks/fuzz/formulas.py latex -max_total_time=600

A reader may only return a formula or raise NotationError, within five seconds. What it returns
must print in every style, and read back the same from plain notation and from LaTeX.
"""

import sys

import atheris

with atheris.instrument_imports(include=["pacproofs.notation"]):
    from pacproofs.notation import latex, names, plain, printing
    from pacproofs.notation.errors import NotationError
    from pacproofs.notation.latex import commands

READERS = {"plain": plain.read_term, "latex": latex.read_term}
RELATIONS = {"plain": plain.read_relations, "latex": latex.read_relations}
PHRASES = {
    "plain": [
        *plain.SYMBOLS,
        *(f"{name}(" for name in names.FUNCTION_NAMES),
        *("oo", "pi", "log ", "log2", " and ", " in ", "1e-3", "0.5", ",(k,1,n))", "(x)", "x", ")"),
        *"εγπΓ√∞²⁻ⁿ₁½⌊⌋⌈⌉′\u0302\u00a0",
    ],
    "latex": [
        *(f"{name} " for name in sorted(commands.KNOWN | commands.FONTS.keys())),
        *(r"\frac", r"\binom", r"\sqrt", r"\sum_{k=1}^n", r"\prod_{k=1}^n", r"\int_0^1", r"\,dx"),
        *(r"\sum", r"\int", r"\le ", r"\in ", r"\infty ", r"\over ", r"\cdot ", r"\quad ", "\\\\"),
        *(r"\left", r"\right", r"\{", r"\}", r"\lfloor ", r"\rfloor ", r"\lvert ", r"\rvert "),
        *(r"\text", r"\mathrm", r"\mathit", r"\rm ", r"\text{and}", r"\text{(by x)}", r"\label"),
        *(r"\underbrace", r"\overset", r"\begin{align}", r"\atom", r"\Gamma ", r"\pi ", r"\prime "),
        *("{x}", "{2}", "{}", "(x+1)", "^{", "_{", "}", "d", "e", "H", "0.5", "≤", "ε", "²"),
    ],
}


def spelled(data: bytes, phrases: list[str]) -> str:
    """ASCII stands for itself, and each other byte for a phrase of the notation."""
    return "".join(chr(b) if b < 128 else phrases[(b - 128) % len(phrases)] for b in data)


def check(notation: str, text: str) -> None:
    for read in (READERS[notation], RELATIONS[notation]):
        try:
            formula = read(text)
        except NotationError as error:
            assert error.column is None or 1 <= error.column <= len(text) + 1, error
            continue
        readers = RELATIONS if isinstance(formula, tuple) else READERS
        assert readers["plain"](printing.plain(formula)) == formula
        assert readers["latex"](printing.latex(formula)) == formula
        assert printing.pretty(formula) and printing.mathml(formula)


def main() -> None:
    notation, *options = sys.argv[1:]

    def run(data: bytes) -> None:
        raw = data.startswith(b"\0")
        text = data[1:].decode(errors="replace") if raw else spelled(data, PHRASES[notation])
        try:
            check(notation, text)
        except Exception as error:
            error.add_note(f"while reading {text!r}")
            raise

    atheris.Setup([sys.argv[0], "-timeout=5", "-max_len=80", *options], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()

"""Where a printed term needs brackets. A `Style` says what each part looks like."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable

from flint import fmpq, fmpz

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.operations import BINDERS, RANGE_BINDERS
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import HALF, ONE, ZERO, Term, decimal, node, number
from pacproofs.notation.concepts import ONE_BY_ONE, OUTCOME
from pacproofs.notation.limits import NESTED_RUN
from pacproofs.notation.printing.notions import Notion, Part, notion_of, presentable
from pacproofs.notation.printing.stand_ins import as_meant
from pacproofs.notation.printing.templates import SLOTS, TEMPLATES, Level, Template, level_of
from pacproofs.notation.radicals import REAL_ROOT, as_odd_root

Printable = Term | Relation | Iterable[Relation]


SIGNS = {"<=": "≤", ">=": "≥", "==": "=", "!=": "≠", "-": "−", "neg": "−", "pi": "π", "oo": "∞"}
FENCES = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉"}
SLOT = re.compile(r"#(\d)([apcnds]?)")
_INVERSE = {"add": "sub", "mul": "div"}


class Style(ABC):
    """A way to print. The abstract methods take parts that are already printed."""

    exact = True
    """Whether the text has to read back as the very same term."""

    stacked = False
    """Whether fractions and exponents are set in two dimensions, and so need no brackets."""

    big_operators = True
    """Whether a sum stands after its sign and reaches on, and is not the argument of a name."""

    @abstractmethod
    def symbol(self, op: str) -> str:
        """A constant, a relation sign, `+`, `-`, `neg`, `/` or `and`."""

    @abstractmethod
    def name(self, name: str) -> str: ...

    @abstractmethod
    def bracket(self, text: str) -> str: ...

    @abstractmethod
    def times(self, left: str, right: str) -> str:
        """What stands between two factors."""

    @abstractmethod
    def power(self, base: str, exponent: str) -> str: ...

    @abstractmethod
    def function(self, term: Term, arguments: list[str]) -> tuple[str, Level]: ...

    @abstractmethod
    def binder(self, op: str, body: str, index: str, low: str, high: str) -> str: ...

    @abstractmethod
    def template(self, templates: Template) -> str:
        """This style's own, among the ways to write a notion."""

    def literal(self, template: str) -> str:
        """The template, with all but its slots printed."""
        return template

    def root(self, radicand: str, index: str) -> str:
        return f"{REAL_ROOT}({radicand}, {index})"

    def fraction(self, top: str, bottom: str) -> str:
        return f"{top}/{bottom}"

    def digits(self, text: str) -> str:
        return text

    def show(self, formula: Printable) -> str:
        """A term, a relation, or relations, which are chained where their sides meet."""
        if isinstance(formula, Term):
            return self.at(formula, Level.STATEMENT)
        relations = (formula,) if isinstance(formula, Relation) else tuple(formula)
        parts: list[str] = []
        last = None
        for left, op, right in relations:
            joint = self.symbol("and") if parts else ""
            if left.sort == PROPOSITION and op == ">" and right is ZERO:
                level = Level.CONJUNCTION if len(relations) > 1 else Level.STATEMENT
                parts += [joint, self.at(left, level)]
                last = None
                continue
            if left is not last:
                parts += [joint, self.at(left)]
            parts += [self.symbol(op), self.at(right)]
            last = right
        return "".join(parts)

    def at(self, part: Part, level: Level = Level.SUM) -> str:
        """In brackets, if it holds together less tightly than `level`.

        Where a value is expected, a proposition is shown as its indicator.
        """
        if isinstance(part, Term) and part.sort == PROPOSITION and level >= Level.SUM:
            part = Notion("indicator", (part,))
        text, own = self.layout(part)
        return text if own >= level else self.bracket(text)

    def layout(self, part: Part) -> tuple[str, Level]:
        part = part if self.exact else as_meant(part)
        if isinstance(part, str):
            return self.digits(part) if part.isdigit() else self.name(part), Level.ATOM
        if isinstance(part, Notion):
            return self._notion(part)
        if part is OUTCOME:
            return self.name("omega"), Level.ATOM
        term = presentable(part) if part.op in BINDERS else part
        notion = notion_of(term, exact=self.exact and not self.stacked) if term.opaque else None
        return self._arithmetic(term) if notion is None else self.layout(notion)

    def _notion(self, notion: Notion) -> tuple[str, Level]:
        first = notion.parts[0] if notion.parts else None
        if notion.key == "product" and isinstance(first, Term):
            return self._arithmetic(first)
        template = self.template(TEMPLATES[notion.key])

        def filled(slot: re.Match[str]) -> str:
            return self.at(notion.parts[int(slot[1]) - 1], SLOTS[slot[2]])

        return SLOT.sub(filled, self.literal(template)), level_of(notion.key, template)

    def _arithmetic(self, term: Term) -> tuple[str, Level]:
        written = _as_written(term)
        if radical := as_odd_root(written):
            return self.root(*map(self.at, radical)), Level.ATOM
        if written is not term and written.opaque:
            is_stated = written.sort == PROPOSITION
            return self.layout(Notion("indicator", (written,)) if is_stated else written)
        term = written
        op, args = term.op, term.args
        if op == "variable" or (op == "call" and not args):
            return self.name(term.name), Level.ATOM
        if op in ("number", "decimal"):
            text = str(term.value) if op == "number" else _decimal(term.value, not self.stacked)
            return self.digits(text if self.exact else text.removesuffix(".0")), Level.ATOM
        if not args:
            return self.symbol(op), Level.ATOM
        if op == "neg":
            return self.symbol("neg") + self.at(args[0], Level.PRODUCT), Level.NEGATION
        if op in ("add", "sub"):
            return self._sum(term), Level.SUM
        if op == "div" and self.stacked:
            return self.fraction(self.at(args[0]), self.at(args[1])), Level.POWER
        if op in ("mul", "div"):
            return self._product(term), Level.PRODUCT
        if op == "pow":
            exponent = self.at(args[1], Level.SUM if self.stacked else Level.ATOM)
            return self.power(self.at(args[0], Level.ATOM), exponent), Level.POWER
        if op in RANGE_BINDERS:
            reach = Level.POWER if op == "Product" else Level.PRODUCT
            body = self.at(args[0], reach if self.big_operators else Level.SUM)
            text = self.binder(op, body, *map(self.at, args[1:]))
            return text, Level.SUM if self.big_operators else Level.ATOM
        return self.function(term, [self.at(arg) for arg in args])

    def _run(self, term: Term, op: str) -> list[tuple[bool, Term]]:
        """The operands that can stand in a row, each with whether it subtracts or divides."""
        inverse = "" if self.stacked and op == "mul" else _INVERSE[op]
        operands = [(False, term)]
        previous = ""
        while (head := _as_written(operands[0][1])).op in (op, inverse):
            if as_odd_root(head) or (previous and head.sort == ONE_BY_ONE):
                break
            if previous and len(operands) + len(head.args) - 1 > NESTED_RUN:
                break
            if self.exact and head.op == previous == op:
                break
            rest = [(head.op == inverse, arg) for arg in head.args[1:]]
            operands[:1] = [(False, head.args[0]), *rest]
            previous = head.op
        return operands

    def _sum(self, term: Term) -> str:
        operands = self._run(term, "add")
        parts = [self.at(operands[0][1], Level.NEGATION)]
        for subtract, operand in operands[1:]:
            written = _as_written(operand)
            # A typed `a + -b` keeps its shape, unless it reads back the same as `a - b`.
            free = written is not operand or not self.exact or len(operands) > NESTED_RUN
            if written.op == "neg" and free and not subtract:
                subtract, written = True, written.args[0]
            parts += [self.symbol("-" if subtract else "+"), self.at(written, Level.PRODUCT)]
        return "".join(parts)

    def _product(self, term: Term) -> str:
        parts: list[str] = []
        left = ""
        for divide, operand in self._run(term, "mul"):
            text = self.at(operand, Level.POWER)
            sign = self.symbol("/") if divide else self.times(left, text) if parts else ""
            parts += [sign, text]
            # A divisor goes with its slash, so that no style sets 5/4*x as 5/4x.
            left = sign + text if divide else text
        return "".join(parts)


def is_single(term: Term) -> bool:
    """Whether the term is one name or one number."""
    return all(arg is OUTCOME for arg in _as_written(term).args)


def _as_written(term: Term) -> Term:
    """The top of a computed term, such as mul(-1/2, x, pow(y, -1)), as one writes it: -x/(2*y).

    The value and the domain stay the same. A term that a reader made is left as it is, since
    readers make no negative or fractional `number`.
    """
    op = term.op
    if op in ("number", "decimal"):
        value = term.value
        if value < 0:
            return -_magnitude(term)
        if value.q != 1 and (op == "number" or not _places(value)):
            return number(fmpq(value.p)) / number(fmpq(value.q))
    elif op in ("add", "mul") and len(term.args) == 1:
        return _as_written(term.args[0])
    elif op == "pow" and term.args[1] is HALF:
        return node("sqrt", term.args[0])
    elif op == "mul" and any(map(_is_computed, term.args)):
        return _quotient(term.args)
    elif op == "pow" and _is_computed(term):
        return _quotient((term,))
    return term


def _magnitude(term: Term) -> Term:
    return (decimal if term.op == "decimal" else number)(abs(term.value))


def _is_computed(factor: Term) -> bool:
    if factor.op == "pow":
        return factor.args[1].op == "number" and factor.args[1].value < 0
    return factor.value < 0 or (factor.op == "number" and factor.value.q != 1)


def _quotient(factors: tuple[Term, ...]) -> Term:
    negative = False
    top: list[Term] = []
    bottom: list[Term] = []
    for factor in factors:
        if not _is_computed(factor):
            top.append(factor)
        elif factor.op == "pow":
            base, exponent = factor.args[0], _magnitude(factor.args[1])
            bottom.append(base if exponent is ONE else base**exponent)
        else:
            negative ^= factor.value < 0
            size = _as_written(_magnitude(factor))
            for side, part in zip((top, bottom), size.args or (size,), strict=False):
                side += [] if part is ONE else [part]
    result = _as_written(node("mul", *top)) if top else ONE
    result = result / node("mul", *bottom) if bottom else result
    return -result if negative else result


def _places(value: fmpq) -> int:
    """Enough decimal places to write the value exactly, or 0 if its decimals never end."""
    places = int(value.q.bit_length())
    return places if fmpz(10) ** places % value.q == 0 else 0


def _decimal(value: fmpq, exponents: bool) -> str:
    places = _places(value)
    digits = str((value * fmpz(10) ** places).p).rjust(places + 1, "0")
    whole, fraction = digits[:-places], digits[-places:].rstrip("0")
    figures = digits.strip("0")
    if exponents and len(whole + fraction) - len(figures) > 6:
        exponent = len(digits.lstrip("0")) - places - 1
        return f"{figures[0]}.{figures[1:]}".rstrip(".") + f"e{exponent}"
    return f"{whole}.{fraction or 0}"

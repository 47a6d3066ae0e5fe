"""From nodes to terms: which reading each kind of factor gets."""

from __future__ import annotations

from pacproofs.kernel.sorts import SET
from pacproofs.kernel.terms import INFINITY, ONE, ZERO, Term, node, variable
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import (
    arithmetic,
    arrays,
    binders,
    chance,
    commands,
    functions,
    integrals,
    logic,
    scalars,
    sets,
    shapes,
    variables,
)
from pacproofs.notation.latex.evidence import Usage
from pacproofs.notation.latex.meanings import FormulaGuess, Meaning
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    only,
    quote,
    refusal,
    split,
    summands,
    two_readings,
)
from pacproofs.notation.latex.scripts import raised, with_scripts
from pacproofs.notation.latex.state import Factor, Order, Reading
from pacproofs.notation.latex.symbols import symbol_of, written
from pacproofs.notation.latex.unknowns import unexpected, unknown
from pacproofs.notation.pieces import numeral

_FENCES = {"⌊": "floor", "⌈": "ceil", "|": "abs"}
_LATTICE = {"wedge": "min", "vee": "max"}


class Reader(Reading):
    def apart(self) -> Reader:
        return Reader(self.glossary, self.mode)

    def proposition(self, nodes: Nodes) -> Term:
        return logic.proposition(self, nodes)

    def optimal(self, point: Term, nodes: Nodes) -> Term:
        return binders.optimal(self, point, nodes)

    def value(self, nodes: Nodes) -> Term:
        if len(nodes) == 1:
            return self.factor(nodes, 0).term
        if has(nodes, "join") and not self.is_scalar:
            return self._joined(nodes)
        return arithmetic.total(self, nodes)

    def _joined(self, nodes: Nodes) -> Term:
        runs, joins = split(nodes, lambda each: each.kind == "join")
        kinds = {join.text for join in joins}
        if sets.is_set(self, nodes):
            return unknown(self, nodes, SET)
        if len(kinds) > 1 or not kinds <= _LATTICE.keys() or has(nodes, "sign"):
            raise refusal(joins[:1], "is read only by itself, as a minimum or a maximum")
        return node(_LATTICE[kinds.pop()], *map(self.value, runs))

    def factor(self, nodes: Nodes, at: int) -> Factor:
        term, end = self._unsuffixed(nodes, at)
        if end == len(nodes) or nodes[end].text != "!":
            return Factor(term, end)
        if end + 1 < len(nodes) and nodes[end + 1].text == "!":
            raise two_readings(nodes[at : end + 2], "(n!)!", "the double factorial")
        if nodes[end - 1].above:
            raise NotationError("put brackets round what comes before this", nodes[end].column)
        return Factor(with_scripts(self, node("factorial", term), nodes[end]), end + 1)

    def _unsuffixed(self, nodes: Nodes, at: int) -> Factor:
        head = nodes[at]
        if not self.is_scalar and shapes.is_indicator(nodes, at):
            return chance.indicator(self, nodes, at)
        if head.is_symbol:
            return self._symbol(nodes, at)
        if head.kind == "command":
            return self._command(nodes, at)
        if head.kind == "number":
            return Factor(self._number(nodes, at), at + 1)
        if head.kind == "bracket":
            return Factor(self._bracket(nodes, at), at + 1)
        if head.kind == "group":
            return Factor(self._braces(head), at + 1)
        if head.kind == "integral":
            return Factor(integrals.integral(self, head), at + 1)
        if head.kind == "prose":
            return Factor(self._prose(nodes, at), at + 1)
        raise unexpected(head)

    def _symbol(self, nodes: Nodes, at: int) -> Factor:
        head = nodes[at]
        if self.mode != "manuscript":
            scalars.check_backslash(head)
        if self.is_scalar:
            if head.kind == "word" and head.text in ("Pr", "det", "dim"):
                self.beyond_numbers([head])
            return scalars.scalar_factor(self, nodes, at)
        name = symbol_of(head).name
        is_own = self.glossary.declared(name, "kind") or (
            head.text == "E" and self.glossary.is_function(name)
        )
        is_free = not is_own or bool(head.fonts)
        if is_free and shapes.chance_operator(nodes, at):
            return chance.moment(self, nodes, at)
        if head.text in arrays.MATRIX_FUNCTIONS and not head.is_scripted and at + 1 < len(nodes):
            return arrays.matrix_function(self, nodes, at)
        if shapes.order_symbol(nodes, at) and not self._is_function(nodes, at):
            return Factor(self._order(head, nodes[at + 1]), at + 2)
        return variables.symbol_factor(self, nodes, at)

    def _is_function(self, nodes: Nodes, at: int) -> bool:
        name = symbol_of(nodes[at]).name
        return self.glossary.is_function(name) is not None or name.stem in self.bound

    def _order(self, head: FormulaNode, bracket: FormulaNode) -> Term:
        """It stands for another function at each place, so it must never get a name."""
        is_plain = not head.is_scripted and set(head.fonts) <= {"cal", "rm", "scr"}
        if (
            not is_plain
            or head.text in ("o", "omega")
            or bracket.is_scripted
            or self.bound
            or self.is_averaged
        ):
            raise refusal([head, bracket], "is asymptotic notation that is not read", "asymptotic")
        size = self.value(bracket.inside)
        self.orders.append(Order(variable(f"order_{head.start}_"), head.text, size))
        return self.orders[-1].variable

    def _command(self, nodes: Nodes, at: int) -> Factor:
        head = nodes[at]
        text = head.text
        is_extremum = text in commands.EXTREMA and (head.below or text not in commands.FUNCTIONS)
        if text in commands.SUMS or is_extremum:
            return binders.big_operator(self, nodes, at)
        if text in commands.FUNCTIONS:
            return functions.function(self, nodes, at)
        if text in (r"\frac", r"\binom", r"\sqrt"):
            return functions.stack(self, nodes, at)
        if text == r"\nabla":
            return arrays.gradient(self, nodes, at)
        if text == r"\infty":
            return Factor(INFINITY, at + 1)
        return self._not_understood(nodes, at)

    def _not_understood(self, nodes: Nodes, at: int) -> Factor:
        """A limit, a derivative, an integral with no variable, or an accent on several symbols."""
        head = nodes[at]
        text = head.text
        if text == r"\int" and self.is_scalar:
            message = r"this integral does not end in a differential such as \,dx"
            raise NotationError(message, head.column, "opaque")
        if text in commands.ACCENTS and self.is_scalar:
            raise refusal([head], "is read only on one letter", "opaque")
        if text == r"\emptyset":
            return Factor(unknown(self, [head], SET), at + 1)
        if text in (r"\top", r"\bot") and len(nodes) == 1 and not head.is_scripted:
            self.beyond_numbers([head])
            return Factor(variable(f"{text[1:]}_value"), at + 1)
        if text == r"\#" and shapes.bracket_at(nodes, at + 1):
            count = unknown(self, nodes[at : at + 2])
            self.bring(node("ge", count, ZERO), "a count is at least 0")
            return Factor(count, at + 2)
        if text in (*commands.LIMITS, r"\int", r"\partial", r"\#"):
            self.guess(FormulaGuess(f"{quote([head])} is taken to end at the next + or -"))
            return Factor(unknown(self, nodes[at:]), len(nodes))
        if text in commands.ACCENTS and not only(head.arguments[0].inside, "number"):
            end = at + 1 + bool(shapes.bracket_at(nodes, at + 1))
            return Factor(unknown(self, nodes[at:end]), end)
        raise unexpected(head)

    def _number(self, nodes: Nodes, at: int) -> Term:
        head = nodes[at]
        after = "".join(token.text for token in head.tokens[head.end : head.end + 3])
        if after[:1] in ("e", "E") and after[1:].lstrip("+-")[:1].isdigit():
            raise two_readings(nodes[at : at + 2], "a multiple of e", "a power of ten")
        if head.fonts and head.text != "0":
            self.beyond_numbers([head])
            self.guess(FormulaGuess(f"{quote([head])} is taken to be a vector"))
            ones = variable(f"ones_{head.text}", self.glossary.sort_of(Meaning("vector")))
            return with_scripts(self, ones, head)
        return with_scripts(self, numeral(head.text, head.column - 1), head)

    def _bracket(self, nodes: Nodes, at: int) -> Term:
        head = nodes[at]
        if head.text == "‖":
            return arrays.norm(self, head, head.inside)
        if shapes.is_doubled_bar(head) and not self.is_scalar:
            return arrays.norm(self, head, head.inside[0].inside)
        if head.text == "⟨":
            return arrays.inner_product(self, head)
        if not head.inside:
            raise arithmetic.missing(head)
        if head.text == "|":
            return with_scripts(self, self._between_bars(head), head)
        if head.text in _FENCES:
            return with_scripts(self, node(_FENCES[head.text], self.value(head.inside)), head)
        if head.text == "⟦":
            return with_scripts(self, self.proposition(head.inside), head)
        self._check_grouping(nodes, at)
        return with_scripts(self, self.value(head.inside), head)

    def _check_grouping(self, nodes: Nodes, at: int) -> None:
        """A lone letter needs no brackets, so [n] means something more, unless it is [n]_+."""
        head, after = nodes[at], shapes.bracket_at(nodes, at + 1)
        if head.text != "(" and not head.is_scripted:
            lone = only(head.inside, "letter", "word")
            if lone and not lone.above:
                raise two_readings([head], "the letter itself", "a set or a rounding")
            if len(nodes) == 1:
                self.guess(
                    FormulaGuess(
                        f"the brackets of {quote([head])} are taken to mean nothing more", safe=True
                    )
                )
        if (
            after
            and not self.is_scalar
            and shapes.holds_arguments(after)
            and only(after.inside, "letter")
        ):
            raise two_readings([head, after], "a product", "the value of a function")

    def _between_bars(self, bars: FormulaNode) -> Term:
        inside = bars.inside
        if self.is_scalar:
            is_known = scalars.is_size(bars) and (
                scalars.is_declared_number(self, inside[0]) or scalars.stands_alone(self, inside[0])
            )
            if scalars.is_size(bars) and not is_known:
                name = symbol_of(inside[0]).stem
                message = f"bars round {name} may mean the size of a set or an absolute value"
                raise NotationError(message, bars.column, "cardinality", name)
            return node("abs", self.value(inside))
        if sets.is_set(self, inside) or self._looks_like_a_set(bars):
            return self._cardinality(bars)
        term = self.operand(self.value(inside))
        if term.sort.is_vector:
            self.guess(FormulaGuess(f"{quote([bars])} is taken to be the Euclidean norm"))
            return node("norm", term)
        return node("abs", term) if term.sort.is_scalar else unknown(self, [bars.bare()])

    def _cardinality(self, bars: FormulaNode) -> Term:
        size, name = sets.cardinality(self, bars.inside), only(bars.inside, "letter")
        if name and "cal" in name.fonts and name.text in ("H", "F"):  # of hypotheses or functions
            guess = FormulaGuess(f"the class {quote([name])} is taken not to be empty")
            self.bring(node("ge", size, ONE), "a class has a member", guess)
        return size

    def _looks_like_a_set(self, bars: FormulaNode) -> bool:
        if not scalars.is_size(bars) or bars.inside[0].above:
            return False
        head = bars.inside[0]
        name = symbol_of(head).name
        if self.glossary.entry(Usage(name)).meaning.kind or (
            self.glossary.is_random(name) and "cal" not in head.fonts
        ):
            return False
        shown = written(name)
        if "cal" in head.fonts:
            return True
        error = two_readings([bars], "the size of a set", "an absolute value", name.stem)
        self.likely(
            f"{quote([bars])} is taken to be an absolute value, not a size", error, f"set {shown}"
        )
        return False

    def _braces(self, group: FormulaNode) -> Term:
        """Braces do not show in print, so they are refused where brackets would matter."""
        inside = group.inside
        if not inside:
            raise arithmetic.missing(group)
        if len(summands(inside)) == 1 and inside[0].kind != "sign":
            first = self.factor(inside, 0)
            if first.end == len(inside):
                return with_scripts(self, first.term, group)
        error = two_readings([group], "the same in brackets", "what is printed, with none")
        if (
            group.tokens[group.start].text in commands.BRACES
            or group.is_scripted
            or len(summands(inside)) > 1
        ):
            raise error
        self.likely(f"the braces round {quote([group])} are taken as brackets", error)
        return self.value(inside)

    def _prose(self, nodes: Nodes, at: int) -> Term:
        head = nodes[at]
        message = f"the text {quote([head])} may be a condition: state conditions apart"
        error = NotationError(message, head.column, "text")
        if (len(nodes) > 1 and not has(nodes, "times")) or head.text == r"\ref":
            raise error
        self.likely(f"{quote([head])} is taken to be the name of a quantity", error)
        named = head.bare()
        named.below = head.below
        return raised(self, unknown(self, [named]), head, head.above)

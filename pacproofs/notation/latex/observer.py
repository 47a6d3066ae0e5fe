"""The first pass over a formula: it gathers evidence about names, and reads nothing."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise, starmap

from pacproofs.kernel.terms import INFINITY, ZERO
from pacproofs.notation.latex import commands, shapes, spaces
from pacproofs.notation.latex.chains import SignChain, chains
from pacproofs.notation.latex.conventions import explained_by
from pacproofs.notation.latex.dependence import note_dependence
from pacproofs.notation.latex.evidence import MEMBER, VALUE, Seen, SortEvidence, Usage
from pacproofs.notation.latex.heads import NUMBER, heads, may_be_matrix
from pacproofs.notation.latex.meanings import Meaning, Name
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    is_dots,
    is_separator,
    listed,
    only,
    spelling,
    split,
    summands,
    typed,
)
from pacproofs.notation.latex.parsed import Parsed
from pacproofs.notation.latex.randomness import note_randomness
from pacproofs.notation.latex.symbols import are_spelled_together, is_transpose, letters, symbol_of

_NUMBER, _VECTOR, _MATRIX = Meaning("number"), Meaning("vector"), Meaning("matrix")
_SET, _EVENT = Meaning("set"), Meaning("event")
_WEAK, _STRONG, _STATED = 1, 4, 40
_ORDER = ("<", "<=", ">", ">=", "lesssim", "gtrsim")
_OF_MATRICES = frozenset(("tr", "Tr", "trace", "det", "rank", "lambda_min", "lambda_max"))
_MATRIX_NORMS = frozenset(("F", "F@rm", "op", "o p", "Fro", "Frob"))
LIMITS = {r"\infty": INFINITY, r"+ \infty": INFINITY, "0": ZERO, "0^<+>": ZERO}


def observed(formula: Parsed) -> SortEvidence:
    observer = _Observer()
    for chain in formula.all_chains:
        observer.chain(chain)
        note_randomness(chain, observer.evidence)
        note_dependence(chain, observer.evidence)
        observer.evidence.explained.update(explained_by(chain))
    return observer.evidence


def signature(left: Nodes) -> tuple[FormulaNode, list[FormulaNode]] | None:
    """The name and the domain in f : A."""
    runs = split(left, lambda node: node.text == ":")[0]
    return (runs[0][0], runs[1]) if len(runs) == 2 and only(runs[0], "letter", "word") else None


class _Observer:
    def __init__(self) -> None:
        self.evidence = SortEvidence()

    def chain(self, chain: SignChain) -> None:
        for side in chain.sides:
            for term, last in pairwise(side):
                if is_dots(term) and only(last, "letter"):
                    self.evidence.note(symbol_of(last[0]).name, Seen.CONFINED)
            for term in side:
                self._run(
                    term, in_relation=bool(chain.signs) and chain.signs[0].text in (*_ORDER, "=")
                )
        for sign, (lefts, rights) in zip(chain.signs, pairwise(chain.sides), strict=True):
            if sign.text == "to" and (named := signature(lefts[-1])):
                for name in (*[left[0] for left in lefts[:-1] if only(left, "letter")], named[0]):
                    self._function(symbol_of(name).name, named[1], rights[0])
                continue
            for left in lefts:
                self._relation(left, sign.text, rights[0])

    def _vote(self, uses: list[Usage], meaning: Meaning, weight: int = _STRONG) -> None:
        for use in uses:
            if use != NUMBER:
                self.evidence.votes[use][meaning] += weight
        if uses and meaning.kind == "vector" and meaning.rows:
            self.evidence.dimensions[meaning.rows] += 1

    def _alike(self, uses: list[Usage]) -> None:
        if NUMBER in uses:
            self._vote(uses, _NUMBER, _WEAK)
            return
        for first, second in pairwise(uses):
            self.evidence.tie(first, second)

    def _relation(self, left: Nodes, sign: str, right: Nodes) -> None:
        if tupled := only(left, "bracket") if sign in ("in", "sim") else None:
            subjects = [part[0] for part in listed(tupled.inside) if only(part, "letter")]
        else:
            subjects = list(left) if only(left, "letter", "word") else []
        names = [symbol_of(subject).name for subject in subjects]
        if sign in _ORDER:
            self._vote(heads(left) + heads(right), _NUMBER, _WEAK)
        elif sign in ("=", ":=", "=:", "gets", "!="):
            self._equation(left, right)
        elif sign in ("in", "notin"):
            self._membership(left, right)
        elif sign in ("subset", "supset"):
            self._inclusion(*((left, right) if sign == "subset" else (right, left)))
        elif sign in ("preceq", "succeq", "prec", "succ"):
            self._vote(heads(left) + heads(right), _MATRIX)
        elif sign == "to" and names and spelling(right) in LIMITS:
            self.evidence.limits[names[0].stem] = LIMITS[spelling(right)]
        for name in names if sign == "in" and not spaces.members(right) else ():
            self.evidence.note(name, Seen.PASSED)

    def _equation(self, left: Nodes, right: Nodes) -> None:
        self._alike(heads(left) + heads(right))
        if only(left, "letter", "word"):
            self.evidence.definitions.setdefault(symbol_of(left[0]).name, right)
            if (braces := only(right, "bracket")) and braces.text == r"\{":
                self._vote(heads(left), _SET, _WEAK)
        elif len(left) == 2 and left[0].is_symbol and left[1].is_grouping:
            self._entries([node for node in left[1].inside if node.is_symbol], right)
            if point := only(left[1].inside, "letter"):
                self.evidence.formulas[left[0]] = point, right

    def _entries(self, variables: list[FormulaNode], body: Nodes) -> None:
        """Where w varies and only w_i is used, w_i varies with it."""
        used = {symbol_of(node).name for node in letters(body)}
        for name in (symbol_of(variable).name for variable in variables):
            if name not in used and any(other.stem == name.stem for other in used):
                self.evidence.note(name, Seen.WHOLE)

    def _membership(self, left: Nodes, right: Nodes) -> None:
        if meaning := spaces.members(right):
            self._vote(heads(left), meaning, _STATED)
        elif only(right, "letter", "word"):
            self._vote(heads(right), _SET)
            self._alike([*heads(left), Usage(symbol_of(right[0]).name, MEMBER)])
        elif has(right, "join"):
            for run in split(right, lambda node: node.kind == "join")[0]:
                self._vote(heads(run) if only(run, "letter") else [], _SET)

    def _inclusion(self, part: Nodes, whole: Nodes) -> None:
        self._vote(heads(part) + heads(whole), _SET, _WEAK)
        if only(part, "letter", "word") and (meaning := spaces.members(whole)):
            self._vote([Usage(symbol_of(part[0]).name, MEMBER)], meaning, _STATED)

    def _function(self, name: Name, domain: Nodes, values: Nodes) -> None:
        self.evidence.note(name, Seen.APPLIED)
        if only(domain, "bracket"):
            self.evidence.note(name, Seen.CONFINED)
        factors = split(domain, lambda node: node.text == "*")[0]
        parts = [*((str(place), run) for place, run in enumerate(factors)), (VALUE, values)]
        for part, run in parts:
            if meaning := spaces.members(run):
                self._vote([Usage(name, part)], meaning, _STATED)
            elif only(run, "letter", "word"):
                self.evidence.tie(Usage(name, part), Usage(symbol_of(run[0]).name, MEMBER))

    def _nested(self, nodes: Nodes, in_relation: bool = True) -> None:
        if not nodes:
            return
        if not has(nodes, "relation"):
            self._run(nodes, in_relation)
            return
        for run in split(
            nodes, lambda n: n.kind in ("connective", "prose", "bar") or n.text in (":", ";")
        )[0]:
            for chain in chains(run):
                self.chain(chain)

    def _run(self, nodes: Nodes, in_relation: bool) -> None:
        if only(nodes, "letter"):
            self._symbol(nodes, 0, in_relation)
            return
        in_relation = in_relation and all(node.text != "circ" for node in nodes)
        for run in split(nodes, lambda node: is_separator(node) or node.kind == "join")[0]:
            terms = summands(run)
            if len(terms) > 1:
                self._alike(heads(run))
            for _, factors in terms:
                in_arithmetic = in_relation or len(terms) > 1 or len(factors) > 1
                for at, node in enumerate(factors):
                    if node.is_symbol:
                        self._symbol(factors, at, in_arithmetic)
                    elif node.inside or node.arguments or node.is_scripted:
                        self._other(factors, at)

    def _symbol(self, factors: Nodes, at: int, in_arithmetic: bool) -> None:
        node, bracket = factors[at], shapes.bracket_at(factors, at + 1)
        symbol, evidence = symbol_of(node), self.evidence
        if operator := shapes.chance_operator(factors, at):
            if operator == "Pr":
                self._event(shapes.averaged(factors, at)[0])
            self._nested(node.below.inside if node.below else [], in_relation=False)
            return
        is_gradient = at > 0 and factors[at - 1].text == r"\nabla"
        if bracket and shapes.is_entry(node, bracket):
            evidence.note(symbol.name, Seen.AT_ALL)
        elif bracket and (is_gradient or shapes.looks_applied(node, bracket)):
            evidence.note(
                symbol.name,
                Seen.APPLIED if is_gradient or shapes.holds_arguments(bracket) else Seen.AT_ALL,
            )
            evidence.applications[symbol.name] += shapes.holds_arguments(bracket)
            self._arguments(node, bracket)
        else:
            is_followed = bracket or shapes.may_be_increment(factors, at)
            is_alone = in_arithmetic and not is_followed and not is_gradient
            evidence.note(symbol.name, Seen.ALONE if is_alone else Seen.AT_ALL)
            evidence.applications[symbol.name] -= 2 * is_alone
        for index in symbol.indices:
            self._nested(index, in_relation=False)
            if len(index) == 1 and index in symbol.upper:
                evidence.note(symbol.name, Seen.PLAINLY_INDEXED)
            if not only(index, "number"):
                evidence.note(symbol.name, Seen.NUMBERED)
        if not {"bold", "vec"}.isdisjoint(node.fonts):
            self._vote([Usage(symbol.name)], _MATRIX if shapes.is_capital(node) else _VECTOR, _WEAK)
        self._spelling(factors, at)
        self._raised(factors, at)

    def _spelling(self, factors: Nodes, at: int) -> None:
        node, symbol, evidence = factors[at], symbol_of(factors[at]), self.evidence
        if symbol.exponent and spelling(symbol.exponent.inside) in ("0", "1"):
            evidence.note(symbol.name, Seen.RAISED_INDEX)
        if not any(starmap(are_spelled_together, pairwise(factors[max(at - 1, 0) : at + 2]))):
            evidence.note(symbol.name, Seen.APART)
        if "star" in node.marks:
            is_star = r"\star" in typed([node])
            evidence.note(symbol.name, Seen.WITH_STAR if is_star else Seen.WITH_ASTERISK)

    def _arguments(self, function: FormulaNode, bracket: FormulaNode) -> None:
        symbol = symbol_of(function)
        if symbol.stem in ("diag", "Diag") and not any(map(shapes.is_capital, bracket.inside)):
            self._vote([Usage(symbol.name, VALUE)], _MATRIX)
        if symbol.stem in _OF_MATRICES:
            self._vote(
                [use for use in heads(bracket.inside) if use.name.stem[:1].isupper()], _MATRIX
            )
            return
        for place, argument in enumerate(split(bracket.inside, is_separator)[0]):
            self._alike([Usage(symbol.name, str(place)), *heads(argument)])
            if only(argument, "letter"):
                self.evidence.note(symbol_of(argument[0]).name, Seen.PASSED)

    def _event(self, nodes: Nodes) -> None:
        if has(nodes, "relation"):
            return
        for run in split(nodes, lambda node: is_separator(node) or node.kind == "join")[0]:
            named = [node for node in run if node.text not in (r"\bigcup", r"\bigcap", r"\neg")]
            if only(named, "letter") and shapes.is_capital(named[0]):
                self._vote([Usage(symbol_of(named[0]).name)], _EVENT)
            elif only(named, "bracket"):
                self._event(named[0].inside)

    def _raised(self, factors: Nodes, at: int) -> None:
        node = factors[at]
        exponent = symbol_of(node).exponent if node.is_symbol else node.above
        if exponent is None:
            return
        if not shapes.is_transposed(node):
            self._nested(exponent.inside, in_relation=False)
            self._vote(heads(exponent.inside), _NUMBER, _WEAK)
            base = only(node.inside if node.text == "(" else [node], "letter")
            is_squared = spelling(exponent.inside) == "2" and not shapes.bracket_at(factors, at + 1)
            if is_squared and base and not shapes.is_capital(base):
                self._vote([Usage(symbol_of(base).name)], _NUMBER, _WEAK)
        elif is_transpose(exponent) or self._is_row(factors, at):
            self._transposed(factors, at, _STRONG if is_transpose(exponent) else _WEAK)

    def _is_row(self, factors: Nodes, at: int) -> bool:
        """A plain T is a transpose before another factor, unless it is on (1 - p) or the like."""
        after = shapes.node_at(factors, at + 1)
        is_followed = after is not None and (
            after.is_symbol or after.is_grouping or after.text == r"\nabla"
        )
        is_rate = (
            factors[at].text in ("e", "gamma", "rho", "beta", "lambda")
            or factors[at].kind == "number"
        )
        return is_followed and not is_rate and NUMBER not in heads(factors[at].inside)

    def _transposed(self, factors: Nodes, at: int, weight: int) -> None:
        node = factors[at]
        for use in heads([*factors[max(at - 2, 0) : at], replace(node, above=None)], True):
            self._vote(
                [use],
                _MATRIX if use.name.stem[:1].isupper() and not use.name.indices else _VECTOR,
                weight,
            )
        self._vectors(factors[at + 1 :], weight)

    def _vectors(self, nodes: Nodes, weight: int = _STRONG) -> None:
        for use in heads(nodes, through_matrices=True):
            self._vote([use], _VECTOR, _WEAK if use.name.stem[:1].isupper() else weight)
        for _, factors in summands(nodes):
            for node, after in pairwise(factors):
                if may_be_matrix(node) and not (
                    after.is_grouping and shapes.holds_arguments(after)
                ):
                    self._vote([Usage(symbol_of(node).name)], _MATRIX, _WEAK)

    def _other(self, factors: Nodes, at: int) -> None:
        node = factors[at]
        if (
            node.text in commands.OPERATORS
            or node.kind == "integral"
            or node.text in (r"\bigcup", r"\bigcap")
        ):
            self._operator(node, factors[at + 1 :])
            self._average(factors, at)
            return
        if node.kind == "bracket":
            self._bracket(node, shapes.node_at(factors, at - 1))
        is_argument = (
            at > 0
            and factors[at - 1].is_symbol
            and node.is_grouping
            and shapes.holds_arguments(node)
        )
        is_listed = node.text == r"\{" or (node.is_grouping and bool(node.below))
        self._nested(node.inside, in_relation=not (is_argument or is_listed or node.text == "‖"))
        for argument in node.arguments:
            self._nested(argument.inside)
        if node.arguments and node.text in (r"\frac", r"\sqrt", r"\binom"):
            self._vote(heads(node.arguments[-1].inside), _NUMBER, _WEAK)
        self._nested(node.below.inside if node.below else [], in_relation=False)
        self._raised(factors, at)

    def _bracket(self, node: FormulaNode, before: FormulaNode | None) -> None:
        script = spelling(node.below.inside) if node.below else ""
        if node.text == "‖" and script in _MATRIX_NORMS:
            self._vote(heads(node.inside, through_matrices=True), _MATRIX)
        elif node.text == "‖" or shapes.is_doubled_bar(node):
            self._vectors(node.inside if node.text == "‖" else node.inside[0].inside)
            self.evidence.has_dual_norm |= script in ("*", r"\star")
        elif node.text == "|" and only(node.inside, "letter") and "cal" in node.inside[0].fonts:
            self._vote(heads(node.inside), _SET, _WEAK)
        elif node.text == "|":
            self._vote([use for use in heads(node.inside) if _may_be_entry(use)], _NUMBER, _WEAK)
        elif node.text == "⟨":
            for part in listed(node.inside):
                self._vectors(part)
            self._alike([use for part in listed(node.inside) for use in heads(part)])
        elif before and before.text in commands.FUNCTIONS and not before.below:
            self._vote(heads(node.inside), _NUMBER, _WEAK)

    def _operator(self, node: FormulaNode, rest: Nodes) -> None:
        is_integral = node.kind == "integral"
        variables = [node.arguments[0]] if is_integral else shapes.bound_symbols(node.below)
        variables = [] if node.text == r"\log" else variables
        for variable in variables:
            self.evidence.note(symbol_of(variable).name, Seen.PASSED)
            if node.above and not is_integral:
                self._vote([Usage(symbol_of(variable).name)], _NUMBER)
        self._entries(variables, [*node.inside, *rest])
        self._nested(node.inside)
        for script in filter(None, (node.below, node.above)):
            self._nested(script.inside, in_relation=False)
        is_counted = node.text in (*commands.SUMS, r"\bigcup", r"\bigcap")
        upper = node.above.inside if node.above and is_counted else []
        for end in letters(upper):
            self.evidence.note(symbol_of(end).name, Seen.COUNT)
            self._vote([Usage(symbol_of(end).name)] if [end] == upper else [], _NUMBER)
        if (
            len(variables) == 1
            and node.below
            and has(node.below.inside, "relation")
            and not is_integral
        ):
            self._range(variables[0], node)

    def _range(self, index: FormulaNode, operator: FormulaNode) -> None:
        scripts = filter(None, (operator.below, operator.above))
        written = spelling([each for script in scripts for each in script.inside])
        self.evidence.ranges[symbol_of(index).identity].setdefault(written, operator)

    def _average(self, factors: Nodes, at: int) -> None:
        """A sum over a bare i that follows 1/n has n terms."""
        node, before = factors[at], shapes.node_at(factors, at - 1)
        if node.text != r"\sum" or node.above or not node.below or before is None:
            return
        index = only(node.below.inside, "letter")
        if index and before.text == r"\frac" and spelling(before.arguments[0].inside) == "1":
            size = before.arguments[1]
            if spelling(size.inside) in tuple("mnNT"):
                first = [index, index.beside("relation", "="), index.beside("number", "1")]
                whole = replace(node, below=node.beside("group", "{", first), above=size)
                self._range(index, replace(whole, start=before.start))


def _may_be_entry(use: Usage) -> bool:
    return use.name.indices > 0 and use.name.stem[0].islower()

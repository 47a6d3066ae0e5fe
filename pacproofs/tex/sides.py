"""One side of a relation as a term: opaque quantities are cut out, the grammar reads the rest."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from pacproofs.kernel import terms
from pacproofs.kernel.terms import Term, subterms, variable
from pacproofs.notation import latex
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.latex.tokens import Kind, Token
from pacproofs.tex import extents, quantities, vocabulary
from pacproofs.tex.quantities import MAX_NESTING, Nature, Operation, Operator, Quantities
from pacproofs.tex.symbols import Symbol, is_letter, letters, lone, scripted, symbol_at, symbols_in
from pacproofs.tex.tree import Group, Node, Prose, braces, flatten, pair_bars, spell, split

LOG_BASE = variable("the base of log")
"""Stands in a term for the base of a bare log, until the comments in force decide it."""

_NUMBERED_PARTS = re.compile(r"([-+]?\(([0-9]{1,2}(\.[0-9]+)?|[IViv]+)\))+")
_CONSTANTS = {"e", "pi", "e_", "pi_"}
"""As variables, they take an underscore."""
_BARE_WORD = re.compile(
    r"(Prob|Pr|KL|Var|Cov|TV|VC|min|max|log|ln|exp|erfc?|sin|cos|tanh?|sup|inf|sign|sgn)"
    r"(?=[(\[_]|\\\{)"
)
_OPERATOR_WORD = re.compile(r"arg ?(min|max|sup|inf)|ess ?(sup|inf)")
_ROUND = re.compile(r"[01]|[a-z]([-+][0-9])?")
_BRACKETS = ("(", "[", r"\{")
_ORDERS = ("O", "o", r"\Omega", r"\Theta", r"\omega", "poly", "polylog")
_KNOWN_WORDS = {"erf", "erfc", *(name[1:] for name in vocabulary.FUNCTIONS)}
_NOT_A_NUMBER = {",", ";", ":", "|", r"\mid", r"\|", *vocabulary.RELATIONS}
_ARITHMETIC = {*"0123456789+-/^!. ", r"\frac", r"\sqrt", r"\cdot", r"\log", r"\ln", r"\exp"}
_SET_SIGNS = {r"\cup", r"\cap", r"\setminus", r"\bigcup", r"\bigcap"}


Found = tuple[Term, int, list[Node]]
"""A quantity, where it ends, and the power that it is raised to."""


@dataclass(frozen=True)
class Names:
    """What the names are known to stand for. Variables go by name, and the others by stem."""

    variables: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()
    vectors: frozenset[str] = frozenset()
    sets: frozenset[str] = frozenset()
    declared: frozenset[str] = frozenset()
    """The variables that are numbers however they are written, even before a bracket."""
    twofold: frozenset[str] = frozenset()
    """Those that have been a function, and are now a number too, as in |L(x)| <= L."""


def name_of(symbol: Symbol) -> str:
    """The name of the symbol in terms; empty if it has none."""
    return name_of_text(symbol.text)


@lru_cache(maxsize=4096)
def name_of_text(text: str) -> str:
    try:
        return latex.read_name(text)
    except NotationError:
        return ""


@dataclass(frozen=True)
class SideReader:
    names: Names
    quantities: Quantities
    depth: int = 0
    """How many sums, expectations and the like stand round what is read."""

    def read(self, nodes: Sequence[Node]) -> Term:
        """Raises NotationError if the side is not a number, or has two readings."""
        if (
            nodes
            and nodes[0].text == "("
            and not self.depth
            and _NUMBERED_PARTS.fullmatch(typed := spell(nodes))
        ):
            raise NotationError(f"`{typed}` seems to refer to a numbered formula", None, "label")
        atoms: list[Term] = []
        text = spell(self._rewrite(nodes, atoms))
        context = self._context(atoms)
        try:
            return _read_term(text, context)
        except NotationError as error:
            raise NotationError(
                _without_atoms(error.message, atoms), None, error.cause, error.name
            ) from None

    def _context(self, atoms: list[Term]) -> latex.Context:
        numbers = self.names.variables
        declared = self.names.declared.union(name.rstrip("_") for name in numbers & _CONSTANTS)
        return latex.Context(tuple(atoms), declared, log_base=LOG_BASE, numbers=numbers)

    def try_read(self, nodes: Sequence[Node]) -> Term | None:
        try:
            return self.read(nodes)
        except NotationError:
            return None

    def knowing(self, variables: set[str] | frozenset[str]) -> SideReader:
        return replace(self, names=replace(self.names, variables=self.names.variables | variables))

    def _rewrite(self, nodes: Sequence[Node], atoms: list[Term]) -> list[Node]:
        nodes = pair_bars([node for node in nodes if not _is_layout(node)])
        result: list[Node] = []
        index = 0
        while index < len(nodes):
            node = nodes[index]
            if isinstance(node, Token) and node.text in _ARITHMETIC:
                result.append(node)
                end = index + 1
            elif found := self._quantity(nodes, index):
                term, end, power = self._with_arguments(nodes, index, found)
                at = flatten([node])[0]
                result.append(Token(Kind.MACRO, rf"\atom{{{len(atoms)}}}", at.place))
                atoms.append(term)
                if power:
                    caret = Token(Kind.CHARACTER, "^", at.place)
                    result += [caret, braces(self._rewrite(power, atoms), at)]
            elif symbol := symbol_at(nodes, index):
                self._check_number(symbol, nodes[symbol.end : symbol.end + 1])
                end = symbol.end
                result += self._with_power(nodes[index:end], symbol, atoms)
            elif isinstance(node, Group) and node.text != r"\begin":
                result.append(replace(node, nodes=self._rewrite(node.nodes, atoms)))
                end = index + 1
            else:
                result.append(node)
                end = index + 1
            index = end
        return result

    def _with_arguments(self, nodes: Sequence[Node], start: int, found: Found) -> Found:
        """F[f](x) may be a value or a product. As one opaque quantity it is right as either."""
        term, end, power = found
        if power or not _is_argument(nodes, end) or not self.quantities.may_be_function(term):
            return found
        while _is_argument(nodes, end):
            end += 1
        return self._opaque(None, nodes[start:end], quantities.UNKNOWN), end, []

    def _with_power(self, typed: Sequence[Node], symbol: Symbol, atoms: list[Term]) -> list[Node]:
        """The symbol as it was typed, with the quantities in its exponent cut out."""
        return [
            replace(node, nodes=self._rewrite(node.nodes, atoms))
            if isinstance(node, Group) and node.nodes is symbol.above
            else node
            for node in typed
        ]

    def _check_number(self, symbol: Symbol, following: Sequence[Node]) -> None:
        name, stem = name_of(symbol), symbol.stem
        self.quantities.spellings.setdefault(name, symbol)
        if name in self.names.declared:
            return
        if not symbol.below and (stem in self.names.vectors or stem in self.names.sets):
            kind = "set" if stem in self.names.sets else "vector or matrix"
            raise NotationError(f"`{symbol.text}` is a {kind}, not a number", None, "vector", name)
        if symbol.text in self.names.vectors or r"\top" in spell(symbol.above):
            raise NotationError(f"`{symbol.text}` is a vector or matrix", None, "vector", name)
        is_before_factor = bool(following) and symbol_at(following, 0) is not None
        is_number = name in self.names.variables or "T" in self.names.variables or name == "e"
        if spell(symbol.above) == "T" and is_before_factor and not is_number:
            message = f"`{symbol.text}^T` is ambiguous: it may be a power or a transpose"
            raise NotationError(message, None, "vector", name)
        if following and isinstance(bracket := following[0], Group) and bracket.text == "(":
            if lone(bracket.nodes):
                self.quantities.applied.add(stem)
            elif (
                stem in self.quantities.applied
                and name not in self.names.variables
                and symbol.word not in letters(bracket.nodes)
            ):
                typed = excerpt(symbol.text + spell([bracket]))
                message = f"`{typed}` is ambiguous: it may mean a product or a function value"
                raise NotationError(message, None, "product or function", name)

    def _quantity(self, nodes: Sequence[Node], start: int) -> Found | None:
        node = nodes[start]
        if node.text in extents.OPERATIONS:
            return self._big_operator(nodes, start)
        if isinstance(node, Group):
            if (
                node.text == "("
                and _is_argument(nodes, start + 1)
                and not extents.is_sum(node.nodes)
            ):
                return (
                    self._opaque(None, nodes[start : start + 2], quantities.UNKNOWN),
                    start + 2,
                    [],
                )
            head = scripted(nodes, start, start + 1)
            if not head.below and (term := self._absolute_value(node)):
                return term, start + 1, []
            nature = self._fence(node)
            if nature is None and head.below and node.text == r"\lvert":
                nature = quantities.NORM
            return nature and (
                self._opaque(head.text, [node, *head.below], nature),
                head.end,
                head.above,
            )
        if node.text in (r"\Pr", r"\det", r"\dim"):
            return self._named(nodes, start, scripted(nodes, start, start + 1))
        if node.text in "PKVTCmlescti":
            typed = "".join(each.text for each in nodes[start : start + 5])
            if word := _BARE_WORD.match(typed):
                return self._bare_word(nodes, start, word[0])
        found = symbol_at(nodes, start)
        return self._named(nodes, start, found) if found else None

    def _bare_word(self, nodes: Sequence[Node], start: int, word: str) -> Found | None:
        """A name such as KL that is typed as plain letters, before its bracket."""
        if word in _KNOWN_WORDS:
            message = f"`{word}` is ambiguous: it may mean \\{word} or a product of letters"
            raise NotationError(message, None, "text")
        return self._named(nodes, start, scripted(nodes, start, start + len(word)))

    def _absolute_value(self, group: Group) -> Term | None:
        """The |X| of a random variable."""
        symbol = lone(group.nodes) if group.text == r"\lvert" else None
        if (
            not symbol
            or symbol.stem not in quantities.RANDOM_LETTERS - self.names.sets - self.names.vectors
        ):
            return None
        term = self._variable(symbol)
        return term and terms.node("abs", term)

    def _fence(self, group: Group) -> Nature | None:
        if group.text != r"\lvert":
            return {r"\lVert": quantities.NORM, r"\langle": quantities.INNER_PRODUCT}.get(
                group.text
            )
        symbol = lone(group.nodes)
        if symbol and name_of(symbol) in self.names.variables:
            return None
        if symbol and not symbol.styles.isdisjoint(vocabulary.SET_FONTS):
            return quantities.CLASS_SIZE
        texts = [node.text for node in group.nodes]
        if (symbol and symbol.stem in self.names.sets) or not _SET_SIGNS.isdisjoint(texts):
            return quantities.CARDINALITY
        is_vector = symbol and not symbol.below and symbol.stem in self.names.vectors
        is_capital = symbol and symbol.word.lstrip("\\")[:1].isupper() and not symbol.below
        if texts == [r"\{"]:
            return quantities.CARDINALITY
        return quantities.MAGNITUDE if is_vector or is_capital else None

    def _named(self, nodes: Sequence[Node], start: int, head: Symbol) -> Found | None:
        following = nodes[head.end] if head.end < len(nodes) else None
        if isinstance(following, Group) and following.text == "{" and len(following.nodes) == 1:
            following = following.nodes[0]
        bracket = (
            following if isinstance(following, Group) and following.text in _BRACKETS else None
        )
        is_variable = name_of(head) in self.names.declared
        if head.word in _KNOWN_WORDS or (is_variable and not (bracket and _is_list(bracket))):
            return None
        if _OPERATOR_WORD.fullmatch(head.word):
            end = extents.end_of_body(nodes, head.end, frozenset(extents.bound_letters(head.below)))
            return self._opaque(None, nodes[start:end], quantities.UNKNOWN), end, []
        if quantities.is_expectation(head, following):
            return self._expectation(nodes, start, head, bracket)
        if quantities.is_indicator(head, following):
            end = head.end + bool(bracket)
            return self._opaque(None, nodes[start:end], quantities.INDICATOR), end, []
        if bracket and (
            nature := quantities.nature_of(head, bracket) or self._function(head, bracket)
        ):
            return self._application(nodes, start, head, bracket, nature)
        is_indexed = len(head.above) == 1 and head.above[0].text == "(" and head.word != "e"
        if (is_indexed and _is_index(head.above[0])) or self._has_label(head):
            return self._opaque(None, nodes[start : head.end], quantities.UNKNOWN), head.end, []
        if not name_of(head) and (head.below or head.marks) and head.word != r"\Pr":
            return (
                self._opaque(head.text, [*head.base, *head.below], quantities.UNKNOWN),
                head.end,
                head.above,
            )
        return None

    def _has_label(self, head: Symbol) -> bool:
        """Whether its superscript is no power: it is a word, or the text has had x^0 for x^t."""
        above = lone(head.above)
        if spell(head.above) == "0" and head.word != "e":
            self.quantities.iterates.add(head.stem)
        is_iterate = head.stem in self.quantities.iterates and bool(
            _ROUND.fullmatch(spell(head.above))
        )
        return bool(above and above.is_word) or (
            is_iterate and name_of(head) not in self.names.variables
        )

    def _function(self, head: Symbol, bracket: Group) -> Nature | None:
        """Whether `head(...)` can only be the value of a function."""
        is_twofold = head.stem in self.names.twofold and not extents.is_sum(bracket.nodes)
        if head.stem in self.names.functions or is_twofold:
            return quantities.UNKNOWN
        if head.word in _ORDERS and not spell(head.below).strip("pP"):
            message = f"`{excerpt(head.text + spell([bracket]))}` is asymptotic notation"
            raise NotationError(
                message + ", which states no definite inequality", None, "asymptotic"
            )
        if head.word in (r"\Gamma", "e") or bracket.text == r"\{":
            return None
        argument = lone(bracket.nodes)
        takes_object = argument and (
            {argument.stem, argument.text} & (self.names.vectors | self.names.sets)
            or argument.styles & (vocabulary.SET_FONTS | vocabulary.VECTOR_FONTS)
        )
        is_special = head.is_word or head.styles & (vocabulary.VECTOR_FONTS | vocabulary.SET_FONTS)
        is_function = r"\operatorname" in head.styles or (
            is_special and not extents.is_sum(bracket.nodes)
        )
        return quantities.UNKNOWN if _is_list(bracket) or takes_object or is_function else None

    def _application(
        self, nodes: Sequence[Node], start: int, head: Symbol, bracket: Group, nature: Nature
    ) -> Found:
        """A superscript before the bracket is part of the name, unless it is a square."""
        is_square = spell(head.above) == "2" and head.word != r"\chi" and head.stem != r"\nabla"
        name = name_of(head) or head.text
        name += "" if is_square or not head.above else f"^{{{spell(head.above)}}}"
        power, end = head.above * is_square, head.end + 1
        if nature is quantities.PROBABILITY:
            name = "Pr" + spell(nodes[start + len(head.base) : head.end]) if not is_square else name
        if nature in (quantities.PROBABILITY, quantities.VARIANCE):
            name += f"[{spell(bracket.nodes)}]"
            term = self._opaque(name, [*head.below, bracket], nature)
            self.quantities.closed.add(term.name)
            return term, end, power
        if end < len(nodes) and nodes[end].text == "_":
            end = scripted(nodes, head.end, end).end
            return self._opaque(None, nodes[start:end], quantities.UNKNOWN), end, []
        inside = pair_bars(bracket.nodes)
        separators = [node.text for node in inside if node.text in (";", "|", r"\mid")]
        parts = split(inside, ",", ";", "|", r"\mid", r"\|")
        if separators or letters(head.above) or any(is_letter(node) for node in head.below):
            parts += [[node] for node in flatten([*head.below, *head.above]) if is_letter(node)]
        arguments = [self._argument(part) for part in parts]
        return self.quantities.make(name + "".join(separators), arguments, nature), end, power

    def _argument(self, nodes: Sequence[Node]) -> Term:
        symbol = lone(nodes)
        if symbol and (term := self._variable(symbol)):
            return term
        return self.try_read(nodes) or self._opaque(None, nodes, quantities.UNKNOWN)

    def _expectation(
        self, nodes: Sequence[Node], start: int, head: Symbol, bracket: Group | None
    ) -> Found | None:
        """E[X]^2 is a square. E(X - m)^2, E(X)(Y) and E X Y may reach to the end of the product."""
        end = extents.end_of_product(nodes, head.end)
        if end == head.end:
            return None
        body: Sequence[Node] = nodes[head.end : end]
        is_clear = bracket is None or end == head.end + 1
        if bracket:
            after = nodes[head.end + 1] if head.end + 1 < end else None
            is_power = after is not None and after.text == "^"
            stops = not is_power or not extents.is_sum(bracket.nodes)
            if bracket.text == "(" and after:
                stops = after.text in ("/", r"\cdot", *vocabulary.STYLES)
            if stops:
                end, body, is_clear = head.end + 1, pair_bars(bracket.nodes), True
            else:
                is_clear = is_power and bracket.text == "(" and extents.is_sum(bracket.nodes)
        elif any(quantities.is_expectation(symbol, None) for symbol in symbols_in(body)):
            is_clear = False
        scripts = spell(nodes[start + len(head.base) : head.end])
        name = f"E{scripts}" + (f"[{spell(body)}]" if is_clear else spell(body))
        inner, *given = split(body, "|", r"\mid")
        condition = "".join(f" | {spell(part)}" for part in given)
        bound = frozenset(letters(split(head.below, r"\sim", r"\in", "|", r"\mid")[0]))
        operator = Operator(
            Operation.EXPECTATION, rf"\mathbb{{E}}{scripts}{condition}", head, bound, LOG_BASE
        )
        term = self._operator(name, [*head.below, *body], operator, inner if is_clear else [])
        self.quantities.closed.update([] if given else [term.name])
        return term, end, []

    def _big_operator(self, nodes: Sequence[Node], start: int) -> Found | None:
        command = nodes[start].text
        head = scripted(nodes, start, start + 1)
        if command in (r"\max", r"\min") and not head.below:
            return None
        if command == r"\arg" and head.end < len(nodes) and not head.below:
            head = scripted(nodes, start, head.end + 1)
        bound = frozenset(extents.bound_letters(head.below) if "int" not in command else ())
        end = extents.end_of_body(nodes, head.end, bound)
        if "int" in command:
            end = extents.end_of_integral(nodes, head.end, end)
        whole, body = nodes[start:end], nodes[head.end : end]
        if not body:
            return None
        operation = extents.OPERATIONS[command]
        if command in (r"\sum", r"\prod", r"\int") and (
            closed := self._closed(nodes[start : head.end], body, bound)
        ):
            return closed, end, []
        if operation is None:
            return self._opaque(None, whole, quantities.UNKNOWN), end, []
        text = head.text + (f"^{{{spell(head.above)}}}" if head.above else "")
        rebinds = any(extents.binds(body, index) & bound for index in range(len(body)))
        operator = Operator(operation, text, head, bound, LOG_BASE)
        inside = [*head.below, *head.above, *body]
        return (
            self._operator(f"{text} {spell(body)}", inside, operator, [] if rebinds else body),
            end,
            [],
        )

    def _closed(
        self, head: Sequence[Node], body: Sequence[Node], bound: frozenset[str]
    ) -> Term | None:
        """A sum, product or integral of a formula, which the prover can work with."""
        if self.depth >= MAX_NESTING or any(letters(s.below) & bound for s in symbols_in(body)):
            return None
        atoms: list[Term] = []
        inner = replace(
            self.knowing({name_of_text(letter) for letter in bound}), depth=self.depth + 1
        )
        try:
            text = spell([*head, *inner._rewrite(body, atoms)])
            context = inner._context(atoms)
            term = latex.read_term(text, context)
        except NotationError:
            return None
        if term.op not in ("Sum", "Product", "Integral") or any(
            part.op == "call" for part in subterms(term, under_binders=True)
        ):
            return None
        return term

    def _operator(
        self, name: str, inside: Sequence[Node], operator: Operator, body: Sequence[Node]
    ) -> Term:
        known = {
            name_of_text(letter) for letter in operator.bound if letter not in self.names.vectors
        }
        is_index = operator.operation is Operation.SUM and bool(operator.scripts.above)
        inner = replace(self.knowing(known if is_index else set()), depth=self.depth + 1)
        term = inner.try_read(body) if body and self.depth < MAX_NESTING else None
        is_signed = term is None or not self.quantities.is_non_negative(term)
        nature = quantities.UNKNOWN if is_signed else quantities.NON_NEGATIVE
        if term and operator.operation is Operation.EXPECTATION and quantities.is_positive(term):
            nature = quantities.POSITIVE
        whole = self._opaque(name, inside, nature, operator.bound)
        if term is None:
            self.quantities.operators.pop(whole, None)
        else:
            self.quantities.operators[whole] = replace(operator, body=term)
        return whole

    def _opaque(
        self,
        name: str | None,
        inside: Sequence[Node],
        nature: Nature,
        bound: frozenset[str] = frozenset(),
    ) -> Term:
        """A quantity that goes by its text, and varies with every symbol in it."""
        symbols = (symbol for symbol in symbols_in(inside) if symbol.text not in bound)
        found = (self._variable(symbol) for symbol in symbols if not symbol.is_word)
        arguments = list(dict.fromkeys(term for term in found if term))
        return self.quantities.make(nature.prefix + (name or spell(inside)), arguments, nature)

    def _variable(self, symbol: Symbol) -> Term | None:
        name = name_of(symbol)
        if not name or name in ("e", "pi") or r"\mathbb" in symbol.styles:
            return None
        self.quantities.spellings.setdefault(name, symbol)
        return variable(name)


@lru_cache(maxsize=1024)
def _read_term(text: str, context: latex.Context) -> Term:
    return latex.read_term(text, context)


def _is_layout(node: Node) -> bool:
    command = node.command.text if isinstance(node, Prose) else node.text
    return command in ("&", r"\\", r"\quad", r"\label", r"\tag")


def _without_atoms(message: str, atoms: list[Term]) -> str:
    for index, atom in enumerate(atoms):
        message = message.replace(rf"\atom{{{index}}}", excerpt(atom.name or "...", 40))
    return message.replace(f"/log({LOG_BASE.name})", "")


def _is_argument(nodes: Sequence[Node], index: int) -> bool:
    """Whether a bracket round a single name stands here, which nobody writes for a factor."""
    bracket = nodes[index] if index < len(nodes) else None
    return isinstance(bracket, Group) and bracket.text == "(" and lone(bracket.nodes) is not None


def _is_list(bracket: Group) -> bool:
    return any(node.text in _NOT_A_NUMBER for node in pair_bars(bracket.nodes))


def _is_index(bracket: Node) -> bool:
    """Whether a bracket in a superscript looks like that of x^{(t)} or x^{(t+1)}."""
    text = spell([bracket])[1:-1].removesuffix("+1").removesuffix("-1")
    return len(text) == 1 or text in vocabulary.GREEK

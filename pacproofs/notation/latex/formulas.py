"""A formula of a manuscript, or a whole display, as items in the order of the source."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, pairwise

from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.terms import Term
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import commands, links, shapes
from pacproofs.notation.latex.chains import SignChain, chains
from pacproofs.notation.latex.clauses import FormulaClause
from pacproofs.notation.latex.conventions import usual_senses
from pacproofs.notation.latex.declarations import declared, subjects
from pacproofs.notation.latex.factors import Reader
from pacproofs.notation.latex.glossary import Glossary
from pacproofs.notation.latex.items import (
    Connective,
    Declaration,
    Item,
    Label,
    Link,
    Mention,
    Note,
    Problem,
    Role,
    Words,
)
from pacproofs.notation.latex.links import Expression
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import (
    ILL_FORMED,
    FormulaNode,
    Nodes,
    descendants,
    has,
    is_dots,
    only,
    quote,
    typed,
)
from pacproofs.notation.latex.parsed import Parsed
from pacproofs.notation.latex.symbols import symbol_of
from pacproofs.notation.latex.tokens import SourcePlace, Token, source
from pacproofs.notation.latex.unknowns import unexpected, unknown_command

Doubts = list[tuple[FormulaNode, FormulaGuess | NotationError]]
_AMBIGUOUS = ("ambiguous", "product or function", "cardinality")


def read_formula(
    tokens: Sequence[Token], scope: Glossary, previous: Sequence[Token] = ()
) -> list[Item]:
    """A formula that begins with a sign takes its left side from the `previous` one."""
    parsed = scope.parsed(tokens)
    if parsed.error:
        return _past_a_limit(parsed, parsed.error)
    chains_before = scope.parsed(previous).all_chains if previous else []
    stated = [chain for chain in chains_before if chain.signs] or chains_before
    before = stated[0].sides[-1][-1] if len(stated) == 1 else []
    items = _Display(parsed, scope, before).items()
    if not _misfits(items):
        return items
    again = list(map(_in_doubt, _Display(parsed, scope.confined(parsed), before).items()))
    better, worse = (again, items) if _misfits(again) < _misfits(items) else (items, again)
    if len(better) != len(worse):
        return better
    pairs = zip(better, worse, strict=True)
    return [other if _misfits([item]) and _is_read(other) else item for item, other in pairs]


def _is_read(item: Item) -> bool:
    return isinstance(item, Link) and item.proposition is not None


def _misfits(items: list[Item]) -> int:
    """How many signs may be unread only because a sort was guessed wrong."""
    problems = [item.problem for item in items if isinstance(item, Link) and item.problem]
    return sum(each.cause == "unsupported" for each in problems)


def _in_doubt(item: Item) -> Item:
    guess = FormulaGuess(
        "its letters are taken to have other sorts than their uses elsewhere suggest"
    )
    return replace(item, guesses=(*item.guesses, guess)) if isinstance(item, Link) else item


def problem(error: NotationError) -> Problem:
    if error.cause == ILL_FORMED:
        return Problem("ill-formed", error.message)
    return Problem("ambiguous" if error.cause in _AMBIGUOUS else "unsupported", error.message)


def _past_a_limit(parsed: Parsed, error: NotationError) -> list[Item]:
    tokens = parsed.tokens
    signs = [each for each in tokens if commands.MEANINGS.get(each.text, ("",))[0] == "relation"]
    if signs:
        return [
            Link(
                signs[0].place,
                0,
                commands.MEANINGS[signs[0].text][1],
                source(tokens),
                problem=problem(error),
            )
        ]
    return [Mention(tokens[0].place, 0, source(tokens), problem=problem(error))]


class _Display:
    def __init__(self, parsed: Parsed, scope: Glossary, before: Nodes) -> None:
        self.parsed, self.scope, self.before = parsed, scope, before
        self.breaks = [each.start for each in parsed.scan.nodes if each.text == "\\\\"]
        self.found: list[tuple[int, Item]] = []
        self.numbers = count()

    def items(self) -> list[Item]:
        for part in self.parsed.parts:
            if isinstance(part, FormulaClause):
                self._clause(part)
            else:
                self._beside(part)
        for aside in self.parsed.scan.asides:
            self._beside(aside)
        return [item for _, item in sorted(self.found, key=lambda pair: pair[0])]

    def _where(self, node: FormulaNode) -> tuple[SourcePlace, int]:
        token = self.parsed.tokens[min(node.start, len(self.parsed.tokens) - 1)]
        return token.place, bisect(self.breaks, node.start)

    def _add(self, node: FormulaNode, item: Item) -> None:
        self.found.append((node.start, item))

    def _beside(self, node: FormulaNode) -> None:
        where = self._where(node)
        if node.kind == "prose":
            self._add(node, Words(*where, node.quoted, node.text))
        elif node.kind == "label":
            self._add(node, Label(*where, source(node.quoted)))
        elif node.kind == "note":
            self._add(node, Note(*where, node.tokens[node.start]))
        elif node.kind == "brace":
            self._annotation(node)
        else:
            self._add(node, Connective(*where, "." if node.text == ";" else node.text))

    def _clause(self, clause: FormulaClause) -> None:
        for place, chain in enumerate(self.parsed.chains[clause]):
            first = next(each for each in (*chain.sides[0][0], *chain.signs, clause.nodes[0]))
            if place:
                self._add(first, Connective(*self._where(first), ","))
            doubts = [*clause.doubts, *((sign, chain.doubt) for sign in chain.signs if chain.doubt)]
            role: Role = (
                "condition" if chain.is_range or (clause.quantified and not place) else "stated"
            )
            if not chain.signs:
                self._mention(chain.sides[0])
            elif not self._declarations(chain):
                self._chain(chain, role, doubts)
        self._hidden_signs(clause.nodes)

    def _mention(self, terms: list[list[FormulaNode]]) -> None:
        nodes = [each for term in terms for each in term]
        names = tuple(dict.fromkeys(symbol_of(each).name for each in subjects(terms)))
        mention = Mention(*self._where(nodes[0]), typed(nodes), names=names)
        if len(terms) == 1:
            read = self._expression(nodes)
            error = problem(read.error) if read.error else None
            term = None if read.reading.orders else read.term
            mention = replace(
                mention, term=term, problem=error, guesses=tuple(read.reading.guesses)
            )
        self._add(nodes[0], mention)

    def _declarations(self, chain: SignChain) -> bool:
        reading = Reader(self.scope)
        found = declared(reading, chain)
        text = typed([*chain.sides[0][0], *chain.sides[-1][-1]])
        for symbol, meaning, proposition, natural, limit, law in found:
            name, where = symbol_of(symbol).name, self._where(chain.signs[0])
            guesses = tuple(reading.guesses) if proposition is not TRUE else ()
            said = Declaration(
                *where, text, name, meaning, proposition, natural, limit, law, guesses
            )
            self._add(chain.signs[0], said)
        return bool(found)

    def _expression(self, nodes: Nodes) -> Expression:
        return links.expression(nodes, self.scope, "manuscript")

    def _chain(self, chain: SignChain, role: Role, doubts: Doubts) -> None:
        number = next(self.numbers)
        sides = [
            [self._expression(term) for term in side if not is_dots(term) or len(side) == 1]
            for side in chain.sides
        ]
        continues = not chain.sides[0][0] or (is_dots(chain.sides[0][0]) and len(sides[0]) == 1)
        if continues and self.before and number == 0:
            sides[0] = [self._expression(self.before)]
            doubts = [
                *doubts,
                (chain.signs[0], FormulaGuess("the left side is taken from the formula before")),
            ]
        nodes = [node for side in chain.sides for term in side for node in term]
        outside_events = descendants([each for each in nodes if not has(each.inside, "relation")])
        for modulus in (each for each in outside_events if each.text == r"\mod"):
            doubts = doubts + [(sign, unexpected(modulus)) for sign in chain.signs]
        for position, (sign, (lefts, rights)) in enumerate(
            zip(chain.signs, pairwise(sides), strict=True)
        ):
            own: Role = "definition" if sign.text in (":=", "=:") and role != "annotation" else role
            blank = Link(
                *self._where(sign), sign.text, "", chain=number, position=position, role=own
            )
            blank = replace(blank, continues=continues and not position, reason=sign.quoted)
            for left in sides[position - 1] if _follows_dots(chain, position) else lefts:
                for right in rights:
                    self._links(blank, left, sign, right, doubts)

    def _links(
        self, blank: Link, left: Expression, sign: FormulaNode, right: Expression, doubts: Doubts
    ) -> None:
        """One, or one for each row of `cases`."""
        braced = only(right.nodes, "cases")
        if braced is None:
            self._add(sign, self._link(blank, left, sign, right, doubts))
            return
        reading = Reader(self.scope)
        try:
            rows = links.cases(braced.inside, reading)
        except links.FAILURES as error:
            rows, doubts = [], [*doubts, (sign, links.as_error(error, sign))]
        for value, guard in rows or [([braced], TRUE)]:
            read = self._expression(value)
            read.reading.include(reading)
            row = replace(blank, guard=guard, place=self._where(value[0])[0])
            self._add(value[0], self._link(row, left, sign, read, doubts))

    def _link(
        self, blank: Link, left: Expression, sign: FormulaNode, right: Expression, doubts: Doubts
    ) -> Link:
        found = links.stated(left, sign, right)
        reading, error = found.reading, found.error
        nodes = [*left.nodes, sign, *right.nodes]
        for node, doubt in doubts:
            if node in nodes and isinstance(doubt, NotationError):
                error = doubt
            elif node in nodes and isinstance(doubt, FormulaGuess):
                reading.guess(doubt)
        for each in self.parsed.scan.undefined:
            if nodes[0].start <= each.start < nodes[-1].end:
                reading.guess(FormulaGuess(f"`{each.text}` is taken in its usual meaning"))
        for guess in usual_senses(nodes, self.scope.explained):
            reading.guess(guess)
        if found.proposition and not error:
            new = [right] if blank.position else [left, right]
            misnamed = (links.misnamed_index(side, found.proposition) for side in new)
            error = next(filter(None, misnamed), None)
        if error and error is left.error and blank.position and error.cause == ILL_FORMED:
            # The link before this one ends with that side, and has the flag.
            error = NotationError(error.message, error.column, "unsupported")
        proposition = None if error else found.proposition
        free = proposition.free | blank.guard.free if proposition else frozenset()
        named = links.parameters(right if sign.text == "=:" else left)
        return replace(
            blank,
            source=" ".join(filter(None, (typed(left.nodes), _shown(sign), typed(right.nodes)))),
            proposition=proposition,
            role="stated" if _defines_nothing(blank, left, right) else blank.role,
            problem=problem(error) if error else None,
            left=_definite(left),
            right=_definite(right),
            subject=symbol_of(named[0]).name if named else None,
            parameters=named[1] if named else (),
            indices=tuple(each for each in reading.indices if each.name in free),
            integers=frozenset(reading.integers) & free,
            guesses=tuple(reading.guesses),
            sides=tuple(
                side
                for side in reading.sides
                if side.proposition.op != "whole"
                or side.proposition.free <= free - reading.integers
            ),
        )

    def _annotation(self, label: FormulaNode) -> None:
        """What stands under a brace may say something of what the brace spans."""
        body, inside = label.arguments[0].inside, label.inside
        if not inside or not body:
            return
        safe = FormulaGuess(
            "what is written at a brace is taken without the context round it", safe=True
        )
        if only(inside, "letter") and shapes.is_capital(inside[0]) and not inside[0].above:
            sign = replace(inside[0].beside("relation", "=:"), end=inside[0].start)
            guess = FormulaGuess(f"{quote(inside)} is taken to name what its brace spans")
            self._chain(SignChain([[body], [inside]], [sign]), "definition", [(sign, guess)])
            return
        stated = next(
            (
                inside[:at]
                for at, each in enumerate(inside)
                if each.kind in ("prose", "punctuation", "connective")
            ),
            inside,
        )
        for chain in chains(stated) if has(stated, "relation") else ():
            if not chain.sides[0][0]:
                chain.sides[0] = [body]
            is_named = chain.signs[0].text in (":=", "=:")
            chain.signs[0] = replace(chain.signs[0], text="=:") if is_named else chain.signs[0]
            self._chain(
                chain,
                "definition" if is_named else "annotation",
                [(sign, safe) for sign in chain.signs],
            )

    def _hidden_signs(self, nodes: Nodes) -> None:
        """An unknown command may print its argument as a formula."""
        for command in nodes:
            if command.kind != "command" or command.text in commands.KNOWN:
                continue
            for argument in command.arguments:
                for sign in (each for each in argument.inside if each.kind == "relation"):
                    unread = problem(unknown_command(command))
                    link = Link(*self._where(sign), sign.text, typed([argument]), problem=unread)
                    self._add(sign, replace(link, chain=next(self.numbers)))


def _follows_dots(chain: SignChain, position: int) -> bool:
    """As the last sign of a <= ... <= b does, which says that a <= b."""
    if not position or not is_dots(chain.sides[position][0]):
        return False
    before, sign = (each.text for each in chain.signs[position - 1 : position + 1])
    return sign in ("=", "<", "<=", ">", ">=") and before in (sign, "=")


def _defines_nothing(link: Link, left: Expression, right: Expression) -> bool:
    """A sum or a product cannot be defined. There the sign says "by definition", of a claim."""
    if link.role != "definition" or left.term is None or right.term is None:
        return False
    defined, other = (right.term, left.term) if link.sign == "=:" else (left.term, right.term)
    return defined.op in ("add", "sub", "mul", "div", "pow") and not _is_named(other, defined)


def _is_named(*sides: Term) -> bool:
    """A superscript that is read as a power may be a part of the name."""
    bases = [side.args[0] if side.op == "pow" else side for side in sides]
    return any(base.op in ("variable", "call") for base in bases)


def _shown(sign: FormulaNode) -> str:
    if not sign.quoted and sign.end > sign.start:
        return typed([sign])
    return f"\\{sign.text}" if sign.text.isalpha() else sign.text


def _definite(side: Expression) -> Term | None:
    return None if side.reading.orders else side.term

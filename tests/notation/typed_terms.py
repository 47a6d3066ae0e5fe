"""Random well-sorted terms that use every operation of the typed language."""

from pacproofs.kernel.propositions import TRUE, conjunction, for_all
from pacproofs.kernel.sorts import (
    DISTRIBUTION,
    ELEMENT,
    INTEGER,
    PROPOSITION,
    REAL,
    SET,
    matrix,
    vector,
)
from pacproofs.kernel.terms import INFINITY, ZERO, array_constant, call, node, number, variable
from pacproofs.notation import concepts
from pacproofs.notation.concepts import OUTCOME

VECTOR, SQUARE = vector("d"), matrix("d", "d")
NAMES = {
    REAL: ["x", "y", "i", "d", "_1", "E", "T", "or", "u_1", "b_i"],
    VECTOR: ["u", "v", "_2", "norm"],
    SQUARE: ["A", "B"],
    ELEMENT: ["h", "z", "_3"],
}
SETS = {ELEMENT: variable("S", SET), REAL: call("J", sort=SET), VECTOR: variable("K", SET)}
LAW = variable("D", DISTRIBUTION)


class TypedTerms:
    def __init__(self, random):
        self.pick = random.choice

    def of(self, sort, depth):
        if sort == PROPOSITION:
            return self.proposition(depth)
        if depth <= 0 or sort == ELEMENT:
            return variable(self.pick(NAMES[sort]), sort)
        forms = {REAL: self.numbers, VECTOR: self.vectors, SQUARE: self.matrices}[sort]
        return self.pick(forms(lambda each: self.of(each, depth - self.pick([1, 1, 2]))))()

    def binder(self, op, of, body):
        index = self.of(self.pick([REAL, REAL, VECTOR, ELEMENT]), 0)
        guards = [TRUE, of(PROPOSITION), node("member", index, SETS[index.sort])]
        if index.sort == REAL:
            guards += [concepts.integer_range(index, of(REAL), of(REAL)), node("gt", index, ZERO)]
        return node(op, of(body), index, conjunction([self.pick(guards), self.pick(guards)]))

    def numbers(self, of):
        x = call("X", OUTCOME)
        return [
            lambda: number(self.pick([0, 1, 7])),
            lambda: node(self.pick(["add", "sub", "mul", "div", "pow"]), of(REAL), of(REAL)),
            lambda: node(self.pick(["abs", "sqrt", "neg"]), of(self.pick([REAL, PROPOSITION]))),
            lambda: call("f", of(self.pick([REAL, VECTOR, ELEMENT]))),
            lambda: self.pick(
                [x, call("c"), call("m", sort=INTEGER), call("Y", of(REAL), OUTCOME)]
            ),
            lambda: concepts.expectation(of(self.pick([REAL, PROPOSITION]))),
            lambda: self.pick([concepts.variance(x + of(REAL)), concepts.covariance(x, x * x)]),
            lambda: node("Mean", of(REAL), of(ELEMENT), self.pick([LAW, concepts.CHANCE])),
            lambda: self.binder(self.pick(["SumOver", "Sup", "Inf"]), of, REAL),
            lambda: node("Sum", of(REAL), self.of(REAL, 0), of(REAL), INFINITY),
            lambda: self.pick([concepts.cardinality(SETS[ELEMENT]), concepts.dimension("d")]),
            lambda: node("piecewise", of(PROPOSITION), of(REAL), of(REAL)),
            lambda: node("inner", of(VECTOR), of(VECTOR)),
            lambda: concepts.named_norm(of(VECTOR), self.pick(["1", "2", "oo"])),
            lambda: concepts.named_norm(of(SQUARE), self.pick(["F", "op"])),
            lambda: node(self.pick(["trace", "det"]), of(SQUARE)),
            lambda: concepts.product(node("transpose", of(VECTOR)), of(SQUARE), of(VECTOR)),
        ]

    def vectors(self, of):
        return [
            lambda: node(self.pick(["add", "sub"]), of(VECTOR), of(VECTOR)),
            lambda: of(self.pick([REAL, SQUARE])) * of(VECTOR),
            lambda: of(VECTOR) * (node("transpose", of(VECTOR)) * of(VECTOR)),
            lambda: call("w", of(REAL), sort=VECTOR),
            lambda: array_constant("basis", VECTOR, of(REAL)),
            lambda: array_constant("zero", VECTOR),
            lambda: self.binder("SumOver", of, VECTOR),
        ]

    def matrices(self, of):
        return [
            lambda: node(self.pick(["transpose", "inverse", "neg"]), of(SQUARE)),
            lambda: of(SQUARE) * of(SQUARE) / of(REAL),
            lambda: of(VECTOR) * node("transpose", of(VECTOR)),
            lambda: array_constant("identity", SQUARE),
        ]

    def proposition(self, depth):
        def of(sort):
            return self.of(sort, depth - self.pick([1, 1, 2]))

        def compared():
            return node(self.pick(["lt", "le", "gt", "ge", "eq", "ne"]), of(REAL), of(REAL))

        if depth <= 0:
            return compared()
        sort, x = self.pick(list(SETS)), variable("x")
        growth = self.pick(["O", "Omega", "Theta"]), x, [(x, self.pick([ZERO, INFINITY]))]
        return self.pick(
            [
                compared,
                lambda: node("eq", of(sort), of(sort)),
                lambda: node("member", of(sort), SETS[sort]),
                lambda: node("whole", of(REAL)),
                lambda: self.pick([TRUE, call("U", OUTCOME, sort=PROPOSITION)]),
                lambda: node("not", of(PROPOSITION)),
                lambda: node(self.pick(["and", "or"]), of(PROPOSITION), of(PROPOSITION)),
                lambda: for_all([], of(PROPOSITION), of(PROPOSITION)),
                lambda: self.binder(self.pick(["ForAll", "Exists"]), of, PROPOSITION),
                lambda: concepts.surely(of(PROPOSITION)),
                lambda: node("convergent", self.binder("Sup", of, REAL)),
                lambda: concepts.semidefinite_order(of(SQUARE), of(SQUARE)),
                lambda: concepts.order_of_growth(of(REAL), *growth),
            ]
        )()

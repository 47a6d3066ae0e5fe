"""From a `Paper` to its `Document`: ids, statements, and the hypotheses of each cited lemma."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from typing import TYPE_CHECKING

from pacproofs.documents.chains import Chain
from pacproofs.documents.drafts import Cite, Draft
from pacproofs.documents.formulas import Mistake
from pacproofs.documents.model import Document, Erratum, Premise, Step, Theorem
from pacproofs.documents.occurrences import calls, match, sides, wholeness
from pacproofs.hints import Hint, Use
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import FUNCTIONS
from pacproofs.kernel.terms import Term, substitute, subterms, variable
from pacproofs.notation.printing import plain, pretty
from pacproofs.outcome import Verdict

if TYPE_CHECKING:
    from pacproofs.documents.paper import Paper, Result


def assemble(paper: Paper) -> Document:
    return _Assembly(paper).document()


def unique(name: str, taken: Counter[str]) -> str:
    """The name, with a number after it if it has been asked for before."""
    taken[name] += 1
    return name if taken[name] == 1 else unique(f"{name} ({taken[name]})", taken)


class _Assembly:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.papers: list[Paper] = []
        self.order: dict[Result, list[Draft]] = {}
        self.statements: dict[Result, list[Draft]] = {}
        self.ids: dict[Draft, str] = {}
        self.labels: dict[Draft, str] = {}
        self.taken: Counter[str] = Counter()
        self.named = {result.name: result for result in paper.results}
        self.labelled: dict[tuple[Result, str], Draft] = {}
        self.quantities = dict(paper.vocabulary.quantities)
        self._lay_out(paper)

    def document(self) -> Document:
        paper = self.paper
        steps: list[Step] = []
        for result in paper.results:
            statements = set(self.statements[result])
            for entry in self.order[result]:
                step = replace(entry.step, id=self.ids[entry], statement=entry in statements)
                step = replace(step, label=self.labels.get(entry, step.label))
                step = replace(step, sympy_sums=result.scope.sympy_sums)
                try:
                    steps += self._linked(entry, step)
                except Mistake as error:
                    steps.append(replace(step, verdict=Verdict.ERROR, message=str(error)))
        # A block that has steps but no statement holds definitions, and is no theorem.
        theorems = [
            Theorem(result.name, result.place)
            for result in paper.results
            if self.statements[result] or not self.order[result]
        ]
        notes = [*paper.notes]
        return Document(
            paper.name, paper.file, paper.title, steps, self.quantities, notes, theorems=theorems
        )

    def _lay_out(self, paper: Paper) -> None:
        self.papers.append(paper)
        for result in paper.results:
            order, self.statements[result] = _arranged(result)
            self.order[result] = order
            unlabelled = [entry for entry in order if not entry.step.label]
            if len(unlabelled) > 1:
                self.labels.update((entry, f"claim {k}") for k, entry in enumerate(unlabelled, 1))
            for entry in order:
                step = entry.step
                self.labelled.setdefault((result, step.label), entry)
                label = step.label or self.labels.get(entry, "claim")
                self.ids[entry] = unique(f"{paper.name}, {result.name}: {label}", self.taken)

    def _linked(self, entry: Draft, step: Step) -> list[Step]:
        """The step with its premises, after a step for each hypothesis that they need."""
        uses, hints, needs = self._resolve(entry, entry.cites, step.claim)
        erratum = step.erratum
        if erratum and step.claim:
            links, where = erratum.links or step.claim.links, step.claim.where + erratum.given
            cited, advice, _ = self._resolve(entry, entry.repair_cites, Claim(links, where))
            erratum = replace(erratum, uses=cited, hints=erratum.hints + advice)
        shared = erratum and Erratum(
            erratum.reason,
            () if erratum.links else erratum.given,
            borrowed=True,
            may_be_ocr=erratum.may_be_ocr,
        )
        obligations = []
        for source, need in needs:
            assert step.claim is not None
            obligations.append(
                Step(
                    unique(f"{step.id}: {source} needs {plain(need)}", self.taken),
                    step.place,
                    replace(step.claim, links=(need,)),
                    f"{source} needs {_in_words(need)}",
                    step.result,
                    serves=step.id,
                    erratum=shared,
                    sympy_sums=step.sympy_sums,
                )
            )
        return [*obligations, replace(step, uses=uses, hints=step.hints + hints, erratum=erratum)]

    def _resolve(
        self, entry: Draft, cites: Iterable[Cite], claim: Claim | None
    ) -> tuple[tuple[Premise, ...], tuple[Hint, ...], list[tuple[str, Relation]]]:
        uses: list[Premise] = []
        hints: list[Hint] = []
        needs: dict[tuple[str, Relation], None] = {}
        for cite in cites:
            source = cite.source
            if isinstance(source, str):
                source = self._called(source, entry) or source
            if isinstance(source, str):
                lemma = _library_lemma(source, self.named)
                values = _values(cite, [lemma], source)
                hints.append(Use(source, tuple(values.items())))
                if claim and values:
                    needs.update(
                        ((source, need), None) for need in self._needs(lemma, values, claim)
                    )
                continue
            targets = self._targets(source)
            lemmas = [target.step.concludes or target.step.claim for target in targets]
            name = targets[0].result.name
            values = _values(cite, filter(None, lemmas), name) if any(lemmas) else {}
            for target, said in zip(targets, lemmas, strict=True):
                own = {
                    key: value for key, value in values.items() if said and key in said.variables
                }
                if said and claim and target.result is not entry.result:
                    own = _completed(said, own, claim)
                    if not target.step.asymptotic and not entry.step.asymptotic:
                        needs.update(((name, need), None) for need in self._needs(said, own, claim))
                elif said and claim and entry.step.assumed and not target.step.asymptotic:
                    # No proof will show whether the step of its own result applies.
                    unmet = (n for n in self._needs(said, own, claim) if n not in claim.where)
                    needs.update(((target.step.label or name, need), None) for need in unmet)
                uses.append(Premise(self.ids[target], tuple(own.items()), basis=cite.basis))
        return tuple(uses), tuple(hints), list(needs)

    def _called(self, name: str, entry: Draft) -> Result | Draft | None:
        """The result of that name, or else another step of the same result with that label."""
        if self.paper.titles[name] > 1:
            raise Mistake(f"several results are named {name!r}: give each a name of its own")
        step = self.labelled.get((entry.result, name))
        return self.named.get(name) or (None if step is entry else step)

    def _needs(self, lemma: Claim, values: dict[str, Term], claim: Claim) -> list[Relation]:
        """The hypotheses of an instance. A variable with no value stands for the step's own."""
        known = {name: variable(name) for name in claim.variables} | values
        needs = [need.substitute(known) for need in lemma.where if need.free <= known.keys()]
        counts = {name for name, quantity in self.quantities.items() if quantity.integer}
        unsure = {key: t for key, t in known.items() if t.op != "call" or t.name not in counts}
        return needs + wholeness(lemma, unsure, claim.integers)

    def _targets(self, source: object) -> list[Draft]:
        """The steps that citing a result, a chain or a step stands for."""
        from pacproofs.documents.paper import Result

        if not isinstance(source, Result | Chain | Draft):
            raise Mistake(
                f"by= takes results, steps, names of lemmas and hints, not {type(source).__name__}"
            )
        result = source if isinstance(source, Result) else source.result
        if result.paper not in self.papers:
            self._lay_out(result.paper)
        if result.paper is not self.paper:
            for name, quantity in result.paper.vocabulary.quantities.items():
                if self.quantities.setdefault(name, quantity) is not quantity:
                    raise Mistake(f"{result.paper.name} has another quantity named {name}")
        if isinstance(source, Result):
            if not self.statements[source]:
                raise Mistake(f"{source.name} claims nothing")
            return self.statements[source]
        return [source.conclusion() if isinstance(source, Chain) else source]


def _arranged(result: Result) -> tuple[list[Draft], list[Draft]]:
    """A result's steps in the order of checking, and those that are its statement."""
    stated, claims = set(result.stated), set(result.claims)
    order: list[Draft] = []
    said: list[Draft] = []
    closing: list[Draft] = []  # a chain that is followed by a claim is only a part of its proof
    for entry in result.entries:
        if entry not in stated:
            order.append(entry)
        chain = result.chains.get(entry)
        if chain and entry is chain.links[-1]:
            closing.append(chain.conclusion())
            order += closing[-1:] if len(chain.links) > 1 else []
        elif entry in claims:
            said.append(entry)
            closing.clear()
    return order + result.stated + result.broken, (result.stated or said + closing) + result.broken


def _in_words(need: Relation) -> str:
    whole = need.op == "==" and need.left.op == "floor" and need.left.args[0] is need.right
    return f"{pretty(need.right)} to be an integer" if whole else pretty(need)


def _library_lemma(name: str, results: Iterable[str]) -> Claim:
    from pacproofs.lemmas import LEMMAS

    if name not in LEMMAS:
        near = get_close_matches(name, [*results, *LEMMAS], 1)
        advice = f": did you mean {near[0]!r}?" if near else ""
        raise Mistake(f"no result of this paper and no library lemma is named {name!r}{advice}")
    return LEMMAS[name].claim


def _values(cite: Cite, lemmas: Iterable[Claim], name: str) -> dict[str, Term]:
    variables = {each for lemma in lemmas for each in lemma.variables}
    values = {}
    for meanings, value in cite.values:
        key = next((meaning for meaning in meanings if meaning in variables), None)
        if key is None:
            listed = ", ".join(sorted(variables)) or "none"
            raise Mistake(f"{name} has no variable {meanings[0]} (it has {listed})")
        values[key] = value
    return values


def _completed(lemma: Claim, values: dict[str, Term], claim: Claim) -> dict[str, Term]:
    """With the values left out, where a function in the lemma fits the step in just one way.

    Those are for the variables that the step lacks, and for the arguments of opaque quantities
    if the step has none of them as they stand.
    """
    missing = set(lemma.variables) - set(claim.variables)
    targets = list(subterms(*sides(claim.links)))
    applied = calls(*sides(lemma.links))
    if not any(substitute(term, values) in targets for term in applied):
        missing.update(*(term.free for term in applied))
    missing -= values.keys()
    for pattern in sorted(subterms(*sides(lemma.links)), key=lambda term: -term.size):
        if pattern.free & missing and (pattern.op == "call" or pattern.op in FUNCTIONS):
            fits = [fit for target in targets if (fit := match(pattern, target, values))]
            if len(fits) == 1:
                values = {**values, **{key: fits[0][key] for key in pattern.free & missing}}
                missing -= pattern.free
    return values

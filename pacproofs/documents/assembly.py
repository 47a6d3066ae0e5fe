"""From a `Paper` to its `Document`: ids, statements, and the hypotheses of each cited lemma."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from pacproofs.documents.chains import Chain
from pacproofs.documents.drafts import Cite, Outline, Section, StepDraft
from pacproofs.documents.formulas import Mistake
from pacproofs.documents.model import Document, Erratum, Heading, Premise, Step
from pacproofs.documents.occurrences import match, shared_setting, wholeness
from pacproofs.hints import Hint, Use
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import FUNCTIONS
from pacproofs.kernel.propositions import free_variables
from pacproofs.kernel.terms import Term, substitute, subterms
from pacproofs.notation.inspection import calls, sides
from pacproofs.notation.printing import plain, pretty
from pacproofs.outcome import Verdict


def assemble(paper: Outline) -> Document:
    return _Assembly(paper).document()


def unique(name: str, taken: Counter[str]) -> str:
    """The name, with a number after it if it has been asked for before."""
    taken[name] += 1
    return name if taken[name] == 1 else unique(f"{name} ({taken[name]})", taken)


@dataclass
class _Resolved:
    """What the citations of a step come to."""

    uses: list[Premise] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    needs: list[tuple[str, Relation]] = field(default_factory=list)
    """The hypotheses that are steps of their own, each with the name of its lemma."""


class _Assembly:
    def __init__(self, paper: Outline) -> None:
        self.paper = paper
        self.papers: list[Outline] = []
        self.order: dict[Section, list[StepDraft]] = {}
        self.statements: dict[Section, list[StepDraft]] = {}
        self.ids: dict[StepDraft, str] = {}
        self.labels: dict[StepDraft, str] = {}
        self.taken: Counter[str] = Counter()
        self.named = {result.name: result for result in paper.results}
        self.labelled: dict[tuple[Section, str], StepDraft] = {}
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
            Heading(result.name, result.place)
            for result in paper.results
            if self.statements[result] or not self.order[result]
        ]
        notes = [*paper.notes]
        return Document(
            paper.name, paper.file, paper.title, steps, self.quantities, notes, theorems=theorems
        )

    def _lay_out(self, paper: Outline) -> None:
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

    def _linked(self, entry: StepDraft, step: Step) -> list[Step]:
        """The step with its premises, after a step for each hypothesis that they need."""
        cited = self._resolve(entry, entry.cites, step.claim)
        erratum = step.erratum
        if erratum and step.claim:
            links, where = erratum.links or step.claim.links, step.claim.where + erratum.given
            repair = self._resolve(entry, entry.repair_cites, Claim(links, where))
            erratum = replace(
                erratum, uses=tuple(repair.uses), hints=(*erratum.hints, *repair.hints)
            )
        shared = erratum and Erratum(
            erratum.reason,
            () if erratum.links else erratum.given,
            borrowed=True,
            may_be_ocr=erratum.may_be_ocr,
        )
        obligations = []
        for source, need in dict.fromkeys(cited.needs):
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
        hints = (*step.hints, *cited.hints)
        return [*obligations, replace(step, uses=tuple(cited.uses), hints=hints, erratum=erratum)]

    def _resolve(self, entry: StepDraft, cites: Iterable[Cite], claim: Claim | None) -> _Resolved:
        resolved = _Resolved()
        for cite in cites:
            source = cite.source
            if isinstance(source, str):
                source = self._called(source, entry) or source
            if isinstance(source, str):
                self._cite_library(cite, claim, resolved)
            else:
                self._cite_steps(replace(cite, source=source), entry, claim, resolved)
        return resolved

    def _cite_library(self, cite: Cite, claim: Claim | None, resolved: _Resolved) -> None:
        lemma = _library_lemma(cite.source, self.named)
        values = _values(cite, [lemma], cite.source)
        resolved.hints.append(Use(cite.source, tuple(values.items())))
        if claim and values:
            resolved.needs += [(cite.source, need) for need in _needs(lemma, values, claim)]

    def _cite_steps(
        self, cite: Cite, entry: StepDraft, claim: Claim | None, resolved: _Resolved
    ) -> None:
        targets = self._targets(cite.source)
        lemmas = [target.step.claim for target in targets if target.step.claim]
        values = _values(cite, lemmas, targets[0].result.name) if lemmas else {}
        for target in targets:
            said, own = target.step.claim, {}
            if said and claim:
                own = {key: value for key, value in values.items() if key in said.variables}
                if target.result is not entry.result:
                    own = _completed(said, own, claim)
                resolved.needs += _obligations(target, entry, _needs(said, own, claim), claim)
            resolved.uses.append(Premise(self.ids[target], tuple(own.items()), basis=cite.basis))

    def _called(self, name: str, entry: StepDraft) -> Section | StepDraft | None:
        """The result of that name, or else another step of the same result with that label."""
        if self.paper.titles[name] > 1:
            raise Mistake(f"several results are named {name!r}: give each a name of its own")
        step = self.labelled.get((entry.result, name))
        return self.named.get(name) or (None if step is entry else step)

    def _targets(self, source: object) -> list[StepDraft]:
        """The steps that citing a result, a chain or a step stands for."""
        if not isinstance(source, Section | Chain | StepDraft):
            raise Mistake(
                f"by= takes results, steps, names of lemmas and hints, not {type(source).__name__}"
            )
        result = source if isinstance(source, Section) else source.result
        if result.paper not in self.papers:
            self._lay_out(result.paper)
        if result.paper is not self.paper:
            self._share_quantities(result.paper)
        if isinstance(source, Section):
            if not self.statements[source]:
                raise Mistake(f"{source.name} claims nothing")
            return self.statements[source]
        return [source.conclusion() if isinstance(source, Chain) else source]

    def _share_quantities(self, cited: Outline) -> None:
        """What the cited paper says of a quantity must not pass to another of that name."""
        own, theirs = self.paper.vocabulary, cited.vocabulary
        for name in sorted({*theirs.quantities, *theirs.spellings} - theirs.definitions.keys()):
            is_in_use = name in self.quantities or name in own.spellings
            if is_in_use and self.quantities.get(name) is not theirs.quantities.get(name):
                raise Mistake(f"{cited.name} has another quantity named {name}")
        self.quantities |= theirs.quantities


def _arranged(result: Section) -> tuple[list[StepDraft], list[StepDraft]]:
    """A result's steps in the order of checking, and those that are its statement."""
    stated, claims = set(result.stated), set(result.claims)
    order: list[StepDraft] = []
    said: list[StepDraft] = []
    closing: list[StepDraft] = []  # a chain that is followed by a claim is only a part of its proof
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


def _needs(lemma: Claim, values: dict[str, Term], claim: Claim) -> list[Relation]:
    """The hypotheses of an instance. A variable with no value stands for the step's own."""
    known = {each.name: each for each in free_variables(*claim.terms)}
    theirs = free_variables(*lemma.terms)
    known = {each.name: each for each in theirs if known.get(each.name) is each} | values
    needs = [need.substitute(known) for need in lemma.where if need.free <= known.keys()]
    if shared_setting(lemma, claim, values):
        needs = [need for need in needs if need not in claim.where]
    counts = [known[name] for name in sorted(lemma.integers.intersection(known))]
    return [*needs, *wholeness(counts, claim.integers)]


def _obligations(
    target: StepDraft, entry: StepDraft, needs: list[Relation], claim: Claim
) -> list[tuple[str, Relation]]:
    """Within a result, the proof shows whether a step applies. An assumed step has none."""
    if target.step.asymptotic:
        return []
    if target.result is not entry.result:
        return [] if entry.step.asymptotic else [(target.result.name, need) for need in needs]
    name = target.step.label or target.result.name
    return [(name, need) for need in needs if entry.step.assumed and need not in claim.where]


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
    if the step has none of them as they stand. What fits under a sum is used at every index.
    """
    own = set(claim.variables)
    missing = set(lemma.variables) - own
    targets = list(subterms(*sides(claim.links), under_binders=True))
    applied = calls(*sides(lemma.links))
    if not any(substitute(term, values) in targets for term in applied):
        missing.update(*(term.free for term in applied))
    missing -= values.keys()
    patterns = [p for p in subterms(*sides(lemma.links)) if p.op == "call" or p.op in FUNCTIONS]
    bound = [target for target in targets if not target.free <= own]
    missing.difference_update(*[p.free for p in patterns for t in bound if match(p, t, values)])
    for pattern in sorted(patterns, key=lambda term: -term.size):
        if pattern.free & missing:
            fits = [fit for target in targets if (fit := match(pattern, target, values))]
            if len(fits) == 1:
                values = {**values, **{key: fits[0][key] for key in pattern.free & missing}}
                missing -= pattern.free
    return values

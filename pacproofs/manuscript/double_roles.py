"""A formula that may be supposed and may be claimed is taken as both, so that it is reported."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from pacproofs.kernel.terms import Term
from pacproofs.manuscript.hypotheses import DEFINING, defines
from pacproofs.manuscript.names import name_of, names_of
from pacproofs.manuscript.passage import Passage
from pacproofs.manuscript.prose.clauses import LASTING, Clause, Parse, Purpose
from pacproofs.manuscript.prose.lexicon import WordKind
from pacproofs.notation.convexity import GRADIENT


def claim_doubtful(parse: Parse, passage: Passage, *, is_last: bool) -> None:
    """The claim is put where it cannot be checked against the same formula as a condition."""
    has_claim = passage.has_claim or any(c.claims and c.uses for c in parse.clauses)
    if passage.is_statement and not (is_last or passage.has_claim):
        _define_in_preamble(parse, passage)
    must_conclude = passage.is_statement and is_last and not has_claim
    is_framed = passage.mood is not WordKind.THEN
    if not is_framed:
        _find_main_clause(parse)
    for clause in list(parse.clauses):
        for use in list(clause.uses):
            is_observed = not is_framed and _is_observed(use, clause, parse, passage)
            if is_observed or _is_determined(use, clause, parse, passage):
                clause = _split(parse, clause, use, replace(use))
            elif is_framed or clause.mood not in (*LASTING, WordKind.WHERE):
                continue
            elif _may_rewrite(use, clause, parse, passage):
                first = replace(use.formula, links=use.formula.links[:1])
                clause = _split(parse, clause, use, replace(use, formula=first))
            elif _is_cut_off(use, clause, parse, passage):
                if must_conclude:
                    clause = _split(parse, clause, use, replace(use))
                    clause.uses.remove(use)
                elif not passage.is_statement:
                    clause = _split(parse, clause, use, replace(use))


def _find_main_clause(parse: Parse) -> None:
    """A sentence that opens with "if" or "every" concludes something, if only at its end."""
    clause = parse.clauses[-1]
    is_opening = re.fullmatch(r"\??[IAF]", parse.bones[: (clause.host or clause).start + 1])
    if not is_opening or clause.mood in (*LASTING, WordKind.WHERE, WordKind.THEN):
        return
    if not clause.uses or not re.search(r"[^IAF&,w][rcq](B\?)?$", parse.bones):
        return
    if (use := clause.uses[-1]).formula.links and not use.formula.is_plain_range:
        clause.uses.remove(use)
        parse.clauses.append(Clause(WordKind.THEN, use.at, clause.end, [use], may_redefine=True))
        clause.end, use.is_qualified = use.at, False


def _define_in_preamble(parse: Parse, passage: Passage) -> None:
    """Before a theorem's conclusion, "let ..., by the rule x = ..." only says what x is.

    Any other formula there may be one more condition.
    """
    if parse.bones[:1] not in LASTING or WordKind.THEN in parse.bones:
        return
    for clause in parse.clauses:
        opening = "".join(phrase.text for phrase in parse.phrases[clause.start : clause.start + 1])
        is_drawn = parse.bones[clause.start : clause.start + 1] == "H" and opening != "i e"
        are_new = all(_is_for_new_name(use, parse, passage) for use in clause.uses)
        if clause.claims and clause.uses and are_new and not is_drawn:
            clause.mood = WordKind.CHOOSE
        elif clause.claims and not is_drawn:
            clause.may_redefine = True


def _is_for_new_name(use: Purpose, parse: Parse, passage: Passage) -> bool:
    formula = use.formula
    if not formula.is_equation or len(formula.links) > 1:
        return False
    left = formula.links[0].left
    is_rule = left is not None and left.name.endswith("_") and bool(left.args)
    old = [each.stems for phrase in parse.phrases[: use.at] for each in phrase.formulas]
    old += [fact.names | fact.subjects for fact in passage.said]
    return is_rule or formula.stems.isdisjoint(frozenset().union(*old))


def _split(parse: Parse, clause: Clause, use: Purpose, claimed: Purpose) -> Clause:
    """The part of the clause that keeps the formula as a condition."""
    use.is_sure = False
    at, place = parse.clauses.index(clause), clause.uses.index(use)
    if clause.mood is WordKind.WHERE or not place:
        claim = Clause(WordKind.THEN, clause.end, clause.end, [claimed], may_redefine=True)
        parse.clauses.insert(at + (clause.mood is WordKind.WHERE), claim)
        return clause
    cut = clause.uses[place - 1].at + 1
    rest = replace(clause, start=cut, uses=clause.uses[place:], host=clause.host or clause)
    clause.end, clause.uses = cut, clause.uses[:place]
    claim = Clause(WordKind.THEN, cut, cut, [claimed], may_redefine=True)
    parse.clauses[at + 1 : at + 1] = [claim, rest]
    return rest


def _may_rewrite(use: Purpose, clause: Clause, parse: Parse, passage: Passage) -> bool:
    """A second equation for a name may define it anew, or claim that the two values are equal."""
    if not defines(use, clause) or (link := use.formula.links[0]).sign != "=" or not link.left:
        return False
    if parse.phrases[clause.start].text.endswith("write"):
        return _is_about_old_names(use, clause, passage)
    earlier = [fact for fact in passage.said if fact.defined_variable is link.left]
    is_in_force = bool(earlier) and earlier[-1] in passage.timeline.hypotheses_since(0)
    is_other = is_in_force and earlier[-1].proposition is not link.proposition
    return is_other and clause.mood is WordKind.WHERE


def _is_determined(use: Purpose, clause: Clause, parse: Parse, passage: Passage) -> bool:
    """After "let q = 1 - p", one more equation in p and q may be a remark, and a false one."""
    links = use.formula.links
    if clause.claims or len(links) != 1 or not links[0].proposition:
        return False
    is_remark = _is_remark(use, parse)
    if not is_remark and (clause.mood not in DEFINING or links[0].sign != "="):
        return False
    before = [each for phrase in parse.phrases[: use.at] for each in phrase.formulas]
    here = _wholly_defined(each.links[0].left for each in before if each.is_equation)
    defined = here | _wholly_defined(fact.defined for fact in passage.said)
    if defines(use, clause):
        left = links[0].left
        is_again = left is not None and left.op == "variable" and left.name in here
        return is_again or _is_derivative_of(left, defined)
    old = [each.stems.union(*map(names_of, each.terms)) for each in before]
    old += [fact.names | fact.subjects for fact in passage.said]
    names = names_of(links[0].proposition)
    return (is_remark or bool(names & defined)) and names <= frozenset().union(*old)


def _is_observed(use: Purpose, clause: Clause, parse: Parse, passage: Passage) -> bool:
    """A sentence "Here V ≤ 3" may claim that, unless it defines or describes a name."""
    if clause.mood is not WordKind.WHERE or parse.phrases[clause.start].text != "here":
        return False
    formula = use.formula
    is_described = parse.bones[use.at + 1 : use.at + 2] == WordKind.BE
    before = {n for p in parse.phrases[: clause.start] for f in p.formulas for n in f.stems}
    is_old = any(name in before or passage.timeline.is_known(name) for name in formula.stems)
    is_new = formula.is_plain_range and not is_old
    is_introduction = is_described or is_new or use.is_constraint or defines(use, clause)
    return bool(formula.links) and not is_introduction and not passage.is_statement


def _is_remark(use: Purpose, parse: Parse) -> bool:
    """As in "suppose x > 2, which forces ..." and "..., so that ..."."""
    is_relative = any(each.text == "which" for each in parse.phrases[max(use.at - 2, 0) : use.at])
    return is_relative or bool(re.search(r"[rcq](,\?+|,?H)$", parse.bones[: use.at]))


def _wholly_defined(lefts: Iterable[Term | None]) -> set[str]:
    """A sequence is not, since its rule may leave out the first member."""
    whole = [each for each in lefts if each and not each.name.endswith("_")]
    return {name_of(each) for each in whole if all(arg.op == "variable" for arg in each.args)}


def _is_derivative_of(left: Term | None, functions: set[str]) -> bool:
    if left is None or not left.args:
        return False
    is_derivative = left.name.startswith(GRADIENT) or "_prime" in left.name
    return is_derivative and name_of(left).partition("_prime")[0] in functions


def _is_cut_off(use: Purpose, clause: Clause, parse: Parse, passage: Passage) -> bool:
    """Whether words that were not read, and so may be a verb, stand between it and its clause."""
    before = [each.at for each in clause.uses if each.at < use.at]
    is_first = not before and clause.mood is not WordKind.WHERE
    if is_first and (clause.mood is WordKind.SUPPOSE or use.formula.is_plain_range):
        return False
    between = parse.bones[max(before, default=clause.start) : use.at]
    has_words = WordKind.UNKNOWN in between or WordKind.REASON in between
    is_introduced = defines(use, clause) or use.is_constraint
    return has_words and not is_introduced and _is_about_old_names(use, clause, passage)


def _is_about_old_names(use: Purpose, clause: Clause, passage: Passage) -> bool:
    earlier = [term for each in clause.uses if each.at < use.at for term in each.formula.terms]
    old = frozenset().union(*(fact.names | fact.subjects for fact in passage.said))
    old = old.union(*map(names_of, earlier))
    old |= {each.name for link in use.formula.links for each in link.parameters}
    propositions = [link.proposition for link in use.formula.links]
    return bool(propositions) and all(each and names_of(each) <= old for each in propositions)

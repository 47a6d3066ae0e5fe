import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from sample_results import MARKUP, audit_of, claim, paper, paper_full_of_markup, sliver, step

from pacproofs.audit.results import Audit, NumberedResult, Standing, StepRepair
from pacproofs.kernel.terms import call, variable
from pacproofs.report import graph
from pacproofs.report.html import html, step_html
from pacproofs.report.phrases import visible


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


def long_paper():
    """Fifteen lemmas of ten steps. Each uses earlier ones, and the third assumes a step."""
    steps = [
        step(
            "assumed" if n == 25 else "proved",
            f"x < x + {n + 1}",
            id=str(n),
            label=f"step {n}",
            result=f"Lemma {n // 10}",
            rests_on=tuple(str(k) for k in {n - 1, n - 3, n // 2} if 0 <= k < n),
        )
        for n in range(150)
    ]
    results = [NumberedResult("Notes", f"Lemma {n}", Standing.HOLDS, "holds") for n in range(15)]
    return audit_of(steps, results)


@pytest.mark.parametrize("audit", [paper, long_paper, paper_full_of_markup, Audit])
def test_the_page_needs_nothing_else_and_its_links_lead_somewhere(audit):
    source = html(audit())
    page = Page(source)
    assert not page.tags & {"script", "link", "img", "iframe", "object"}
    assert not re.search(r"https?:|@import|url\((?!#)", source)
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert set(page.values("href")) <= {f"#{name}" for name in ids}


def test_standings_and_findings_come_first_and_every_step_follows():
    source = html(paper())
    sections = re.findall(r'<section id="(\w+)"', source)
    assert sections == ["standings", "findings", "gaps", "unread", "graph", "steps"]
    assert Page(source).values("data-verdict") == [each.verdict for each in paper().steps]
    assert "mfrac" in Page(source).tags


def test_users_text_stays_text():
    audit = paper_full_of_markup()
    for source in (html(audit), step_html(audit.steps[0])):
        page = Page(source)
        assert "b" not in page.tags
        assert visible(MARKUP) in page.text
        assert source.replace("\n", "").isprintable()


def test_a_step_is_typeset_for_a_notebook():
    page = Page(step_html(sliver()))
    assert "math" in page.tags
    assert "holds for ε≤0.398406" in page.text


def test_proved_differs_from_proved_with_everything_under_it():
    steps = long_paper().steps
    assert graph.grounded(steps) == {str(n) for n in range(25)}
    shapes = [graph.shape(each, graph.grounded(steps)) for each in steps[24:27]]
    assert shapes == ["grounded", "assumed", "proved"]


def test_a_hypothesis_of_a_lemma_is_drawn_only_if_it_is_not_met():
    steps = [
        step("assumed", id="fact", result="A"),
        step("proved", "0 < 1", id="met", result="A", serves="use", rests_on=("fact",)),
        step("refuted", "1 < 0", id="unmet", result="A", serves="use"),
        step("proved", "0 < 2", id="use", result="A", rests_on=("met",)),
    ]
    (ladder,) = graph.ladders(audit_of(steps), {each.id: each for each in steps})
    assert [each.id for each in ladder.steps] == ["fact", "unmet", "use"]
    assert len(ladder.arcs) == 1


def test_results_stand_to_the_right_of_what_they_use_and_apart():
    boxes = graph.result_map(long_paper()).boxes
    assert [box.x for box in boxes] == sorted({box.x for box in boxes})


def test_results_that_use_each_other_are_still_drawn():
    steps = [
        step("proved", "0 < 1", id="a", result="A"),
        step("proved", "0 < 2", id="b", result="B", rests_on=("a",)),
        step("proved", "0 < 3", id="c", result="A", rests_on=("b",)),
    ]
    results = [NumberedResult("Notes", name, Standing.HOLDS, "holds") for name in "AB"]
    boxes = graph.result_map(audit_of(steps, results)).boxes
    assert len({(box.x, box.y) for box in boxes}) == 2


def section(source, name):
    return Page(re.search(f'<section id="{name}">.*?</section>', source, re.DOTALL)[0])


def test_a_result_that_is_false_as_printed_comes_first_though_it_has_a_repair():
    audit = paper()
    audit.results[1] = replace(audit.results[1], standing=Standing.REPAIRED, false_as_printed=True)
    standings = section(html(audit), "standings")
    ranks = [name for name in standings.values("class") if name.startswith("rank")]
    assert ranks == ["rank false", "rank holds"]
    assert "fails at an allowed point" in standings.text


def test_a_gap_is_not_among_the_failures():
    source = html(paper())
    assert "finding gap" not in section(source, "findings").values("class")
    assert "finding gap" in section(source, "gaps").values("class")


def test_a_finding_a_standing_and_a_box_lead_to_each_other():
    source = html(paper())
    assert re.search(r'affects</dt>\s*<dd><a href="#result-2">Theorem 1</a> still holds', source)
    assert {"#finding-step-3", "#box-result-2"} <= set(section(source, "standings").values("href"))
    assert '<a href="#result-2"><g id="box-result-2"' in source


def test_a_repair_is_typeset_and_a_quantity_is_described():
    repair = StepRepair(claim("W <= 1/m"), "holds as W ≤ 1/m", recorded=True)
    quantities = (("W", call("wrong", variable("m"))),)
    audit = audit_of([step("gap", "W <= 0", repairs=(repair,), quantities=quantities)])
    described = {"wrong": "the chance of a mistake", "other": "not in this step"}
    audit.papers[0] = replace(audit.papers[0], descriptions=described)
    source = html(audit)
    assert "mfrac" in section(source, "gaps").tags
    assert "wrong: the chance of a mistake" in section(source, "gaps").text
    assert "not in this step" not in source


def test_no_name_is_cut_in_the_map():
    name = "Proposition prop:uniform-convergence-of-means"
    assert "".join(graph.name_lines(name)).replace(" ", "") == name.replace(" ", "")

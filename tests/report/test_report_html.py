import json
import re
import shutil
import subprocess
from html import unescape
from html.parser import HTMLParser

import pytest
from sample_results import MARKUP, audit_of, paper, paper_full_of_markup, sliver, step

from pacproofs.audit.results import Audit, NumberedResult, Standing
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


@pytest.mark.parametrize("audit", [paper, long_paper, Audit])
def test_the_page_needs_nothing_else_and_its_links_lead_somewhere(audit):
    source = html(audit())
    page = Page(source)
    assert not page.tags & {"script", "link", "img", "iframe", "object"}
    assert not re.search(r"https?:|@import|url\((?!#)", source)
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert set(page.values("href")) <= {f"#{name}" for name in ids}


def test_findings_and_standings_come_first_and_every_step_follows():
    source = html(paper())
    sections = re.findall(r'<section id="(\w+)"', source)
    assert sections == ["findings", "standings", "details", "graph", "steps"]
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
    assert "holds for ε ≤ 0.398406" in page.text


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


PROBE = """<script>onload = () => {
const shown = () => [...document.querySelectorAll(".step")].filter(step => step.offsetHeight);
const seen = {overflow: document.documentElement.scrollWidth - innerWidth};
const [top_, bottom] = document.querySelector("mfrac").children;
seen.stacked = top_.getBoundingClientRect().bottom <= bottom.getBoundingClientRect().top;
for (const choice of document.querySelectorAll("input")) {
  choice.click();
  seen[choice.value] = shown().map(step => step.dataset.verdict);
}
document.title = JSON.stringify(seen);
}</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_in_a_browser_the_filter_works_and_fractions_are_stacked(tmp_path):
    file = tmp_path / "report.html"
    # The page forbids scripts, so the probe goes before its policy and waits for the load.
    file.write_text(html(paper()).replace("<head>", "<head>" + PROBE), encoding="utf-8")
    options = ["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"]
    command = ["chromium", *options, f"--user-data-dir={tmp_path}", file.as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    seen = json.loads(unescape(re.search("<title>(.*?)</title>", dom)[1]))
    verdicts = [each.verdict for each in paper().steps]
    assert seen.pop("overflow") <= 0
    assert seen.pop("stacked")
    assert seen == {"all": verdicts, **{v: [v] * verdicts.count(v) for v in verdicts}}

"""The page as two browsers lay it out: at a desk, on a phone and on paper."""

import json
import re
import shutil
import subprocess
from dataclasses import replace
from html import escape, unescape

import pytest
from sample_results import paper

from pacproofs.notation.plain import read_claim
from pacproofs.report.html import html

# Each view is a frame, since a window cannot be as narrow as a phone.
PROBE = """<script>
const edges = element => element.getBoundingClientRect();
function measured(frame) {
  const page = frame.contentDocument, all = query => [...page.querySelectorAll(query)];
  const isCut = element => element.scrollWidth > element.clientWidth + 1;
  const seen = {
    overflows: isCut(page.documentElement),
    stacked: all("mfrac").every(({children: [a, b]}) => edges(a).bottom <= edges(b).top + 1),
    cut_labels: all(".rung, .rung a").filter(isCut).length,
    cut_formulas: all("dd:has(math)").filter(isCut).length,
    box_width: Math.round(edges(page.querySelector(".box rect")).width),
    filtered: {},
  };
  for (const choice of all("input")) {
    choice.click();
    const shown = all(".step").filter(step => step.offsetHeight);
    seen.filtered[choice.value] = shown.map(step => step.dataset.verdict);
  }
  return [frame.name, seen];
}
onload = () => {
  const seen = Object.fromEntries([...document.querySelectorAll("iframe")].map(measured));
  document.title = "SEEN" + JSON.stringify(seen) + "SEEN";
  window.dump?.(document.title);
};
</script>"""


def chromium(file):
    options = ["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"]
    return ["chromium", *options, f"--user-data-dir={file.parent}", file.as_uri()]


def firefox(file):
    (file.parent / "user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    options = ["--headless", "--no-remote", "--screenshot", file.with_suffix(".png")]
    return ["firefox-esr", "--profile", file.parent, *options, file.as_uri()]


@pytest.mark.parametrize(("name", "command"), [("chromium", chromium), ("firefox-esr", firefox)])
def test_nothing_is_cut_fractions_are_stacked_and_the_filter_works(name, command, tmp_path):
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    audit = paper()
    audit.steps[1] = replace(audit.steps[1], label="a label that takes several lines, " * 4)
    terms = " + ".join(f"{k}*x^{k}" for k in range(2, 40))
    long = read_claim(f"log(1 + abs({terms})) <= ({terms})^2")
    audit.steps[1] = replace(audit.steps[1], claim=long)
    page = html(audit)
    on_paper = page.replace("@media screen", "@media not all").replace("@media print", "@media all")
    views = {"desk": (1200, page), "phone": (390, page), "paper": (700, on_paper)}
    frames = (
        f'<iframe name="{view}" width="{width}" srcdoc="{escape(source)}"></iframe>'
        for view, (width, source) in views.items()
    )
    file = tmp_path / "views.html"
    file.write_text('<!DOCTYPE html><meta charset="utf-8">' + PROBE + "".join(frames), "utf-8")
    output = subprocess.run(command(file), capture_output=True, encoding="utf-8", timeout=120)
    seen = json.loads(unescape(re.search(r"SEEN(\{.*?)SEEN", output.stdout)[1]))

    verdicts = [each.verdict for each in audit.steps]
    filtered = {"all": verdicts, **{v: [v] * verdicts.count(v) for v in verdicts}}
    for view in views:
        assert not seen[view]["overflows"], view
        assert seen[view]["stacked"], view
        assert seen[view]["cut_labels"] == seen[view]["cut_formulas"] == 0, view
    assert seen["desk"]["filtered"] == seen["phone"]["filtered"] == filtered
    assert seen["desk"]["box_width"] == seen["phone"]["box_width"]

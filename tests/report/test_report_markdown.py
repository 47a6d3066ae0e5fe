from dataclasses import replace

from markdown_it import MarkdownIt
from sample_results import MARKUP, audit_of, paper, paper_full_of_markup, step

from pacproofs.report.markdown import markdown
from pacproofs.report.phrases import visible


def inline_tokens(text):
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    assert not {"html_block", "table_open", "fence", "code_block"} & {b.type for b in blocks}
    return [token for block in blocks for token in block.children or ()]


def test_a_finding_has_its_claim_witness_and_repair():
    assert (
        "- Claim: `1/(4ε) ≤ −1/log(1 − 2ε)`\n"
        "- For: `0 < ε < 0.39841`\n"
        "- At: `ε = 0.398408`: left 0.6274974 > right 0.6274930\n"
        "- Repair: holds for ε ≤ 0.398406; fails from 0.398407 (proved)\n"
    ) in markdown(paper())


def test_what_was_not_checked_is_listed():
    text = markdown(paper())
    assert "- **Theorem 1** holds if 1 assumed step does\n  - assumes: sector\n" in text
    assert all(reason in text for reason in ("tried 100 points", "geometry", "two readings"))


def test_the_text_does_not_depend_on_times():
    slower = paper()
    slower.steps = [replace(each, seconds=1.5) for each in slower.steps]
    assert markdown(slower) == markdown(paper())


def test_a_clean_paper_says_so():
    assert "No step was found to fail." in markdown(audit_of([step("proved", "1 < 2")]))


def test_users_text_stays_text():
    tokens = inline_tokens(markdown(paper_full_of_markup()))
    assert {token.type for token in tokens} == {
        "text",
        "code_inline",
        "strong_open",
        "strong_close",
    }
    quoting = [token.content for token in tokens if "red" in token.content]
    assert len(quoting) > 20
    assert all(visible(MARKUP) in content for content in quoting)

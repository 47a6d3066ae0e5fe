"""The examples in the README and the manual run, and their links lead somewhere.

The blocks of a page share one folder. A block with title="NAME" is written to that file; the other
Python blocks run as one script; and each `$ pacproofs` or `$ pytest` line of a console block runs.
A command may fail only as its printed output says, and must print the verdicts that it shows.
"""

import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("benchmarks/*.md")])
BLOCK = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
VERDICT = re.compile(
    r"^(?:PROVED|FOLLOWS|SUSPECT|REFUTED|UNDEFINED|VACUOUS|GAP|TESTED|ASSUMED|UNREAD|ERROR)\b"
    r"|^\S+:\d+: [a-z]+:"
    r'|"verdict": "\w+"|\b\d+ (?:passed|failed)',
    re.MULTILINE,
)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def run(arguments, folder):
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=False
    )


def check_session(text, folder):
    for entry in re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, _, shown = entry.partition("\n")
        words = shlex.split(command, comments=True)
        if words[0] not in ("pacproofs", "pytest"):
            continue
        done = run(["-m", *words], folder)
        output = done.stdout + done.stderr
        report = f"$ {command}\n{output}"
        assert "Traceback" not in output, report
        assert done.returncode in (0, 1, 3) or "error" in shown.lower(), report
        assert words[0] != "pytest" or done.returncode == 0 or "failed" in shown, report
        assert set(VERDICT.findall(shown)) <= set(VERDICT.findall(output)), report


@each_page
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    script = []
    for _, language, info, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        text = textwrap.dedent(body)
        if title := re.search(r'title="([^"]+)"', info):
            (tmp_path / title[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            script.append(text)
        elif language == "console":
            check_session(text, tmp_path)
    if script:
        (tmp_path / "page_examples.py").write_text("\n".join(script), encoding="utf-8")
        done = run(["page_examples.py"], tmp_path)
        assert done.returncode == 0, done.stderr


@each_page
def test_links_lead_to_files(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    targets = re.findall(r"\]\((?!\w+:|#)([^)#\s]+\.\w+|[^)#\s]+/)(?:#[^)]*)?\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@each_page
def test_links_lead_to_headings(page):
    for file, anchor in re.findall(r"\]\(([\w./]*)#([\w-]+)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / file if file else page).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if page not in readme] == []


def test_the_readme_opens_with_the_real_audit_of_an_untouched_manuscript():
    session = BLOCK.findall((ROOT / "README.md").read_text(encoding="utf-8"))[0][-1]
    command, *shown = session.splitlines()
    words = shlex.split(command)[1:]
    assert "pacproofs:" not in (ROOT / words[-1]).read_text(encoding="utf-8")
    done = run(["-m", *words], ROOT)
    assert done.returncode == 1
    assert [line for line in shown if line not in ("...", *done.stdout.splitlines())] == []

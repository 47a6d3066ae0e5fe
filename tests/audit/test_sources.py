"""Loading files and folders."""

import sys
from pathlib import Path

import pytest

from pacproofs.audit import running
from pacproofs.audit.sources import load

START = 'from pacproofs import Paper, reals\npaper = Paper("P")\nx = reals("x")\n'
GOOD = START + 'with paper.result("A") as a:\n    a.claim(x**2 >= 0)\n'


def write(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text, encoding="utf-8")
    return folder


def test_a_file_that_raises_gives_its_line_and_the_others_run(run, tmp_path):
    write(tmp_path, a="import sys\nsys.exit(4)\n", b="x = (\n", c=GOOD + "1 / 0\n", d=GOOD)
    steps = run(load(sorted(tmp_path.iterdir()))).audit.steps
    assert [(step.verdict, step.file[-4:], step.line) for step in steps] == [
        ("error", "a.py", 2),
        ("error", "b.py", 1),
        ("proved", "c.py", 5),
        ("error", "c.py", 6),
        ("proved", "d.py", 5),
    ]
    assert len({step.id for step in steps}) == 5


def test_an_exception_in_a_block_ends_only_that_block(derive):
    found = derive("""
        with paper.result("A") as a:
            a.claim(x**2 >= 0)
            a.claim(0 < x < 1)
        with paper.result("B") as b:
            b.claim(Eq(x / x, 1))
    """)
    assert found.verdicts == ["proved", "error", "undefined"]
    assert "cannot chain" in found["stopped"].message
    assert (found["stopped"].line, found.standing("A")) == (13, "open")


def test_neighbours_can_be_imported_and_nothing_is_left(run, tmp_path, capsys):
    cites = 'from lemmas import a, x\nfrom pacproofs import Paper\nprint("hello")\n'
    cites += 'with Paper("Q").result("B") as b:\n    b.claim(x**2 + 1 > 0, by=a)\n'
    write(tmp_path, lemmas=GOOD, main=cites)
    path = list(sys.path)
    for sources in ([tmp_path], [tmp_path / "main.py"]):
        first, second = run(load(sources)).audit.steps
        assert second.rests_on == (first.id,)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["lemmas.py", "main.py"]
    assert (sys.path, "lemmas" in sys.modules, capsys.readouterr().out) == (path, False, "")


def test_a_paper_may_be_written_in_parts_that_import_it(run, tmp_path):
    part = 'from whole import paper, x\nwith paper.result("A") as a:\n    a.claim(x**2 >= 0)\n'
    write(tmp_path, whole=START + "import part\n", part=part, unused="")
    remarks = []
    (document,) = load([tmp_path], remark=remarks.append)
    (step,) = run([document]).audit.steps
    assert (step.verdict, Path(step.file).name) == ("proved", "part.py")
    assert {Path(file).name for file in document.sources} == {"whole.py", "part.py"}
    (remark,) = remarks
    assert "unused.py" in remark and "part.py" not in remark


def test_a_source_that_is_not_there(run, tmp_path):
    (tmp_path / "notes.txt").write_text("")
    missing, other = run(load([tmp_path / "nothing.py", tmp_path / "notes.txt"])).audit.steps
    assert "long1995" in missing.message
    assert (missing.verdict, other.verdict) == ("error", "error")


def test_nothing_to_check(run, tmp_path):
    assert run(load([write(tmp_path, empty="") / "empty.py"])).status == 3


def test_bundled_names_work_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [document.name for document in load(["long1995", "long1995"])] == ["Long 1995"]
    assert {"Eisenberg 1992", "Long 1995"} <= {document.name for document in load([])}


MARKS = "open(__file__ + '.ran', 'w').close()\n"
FALSE = GOOD.replace(">= 0", ">= 1")


def ran(folder):
    return sorted(file.name.partition(".")[0] for file in folder.rglob("*.ran"))


def test_no_python_is_run_in_a_folder_with_a_manuscript_unless_it_is_named(tmp_path):
    write(tmp_path, cleanup=MARKS)
    write(tmp_path / "code", steps=MARKS + GOOD)
    (tmp_path / "main.tex").write_text("$1 < 2$")
    said = []
    assert [document.name for document in load([tmp_path], remark=said.append)] == ["main.tex"]
    assert ran(tmp_path) == []
    assert all(words in said[0] for words in ("cleanup.py", "steps.py", "Naming a file runs it"))
    load([tmp_path, tmp_path / "code" / "steps.py"], remark=said.append)
    assert (ran(tmp_path), "steps.py" in said[1]) == (["steps"], False)


def test_elsewhere_only_derivations_are_run(tmp_path):
    helper = "from pacproofs import Paper\ndef make(): return Paper('a')\n"
    tests = GOOD + "def test_it(): pass\n"
    write(tmp_path, cleanup=MARKS, helper=MARKS + helper, checks=MARKS + tests, steps=MARKS + GOOD)
    said = []
    assert [document.name for document in load([tmp_path], remark=said.append)] == ["P"]
    assert ran(tmp_path) == ["steps"]
    assert all(f"{name}.py" in said[0] for name in ("cleanup", "helper", "checks"))


def test_a_file_that_exits_costs_no_other_its_verdict(run, tmp_path):
    found = run(load([write(tmp_path, a=GOOD + "import os\nos._exit(0)\n", b=FALSE)]))
    assert (found.verdicts, found.status) == (["error", "refuted"], 2)


def test_a_file_that_loops_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "LEAST_TIME", 0)
    (document,) = load([write(tmp_path, a=START + "while True: pass\n")], timeout=0.2)
    assert "time limit of 0.2 s" in document.steps[0].message


def test_a_file_changes_nothing_for_the_caller_or_the_next_file(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    meddles = "import os, pacproofs\nos.chdir('..')\npacproofs.Paper = None\n"
    write(tmp_path, a=GOOD + meddles, b=FALSE)
    assert run(load(["a.py", "b.py"])).verdicts == ["proved", "refuted"]
    assert Path.cwd() == tmp_path


def test_a_check_may_come_from_a_folder_that_the_file_adds_to_the_path(run, tmp_path):
    write(tmp_path / "lib", my_cases="def cases():\n    yield {'x': 3}\n")
    adds = f"import sys\nsys.path.append({str(tmp_path / 'lib')!r})\nfrom my_cases import cases\n"
    write(tmp_path, a=adds + GOOD.replace(">= 0", ">= 0, check=cases"))
    assert run(load([tmp_path / "a.py"])).audit.steps[0].evidence == "held on 1 instance"


@pytest.mark.parametrize(
    "source",
    [
        GOOD + 'if __name__ == "__main__":\n    paper.result("B").claim(x > 0)\n',
        GOOD + 'def more():\n    a.claim(x > 0)\nif "__main__" == __name__:\n    more()\n',
        GOOD + 'if __name__ == "__main__":\n    import more; more.add_lemmas(paper)\n',
        'def main():\n    import pacproofs\n    pacproofs.Paper("P")\n'
        'if __name__ == "__main__":\n    main()\n',
    ],
)
def test_steps_under_a_main_guard_are_an_error(run, tmp_path, source):
    step = run(load([write(tmp_path, a=source)])).audit.steps[-1]
    assert (step.verdict, step.line) == ("error", source.count("\n") - 1)
    assert "__main__" in step.message


def test_a_main_guard_without_steps_is_only_mentioned(run, tmp_path):
    write(tmp_path, a=GOOD + f'if __name__ == "__main__":\n    {MARKS}')
    said = []
    assert run(load([tmp_path], remark=said.append)).status == 0
    assert (ran(tmp_path), "a.py:6" in said[0]) == ([], True)


def test_files_of_one_name_are_different_papers(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, claim in (("a", "1 < 2"), ("b", "2 < 1")):
        write(tmp_path / folder, broken="1 / 0\n")
        Path(folder, "main.tex").write_text(rf"\begin{{lemma}} ${claim}$ \end{{lemma}}")
    audit = run(load(["a/main.tex", "b/main.tex", "a/broken.py", "b/broken.py"])).audit
    standings = {result.paper: result.standing for result in audit.results}
    assert standings == {"a/main.tex": "holds", "b/main.tex": "false"}
    assert len({paper.name for paper in audit.papers}) == 4

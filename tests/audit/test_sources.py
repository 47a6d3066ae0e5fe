"""Loading files and folders."""

import sys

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
    steps = run(load([tmp_path])).audit.steps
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

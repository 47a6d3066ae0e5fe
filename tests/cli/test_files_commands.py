"""`new`, `audit` and `verify`, and the files that they write and read."""

import json
from pathlib import Path

import pytest

from pacproofs.cli import replays
from pacproofs.cli.files import CERTIFICATE, HTML, MARKDOWN, write_atomically
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import ONE, ZERO, node
from pacproofs.settle import settle


def test_a_new_derivation_audits_reports_and_verifies(command):
    assert command("new", "mine").status == 0
    outputs = "--html", "out/r.html", "--markdown", "r.md", "--certificates", "proofs"
    audit = command("audit", "--json", "mine.py", *outputs)
    assert (set(audit.verdicts), audit.status) == ({"proved"}, 0)
    assert "<math" in Path("out/r.html").read_text(encoding="utf-8")
    assert sorted(path.name for path in Path().iterdir()) == ["mine.py", "out", "proofs", "r.md"]
    replayed = command("verify", "proofs", "--json")
    assert replayed.status == 0
    assert {r["claim"] for r in replayed.records} >= {r["claim"] for r in audit.records}


@pytest.mark.parametrize("name", ["mine", "mine.py"])
def test_new_never_overwrites(command, name):
    Path("mine.py").write_text("precious")
    assert command("new", name).status == 2
    assert Path("mine.py").read_text() == "precious"


def test_a_name_stays_text_in_the_new_file(command):
    command("new", "it's {a} paper")
    assert command("audit", "it's {a} paper.py", "--json").records[0]["paper"] == "it's {a} paper"


def test_a_file_that_raises_or_prints_spoils_no_other(command):
    command("new", "good")
    Path("bad.py").write_text("print('hello')\n1 / 0\n")
    ran = command("audit", "bad.py", "--json", "good.py")
    assert (ran.status, ran.verdicts[0], set(ran.verdicts[1:])) == (2, "error", {"proved"})
    assert (ran.records[0]["file"], ran.records[0]["line"]) == ("bad.py", 2)


def test_a_forgotten_file_name_does_not_cost_the_manuscript(command):
    Path("paper.tex").write_text("precious")
    assert command("audit", "--html", "paper.tex").status == 2
    assert Path("paper.tex").read_text() == "precious"


WRITERS = {
    "macros.sty": ("audit", "a.tex", "--html"),
    "notes.md": ("audit", "a.tex", "--markdown"),
    "data.json": ("prove", "1 < 2", "--certificate"),
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    "text", ["# Findings: mine\n\nI ran pacproofs.\n", "<!DOCTYPE html>\n<p>", '{"format": 1}']
)
def test_a_file_of_the_users_is_refused_before_any_work(command, name, text):
    Path(name).write_text(text)
    ran = command(*WRITERS[name], name)
    assert (ran.status, ran.out, Path(name).read_text()) == (2, "", text)
    assert f"{name} exists" in ran.err


@pytest.mark.parametrize("name", WRITERS)
def test_an_empty_file_and_our_own_output_are_replaced(command, name):
    Path("a.tex").write_text("$1 < 2$")
    Path(name).touch()
    assert [command(*WRITERS[name], name).status for _ in range(2)] == [0, 0]
    assert Path(name).read_bytes()


@pytest.mark.parametrize(
    ("output", "beginning"),
    [
        (MARKDOWN, "# Findings: A\n\nPaper: B\n\nChecked with pacproofs. Nothing to check.\n"),
        (MARKDOWN, "Nothing to check.\n"),
        (CERTIFICATE, '{"format":1,"verdict":"proved","claim":[[0,"<",1]],"where":[]'),
        (
            HTML,
            '\n\n<!DOCTYPE html>\n<html lang="en">\n<head>\n</head>\n<body>\n<header id="top">\n'
            '  <p class="kicker">Derivation audit by pacproofs</p>\n',
        ),
    ],
)
def test_the_output_of_the_first_release_is_recognised(output, beginning):
    assert output.recognises(beginning.encode())


def test_a_folder_of_certificates_loses_no_other_file(command):
    words = "prove", "1 < 2", "--certificates", "proofs"
    command(*words)
    (file,) = Path("proofs").iterdir()
    file.write_text("precious")
    assert (command(*words).status, file.read_text()) == (2, "precious")


def test_two_reports_cannot_share_a_file(command):
    assert command("audit", "a.tex", "--html", "r", "--markdown", "./r").status == 2
    assert not Path("r").exists()


def test_what_a_derivation_prints_and_what_is_passed_over_go_to_standard_error(command):
    Path("cleanup.py").touch()
    Path("a.py").write_text("from pacproofs import Paper\nPaper('A')\nprint('hello')\n")
    ran = command("audit", ".", "--json")
    assert (ran.out, "hello\n" in ran.err, "Passed over cleanup.py" in ran.err) == ("", True, True)


def test_an_interrupted_write_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (tmp_path / "report").write_text("old")
    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(tmp_path / "report", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_certificates_have_safe_and_distinct_names(command):
    ids = ["a", "A", "a", "../a", "/a", "ε", "", "x" * 500]
    lines = [json.dumps({"id": name, "claim": "1 < 2"}) for name in ids]
    Path("b.jsonl").write_text("\n".join(lines))
    for _ in range(2):
        command("prove", "--batch", "b.jsonl", "--certificates", "proofs")
    assert len({path.name.lower() for path in Path("proofs").iterdir()}) == len(ids)
    assert len(list(Path().rglob("*.json"))) == len(ids)


def test_verify_prints_the_claim_and_the_witness(command):
    command("prove", "n^2 > n", "--where", "n >= 1", "--integer", "n", "--certificate", "c.json")
    ran = command("verify", "c.json")
    assert ran.status == 0
    assert ran.out.startswith("refuted   c.json: n^2 > n; where n >= 1; integer n; at n = 1\n")


def test_verify_rejects_what_does_not_replay_and_goes_on(command, monkeypatch):
    command("prove", "x^2 + 49 >= 14*x", "--certificate", "good.json")
    good = Path("good.json").read_text()
    monkeypatch.setattr(replays, "LARGEST_FILE", 10**5)
    bad = [good.replace('"49"', '"48"'), good[:-9], "", "[]", "{}", "[" * 9999, good + " " * 10**5]
    for number, text in enumerate(bad):
        Path(f"bad{number}.json").write_text(text)
    ran = command("verify", ".", "--json")
    assert (ran.verdicts, ran.status, ran.err) == (["rejected"] * len(bad) + ["proved"], 1, "")


def test_verify_does_not_pass_on_nothing(command):
    assert command("verify", ".").status == 3
    assert command("verify", "absent.json").status == 2


def test_verify_rejects_a_claim_that_the_notation_cannot_state(command):
    claim = Claim((Relation(node("psi", ONE, ONE), "<", ZERO),))
    Path("psi.json").write_text(json.dumps(settle(claim, certify=True).certificate))
    ran = command("verify", "psi.json")
    assert ran.status == 1
    assert "`psi`, which is not part of the notation" in ran.out


def test_verify_prints_hypotheses_that_read_back(command):
    command("prove", "b < a + 1", "--where", "0 < a", "--where", "b < 1", "--certificate", "c.json")
    assert "; where 0 < a and b < 1\n" in command("verify", "c.json").out

"""`verify` checks that a folder is the derivation that the audit wrote."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.sorts import INTEGER
from pacproofs.kernel.terms import ONE, call, variable
from pacproofs.settle import settle

SOURCE = """\
from sympy import Eq
from pacproofs import Paper, induct, integers, prose, reals
paper = Paper("Notes")
x, n = reals("x"), integers("n")
P, T = paper.quantity("P", high=1), paper.quantity("T")
with paper.result("Lemma") as lemma:
    lemma.claim(P(x) >= x, given=x <= 1, assumed="a book")
with paper.result("Theorem") as theorem:
    theorem.claim(Eq(P(1), 1), by=lemma(x=1))
with paper.result("Halving") as halving:
    halving.recurrence(Eq(T(0), 1), Eq(T(n + 1), T(n) / 2 + 1))
    halving.states(T(n) <= 2, given=n >= 0, by=induct(n))
with paper.result("Hope") as hope:
    hope.claim(P(x) >= 0)
"""
FOLDER = Path("proofs")


@pytest.fixture
def audit(command):
    def audit(source=SOURCE, name="notes.py"):
        Path(name).write_text(source)
        return command("audit", name, "--certificates", "proofs", "--json")

    audit()
    return audit


def manifest():
    (path,) = FOLDER.glob("notes-*.manifest.json")
    return path


def proof():
    return min(FOLDER.glob("notes-theorem-claim-[0-9a-f]*.json"), key=lambda path: len(path.name))


def test_each_theorem_is_printed_with_all_that_it_assumes(command, audit):
    ran = command("verify", "proofs", "--json")
    results = {line["result"]: line for line in ran.records if "result" in line}
    assert ran.status == 0 and "refuted" not in ran.verdicts
    assert [line["verdict"] for line in results.values()] == ["assumed", "holds", "holds", "open"]
    assert {(each["kind"], each["claim"]) for each in results["Notes, Theorem"]["assumes"]} == {
        ("assumed", "P(x) >= x"),
        ("declared", "P(x_1) <= 1"),
    }
    assert results["Notes, Halving"]["claim"] == "T(n) <= 2"
    assert {each["kind"] for each in results["Notes, Halving"]["assumes"]} == {"defined"}
    text = command("verify", "proofs").out
    assert "  assumed   Notes, Lemma: claim (a book): P(x) >= x; where x <= 1\n" in text
    assert command("verify", str(proof())).status == 0


def edit_manifest(change):
    data = json.loads(manifest().read_text())
    change(data)
    manifest().write_text(json.dumps(data))


def swap():
    first, second = proof(), next(FOLDER.glob("notes-halving-statement-*.json"))
    one, other = first.read_bytes(), second.read_bytes()
    first.write_bytes(other)
    second.write_bytes(one)


def replace_all():
    for path in FOLDER.iterdir():
        path.write_bytes(Path("trivial.json").read_bytes())


def replace_with_hash():
    old, new = proof().read_bytes(), Path("trivial.json").read_bytes()
    proof().write_bytes(new)
    digests = [sha256(content).hexdigest() for content in (old, new)]
    manifest().write_text(manifest().read_text().replace(*digests))


def hide_assumption(data):
    for node in data["nodes"]:
        node["rests_on"] = [id for id in node["rests_on"] if "Lemma" not in id]


DAMAGE = {
    "missing": lambda: proof().unlink(),
    "no manifest": lambda: manifest().unlink(),
    "swapped": swap,
    "stale": lambda: (FOLDER / "old.json").write_bytes(proof().read_bytes()),
    "replaced": lambda: proof().write_bytes(Path("trivial.json").read_bytes()),
    "all replaced": replace_all,
    "replaced with its hash": replace_with_hash,
    "a hidden assumption": lambda: edit_manifest(hide_assumption),
    "no nodes": lambda: edit_manifest(lambda data: data["nodes"].clear()),
    "malformed": lambda: edit_manifest(lambda data: data.update(steps=3)),
}


def test_a_damaged_folder_is_rejected(command, audit):
    command("prove", "1 < 2", "--certificate", "trivial.json")
    files = {path: path.read_bytes() for path in FOLDER.iterdir()}
    for name, damage in DAMAGE.items():
        damage()
        ran = command("verify", "proofs", "--json")
        assert (ran.status, "rejected" in ran.verdicts, ran.err) == (1, True, ""), name
        assert name == "stale" or "holds" not in ran.verdicts, name
        (FOLDER / "old.json").unlink(missing_ok=True)
        for path, content in files.items():
            path.write_bytes(content)


def test_a_changed_source_is_reported_if_it_is_found(command, audit):
    Path("notes.py").write_text(SOURCE + "# more\n")
    ran = command("verify", "proofs")
    assert (ran.status, "notes.py: it has changed" in ran.out) == (1, True)
    Path("notes.py").unlink()
    assert command("verify", "proofs").status == 0


def test_a_rerun_removes_its_own_stale_files_and_no_others(command, audit):
    audit(SOURCE.replace('"Notes"', '"Other"'), "other.py")
    command("prove", "1 < 2", "--certificates", "proofs")
    (FOLDER / "mine.txt").write_text("precious")
    others = {path for path in FOLDER.iterdir() if not path.name.startswith("notes-")}
    audit(SOURCE.replace('"Notes"', '"Renamed"'))
    assert {path for path in FOLDER.iterdir() if not path.name.startswith("renamed-")} == others
    assert command("verify", "proofs").status == 0


def test_a_theorem_shows_what_it_assumes_in_another_paper(command):
    more = 'with Paper("Later").result("Use") as r:\n    r.claim(P(1) > 0, by=theorem)\n'
    Path("both.py").write_text(SOURCE + more)
    command("audit", "both.py", "--certificates", "proofs")
    ran = command("verify", str(next(FOLDER.glob("later-*.manifest.json"))), "--json")
    assert "Notes, Lemma: claim" in [each["id"] for each in ran.records[-1]["assumes"]]


def test_a_function_is_said_to_have_integer_values(command):
    value = call("f", variable("x"), sort=INTEGER)
    outcome = settle(Claim((Relation(2 * value, "!=", ONE),)), certify=True)
    Path("even.json").write_text(json.dumps(outcome.certificate))
    assert "f(x1) in Z" in command("verify", "even.json").out


def test_the_countermodel_of_a_suspect_is_replayed(command):
    Path("paper.tex").write_text(
        r"Recall the setting. So $\ln\ln(u v w) = \ln\ln u + \ln\ln(v w)$."
    )
    assert command("audit", "paper.tex", "--json", "--certificates", "c").verdicts == ["suspect"]
    (line,) = command("verify", "c", "--json").records
    assert (line["verdict"], line["file"].endswith("-countermodel.json")) == ("refuted", True)

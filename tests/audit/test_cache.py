"""The cache saves searches, and whatever is in it changes no verdict."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from pacproofs import settle as searches
from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.audit.referee import verdicts
from pacproofs.audit.sources import load
from pacproofs.cache import in_use, store
from pacproofs.cache.fingerprints import fingerprint
from pacproofs.cache.store import caching, user_cache
from pacproofs.cli import main
from pacproofs.notation.plain import read_claim
from pacproofs.workers.pool import Done

PAPER = r"""
% pacproofs: assume a > 0
We have \[ f(a) \le g(a). \]
Hence \[ f(a) + 1 \le g(a) + 1. \]
Also \[ \ln(1 + a) \le a. \]
Also \[ \sqrt{a} \le a. \]
"""
TRUE, FALSE = read_claim("exp(x) >= 1 + x"), read_claim("exp(x) >= 2 + x")


class ThisProcess:
    def map(self, work, tasks, _, in_order):
        return ((task, task.result if isinstance(task, Done) else work(task)) for task in tasks)


@pytest.fixture
def searched(monkeypatch):
    """The claims that are searched from now on."""
    claims, guarded, attempt = [], searches._guarded, searches._attempt

    def noting(work):
        with monkeypatch.context() as patch:
            patch.setattr(searches, "_attempt", lambda *a: claims.append(a[0]) or attempt(*a))
            return guarded(work)

    monkeypatch.setattr(searches, "_guarded", noting)
    return claims


@pytest.fixture
def audit(tmp_path):
    def audit(text):
        (tmp_path / "paper.tex").write_text(text)
        options = Options(repair=False, cache=user_cache())
        run = Run(load([tmp_path / "paper.tex"]), ThisProcess(), options)
        return [replace(each, seconds=0) for each in run]

    return audit


def settled(claim, **keywords):
    with caching(user_cache()):
        return searches.settle(claim, certify=True, **keywords)


def alter(statement):
    with closing(sqlite3.connect(user_cache().file)) as database, database:
        database.execute(statement)


def test_a_second_audit_gives_the_same_with_no_search(audit, searched):
    first = audit(PAPER)
    assert [each.verdict for each in first] == ["gap", "follows", "proved", "refuted"]
    searched.clear()
    assert audit(PAPER) == first
    assert not searched


def test_moved_lines_are_not_reviewed_again(audit, searched, monkeypatch):
    audit(PAPER)
    searched.clear()
    monkeypatch.setattr(verdicts._Review, "_open", None)
    assert [each.line for each in audit("\n\n" + PAPER)] == [5, 6, 7, 8]
    assert not searched


def test_a_new_condition_reopens_a_gap(audit):
    assert audit(r"We have \[ f(a) \le 2. \]")[0].verdict == "gap"
    assert audit("% pacproofs: assume f(a) < 1\n" r"We have \[ f(a) \le 2. \]")[0].verdict != "gap"


@pytest.mark.parametrize("claim", [TRUE, FALSE, read_claim("log(x) <= x")])
def test_an_outcome_comes_back_whole(claim, searched):
    assert settled(claim) == settled(claim)
    assert searched == [claim]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET answer = CAST(replace(answer, 'proved', 'tested') AS BLOB)",
        "UPDATE entries SET answer = 7",
        "ALTER TABLE entries DROP COLUMN signature",
    ],
)
def test_a_damaged_entry_is_a_miss(damage, searched):
    first = settled(TRUE)
    alter(damage)
    assert settled(TRUE) == first
    assert searched == [TRUE, TRUE]


def test_a_damaged_file_is_begun_anew(searched):
    user_cache().file.write_bytes(b"no database" * 100)
    assert settled(TRUE) == settled(TRUE)
    assert searched == [TRUE]


def test_other_code_and_other_users_have_other_entries(searched, monkeypatch):
    settled(TRUE)
    user_cache().file.with_name("secret").write_bytes(bytes(store.SECRET_BYTES))
    settled(TRUE)
    monkeypatch.setattr(store, "code_version", lambda: b"later")
    settled(TRUE)
    assert searched == [TRUE] * 3


def test_the_kernel_refuses_a_signed_proof_of_another_claim():
    settled(TRUE)
    with caching(user_cache()):
        entry = in_use.get().get(fingerprint((TRUE, ("settle", (), 1.0))))
        assert entry["verdict"] == "proved"
        in_use.get().put(fingerprint((FALSE, ("settle", (), 1.0))), entry)
    assert settled(FALSE).verdict == "refuted"


def test_what_the_clock_cut_short_is_not_kept():
    assert settled(TRUE, seconds=0).verdict == "tested"
    assert settled(TRUE).verdict == "proved"


def test_the_oldest_entries_make_room():
    cache = replace(user_cache(), most_bytes=100_000)
    for number in range(60):
        with caching(cache):
            in_use.get().put(bytes([number]), "x" * 10_000)
    assert cache.file.stat().st_size < 150_000
    assert store.Entries(cache).get(bytes([59]))
    assert not store.Entries(cache).get(bytes([0]))


def test_an_audit_needs_no_cache(tmp_path, cache_home, capfd):
    (tmp_path / "paper.tex").write_text(r"We have \[ x^2 \ge 0. \]")
    command = ["audit", str(tmp_path / "paper.tex"), "--json"]
    main([*command, "--no-cache"])
    assert not cache_home.exists()
    cache_home.write_text("a file, where the folder should be")
    main(command)
    cache_home.unlink()
    main(command)
    assert user_cache().file.exists()
    assert user_cache().file.is_relative_to(cache_home)
    found = [json.loads(line)["verdict"] for line in capfd.readouterr().out.splitlines()]
    assert found == ["proved"] * 3

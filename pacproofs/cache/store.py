"""A bounded store of JSON values in the user's cache folder.

Each entry is signed, with its question and the version of the code, by a secret of the user's. So
one that is stale, damaged or someone else's is a miss. So is any fault of the store itself.
"""

from __future__ import annotations

import hashlib
import hmac
import json
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import flint
from platformdirs import user_cache_path

from pacproofs.cache import in_use

MOST_BYTES = 64 * 2**20
SECRET_BYTES = 32
PATIENCE = 1.0
"""The seconds to wait for another process that is writing."""

_PACKAGE = Path(__file__).parent.parent
_SCHEMA = "CREATE TABLE IF NOT EXISTS entries (question BLOB UNIQUE, answer BLOB, signature BLOB)"
_SIZE = """SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
_DROP_OLDER_HALF = """DELETE FROM entries
    WHERE rowid <= (SELECT (min(rowid) + max(rowid)) / 2 FROM entries)"""


@dataclass(frozen=True)
class Cache:
    """Where the entries are, and what signs them. It is sent to the workers."""

    file: Path
    key: bytes = field(repr=False)
    most_bytes: int = MOST_BYTES


def user_cache() -> Cache | None:
    """None if the user has no folder that can be written to."""
    try:
        folder = user_cache_path("pacproofs", appauthor=False).absolute()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        key = hmac.digest(_secret(folder / "secret"), code_version(), "sha256")
    except (OSError, RuntimeError):
        return None
    return Cache(folder / "searches.sqlite", key)


def code_version() -> bytes:
    digest = hashlib.sha256(f"{sys.version} {flint.__version__}".encode())
    for file in sorted(_PACKAGE.rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.digest()


def _secret(file: Path) -> bytes:
    """A new one takes the place of any that others may know."""
    if file.exists() and _is_private(file) and len(known := file.read_bytes()) == SECRET_BYTES:
        return known
    secret = os.urandom(SECRET_BYTES)
    with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        draft.write(secret)
    try:
        os.replace(draft.name, file)
    finally:
        Path(draft.name).unlink(missing_ok=True)
    return secret


def _is_private(file: Path) -> bool:
    if sys.platform == "win32":
        return True
    status = file.stat()
    return status.st_uid == os.getuid() and not status.st_mode & 0o077


class Entries:
    """The cache while one step is settled. What is new is written at the end, all at once."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._new: dict[bytes, bytes] = {}

    def get(self, question: bytes) -> Any:
        """None if there is no genuine entry."""
        name = self._signed(question)
        with self._forgiving(), closing(self._connection()) as database:
            query = "SELECT answer, signature FROM entries WHERE question = ?"
            for answer, signature in database.execute(query, (name,)).fetchall():
                if isinstance(answer, bytes) and signature == self._signed(name + answer):
                    return json.loads(answer)
        return None

    def put(self, question: bytes, answer: object) -> None:
        self._new[self._signed(question)] = json.dumps(answer, separators=(",", ":")).encode()

    def write(self) -> None:
        rows = [(name, answer, self._signed(name + answer)) for name, answer in self._new.items()]
        if not rows:
            return
        with self._forgiving(), closing(self._connection()) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute(_SCHEMA)
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            while database.execute(_SIZE).fetchone()[0] > self._cache.most_bytes:
                if not database.execute(_DROP_OLDER_HALF).rowcount:
                    break

    def _signed(self, data: bytes) -> bytes:
        return hmac.digest(self._cache.key, data, "sha256")

    def _connection(self) -> sqlite3.Connection:
        return sqlite3.connect(self._cache.file, timeout=PATIENCE)

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """A file that is locked, full or read-only is done without. A damaged one is begun anew."""
        try:
            yield
        except sqlite3.OperationalError:
            pass
        except sqlite3.DatabaseError:
            with suppress(OSError):
                self._cache.file.unlink()


@contextmanager
def caching(cache: Cache | None) -> Iterator[None]:
    """Within this, searches are looked up before they are made."""
    entries = Entries(cache) if cache else None
    token = in_use.set(entries)
    try:
        yield
    finally:
        in_use.reset(token)
    if entries:
        entries.write()

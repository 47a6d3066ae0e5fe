"""Read a batch of claims: one JSON object a line."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from io import BufferedReader
from typing import Any

from pacproofs.audit.single_claims import Request

LONGEST_LINE = 2**22
CHUNK = 2**20
KEYS = ("id", "claim", "where", "integers", "latex")
_SPELLINGS = {key: key for key in KEYS} | dict.fromkeys(("integer", "ints", "int"), "integers")


def instalments(stream: BufferedReader) -> Iterator[Iterator[Request]]:
    """The requests that can be read without waiting, then the next such, and so on.

    So memory stays flat, and a program that writes a claim to a pipe gets its answer at once.
    """
    count = 0
    while chunk := stream.read1(CHUNK):
        if not chunk.endswith(b"\n"):
            chunk += (rest := stream.readline(LONGEST_LINE + 1))
            while rest and not rest.endswith(b"\n"):  # too long: its beginning is refused
                rest = stream.readline(CHUNK)
        lines = chunk.splitlines()
        requests = (_request(line, number) for number, line in enumerate(lines, count + 1))
        yield filter(None, requests)
        count += len(lines)


def _request(line: bytes, number: int) -> Request | None:
    """None for a blank line. A line with no usable id goes by its number."""
    name = f"line {number}"
    try:
        if (fields := _fields(line)) is None:
            return None
        if fields.get("id") is not None:
            name = fields["id"] if isinstance(fields["id"], str) else json.dumps(fields["id"])
        return _checked_request(name, fields)
    except (ValueError, RecursionError) as error:
        return Request(name, "", error=f"line {number} of the batch: {_cause(error)}")


def _fields(line: bytes) -> dict[str, Any] | None:
    if len(line) > LONGEST_LINE:
        raise ValueError(f"it is longer than the limit of {LONGEST_LINE:,} bytes")
    text = line.decode("utf-8-sig")
    if not text.strip():
        return None
    fields = json.loads(text, object_pairs_hook=_object, parse_float=str)
    if not isinstance(fields, dict):
        raise ValueError('expected an object, such as {"id": "a", "claim": "x^2 >= 0"}')
    return fields


def _checked_request(name: str, fields: dict[str, Any]) -> Request:
    for key in fields:
        if meant := _misspelt(key):
            raise ValueError(f'{json.dumps(key)} is not a key: did you mean "{meant}"?')
    claim, latex = fields.get("claim"), fields.get("latex")
    if not isinstance(claim, str):
        raise ValueError('it needs a "claim" that is a string')
    if not isinstance(latex, bool | None):
        raise ValueError('"latex" must be true or false')
    where, integers = _strings(fields, "where"), _strings(fields, "integers")
    return Request(name, claim, where, integers, latex=bool(latex))


def _cause(error: Exception) -> str:
    match error:
        case UnicodeDecodeError():
            return "it is not UTF-8 text; save the file as UTF-8"
        case json.JSONDecodeError() if "\0" in error.doc:
            return "it holds zero bytes, as UTF-16 does; save the file as UTF-8"
        case json.JSONDecodeError():
            fault = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            return f"it is not JSON ({fault}); each line must be one whole object"
        case RecursionError():
            return "its JSON is nested too deeply"
    return str(error)


@lru_cache(maxsize=256)
def _misspelt(key: str) -> str | None:
    """The key that this one nearly is. To ignore it would be to check another claim."""
    if key in KEYS:
        return None
    typed = key.strip().lower()
    if typed in _SPELLINGS:
        return _SPELLINGS[typed]
    # A slip adds or drops one letter at most, unlike "claim_id". Short words are all alike.
    similar = [word for word in _SPELLINGS if len(word) > 4 and abs(len(word) - len(typed)) <= 1]
    near = get_close_matches(typed, similar, 1, cutoff=0.8)
    return _SPELLINGS[near[0]] if near else None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, times in Counter(key for key, _ in pairs).items():
            if times > 1 and key in KEYS:
                raise ValueError(f'it has "{key}" {times} times')
    return fields


def _strings(fields: dict[str, Any], key: str) -> tuple[str, ...]:
    match fields.get(key):
        case None | "":
            return ()
        case str(text):
            return (text,)
        case list(items) if all(isinstance(item, str) for item in items):
            return tuple(items)
    raise ValueError(f'"{key}" must be a list of strings')

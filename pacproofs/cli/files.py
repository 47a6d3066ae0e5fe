"""The files that commands write. Each appears whole or not at all, and replaces only its like."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pacproofs.cli.arguments import UsageError

INPUT_SUFFIXES = (".py", ".tex", ".jsonl")
BEGINNING = 2**22
"""The bytes of a file that are read to recognise it."""


@dataclass(frozen=True)
class Output:
    """A kind of file that commands write."""

    name: str
    recognises: Callable[[bytes], object]
    """Whether a file that begins so is of this kind. It has to know those of every release."""

    def destination(self, text: str) -> Path:
        """The argument type. A slip such as `--html macros.sty` must lose nothing."""
        path = Path(text)
        if path.suffix.lower() in INPUT_SUFFIXES:
            raise argparse.ArgumentTypeError(f"{text} looks like an input; name the file to write")
        if path.is_dir():
            raise argparse.ArgumentTypeError(f"{text} is a folder; name the file to write")
        self.require_replaceable(path)
        return path

    def write(self, path: Path, content: str | bytes) -> None:
        self.require_replaceable(path)
        write_atomically(path, content)

    def require_replaceable(self, path: Path) -> None:
        if not path.is_file() or _is_standard_output(path):
            return
        with path.open("rb") as file:
            beginning = file.read(BEGINNING)
        if beginning and not self.recognises(beginning):
            raise UsageError(
                f"{path} exists and is not {self.name} that pacproofs wrote, so it is left as it "
                "is; choose another name, or delete it"
            )


_HTML = re.compile(
    rb'\s*<!DOCTYPE html>\s+<html lang="en">\s+<head>\s.*'
    rb'<p class="kicker">Derivation audit by pacproofs</p>',
    re.DOTALL,
)
_MARKDOWN = re.compile(
    rb"# Findings:.*\n\r?\n(Paper: .*\n\r?\n)*Checked with pacproofs\. |Nothing to check\.\s*\Z"
)
_CERTIFICATE = re.compile(rb'\{\s*"format":\s*\d+,\s*"verdict":\s*"[a-z]+",\s*"claim":\s*\[')
_MANIFEST = re.compile(rb'\{\s*"format":\s*\d+,\s*"paper":')

HTML = Output("an HTML report", _HTML.match)
MARKDOWN = Output("a Markdown report", _MARKDOWN.match)
CERTIFICATE = Output("a certificate", _CERTIFICATE.match)
MANIFEST = Output("a manifest", _MANIFEST.match)


def _is_standard_output(path: Path) -> bool:
    """As /dev/stdout is. If the shell has sent it to a file, what is there already must stay."""
    return path.as_posix() in ("/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/2")


def folder(text: str) -> Path:
    """The argument type of an output folder."""
    if Path(text).exists() and not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is a file; name a folder")
    return Path(text)


def write_atomically(path: Path, content: str | bytes) -> None:
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if _is_standard_output(path) or (path.exists() and not path.is_file()):
        sys.stdout.flush()
        with path.open("ab") as stream:  # a device or a pipe must not be replaced
            stream.write(data)
        return
    target = path.resolve()
    draft = target.with_name(f".pacproofs-{os.urandom(8).hex()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, f"cannot be written ({error.strerror})", str(path)) from error

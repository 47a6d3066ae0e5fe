"""The files of an arXiv or Overleaf download. They are unpacked in memory, and never on disk."""

from __future__ import annotations

import gzip
import os
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

from pacproofs.notation.latex.tokens import TexError

MAX_BYTES = 200_000_000
MAX_MEMBERS = 10_000

Packed = dict[Path, bytes]
"""Each file goes by its name under that of the archive, as if that were a folder."""

_GZIP = b"\x1f\x8b"
_DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, tarfile.TarError, zipfile.BadZipFile)
_TOO_LARGE = (
    f"the limit for an archive is {MAX_BYTES // 10**6} MB in {MAX_MEMBERS:,} files once unpacked; "
    "unpack it yourself, and name its main file"
)


def unpacked(archive: Path) -> Packed:
    """Links, and names that lead out of the archive, are left out. Raises TexError."""
    try:
        members = list(_zipped(archive) if archive.suffix.lower() == ".zip" else _tarred(archive))
    except _DAMAGE as error:
        raise TexError(f"{archive.name} cannot be unpacked: {error}") from error
    paths = ((Path(os.path.normpath(archive / name)), content) for name, content in members)
    return {path: content for path, content in paths if archive in path.parents}


def _zipped(archive: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(archive) as zipped:
        members = [member for member in zipped.infolist() if not member.is_dir()]
        _require_room([member.file_size for member in members])
        for member in members:
            # zipfile puts no bound on what the other methods unpack at once.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise TexError(
                    f"{member.filename} is compressed in an unusual way; unpack it first"
                )
            with zipped.open(member) as file:
                yield member.filename.replace("\\", "/"), file.read(member.file_size)


def _tarred(archive: Path) -> Iterator[tuple[str, bytes]]:
    """arXiv gives a paper of one file with no tar round it, and a browser may undo the gzip."""
    with archive.open("rb") as file:
        is_compressed = file.peek(2).startswith(_GZIP)
        content = (gzip.GzipFile(fileobj=file) if is_compressed else file).read(MAX_BYTES + 1)
    _require_room([len(content)])
    if is_compressed and not tarfile.is_tarfile(BytesIO(content)):
        yield archive.name.removesuffix(".gz").removesuffix(".tex") + ".tex", content
        return
    with tarfile.open(fileobj=BytesIO(content), mode="r:") as tarred:
        members = [member for member in tarred if member.isfile()]
        _require_room([member.size for member in members])
        for member in members:
            if extracted := tarred.extractfile(member):
                yield member.name, extracted.read()


def _require_room(sizes: Sequence[int]) -> None:
    if sum(sizes) > MAX_BYTES or len(sizes) > MAX_MEMBERS:
        raise TexError(_TOO_LARGE)

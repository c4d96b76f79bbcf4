"""The files in a zip archive, within limits. Nothing is written to disk."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from resume_ner.errors import InputError
from resume_ner.limits import MAX_ARCHIVE_FILES, MAX_ARCHIVE_UNPACKED_BYTES, MAX_RESUME_BYTES
from resume_ner.readers.files import is_shown, short_names

ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)
"""What zipfile raises for damage."""

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# zipfile unpacks other methods without a bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Member(NamedTuple):
    name: str
    """The archive's name, a slash, and the path within it."""
    content: bytes
    short_name: str
    """As for a file in a folder."""


def members(file: bytes | BinaryIO, name: str) -> Iterator[Member | InputError]:
    """Each file in order of name, with those of a zip in it. An error stands for a bad one."""
    size = 0
    for files, member in enumerate(_members(file, name, opens_inner=True), 1):
        size += len(member.content) if isinstance(member, Member) else 0
        if files > MAX_ARCHIVE_FILES or size > MAX_ARCHIVE_UNPACKED_BYTES:
            yield InputError(
                f"{name}: more than {MAX_ARCHIVE_FILES:,} files or "
                f"{MAX_ARCHIVE_UNPACKED_BYTES >> 30} GB, so the rest is not read; unpack it first"
            )
            return
        yield member


def unpacked(archive: zipfile.ZipFile, item: zipfile.ZipInfo, name: str) -> bytes:
    if item.flag_bits & _ENCRYPTED:
        raise InputError(f"{name}: encrypted; unpack it with its password first")
    if item.file_size > MAX_RESUME_BYTES:
        raise InputError(f"{name}: unpacks to more than {MAX_RESUME_BYTES >> 20} MB")
    if item.compress_type not in _METHODS:
        raise InputError(f"{name}: packed by a method other than Deflate; unpack it first")
    try:
        with archive.open(item) as file:
            return file.read(item.file_size + 1)
    except ZIP_ERRORS:
        raise InputError(f"{name}: damaged, and cannot be unpacked") from None


def _members(file: bytes | BinaryIO, name: str, opens_inner: bool) -> Iterator[Member | InputError]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(file) if isinstance(file, bytes) else file)
    except ZIP_ERRORS:
        yield InputError(f"{name}: damaged, or not a zip file")
        return
    items = sorted(((_path(item), item) for item in archive.infolist()), key=lambda pair: pair[0])
    items = [pair for pair in items if _is_shown_file(pair[0])]
    if not items:
        yield InputError(f"{name}: a zip with no files in it")
    for (path, item), short_name in zip(
        items, short_names([path for path, _ in items]), strict=True
    ):
        full_name = f"{name}/{path}"
        try:
            member = Member(full_name, unpacked(archive, item, full_name), short_name)
        except InputError as error:
            yield error
            continue
        if not path.lower().endswith(".zip"):
            yield member
        elif opens_inner:
            yield from _members(member.content, member.name, opens_inner=False)
        else:
            yield InputError(f"{member.name}: a zip more than two deep; unpack it first")


def _is_shown_file(path: str) -> bool:
    parts = path.split("/")
    return bool(parts[-1]) and all(is_shown(part) or part in (".", "..") for part in parts)


def _path(item: zipfile.ZipInfo) -> str:
    """Chinese Windows writes names in GBK, and macOS in UTF-8, and neither says so."""
    path = item.filename
    if not item.flag_bits & _UTF8_NAME:
        written = item.orig_filename.encode("cp437")
        try:
            path = written.decode()
        except UnicodeDecodeError:
            path = written.decode("gb18030", "replace")
    return "".join(c if c.isprintable() else " " for c in path.replace("\\", "/"))

"""Text files, streamed in blocks of lines."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RECORD_CHARACTERS
from resume_ner.readers.encodings import BAD_BYTES, HEAD_BYTES, MARK_BAD_BYTES, encoding_of, not_in

STDIN = "-"
_BLOCK_CHARACTERS = 8_192


class Upload(str):
    """A file in memory. It goes where a path would, and is never looked for on disk."""

    content: bytes

    def __new__(cls, name: str, content: bytes = b"") -> "Upload":
        upload = super().__new__(cls, name)
        upload.content = content
        return upload


def display_name(path: str) -> str:
    return "standard input" if path == STDIN else path


def open_bytes(path: str) -> AbstractContextManager[BinaryIO]:
    if isinstance(path, Upload):
        return io.BytesIO(path.content)
    try:
        return nullcontext(sys.stdin.buffer) if path == STDIN else open(path, "rb")
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {str(error.strerror).lower()}") from None


def suffix_of(path: str) -> str:
    """The extension that tells a file's kind, which is not .gz."""
    return Path(path.lower().removesuffix(".gz")).suffix


@contextmanager
def _unpacked(path: str) -> Iterator[BinaryIO]:
    with open_bytes(path) as file:
        try:
            is_packed = path.lower().endswith(".gz")
            yield cast(BinaryIO, gzip.GzipFile(fileobj=file)) if is_packed else file
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise InputError(f"{path}: not a whole gzip file: {error}") from None


class _Rewound(io.RawIOBase):
    """A stream with its head put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class Block(NamedTuple):
    """Whole lines as one string, which is far cheaper to read and to hand on than its lines."""

    first_number: int
    text: str

    def lines(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.text.removesuffix("\n").split("\n"), self.first_number)


def read_lines(path: str, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Every line with its number, less its line end."""
    for block in read_blocks(path, encoding):
        yield from block.lines()


def read_blocks(path: str, encoding: str | None = None) -> Iterator[Block]:
    """The file's lines. Those before a bad one are all given before it raises."""
    with _unpacked(path) as file:
        try:
            yield from _blocks(file, display_name(path), encoding)
        except UnicodeError:
            # A few codecs, such as utf-32, raise without asking what to do with bad bytes.
            raise InputError(f"{display_name(path)}: {not_in(str(encoding))}") from None


def _blocks(file: BinaryIO, name: str, encoding: str | None) -> Iterator[Block]:
    limit = MAX_RECORD_CHARACTERS
    head = file.read(HEAD_BYTES)
    encoding = encoding_of(head, name, encoding)
    stream = io.TextIOWrapper(io.BufferedReader(_Rewound(head, file)), encoding, MARK_BAD_BYTES)
    number = 1
    while text := stream.read(_BLOCK_CHARACTERS):
        last_start = text.rfind("\n") + 1
        text += stream.readline(limit + 2)
        cause, good = "", len(text)
        if len(text) - last_start - text.endswith("\n") > limit:
            good = last_start
            cause = f"longer than {limit:,} characters; break it into shorter lines"
        if (bad := text.find(BAD_BYTES, 0, good)) >= 0:
            good = text.rfind("\n", 0, bad) + 1
            cause = not_in(encoding)
        if good:
            yield Block(number, text[:good].removeprefix("\ufeff" if number == 1 else ""))
        number += text.count("\n", 0, good)
        if cause:
            raise InputError(f"{name}, line {number}: {cause}")

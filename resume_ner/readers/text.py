"""Text files and JSON Lines, streamed in blocks of lines."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

import orjson

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RECORD_CHARACTERS

STDIN = "-"
_ENCODINGS = ["utf-8", "utf-8-sig", "gb18030", "utf-16", "utf-16-le", "utf-16-be"]
_HEAD_BYTES = 65_536
_BLOCK_CHARACTERS = 8_192
_CONTROL = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_CHINESE = re.compile("[\u4e00-\u9fff]{2}")
# No decoder yields a lone surrogate, so this one can mark bad bytes until their line is known.
_BAD_BYTES = "\udfff"
codecs.register_error("resume_ner.mark", lambda error: (_BAD_BYTES, error.end))


def display_name(path: str) -> str:
    return "standard input" if path == STDIN else path


def open_bytes(path: str) -> AbstractContextManager[BinaryIO]:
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
        yield from _blocks(file, display_name(path), encoding)


def _blocks(file: BinaryIO, name: str, encoding: str | None) -> Iterator[Block]:
    limit = MAX_RECORD_CHARACTERS
    head = file.read(_HEAD_BYTES)
    encoding = encoding or _detected_encoding(head, name)
    stream = io.TextIOWrapper(io.BufferedReader(_Rewound(head, file)), encoding, "resume_ner.mark")
    number = 1
    while text := stream.read(_BLOCK_CHARACTERS):
        last_start = text.rfind("\n") + 1
        text += stream.readline(limit + 2)
        cause, good = "", len(text)
        if len(text) - last_start - text.endswith("\n") > limit:
            good = last_start
            cause = f"longer than {limit:,} characters; break it into shorter lines"
        if (bad := text.find(_BAD_BYTES, 0, good)) >= 0:
            good = text.rfind("\n", 0, bad) + 1
            cause = (
                f"bytes that are not {encoding}; "
                "save the file as UTF-8, or name its encoding with --encoding"
            )
        if good:
            yield Block(number, text[:good].removeprefix("\ufeff" if number == 1 else ""))
        number += text.count("\n", 0, good)
        if cause:
            raise InputError(f"{name}, line {number}: {cause}")


def _detected_encoding(head: bytes, name: str) -> str:
    if _is_chinese_utf8(head):
        return "utf-8"
    import chardet

    found = chardet.detect(head, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise InputError(
            f"{name}: a binary file, not text in UTF-8, GBK or UTF-16; "
            "save it as text, or name its encoding with --encoding"
        )
    return found["encoding"]


def _is_chinese_utf8(head: bytes) -> bool:
    """The usual case, which spares chardet's start-up."""
    try:
        # The head may end in the middle of a character.
        text = codecs.getincrementaldecoder("utf-8")().decode(head, len(head) < _HEAD_BYTES)
    except UnicodeDecodeError:
        return False
    return bool(_CHINESE.search(text)) and not _CONTROL.search(head)


def sniff_json(lines: Iterable[tuple[int, str]]) -> tuple[bool, Iterator[tuple[int, str]]]:
    """Whether the first non-blank line opens a JSON object, and the lines from that one on."""
    rest = dropwhile(lambda numbered: not numbered[1].strip(), lines)
    first = list(islice(rest, 1))
    return any(re.match(r'\s*\{\s*"', line) for _, line in first), chain(first, rest)


def json_records(
    name: str, lines: Iterable[tuple[int, str]]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Every non-blank line's object with its line number."""
    for number, line in lines:
        if not line.strip():
            continue
        place = f"{name}, line {number}"
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            raise InputError(f"{place}: not JSON: {error.msg} at column {error.colno}") from None
        if not isinstance(record, dict):
            raise InputError(f'{place}: expected an object such as {{"text": "…"}}')
        yield number, record

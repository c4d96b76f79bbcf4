"""Where results go: standard output, or a file that appears whole or not at all."""

import codecs
import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, cast

import orjson

from resume_ner.errors import OutputError

_LOCKED = "it is read-only, or open in another program; close it there, or name another file"


class _Recoded(io.BufferedIOBase):
    """Takes UTF-8 for a terminal that shows another encoding."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")

    def isatty(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        text = self._decoder.decode(bytes(content))
        sys.stdout.buffer.write(text.encode(sys.stdout.encoding, "backslashreplace"))
        sys.stdout.buffer.flush()
        return len(content)


def check_replaceable(path: str) -> None:
    """Windows lets nobody replace a file that Excel has open. Say so before the work."""
    try:
        if os.path.isfile(target := os.path.realpath(path)):
            open(target, "r+b").close()
    except PermissionError:
        raise OutputError(f"{path}: cannot be written: {_LOCKED}") from None
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: str | None, error: OSError) -> OutputError:
    cause = str(error.strerror or error).lower()
    return OutputError(f"{path or 'standard output'}: cannot be written: {cause}")


@contextmanager
def open_output(path: str | None) -> Iterator[BinaryIO]:
    try:
        if (
            path is None
            and sys.stdout.isatty()
            and codecs.lookup(sys.stdout.encoding).name != "utf-8"
        ):
            yield cast(BinaryIO, _Recoded())
        elif path is None and isinstance(sys.stdout.buffer, io.FileIO):
            # Under PYTHONUNBUFFERED, a long write that Ctrl-Z interrupts would be cut short.
            with open(sys.stdout.fileno(), "wb", closefd=False) as file:
                yield file
        elif path is None:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif _is_special(path) or _is_special(os.path.realpath(path)):
            # A device or a pipe must not be replaced.
            with open(path, "wb") as file:
                yield file
        else:
            with _replacing(Path(os.path.realpath(path))) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(path, error) from None


def _is_special(path: str) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    part = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with open(part, "wb") as file:
            if target.exists():
                shutil.copymode(target, part)
            yield file
        try:
            part.replace(target)
        except PermissionError:
            # It was opened while the work went on, which need not be lost.
            kept = part.rename(target.with_stem(f"{target.stem}.{os.getpid()}"))
            raise OutputError(
                f"{target}: open in another program, so the result is in {kept.name}"
            ) from None
    finally:
        part.unlink(missing_ok=True)


def write_json_lines(records: Iterable[Mapping[str, Any]], file: BinaryIO) -> None:
    for record in records:
        file.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


def json_lines(records: Iterable[Mapping[str, Any]]) -> bytes:
    # Not b"".join, which would hold every line at once, each in orjson's far larger buffer.
    rendered = io.BytesIO()
    write_json_lines(records, rendered)
    return rendered.getvalue()


def write_text_lines(lines: Iterable[str], file: BinaryIO) -> None:
    file.writelines(f"{line}\n".encode() for line in lines)

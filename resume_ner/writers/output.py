"""Where results go: standard output, or a file that appears whole or not at all."""

import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from resume_ner.errors import OutputError


@contextmanager
def open_output(path: str | None) -> Iterator[BinaryIO]:
    try:
        if path is None and isinstance(sys.stdout.buffer, io.FileIO):
            # Under PYTHONUNBUFFERED, a long write that Ctrl-Z interrupts would be cut short.
            with open(sys.stdout.fileno(), "wb", closefd=False) as file:
                yield file
        elif path is None:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must not be replaced.
            with open(path, "wb") as file:
                yield file
        else:
            with _replacing(Path(path).resolve()) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = str(error.strerror or error).lower()
        raise OutputError(f"{path or 'standard output'}: cannot be written: {cause}") from None


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    part = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with open(part, "wb") as file:
            if target.exists():
                shutil.copymode(target, part)
            yield file
        part.replace(target)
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

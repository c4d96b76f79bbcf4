"""A resume's file as a document, in two steps, so that the slow one can be left to a worker."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import BinaryIO

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RESUME_BYTES
from resume_ner.readers.archives import members
from resume_ner.readers.earlier import PassedOver, made_by
from resume_ner.readers.page import text_of
from resume_ner.readers.plain import read_plain
from resume_ner.readers.registry import read_bytes
from resume_ner.readers.signatures import HEAD_BYTES, named_format, packaged_format, signed_format
from resume_ner.readers.text import Upload, open_bytes, suffix_of
from resume_ner.records import Document


@dataclass(frozen=True)
class ResumeFile:
    """A file's bytes, not yet read."""

    id: str
    path: str
    content: bytes
    encoding: str | None = None

    def document(self) -> Document:
        lines, warnings = read_bytes(self.content, self.path, self.encoding)
        return Document(
            self.id, text_of(lines), file=self.path, lines=tuple(lines), warnings=tuple(warnings)
        )


def with_lines(document: Document) -> Document:
    """A document that came as text, with the lines that it has as plain text."""
    if document.lines:
        return document
    lines = tuple(read_plain(document.text).lines)
    return replace(document, lines=lines, text=text_of(lines) if document.file else document.text)


def is_text(path: str) -> bool:
    """Then it is streamed, since it may be JSON Lines of any length, gzipped, or a pipe."""
    named = named_format(f"a{suffix_of(path)}")
    if path.lower().endswith(".gz") or not (isinstance(path, Upload) or os.path.isfile(path)):
        return named in ("text", "markdown")
    with open_bytes(path) as file:
        return named == "text" and not signed_format(file.read(HEAD_BYTES), path)


def resume_files(path: str, name: str, encoding: str | None) -> Iterator[ResumeFile | InputError]:
    """The file itself, or those in it if it is a zip."""
    with open_bytes(path) as file:
        head = file.read(HEAD_BYTES)
        kind = signed_format(head, path)
        if kind == "package" and file.seekable():
            if packaged_format(file, head, path) == "zip":
                yield from _zipped(file, path, encoding)
                return
            file.seek(len(head))
        size = len(path.content) if isinstance(path, Upload) else os.fstat(file.fileno()).st_size
        if size > MAX_RESUME_BYTES:
            raise InputError(f"{path}: larger than {MAX_RESUME_BYTES >> 20} MB")
        # The head is enough to refuse a file of no known kind.
        rest = file.read() if kind or named_format(path) else b""
        yield ResumeFile(name, path, head + rest, encoding)


def _zipped(file: BinaryIO, path: str, encoding: str | None) -> Iterator[ResumeFile | InputError]:
    has_others = False
    for item in members(file, path):
        if isinstance(item, InputError):
            yield item
        elif maker := made_by(Upload(item.name, item.content)):
            yield PassedOver(item.name, f"a result of {maker}")
            continue
        else:
            yield ResumeFile(item.short_name, item.name, item.content, encoding)
        has_others = True
    if not has_others:
        yield InputError(f"{path}: holds only earlier results; to read them, unpack it first")

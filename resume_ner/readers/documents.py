"""Resumes from files, folders, JSON Lines and tables."""

import io
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RESUME_BYTES, MAX_RESUME_CHARACTERS
from resume_ner.readers.drawn.pdf import pdf_text
from resume_ner.readers.drawn.word import docx_text
from resume_ner.readers.drawn.wrapping import BreakTest
from resume_ner.readers.entries import (
    Entry,
    InputOptions,
    format_of,
    json_entry,
    parsed_entry,
    read_entries,
)
from resume_ner.readers.parsed import is_parsed, read_parsed
from resume_ner.readers.tables import HistoryTest
from resume_ner.readers.text import (
    STDIN,
    display_name,
    json_records,
    open_bytes,
    read_lines,
    sniff_json,
    stream_blocks,
    suffix_of,
)
from resume_ner.readers.workbook import OLE_SIGNATURE
from resume_ner.records import Document, Resume

_TEXT = ("", ".txt", ".text", ".md", ".markdown")
_DOCUMENTS = (".docx", ".doc", ".pdf", ".wps")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
# A file that is not JSON Lines at all would get an error for each of its lines.
_MOST_FAILURES_IN_A_ROW = 10


@dataclass(frozen=True)
class OfficeFile:
    """A docx or PDF file's bytes. Getting at the text is slow, and is left to `opened`."""

    id: str
    path: str
    content: bytes


Found = Document | Resume | OfficeFile | InputError
"""A Resume is what is parsed already. An error stands in place of what cannot be read."""


def opened(
    found: Iterable[Found], is_break: BreakTest, on_error: Callable[[InputError], None]
) -> Iterator[Document | Resume]:
    """What cannot be read goes to `on_error`, and the rest is still given."""
    for item in found:
        if isinstance(item, OfficeFile):
            try:
                item = Document(
                    item.id, _office_text(item.path, item.content, is_break), file=item.path
                )
            except InputError as error:
                item = error
        if isinstance(item, InputError):
            on_error(item)
        else:
            yield item


class DocumentReader:
    def __init__(self, options: InputOptions, is_history: HistoryTest) -> None:
        self._options = replace(options, whole_cells=True)
        self._is_history = is_history

    def read(self, paths: Sequence[str], outputs: Sequence[str] = ()) -> Iterator[Found]:
        """The run's own `outputs` are passed over."""
        errors: list[InputError] = []
        found = dict.fromkeys(file for path in paths for file in files_in(path, errors.append))
        yield from errors
        own = set(map(os.path.realpath, outputs))
        files = [file for file in found if not own or os.path.realpath(file) not in own]
        taken: Counter[str] = Counter()
        for path, name in zip(files, _names(files), strict=True):
            try:
                for item in self._documents(path, name, len(files) > 1):
                    if not isinstance(item, InputError):
                        item = replace(item, id=_untaken(item.id, taken))
                    yield item
            except InputError as error:
                yield error

    def _documents(self, path: str, name: str, several: bool) -> Iterator[Found]:
        kind, file = format_of(path, self._options), name if several else ""
        if kind in ("csv", "tsv", "xlsx"):
            for entry in read_entries(path, self._options, self._is_history):
                try:
                    yield _document(entry, file)
                except InputError as error:
                    yield error
        elif kind or path == STDIN or suffix_of(path) in _TEXT:
            is_json, lines = sniff_json(read_lines(path, self._options.encoding))
            if kind == "jsonl" or (is_json and not kind):
                yield from self._json_documents(display_name(path), lines, file)
            else:
                yield Document(name, _joined(lines, display_name(path)), file=path)
        else:
            yield OfficeFile(name, path, _office_bytes(path))

    def _json_documents(
        self, name: str, lines: Iterator[tuple[int, str]], file: str
    ) -> Iterator[Found]:
        failures = 0
        for line in lines:
            try:
                for number, record in json_records(name, [line]):
                    yield self._json_document(name, number, record, file)
                    failures = 0
            except InputError as error:
                failures += 1
                if failures == _MOST_FAILURES_IN_A_ROW:
                    raise InputError(
                        f"{error}; after {failures} bad lines in a row, the rest is not read"
                    ) from None
                yield error

    def _json_document(
        self, name: str, number: int, record: dict[str, Any], file: str
    ) -> Document | Resume:
        place, options = f"{name}, line {number}", self._options
        if is_parsed(record):
            beside = _document(parsed_entry(name, number, record, options), file)
            return replace(read_parsed(record, place), id=beside.id, columns=beside.columns)
        key = options.table.column or "text"
        source = key if key in record or options.table.column else "entries"
        is_list = source in record and (source == "entries" or isinstance(record[source], list))
        if is_list:
            entries = record.pop(source) or []
            if not isinstance(entries, list) or not all(isinstance(e, str | None) for e in entries):
                raise InputError(f"{place}: {source!r} must be a list of strings")
            record[key] = "\n".join(filter(None, entries))
        return replace(_document(json_entry(name, number, record, options), file), is_list=is_list)


def files_in(path: str, on_error: Callable[[InputError], None]) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
        return

    def unreadable(error: OSError) -> None:
        on_error(InputError(f"{error.filename}: cannot be read: {error.strerror}"))

    for folder, folders, names in os.walk(path, onerror=unreadable):
        folders[:] = sorted(filter(_is_shown, folders))
        paths = (os.path.join(folder, name) for name in sorted(filter(_is_shown, names)))
        yield from (path for path in paths if not Path(path).is_fifo())


def from_bytes(content: bytes, name: str) -> Found:
    """One resume that is no file of this machine."""
    if len(content) > MAX_RESUME_BYTES:
        raise InputError(f"{name}: larger than {MAX_RESUME_BYTES >> 20} MB")
    if suffix_of(name) not in _TEXT:
        return OfficeFile(Path(name).stem, name, content)
    lines = (line for block in stream_blocks(io.BytesIO(content), name) for line in block.lines())
    return Document(Path(name).stem, _joined(lines, name), file=name)


def _office_bytes(path: str) -> bytes:
    with open_bytes(path) as file:
        if os.fstat(file.fileno()).st_size > MAX_RESUME_BYTES:
            raise InputError(f"{path}: larger than {MAX_RESUME_BYTES >> 20} MB")
        if Path(path).suffix.lower() not in _DOCUMENTS:
            raise InputError(
                f"{path}: not a kind of file that is read; save it as txt, docx or PDF"
            )
        return file.read()


def _office_text(path: str, content: bytes, is_break: BreakTest) -> str:
    suffix = Path(path).suffix.lower()
    if b"%PDF-" in content[:1024] or (suffix == ".pdf" and not content.startswith(b"PK")):
        text = pdf_text(content, path, is_break)
    elif suffix == ".docx" or content.startswith((b"PK", OLE_SIGNATURE)):
        text = docx_text(content, path)
    else:
        raise InputError(f"{path}: an old .doc file; open it in Word and save it as .docx")
    if not text.strip():
        raise InputError(f"{path}: has no text; if it holds a scan, that needs OCR first")
    return _joined(enumerate([text]), path)


def _joined(lines: Iterator[tuple[int, str]], name: str) -> str:
    kept, size = [], 0
    for _, line in lines:
        kept.append(line)
        size += len(line) + 1
        if size > MAX_RESUME_CHARACTERS + 1:
            raise InputError(
                f"{name}: more than {MAX_RESUME_CHARACTERS:,} characters, too long for one "
                "resume; `resume-ner split` reads a list of histories"
            )
    return "\n".join(kept)


def _is_shown(name: str) -> bool:
    """Not hidden, and not the lock file of an open Word document."""
    return not name.startswith((".", "~$")) and name.lower() not in _SYSTEM_FILES


def _names(files: Sequence[str]) -> list[str]:
    """Each file's name without its extension, or as much more of its path as tells it apart."""
    paths = [Path(os.fsencode(file).decode(errors="replace")) for file in files]
    stems = Counter(path.stem for path in paths)
    names = Counter(path.name for path in paths)
    return [
        path.stem
        if stems[path.stem] == 1
        else path.name
        if names[path.name] == 1
        else path.as_posix()
        for path in paths
    ]


def _untaken(name: str, taken: Counter[str]) -> str:
    unique = name
    while taken[unique]:
        taken[name] += 1
        unique = f"{name}#{taken[name]}"
    taken[unique] += 1
    return unique


def _document(entry: Entry, file: str) -> Document:
    if len(entry.text) > MAX_RESUME_CHARACTERS:
        raise InputError(f"{entry.place}: more than {MAX_RESUME_CHARACTERS:,} characters")
    columns = dict(entry.origin)
    number = columns.pop("line")
    given = columns.pop("id", None)
    fallback = ":".join(filter(None, [file, str(columns.get("row", number))]))
    return Document(fallback if given in (None, "") else str(given), entry.text, columns)

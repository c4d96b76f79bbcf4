"""Resumes from files, folders, JSON Lines and tables."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RESUME_CHARACTERS
from resume_ner.readers.entries import (
    Entry,
    InputOptions,
    format_of,
    json_entry,
    parsed_entry,
    read_entries,
)
from resume_ner.readers.file_documents import ResumeFile, is_text, resume_files, with_lines
from resume_ner.readers.files import files_in, short_names
from resume_ner.readers.parsed import is_parsed, pop_warnings, read_parsed
from resume_ner.readers.tables import HistoryTest
from resume_ner.readers.text import (
    STDIN,
    display_name,
    json_records,
    read_lines,
    sniff_json,
)
from resume_ner.records import Document, Resume

# A file that is not JSON Lines at all would get an error for each of its lines.
_MOST_FAILURES_IN_A_ROW = 10


Found = Document | Resume | ResumeFile | InputError
"""A Resume is what is parsed already. An error stands in place of what cannot be read."""


def opened(
    found: Iterable[Found], on_error: Callable[[InputError], None]
) -> Iterator[Document | Resume]:
    """What cannot be read goes to `on_error`, and the rest is still given."""
    for item in found:
        if isinstance(item, ResumeFile):
            try:
                item = item.document()
            except InputError as error:
                item = error
        if isinstance(item, InputError):
            on_error(item)
        else:
            yield with_lines(item) if isinstance(item, Document) else item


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
        for path, name in zip(files, short_names(files), strict=True):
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
        elif kind or path == STDIN or is_text(path):
            is_json, lines = sniff_json(read_lines(path, self._options.encoding))
            if kind == "jsonl" or (is_json and not kind):
                yield from self._json_documents(display_name(path), lines, file)
            else:
                yield Document(name, _joined(lines, display_name(path)), file=path)
        else:
            yield from resume_files(path, name, self._options.encoding)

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
        warnings = pop_warnings(record)
        if is_parsed(record):
            beside = _document(parsed_entry(name, number, record, options), file)
            resume = read_parsed(record, place)
            return replace(resume, id=beside.id, columns=beside.columns, warnings=warnings)
        key = options.table.column or "text"
        source = key if key in record or options.table.column else "entries"
        is_list = source in record and (source == "entries" or isinstance(record[source], list))
        if is_list:
            entries = record.pop(source) or []
            if not isinstance(entries, list) or not all(isinstance(e, str | None) for e in entries):
                raise InputError(f"{place}: {source!r} must be a list of strings")
            record[key] = "\n".join(filter(None, entries))
        document = _document(json_entry(name, number, record, options), file)
        return replace(document, is_list=is_list, warnings=warnings)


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

"""Resumes from files, folders, JSON Lines and tables."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path
from typing import Any

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RESUME_CHARACTERS
from resume_ner.readers.earlier import PassedOver, made_by
from resume_ner.readers.entries import (
    Entry,
    InputOptions,
    format_of,
    json_entry,
    parsed_entry,
    read_entries,
    text_key,
    with_kept_keys,
)
from resume_ner.readers.file_documents import ResumeFile, is_text, resume_files, with_lines
from resume_ner.readers.files import files_in, short_names
from resume_ner.readers.json_files import json_records, text_or_json
from resume_ner.readers.parsed import is_parsed, pop_parsed, pop_warnings
from resume_ner.readers.person_columns import Applicant
from resume_ner.readers.person_rows import RowOptions, Rows, by_person, with_cells_whole, with_row
from resume_ner.readers.tables import HistoryTest
from resume_ner.readers.text import STDIN, Upload
from resume_ner.records import Document, Notice, Resume

# A file that is not JSON Lines at all would get an error for each of its lines.
_MOST_FAILURES_IN_A_ROW = 10

_log = logging.getLogger(__name__)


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
        elif isinstance(item, Rows):
            yield item
        else:
            yield with_lines(item) if isinstance(item, Document) else item


class DocumentReader:
    def __init__(
        self, options: InputOptions, is_history: HistoryTest, rows: RowOptions | None = None
    ) -> None:
        """With `rows`, a document may be `Rows`."""
        needed = {**options.needed, **(rows.needed if rows else {})}
        self._options = replace(options, whole_cells=True, needed=needed)
        self._is_history, self._rows = is_history, rows

    def read(self, paths: Sequence[str], passed_over: Sequence[str] = ()) -> Iterator[Found]:
        """`passed_over` are files and folders that the run uses for something else."""
        errors: list[InputError] = []
        holds = "postings" if self._options.table.holds == "postings" else "resumes"
        others = set(map(os.path.realpath, passed_over))
        files = list(
            dict.fromkeys(f for path in paths for f in _files(path, others, holds, errors))
        )
        yield from errors
        found = with_cells_whole(self._of_files(files))
        if self._rows and self._rows.person_key:
            yield from told_apart(by_person(found), False)
        else:
            yield from told_apart(found, self._rows is not None)

    def _of_files(self, files: Sequence[str]) -> Iterator[Found]:
        for path, name in zip(files, short_names(files), strict=True):
            try:
                for item in self.documents(path, name, len(files) > 1):
                    if isinstance(item, PassedOver):
                        _log.warning("%s", item)
                    else:
                        yield item
            except InputError as error:
                yield error

    def documents(self, path: str, name: str, several: bool) -> Iterator[Found]:
        """Those of one file, whose ids may be another file's too."""
        kind, file = format_of(path, self._options), name if several else ""
        if kind in ("csv", "tsv", "xlsx"):
            for entry in read_entries(path, self._options, self._is_history):
                try:
                    yield with_row(_document(entry, file), entry, self._rows)
                except InputError as error:
                    yield error
        elif kind or path == STDIN or is_text(path):
            is_json, place, blocks = text_or_json(path, kind, self._options.encoding)
            blocks = with_kept_keys(blocks, place, self._options) if is_json else blocks
            lines = (line for block in blocks for line in block.lines())
            if is_json:
                yield from self._json_documents(place, lines, file)
            else:
                self._check_needs_no_columns(place)
                typed = dropwhile(lambda line: not line[1].strip(), lines)
                yield Document(name, _joined(typed, place), file=path)
        else:
            self._check_needs_no_columns(path)
            yield from resume_files(path, name, self._options.encoding)

    def _check_needs_no_columns(self, name: str) -> None:
        for column in self._options.needed.values():
            raise InputError(
                f"{name}: {column.asked_by} names the column {column.name!r}, but this is no table"
            )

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
            resume = pop_parsed(record, place)
            entry = parsed_entry(name, number, record, options)
            beside = _document(entry, file)
            resume = replace(resume, id=beside.id, columns=beside.columns, warnings=warnings)
            return with_row(resume, entry, self._rows)
        key = text_key(record, options)
        source = key if key in record or options.table.column else "entries"
        is_list = source in record and (source == "entries" or isinstance(record[source], list))
        if is_list:
            entries = record.pop(source) or []
            if not isinstance(entries, list) or not all(isinstance(e, str | None) for e in entries):
                raise InputError(f"{place}: {source!r} must be a list of strings")
            record[key] = "\n".join(filter(None, entries))
        entry = json_entry(name, number, record, options)
        is_list = is_list and not options.table.more_columns
        document = replace(_document(entry, file), is_list=is_list, warnings=warnings)
        return with_row(document, entry, self._rows, record.get("appointments"))


def _files(path: str, others: set[str], holds: str, errors: list[InputError]) -> list[str]:
    """Less the `others`, and less any earlier results that lie beside a folder's own files."""
    if isinstance(path, Upload):
        return [path]
    if not os.path.isdir(path):
        return [] if os.path.realpath(path) in others else [path]
    failures = len(errors)
    found = list(files_in(path, errors.append))
    # A folder of postings may lie in that of the resumes, or hold it.
    real = Path(os.path.realpath(path))
    skipped = [other for other in others if not real.is_relative_to(other)]
    files = [f for f in found if not any(map(Path(os.path.realpath(f)).is_relative_to, skipped))]
    makers = {file: made_by(file) for file in files}
    own = [file for file in files if not makers[file]]
    # With nothing else, a folder of parsed resumes is what was meant.
    kept = own or [file for file in files if makers[file] in ("parse", "read")] or files
    for file in sorted(set(files) - set(kept)):
        _log.warning("%s: passed over as a result of %s; to read it, name it", file, makers[file])
    if not kept and len(errors) == failures:
        errors.append(
            InputError(f"{path}: the folder has no files to read, so it holds no {holds}")
        )
    return kept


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


def told_apart(found: Iterable[Found], warn: bool) -> Iterator[Found]:
    """Each with an id of its own. `warn` is for two that differ under one id."""
    taken: Counter[str] = Counter()
    first_texts: dict[str, int] = {}
    is_first = True
    for item in found:
        if isinstance(item, InputError):
            yield item
            continue
        given, item = item.id, replace(item, id=_untaken(item.id, taken))
        if warn and not isinstance(item, ResumeFile):
            text = hash(item.text if isinstance(item, Document) else item.experiences)
            if first_texts.setdefault(given, text) != text:
                message = f"{given} is also the id of another text; if they are one person, "
                notice = Notice("repeated_id", f"{message}merge them with --person-key")
                if is_first:
                    _log.warning("%s", notice.message)
                is_first = False
                item = replace(item, warnings=(*item.warnings, notice))
        yield item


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
    name = fallback if given in (None, "") else str(given)
    if entry.details:
        return Applicant(name, entry.text, columns, details=entry.details)
    return Document(name, entry.text, columns)

"""A hiring history: which resume answered which posting, and how it ended."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from resume_ner.errors import InputError
from resume_ner.limits import check_length
from resume_ner.readers.column_names import key_for
from resume_ner.readers.json_files import json_records, text_or_json
from resume_ner.readers.tables import TableOptions, open_table, table_kind
from resume_ner.readers.text import display_name

_COLUMNS = ("posting", "resume", "label")
_LABELS: dict[float | str, int] = {0: 0, 1: 1, "false": 0, "true": 1}


@dataclass(frozen=True, slots=True)
class Application:
    posting: str
    resume: str
    label: int
    title: str | None = None
    source: str = ""
    """Where it was read, for error messages."""


def holds_applications(path: str, encoding: str | None = None) -> bool:
    """Whether a file is of applications rather than a tagged corpus."""
    if table_kind(path):
        return True
    if not Path(path).is_file():
        return False
    is_json, name, blocks = text_or_json(path, None, encoding)
    records = json_records(name, (line for block in blocks for line in block.lines()))
    first = islice(records, int(is_json))
    return any("spans" not in r and any(key_for(r, key) for key in _COLUMNS) for _, r in first)


def read_applications(paths: Sequence[str], encoding: str | None = None) -> list[Application]:
    """JSON Lines or tables of `posting`, `resume`, `label` and, optionally, `title`."""
    records = (numbered for path in paths for numbered in _records(path, encoding))
    applications = [_application(record, place) for place, record in records]
    if not applications:
        raise InputError(f"{', '.join(map(display_name, paths))}: holds no applications")
    first, last = applications[0], applications[-1]
    if all(application.label == first.label for application in applications):
        end = last.source if len(paths) > 1 else last.source.rpartition(", ")[2]
        raise InputError(
            f"{first.source} to {end}: every label is {first.label}, and one class is not "
            "enough; both 0 and 1 are needed"
        )
    return applications


def _records(path: str, encoding: str | None) -> Iterator[tuple[str, Mapping[str, Any]]]:
    kind = table_kind(path)
    if kind is None:
        _, name, blocks = text_or_json(path, "jsonl", encoding)
        for number, record in json_records(name, (line for b in blocks for line in b.lines())):
            keys = {column: key_for(record, column) for column in (*_COLUMNS, "title")}
            yield f"{name}, line {number}", {c: record[key] for c, key in keys.items() if key}
        return

    def is_label(cells: Any) -> list[bool]:
        """The header is above the first row that has a label."""
        return [_label(cell) is not None for cell in cells]

    options = TableOptions("resume", asked_by="an application")
    table = open_table(path, kind, options, is_label, encoding, _COLUMNS)
    if table.is_empty:
        return
    columns = {column: table.index(column, options.asked_by) for column in _COLUMNS}
    if key_for(table.columns, "title"):
        columns["title"] = table.index("title", options.asked_by)
    for number, cells in table:
        yield f"{table.name}, row {number}", {key: cells[i] for key, i in columns.items()}


def _label(value: object) -> int | None:
    """A number in any format that a spreadsheet gives it, or a truth value."""
    written = str(value).strip().lower()
    try:
        return _LABELS.get(float(written))
    except ValueError:
        return _LABELS.get(written)


def _application(record: Mapping[str, Any], place: str) -> Application:
    for key in _COLUMNS:
        if key not in record:
            raise InputError(f"{place}: no key {key!r}; an application has posting, resume, label")
    for key in ("posting", "resume"):
        if not isinstance(record[key], str) or not record[key].strip():
            raise InputError(f"{place}: the {key} is empty, or is not text")
        check_length(record[key], place)
    label = _label(record["label"])
    if label is None:
        raise InputError(f"{place}: the label is {record['label']!r}, not 0 or 1")
    title = str(record.get("title") or "").strip() or None
    return Application(record["posting"], record["resume"], label, title, place)

"""Rows written as CSV or xlsx, in which a user's text stays text."""

import codecs
import csv
import io
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import chain, islice
from operator import attrgetter
from typing import Any, BinaryIO, NamedTuple

import orjson

from resume_ner.errors import OutputError
from resume_ner.readers.parsed import own_key
from resume_ner.writers.terminal import printable

Cell = str | int | float | bool | None

SHEET_ROWS = 1_048_576
_ADDED_MARK = "\0"
_PART_ROWS = 5_000
_CELL_CHARACTERS = 32_767
_SHEET_COLUMNS = 16_384
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def record_cells(record: Any) -> dict[str, Any]:
    """A dataclass's fields under its `record_columns`, with a list's parts joined by slashes."""
    kind: type = type(record)
    columns, values = _layout(kind)
    cells = ("/".join(value) if isinstance(value, tuple) else value for value in values(record))
    return dict(zip(columns, cells, strict=True))


def record_columns(record: type) -> tuple[str, ...]:
    """A dataclass's fields, with those of an inner one as normalized_city and the like."""
    return _layout(record)[0]


@cache
def _layout(record: type) -> tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]:
    paths: dict[str, str] = {}
    for outer in sorted(fields(record), key=lambda field: "added" in field.metadata):
        inner = fields(outer.type) if is_dataclass(outer.type) else ()
        for path in [f"{outer.name}.{field.name}" for field in inner] or [outer.name]:
            column = path.replace(".", "_")
            paths[added_column(column) if "added" in outer.metadata else column] = path
    return tuple(paths), attrgetter(*paths.values())


def added_column(name: str) -> str:
    """A row's key for a column that the first release lacked. The header settles its name."""
    return _ADDED_MARK + name


def _titles(header: Sequence[str]) -> list[str]:
    taken = set(header)
    return [own_key(key[1:], taken) if key.startswith(_ADDED_MARK) else key for key in header]


def flattened(records: Iterable[dict[str, Any]], key: str) -> Iterator[dict[str, Any]]:
    """A row for each item under a record's `key`, and one for a record that has none."""
    for record in records:
        items = list(record.pop(key)) or [{}]
        record["line_text"] = record.pop("text")
        yield from ({**record, **item} for item in items)


class TablePart(NamedTuple):
    """Some rows, rendered under the columns that they have: as CSV, or as JSON for xlsx."""

    header: list[str]
    content: bytes


def write_table(
    rows: Iterable[Mapping[str, Any]], last_columns: Sequence[str], file: BinaryIO, kind: str
) -> None:
    """Write the rows under every key that any of them has, with `last_columns` at the right."""
    remaining = iter(rows)
    runs = iter(lambda: list(islice(remaining, _PART_ROWS)), [])
    write_parts((table_part(run, last_columns, kind) for run in runs), last_columns, file, kind)


def table_part(
    rows: Sequence[Mapping[str, Any]], last_columns: Sequence[str], kind: str
) -> TablePart:
    header = _header(rows, last_columns)
    # By way of JSON, so that both kinds read a tuple, a record or a NaN alike.
    content = orjson.dumps([list(map(row.get, header)) for row in rows])
    if kind == "csv":
        content = _csv_bytes(map(_spelled, row) for row in orjson.loads(content))
    return TablePart(header, content)


def write_parts(
    parts: Iterable[TablePart], last_columns: Sequence[str], file: BinaryIO, kind: str
) -> None:
    # The header is known only after the last row, so the rows wait on disk.
    with tempfile.TemporaryFile() as spool:
        stored = [(part.header, spool.write(part.content)) for part in parts]
        spool.seek(0)
        header = _header((columns for columns, _ in stored), last_columns)
        waiting = (TablePart(columns, spool.read(size)) for columns, size in stored)
        if kind == "csv":
            _write_csv(header, waiting, file)
        else:
            rows = (
                list(map(_cell, row))
                for columns, content in waiting
                for row in _moved(orjson.loads(content), columns, header)
            )
            _write_xlsx(_titles(header), rows, file)


def _header(rows: Iterable[Iterable[str]], last_columns: Sequence[str]) -> list[str]:
    keys = dict.fromkeys(chain.from_iterable(rows))
    return [*(key for key in keys if key not in last_columns), *last_columns]


def _moved(
    rows: Iterable[list[Any]], columns: Sequence[str], header: Sequence[str]
) -> Iterator[Iterable[Any]]:
    """Rows that stand under `columns`, put under `header`."""
    return (map(dict(zip(columns, row, strict=True)).get, header) for row in rows)


def _cell(value: Any) -> Cell:
    return orjson.dumps(value).decode() if isinstance(value, list | dict) else value


def _spelled(value: Any) -> Cell:
    if isinstance(value, str):
        return f"'{value}" if value.lstrip(" ").startswith(_FORMULA_STARTS) else value
    if isinstance(value, bool):
        return "true" if value else "false"
    return _cell(value)


def _csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _write_csv(header: list[str], parts: Iterable[TablePart], file: BinaryIO) -> None:
    def write(content: bytes) -> None:
        if file.isatty():
            content = "\n".join(map(printable, re.split("\r?\n", content.decode()))).encode()
        file.write(content)

    # Without the byte order mark, Excel reads the file in the system's own encoding.
    write(codecs.BOM_UTF8 + _csv_bytes([map(_spelled, _titles(header))]))
    for columns, content in parts:
        if columns != header:
            csv.field_size_limit(max(csv.field_size_limit(), len(content)))
            rows = csv.reader(io.StringIO(content.decode(), newline=""))
            content = _csv_bytes(_moved(rows, columns, header))
        write(content)


class _Detachable:
    """A file for a zip, which would try to finish itself in it long after a write has failed."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def detach(self) -> None:
        self._file = io.BytesIO()


def _write_xlsx(header: Sequence[str], rows: Iterator[list[Cell]], file: BinaryIO) -> None:
    import xlsxwriter

    if len(header) > _SHEET_COLUMNS:
        raise OutputError(
            f"{len(header):,} columns are too many for Excel; choose some with --keep"
        )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "use_zip64": True, "tmpdir": scratch}
        target = _Detachable(file)
        workbook = xlsxwriter.Workbook(target, options)
        bold = workbook.add_format({"bold": True})

        def new_sheet() -> Any:
            sheet = workbook.add_worksheet()
            sheet.freeze_panes(1, 0)
            for column, title in enumerate(header):
                wide = title.endswith(("text", "organization", "employer"))
                sheet.set_column(column, column, 36 if wide else 13)
                write_text(sheet, 0, column, title, bold)
            return sheet

        sheet, number = new_sheet(), 0
        for row in rows:
            number += 1
            if number == SHEET_ROWS:
                sheet, number = new_sheet(), 1
            for column, cell in enumerate(row):
                # Excel keeps 15 digits of a number, too few for an identity card's.
                if isinstance(cell, str) or (isinstance(cell, int) and abs(cell) >= 10**15):
                    if len(str(cell)) > _CELL_CHARACTERS:
                        raise OutputError(
                            f"{header[column]!r} of {header[0]} {row[0]} is longer than the "
                            f"{_CELL_CHARACTERS:,} characters that an Excel cell holds; "
                            "write csv or jsonl"
                        )
                    write_text(sheet, number, column, str(cell))
                elif cell is not None:
                    sheet.write(number, column, cell)
        try:
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
        finally:
            target.detach()


def write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    # xlsxwriter would pass a string of this shape into the sheet as markup.
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    elif text:
        sheet.write_string(row, column, text, *style)

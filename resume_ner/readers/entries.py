"""The lines to work on, from text, JSON Lines or a table, each with what stood beside it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, dropwhile, islice
from typing import Any, NamedTuple

from resume_ner.errors import InputError
from resume_ner.limits import MAX_LINE_CHARACTERS, check_length
from resume_ner.readers.parsed import OWN_KEYS
from resume_ner.readers.tables import HistoryTest, TableOptions, open_table
from resume_ner.readers.text import (
    Block,
    display_name,
    json_records,
    read_blocks,
    sniff_json,
    suffix_of,
)

_BY_EXTENSION = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls"), "xlsx"),
    ".csv": "csv",
    ".tsv": "tsv",
}
# Keys of earlier results, which a new result replaces.
_RESULT_KEYS = ("line", "spans", "appointments")
# What an entry costs beside its text, so that many tiny ones do not pass for little work.
_ENTRY_SIZE = 5


class Column(NamedTuple):
    name: str
    asked_by: str
    """What names it, as errors should call that."""


@dataclass(frozen=True)
class InputOptions:
    table: TableOptions = field(default_factory=TableOptions)
    input_format: str | None = None
    encoding: str | None = None
    id_column: str | None = None
    keep: Sequence[str] = ()
    """The columns to carry along; all of them if empty."""
    needed: Mapping[str, Column] = field(default_factory=dict)
    """Columns that the command itself reads, by what each is to it."""
    reserved: Collection[str] = ()
    """The command's own keys, which a carried column must not take."""
    whole_cells: bool = False
    """A cell is one resume, and is not cut into lines."""


class Entry(NamedTuple):
    text: str
    origin: dict[str, Any]
    """What leads back to the source: `row`, the carried columns and `line`."""
    values: Mapping[str, Any]
    """The `needed` columns."""
    file: str
    continues: bool = False
    """It is from the same cell as the entry before, and so of the same career."""

    @property
    def place(self) -> str:
        unit = "row" if "row" in self.origin else "line"
        return f"{self.file}, {unit} {self.origin[unit]}"


def format_of(path: str, options: InputOptions) -> str | None:
    return options.input_format or _BY_EXTENSION.get(suffix_of(path))


@dataclass
class _LinePiece:
    """Some lines of text or of JSON."""

    block: Block
    is_json: bool
    options: InputOptions
    name: str
    lead: Mapping[str, str]

    @property
    def size(self) -> int:
        return len(self.block.text) + _ENTRY_SIZE * self.block.text.count("\n")

    def entries(self) -> Iterable[Entry]:
        name, lead, lines = self.name, self.lead, self.block.lines()
        if not self.is_json:
            return (Entry(text, {**lead, "line": n}, {}, name) for n, text in lines if text.strip())
        found = (json_entry(name, *record, self.options) for record in json_records(name, lines))
        return (e._replace(origin={**lead, **e.origin}) for e in found) if lead else found


@dataclass
class _RowPiece:
    """A table's row."""

    cell: str
    beside: dict[str, Any]
    values: Mapping[str, Any]
    is_whole: bool
    name: str
    size: int

    def entries(self) -> Iterable[Entry]:
        lines = enumerate([self.cell] if self.is_whole else re.split("\r\n|[\n\r]", self.cell), 1)
        # A row with an empty cell is kept, so that nobody goes missing.
        filled = [pair for pair in lines if pair[1].strip()] or [(1, "")]
        return (
            Entry(text, {**self.beside, "line": line}, self.values, self.name, line > filled[0][0])
            for line, text in filled
        )


Piece = _LinePiece | _RowPiece
"""Input that is read but not yet made into entries, which is left to whoever works on it.

No career is divided between two pieces. `size` stands for its work and memory, in characters.
"""


def read_entries(path: str, options: InputOptions, is_history: HistoryTest) -> Iterator[Entry]:
    pieces = read_pieces(path, options, is_history, {})
    if options.whole_cells:
        return (entry for piece in pieces for entry in piece.entries())
    return line_entries(pieces)


def line_entries(pieces: Iterable[Piece]) -> Iterator[Entry]:
    for piece in pieces:
        for entry in piece.entries():
            if len(entry.text) > MAX_LINE_CHARACTERS:
                check_length(entry.text, entry.place)
            yield entry


def read_pieces(
    path: str, options: InputOptions, is_history: HistoryTest, lead: Mapping[str, str]
) -> Iterator[Piece]:
    """`lead` is put at the head of each entry's origin."""
    name, kind = display_name(path), format_of(path, options)
    if kind in ("csv", "tsv", "xlsx"):
        yield from _row_pieces(path, kind, options, is_history, lead)
        return
    blocks = dropwhile(lambda block: not block.text.strip(), read_blocks(path, options.encoding))
    first = list(islice(blocks, 1))
    opens_json = any(sniff_json(block.lines())[0] for block in first)
    is_json = kind == "jsonl" or (kind is None and opens_json)
    if not is_json:
        _check_needs_no_columns(name, options)
    for block in chain(first, blocks):
        yield _LinePiece(block, is_json, options, name, lead)


def _check_needs_no_columns(name: str, options: InputOptions) -> None:
    table = options.table
    asked = [(table.column, table.asked_by), (options.id_column, "--id"), (options.keep, "--keep")]
    for value, option in [*asked, *options.needed.values()]:
        if value:
            raise InputError(
                f"{name}: read as plain text, which has no column for {option}; "
                "if it is a table or JSON Lines, say so with --input-format"
            )


def _renamed(names: Sequence[str], options: InputOptions, taken: Sequence[str]) -> list[str]:
    """The names, with source_ before each that is one of the result's own."""
    reserved = {*options.reserved, *taken, *(["id"] if options.id_column else [])}
    renamed: list[str] = []
    for name in names:
        new = name
        while new in reserved or new in renamed or (new != name and new in names):
            new = f"source_{new}"
        renamed.append(new)
    return renamed


def _split_names(names: Sequence[str], known: Collection[str]) -> list[str]:
    """--keep a,b is two columns, unless one has that very name."""
    return [
        part.strip()
        for name in names
        for part in ([name] if name in known else re.split("[,，]", name))
    ]


def _row_pieces(
    path: str, kind: str, options: InputOptions, is_history: HistoryTest, lead: Mapping[str, str]
) -> Iterator[Piece]:
    table = open_table(path, kind, options.table, is_history, options.encoding)
    if table.is_empty:
        return
    needed = {use: table.index(*column) for use, column in options.needed.items()}
    identifier = {"id": table.index(options.id_column, "--id")} if options.id_column else {}
    kept = [table.index(name, "--keep") for name in _split_names(options.keep, table.columns)]
    carried: dict[str, int] = {}
    width = 0
    for number, cells in table:
        if len(cells) != width:
            width = len(cells)
            others = [i for i in range(width) if i not in (table.history, *identifier.values())]
            indexes = list(dict.fromkeys(kept)) or others
            names = _renamed([table.columns[i] for i in indexes], options, ("row", "line"))
            carried = {**identifier, **dict(zip(names, indexes, strict=True))}
        beside: dict[str, Any] = {**lead, "row": number}
        beside.update(
            (name, cells[i]) for name, i in carried.items() if cells[i] or i in table.named
        )
        values = {use: cells[index] for use, index in needed.items()}
        cell = cells[table.history]
        # What is carried along is repeated for each line of the cell.
        carried_size = sum(map(len, cells)) - len(cell) + _ENTRY_SIZE
        size = len(cell) + carried_size * (1 if options.whole_cells else cell.count("\n") + 1)
        yield _RowPiece(cell, beside, values, options.whole_cells, table.name, size)


def json_entry(name: str, number: int, record: Mapping[str, Any], options: InputOptions) -> Entry:
    key = options.table.column or "text"
    kept = _split_names(options.keep, record)
    needed = {use: column.name for use, column in options.needed.items()}
    wanted = [key, *needed.values(), *filter(None, [options.id_column])]
    for missing in (other for other in wanted if other not in record):
        raise InputError(
            f"{name}, line {number}: no key {missing!r}; it has {', '.join(record) or 'none'}"
        )
    text = "" if record[key] is None else record[key]
    if not isinstance(text, str):
        raise InputError(f"{name}, line {number}: {key!r} is not a string")
    keys = kept or [k for k in record if k not in (key, options.id_column, *_RESULT_KEYS)]
    origin = {"id": record[options.id_column]} if options.id_column else {}
    origin.update(zip(_renamed(keys, options, ("row", "line")), map(record.get, keys), strict=True))
    values = {use: record[other] for use, other in needed.items()}
    return Entry(text, {**origin, "line": number}, values, name)


def parsed_entry(name: str, number: int, record: Mapping[str, Any], options: InputOptions) -> Entry:
    """What stands beside a parsed resume. It may lack the columns of the table that it is from."""
    kept = {"row", *_split_names(options.keep, record)} if options.keep else record
    keys = [k for k in record if k in kept and k not in (*OWN_KEYS, options.id_column, "line")]
    origin = dict(zip(_renamed(keys, options, ()), map(record.get, keys), strict=True))
    given = record.get(options.id_column or "id", record.get("id"))
    return Entry("", {"id": given, **origin, "line": number}, {}, name)

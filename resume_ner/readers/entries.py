"""The lines to work on, from text, JSON Lines or a table, each with what stood beside it."""

import logging
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from resume_ner.errors import InputError
from resume_ner.limits import MAX_LINE_CHARACTERS, check_length
from resume_ner.readers.column_names import (
    customary,
    first_listed,
    key_for,
    listed,
    some_of,
    split_names,
)
from resume_ner.readers.json_files import json_records, text_or_json
from resume_ner.readers.parsed import OWN_KEYS, is_parsed
from resume_ner.readers.person_columns import Details, details_in, is_blank
from resume_ner.readers.tables import HistoryTest, TableOptions, open_table, table_kind
from resume_ner.readers.text import Block, suffix_of

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
# Keys of earlier results, which a new result replaces.
_RESULT_KEYS = ("line", "spans", "appointments")
# What an entry costs beside its text, so that many tiny ones do not pass for little work.
_ENTRY_SIZE = 5
# How far JSON is read ahead for the keys in --keep, before any result is given.
_BLOCKS_AHEAD = 200

_log = logging.getLogger(__name__)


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

    @property
    def names(self) -> list[str]:
        """Every name that the user gave a column, but for that of the histories."""
        kept = [*self.keep, *split_names(self.keep, ())]
        return [*filter(None, [self.id_column]), *kept, *(c.name for c in self.needed.values())]


class Entry(NamedTuple):
    text: str
    origin: dict[str, Any]
    """What leads back to the source: `row`, the carried columns and `line`."""
    values: Mapping[str, Any]
    """The `needed` columns."""
    file: str
    continues: bool = False
    """It is from the same cell as the entry before, and so of the same career."""
    details: Details = ()
    """What a whole resume's row says of the person, whichever columns are carried along."""

    @property
    def place(self) -> str:
        unit = "row" if "row" in self.origin else "line"
        return f"{self.file}, {unit} {self.origin[unit]}"


def format_of(path: str, options: InputOptions) -> str | None:
    is_json = suffix_of(path) in _JSON_SUFFIXES
    return options.input_format or ("jsonl" if is_json else table_kind(path))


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
    details: Details

    def entries(self) -> Iterable[Entry]:
        lines = enumerate([self.cell] if self.is_whole else re.split("\r\n|[\n\r]", self.cell), 1)
        # A row with an empty cell is kept, so that nobody goes missing.
        filled = [pair for pair in lines if pair[1].strip()] or [(1, "")]
        for line, text in filled:
            origin = {**self.beside, "line": line}
            yield Entry(text, origin, self.values, self.name, line > filled[0][0], self.details)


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
    kind = format_of(path, options)
    if kind in ("csv", "tsv", "xlsx"):
        yield from _row_pieces(path, kind, options, is_history, lead)
        return
    is_json, name, blocks = text_or_json(path, kind, options.encoding)
    if is_json:
        blocks = with_kept_keys(blocks, name, options)
    else:
        _check_needs_no_columns(name, options)
    for block in blocks:
        yield _LinePiece(block, is_json, options, name, lead)


def with_kept_keys(blocks: Iterable[Block], name: str, options: InputOptions) -> Iterator[Block]:
    """Any object may lack a key in --keep, but one that they all lack is misspelt."""
    unseen = split_names(options.keep, ())
    keys: dict[str, None] = {}
    held: list[Block] = []
    is_result = False
    try:
        for count, block in enumerate(blocks):
            held.append(block)
            if unseen:
                for record in _good_records(block):
                    keys |= dict.fromkeys(record)
                    is_result = is_result or is_parsed(record)
                unseen = [key for key in split_names(options.keep, keys) if not key_for(keys, key)]
            if not unseen or count >= _BLOCKS_AHEAD:
                yield from held
                held = []
    except InputError:
        yield from held
        raise
    if unseen and keys:
        message = f"{name}: --keep names {unseen[0]!r}, but the keys are {some_of(keys)}"
        # The run that parsed a table may have left that column out.
        if not is_result:
            raise InputError(message)
        _log.warning("%s", message)
    yield from held


def _good_records(block: Block) -> Iterator[dict[str, Any]]:
    """A bad line is reported when its turn comes."""
    for line in block.lines():
        with suppress(InputError):
            yield from (record for _, record in json_records("", [line]))


def _check_needs_no_columns(name: str, options: InputOptions) -> None:
    table = options.table
    asked = [(table.column, table.asked_by), (options.id_column, "--id"), (options.keep, "--keep")]
    for value, option in [*asked, *options.needed.values()]:
        if value:
            raise InputError(
                f"{name}: read as plain text, which has no column for {option}; "
                "if it is a table or JSON Lines, say so with --input-format"
            )


def renamed(names: Sequence[str], options: InputOptions, taken: Sequence[str]) -> list[str]:
    """The names, with source_ before each that is one of the result's own."""
    reserved = {*options.reserved, *taken, *(["id"] if options.id_column else [])}
    own, found = set(names), []
    for name in names:
        new = name
        while new in reserved or (new != name and new in own):
            new = f"source_{new}"
        reserved.add(new)
        found.append(new)
    return found


def _unasked_id(names: Iterable[str], options: InputOptions) -> str | None:
    """A document is known by a column such as ID, whatever is carried along."""
    is_wanted = options.whole_cells and not options.id_column
    return first_listed(names, options.table.holds, "ids") if is_wanted else None


def _row_pieces(
    path: str, kind: str, options: InputOptions, is_history: HistoryTest, lead: Mapping[str, str]
) -> Iterator[Piece]:
    table = open_table(path, kind, options.table, is_history, options.encoding, options.names)
    if table.is_empty:
        return
    histories = table.history_columns()
    needed = {use: table.index(*column) for use, column in options.needed.items()}
    identifier = {"id": table.index(options.id_column, "--id")} if options.id_column else {}
    kept = [table.index(name, "--keep") for name in split_names(options.keep, table.columns)]
    own_id = _unasked_id(table.columns, options)
    unasked = {"id": table.columns.index(own_id)} if own_id else {}
    carried: dict[str, int] = {}
    width = 0
    for number, cells in table:
        if len(cells) != width:
            width = len(cells)
            others = [i for i in range(width) if i not in (*histories, *identifier.values())]
            indexes = list(dict.fromkeys(kept)) or others
            names = renamed([table.columns[i] for i in indexes], options, ("row", "line"))
            carried = {**unasked, **identifier, **dict(zip(names, indexes, strict=True))}
        beside: dict[str, Any] = {**lead, "row": number}
        beside.update(
            (name, cells[i]) for name, i in carried.items() if cells[i] or i in table.named
        )
        values = {use: cells[index] for use, index in needed.items()}
        cell = _joined({table.columns[index]: cells[index] for index in histories}, options)
        rest = ((table.columns[i], cells[i]) for i in range(width) if i not in histories)
        details: Details = ()
        if options.table.holds == "postings":
            cell += _conditions(rest) if cell.strip() else ""
        elif options.whole_cells:
            details = details_in(rest)
        # What is carried along is repeated for each line of the cell.
        carried_size = sum(map(len, cells)) - len(cell) + _ENTRY_SIZE
        size = len(cell) + carried_size * (1 if options.whole_cells else cell.count("\n") + 1)
        yield _RowPiece(cell, beside, values, options.whole_cells, table.name, size, details)


def _joined(parts: Mapping[str, str], options: InputOptions) -> str:
    """Each part of a posting under its column's name, which says what it is."""
    if len(parts) == 1:
        return next(iter(parts.values()))
    if options.table.holds != "postings":
        return "\n".join(text for text in parts.values() if text.strip())
    return "\n".join(f"{name}：\n{text}" for name, text in parts.items() if text.strip())


def _conditions(cells: Iterable[tuple[str, str]]) -> str:
    """A posting's columns such as 学历要求, as the lines that it would have for them."""
    known = listed("postings", "conditions")
    asked = (pair for pair in cells if customary(pair[0]) in known and not is_blank(pair[1]))
    return "".join(f"\n{name}：{cell}" for name, cell in asked)


def text_key(record: Mapping[str, Any], options: InputOptions) -> str:
    """The key with the history, or else what it would be called."""
    wanted = options.table.column or "text"
    if wanted in record or options.table.column:
        return key_for(record, wanted) or wanted
    return first_listed(record, options.table.holds, "names") or wanted


def json_entry(name: str, number: int, record: Mapping[str, Any], options: InputOptions) -> Entry:
    def present(wanted: str) -> str:
        found = key_for(record, wanted)
        if found is None:
            raise InputError(f"{name}, line {number}: no key {wanted!r}; it has {some_of(record)}")
        return found

    key = present(text_key(record, options))
    values = {use: record[present(column.name)] for use, column in options.needed.items()}
    id_key = present(options.id_column) if options.id_column else None
    text = "" if record[key] is None else record[key]
    if not isinstance(text, str):
        raise InputError(f"{name}, line {number}: {key!r} is not a string")
    more = list(map(present, options.table.more_columns))
    if more:
        parts = {other: _text_of(record[other], f"{name}, line {number}", other) for other in more}
        text = _joined({key: text, **parts}, options)
    keys = _kept_keys(record, options) or [
        k for k in record if k not in (key, id_key, *more, *_RESULT_KEYS)
    ]
    id_key = id_key or _unasked_id(record, options)
    origin = {"id": record[id_key]} if id_key else {}
    origin.update(zip(renamed(keys, options, ("row", "line")), map(record.get, keys), strict=True))
    rest = (pair for pair in record.items() if pair[0] not in (key, *more))
    details = details_in(rest) if options.whole_cells else ()
    return Entry(text, {**origin, "line": number}, values, name, details=details)


def _text_of(value: Any, place: str, key: str) -> str:
    lines = value if isinstance(value, list) else [value]
    if not all(isinstance(line, str | None) for line in lines):
        raise InputError(f"{place}: {key!r} is not a string, or a list of strings")
    return "\n".join(filter(None, lines))


def _kept_keys(record: Mapping[str, Any], options: InputOptions) -> list[str]:
    return [key_for(record, key) or key for key in split_names(options.keep, record)]


def parsed_entry(name: str, number: int, record: Mapping[str, Any], options: InputOptions) -> Entry:
    """What stands beside a parsed resume. It may lack the columns of the table that it is from."""
    kept = {"row", *_kept_keys(record, options)} if options.keep else record
    keys = [k for k in record if k in kept and k not in (*OWN_KEYS, options.id_column, "line")]
    origin = dict(zip(renamed(keys, options, ()), map(record.get, keys), strict=True))
    given = record.get(options.id_column or "id", record.get("id"))
    values = {}
    for use, column in options.needed.items():
        key = key_for(record, column.name) or key_for(record, f"source_{column.name}")
        if key is None:
            raise InputError(
                f"{name}, line {number}: {column.asked_by} names {column.name!r}, which was not "
                "kept when the resume was parsed"
            )
        values[use] = record[key]
    return Entry("", {"id": given, **origin, "line": number}, values, name)

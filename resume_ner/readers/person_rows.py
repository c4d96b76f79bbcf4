"""What a table says about its careers: whose each is, what 本公司 means in it, and its date."""

import logging
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from resume_ner.errors import InputError
from resume_ner.readers.entries import Column, Entry
from resume_ner.readers.person_columns import is_blank
from resume_ner.records import Document, Resume
from resume_ner.text.dates import read_date
from resume_ner.text.folding import tidy

Item = TypeVar("Item")

_DATE = re.compile(r"([12]\d{3})[-./年]\s*(\d\d?)(?:月?$|[-./月]\d\d?(?:\D.*)?$)")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RowOptions:
    employer_column: str | None = None
    as_of: str | None = None
    """A date, or the name of a column of dates."""
    person_key: Sequence[str] = ()

    def __post_init__(self) -> None:
        as_of = self.as_of or ""
        if as_of[:4].isdigit() and not any(map(str.isalpha, as_of)) and not self.date:
            raise InputError(f"{as_of} is not a date such as 2024-06")

    @property
    def date(self) -> str | None:
        return read_date(self.as_of) if self.as_of else None

    @property
    def needed(self) -> dict[str, Column]:
        keys = (name.strip() for names in self.person_key for name in re.split("[,，]", names))
        asked = {
            "employer": (self.employer_column, "--employer-column"),
            "as_of": (None if self.date else self.as_of, "--as-of"),
            **{f"key {number}": (name, "--person-key") for number, name in enumerate(keys)},
        }
        return {use: Column(name, option) for use, (name, option) in asked.items() if name}


class Row(NamedTuple):
    item: Document | Resume
    employer: str | None = None
    as_of: str | None = None
    key: tuple[Hashable, ...] = ()
    """Empty where a part of it is missing, for then the row may be anybody's."""
    appointments: tuple[Mapping[str, Any], ...] | None = None
    """What `split` made of it, if the row is its output."""


@dataclass(frozen=True, slots=True)
class Rows(Document):
    """One person's, which become one resume. Its `text` is all of theirs."""

    rows: tuple[Row, ...] = ()


def _rows(name: str, rows: Sequence[Row]) -> Rows:
    text = "\n".join(row.item.text for row in rows if isinstance(row.item, Document))
    return Rows(name, text, rows=tuple(rows))


def with_row(
    item: Document | Resume, entry: Entry, options: RowOptions | None, appointments: Any = None
) -> Document | Resume:
    """The item itself, where its row has nothing to add."""
    is_split = isinstance(appointments, list) and all(isinstance(a, dict) for a in appointments)
    if options is None or not (entry.values or is_split):
        return item
    written = str(entry.values.get("as_of") or "").strip()
    date = read_date(written) if written else None
    if written and not date:
        raise InputError(
            f"{entry.place}: {options.as_of} is {written!r}, not a date such as 2024-06"
        )
    employer = str(entry.values.get("employer") or "").strip() or None
    key = tuple(comparable(value) for use, value in entry.values.items() if use.startswith("key"))
    made = tuple(appointments) if is_split else None
    if is_split and isinstance(item, Document):
        item = replace(item, is_list=True)
    return _rows(item.id, [Row(item, employer, date, key if all(key) else (), made)])


def comparable(value: Any) -> Hashable:
    """Two tables write one name with and without a space, and one birth in many ways."""
    text = "" if value is None else tidy(str(value))
    if date := _DATE.match(text):
        return int(date[1]), int(date[2])
    return "" if is_blank(text) else text.replace(" ", "")


def with_cells_whole(found: Iterable[Item]) -> Iterator[Item | Rows]:
    """`split` gives a record for each line of a cell, and they are one career."""
    waiting: Rows | None = None
    for item in found:
        is_line = isinstance(item, Rows) and item.rows[0].appointments is not None
        if waiting and is_line and isinstance(item, Rows) and (joined := _joined(waiting, item)):
            waiting = joined
            continue
        if waiting:
            yield waiting
        waiting = item if is_line and isinstance(item, Rows) else None
        if not waiting:
            yield item
    if waiting:
        yield waiting


def _joined(first: Rows, second: Rows) -> Rows | None:
    (row,), (more,) = first.rows, second.rows
    above, below = row.item, more.item
    if not (isinstance(above, Document) and isinstance(below, Document)):
        return None
    if "source_row" not in above.columns or above.columns != below.columns:
        return None
    document = replace(above, text=f"{above.text}\n{below.text}")
    made = (*(row.appointments or ()), *(more.appointments or ()))
    return _rows(first.id, [row._replace(item=document, appointments=made)])


def by_person(found: Iterable[Item]) -> Iterator[Item | Rows]:
    """Rows with one key together, in the place and with the id of the first."""
    people: dict[Hashable, list[Rows]] = {}
    order: list[Item | list[Rows]] = []
    keyless = 0
    for item in found:
        if isinstance(item, Rows) and (key := item.rows[0].key):
            if key not in people:
                order.append(people.setdefault(key, []))
            people[key].append(item)
        else:
            keyless += isinstance(item, Rows)
            order.append(item)
    if keyless:
        rows = "1 row lacks" if keyless == 1 else f"{keyless:,} rows lack"
        _log.warning("%s a part of --person-key; each counts as a person of its own", rows)
    for same in order:
        if isinstance(same, list):
            yield _rows(same[0].id, [row for rows in same for row in rows.rows])
        else:
            yield same

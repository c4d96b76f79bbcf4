"""What the reader of each format gives."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

Row = tuple[int, list[str]]
"""A row's number from 1, and its cells."""
Merges = Mapping[int, Mapping[int, int]]
"""By the number of its first row and then by its column, a merged cell's last row."""

MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384

_log = logging.getLogger(__name__)


class Sheet(NamedTuple):
    title: str
    is_visible: bool
    rows: Iterator[Row]


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def put(cells: list[str], column: int, text: str) -> None:
    if not 0 <= column < MOST_COLUMNS:
        raise ValueError("a cell lies outside the sheet")
    cells += [""] * (column + 1 - len(cells))
    cells[column] = text


def merged_down(rows: Iterable[Row], merges: Merges) -> Iterator[Row]:
    """A cell merged downwards, as a name is beside several posts, stands in each of its rows."""
    carried: dict[int, tuple[int, str]] = {}
    for number, cells in rows:
        carried = {column: held for column, held in carried.items() if held[0] >= number}
        if any(cells):
            for column, (_, text) in carried.items():
                put(cells, column, text)
        for column, last_row in merges.get(number, {}).items():
            carried[column] = last_row, cells[column] if column < len(cells) else ""
        yield number, cells


class Uncalculated:
    """The formulas of a sheet that a program wrote and no spreadsheet has worked out."""

    def __init__(self, name: str, title: str) -> None:
        self._place = f"{name}, sheet {title}"
        self._first: list[str] = []
        self._count = 0

    def add(self, number: int, column: int) -> None:
        self._count += 1
        if len(self._first) < 5:
            self._first.append(f"{letters(column)}{number}")

    def named_after(self, rows: Iterable[Row]) -> Iterator[Row]:
        yield from rows
        if self._count:
            others = self._count - len(self._first)
            _log.warning(
                "%s: a formula with no stored value is read as empty, in %s; "
                "open the workbook in a spreadsheet and save it",
                self._place,
                ", ".join(self._first) + (f" and {others:,} more" if others else ""),
            )

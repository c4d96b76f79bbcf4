"""Which of a table's first rows are its header. A row is data unless something says otherwise."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from resume_ner.knowledge.lexicon import TABLES
from resume_ner.readers.column_names import customary, is_named_for, listed, loose
from resume_ner.readers.person_columns import is_blank

_MOST_ROWS_ABOVE = 30
_LONGEST_NAME = 40
_LONGEST_UNKNOWN_NAME = 10
_NUMBER = re.compile(r"[\W\d年月日]*\d[\W\d年月日]*")
_CODE = re.compile(r"[A-Za-z_#.-]*\d[\w#.-]*", re.ASCII)
_STATEMENT = re.compile(r"(?:19|20)\d\d.{6}|.{6}(?:19|20)\d\d|[。；]", re.DOTALL)
_SURE = 3
"""The votes of a name that is known, or that the user gave. Any other sign has one or two."""


class Shape(IntEnum):
    BLANK = auto()
    WORD = auto()
    NUMBER = auto()
    CODE = auto()
    TEXT = auto()


class HeadRow(NamedTuple):
    number: int
    cells: list[str]
    verdicts: list[bool]
    """Whether each cell reads as a history, or as whatever the table should hold."""

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    def shapes(self) -> list[Shape]:
        return [
            Shape.TEXT if verdict else _shape(cell.strip())
            for cell, verdict in zip(self.cells, self.verdicts, strict=True)
        ]


class Header(NamedTuple):
    rows: Sequence[HeadRow] = ()
    """The row of names, and then any rows of labels and units that go with it."""
    first_data: int = 0
    """An index among the rows of the head."""
    is_guess: bool = False


def find_header(head: Sequence[HeadRow], holds: str, given: Collection[str]) -> Header:
    """`given` are the names that the user has for columns."""
    # "B" and "2" may be a column's place, and so are no sign.
    names = _known_names() | {loose(n) for n in given if not re.fullmatch(r"[A-Z]{1,2}|\d+", n)}
    # A title may read as a history, but it stands alone in its row.
    wide = [row for row in head if row.filled > 1]
    least = 1 + (2 * len(wide) >= len(head) or any(_has_name(row, names) for row in wide))

    data = (i for i, r in enumerate(head) if any(r.verdicts) and r.filled >= least)
    first = next((i for i in data if not _has_name(head[i], names)), len(head))
    if least == 1:
        first = _before_heading(head, first, holds)
    body = _Body(head[first:] or head[max(1, len(head) // 2) :], holds, names)
    top_rows = enumerate(head[:first][:_MOST_ROWS_ABOVE])
    above = [i for i, row in top_rows if row.filled >= least or body.names_a_text(row)]
    votes = {index: body.votes(head[index]) for index in above}

    def merit(index: int) -> tuple[bool, int, int]:
        return votes[index] > 0 and head[index].filled >= least, votes[index], head[index].filled

    best = max(above, key=merit, default=None)
    if best is None:
        return Header()
    # A weak sign does not outweigh a row as full that would be lost above it.
    fullest = max(above, key=lambda index: head[index].filled)
    if votes[best] < _SURE and head[fullest].filled >= head[best].filled:
        best = min(best, fullest)
    if votes[best] < _SURE and any(any(row.verdicts) for row in head[:best]):
        return Header()
    if votes[best] <= 0:
        is_likely = least > 1 and votes[best] == 0 and body.may_name(head[best])
        return Header([head[best]], best + 1, is_guess=True) if is_likely else Header()
    top = bottom = best
    while top - 1 in votes and body.is_upper_header(head[top - 1], head[best]):
        top -= 1
    while bottom + 1 < first and body.is_labels(head[bottom + 1]):
        bottom += 1
    rows = sorted(head[top : bottom + 1], key=lambda row: (body.is_units(row), -row.filled))
    return Header(rows, bottom + 1)


def _before_heading(head: Sequence[HeadRow], first: int, holds: str) -> int:
    """In a single column, an undated title that reads as a history may stand above the name."""
    for index, row in enumerate(head[:5]):
        text = "".join(row.cells).strip()
        if customary(text) in listed(holds, "names"):
            return max(first, index + 1)
        if _STATEMENT.search(text) and any(row.verdicts):
            break
    return first


class _Body:
    """What the rows of data look like, against which a row above them is judged."""

    def __init__(self, rows: Sequence[HeadRow], holds: str, names: Collection[str]) -> None:
        self._holds, self._names = holds, names
        counts = Counter(pair for row in rows for pair in enumerate(row.shapes()))
        # Each column's commonest shape is the last to be stored.
        rarest_first = (pair for pair, _ in reversed(counts.most_common()))
        self._shapes = {column: shape for column, shape in rarest_first if shape != Shape.BLANK}
        # The header may be repeated among the rows.
        data = (row for row in rows if any(row.verdicts) or not _has_name(row, names))
        self._values = {pair for row in data for pair in enumerate(row.cells)}

    def votes(self, row: HeadRow) -> int:
        """Above 0 for a header, and below it for data."""
        cells = [cell.strip() for cell in row.cells]
        # pandas numbers the columns that have no names, and leaves its index's blank.
        numbered = cells[1:] if not cells[0] else cells
        if numbered == [str(number) for number in range(len(numbered))]:
            return _SURE
        return sum(self._cell_votes(row))

    def _cell_votes(self, row: HeadRow) -> list[int]:
        return [self._vote(i, row.cells[i], shape) for i, shape in enumerate(row.shapes())]

    def _vote(self, column: int, cell: str, shape: Shape) -> int:
        below = self._shapes.get(column)
        if shape is Shape.BLANK:
            return 0
        if _is_among(cell, self._names) and (column, cell) not in self._values:
            return _SURE
        if shape is below and shape is not Shape.WORD:
            return -2
        bare = customary(cell[: _LONGEST_NAME * 2])
        if (column, cell) in self._values or bare in listed("header", "values"):
            return -1
        if shape is Shape.TEXT or shape is Shape.NUMBER:
            return 0
        is_name = bare.rstrip("0123456789").endswith(listed("header", "endings"))
        is_name = is_name or is_named_for(self._holds, cell)
        is_unlike = below in (Shape.NUMBER, Shape.CODE) or (below is Shape.TEXT and cell.isascii())
        return int(is_name or is_unlike)

    def names_a_text(self, row: HeadRow) -> bool:
        """A header may name only the histories, as where pandas puts an index beside them."""
        columns = (column for column, cell in enumerate(row.cells) if cell.strip())
        return any(self._shapes.get(column) is Shape.TEXT for column in columns)

    def may_name(self, row: HeadRow) -> bool:
        """A few short words above longer texts, none of them a word that data would have."""
        words = [
            cell.strip()
            for column, cell in enumerate(row.cells)
            if self._shapes.get(column) is Shape.TEXT or Shape.TEXT not in self._shapes.values()
        ]
        return bool(words) and all(
            0 < len(word) <= _LONGEST_UNKNOWN_NAME
            and not any(
                value in word for value in listed("header", "values") if not value.isascii()
            )
            for word in words
        )

    def is_units(self, row: HeadRow) -> bool:
        """A dash stands under a column that has no unit."""
        said = [customary(cell).strip("()[]") for cell in row.cells if not is_blank(cell)]
        return 2 * sum(word in _units() for word in said) > len(said)

    def is_labels(self, row: HeadRow) -> bool:
        """A second row of names, or one of units. Losing a person is worse, so most must agree."""
        votes = self._cell_votes(row)
        is_names = min(votes) >= 0 and _SURE in votes and 2 * sum(map(bool, votes)) >= row.filled
        return is_names or (self.is_units(row) and Shape.TEXT not in row.shapes())

    def is_upper_header(self, row: HeadRow, header: HeadRow) -> bool:
        """A database's codes above their labels, or the upper half of a header of two rows."""
        return self.votes(row) > 0 and (row.filled >= header.filled or self.is_labels(row))


def _shape(cell: str) -> Shape:
    if len(cell) > _LONGEST_NAME:
        return Shape.TEXT
    if not cell:
        return Shape.BLANK
    if _NUMBER.fullmatch(cell):
        return Shape.NUMBER
    if _CODE.fullmatch(cell):
        return Shape.CODE
    return Shape.TEXT if _STATEMENT.search(cell) else Shape.WORD


def _has_name(row: HeadRow, names: Collection[str]) -> bool:
    return any(_is_among(cell, names) for cell in row.cells)


def _is_among(cell: str, names: Collection[str]) -> bool:
    return len(cell) <= 4 * _LONGEST_NAME and (loose(cell) in names or customary(cell) in names)


@cache
def _known_names() -> frozenset[str]:
    lists = [("header", "names"), ("histories", "names")]
    lists += [("postings", name) for name in ("names", "ids", "titles")]
    lists += [("person", key) for key in TABLES.groups("person")]
    return frozenset(word for pair in lists for word in listed(*pair))


@cache
def _units() -> frozenset[str]:
    return frozenset(listed("header", "units"))

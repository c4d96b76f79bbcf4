"""A column that goes on over the page is read to its end before the one beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from resume_ner.readers.layout.blocks import Block, box_of
from resume_ner.records import Box


class Column(NamedTuple):
    page: int
    rows: list[list[Block]]

    @property
    def box(self) -> Box:
        return box_of([block for row in self.rows for block in row])


def with_page(read: Sequence[Column], new: Sequence[Column]) -> list[Column]:
    """The columns read so far, with those of the next page in their places."""
    columns = list(read)
    feet = _feet([column for column in read if new and column.page == new[0].page - 1])
    for column in new:
        box = column.box
        over = [foot for foot in feet if _shares_width(foot.box, box)]
        is_first = not any(_shares_width(c.box, box) and c.box.top < box.top for c in new)
        if len(feet) > 1 and len(over) == 1 and is_first and not column.rows[0][0].is_heading:
            columns.insert(columns.index(over[0]) + 1, column)
        else:
            columns.append(column)
    return columns


def _feet(columns: Sequence[Column]) -> list[Column]:
    """Those that have nothing under them."""
    boxes = [column.box for column in columns]
    return [
        column
        for column, box in zip(columns, boxes, strict=True)
        if not any(_shares_width(box, other) and other.top > box.top for other in boxes)
    ]


def _shares_width(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right

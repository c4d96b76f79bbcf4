"""The contents of one HTML block as lines: text, blocks within it, and boxes side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from resume_ner.readers.grid import GridCell, read_grid
from resume_ner.readers.markup.flow import BLANK, Flow, Run, with_gaps
from resume_ner.records import Line

# Thirds and sixths are often rounded up.
_FULL_ROW_PERCENT = 101.0
_NO_TABLE = -1


class Block(NamedTuple):
    lines: list[Line]


class Beside(NamedTuple):
    """A box that shares its row: a float, an inline block, or a child of a flex box."""

    lines: list[Line]
    side: Literal["left", "right", "inline"]
    percent: float = 0.0


Item = Run | Block | Beside | Literal["break", "clear"]


def block_lines(items: Iterable[Item], flow: Flow) -> list[Line]:
    lines: list[Line] = []
    row = _Row(flow)
    for item in items:
        if isinstance(item, Run):
            row.write(item)
        elif isinstance(item, Beside):
            if not row.has_room(item):
                lines += row.take()
            row.add(item)
        elif isinstance(item, Block):
            if row.is_lone_float():
                row.add(Beside(item.lines, "inline"))
                lines += row.take()
            else:
                lines += row.take() + item.lines
        else:
            lines += row.take() or [BLANK] * (item == "break")
    return lines + row.take()


def side_by_side(columns: Sequence[list[Line]]) -> list[Line]:
    """Read as a table's row is, though its lines have no cell."""
    if len(columns) == 1:
        return columns[0]
    lines = read_grid([[GridCell(with_gaps(column)) for column in columns]], _NO_TABLE)
    return [
        replace(line, cell=None) if line.cell and line.cell.table == _NO_TABLE else line
        for line in lines
    ]


class _Row:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._runs: list[Run] = []
        self._boxes: list[Beside] = []
        self._percent = 0.0

    def write(self, run: Run) -> None:
        if self._runs and self._runs[-1].text.endswith(" "):
            run = run._replace(text=run.text.removeprefix(" "))
        if run.text:
            self._runs.append(run)

    def add(self, box: Beside) -> None:
        self._end_text()
        self._percent += box.percent
        if any(line.text for line in box.lines):
            self._boxes.append(box)

    def has_room(self, box: Beside) -> bool:
        return self._percent + box.percent <= _FULL_ROW_PERCENT

    def is_lone_float(self) -> bool:
        """The next block then starts beside it."""
        self._end_text()
        return len(self._boxes) == 1 and self._boxes[0].side != "inline" and self._percent < 100

    def take(self) -> list[Line]:
        self._end_text()
        boxes, self._boxes, self._percent = self._boxes, [], 0.0
        left = [box.lines for box in boxes if box.side != "right"]
        right = [box.lines for box in reversed(boxes) if box.side == "right"]
        return side_by_side(left + right) if boxes else []

    def _end_text(self) -> None:
        line = self._flow.line(self._runs)
        self._runs = []
        if line.text:
            self._boxes.append(Beside([line], "inline"))

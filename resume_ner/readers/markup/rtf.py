"""An RTF file's lines, in the order that they are stored."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from resume_ner.readers.grid import GridCell
from resume_ner.readers.markup.flow import BOXES_UNPLACED, WHITE, Flow, Run
from resume_ner.readers.markup.rtf_runs import Mark, RtfRuns
from resume_ner.readers.page import Reading
from resume_ner.records import Line, Notice

_CUT_SHORT = Notice("damaged", "the file is cut short, so its end may be missing")


class _Column(NamedTuple):
    """A cell as its row defines it, which may be before or after its text."""

    right: int = 0
    is_continued: bool = False
    shading: int | None = None


_Paragraphs = list[list[Run]]
_Row = list[tuple[_Column, _Paragraphs]]


def read_rtf(content: bytes) -> Reading:
    runs = RtfRuns(content)
    body = _Body(runs.colours)
    for item in runs:
        body.add(item)
    body.add(Mark("par", None, in_table=False))
    warnings = [BOXES_UNPLACED] * body.has_boxes + [_CUT_SHORT] * (not runs.is_whole)
    return body.flow.reading(body.lines, warnings)


class _Body:
    def __init__(self, colours: dict[int, int | None]) -> None:
        self.flow = Flow()
        self.lines: list[Line] = []
        self.has_boxes = False
        self._colours = colours
        self._paragraphs: _Paragraphs = [[]]
        self._cells: list[_Paragraphs] = []
        self._columns = [_Column()]
        self._rows: list[_Row] = []

    def add(self, item: Run | Mark) -> None:
        if isinstance(item, Run):
            self._paragraphs[-1].append(item)
            return
        match item.word:
            case "shptxt":
                self.has_boxes = True
            case "nestcell":
                self._paragraphs[-1] += [
                    run._replace(text="\t") for run in self._paragraphs[-1][:1]
                ]
            case "cell":
                self._cells.append(self._paragraphs)
                self._paragraphs = [[]]
            case "row":
                self._end_row()
            case "par" | "sect" | "page" if not item.in_table:
                self._end_paragraph()
            case "par" | "line" | "nestrow":
                self._paragraphs.append([])
            case _:
                self._define(item)

    def _define(self, mark: Mark) -> None:
        column = self._columns[-1]
        if mark.word == "trowd":
            self._columns = [_Column()]
        elif mark.word == "clvmrg":
            self._columns[-1] = column._replace(is_continued=True)
        elif mark.word == "clcbpat":
            self._columns[-1] = column._replace(shading=self._colours.get(mark.value or 0))
        elif mark.word == "cellx":
            self._columns[-1:] = [column._replace(right=mark.value or 0), _Column()]

    def _end_row(self) -> None:
        columns = self._columns + [_Column()] * len(self._cells)
        self._rows.append(list(zip(columns, self._cells, strict=False)))
        self._cells = []

    def _end_paragraph(self) -> None:
        if self._cells:
            self._end_row()
        if self._rows:
            self.lines += self.flow.table(self._grid())
        self.lines += self._lines(self._paragraphs, None)
        self._rows, self._paragraphs = [], [[]]

    def _grid(self) -> list[list[GridCell]]:
        grid: list[list[GridCell]] = []
        above: dict[int, tuple[list[GridCell], int]] = {}
        for row in self._rows:
            grid.append([])
            for column, paragraphs in row:
                if column.is_continued and column.right in above:
                    cells, index = above[column.right]
                    cells[index] = cells[index]._replace(row_span=cells[index].row_span + 1)
                else:
                    above[column.right] = grid[-1], len(grid[-1])
                    grid[-1].append(GridCell(self._lines(paragraphs, column.shading)))
        return grid

    def _lines(self, paragraphs: _Paragraphs, shading: int | None) -> list[Line]:
        return [self.flow.line(_joined(runs, shading)) for runs in paragraphs]


def _joined(runs: list[Run], shading: int | None) -> Iterator[Run]:
    """RTF writes a character beyond U+FFFF as two halves, which are put together here."""
    for look, group in groupby(runs, lambda run: run.look):
        halves = "".join(run.text for run in group).encode("utf-16", "surrogatepass")
        is_shaded = shading is not None and look.background == WHITE
        shaded = look._replace(background=shading) if is_shaded else look
        yield Run(halves.decode("utf-16", "replace"), shaded)

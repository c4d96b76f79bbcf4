"""Placed text as lines: spaces tidied, tables read row by row, and each line's look."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from resume_ner.readers.docx.columns import page_columns
from resume_ner.readers.docx.model import Chunk, Item, Run, Table, Text
from resume_ner.readers.docx.styles import Look
from resume_ner.readers.grid import GridCell, read_grid
from resume_ner.readers.layout.cues import LIST_MARK
from resume_ner.readers.layout.spacing import closed_up
from resume_ner.records import Box, Cell, Line
from resume_ner.text.radicals import RADICALS

_ICONS = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
_RULES = "-—_=· \t"
_TRANSLATION = RADICALS | dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff\xad\ufffc"), "")
_TRANSLATION |= dict.fromkeys(map(ord, "\xa0\u2002\u2009\u202f\r\n\u2028"), " ")
_TRANSLATION |= dict.fromkeys(map(ord, "\u3000\u2003"), "  ")
# Two spaces are as wide as a character, unless they only spread a word or end a clause.
_DOUBLE_SPACE = re.compile(r"(?<![\s.,;:，。、；：])(?:(?<=\S\S)  (?=\S)|  (?=\S[^\s:：]))")
_LONE_DIVIDER = re.compile(r"\t[/|｜丨]+(?=\t)")
_GAP_IN_KEY = re.compile(r"\s(?=：)|\t(?=:)")
_GAP_AFTER_KEY = re.compile(r"(?<=[:：])\t(?![^\t]*[:：])")


def tidy(text: str) -> str:
    text = _ICONS.sub(" ", text).translate(_TRANSLATION).strip()
    if " " not in text and "\t" not in text:
        return text
    if "，" not in text:
        text = _DOUBLE_SPACE.sub("\t", text)
    text = _GAP_AFTER_KEY.sub(" ", _GAP_IN_KEY.sub("", closed_up(text)))
    text = _LONE_DIVIDER.sub("", text)
    mark, tab, item = text.partition("\t")
    return f"{mark} {item}" if tab and LIST_MARK.fullmatch(mark) else text


def line_of(text: Text) -> Line | None:
    words = tidy("".join(run.text for run in text.runs))
    if not words.strip(_RULES):
        return None
    look = _commonest_look(text.runs, len("".join(words.partition("\t")[0].split())))
    return Line(words, text.page, text.box, look.size, look.bold, look.colour, None, text.after_gap)


def _commonest_look(runs: Sequence[Run], characters: int) -> Look:
    """Among the first so many characters."""
    if len(runs) == 1:
        return runs[0].look
    counts: Counter[tuple[float, bool, int | None]] = Counter()
    for text, look in runs:
        length = min(len("".join(_ICONS.sub("", text).split())), characters)
        counts[look.size, look.bold, look.colour] += length
        characters -= length
        if not characters:
            break
    return Look(*max(counts, key=counts.__getitem__))


class LineReader:
    """Numbers the tables of one document as it reads them."""

    def __init__(self, read_chunk: Callable[[Chunk], Sequence[Line]]) -> None:
        self._read_chunk = read_chunk
        self._tables = count()

    def units(self, items: Iterable[Item]) -> list[list[Line]]:
        """The lines of each item that has any."""
        return [unit for item in items if (unit := self._unit(item))]

    def lines(self, items: Iterable[Item]) -> list[Line]:
        return [line for item in items for line in self._unit(item)]

    def _unit(self, item: Item) -> list[Line]:
        if isinstance(item, Text):
            return [line] if (line := line_of(item)) else []
        if isinstance(item, Chunk):
            return list(self._embedded(item))
        return self._table(item)

    def _table(self, table: Table) -> list[Line]:
        number = next(self._tables)
        rows = [
            [GridCell(self.lines(cell.items), cell.row_span, cell.column_span) for cell in row]
            for row in table.rows
        ]
        loose = (
            replace(line, cell=Cell(number, index, cell.column))
            for index, row in enumerate(table.rows)
            for cell, read in zip(row, rows[index], strict=True)
            for line in read.lines
        )
        columns = [] if table.is_ruled else page_columns(list(loose))
        return columns or list(_with_row_boxes(read_grid(rows, number), rows, number))

    def _embedded(self, chunk: Chunk) -> Iterator[Line]:
        numbers: dict[int, int] = {}
        for line in self._read_chunk(chunk):
            cell = line.cell
            if cell is not None:
                if cell.table not in numbers:
                    numbers[cell.table] = next(self._tables)
                cell = cell._replace(table=numbers[cell.table])
            yield replace(line, page=chunk.page, box=chunk.box, cell=cell)


def _with_row_boxes(
    lines: Iterable[Line], rows: Sequence[Sequence[GridCell]], table: int
) -> Iterator[Line]:
    """A line made of several cells covers them all, and is level with the last of them."""
    for line in lines:
        if line.box and line.cell and line.cell.table == table and "\t" in line.text:
            ends = [
                (own.box, own.page)
                for cell in rows[line.cell.row]
                for own in cell.lines
                if own.box and line.text.endswith("\t" + own.text)
            ]
            if ends:
                last, page = _nearest(ends, line.box)
                line = replace(line, page=page, box=last._replace(left=line.box.left))
        yield line


def _nearest(places: Iterable[tuple[Box, int]], box: Box) -> tuple[Box, int]:
    return min(places, key=lambda place: (abs(place[0].top - box.top), -place[0].right))

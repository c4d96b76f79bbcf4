"""A table with no rules that only lays out a page's columns, and is not read row by row."""

from collections.abc import Sequence
from dataclasses import replace

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.arrange import arrange
from resume_ner.readers.page import Page, Piece
from resume_ner.records import Line


def page_columns(lines: Sequence[Line]) -> list[Line]:
    """The lines of its cells column by column, or none if it has no such columns."""
    if len({line.page for line in lines}) != 1 or not _has_inner_heading(lines):
        return []
    pieces = [
        Piece(line.text, line.box, line.size, line.bold, line.colour, line.cell, is_whole=True)
        for line in lines
        if line.box and line.size
    ]
    if len(pieces) < len(lines):
        return []
    width, height = max(p.box.right for p in pieces), max(p.box.bottom for p in pieces)
    arranged = [replace(own, page=lines[0].page) for own in arrange([Page(width, height, pieces)])]
    turns = (i for i in range(1, len(arranged)) if _row(arranged[i]) < _row(arranged[i - 1]))
    return arranged if any(_opens_column(arranged, index) for index in turns) else []


def _row(line: Line) -> int:
    return line.cell.row if line.cell else 0


def _has_inner_heading(lines: Sequence[Line]) -> bool:
    inner = (line for line in lines if line.cell and line.cell.column)
    return any(map(_row, lines)) and any(cues.is_label(line.text) for line in inner)


def _opens_column(lines: Sequence[Line], index: int) -> bool:
    """It has a heading, and what was read beside it is more than a margin of dates."""
    first = lines[index]
    beside = [line for line in lines[:index] if _row(line) >= _row(first)]
    top = beside[0]
    is_twin = cues.is_label(top.text) and (top.size, top.bold) == (first.size, first.bold)
    rows = {_row(line) for line in beside}
    has_heading = any(cues.is_label(line.text) for line in lines[index:] if _row(line) in rows)
    stands_alone = any(cues.is_prose(own.text) or cues.CONTACT.search(own.text) for own in beside)
    return has_heading and (is_twin or stands_alone)

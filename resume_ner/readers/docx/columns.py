"""A table with no rules that only lays out a page's columns, and is not read row by row."""

from collections.abc import Sequence
from dataclasses import replace

from resume_ner.readers.grid import GridCell
from resume_ner.readers.layout import cues
from resume_ner.readers.layout.arrange import arrange
from resume_ner.readers.page import Page, Piece
from resume_ner.records import Cell, Line


def page_columns(rows: Sequence[Sequence[GridCell]], table: int) -> list[Line]:
    """Its lines column by column, or none if it has no such columns."""
    lines = [
        replace(line, cell=Cell(table, number, column))
        for number, row in enumerate(rows)
        for column, cell in enumerate(row)
        for line in cell.lines
    ]
    if len(rows) < 2 or len({line.page for line in lines}) != 1 or not _has_inner_heading(lines):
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
    return any(line.cell and line.cell.column and cues.is_label(line.text) for line in lines)


def _opens_column(lines: Sequence[Line], index: int) -> bool:
    """It is a heading, and what was read beside it is more than a margin of dates and names."""
    first = lines[index]
    beside = [line for line in lines[:index] if _row(line) >= _row(first)]
    top = beside[0]
    is_twin = cues.is_label(top.text) and (top.size, top.bold) == (first.size, first.bold)
    return cues.is_label(first.text) and (
        is_twin
        or any(cues.is_prose(line.text) or cues.CONTACT.search(line.text) for line in beside)
    )

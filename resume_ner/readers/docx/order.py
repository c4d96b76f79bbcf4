"""The order of the flow's text and the floating text together."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from resume_ner.readers.docx.flow import Flow
from resume_ner.readers.docx.headings import lift_headings
from resume_ner.readers.docx.model import Fill, Text
from resume_ner.readers.layout.arrange import arrange
from resume_ner.readers.page import Page, Piece
from resume_ner.records import Box, Line

Unit = list[Line]
"""The lines of a paragraph, a table or an embedded document."""

_USUAL_SIZE_POINTS = 10.5
# Stands for a unit while the page is arranged. It reads as prose, so it is taken for no label,
# and its count is of four figures, which no running header's page number is.
_STAND_IN = "\ufffc{:04}, and the lines that go with it."
_ANY_STAND_IN = re.compile("(\ufffc[^.]*[.])")
# Two copies of a text that are nearer than this make a shadow, or are an oversight.
_SAME_PLACE_EMS = 0.5


def in_order(flowing: Sequence[Unit], floating: Sequence[Unit], flow: Flow) -> list[Line]:
    """Where nothing floats, the file's own order is better than any estimate."""
    # Converters from PDF draw two columns as many sections, each with a slice of both.
    if not floating and flow.sections_in_columns < 2:
        return [line for unit in flowing for line in unit]
    units = [list(own) for unit in (*flowing, *floating) for _, own in groupby(unit, _page)]
    on_page = defaultdict(list)
    for unit in units:
        on_page[unit[0].page].append(unit)
    shapes = defaultdict(list)
    frames = {}
    for mark in flow.marks:
        if isinstance(mark, Fill):
            shapes[mark.page].append(mark.box)
        elif isinstance(mark, Text):
            frames[mark.page, mark.box.left, mark.box.top] = mark.frame
    kept_whole: dict[str, Unit] = {}
    pages = []
    for number, section in enumerate(flow.pages, 1):
        lines = _once(list(_loose(on_page[number], kept_whole)))
        pieces = [_piece(line, frames) for line in lines]
        lift_headings(pieces)
        pages.append(Page(section.width, section.height, pieces, shapes[number]))
    return [own for line in arrange(pages) for own in _restored(line, kept_whole)]


def _page(line: Line) -> int:
    return line.page


def _box(line: Line) -> Box:
    return line.box or Box(0.0, 0.0, 0.0, 0.0)


def _cover(unit: Unit) -> Box:
    lefts, tops, rights, bottoms = zip(*map(_box, unit), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _loose(units: Sequence[Unit], kept_whole: dict[str, Unit]) -> Iterator[Line]:
    """The lines of a page. A table with no other text in or beside it keeps its own order."""
    covers = [_cover(unit) for unit in units]
    for unit, cover in zip(units, covers, strict=True):
        level = (other for other in covers if other.top < cover.bottom and cover.top < other.bottom)
        is_embedded = len({line.box for line in unit}) == 1
        if len(unit) > 1 and (is_embedded or all(other is cover for other in level)):
            stand_in = _STAND_IN.format(len(kept_whole))
            kept_whole[stand_in] = unit
            yield Line(stand_in, unit[0].page, cover)
        else:
            yield from unit


def _restored(line: Line, kept_whole: dict[str, Unit]) -> Iterator[Line]:
    if "\ufffc" not in line.text:
        yield line
        return
    for text in filter(None, map(str.strip, _ANY_STAND_IN.split(line.text))):
        first, *rest = kept_whole.get(text) or [replace(line, text=text)]
        yield from (replace(first, after_gap=line.after_gap), *rest)


def _once(lines: Sequence[Line]) -> Iterator[Line]:
    seen: dict[str, list[Box]] = defaultdict(list)
    for line in lines:
        box, near = _box(line), _SAME_PLACE_EMS * (line.size or _USUAL_SIZE_POINTS)
        copies = seen[line.text]
        if not any(abs(box.left - o.left) < near and abs(box.top - o.top) < near for o in copies):
            copies.append(box)
            yield line


def _piece(line: Line, frames: dict[tuple[int, float, float], int | None]) -> Piece:
    box, size = _box(line), line.size or _USUAL_SIZE_POINTS
    frame = frames.get((line.page, box.left, box.top))
    return Piece(line.text, box, size, line.bold, line.colour, line.cell, frame, is_whole=True)

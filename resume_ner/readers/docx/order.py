"""The order of the flow's text and the floating text together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from resume_ner.readers.docx.flow import Flow
from resume_ner.readers.docx.model import Fill, Text
from resume_ner.readers.layout.arrange import arrange
from resume_ner.readers.page import Page, Piece
from resume_ner.records import Line

_USUAL_SIZE_POINTS = 10.5


def in_order(flowing: Sequence[Line], floating: Sequence[Line], flow: Flow) -> list[Line]:
    """Where nothing floats, the file's own order is better than any estimate."""
    if not floating:
        return list(flowing)
    frames = {(mark.page, mark.box): mark.frame for mark in flow.marks if isinstance(mark, Text)}
    pieces, shapes = defaultdict(list), defaultdict(list)
    for line in _once([*flowing, *floating]):
        if line.box is not None:
            frame, size = frames.get((line.page, line.box)), line.size or _USUAL_SIZE_POINTS
            piece = Piece(line.text, line.box, size, line.bold, line.colour, line.cell, frame, True)
            pieces[line.page].append(piece)
    for mark in flow.marks:
        if isinstance(mark, Fill):
            shapes[mark.page].append(mark.box)
    pages = [
        Page(section.width, section.height, pieces[number], shapes[number])
        for number, section in enumerate(flow.pages, 1)
    ]
    return [*arrange(pages), *(line for line in flowing if line.box is None)]


def _once(lines: Iterable[Line]) -> Iterable[Line]:
    return lines

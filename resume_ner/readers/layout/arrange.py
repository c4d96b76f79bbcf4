"""The pieces of a document's pages as lines, in reading order."""

from collections.abc import Sequence

from resume_ner.readers.page import Page, Piece
from resume_ner.records import Box, Line


def arrange(pages: Sequence[Page]) -> list[Line]:
    lines = []
    for number, page in enumerate(pages, 1):
        rows: list[list[Piece]] = []
        for piece in sorted(page.pieces, key=lambda piece: piece.box.top):
            if rows and piece.box.top - rows[-1][0].box.top < piece.size / 2:
                rows[-1].append(piece)
            else:
                rows.append([piece])
        for row in rows:
            row.sort(key=lambda piece: piece.box.left)
            first = row[0]
            box = Box(first.box.left, first.box.top, row[-1].box.right, first.box.bottom)
            text = "\t".join(piece.text for piece in row)
            lines.append(Line(text, number, box, first.size, first.bold, first.colour, first.cell))
    return lines

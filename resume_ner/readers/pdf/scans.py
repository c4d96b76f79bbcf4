"""Pages whose text is a picture: scans, and text that was turned into outlines."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from resume_ner.readers.page import Piece
from resume_ner.readers.pdf.glyphs import Drawn
from resume_ner.readers.pdf.shapes import Artwork
from resume_ner.readers.pdf.visibility import showing

# A scanner stamps its name on a scan, and a job board sets its own header over one.
_HEADER_CHARACTERS = 300
_PICTURE_SHARE = 0.1
# Outlines are a path for each letter, word or row.
_OUTLINE_PATHS = 20
_WIDTH_PIXELS = 800
_MOST_PIXELS = 4_000_000
# A row of pixels through print has this many steps of this much, out of 255.
_PRINT_STEPS = 30
_PRINT_CONTRAST = 24
_FEWEST_PRINT_ROWS = 8
# More rows of pixels than one piece of a scan's own text layer accounts for.
_PRINT_ROWS_A_PIECE = 30


def is_scan(page: Any, drawn: Drawn, artwork: Artwork, pieces: Sequence[Piece]) -> bool:
    read = sum(len(piece.text) for piece in pieces)
    if read >= _HEADER_CHARACTERS or not _has_room_for_print(artwork, drawn):
        return False
    return _print_rows(page, drawn) >= _FEWEST_PRINT_ROWS + _PRINT_ROWS_A_PIECE * len(pieces)


def _has_room_for_print(artwork: Artwork, drawn: Drawn) -> bool:
    width, height = drawn.view.size
    area = sum((box.right - box.left) * (box.bottom - box.top) for box in artwork.pictures)
    return area > _PICTURE_SHARE * width * height or len(artwork.paths) > _OUTLINE_PATHS


def _print_rows(page: Any, drawn: Drawn) -> int:
    """Unlike the artwork of a cover, print goes from dark to light many times in a row."""
    scale = drawn.view.scale_within(_WIDTH_PIXELS / drawn.view.size[0], _MOST_PIXELS)
    green = showing(page, drawn, set(), scale)[:, :, 1].astype(np.int16)
    steps = np.abs(np.diff(green, axis=1)) >= _PRINT_CONTRAST
    return int((steps.sum(axis=1) >= _PRINT_STEPS).sum())

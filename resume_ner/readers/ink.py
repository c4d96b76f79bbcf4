"""Where the ink is in a picture of one line. OCR itself drops the gaps between fields."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from resume_ner.records import Box

Picture = NDArray[np.uint8]

# In heights of the line's ink. Full-width punctuation leaves a little less.
_FIELD_GAP = 1.25
_MARGIN = 0.3
# A row that is nearly all ink is a rule or an underline.
_RULE_SHARE = 0.9
# Of 255. Print that is all but black comes out in many shades.
_COLOUR_STEP = 51


class Field(NamedTuple):
    picture: Picture
    ink: Box
    """In the line's pixels."""
    colour: int | None


def fields_of(line: Picture) -> Iterator[Field]:
    """The parts of a BGR picture that wide gaps set apart."""
    height, width = line.shape[:2]
    # (height, width): how far each pixel is from the colour of the paper
    contrast = np.abs(line - np.median(line, axis=(0, 1))).max(axis=2)
    ink = contrast > np.percentile(contrast, 99) / 2
    ink[ink.mean(axis=1) > _RULE_SHARE] = False
    top, bottom = _main_band(ink)
    columns = np.flatnonzero(ink[top:bottom].any(axis=0))
    if bottom - top < height / 3 or not len(columns):
        yield Field(line, Box(0, height / 6, width, height * 5 / 6), None)
        return
    margin = round(_MARGIN * (bottom - top))
    parts = np.split(columns, np.flatnonzero(np.diff(columns) > _FIELD_GAP * (bottom - top)) + 1)
    for part in parts:
        left, right = int(part[0]), int(part[-1]) + 1
        start = 0 if part is parts[0] else left - margin
        end = width if part is parts[-1] else right + margin
        inked = np.s_[top:bottom, left:right]
        colour = _colour(line[inked], contrast[inked])
        yield Field(line[:, start:end], Box(left, top, right, bottom), colour)


def _main_band(ink: NDArray[np.bool_]) -> tuple[int, int]:
    """The tallest run of rows with ink, since the picture may hold the edge of the next line."""
    counts = ink.sum(axis=1)
    rows = np.flatnonzero(counts > counts.max() / 20)
    if not len(rows):
        return 0, 0
    band = max(np.split(rows, np.flatnonzero(np.diff(rows) > 2) + 1), key=len)
    return int(band[0]), int(band[-1]) + 1


def _colour(pixels: Picture, contrast: NDArray[np.float64]) -> int:
    """That of the strokes' cores, as their edges are blended with the paper."""
    core = np.median(pixels[contrast >= np.percentile(contrast, 97)], axis=0)
    return int.from_bytes(bytes(round(part / _COLOUR_STEP) * _COLOUR_STEP for part in core[::-1]))

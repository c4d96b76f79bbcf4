"""What OCR does not tell of, measured from the ink: fields, size, weight, colour and rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from resume_ner.readers.page import Piece
from resume_ner.records import Box

Picture = NDArray[np.uint8]

# In heights of the line's ink. Full-width punctuation leaves a little less.
_FIELD_GAP = 1.25
_MARGIN = 0.3
# A row that is nearly all ink is a rule or an underline.
_RULE_SHARE = 0.9
# Of 255. One ink comes out in many shades.
_BLACK_LEVEL = 70
_COLOUR_STEP = 51
# The height of a line's ink as a share of its font size.
_CHINESE_EMS, _TAILED_EMS, _CAPITAL_EMS = 0.92, 0.88, 0.7
_TAILED = frozenset("gjpqy()[]/|@")
# Measured sizes within this share of a commoner one are taken to be the same.
_SAME_SIZE = 0.08
# Times the thickness of the page's usual stroke.
_BOLD_STROKE = 1.3
# Longer than any stroke of ordinary text.
_SHORTEST_RULE_POINTS = 30
_RULE_CONTRAST = 20


class Field(NamedTuple):
    picture: Picture
    ink: Box
    """In the line's pixels."""
    colour: int | None
    stroke: float
    """The mean thickness of its strokes, in pixels."""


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
        yield Field(line, Box(0, height / 6, width, height * 5 / 6), None, 0.0)
        return
    margin = round(_MARGIN * (bottom - top))
    parts = np.split(columns, np.flatnonzero(np.diff(columns) > _FIELD_GAP * (bottom - top)) + 1)
    for part in parts:
        left, right = int(part[0]), int(part[-1]) + 1
        start = 0 if part is parts[0] else left - margin
        end = width if part is parts[-1] else right + margin
        inked = np.s_[top:bottom, left:right]
        colour = _colour(line[inked], contrast[inked])
        yield Field(
            line[:, start:end], Box(left, top, right, bottom), colour, _stroke(contrast[inked])
        )


def font_size(text: str, ink_height: float) -> float:
    if not text.isascii():
        return ink_height / _CHINESE_EMS
    return ink_height / (_CAPITAL_EMS if _TAILED.isdisjoint(text) else _TAILED_EMS)


def settle_styles(pieces: Sequence[Piece], strokes: Sequence[float]) -> None:
    """Gives like sizes one value, and marks as bold what is thicker than most. In points."""
    if not pieces:
        return
    sizes, lengths = np.array([(piece.size, len(piece.text)) for piece in pieces]).T
    # (pieces, pieces)
    is_near = np.abs(sizes[:, None] / sizes - 1) <= _SAME_SIZE
    commonest = np.argmax(is_near * (is_near @ lengths), axis=1)
    usual = np.median(np.repeat(strokes, lengths.astype(int)))
    usual_size = sizes[np.argmax(is_near @ lengths)]
    for piece, stroke, like in zip(pieces, strokes, commonest, strict=True):
        piece.size = max(round(2 * float(np.median(sizes[is_near[like]]))) / 2, 0.5)
        piece.bold = bool(stroke > _BOLD_STROKE * usual * max(piece.size / usual_size, 1) ** 0.5)


def ruled_lines(page: Picture, levelling: NDArray[np.float64], points_a_pixel: float) -> list[Box]:
    """A form's borders and the rules under headings, on the page as levelled. In points."""
    import cv2

    grey = cv2.cvtColor(page, cv2.COLOR_BGR2GRAY)
    turn = np.hstack([levelling, np.zeros((2, 1))])
    grey = cv2.warpAffine(grey, turn, grey.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    length = max(round(_SHORTEST_RULE_POINTS / points_a_pixel), 3) | 1
    ink = cv2.adaptiveThreshold(
        grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, length, _RULE_CONTRAST
    )
    rules = []
    for shape in ((1, length), (length, 1)):
        straight = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for outline in cv2.findContours(straight, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, width, height = (n * points_a_pixel for n in cv2.boundingRect(outline))
            rules.append(Box(left, top, left + width, top + height))
    return rules


def _stroke(contrast: NDArray[np.float64]) -> float:
    """The ink's area over half of its outline."""
    ink = np.pad(contrast, 1)
    outline = np.abs(np.diff(ink, axis=0)).sum() + np.abs(np.diff(ink, axis=1)).sum()
    return float(2 * ink.sum() / max(outline, 1))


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
    if core.max() < _BLACK_LEVEL:
        return 0
    return int.from_bytes(bytes(round(part / _COLOUR_STEP) * _COLOUR_STEP for part in core[::-1]))

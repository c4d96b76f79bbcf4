"""Which text a person sees.

The page is drawn with and without its text. Text that changes nothing is hidden, whether it is
white on white, transparent, clipped or covered.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from resume_ner.readers.pdf.glyphs import Drawn, Glyph
from resume_ner.readers.pdf.runs import Run, overlaps, runs_of
from resume_ner.readers.pdf.shapes import Artwork
from resume_ner.readers.pdf.view import Picture, render
from resume_ner.records import Box

_SMALLEST_POINTS = 3.0
_PIXELS_A_POINT = 1.0
_MOST_PIXELS = 4_000_000
# Differences of colour, out of 255. Thin strokes reach only part of their colour at this scale.
_FAINTEST_STROKE = 10
_FAINTEST_COLOUR = 16
_FAINTEST_PRINT = 24
# The share of a box's pixel columns that have an edge in them, where a picture shows print.
_PRINT_COLUMNS = 0.3
# Keeps the strokes of the neighbouring characters and rows out of a box.
_INSET_EMS = 0.15
_MOST_LAYERS = 4
_INVISIBLE_MODE = 3


def sort_by_sight(page: Any, drawn: Drawn, artwork: Artwork) -> tuple[list[Run], list[Run]]:
    """The upright text that is seen, and that which is not."""
    width, height = drawn.view.size
    placed: list[Glyph] = []
    lost: list[Glyph] = []
    for glyph in drawn.upright:
        is_on_page = glyph.right > 0 and glyph.left < width
        is_on_page = is_on_page and 0 < glyph.baseline - glyph.style.size / 3 < height
        (placed if is_on_page and glyph.style.size >= _SMALLEST_POINTS else lost).append(glyph)
    runs, hidden = runs_of(placed), runs_of(lost)
    seen: list[Run] = []
    if not runs:
        return [], hidden

    scale = drawn.view.scale_within(_PIXELS_A_POINT, _MOST_PIXELS)
    backdrop = showing(page, drawn, set(), scale)
    for layer in _layers(runs):
        owners = {glyph.owner for run in layer for glyph in run.glyphs}
        picture = showing(page, drawn, owners, scale)
        change = np.maximum(picture, backdrop) - np.minimum(picture, backdrop)
        for run in layer:
            window = _window(run, scale)
            is_seen = (
                change[window].max(initial=0) >= _FAINTEST_STROKE
                or _is_pictured(backdrop[window])
                or _only_lacks_its_font(run, backdrop[window], artwork)
            )
            (seen if is_seen else hidden).append(run)
    return seen, hidden


def is_disguised(run: Run) -> bool:
    """Its type would hide it on bare paper, wherever it lay."""
    style = run.style
    darkness = (255 - min(style.colour.to_bytes(3))) * style.opacity
    is_blank = style.mode == _INVISIBLE_MODE or darkness < _FAINTEST_COLOUR
    return is_blank or style.size < _SMALLEST_POINTS


def _layers(runs: Sequence[Run]) -> list[list[Run]]:
    """Groups in which no runs overlap, so that one cannot pass for seen on another's strokes."""
    layers: list[list[Run]] = [[] for _ in range(_MOST_LAYERS)]
    depths = np.full(len(runs), -1)
    for index, (run, others) in enumerate(zip(runs, overlaps(runs), strict=True)):
        taken = set(depths[others].tolist())
        depths[index] = next((d for d in range(_MOST_LAYERS) if d not in taken), _MOST_LAYERS - 1)
        layers[depths[index]].append(run)
    return [layer for layer in layers if layer]


def showing(page: Any, drawn: Drawn, owners: set[int], scale: float) -> Picture:
    """The page with only these text objects. It stays so until it is closed."""
    from pypdfium2 import raw

    for address, (owner, style) in drawn.owners.items():
        mode = style.mode if address in owners else _INVISIBLE_MODE
        raw.FPDFTextObj_SetTextRenderMode(owner, mode)
    return render(page, drawn.view, scale)


def _window(run: Run, scale: float) -> tuple[slice, slice]:
    left, top, right, bottom = run.box
    # A full stop or an underscore has all its ink at the edge of its box.
    if any(map(str.isalnum, run.text)):
        inset = _INSET_EMS * run.style.size
        side = min(inset, (right - left) / 4)
        left, top, right, bottom = left + side, top + inset, right - side, bottom - inset

    def pixels(start: float, end: float) -> slice:
        return slice(max(0, int(start * scale)), max(0, math.ceil(end * scale)))

    return pixels(top, bottom), pixels(left, right)


def _is_pictured(backdrop: Picture) -> bool:
    """Print shows in its place all the same: it is the layer of a scan, or of Word's WordArt."""
    if backdrop.shape[1] < 2 or not backdrop.size:
        return False
    edges = np.abs(np.diff(backdrop.astype(np.int16), axis=1)).max(axis=(0, 2))
    return bool((edges >= _FAINTEST_PRINT).mean() >= _PRINT_COLUMNS)


def _only_lacks_its_font(run: Run, backdrop: Picture, artwork: Artwork) -> bool:
    """It would show on a machine that has its font, so its colour and its covers decide."""
    style = run.style
    if style.is_embedded or style.mode == _INVISIBLE_MODE:
        return False
    colour = np.array(list(style.colour.to_bytes(3)))
    if np.abs(backdrop - colour).max(initial=0) * style.opacity < _FAINTEST_COLOUR:
        return False
    place = artwork.order.get(run.glyphs[0].owner, math.inf)
    return not any(later > place and _holds(box, run) for later, box in artwork.covers)


def _holds(box: Box, run: Run) -> bool:
    inset = _INSET_EMS * run.style.size
    return (
        box.left - inset <= run.box.left
        and run.box.right <= box.right + inset
        and box.top - inset <= run.box.top
        and run.box.bottom <= box.bottom + inset
    )

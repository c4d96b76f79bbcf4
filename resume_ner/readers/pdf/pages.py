"""One page of a PDF: what can be read on it, and what cannot."""

from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from resume_ner.errors import InputError
from resume_ner.readers.page import Page
from resume_ner.readers.pdf.fonts import sort_by_sense
from resume_ner.readers.pdf.glyphs import Drawn, drawn_text
from resume_ner.readers.pdf.overprint import Places, is_pale, without_overprint
from resume_ner.readers.pdf.pieces import mark_bullets, pieces_of
from resume_ner.readers.pdf.shapes import Artwork, artwork_of
from resume_ner.readers.pdf.view import View
from resume_ner.readers.pdf.visibility import showing, sort_by_sight

_MOST_GLYPHS = 30_000
_MOST_PIECES = 5_000
# A scanner stamps its name on the page, so a scan may have a little text.
_STAMP_CHARACTERS = 40
_SCAN_SHARE = 0.25
# Text that was turned into outlines is a path for each letter or word.
_OUTLINE_PATHS = 100
_UNREADABLE_SHARE = 0.1
_PRINT_WIDTH_PIXELS = 800
_PRINT_PIXELS = 4_000_000
_PRINT_CONTRAST = 24
_PRINT_EDGES = 30
_PRINT_ROWS = 8


@dataclass(frozen=True, slots=True)
class Contents:
    page: Page
    view: View
    characters: int
    hidden: int
    """Letters and digits that a person does not see."""
    turned: int
    """Letters and digits that are slanted or on their side."""
    unreadable: int
    """Glyphs whose font does not say which characters they are."""
    needs_ocr: Literal["picture", "font"] | None


def contents_of(page: Any, place: str) -> Contents:
    with closing(page.get_textpage()) as text_page:
        characters = text_page.count_chars()
        if characters > 2 * _MOST_GLYPHS:
            raise InputError(f"{place}: more than {_MOST_GLYPHS:,} characters")
        drawn = drawn_text(page, text_page)
    readable, unreadable = sort_by_sense(drawn.upright)
    artwork = artwork_of(page, drawn.view)
    seen, unseen = sort_by_sight(page, drawn._replace(upright=readable), artwork)
    pieces = pieces_of(without_overprint(seen))
    if len(pieces) > _MOST_PIECES:
        raise InputError(f"{place}: more than {_MOST_PIECES:,} pieces of text")
    mark_bullets(pieces, artwork.paths + artwork.pictures)
    # What is pale and slanted is a watermark.
    turned = sum(glyph.text.isalnum() and not is_pale(glyph.style) for glyph in drawn.turned)

    # An unseen copy of text that is seen hides nothing.
    places = Places(glyph for run in seen for glyph in run.glyphs if unseen)
    hidden = sum(g.text.isalnum() and not places.has(g) for run in unseen for g in run.glyphs)
    read = sum(len(piece.text) for piece in pieces)
    needs_ocr: Literal["picture", "font"] | None = None
    if unreadable > _UNREADABLE_SHARE * (read + unreadable):
        needs_ocr = "font"
    elif (
        read < _STAMP_CHARACTERS and _is_picture(artwork, drawn.view) and _shows_print(page, drawn)
    ):
        needs_ocr = "picture"
    shown = Page(*drawn.view.size, pieces, artwork.paths)
    return Contents(shown, drawn.view, characters, hidden, turned, unreadable, needs_ocr)


def _is_picture(artwork: Artwork, view: View) -> bool:
    width, height = view.size
    area = sum((box.right - box.left) * (box.bottom - box.top) for box in artwork.pictures)
    return area > _SCAN_SHARE * width * height or len(artwork.paths) > _OUTLINE_PATHS


def _shows_print(page: Any, drawn: Drawn) -> bool:
    """Unlike a cover's artwork, print has many rows of pixels that go from dark to light often."""
    scale = drawn.view.scale_within(_PRINT_WIDTH_PIXELS / drawn.view.size[0], _PRINT_PIXELS)
    grey = showing(page, drawn, set(), scale)
    steps = np.abs(np.diff(grey[:, :, 1].astype(np.int16), axis=1)) >= _PRINT_CONTRAST
    return bool((steps.sum(axis=1) >= _PRINT_EDGES).sum() >= _PRINT_ROWS)

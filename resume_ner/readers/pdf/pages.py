"""One page of a PDF: what can be read on it, and what cannot."""

import math
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal

from resume_ner.errors import InputError
from resume_ner.limits import MAX_SCRAP_CHARACTERS
from resume_ner.readers.layout.rules import Rules
from resume_ner.readers.page import Page
from resume_ner.readers.pdf.fonts import sort_by_sense
from resume_ner.readers.pdf.glyphs import Drawn, drawn_text
from resume_ner.readers.pdf.overprint import Places, is_pale, without_overprint
from resume_ner.readers.pdf.pieces import mark_bullets, pieces_of
from resume_ner.readers.pdf.scans import is_scan
from resume_ner.readers.pdf.shapes import Artwork, artwork_of
from resume_ner.readers.pdf.view import View
from resume_ner.readers.pdf.visibility import is_disguised, sort_by_sight

_MOST_CHARACTERS = 30_000
_MOST_PIECES = 5_000
_UNREADABLE_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class Contents:
    page: Page
    view: View
    characters: int
    hidden: int
    """Letters and digits that a person does not see."""
    is_scrap: bool
    """What is hidden is short, and in ordinary type."""
    turned: int
    """Letters and digits that are slanted or on their side."""
    unreadable: int
    """Glyphs whose font does not say which characters they are."""
    needs_ocr: Literal["picture", "font"] | None


def flatten_filled_in(page: Any) -> bool:
    """Makes typed-in form fields and text boxes a part of the page, which must then be reopened."""
    from pypdfium2 import raw

    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind in (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET):
            return bool(raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS)
    return False


def contents_of(page: Any, place: str) -> Contents | None:
    """None if the page has no size."""
    with closing(page.get_textpage()) as text_page:
        characters = text_page.count_chars()
        if characters > _MOST_CHARACTERS:
            raise InputError(f"{place}: more than {_MOST_CHARACTERS:,} characters")
        drawn = drawn_text(page, text_page)
    if not all(1 <= side < math.inf for side in drawn.view.size):
        return None
    artwork = artwork_of(page, drawn.view)
    _fade(drawn, artwork)
    readable, unreadable = sort_by_sense(drawn.upright)
    seen, unseen = sort_by_sight(page, drawn._replace(upright=readable), artwork)
    pieces = pieces_of(without_overprint(seen), Rules(artwork.paths))
    if len(pieces) > _MOST_PIECES:
        raise InputError(f"{place}: more than {_MOST_PIECES:,} pieces of text")
    mark_bullets(pieces, artwork.paths + artwork.pictures)
    # What is pale and slanted is a watermark.
    turned = sum(glyph.text.isalnum() and not is_pale(glyph.style) for glyph in drawn.turned)

    # An unseen copy of text that is seen hides nothing.
    places = Places(glyph for run in seen for glyph in run.glyphs if unseen)
    hidden = sum(g.text.isalnum() and not places.has(g) for run in unseen for g in run.glyphs)
    is_scrap = hidden <= MAX_SCRAP_CHARACTERS and not any(map(is_disguised, unseen))
    read = sum(len(piece.text) for piece in pieces)
    needs_ocr: Literal["picture", "font"] | None = None
    if unreadable > _UNREADABLE_SHARE * (read + unreadable):
        needs_ocr = "font"
    elif is_scan(page, drawn, artwork, pieces):
        needs_ocr = "picture"
    shown = Page(*drawn.view.size, pieces, artwork.paths)
    return Contents(shown, drawn.view, characters, hidden, is_scrap, turned, unreadable, needs_ocr)


def _fade(drawn: Drawn, artwork: Artwork) -> None:
    """A watermark is often black text in a see-through form."""
    for glyph in drawn.upright + drawn.turned:
        if (opacity := artwork.opacities.get(glyph.owner, 1.0)) < glyph.style.opacity:
            glyph.style = glyph.style._replace(opacity=opacity)

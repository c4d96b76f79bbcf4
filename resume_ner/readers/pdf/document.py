"""A PDF file's lines, and warnings about what was left out."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from resume_ner import limits
from resume_ner.errors import InputError
from resume_ner.readers.layout.arrange import arrange
from resume_ner.readers.ocr import INSTALL
from resume_ner.readers.page import Page, Piece, Reading
from resume_ner.readers.pdf.pages import Contents, contents_of, flatten_filled_in
from resume_ner.readers.pdf.view import Picture, View, render
from resume_ner.records import Notice

Recognise = Callable[[Picture, float, float], Sequence[Piece]]
"""OCR: from an RGB picture of a page, and the page's width and height in points."""

# PDFium is not thread-safe, even across documents. Whatever is opened under the lock is closed
# under it too, since the garbage collector would close it on any thread.
_PDFIUM = threading.Lock()
_OCR_PIXELS_A_POINT = 200 / 72
# Fewer characters than this make no word.
_FEWEST_REPORTED = 2
_UNSEEN = "{pages}: text that a person cannot see was left out ({count} characters)"
_MESSAGES = {
    "hidden_text": _UNSEEN,
    "hidden_scrap": _UNSEEN,
    "turned_text": "{pages}: slanted or sideways text was left out ({count} characters)",
    "unreadable_font": "{pages}: a font does not say what its characters are ({count} left out)",
    "page_skipped": f"{{pages}}: not read in full without OCR; {INSTALL}",
    "page_unreadable": "{pages}: damaged or illegible, and left out",
    "ocr": "{pages}: read by OCR, which may mistake characters",
}


def read_pdf(content: bytes, name: str, recognise: Recognise | None = None) -> Reading:
    with _PDFIUM:
        document = _opened(content, name)
    try:
        with _PDFIUM:
            contents = _contents(document, name)
        # For each warning's code, the pages that it is about, with a count of characters.
        found: dict[str, dict[int, int]] = defaultdict(dict)
        pages = []
        for index, own in enumerate(contents):
            page, counts = _read_page(document, index, own, recognise)
            pages.append(page)
            for code, count in counts.items():
                found[code][index + 1] = count
    finally:
        with _PDFIUM:
            document.close()

    lines = arrange(pages)
    if not lines:
        raise InputError(f"{name}: {_why_empty(contents, recognise)}")
    return Reading(lines, [_notice(code, counts) for code, counts in found.items()])


def _opened(content: bytes, name: str) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise InputError(f"{name}: encrypted; save a copy without the password") from None
        raise InputError(f"{name}: damaged, or not a PDF file") from None


def _contents(document: Any, name: str) -> list[Contents | None]:
    """None for a damaged page."""
    import pypdfium2

    if len(document) > limits.MAX_RESUME_PAGES:
        raise InputError(f"{name}: more than {limits.MAX_RESUME_PAGES} pages")
    contents: list[Contents | None] = []
    for index in range(len(document)):
        try:
            contents.append(_page_contents(document, index, f"{name}, page {index + 1}"))
        except pypdfium2.PdfiumError:
            contents.append(None)
        if sum(own.characters for own in contents if own) > limits.MAX_RESUME_CHARACTERS:
            raise InputError(f"{name}: more than {limits.MAX_RESUME_CHARACTERS:,} characters")
    return contents


def _page_contents(document: Any, index: int, place: str) -> Contents | None:
    with closing(document[index]) as page:
        if not flatten_filled_in(page):
            return contents_of(page, place)
    with closing(document[index]) as page:
        return contents_of(page, place)


def _read_page(
    document: Any, index: int, own: Contents | None, recognise: Recognise | None
) -> tuple[Page, dict[str, int]]:
    """The page, and the codes of its warnings, each with a count of characters."""
    if own is None:
        return Page(1, 1, ()), {"page_unreadable": 0}
    page = own.page
    counts = {
        "hidden_scrap" if own.is_scrap else "hidden_text": own.hidden,
        "turned_text": own.turned,
    }
    counts = {code: count for code, count in counts.items() if count >= _FEWEST_REPORTED}
    if own.needs_ocr and recognise:
        pieces = recognise(_picture(document, index, own.view), page.width, page.height)
        # A cover is a picture too, and the text that it has is better than OCR's copy of it.
        if _length(pieces) > (0 if own.needs_ocr == "font" else 2 * _length(page.pieces)):
            return page._replace(pieces=pieces), {**counts, "ocr": 0}
    if own.unreadable:
        counts["unreadable_font"] = own.unreadable
    if own.needs_ocr == "font" and own.unreadable > _length(page.pieces) / 2:
        # The digits that are left would be dates with nothing to belong to.
        page = page._replace(pieces=())
    if own.needs_ocr and not recognise:
        counts["page_skipped"] = 0
    elif own.needs_ocr and not page.pieces:
        counts["page_unreadable"] = 0
    return page, counts


def _picture(document: Any, index: int, view: View) -> Picture:
    scale = view.scale_within(_OCR_PIXELS_A_POINT, limits.MAX_PIXELS)
    with _PDFIUM, closing(document[index]) as page:
        return render(page, view, scale, annotations=True)


def _length(pieces: Sequence[Piece]) -> int:
    return sum(len(piece.text) for piece in pieces)


def _why_empty(contents: Sequence[Contents | None], recognise: Recognise | None) -> str:
    needs = {own.needs_ocr for own in contents if own}
    if not needs:
        return "damaged, or not a PDF file"
    if recognise or needs == {None}:
        return "has no text that can be read"
    cause = "its fonts do not say what their characters are" if "font" in needs else "it is a scan"
    return f"{cause}, so it needs OCR; {INSTALL}"


def _notice(code: str, counts: dict[int, int]) -> Notice:
    pages = f"page{'s' * (len(counts) > 1)} {', '.join(map(str, counts))}"
    return Notice(code, _MESSAGES[code].format(pages=pages, count=sum(counts.values())))

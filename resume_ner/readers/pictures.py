"""A photograph, scan or screenshot of a resume."""

import io
import struct

import numpy as np

from resume_ner.errors import InputError
from resume_ner.limits import MAX_PIXELS, MAX_RESUME_PAGES
from resume_ner.readers import ocr
from resume_ner.readers.ink import Picture
from resume_ner.readers.layout.arrange import arrange
from resume_ner.readers.page import Page, Reading
from resume_ner.records import Notice

# A picture's stated resolution is seldom true, so its shorter side is taken to be that of A4.
_PAGE_WIDTH_POINTS = 595.0
_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP")
_READ_BY_OCR = Notice("ocr", "read by OCR, which may mistake characters")


def read_picture(content: bytes, name: str) -> Reading:
    if not ocr.is_installed():
        raise InputError(f"{name}: a picture, so it needs OCR; {ocr.INSTALL}")
    pages: list[Page] = []
    while (picture := _frame(content, len(pages), name)) is not None:
        height, width = (_PAGE_WIDTH_POINTS * n / min(picture.shape[:2]) for n in picture.shape[:2])
        pieces = ocr.recognise(picture, width, height)
        if width > height and any(piece.box.top > height for piece in pieces):
            width, height = height, width  # It lay on its side.
        pages.append(Page(width, height, pieces))
    lines = arrange(pages)
    if not lines:
        raise InputError(f"{name}: OCR found no text in it")
    return Reading(lines, [_READ_BY_OCR])


def _frame(content: bytes, number: int, name: str) -> Picture | None:
    """Upright, in RGB, and on white where it is transparent. Only a TIFF has several pages."""
    from PIL import Image, ImageOps

    too_large = InputError(f"{name}: more than {MAX_PIXELS:,} pixels; save it smaller")
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as file:
            pages = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1
            if pages > MAX_RESUME_PAGES:
                raise InputError(f"{name}: more than {MAX_RESUME_PAGES} pages")
            if number == pages:
                return None
            file.seek(number)
            if file.width * file.height > MAX_PIXELS:
                raise too_large
            image = ImageOps.exif_transpose(file)
            if image.mode.startswith("I;16"):
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            if image.has_transparency_data:
                paper = Image.new("RGBA", image.size, "white")
                image = Image.alpha_composite(paper, image.convert("RGBA"))
            return np.asarray(image.convert("RGB"))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, TypeError, LookupError, EOFError, struct.error):
        raise InputError(f"{name}: damaged, or not a picture") from None

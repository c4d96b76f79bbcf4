"""A photograph, scan or screenshot of a resume."""

import io
import struct
import warnings

import numpy as np

from resume_ner.errors import InputError
from resume_ner.limits import MAX_PIXELS
from resume_ner.readers import ocr
from resume_ner.readers.ink import Picture
from resume_ner.readers.layout.arrange import arrange
from resume_ner.readers.page import Reading
from resume_ner.records import Notice

# A picture's stated resolution is seldom true, so its shorter side is taken to be that of A4.
_PAGE_WIDTH_POINTS = 595.0
_READ_BY_OCR = Notice("ocr", "read by OCR, which may mistake characters")

# Pillow would print of damaged EXIF, and of sizes that are refused here anyway.
warnings.filterwarnings("ignore", module=r"PIL\.(Image|TiffImagePlugin|JpegImagePlugin)$")


def read_picture(content: bytes, name: str) -> Reading:
    if not ocr.is_installed():
        raise InputError(f"{name}: a picture, so it needs OCR; {ocr.INSTALL}")
    picture = _decoded(content, name)
    height, width = (_PAGE_WIDTH_POINTS * n / min(picture.shape[:2]) for n in picture.shape[:2])
    lines = arrange([ocr.recognise(picture, width, height)])
    if not lines:
        raise InputError(f"{name}: OCR found no text in it")
    return Reading(lines, [_READ_BY_OCR])


def _decoded(content: bytes, name: str) -> Picture:
    """Upright, in RGB, and on white where it is transparent."""
    from PIL import Image, ImageOps

    too_large = InputError(f"{name}: more than {MAX_PIXELS:,} pixels; save it smaller")
    try:
        with Image.open(io.BytesIO(content), formats=("JPEG", "PNG")) as file:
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

"""The text of a PDF in reading order."""

import ctypes
import math
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RESUME_CHARACTERS, MAX_RESUME_PAGES
from resume_ner.readers.drawn.layout import Box, reading_order
from resume_ner.readers.drawn.wrapping import BreakTest, Fragment, joined_lines

_PAGE_NUMBER = re.compile(
    r"[-—\s]*(?:第|Page )? ?\d{1,3} ?页?(?:\s*(?:/|of|[，,]? ?共)\s*\d{1,3} ?页?)?[-—\s]*"
)
# Some fonts map a character to the radical that looks the same, or two letters to one ligature.
_LOOK_ALIKES: dict[int, str | int] = {
    **{
        code: unicodedata.normalize("NFKC", chr(code))
        for code in [*range(0x2F00, 0x2FD6), *range(0xFB00, 0xFB05)]
    },
    **str.maketrans(
        "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻨⻩⻬⻮⻰",
        "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟麦黄齐齿龙",
    ),
    # PDFium's mark for a hyphen at the end of a line.
    0x02: "-",
}
_MOST_FRAGMENTS = 5_000
# PDFium must not be used by two threads, even on two documents.
_one_at_a_time = threading.Lock()


def pdf_text(content: bytes, name: str, is_break: BreakTest) -> str:
    import pypdfium2

    try:
        with _one_at_a_time, closing(pypdfium2.PdfDocument(content)) as document:
            if len(document) > MAX_RESUME_PAGES:
                raise InputError(f"{name}: more than {MAX_RESUME_PAGES} pages")
            pages = [page.get_textpage() for page in document]
            if sum(page.count_chars() for page in pages) > MAX_RESUME_CHARACTERS:
                raise InputError(f"{name}: more than {MAX_RESUME_CHARACTERS:,} characters")
            fragments = [f for number, page in enumerate(pages) for f in _page(page, number, name)]
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{name}: encrypted; save a copy without the password") from None
        raise InputError(f"{name}: damaged, or not a PDF file ({error})") from None
    letters = "".join(fragment.text for fragment in fragments)
    # A scanner may stamp its name on the page, and a font may not say what its shapes mean.
    if sum(map(str.isalnum, letters)) < max(20, len(letters) / 3):
        raise InputError(f"{name}: has no text that can be read; a scan needs OCR first")
    return "\n".join(joined_lines(fragments, is_break))


def _page(text_page: Any, number: int, name: str) -> list[Fragment]:
    fragments = [f for f in _fragments(text_page, number) if f.text]
    if len(fragments) > _MOST_FRAGMENTS:
        raise InputError(f"{name}, page {number + 1}: more than {_MOST_FRAGMENTS:,} pieces of text")
    if not fragments:
        return []
    edges = (min(f.box.top for f in fragments), max(f.box.top for f in fragments))
    fragments = [
        f for f in fragments if not (f.box.top in edges and _PAGE_NUMBER.fullmatch(f.text))
    ]
    # The right margin is taken to be as wide as the left, unless the text shows it to be narrower.
    mirrored = text_page.page.get_width() - min((f.box.left for f in fragments), default=0)
    reach = max((f.reach for f in fragments), default=0)
    for fragment in fragments:
        fragment.margin = reach if reach > mirrored - 6 * fragment.size else mirrored
    return [fragments[index] for index in reading_order([f.box for f in fragments])]


def _fragments(text_page: Any, number: int) -> Iterator[Fragment]:
    """From the characters that the file itself has; PDFium's guesses at spaces are left out."""
    from pypdfium2 import raw

    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    current: Fragment | None = None
    spaces, reach = "", 0.0
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(text_page, index)
        if not code or raw.FPDFText_IsGenerated(text_page, index):
            continue
        character = chr(code).translate(_LOOK_ALIKES)
        raw.FPDFText_GetCharOrigin(text_page, index, x, y)
        left, baseline, right = x.value, -y.value, text_page.get_charbox(index, loose=True)[2]
        if character.isspace():
            spaces += character if character == "\u3000" else " "
            if current and abs(left - reach) < current.size / 3:
                reach = right
            continue
        if current and _goes_on(current, left, baseline):
            current.text += spaces + " " * (left - reach > current.size / 3) + character
            current.box = current.box._replace(right=right)
        else:
            if current:
                yield _finished(current)
            raw.FPDFText_GetMatrix(text_page, index, matrix)
            size = max(
                1.0, raw.FPDFText_GetFontSize(text_page, index) * math.hypot(matrix.c, matrix.d)
            )
            # A watermark is slanted.
            is_upright = abs(matrix.b) < 0.1 * abs(matrix.a)
            current = (
                Fragment(character, Box(left, baseline - size, right, baseline), size, number)
                if is_upright
                else None
            )
        spaces, reach = "", right
    if current:
        yield _finished(current)


def _goes_on(fragment: Fragment, left: float, baseline: float) -> bool:
    size = fragment.size
    return (
        abs(baseline - fragment.box.bottom) < size / 2
        and -size < left - fragment.box.right < 1.2 * size
    )


def _finished(fragment: Fragment) -> Fragment:
    # A character outside the basic plane comes in two halves.
    fragment.text = fragment.text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return fragment

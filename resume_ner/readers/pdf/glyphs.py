"""The characters that a page draws, each with its place and its style."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from resume_ner.readers.pdf.view import View, stated_turns
from resume_ner.text.radicals import RADICALS

_LOOK_ALIKES = {
    **RADICALS,
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    # Fonts that draw the hyphen with one glyph often name it by one of its rarer code points.
    **dict.fromkeys((0xAD, 0x2010, 0x2011), "-"),
}
_LINE_END_HYPHEN = 0x02
_BOLD_FONT = re.compile(r"bold|black|heavy|demi|-medi$|^(?:cm|sf)bx|-w[6-9]", re.IGNORECASE)
_UPRIGHT_DEGREES = 6
_FIRST_WIDE_CHARACTER = "\u2e80"


class Style(NamedTuple):
    size: float
    width: float
    """Of an em, which differs from `size` in condensed text."""
    degrees: int
    """Of the baseline, anticlockwise in the file's own coordinates."""
    bold: bool
    colour: int
    opacity: float
    mode: int
    font: str
    is_embedded: bool


@dataclass(slots=True)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    style: Style
    owner: int
    """The address of the text object that draws it."""
    after_space: bool
    is_mapped: bool
    """Its font says which character it is."""


class Drawn(NamedTuple):
    view: View
    upright: list[Glyph]
    turned: list[Glyph]
    owners: dict[int, tuple[Any, Style]]


def drawn_text(page: Any, text_page: Any) -> Drawn:
    from pypdfium2 import raw

    handle = text_page.raw
    fonts: dict[int, tuple[str, bool]] = {}
    owners: dict[int, tuple[Any, Style]] = {}
    characters = []
    for index in range(text_page.count_chars()):
        owner = raw.FPDFText_GetTextObject(handle, index)
        # PDFium's guesses at spaces follow the order of drawing. Ours come from the gaps.
        if owner and not raw.FPDFText_IsGenerated(handle, index):
            address = ctypes.addressof(owner.contents)
            if address not in owners:
                owners[address] = owner, _style(handle, index, owner, fonts)
            characters.append((index, address, owners[address][1]))

    view = View(page.get_bbox(), _turns(page, Counter(c[2].degrees for c in characters)))
    drawn = Drawn(view, [], [], owners)
    x, y, loose = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    after_space = False
    for index, address, style in characters:
        code = raw.FPDFText_GetUnicode(handle, index)
        is_mapped = 0 < code < 0x110000 and not raw.FPDFText_HasUnicodeMapError(handle, index)
        if code == _LINE_END_HYPHEN and raw.FPDFText_IsHyphen(handle, index):
            code, is_mapped = ord("-"), True
        text = _LOOK_ALIKES.get(code) or (chr(code) if code < 0x110000 else "\ufffd")
        if text.isspace() and (is_mapped or text == " "):
            after_space = True
            continue
        is_upright = _is_upright(style.degrees, view.turns)
        glyphs = drawn.upright if is_upright else drawn.turned
        if "\udc00" <= text <= "\udfff" and glyphs and "\ud800" <= glyphs[-1].text <= "\udbff":
            # A character outside the basic plane comes in two halves.
            halves = (glyphs[-1].text + text).encode("utf-16", "surrogatepass")
            glyphs[-1].text = halves.decode("utf-16")
            continue
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetLooseCharBox(handle, index, loose)
        left, baseline = view.point(x.value, y.value)
        end = view.point(loose.right, loose.top)[0], view.point(loose.left, loose.bottom)[0]
        right = left + _advance(text, max(end) - left, style)
        if math.isfinite(right + baseline + style.size):
            glyphs.append(
                Glyph(text, left, right, baseline, style, address, after_space, is_mapped)
            )
        after_space = False
    return drawn


def _advance(text: str, measured: float, style: Style) -> float:
    """A Type 3 glyph's box holds only its ink, so a Chinese character is given its whole em."""
    if text >= _FIRST_WIDE_CHARACTER and unicodedata.east_asian_width(text[0]) in "WF":
        return style.width
    return measured if 0 < measured < 2 * style.width else style.width / 2


def _is_upright(degrees: int, turns: int) -> bool:
    return abs((degrees - 90 * turns + 180) % 360 - 180) <= _UPRIGHT_DEGREES


def _turns(page: Any, degrees: Counter[int]) -> int:
    """Those of /Rotate, unless the page's text is then on its side: a reader would turn it."""
    stated = stated_turns(page)
    counts = [sum(n for d, n in degrees.items() if _is_upright(d, turns)) for turns in range(4)]
    return counts.index(max(counts)) if max(counts) > 4 * counts[stated] else stated


def _style(handle: Any, index: int, owner: Any, fonts: dict[int, tuple[str, bool]]) -> Style:
    from pypdfium2 import raw

    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(handle, index, matrix)
    nominal = raw.FPDFText_GetFontSize(handle, index)
    a, b, c, d = (nominal * value for value in (matrix.a, matrix.b, matrix.c, matrix.d))
    width = math.hypot(a, b)
    is_sound = math.isfinite(width + c + d) and width > 0
    mode = raw.FPDFTextObj_GetTextRenderMode(owner)
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(255)
    is_outline = mode == raw.FPDF_TEXTRENDERMODE_STROKE
    get_colour = raw.FPDFText_GetStrokeColor if is_outline else raw.FPDFText_GetFillColor
    get_colour(handle, index, red, green, blue, alpha)

    font = raw.FPDFTextObj_GetFont(owner)
    address = ctypes.addressof(font.contents) if font else 0
    if address not in fonts:
        buffer = ctypes.create_string_buffer(256)
        raw.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
        name = buffer.value.decode("ascii", "replace").rpartition("+")[2]
        # A Type 3 font has no name and no font file: its shapes are in the page's own language.
        fonts[address] = name, not name or raw.FPDFFont_GetIsEmbedded(font) == 1
    name, is_embedded = fonts[address]
    return Style(
        size=abs(a * d - b * c) / width if is_sound else 0.0,
        width=width if is_sound else 0.0,
        degrees=round(math.degrees(math.atan2(b, a))) if is_sound else 0,
        # A font that has no bold face is thickened with an outline.
        bold=mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE or bool(_BOLD_FONT.search(name)),
        colour=red.value << 16 | green.value << 8 | blue.value,
        opacity=alpha.value / 255,
        mode=mode,
        font=name,
        is_embedded=is_embedded,
    )

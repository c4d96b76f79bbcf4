"""Glyphs that are not the characters they claim to be: icons, and fonts with no Unicode map."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from resume_ner.readers.pdf.glyphs import Glyph

_ICON_FONT = re.compile(r"dings|dingbat|awesome|icon|icomoon|materialsymbols", re.IGNORECASE)
_DINGBAT_FONT = re.compile(r"dings|dingbat|symbol(?!s)", re.IGNORECASE)
# Beyond this share of senseless glyphs, a font's other glyphs are only letters by chance.
_SENSELESS_SHARE = 0.2
_MOST_ICONS = 30
_WIDE_EMS = 0.9
_FIRST_SYMBOL = "\u2000"


def sort_by_sense(glyphs: Sequence[Glyph]) -> tuple[list[Glyph], int]:
    """The glyphs that can be read, and how many others there are. Icons are in neither."""
    fonts = defaultdict(list)
    for glyph in glyphs:
        fonts[glyph.style.font].append(glyph)
    icon_fonts = set(filter(_ICON_FONT.search, fonts))
    unmapped = {name for name, own in fonts.items() if _lacks_a_map(own)}
    scrambled = {name for name, own in fonts.items() if _is_scrambled(own)} - icon_fonts
    uses = Counter((glyph.style.font, glyph.text) for glyph in glyphs)

    readable, unreadable = [], 0
    for glyph in glyphs:
        font, text = glyph.style.font, glyph.text
        if _is_private(text) or (font in icon_fonts and (text < _FIRST_SYMBOL or text.isalnum())):
            unreadable += font in scrambled
            # Word draws the bullets of a list in such a font.
            if _DINGBAT_FONT.search(font) and uses[font, text] > 1:
                readable.append(replace(glyph, text="•"))
        elif _is_senseless(glyph) or (font in unmapped and _is_letter_by_chance(glyph)):
            unreadable += 1
        elif unicodedata.category(text[0]) != "Cf":
            readable.append(glyph)
    return readable, unreadable


def _lacks_a_map(glyphs: Sequence[Glyph]) -> bool:
    return sum(map(_is_senseless, glyphs)) > _SENSELESS_SHARE * len(glyphs)


def _is_private(text: str) -> bool:
    return "\ue000" <= text <= "\uf8ff" or text >= "\U000f0000"


def _is_scrambled(glyphs: Sequence[Glyph]) -> bool:
    """Too many private code points to be icons: some sites hide their text from copying so."""
    return len({glyph.text for glyph in glyphs if _is_private(glyph.text)}) > _MOST_ICONS


def _is_senseless(glyph: Glyph) -> bool:
    text = glyph.text
    if not glyph.is_mapped:
        # With no map, PDFium gives the glyph's number, which in TeX's fonts is its ASCII code.
        return not (" " < text <= "~" and not _is_wide(glyph))
    return (
        text < " " or "\x7f" <= text <= "\x9f" or "\ud800" <= text <= "\udfff" or text == "\ufffd"
    )


def _is_wide(glyph: Glyph) -> bool:
    return glyph.right - glyph.left > _WIDE_EMS * glyph.style.width and glyph.text not in "WM%@—"


def _is_letter_by_chance(glyph: Glyph) -> bool:
    """Any number that PDFium gives for lack of a map, or a Latin letter as wide as a hanzi."""
    return not glyph.is_mapped or (_is_wide(glyph) and not "\u3000" <= glyph.text <= "\uffee")

"""Colours as 0xRRGGBB, from the three ways in which a docx writes them."""

import colorsys
import re

from resume_ner.readers.docx.markup import A, Element, attribute, local_name, number

WHITE = 0xFFFFFF
BLACK = 0x000000
# Stands for a picture, a gradient or a pattern: something on which white text can be seen.
MIXED = 0x808080
# Of 255. A colour with no channel below this cannot be told from the paper.
_PALEST_SEEN = 246
_HEX = re.compile(r"#?([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b")
_NAMES = {"white": WHITE, "window": WHITE, "black": BLACK, "windowText": BLACK}
_SCHEME_NAMES = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
_WHOLE = 100_000


def channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 255, colour & 255


def is_white(colour: int | None) -> bool:
    return colour is not None and min(channels(colour)) >= _PALEST_SEEN


def written(value: str | None) -> int | None:
    """From hexadecimal digits or a name. None is automatic."""
    if not value or value in ("auto", "none"):
        return None
    if digits := _HEX.match(value):
        return int(digits[1] if len(digits[1]) == 6 else "".join(2 * d for d in digits[1]), 16)
    return _NAMES.get(value.partition(" ")[0], MIXED)


def shading(element: Element | None) -> int | None:
    """The colour behind a run, a paragraph or a cell."""
    if attribute(element) in (None, "clear", "nil"):
        return written(attribute(element, "fill"))
    if attribute(element) == "solid":
        return written(attribute(element, "color")) or BLACK
    return MIXED


class Palette:
    """The colours of the theme, to which shapes refer."""

    def __init__(self, theme: Element | None) -> None:
        self._scheme = {"lt1": WHITE, "dk1": BLACK}
        scheme = None if theme is None else theme.find(f"{A}themeElements/{A}clrScheme")
        for entry in () if scheme is None else scheme:
            self._scheme[local_name(entry)] = self.colour_in(entry) or BLACK

    def colour_in(self, parent: Element | None) -> int | None:
        """That of a DrawingML element such as `solidFill`. None is transparent."""
        if parent is None or not len(parent):
            return None
        element = parent[0]
        value = element.get("lastClr") or _value(element)
        if local_name(element) == "schemeClr":
            colour = self._scheme.get(_SCHEME_NAMES.get(value, value), MIXED)
        else:
            colour = written(value) or BLACK
        changes = {local_name(change): _share(change) for change in element}
        if changes.get("alpha") == 0:
            return None
        scale = changes.get("lumMod", 1) * changes.get("shade", 1)
        return _lightened(colour, scale, changes.get("lumOff", 0)) if changes else colour


def _value(element: Element) -> str:
    """The fill of text has the same attributes as that of a shape, in another namespace."""
    return next((value for key, value in element.items() if key.endswith("val")), "")


def _share(change: Element) -> float:
    value = _value(change)
    return number(value[:-1]) / 100 if value.endswith("%") else number(value) / _WHOLE


def _lightened(colour: int, scale: float, offset: float) -> int:
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in channels(colour)))
    light = min(1.0, max(0.0, light * scale + offset))
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, light, saturation))
    return red << 16 | green << 8 | blue

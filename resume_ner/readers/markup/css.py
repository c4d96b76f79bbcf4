"""What an element's CSS declarations mean for a reader: how its text looks, and where it stands."""

import re
from functools import lru_cache

from tinycss2.color3 import RGBA, parse_color

from resume_ner.readers.markup.cascade import Declared
from resume_ner.readers.markup.flow import Look

_LENGTH = re.compile(r"(?<![\w.])(-?\d{0,9}\.?\d{1,20})(px|pt|r?em|%|in|cm|mm|)(?![\w.])")
_POINTS_IN = {"px": 0.75, "": 0.75, "pt": 1.0, "rem": 12.0, "in": 72.0, "cm": 28.35, "mm": 2.835}
_NAMED_POINTS = {"small": 10.0, "medium": 12.0, "large": 13.5, "x-large": 18.0, "xx-large": 24.0}
_LARGEST_POINTS = 1000.0
_OFF_PAGE_POINTS = -700.0
# A margin of this width parts two fields, where a narrower one only pads a word.
_FIELD_GAP_POINTS = 3.5
_FAINTEST_OPACITY = 0.05
_SHRUNK = re.compile(r"scale[xy]?\(\s*(?:0|0?\.0\d*)\s*[,)]")
_CLIPPED_AWAY = re.compile(r"rect\((?:[01](?:px)?[\s,]*){4}\)")
_NO_COLOUR = ("", "none", "transparent", "inherit", "initial", "unset", "0 0")
_SIDES = ("left", "right")
_BOLD = re.compile(r"bold|\b[6-9]00\b")


def look_of(declared: Declared, parent: Look) -> Look:
    size = _font_size(declared, parent.size)
    weight = declared.get("font-weight") or declared.get("font", "inherit")
    ink = declared.get("color", "inherit")
    return Look(
        size,
        parent.bold if weight == "inherit" else bool(_BOLD.search(weight)),
        parent.colour if ink == "inherit" else _colour(ink),
        _background(declared, parent.background),
        parent.is_hidden or _is_hidden(declared, size),
    )


def stands_apart(declared: Declared, size: float) -> bool:
    """Whether an element within a line is a field of its own."""
    if declared.get("display", "").startswith("inline-") and {"width", "min-width"} & set(declared):
        return True
    sides = [declared.get(f"{box}-{side}", "") for box in ("margin", "padding") for side in _SIDES]
    for box in ("margin", "padding"):
        values = declared.get(box, "").split()
        sides += values[1::2] or values
    return any((_points(side, size) or 0) >= _FIELD_GAP_POINTS for side in sides)


def width_percent(declared: Declared) -> float:
    """0 where the width is not given as a share of the row."""
    width = _LENGTH.fullmatch(declared.get("width", ""))
    return float(width[1]) if width and width[2] == "%" else 0.0


def column_count(declared: Declared) -> int:
    """How many children of a CSS grid stand in a row."""
    tracks = declared.get("grid-template-columns", "")
    if repeated := re.match(r"repeat\(\s*(\d{1,3})", tracks):
        return max(int(repeated[1]), 1)
    return max(len(re.sub(r"\([^)]*\)", "", tracks).split()), 1)


def _points(value: str, em: float) -> float | None:
    length = _LENGTH.search(value)
    if not length:
        return None
    return float(length[1]) * {**_POINTS_IN, "em": em, "%": em / 100}[length[2]]


def _font_size(declared: Declared, inherited: float) -> float:
    value = declared.get("font-size") or re.sub(r"\b[1-9]00\s", "", declared.get("font", ""))
    size = _NAMED_POINTS.get(value) or _points(value, inherited)
    if size is None or size < 0 or "(" in value:
        return inherited
    # Pages for phones give sizes as a fraction of a root size that a script sets.
    is_scripted = "rem" in value and 0 < size < _POINTS_IN["rem"] / 2
    return _POINTS_IN["rem"] if is_scripted else min(size, _LARGEST_POINTS)


@lru_cache(maxsize=256)
def _colour(value: str) -> int | None:
    # Old pages leave out the #.
    found = parse_color(value) or parse_color(f"#{value}")
    if not isinstance(found, RGBA) or found.alpha < 1:
        return None
    return int.from_bytes(bytes(round(255 * min(max(part, 0), 1)) for part in found[:3]))


def _background(declared: Declared, inherited: int | None) -> int | None:
    if declared.get("background-image", "none") != "none":
        return None
    value = declared.get("background-color", "")
    if value not in _NO_COLOUR:
        return _colour(value)
    # What is placed by hand may lie over anything, or have anything laid under it.
    return None if declared.get("position") in ("absolute", "fixed", "relative") else inherited


def _is_faint(declared: Declared) -> bool:
    """Clear letters may still show a background that is cut to their shape."""
    ink = parse_color(declared["color"]) if "color" in declared else None
    has_backdrop = "background-color" in declared or "background-image" in declared
    if isinstance(ink, RGBA) and ink.alpha < _FAINTEST_OPACITY and not has_backdrop:
        return True
    opacity = _LENGTH.fullmatch(declared.get("opacity", ""))
    return opacity is not None and float(opacity[1]) < _FAINTEST_OPACITY


def _is_hidden(declared: Declared, size: float) -> bool:
    def points(name: str) -> float | None:
        return _points(declared[name], size) if name in declared else None

    is_clipped = declared.get("overflow") == "hidden" and 0 in map(
        points, ("height", "max-height", "width")
    )
    offsets = map(points, ("left", "top", "text-indent", "margin-left"))
    return (
        declared.get("display") == "none"
        or declared.get("visibility") in ("hidden", "collapse")
        or declared.get("mso-hide") == "all"
        or _is_faint(declared)
        or is_clipped
        or bool(_CLIPPED_AWAY.match(declared.get("clip", "")))
        or bool(_SHRUNK.search(declared.get("transform", "")))
        or any(offset is not None and offset < _OFF_PAGE_POINTS for offset in offsets)
    )

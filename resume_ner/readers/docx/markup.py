"""The namespaces of a docx, and the values of its attributes."""

import re
from functools import lru_cache
from typing import Any, TypeAlias

Element: TypeAlias = Any

_SCHEMAS = "{http://schemas.openxmlformats.org/"
W = _SCHEMAS + "wordprocessingml/2006/main}"
A = _SCHEMAS + "drawingml/2006/main}"
WP = _SCHEMAS + "drawingml/2006/wordprocessingDrawing}"
MC = _SCHEMAS + "markup-compatibility/2006}"
R = _SCHEMAS + "officeDocument/2006/relationships}"
V = "{urn:schemas-microsoft-com:vml}"
VAL = W + "val"

# Units, in points.
TWIP = 1 / 20
HALF_POINT = 1 / 2
EMU = 1 / 12700
PIXEL = 3 / 4
_NAMED_UNITS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "px": PIXEL}
_MEASURE = re.compile(r"\s*(-?[\d.]+)(pt|in|cm|mm|pc|px)\s*")

_LARGEST_NUMBER = 1e12

_DELETED = (W + "del", W + "moveFrom")


@lru_cache(maxsize=4096)
def number(value: str | None, default: float = 0.0) -> float:
    try:
        found = float(value) if value else default
    except ValueError:
        return default
    return found if abs(found) < _LARGEST_NUMBER else default


@lru_cache(maxsize=4096)
def points(value: str | None, unit: float = TWIP, default: float = 0.0) -> float:
    """A length, which is a count of `unit` unless it names its own, as strict files do."""
    if not value:
        return default
    if value[-1].isalpha() and (measure := _MEASURE.fullmatch(value)):
        return number(measure[1]) * _NAMED_UNITS[measure[2]]
    return number(value, default / unit) * unit


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(VAL) not in ("0", "false", "off")


def first(parent: Element | None, tag: str) -> Element | None:
    """Several times faster than `find`, which goes through a path."""
    for child in () if parent is None else parent:
        if child.tag == tag:
            return child
    return None


def local_name(element: Element) -> str:
    return _local(element.tag)


@lru_cache(maxsize=1024)
def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


def parts_of(element: Element | None) -> dict[str, Element]:
    """The children of an element of properties, by their local names."""
    return {} if element is None else {_local(child.tag): child for child in element}


def attribute(element: Element | None, name: str = "val") -> str | None:
    return None if element is None else element.get(W + name)


def nearest(parent: Element, tags: tuple[str, ...]) -> list[Element]:
    """The nearest descendants with one of the tags, through wrappers such as form fields."""
    found = []
    for child in parent:
        tag = child.tag
        if tag in tags:
            found.append(child)
        elif tag == MC + "AlternateContent":
            found += nearest(chosen(child), tags)
        elif tag not in _DELETED and len(child) and not tag.endswith("Pr"):
            found += nearest(child, tags)
    return found


def chosen(alternatives: Element) -> Element:
    """Word saves each shape twice, the second time for older readers."""
    return next((choice for choice in alternatives if len(choice)), ())

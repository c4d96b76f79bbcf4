"""Shapes, groups and pictures as Word wrote them before 2010, and WPS often still does."""

import math

from resume_ner.readers.docx import colours
from resume_ner.readers.docx.markup import (
    EMU,
    PIXEL,
    Element,
    V,
    W,
    local_name,
    number,
    parts_of,
    points,
)
from resume_ner.readers.docx.model import Drawing, Position, Setting
from resume_ner.readers.docx.shapes import USUAL_INSETS, Shape, drawn, mapped, true_height, turned
from resume_ner.records import Box

SHAPE_TAGS = tuple(
    V + name
    for name in ("group", "shape", "rect", "roundrect", "oval", "image", "polyline", "arc", "line")
)
_BASES = {
    "left-margin-area": "leftMargin",
    "right-margin-area": "rightMargin",
    "top-margin-area": "topMargin",
    "bottom-margin-area": "bottomMargin",
    "page": "page",
    "margin": "margin",
}
_WRAPS = {"square": "around", "tight": "around", "through": "around", "topAndBottom": "below"}
_OFFICE = "{urn:schemas-microsoft-com:office:office}"
_OFF = ("f", "false")
_USUAL_COORDINATES = 1000.0
# An angle that ends in "fd" counts this many to a degree.
_FRACTIONAL_DEGREE = 65536


def read_vml(element: Element, setting: Setting) -> Drawing:
    style = _style(element)
    box = _box(style, PIXEL)
    width, height = box.right - box.left, box.bottom - box.top
    shapes = _shapes(element, Box(0.0, 0.0, width, height))
    content = drawn(shapes, setting)
    height = true_height(shapes, height)
    if style.get("position") != "absolute":
        return Drawing(width, height, content)
    across = _position(style, "horizontal", box.left, "column")
    down = _position(style, "vertical", box.top, "paragraph")
    wrap = parts_of(element).get("wrap")
    kind = "none" if wrap is None else _WRAPS.get(wrap.get("type"), "none")
    leaves_cell = setting.is_old_layout and element.get(_OFFICE + "allowincell") in _OFF
    # Its order among DrawingML's shapes is not certain, so it is never taken to be covered.
    return Drawing(width, height, content, across, down, kind, leaves_cell, math.inf)


def _style(element: Element) -> dict[str, str]:
    rules = (rule.partition(":") for rule in element.get("style", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in rules}


def _box(style: dict[str, str], unit: float) -> Box:
    left, top = (
        points(style.get(side), unit) + points(style.get("margin-" + side), unit)
        for side in ("left", "top")
    )
    width, height = points(style.get("width"), unit), points(style.get("height"), unit)
    return Box(left, top, left + width, top + height)


def _position(style: dict[str, str], axis: str, offset: float, usual: str) -> Position:
    base = _BASES.get(style.get(f"mso-position-{axis}-relative", ""), usual)
    align = style.get(f"mso-position-{axis}", "absolute")
    return Position(base, offset) if align == "absolute" else Position(base, align=align)


def _pair(value: str, default: float) -> tuple[float, float]:
    first, _, second = value.partition(",")
    return number(first, default), number(second, default)


def _shapes(element: Element, box: Box) -> list[Shape]:
    style = _style(element)
    if local_name(element) == "group":
        left, top = _pair(element.get("coordorigin", ""), 0.0)
        width, height = _pair(element.get("coordsize", ""), _USUAL_COORDINATES)
        members = element.iterchildren(*SHAPE_TAGS)
        shapes = [shape for child in members for shape in _shapes(child, _box(_style(child), 1))]
        for shape in shapes:
            shape.box = mapped(shape.box, Box(left, top, left + width, top + height), box)
    else:
        shapes = [_shape(element, style, box)]
    rotation = style.get("rotation", "")
    degrees = number(rotation.removesuffix("fd"))
    degrees /= _FRACTIONAL_DEGREE if rotation.endswith("fd") else 1
    for shape in shapes:
        shape.box = turned(shape.box, degrees, box)
        shape.degrees += degrees
        shape.is_hidden |= style.get("visibility") == "hidden"
    return shapes


def _shape(element: Element, style: dict[str, str], box: Box) -> Shape:
    parts = parts_of(element)
    shape = Shape(box, _fill(element, parts.get("fill")))
    if local_name(element) == "image" or ("imagedata" in parts and _has_link(parts["imagedata"])):
        shape.fill, shape.is_picture = colours.MIXED, True
    if "textpath" in parts and parts["textpath"].get("string"):
        shape.words, shape.fill = parts["textpath"].get("string", "").splitlines(), None
    if (holder := parts.get("textbox")) is not None:
        shape.story = holder.find(W + "txbxContent")
        given = [*holder.get("inset", "").split(","), "", "", ""]
        sides = zip(given, USUAL_INSETS, strict=False)
        shape.insets = Box(*(points(side, EMU, usual) for side, usual in sides))
        align = style.get("v-text-anchor", "").partition("-")[0]
        shape.align = align if align in ("middle", "bottom") else "top"
        shape.wraps = style.get("mso-wrap-style") != "none"
        shape.grows = _style(holder).get("mso-fit-shape-to-text") == "t"
        shape.goes_on = "mso-next-textbox" in _style(holder)
        shape.is_vertical = _style(holder).get("layout-flow", "").startswith("vertical")
    return shape


def _has_link(picture: Element) -> bool:
    """WPS gives every shape an `imagedata`, most of them empty."""
    return any(name.endswith(("}id", "src", "href")) for name in picture.attrib)


def _fill(element: Element, fill: Element | None) -> int | None:
    details = {} if fill is None else fill.attrib
    if element.get("filled") in _OFF or details.get("on") in _OFF or details.get("opacity") == "0":
        return None
    if details.get("type", "solid") != "solid":
        return colours.MIXED
    return colours.written(element.get("fillcolor") or details.get("color") or "white")

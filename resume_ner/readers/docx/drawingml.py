"""Shapes, groups and pictures as Word has written them since 2010."""

from collections.abc import Iterator

from resume_ner.readers.docx import colours
from resume_ner.readers.docx.markup import (
    EMU,
    A,
    Element,
    R,
    first,
    local_name,
    number,
    parts_of,
    points,
)
from resume_ner.readers.docx.model import Drawing, Position, Setting
from resume_ner.readers.docx.shapes import USUAL_INSETS, Shape, drawn, mapped, true_height, turned
from resume_ner.records import Box

_GROUPS = ("wgp", "grpSp", "wpc", "lockedCanvas")
_MEMBERS = {*_GROUPS, "wsp", "pic", "sp"}
_WRAPS = {
    "wrapSquare": "around",
    "wrapTight": "around",
    "wrapThrough": "around",
    "wrapTopAndBottom": "below",
}
_ALIGNMENTS = {"ctr": "middle", "b": "bottom"}
_ON = ("1", "true")
# The many parts of a smaller drawing with no text are not worth reading.
_ICON_POINTS = 45.0
_BAND_POINTS = 8.0
# The slope of a line that was meant to be level.
_LEVEL = 0.005
_LAYERS = 2**33
_DEGREE = 60_000


def read_drawing(holder: Element, setting: Setting) -> Drawing:
    """`holder` is an `anchor` or an `inline`."""
    parts = parts_of(holder)
    width, height = _pair(parts.get("extent"), "cx", "cy")
    whole = Box(0.0, 0.0, width, height)
    data = first(parts.get("graphic"), A + "graphicData")
    if max(width, height) < _ICON_POINTS and next(holder.iter("{*}txbxContent"), None) is None:
        shapes = [Shape(whole, colours.MIXED)]
    else:
        shapes = [s for top in (() if data is None else data) for s in _top(top, whole, setting)]
    if "docPr" in parts and parts["docPr"].get("hidden") in _ON:
        for shape in shapes:
            shape.is_hidden = True
    content = drawn(shapes, setting)
    height = true_height(shapes, height)
    if local_name(holder) == "inline":
        return Drawing(width, height, content)
    across = _position(parts.get("positionH"), "column")
    down = _position(parts.get("positionV"), "paragraph")
    wrap = next((_WRAPS[name] for name in parts if name in _WRAPS), "none")
    leaves_cell = setting.is_old_layout and holder.get("layoutInCell") in ("0", "false")
    layer = 1 + number(holder.get("relativeHeight")) - _LAYERS * (holder.get("behindDoc") in _ON)
    return Drawing(width, height, content, across, down, wrap, leaves_cell, layer)


def _position(element: Element | None, usual: str) -> Position:
    if element is None:
        return Position(usual)
    base = element.get("relativeFrom", usual)
    for child in element.iter("{*}posOffset", "{*}align"):
        if local_name(child) == "align":
            return Position(base, align=child.text)
        return Position(base, points(child.text, EMU))
    return Position(base)


def _pair(element: Element | None, across: str, down: str) -> tuple[float, float]:
    if element is None:
        return 0.0, 0.0
    return points(element.get(across), EMU), points(element.get(down), EMU)


def _box(offset: Element | None, extent: Element | None) -> Box:
    (left, top), (width, height) = _pair(offset, "x", "y"), _pair(extent, "cx", "cy")
    return Box(left, top, left + width, top + height)


def _top(element: Element, whole: Box, setting: Setting) -> Iterator[Shape]:
    """The outermost shape fills the drawing, whatever its own transform says."""
    if local_name(element) in _MEMBERS:
        yield from _shapes(element, setting.styles.palette, None, whole)
    else:
        diagram = setting.linked(element.get(R + "dm", ""))
        yield Shape(whole, colours.MIXED, is_picture=True, words=_words(diagram))


def _words(parent: Element | None) -> list[str]:
    """DrawingML's own paragraphs, as SmartArt has."""
    paragraphs = () if parent is None else parent.iter(A + "p")
    return list(filter(None, ("".join(p.itertext(A + "t", with_tail=False)) for p in paragraphs)))


def _shapes(
    element: Element, palette: colours.Palette, group_fill: int | None, box: Box | None = None
) -> list[Shape]:
    """In the coordinates of the element's parent."""
    kind, parts = local_name(element), parts_of(element)
    properties = parts_of(parts.get("spPr", parts.get("grpSpPr", parts.get("bg"))))
    transform = properties.get("xfrm")
    frame = parts_of(transform)
    box = box or _box(frame.get("off"), frame.get("ext"))
    degrees = 0.0 if transform is None else number(transform.get("rot")) / _DEGREE
    fill = _fill(properties, parts.get("style"), palette, group_fill)
    if kind in _GROUPS:
        members = (child for child in element if local_name(child) in _MEMBERS)
        shapes = [shape for child in members for shape in _shapes(child, palette, fill)]
        if "chExt" in frame:
            inner, outer = _box(frame.get("chOff"), frame["chExt"]), _mirrored(box, transform)
            for shape in shapes:
                shape.box = mapped(shape.box, inner, outer)
        if kind == "wpc":
            shapes.insert(0, Shape(box, fill))
    elif kind == "pic":
        shapes = [Shape(box, colours.MIXED, is_picture=True)]
    else:
        shape = Shape(box, fill, "blipFill" in properties, _is_opaque(properties))
        shapes = [_with_text(shape, parts, palette)]
        shapes += _thick_line(box, properties.get("ln"), palette) or _rule(shape)
    for shape in shapes if degrees else ():
        shape.box = turned(shape.box, degrees, box)
        shape.degrees += degrees
    return shapes


def _is_opaque(properties: dict[str, Element]) -> bool:
    outline, fill = properties.get("prstGeom"), properties.get("solidFill")
    if outline is None or fill is None or outline.get("prst") != "rect":
        return False
    return next(fill.iter(A + "alpha"), None) is None


def _thick_line(box: Box, line: Element | None, palette: colours.Palette) -> list[Shape]:
    """Some bands are drawn as a line as thick as a heading."""
    half = 0.0 if line is None else points(line.get("w"), EMU) / 2
    if 2 * half < _BAND_POINTS:
        return []
    band = Box(box.left - half, box.top - half, box.right + half, box.bottom + half)
    return [Shape(band, palette.colour_in(parts_of(line).get("solidFill")))]


def _rule(shape: Shape) -> list[Shape]:
    """A level line has no fill, but it shows how wide a section is."""
    left, top, right, bottom = shape.box
    is_line = shape.fill is None and shape.story is None and bottom - top < _LEVEL * (right - left)
    return [Shape(shape.box, colours.MIXED)] if is_line else []


def _mirrored(box: Box, transform: Element) -> Box:
    if transform.get("flipH") in _ON:
        box = box._replace(left=box.right, right=box.left)
    if transform.get("flipV") in _ON:
        box = box._replace(top=box.bottom, bottom=box.top)
    return box


def _fill(
    properties: dict[str, Element],
    style: Element | None,
    palette: colours.Palette,
    group_fill: int | None,
) -> int | None:
    if "noFill" in properties:
        return None
    if "solidFill" in properties:
        return palette.colour_in(properties["solidFill"])
    if "grpFill" in properties:
        return group_fill
    if properties.keys() & {"gradFill", "blipFill", "pattFill"}:
        return colours.MIXED
    reference = parts_of(style).get("fillRef")
    is_filled = reference is not None and reference.get("idx") != "0"
    return palette.colour_in(reference) if is_filled else None


def _with_text(shape: Shape, parts: dict[str, Element], palette: colours.Palette) -> Shape:
    if "txbx" not in parts:
        shape.words = _words(parts.get("txSp"))
        return shape
    shape.goes_on = parts["txbx"].get("id", "0") != "0"
    shape.story = next(parts["txbx"].iter("{*}txbxContent"), None)
    shape.colour = palette.colour_in(parts_of(parts.get("style")).get("fontRef"))
    if (body := parts.get("bodyPr")) is not None:
        sides = zip(("lIns", "tIns", "rIns", "bIns"), USUAL_INSETS, strict=True)
        shape.insets = Box(*(points(body.get(side), EMU, usual) for side, usual in sides))
        shape.align = _ALIGNMENTS.get(body.get("anchor"), "top")
        shape.wraps = body.get("wrap") != "none"
        shape.grows = first(body, A + "spAutoFit") is not None
        shape.is_vertical = body.get("vert", "horz") != "horz"
    return shape

"""The sections of the body, each with its paper, margins and columns."""

from collections.abc import Iterator
from typing import NamedTuple

from resume_ner.readers.docx.markup import (
    Element,
    R,
    W,
    attribute,
    is_on,
    nearest,
    number,
    parts_of,
    points,
)
from resume_ner.readers.docx.model import Anchor, Position
from resume_ner.readers.docx.stories import BLOCK_TAGS
from resume_ner.records import Box

# A4 with Word's Chinese margins, in points.
_USUAL_PAPER = 595.3, 841.9
_USUAL_MARGINS = {"left": 90.0, "top": 72.0, "right": 90.0, "bottom": 72.0}
_USUAL_HEADER_POINTS = 42.5
_USUAL_COLUMN_GAP_POINTS = 36.0
_SMALLEST_BODY_POINTS = 36.0
_MOST_COLUMNS = 45
_SHARE_BEFORE = {"center": 0.5, "right": 1.0, "bottom": 1.0, "outside": 1.0}


class Section(NamedTuple):
    elements: list[Element]
    width: float
    height: float
    body: Box
    columns: list[tuple[float, float]]
    """The left and right of each."""
    grid: float
    is_continuous: bool
    header_top: float
    margin_links: list[tuple[str, str]]
    """Each header and footer that is shown, as which of the two it is, and its link."""


def sections_of(body: Element, has_even_headers: bool) -> Iterator[Section]:
    elements = []
    for element in nearest(body, BLOCK_TAGS):
        elements.append(element)
        if (properties := element.find(f"{W}pPr/{W}sectPr")) is not None:
            yield _section(elements, properties, has_even_headers)
            elements = []
    yield _section(elements, body.find(W + "sectPr"), has_even_headers)


def _section(
    elements: list[Element], properties: Element | None, has_even_headers: bool
) -> Section:
    parts = parts_of(properties)
    width = points(attribute(parts.get("pgSz"), "w")) or _USUAL_PAPER[0]
    height = points(attribute(parts.get("pgSz"), "h")) or _USUAL_PAPER[1]
    left, top, right, bottom = (
        abs(points(attribute(parts.get("pgMar"), side), default=usual))
        for side, usual in _USUAL_MARGINS.items()
    )
    right = max(width - right, left + _SMALLEST_BODY_POINTS)
    body = Box(left, top, right, max(height - bottom, top + _SMALLEST_BODY_POINTS))
    has_grid = attribute(parts.get("docGrid"), "type") in ("lines", "linesAndChars", "snapToChars")
    shown = ["first"] * is_on(parts.get("titlePg")) + ["default"] + ["even"] * has_even_headers
    links = [
        (side, link.get(R + "id", ""))
        for kind in shown
        for side in ("header", "footer")
        for link in (() if properties is None else properties.findall(f"{W}{side}Reference"))
        if link.get(W + "type", "default") == kind
    ]
    return Section(
        elements,
        width,
        height,
        body,
        list(_columns(parts.get("cols"), body)),
        grid=max(points(attribute(parts.get("docGrid"), "linePitch")), 0.0) if has_grid else 0.0,
        is_continuous=attribute(parts.get("type")) in ("continuous", "nextColumn"),
        header_top=points(attribute(parts.get("pgMar"), "header"), default=_USUAL_HEADER_POINTS),
        margin_links=links,
    )


def _columns(element: Element | None, body: Box) -> Iterator[tuple[float, float]]:
    count = min(max(int(number(attribute(element, "num"))), 1), _MOST_COLUMNS)
    gap = points(attribute(element, "space"), default=_USUAL_COLUMN_GAP_POINTS)
    sizes = [((body.right - body.left - gap * (count - 1)) / count, gap)] * count
    if element is not None and count > 1 and len(element) == count:
        sizes = [(points(c.get(W + "w")), points(c.get(W + "space"))) for c in element]
    left = body.left
    for width, space in sizes:
        yield left, left + width
        left += width + space


def place_of(anchor: Anchor, section: Section) -> Box:
    """Where a floating drawing lies on the page."""
    drawing, body = anchor.drawing, section.body
    column = anchor.box.left, anchor.box.right
    spans = {
        "page": (0.0, section.width),
        "margin": (body.left, body.right),
        "leftMargin": (0.0, body.left),
        "insideMargin": (0.0, body.left),
        "rightMargin": (body.right, section.width),
        "outsideMargin": (body.right, section.width),
    }
    heights = {
        "page": (0.0, section.height),
        "margin": (body.top, body.bottom),
        "topMargin": (0.0, body.top),
        "bottomMargin": (body.bottom, section.height),
    }
    across = drawing.across or Position("column")
    is_in_cell = anchor.is_in_cell and not drawing.leaves_cell
    if anchor.is_in_cell and drawing.leaves_cell:
        column = body.left, body.right
    span = column if is_in_cell else spans.get(across.base, column)
    height = anchor.box.top, anchor.box.top
    if not is_in_cell:
        height = heights.get(drawing.down.base, height)
    left, top = _along(across, span, drawing.width), _along(drawing.down, height, drawing.height)
    return Box(left, top, left + drawing.width, top + drawing.height)


def _along(position: Position, span: tuple[float, float], size: float) -> float:
    start, end = span
    if position.align is None or start == end:
        return start + position.offset
    return start + (end - start - size) * _SHARE_BEFORE.get(position.align, 0.0)

"""A shape's fill and text, whichever markup described it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from resume_ner.readers.docx.markup import Element
from resume_ner.readers.docx.model import MARKED_HIDDEN, Block, Fill, Run, Setting, Text
from resume_ner.readers.docx.styles import Look
from resume_ner.records import Box

# Word's own margins inside a text box, in points.
USUAL_INSETS = Box(7.2, 3.6, 7.2, 3.6)
_UNWRAPPED_POINTS = 2000.0
_SHARE_ABOVE = {"top": 0.0, "middle": 0.5, "bottom": 1.0}
# Another font can make text a third shorter than its estimate, so a cut is sure only beyond that.
_SURELY_CUT_SHARE = 1.35
_SURELY_CUT_POINTS = 10.0
# Degrees from the level beyond which text in a header is a watermark.
_WATERMARK_DEGREES = 10


@dataclass(slots=True)
class Shape:
    box: Box
    fill: int | None = None
    is_picture: bool = False
    is_opaque: bool = False
    story: Element | None = None
    words: Sequence[str] = ()
    """The lines of WordArt or of a diagram, which have no format here."""
    insets: Box = USUAL_INSETS
    align: str = "top"
    wraps: bool = True
    grows: bool = False
    goes_on: bool = False
    """What overflows it is shown in another box."""
    is_vertical: bool = False
    degrees: float = 0.0
    colour: int | None = None
    is_hidden: bool = False


def mapped(box: Box, inner: Box, outer: Box) -> Box:
    """From the coordinates of a group's children to the group's own. `outer` may be mirrored."""
    across = (outer.right - outer.left) / ((inner.right - inner.left) or 1)
    down = (outer.bottom - outer.top) / ((inner.bottom - inner.top) or 1)
    left, right = sorted(outer.left + (x - inner.left) * across for x in (box.left, box.right))
    top, bottom = sorted(outer.top + (y - inner.top) * down for y in (box.top, box.bottom))
    return Box(left, top, right, bottom)


def turned(box: Box, degrees: float, about: Box) -> Box:
    """Clockwise about the middle of `about`, to the nearest quarter turn."""
    x, y = (about.left + about.right) / 2, (about.top + about.bottom) / 2
    for _ in range(round(degrees / 90) % 4):
        box = Box(x + y - box.bottom, y - x + box.left, x + y - box.top, y - x + box.right)
    return box


def drawn(shapes: Iterable[Shape], setting: Setting) -> Block:
    block = Block()
    for shape in shapes:
        if setting.is_margin and _is_watermark(shape):
            continue
        content = _words(shape, setting) if shape.story is None else _inside(shape, setting)
        if shape.fill is not None and not shape.is_hidden:
            is_opaque = shape.is_opaque and shape.degrees % 90 == 0
            block.marks.append(Fill(shape.box, shape.fill, shape.is_picture, is_opaque))
        block.add(content)
    return block


def true_height(shapes: Sequence[Shape], stated: float) -> float:
    """A box that grows with its text often states a height that it no longer has."""
    return shapes[0].box.bottom if len(shapes) == 1 and shapes[0].grows else stated


def _words(shape: Shape, setting: Setting) -> Block:
    block = Block()
    if shape.words:
        left, top, right, bottom = shape.box
        size = bottom - top if len(shape.words) == 1 and shape.fill is None else Look().size
        look, frame = Look(size, vanished=shape.is_hidden), next(setting.frames)
        texts = [Text(shape.box, [Run(line, look)], frame) for line in shape.words]
        stand_upright(texts, right - left, bottom - top)
        block.add(Block(marks=[*texts], items=[*texts]), left, top)
    return block


def _is_watermark(shape: Shape) -> bool:
    is_slanted = _WATERMARK_DEGREES < shape.degrees % 90 < 90 - _WATERMARK_DEGREES
    return bool(shape.words) or (is_slanted and shape.story is not None)


def _inside(shape: Shape, setting: Setting) -> Block:
    """The text of a box, at its place in the drawing."""
    left, top = shape.box.left + shape.insets.left, shape.box.top + shape.insets.top
    width = max(shape.box.right - shape.insets.right - left, 1.0)
    height = max(shape.box.bottom - shape.insets.bottom - top, 1.0)
    is_vertical = shape.is_vertical or round(shape.degrees / 90) % 2 == 1
    setting = setting._replace(colour=shape.colour, table_style=None, is_in_box=True)
    story = setting.story(shape.story, _UNWRAPPED_POINTS if not shape.wraps else width, setting)
    texts = [mark for mark in story.marks if isinstance(mark, Text)]
    frame = next(setting.frames)
    for text in texts:
        text.frame = frame if text.frame is None else text.frame
        text.why_hidden = MARKED_HIDDEN if shape.is_hidden else text.why_hidden
    if texts and not shape.wraps:
        _narrow(texts, width)
    if is_vertical:
        stand_upright(texts, width, height)
    elif shape.grows:
        shape.box = shape.box._replace(bottom=top + story.height + shape.insets.bottom)
    elif story.height > height:
        if not shape.goes_on:
            _cut(texts, height)
        _squeeze(story, texts, height + shape.insets.bottom)
    else:
        top += (height - story.height) * _SHARE_ABOVE[shape.align]
    placed = Block()
    placed.add(story, left, top)
    return placed


def _narrow(texts: list[Text], width: float) -> None:
    """Text that does not wrap was aligned in a very wide column, and the box is its true one."""
    for text in texts:
        left, top, right, bottom = text.box
        share = round((left + right) / _UNWRAPPED_POINTS) / 2
        left -= share * (_UNWRAPPED_POINTS - width)
        text.box = Box(left, top, left + right - text.box.left, bottom)


def stand_upright(texts: list[Text], width: float, height: float) -> None:
    """Vertical paragraphs share the box from the top down, which keeps their order."""
    for index, text in enumerate(texts):
        step = height / len(texts)
        text.box = Box(0.0, index * step, width, (index + 1) * step)


def _cut(texts: list[Text], height: float) -> None:
    """Word does not show what overflows a box."""
    for text in texts[1:]:
        if text.box.top > height * _SURELY_CUT_SHARE + _SURELY_CUT_POINTS:
            text.why_hidden = "cut off by their box"


def _squeeze(story: Block, texts: list[Text], height: float) -> None:
    """Text that only may overflow is kept, and must not run into whatever stands below."""
    bottom = max((text.box.bottom for text in texts if not text.why_hidden), default=0.0)
    if bottom > height > 0:
        for mark in story.marks:
            mark.box = mapped(mark.box, Box(0, 0, 1, bottom), Box(0, 0, 1, height))

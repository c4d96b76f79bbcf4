"""A run of paragraphs and tables, as in the body, a cell or a text box."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from resume_ner.readers.docx.markup import Element, R, W, nearest, points
from resume_ner.readers.docx.model import (
    Anchor,
    Block,
    Chunk,
    Drawing,
    Position,
    Setting,
    Text,
)
from resume_ner.readers.docx.paragraphs import Paragraph, lay_out, read_paragraph
from resume_ner.readers.docx.tables import lay_out_table
from resume_ner.records import Box

BLOCK_TAGS = (W + "p", W + "tbl", W + "altChunk")
# An embedded document has no layout of its own here, and takes the room of one row.
_CHUNK_POINTS = 15.0


def lay_out_story(parent: Element, width: float, setting: Setting) -> Block:
    parts = parts_in(nearest(parent, BLOCK_TAGS), width, setting)
    return _stacked(block_of(part, width, setting) for part in parts)


def block_of(part: Paragraph | Block, width: float, setting: Setting) -> Block:
    return part if isinstance(part, Block) else lay_out(part, width, setting)


def parts_in(
    elements: Iterable[Element], width: float, setting: Setting
) -> Iterator[Paragraph | Block]:
    """Paragraphs are not laid out yet, as a picture beside one may narrow it."""
    parts = (part for element in elements for part in _parts(element, width, setting))
    for frame, group in groupby(parts, _frame_of):
        if frame:
            yield _framed(list(group), dict(frame), width, setting)
        else:
            yield from group


def mark_gap(block: Block, previous: Block | None) -> None:
    """An empty paragraph parts the text above it from the text below."""
    is_after_blank = previous is not None and previous.height > 0 and not previous.items
    if is_after_blank and block.items and isinstance(block.items[0], Text):
        block.items[0].after_gap = True


def _frame_of(part: Paragraph | Block) -> tuple[tuple[str, str], ...]:
    return () if isinstance(part, Block) else part.form.frame


def _parts(element: Element, width: float, setting: Setting) -> Iterable[Paragraph | Block]:
    if element.tag == W + "p":
        return read_paragraph(element, setting)
    if element.tag == W + "altChunk":
        chunk = Chunk(Box(0.0, 0.0, width, _CHUNK_POINTS), element.get(R + "id", ""))
        return [Block(_CHUNK_POINTS, [chunk], [chunk])]
    rows, table_width = lay_out_table(element, width, setting)
    place = element.find(f"{W}tblPr/{W}tblpPr")
    if place is None or setting.is_in_box:
        return rows
    given = {name.removeprefix(W): value for name, value in place.items()}
    across = _position(given, "horzAnchor", "tblpX", "tblpXSpec", "column")
    down = _position(given, "vertAnchor", "tblpY", "tblpYSpec", "margin")
    return [_floating(_stacked(rows), table_width, width, across, down)]


def _stacked(blocks: Iterable[Block]) -> Block:
    story, previous = Block(), None
    for block in blocks:
        if previous is None:
            story.first_row, story.starts = block.first_row, block.starts
        mark_gap(block, previous)
        story.height += max(block.before, previous.after if previous else 0.0)
        story.add(block, 0.0, story.height)
        story.height += block.height
        previous = block
    story.height += previous.after if previous else 0.0
    return story


def _position(given: Mapping[str, str], base: str, offset: str, align: str, usual: str) -> Position:
    return Position(given.get(base, usual), points(given.get(offset)), given.get(align))


def _framed(
    parts: list[Paragraph | Block], frame: Mapping[str, str], column: float, setting: Setting
) -> Block:
    """Neighbouring paragraphs with the same frame share one floating box."""
    width = points(frame.get("w")) or column
    content = _stacked(block_of(part, width, setting) for part in parts)
    number = next(setting.frames)
    texts = [mark for mark in content.marks if isinstance(mark, Text)]
    for text in texts:
        text.frame = number
    if not points(frame.get("w")):
        width = max((text.box.right for text in texts), default=0.0)
    across = _position(frame, "hAnchor", "x", "xAlign", "column")
    down = _position(frame, "vAnchor", "y", "yAlign", "paragraph")
    return _floating(content, width, column, across, down)


def _floating(
    content: Block, width: float, column: float, across: Position, down: Position
) -> Block:
    drawing = Drawing(width, content.height, content, across, down, "around")
    return Block(marks=[Anchor(Box(0.0, 0.0, column, 0.0), drawing)])

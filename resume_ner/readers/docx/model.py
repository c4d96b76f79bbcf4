"""What the layout of a docx yields. Things are laid out from (0, 0), and then moved into place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from resume_ner.readers.docx.markup import Element
from resume_ner.readers.docx.styles import Look, Styles
from resume_ner.records import Box

MARKED_HIDDEN = "marked as hidden"


class Run(NamedTuple):
    text: str
    look: Look


@dataclass(slots=True, eq=False)
class Mark:
    """Anything that has a place."""

    box: Box
    page: int = field(default=1, kw_only=True)
    layer: float = field(default=0.0, kw_only=True)
    """Higher is nearer the eye, and the flow is at 0. In one layer, a later mark is nearer."""

    def move(self, right: float, down: float) -> None:
        left, top, far, bottom = self.box
        self.box = Box(left + right, top + down, far + right, bottom + down)


@dataclass(slots=True, eq=False)
class Text(Mark):
    """A paragraph, or the part of one between two line breaks."""

    runs: list[Run]
    frame: int | None = None
    after_gap: bool = False
    why_hidden: str | None = None


@dataclass(slots=True, eq=False)
class Fill(Mark):
    colour: int
    is_picture: bool = False
    is_opaque: bool = False
    """Nothing under its box shows through."""


@dataclass(slots=True, eq=False)
class Chunk(Mark):
    """Another document, kept whole in a part of this one."""

    link: str


class Position(NamedTuple):
    """Along one axis: an offset from, or an alignment in, the page, the margins or the text."""

    base: str
    offset: float = 0.0
    align: str | None = None


class Drawing(NamedTuple):
    width: float
    height: float
    content: "Block"
    across: Position | None = None
    """None for a drawing that stands in a line of text."""
    down: Position = Position("paragraph")
    wrap: str = "none"
    """Where the text goes: none (through it), around or below."""
    leaves_cell: bool = False
    """It is placed on the page even if its paragraph is in a cell."""
    layer: float = 0.0


@dataclass(slots=True, eq=False)
class Anchor(Mark):
    """Its box is the paragraph's column, from the top of the paragraph."""

    drawing: Drawing
    is_in_cell: bool = False


class TableCell(NamedTuple):
    items: "list[Item]"
    column: int
    row_span: int
    column_span: int


class Table(NamedTuple):
    rows: list[list[TableCell]]
    is_ruled: bool


Item: TypeAlias = Text | Chunk | Table


@dataclass(slots=True)
class Block:
    height: float = 0.0
    marks: list[Mark] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    """Its text, in the order of the file. The same objects are among the marks."""
    first_row: float = 0.0
    """The height that must fit on a page for the block to start there."""
    before: float = 0.0
    after: float = 0.0
    starts: str | None = None
    """A break before it: page, column, or seen where Word last turned the page."""

    def add(self, other: "Block", right: float = 0.0, down: float = 0.0) -> None:
        for mark in other.marks:
            mark.move(right, down)
        self.marks += other.marks
        self.items += other.items


class Setting(NamedTuple):
    """What the layout of a paragraph depends on, besides the paragraph."""

    styles: Styles
    story: "Callable[[Element, float, Setting], Block]"
    """Lays out the paragraphs and tables of a cell or a text box, in a width."""
    frames: Iterator[int]
    linked: Callable[[str], Element | None]
    """The part that a link of the body leads to."""
    grid: float = 0.0
    """The pitch of the lines of the document grid, or 0."""
    tab: float = 36.0
    has_wide_spaces: bool = False
    has_grid_in_tables: bool = False
    is_old_layout: bool = False
    """Word lays it out as versions before 2013 did."""
    is_in_box: bool = False
    table_style: str | None = None
    colour: int | None = None
    """Of text that names none."""
    is_margin: bool = False
    """In a header or a footer."""

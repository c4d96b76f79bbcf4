"""The unit that is put in order: a piece of text, or several that have been joined."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from resume_ner.readers.layout import cues
from resume_ner.readers.page import Piece
from resume_ner.records import Box

# How far apart the middles of two pieces in one row may be.
LEVEL_EMS = 0.55
# A box that is taller than this holds more than one row.
_ONE_ROW_EMS = 1.9
_FIRST_MIDDLE_EMS = 0.7
# A section's heading is this much larger than the text, and an employer's name is not.
HEADING_TIMES = 1.22
_SAME_SIZE_SHARE = 1 / 7
_SAME_SIZE_POINTS = 0.6
_OVERLAP_EMS = 2.0
_ROW_REACH = 20
_LABEL_SHARE = 0.75
_LIST_PITCH_EMS = 2.6
_MOST_LABELS = 300
_OPENING_CHARACTERS = 120

Look = tuple[float, bool, int | None]


@dataclass(slots=True, eq=False)
class Block:
    text: str
    piece: Piece
    """The first of its pieces, which gives its style and its cell."""
    left: float
    top: float
    right: float
    bottom: float
    size: float
    middle: float
    """Of the row that it is read in: its first, unless it has been moved up to another."""
    indent: float
    """Where its words begin, after any bullet."""
    last: Piece
    is_heading: bool = False
    stands_alone: bool = False
    """It is a line of its own, before whatever is level with it."""
    is_full: bool = False
    """Its last row reaches the edge of its column."""
    reach: float = 0.0
    """Where its rule or band ends on the right, if it heads a section."""
    is_prose: bool = field(init=False)
    has_date: bool = field(init=False)
    is_date: bool = field(init=False)

    def __post_init__(self) -> None:
        self.set_text(self.text)

    def set_text(self, text: str) -> None:
        self.text = text
        opening = text[:_OPENING_CHARACTERS]
        self.is_prose = cues.is_prose(opening)
        self.has_date = not self.is_prose and bool(cues.DATE.search(opening))
        self.is_date = self.has_date and bool(cues.ONLY_DATES.fullmatch(opening))

    def take(self, other: "Block", joint: str = "") -> None:
        self.set_text(self.text + joint + other.text)
        self.left, self.top = min(self.left, other.left), min(self.top, other.top)
        self.right, self.bottom = max(self.right, other.right), max(self.bottom, other.bottom)
        self.last = other.last

    @property
    def look(self) -> Look:
        return round(self.size * 2) / 2, self.piece.bold, self.piece.colour

    @property
    def centre(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def is_tall(self) -> bool:
        return self.bottom - self.top > _ONE_ROW_EMS * self.size


def block_of(piece: Piece) -> Block:
    left, top, right, bottom = piece.box
    size = max(piece.size, 1.0)
    is_tall = bottom - top > _ONE_ROW_EMS * size
    middle = top + _FIRST_MIDDLE_EMS * size if is_tall else (top + bottom) / 2
    return Block(piece.text.strip(), piece, left, top, right, bottom, size, middle, left, piece)


def box_of(blocks: Sequence[Block]) -> Box:
    return Box(
        min(block.left for block in blocks),
        min(block.top for block in blocks),
        max(block.right for block in blocks),
        max(block.bottom for block in blocks),
    )


def is_level(one: Block, other: Block) -> bool:
    size = min(one.size, other.size)
    if abs(one.middle - other.middle) < LEVEL_EMS * size:
        return True
    # Large and small type on one baseline.
    is_one_row = not (one.is_tall or other.is_tall)
    return is_one_row and abs(one.bottom - other.bottom) < LEVEL_EMS * size


def is_same_size(one: Block, other: Block) -> bool:
    return abs(one.size - other.size) < _SAME_SIZE_SHARE * one.size


def shared_width(one: Block, other: Block) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def rows_of(blocks: Iterable[Block]) -> list[list[Block]]:
    """From the top, each from the left."""
    rows: list[list[Block]] = []
    for block in sorted(blocks, key=lambda block: (block.middle, block.left)):
        row = rows[-1] if rows else []
        if (
            row
            and (is_level(row[0], block) or is_level(row[len(row) // 2], block))
            and all(not _is_over(block, other) for other in row[-_ROW_REACH:])
        ):
            row.append(block)
        else:
            rows.append([block])
    return [sorted(row, key=lambda block: block.piece.box.left) for row in rows]


def _is_over(one: Block, other: Block) -> bool:
    """By their first rows, since a wrapped line may run on under the field before it."""
    a, b = one.piece.box, other.piece.box
    return min(a.right, b.right) - max(a.left, b.left) > _OVERLAP_EMS * one.size


def body_size(blocks: Iterable[Block]) -> float:
    """That of the median character."""
    sizes: Counter[float] = Counter()
    for block in blocks:
        sizes[block.size] += len(block.text)
    rest = sizes.total() / 2
    for size in sorted(sizes):
        rest -= sizes[size]
        if rest <= 0:
            return size
    return 1.0


def mark_headings(blocks: Sequence[Block]) -> None:
    """A heading is a label in large type, or in a style that the page keeps for labels."""
    body = body_size(blocks)
    looks = defaultdict(list)
    for block in blocks:
        looks[block.look].append(block)
    for (size, bold, _), own in looks.items():
        labels = [block for block in own if cues.is_label(block.text)]
        is_kept = len(labels) >= max(2, _LABEL_SHARE * len(own))
        stands_out = size > body + _SAME_SIZE_POINTS or (bold and size > body - _SAME_SIZE_POINTS)
        if size >= HEADING_TIMES * body or (is_kept and stands_out):
            for block in labels:
                block.is_heading = size >= HEADING_TIMES * body or not _is_in_list(block, labels)


def _is_in_list(block: Block, labels: Sequence[Block]) -> bool:
    """Labels that stand straight under one another are the keys of a grid."""
    return any(
        other is not block
        and other.left < block.right
        and block.left < other.right
        and abs(other.middle - block.middle) < _LIST_PITCH_EMS * block.size
        for other in labels[:_MOST_LABELS]
    )

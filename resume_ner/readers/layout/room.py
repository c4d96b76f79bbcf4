"""How much room a row had left on its right."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import Block
from resume_ner.readers.layout.rules import Rules

WIDE_COLUMN_EMS = 24.0
_NEARBY_EMS = 8.0
_PADDING_EMS = 0.5
# These may hang over the margin.
_HANGING_MARKS = tuple("，。、；：")


class Strip(NamedTuple):
    """A block as it was, before any row was joined to it."""

    block: Block
    left: float
    top: float
    right: float
    bottom: float
    text: str
    is_prose: bool
    row: Sequence[Block]
    """The blocks that are level with it, and its own."""

    @property
    def ems(self) -> float:
        return (self.right - self.left) / self.block.size


class Room:
    """That of one column, whose text would end at `margin`."""

    def __init__(self, strips: Sequence[Strip], rules: Rules, margin: float) -> None:
        self.rules, self._margin = rules, margin
        self._strips = sorted(strips, key=lambda strip: strip.top)
        self._tops = [strip.top for strip in self._strips]

    def near(self, strip: Strip) -> list[Strip]:
        reach = _NEARBY_EMS * strip.block.size
        start, end = bisect(self._tops, strip.top - reach), bisect(self._tops, strip.top + reach)
        return self._strips[start:end]

    def to_wall(self, strip: Strip) -> float:
        """The ems before the margin, the next field or a border."""
        size = strip.block.size
        walls = [other.left for other in strip.row if other.left >= strip.right]
        rule = self.rules.right_of(strip.block)
        walls += [] if rule is None else [rule]
        wall = min([self._margin, *(x - _PADDING_EMS * size for x in walls)])
        return (wall - strip.right) / size

    def to_edge(self, strip: Strip) -> float:
        """The same, or less if the prose near it shows the edge of a narrower text box."""
        size, room = strip.block.size, self.to_wall(strip)
        ends = [
            (other.right - strip.right) / size - other.text.endswith(_HANGING_MARKS)
            for other in self.near(strip)
            if (other.is_prose or other is strip)
            and other.left < strip.right
            and strip.left < other.right <= strip.right + (room + 1) * size
        ]
        edge = max(ends, default=0.0)
        is_shared = sum(end > edge - 1 for end in ends) > 1
        is_wide = strip.ems + edge > WIDE_COLUMN_EMS and cues.has_clauses(strip.text)
        return edge if is_shared or is_wide else room

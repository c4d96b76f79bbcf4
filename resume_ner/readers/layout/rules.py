"""The ruled lines of a page, which are the borders of a table's cells."""

from collections.abc import Iterable

from resume_ner.readers.layout.blocks import Block
from resume_ner.records import Box

_THICKEST_POINTS = 3.5
_SHORTEST_POINTS = 8.0
_TALLEST_CELL_EMS = 8
_MOST_RULES = 1_000


class Rules:
    def __init__(self, shapes: Iterable[Box] = ()) -> None:
        self._level: list[Box] = []
        self._upright: list[Box] = []
        for box in shapes:
            width, height = box.right - box.left, box.bottom - box.top
            if min(width, height) < _THICKEST_POINTS and max(width, height) > _SHORTEST_POINTS:
                (self._level if width > height else self._upright).append(box)
        del self._level[_MOST_RULES:], self._upright[_MOST_RULES:]

    def part_across(self, left: Block, right: Block) -> bool:
        wall = self.right_of(left)
        return wall is not None and wall < right.left

    def stand_in(self, gap: Box) -> bool:
        """Whether an upright rule runs through the gap between two texts."""
        return any(
            gap.left < rule.left < gap.right and rule.top < gap.top and gap.bottom < rule.bottom
            for rule in self._upright
        )

    def part_down(self, upper: Block, lower: Block) -> bool:
        """An underline does not part them: a border is longer than the text."""
        return any(
            upper.bottom - upper.size / 4 < rule.top < lower.middle
            and rule.left < upper.left - 1
            and rule.right > upper.right + 1
            for rule in self._level
        )

    def left_of(self, block: Block) -> float | None:
        return max((x for x in self._beside(block) if x < block.left + 1), default=None)

    def right_of(self, block: Block) -> float | None:
        return min((x for x in self._beside(block) if x > block.right - block.size), default=None)

    def around(self, block: Block) -> tuple[float, float] | None:
        """The nearest rules above and below it."""
        x = (block.left + block.right) / 2
        heights = [rule.top for rule in self._level if rule.left < x < rule.right]
        above = [y for y in heights if y < block.top + 1]
        below = [y for y in heights if y > block.bottom - 1]
        return (max(above), min(below)) if above and below else None

    def enclose(self, block: Block) -> bool:
        """Whether it stands in a cell that is ruled on every side, and a few rows high at most."""
        band = self.around(block)
        is_low = band is not None and band[1] - band[0] < _TALLEST_CELL_EMS * block.size
        return is_low and self.left_of(block) is not None and self.right_of(block) is not None

    def _beside(self, block: Block) -> list[float]:
        return [rule.left for rule in self._upright if rule.top < block.middle < rule.bottom]

"""Upright strips of a page that no text crosses."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from resume_ner.readers.layout.blocks import Block, box_of

# A long line may stick out of its column by this much.
_OVERHANG_EMS = 1.0
_LONG_LINE_EMS = 8.0
_CENTRED_EMS = 1.5
_WIDER_EMS = 5.0
# A heading's rule that runs this far past a gutter has the text there in its section.
_REACH_EMS = 5.0
_MOST_EDGES = 60


class Gutter(NamedTuple):
    left: list[Block]
    right: list[Block]
    floor: Block | None
    """The text that crosses it at the bottom, and so ends it."""

    def above(self, y: float) -> "Gutter":
        left, right = ([b for b in side if b.middle < y] for side in (self.left, self.right))
        return Gutter(left, right, None)

    def below(self, y: float) -> "Gutter":
        left, right = ([b for b in side if b.middle >= y] for side in (self.left, self.right))
        return Gutter(left, right, self.floor)


def gutters_in(blocks: Sequence[Block], within_sections: bool = False) -> Iterator[Gutter]:
    """Each as tall as it can be, with text on both sides, from the left of the page.

    `within_sections` has a heading's rule end it too.
    """
    edges = Counter(int(block.left) for block in blocks)
    titles = _centred_headings(blocks)
    ruled = [block for block in blocks if block.reach and within_sections]
    found = set()
    for x in sorted(edge for edge, _ in edges.most_common(_MOST_EDGES))[1:]:
        across = titles.union(
            b for b in blocks if b.left < x < b.right - 1 and not _overhangs(b, x)
        )
        across.update(b for b in ruled if b.left < x < b.reach - _REACH_EMS * b.size)
        crossing = sorted(across, key=_place)
        heights = [-math.inf, *(block.middle for block in crossing), math.inf]
        gutters = [Gutter([], [], floor) for floor in [*crossing, None]]
        for block in blocks:
            if block in across:
                continue
            middle, half = block.middle, block.size / 2
            index = bisect(heights, middle) - 1
            # Text in the row of a crossing piece belongs to that row.
            if middle - heights[index] >= half and heights[index + 1] - middle >= half:
                (gutters[index].left if block.left < x else gutters[index].right).append(block)
        for gutter in gutters:
            key = tuple(gutter.left), tuple(gutter.right)
            if gutter.left and gutter.right and key not in found:
                found.add(key)
                yield gutter


def _place(block: Block) -> tuple[float, float]:
    return block.middle, block.left


def _centred_headings(blocks: Sequence[Block]) -> set[Block]:
    """Those that have a row to themselves, over the middle of wide text. They end every gutter."""
    box = box_of(blocks)
    middle = (box.left + box.right) / 2
    return {
        block
        for block in blocks
        if block.is_heading
        and abs((block.left + block.right) / 2 - middle) < _CENTRED_EMS * block.size
        and not any(
            b is not block and b.top < block.bottom and b.bottom > block.top for b in blocks
        )
        and any(b.left < block.left - _WIDER_EMS * block.size and b.right > middle for b in blocks)
    }


def _overhangs(block: Block, x: float) -> bool:
    is_long = x - block.left > _LONG_LINE_EMS * block.size
    return is_long and block.right - x <= _OVERHANG_EMS * block.size

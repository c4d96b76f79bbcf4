"""How wide a section is, by the rule or band that sets its heading off."""

from collections.abc import Sequence

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import Block
from resume_ner.records import Box

# A rule may begin this far after its heading, and a table's border is drawn a cell at a time.
_START_EMS = 2.0
_SEAM_POINTS = 1.5
_MOST_SHAPES = 1_000


def mark_reach(blocks: Sequence[Block], shapes: Sequence[Box]) -> None:
    """A rule that other text stands on as well says nothing of one heading."""
    shapes = sorted(shapes[:_MOST_SHAPES])
    for heading in filter(_may_head, blocks):
        end = _end_of_rule(heading, shapes)
        if end > heading.right and not any(
            block is not heading
            and not (block.text.isascii() and cues.is_label(block.text))
            and block.left < end
            and abs(block.centre - heading.centre) < heading.size
            and (heading.left < block.right or not heading.is_heading)
            for block in blocks
        ):
            heading.reach = end


def _may_head(block: Block) -> bool:
    return block.is_heading or (cues.is_label(block.text) and not block.text.isascii())


def _end_of_rule(heading: Block, shapes: Sequence[Box]) -> float:
    """It is behind the heading, just under it, or goes on from its end."""
    end, size = heading.right, heading.size
    for box in shapes:
        is_level = heading.top - size < box.top and heading.top < box.bottom < heading.bottom + size
        if is_level and box.left < max(heading.right + _START_EMS * size, end + _SEAM_POINTS):
            end = max(end, box.right)
    return end

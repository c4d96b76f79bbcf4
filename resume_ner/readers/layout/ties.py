"""Periods that belong to the text on the other side of a gutter."""

from collections.abc import Sequence

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import HEADING_TIMES, Block, is_level, shared_width
from resume_ner.readers.layout.gutters import Gutter

_TOUCHING_EMS = 1.5
_DESCRIPTION_EMS = 4.5
_BESIDE_EMS = 2.5
# An entry's name may stand this far above its period, and its section's heading this far.
_NAME_EMS = 2.2
_HEADING_EMS = 7.0


def periods_in(blocks: Sequence[Block]) -> list[Block]:
    return [block for block in blocks if block.has_date and cues.PERIOD.search(block.text)]


def above_ties(gutter: Gutter) -> Gutter:
    """The part of a gutter above the first period that it would take from its entry."""
    tied = _tied(gutter.left, gutter.right) + _tied(gutter.right, gutter.left)
    if not tied:
        return gutter
    first = min(tied, key=lambda block: block.top)
    headings = [
        block.top
        for block in gutter.left + gutter.right
        if block.is_heading and 0 < first.top - block.top < _HEADING_EMS * first.size
    ]
    return gutter.above(min([first.top - _NAME_EMS * first.size, *headings]))


def has_twins(gutter: Gutter) -> bool:
    """Two periods side by side are two entries side by side."""
    right = periods_in(gutter.right)
    return any(
        abs(one.middle - other.middle) < _BESIDE_EMS * one.size
        for one in periods_in(gutter.left)
        for other in right
    )


def _tied(own: Sequence[Block], across: Sequence[Block]) -> list[Block]:
    others = periods_in(across)
    bare = [
        period
        for period in periods_in(own)
        if period.is_date
        and not any(block is not period and _is_in_row(period, block) for block in own)
        and not any(_is_near(period, other, _BESIDE_EMS) for other in others)
        and any(_is_near(period, block, _TOUCHING_EMS) for block in across)
    ]
    # With a name over it but no description, it may be a school in a sidebar. Several such,
    # beside descriptions that have no dates, are a margin.
    stacks = [
        period
        for period in bare
        if not any(block.is_prose and _is_under(period, block) for block in own)
        and any(block.is_prose and _is_near(period, block, _BESIDE_EMS) for block in across)
    ]
    if len(stacks) > max(1, 2 * len(others)):
        return stacks
    return [period for period in bare if _is_alone(period, own)]


def _is_near(one: Block, other: Block, ems: float) -> bool:
    return max(one.top - other.bottom, other.top - one.bottom) < ems * one.size


def _is_in_row(period: Block, block: Block) -> bool:
    return is_level(period, block) or (_is_near(period, block, 0) and not block.is_prose)


def _is_under(period: Block, block: Block) -> bool:
    is_below = 0 < block.top - period.top < _DESCRIPTION_EMS * period.size
    return is_below and shared_width(period, block) > 0


def _is_alone(period: Block, own: Sequence[Block]) -> bool:
    """Nothing is near it on its own side but other dates and the headings of sections."""
    return all(
        block.is_date or (block.is_heading and block.size > HEADING_TIMES * period.size)
        for block in own
        if _is_near(period, block, _BESIDE_EMS)
    )

"""Headings and dates that stand beside their text, moved to the row where that text begins."""

from collections.abc import Sequence
from itertools import pairwise

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import (
    HEADING_TIMES,
    Block,
    box_of,
    is_level,
    rows_of,
    shared_width,
)
from resume_ner.readers.layout.gutters import Gutter, gutters_in
from resume_ner.readers.layout.joints import is_cut_period
from resume_ner.readers.layout.rules import Rules
from resume_ner.readers.layout.ties import periods_in

_STACK_GAP_EMS = 1.5
_STACK_ROWS = 4
_CENTRED_EMS = 0.8
# A gap between rows that is this much wider than the usual one opens an entry.
_ENTRY_GAP_EMS = 0.4
_WIDEST_MARGIN_EMS = 18
_NEAR_TOP_EMS = 1.2
_CELL_CENTRED_EMS = 0.33


def with_margins_placed(blocks: Sequence[Block], rules: Rules) -> list[Block]:
    _level_centred_cells(blocks)
    placed: set[Block] = set()
    taken: set[Block] = set()
    gutters = list(gutters_in(blocks))
    sides = [(g.left, g.right) for g in sorted(gutters, key=lambda g: -len(g.right))]
    sides += [(g.right, g.left) for g in gutters if _has_stray_period(g)]
    for margin, text in sides:
        if _is_margin(margin) and placed.isdisjoint(margin) and taken.isdisjoint(text):
            placed.update(margin)
            taken.update(_place(margin, text, rules))
    return [block for block in blocks if block not in taken]


def _place(margin: Sequence[Block], text: Sequence[Block], rules: Rules) -> list[Block]:
    """Moves each label to its row, and gives the blocks that became part of another."""
    rows, ceiling, taken = rows_of(text), float("-inf"), []
    stacks = _stacks(margin, text, rules)
    for label, *rest in stacks:
        joint = "" if _is_folded([label, *rest], text) else "\t"
        for block in rest:
            label.take(block, "" if is_cut_period(label.text, block.text) else joint)
        taken += rest
        free = [row for row in rows if row[0].middle > ceiling]
        start = _start_in_cell(label, [s[0] for s in stacks], free, rules) or _start_of_entry(
            label, free
        )
        if start:
            label.middle = start.middle
            label.stands_alone = bool(rest and joint) and start.is_prose
        ceiling = max(label.centre, label.middle + label.size / 2)
    return taken


def _has_stray_period(gutter: Gutter) -> bool:
    """A period in the right margin that is beside a description, not beside a header."""
    return any(
        not any(is_level(period, block) and not block.is_prose for block in gutter.left)
        for period in periods_in(gutter.right)
    )


def _level_centred_cells(blocks: Sequence[Block]) -> None:
    """A cell of one row, centred beside a cell that wraps, is read with that cell's first row."""
    for tall in (block for block in blocks if block.is_tall and not block.is_prose):
        for block in blocks:
            is_centred = abs(block.centre - tall.centre) < _CELL_CENTRED_EMS * block.size
            if is_centred and shared_width(block, tall) < 0 and not tall.is_heading:
                block.middle = min(block.middle, tall.middle)


def _is_margin(blocks: Sequence[Block]) -> bool:
    return not any(b.is_prose or b.right - b.left > _WIDEST_MARGIN_EMS * b.size for b in blocks)


def _stacks(margin: Sequence[Block], text: Sequence[Block], rules: Rules) -> list[list[Block]]:
    """Each label, with those under it that belong to it: a name and a title, or its English."""
    rows = rows_of(margin)
    groups: list[list[Block]] = []
    for row in rows:
        if groups and _is_stacked(groups[-1], row, text, rules):
            groups[-1] += row
        else:
            groups.append(list(row))
    stacks = []
    for group in groups:
        is_one_row = all(is_level(group[0], block) for block in group)
        is_header = any(block.is_date for block in group) or bool(periods_in(group))
        is_heading = group[0].is_heading and all(block.text.isascii() for block in group[1:])
        if len(group) == 1 or (
            not is_one_row and (is_header or is_heading or _is_folded(group, text))
        ):
            stacks.append(group)
    return stacks


def _is_folded(group: Sequence[Block], text: Sequence[Block]) -> bool:
    """A heading of four characters in two rows, not two keys that each have a value."""
    if [cues.hanzi_in(block.text) == len(block.text) == 2 for block in group] != [True, True]:
        return False
    return not all(
        any(is_level(key, b) and not b.is_prose and not b.has_date for b in text) for key in group
    )


def _is_stacked(group: list[Block], row: list[Block], text: Sequence[Block], rules: Rules) -> bool:
    first, upper, lower = group[0], group[-1], row[0]
    has_two_dates = any(block.has_date for block in group) and any(block.has_date for block in row)
    if len(group) >= _STACK_ROWS or has_two_dates or _are_parted(upper, lower, rules):
        return False
    # A stack stands beside its text. Rows with nothing beside them are read where they are.
    beside = [block for block in text if block.top < first.bottom and block.bottom > first.top]
    goes_on = any(b.top < lower.bottom + lower.size and b.bottom > lower.top for b in text)
    if not beside or not (goes_on or len(group) > 1):
        return False
    has_own_row = any(is_level(lower, block) and not block.is_prose for block in text)
    if lower.has_date and has_own_row:
        return False
    if len(group) == 1 and first.is_heading and first.size > HEADING_TIMES * lower.size:
        # A date under it opens an entry of its own, unless the description has already begun.
        return beside[0].is_prose if lower.has_date else lower.text.isascii()
    opens_section = lower.is_heading and lower.size > HEADING_TIMES * upper.size
    return first.is_date or not opens_section


def _are_parted(upper: Block, lower: Block, rules: Rules) -> bool:
    above, below = upper.piece.cell, lower.piece.cell
    return bool(
        lower.top - upper.bottom > _STACK_GAP_EMS * lower.size
        or rules.part_down(upper, lower)
        or (above and below and above.row != below.row)
        or any(cues.KEY.fullmatch(block.text) for block in (upper, lower))
    )


def _start_in_cell(
    label: Block, labels: Sequence[Block], rows: Sequence[list[Block]], rules: Rules
) -> Block | None:
    """The first text in the ruled band that the label is in the middle of."""
    band = rules.around(label)
    if band is None or abs(sum(band) / 2 - label.centre) > _CENTRED_EMS * label.size:
        return None
    if sum(band[0] < other.middle < band[1] for other in labels) > 1:
        return None
    return next((row[0] for row in rows if band[0] < row[0].middle < band[1]), None)


def _start_of_entry(label: Block, rows: Sequence[list[Block]]) -> Block | None:
    """The row level with it, unless it is in the middle of an entry that began higher up."""
    level = next((row[0] for row in rows if is_level(label, row[0])), None)
    boxes = [box_of(row) for row in rows]
    gaps = [lower.top - upper.bottom for upper, lower in pairwise(boxes)]
    wide = min(gaps, default=0) + _ENTRY_GAP_EMS * label.size
    starts = [0, *(index + 1 for index, gap in enumerate(gaps) if gap > wide), len(rows)]
    for start, end in pairwise(starts) if rows else ():
        top, bottom = boxes[start].top, boxes[end - 1].bottom
        if top - label.size < label.middle < bottom:
            is_centred = abs((top + bottom) / 2 - label.centre) < _CENTRED_EMS * label.size
            is_near_top = (
                level is None
                and abs(label.middle - rows[start][0].middle) < _NEAR_TOP_EMS * label.size
            )
            is_section = rows[start][0].size > HEADING_TIMES * label.size
            if (is_centred or is_near_top) and not (is_section and rows[start][0].is_heading):
                return rows[start][0]
    return level

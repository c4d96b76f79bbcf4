"""Rows that are one line, broken only because it had no more room, put back together."""

from collections.abc import Sequence
from itertools import pairwise

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import Block, is_same_size, rows_of, shared_width
from resume_ner.readers.layout.joints import HANZI_EMS, joint
from resume_ner.readers.layout.room import Room, Strip
from resume_ner.readers.layout.rules import Rules
from resume_ner.readers.layout.wraps import header_flows, wraps

_WIDEST_LEADING_EMS = 1.6
# The cells beside it may have rows of their own between a row and the one under it.
_ROWS_AHEAD = 4
_SPACES_EMS = 3.0


def with_wraps_joined(blocks: Sequence[Block], rules: Rules, margin: float) -> list[Block]:
    """The blocks of one column, whose text would end at `margin` on the right."""
    rows = [
        [Strip(b, b.left, b.top, b.right, b.bottom, b.text, b.is_prose, row) for b in row]
        for row in (_with_sentences_whole(row, rules) for row in rows_of(blocks))
    ]
    under = {
        strip.block: _under(strip, rows[index + 1 : index + 1 + _ROWS_AHEAD])
        for index, row in enumerate(rows)
        for strip in row
        if not strip.block.piece.is_whole
    }
    strips = [strip for row in rows for strip in row]
    room = Room(strips, rules, margin)
    taken: set[Block] = set()
    for row, below in pairwise(rows):
        last = row[-1]
        if under.get(row[0].block) is below[0] and header_flows(last, below[0], room):
            for strip in below:
                last.block.take(strip.block, "" if strip is below[0] else "\t")
                taken.add(strip.block)
            under[last.block] = None
    for first in strips:
        if first.block in taken or first.block.piece.is_whole:
            continue
        upper = first
        while (lower := under.get(upper.block)) and lower.block not in taken:
            if not wraps(first, upper, lower, room):
                break
            taken.add(lower.block)
            first.block.take(lower.block, joint(upper.text, lower.text))
            upper = lower
        first.block.is_full = upper.is_prose and room.to_edge(upper) < HANZI_EMS
    return [strip.block for strip in strips if strip.block not in taken]


def _with_sentences_whole(row: Sequence[Block], rules: Rules) -> list[Block]:
    """A few spaces inside a sentence, or after its key, do not make a new cell of the rest."""
    joined = [row[0]]
    for block in row[1:]:
        last = joined[-1]
        has_key = bool(cues.KEY.fullmatch(last.text)) and block.is_prose
        if (
            (last.is_prose or has_key)
            and block.left - last.right < _SPACES_EMS * block.size
            and is_same_size(last, block)
            and not (block.has_date or block.piece.is_whole or cues.LIST_ITEM.match(block.text))
            and not rules.part_across(last, block)
        ):
            last.indent = block.left if has_key else last.indent
            # The fields of a header that opens with a bullet stay apart.
            is_sentence = cues.has_clauses(last.text) or block.is_prose
            last.take(block, " " if is_sentence and not has_key else "\t")
        else:
            joined.append(block)
    return joined


def _under(strip: Strip, rows: Sequence[Sequence[Strip]]) -> Strip | None:
    """The first text under it, if that is close and in the same text box."""
    block = strip.block
    for row in rows:
        for lower in row:
            if shared_width(block, lower.block) > -block.size / 2:
                is_close = -0.5 < (lower.top - strip.bottom) / block.size < _WIDEST_LEADING_EMS
                return lower if is_close and lower.block.piece.frame == block.piece.frame else None
    return None

"""A page cut into the parts that are read one after another."""

from collections.abc import Sequence

from resume_ner.readers.layout.blocks import Block
from resume_ner.readers.layout.gutters import Gutter, gutters_in
from resume_ner.readers.layout.sides import Sides
from resume_ner.readers.layout.trimming import trimmed

_DEEPEST_CUT = 12


def columns_of(blocks: Sequence[Block], depth: int = 0) -> list[list[Block]]:
    if not blocks:
        return []
    best, best_score = None, 0.0
    for gutter in gutters_in(blocks, within_sections=True) if depth < _DEEPEST_CUT else ():
        if len(gutter.left) + len(gutter.right) <= best_score or _cuts_a_frame(gutter):
            continue
        sides = Sides(trimmed(gutter))
        if (shorter := sides.without_margin()) is not None:
            sides = Sides(shorter)
        if sides.are_columns() and (score := sides.score()) > best_score:
            best, best_score = sides.gutter, score
    if best is None:
        return [list(blocks)]
    inside = {*best.left, *best.right}
    start = min(block.middle for block in inside)
    above = [block for block in blocks if block not in inside and block.middle < start]
    below = [block for block in blocks if block not in inside and block.middle >= start]
    parts = above, best.left, best.right, below
    return [column for part in parts for column in columns_of(part, depth + 1)]


def _cuts_a_frame(gutter: Gutter) -> bool:
    frames = {block.piece.frame for block in gutter.left} - {None}
    return any(block.piece.frame in frames for block in gutter.right)

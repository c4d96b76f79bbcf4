"""Page numbers, running headers and running footers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import HEADING_TIMES, Block, body_size, box_of, rows_of

_NUMBER = re.compile(r"(?<![\d.])\d{1,2}(?![\d.])")
# The share of a page's height, at its top and at its bottom, where furniture stands.
_EDGE_SHARE = 0.11
_EDGE_ROWS = 2
_SAME_PLACE_POINTS = 3.0
# Furniture stands this far from the body, unless its type is smaller.
_APART_EMS = 1.0


def without_furniture(pages: Sequence[list[Block]], heights: Sequence[float]) -> list[list[Block]]:
    body = body_size(block for blocks in pages for block in blocks)
    furniture: set[Block] = set()
    apart: set[Block] = set()
    repeats: dict[str, list[tuple[int, Block]]] = defaultdict(list)
    for number, (blocks, height) in enumerate(zip(pages, heights, strict=True)):
        rows = rows_of(blocks)
        for index, row in enumerate(rows):
            from_edge = min(index, len(rows) - 1 - index)
            if from_edge >= _EDGE_ROWS:
                continue
            is_near_edge = not _EDGE_SHARE < row[0].middle / height < 1 - _EDGE_SHARE
            inwards = (
                rows[index : _EDGE_ROWS + 1]
                if index == from_edge
                else rows[-_EDGE_ROWS - 1 : index + 1]
            )
            if _has_gap(inwards, body):
                apart.update(row)
            for block in row:
                if _is_page_number(block, len(pages)) and from_edge == 0:
                    if is_near_edge or len(row) == 1:
                        furniture.add(block)
                elif is_near_edge and not any(cues.PERIOD.search(other.text) for other in row):
                    repeats[_NUMBER.sub("0", block.text)].append((number, block))

    for copies in repeats.values():
        running = [block for number, block in copies if _recurs(number, block, copies)]
        # Jobs often share a line word for word, and two such may each come first on a page.
        if not any(block in apart or block.size < body for block in running):
            continue
        # The first page of a document may have a header of its own.
        if len(running) >= max(2, len(pages) // 2):
            furniture.update(running[_is_worth_one_copy(running[0], body) :])
    return [[block for block in blocks if block not in furniture] for blocks in pages]


def _has_gap(rows: Sequence[list[Block]], body: float) -> bool:
    boxes = pairwise(map(box_of, rows))
    return any(lower.top - upper.bottom > _APART_EMS * body for upper, lower in boxes)


def _is_page_number(block: Block, pages: int) -> bool:
    if not cues.PAGE_NUMBER.fullmatch(block.text):
        return False
    # A bare number may be an age or a score.
    return not block.text.isdecimal() or int(block.text) <= pages + 1


def _recurs(number: int, block: Block, copies: Sequence[tuple[int, Block]]) -> bool:
    return any(
        page != number
        and abs(other.middle - block.middle) < _SAME_PLACE_POINTS
        and other.left < block.right
        and block.left < other.right
        for page, other in copies
    )


def _is_worth_one_copy(block: Block, body: float) -> bool:
    """A name, contacts or a heading, which may be written nowhere else."""
    text = block.text
    is_large = block.size >= HEADING_TIMES * body
    return (
        is_large
        or block.is_prose
        or bool(cues.CONTACT.search(text) or cues.PERSON.match(text) or cues.KEY.match(text))
    )

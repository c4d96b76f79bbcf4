"""The pieces of a document's pages as lines, in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from resume_ner.readers.layout.blocks import Block, box_of, mark_headings, rows_of
from resume_ner.readers.layout.columns import columns_of
from resume_ner.readers.layout.cues import SENTENCE_ENDS
from resume_ner.readers.layout.furniture import without_furniture
from resume_ner.readers.layout.joints import is_cut_period, joint, may_go_on
from resume_ner.readers.layout.margins import with_margins_placed
from resume_ner.readers.layout.merged import with_employers_repeated
from resume_ner.readers.layout.overleaf import Column, with_page
from resume_ner.readers.layout.reach import mark_reach
from resume_ner.readers.layout.rules import Rules
from resume_ner.readers.layout.spacing import blocks_of
from resume_ner.readers.layout.wrapping import with_wraps_joined
from resume_ner.readers.page import Page
from resume_ner.records import Line

Row = list[Block]

# How much more than the usual space between rows is a gap, and the most that is usual.
_GAP_EMS = 0.55
_WIDEST_USUAL_EMS = 1.2
# The right margin is taken to be as wide as the left, unless the text comes this near to it.
_MARGIN_DOUBT_EMS = 6
# A page with more is a table of data. It is read row by row, which takes far less time.
_MOST_BLOCKS = 600
_MOST_DATES = 100


def arrange(pages: Sequence[Page]) -> list[Line]:
    rules = [Rules(page.shapes) for page in pages]
    blocks = [blocks_of(page.pieces, own) for page, own in zip(pages, rules, strict=True)]
    blocks = without_furniture(blocks, [max(page.height, 1) for page in pages])
    mark_headings([block for own in blocks for block in own])

    columns: list[Column] = []
    for index, page in enumerate(pages):
        own = [Column(index + 1, rows) for rows in _columns(blocks[index], page, rules[index])]
        columns = with_page(columns, own)

    lines: list[Line] = []
    for before, column in zip([None, *columns], columns, strict=False):
        new = list(_lines(column.rows, column.page))
        if before and _runs_over(before.rows[-1][-1], column.rows[0]):
            text, rest = lines[-1].text, new.pop(0).text
            lines[-1] = replace(lines[-1], text=text + joint(text, rest) + rest)
        elif not before or (before.page < column.page and not column.rows[0][0].is_heading):
            new[0] = replace(new[0], after_gap=False)
        lines += new
    return lines


def _columns(blocks: Sequence[Block], page: Page, rules: Rules) -> Iterator[list[Row]]:
    if len(blocks) > _MOST_BLOCKS or sum(block.is_date for block in blocks) > _MOST_DATES:
        yield rows_of(blocks)
        return
    mark_reach(blocks, page.shapes)
    columns = columns_of(blocks)
    for column in columns:
        box = box_of(column)
        margin = box.right
        if (
            len(columns) == 1
            and page.width - box.left - margin > _MARGIN_DOUBT_EMS * column[0].size
        ):
            margin = page.width - box.left
        whole = with_wraps_joined(column, rules, margin)
        placed = with_margins_placed(with_employers_repeated(whole, rules), rules)
        rows = []
        for row in rows_of(placed):
            rows += [row[:1], row[1:]] if row[0].stands_alone and row[1:] else [row]
        yield rows


def _runs_over(last: Block, row: Row) -> bool:
    """Whether a column or a page ends inside the line that the next one begins with."""
    first = row[0]
    if len(row) > 1 or first.look != last.look or last.last.is_whole:
        return False
    if is_cut_period(last.text, first.text):
        return True
    is_open = last.is_full and not last.text.endswith((*SENTENCE_ENDS, "."))
    return is_open and first.is_prose and may_go_on(last.text, first.text)


def _lines(rows: Sequence[Row], page: int) -> Iterator[Line]:
    boxes = [box_of(row) for row in rows]
    gaps = [
        (lower.top - upper.bottom) / row[0].size
        for (upper, lower), row in zip(pairwise(boxes), rows[1:], strict=True)
    ]
    usual = min(max(0, sorted(gaps)[len(gaps) // 3]), _WIDEST_USUAL_EMS) if gaps else 0
    for row, box, gap in zip(rows, boxes, [float("inf"), *gaps], strict=True):
        first = row[0].piece
        yield Line(
            _text(row),
            page,
            box,
            first.size,
            first.bold,
            first.colour,
            first.cell,
            after_gap=gap > usual + _GAP_EMS,
        )


def _text(row: Row) -> str:
    text = row[0].text
    for before, block in pairwise(row):
        text += ("" if is_cut_period(before.text, block.text) else "\t") + block.text
    return text

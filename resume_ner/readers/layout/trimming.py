"""The rows at the ends of a gutter that are no part of its columns."""

import math

from resume_ner.readers.layout.blocks import box_of, is_level, rows_of
from resume_ner.readers.layout.gutters import Gutter
from resume_ner.readers.layout.ties import above_ties, has_twins, periods_in

# How near the text that ends a gutter a heading or a header is, if it belongs to that text.
_OPENING_ROWS = 3
_OPENING_GAP_EMS = 2.5
_ABREAST_EMS = 2.0
_HEADING_EMS = 8.0


def trimmed(gutter: Gutter) -> Gutter:
    gutter = above_ties(_within_section(_above_next_section(gutter)))
    return _below_title(_below_profile(_below_entry(gutter)))


def _above_next_section(gutter: Gutter) -> Gutter:
    """Without the heading and the header of the full-width section that ends it."""
    floor = gutter.floor
    if floor is None:
        return gutter
    end = max(block.bottom for block in gutter.right)
    tail = [block.top for block in gutter.left if block.is_heading and block.top > end]
    if tail:
        return gutter.above(min(tail))
    cut, below = None, floor.top
    rows = rows_of(gutter.left + gutter.right)
    for row in reversed(rows[-_OPENING_ROWS:]):
        box = box_of(row)
        if below - box.bottom > _OPENING_GAP_EMS * row[0].size or any(b.is_prose for b in row):
            break
        if any(block.has_date for block in row):
            cut = box.top
        elif any(block.is_heading for block in row):
            return gutter.above(box.top)
        below = box.top
    return gutter if cut is None else gutter.above(cut)


def _within_section(gutter: Gutter) -> Gutter:
    """Entries that stand side by side under one heading are columns only as far as the next."""
    right = periods_in(gutter.right)
    twins = [one.top for one in periods_in(gutter.left) if any(is_level(one, b) for b in right)]
    headings = [block for block in gutter.left if block.is_heading]
    above = [block.bottom for block in headings if twins and block.top < min(twins)]
    if not above:
        return gutter
    top = max(above)
    end = min((block.top for block in headings if block.top > min(twins)), default=math.inf)
    if any(b.is_heading and top - _HEADING_EMS * b.size < b.bottom < end for b in gutter.right):
        return gutter
    return gutter.above(end).below(top)


def _below_entry(gutter: Gutter) -> Gutter:
    """Without an entry whose last fields stand on the right, above the first heading there."""
    first = min((b for b in gutter.right if b.is_heading), key=lambda b: b.top, default=None)
    if first is None or not any(b.is_heading and is_level(first, b) for b in gutter.left):
        return gutter
    top = first.top - first.size / 2
    left, right, _ = gutter.above(top)
    is_entry = len(periods_in(left + right)) == 1 and all(
        not field.is_prose and any(is_level(field, block) for block in left) for field in right
    )
    return gutter.below(top) if right and is_entry else gutter


def _below_profile(gutter: Gutter) -> Gutter:
    """Without the name and the profile that stand above the first heading of each side."""
    sizes = [block.size for block in gutter.left + gutter.right]
    # The name is the one text in the largest type.
    name = max(sizes) if sizes and sizes.count(max(sizes)) == 1 else None
    firsts = [
        min(
            (b for b in side if b.is_heading and b.size != name),
            key=lambda block: block.top,
            default=None,
        )
        for side in (gutter.left, gutter.right)
    ]
    left, right = firsts
    if not left or not right or abs(left.top - right.top) > _ABREAST_EMS * left.size:
        return gutter
    top = min(left.top, right.top)
    above = gutter.above(top)
    if any(block.is_prose for block in above.left + above.right) or has_twins(above):
        return gutter
    return gutter.below(top)


def _below_title(gutter: Gutter) -> Gutter:
    """Without a name that stands over both columns, so that it is read before them."""
    if not gutter.left or not gutter.right:
        return gutter
    ceiling = min(block.top for block in gutter.left)
    name = max(gutter.right + gutter.left, key=lambda block: block.size)
    if name.bottom > ceiling or sum(block.size == name.size for block in gutter.right) > 1:
        return gutter
    sections = [
        b.top
        for b in gutter.right
        if b.top > name.bottom + name.size and (b.is_heading or b.has_date or b.is_prose)
    ]
    ceiling = min([ceiling, *sections])
    return gutter._replace(right=[block for block in gutter.right if block.bottom > ceiling])

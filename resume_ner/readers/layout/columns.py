"""A page cut into the parts that are read one after another.

A gutter parts two columns only if each side can be read without the other. Dates or headings in
a margin cannot, nor can the titles at the end of header rows, nor the right half of a grid.
"""

from bisect import bisect
from collections.abc import Sequence

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import Block, box_of, is_level, rows_of
from resume_ner.readers.layout.gutters import Gutter, gutters_in
from resume_ner.readers.layout.ties import above_ties, has_twins

Row = list[Block]

_DEEPEST_CUT = 12
# A margin holds a date with a name and a title at most, each close under the last.
_STACK_ROWS = 2
_STACK_GAP_EMS = 1.5
# A column has at least this many rows, and this share of rows, that need nothing beside them.
_OWN_ROWS = 2
_OWN_SHARE = 0.3
_LOOSE_ROWS = 3
_LOOSE_SHARE = 0.5
# How near the text that ends a gutter a heading or a header is, if it belongs to that text.
_OPENING_ROWS = 3
_OPENING_GAP_EMS = 2.5
_ABREAST_EMS = 2.0


def columns_of(blocks: Sequence[Block], depth: int = 0) -> list[list[Block]]:
    if not blocks:
        return []
    best, best_score = None, 0.0
    for gutter in gutters_in(blocks) if depth < _DEEPEST_CUT else ():
        if len(gutter.left) + len(gutter.right) <= best_score or _cuts_a_frame(gutter):
            continue
        sides = _Sides(_below_title(_below_profile(above_ties(_trimmed(gutter)))))
        if (shorter := sides.without_margin()) is not None:
            sides = _Sides(shorter)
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


def _trimmed(gutter: Gutter) -> Gutter:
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


def _below_profile(gutter: Gutter) -> Gutter:
    """Without the name and the profile that stand above the first heading of each side."""
    name = max((block.size for block in gutter.left + gutter.right), default=0)
    sizes = [block.size for block in gutter.left + gutter.right]
    firsts = [
        min(
            (b for b in side if b.is_heading and (b.size < name or sizes.count(name) > 1)),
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
    if any(b.is_prose or cues.PERIOD.search(b.text) for b in above.left + above.right):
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
        if b.top > name.bottom + name.size and (b.is_heading or b.has_date)
    ]
    if min(sections, default=ceiling) < ceiling:
        ceiling = min(sections)
    return gutter._replace(right=[block for block in gutter.right if block.bottom > ceiling])


class _Sides:
    def __init__(self, gutter: Gutter) -> None:
        self.gutter = gutter
        self._left, self._right = rows_of(gutter.left), rows_of(gutter.right)
        self._beside_left = _partners(self._left, self._right)
        self._beside_right = _partners(self._right, self._left)
        self._right_headings = [
            row[0]
            for row, beside in zip(self._right[:-1], self._beside_right, strict=False)
            if _is_heading(row)
            and not (beside and beside[-1].has_date and not _is_large(row, beside))
        ]
        self._dated = _dated(self._left)
        self._own = [self._is_own(index) for index in range(len(self._left))]

    def are_columns(self) -> bool:
        if min(len(self._left), len(self._right)) >= _OWN_ROWS and has_twins(self.gutter):
            return True
        own = sum(self._own)
        return own >= max(_OWN_ROWS, _OWN_SHARE * len(self._left)) and self._right_reads_alone()

    def score(self) -> float:
        """The more text the better, and the fewer dates that it takes away from their rows."""
        pairs = [(a, b) for a, b in zip(self._left, self._beside_left, strict=True) if b]
        torn = sum(a[-1].is_date or (len(b) == 1 and b[0].is_date) for a, b in pairs)
        return max(0.1, len(self.gutter.left) + len(self.gutter.right) - 3 * torn - len(pairs) / 10)

    def without_margin(self) -> Gutter | None:
        """The top alone, where a name and contacts stand over a margin of headings or dates."""
        last = max((index for index, own in enumerate(self._own) if own), default=-1)
        tail = range(last + 1, len(self._left))
        marks = [i for i in tail if self._left[i][0].is_heading or self._left[i][0].has_date]
        level = sum(bool(self._beside_left[index]) for index in marks)
        if last < 0 or len(self._right_headings) > 1 or level < 2 or level < len(marks) / 2:
            return None
        first = self._left[marks[0]][0]
        return self.gutter.above(first.top - first.size / 2)

    def _is_own(self, index: int) -> bool:
        """Whether a row on the left says something without the text on its right."""
        row, beside = self._left[index], self._beside_left[index]
        if any(block.is_prose or _is_field(block) for block in row):
            return True
        if index in self._dated and (beside or len(row) == 1 or len(self._right_headings) < 2):
            return False
        if len(self._right_headings) > 1:
            return True
        if _is_heading(row):
            # A heading in a margin has nothing under it but its English, a date or the next one.
            under = self._left[index + 1 : index + 2]
            return any(
                not _is_heading(other) and cues.hanzi_in(other[0].text) and self._is_own(index + 1)
                for other in under
            )
        is_subtitle = index > 0 and self._left[index - 1][0].is_heading and row[0].text.isascii()
        return not is_subtitle and (not beside or bool(self._right_headings))

    def _right_reads_alone(self) -> bool:
        if self._right_headings or sum(row[0].is_prose for row in self._right) >= _OWN_ROWS:
            return True
        loose = sum(
            not beside and not row[0].is_date
            for row, beside in zip(self._right, self._beside_right, strict=True)
        )
        return loose >= max(_LOOSE_ROWS, _LOOSE_SHARE * len(self._right))


def _partners(rows: Sequence[Row], others: Sequence[Row]) -> list[Row | None]:
    """For each row, that of the other side which is level with it."""
    heights = [row[0].middle for row in others]
    partners = []
    for row in rows:
        index = bisect(heights, row[0].middle)
        near = others[max(0, index - 1) : index + 1]
        partners.append(next((other for other in near if is_level(row[-1], other[0])), None))
    return partners


def _is_heading(row: Row) -> bool:
    return row[0].is_heading and all(block.text.isascii() for block in row[1:])


def _is_large(row: Row, beside: Row) -> bool:
    return row[0].size > 1.25 * beside[-1].size


def _is_field(block: Block) -> bool:
    key = cues.KEY.match(block.text)
    return bool((key and key.end() < len(block.text)) or cues.CONTACT.search(block.text))


def _dated(rows: Sequence[Row]) -> set[int]:
    """The rows with a date, and those that are stacked with one."""
    dated = set()
    for index, row in enumerate(rows):
        if not any(block.has_date for block in row):
            continue
        dated.add(index)
        for step in (-1, 1):
            for at in range(index + step, index + step * (_STACK_ROWS + 1), step):
                if not 0 <= at < len(rows):
                    break
                upper, lower = rows[min(at, at - step)][0], rows[max(at, at - step)][0]
                if lower.top - upper.bottom > _STACK_GAP_EMS * lower.size:
                    break
                dated.add(at)
    return dated

"""Whether the two sides of a gutter are columns.

They are only if each can be read without the other. Dates or headings in a margin cannot, nor can
the titles at the end of header rows, nor the right half of a grid.
"""

from bisect import bisect
from collections.abc import Sequence

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import HEADING_TIMES, Block, is_level, rows_of
from resume_ner.readers.layout.gutters import Gutter
from resume_ner.readers.layout.ties import has_twins

Row = list[Block]

# A margin holds a date with a name and a title at most, each close under the last.
_STACK_ROWS = 2
_STACK_GAP_EMS = 1.5
# A column has at least this many rows, and this share of rows, that need nothing beside them.
_OWN_ROWS = 2
_OWN_SHARE = 0.3
_VALUE_GAP_EMS = 2.0
_LOOSE_ROWS = 3
_LOOSE_SHARE = 0.5
# What it costs a gutter, in blocks, to part a date from its row, and to part any other row.
_TORN_DATE_COST = 3.0
_TORN_ROW_COST = 0.1
# And to be so narrow that it may only be a row's indent.
_NARROW_COST = 0.5
_NARROW_EMS = 0.5


class Sides:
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
        if _open_alike(self._left, self._right):
            return True
        if self._are_keys():
            return False
        own = sum(self._own)
        return own >= max(_OWN_ROWS, _OWN_SHARE * len(self._left)) and self._right_reads_alone()

    def score(self) -> float:
        """The more text the better, and the fewer dates that it takes away from their rows."""
        pairs = [(a, b) for a, b in zip(self._left, self._beside_left, strict=True) if b]
        torn = sum(a[-1].is_date or (len(b) == 1 and b[0].is_date) for a, b in pairs)
        cost = _TORN_DATE_COST * torn + _TORN_ROW_COST * len(pairs)
        left, right = self.gutter.left, self.gutter.right
        width = (min(b.left for b in right) - max(b.right for b in left)) / self._right[0][0].size
        cost += _NARROW_COST * (width < _NARROW_EMS)
        return max(1.0, len(left) + len(right) - cost)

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

    def _are_keys(self) -> bool:
        """The left is only labels, and each has its value close beside it."""
        return all(
            beside
            and cues.is_label(row[-1].text)
            and not row[-1].is_heading
            and beside[0].left - row[-1].right < _VALUE_GAP_EMS * row[-1].size
            for row, beside in zip(self._left, self._beside_left, strict=True)
        )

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
            under = self._left[min(index + 1, len(self._left) - 1)]
            is_text = not _is_heading(under) and cues.hanzi_in(under[0].text) > 0
            return is_text and self._is_own(index + 1)
        is_subtitle = index > 0 and self._left[index - 1][0].is_heading and row[0].text.isascii()
        return not is_subtitle and (not beside or bool(self._right_headings))

    def _right_reads_alone(self) -> bool:
        if self._right_headings or sum(row[0].is_prose for row in self._right) >= _OWN_ROWS:
            return True
        pairs = list(zip(self._right, self._beside_right, strict=True))
        if any(beside and cues.PERIOD.fullmatch(row[0].text) for row, beside in pairs):
            return False
        loose = sum(not beside and not row[0].is_date for row, beside in pairs)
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


def _open_alike(left: Sequence[Row], right: Sequence[Row]) -> bool:
    """Each has a large heading of its own, abreast of the other's. A table's titles are small."""
    if min(len(left), len(right)) <= _OWN_ROWS or left[0][0].look != right[0][0].look:
        return False
    return is_level(left[0][0], right[0][0]) and all(
        _is_heading(first) and cues.hanzi_in(first[0].text) and _is_large(first, second)
        for first, second, *_ in (left, right)
    )


def _is_heading(row: Row) -> bool:
    return row[0].is_heading and all(block.text.isascii() for block in row[1:])


def _is_large(row: Row, beside: Row) -> bool:
    return row[0].size > HEADING_TIMES * beside[-1].size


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

"""Rows that are one line, broken only because it had no more room."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import Block, rows_of, shared_width
from resume_ner.readers.layout.rules import Rules

_WIDEST_LEADING_EMS = 1.6
_ROWS_AHEAD = 4
_ALIGNED_EMS = 0.6
_INDENT_EMS = 3.2
# The room that a hanzi needs at the end of a row, and that each letter of a Latin word needs.
_HANZI_EMS = 1.4
_LETTER_EMS = 0.62
# How much shorter than its column a row may be, if it plainly stops inside a sentence.
_RAGGED_EMS = 4.0
_NARROWEST_COLUMN_EMS = 12.0
_NARROWEST_CELL_EMS = 4.5
_CELL_PADDING_EMS = 1.5
_LONGEST_STUB = 6
_SPACES_EMS = 3.0
_NEARBY_EMS = 8.0
_LATIN_WORD = re.compile(r"[!-~]*")
_END_OF_ADDRESS = re.compile(r"[a-z.]{1,12}")
_END_OF_CLAUSE = re.compile(rf"[{cues.HANZI}]{{1,2}}(?:[，。；、）]|$)")
_OPEN_BRACKET = re.compile(r"[（(《“【][^）)》”】]*$")


class _Row(NamedTuple):
    """A block as it was, before any was joined to it."""

    block: Block
    left: float
    right: float
    top: float
    bottom: float
    text: str
    is_prose: bool
    beside: list[Block]


def with_wraps_joined(blocks: Sequence[Block], rules: Rules, margin: float) -> list[Block]:
    """The blocks of one column, whose text would end at `margin` on the right."""
    levels = [_with_sentences_whole(row, rules) for row in rows_of(blocks)]
    rows = [
        [_Row(b, b.left, b.right, b.top, b.bottom, b.text, b.is_prose, row) for b in row]
        for row in levels
    ]
    under = {
        row.block: lower
        for index, level in enumerate(rows)
        for row in level
        if (lower := _under(row, rows[index + 1 : index + 1 + _ROWS_AHEAD]))
    }
    column = _Column([row for level in rows for row in level], rules, margin)
    taken: set[Block] = set()
    for first in column.rows:
        if first.block in taken or first.block.piece.is_whole:
            continue
        upper = first
        while (lower := under.get(upper.block)) and lower.block not in taken:
            if not column.wraps(first, upper, lower):
                break
            taken.add(lower.block)
            first.block.take(lower.block, joint(upper.text, lower.text))
            upper = lower
            if lower.block.piece.is_whole:
                break
        first.block.is_full = first.block.is_prose and column.room(upper) < _HANZI_EMS
    return [block for level in levels for block in level if block not in taken]


def joint(before: str, after: str) -> str:
    """A space, where a row broke between two Latin words."""
    if is_cut_period(before, after) or not (before[-1] + after[0]).isascii():
        return ""
    is_address = "@" in before.rpartition(" ")[2] or after[0] in "@.,;)"
    return "" if before[-1] in "-/~(" or is_address else " "


def is_cut_period(before: str, after: str) -> bool:
    return bool(cues.CUT_PERIOD.search(f"{before[-10:]}|{after[:24]}"))


def may_go_on(before: str, after: str) -> bool:
    """Whether nothing in their words shows that one line ends and another begins."""
    if after[0] in cues.CLOSERS:
        return True
    if before.endswith(("：", ":")) or cues.LIST_ITEM.match(after):
        return False
    if cues.DATE.match(after) or cues.KEY.match(after):
        return before.endswith(cues.LEADS_ON)
    return not (cues.PERIOD.search(after) and not cues.is_prose(after))


def _with_sentences_whole(row: Sequence[Block], rules: Rules) -> list[Block]:
    """A few spaces inside a sentence, or after its key, do not make a new cell of the rest."""
    joined = [row[0]]
    for block in row[1:]:
        last = joined[-1]
        has_key = bool(cues.KEY.fullmatch(last.text)) and block.is_prose
        if (
            (last.is_prose or has_key)
            and block.left - last.right < _SPACES_EMS * block.size
            and abs(block.size - last.size) < block.size / 7
            and not (block.has_date or block.piece.is_whole or cues.LIST_ITEM.match(block.text))
            and not rules.part_across(last, block)
        ):
            last.indent = block.left if has_key else last.indent
            last.take(block, "\t" if has_key or not last.is_prose else " ")
        else:
            joined.append(block)
    return joined


def _under(row: _Row, levels: Sequence[Sequence[_Row]]) -> _Row | None:
    """The first text under it, if that is close and in the same text box."""
    block = row.block
    for level in levels:
        below = [other for other in level if shared_width(block, other.block) > -block.size / 2]
        if below:
            lower = below[0].block
            is_close = -block.size / 2 < lower.top - row.bottom < _WIDEST_LEADING_EMS * block.size
            return below[0] if is_close and lower.piece.frame == block.piece.frame else None
    return None


class _Column:
    def __init__(self, rows: Sequence[_Row], rules: Rules, margin: float) -> None:
        self.rows, self._rules, self._margin = rows, rules, margin

    def wraps(self, first: _Row, upper: _Row, lower: _Row) -> bool:
        """Whether `lower` goes on from `upper`, in the line that `first` begins."""
        one, other = upper.block, lower.block
        if abs(one.size - other.size) > one.size / 7 or self._rules.part_down(first.block, other):
            return False
        if is_cut_period(first.block.text, lower.text):
            return True
        if not may_go_on(upper.text, lower.text) or first.block.is_date:
            return False
        if any(upper.right <= b.left < lower.right - one.size for b in upper.beside):
            return False  # It runs under the next field too.
        if first.block.is_prose or (lower.is_prose and len(upper.beside) == 1):
            return self._prose_wraps(first, upper, lower)
        return self._field_wraps(first, upper, lower)

    def room(self, row: _Row) -> float:
        """How many ems it ends before the longest row near it, or before the next cell."""
        size = row.block.size
        wall = self._wall(row)
        ends = [
            other.right - size * other.text.endswith(tuple(cues.CLOSERS[:5]))
            for other in self.rows
            if other.left < row.right and other.right > row.left and other.right <= wall + size
            if abs(other.top - row.top) < _NEARBY_EMS * size
            if other.is_prose or other is row
        ]
        edge = max(ends, default=row.right)
        is_shared = sum(end > edge - size for end in ends) > 1
        is_wide = edge - row.left > 2 * _NARROWEST_COLUMN_EMS * size and cues.has_clauses(row.text)
        return ((edge if is_shared or is_wide else wall) - row.right) / size

    def _wall(self, row: _Row) -> float:
        padding = row.block.size / 2
        walls = [other.left - padding for other in row.beside if other.left >= row.right]
        rule = self._rules.right_of(row.block)
        return min([self._margin, *walls, *([rule - padding] if rule else [])])

    def _prose_wraps(self, first: _Row, upper: _Row, lower: _Row) -> bool:
        size = upper.block.size
        if len(lower.beside) > 1 and any(b.has_date for b in lower.beside) and not lower.is_prose:
            return False
        if not first.block.is_prose and not _may_open_prose(upper, lower):
            return False
        if not _is_aligned(upper, lower, _INDENT_EMS):
            return False
        is_item = bool(cues.LIST_ITEM.match(first.text))
        shift = (lower.left - first.left) / size
        if not is_item and upper is not first and lower.left - upper.left > 1.5 * size:
            return False  # The indent of a new paragraph.
        is_hanging = is_item and shift > _ALIGNED_EMS and lower.left > first.block.indent - size
        if upper.text.endswith(cues.SENTENCE_ENDS) and not is_hanging:
            # Only a paragraph that has wrapped before is trusted to go on after a full stop.
            return upper is not first and lower.is_prose and self.room(upper) < 0.3
        is_unfinished = is_hanging or _is_unfinished(upper.text, lower.text)
        is_field = len(lower.beside) > len(upper.beside) or lower.block.look != upper.block.look
        if is_field and not lower.is_prose and (lower.block.is_heading or not is_unfinished):
            return False
        needed = _needed(lower.text) + _RAGGED_EMS * is_unfinished
        if self.room(upper) < needed:
            return True
        # The only long row of its text box, whose edge nothing else shows.
        is_long = upper.right - upper.left > _NARROWEST_COLUMN_EMS * size
        ends_well = lower.text.endswith(cues.SENTENCE_ENDS) and lower.right < upper.right + size
        is_stub = lower.right - lower.left < (upper.right - upper.left) / 2
        return is_long and (is_unfinished or (ends_well and is_stub))

    def _field_wraps(self, first: _Row, upper: _Row, lower: _Row) -> bool:
        """A name that is too long for its cell or its sidebar."""
        size = upper.block.size
        if upper.block.look != lower.block.look or cues.ENDS_IN_PERIOD.search(upper.text):
            return False
        if not _is_aligned(upper, lower, _ALIGNED_EMS):
            return False
        if _OPEN_BRACKET.search(first.block.text) or lower.text[0] in cues.CLOSERS:
            return True
        if lower.right - lower.left > upper.right - upper.left + size or lower.is_prose:
            return False
        # A single character is no line of its own.
        if len(lower.text) == 1 and len(upper.text) > 3 and lower.text not in "男女无":
            return True
        if "@" in upper.text:
            return bool(_END_OF_ADDRESS.fullmatch(lower.text)) and self._is_full(upper, lower)
        is_whole_name = cues.ENDS_AS_NAME.search(first.block.text)
        if not is_whole_name and self._has_centred_neighbour(first, lower):
            return upper.right - upper.left > _NARROWEST_CELL_EMS * size
        return self._is_full(upper, lower) and self._is_in_cell(first, upper, lower)

    def _is_full(self, upper: _Row, lower: _Row) -> bool:
        room = (self._wall(upper) - upper.right) / upper.block.size
        return room < _needed(lower.text) + _CELL_PADDING_EMS

    def _is_in_cell(self, first: _Row, upper: _Row, lower: _Row) -> bool:
        """Whether something shows that the two rows are one value, not a name over a title."""
        size, name = upper.block.size, first.block.text
        if self._rules.enclose(first.block):
            return not cues.ENDS_AS_NAME.search(name) or bool(cues.ENDS_AS_NAME.search(lower.text))
        if cues.ENDS_AS_NAME.search(name) or upper.right - upper.left < _NARROWEST_CELL_EMS * size:
            return False
        if any(b.has_date and cues.PERIOD.search(b.text) for b in lower.beside):
            return False
        if cues.ENDS_AS_NAME.search(lower.text) and len(lower.text) <= _LONGEST_STUB:
            return True
        if len(first.beside) == 1:
            is_wide = upper.right - upper.left > 2 * _NARROWEST_COLUMN_EMS * size
            return is_wide and len(lower.text) <= _LONGEST_STUB
        return first.block is not first.beside[0] and any(b.has_date for b in first.beside)

    def _has_centred_neighbour(self, first: _Row, lower: _Row) -> bool:
        """A cell of one row, set halfway down beside the two, shows that they share a cell."""
        centre, size = (first.top + lower.bottom) / 2, first.block.size
        return any(
            abs((row.top + row.bottom) / 2 - centre) < size / 5
            and row.block.has_date
            and shared_width(row.block, first.block) < 0
            for row in self.rows
        )


def _needed(text: str) -> float:
    """The ems of its first word, with the punctuation that cannot be parted from it."""
    latin = len(_LATIN_WORD.match(text)[0])  # type: ignore[index]
    ems = 0.6 + _LETTER_EMS * latin if latin else _HANZI_EMS
    return ems + (text[0] in "（“《") + (text[max(latin, 1) :][:1] in tuple(cues.CLOSERS))


def _is_aligned(upper: _Row, lower: _Row, ems: float) -> bool:
    size = upper.block.size
    is_centred = abs(upper.left + upper.right - lower.left - lower.right) < size
    key = cues.KEY.match(upper.text)
    starts = [upper.left, upper.block.indent, upper.left + size * (key.end() if key else 0)]
    return (
        is_centred
        or abs(upper.right - lower.right) < size / 4
        or any(abs(lower.left - start) < ems * size for start in starts)
    )


def _is_unfinished(before: str, after: str) -> bool:
    if _END_OF_CLAUSE.match(after) and after[-1] in cues.CLOSERS and before[-1].isalnum():
        return True
    return before[-1] in "，、," or after[0] in cues.CLOSERS or bool(_OPEN_BRACKET.search(before))


def _may_open_prose(upper: _Row, lower: _Row) -> bool:
    """A row with no punctuation yet, which is not a header over its description."""
    if upper.block.has_date or upper.block.is_heading or upper.block.look != lower.block.look:
        return False
    return upper.right > lower.right - 2 * upper.block.size

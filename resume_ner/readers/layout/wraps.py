"""Whether a row goes on in the one under it.

`first` is the row that the line began with, and `upper` is its latest.
"""

import re

from resume_ner.readers.layout import cues, joints
from resume_ner.readers.layout.blocks import is_same_size
from resume_ner.readers.layout.room import WIDE_COLUMN_EMS, Room, Strip

_ALIGNED_EMS = 0.6
_INDENT_EMS = (1.5, 3.2)
_FLUSH_EMS = 0.3
_CENTRED_EMS = 0.2
# How much shorter than its column a row may be, if it plainly stops inside a sentence.
_RAGGED_EMS = 4.0
_NARROWEST_COLUMN_EMS = 12.0
_NARROWEST_CELL_EMS = 4.5
_CELL_PADDING_EMS = 1.5
_TAB_EMS = 4.0
_LONGEST_STUB = 6
_END_OF_ADDRESS = re.compile(r"[a-z.]{1,12}")


def wraps(first: Strip, upper: Strip, lower: Strip, room: Room) -> bool:
    if not is_same_size(upper.block, lower.block) or room.rules.part_down(first.block, lower.block):
        return False
    if joints.is_cut_period(first.block.text, lower.text):
        return True
    if first.block.is_date or not joints.may_go_on(upper.text, lower.text):
        return False
    if _runs_under_next_field(upper, lower):
        return False
    if first.block.is_prose or _opens_prose(upper, lower):
        return _prose_wraps(first, upper, lower, room)
    return _field_wraps(first, upper, lower, room)


def header_flows(upper: Strip, lower: Strip, room: Room) -> bool:
    """Whether a header's last field meets the edge inside a word, and goes on in the next row."""
    row, size = upper.row, upper.block.size
    if upper.is_prose or upper.block.is_date or not any(block.has_date for block in row):
        return False
    if cues.ENDS_AS_NAME.search(upper.text) or cues.ENDS_AS_TITLE.search(upper.text):
        return False
    # A field that is set flush right has a wide gap before it.
    is_flowing = len(row) == 1 or upper.left - row[-2].right < _TAB_EMS * size
    is_rest = (
        abs(lower.left - row[0].left) < _ALIGNED_EMS * size
        and lower.block.look == upper.block.look
        and cues.hanzi_in(upper.text[-1] + lower.text[0]) == 2
        and len(lower.text) <= _LONGEST_STUB
        and not any(block.is_prose or block.has_date for block in lower.row)
        and not cues.KEY.match(lower.text)
        and not room.rules.part_down(row[0], lower.block)
    )
    return is_flowing and is_rest and (len(upper.text) == 1 or _is_at_edge(upper, room))


def _is_at_edge(strip: Strip, room: Room) -> bool:
    """It ends where the longest prose near it had to."""
    prose = [other for other in room.near(strip) if other.is_prose]
    longest = max(prose, key=lambda other: other.right, default=None)
    if longest is None or longest.text.endswith(cues.SENTENCE_ENDS):
        return False
    return abs(longest.right - strip.right) < joints.HANZI_EMS * strip.block.size


def _runs_under_next_field(upper: Strip, lower: Strip) -> bool:
    return any(upper.right <= block.left < lower.right - block.size for block in upper.row)


def _opens_prose(upper: Strip, lower: Strip) -> bool:
    """A full row with no punctuation yet, which is not a header over its description."""
    block = upper.block
    is_header = block.has_date or block.is_heading or len(upper.row) > 1
    is_full = upper.right > lower.right - _INDENT_EMS[0] * block.size
    return lower.is_prose and is_full and not is_header and block.look == lower.block.look


def _prose_wraps(first: Strip, upper: Strip, lower: Strip, room: Room) -> bool:
    if not _is_aligned(upper, lower, _INDENT_EMS[1]) or _opens_paragraph(first, upper, lower):
        return False
    is_hanging = _hangs(first, lower)
    if _is_dated_on_its_right(lower, upper) and not is_hanging:
        return False
    if upper.text.endswith(cues.SENTENCE_ENDS) and not is_hanging:
        # Only a paragraph that has wrapped before is trusted to go on after a full stop.
        return upper is not first and lower.is_prose and room.to_edge(upper) < _FLUSH_EMS
    is_unfinished = is_hanging or joints.is_unfinished(upper.text, lower.text)
    if _is_header(lower, upper) and (lower.block.is_heading or not is_unfinished):
        return False
    if upper is first and _is_dated_header(upper, lower) and not is_unfinished:
        return False
    if room.to_edge(upper) < joints.needed_ems(lower.text) + _RAGGED_EMS * is_unfinished:
        return True
    # It may be the only long row of its text box, whose edge nothing else shows.
    is_stub = lower.text.endswith(cues.SENTENCE_ENDS) and lower.ems < upper.ems / 2
    return upper.ems > _NARROWEST_COLUMN_EMS and (is_unfinished or is_stub)


def _opens_paragraph(first: Strip, upper: Strip, lower: Strip) -> bool:
    return upper is not first and lower.left - upper.left > _INDENT_EMS[0] * upper.block.size


def _hangs(first: Strip, lower: Strip) -> bool:
    """It stands under the words of a list's item, and not under its bullet."""
    size = first.block.size
    is_indented = lower.left > max(first.left + _ALIGNED_EMS * size, first.block.indent - size)
    return is_indented and bool(cues.LIST_ITEM.match(first.text))


def _is_header(strip: Strip, above: Strip) -> bool:
    stands_out = len(strip.row) > len(above.row) or strip.block.look != above.block.look
    is_dated = any(block.has_date for block in strip.row if block is not strip.block)
    return not strip.is_prose and (stands_out or is_dated)


def _is_dated_on_its_right(strip: Strip, above: Strip) -> bool:
    """A date on its left may be that of a margin, set halfway down a paragraph."""
    is_dated = any(block.is_date and block.left > strip.left for block in strip.row)
    return is_dated and strip.right < above.right - _RAGGED_EMS * strip.block.size


def _is_dated_header(strip: Strip, below: Strip) -> bool:
    """One that looks like prose, because commas part its fields."""
    if cues.ENDS_IN_PERIOD.search(strip.text[-40:]):
        return True
    is_dated = cues.PERIOD.search(strip.text) or strip.row[-1].is_date
    return strip.block.look != below.block.look and bool(is_dated)


def _field_wraps(first: Strip, upper: Strip, lower: Strip, room: Room) -> bool:
    """A name that is too long for its cell or its sidebar."""
    if upper.block.look != lower.block.look or cues.ENDS_IN_PERIOD.search(upper.text):
        return False
    if not _is_aligned(upper, lower, _ALIGNED_EMS):
        return False
    if joints.is_inside_brackets(first.block.text, lower.text):
        return True
    if lower.ems > upper.ems + 1 or lower.is_prose:
        return False
    # Under a whole name, a lone letter is the end of the row's last field.
    if len(lower.text) == 1 and len(upper.row) > 1 and cues.ENDS_AS_NAME.search(upper.text):
        return False
    if upper.ems > _NARROWEST_CELL_EMS and (
        cues.LONE_LETTER.fullmatch(lower.text) or _has_centred_date(first, lower, room)
    ):
        return True
    if room.to_wall(upper) >= joints.needed_ems(lower.text) + _CELL_PADDING_EMS:
        return False
    if "@" in upper.text:
        return bool(_END_OF_ADDRESS.fullmatch(lower.text))
    return _is_one_value(first, upper, lower, room)


def _has_centred_date(first: Strip, lower: Strip, room: Room) -> bool:
    """A date that is set halfway down beside the two rows shows that they share a cell."""
    centre, ends_name = (first.top + lower.bottom) / 2, cues.ENDS_AS_NAME.search(lower.text)
    return not cues.ENDS_AS_NAME.search(first.block.text) and any(
        abs((other.top + other.bottom) / 2 - centre) < _CENTRED_EMS * first.block.size
        and other.block.has_date
        # With the date on the right, they are more often a name over a title.
        and (other.right < first.left or (other.left > first.right and ends_name))
        for other in room.near(first)
    )


def _is_one_value(first: Strip, upper: Strip, lower: Strip, room: Room) -> bool:
    """Whether something shows that two full rows are not a name over a title."""
    is_whole, ends_name = (bool(cues.ENDS_AS_NAME.search(s.text)) for s in (upper, lower))
    if room.rules.enclose(first.block):
        return ends_name or not is_whole
    is_next_entry = any(cues.PERIOD.search(block.text) for block in lower.row)
    if is_whole or is_next_entry or upper.ems < _NARROWEST_CELL_EMS:
        return False
    if len(lower.text) <= _LONGEST_STUB and (ends_name or upper.ems > WIDE_COLUMN_EMS):
        return True
    # The row under a header's first field is its title or its description.
    return first.block is not first.row[0] and any(block.has_date for block in first.row)


def _is_aligned(upper: Strip, lower: Strip, ems: float) -> bool:
    size = upper.block.size
    key = cues.KEY.match(upper.text)
    starts = upper.left, upper.block.indent, upper.left + size * (key.end() if key else 0)
    return (
        any(abs(lower.left - start) < ems * size for start in starts)
        or abs(upper.right - lower.right) < _FLUSH_EMS * size
        or abs(upper.left + upper.right - lower.left - lower.right) < size
    )

"""Headers that a narrow column broke inside a word, which only their roles give away."""

import re
from collections.abc import Sequence
from dataclasses import replace

from resume_ner.readers.layout.cues import ENDS_AS_NAME, ENDS_AS_TITLE
from resume_ner.records import Line
from resume_ner.resumes.model.labels import Marked

# A lower row that opens with a key is a field of its own, and a date may be whole.
_BREAK = re.compile(r"(?![今月年])[一-鿿]\n[一-鿿]+(?![一-鿿：:])|\d\n[年月]")
_NEARBY_LINES = 6
_EDGE_EMS, _ALIGNED_EMS = 1.5, 0.6


def unwrapped(lines: Sequence[Marked]) -> list[Line]:
    joined = [marked.line for marked in lines]
    for number in range(len(lines) - 1, 0, -1):
        upper, lower = lines[number - 1 : number + 1]
        if not _ends_a_word(upper, lower):
            continue
        near = [m.line for m in lines[max(0, number - _NEARBY_LINES) : number + _NEARBY_LINES]]
        if _is_full(upper.line, lower.line, near):
            joined[number - 1] = replace(upper.line, text=upper.line.text + joined.pop(number).text)
    return joined


def _ends_a_word(upper: Marked, lower: Marked) -> bool:
    text = upper.line.text
    if upper.role not in ("job", "job+") or lower.role not in ("job+", "post"):
        return False
    is_whole = ENDS_AS_NAME.search(text) or ENDS_AS_TITLE.search(text)
    return not is_whole and bool(_BREAK.match(f"{text[-1:]}\n{lower.line.text}"))


def _is_full(upper: Line, lower: Line, near: Sequence[Line]) -> bool:
    """It reaches its column's edge, and the next row begins under it in the same type."""
    if not (upper.box and lower.box and upper.size) or upper.size != lower.size:
        return False
    left, size = upper.box.left, upper.size
    column = [n.box for n in near if n.box and abs(n.box.left - left) < _ALIGNED_EMS * size]
    edge = max(box.right for box in column)
    is_alike = (upper.bold, upper.colour) == (lower.bold, lower.colour)
    return is_alike and lower.box in column and edge - upper.box.right < _EDGE_EMS * size

"""Lines put back together from the pieces that a page shows of them."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from resume_ner.readers.drawn.layout import Box

BreakTest = Callable[[str, str], bool | None]
"""Whether, by their words, a line ends where the next begins. None if the words do not tell."""

_LIST_ITEM = re.compile(
    r"[^\w（(“《，。、；：）)%,]|[（(]?\d{1,2}[、)）]|\d{1,2}\.(?!\d)|[①-⑳]|[^\W\d_]{2,6}[:：]"
)
_DATE = re.compile(r"\d{4} ?[./年-]")
_DANGLES = tuple("至到于自从-–—~～（(")
# Where two lines meet, as "…|…", a period that has been cut in two.
_CUT_PERIOD = re.compile(
    r"[\d月] ?[-–—~～至]+\|(?:\d\d?$|\d{4}[./年-]\d\d?月?(?! ?[-–—~～至\d])|至?今|现在|P)"
    r"|[\d月]\|[-–—~～至]+ ?(?:\d{4}|至?今|现在|P)|至\|今|\d年\d\d?\|月"
)
_LATIN = "".join(map(chr, range(0x21, 0x7F)))
_CLOSERS = tuple("，。、；：）")
# How much shorter than its column a line may be and still wrap, if it ends inside a name.
_DOUBT_EMS = 5


@dataclass(slots=True)
class Fragment:
    """Characters that follow one another with no wide gap. The box's bottom is their baseline."""

    text: str
    box: Box
    size: float
    page: int
    margin: float = 0
    """Where the page's text would end on the right."""

    @property
    def reach(self) -> float:
        """Its right end, without a last mark of punctuation, which may hang over the margin."""
        return self.box.right - self.size * self.text.endswith(_CLOSERS[:-1])


class _Walls:
    """Where lines had to end: at the margin, the next cell, or where their column's others do."""

    def __init__(self, fragments: Sequence[Fragment]) -> None:
        self._lefts = np.array([fragment.box.left for fragment in fragments])
        self._rights = np.array([fragment.reach for fragment in fragments])
        self._by_page: dict[int, list[Box]] = defaultdict(list)
        for fragment in fragments:
            self._by_page[fragment.page].append(fragment.box)

    def stopped(self, last: Fragment, left: float, needed: float) -> bool:
        """Whether `needed` more would not have fitted after `last`, in a column from `left`."""
        box, size = last.box, last.size
        beside = [
            other.left
            for other in self._by_page[last.page]
            if other.left >= box.right and abs(other.bottom - box.bottom) < 1.5 * size
        ]
        # A cell has padding on both sides of its border.
        wall = min([last.margin, *(edge - size for edge in beside)])
        if wall - box.right < needed:
            return True
        ends = self._rights[
            (np.abs(self._lefts - left) < 2.5 * size) & (self._rights < wall + size)
        ]
        widest = ends.max(initial=box.right)
        is_edge = (ends > widest - size).sum() > 2 and widest - left > 8 * size
        return bool(
            widest - box.right < needed and (is_edge or (beside and wall - widest < 4 * size))
        )


def joined_lines(fragments: Sequence[Fragment], is_break: BreakTest) -> list[str]:
    """Ordered fragments as lines: wrapped ones joined, and a row's cells parted by tabs."""
    walls = _Walls(fragments)
    lines: list[str] = []
    # The first fragment of each cell of the last line.
    row: list[Fragment] = []
    for last, fragment in zip([None, *fragments], fragments, strict=False):
        box, size = fragment.box, fragment.size
        if last:
            is_cut = _CUT_PERIOD.search(f"{last.text[-6:]}|{fragment.text[:12]}")
            if is_cut or _wraps(row, last, fragment, walls, partial(is_break, lines[-1])):
                junction = last.text[-1] + fragment.text[0]
                is_word_gap = junction.isascii() and junction[0] not in "-/~" and not is_cut
                lines[-1] += " " * is_word_gap + fragment.text
                continue
        if last and last.page == fragment.page:
            is_level = (
                min(abs(box.bottom - other.box.bottom) for other in (row[-1], last)) < size / 2
            )
            if is_level and box.left >= last.box.right - size / 2 and len(lines[-1]) < 120:
                lines[-1] += "\t" + fragment.text
                row.append(fragment)
                continue
            if box.top - last.box.bottom > 1.4 * size:
                lines.append("")
        lines.append(fragment.text)
        row = [fragment]
    return lines


def _wraps(
    row: Sequence[Fragment],
    last: Fragment,
    fragment: Fragment,
    walls: _Walls,
    is_break: Callable[[str], bool | None],
) -> bool:
    """Whether `fragment` begins a line only because its first word had no room on the last."""
    box, size, text = fragment.box, fragment.size, fragment.text
    drop = box.bottom - last.box.bottom
    # At the top of the next page or column.
    is_overleaf = fragment.page != last.page or (drop < -8 * size and box.left > last.box.right)
    if abs(size - last.size) > size / 8 or not (is_overleaf or size / 2 < drop < 2.4 * size):
        return False
    if last.text[-1] in "。！？!?：:" or _LIST_ITEM.match(text):
        return False
    if _DATE.match(text) and not last.text.endswith(_DANGLES):
        return False

    latin = len(text) - len(text.lstrip(_LATIN))
    # Punctuation cannot open a line, so it takes the word before it along.
    ems = (0.5 + 0.65 * latin if latin else 1.3) + text.startswith(_CLOSERS, max(latin, 1))
    left = min(box.left, last.box.left)
    if not walls.stopped(last, left, (ems + _DOUBT_EMS) * size):
        return False
    verdict = is_break(text)
    if verdict is not None:
        return not verdict
    return (is_overleaf or _is_aligned(row, last, box)) and walls.stopped(last, left, ems * size)


def _is_aligned(row: Sequence[Fragment], last: Fragment, box: Box) -> bool:
    """Under its own cell, or under the start of a line of fields with small gaps."""
    is_flowing = all(b.box.left - a.box.right < 3 * last.size for a, b in pairwise(row))
    starts = (row[-1], last, *row[: int(is_flowing)])
    is_centred = abs(box.left + box.right - last.box.left - last.box.right) < last.size
    return is_centred or any(abs(box.left - start.box.left) < 2.5 * last.size for start in starts)

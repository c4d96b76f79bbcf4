"""Runs of styled text as lines, less what a person cannot see."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from resume_ner.readers.grid import GridCell, read_grid
from resume_ner.readers.page import Reading
from resume_ner.records import Line, Notice
from resume_ner.text.radicals import RADICALS

WHITE = 0xFFFFFF
BLANK = Line("")
"""Stands for a blank line until `Flow.reading`."""
BOXES_UNPLACED = Notice(
    "text_box_order",
    "text boxes were read in the order that they are stored, which may not be that of the page; "
    "install LibreOffice, or save the file as docx or PDF",
)

_LEAST_VISIBLE_POINTS = 3.0
# Of 255, in each of red, green and blue.
_LEAST_CONTRAST = 16
_SHOWN_AS: dict[int, str] = {
    **RADICALS,
    **dict.fromkeys(map(ord, "\xa0\u2002\u2005\u2009\u202f\n\r"), " "),
    0x2003: "  ",
    0x2011: "-",
}
# Control codes, characters of no width, and the private use area, where icon fonts live.
_UNPRINTED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\ufeff\ud800-\uf8ff]")


class Look(NamedTuple):
    size: float = 12.0
    bold: bool = False
    colour: int | None = 0
    background: int | None = WHITE
    """None where it cannot be known, as over a picture."""
    is_hidden: bool = False

    def is_seen(self) -> bool:
        return not (self.is_hidden or self.size < _LEAST_VISIBLE_POINTS or self._blends_in())

    def _blends_in(self) -> bool:
        if self.colour is None or self.background is None:
            return False
        pairs = zip(self.colour.to_bytes(3), self.background.to_bytes(3), strict=True)
        return all(abs(ink - paper) < _LEAST_CONTRAST for ink, paper in pairs)


class Run(NamedTuple):
    text: str
    look: Look


class Flow:
    """What one document's lines have in common: its tables' numbers, and its warnings."""

    def __init__(self) -> None:
        self._tables = count()
        self._hidden_characters = 0

    def line(self, runs: Iterable[Run]) -> Line:
        text = ""
        first_field: Counter[Look] = Counter()
        for run in runs:
            shown = _UNPRINTED.sub("", run.text.translate(_SHOWN_AS))
            if shown.strip() and not run.look.is_seen():
                self._hidden_characters += len("".join(shown.split()))
                continue
            if shown.strip() and "\t" not in text.lstrip():
                first_field[run.look] += len(shown.strip().partition("\t")[0])
            text += shown
        if not first_field:
            return BLANK
        look = max(first_field, key=first_field.__getitem__)
        text = "\t".join(field.strip() for field in text.split("\t") if not _is_divider(field))
        return Line(text, size=round(look.size, 1), bold=look.bold, colour=look.colour)

    def table(self, rows: Sequence[Sequence[GridCell]]) -> list[Line]:
        settled = [[cell._replace(lines=with_gaps(cell.lines)) for cell in row] for row in rows]
        return read_grid(settled, next(self._tables))

    def reading(self, lines: Iterable[Line], warnings: Iterable[Notice] = ()) -> Reading:
        notices = list(warnings)
        if hidden := self._hidden_characters:
            message = f"{hidden:,} characters that a person cannot see were left out"
            notices.append(Notice("hidden_text", message))
        kept = with_gaps(lines)
        if damaged := sum(line.text.count("\ufffd") for line in kept):
            message = f"{damaged:,} characters are not in the file's encoding, and were lost"
            notices.append(Notice("bad_encoding", message))
        return Reading(kept, notices)


def _is_divider(field: str) -> bool:
    return field.strip() in ("", "|", "｜", "丨")


def with_gaps(lines: Iterable[Line]) -> list[Line]:
    """Each blank line becomes the `after_gap` of the next."""
    kept: list[Line] = []
    after_gap = False
    for line in lines:
        if line.text:
            kept.append(replace(line, after_gap=True) if after_gap and kept else line)
        after_gap = not line.text
    return kept

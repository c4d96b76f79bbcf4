"""Plain text as lines."""

import re

from resume_ner.readers.page import Reading
from resume_ner.records import Line
from resume_ner.text.radicals import RADICALS

_RADICAL = re.compile("[\u2e80-\u2fdf]")


def read_plain(text: str) -> Reading:
    """The text is kept as typed, less spaces at the ends of lines. Blank lines become gaps."""
    if _RADICAL.search(text):
        text = text.translate(RADICALS)
    lines: list[Line] = []
    after_gap = False
    for typed in text.removeprefix("\ufeff").splitlines():
        if typed.strip():
            lines.append(Line(typed.rstrip(), after_gap=after_gap and bool(lines)))
        after_gap = not typed.strip()
    return Reading(lines)

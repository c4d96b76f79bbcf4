"""A line with the answers that the parser learns."""

from typing import NamedTuple

from resume_ner.records import Line


class Marked(NamedTuple):
    line: Line
    role: str
    fields: tuple[tuple[int, int, str], ...]
    """Start, end (exclusive) and field, in order and never overlapping."""

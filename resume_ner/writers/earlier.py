"""Whether a file is an earlier result of a command, which a new one may replace."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from resume_ner.errors import InputError
from resume_ner.readers.workbook import workbook_sheets

_HEAD_BYTES = 1 << 20


class _Marks(NamedTuple):
    openings: tuple[str, ...]
    """Patterns for how its text, JSON and pages begin."""
    columns: frozenset[str]
    """What the header of its tables always has."""


_PAGE = r"<!DOCTYPE html>\n(?:.*\n){{1,8}}<title>{}</title>"
_MARKS = {
    # Its text could be a resume's, so only its JSON is known again.
    "read": _Marks((r'\{"id":".*"text":".*warnings":\[',), frozenset(("id", "text", "warnings"))),
    "parse": _Marks(
        (
            r'\{"format":"resume-ner/parsed/',
            r".*\n {4}(?:\(no experience found\)|[-\d ]{7} ~ |-  )",
        ),
        frozenset(("id", "employer", "sequential", "end_inferred")),
    ),
    "fit": _Marks(
        (r'\{"job":".*","resume":', r".*: [\d,]+ of [\d,]+ resumes\n", _PAGE.format("Shortlist")),
        frozenset(("job", "rank", "resume", "score", "latest_post")),
    ),
    "tree": _Marks(
        (
            r'\{"name":"","label":"ROOT"|\{"id":".*","colleagues":',
            r"[\d,]+ (?:person|people)\n",
            r".*\n {4}(?:\(no colleague found\)|.*(?:\d months|-  +-)  )",
            r'<\?xml .*\n<graphml .*\n<key id="name"',
            _PAGE.format("Who worked where"),
        ),
        frozenset(("a", "b", "body", "months")),
    ),
}


def is_result_of(command: str, path: str) -> bool:
    """An empty file counts, since nothing is lost with it."""
    with suppress(OSError, InputError), open(path, "rb") as file:
        head, marks = file.read(_HEAD_BYTES), _MARKS[command]
        if head.startswith(b"PK"):
            return any(marks.columns <= set(cells) for cells in _first_rows(path))
        text = head.decode("utf-8-sig", "replace")
        is_table = marks.columns <= set(text.partition("\r\n")[0].split(","))
        return not text or is_table or any(re.match(opening, text) for opening in marks.openings)
    return False


def _first_rows(path: str) -> Iterator[list[str]]:
    for rows in islice(workbook_sheets(path, hidden=False).values(), 1):
        yield from (cells for _, cells in islice(rows, 1))

"""Whether a file is an earlier result: one that a new result may replace, and no resume."""

import os
import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from resume_ner.errors import InputError
from resume_ner.readers.column_names import listed
from resume_ner.readers.text import Upload, open_bytes, suffix_of
from resume_ner.readers.workbook import workbook_sheets

_HEAD_BYTES = 1 << 20
_SUFFIXES = ("", ".txt", ".json", ".jsonl", ".ndjson", ".csv", ".xlsx", ".html", ".graphml")


class PassedOver(InputError):
    """Stands for a file that is rightly not read as a resume. It is told of, and is no failure."""

    def __init__(self, path: str, what: str) -> None:
        super().__init__(path, what)
        self.path, self.what = path, what

    def __str__(self) -> str:
        return f"{self.path}: passed over as {self.what}"


class _Marks(NamedTuple):
    openings: tuple[str, ...]
    """Patterns for how its text, JSON and pages begin."""
    columns: frozenset[str]
    """What the header of its tables always has."""


_PAGE = r"<!DOCTYPE html>\n(?:.*\n){{1,8}}<title>(?:.* · )?{}</title>"
_MARKS = {
    "tag": _Marks(
        (r'\{.*"line":\d+,"text":".*","spans":\[',), frozenset(("line_text", "start", "label"))
    ),
    "split": _Marks(
        (r'\{.*"line":\d+,"text":".*","appointments":\[',),
        frozenset(("line_text", "employer", "sequential")),
    ),
    # Its text could be a resume's, so only its JSON is known again.
    "read": _Marks((r'\{"id":".*"text":".*warnings":\[',), frozenset(("id", "text", "warnings"))),
    "parse": _Marks(
        (
            r'\{"format":"resume-ner/parsed/',
            r'\{"basics":.*"meta":\{"id":',
            r".*\n(?: {4}person .*\n)? {4}"
            r"(?:\(no experience found\)|(?:[-\d ]{7} ~ .{7}|- *)(?:  +\S+){3})",
        ),
        frozenset(("id", "employer", "sequential", "end_inferred")),
    ),
    "fit": _Marks(
        (r'\{"job":".*","resume":', r".*: [\d,]+ of [\d,]+ resumes\n", _PAGE.format("Shortlist")),
        frozenset(("job", "rank", "resume", "score", "latest_post")),
    ),
    "people": _Marks(
        (r'\{"id":.*"highest_rank_since":', r"id +name(?: |\n)"),
        frozenset(("highest_rank_since", "latest_employer")),
    ),
    "panel": _Marks(
        (r'\{"id":.*"division_code":.*"acting":.*"source":', r"(?:id +year|office +place)(?: |\n)"),
        frozenset(("year", "division_code", "acting", "source")),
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
    # Not among those of fit, which must not replace a recruiter's picks.
    "the web page": _Marks((), frozenset(listed("shortlist", "zh"))),
    "the web page in English": _Marks((), frozenset(listed("shortlist", "en"))),
}


def is_result_of(command: str, path: str) -> bool:
    """An empty file counts, since nothing is lost with it."""
    return not os.path.getsize(path) or command in _commands(path)


def made_by(path: str) -> str | None:
    """The command whose result this is, if any."""
    is_likely = suffix_of(path) in _SUFFIXES and (isinstance(path, Upload) or os.path.isfile(path))
    return next(iter(_commands(path)), None) if is_likely else None


def _commands(path: str) -> list[str]:
    with suppress(OSError, InputError), open_bytes(path) as file:
        text = file.read(_HEAD_BYTES).decode("utf-8-sig", "replace")
        header = set(text.partition("\r\n")[0].split(","))
        if text.startswith("PK"):
            first_row = islice(workbook_sheets(path)[0].rows, 1)
            header = {cell for _, cells in first_row for cell in cells}
        return [
            command
            for command, marks in _MARKS.items()
            if marks.columns <= header or any(re.match(opening, text) for opening in marks.openings)
        ]
    return []

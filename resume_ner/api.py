"""One call for each job, with the shipped models."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from resume_ner.errors import InputError, ResumeNerError, raise_error
from resume_ner.limits import check_length
from resume_ner.records import Appointment, Document, Resume, Span

if TYPE_CHECKING:
    from resume_ner.tagging.tagger import Tagger


@cache
def shipped_tagger() -> "Tagger":
    from resume_ner.tagging.tagger import Tagger

    return Tagger.load()


def tag(text: str, *, confidence: bool = False) -> list[Span]:
    """The places (LOC), organisations (ORG), units (SUB) and positions (POS) in a text."""
    return shipped_tagger()(text, confidence=confidence)


def split(
    text: str,
    spans: Sequence[Span] | None = None,
    *,
    employer: str | None = None,
    as_of: str | None = None,
    short_forms: Mapping[str, str] | None = None,
) -> list[Appointment]:
    """The separate posts that a text means, in order.

    `spans` are the text's, if you have them already, as from `Tagger.pipe`. `employer` is what
    本公司 and 公司 stand for. `as_of` is the date of the text, which then replaces "now".
    `short_forms` gives full names by their short forms, beside the shipped ones.
    """
    from resume_ner.history.dates import read_date
    from resume_ner.history.splitter import split_spans
    from resume_ner.naming.normalize import normalize_career

    date = None if as_of is None else read_date(as_of)
    if as_of is not None and date is None:
        raise InputError(f"as_of is {as_of!r}, which is not a date such as 2024-06")
    posts = split_spans(text, tag(text) if spans is None else spans, employer, date)
    return normalize_career([posts], _tidied(short_forms))[0]


def _tidied(short_forms: Mapping[str, str] | None) -> Mapping[str, str]:
    from resume_ner.naming.words import tidy

    return {tidy(short): tidy(full) for short, full in (short_forms or {}).items()}


def parse(
    *paths: str | os.PathLike[str],
    column: str | None = None,
    id_column: str | None = None,
    on_error: Callable[[ResumeNerError], None] | None = None,
    short_forms: Mapping[str, str] | None = None,
) -> list[Resume]:
    """The resumes in txt, docx and PDF files, folders, JSON Lines or tables.

    `column` and `id_column` name a table's columns. A file that cannot be read raises, unless
    `on_error` is given to take the error. `short_forms` is as for `split`.
    """
    from resume_ner.io.entries import InputOptions
    from resume_ner.io.tables import TableOptions
    from resume_ner.parsing.parser import parse_paths

    names = [os.fspath(path) for path in paths]
    if any("\n" in name for name in names):
        raise InputError("parse() takes the paths of files; for a resume's text, call parse_text()")
    options = InputOptions(TableOptions(column), id_column=id_column)
    forms = _tidied(short_forms)
    return list(parse_paths(names, shipped_tagger(), options, on_error or raise_error, None, forms))


def parse_text(text: str, *, short_forms: Mapping[str, str] | None = None) -> Resume:
    """One resume from its text. Its `id` is empty."""
    from resume_ner.parsing.parser import parse_documents

    check_length(text, "the resume")
    return next(parse_documents([Document("", text)], shipped_tagger(), _tidied(short_forms)))

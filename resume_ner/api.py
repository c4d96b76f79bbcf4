"""One call for one text, with the shipped models."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from resume_ner.errors import InputError
from resume_ner.records import Appointment, Span

if TYPE_CHECKING:
    from resume_ner.tagging.tagger import Tagger


@cache
def _shipped_tagger() -> "Tagger":
    from resume_ner.tagging.tagger import Tagger

    return Tagger.load()


def tag(text: str, *, confidence: bool = False) -> list[Span]:
    """The places (LOC), organisations (ORG), units (SUB) and positions (POS) in a text."""
    return _shipped_tagger()(text, confidence=confidence)


def split(
    text: str,
    spans: Sequence[Span] | None = None,
    *,
    employer: str | None = None,
    as_of: str | None = None,
) -> list[Appointment]:
    """The separate posts that a text means, in order.

    `spans` are the text's, if you have them already, as from `Tagger.pipe`. `employer` is what
    本公司 and 公司 stand for. `as_of` is the date of the text, which then replaces "now".
    """
    from resume_ner.history.dates import read_date
    from resume_ner.history.splitter import split_spans

    date = None if as_of is None else read_date(as_of)
    if as_of is not None and date is None:
        raise InputError(f"as_of is {as_of!r}, which is not a date such as 2024-06")
    return split_spans(text, tag(text) if spans is None else spans, employer, date)

"""Resumes from their text. The tagger reads the lines of many resumes at once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, tee
from typing import Any, NamedTuple, cast

from resume_ner.careers.split.splitter import split_spans
from resume_ner.records import (
    Appointment,
    Document,
    Experience,
    Resume,
    Span,
    positional_values,
)
from resume_ner.resumes.experiences import experiences_and_sections
from resume_ner.resumes.outline import Line, outline
from resume_ner.resumes.section_headings import Heading, find_heading
from resume_ner.resumes.statements import read_line
from resume_ner.resumes.stay_headers import Header
from resume_ner.resumes.timeline import Timeline
from resume_ner.tagging.tagger import Tagger

_LETTER_SPACED = re.compile(
    r"(?<!\S)(?:[^\s|｜/][ \u3000]){2,}[^\s|｜/](?!\S)|^[一-鿿]\s+[一-鿿](?=[:：]|$)"
)
_DURING = re.compile(r"[（(]\s*[其期]间|其间[:：]")
_FIELD_GAP = re.compile(r"\t|\u3000|(?<=\S) (?= )")
_MAY_BE_FIELD = re.compile(r"^.{0,16}\d\d.{0,30}$|^.{0,10}[:：\t】]")


class _Draft(NamedTuple):
    text: str
    heading: Heading | None
    after_blank: bool


def as_written(documents: Iterable[Document | Resume], tagger: Tagger) -> Iterator[Resume]:
    """The resumes without their normalised names. One that is parsed already passes through."""
    for is_raw, run in groupby(documents, lambda document: isinstance(document, Document)):
        if is_raw:
            yield from _parse(cast("Iterator[Document]", run), tagger)
        else:
            yield from cast("Iterator[Resume]", run)


def _parse(documents: Iterable[Document], tagger: Tagger) -> Iterator[Resume]:
    drafts, ahead = tee((d, _entries(d.text) if d.is_list else _drafts(d.text)) for d in documents)
    # The tagger reads all white space alike, and in a resume a wide gap is known to end a field.
    found = tagger.pipe(
        line.text if document.is_list else _FIELD_GAP.sub("|", line.text)
        for document, lines in ahead
        for line in lines
    )
    for document, lines in drafts:
        tagged = zip(lines, islice(found, len(lines)), strict=True)
        if document.is_list:
            parts = listed_experiences((draft.text, spans) for draft, spans in tagged), ()
            yield Resume(document.id, *parts, dict(document.columns), warnings=document.warnings)
        else:
            blocks = outline([_line(draft, spans) for draft, spans in tagged])
            found_parts = experiences_and_sections(blocks)
            yield Resume(
                document.id, *found_parts, dict(document.columns), warnings=document.warnings
            )


def _entries(text: str) -> list[_Draft]:
    return [_Draft(line, None, False) for line in text.splitlines() if line.strip()]


def listed_experiences(entries: Iterable[tuple[str, Sequence[Span]]]) -> tuple[Experience, ...]:
    """The experiences of a career that comes as a list of entries, and has no layout to read."""
    lines = [
        [_graduated(post) for post in split_spans(text, spans) if post.status != "mentioned"]
        for text, spans in entries
    ]
    timeline = Timeline(line[0] for line in lines if line)
    values = positional_values(Appointment)

    def added(post: Appointment, first: Appointment) -> tuple[Any, ...]:
        """No description, and an inferred end unless the post has its own date in brackets."""
        return "", timeline.end_of(post) if post.start == first.start else None

    return tuple(
        Experience(*values(post), *added(post, line[0]), number=post.number)
        for line in lines
        for post in line
    )


def _graduated(post: Appointment) -> Appointment:
    """A graduation's lone date ends the study."""
    if post.kind == "study" and not post.end and "毕业" in post.notes:
        return replace(post, start=None, end=post.start)
    return post


def _closed_up(match: re.Match[str]) -> str:
    return "".join(match[0].split())


def _drafts(text: str) -> list[_Draft]:
    drafts: list[_Draft] = []
    after_blank = False
    for written in text.splitlines():
        line = _LETTER_SPACED.sub(
            _closed_up, written.strip().strip("\ufeff\u200b").replace("**", "")
        )
        if not any(map(str.isalnum, line)):
            after_blank = True
            continue
        if drafts and drafts[-1].text and _DURING.match(line):
            bracketed = line if line[0] in "（(" else f"（{line}）"
            drafts[-1] = drafts[-1]._replace(text=drafts[-1].text.rstrip("。；;") + bracketed)
        else:
            heading = find_heading(line)
            drafts.append(_Draft(heading.rest if heading else line, heading, after_blank))
        after_blank = False
    return drafts


def _line(draft: _Draft, spans: Sequence[Span]) -> Line:
    text = draft.text
    header = None
    if spans or _MAY_BE_FIELD.search(text):
        written = [Span(s.start, s.end, s.label, text[s.start : s.end]) for s in spans]
        header = Header.of(text, read_line(text, written))
    return Line(text, draft.heading, header, draft.after_blank)

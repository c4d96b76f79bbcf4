"""A career that is told, and not laid out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from resume_ner.careers.split.splitter import split_spans
from resume_ner.records import Appointment, Education, Experience, Span, positional_values
from resume_ner.resumes.person import Detail
from resume_ner.resumes.told.timeline import Timeline

TaggedLine = tuple[str, Sequence[Span]]

_DURING = re.compile(r"[（(]\s*[其期]间|其间[:：]")


class Told(NamedTuple):
    experiences: Sequence[Experience]
    education: Sequence[Education] = ()
    details: Sequence[Detail] = ()


def read_told(lines: Sequence[TaggedLine]) -> Told:
    """One person's paragraphs or dated entries, in order, each with the tagger's spans."""
    entries = [
        (text, [_graduated(p) for p in split_spans(text, spans) if p.status != "mentioned"])
        for text, spans in _with_asides_joined(lines)
    ]
    timeline = Timeline(posts[0] for _, posts in entries if posts)
    values = positional_values(Appointment)
    return Told(
        tuple(
            Experience(
                *values(post),
                "",
                timeline.end_of(post) if post.start == posts[0].start else None,
                source=text,
                number=post.number,
            )
            for text, posts in entries
            for post in posts
        )
    )


def _with_asides_joined(lines: Sequence[TaggedLine]) -> list[TaggedLine]:
    """A line that opens with 其间 belongs in brackets after the entry before it."""
    joined: list[TaggedLine] = []
    for text, spans in lines:
        if joined and _DURING.match(text):
            entry, own = joined.pop()
            opening, closing = ("", "") if text[0] in "（(" else "（）"
            head = entry.rstrip("。；;") + opening
            moved = [replace(s, start=s.start + len(head), end=s.end + len(head)) for s in spans]
            joined.append((head + text + closing, [*own, *moved]))
        else:
            joined.append((text, spans))
    return joined


def _graduated(post: Appointment) -> Appointment:
    """A graduation's lone date ends the study."""
    if post.kind == "study" and not post.end and "毕业" in post.notes:
        return replace(post, start=None, end=post.start)
    return post

"""The splitter: a pure function from a text and its spans to appointments."""

from collections.abc import Iterator, Sequence
from itertools import count

from resume_ner.careers.split.circumstances import Dates
from resume_ner.careers.split.cues import read_circumstances
from resume_ner.careers.split.linker import Post, link
from resume_ner.careers.split.tokens import tokenize
from resume_ner.knowledge.lexicon import (
    BODIES,
    TITLES,
)
from resume_ner.records import Appointment, Kind, Span
from resume_ner.text.months import NOW, end_as_of

_OWN = BODIES.words("bodies", "own")
_SCHOOLS = BODIES.words("bodies", "schools")
_STUDENTS = TITLES.words("titles", "students")


def split_spans(
    text: str, spans: Sequence[Span], employer: str | None = None, as_of: str | None = None
) -> list[Appointment]:
    """The posts that a text means, in order.

    `employer` is what 本公司 stands for, and `as_of` (YYYY or YYYY-MM) is when "now" was.
    """
    numbers = count(1)
    return [
        a for post in _posts(text, spans) for a in _appointments(post, numbers, employer, as_of)
    ]


def placed_appointments(text: str, spans: Sequence[Span]) -> list[tuple[int, Appointment]]:
    """The same, each with the offset of its position, or else of its body."""
    numbers = count(1)
    return [(post.place, a) for post in _posts(text, spans) for a in _appointments(post, numbers)]


def _posts(text: str, spans: Sequence[Span]) -> list[Post]:
    if not spans:
        return []
    tokens = tokenize(text, sorted(spans, key=lambda span: span.start))
    return link(tokens, read_circumstances(tokens))


def _appointments(
    post: Post, numbers: Iterator[int], own: str | None = None, as_of: str | None = None
) -> Iterator[Appointment]:
    scope, facts = post.scope, post.circumstances
    organization = scope.organization
    if own and organization in _OWN and not scope.location:
        organization = own
    place, name = "".join(scope.location), organization or ""
    employer = name + place if scope.place_follows else place + name
    for start, end in _dates(post):
        yield Appointment(
            start=start,
            end=end_as_of(start, end, as_of),
            location=scope.location,
            organization=organization,
            units=scope.units,
            position=post.position,
            employer=employer or None,
            text="".join([employer, *scope.units, post.position or ""]),
            kind=_kind(post),
            status=facts.status,
            concurrent=facts.concurrent,
            sequential=facts.sequential,
            notes=facts.notes,
            number=next(numbers),
        )


def _dates(post: Post) -> Sequence[Dates]:
    facts = post.circumstances
    # The date of a news item says nothing of when a title was held.
    if facts.status == "mentioned" or not facts.periods:
        return [(None, None)]
    if facts.status == "left":
        return [
            (start, end) if end and end != NOW else (None, start) for start, end in facts.periods
        ]
    return facts.periods


def _kind(post: Post) -> Kind:
    if post.position:
        return "study" if post.position.endswith(_STUDENTS) else "work"
    role = post.circumstances.activity or post.circumstances.expected
    if role in ("study", "work"):
        return "study" if role == "study" else "work"
    names = (post.scope.organization or "", *post.scope.units)
    return "study" if any(name.endswith(_SCHOOLS) for name in names) else "work"

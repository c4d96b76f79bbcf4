"""The splitter: a pure function from a text and its spans to appointments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from resume_ner.careers.split.circumstances import Dates
from resume_ner.careers.split.cues import read_circumstances
from resume_ner.careers.split.ladders import mark_promotions
from resume_ner.careers.split.linker import Post, link
from resume_ner.careers.split.phrases import JOB, TITLE, Phrase, phrases_of
from resume_ner.careers.split.repairs import linkable
from resume_ner.careers.split.roles import Role, roles_of
from resume_ner.careers.split.scopes import governed_level
from resume_ner.careers.split.tokens import Token, tokenize
from resume_ner.careers.split.turns import dated_in_turn
from resume_ner.knowledge.lexicon import BIOGRAPHY, BODIES, TITLES, any_of
from resume_ner.records import Appointment, Experience, Kind, Span
from resume_ner.text.folding import plain, simplified, tidy
from resume_ner.text.months import NOW, end_as_of

_OWN = BODIES.words("bodies", "own")
_STUDENTS = TITLES.words("titles", "students")
_HONORIFIC = any_of(
    BIOGRAPHY.words("person", "honorifics_male") + BIOGRAPHY.words("person", "honorifics_female")
)
# All that may stand before a title that introduces a person. 任 and 曾 would make it a history.
_INTRODUCTION = re.compile(f".{{1,8}}{_HONORIFIC}[,:][^任曾原]*")


class Reading(NamedTuple):
    """All that the splitter makes of a text."""

    phrases: list[tuple[Phrase, Role]]
    placed: list[tuple[int, Appointment]]
    """Each appointment with the offset of its position, or else of its body's last span."""


def split_spans(
    text: str, spans: Sequence[Span], employer: str | None = None, as_of: str | None = None
) -> list[Appointment]:
    """The posts that a text means, in order.

    `employer` is what 本公司 stands for, and `as_of` (YYYY or YYYY-MM) is when "now" was.
    """
    return [a for _, a in read_spans(text, spans, employer, as_of).placed] if spans else []


def read_spans(
    text: str, spans: Sequence[Span], employer: str | None = None, as_of: str | None = None
) -> Reading:
    in_simplified = simplified(text)
    tokens, found = _cut(text, in_simplified, spans)
    phrases = list(zip(found, roles_of(found), strict=True))
    roles = _roles(phrases)
    linked = [token for token in tokens if token.kind != "POS" or token.start in roles]
    posts = link(linked, read_circumstances(linked, roles))
    if len(posts) > 1:
        posts = list(dated_in_turn(posts))
        mark_promotions(posts)
    if in_simplified != text:
        posts = _as_written(posts, text, in_simplified, spans)
    numbers = count(1)
    placed = [(p.place, a) for p in posts for a in _appointments(p, numbers, employer, as_of)]
    return Reading(phrases, placed)


def phrases_in(text: str, spans: Sequence[Span]) -> list[Phrase]:
    return _cut(text, simplified(text), spans)[1]


def is_own(post: Appointment) -> bool:
    """Whether it is at the writer's own employer: 本公司董事, or 现任副总经理 with no body."""
    end = NOW if _introduces(post) else post.end
    return not post.location and _means_own(post.organization, post.position, end)


def _introduces(post: Appointment) -> bool:
    """An undated title beside the name is a present one: 某先生：副总经理，1973年生."""
    if not isinstance(post, Experience) or not post.position or post.start or post.end:
        return False
    before = plain(post.source.partition(post.position)[0])
    return not post.sequential and bool(_INTRODUCTION.fullmatch(before))


def _means_own(organization: str | None, title: str | None, end: str | None) -> bool:
    if organization:
        return tidy(organization) in _OWN
    return end == NOW and not governed_level(simplified(title or ""))


def _cut(text: str, in_simplified: str, spans: Sequence[Span]) -> tuple[list[Token], list[Phrase]]:
    if in_simplified != text:
        spans = [replace(span, text=simplified(span.text)) for span in spans]
    tokens = tokenize(in_simplified, linkable(in_simplified, spans))
    return tokens, phrases_of(tokens, plain(in_simplified))


def _roles(phrases: Sequence[tuple[Phrase, Role]]) -> dict[int, Role]:
    """By the start of each span, less the titles that are no post at any body: 注册会计师."""
    return {
        span.start: "mention" if role == "event" and phrase.kind == JOB else role
        for phrase, role in phrases
        if phrase.kind != TITLE or role not in ("credential", "event")
        for span in phrase.spans
    }


def _as_written(
    posts: Sequence[Post], text: str, in_simplified: str, spans: Sequence[Span]
) -> list[Post]:
    """The linker works in simplified characters, and results have those of the text."""
    spelling = {simplified(span.text): span.text for span in spans}

    def written(name: str) -> str:
        if name not in spelling:
            first = in_simplified.find(name)
            spelling[name] = text[first : first + len(name)] if first >= 0 else name
        return spelling[name]

    return [
        post._replace(
            scope=post.scope._replace(
                location=tuple(map(written, post.scope.location)),
                organization=post.scope.organization and written(post.scope.organization),
                units=tuple(map(written, post.scope.units)),
            ),
            position=post.position and written(post.position),
            circumstances=replace(
                post.circumstances, notes=tuple(map(written, post.circumstances.notes))
            ),
        )
        for post in posts
    ]


def _appointments(
    post: Post, numbers: Iterator[int], own: str | None, as_of: str | None
) -> Iterator[Appointment]:
    scope, facts = post.scope, post.circumstances
    organization, dates = scope.organization, _dates(post)
    if own and not scope.location and _means_own(organization, post.position, dates[-1][1]):
        organization = own
    place, name = "".join(scope.location), organization or ""
    employer = name + place if scope.place_follows else place + name
    for start, end in dates:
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
    # The date of a news item or of an offence says nothing of when a title was held.
    if facts.role == "mention" or not facts.periods:
        return [(None, None)]
    if facts.status == "left":
        return [
            (start, end) if end and end != NOW else (None, start) for start, end in facts.periods
        ]
    return facts.periods


def _kind(post: Post) -> Kind:
    if post.position:
        return "study" if simplified(post.position).endswith(_STUDENTS) else "work"
    return "study" if post.circumstances.role == "study" else "work"

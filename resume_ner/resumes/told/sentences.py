"""A told line as its readers need it: split, and cut into sentences and clauses."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from resume_ner.careers.split.phrases import Phrase
from resume_ner.careers.split.roles import Role
from resume_ner.careers.split.splitter import read_spans
from resume_ner.records import Appointment, Span
from resume_ner.text.dates import Period, find_periods
from resume_ner.text.folding import plain, simplified

_MARKS = re.compile(r"[,;。!?()\n]")
_SENTENCE_ENDS = ";。!?\n"


class Clause(NamedTuple):
    start: int
    end: int
    text: str
    """Folded, and at the length that it has as written."""
    periods: list[Period]
    phrases: list[tuple[Phrase, Role]]
    """Like the periods, those that begin in it. Their offsets are the line's."""
    depth: int
    """How many brackets it stands in."""


class Sentence(NamedTuple):
    """It ends at a full stop or a semicolon that stands outside brackets."""

    start: int
    end: int
    clauses: list[Clause]
    posts: list[tuple[int, Appointment]]
    """Those that are the person's own, each with its offset."""


def sentences_of(text: str, spans: Sequence[Span]) -> list[Sentence]:
    reading = read_spans(text, spans)
    own = sorted((p for p in reading.placed if p[1].status != "mentioned"), key=lambda p: p[0])
    places = [place for place, _ in own]
    sentences: list[Sentence] = []
    clauses: list[Clause] = []
    for clause, mark in _clauses(plain(simplified(text)), reading.phrases):
        clauses.append(clause)
        if mark in ("", "。") or (mark in _SENTENCE_ENDS and not clause.depth):
            start, end = clauses[0].start, clause.end + len(mark)
            posts = own[bisect_left(places, start) : bisect_left(places, end)]
            sentences.append(Sentence(start, end, clauses, sorted(posts, key=_number)))
            clauses = []
    return sentences


def _number(placed: tuple[int, Appointment]) -> int:
    return placed[1].number


def _clauses(folded: str, phrases: list[tuple[Phrase, Role]]) -> Iterator[tuple[Clause, str]]:
    """Each with the mark that ends it. No mark inside a name or a period ends one."""
    masked = list(folded)
    for phrase, _ in phrases:
        first, last = phrase.spans[0].start, phrase.spans[-1].end
        masked[first:last] = "\0" * (last - first)
    periods = list(find_periods("".join(masked)))
    for period in periods:
        masked[period.first : period.stop] = "\0" * (period.stop - period.first)
    period_places = [period.first for period in periods]
    phrase_places = [phrase.spans[0].start for phrase, _ in phrases]
    start = depth = 0
    for end in [*(mark.start() for mark in _MARKS.finditer("".join(masked))), len(folded)]:
        own_periods, own_phrases = (
            slice(bisect_left(places, start), bisect_left(places, end))
            for places in (period_places, phrase_places)
        )
        text, mark = folded[start:end], folded[end : end + 1]
        yield Clause(start, end, text, periods[own_periods], phrases[own_phrases], depth), mark
        depth = 0 if mark == "。" else max(0, depth + (mark == "(") - (mark == ")"))
        start = end + 1

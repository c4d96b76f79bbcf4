"""A career that is told, and not laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from resume_ner.records import Appointment, Education, Ending, Experience, Span, positional_values
from resume_ner.resumes.person import Detail
from resume_ner.resumes.told.dated_lists import DURING
from resume_ner.resumes.told.education import Stay, education_of, stays_in
from resume_ner.resumes.told.endings import Endings
from resume_ner.resumes.told.entries import Entry, entries_in, main_post, without_summaries
from resume_ner.resumes.told.profile import details_in
from resume_ner.resumes.told.sentences import sentences_of
from resume_ner.resumes.told.timeline import Timeline
from resume_ner.text.folding import simplified
from resume_ner.text.months import NOW, in_order, is_before

TaggedLine = tuple[str, Sequence[Span]]

# Less than this is a stray mark, a footnote or a rank.
_WORDS = re.compile(r"(?<![（(])[^\W\d_]{4}(?![）)])")
_INTERN = re.compile("实习(?!研究员)|见习生")


class Told(NamedTuple):
    experiences: Sequence[Experience]
    education: Sequence[Education] = ()
    details: Sequence[Detail] = ()
    ending: Ending | None = None


def read_told(lines: Sequence[TaggedLine]) -> Told:
    """One person's paragraphs or dated entries, in order, each with the tagger's spans."""
    by_line: list[list[Entry]] = []
    stays: list[Stay] = []
    details: list[Detail] = []
    endings = Endings()
    described: Entry | None = None
    for text, spans in _with_asides_joined(lines):
        sentences = sentences_of(text, spans)
        details += details_in(text, sentences, is_opening=not any(map(_is_dated, by_line)))
        by_line.append([])
        for sentence in sentences:
            own = stays_in(text, sentence)
            stays += own
            if sentence.posts:
                by_line[-1] += entries_in(text, sentence, own)
                described = last if (last := by_line[-1][-1]).posts[-1].start else None
            elif any(clause.periods for clause in sentence.clauses):
                described = None
            elif described:
                described.description.append(text[sentence.start : sentence.end])
            endings.read(text, sentence, chain.from_iterable(by_line))
        if described:
            described.description.append("\n")
    entries = without_summaries(by_line)
    experiences = tuple(_experiences(entries, endings.of_all))
    return Told(experiences, education_of(stays), details, endings.of_career(entries, experiences))


def _is_dated(entries: Sequence[Entry]) -> bool:
    return any(post.start for entry in entries for post in entry.posts)


def _with_asides_joined(lines: Sequence[TaggedLine]) -> list[TaggedLine]:
    """A line that opens with 其间 belongs in brackets after the entry before it."""
    joined: list[TaggedLine] = []
    for text, spans in lines:
        if joined and DURING.match(text):
            entry, own = joined.pop()
            opening, closing = ("", "") if text.lstrip()[0] in "（(" else ("（", "）")
            head = entry.rstrip("。；; ") + opening
            moved = [replace(s, start=s.start + len(head), end=s.end + len(head)) for s in spans]
            tail = text.rstrip("。；; ") + closing if closing else text
            joined.append((head + tail, [*own, *moved]))
        else:
            joined.append((text, spans))
    return joined


def _experiences(entries: Sequence[Entry], ends: Sequence[Ending]) -> Iterator[Experience]:
    mains = [main_post(entry.posts) for entry in entries]
    posts = [post for entry in entries for post in entry.posts]
    departures = [post for post in posts if post.status == "left"]
    moves = [date for entry in entries for date in entry.moves]
    death = max((end.date for end in ends if end.how == "death"), default=None)
    # If a post began later, the death was somebody else's.
    death = death if all(in_order(main.start, death) for main in mains) else None
    dates = [end.date for end in ends if end.how != "death"]
    timeline = Timeline([*mains, *departures], dates, death, posts=posts, moves=moves)
    values = positional_values(Appointment)
    for entry, main in zip(entries, mains, strict=True):
        description = "".join(entry.description).strip()
        description = description if _WORDS.search(description) else ""
        for post in entry.posts:
            is_work = post.kind == "work"
            added: tuple[Any, ...] = (
                description if is_work else "",
                _inferred_end(post, main, entry, timeline),
                is_work and _is_internship(post, entry.source),
                entry.source,
            )
            yield Experience(*values(post), *added, number=post.number)


def _inferred_end(
    post: Appointment, main: Appointment, entry: Entry, timeline: Timeline
) -> str | None:
    if left := entry.left.get(post):
        return min(left, timeline.end_of(post) or left)
    if post.end or not post.start or post.status != "held":
        return timeline.end_of(post)
    # A job that began during an entry lasts as long as the entry: 局长（2004.06兼书记）.
    is_within = post.kind == "work" and not is_before(post.start, main.start or post.start)
    if main.end:
        return main.end if is_within and in_order(post.start, main.end) else None
    end = timeline.end_of(post) if is_within or post.start == main.start else None
    return end or (NOW if post.start in entry.open_since else None)


def _is_internship(post: Appointment, source: str) -> bool:
    """By its title, or if it has none, by the verb after its body: 在云杉公司实习."""
    return bool(
        _INTERN.search(simplified(post.position or source.partition(post.text[-2:])[2][:4]))
    )

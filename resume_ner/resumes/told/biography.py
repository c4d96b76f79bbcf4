"""A career that is told, and not laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from resume_ner.knowledge.lexicon import BIOGRAPHY, any_of
from resume_ner.records import Appointment, Education, Ending, Experience, Span, positional_values
from resume_ner.resumes.person import Detail
from resume_ner.resumes.told.dated_lists import DURING
from resume_ner.resumes.told.education import Stay, education_of, stays_in
from resume_ner.resumes.told.entries import Entry, entries_in, main_post, without_summaries
from resume_ner.resumes.told.profile import details_in
from resume_ner.resumes.told.sentences import Sentence, sentences_of
from resume_ner.resumes.told.timeline import Timeline
from resume_ner.text.folding import simplified
from resume_ner.text.months import NOW, in_order, is_before

TaggedLine = tuple[str, Sequence[Span]]

_ENDS = {
    kind: re.compile(f"{any_of(words)}(?![前人干])")
    for kind, words in BIOGRAPHY.groups("ends").items()
}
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
    ends: list[Ending] = []
    described: Entry | None = None
    for text, spans in _with_asides_joined(lines):
        sentences = sentences_of(text, spans)
        details += details_in(text, sentences)
        by_line.append([])
        for sentence in sentences:
            own = stays_in(text, sentence)
            stays += own
            ends += _ends_in(text, sentence)
            if sentence.posts:
                by_line[-1] += entries_in(text, sentence, own)
                described = last if (last := by_line[-1][-1]).posts[-1].start else None
            elif any(clause.periods for clause in sentence.clauses):
                described = None
            elif described:
                described.description.append(text[sentence.start : sentence.end])
        if described:
            described.description.append("\n")
    entries = without_summaries(by_line)
    experiences = tuple(_experiences(entries, ends))
    return Told(experiences, education_of(stays), details, _ending(entries, ends))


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


def _ending(entries: Sequence[Entry], ends: Sequence[Ending]) -> Ending | None:
    """The first that no post follows. A dismissal outweighs the removal that comes before it."""
    starts = [main_post(entry.posts).start for entry in entries]
    final = [end for end in ends if all(in_order(start, end.date) for start in starts)]
    return min(final, key=lambda end: (end.how == "removal", end.date), default=None)


def _ends_in(text: str, sentence: Sentence) -> Iterator[Ending]:
    """Each death, retirement or dismissal that has a date."""
    date = None
    for clause in sentence.clauses:
        date = next((p.end or p.start for p in reversed(clause.periods)), date)
        has_post = any(role == "post" for _, role in clause.phrases)
        if date and date != NOW and not has_post:
            for how in (how for how, words in _ENDS.items() if words.search(clause.text)):
                yield Ending(how, date, text[sentence.start : sentence.end].strip())
        elif has_post and any(post.status == "held" for _, post in sentence.posts):
            date = None


def _experiences(entries: Sequence[Entry], ends: Sequence[Ending]) -> Iterator[Experience]:
    mains = [main_post(entry.posts) for entry in entries]
    departures = [post for entry in entries for post in entry.posts if post.status == "left"]
    death = max((end.date for end in ends if end.how == "death"), default=None)
    # If a post began later, the death was somebody else's.
    death = death if all(in_order(main.start, death) for main in mains) else None
    timeline = Timeline([*mains, *departures], [e.date for e in ends if e.how != "death"], death)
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

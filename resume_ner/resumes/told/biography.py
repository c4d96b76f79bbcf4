"""A career that is told, and not laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from resume_ner.knowledge.lexicon import BIOGRAPHY, any_of
from resume_ner.records import Appointment, Education, Experience, Span, positional_values
from resume_ner.resumes.person import Detail
from resume_ner.resumes.told.education import Stay, education_of, stays_in
from resume_ner.resumes.told.profile import details_in
from resume_ner.resumes.told.sentences import Sentence, sentences_of
from resume_ner.resumes.told.timeline import Timeline, is_side_seat
from resume_ner.text.folding import simplified
from resume_ner.text.months import NOW

TaggedLine = tuple[str, Sequence[Span]]

_DURING = re.compile(r"\s*(?:[（(]\s*[其期][间間]|[其期][间間][:：])")
_ENDS = re.compile(
    rf"{any_of(word for words in BIOGRAPHY.groups('ends').values() for word in words)}(?![前人干])"
)
_INTERN = re.compile("实习(?!研究员)|见习生")


class Told(NamedTuple):
    experiences: Sequence[Experience]
    education: Sequence[Education] = ()
    details: Sequence[Detail] = ()


@dataclass
class _Entry:
    """A sentence that has posts."""

    posts: list[Appointment]
    source: str
    open_since: set[str | None]
    """The starts that have a dash and no end after them."""
    description: list[str] = field(default_factory=list)


def read_told(lines: Sequence[TaggedLine]) -> Told:
    """One person's paragraphs or dated entries, in order, each with the tagger's spans."""
    entries: list[_Entry] = []
    stays: list[Stay] = []
    details: list[Detail] = []
    ends: list[str] = []
    described: _Entry | None = None
    for text, spans in _with_asides_joined(lines):
        sentences = sentences_of(text, spans)
        details += details_in(text, sentences)
        for sentence in sentences:
            own = stays_in(text, sentence)
            stays += own
            ends += _ends_in(sentence)
            if sentence.posts:
                entries.append(_entry(text, sentence, own))
                described = entries[-1] if entries[-1].posts[-1].start else None
            elif any(clause.periods for clause in sentence.clauses):
                described = None
            elif described:
                described.description.append(text[sentence.start : sentence.end])
        if described:
            described.description.append("\n")
    return Told(tuple(_experiences(entries, ends)), education_of(stays), details)


def _with_asides_joined(lines: Sequence[TaggedLine]) -> list[TaggedLine]:
    """A line that opens with 其间 belongs in brackets after the entry before it."""
    joined: list[TaggedLine] = []
    for text, spans in lines:
        if joined and _DURING.match(text):
            entry, own = joined.pop()
            opening, closing = ("", "") if text.lstrip()[0] in "（(" else ("（", "）")
            head = entry.rstrip("。；; ") + opening
            moved = [replace(s, start=s.start + len(head), end=s.end + len(head)) for s in spans]
            tail = text.rstrip("。；; ") + closing if closing else text
            joined.append((head + tail, [*own, *moved]))
        else:
            joined.append((text, spans))
    return joined


def _ends_in(sentence: Sentence) -> Iterator[str]:
    """The date of a death, a retirement or a dismissal."""
    date = None
    for clause in sentence.clauses:
        date = next((p.end or p.start for p in reversed(clause.periods)), date)
        has_post = any(role == "post" for _, role in clause.phrases)
        if date and date != NOW and not has_post and _ENDS.search(clause.text):
            yield date
        elif has_post and any(post.status == "held" for _, post in sentence.posts):
            date = None


def _entry(text: str, sentence: Sentence, stays: Sequence[Stay]) -> _Entry:
    # A graduation's lone date is a start to the splitter.
    ended = {(place, s.entry.end): s.entry.start for s in stays for place in s.places}
    begun = {(place, s.entry.start): s.entry.end for s in stays for place in s.places}
    posts = []
    for place, post in sentence.posts:
        if post.start and not post.end and (place, post.start) in ended:
            post = replace(post, start=ended[place, post.start], end=post.start)
        elif not post.end and (end := begun.get((place, post.start))):
            post = replace(post, end=end)
        posts.append(post)
    periods = [period for clause in sentence.clauses for period in clause.periods]
    source = text[sentence.start : sentence.end].strip()
    open_since = {period.start for period in periods if period.is_open}
    return _Entry(posts, source, open_since, [_rest(text, sentence)])


def _rest(text: str, sentence: Sentence) -> str:
    """What the sentence goes on to say after the clause of its last post, less any brackets."""
    last = max(place for place, _ in sentence.posts)
    for clause in sentence.clauses:
        opened, closed = (sum(map(text[: clause.start].count, pair)) for pair in ("（(", "）)"))
        if clause.start > last and text[clause.start - 1] in "，," and opened <= closed:
            return text[clause.start : sentence.end]
    return ""


def _experiences(entries: Sequence[_Entry], ends: Sequence[str]) -> Iterator[Experience]:
    departures = [post for entry in entries for post in entry.posts if post.status == "left"]
    timeline = Timeline([*(_main_post(entry.posts) for entry in entries), *departures], ends)
    values = positional_values(Appointment)
    for entry in entries:
        description = "".join(entry.description).strip()
        for post in entry.posts:
            # A post in brackets has a date of its own, which the next entry says nothing of.
            is_main = post.start == _main_post(entry.posts).start
            end = timeline.end_of(post) if is_main else None
            is_current = not post.end and post.start in entry.open_since and post.status == "held"
            title = post.position or entry.source.partition(post.text[-2:])[2][:4]
            yield Experience(
                *values(post),
                description if post.kind == "work" else "",
                end or (NOW if is_current else None),
                post.kind == "work" and bool(_INTERN.search(simplified(title))),
                entry.source,
                number=post.number,
            )


def _main_post(posts: Sequence[Appointment]) -> Appointment:
    """The first that is held and is no side seat, of those under the entry's first date."""
    held = [post for post in posts if post.status == "held" and post.start] or posts
    first = [post for post in held if post.start == held[0].start]
    return next((post for post in first if not is_side_seat(post)), held[0])

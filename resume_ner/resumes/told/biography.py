"""A career that is told, and not laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from resume_ner.knowledge.lexicon import BIOGRAPHY, any_of
from resume_ner.records import Appointment, Education, Ending, Experience, Span, positional_values
from resume_ner.resumes.person import Detail
from resume_ner.resumes.told.education import Stay, education_of, stays_in
from resume_ner.resumes.told.profile import details_in
from resume_ner.resumes.told.sentences import Sentence, sentences_of
from resume_ner.resumes.told.timeline import Timeline, is_side_seat
from resume_ner.text.folding import plain, simplified
from resume_ner.text.months import NOW, in_order, is_before, month_number

TaggedLine = tuple[str, Sequence[Span]]

_DURING = re.compile(r"\s*(?:[（(]\s*[其期][间間]|[其期][间間][:：])")
_MEANWHILE = re.compile("(?<=[，,；;])[其期][间間]")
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


@dataclass
class _Entry:
    """A sentence that has posts, or one stage of it."""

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
    ends: list[Ending] = []
    described: _Entry | None = None
    for text, spans in _with_asides_joined(lines):
        sentences = sentences_of(text, spans)
        details += details_in(text, sentences)
        for sentence in sentences:
            own = stays_in(text, sentence)
            stays += own
            ends += _ends_in(text, sentence)
            if sentence.posts:
                entries += _stages(_entry(text, sentence, own), _at_top_level(text, sentence))
                described = entries[-1] if entries[-1].posts[-1].start else None
            elif any(clause.periods for clause in sentence.clauses):
                described = None
            elif described:
                described.description.append(text[sentence.start : sentence.end])
        if described:
            described.description.append("\n")
    experiences = tuple(_experiences(entries, ends))
    return Told(experiences, education_of(stays), details, _ending(entries, ends))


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


def _ending(entries: Sequence[_Entry], ends: Sequence[Ending]) -> Ending | None:
    """The first that no post follows. A dismissal outweighs the removal that comes before it."""
    starts = [_main_post(entry.posts).start for entry in entries]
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


def _stages(entry: _Entry, at_top_level: Sequence[bool]) -> list[_Entry]:
    """1990年任科长，1995年任处长 is two entries, though it is one sentence."""
    stages: list[list[Appointment]] = [[]]
    for post, is_top in zip(entry.posts, at_top_level, strict=True):
        if is_top and stages[-1] and _moves_on(_main_post(stages[-1]), post, entry):
            stages.append([])
        stages[-1].append(post)
    return [replace(entry, posts=posts) for posts in stages]


def _moves_on(main: Appointment, post: Appointment, entry: _Entry) -> bool:
    """A post within a year of another is usually added to it: 1月任副书记，3月任市长."""
    if not main.start or not post.start or post.concurrent or post.status != "held":
        return False
    if main.end:
        return main.end != NOW and in_order(main.end, post.start)
    months = month_number(post.start) - month_number(main.start)
    return months >= 12 and main.start not in entry.open_since


def _at_top_level(text: str, sentence: Sentence) -> list[bool]:
    """Whether each post stands outside brackets, and before any 其间."""
    during = _MEANWHILE.search(text, sentence.start, sentence.end)
    stop = during.start() if during else sentence.end
    outer = [range(c.start, min(c.end, stop)) for c in sentence.clauses if not c.depth]
    return [any(place in clause for clause in outer) for place, _ in sentence.posts]


def _rest(text: str, sentence: Sentence) -> str:
    """What the sentence goes on to say after the clause of its last post, outside brackets."""
    last = max(place for place, _ in sentence.posts)
    for clause in sentence.clauses:
        mark = plain(text[clause.start - 1 : clause.start])
        is_proposal = any(role == "mention" for _, role in clause.phrases) and "提名" in clause.text
        if clause.start > last and mark == "," and not clause.depth and not is_proposal:
            return text[clause.start : sentence.end]
    return ""


def _experiences(entries: Sequence[_Entry], ends: Sequence[Ending]) -> Iterator[Experience]:
    mains = [_main_post(entry.posts) for entry in entries]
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
    post: Appointment, main: Appointment, entry: _Entry, timeline: Timeline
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


def _main_post(posts: Sequence[Appointment]) -> Appointment:
    """The first that is held and is no side seat, of those under the entry's first date."""
    held = [post for post in posts if post.status == "held" and post.start] or posts
    first = [post for post in held if post.start == held[0].start]
    return next((post for post in first if not is_side_seat(post)), held[0])

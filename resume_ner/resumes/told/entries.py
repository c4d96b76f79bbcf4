"""The entries of a told career: the posts of one sentence, or of one stage in it."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

from resume_ner.knowledge.lexicon import CUES, any_of
from resume_ner.records import Appointment
from resume_ner.resumes.told.education import Stay
from resume_ner.resumes.told.sentences import Sentence
from resume_ner.resumes.told.timeline import is_side_seat
from resume_ner.text.folding import plain
from resume_ner.text.months import NOW, in_order, month_number

_MEANWHILE = re.compile("(?<=[，,；;])[其期][间間]")
_MOVES = re.compile(any_of(CUES.words("cues", "moves")))


@dataclass
class Entry:
    posts: list[Appointment]
    source: str
    open_since: set[str | None]
    """The starts that have a dash and no end after them."""
    description: list[str] = field(default_factory=list)
    moves: set[str] = field(default_factory=set)
    """The dates in its sentence at which 调任 leaves one post for another."""
    left: dict[Appointment, str] = field(default_factory=dict)
    """When each post was given up, where later words say so without naming it."""

    @property
    def jobs(self) -> list[Appointment]:
        return [post for post in self.posts if post.kind == "work" and post.status == "held"]

    def leave(self, date: str) -> None:
        """Of undated posts, only the last is known to have lasted until then."""
        for post in [post for post in self.jobs if post.start] or self.jobs[-1:]:
            if not post.end and in_order(post.start, date):
                self.left.setdefault(post, date)


def entries_in(text: str, sentence: Sentence, stays: Sequence[Stay]) -> list[Entry]:
    return _stages(_entry(text, sentence, stays), _at_top_level(text, sentence))


def main_post(posts: Sequence[Appointment]) -> Appointment:
    """The first that is held and is no side seat, of those under the entry's first date."""
    held = [post for post in posts if post.status == "held" and post.start] or posts
    first = [post for post in held if post.start == held[0].start]
    return next((post for post in first if not is_side_seat(post)), held[0])


def without_summaries(lines: Sequence[Sequence[Entry]]) -> list[Entry]:
    """The entries of all lines, less the undated posts that another line dates.

    If the undated one is held now, the dated one is open.
    """
    latest = {
        _identity(post): (number, entry, post)
        for number, line in enumerate(lines)
        for entry in line
        for post in entry.posts
        if post.start and post.kind == "work"
    }
    for number, line in enumerate(lines):
        for entry in line:
            for post in [post for post in entry.posts if not post.start]:
                other, dated, twin = latest.get(_identity(post), (number, entry, post))
                if other != number and post.end in (None, twin.end or NOW):
                    entry.posts.remove(post)
                    dated.open_since |= {twin.start} if post.end == NOW else set()
    return [entry for line in lines for entry in line if entry.posts]


def _identity(post: Appointment) -> Hashable:
    return post.location[-1:], post.organization, post.units, post.position, post.status


def _entry(text: str, sentence: Sentence, stays: Sequence[Stay]) -> Entry:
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
    return Entry(posts, source, open_since, [_rest(text, sentence)], _moves(sentence))


def _moves(sentence: Sentence) -> set[str]:
    return {
        post.start
        for clause in sentence.clauses
        if not clause.depth and (verb := _MOVES.search(clause.text))
        for place, post in sentence.posts
        if post.start and post.kind == "work" and clause.start + verb.start() < place < clause.end
    }


def _stages(entry: Entry, at_top_level: Sequence[bool]) -> list[Entry]:
    """1990年任科长，1995年任处长 is two entries, though it is one sentence."""
    stages: list[list[Appointment]] = [[]]
    for post, is_top in zip(entry.posts, at_top_level, strict=True):
        if is_top and stages[-1] and _moves_on(main_post(stages[-1]), post, entry):
            stages.append([])
        stages[-1].append(post)
    return [replace(entry, posts=posts) for posts in stages]


def _moves_on(main: Appointment, post: Appointment, entry: Entry) -> bool:
    """A post within a year of another is usually added to it: 1月任副书记，3月任市长."""
    if not main.start or not post.start or post.concurrent or post.status != "held":
        return False
    if main.end:
        return main.end != NOW and in_order(main.end, post.start)
    months = month_number(post.start) - month_number(main.start)
    is_moved = months > 0 and post.start in entry.moves
    return is_moved or (months >= 12 and main.start not in entry.open_since)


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

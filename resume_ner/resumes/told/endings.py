"""What a told career says of ends without naming a post: a death, a retirement, 卸任."""

import re
from collections.abc import Iterable, Iterator, Sequence

from resume_ner.careers.split.splitter import is_own
from resume_ner.knowledge.lexicon import BIOGRAPHY, CUES, any_of
from resume_ner.records import Ending, Experience
from resume_ner.resumes.told.entries import Entry, main_post
from resume_ner.resumes.told.sentences import Sentence
from resume_ner.text.months import NOW, in_order

_DEPARTURE = "departure"
_ENDS = {
    kind: re.compile(f"{any_of(words)}(?![前人干])")
    for kind, words in BIOGRAPHY.groups("ends").items()
}
_ENDS[_DEPARTURE] = re.compile(f"{any_of(CUES.words('life', 'quits'))}(?:.{{0,2}}职务?)?[ .]*$")


class Endings:
    def __init__(self) -> None:
        self.of_all: list[Ending] = []
        """Those that end every open post."""
        self._of_one: list[Ending] = []
        """Retirements from one employer."""

    def read(self, text: str, sentence: Sentence, entries: Iterable[Entry]) -> None:
        """`entries` are those so far, with the sentence's own. The last job's may get an end."""
        ends = list(_ends_in(text, sentence))
        jobs = [entry for entry in entries if entry.jobs] if ends else []
        for end in ends:
            if end.how == _DEPARTURE:
                if jobs:
                    jobs[-1].leave(end.date)
            elif end.how == "retirement" and _is_from_one_employer(end, jobs):
                jobs[-1].leave(end.date)
                self._of_one.append(end)
            else:
                self.of_all.append(end)

    def of_career(self, entries: Sequence[Entry], posts: Sequence[Experience]) -> Ending | None:
        """The first that no post follows. A dismissal outweighs the removal that comes before."""
        starts = [main_post(entry.posts).start for entry in entries]
        ends = self.of_all if any(map(_goes_on, posts)) else self.of_all + self._of_one
        final = [end for end in ends if all(in_order(start, end.date) for start in starts)]
        return min(final, key=lambda end: (end.how == "removal", end.date), default=None)


def _ends_in(text: str, sentence: Sentence) -> Iterator[Ending]:
    """Each that has a date."""
    date = None
    for clause in sentence.clauses:
        date = next((p.end or p.start for p in reversed(clause.periods)), date)
        has_post = any(role == "post" for _, role in clause.phrases)
        if date and date != NOW and not has_post:
            is_last = not clause.depth and all(place < clause.start for place, _ in sentence.posts)
            for how in (how for how, words in _ENDS.items() if words.search(clause.text)):
                if how != _DEPARTURE or is_last:
                    yield Ending(how, date, text[sentence.start : sentence.end].strip())
        elif has_post and any(post.status == "held" for _, post in sentence.posts):
            date = None


def _is_from_one_employer(end: Ending, jobs: Sequence[Entry]) -> bool:
    """Whether it is told with a post that is background, and not the career's latest step."""
    if not jobs or jobs[-1].source != end.source:
        return False
    *earlier, last = (main_post(entry.jobs) for entry in jobs)
    is_elsewhere = not is_own(last) and any(map(is_own, earlier))
    return is_elsewhere or not (last.start and all(in_order(p.start, last.start) for p in earlier))


def _goes_on(post: Experience) -> bool:
    end = post.end or post.end_inferred
    is_open = end == NOW or (not end and bool(post.start or is_own(post)))
    return post.kind == "work" and post.status == "held" and is_open

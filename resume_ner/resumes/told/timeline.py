"""When a post with only a start ended, by the other entries of a dated list."""

from collections import defaultdict
from collections.abc import Iterable

from resume_ner.records import Appointment
from resume_ner.text.months import is_before


class Timeline:
    def __init__(self, entries: Iterable[Appointment]) -> None:
        """`entries` are the first posts of the list's lines."""
        self._starts: dict[str, set[str]] = {"work": set(), "study": set()}
        self._departures: dict[str | None, set[tuple[str, str]]] = defaultdict(set)
        for entry in entries:
            if entry.status == "left" and entry.end:
                self._departures[entry.position].add((entry.organization or "", entry.end))
            elif entry.start and not entry.concurrent:
                self._starts[entry.kind].add(entry.start)

    def end_of(self, post: Appointment) -> str | None:
        """When the next main entry begins, or the post is given up if that is sooner."""
        start = post.start
        if post.status != "held" or not start or post.end:
            return None
        # Study, like a joint post, goes on beside a job and does not end it.
        dates = self._starts["work"] | self._starts[post.kind]
        departures = self._departures[post.position]
        dates |= {end for body, end in departures if body in (post.organization or "")}
        return min((d for d in dates if is_before(start, d)), default=None)

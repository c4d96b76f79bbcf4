"""When a post with only a start ended, by the other entries of a career."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from resume_ner.careers.split.ladders import replaces
from resume_ner.knowledge.lexicon import BIOGRAPHY
from resume_ner.records import Appointment
from resume_ner.text.folding import simplified
from resume_ner.text.months import NOW, in_order, is_before

_SIDE = BIOGRAPHY.groups("side")
_ACADEMIC = BIOGRAPHY.groups("academic")
_CAMPUSES = BIOGRAPHY.words("study", "inner_schools")


class Timeline:
    def __init__(
        self,
        entries: Iterable[Appointment],
        ends: Iterable[str] = (),
        death: str | None = None,
        *,
        posts: Iterable[Appointment] = (),
        moves: Iterable[str] = (),
    ) -> None:
        """`entries` are the posts that open the career's entries, and those that were given up.

        `ends` are the dates of retirements and dismissals, which end every open post. A `death`
        also ends those that are said to be held now. Any of the `posts` ends another grade of
        itself. `moves` are the dates of transfers, which count even if they lead to a side seat.
        """
        self._mains: list[tuple[str, Appointment]] = []
        self._moves = set(moves)
        self._grades: dict[Hashable, set[tuple[str, str]]] = defaultdict(set)
        self._departures: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self._ends, self._death = {*ends, *filter(None, [death])}, death
        for entry in entries:
            if entry.status == "left" and entry.end:
                self._departures[_title(entry)].add((_body(entry), entry.end))
            elif entry.start and not entry.concurrent and not is_side_seat(entry):
                self._mains.append((entry.start, entry))
        for post in posts:
            if post.start and post.position and (post.kind, post.status) == ("work", "held"):
                self._grades[_office(post)].add((post.start, _title(post)))

    def end_of(self, post: Appointment) -> str | None:
        """When the next main entry begins, or the post is given up or replaced if sooner."""
        start = post.start
        if post.status == "held" and post.end == NOW:
            return self._death
        if post.status != "held" or not start or post.end:
            return None
        title = _title(post)
        ends = {end for body, end in self._departures[title] if body in _body(post)}
        ends |= {date for date, later in self._grades[_office(post)] if replaces(later, title)}
        if post.concurrent or not is_side_seat(post):
            ends |= self._moves | self._next_starts(post)
        dates = [date for date in ends if is_before(start, date)]
        return min([*dates, *(date for date in self._ends if in_order(start, date))], default=None)

    def _next_starts(self, post: Appointment) -> set[str]:
        """Study, like a joint post, goes on beside a job and does not end it."""
        school = _body(post)
        is_scholar = school.endswith(_CAMPUSES)
        return {
            start
            for start, later in self._mains
            if later.kind in ("work", post.kind)
            and not (is_scholar and later.organization == post.organization and _keeps(post, later))
        }


def _keeps(post: Appointment, later: Appointment) -> bool:
    """A professor who becomes a dean or a supervisor there is a professor still."""
    chairs, supervisors = _ACADEMIC["chairs"], _ACADEMIC["supervisors"]
    is_office = not _title(later).endswith(chairs)
    return _title(later).endswith(supervisors) or (
        is_office and _title(post).endswith(chairs + supervisors)
    )


def is_side_seat(post: Appointment) -> bool:
    """A seat on a society, a board or an assembly, which is held beside a main post."""
    title, body = _title(post), _body(post)
    is_member = title in _SIDE["members"] and not post.units and body.endswith(_SIDE["assemblies"])
    is_nominal = title.endswith(_SIDE["titles"]) and not title.startswith(("销售", "客户", "首席"))
    is_society = bool(title) and body.endswith(_SIDE["bodies"]) and "党组" not in post.units
    is_nominal |= title in _SIDE["board"]
    return is_member or is_nominal or is_society or title.startswith(_SIDE["openings"])


def _title(post: Appointment) -> str:
    return simplified(post.position or "")


def _office(post: Appointment) -> Hashable:
    return post.location[-1:], _body(post), post.units


def _body(post: Appointment) -> str:
    """A head of government is written now with 政府, now without."""
    name = simplified(post.organization or "")
    return "" if name.endswith("政府") else name

"""When a post with only a start ended, by the other entries of a career."""

from collections import defaultdict
from collections.abc import Iterable

from resume_ner.knowledge.lexicon import BIOGRAPHY
from resume_ner.records import Appointment
from resume_ner.text.folding import simplified
from resume_ner.text.months import NOW, in_order, is_before

_SIDE = BIOGRAPHY.groups("side")


class Timeline:
    def __init__(
        self, entries: Iterable[Appointment], ends: Iterable[str] = (), death: str | None = None
    ) -> None:
        """`entries` are the posts that open the career's entries, and those that were given up.

        `ends` are the dates of retirements and dismissals, which end every open post. A `death`
        also ends those that are said to be held now.
        """
        self._starts: dict[str, set[str]] = {"work": set(), "study": set()}
        self._departures: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self._ends, self._death = {*ends, *filter(None, [death])}, death
        for entry in entries:
            if entry.status == "left" and entry.end:
                self._departures[_title(entry)].add((_body(entry), entry.end))
            elif entry.start and not entry.concurrent and not is_side_seat(entry):
                self._starts[entry.kind].add(entry.start)

    def end_of(self, post: Appointment) -> str | None:
        """When the next main entry begins, or the post is given up if that is sooner."""
        start = post.start
        if post.status == "held" and post.end == NOW:
            return self._death
        if post.status != "held" or not start or post.end:
            return None
        # Study, like a joint post, goes on beside a job and does not end it.
        is_kept = is_side_seat(post) and not post.concurrent
        starts = set() if is_kept else self._starts["work"] | self._starts[post.kind]
        ends = {end for body, end in self._departures[_title(post)] if body in _body(post)}
        dates = [date for date in starts if is_before(start, date)]
        dates += [date for date in ends if is_before(start, date)]
        return min([*dates, *(date for date in self._ends if in_order(start, date))], default=None)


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


def _body(post: Appointment) -> str:
    """A head of government is written now with 政府, now without."""
    name = simplified(post.organization or "")
    return "" if name.endswith("政府") else name

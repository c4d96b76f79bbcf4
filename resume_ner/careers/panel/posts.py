"""The posts that one person held, each with its rank and its months."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from resume_ner.careers.normalize.career import Standing, standings
from resume_ner.careers.normalize.normalizer import by_line
from resume_ner.careers.ranks.coder import Code, Coder, Stage
from resume_ner.careers.ranks.tables import STEP
from resume_ner.careers.ranks.titles import without_acting
from resume_ner.knowledge.firms import firm_key
from resume_ner.knowledge.gazetteer import Division
from resume_ner.knowledge.successors import latest_form
from resume_ner.records import Experience, Resume, ShortForms
from resume_ner.text.folding import tidy
from resume_ner.text.months import NOW, month_number, year_of

# A post with no known end is counted for one term of office.
TERM_MONTHS = 60
# The first and the last of a list of successive posts are taken to have lasted this long.
_SURE_MONTHS = 12
_SECONDED = ("挂职", "挂任", "借调")


@dataclass(slots=True, eq=False)
class Held:
    post: Experience
    standing: Standing
    code: Code
    end: str | None
    """As written, or else as inferred."""
    months: range
    """A month belongs to whoever came in it, and not to whoever left. Empty if it is undated."""
    sure_months: range
    """The same, but for one of a 历任 list, whose period is the list's."""
    stages: tuple[Stage, ...]

    def rank_at(self, moment: int | None) -> str | None:
        """With no moment, its last."""
        for since, rank in reversed(self.stages[1:]):
            if moment is None or month_number(since or "") <= moment:
                return rank
        return self.stages[0].rank

    @property
    def title(self) -> str:
        return _title(self.post.position)

    @property
    def division(self) -> Division | None:
        place = self.standing.place
        return latest_form(place.division) if place and place.division else None

    @property
    def identity(self) -> Hashable:
        """What two lines share if they tell of one post."""
        place, body = self.standing.place, self.standing.body
        name = firm_key(body.own_name or "")
        return self.division, place.rest if place else (), name, body.units, self.title

    @property
    def has_ended(self) -> bool:
        """Its months stop at a date of the career's, and at no limit of ours."""
        return bool(self.post.start) and self.end not in (None, NOW) and not self.post.first_seen

    @property
    def is_seconded(self) -> bool:
        return any(note.startswith(_SECONDED) for note in self.post.notes)


@lru_cache(maxsize=20_000)
def _title(position: str | None) -> str:
    return without_acting(tidy(position or ""))


def held_posts(resume: Resume, short_forms: ShortForms, coder: Coder, now: str) -> list[Held]:
    held: list[Held] = []
    lines = by_line(resume.experiences)
    for posts, found in zip(lines, standings(lines, short_forms), strict=True):
        line = [
            _held(post, standing, code, coder, now)
            for post, standing, code in zip(posts, found, coder.codes(found), strict=True)
            if post.status == "held"
        ]
        _narrow_lists([one for one in line if one.post.sequential and one.months])
        held += line
    return held


def _held(post: Experience, standing: Standing, code: Code, coder: Coder, now: str) -> Held:
    end = post.end or post.end_inferred
    months = _months(post.start, end, post.first_seen, now)
    return Held(post, standing, code, end, months, months, coder.stages(standing, code))


@lru_cache(maxsize=50_000)
def _months(start: str | None, end: str | None, first_seen: str | None, now: str) -> range:
    coming = month_number(now) + 1
    if start is None:
        # 现任, in a text of a known date: it counts for the years in which it was seen.
        seen = first_seen or (now if end == NOW else None)
        last = year_of(now if end == NOW else end) if end else 0
        return range(year_of(seen) * 12 + 1, last * 12 + 13) if seen else range(0)
    first = month_number(start)
    if end is None:
        return range(first, min(first + TERM_MONTHS, coming))
    if end == NOW:
        return range(first, coming)
    return range(first, last_month_seen(end) + 1 if first_seen else month_number(end))


def last_month_seen(date: str) -> int:
    """A text that is dated by its year alone, as an annual report is, tells of that year's end."""
    return month_number(date if "-" in date else f"{date}-12")


def _narrow_lists(listed: Sequence[Held]) -> None:
    lists = defaultdict(list)
    for one in listed:
        lists[one.months].append(one)
    for months, steps in lists.items():
        # 市委副书记、副市长、代市长、市长 is one appointment, made in three steps.
        acted = {one.title for one in steps if one.code.acting}
        if (
            acted
            and {one.title.replace("副", "") for one in steps if one.title != "副书记"} <= acted
        ):
            continue
        for one in steps:
            one.sure_months = range(0)
        if len({one.identity for one in steps}) == 1:
            steps[-1].sure_months = months
        elif len(months) > 1:
            span = min(_SURE_MONTHS, len(months) // len(steps))
            steps[0].sure_months = months[:span]
            steps[-1].sure_months = months[len(months) - span :]


def by_weight(posts: Sequence[Held], moment: int | None = None) -> list[Held]:
    """The one that a career would be known by, first: a mayor is a deputy party secretary too."""

    def weight(one: Held) -> tuple[bool, bool, int, bool, bool, int]:
        post = one.post
        is_nominal = post.units[-1:] in (("党组",), ("党委",)) or "候选人" in one.title
        return (
            post.kind != "work",
            one.is_seconded,
            -STEP.get(one.rank_at(moment) or "", -1),
            post.concurrent,
            is_nominal,
            -one.months.start,
        )

    return sorted(posts, key=weight)

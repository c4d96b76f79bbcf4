"""A row for each person and year."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from resume_ner.careers.panel.posts import Held, by_weight
from resume_ner.careers.panel.spells import Spell, spells_of
from resume_ner.records import Resume

COLUMNS = (
    *("year", "text", "rank", "sector", "division_code", "place", "organization", "position"),
    *("kind", "start", "end", "acting", "sequential", "other_posts", "source"),
)
_EMPTY = {**dict.fromkeys(COLUMNS), "acting": False, "sequential": False}


class Calendar(NamedTuple):
    years: range | None
    """None for those that the careers cover."""
    month: int
    """That of the day on which each year is looked at."""

    def moment(self, year: int) -> int:
        return year * 12 + self.month

    def first_year_from(self, month: int) -> int:
        return -((self.month - month) // 12)

    def years_in(self, months: range) -> range:
        """Those whose day falls in the months, or in the one that ends them."""
        first, last = self.first_year_from(months.start), (months.stop - self.month) // 12
        if self.years is not None:
            first, last = max(first, self.years.start), min(last, self.years.stop - 1)
        return range(first, last + 1)


def person_years(
    resume: Resume, held: Sequence[Held], calendar: Calendar
) -> Iterator[dict[str, Any]]:
    dated = [one for one in held if one.months]
    by_year: dict[int, list[Held]] = {}
    for one in dated:
        for year in calendar.years_in(one.months):
            by_year.setdefault(year, []).append(one)
    spells = {part: spell for spell in spells_of(held) for part in spell.parts}
    covered = range(min(by_year), max(by_year) + 1) if by_year else range(0)
    cells: dict[tuple[tuple[Held, str | None], ...], dict[str, Any]] = {(): _EMPTY}
    for year in calendar.years or covered:
        moment = calendar.moment(year)
        posts = _on(moment, by_year.get(year, ()))
        key = tuple((one, one.rank_at(moment)) for one in posts)
        if key not in cells:
            cells[key] = _cells(by_weight(posts, moment), spells, moment)
        yield {"id": resume.id, **resume.columns, **cells[key], "year": year}


def _on(moment: int, posts: Sequence[Held]) -> tuple[Held, ...]:
    """A post that ends in that very month counts if no other has begun."""
    found = [one for one in posts if moment in one.months]
    if not any(one.post.kind == "work" for one in found):
        found = [one for one in posts if moment in one.months or one.has_ended]
    sure = {one.months for one in found if one.post.sequential and moment in one.sure_months}
    return tuple(one for one in found if one.months not in sure or _is_sure(one, moment))


def _is_sure(one: Held, moment: int) -> bool:
    return not one.post.sequential or moment in one.sure_months


def _cells(posts: Sequence[Held], spells: dict[Held, Spell], moment: int) -> dict[str, Any]:
    main = posts[0]
    is_vague = not _is_sure(main, moment)
    # Nothing says which of a 历任 list was held in its middle years.
    shown = [one for one in posts if one.post.sequential and one.months == main.months]
    shown = sorted(shown, key=lambda one: one.post.number) if is_vague else [main]
    spell = None if is_vague else spells.get(main)
    division = _shared([one.division for one in shown])
    others = dict.fromkeys(one.post.text for one in posts if one not in shown)
    return {
        "year": None,
        "text": "、".join(one.post.text for one in shown),
        "rank": _shared([one.rank_at(moment) for one in shown]),
        "sector": _shared([one.code.sector for one in shown]),
        "division_code": division and division.terms[-1].code,
        "place": division and division.name,
        "organization": _shared([one.standing.body.name or one.post.employer for one in shown]),
        "position": _shared([one.post.position for one in shown]),
        "kind": main.post.kind,
        "start": spell.start if spell else main.post.start,
        "end": spell.end if spell else main.end,
        "acting": all(one.code.acting for one in posts if one.identity == main.identity),
        "sequential": main.post.sequential,
        "other_posts": "；".join(others) or None,
        "source": main.post.source or main.post.text,
    }


def _shared(values: Sequence[Any]) -> Any:
    return values[0] if all(value == values[0] for value in values) else None

"""A row for each place, year and holder of an office."""

import logging
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from resume_ner.careers.normalize.bodies import ORGANS, SHORT_FORMS
from resume_ner.careers.panel.posts import Held
from resume_ner.careers.panel.spells import Spell, spells_of
from resume_ner.careers.panel.years import Calendar
from resume_ner.careers.ranks.coder import Coder
from resume_ner.knowledge.places import stem
from resume_ner.records import Resume
from resume_ner.text.folding import tidy

COLUMNS = (
    *("office", "place", "division_code", "year", "start", "end", "acting", "conflict"),
    *("level", "rank", "text", "source"),
)

_GOVERNMENTS = tuple(ORGANS[word].format("") for word in ("政府", "行署"))
_COMMITTEE, _LEAGUE = (ORGANS[word].format("") for word in ("委", "团委"))
# What an office calls the places that end in 区 and are no districts.
_NO_DISTRICTS = {"地区": "地", "自治区": "自治区"}
_FEWEST_SHARED = 3
_MEMBERS = ("常委", "委员", "成员", "助理")

_log = logging.getLogger(__name__)


class Doubt(IntEnum):
    """How far a spell's dates leave it open that it covers the day."""

    NONE = 0
    BEGINS_THAT_MONTH = 1
    HAS_ONLY_THAT_YEAR = 2
    ENDS_THAT_MONTH = 3


class Claim(NamedTuple):
    """That one person held an office of one place for a spell."""

    id: str
    office: str
    division_code: str
    since: int
    open_from: int | None
    """The first year of its last line, if nothing in the career says when that ended."""
    career: frozenset[tuple[str, str]]
    years: Mapping[int, tuple[Doubt, dict[str, Any]]]
    """Its row for each year that was asked for."""


def claims_of(
    resume: Resume, held: Sequence[Held], offices: Sequence[str], calendar: Calendar, coder: Coder
) -> Iterator[Claim]:
    named = {one: office for one in held if (office := _office(one, tuple(offices)))}
    career = _steps(held) if named else frozenset()
    for spell in spells_of(named):
        months = range(spell.parts[0].sure_months.start, spell.latest.sure_months.stop)
        is_open = spell.latest.post.end is None and not spell.latest.has_ended
        open_from = calendar.first_year_from(spell.latest.months.start) if is_open else None
        office, division = named[spell.parts[0]], spell.latest.division
        assert division is not None
        seat = {"office": office, "place": division.name, "division_code": division.terms[-1].code}
        years = {}
        for year in calendar.years_in(months):
            moment = calendar.moment(year)
            if moment in months or spell.has_ended:
                row = {"id": resume.id, **resume.columns, **seat, "year": year}
                row |= _cells(spell, year, moment, coder)
                years[year] = _doubt(spell, months, year, moment), row
        code = seat["division_code"]
        yield Claim(resume.id, office, code, months.start, open_from, career, years)


def _doubt(spell: Spell, months: range, year: int, moment: int) -> Doubt:
    if moment not in months:
        return Doubt.ENDS_THAT_MONTH
    if str(year) in (spell.start, spell.end):
        return Doubt.HAS_ONLY_THAT_YEAR
    return Doubt.BEGINS_THAT_MONTH if moment == months.start else Doubt.NONE


def _steps(held: Sequence[Held]) -> frozenset[tuple[str, str]]:
    """In words that two tellings of one career share."""
    dated = (one for one in held if one.post.start and one.post.kind == "work")
    return frozenset(
        (one.post.start or "", f"{one.standing.body.name} {one.title}") for one in dated
    )


def _cells(spell: Spell, year: int, moment: int, coder: Coder) -> dict[str, Any]:
    current = [one for one in spell.parts if moment in one.sure_months]
    current = current or [one for one in spell.parts if one.sure_months.start <= moment][-1:]
    shown = min(current, key=lambda one: one.code.acting)
    return {
        "start": spell.start,
        "end": spell.end,
        "acting": shown.code.acting,
        "conflict": False,
        "level": coder.level(shown.standing.place, year).kind,
        "rank": shown.rank_at(moment),
        "text": shown.post.text,
        "source": shown.post.source or shown.post.text,
    }


def _office(one: Held, offices: tuple[str, ...]) -> str | None:
    place, body = one.standing.place, one.standing.body
    if not (place and place.division and place.is_known and body.own_name) or place.rest:
        return None
    name = place.division.name
    return _named(name[len(stem(name)) :], body.own_name, body.units, one.title, offices)


@lru_cache(maxsize=50_000)
def _named(
    level: str, body: str, units: tuple[str, ...], title: str, offices: tuple[str, ...]
) -> str | None:
    """The first of the offices that is a way to write this post without its place."""
    levels = {"", next((s for end, s in _NO_DISTRICTS.items() if level.endswith(end)), level[-1:])}
    short_units = [_short_names(unit) for unit in units]
    tails = {"".join(units), *(short_units[0] if len(units) == 1 else ())}
    bodies = {
        *_short_names(body),
        # 地委 names its level, and is spelled from that below.
        *(word for word, full in ORGANS.items() if full.format("") == body and "地" not in word),
    }
    names = {level + name + tail for level in levels for name in bodies for tail in tails}
    if body == _LEAGUE:
        names |= {
            f"{league}{level}委{tail}"
            for league in ("团", "共青团")
            for level in levels
            for tail in tails
        }
    # 组织部长 alone is the party's, though the league and the unions have one too.
    if body in _GOVERNMENTS or (units and body == _COMMITTEE):
        names |= {level + tail for level in levels for tail in tails if tail or not level}
    # 财政局长 for 财政局 局长, and 市委组织部部长 for 市委 组织部长.
    spellings = {name + title for name in names}
    spellings |= {name + title[1:] for name in names if name.endswith(title[:1])}
    spellings |= {name + title[:-1] + title[-2:] for name in names if len(title) > 2}
    return next((office for office in offices if tidy(office) in spellings), None)


def _short_names(name: str) -> set[str]:
    return {name, *(short for short, full in SHORT_FORMS.items() if full == name)}


def office_years(
    claims: Iterable[Claim], offices: Sequence[str], calendar: Calendar
) -> Iterator[dict[str, Any]]:
    """In the order of the offices, then of the places' codes, then of the years."""
    seats: dict[str, dict[str, list[Claim]]] = {office: defaultdict(list) for office in offices}
    for claim in claims:
        seats[claim.office][claim.division_code].append(claim)
    copies: dict[str, str] = {}
    for office, places in seats.items():
        if not any(claim.years for rivals in places.values() for claim in rivals):
            _log.warning(
                "nobody is %s of a known place in these years; an office is written without its "
                "place, as in 市长, 县委书记 or 财政局局长",
                office,
            )
        for _, rivals in sorted(places.items()):
            yield from _seat_rows(rivals, _is_shared(office), calendar, copies)
    _warn_of(copies)


def _is_shared(office: str) -> bool:
    """Many hold a deputy's title at once, so one's coming says nothing of another's going."""
    is_deputy = "副" in office and "常务副" not in office
    return is_deputy or (office.endswith(_MEMBERS) and not office.endswith("主任委员"))


def _seat_rows(
    claims: Sequence[Claim], is_shared: bool, calendar: Calendar, copies: dict[str, str]
) -> Iterator[dict[str, Any]]:
    by_year = defaultdict(list)
    for claim in claims:
        for year in claim.years:
            by_year[year].append(claim)
    starts = sorted(claim.since for claim in claims)
    for year, rivals in sorted(by_year.items()):
        newest = starts[bisect_right(starts, calendar.moment(year)) - 1]
        holders = _each_once(rivals if is_shared else _likeliest(rivals, year, newest), copies)
        conflict = len(holders) > 1 and not is_shared
        yield from ({**claim.years[year][1], "conflict": conflict} for claim in holders)


def _likeliest(claims: Sequence[Claim], year: int, newest: int) -> list[Claim]:
    """A doubtful claim gives way to a surer one, and one with no end to any later holder."""
    claims = [c for c in claims if c.open_from is None or year < c.open_from or c.since == newest]
    least = min((claim.years[year][0] for claim in claims), default=0)
    return [claim for claim in claims if claim.years[year][0] == least]


def _each_once(claims: Sequence[Claim], copies: dict[str, str]) -> list[Claim]:
    """`copies` gains the id of each career that is an earlier one told again, with that one's."""
    kept: list[Claim] = []
    for claim in claims:
        first = next((o for o in kept if o.id == claim.id or _is_retold(o, claim)), None)
        if first is None:
            kept.append(claim)
        elif first.id != claim.id:
            copies.setdefault(claim.id, first.id)
    return sorted(kept, key=lambda claim: claim.since)


def _is_retold(one: Claim, other: Claim) -> bool:
    """Two people may well share a line, but not most of a career."""
    shared = len({start for start, _ in one.career & other.career})
    return shared >= _FEWEST_SHARED and any(
        2 * shared > len({start for start, _ in claim.career}) for claim in (one, other)
    )


def _warn_of(copies: Mapping[str, str]) -> None:
    for copy, first in list(copies.items())[:1]:
        more = f", as one of {len(copies):,} that do" if len(copies) > 1 else ""
        _log.warning(
            "%s repeats another career (%s)%s; each such holder is shown once, and "
            "--person-key merges a person's rows",
            *(copy, first, more),
        )

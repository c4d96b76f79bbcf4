"""A row for each place, year and holder of an office."""

import logging
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from resume_ner.careers.normalize.bodies import ORGANS, SHORT_FORMS
from resume_ner.careers.panel.posts import Held
from resume_ner.careers.panel.spells import Spell, spells_of
from resume_ner.careers.panel.years import Calendar
from resume_ner.careers.ranks.coder import Coder
from resume_ner.knowledge.places import stem
from resume_ner.records import Resume
from resume_ner.text.folding import tidy
from resume_ner.text.months import NOW

COLUMNS = (
    *("office", "place", "division_code", "year", "start", "end", "acting", "conflict"),
    *("level", "rank", "text", "source"),
)

_GOVERNMENTS = tuple(ORGANS[word].format("") for word in ("政府", "行署"))
_MEMBERS = ("常委", "委员", "成员", "助理")

_log = logging.getLogger(__name__)


class Claim(NamedTuple):
    """That one person held an office on one year's day."""

    is_leaving: bool
    """The spell ends in that very month."""
    is_rough: bool
    """It begins or ends in that year, and the month is not given."""
    since: int
    is_open: bool
    """Nothing in the career says when it ended."""
    career: Hashable
    """What a second copy of the career has too."""
    row: Mapping[str, Any]


def claims_of(
    resume: Resume, held: Sequence[Held], offices: Sequence[str], calendar: Calendar, coder: Coder
) -> Iterator[Claim]:
    named = {one: office for one in held if (office := _office(one, tuple(offices)))}
    career = _fingerprint(held) if named else None
    for spell in spells_of(named):
        months = range(spell.parts[0].sure_months.start, spell.latest.sure_months.stop)
        for year in calendar.years_in(months):
            if calendar.moment(year) in months or (spell.end and spell.start):
                office, moment = named[spell.parts[0]], calendar.moment(year)
                row = _row(resume, office, spell, year, moment, coder)
                yield Claim(
                    is_leaving=moment not in months,
                    is_rough=str(year) in (spell.start, spell.end),
                    since=months.start,
                    is_open=spell.latest.post.end is None and spell.latest.end in (None, NOW),
                    career=career or resume.id,
                    row=row,
                )


def _fingerprint(held: Sequence[Held]) -> bytes | None:
    """Two people may well share a line, but not a whole career."""
    posts = sorted({f"{one.post.start} {one.post.end} {one.post.text}" for one in held})
    is_whole = len({one.post.start for one in held}) > 2
    return blake2b("\n".join(posts).encode(), digest_size=16).digest() if is_whole else None


def _row(
    resume: Resume, office: str, spell: Spell, year: int, moment: int, coder: Coder
) -> dict[str, Any]:
    current = [one for one in spell.parts if moment in one.sure_months]
    current = current or [one for one in spell.parts if one.sure_months.start <= moment][-1:]
    shown = min(current, key=lambda one: one.code.acting)
    division = shown.division
    assert division is not None
    return {
        "id": resume.id,
        **resume.columns,
        "office": office,
        "place": division.name,
        "division_code": division.terms[-1].code,
        "year": year,
        "start": spell.start,
        "end": spell.end,
        "acting": shown.code.acting,
        "conflict": False,
        "level": coder.level(shown.standing.place, year).kind,
        "rank": shown.code.rank,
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
    levels = {"", level[-1:], "地" if level == "地区" else "", "自治区" * level.endswith("自治区")}
    short_units = [_short_names(unit) for unit in units]
    tails = {"".join(units), *(short_units[0] if len(units) == 1 else ())}
    bodies = {
        *_short_names(body),
        *(word for word, full in ORGANS.items() if full.format("") == body),
    }
    names = {level + name + tail for level in levels for name in bodies for tail in tails}
    if units or body in _GOVERNMENTS:
        names |= {level + tail for level in levels for tail in tails if tail or not level}
    # 财政局长 for 财政局 局长, and 市委组织部部长 for 市委 组织部长.
    spellings = {name + title for name in names}
    spellings |= {name + title[1:] for name in names if name.endswith(title[:1])}
    spellings |= {name + title[:-1] + title[-2:] for name in names if len(title) > 2}
    return next((office for office in offices if tidy(office) in spellings), None)


def _short_names(name: str) -> set[str]:
    return {name, *(short for short, full in SHORT_FORMS.items() if full == name)}


def office_years(claims: Iterable[Claim], offices: Sequence[str]) -> Iterator[dict[str, Any]]:
    """In the order of the offices, then of the places' codes, then of the years."""
    seats: dict[tuple[int, str], dict[int, list[Claim]]] = defaultdict(lambda: defaultdict(list))
    for claim in claims:
        row = claim.row
        seats[offices.index(row["office"]), row["division_code"]][row["year"]].append(claim)
    for number in sorted({*range(len(offices))} - {number for number, _ in seats}):
        _log.warning(
            "nobody is %s of a known place in these years; an office is written without its "
            "place, as in 市长, 县委书记 or 财政局局长",
            offices[number],
        )
    for (number, _), years in sorted(seats.items()):
        # Many hold a deputy's title at once, so one's coming says nothing of another's going.
        is_shared = _is_shared(offices[number])
        newest = 0
        for _, rivals in sorted(years.items()):
            newest = max(newest, *(claim.since for claim in rivals))
            holders = _holders(rivals, newest) if not is_shared else _each_once(rivals)
            conflict = len(holders) > 1 and not is_shared
            yield from ({**claim.row, "conflict": conflict} for claim in holders)


def _is_shared(office: str) -> bool:
    is_deputy = "副" in office and "常务副" not in office
    return is_deputy or (office.endswith(_MEMBERS) and not office.endswith("主任委员"))


def _holders(claims: Sequence[Claim], newest: int) -> list[Claim]:
    """A doubtful claim gives way to a sure one, and one with no end to any later holder."""
    claims = [claim for claim in claims if not claim.is_open or claim.since == newest]
    least = min(((claim.is_rough, claim.is_leaving) for claim in claims), default=None)
    return _each_once([claim for claim in claims if (claim.is_rough, claim.is_leaving) == least])


def _each_once(claims: Sequence[Claim]) -> list[Claim]:
    by_person = {claim.career: claim for claim in reversed(claims)}
    return sorted(by_person.values(), key=lambda claim: claim.since)

"""What a division became when it changed its name: 襄樊市 is 襄阳市, and 宜春地区 is 宜春市."""

from collections import Counter
from functools import cache

from resume_ner.knowledge.gazetteer import (
    COUNTY,
    LAST_YEAR,
    PREFECTURE,
    Division,
    called,
    coded,
    names_like,
)
from resume_ner.knowledge.places import provinces_of, stem


@cache
def latest_form(division: Division) -> Division:
    """One that was merged into a place that already existed stays itself."""
    year = division.terms[-1].last
    if year >= LAST_YEAR:
        return division
    heir = _namesake(division, year) or _by_counties(division, year) or _by_code(division, year)
    return latest_form(heir) if heir else division


def _is_new(heir: Division, division: Division, year: int) -> bool:
    begins = any(term.first == year + 1 for term in heir.terms)
    existed = any(term.first <= year <= term.last for term in heir.terms)
    return begins and not existed and heir.level == division.level


def _namesake(division: Division, year: int) -> Division | None:
    """昆山县 became 昆山市. The old name must be gone, or two forms could lead to each other."""
    alike = (d for name in names_like(division.name) for d in called(name))
    for heir in alike:
        is_near = bool(provinces_of(heir) & provinces_of(division))
        if stem(heir.name) == stem(division.name) and is_near and _is_new(heir, division, year):
            return heir
    return None


def _by_counties(division: Division, year: int) -> Division | None:
    """伊克昭盟 became 鄂尔多斯市, which took most of its counties."""
    if division.level != PREFECTURE:
        return None
    prefix = division.terms[-1].code[:4]
    counties = [d for number in range(1, 100) for d in coded(f"{prefix}{number:02}", year)]
    kept = [county for county in counties if county.terms[-1].last > year]
    for heir, count in Counter(county.parent(year + 1) for county in kept).most_common(1):
        if heir and 2 * count > len(kept) and _is_new(heir, division, year):
            return heir
    return None


def _by_code(division: Division, year: int) -> Division | None:
    """A county's code passed to others in the renumberings of the 1980s, but not since."""
    if division.level == COUNTY and year < 1990:
        return None
    heirs = coded(division.terms[-1].code, year + 1)
    return next((heir for heir in heirs if _is_new(heir, division, year)), None)

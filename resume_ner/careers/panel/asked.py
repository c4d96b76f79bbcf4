"""The years, the day and the offices of a panel, as a user writes them."""

import re
from collections.abc import Iterable
from datetime import date

from resume_ner.careers.panel.years import Calendar
from resume_ner.errors import InputError
from resume_ner.text.folding import tidy

_YEARS = re.compile(r"([0-9]{4})(?:(?:[-~:–—至到]+|\.\.)([0-9]{4}))?")
_DAY = re.compile(r"(?:([0-9]{4})[-./年])?([0-9]{1,2})(?:月?|[-./月]([0-9]{1,2})日?)")
_EARLIEST, _LATEST = 1800, 2200
_LEAP_YEAR = 2000


def calendar_of(years: str | None, on: str) -> Calendar:
    day = _DAY.fullmatch(tidy(on))
    try:
        month = date(_LEAP_YEAR, int(day[2] if day else 0), int((day and day[3]) or 1)).month
    except ValueError:
        raise InputError(f"the day is {on!r}; give a month and a day, such as 12-31") from None
    if day and day[1] and years:
        raise InputError(f"the day {on} has a year; beside years, give only its month and day")
    years = years or (day and day[1])
    return Calendar(_years(years) if years else None, month)


def _years(written: str) -> range:
    found = _YEARS.fullmatch(tidy(written).replace(" ", ""))
    first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not _EARLIEST <= first <= last <= _LATEST:
        raise InputError(f"the years are {written!r}; give the first and the last, as in 2000-2020")
    return range(first, last + 1)


def offices_of(written: Iterable[str]) -> list[str]:
    """Each once, from names or from lists of them."""
    lists = list(written)
    names = (name.strip() for names in lists for name in re.split("[,，、]", names))
    offices = list(dict.fromkeys(filter(None, names)))
    if lists and not offices:
        raise InputError("no office is named; give one or more, such as 市长,市委书记")
    return offices

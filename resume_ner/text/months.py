"""Arithmetic on dates as results have them: YYYY or YYYY-MM, and for an end also "now"."""

import re
from datetime import date

NOW = "now"
_WRITTEN = re.compile(r"[0-9]{4}(-(0[1-9]|1[0-2]))?")


def is_date(text: str) -> bool:
    return bool(_WRITTEN.fullmatch(text))


def this_month() -> str:
    return f"{date.today():%Y-%m}"


def year_of(written: str) -> int:
    return int(written[:4])


def month_number(written: str) -> int:
    """For counting months. A date with only its year is taken for the middle of that year."""
    return year_of(written) * 12 + int(written[5:] or 7)


def is_before(first: str, second: str) -> bool:
    """Whether it surely is: 2011 is neither before nor after 2011-03."""
    return first[: len(second)] < second[: len(first)]


def in_order(start: str | None, end: str | None) -> bool:
    return not start or not end or end == NOW or not is_before(end, start)


def end_as_of(start: str | None, end: str | None, as_of: str | None) -> str | None:
    """The end, with the date of the text in place of "now" unless the post began after that."""
    return as_of if as_of and end == NOW and in_order(start, as_of) else end


def months_of(start: str, end: str, now: str) -> range:
    """The months of a period that have begun. 2020-01 to 2020-03 is three."""
    end = now if end == NOW else end
    return range(month_number(start), min(month_number(now), month_number(end)) + ("-" in end))

"""Dates and periods as people write them."""

import calendar
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from resume_ner.text.folding import plain
from resume_ner.text.months import NOW, in_order

EARLIEST_YEAR, LATEST_YEAR = 1800, 2099
# A two-digit year from here up is of the twentieth century.
_CENTURY_PIVOT = 40
# Taiwan counts 1912 as 民国元年.
_REPUBLIC_EPOCH = 1911

_NUMERALS = str.maketrans("〇○零OΟ一二三四五六七八九元正", "0000012345678911")
_MONTH_NAMES = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

_NUMBER = r"(?:\d{1,2}|[元正]|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_CHINESE_YEAR = "[一二][〇○零OΟ0一二三四五六七八九]{3}"
# Without its month, 九八年 is a date only where it cannot be a count of years, as 七八年 can.
_SHORT_YEAR = (
    rf"[\d〇○零一二三四五六七八九]{{2}}(?=年{_NUMBER}月)|[〇○零][〇○零一二三四五六七八九]"
    "|九[〇○零一二三四五六七八九]|八[〇○零一二三四五六七八]"
)
_MONTH_DAY = rf"(?P<month>{_NUMBER}) ?月份?(?: ?(?P<day>{_NUMBER}) ?[日号])?"
_SEASON = (
    "(?:[上中下]旬|[上下]半年|第?[一二三四1-4]季度|[春夏秋冬][季天]?|[寒暑]假|暑期"
    "|[年月]?[初底末]|[年月]?中(?=[-至到起任,]|$| ))?"
)
_NOT_A_DATE = r"(?![\d%届级期人名万余多元个号项篇]|年[代度级])"
_FORMS = [
    re.compile(form, re.IGNORECASE | re.ASCII)
    for form in (
        rf"(?:(?P<year>\d{{4}}|{_CHINESE_YEAR}|{_SHORT_YEAR})|民[国國] ?(?P<republic>\d{{2,3}}))"
        rf" ?年(?![代度级級])"
        rf"(?: ?{_MONTH_DAY}| ?(?P<bare_month>\d\d?)(?=[-至到 ]|$))?{_SEASON}",
        r"(?P<year>\d{4}) ?(?P<mark>[./\\·。]|-(?!\d\d?年)) ?(?P<month>\d\d?)(?!\d)"
        r"(?:(?P=mark)(?P<day>\d\d?)(?![\d./年月]))?[月日]?",
        r"(?P<month>\d\d?)[./](?P<year>\d{4})(?!\d)",
        rf"(?P<month_name>{'|'.join(_MONTH_NAMES)})[a-z]{{0,6}}\.?,? ?(?P<year>\d{{4}})(?!\d)",
        rf"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)?{_NOT_A_DATE}(?P<weak>)",
        rf"(?P<year>\d{{4}}){_NOT_A_DATE}(?P<weak>)",
        rf"(?P<year>\d\d)[./](?P<month>\d\d?){_NOT_A_DATE}(?P<weak>)",
        rf"(?P<relative>[同当當是次翌]年)(?:{_MONTH_DAY})?{_SEASON}",
        rf"{_MONTH_DAY}{_SEASON}",
    )
]
_CANDIDATE = re.compile(
    # The first character alone rules out most places.
    r"(?=[\da-z〇○零一二三四五六七八九同当當是次翌至迄民])"
    rf"(?:(?<![\da-z])(?:\d|{'|'.join(_MONTH_NAMES)})|[一二][九八〇○零OΟ0]"
    r"|(?<![十百〇○零一二三四五六七八九])[〇○零一二三四五六七八九](?=.年)"
    r"|[同当當是次翌]年|[至迄]今|民[国國])",
    re.IGNORECASE | re.ASCII,
)
_LINK = re.compile(
    r"\.? *(?:起|[开開]始)? *(?:[-_][-_ ]*至?|一+(?![〇○零八九]..年)|至|到|(?i:to)) *"
    # Two full dates side by side have lost their dash.
    r"| *(?=\d{4}[./年]\d)"
)
_PRESENT = re.compile(
    r"(?:至今|迄今|以[来來]|今(?!年)|[现現][在今]|目前|在[职職]"
    r"|(?:till |to )?(?:present|now|current))",
    re.IGNORECASE,
)
_THEN_PRESENT = re.compile(r" *(?:起|[开開]始)?,? *(?:至今|迄今|以[来來])")
_OPEN_DASH = re.compile(r" *(?:-|至(?:[ ,]|$))")
# The end of 1983-85年 or 2005.03-09, which leans on its start.
_SHORT_END = re.compile(r"(\d\d?)(?![\d./月])(年?)")
_UNTIL = ("至", "止于", "止於", "直到")
_COUNT = r"[\d〇零一二两三四五六七八九十]+"
LOOSE_DATE = rf"{_COUNT}(?: ?[年./-] ?(?:{_COUNT}(?: ?[月./-] ?(?:{_COUNT} ?[日号]?)?)?)?)?"
"""A pattern for whatever is shaped like a date, where the words beside it say that it is one."""


class Period(NamedTuple):
    """`first` and `stop` are offsets. An impossible date is None."""

    first: int
    stop: int
    start: str | None
    end: str | None
    is_range: bool
    is_open: bool = False
    """A dash follows the start, and no end: 2022.10-"""


class _Date(NamedTuple):
    stop: int
    year: int | None
    month: int | None
    weak: bool = False
    """Only digits, which are a date in a range or at the head of a line, and a number elsewhere."""

    @property
    def text(self) -> str | None:
        if self.year is None:
            return None
        return f"{self.year}-{self.month:02}" if self.month else str(self.year)


@cache
def _number(written: str) -> int:
    tens, ten, units = written.translate(_NUMERALS).partition("十")
    return int(tens or 1) * 10 + int(units or 0) if ten else int(tens)


def _checked(stop: int, year: int | None, month: int | None, day: int | None, weak: bool) -> _Date:
    if year is None or not EARLIEST_YEAR <= year <= LATEST_YEAR:
        return _Date(stop, None, None, weak)
    if month is not None and not 1 <= month <= 12:
        return _Date(stop, None, None, weak)
    if month and day is not None and not 1 <= day <= calendar.monthrange(year, month)[1]:
        return _Date(stop, None, None, weak)
    return _Date(stop, year, month, weak)


def _date_at(text: str, place: int, before: _Date | None) -> _Date | None:
    """The date that starts at `place`. One without a year takes it from the date `before`."""
    for form in _FORMS:
        if match := form.match(text, place):
            break
    else:
        return None
    parts = match.groupdict()
    written_month = parts.get("month") or parts.get("bare_month")
    # Databases write a month that is not known as 00.
    month = _number(written_month) if written_month and written_month != "00" else None
    if name := parts.get("month_name"):
        month = _MONTH_NAMES.index(name.lower()) + 1
    day = _number(parts["day"]) if parts.get("day") else None

    year = before.year if before else None
    if written_year := parts.get("year"):
        year = _number(written_year)
        if len(written_year) == 2:
            year += 1900 if year >= _CENTURY_PIVOT else 2000
    elif of_republic := parts.get("republic"):
        year = int(of_republic) + _REPUBLIC_EPOCH
    elif year and parts.get("relative") in ("次年", "翌年"):
        year += 1
    elif before and not parts.get("relative") and (month or 0) < (before.month or 0):
        year = None
    return _checked(match.end(), year, month, day, "weak" in parts)


def _end_at(text: str, place: int, start: _Date) -> _Date | None:
    if date := _date_at(text, place, start):
        return date
    short = _SHORT_END.match(text, place)
    if not short or start.year is None:
        return None
    if start.month and not short[2]:
        return _checked(short.end(), start.year, int(short[1]), None, False)
    return _checked(short.end(), start.year // 100 * 100 + int(short[1]), None, None, False)


def find_periods(text: str) -> Iterator[Period]:
    """The periods of a `plain` text, in order. A lone date is a start."""
    place = 0
    before: _Date | None = None
    while candidate := _CANDIDATE.search(text, place):
        first, place = candidate.span()
        if candidate[0].endswith("今"):
            yield Period(first, place, None, NOW, False)
            continue
        start = _date_at(text, first, before)
        if start is None:
            continue
        place = start.stop
        link = _LINK.match(text, place)
        present = _THEN_PRESENT.match(text, place) or (link and _PRESENT.match(text, link.end()))
        end = _end_at(text, link.end(), start) if link and not present else None
        if start.weak and not _is_meant(text, first, start, end, bool(present)):
            continue
        before = end or start
        if present:
            place = present.end()
            yield Period(first, place, start.text, NOW, True)
        elif end:
            place = end.stop
            # Of a period that ends before it starts, there is no telling which date is wrong.
            dates = (start.text, end.text) if in_order(start.text, end.text) else (None, None)
            yield Period(first, place, *dates, True)
        elif text.endswith(_UNTIL, 0, first) and not text.endswith("截至", 0, first):
            yield Period(first, place, None, start.text, False)
        else:
            is_open = bool(_OPEN_DASH.match(text, place))
            yield Period(first, place, start.text, None, False, is_open)


def _is_meant(text: str, first: int, start: _Date, end: _Date | None, present: bool) -> bool:
    """Whether bare digits are a date, and not a stock code or an amount."""
    if start.year is None:
        return bool(end and end.year and not end.weak)
    if present or (end and (end.year or not end.weak)):
        return True
    at_head = first < 8 and not text[:first].strip(" (")
    follows = text.startswith(("起", "任", "-", "加入", "进入"), start.stop)
    return (at_head or follows) and text[first : first + 4].isdigit()


def read_date(written: str) -> str | None:
    """A text that is one date, as YYYY or YYYY-MM; None if it is anything else."""
    text = re.sub(r"[ T]\d\d?:\d\d.*", "", plain(written).strip())
    # With the year last, the month is known only if the other number cannot be one.
    if year_last := re.fullmatch(r"(\d\d?)[./-](\d\d?)[./-](\d{4})", text):
        month, day = sorted(map(int, year_last.group(1, 2)))
        text = f"{year_last[3]}.{month}.{day}" if day > 12 or day == month else ""
    text = re.sub(r"^\d\d?[ -]([A-Za-z]{3,9})[ -]", r"\1 ", text)
    date = _date_at(text, 0, None)
    return date.text if date and date.stop == len(text) else None

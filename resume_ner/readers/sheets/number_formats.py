"""A stored number as its cell's format shows it, except that no digit is rounded away."""

import operator
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache

_CODES = {
    "0": [1],
    "0.00": [2],
    "#,##0": [3, 37, 38],
    "#,##0.00": [4, 39, 40],
    "0%": [9],
    "0.00%": [10],
    "m/d/yy": [14, 15, 16, 17, 22, 30],
    "h:mm": [18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56],
    "[h]:mm:ss": [46],
    "yyyy年m月": [27, 36, 50, 52, 57],
    "m月d日": [28, 29, 51, 53, 54, 58],
    "yyyy年m月d日": [31],
}
BUILT_IN = {number: code for code, numbers in _CODES.items() for number in numbers}
"""The formats that a workbook names only by number, as Chinese Excel has them (ECMA-376, 18.8.30).
Those that come out in ISO form anyway share one code."""

_TOKEN = re.compile(
    r'"[^"]*"|\[[^]]*]|[\\_*].|general|y+|m+|d+|h+|s+|e[+-](?=[0#?])|e+|a{3,}|.', re.I | re.S
)
# e is the year of an era, which is the common year but in Taiwan and Japan.
_OWN_ERA = re.compile(r"\[\$-(?:\w*4(?:04|11)|zh-TW|ja-JP)\b", re.I)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_SECONDS_A_DAY = 86_400


def stored_number(written: str) -> Decimal:
    """A spreadsheet works to 15 digits, and what a file holds beyond them is noise."""
    return Decimal(written if written.isdecimal() else f"{float(written):.15g}")


def shown(value: Decimal, code: str = "", from_1904: bool = False) -> str:
    section = next((tokens for tokens in _sections(code) if _applies(tokens, value)), ())
    keys = {token[0].lower() for token in section}
    if not value.is_finite() or not section or any(t.lower() in ("e+", "e-") for t in section):
        return f"{value:f}"
    if any(re.fullmatch(r"\[(h+|m+|s+)]", token, re.I) for token in section):
        minutes, seconds = divmod(round(value * _SECONDS_A_DAY), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if keys & set("eymdhs"):
        return _date(value, section, bool(keys & set("hs")), from_1904)
    # A fraction, and a number in a cell that is meant for text.
    if "@" in keys or {"?", "/"} <= keys:
        return f"{value:f}"
    return _number(value, section).strip()


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _applies(section: Sequence[str], value: Decimal) -> bool:
    conditions = filter(None, map(_CONDITION.fullmatch, section))
    return all(_COMPARISONS[found[1]](value, Decimal(found[2])) for found in conditions)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token[1:] if token[0] == "\\" else token.strip('"')


def _date(days: Decimal, section: Sequence[str], has_time: bool, from_1904: bool) -> str:
    """3/4/19 means another day to each reader, so only a date from the year down is as shown."""
    # Excel counts a 29 February 1900.
    origin = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 + (0 < days < 60))
    try:
        moment = origin + timedelta(seconds=round(days * _SECONDS_A_DAY))
    except OverflowError:
        return f"{days:f}"
    if has_time and 0 <= days < 1:
        return moment.time().isoformat()
    parts = {
        "yyyy": f"{moment.year}",
        "yy": f"{moment:%y}",
        "mm": f"{moment:%m}",
        "m": f"{moment.month}",
        "dd": f"{moment:%d}",
        "d": f"{moment.day}",
    }
    if not any(map(_OWN_ERA.match, section)):
        section = ["yyyy" if token[0] in "eE" else token for token in section]
    asked = [token.lower() for token in section if token.lower().startswith((*"eymd", "aaa"))]
    text = "".join(parts.get(token.lower()) or _literal(token) for token in section)
    if not has_time and set(asked) <= set(parts) and (asked[0] == "yyyy" or "月" in text):
        return text.strip()
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def _number(value: Decimal, section: Sequence[str]) -> str:
    scaled = abs(value).scaleb(2).normalize() if "%" in section else abs(value)
    sign = "-" if value < 0 else ""
    places = [index for index, token in enumerate(section) if token in _DIGITS]
    if not places:
        words = (f"{value:f}" if t.lower() == "general" else _literal(t) for t in section)
        return "".join(words) or f"{value:f}"
    first, last = places[0] - (section[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    body = section[first:last]
    point = body.index(".") if "." in body else len(body)
    whole, _, fraction = f"{scaled:f}".partition(".")
    whole = whole.zfill(body[:point].count("0"))
    fraction = fraction.rstrip("0").ljust(body[point:].count("0"), "0")
    whole = f"{int(whole):,}" if "," in body else _spread(whole, body[:point])
    before, after = ("".join(map(_literal, part)) for part in (section[:first], section[last:]))
    # These formats show thousands or ten thousands, which would round the value.
    if after.startswith(",") or "!" in body or "\\." in body or '"."' in body:
        return f"{value:f}"
    return f"{sign}{before}{whole}{'.' * bool(fraction)}{fraction}{after}"


def _spread(digits: str, tokens: Sequence[str]) -> str:
    """The digits in their places from the right, as in 000-0000. The first takes any more."""
    parts = []
    for token in reversed(tokens):
        parts.append(digits[-1:] if token in _DIGITS else _literal(token))
        digits = digits[:-1] if token in _DIGITS else digits
    return digits + "".join(reversed(parts))

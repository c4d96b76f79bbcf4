"""Where a label's values stand among a resume's lines."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from resume_ner.records import Line
from resume_ner.text.dates import find_periods
from resume_ner.text.folding import folded, plain

_DATE = r"(?:19|20)[\dx×*]{2}(?: ?[./年] ?[\dx×*]{1,2}月?|年)?"
_PLACEHOLDER = re.compile(rf"(?=\S{{0,6}}[x×*]){_DATE}(?:[-~—–至 ]+(?:{_DATE}|至?今))?")
_TWO_LETTERS = re.compile("[a-z]{2}")
_DIGITS = re.compile(r"(?<!\d)\d[\d -]{5,15}\d(?!\d)")


class Place(NamedTuple):
    line: int
    start: int
    end: int


class Finder:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.texts = [folded(line.text) for line in lines]
        self._periods = [list(find_periods(plain(line.text))) for line in lines]

    def matches(self, pattern: str | re.Pattern[str]) -> list[Place]:
        return [
            Place(number, *match.span(match.lastindex or 0))
            for number, text in enumerate(self.texts)
            for match in re.finditer(pattern, text)
        ]

    def value(self, written: str | None) -> list[Place]:
        """With any spaces in it."""
        characters = "".join(folded(written or "").split())
        return self.matches(r"\s*".join(map(re.escape, characters))) if characters else []

    def word(self, written: str) -> list[Place]:
        """Not inside a longer Latin word, as AI is in email."""
        return [
            place
            for place in self.value(written)
            for text in [f" {self.texts[place.line]} "]
            if not any(_TWO_LETTERS.match(text, edge) for edge in (place.start, place.end))
        ]

    def phone(self, digits: str) -> list[Place]:
        numbers = (p for p in self.matches(_DIGITS) if re.sub(r"\D", "", self.text(p)) == digits)
        return list(numbers) or self.value(digits)

    def period(self, start: str | None, end: str | None) -> list[Place]:
        if not start and end in (None, "now"):
            return self.matches(_PLACEHOLDER)
        wanted = [(start, end)] if start else [(None, end), (end, None)]
        return list(self._dates(lambda dates: dates in wanted))

    def _dates(self, is_wanted: Callable[[tuple[str | None, str | None]], bool]) -> Iterator[Place]:
        for number, periods in enumerate(self._periods):
            for period in periods:
                if is_wanted((period.start, period.end)):
                    yield Place(number, period.first, period.stop)

    def is_dated(self, line: int) -> bool:
        return bool(self._periods[line] or _PLACEHOLDER.search(self.texts[line]))

    def text(self, place: Place) -> str:
        return self.texts[place.line][place.start : place.end]

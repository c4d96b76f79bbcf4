"""A header: the line or lines that name one stay, and the appointments that they give."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from resume_ner.careers.split.splitter import placed_appointments
from resume_ner.knowledge.lexicon import (
    BODIES,
    LAYOUT,
)
from resume_ner.records import Appointment, Span
from resume_ner.resumes.statements import Reading, Statement
from resume_ner.text.dates import Period

_BULLET = re.compile(r"\s*(?:[-*·•●▪◦‣]|\d{1,2}[、.)）](?!\d)|[（(]\d{1,2}[)）])")
_POINTERS = BODIES.table("pointers")
_UNIT_ENDINGS = LAYOUT.words("prose", "units")
_PUNCTUATION = " \t\u3000，,。；;：:、|｜/-—）)】]*"


@dataclass(frozen=True, slots=True)
class Header:
    line: str
    text: str
    """`line` with all but its posts and dates blanked."""
    statements: Sequence[Statement]
    """Those that have a span or a date."""
    fields: frozenset[str]
    """The spans' labels, and "date"."""
    is_bare: bool
    """It is fields alone: no verb, no description and hardly another word."""

    @classmethod
    def of(cls, line: str, reading: Reading) -> "Header | None":
        statements = [s for s in reading.statements if s.spans]
        # A date alone is part of a header only on a line of its own.
        if not statements and len(reading.statements) == 1 and reading.statements[0].periods:
            statements = reading.statements
        if not statements:
            return None
        first = statements[0]
        fields = {span.label for statement in statements for span in statement.spans}
        if any(statement.periods for statement in statements):
            fields.add("date")
        rest = line[first.head_end :].strip(_PUNCTUATION)
        is_short = len(rest) <= 8 or reading.has_keys or len(re.findall("[|｜\t]", line)) > 1
        is_bare = len(statements) == 1 and first.start == 0 and not first.told and is_short
        # Beside a date, loose letters are likely a field that the tagger missed.
        allowed = 8 if {"POS", "date"} <= fields else 2 if first.spans else 4
        is_bare = is_bare and first.loose_letters <= allowed
        if not first.spans and not is_bare:
            return None
        return cls(line, reading.text, statements, frozenset(fields), is_bare)

    @property
    def period(self) -> Period | None:
        return next((s.periods[0] for s in self.statements if s.periods), None)

    @property
    def names_body(self) -> bool:
        at_place = "LOC" in self.fields and ("POS" in self.fields or self.statements[0].told)
        return "ORG" in self.fields or at_place

    @property
    def is_bulleted(self) -> bool:
        return bool(_BULLET.match(self.line))

    @property
    def is_item(self) -> bool:
        """It has a list's bullet or a sentence's end, as a line of a description does."""
        return self.is_bulleted or self.line.rstrip()[-1] in "。；;"

    @property
    def opens_with_date(self) -> bool:
        period = self.period
        return period is not None and not any(map(str.isalpha, self.line[: period.first]))

    @property
    def has_preamble(self) -> bool:
        """Whether other words come before the first post or date, as in a biography."""
        first = self.statements[0]
        starts = [span.start for span in first.spans] + [period.first for period in first.periods]
        return not self.is_bare and sum(map(str.isalpha, self.line[: min(starts)])) > 4

    def completed_by(self, other: "Header") -> bool:
        """Whether `other`, on the next line, has fields that this lacks, and none that it has."""
        first = other.statements[0]
        shared = self.fields & other.fields - {"LOC"}
        # Alone on its line, a department reads like an organisation.
        if (
            "POS" in other.fields
            and first.spans[0].label == "ORG"
            and _is_unit(first.spans[0].text)
        ):
            shared -= {"ORG"}
        is_whole = self.names_body and {"POS", "date"} <= self.fields
        if shared or not self.is_bare or (is_whole and other.fields != {"SUB"}):
            return False
        if other.is_bare and not other.is_item:
            return True
        return first.start == 0 and not first.loose_letters and other.line[0] not in "-*·•"

    def joined(self, other: "Header") -> "Header":
        """Both as one line. What followed this one's fields is left out."""
        first, second = self.statements[0], other.statements[0]
        shift = first.head_end + 1
        spans = [
            replace(span, label="SUB") if span.label == "ORG" and "ORG" in self.fields else span
            for span in second.spans
        ]
        statement = replace(
            second,
            end=len(other.line) + shift,
            head_end=second.head_end + shift,
            spans=[*first.spans, *(_moved(span, shift) for span in spans)],
            periods=[
                *first.periods,
                *(p._replace(first=p.first + shift, stop=p.stop + shift) for p in second.periods),
            ],
            loose_letters=first.loose_letters + second.loose_letters,
            told=False,
            studied=first.studied or second.studied,
        )
        return Header(
            f"{self.line[: first.head_end]} {other.line}",
            f"{self.text[: first.head_end]} {other.text[: second.head_end]}",
            [statement],
            self.fields | other.fields,
            other.is_bare,
        )

    def rest(self) -> str:
        return self.line[self.statements[-1].head_end :].lstrip(_PUNCTUATION).strip()

    def entries(self) -> Iterator[tuple[list[Appointment], str]]:
        """Each statement's appointments with the text up to the next one's."""
        spans = [span for statement in self.statements for span in statement.spans]
        text, shift = self.text, 0
        period = self.period
        dates = sum(len(statement.periods) for statement in self.statements)
        employers = sum(span.label == "ORG" for span in spans)
        if period and dates == 1 and employers <= 1 and len(self.statements) == 1:
            # One stay with one date, wherever among the fields that is written.
            written = text[period.first : period.stop]
            if period.first > spans[0].start and (period.start or not period.end):
                shift = len(written) + 1
                text = f"{written} {text[: period.first]}{' ' * len(written)}{text[period.stop :]}"
        placed = placed_appointments(text, [_moved(span, shift) for span in spans])
        starts = [statement.start for statement in self.statements]
        own: list[list[Appointment]] = [[] for _ in starts]
        for place, appointment in placed:
            own[bisect_right(starts, place - shift) - 1].append(appointment)
        ends = [*starts[1:], len(self.line)]
        for statement, appointments, end in zip(self.statements, own, ends, strict=True):
            yield appointments, self.line[statement.head_end : end].lstrip(_PUNCTUATION).strip()


def _moved(span: Span, by: int) -> Span:
    return replace(span, start=span.start + by, end=span.end + by) if by else span


def _is_unit(name: str) -> bool:
    return name in _POINTERS or name.endswith(_UNIT_ENDINGS)

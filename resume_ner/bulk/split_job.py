"""What split does with a parcel, up to the bytes of its output."""

import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import orjson

from resume_ner.bulk.line_job import LineJob, until_error
from resume_ner.bulk.parcels import Outcome
from resume_ner.bulk.repeats import Repeats
from resume_ner.errors import InputError
from resume_ner.pipeline import Pipeline
from resume_ner.readers.entries import Entry
from resume_ner.readers.spans import parse_spans
from resume_ner.records import Appointment, Span
from resume_ner.text.dates import read_date
from resume_ner.writers.sheets import TablePart, record_cells


class _Line(NamedTuple):
    """All that a line's appointments depend on, beside the other lines of its career."""

    text: str
    own_spans: tuple[Span, ...]
    employer: str
    date: str | None


_Career = tuple[_Line, ...]
# Of a line, or of one of its own spans, beside the text.
_PART_BYTES = 200


def _career_bytes(career: _Career) -> int:
    return sum(
        sys.getsizeof(line.text + line.employer) + _PART_BYTES * (1 + len(line.own_spans))
        for line in career
    )


@dataclass(frozen=True)
class SplitJob(LineJob):
    use_spans: bool
    as_of_date: str | None
    as_of_column: str | None
    _repeats: Repeats[_Career] = field(
        default_factory=lambda: Repeats(_career_bytes), compare=False
    )

    def _outcome(self, entries: Sequence[Entry], pipeline: Pipeline) -> Outcome:
        careers, error = until_error(tuple(map(self._line, each)) for each in _careers(entries))
        done = entries[: sum(map(len, careers))]
        return Outcome(self._output(done, careers, pipeline), len(done), [error] if error else [])

    def _line(self, entry: Entry) -> _Line:
        spans = _own_spans(entry) if self.use_spans else ()
        written = _value(entry, "as_of")
        date = read_date(written) if written else self.as_of_date
        if written and not date:
            raise InputError(
                f"{entry.place}: {self.as_of_column} is {written!r}, not a date such as 2024-06"
            )
        return _Line(entry.text, spans, _value(entry, "employer"), date)

    def _appointments(
        self, careers: Sequence[_Career], pipeline: Pipeline
    ) -> Iterator[list[list[Appointment]]]:
        """Those of each line of each career."""
        stages = pipeline.stages
        texts = (line.text for career in careers for line in career)
        tagged = {} if self.use_spans else self._spans(texts, stages.tagger)
        for career in careers:
            yield stages.split_career(
                (text, tagged.get(text, spans), employer, date)
                for text, spans, employer, date in career
            )

    def _packed(self, career: Iterable[list[Appointment]]) -> bytes:
        """A line of JSON for each line. Compressed, several times as many careers can be kept."""
        lines = (list(map(record_cells, a)) for a in career) if self.style.is_table else career
        return zlib.compress(b"\n".join(map(orjson.dumps, lines)), level=1)

    def _output(
        self, entries: Sequence[Entry], careers: Sequence[_Career], pipeline: Pipeline
    ) -> bytes | TablePart:
        if self.style.is_table or self.style.format == "jsonl":
            packed = self._repeats.results(
                careers, lambda new: map(self._packed, self._appointments(new, pipeline))
            )
            results = (line for each in packed for line in zlib.decompress(each).split(b"\n"))
            return self._records(entries, "appointments", results)

        from resume_ner.writers.appointments import appointment_table

        lines = chain.from_iterable(self._appointments(careers, pipeline))
        return "".join(
            f"{appointment_table(_label(entry), entry.text, found, self.style.colour)}\n"
            for entry, found in zip(entries, lines, strict=True)
        ).encode()


def _careers(entries: Iterable[Entry]) -> list[list[Entry]]:
    """The lines of a table's cell together, and any other line alone."""
    careers: list[list[Entry]] = []
    for entry in entries:
        if not entry.continues:
            careers.append([])
        careers[-1].append(entry)
    return careers


def _own_spans(entry: Entry) -> tuple[Span, ...]:
    return tuple(parse_spans(entry.text, entry.values["spans"], entry.place))


def _value(entry: Entry, use: str) -> str:
    return str(entry.values.get(use) or "").strip()


def _label(entry: Entry) -> str:
    return ":".join(str(entry.origin[k]) for k in ("file", "row", "line") if k in entry.origin)

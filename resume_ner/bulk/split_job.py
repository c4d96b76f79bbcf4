"""What split does with a parcel, up to the bytes of its output."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from resume_ner.bulk.line_job import LineJob, until_error
from resume_ner.bulk.parcels import Outcome
from resume_ner.errors import InputError
from resume_ner.pipeline import Pipeline
from resume_ner.pipeline.stages import TaggedLine
from resume_ner.readers.entries import Entry
from resume_ner.readers.spans import parse_spans
from resume_ner.records import Appointment, Span
from resume_ner.text.dates import read_date
from resume_ner.writers.sheets import TablePart, record_cells


@dataclass(frozen=True)
class SplitJob(LineJob):
    use_spans: bool
    as_of_date: str | None
    as_of_column: str | None

    def _outcome(self, entries: Sequence[Entry], pipeline: Pipeline) -> Outcome:
        stages = pipeline.stages
        spans = map(_own_spans, entries) if self.use_spans else self._spans(entries, stages.tagger)
        lines, error = until_error(self._appointments(entries, iter(spans), pipeline))
        output = self._output(entries[: len(lines)], lines)
        return Outcome(output, len(lines), [error] if error else [])

    def _appointments(
        self, entries: Sequence[Entry], spans: Iterator[list[Span]], pipeline: Pipeline
    ) -> Iterator[list[Appointment]]:
        for career in _careers(entries):
            lines = map(self._tagged_line, career, islice(spans, len(career)))
            yield from pipeline.stages.split_career(lines)

    def _tagged_line(self, entry: Entry, spans: Sequence[Span]) -> TaggedLine:
        written = _value(entry, "as_of")
        date = read_date(written) if written else self.as_of_date
        if written and not date:
            raise InputError(
                f"{entry.place}: {self.as_of_column} is {written!r}, not a date such as 2024-06"
            )
        return entry.text, spans, _value(entry, "employer"), date

    def _output(
        self, entries: Sequence[Entry], lines: Sequence[list[Appointment]]
    ) -> bytes | TablePart:
        if self.style.is_table:
            return self._records(entries, "appointments", (map(record_cells, a) for a in lines))
        if self.style.format == "jsonl":
            return self._records(entries, "appointments", lines)

        from resume_ner.writers.appointments import appointment_table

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


def _own_spans(entry: Entry) -> list[Span]:
    return list(parse_spans(entry.text, entry.values["spans"], entry.place))


def _value(entry: Entry, use: str) -> str:
    return str(entry.values.get(use) or "").strip()


def _label(entry: Entry) -> str:
    return ":".join(str(entry.origin[k]) for k in ("file", "row", "line") if k in entry.origin)

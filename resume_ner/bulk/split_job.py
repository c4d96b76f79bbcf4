"""What split does with a parcel, up to the bytes of its output."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from resume_ner.bulk.line_job import LineJob, until_error
from resume_ner.bulk.parcels import Outcome
from resume_ner.errors import InputError
from resume_ner.history.dates import read_date
from resume_ner.history.splitter import split_spans
from resume_ner.io.corpus import parse_spans
from resume_ner.io.entries import Entry
from resume_ner.io.sheets import TablePart, record_cells
from resume_ner.naming.normalize import normalize_career
from resume_ner.naming.words import ShortForms
from resume_ner.records import Appointment, Span
from resume_ner.tagging.tagger import Tagger


@dataclass(frozen=True)
class SplitJob(LineJob):
    use_spans: bool
    as_of_date: str | None
    as_of_column: str | None
    short_forms: ShortForms

    def _outcome(self, entries: Sequence[Entry], tagger: Tagger) -> Outcome:
        spans = map(_own_spans, entries) if self.use_spans else self._spans(entries, tagger)
        lines, error = until_error(self._normalized(entries, iter(spans)))
        output = self._output(entries[: len(lines)], lines)
        return Outcome(output, len(lines), [error] if error else [])

    def _normalized(
        self, entries: Sequence[Entry], spans: Iterator[list[Span]]
    ) -> Iterator[list[Appointment]]:
        for career in _careers(entries):
            lines = list(map(self._appointments, career, islice(spans, len(career))))
            yield from normalize_career(lines, self.short_forms)

    def _appointments(self, entry: Entry, spans: Sequence[Span]) -> list[Appointment]:
        written = _value(entry, "--as-of")
        date = read_date(written) if written else self.as_of_date
        if written and not date:
            raise InputError(
                f"{entry.place}: {self.as_of_column} is {written!r}, not a date such as 2024-06"
            )
        return split_spans(entry.text, spans, _value(entry, "--employer-column"), date)

    def _output(
        self, entries: Sequence[Entry], lines: Sequence[list[Appointment]]
    ) -> bytes | TablePart:
        if self.style.is_table:
            return self._records(entries, "appointments", (map(record_cells, a) for a in lines))
        if self.style.format == "jsonl":
            return self._records(entries, "appointments", lines)

        from resume_ner.report.appointments import appointment_table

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
    return list(parse_spans(entry.text, entry.values["--use-spans"], entry.place))


def _value(entry: Entry, option: str) -> str:
    return str(entry.values.get(option) or "").strip()


def _label(entry: Entry) -> str:
    return ":".join(str(entry.origin[k]) for k in ("file", "row", "line") if k in entry.origin)

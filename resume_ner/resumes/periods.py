"""The dates of a header, and the months that jobs add up to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from resume_ner.records import Experience
from resume_ner.resumes.entries import Value
from resume_ner.text.dates import Period, find_periods
from resume_ner.text.folding import plain, simplified
from resume_ner.text.months import NOW, months_of

Dates = tuple[str | None, str | None]

_BEFORE_A_YEAR = re.compile(r"(?<!\d)(?=(?:19|20)\d\d(?!\d))")


def dates_of(values: Sequence[Value]) -> Dates:
    """Start and end. A lone date is a start, and two lone ones are a period in either order."""
    written = [value for value in values if value.name == "period"]
    periods = [period for value in written for period in _read(value)]
    # A narrow box wraps a period anywhere, and typists put spaces in it.
    closed_up = find_periods(plain("".join("".join(value.text for value in written).split())))
    if whole := next((p for p in chain(periods, closed_up) if p.start and p.end), None):
        return whole.start, whole.end
    # "now" sorts after every date.
    dates = sorted({date for p in periods for date in (p.start, p.end) if date})
    if len(dates) > 1:
        return dates[0], dates[-1]
    return next(((p.start, p.end) for p in periods if p.start or p.end), (None, None))


def _read(value: Value) -> Iterator[Period]:
    """A period is read whole from its line, even if the field holds only part of it."""
    line = plain(simplified(value.line))
    text = line[value.start : value.end]
    found = [p for p in find_periods(line) if p.first < value.end and value.start < p.stop]
    whole = [p for p in found or find_periods(text) if p.start and p.end]
    halves = [p for half in _BEFORE_A_YEAR.split(text) for p in find_periods(half)]
    if not whole and len(halves) == 2 and halves[0].start and halves[1].start:
        # An odd dash, or an end before the start, which is kept as written and warned of.
        whole = [halves[0]._replace(end=halves[1].start)]
    yield from whole or found or halves
    if text.rstrip().endswith("今"):
        yield Period(0, 0, None, NOW, False)


def months_worked(experiences: Iterable[Experience], now: str) -> int | None:
    """Months in which any dated job was held, so that joint posts count once."""
    jobs = (e for e in experiences if e.kind == "work" and e.status == "held")
    spells = [
        months_of(job.start, end, now)
        for job in jobs
        if job.start and (end := job.end or job.end_inferred)
    ]
    return len(set[int]().union(*spells)) if spells else None

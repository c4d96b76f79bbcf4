"""Job entries as experiences. The line model found the fields, and the tagger finds their parts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from resume_ner.knowledge.firms import SHOPS
from resume_ner.readers.layout.cues import ENDS_AS_NAME
from resume_ner.records import Experience, Line, Span
from resume_ner.resumes.entries import Entry, Value, first_of, names, stays
from resume_ner.resumes.model.labels import Marked
from resume_ner.resumes.periods import Dates, dates_of
from resume_ner.text.folding import neat, simplified
from resume_ner.text.months import in_order

Tagged = Mapping[str, Sequence[Span]]
"""The spans of each text that was asked for."""

_JOINT = re.compile(r"(?<=\w\w)[，,、/（ ]?兼任?(?![职職])(?=\w\w)")
_NOTE = re.compile(r"\s*[（(]([^（()）]+)[)）]")
_INTERNSHIP = re.compile(r"实习|\bintern(?:ship)?\b", re.IGNORECASE)


class Job(NamedTuple):
    """One stay at an employer, as written."""

    entry: Entry
    dates: Dates
    employer: str
    departments: Sequence[str]
    title: str
    notes: tuple[str, ...]
    source: str

    @property
    def texts(self) -> list[str]:
        """What the tagger is to read."""
        return [*filter(None, [self.employer]), *_joint_titles(self.title)[1:]]


def jobs_of(entries: Sequence[Entry]) -> list[Job]:
    """A post takes its employer from the line above it, which is then no job of its own."""
    jobs: list[Job] = []
    owner: Job | None = None
    for entry in (entry for entry in entries if entry.kind == "job"):
        for index, values in enumerate(stays(entry.values, "period", "employer", "title")):
            job = _job(entry, values)
            is_listed = owner and (entry.is_post or index or not owner.title)
            if owner and is_listed and not job.employer and (owner.title or _within(job, owner)):
                if jobs[-1] is owner and not owner.title:
                    jobs.pop()
                    entry.below.insert(0, Marked(Line(owner.entry.description), "job.", ()))
                jobs.append(_under(owner, job))
            elif job.employer or job.title or (job.departments and any(job.dates)):
                jobs.append(job)
                owner = job if job.employer else None
    return _without_previews([job for job in jobs if not _is_stray(job)])


def _is_stray(job: Job) -> bool:
    """A name with no dates, title or description is an address or a logo."""
    is_dated = bool(names(job.entry.values, "period"))
    return not (is_dated or job.title or job.departments or job.entry.description)


def _job(entry: Entry, values: Sequence[Value]) -> Job:
    notes = (_NOTE.match(value.line, value.end) for value in values if value.name == "title")
    return Job(
        entry,
        dates_of(values),
        first_of(values, "employer") or "",
        names(values, "department"),
        first_of(values, "title") or "",
        tuple(neat(note[1]) for note in notes if note and not note[1][0].isdigit()),
        entry.source,
    )


def _within(post: Job, owner: Job) -> bool:
    return in_order(owner.dates[0], post.dates[0]) and in_order(post.dates[0], owner.dates[1])


def _under(owner: Job, post: Job) -> Job:
    if owner.title:
        return post._replace(employer=owner.employer)
    return post._replace(
        dates=post.dates if any(post.dates) else owner.dates,
        employer=owner.employer,
        departments=post.departments or owner.departments,
        source=f"{owner.source}\n{post.source}",
    )


def _without_previews(jobs: Sequence[Job]) -> list[Job]:
    """Job boards show the latest job once more, above the work section."""
    listed = {job.employer for job in jobs if job.entry.heading in ("work", "internship")}
    return [
        job
        for job in jobs
        if job.entry.heading not in ("", "profile")
        or not job.employer
        or job.employer not in listed
    ]


def _joint_titles(written: str) -> list[str]:
    titles = _JOINT.split(written)
    return [title.removesuffix("）") if "（" not in title else title for title in titles]


def experiences_of(job: Job, tagged: Tagged) -> Iterator[Experience]:
    location, organization, branches = _parts(job.employer, tagged.get(job.employer, ()))
    employer = "".join([*location, organization or ""])
    is_internship = job.entry.heading == "internship" or _INTERNSHIP.search(simplified(job.source))
    for number, title in enumerate(_joint_titles(job.title), 1):
        own, position = _units_and_title(title, tagged[title]) if number > 1 else ((), title)
        units = (*branches, *(own or job.departments))
        yield Experience(
            *job.dates,
            location=location,
            organization=organization,
            units=units,
            position=position or None,
            employer=employer or None,
            text="".join([employer, *units, position]),
            kind="work",
            status="held",
            concurrent=number > 1,
            sequential=False,
            notes=job.notes,
            description=job.entry.description,
            end_inferred=None,
            internship=bool(is_internship),
            source=job.source,
            number=number,
        )


def _shape(text: str, spans: Sequence[Span]) -> str:
    """The labels' initials, if the spans cover the text."""
    covers = "".join(span.text for span in spans) == text
    return "".join(span.label[0] for span in spans) if covers else ""


def _parts(name: str, spans: Sequence[Span]) -> tuple[tuple[str, ...], str | None, tuple[str, ...]]:
    """Its places, organisation and units. A name that the tagger reads otherwise stays whole."""
    shape = re.fullmatch("(L*)O(S*)", _shape(name, spans))
    if not shape:
        return (), name or None, ()
    texts, places = tuple(span.text for span in spans), len(shape[1])
    if simplified(name).endswith(SHOPS) and not ENDS_AS_NAME.search(simplified(texts[places])):
        return texts[:places], "".join(texts[places:]), ()
    return texts[:places], texts[places], texts[places + 1 :]


def _units_and_title(text: str, spans: Sequence[Span]) -> tuple[tuple[str, ...], str]:
    if not re.fullmatch("S+P", _shape(text, spans)):
        return (), text
    return tuple(span.text for span in spans[:-1]), spans[-1].text

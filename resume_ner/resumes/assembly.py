"""One resume's record, from its marked lines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from resume_ner.records import Document, Education, Experience, Project, Resume
from resume_ner.resumes.doubts import doubts
from resume_ner.resumes.entries import Entry, entries_of, first_of, names, sections_of
from resume_ner.resumes.jobs import Tagged, experiences_of, jobs_of
from resume_ner.resumes.model.labels import ABILITIES, Marked
from resume_ner.resumes.periods import dates_of, months_worked
from resume_ner.resumes.person import DATES, person_of
from resume_ner.resumes.profile import ages_said, details_of, values_of
from resume_ner.resumes.studies import as_experience, studies_of, with_profile
from resume_ner.resumes.told.biography import Told, read_told
from resume_ner.resumes.told.timeline import Timeline
from resume_ner.text.months import this_month

Placed = tuple[int, Experience]
"""With the number of its first line."""


class Assembly:
    """It first says which texts it needs tagged, so that the tagger can read many at once."""

    def __init__(self, document: Document, lines: Sequence[Marked]) -> None:
        self._document, self._lines = document, lines
        self._entries = entries_of(lines)
        self._jobs = jobs_of(self._entries)
        self._prose = [marked for marked in lines if marked.role == "prose"]

    @property
    def texts(self) -> list[str]:
        told = (marked.line.text for marked in self._prose)
        return [*told, *(text for job in self._jobs for text in job.texts)]

    def resume(self, tagged: Tagged) -> Resume:
        document, lines = self._document, self._lines
        prose = [(marked.line.text, tagged[marked.line.text]) for marked in self._prose]
        told = read_told(prose) if prose else Told(())
        studies = [(s, e) for e in self._entries if e.kind == "study" for s in studies_of(e)]
        education = self._education([study for study, _ in studies], told)
        experiences = self._experiences(tagged, studies, told)
        abilities = values_of(lines, "profile", "skills", "awards")
        skills, certificates, languages = (tuple(names(abilities, name)) for name in ABILITIES)
        details = [
            *details_of(lines, "profile"),
            *told.details,
            # A paragraph is full of dates, and only its words tell which is which.
            *(detail for detail in details_of(lines, "prose") if detail[0] not in DATES),
            *ages_said(lines),
            *(("highest_degree", study.degree or "") for study in education),
        ]
        resume = Resume(
            document.id,
            experiences,
            () if document.is_list else sections_of(lines, self._used(told)),
            dict(document.columns),
            person=person_of(details),
            education=education,
            projects=tuple(self._projects()),
            skills=skills,
            certificates=certificates,
            languages=languages,
            months_worked=months_worked(experiences, this_month()),
            ending=told.ending,
        )
        of_reading = (notice for notice in document.warnings if notice.code != "hidden_scrap")
        return replace(resume, warnings=(*of_reading, *doubts(resume, lines, self._jobs)))

    def _education(self, listed: Sequence[Education], told: Told) -> tuple[Education, ...]:
        schools = {study.school for study in listed}
        more = [study for study in told.education if study.school not in schools]
        profile = values_of(self._lines, "profile")
        return (*listed, *more) if more else tuple(with_profile(listed, profile))

    def _experiences(
        self, tagged: Tagged, studies: Sequence[tuple[Education, Entry]], told: Told
    ) -> tuple[Experience, ...]:
        """In the page's order."""
        jobs = [(job.entry.place, e) for job in self._jobs for e in experiences_of(job, tagged)]
        listed = [*jobs, *((entry.place, as_experience(study, entry)) for study, entry in studies)]
        timeline = Timeline(post for _, post in listed)
        # An internship with one date was short, and did not last until the next job.
        placed = [
            (at, post if post.internship else replace(post, end_inferred=timeline.end_of(post)))
            for at, post in listed
        ]
        if self._prose:
            first = self._lines.index(self._prose[0])
            placed += [(first, post) for post in told.experiences if _adds_to(listed, post)]
        return tuple(post for _, post in sorted(placed, key=lambda item: item[0]))

    def _projects(self) -> Iterator[Project]:
        for entry in (entry for entry in self._entries if entry.kind == "project"):
            name, role = first_of(entry.values, "project"), first_of(entry.values, "role")
            if name:
                yield Project(*dates_of(entry.values), name, role, entry.description)

    def _used(self, told: Told) -> list[Marked]:
        """The lines that the jobs hold whole. A paragraph says more than its posts do."""
        sources = {post.source for post in told.experiences}
        dated = (m for m in self._prose if m.line.text in sources and m.line.text[0].isdigit())
        headers = {line for job in self._jobs for line in job.source.split("\n")}
        kept = {id(job.entry) for job in self._jobs}
        entries = (
            entry
            for entry in self._entries
            if id(entry) in kept or (entry.kind == "job" and entry.source.split("\n")[0] in headers)
        )
        return [*dated, *(marked for entry in entries for marked in (*entry.header, *entry.below))]


def _adds_to(listed: Sequence[Placed], told: Experience) -> bool:
    """Beside laid-out entries, a sentence counts only if it dates a stay that they lack."""
    alike = [post for _, post in listed if post.kind == told.kind]
    name = told.organization or ""
    is_known = any(name in post.text or post.start == told.start for post in alike)
    return not alike or bool(told.start and not is_known)

"""What a person should check in a parsed resume."""

from collections.abc import Iterator, Sequence

from resume_ner.records import Notice, Resume
from resume_ner.resumes.entries import heading_of
from resume_ner.resumes.jobs import Job
from resume_ner.resumes.model.labels import Marked
from resume_ner.text.months import in_order, year_of

LEAST_CONFIDENCE = 0.5
_YOUNGEST_WORKER = 14
_LEAST_CHINESE_SHARE = 0.05
_QUOTED_CHARACTERS = 40


def doubts(resume: Resume, lines: Sequence[Marked], jobs: Sequence[Job]) -> Iterator[Notice]:
    """`jobs` are the laid-out ones. A told career often lacks dates, and is not doubted for it."""
    letters = [c for marked in lines for c in marked.line.text if c.isalpha()]
    if sum("一" <= c <= "鿿" for c in letters) < _LEAST_CHINESE_SHARE * len(letters):
        yield Notice("not_chinese", "it is not in Chinese, so its reading may be wrong")
    person = resume.person
    is_personal = person.phone or person.email or (person.gender and person.birth)
    if not (resume.experiences or resume.education or resume.projects or is_personal):
        yield Notice("not_a_resume", "no job, study or contact was found; is it a resume?")
    has_work = any(experience.kind == "work" for experience in resume.experiences)
    if not has_work and {"work", "internship"} & set(map(heading_of, lines)):
        yield Notice("no_job_found", "it has a work section, but no job was found")
    for job in jobs:
        yield from _of_a_job(job, person.birth)
    if unsure := [marked for marked in lines if marked.confidence < LEAST_CONFIDENCE]:
        least = min(unsure, key=lambda marked: marked.confidence).line.text
        yield Notice("low_confidence", f"the jobs may be misread at {_quoted(least)}")


def _of_a_job(job: Job, birth: str | None) -> Iterator[Notice]:
    (start, end), quoted = job.dates, _quoted(job.source)
    if not start and not end:
        yield Notice("job_without_dates", f"no dates were read for {quoted}")
    if not job.employer:
        yield Notice("job_without_employer", f"no employer was read for {quoted}")
    if not in_order(start, end):
        yield Notice("dates_out_of_order", f"{quoted} ends before it starts")
    if birth and start and year_of(start) < year_of(birth) + _YOUNGEST_WORKER:
        yield Notice("dates_too_early", f"{quoted} starts before the age of {_YOUNGEST_WORKER}")


def _quoted(text: str) -> str:
    flat = " ".join(text.split())
    return f"“{flat[:_QUOTED_CHARACTERS]}{'…' * (len(flat) > _QUOTED_CHARACTERS)}”"

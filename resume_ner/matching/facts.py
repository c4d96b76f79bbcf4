"""What a shortlist says of a candidate beside the score. None of it reaches the model."""

from datetime import date
from typing import NamedTuple

from resume_ner.knowledge.degrees import degree_in, highest
from resume_ner.matching.passages import jobs
from resume_ner.records import Experience, Resume
from resume_ner.resumes.periods import months_worked
from resume_ner.text.folding import simplified
from resume_ner.text.months import NOW

_SAYING_DEGREES = ("education", "profile", "summary", "other")


class Facts(NamedTuple):
    latest_post: str | None
    months_worked: int | None
    highest_degree: str | None
    name: str | None
    phone: str | None
    email: str | None


def facts_of(resume: Resume, today: date) -> Facts:
    held, now = jobs(resume), f"{today:%Y-%m}"
    person = resume.person
    degree = highest([person.highest_degree, *(study.degree for study in resume.education)])
    contacts = person.name, person.phone, person.email
    # A file may have been parsed long ago, and a job that is still held has gone on since.
    months = months_worked(resume.experiences, now) or resume.months_worked
    return Facts(_latest(held, now), months, degree or _degree(resume), *contacts)


def _end(post: Experience, now: str) -> str | None:
    end = post.end or post.end_inferred
    return now if end == NOW else end


def _latest(held: list[Experience], now: str) -> str | None:
    """Of joint posts, and of undated ones, the first that is written."""

    def lateness(post: Experience) -> tuple[str, str]:
        return _end(post, now) or post.start or "", post.start or ""

    return max(held, key=lateness).text if held else None


def _degree(resume: Resume) -> str | None:
    """From the text, for a file that was parsed without degrees."""
    studies = [e for e in resume.experiences if e.kind == "study"]
    texts = [text for e in studies for text in (e.text, *e.notes, e.description)]
    texts += [section.text for section in resume.sections if section.kind in _SAYING_DEGREES]
    return degree_in(simplified("\n".join(texts)))

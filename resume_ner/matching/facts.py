"""What a shortlist says of a candidate beside the score. None of it reaches the model."""

from datetime import date
from typing import NamedTuple

from resume_ner.knowledge.degrees import degree_in, highest
from resume_ner.matching.passages import jobs
from resume_ner.records import Experience, Resume
from resume_ner.text.months import NOW, months_of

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
    return Facts(_latest(held, now), _months(held, now), degree or _degree(resume), *contacts)


def _end(post: Experience, now: str) -> str | None:
    end = post.end or post.end_inferred
    return now if end == NOW else end


def _latest(held: list[Experience], now: str) -> str | None:
    """Of joint posts, and of undated ones, the first that is written."""

    def lateness(post: Experience) -> tuple[str, str]:
        return _end(post, now) or post.start or "", post.start or ""

    return max(held, key=lateness).text if held else None


def _months(held: list[Experience], now: str) -> int | None:
    """Months in which any dated post was held, so that joint posts count once."""
    periods = [months_of(p.start, end, now) for p in held if p.start and (end := _end(p, now))]
    return len(set[int]().union(*periods)) if periods else None


def _degree(resume: Resume) -> str | None:
    """From the text, for a file that was parsed without degrees."""
    studies = [e for e in resume.experiences if e.kind == "study"]
    texts = [text for e in studies for text in (e.text, *e.notes, e.description)]
    texts += [section.text for section in resume.sections if section.kind in _SAYING_DEGREES]
    return degree_in("\n".join(texts))

"""What the matcher reads of a resume: its experiences in time order, then the other sections."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from resume_ner.matching.redaction import HIDDEN, redact
from resume_ner.matching.tokens import EDITION
from resume_ner.records import Experience, Project, Resume
from resume_ner.text.months import NOW, months_of, this_month

# The profile is personal details and the post sought, neither of which is experience.
_SECTIONS = ("education", "campus", "awards", "other", "summary", "skills", "projects", "work")
# Longer is no better a sign of skill, and would begin to tell a person's age.
_MOST_YEARS = 8
# Which of these the parser takes a line for may turn on a name or an age in it.
_LOOSE = ("profile", "other", "summary", "skills")
# Under a job it is a referee's, or the profile's last. A long one is a description all the same.
_CONTACT_LINE = re.compile(rf"^.{{0,30}}(?:电话|手机|邮箱)\W{{0,2}}{HIDDEN}\W*$\n?", re.MULTILINE)
_CLAUSE = re.compile(r"[^，,。；;|｜\t]+")
# A clause that tells of something, unlike a key with its value or a few words beside a name.
_TELLING = re.compile(rf"(?=.*[一-鿿]{{6}})[^{HIDDEN}:：]+")


class Tenure(NamedTuple):
    """How long and how lately a job was held. A section has all at 0."""

    is_job: float = 0
    is_dated: float = 0
    years: float = 0
    years_since: float = 0
    """From its end to that of the person's last job, so a break in a career costs nothing."""
    is_internship: float = 0


_NO_JOB = Tenure()


@dataclass(frozen=True, slots=True)
class Passage:
    """One of APJFNN's experiences."""

    kind: str
    """`experience`, or the kind of a section."""
    position: str = ""
    body: str = ""
    """The organisation and its units, or the name of a project."""
    description: str = ""
    period: str = ""
    """For the reader alone."""
    tenure: Tenure = _NO_JOB

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.position, self.body, self.description]))


def jobs(resume: Resume) -> list[Experience]:
    """The posts held, earliest first. Undated ones keep the resume's order, before the rest."""
    held = [e for e in resume.experiences if e.kind == "work" and e.status != "mentioned"]
    return sorted(held, key=lambda e: e.start or ("" if not e.end else e.end))


def _joined(parts: Iterator[str | None]) -> str:
    return " ".join(dict.fromkeys(filter(None, parts)))


def _period(stay: Experience | Project) -> str:
    return f"{stay.start or ''} ~ {stay.end or ''}".strip() if stay.start or stay.end else ""


def _tenures(posts: Sequence[Experience]) -> Iterator[Tenure]:
    now = this_month()
    periods = [
        months_of(p.start, p.end or p.end_inferred or NOW, now) if p.start else None for p in posts
    ]
    last = max((period.stop for period in periods if period is not None), default=0)
    for post, period in zip(posts, periods, strict=True):
        months = (0, 0) if period is None else (len(period), last - period.stop)
        years, since = (min(count / 12, _MOST_YEARS) for count in months)
        yield Tenure(True, period is not None, years, since, post.internship)


def _stays(resume: Resume) -> Iterator[Passage]:
    """Joint posts that share a description are one."""
    groups = [
        list(g) for _, g in groupby(jobs(resume), key=lambda e: (e.start, e.end, e.description))
    ]
    for posts, tenure in zip(groups, _tenures([posts[0] for posts in groups]), strict=True):
        position = _joined(post.position for post in posts)
        body = _joined(name for post in posts for name in (post.organization, *post.units))
        yield Passage("experience", position, body, posts[0].description, _period(posts[0]), tenure)


def _section_texts(resume: Resume, with_profile: bool) -> dict[str, str]:
    return {
        kind: "\n".join(section.text for section in resume.sections if section.kind == kind)
        for kind in (("profile", *_SECTIONS) if with_profile else _SECTIONS)
    }


def _with_the_record(resume: Resume, texts: dict[str, str]) -> Iterator[Passage]:
    """Each project by itself, and what the parser found in the profile, which is not read."""
    for project in resume.projects:
        role, name = project.role or "", project.name or ""
        yield Passage("projects", role, name, project.description, _period(project))
    in_projects = "\n".join(project.description for project in resume.projects)
    names = [project.name for project in resume.projects if project.name]
    read = (text for kind, text in texts.items() if kind != "profile" or not jobs(resume))
    told = "\n".join([*read, *(job.description for job in resume.experiences)])
    # Certificates and languages that stand only there are left to the conditions.
    added = {
        "skills": [name for name in resume.skills if name not in told],
        "education": [e.major for e in resume.education if e.major and e.major not in told],
    }
    for kind, text in texts.items():
        lines = text.splitlines()
        if kind == "projects":
            lines = [s for s in lines if s not in in_projects and not any(map(s.count, names))]
        yield Passage(kind, description="\n".join([*lines, *added.get(kind, ())]))


def _regrouped(passages: Sequence[Passage], has_jobs: bool) -> list[Passage]:
    """A line with a personal detail joins the summary, whichever section it was taken for.

    Beside jobs, only its telling clauses are read, and nothing else of the profile.
    """
    loose = {p.kind: p.description.splitlines() for p in passages if p.kind in _LOOSE}
    personal = [line for lines in loose.values() for line in lines if HIDDEN in line]
    kept = []
    for passage in (p for p in passages if p.kind not in _LOOSE):
        personal += _CONTACT_LINE.findall(passage.description)
        kept.append(
            replace(passage, description=_CONTACT_LINE.sub("", passage.description).strip())
        )
    personal = sorted(map(str.strip, personal))
    plain = {kind: [s for s in loose.get(kind, ()) if HIDDEN not in s] for kind in _LOOSE}
    profile = plain.pop("profile")
    if has_jobs:
        told = ("，".join(filter(_TELLING.fullmatch, _CLAUSE.findall(s))) for s in personal)
        plain["summary"] += filter(None, told)
    else:
        plain["summary"] = [*profile, *plain.pop("other"), *plain["summary"], *personal]
    return kept + [Passage(k, description="\n".join(lines)) for k, lines in plain.items() if lines]


def passages_of(resume: Resume, edition: int = EDITION) -> list[Passage]:
    """Every path to the matcher leads through here, and so through the redaction."""
    stays = list(_stays(resume))
    texts = _section_texts(resume, with_profile=edition > 1 or not stays)
    as_written = (Passage(kind, description=text) for kind, text in texts.items())
    others = as_written if edition == 1 else _with_the_record(resume, texts)
    found = [*stays, *(passage for passage in others if passage.text)]
    # The first line is taken for a name, which a job's title is not.
    opening = [section.text for section in resume.sections] or ["工作经历"] * (edition > 1)
    whole = "\n".join([*opening, *(passage.text for passage in found)])
    written = [field for p in found for field in (p.position, p.body, p.description)]
    fields = iter(redact(written, whole, resume.person, edition))
    hidden = [
        replace(p, position=next(fields), body=next(fields), description=next(fields))
        for p in found
    ]
    return hidden if edition == 1 else _regrouped(hidden, bool(stays))

"""What a resume says that a condition can be checked against. None of it reaches the model."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from resume_ner.knowledge.degrees import degree_in, highest
from resume_ner.matching.conditions.claims import Claim, claims_in
from resume_ner.matching.conditions.names import cue
from resume_ner.matching.conditions.years import PAST_WORK, years_in
from resume_ner.matching.facts import Facts
from resume_ner.matching.passages import jobs
from resume_ner.matching.tokens import comparable
from resume_ner.records import Resume

_COLLEGE, _UNFINISHED = cue("cues", "colleges"), cue("cues", "unfinished")
# How far before 肄业 its degree may stand.
_REACH = 12


class Credentials(NamedTuple):
    months: int | None
    has_undated_jobs: bool
    claimed_years: float
    """The most that the resume says its writer has worked, which may be more than it lists."""
    degree: str | None
    finished: str | None
    """The highest degree whose study was not given up."""
    has_unnamed_degree: bool
    majors: tuple[str, ...]
    studies: str
    """The text on education, for a file that was parsed without majors."""
    claims: tuple[Claim, ...]


def _claims(resume: Resume) -> list[Claim]:
    texts = [
        *((section.text, section.kind) for section in resume.sections),
        *((text, "experience") for text in dict.fromkeys(job.description for job in jobs(resume))),
    ]
    claims = [claim for text, section in texts for claim in claims_in(text, section)]
    # The parser's lists have lost any 备考 or 没有 beside a name, so the text comes first.
    for section, listed in (("certificates", resume.certificates), ("languages", resume.languages)):
        for written in listed:
            text = comparable(written)
            if not any(text in claim.clause for claim in claims):
                whole = Claim(written, text, text, section, True)
                claims += list(claims_in(written, section)) or [whole]
    return claims


def _claimed_years(texts: Iterable[str]) -> float:
    clauses = (clause for text in texts for clause in re.split("[\n。;,|]", text))
    return max((n for c in clauses if PAST_WORK.search(c) for n in years_in(c)), default=0)


def _finished(resume: Resume, degree: str | None, texts: Iterable[str]) -> str | None:
    given_up = {
        degree_in(text[max(0, found.start() - _REACH) : found.end()].rpartition("\n")[2])
        for text in texts
        for found in _UNFINISHED.finditer(text)
    }
    degrees = [study.degree for study in resume.education] or [degree]
    for one in given_up.intersection(degrees):
        degrees.remove(one)
    return highest(degrees) if degree in given_up else degree


def _has_unnamed_degree(resume: Resume, degree: str | None) -> bool:
    """Whether a study at a college names no degree, and may have come after the highest."""
    ends = [study.end or "" for study in resume.education if study.degree == degree]
    # A degree that only the profile names is that study's.
    if not ends and resume.person.highest_degree:
        return False
    return any(
        _COLLEGE.search(comparable(study.school or ""))
        for study in resume.education
        if not study.degree and (not study.end or study.end > min(ends, default=""))
    )


def credentials_of(resume: Resume, facts: Facts) -> Credentials:
    stays = [study for study in resume.experiences if study.kind == "study"]
    studies = [study.text for study in stays]
    studies += [section.text for section in resume.sections if section.kind == "education"]
    told = [comparable(section.text) for section in resume.sections]
    sources = [comparable(f"{study.source or ''} {study.description}") for study in stays]
    return Credentials(
        facts.months_worked,
        any(not job.start or not (job.end or job.end_inferred) for job in jobs(resume)),
        _claimed_years(told),
        facts.highest_degree,
        _finished(resume, facts.highest_degree, [*told, *sources]),
        _has_unnamed_degree(resume, facts.highest_degree),
        tuple(dict.fromkeys(study.major for study in resume.education if study.major)),
        "" if resume.education else comparable("\n".join(studies)),
        tuple(_claims(resume)),
    )
